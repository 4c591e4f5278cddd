"""The readers of other tools' output, on small files written for them and on real ones where those are present."""

import json
import re
import statistics

import pytest

from support import FIXTURES, sample
from support.saved_ways import ANY_TEXT, CSV_ONLY

TOOLS = FIXTURES / "tools"
NAMES = sorted(path.name for path in TOOLS.iterdir())


def text_of(name):
    return (TOOLS / name).read_text(encoding="utf-8")


def ids(document):
    return [system["id"] for system in document["systems"]]


def label(row):
    return row["description"] + "".join(f" {name}={text}" for name, text in row.get("options", {}).items())


def rows(document):
    return {label(row): row for row in document["metrics"]}


def column(document, identity=None):
    """One identity's figures by row; a status stands where there is none."""
    identity = identity or ids(document)[0]
    values = {label(row): row["values"].get(identity) for row in document["metrics"]}
    return {name: value.get("value", value["status"]) for name, value in values.items() if value}


def all_values(document):
    return [value for row in document["metrics"] for value in row["values"].values()]


@pytest.fixture
def read(benchrun):
    return lambda *names: benchrun.json("export", *(TOOLS / name for name in names))


@pytest.fixture
def read_text(benchrun):
    return lambda text: benchrun.json("export", "-", stdin=text)


@pytest.mark.parametrize("name", NAMES)
def test_every_way_of_saving_gives_the_same_result(benchrun, name):
    clean = benchrun.json("export", TOOLS / name)
    assert all_values(clean)
    for way, save in (ANY_TEXT | (CSV_ONLY if name.endswith(".csv") else {})).items():
        if way == "no-break-spaces" and name.endswith((".json", ".xml")):
            continue  # there they are content
        if name == "clpeak-3.txt" and way in ("pasted", "newlines-as-spaces"):
            assert "lost its line breaks" in benchrun("show", benchrun.write(name, save(text_of(name))), code=1).stderr
            continue
        if name == "clpeak-3.txt" and way == "no-blank-lines":
            continue  # it drops the indentation, which tells headings from prose
        assert benchrun.json("export", benchrun.write(name, save(text_of(name)))) == clean, way


@pytest.mark.parametrize("name", NAMES)
def test_a_file_twice_over_gives_each_run_twice(read_text, name):
    once, twice = read_text(text_of(name)), read_text(text_of(name) * 2)
    assert [column(twice, each) for each in ids(twice)] == [column(once, each) for each in ids(once)] * 2


@pytest.mark.parametrize(
    "name", ["clpeak-1.txt", "clpeak-2.txt", "clpeak-3.txt", "shoc-driver.txt", "stream.txt", "babelstream.txt"]
)
def test_a_scheduler_may_label_every_line(read_text, name):
    labelled = re.sub("(?m)^(?=.)", "0: ", text_of(name)) + "CPU time : 879.88 sec.\nMax Threads : 12\n"
    assert read_text(labelled) == read_text(text_of(name))


@pytest.mark.full
@pytest.mark.parametrize("name", NAMES)
def test_a_cut_never_changes_a_figure_silently(benchrun, read, name):
    def figures(document):
        return {figure for value in all_values(document) for figure in value.get("samples") or [value.get("value")]}

    text, whole = text_of(name), figures(read(name))
    for cut in [match.end() for match in re.finditer(r"\d(?=\.\d)", text)][-8:]:
        done = benchrun("export", "-", "--format", "json", stdin=text[:cut], code=None)
        assert done.returncode in (0, 1)
        assert done.stderr or figures(json.loads(done.stdout)) <= whole, text[:cut]


def test_clpeak_1(read):
    document = read("clpeak-1.txt")
    assert ids(document) == ["Example GPU (rev 2)", "Example GPU (rev 2)-2"]
    assert document["systems"][0]["device"] == dict(
        name="Example GPU (rev 2)", api="opencl", driver="31.4 (LC)", compute_units=40, clock_mhz=1500
    )
    assert column(document) == {
        "Global memory bandwidth: float": 400.1,
        "Global memory bandwidth: float4": 420.25,
        "Global memory bandwidth: float8": "failed",
        "Single-precision compute: float": 7500.5,
        "Half-precision compute: half": "unsupported",
        "Integer compute: int": 1900.75,
        "Integer compute Fast 24bit: int": 7400,
        "Transfer bandwidth: enqueuewritebuffer": 11.5,
        "Transfer bandwidth: enqueuereadbuffer_nonblocking": 12.25,
        "Transfer bandwidth: enqueuemapbuffer": "failed",
        "Transfer bandwidth: memcpy_from_mapped_ptr": 9.75,
        "Transfer bandwidth: enqueueunmap": "failed",
        "Kernel launch latency: dispatch": 6.5,
    }
    latency = rows(document)["Kernel launch latency: dispatch"]
    assert (latency["unit"], latency["proportion"], latency["quantity"]) == ("us", "LIB", "launch-latency")
    assert latency["values"][ids(document)[1]]["status"] == "failed"


