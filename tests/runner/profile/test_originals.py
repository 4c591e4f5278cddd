"""The profiles that wrap original programs: against stand-ins on a made-up machine, then the real programs."""

import json
import shutil
import subprocess

import pytest

from support import FIXTURES, sample

NAMES = "clpeak cl-mem opencl-benchmark shoc babelstream financebench arrayfire rodinia darktable blender".split()
CUDA_NAMES = ["nvbandwidth", "nccl-tests"]
TOOLS = "sh bash awk cat dirname env find grep head mktemp readlink rm sed seq tail wc".split()

# As OpenCL numbers them: platform, device, name and type.
DEVICES = [(0, 0, "First GPU", "gpu"), (0, 1, "Some CPU", "cpu"), (1, 0, "Other GPU", "gpu"), (1, 1, "Twin", "gpu")]
DEVICES += [(1, 2, "Twin", "gpu")]
FIRST, CPU, OTHER, TWIN = 0, 1, 2, 4
UUID = "00000000-0000-0000-0000-00000000000{}"


class Machine:
    """Has DEVICES, and on PATH only basic tools and the stand-ins that a test adds."""

    def __init__(self, benchrun):
        self.benchrun = benchrun
        self.bin = benchrun.folder / "bin"
        self.bin.mkdir()
        for tool in TOOLS:
            (self.bin / tool).symlink_to(shutil.which(tool))
        lines = {"opencl": "", "cuda": ""}
        for number, (platform, index, name, kind) in enumerate(DEVICES):
            device = {"name": name, "type": kind, "uuid": UUID.format(number), "driver": "1", "strength": 9 - number}
            opencl = {"selector": f"opencl:{platform}:{index}", "platform_index": platform, "device_index": index}
            lines["opencl"] += json.dumps(device | opencl | {"api": "opencl"}) + "\n"
            lines["cuda"] += json.dumps(device | {"api": "cuda", "selector": f"cuda:{number}", "device_index": number})
            lines["cuda"] += "\n"
        for api, text in lines.items():
            benchrun.write(f"devices-{api}", text)
        lister = self.add("lister", f'cat "{benchrun.folder}/devices-$3"', record=False)
        benchrun.env.update(PATH=str(self.bin), BENCHRUN_KERNELS=str(lister))

    def add(self, name, script, record=True):
        note = f'echo "$*" > "{self.benchrun.folder}/arguments"\n' if record else ""
        path = self.benchrun.write(self.bin / name, f"#!/bin/sh\n{note}{script}\n")
        path.chmod(0o755)
        return path

    @property
    def arguments(self):
        """Those of the last stand-in that ran."""
        return (self.benchrun.folder / "arguments").read_text().strip()

    def run(self, profile, device, *words, code=0):
        return rows(self.benchrun, profile, "--device", UUID.format(device), *words, code=code)


def rows(benchrun, profile, *words, code=0):
    """Runs one trial, and returns the rows, each merged with its value."""
    benchrun("run", profile, "--trials", 1, "--save", "r", *words, code=code)
    metrics = benchrun.json("show", "r:latest")["metrics"]
    return [row | value for row in metrics for value in row["values"].values()]


def figures(found):
    return [(row.get("quantity"), row["value"], row["unit"]) for row in found if row["status"] == "ok"]


def assert_missing(found, status, reason):
    assert found
    for row in found:
        assert row["status"] == status
        assert reason in row["reason"]


@pytest.fixture
def machine(benchrun):
    return Machine(benchrun)


def test_absent_programs_are_skipped_with_hints(machine):
    found = machine.run("originals", FIRST, code=1)
    assert {row["test"] for row in found} == set(NAMES + CUDA_NAMES)
    found = [row for row in found if row["test"] in NAMES]
    found += [row for name in CUDA_NAMES for row in machine.run(name, FIRST, code=1)]
    assert_missing(found, "unsupported", "not installed")
    assert all("PATH" in row["reason"] or "Install the package" in row["reason"] for row in found)


CLPEAK_1 = """cat <<E
Platform: P
  Device: Other GPU
    Driver version  : 1 (Linux x64)

    Single-precision compute (GFLOPS)
      float   : 10.00
      float2  : 12.50
E"""
CLPEAK_2 = """[ "$1" != --help ] || { echo --cl-device --cuda-device --max-time; exit; }
cat <<E
Backend: OpenCL
  Device 0: Other GPU
    Single-precision compute (GFLOPS)
      float    : 11.00
    Half-precision compute (GFLOPS)
      half     : [unsupported] no fp16
E"""


