"""The profile `hierarchy` on PoCL. unit-plateaus.c tests the finder of levels on made-up curves."""

import os
from pathlib import Path

import pytest

from support.kernels import cpu_device, on_cpu
from support.runner import values

pytestmark = pytest.mark.unsanitized


@pytest.mark.full
def test_a_quick_run_has_the_whole_range_of_each_curve(benchrun):
    keys = "key=latency,bandwidth,upload,download,memory_latency,l2_far_size,atomic_add"
    result = benchrun.json("run", "hierarchy", "--quick", "--trials", 1, "--device", cpu_device(), "--option", keys)
    sizes = {}
    for row in result["metrics"]:
        if "curve" in row:
            assert row["values"]["a"]["verified"] and row["values"]["a"]["value"] > 0, row
            sizes.setdefault((row["curve"], row["unit"]), []).append(row["x"]["value"])
    doublings = [4096 << i for i in range(18)]
    assert sizes.pop(("latency", "ns"))[:18] == sizes.pop(("bandwidth", "GB/s"))[:18] == doublings
    assert sizes == {("upload", "GB/s"): doublings[:15], ("download", "GB/s"): doublings[:15]}
    got = values(result, "key")
    assert got["atomic_add"]["verified"]
    assert {got["memory_latency"]["status"], got["l2_far_size"]["status"]} <= {"ok", "unsupported"}


def reported_kib():
    """The sizes of the first processor's data caches, by key."""
    return {
        f"l{(cache / 'level').read_text().strip()}_size": int((cache / "size").read_text().strip().removesuffix("K"))
        for cache in Path("/sys/devices/system/cpu/cpu0/cache").glob("index*")
        if (cache / "type").read_text().strip() != "Instruction"
    }


@pytest.mark.full
def test_the_private_caches_are_found_at_the_sizes_that_the_processor_reports():
    """A virtual machine gets an unknown share of the last level."""
    reported, keys, attempts = reported_kib(), ["l1_size", "l2_size"], []
    if not reported.keys() >= set(keys):
        pytest.skip("the processor reports no caches")
    for _ in range(3):
        found = {line["key"]: line.get("value", 0) for line in on_cpu(*keys)}
        if all(reported[key] / 2 <= found[key] <= 2 * reported[key] for key in keys):
            return
        attempts.append(found)
    if os.getloadavg()[0] > len(os.sched_getaffinity(0)) / 2 + 0.5:
        pytest.skip(f"the machine is too busy to tell: {attempts}")
    pytest.fail(f"found {attempts}, where the processor reports {reported}")
