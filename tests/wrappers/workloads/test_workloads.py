"""What must hold for every workload. A new one is covered as soon as its file exists."""

import itertools
import json
from pathlib import Path

import pytest

from support.kernels import (
    GPU,
    SOURCES,
    WORKLOADS,
    assert_sound,
    is_wrong_answer,
    keys_of,
    on_cpu,
    on_fake_cuda,
    on_gpu,
    on_oclgrind,
    supported,
)

each_workload = pytest.mark.parametrize("workload", WORKLOADS)


def sabotages(workload):
    """Ways to make a workload skip counted work, from sabotage/WORKLOAD.json. Each names the keys that must then fail
    and gives either a "fault" of fakes/opencl-faults.c, or a "find" and "replace" for its kernel source (or "file").
    With "gpu", the GPU's variants are used, and with "quick", sizes that hold rare inputs. "needs" says why only a
    real GPU can run it."""
    return json.loads((Path(__file__).parent / "sabotage" / f"{workload}.json").read_text())


@each_workload
def test_every_key_is_verified_or_unsupported(workload):
    lines = on_cpu("--tiny", *keys_of(workload))
    places = [(line["key"], line.get("x", {}).get("value")) for line in lines]
    assert len(set(places)) == len(places) and {key for key, _ in places} == set(keys_of(workload))
    assert_sound(lines)


def test_a_key_that_turns_unsupported_is_noticed():
    lines = on_cpu("--tiny", "--variants", "GROUP=16 CHAINS=0", "fp32")
    assert [line["status"] for line in lines] == ["unsupported"]
    with pytest.raises(AssertionError, match="unsupported on pocl"):
        assert_sound(lines)


@each_workload
def test_every_key_has_a_sabotage(workload):
    assert {key for sabotage in sabotages(workload) for key in sabotage["keys"].split()} == set(keys_of(workload))


def sabotaged_runs(workload, scratch):
    """Each sabotage, with the arguments that run its keys from the edited source."""
    for number, sabotage in enumerate(sabotages(workload)):
        folder = scratch / str(number)
        folder.mkdir()
        if "find" in sabotage:
            name = sabotage.get("file", f"{workload}.cl")
            source = SOURCES[name].read_text()
            assert sabotage["find"] in source, sabotage
            (folder / name).write_text(source.replace(sabotage["find"], sabotage["replace"]))
        variants = ["--gpu-variants"] if sabotage.get("gpu") else []
        scale = "--quick" if sabotage.get("quick") else "--tiny"
        yield sabotage, [scale, "--kernels", folder, *variants, *sabotage["keys"].split()]


@pytest.mark.full
@pytest.mark.unsanitized
@each_workload
def test_skipped_work_is_a_wrong_answer(workload, tmp_path):
    for sabotage, words in sabotaged_runs(workload, tmp_path):
        if "needs" not in sabotage:
            lines = on_cpu(*words, fault=sabotage.get("fault"))
            assert lines and all(map(is_wrong_answer, lines)), (sabotage, lines)


@pytest.mark.skipif(not GPU, reason="BENCHRUN_TEST_GPU names no NVIDIA GPU")
@pytest.mark.parametrize("workload", [name for name in WORKLOADS if any("needs" in each for each in sabotages(name))])
def test_skipped_work_that_only_a_gpu_can_run_is_a_wrong_answer(workload, tmp_path):
    able = {line["key"] for line in on_gpu("--tiny", *keys_of(workload)) if line["status"] != "unsupported"}
    if not able:
        pytest.skip(f"{GPU} runs none of {workload}")
    for sabotage, words in sabotaged_runs(workload, tmp_path):
        if "needs" in sabotage:
            wrong = {line["key"] for line in on_gpu(*words) if is_wrong_answer(line)}
            assert wrong and wrong == able & set(sabotage["keys"].split()), sabotage


FAULTS = ["nan", "value", "group"]
WITH_FAULTS = ["--fault", ",".join(FAULTS)]


def assert_each_fault_is_caught(lines, keys):
    """Each line's "planted" gives the seed that repeats it."""
    assert sorted((line["key"], line["fault"]) for line in lines) == sorted(itertools.product(keys, FAULTS))
    for line in lines:
        assert line["status"] == "unsupported" or is_wrong_answer(line), line


@pytest.mark.full
@pytest.mark.unsanitized
@each_workload
def test_planted_faults_are_wrong_answers(workload):
    lines = on_cpu("--quick", *WITH_FAULTS, *keys_of(workload))
    assert_each_fault_is_caught(lines, keys_of(workload))
    supported(lines)


@pytest.mark.full
@pytest.mark.unsanitized
def test_planted_faults_in_a_librarys_output_are_wrong_answers():
    lines = on_cpu("--tiny", "--set", "implementation=vendor", *WITH_FAULTS, "sgemm_n")
    if lines[0]["status"] == "unsupported":
        pytest.skip(lines[0]["reason"])
    assert len(lines) == len(FAULTS) and all(map(is_wrong_answer, lines)), lines


@pytest.mark.skipif(not GPU, reason="BENCHRUN_TEST_GPU names no NVIDIA GPU")
@pytest.mark.parametrize(
    ("workload", "implementation"),
    [*((name, "own") for name in WORKLOADS), *((name, "vendor") for name in ("fft", "gemm", "spmv"))],
)
def test_planted_faults_are_wrong_answers_at_full_size(workload, implementation):
    settings = ["--set", "implementation=vendor"] * (implementation == "vendor")
    lines = on_gpu(*settings, *WITH_FAULTS, *keys_of(workload))
    assert_each_fault_is_caught(lines, keys_of(workload))
    if not any(map(is_wrong_answer, lines)):
        pytest.skip(f"{GPU} runs none of {workload}")


@pytest.mark.full
@pytest.mark.unsanitized
@pytest.mark.parametrize("workload", ["scan", "sort", "tensor"])
def test_kernels_that_were_rewritten_for_a_fault_compile_through_nvrtc(workload):
    for line in supported(on_fake_cuda("--tiny", "--fault", "group", *keys_of(workload), code=1), "fake-cuda-90"):
        assert line["reason"].startswith("without any fault: wrong answer"), line


@pytest.mark.full
@pytest.mark.unsanitized
@each_workload
@pytest.mark.parametrize("variants", ["cpu", "gpu"])
def test_every_variant_passes_oclgrind(workload, variants):
    lines, stderr = on_oclgrind("--every-variant", *["--gpu-variants"] * (variants == "gpu"), *keys_of(workload))
    assert stderr == ""
    assert_sound(lines, "oclgrind")


@pytest.mark.full
@pytest.mark.unsanitized
@each_workload
def test_every_variant_compiles_through_nvrtc_and_an_idle_gpu_earns_nothing(workload):
    lines = supported(on_fake_cuda("--tiny", "--every-variant", *keys_of(workload)), "fake-cuda-90")
    lines += supported(on_fake_cuda("--tiny", *keys_of(workload), arch=75), "fake-cuda-75")
    assert lines
    for line in lines:
        assert is_wrong_answer(line), line