def test_clpeak_1(machine):
    machine.add("clpeak", CLPEAK_1)
    assert figures(machine.run("clpeak", OTHER)) == [("fp32", 10, "GFLOPS"), ("fp32", 12.5, "GFLOPS")]
    assert machine.arguments == "-p 1 -d 0"
    assert_missing(machine.run("clpeak", OTHER, "--api", "cuda", code=1), "unsupported", "no CUDA backend")


def test_clpeak_2(machine):
    machine.add("clpeak", CLPEAK_2)
    found = machine.run("clpeak", TWIN, "--option", "test=fp32")
    assert figures(found) == [("fp32", 11, "GFLOPS")]
    assert found[1]["status"] == "unsupported"
    assert machine.arguments == "--opencl --cl-platform 1 --cl-device 2 --single-precision-compute"
    machine.run("clpeak", OTHER, "--api", "cuda", "--quick")
    assert machine.arguments == "--cuda --cuda-device 2 --max-time 50"


@pytest.mark.parametrize(("script", "reason"), [("echo Segmentation", "no result"), (CLPEAK_1 + "\nexit 3", "3")])
def test_a_broken_program_fails(machine, script, reason):
    machine.add("clpeak", script)
    assert_missing(machine.run("clpeak", FIRST, code=1), "failed", reason)


def listing(form):
    return "".join(f"echo '{form.format(number, device[2])}'; " for number, device in enumerate(DEVICES))


def test_cl_mem_counts_devices_across_platforms(machine):
    machine.add(
        "cl-mem",
        f'[ "$1" != --list ] || {{ {listing("  ID {}: {}")} exit; }}\n'
        "echo 'Running read test.\n128 GB in 1000.0 ms (128.0 GB/s)' >&2",
    )
    assert figures(machine.run("cl-mem", OTHER)) == [("memory-read", 128, "GiB/s")]
    assert machine.arguments == "--use 2"
    machine.run("cl-mem", CPU)
    assert machine.arguments == "--use 1"
    assert_missing(machine.run("cl-mem", TWIN, code=1), "unsupported", "clinfo")
    machine.add("clinfo", "echo 'Platform #0: A\n +-- Device #0: x\n `-- Device #1: y\nPlatform #1: B'")
    machine.run("cl-mem", TWIN)
    assert machine.arguments == "--use 4"


def test_opencl_benchmark(machine):
    machine.add(
        "OpenCL-Benchmark",
        listing("| Device ID    {} | {}    |") + '[ "$1" != 9999 ] || exit 1\n'
        "echo '| Device Name    | Other GPU |\n| FP64  compute     3.100 TFLOPs/s (1/2 ) |\n"
        "| INT32 compute     3.100  TIOPs/s (1/2 ) |'",
    )
    assert figures(machine.run("opencl-benchmark", OTHER)) == [("fp64", 3.1, "TFLOPs/s"), ("int32", 3.1, "TIOPs/s")]
    assert machine.arguments == "2"


def test_opencl_benchmark_as_recorded(machine):
    machine.add("OpenCL-Benchmark", f"cat '{sample('h100/opencl-benchmark.txt')}'")
    found = figures(machine.run("opencl-benchmark", FIRST))
    assert len(found) == 14
    assert ("fp32", 62.456, "TFLOPs/s") in found


def test_shoc(machine):
    machine.add(
        "shocdriver",
        "echo > results.csv\necho '--- Welcome To The SHOC Benchmark Suite version 1.1.5 ---\nUsing size class: 2\n"
        "Running benchmark GEMM\n    result for sgemm_n:   20.5000 GFLOPS\n    result for dgemm_n:   NoResult'",
    )
    found = machine.run("shoc", TWIN, "--option", "benchmark=GEMM", "--option", "size=2")
    assert figures(found) == [("gemm-fp32", 20.5, "GFLOPS")]
    assert found[1]["status"] == "unsupported"
    assert machine.arguments == "-opencl -s 2 -d 2 -p 1 -benchmark GEMM"
    assert not list(machine.benchrun.folder.rglob("results.csv"))


def test_shoc_cannot_reset_the_gpu(machine):
    reset = machine.benchrun.folder / "reset"
    machine.add("nvidia-smi", f'echo > "{reset}"')
    machine.add(
        "shocdriver",
        "nvidia-smi -r -a\necho '--- Welcome To The SHOC Benchmark Suite version 1.1.5 ---\n"
        "Running benchmark GEMM\n    result for sgemm_n:   20.5000 GFLOPS'",
    )
    assert figures(machine.run("shoc", FIRST, "--api", "cuda")) == [("gemm-fp32", 20.5, "GFLOPS")]
    assert not reset.exists()