@pytest.mark.parametrize("name", ["clpeak-2.txt", "clpeak-2.xml", "clpeak-2.json", "clpeak-2.csv"])
def test_clpeak_2_reads_alike_in_every_form(read, name):
    document = read(name)
    assert ids(document) == ["Example GPU (CUDA)", "Example CPU (CPU)"]
    assert list(column(document).values()) == [7600.25, "unsupported", "unsupported", 60.5, "failed", 1950.5, 9.25]
    assert [row.get("quantity") for row in document["metrics"]] == [
        *("fp32", "fp16", None, "tensor-fp16-gemm", "tensor-bf16-gemm", "int32", "roundtrip-latency", None, "fp32")
    ]
    assert document["metrics"] == read("clpeak-2.txt")["metrics"]
    assert name.endswith(".csv") or document["systems"][0]["device"]["compute_units"] == 40


def test_clpeak_rows_pair_across_versions(read):
    document = read("clpeak-1.txt", "clpeak-1.xml", "clpeak-2.json")
    assert [value["value"] for value in rows(document)["Integer compute: int"]["values"].values()] == [
        *(1900.75, 1900.75, 1950.5)
    ]
    assert len(read("clpeak-1.txt", "clpeak-1.xml")["metrics"]) == len(read("clpeak-1.txt")["metrics"])


@pytest.mark.parametrize("name", ["clpeak-3.txt", "clpeak-3.json"])
def test_clpeak_3_reads_alike_in_both_forms(benchrun, read, name):
    document = read(name)
    assert ids(document) == ["Example GPU (CUDA)", "Example CPU (CPU)"]
    assert document["systems"][0]["device"]["compute_units"] == 40
    figures = column(document) | column(document, "Example CPU (CPU)")
    tensor = "Tensor cores (WMMA / mma.sync)"
    assert {name: (figures[name], row["unit"], row.get("quantity")) for name, row in rows(document).items()} == {
        "Single-precision compute: float": (20100, "GFLOPS", "fp32"),
        "Double-precision compute: double": (330, "GFLOPS", "fp64"),
        f"{tensor}: fp16 f16acc": (83.4, "TFLOPS", "tensor-fp16"),
        f"{tensor}: fp8_e4m3 2:4": (1170, "TFLOPS", None),
        f"{tensor}: int8": (0.847, "TOPS", "tensor-int8"),
        f"{tensor}: int4": ("unsupported", "TOPS", None),
        "Global memory bandwidth: float4": (1410, "GBPS", "memory-read"),
        "Kernel launch latency: roundtrip": (6.5, "us", "roundtrip-latency"),
        "Single-precision compute (AVX2+FMA): float MT": (401, "GFLOPS", "fp32"),
        "Memory latency (pointer-chase): DRAM x8": (1250, "ns", None),
        "Numeric error: fp16": (250, "ppm", None),
    }
    assert [row["proportion"] for row in document["metrics"]][-4:] == ["LIB", "HIB", "LIB", "LIB"]
    assert benchrun("show", TOOLS / name).stderr == ""
    both = rows(read("clpeak-2.txt", name))
    for shared in ("Kernel launch latency: roundtrip", "Single-precision compute (AVX2+FMA): float MT"):
        assert len(both[shared]["values"]) == 2


def test_clpeak_3_without_indentation_and_beside_other_versions(read, read_text):
    plain = re.sub(r"(?m)^(      (Peak|lines)|loading).*\n", "", text_of("clpeak-3.txt"))
    assert read_text(re.sub(r"(?m)^ +", "", plain))["metrics"] == read("clpeak-3.txt")["metrics"]
    mixed = read_text(text_of("clpeak-2.txt") + text_of("clpeak-3.txt") + text_of("clpeak-1.txt"))
    floats = rows(mixed)["Single-precision compute: float"]["values"]
    assert [value["value"] for value in floats.values()][:3] == [7600.25, 20100, 7500.5]
    assert [system["device"]["api"] for system in mixed["systems"]][:5] == ["cuda", "cpu", "cuda", "cpu", "opencl"]


