"""The choice among CUDA Toolkits, between the one that benchrun was built with and the real NVRTC of CUDA 11.8."""

import pytest

from support.kernels import is_wrong_answer, on_fake_cuda
from support.toolchains import old_cuda

pytestmark = [pytest.mark.full, pytest.mark.unsanitized]

NO_FP8 = "FP8 needs the NVRTC of CUDA 12.4 or later"


def run(key, arch, **env):
    """The stand-in computes nothing, so a kernel that was built gives a wrong answer."""
    (line,) = on_fake_cuda("--tiny", key, arch=arch, env={"CUDA_HOME": "", "CUDA_PATH": ""} | env)
    return line


def test_a_gpu_or_a_driver_that_the_newest_toolkit_left_behind_gets_an_older_one():
    beside = {"LD_LIBRARY_PATH": str(old_cuda() / "lib")}
    assert is_wrong_answer(run("triad_bw", 70, **beside))
    assert is_wrong_answer(run("tensor_fp8", 89, **beside))
    assert run("tensor_fp8", 89, FAKE_CUDA_VERSION="11080", **beside)["reason"] == NO_FP8


def test_without_a_toolkit_that_suits_the_reason_is_given():
    old_gpu, old_driver = run("triad_bw", 20), run("triad_bw", 80, FAKE_CUDA_VERSION="10020")
    assert old_gpu["status"] == old_driver["status"] == "unsupported"
    assert "no longer compiles for compute capability 2.0" in old_gpu["reason"]
    assert "is too new for a driver of CUDA 10.2" in old_driver["reason"]


def test_cuda_home_chooses_the_compiler_and_the_libraries():
    peak, product = (run(key, 89, CUDA_HOME=str(old_cuda())) for key in ("tensor_fp8", "tensor_fp16_gemm"))
    assert (peak["status"], peak["reason"]) == ("unsupported", NO_FP8)
    assert product["reason"] == "libcublasLt.so.11, of CUDA 11, is not installed"


def test_a_cuda_home_that_cannot_serve_is_passed_over(tmp_path):
    assert is_wrong_answer(run("triad_bw", 80, CUDA_HOME=str(tmp_path)))


@pytest.mark.parametrize(
    ("key", "arch", "old", "used", "faster"),
    [
        ("tensor_fp16", 90, False, "wgmma", None),
        ("tensor_fp16", 90, True, "mma", "wgmma"),
        ("tensor_fp16", 100, False, "mma", "tcgen05"),
        ("tensor_fp64", 90, False, "mma", None),
        ("tensor_fp16", 75, False, "mma", None),
    ],
)
def test_a_row_names_the_faster_instruction_that_it_does_not_use(key, arch, old, used, faster):
    line = run(key, arch, CUDA_HOME=str(old_cuda()) if old else "")
    assert is_wrong_answer(line)
    assert (line["details"]["instruction"], line["details"].get("faster_instruction")) == (used, faster)
