"""What AMD's and Intel's compilers make of every GPU variant. A new workload is covered as soon as its file exists."""

import re
from collections import defaultdict

import pytest

from support import ROOT
from support.cards import ARC_A770, MI100, RX_7900_XTX
from support.kernels import WORKLOADS, keys_of
from support.offline import Amd, Intel, compile_all, longest_loop, record

pytestmark = [pytest.mark.full, pytest.mark.unsanitized]

CARDS = {
    "gfx90a": MI100.but(name="gfx90a"),
    "gfx942": MI100.but(name="gfx942"),
    "gfx1100": RX_7900_XTX,
    "gfx1201": RX_7900_XTX.but(name="gfx1201"),
    "dg2": ARC_A770,
}
CDNA = {"fp32": "v_pk_fma_f32", "fp16": "v_pk_fma_f16", "int8": "v_dot4c_i32_i8_e32"}
RDNA = {"fp32": "v_dual_fmaak_f32 :: v_dual_fmaak_f32", "fp16": "v_pk_fma_f16", "int8": "v_dot4_i32_iu8"}
COUNTED = {"gfx90a": CDNA, "gfx942": CDNA, "gfx1100": RDNA, "gfx1201": RDNA}
COUNTED["dg2"] = {"fp32": "mad:f", "fp16": "mad:hf", "int8": "dp4a:d"}
ONE_TARGET = {"s3d": "gfx942"}  # too slow to compile for all
WARP_WIDTHS = {"gfx90a": {32, 64}, "gfx942": {32, 64}, "gfx1100": {32}, "gfx1201": {32}, "dg2": {16, 32}}


def variants_for(target, workloads, folder):
    variants = record(CARDS[target], [key for workload in workloads for key in keys_of(workload)], folder)
    # Debian's ocloc declares the plain dot product, but fails to link it.
    return [each for each in variants if not (target == "dg2" and "SATURATING=0" in each.shape)]


def compiled(compiler, variants, folder):
    programs = dict.fromkeys(program for variant in variants for program, _ in variant.launches)
    return compile_all(compiler, list(programs), folder)


def rows_that_spill(variants, kernels):
    """For each key whose every variant does, the bytes by variant and kernel."""
    spills = defaultdict(list)
    for variant in variants:
        timed = [launch for launch in variant.launches if "check" not in launch[1]]
        spills[variant.key].append({launch[1]: kernels[launch].spilled_bytes for launch in timed})
    return {key: each for key, each in spills.items() if all(any(sizes.values()) for sizes in each)}


def documented_spills(target):
    """The keys in the target's row of the manual's table."""
    (row,) = re.findall(rf"^\| {target} \|.*", (ROOT / "docs" / "hardware.md").read_text(), re.M | re.I)
    return set(re.findall(r"`(\w+)`", row.split("|")[-2]))


def assert_peaks_are_the_counted_instruction(target, compiler, variants, kernels):
    for key, counted in COUNTED[target].items():
        loops = [
            compiler.instructions(longest_loop(kernels[program, name].assembly))
            for variant in variants
            for program, name in variant.launches
            if variant.key == key and name == "compute"
        ]
        assert max(loop[counted] / loop.total() for loop in loops) >= 0.9, (key, loops)


@pytest.mark.parametrize("target", CARDS)
def test_every_variant_compiles_and_each_row_has_one_that_does_not_spill(target, tmp_path):
    compiler = Intel(target) if target == "dg2" else Amd(target)
    workloads = [name for name in WORKLOADS if ONE_TARGET.get(name, target) == target]
    variants = variants_for(target, workloads, tmp_path)
    kernels = compiled(compiler, variants, tmp_path)

    for workload in set(workloads) - {"tensor", "transfer"}:  # which have no kernel here
        launches = {launch for variant in variants if variant.key in keys_of(workload) for launch in variant.launches}
        assert any(program.includes(f"{workload}.cl") for program, _ in launches), workload

    # Programs that share a source can sway Intel's compiler, so only a spill on its own counts.
    suspects = rows_that_spill(variants, kernels)
    for program in {program for each in variants if each.key in suspects for program, _ in each.launches}:
        kernels |= compile_all(compiler, [program], tmp_path)
    spilling = rows_that_spill(variants, kernels)
    assert {key.removesuffix("_pcie") for key in spilling} == documented_spills(target), str(spilling)

    scans = [variant for variant in variants if variant.key == "scan"]
    assert {int(width) for scan in scans for width in re.findall(r"WARP=(\d+)", scan.shape)} == WARP_WIDTHS[target]
    if target != "dg2":
        assert_peaks_are_the_counted_instruction(target, compiler, variants, kernels)
        for scan in scans:
            (assembly,) = (kernels[launch].assembly for launch in scan.launches if launch[1] == "scan_tiles")
            barriers = len(re.findall(r"\bs_barrier(_wait)?\b", assembly))
            assert barriers <= 2 if "SUBGROUP" in scan.shape else barriers > 2, scan.shape


def test_intels_peaks_are_the_counted_instruction(tmp_path):
    compiler = Intel("dg2", disassembles=True)
    variants = [each for each in variants_for("dg2", ["compute"], tmp_path) if each.key in COUNTED["dg2"]]
    assert_peaks_are_the_counted_instruction("dg2", compiler, variants, compiled(compiler, variants, tmp_path))