def test_clpeak_diagnostics_are_no_rows(read):
    document = read("clpeak-2-verbose.txt")
    assert [list(column(document, each).values()) for each in ids(document)] == [[71, 95.9]]


def test_clpeak_2_0_names_its_backends_in_banners(read):
    document = read("clpeak-2.0.txt")
    assert {system["device"]["name"] for system in document["systems"]} == {"Example GPU"}
    assert {system["device"]["api"]: [*column(document, system["id"]).values()] for system in document["systems"]} == {
        "opencl": [19000],
        "vulkan": [15000],
        "cuda": [21000],
    }


def test_clpeak_tests_of_the_future_are_kept(read_text):
    document = read_text("Backend: CUDA\n Device 0: X\n  Ray tracing (GOPS)\n   rays : 5.25\n   boxes : 7.50\n")
    assert column(document) == {"Ray tracing: rays": 5.25, "Ray tracing: boxes": 7.5}


def test_cl_mem_layouts_pair(read):
    document = read("cl-mem.txt", "cl-mem-2017.txt")
    for identity in ids(document):
        assert column(document, identity) == {"Benchmark: Write": 320, "Benchmark: Read": 256, "Benchmark: Copy": 200}
    copy = rows(document)["Benchmark: Copy"]
    assert (copy["unit"], copy["details"], copy["quantity"]) == ("GB/s", {"true_unit": "GiB/s"}, "memory-copy")


def test_opencl_benchmark_pairs_all_but_int8(read, read_text):
    document = read("opencl-benchmark-1.txt", "opencl-benchmark-2.txt")
    shared = {
        "FP64 Compute": "unsupported",
        "FP32 Compute": 7.25,
        "Memory Bandwidth (coalesced read)": 410.5,
        "Memory Bandwidth (misaligned write)": 60.25,
        "PCIe Bandwidth (receive)": 11.75,
        "PCIe Bandwidth (bidirectional)": 10.5,
    }
    assert len(document["metrics"]) == len(shared) + 2
    assert column(document) == shared | {"INT8 Compute operation=multiply-add": 6.5}
    assert column(document, ids(document)[1]) == shared | {"INT8 Compute operation=dp4a": 26.5}
    later = read_text(text_of("opencl-benchmark-1.txt").replace("8192 MB", "8192 MB VRAM"))
    assert "quantity" not in rows(later)["INT8 Compute operation=unknown"]


def test_shoc_driver(benchrun, read):
    document = read("shoc-driver.txt")
    assert [system["device"]["api"] for system in document["systems"]] == ["opencl", "cuda"]
    assert column(document, "Example GPU") == {
        "maxspflops": 7400.5,
        "maxdpflops": "unsupported",
        "ocl_queue": 0.005,
        "sgemm_n_pcie size=4 counting=opencl": 2000.25,
        "sort size=4 counting=opencl": "failed",
    }
    assert column(document, "Other GPU") == {"maxspflops": 9000, "sort counting=cuda": 4.5, "s3d_pcie": 80}
    assert [row.get("quantity") for row in document["metrics"]] == [
        *("fp32", "fp64", "queue-delay", "gemm-fp32-pcie", "sort", "sort", None)
    ]
    assert re.search(r"line 21: .* on node2 was aborted", benchrun("show", TOOLS / "shoc-driver.txt").stderr)


def test_shoc_sums_over_devices_pair_with_no_single_device(read_text):
    document = read_text(text_of("shoc-driver.txt").replace("1 device IDs: 1", "2 device IDs: 1,0"))
    assert "quantity" not in rows(document)["maxspflops devices=2"]


def test_shoc_csv(read):
    document = read("shoc-driver.txt", "shoc-results.csv")
    assert [value["value"] for value in rows(document)["sort counting=cuda"]["values"].values()] == [4.5, 4.5]
    document = read("shoc-devices.csv")
    assert ids(document) == ["gpu1-cuda60", "gpu1-nvocl60"]
    assert list(column(document).values()) == [1500.5, 2.25, "failed", 3.2e7]
    assert rows(document)["scan_pcie size=4"]["values"]["gpu1-cuda60"]["flags"] == ["estimated"]


