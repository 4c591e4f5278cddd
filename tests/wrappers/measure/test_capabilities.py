"""Variants that need a capability, and sizes on a GPU that drives a display."""

import pytest

from support.cards import RX_7900_XTX, stand_in
from support.kernels import FAKES, SOURCES, assert_sound, call, on_oclgrind

# An exchange of registers as the vendors define it, through local memory.
EXCHANGE = """
FUNCTION uint exchange(__local ulong *scratch, uint value, uint lane)
{
    scratch[get_local_id(0)] = value;
    barrier(CLK_LOCAL_MEM_FENCE);
    value = (uint)scratch[get_local_id(0) / SUBGROUP * SUBGROUP + lane];
    barrier(CLK_LOCAL_MEM_FENCE);
    return value;
}
"""
INTEL = """
#define cl_intel_subgroups 1
#define cl_intel_required_subgroup_size 1
#define intel_sub_group_shuffle(value, lane) exchange(scratch, value, lane)
"""
AMD = """
#define __AMDGCN__ 1
#define __builtin_amdgcn_uicmp(a, b, comparison) 0ul
#define __builtin_amdgcn_ds_bpermute(address, value) exchange(scratch, value, (address) / 4 % SUBGROUP)
"""


@pytest.mark.full
@pytest.mark.unsanitized
@pytest.mark.parametrize(
    ("vendor", "subgroup", "warp"), [(INTEL, 16, 16), (AMD, 64, 32), (AMD, 64, 64)], ids=["16", "half of 64", "64"]
)
def test_warps_compute_rightly_in_subgroups_of_each_width(tmp_path, vendor, subgroup, warp):
    source = SOURCES["warp.cl"].read_text().replace("(HAS_SHUFFLES ? 1 : (items))", "(items)")
    (tmp_path / "warp.cl").write_text(EXCHANGE + vendor + source)
    variant = f"WIDTH=4 GROUP=128 COUNT=16 DEPTH=2 SUBGROUP={subgroup} WARP={warp}"
    words = ["--gpu-variants", "--kernels", tmp_path, "--variants", variant]
    lines, stderr = on_oclgrind(*words, "scan", "spmv_csr_vector_sp")
    assert stderr == ""
    assert_sound(lines, "oclgrind")


@pytest.mark.full
@pytest.mark.unsanitized
def test_a_peak_is_flagged_if_it_lacks_the_cards_fastest_instruction(tmp_path):
    """PoCL, which runs the stand-in's kernels, can build the variant for dual issue, but has no dot product."""
    fp32, int8 = call("run", "--tiny", "fp32", "int8", env=stand_in(tmp_path, RX_7900_XTX))[0]
    assert fp32["verified"] and "DUAL_ISSUE=1" in fp32["details"]["shape"] and "flags" not in fp32
    assert int8["verified"] and int8["flags"] == ["slower-instruction"]
    assert int8["details"]["faster_instruction"] == "dot product"


@pytest.mark.parametrize(("connector", "side"), [("enabled", 512), ("disabled", 2048)])
def test_a_launch_is_kept_short_only_on_a_gpu_that_drives_a_display(tmp_path, connector, side):
    """Two compute units of RDNA 3 do 18 GFLOPS in doubles, so a side of 1024 would take 0.12 s."""
    card = RX_7900_XTX.but(units=1, queries={0x4038: ""}, files={"drm/card1/card1-DP-1/enabled": connector})
    env = stand_in(tmp_path / "card", card) | {"OPENCL_RECORD": str(tmp_path)}
    env["LD_PRELOAD"] = f"{FAKES / 'libopencl-recorder.so'}:{env['LD_PRELOAD']}"
    assert call("run", "--quick", "dgemm_n", env=env)[0][-1]["details"]["n"] == side
