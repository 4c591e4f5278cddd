"""Calls benchrun-kernels directly: on PoCL, under Oclgrind, on a stand-in for the CUDA driver, or on a GPU."""

import functools
import json
import os
import shutil
import subprocess
from fnmatch import fnmatch

import pytest

from support import BUILD, CACHE, ROOT, SANITIZER_OPTIONS

PROGRAM = BUILD / "benchrun-kernels"
FAKES = BUILD / "tests" / "fakes"
WORKLOADS = sorted(path.stem for path in (ROOT / "wrappers" / "workloads").glob("*.c"))
SOURCES = {path.name: path for path in (ROOT / "wrappers").rglob("*.cl")}
GPU = os.environ.get("BENCHRUN_TEST_GPU")  # a selector, such as cuda:0
OCLGRIND = ["oclgrind", "--data-races", "--check-api", "--max-wgsize", "1024", "--local-mem-size", "49152"]

# The keys that may be unsupported on each device of the tests.
NO_QUEUE_TIMES = ["launch_latency", "queue_delay"]
NEEDS_TIMING = ["burn_slowest_unit", "l[1-4]_*", "memory_latency", "memory_bandwidth"]  # --tiny and --fault omit them
UNSUPPORTED = {
    "pocl": ["fp16", "tensor_*", *NEEDS_TIMING],
    "rusticl": ["fp16", "fp64", "*_dp", "*_dp_*", "dgemm_*", *NEEDS_TIMING, *NO_QUEUE_TIMES],
    "oclgrind": ["fp16", "tensor_*", *NEEDS_TIMING, *NO_QUEUE_TIMES],
    "fake-cuda-90": ["tensor_*_gemm", *NO_QUEUE_TIMES],
    "fake-cuda-75": ["tensor_*_gemm", "tensor_fp64", "tensor_tf32", "tensor_bf16", "tensor_fp8", *NO_QUEUE_TIMES],
}


def call(*words, env=None, prefix=(), code=0):
    """Returns the JSON lines and the standard error."""
    base = {name: value for name, value in os.environ.items() if not name.startswith("BENCHRUN_")}
    base.update(SANITIZER_OPTIONS, XDG_CACHE_HOME=str(CACHE))
    command = [*prefix, PROGRAM, *map(str, words)]
    done = subprocess.run(command, env=base | (env or {}), capture_output=True, text=True, timeout=1200)
    assert done.returncode == code, done.stderr + done.stdout
    return [json.loads(line) for line in done.stdout.splitlines()], done.stderr


@functools.cache
def keys_of(workload):
    return next(entry["keys"] for entry in call("list")[0] if entry["workload"] == workload)


@functools.cache
def cpu():
    return next(device for device in call("devices")[0] if device["type"] == "cpu")


def cpu_device():
    return cpu()["selector"]


def cpu_name():
    return cpu()["name"]


def on_cpu(*words, fault=None):
    """The lines of a run on the CPU's OpenCL, with one of the faults of fakes/opencl-faults.c or none."""
    env = {"LD_PRELOAD": str(FAKES / "libopencl-faults.so"), "OPENCL_FAULT": fault} if fault else None
    return call("run", "--device", cpu_device(), *words, env=env)[0]


def on_gpu(*words):
    return call("run", "--device", GPU, *words)[0]


def on_oclgrind(*words):
    if not shutil.which("oclgrind"):
        pytest.skip("Oclgrind is not installed")
    return call("run", "--tiny", *words, prefix=OCLGRIND)


def on_fake_cuda(*words, arch=90, code=0, env=None):
    env = {"FAKE_CUDA_ARCH": str(arch), **(env or {})}
    env["LD_LIBRARY_PATH"] = ":".join(filter(None, [str(FAKES), env.get("LD_LIBRARY_PATH")]))
    if "-DBR_HAVE_CUDA" not in (BUILD / "compile_commands.json").read_text():
        pytest.skip("built without the CUDA Toolkit")
    lines, stderr = call("run", "--device", "cuda:0", *words, env=env, code=code)
    assert "did not build" not in stderr  # though another variant may have taken its place
    return lines


def supported(lines, device="pocl"):
    """The lines that are not unsupported. Every key must have one, unless UNSUPPORTED lists it for the device: a
    variant may not suit a device, but some variant must."""
    kept = [line for line in lines if line["status"] != "unsupported"]
    for line in lines:
        listed = any(fnmatch(line["key"], pattern) for pattern in UNSUPPORTED[device])
        assert listed or any(other["key"] == line["key"] for other in kept), f"unsupported on {device}: {line}"
    return kept


def assert_sound(lines, device="pocl"):
    """Each line is a verified figure, or unsupported as expected."""
    assert lines
    for line in supported(lines, device):
        assert line["status"] == "ok" and line["verified"] and line["value"] > 0, line


def is_wrong_answer(line):
    return line["status"] == "failed" and "wrong-answer" in line.get("flags", []) and "value" not in line