def test_shoc_program_keeps_trials(read, read_text):
    document = read("shoc-program.txt")
    assert [value.get("samples", value["status"]) for value in all_values(document)] == [
        *("unsupported", [4, 5, 6], [0.001, 0.002, 0.003], [2, 3], [0.5] * 3)
    ]
    assert "failed-trials" in all_values(document)[3]["flags"]
    assert [(row["description"], row["unit"], row["proportion"]) for row in document["metrics"]] == [
        ("DGEMM-N (DP_Not_Supported)", "GFLOPS", "HIB"),
        ("DownloadSpeed (64kB)", "GB/s", "HIB"),
        ("SSDelay (2 Kernels)", "ms", "LIB"),
        ("Sort-Rate_PCIe (1024_items)", "GB/s", "HIB"),
        ("Sort-Rate_Parity (1024_items)", "N", None),
    ]
    wrong = read_text(text_of("shoc-program.txt").replace("Test Passed", "Test Failed"))
    assert set(column(wrong).values()) == {"unsupported", "failed"}


def test_stream(read, read_text):
    document = read("stream.txt")
    assert column(document) == {"Copy": 40000, "Scale": 32000, "Add": 48000, "Triad": "failed"}
    assert all_values(document)[0]["verified"]
    assert all_values(document)[0]["details"]["min_seconds"] == 0.004
    wrong = read_text(text_of("stream.txt").replace("Solution Validates", "Failed Validation on array a[]"))
    assert set(column(wrong).values()) == {"failed"}


def test_stream_fpga(read):
    document = read("stream-fpga.txt")
    assert ids(document) == ["single-1-interleaved", "single-1-non-interleaved", "double-1-interleaved"]
    assert column(document, ids(document)[1]) == {"Copy": 16000, "PCI Write": 12e6}
    second, third = document["systems"][1:]
    assert second["device"] == {"name": "Example Board (Example FPGA 10)", "api": "opencl", "clock_mhz": 300}
    assert second["software"]["Compiler"] == "Example SDK, Version: 19.1"
    assert second["details"]["notes"] == "Nothing was copied."
    assert third["software"] == {"Precision": "double"}
    assert "fMax" not in third["hardware"]


def test_babelstream(read, read_text):
    document = read("babelstream.txt", "babelstream.csv")
    assert column(document) == {"Copy": 400000.125, "Mul": 390000.5, "Dot": "failed"}
    assert column(document, "babelstream") == {"Copy": 400125, "Triad": 420500}
    assert all_values(document)[0]["details"] == dict(min_seconds=0.00134, mean_seconds=0.0014, max_seconds=0.0015)
    late = re.sub(r"(Validation.*\n)((?:.*\n)*)", r"\2\1", text_of("babelstream.txt"))
    assert column(read_text(late)) == column(document)
    assert set(column(read_text(late.replace("on sum", "on a[]"))).values()) == {"failed"}
    binary = read_text(text_of("babelstream.txt").replace("MBytes", "MiBytes"))
    assert column(binary)["Mul"] == pytest.approx(390000.5 * 1.048576)


def test_babelstream_in_julia(read):
    assert column(read("babelstream-julia.txt")) == {"Copy": 2512345.678, "Triad": 2812345.678, "Dot": 912345.678}


def test_babelstream_triad_alone(benchrun, read, read_text):
    expected = {"Triad alone, mean of all repeats": 551580}
    assert column(read("babelstream-triad.txt")) == expected
    header = "function,num_times,n_elements,sizeof,gbytes_per_sec,runtime\n"
    assert column(read_text(header + "Triad,100,33554432,8,551.58,0.146\n")) == expected
    mislabelled = text_of("babelstream-triad.txt").replace("551.580", "551580.0")
    assert column(read_text(mislabelled)) == expected
    assert "is in MB/s and not GB/s" in benchrun("show", "-", stdin=mislabelled).stderr


def test_babelstream_sizes_give_the_unit_of_a_table_with_no_header(read_text):
    text = re.sub("Function.*", "", text_of("babelstream.txt")).replace("268.4 MB", "256.0 MiB")
    assert column(read_text(text))["Mul"] == pytest.approx(390000.5 * 1.048576)


