"""Which device a run takes, on made-up machines."""

import pytest

from support.runner import device, json_rows, machine, only_value, printing, profile, script, suite, values

CPU = device(0, "AMD EPYC", "cpu", strength=900)
SMALL = device(1, "NVIDIA T4", strength=8, uuid="aaaa-1", pci="0000:3b:00.0")
LARGE = device(2, "NVIDIA RTX 4090", strength=60, uuid="bbbb-2", pci="0000:af:00.0", environment={"ICD": "nvidia"})
NVIDIA_ON_BUS = ("0000:3b:00.0", 0x10DE, 0x2330, 0x030200)


@pytest.fixture(autouse=True)
def gpu_test(benchrun):
    body = (
        "echo $BENCHRUN_API $BENCHRUN_DEVICE $BENCHRUN_DEVICE_INDEX $BENCHRUN_DEVICE_UUID $ICD > ~/seen; echo score: 1"
    )
    profile(benchrun, "t", body, info={"TimesToRun": 1}, about={"RequiresDevice": "opencl, cuda"})


def chosen(benchrun, *words, **options):
    return benchrun.json("run", "t", *words, **options)["systems"][0]["device"]


def test_the_default_is_the_strongest_gpu(benchrun):
    machine(benchrun, CPU, SMALL, LARGE)
    benchrun.write("sys/bus/pci/devices/0000:af:00.0/current_link_width", "8\n")
    benchrun.write("sys/bus/pci/devices/0000:af:00.0/max_link_speed", "32.0 GT/s PCIe\n")
    stored = chosen(benchrun)
    assert (stored["name"], stored["pcie"]) == ("NVIDIA RTX 4090", {"max_speed_gts": 32, "width": 8})
    assert not {"selector", "strength", "environment"} & stored.keys()
    assert (benchrun.folder / "seen").read_text() == "opencl opencl:0:2 2 bbbb-2 nvidia\n"
    assert [each["default"] for each in benchrun.json("devices")["devices"]] == [False, False, True]


@pytest.mark.parametrize(
    ("wanted", "index"), [("0", 0), ("cpu", 0), ("t4", 1), ("4090", 2), ("GPU-AAAA-1", 1), ("3B:00.0", 1)]
)
def test_a_device_is_named_in_many_ways(benchrun, wanted, index):
    machine(benchrun, CPU, SMALL, LARGE)
    assert chosen(benchrun, "--device", wanted)["device_index"] == index


@pytest.mark.parametrize(("wanted", "message"), [("nvidia", "several"), ("4", "none"), ("radeon", "none")])
def test_an_unclear_device_is_refused(benchrun, wanted, message):
    machine(benchrun, CPU, SMALL, LARGE)
    refusal = benchrun("run", "t", "--device", wanted, code=2).stderr
    assert f"matches {message}" in refusal and "2  NVIDIA RTX 4090" in refusal


def test_a_cpu_is_the_default_only_with_no_gpu(benchrun):
    machine(benchrun, CPU, bus=[("0000:02:00.0", 0x1A03, 0x2000, 0x030000), ("0000:03:00.0", 0x1002, 0x515E, 0x030000)])
    assert "measures the CPU" in benchrun("run", "t").stderr


def test_a_gpu_with_no_driver_stops_the_run(benchrun):
    machine(benchrun, CPU, bus=[NVIDIA_ON_BUS])
    for env in ({}, {"CUDA_VISIBLE_DEVICES": "0"}):
        refusal = benchrun("run", "t", env=env, code=1).stderr
        assert "0000:3b:00.0" in refusal and "--device cpu" in refusal
    assert not benchrun.home.exists()
    assert chosen(benchrun, "--device", "cpu")["type"] == "cpu"
    assert chosen(benchrun, env={"CUDA_VISIBLE_DEVICES": ""})["type"] == "cpu"


