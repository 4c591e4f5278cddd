"""How benchrun-kernels sizes, tunes and copes with a driver's refusals."""

import os
import subprocess
import time
from pathlib import Path

import pytest

from support import CACHE
from support.kernels import PROGRAM, SOURCES, call, cpu, cpu_device, is_wrong_answer, on_cpu


def test_size_backs_off_when_memory_runs_out():
    (line,) = on_cpu("--quick", "memory_read", fault="small-memory")
    assert line["status"] == "ok" and line["details"]["size_bytes"] == 4 << 20


def test_a_failed_build_gives_the_compilers_reason():
    (line,) = on_cpu("--tiny", "memory_read", fault="no-compiler")
    assert line["status"] == "failed" and "did not build" in line["reason"] and "error" in line["reason"]


def test_a_memory_rate_outgrows_the_cache():
    (line,) = on_cpu("memory_read")
    assert line["details"]["size_bytes"] >= 8 * cpu()["cache_bytes"] and "cached" not in line["details"]


@pytest.mark.unsanitized
def test_each_core_gets_one_of_the_drivers_threads():
    cores = os.sched_getaffinity(0)
    if cpu()["compute_units"] < len(cores):
        pytest.skip("the device is only a part of the processor")
    words = ["run", "--device", cpu_device(), "--quick", "--set", "duration=60", "sustained_arithmetic"]
    env = os.environ | {"XDG_CACHE_HOME": str(CACHE)}
    with subprocess.Popen([PROGRAM, *words], env=env, stdout=subprocess.DEVNULL) as process:
        try:
            held = set()
            while held != cores:
                assert process.poll() is None, held
                time.sleep(0.05)
                masks = [os.sched_getaffinity(int(task.name)) for task in Path(f"/proc/{process.pid}/task").iterdir()]
                held = {core for mask in masks if len(mask) == 1 for core in mask}
            assert os.sched_getaffinity(process.pid) == cores
        finally:
            process.kill()


def test_the_fastest_variant_wins_and_is_remembered(tmp_path):
    # One chain of scalars waits on itself, and is dozens of times slower than twelve chains of vectors.
    slow, fast = "GROUP=1 STEPS=4 CHAINS=1 WIDTH=1", "GROUP=16 STEPS=4 CHAINS=12 WIDTH=8"
    words = ["run", "--device", cpu_device(), "--quick", "--variants", f"{slow} | {fast}", "fp32"]
    env = {"XDG_CACHE_HOME": str(tmp_path)}
    assert call(*words, env=env)[0][0]["details"]["shape"] == fast
    (entry,) = (tmp_path / "benchrun" / "shapes").iterdir()
    entry.write_text(slow)
    assert call(*words, env=env)[0][0]["details"]["shape"] == slow


def with_spoiled_variant(folder, spoiled, scale):
    """Runs FP32 with a slow first variant, in which the kernel's main loop is preceded by `spoiled`."""
    loop = "#pragma unroll 1\n"
    source = SOURCES["compute.cl"].read_text().replace(loop, f"#if CHAINS == 1\n{spoiled}\n#endif\n{loop}")
    (folder / "compute.cl").write_text(source)
    variants = "GROUP=1 STEPS=4 CHAINS=1 WIDTH=1 | GROUP=16 STEPS=4 CHAINS=12 WIDTH=8"
    return on_cpu(scale, "--kernels", folder, "--variants", variants, "fp32")[0]


@pytest.mark.full
def test_a_row_that_runs_alone_keeps_its_own_variant(tmp_path):
    """As in the later rounds of `ab`. The forms of SpMV share a case and a list of variants."""
    env = {"XDG_CACHE_HOME": str(tmp_path), "POCL_CACHE_DIR": str(CACHE / "pocl/kcache")}

    def shapes(*keys):
        variants = "GROUP=2 RUN=128,64"
        lines = call("run", "--device", cpu_device(), "--quick", "--variants", variants, *keys, env=env)[0]
        return [line["details"]["shape"] for line in lines]

    keys, planted = ["spmv_csr_scalar_sp", "spmv_csr_vector_sp"], ["GROUP=2 RUN=128", "GROUP=2 RUN=64"]
    shapes(*keys)
    for entry, shape in zip((tmp_path / "benchrun/shapes").iterdir(), planted, strict=True):
        entry.write_text(shape)
    together = shapes(*keys)
    assert sorted(together) == planted
    assert shapes(keys[0]) + shapes(keys[1]) == together


@pytest.mark.full
@pytest.mark.parametrize("scale", ["--tiny", "--quick"])
def test_a_variant_that_does_not_build_costs_only_itself(tmp_path, scale):
    line = with_spoiled_variant(tmp_path, "no_such_instruction();", scale)
    assert line["verified"] and "CHAINS=12" in line["details"]["shape"]


@pytest.mark.full
def test_a_wrong_answer_from_a_variant_that_would_lose_fails_the_row_every_time(tmp_path):
    for _ in range(2):
        line = with_spoiled_variant(tmp_path, "rounds--;", "--quick")
        assert is_wrong_answer(line) and "CHAINS=1 " in line["details"]["shape"]


def test_a_mistyped_precision_is_not_taken_for_double():
    (line,) = on_cpu("--tiny", "--set", "precision=float", "stream_copy")
    assert line["status"] == "failed" and "single or double, not 'float'" in line["reason"]


@pytest.mark.parametrize(
    ("words", "code", "message"),
    [
        (["run", "fp33"], 2, "'fp33' is not a key"),
        (["run", "--size", "5", "fp32"], 2, "--size takes 1 to 4"),
        (["run", "--fault", "nan,zero", "fp32"], 2, "nan, value or group, not 'zero'"),
        (["run", "--seed", "-1", "fp32"], 2, "--seed takes 0 to"),
        (["run", "--kernels", "nowhere", "fp32"], 2, "'nowhere' is none"),
        (["run", "--device", "opencl:9:9", "fp32"], 1, "there is no device opencl:9:9"),
        (["devices", "--api", "metal"], 1, "'metal' is not an API"),
    ],
)
def test_bad_requests_are_refused(words, code, message):
    assert message in call(*words, code=code)[1]