@pytest.mark.parametrize(
    "header, megabytes, seconds",
    [
        ("Function Rate (GB/s) Avg time Min time Max time", 1000, 1),
        ("Function Best Rate MiB/s Avg time (ms) Min time (ms) Max time (ms)", 1.048576, 0.001),
        ("Function Rate (MB/s) RMS time Min time Max time", 1, 1),
        ("Kernel GBytes/sec Avg time Min time Max time", 1000, 1),
        ("Function Bandwidth [GB/s] t_avg t_min t_max", 1000, 1),
    ],
)
def test_stream_takes_its_units_from_the_header(read_text, header, megabytes, seconds):
    copy = all_values(read_text(re.sub("Function.*", header, text_of("stream.txt"))))[0]
    assert (copy["value"], copy["details"]["min_seconds"]) == pytest.approx((40000 * megabytes, 0.004 * seconds))


def test_stream_within_hpc_challenge(benchrun):
    text = "Function Rate (GB/s) Avg time Min time Max time\nTriad: 23.1987 1.0 1.0 1.0\nEnd of StarSTREAM section.\n"
    done = benchrun("export", "-", "--format", "json", stdin=text)
    assert column(json.loads(done.stdout)) == {"Triad": 23198.7}
    assert "Single STREAM and its other tests are not read" in done.stderr


def test_a_table_of_stream_is_a_run_of_its_own(benchrun, read_text):
    header = "Function Best Rate MB/s Avg time Min time Max time\n"
    document = read_text(f"{header}Triad: 5.0 1.0 1.0 1.0\n{header}Copy: 7.0 1.0 1.0 1.0\n")
    assert [column(document, each) for each in ids(document)] == [{"Triad": 5}, {"Copy": 7}]
    assert "taken as MB/s" in benchrun("show", "-", stdin="Triad: 5.0 1.0 1.0 1.0\n").stderr


def scores(document):
    def ratio(row, identity):
        return row["values"]["reference"]["value"] / statistics.median(row["values"][identity]["samples"])

    return [statistics.geometric_mean(ratio(row, each) for row in document["metrics"]) for each in ("base", "peak")]


def test_spec_page(read):
    document = read("spec-page.txt")
    assert ids(document) == ["base", "peak", "reference"]
    assert rows(document)["101.first"]["values"]["base"]["samples"] == [50, 40, 62.5]
    assert column(document, "reference") == {"101.first": 100, "102.second": 400}
    assert scores(document) == pytest.approx([8**0.5, 4])
    assert document["systems"][1]["hardware"]["Memory"] == "64 GB (8 x 8 GB, running at 2400 MHz)"
    assert document["systems"][1]["details"]["published_score"] == 4


def test_spec_rates_are_times_per_copy_and_one_bad_run_fails_a_benchmark(read):
    document = read("spec-text.txt")
    assert [value.get("samples", value.get("value", value["status"])) for value in all_values(document)] == [
        *([50, 40], [40, 50], 1000, [25, 25], "failed", 800)
    ]
    assert document["systems"][0]["software"]["OS"] == "Example Linux 9"


@pytest.mark.parametrize(
    "scores_printed, tuning", [("", "base"), ("SPECint_base2006 Not Run\nSPECint2006 25.0\n", "peak")]
)
def test_spec_with_one_tuning_and_printed_reference_times(read_text, scores_printed, tuning):
    document = read_text(f"Benchmarks Ref. Run Time Ratio\n400.a 9770 391 25.0 *\n401.b NR\n{scores_printed}")
    assert ids(document) == [tuning, "reference"]
    assert column(document) == {"400.a": 391, "401.b": "unsupported"}
    assert column(document, "reference")["400.a"] == 9770


def test_hyperfine(read):
    document = read("hyperfine.json")
    assert [(row["description"], row["unit"], row["proportion"]) for row in document["metrics"]] == [
        (command, "s", "LIB") for command in ("sort big", "sort big", "crash")
    ]
    assert [value.get("samples", value["status"]) for value in all_values(document)] == [[1.5, 2, 2.5], [3.5], "failed"]


def test_hyperfine_2(read):
    document = read("hyperfine-2.json")
    assert column(document) == {"sort size=large": 1.5, "true": 0.25}
    assert all_values(document)[0]["flags"] == ["failed-trials"]
    assert all_values(document)[0]["details"]["user_seconds"] == 1.25


