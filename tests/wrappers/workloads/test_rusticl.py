"""The kernels on a second implementation of OpenCL: Mesa's Rusticl, which shares no code generator with PoCL."""

import pytest

from support import toolchains
from support.kernels import WORKLOADS, assert_sound, call, keys_of

pytestmark = [pytest.mark.full, pytest.mark.unsanitized]

WRONG = {"triad"}  # on Debian 12's Rusticl, though not on that of Mesa 25.0
SLOW = {"bfs", "burn", "conjugate", "heartwall", "memtest", "neuralnet", "sort", "sustained"}  # to build


@pytest.mark.parametrize("workload", sorted(set(WORKLOADS) - WRONG - SLOW - {"tensor"}))
def test_every_key_is_verified_or_unsupported_on_rusticl(workload):
    library = toolchains.debian("mesa", "mesa-opencl-icd") / "usr/lib/x86_64-linux-gnu/libRusticlOpenCL.so.1"
    env = {"OCL_ICD_VENDORS": str(library), "RUSTICL_ENABLE": "llvmpipe"}
    lines, _ = call("run", "--tiny", "--gpu-variants", "--set", "precision=single", *keys_of(workload), env=env)
    assert all(line["device"]["name"].startswith("llvmpipe") for line in lines)
    assert_sound(lines, "rusticl")