def test_babelstream(machine):
    machine.add(
        "ocl-stream",
        f'[ "$1" != --list ] || {{ {listing("{}: {}")} exit; }}\n'
        "echo 'BabelStream\nVersion: 5.0\nFunction    MB/s  Min (sec)   Max  Average\nTriad  900.5  0.1  0.3  0.2'",
    )
    single = machine.run("babelstream", OTHER, "--option", "precision=single")
    assert figures(single) == [("memory-triad", 900.5, "MB/s")]
    assert machine.arguments == "--device 2 --float"
    machine.run("babelstream", OTHER)
    assert len(machine.benchrun.json("show", "r")["metrics"]) == 2
    assert_missing(machine.run("babelstream", OTHER, "--api", "cuda", code=1), "unsupported", "cuda-stream")


def test_nvbandwidth_gives_the_rows_of_the_chosen_gpu(machine):
    machine.add("nvbandwidth", f'echo "visible: $CUDA_VISIBLE_DEVICES."; cat "{FIXTURES}/tools/nvbandwidth.txt"')
    found = figures(machine.run("nvbandwidth", OTHER, "--api", "cuda"))
    assert found[0] == ("upload-pinned", 55.3, "GB/s")
    assert found[-2:] == [(None, 806, "ns"), (None, 805, "ns")]
    assert "visible: ." in machine.benchrun("logs", "r:latest").stdout
    assert_missing(machine.run("nvbandwidth", TWIN, "--api", "cuda", code=1), "failed", "0 runs or devices")


def test_nvbandwidth_on_the_chosen_gpu_alone(machine):
    machine.add(
        "nvbandwidth",
        f'[ "$CUDA_VISIBLE_DEVICES" = GPU-{UUID.format(OTHER)} ] || exit 1\n'
        "echo 'Running device_local_copy.\nmemcpy local GPU(column) bandwidth (GB/s)\n 0\n 0 1300.25'",
    )
    found = machine.run("nvbandwidth", OTHER, "--api", "cuda", "--option", "gpus=chosen", "--quick")
    assert (figures(found), machine.arguments) == ([(None, 1300.25, "GB/s")], "--testSamples 1")


def test_nccl_tests(machine):
    def run(*words, code=0):
        return machine.run("nccl-tests", FIRST, "--api", "cuda", *words, code=code)

    machine.add("reduce_perf", f'sed "s/120.00/80.00/; s/123.00/82.00/" "{FIXTURES}/tools/nccl-tests-2019.txt"')
    assert_missing(run(code=1), "unsupported", "all_reduce_perf is not on PATH")
    machine.add("nvidia-smi", "echo 'GPU 0: A\n  MIG 1g Device 0\nGPU 1: A\nGPU 2: A\nGPU 3: A'")
    found = run("--option", "collective=reduce")
    assert [figure[1:] for figure in figures(found)] == [(12.8, "us"), (80, "GB/s"), (12.5, "us"), (82, "GB/s")]
    assert "reduce time (float sum, out of place, 4 ranks): 1 KiB" in found[0]["description"]
    assert [row["x"]["value"] for row in found] == [1024, 2**24] * 2
    assert machine.arguments == "-b 1K -e 1G -f 4 -g 4"
    run("--option", "collective=reduce", "--option", "gpus=chosen", "--quick")
    assert machine.arguments == "-b 1K -e 16M -f 4 -g 1"


@pytest.mark.parametrize(
    ("profile", "program", "output", "figure"),
    [
        ("financebench", "monteCarloEngine.exe", "Processing time on GPU: 7.5 (ms)", ("monte-carlo", 7.5, "ms")),
        ("rodinia", "lavaMD", "0.1 s, 5 % : KERNEL\nTotal time:\n2.5 s", ("lavamd", 2.5, "Seconds")),
        ("rodinia", "myocyte.out", "Total time:\n3.5 s", ("myocyte", 3.5, "Seconds")),
        ("rodinia", "heartwall", "Total time:\n1.5 s", ("heartwall", 1.5, "Seconds")),
        ("rodinia", "OCL_particlefilter_double", "ENTIRE PROGRAM TOOK 5.5", ("particle-filter", 5.5, "Seconds")),
        ("rodinia", "leukocyte", "Total application run time: 4.5 seconds", ("leukocyte", 4.5, "Seconds")),
    ],
)
def test_a_program_with_no_switch_runs_in_its_folder_on_the_first_gpu(machine, profile, program, output, figure):
    machine.benchrun.write("bin/kernel.cl", output)
    machine.add(program, "cat kernel.cl")
    assert figures(machine.run(profile, FIRST)) == [(f"{profile}-{figure[0]}", *figure[1:])]


@pytest.mark.parametrize(("profile", "program"), [("financebench", "monteCarloEngine.exe"), ("rodinia", "lavaMD")])
def test_a_program_with_no_switch_refuses_other_devices(machine, profile, program):
    machine.add(program, "")
    for device in (CPU, OTHER):
        assert_missing(machine.run(profile, device, code=1), "unsupported", "Cannot run here")
    assert not (machine.benchrun.folder / "arguments").exists()