def test_an_idle_built_in_gpu_costs_only_a_warning(benchrun):
    machine(benchrun, SMALL, bus=[("0000:00:02.0", 0x8086, 0x4680, 0x030000), NVIDIA_ON_BUS])
    assert "warning: Intel" in benchrun("run", "t").stderr


@pytest.mark.parametrize(
    ("body", "message"),
    [("echo no loader >&2; exit 1", "no loader"), ("kill -SEGV $$", "signal 11"), ("sleep 600", "timed out")],
)
def test_a_broken_driver_gives_a_reason_and_spares_tests_with_no_device(benchrun, body, message):
    machine(benchrun)
    script(benchrun, "kernels", body)
    env = {"BENCHRUN_DEVICES_TIMEOUT": "0.2"} if "sleep" in body else {}
    assert message in benchrun("run", "t", env=env, code=1).stderr
    profile(benchrun, "plain", "echo score: 1")
    benchrun("run", "plain")


def test_the_api_comes_from_the_option_the_suite_or_the_profiles(benchrun):
    machine(benchrun, SMALL, device(0, "NVIDIA T4", api="cuda"))
    profile(benchrun, "cuda-only", "echo score: 1", about={"RequiresDevice": "cuda"})
    suite(benchrun, "through-cuda", "t", Api="cuda")
    assert (chosen(benchrun)["api"], chosen(benchrun, "cuda-only")["api"]) == ("opencl", "cuda")
    assert benchrun.json("run", "through-cuda")["systems"][0]["device"]["api"] == "cuda"
    got = values(benchrun.json("run", "through-cuda", "cuda-only", "--api", "opencl"), "test")
    assert (got["t"]["status"], got["cuda-only"]["status"]) == ("ok", "unsupported")


def test_a_figure_from_another_device_fails(benchrun):
    machine(benchrun, LARGE)
    line = {"key": "a", "value": 1, "device": {"name": "NVIDIA RTX 4090", "uuid": "cccc-3"}}
    profile(benchrun, "t", printing(line), json_rows("a"), about={"RequiresDevice": "opencl"})
    assert "another device" in only_value(benchrun.json("run", "t", code=1))["reason"]


def test_a_program_may_give_the_uuid_as_nvidia_smi_does(benchrun):
    machine(benchrun, LARGE)
    line = {"key": "a", "value": 1e9, "device": {"uuid": "GPU-BBBB-2"}}
    profile(benchrun, "t", printing(line), json_rows("a"), about={"RequiresDevice": "opencl"})
    assert only_value(benchrun.json("run", "t"))["value"] == 1


def test_slices_of_one_card_are_all_run_through_cuda(benchrun):
    slices = [device(n, "NVIDIA A100 MIG", api="cuda", uuid=f"aaaa-{n}", pci="0000:3b:00.0") for n in (0, 1)]
    for each in slices:
        del each["platform_index"]
    machine(benchrun, *slices)
    systems = benchrun.json("run", "t", "--api", "cuda", "--device", "all")["systems"]
    assert [each["device"]["uuid"] for each in systems] == ["aaaa-0", "aaaa-1"]


def test_resume_finds_the_same_device_and_refuses_another(benchrun):
    machine(benchrun, SMALL, LARGE)
    benchrun("run", "t")
    next(benchrun.home.rglob("journal-1.jsonl")).unlink()
    machine(benchrun, SMALL, LARGE | {"uuid": "cccc-3"})
    assert "different device" in benchrun("resume", "t:a", code=1).stderr
    machine(benchrun, SMALL, LARGE | {"driver": "2.0"})
    assert "driver 1.0, which is now 2.0" in benchrun("resume", "t:a", code=1).stderr
    machine(benchrun, LARGE | {"selector": "opencl:0:0", "device_index": 0})
    benchrun("resume", "t:a")
    assert (benchrun.folder / "seen").read_text() == "opencl opencl:0:0 0 bbbb-2 nvidia\n"