def test_hyperfine_rows_of_one_name_pair_by_their_parameters(benchrun):
    def export(name, *sizes):
        entries = [{"command": "job -j5", "times": [size] * 3, "parameters": {"size": str(size)}} for size in sizes]
        return benchrun.write(name, {"results": [*entries, {"command": "nap 2", "mean": 2, "parameters": {"n": "2"}}]})

    files = export("a.json", 1, 5), export("b.json", 5, 1)
    benchrun("compare", *files, "--fail-on-regression")
    document = benchrun.json("export", *files)
    assert [column(document, each) for each in ids(document)] == [
        {"job -j5 size=1": 1, "job -j5 size=5": 5, "nap 2": 2}
    ] * 2


@pytest.mark.parametrize(
    "marks",
    [
        [{"family_index": 0}, {"family_index": 0}, {"family_index": 1}],
        [{"repetition_index": 0}, {"repetition_index": 1}, {"repetition_index": 0}],
    ],
)
def test_google_benchmarks_of_one_name_stay_apart(read_text, marks):
    entries = [{"name": "sum", "real_time": time} | mark for time, mark in zip((1, 2, 50), marks, strict=True)]
    document = read_text(json.dumps({"benchmarks": entries}))
    assert (len(ids(document)), [value["samples"] for value in all_values(document)]) == (1, [[1, 2], [50]])


def test_google_benchmark(read):
    document = read("google-benchmark.json")
    assert column(document) == {
        "copy/8": pytest.approx(3000),
        "copy/8: bytes_per_second": 3e9,
        "copy/8: misses": "failed",
        "sum": pytest.approx(7000),
        "broken": "failed",
    }
    assert [len(value.get("samples", [])) for value in all_values(document)] == [2, 2, 0, 0, 0]
    assert [row["proportion"] for row in document["metrics"]][:3] == ["LIB", "HIB", None]
    assert document["systems"][0]["timestamp"] == "2025-03-01T10:00:00+01:00"


@pytest.mark.parametrize(
    "name, old, new, cause",
    [
        ("clpeak-1.txt", "7500.50", "7,500", 'line 15: the comma in "7,500" is ambiguous'),
        ("clpeak-2.json", '"format_version":2', '"format_version":3', "format_version is 3"),
        ("clpeak-3.json", '"format_version": 3', '"format_version": 4', "format_version is 4"),
        ("clpeak-3.json", '"GFLOPS"', '"TFLOPS"', "and its scale disagree"),
        ("clpeak-2.xml", "</clpeak>", "", "invalid XML"),
        ("hyperfine.json", "]\n}", "", "perhaps cut off"),
        ("google-benchmark.json", '"us"', '"parsec"', '"parsec" cannot be turned into ns'),
        ("shoc-results.csv", "80.5", "80,5", "line 2: the row has 7 cells, but the header has 6"),
        ("shoc-program.txt", "test\tatts", "crashed", "aborted or cut off before it gave any result"),
        ("spec-page.txt", "62.5  1.60", "62.5", "line 18: the row of 101.first"),
    ],
)
def test_refusals_name_the_file_and_the_cause(benchrun, name, old, new, cause):
    stderr = benchrun("show", benchrun.write(name, text_of(name).replace(old, new)), code=1).stderr
    assert name in stderr and cause in stderr


def test_a_second_tool_in_one_file_is_reported(benchrun):
    path = benchrun.write("both.txt", text_of("cl-mem.txt") + text_of("stream.txt"))
    assert "--from stream" in benchrun("show", path).stderr
    benchrun("import", path, "--from", "stream", "--save", "kept")
    assert column(benchrun.json("show", "kept"))["Copy"] == 40000


def test_importing_twice_adds_nothing(benchrun, read):
    for _ in range(2):
        benchrun("import", TOOLS / "clpeak-1.txt", "--save", "twins")
    assert benchrun.json("show", "twins")["metrics"] == read("clpeak-1.txt")["metrics"]


@pytest.mark.parametrize("breaks", [" ", "\n"])
def test_published_shoc_runs(benchrun, breaks):
    text = sample("published/shoc-21-runs.txt").read_text()
    text = re.sub(r" (?=result for|Running|Skipping|Device \d|Hostname|--- Welcome)", breaks, text)
    done = benchrun("export", "-", "--format", "json", stdin=text)
    document = json.loads(done.stdout)
    statuses = [value["status"] for value in all_values(document)]
    assert (len(ids(document)), len(statuses), len(statuses) - statuses.count("ok")) == (21, 1596, 39)
    assert done.stderr.count("aborted") == 1