def test_a_build_for_another_api_is_refused(machine):
    shutil.copy(shutil.which("true"), machine.bin / "lavaMD")
    found = machine.run("rodinia", FIRST, "--option", "test=LavaMD", code=1)
    assert_missing(found, "unsupported", "not the OpenCL build")


def test_financebench_does_not_count_a_time_after_an_error(machine):
    machine.add("monteCarloEngine.exe", "echo 'Error in launching kernel\nProcessing time on GPU: 0.01 (ms)'")
    found = machine.run("financebench", FIRST, "--option", "benchmark=Monte-Carlo", code=1)
    assert [row["status"] for row in found] == ["failed"]
    assert "its time does not count" in found[0]["reason"]


def test_arrayfire_is_pointed_at_the_device_by_name(machine):
    devices = """n=0
for name in First_GPU 'Other GPU' Twin Twin; do
    if [ $n = "$AF_OPENCL_DEFAULT_DEVICE" ]; then echo "[$n] P: $name, 64 MB"; else echo "-$n- P: $name, 64 MB"; fi
    n=$((n + 1))
done
"""
    machine.add("blas_opencl", devices + 'echo " ### peak 10$1 GFLOPS"')
    machine.add("cg_opencl", devices + "echo 'Dense Conjugate Gradient Time: 2ms\nSparse Conjugate Gradient Time: 2ms'")
    assert figures(machine.run("arrayfire", OTHER)) == [
        ("gemm-fp32", 101, "GFLOPS"),
        ("gemm-fp16", 101, "GFLOPS"),
        ("arrayfire-cg-dense", 2, "ms"),
        ("arrayfire-cg-sparse", 2, "ms"),
    ]
    assert figures(machine.run("arrayfire", FIRST))[0][1] == 100
    assert_missing(machine.run("arrayfire", TWIN, code=1), "unsupported", "several")


@pytest.mark.parametrize(
    ("used", "place", "code"), [(1, "GPU", 0), (0, "GPU", 1), (1, "CPU", 1)], ids=["chosen", "another", "fell back"]
)
def test_darktable_must_show_that_it_used_the_gpu(machine, used, place, code):
    machine.add(
        "darktable-cli",
        f"""cat <<E
0.1 [opencl_init]\t\t0\t'First GPU'
0.1 [opencl_init]\t\t1\t'Other GPU'
0.2 [pixelpipe_process] [export] using device {used}. Cache: used=1MB
0.3 [dev_pixelpipe] took 0.1 secs (0.1 CPU) [export] processed sharpen on {place}, blended on {place}
0.4 [dev_process_export] pixel pipeline processing took 1.250 secs (0.1 CPU)
E""",
    )
    picture = machine.benchrun.write("my $boat.SRW", "")
    found = machine.run("darktable", OTHER, "--option", f"file={picture.name}", code=code)
    assert figures(found) == ([] if code else [("darktable-export", 1.25, "Seconds")])
    assert machine.arguments.startswith(str(picture))
    assert "opencl_device_priority=+1/" in machine.arguments


def real(test):
    return pytest.mark.full(pytest.mark.unsanitized(test))


def need(program):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")


@real
def test_the_real_clpeak(benchrun):
    need("clpeak")
    found = rows(benchrun, "clpeak", "--device", "cpu", "--option", "test=latency")
    quantity, value, unit = figures(found)[0]
    assert (quantity, unit) == ("launch-latency", "us")
    assert value > 0


@real
def test_the_real_darktable(benchrun):
    need("darktable-cli")
    [(quantity, value, _)] = figures(rows(benchrun, "darktable", "--device", "cpu", "--quick"))
    assert quantity == "darktable-export"
    assert value > 0
    log = benchrun("logs", "r:latest").stdout
    assert all(module in log for module in ("denoise", "sharpen", "local contrast"))


@real
def test_the_real_blender(benchrun):
    need("blender")
    scene = benchrun.folder / "my scene.blend"
    script = (
        f"import bpy; bpy.context.scene.render.resolution_percentage = 2; bpy.ops.wm.save_mainfile(filepath='{scene}')"
    )
    command = ["blender", "--background", "--factory-startup", "--python-expr", script]
    subprocess.run(command, env=benchrun.env, check=True, capture_output=True)
    for words in (["--quick"], ["--option", f"file={scene}"]):
        [(quantity, value, _)] = figures(rows(benchrun, "blender", "--device", "cpu", *words))
        assert quantity == "blender-render"
        assert value > 0
    assert scene.name in benchrun("logs", "r:latest").stdout
