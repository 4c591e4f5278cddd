"""audit: what it accuses, and what it must leave alone."""

import pytest

from support import metric, result, sample

H100 = {"name": "NVIDIA H100 80GB HBM3"}


def rate(quantity, value, unit="GB/s", description=None, **members):
    return metric(description or quantity, {"a": value}, unit=unit, quantity=quantity, **members)


def flops(quantity, value, **members):
    return rate(quantity, value, unit="GFLOPS", **members)


def audit(benchrun, rows, device=None):
    """Kinds by description. Also checks that the exit code follows them."""
    path = benchrun.write("in.json", result(*rows, systems=[{"id": "a", "device": device or {}}]))
    findings = benchrun.json("audit", path, code=None)["findings"]
    kinds = {finding["description"]: finding["kind"] for finding in findings}
    benchrun("audit", path, code=3 if "impossible" in kinds.values() else 0)
    return kinds


LIMIT_CASES = {
    "own limit": (rate("any", {"value": 106, "limit": 100}), None, True),
    "within the margin": (rate("any", {"value": 104, "limit": 100}), None, False),
    "stated limit": (flops("fp32", 1100), {"limits": {"fp32": 1e12}}, True),
    "stated limit beats the table": (rate("memory-read", 4000), H100 | {"limits": {"memory": 5e12}}, False),
    "known device": (rate("memory-read", 3.6, unit="TB/s"), H100, True),
    "true unit": (rate("memory-read", 3400, details={"true_unit": "GiB/s"}), H100, True),
    "printed unit": (rate("memory-read", 3400), H100, False),
    "cached": (rate("memory-read", {"value": 7000, "limit": 3352, "details": {"cached": True}}), H100, False),
    "quick": (rate("memory-read", 7000, options={"quick": "true"}), H100, False),
    "texture": (rate("texture-cache", 15000), H100, False),
    "local memory": (rate("local-read", 30000), H100, False),
    "vendor GEMM": (flops("gemm-fp32", 400000), H100, False),
    "both directions": (rate("bidirectional-pageable", 100), H100, False),
    "boost clock": (flops("fp32", 17500), {"name": "GeForce RTX 2080 Ti"}, False),
    "nominal": (flops("fp32", {"value": 190, "limit": 100, "details": {"nominal_limit": True}}), None, False),
    "twice nominal": (flops("fp32", {"value": 210, "limit": 100, "details": {"nominal_limit": True}}), None, True),
    "nominal device": (flops("fp32", 1900), {"limits": {"fp32": 1e12}, "nominal_limits": True}, False),
    "sums in FP16": (flops("tensor-fp16", 83400), {"name": "NVIDIA GeForce RTX 5060"}, False),
    "twice that": (flops("tensor-fp16", 166800), {"name": "NVIDIA GeForce RTX 5060"}, True),
    "clpeak's buffer on the host": (rate("upload-pageable", 38.5, test="clpeak"), {"name": "Radeon RX 570"}, False),
    "another tool's buffer": (rate("upload-pageable", 38.5), {"name": "Radeon RX 570"}, True),
    "board maker and size": (rate("memory-read", 2000), {"name": "ASUS NVIDIA GeForce RTX 4070 12GB"}, True),
    "a faster relative": (rate("memory-read", 660), {"name": "NVIDIA GeForce RTX 4070 Ti SUPER"}, False),
    "any hardware": (flops("fp32", 2.2e7), None, True),
    "future hardware": (flops("fp32", 9e5), None, False),
    "nothing moved": (rate("upload-pageable", 7.4e7, unit="MB/s"), None, True),
    "a PCIe card": (rate("upload-pinned", 410), {"name": "Tesla V100-PCIE-16GB"}, True),
    "a bus does not overclock": (rate("download-pinned", 40), {"name": "GeForce RTX 4090"}, True),
    "NVLink to POWER9": (rate("upload-pinned", 72), {"name": "Tesla V100-SXM2-16GB"}, False),
    "NVLink to Grace": (rate("upload-pinned", 380), {"name": "NVIDIA GH200 480GB"}, False),
    "below zero": (rate("memory-read", -5), None, True),
    "flagged by the run": (rate("any", {"value": 1, "flags": ["impossible"]}), None, True),
}


@pytest.mark.parametrize(("row", "device", "impossible"), LIMIT_CASES.values(), ids=LIMIT_CASES)
def test_limits(benchrun, row, device, impossible):
    assert list(audit(benchrun, [row], device).values()) == ["impossible"] * impossible