def test_published_stream_fpga(benchrun):
    document = benchrun.json("export", sample("published/stream-fpga.txt"))
    assert [len(column(document, each)) for each in ids(document)] == [6] * 34
    for system in document["systems"]:
        assert {"FPGA", "Memory Layout", "fMax"} <= system["hardware"].keys()
        assert {"Precision", "Compiler"} <= system["software"].keys()


def test_published_spec_report(benchrun):
    document = benchrun.json("export", sample("published/spec-accel-firepro.txt"))
    assert len(document["metrics"]) == 15
    assert scores(document) == pytest.approx([2.89, 2.99], abs=0.01)


@pytest.mark.parametrize(
    "pattern",
    [
        *(f"logs/{tool}/*" for tool in ["babelstream", "cl-mem", "clpeak1-text", "clpeak2-xml", "gbench", "hyperfine"]),
        *(f"logs/{tool}/*" for tool in ["opencl-benchmark", "shoc", "stream"]),
        *(f"h100/{tool}*" for tool in ["cl-mem", "clpeak", "opencl-benchmark", "same-card", "shoc"]),
    ],
)
def test_real_logs_read_alike_without_line_breaks(benchrun, read_text, pattern):
    paths = sorted(sample(".").glob(pattern))
    for path in paths:
        if path.name == "dev0_BFS.log":
            assert "aborted or cut off" in benchrun("show", path, code=1).stderr
            continue
        clean, pasted = benchrun.json("export", path), read_text(" ".join(path.read_text().split()))
        assert (pasted["systems"], pasted["metrics"]) == (clean["systems"], clean["metrics"]), path
    assert paths


def test_csv_columns_are_found_by_name(read, read_text):
    for name in ("babelstream.csv", "shoc-devices.csv"):
        lines = [",".join(reversed(line.split(","))) for line in text_of(name).splitlines()]
        assert column(read_text("\n".join(lines) + "\n")) == column(read(name))


@pytest.mark.parametrize("breaks", [" ", "\n"])
def test_babelstream_csv_amid_its_other_output(read_text, breaks):
    text = "Using HIP device One\nDriver: 6\n{0}Using HIP device Two\nFAILED validation of b\n{0}"
    document = read_text(text.format(text_of("babelstream.csv")).replace("\n", breaks))
    assert document["systems"][0]["device"] == {"name": "One", "api": "hip", "driver": "6"}
    assert (column(document, "One")["Copy"], column(document, "Two")["Copy"]) == (400125, "failed")


@pytest.mark.parametrize("breaks", [" ", "\n"])
def test_one_run_of_stream_fpga(read_text, breaks):
    text = text_of("stream.txt").replace("STREAM version", "STREAM FPGA based in STREAM version")
    text = text.replace("Triad", "PCI Read").replace("Function", "Device Name: b1 : Board\nKernel: k.aocx\nFunction")
    document = read_text(text.replace("\n", breaks))
    assert ids(document) == ["b1 : Board"]
    assert column(document) == {"Copy": 40000, "Scale": 32000, "Add": 48000, "PCI Read": "failed"}


@pytest.mark.parametrize("name", ["clpeak-csv", "shoc-csv", "babelstream", "clpeak-xml", "hyperfine", "spec"])
def test_an_empty_file_is_refused_when_its_format_is_given(benchrun, name):
    stderr = benchrun("import", benchrun.write("empty", ""), "--from", name, "--save", "r", code=1).stderr
    assert "it holds no result of" in stderr


@pytest.mark.parametrize("name", ["json", "xml", "csv", "csv-long", "csv-trials", "text", "pts-console"])
def test_an_empty_file_is_no_stored_result_either(benchrun, name):
    assert "empty: " in benchrun("import", benchrun.write("empty", ""), "--from", name, "--save", "r", code=1).stderr


@pytest.mark.parametrize("name", ["shoc-results.csv", "shoc-devices.csv"])
@pytest.mark.parametrize("retype", [str.upper, lambda header: header.replace(",", " ,", 5).replace(",s", ", s", 1)])
def test_shoc_csv_with_a_retyped_header(read, read_text, name, retype):
    header, rest = text_of(name).split("\n", 1)
    assert read_text(f"{retype(header)}\n{rest}")["metrics"] == read(name)["metrics"]
