"""The stream profile with a prebuilt OpenCL binary, as an FPGA board needs it. PoCL stands in for the board."""

import ctypes
import subprocess

import pytest

from support.kernels import FAKES, PROGRAM, cpu_device, cpu_name

PROGRAM_BINARY_SIZES, PROGRAM_BINARIES, DEVICE_TYPE_ALL = 0x1165, 0x1166, 0xFFFFFFFF


def compile_offline(source):
    """What a board's offline compiler would do."""
    cl = ctypes.CDLL("libOpenCL.so.1")
    cl.clCreateContext.restype = cl.clCreateProgramWithSource.restype = ctypes.c_void_p
    platform, device = map(int, cpu_device().split(":")[1:])
    platforms, devices = (ctypes.c_void_p * 16)(), (ctypes.c_void_p * 16)()
    cl.clGetPlatformIDs(16, platforms, None)
    cl.clGetDeviceIDs(ctypes.c_void_p(platforms[platform]), ctypes.c_uint64(DEVICE_TYPE_ALL), 16, devices, None)
    chosen = ctypes.byref(ctypes.c_void_p(devices[device]))
    context = ctypes.c_void_p(cl.clCreateContext(None, 1, chosen, None, None, None))
    program = ctypes.c_void_p(
        cl.clCreateProgramWithSource(context, 1, ctypes.byref(ctypes.c_char_p(source)), None, None)
    )
    assert cl.clBuildProgram(program, 0, None, None, None, None) == 0
    size, word = ctypes.c_size_t(), ctypes.c_size_t(ctypes.sizeof(ctypes.c_void_p))
    cl.clGetProgramInfo(program, PROGRAM_BINARY_SIZES, word, ctypes.byref(size), None)
    binary = ctypes.create_string_buffer(size.value)
    cl.clGetProgramInfo(program, PROGRAM_BINARIES, word, ctypes.byref(ctypes.pointer(binary)), None)
    return binary.raw


@pytest.mark.full
def test_stream_runs_from_a_binary_on_a_device_with_no_compiler(benchrun):
    source = subprocess.run([PROGRAM, "source", "stream.cl", "REAL=float"], capture_output=True, check=True).stdout
    binary = benchrun.write("stream single.bin", compile_offline(source))
    words = ["run", "stream", "--quick", "--trials", "1", "--device", cpu_name(), "--option", "precision=single"]
    no_compiler = {"LD_PRELOAD": str(FAKES / "libopencl-faults.so"), "OPENCL_FAULT": "no-compiler"}
    benchrun(*words, env=no_compiler, code=1)

    rows = benchrun.json(*words, "--option", f"binary={binary}", "--id", "board", env=no_compiler)["metrics"]
    assert [row["key"] for row in rows] == ["copy", "scale", "add", "triad", "dot", "upload", "download"]
    for value in (row["values"]["board"] for row in rows):
        times = value["details"]["trials"]
        assert (
            value["verified"]
            and 0 < times["best_s"][0] <= times["mean_s"][0] * 1.000001 <= times["worst_s"][0] * 1.00001
        )


def test_a_file_that_is_no_binary_fails_with_the_reason(benchrun):
    binary = benchrun.write("junk.bin", "not a binary")
    words = ["run", "stream", "--quick", "--trials", "1", "--device", cpu_name(), "--option", f"binary={binary}"]
    assert "CL_INVALID_BINARY" in benchrun(*words, "--option", "key=copy", code=1).stdout
