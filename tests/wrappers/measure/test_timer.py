"""The device's timer is held against the host's clock."""

import pytest

from support.kernels import on_cpu


@pytest.mark.full
@pytest.mark.unsanitized
@pytest.mark.parametrize("factor", [0.5, 0.8, 2])
def test_a_wrong_timer_gives_way_to_the_hosts_clock(factor):
    lines = on_cpu("--quick", "memory_read", "upload_pinned", "upload_pageable", fault=f"timer={factor}")
    assert {line["key"]: (line["status"], line.get("flags")) for line in lines} == {
        "memory_read": ("ok", ["host-timed"]),
        "upload_pinned": ("ok", ["host-timed"]),
        "upload_pageable": ("ok", None),  # the host's clock is its own
    }


@pytest.mark.full
@pytest.mark.unsanitized
def test_the_figure_does_not_come_from_the_wrong_timer():
    (line,) = on_cpu("--quick", "upload_pinned", fault="timer=0.000001")
    assert line["value"] < 1e13  # no memory is as fast, and that timer would give over 1e14


@pytest.mark.full
@pytest.mark.unsanitized
def test_what_only_the_wrong_timer_can_measure_fails():
    (line,) = on_cpu("--quick", "launch_latency", fault="timer=0.5")
    assert line["status"] == "failed" and "disagrees with the host's clock" in line["reason"]


@pytest.mark.parametrize(
    "fault", [None, "late-start", pytest.param("late-wakeup", marks=[pytest.mark.full, pytest.mark.unsanitized])]
)
def test_an_honest_timer_is_not_accused(fault):
    (line,) = on_cpu("--quick", "memory_read", fault=fault)
    assert line["status"] == "ok" and "flags" not in line
