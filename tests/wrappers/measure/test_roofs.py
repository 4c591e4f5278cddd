"""The work that each algorithm does for a byte, and how its roof is shown. unit-roof.c tests the choice of roof."""

import json

import pytest

from support import metric, result
from support.kernels import on_cpu
from support.terminal import on_terminal

H100_GB_S = 3352.32
# Work for each byte that must be moved, and the best trial of an H100 at full size, in billions a second.
MEMORY_BOUND = {
    "fft_sp": (23040 / (2 * 512 * 8), 8488),
    "fft_dp": (23040 / (2 * 512 * 16), 4254),
    "stencil": (11 / 8, 3808),
    "stencil_dp": (11 / 16, 1941),
    "spmv_csr_vector_pad_sp": (2 / 8, 677),
    "spmv_ellpackr_dp": (2 / 12, 403),
    "scan_dp": (1 / 2, 1315),
    "sort": (1 / 8, 117),
    "bfs": (24 / 16, 865),
}


@pytest.mark.full
@pytest.mark.unsanitized
def test_an_h100_stays_below_the_roofs_that_the_workloads_state():
    lines = on_cpu("--quick", *MEMORY_BOUND)
    assert {line["key"] for line in lines} == MEMORY_BOUND.keys()
    for line in lines:
        expected, reached = MEMORY_BOUND[line["key"]]
        assert line["details"]["work_per_byte"] == pytest.approx(expected, rel=0.04), line
        assert reached < line["details"]["work_per_byte"] * H100_GB_S, line


def test_the_roof_is_named_beside_the_share(benchrun):
    value = {"samples": [750], "limit": 1000, "details": {"roof": "memory"}}
    benchrun.write(
        "r.json", json.dumps(result(metric("SpMV", {"a": value}), metric("Copy", {"a": {"samples": [1], "limit": 2}})))
    )
    spmv, copy = benchrun("show", "r.json").stdout.splitlines()[-2:]
    assert spmv.split()[-3:] == ["75.0%", "memory", "roof"] and copy.endswith("50.0%")
    for form in ("html", "svg"):
        page = benchrun("export", "r.json", "--format", form).stdout
        assert "75% of memory roof" in page and "50% of limit" in page


@pytest.mark.parametrize(
    ("quantity", "other", "said"),
    [("sort", "shoc", True), ("sort", "shoc-style", False), ("upload-pinned", "shoc", False)],
)
def test_our_kernels_are_not_taken_for_shocs(benchrun, quantity, other, said):
    ours = metric("Ours", {"a": 100}, test="shoc-style", quantity=quantity)
    benchrun.write("r.json", json.dumps(result(ours, metric("Theirs", {"b": 3}, test=other, quantity=quantity))))
    assert ("ours is a better kernel" in benchrun("compare", "r.json", "--by-quantity").stdout) == said
    assert ("better kernels than SHOC" in on_terminal(benchrun, "compare", "r.json", "--by-quantity")) == said
