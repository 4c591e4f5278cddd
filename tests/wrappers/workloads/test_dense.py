"""GEMM, FFT and tensor cores beyond the tiny sizes, and the vendors' libraries."""

import ctypes.util
import os
import subprocess

import pytest

from support import BUILD, CACHE
from support.kernels import FAKES, call, cpu_device, is_wrong_answer, keys_of, on_cpu, on_fake_cuda

VENDOR = ["--set", "implementation=vendor"]
needs_clblast = pytest.mark.skipif(not ctypes.util.find_library("clblast"), reason="CLBlast is not installed")


def verified(lines):
    assert all(line["status"] == "ok" and line["verified"] for line in lines), lines
    return {line["key"]: line for line in lines}


@pytest.mark.full
def test_size_classes_keep_shocs_sizes():
    lines = verified(on_cpu("--quick", "--size", 2, "sgemm_n", "sgemm_n_pcie", "dgemm_t", "fft_sp", "ifft_dp"))
    assert [lines[key]["details"]["n"] for key in ("sgemm_n", "dgemm_t")] == [1024, 512]
    assert [lines[key]["details"]["transforms"] for key in ("fft_sp", "ifft_dp")] == [2048, 1024]
    assert lines["sgemm_n_pcie"]["value"] < lines["sgemm_n"]["value"]


@pytest.mark.full
@pytest.mark.unsanitized
@needs_clblast
def test_clblast_is_checked_like_our_kernel():
    line = verified(on_cpu("--tiny", *VENDOR, "sgemm_t"))["sgemm_t"]
    assert line["details"]["library"] == "CLBlast"
    assert is_wrong_answer(on_cpu("--tiny", *VENDOR, "sgemm_t", fault="half-launch")[0])


def test_a_library_that_cannot_be_opened_is_named(tmp_path):
    for name in ("libclblast.so.1", "libclblast.so"):
        (tmp_path / name).touch()
    words = ["run", "--device", cpu_device(), "--tiny", *VENDOR, "sgemm_n"]
    (line,), _ = call(*words, env={"LD_LIBRARY_PATH": str(tmp_path)})
    assert (line["status"], line["reason"]) == ("unsupported", "libclblast.so.1 is not installed")


def test_an_operation_with_no_library_is_unsupported():
    (line,) = on_cpu("--tiny", *VENDOR, "fft_sp")
    assert (line["status"], line["reason"]) == ("unsupported", "no vendor library is known for FFT through opencl")


def test_an_unknown_implementation_fails():
    (line,) = on_cpu("--tiny", "--set", "implementation=fastest", "sgemm_n")
    assert (line["status"], line["reason"]) == ("failed", "implementation must be own or vendor, not 'fastest'")


def test_tensor_cores_are_unsupported_through_opencl():
    assert {line["reason"] for line in on_cpu("--tiny", *keys_of("tensor"))} == {
        "tensor cores are measured only through CUDA"
    }


@pytest.mark.full
@pytest.mark.unsanitized
@pytest.mark.parametrize(("arch", "lacking"), [(75, "fp64 tf32 bf16 fp8"), (80, "fp8"), (89, "")])
def test_each_generation_builds_the_types_that_it_has(arch, lacking):
    keys = [key for key in keys_of("tensor") if not key.endswith("_gemm")]
    for line in on_fake_cuda("--tiny", *keys, arch=arch):
        if line["key"].removeprefix("tensor_") in lacking.split():
            assert line["status"] == "unsupported" and "needs compute capability" in line["reason"], line
        else:
            assert is_wrong_answer(line), line


@pytest.mark.full
@pytest.mark.unsanitized
def test_the_check_of_each_tensor_product_compiles_through_nvrtc_and_must_run():
    on_fake_cuda("--tiny", "fft_sp")  # skips without the CUDA Toolkit
    fake = {"LD_LIBRARY_PATH": str(FAKES), "FAKE_CUDA_ARCH": "90", "BENCHRUN_TEST_GPU": "cuda:0"}
    env = os.environ | fake | {"XDG_CACHE_HOME": str(CACHE)}
    done = subprocess.run([BUILD / "tests" / "unit-projection"], env=env, capture_output=True, text=True)
    assert done.stderr.count("the device did not run all of the check") == 6, done.stderr