def test_an_unknown_device_is_held_to_its_other_rows(benchrun):
    honest = [flops("fp32", 500), flops("fp64", 16), flops("fft-fp32", 40), flops("tensor-fp16", 9e4)]
    assert audit(benchrun, honest) == {}
    assert audit(benchrun, [*honest, flops("fp32", 4e5, description="max", test="u")]) == {"max": "impossible"}


def test_underreported_needs_a_believable_row_of_the_same_kind(benchrun):
    rows = [rate("memory-read", 7400), rate("memory-write", 1500), rate("memory-read-strided", 90)]
    rows += [rate("memory-write", 200, description="another width"), rate("memory-copy", 300)]
    assert audit(benchrun, rows, H100) == {"memory-read": "impossible", "memory-copy": "underreported"}


def test_trials_and_failures(benchrun):
    rows = [
        metric("crashed", {"a": {"status": "failed", "reason": "signal 11"}}),
        metric("absent", {"a": {"status": "unsupported", "reason": "no FP16"}}),
        metric("check", {"a": False}),
        metric("partly", {"a": {"value": 1, "flags": ["failed-trials"]}}),
        metric("steady", {"a": [100, 101, 99]}),
        metric("jumpy", {"a": [100, 130, 80]}),
        metric("graph", {"a": {"series": [1, 100]}}),
        metric("hot", {"a": {"value": 1, "flags": ["throttled"]}}),
    ]
    expected = {"crashed": "failed", "check": "failed", "partly": "failed", "jumpy": "noisy", "hot": "throttled"}
    assert audit(benchrun, rows) == expected
    assert "80.00 to 130.0 GB/s" in benchrun("audit", "in.json").stdout


def test_users_extend_the_limits(benchrun):
    table = {"format": "benchrun-device-limits", "version": 1}
    benchrun.write("home/device-limits.json", table | {"devices": [{"names": ["Acme X1"], "limits": {"memory": 1e11}}]})
    assert audit(benchrun, [rate("memory-read", 200)], {"name": "ACME X1 8GB"}) == {"memory-read": "impossible"}
    benchrun.write("home/device-limits.json", table | {"devices": [{"names": ["Acme X1"], "limits": {"memory": "1"}}]})
    assert 'device-limits.json: devices[0]: the limit "memory"' in benchrun("audit", "in.json", code=1).stderr
    assert "only the built-in limits" in benchrun("outliers", "in.json").stderr


def write_limits(benchrun, device, **members):
    table = {"format": "benchrun-device-limits", "version": 1, "devices": [{"names": [H100["name"]]} | device]}
    benchrun.write("home/device-limits.json", table | members)


def test_a_slip_in_the_users_limits_is_named_and_removes_nothing(benchrun):
    write_limits(benchrun, {"limits": {"Memory": 3350e9, "fp16": 134}, "overclock": True}, comment="")
    assert audit(benchrun, [rate("memory-copy", 9000)], H100) == {"memory-copy": "impossible"}
    for command in ("audit", "outliers"):
        warnings = benchrun(command, "in.json", code=None).stderr
        for words in ('key "Memory"', 'key "overclock"', 'key "comment"', '"fp16" is too low'):
            assert warnings.count(words) == 1


def test_a_users_limit_replaces_only_its_namesake(benchrun):
    write_limits(benchrun, {"limits": {"memory": 1e13}})
    assert audit(benchrun, [rate("memory-copy", 9000), flops("fp32", 1e5)], H100) == {"fp32": "impossible"}


def test_a_transfer_may_have_stayed_on_the_host_when_only_the_graphics_card_is_named(benchrun):
    for figure, code in ((40, 0), (410, 3)):
        systems = [{"id": "a", "hardware": {"Graphics": "NVIDIA GeForce GTX 1080 Ti 11GB"}}]
        benchrun("audit", benchrun.write("in.json", result(rate("upload-pinned", figure), systems=systems)), code=code)


GAPS = {
    "unit": (rate("memory-copy", 9000, unit="gb/s"), H100, "unknown-unit", ["gb/s"]),
    "unit of another quantity": (flops("memory-copy", 9000), H100, "unknown-unit", ["GFLOPS"]),
    "quantity": (rate("Memory-Copy", 9000), H100, "unknown-quantity", ["Memory-Copy"]),
    "no quantity": (metric("Copy", {"a": 9000}), H100, "no-quantity", []),
    "no device": (rate("memory-copy", 9000), {}, "no-device", []),
    "device": (rate("memory-copy", 9000), {"name": "Acme X1"}, "unknown-limit", ["memory of Acme X1"]),
    "limit": (rate("local-read", 9000), {"name": "Arc B580"}, "unknown-limit", ["local of Arc B580"]),
    "quick": (rate("memory-copy", 9000, options={"quick": "true"}), H100, "small", []),
    "unbounded": (rate("sort", 9000), H100, "unbounded", []),
    "with a transfer": (flops("fft-fp32-pcie", 90), H100, "unbounded", []),
    "no figure": (rate("memory-copy", {"status": "unsupported", "reason": "no"}), H100, "no-figure", []),
}


