"""Reduction, scan and sort at sizes that the tiny ones, with their few groups, do not reach."""

import pytest

from support.kernels import on_cpu

pytestmark = [pytest.mark.full, pytest.mark.unsanitized]

MIB = 1 << 20


def sizes(lines):
    assert all(line["status"] == "ok" for line in lines), lines
    return {line["key"]: line["details"]["size_bytes"] for line in lines}


def test_a_class_has_shocs_size():
    lines = on_cpu("--quick", "--size", "2", "reduction", "scan", "sort")
    assert sizes(lines) == {"reduction": 8 * MIB, "scan": 2 * 8 * MIB, "sort": 2 * 8 * MIB}


def test_the_gpus_scan_handles_more_tiles_than_a_group_has_items():
    assert sizes(on_cpu("--quick", "--size", "2", "--gpu-variants", "scan")) == {"scan": 2 * 8 * MIB}


@pytest.mark.parametrize("shares", [4, 512])
def test_the_gpus_sort_handles_long_shares_and_many(shares):
    variant = f"GROUP=256 COUNT=16 RESIDENT=4 shares={shares}"
    assert sizes(on_cpu("--quick", "--size", "2", "--gpu-variants", "--variants", variant, "sort")) == {
        "sort": 2 * 8 * MIB
    }