@pytest.mark.parametrize(("row", "device", "reason", "names"), GAPS.values(), ids=GAPS)
def test_a_value_that_met_no_limit_is_counted_with_the_reason(benchrun, row, device, reason, names):
    rows = [row, rate("any", {"value": 1, "limit": 2})]
    path = benchrun.write("in.json", result(*rows, systems=[{"id": "a", "device": device}]))
    report = benchrun.json("audit", path)
    assert (report["judged"], report["held"]) == (2, 1)
    assert report["not_held"] == [{"reason": reason, "count": 1, "names": names}]
    done = benchrun("audit", path)
    assert "1 of them could not be held against a limit" in done.stdout
    assert all(words in done.stderr for words in ["no limit was applied to 1 value", *names])


@pytest.mark.parametrize(
    ("vendor", "units", "figure", "code"),
    [
        ("Example", "6 at 626 MHz (384 cores, 0.481", "30.800", 3),
        ("Intel(R) Corporation", "24 at 1200 MHz (192 cores, 0.461", "30.800", 3),
        ("Example", "6 at 626 MHz (384 cores, 0.481", "3.000", 0),
        ("Example", "6 at 626 MHz (0 cores, 0.000", "3.000", 0),
        ("QUALCOMM", "6 at 1 MHz (768 cores, 0.002", "3.000", 0),
        ("ARM", "7 at 900 MHz (56 cores, 0.101", "3.000", 0),
    ],
)
def test_a_rate_is_held_to_the_peak_that_its_file_states(benchrun, vendor, units, figure, code):
    log = f"| Device Name | Some GPU |\n| Device Vendor | {vendor} |\n| Compute Units | {units} TFLOPs/s) |\n"
    done = benchrun("audit", benchrun.write("in.txt", log + f"| FP32 compute {figure} TFLOPs/s |\n"), code=code)
    assert ("that the result itself states" in " ".join(done.stdout.split())) == (code == 3)
    assert "None could be held against a limit" in done.stdout


def test_a_rate_of_zero_is_reported_once(benchrun):
    rows = [flops("fp32", 0), flops("fp32", 900, description="other", test="u"), metric("game", {"a": 0}, unit="FPS")]
    rows.append(metric("errors", {"a": 0}, unit="errors", proportion="LIB"))
    assert audit(benchrun, rows) == {"fp32": "underreported", "game": "underreported"}
    assert benchrun("audit", "in.json").stdout.count("rate of zero") == 2


def test_a_damaged_file_of_limits_leaves_an_export_as_it_was(benchrun):
    assert audit(benchrun, [metric("jumpy", {"a": [80, 100, 130]})]) == {"jumpy": "noisy"}
    before = benchrun("export", "in.json", "--format", "json")
    benchrun.write("home/device-limits.json", "{")
    after = benchrun("export", "in.json", "--format", "json")
    assert after.stdout == before.stdout
    assert after.stderr.count("only the built-in limits") == 1
    assert "80.00 to 130.0" in after.stderr


def accused(benchrun, name, kind):
    findings = benchrun.json("audit", sample(name), code=None)["findings"]
    return [finding for finding in findings if finding["kind"] == kind]


@pytest.mark.parametrize(
    ("name", "kind", "count", "words"),
    [
        ("published/mi100-v100-p40.csv", "impossible", 1, "Max SP Flops"),
        ("published/stream-fpga.txt", "impossible", 12, "PCI"),
        ("h100/shoc-DeviceMemory.txt", "impossible", 10, "GlobalMemoryCoalesced"),
        ("published/gh200-a-to-f.txt", "underreported", 6, "Copy"),
        ("published/gh200-a-to-f.txt", "impossible", 0, ""),
        ("published/shoc-21-runs.txt", "impossible", 0, ""),
        ("h100/clpeak-2-cuda.txt", "impossible", 0, ""),
        ("h100/opencl-benchmark.txt", "impossible", 0, ""),
    ],
)
def test_published_results(benchrun, name, kind, count, words):
    assert [words in finding["description"] for finding in accused(benchrun, name, kind)] == [True] * count
