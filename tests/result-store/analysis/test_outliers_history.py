"""outliers and history on results with a known story. unit-findings-rates.c measures their error rates."""

import datetime
import json
import random
import re

import pytest

from support import metric, result, sample

FAILED = {"status": "failed", "reason": "signal 11"}


def noisy(levels, seed=0):
    draw = random.Random(seed)
    return {f"n{index}": level * draw.gauss(1, 0.005) for index, level in enumerate(levels)}


def systems(count):
    start = datetime.date(2026, 1, 1)
    return [
        {
            "id": f"n{index}",
            "timestamp": f"{start + datetime.timedelta(index)}T02:00:00Z",
            "device": {"name": "X", "api": "cuda", "driver": "2", "pcie": {"width": 16}},
            "details": {"trials": [{"test": "t", "trial": 1, "sensors": {"summary": {"core_mhz": {"mean": 1980}}}}]},
        }
        for index in range(count)
    ]


def find(benchrun, command, rows, described, *options, code=0):
    benchrun.write("in.json", result(*rows, systems=described))
    return benchrun.json(command, "in.json", *options, code=code)


def summary(found):
    return [(finding["id"], finding["description"], finding["kind"]) for finding in found["findings"]]


def test_outliers_come_worst_first_with_gap_and_clues(benchrun):
    fleet = systems(12)
    fleet[3]["device"].update(driver="1", pcie={"width": 4})
    fleet[3]["details"]["trials"][0]["sensors"] = {"summary": {"core_mhz": {"mean": 700}}, "throttle": ["power cap"]}
    rows = [
        metric("Latency", noisy([5] * 10 + [6.25, 2]), unit="us", proportion="LIB"),
        metric("Copy", noisy([900] * 12) | {"n3": 300, "n4": 1500, "n7": FAILED}),
    ]
    found = find(benchrun, "outliers", rows, fleet, code=3)
    assert summary(found) == [("n7", "Copy", "failed"), ("n3", "Copy", "slow"), ("n10", "Latency", "slow")]
    assert found["findings"][1]["ratio"] == pytest.approx(1 / 3, rel=0.01)
    text = benchrun("outliers", "in.json", code=3).stdout
    for words in ["300.0 GB/s is 66.", "Driver is 1", "PCIe width is 4", "700 MHz, against 1980", "(power cap)"]:
        assert words in found["findings"][1]["message"] and words in text
    assert summary(benchrun.json("outliers", "in.json", "--threshold", 30, code=3))[-1] == ("n3", "Copy", "slow")


def test_models_and_apis_are_judged_apart_and_small_groups_not_at_all(benchrun):
    fleet = systems(14)
    for system in fleet[8:12]:
        system["device"]["api"] = "opencl"
    for system in fleet[12:]:
        system["device"]["name"] = "Y"
    found = find(benchrun, "outliers", [metric("Copy", noisy([900] * 8 + [700] * 4 + [300, 100]))], fleet)
    assert found["findings"] == [] and found["judged"] == 12
    assert "Y (cuda): a group of 2 is too small" in found["notes"][0]


def test_what_is_missing_fails_only_where_it_was_due(benchrun):
    fleet = systems(10)
    fleet[8]["details"]["incomplete"] = True
    rows = [
        metric("Copy", noisy([900] * 10)),
        metric("Read", noisy([900] * 10) | {"n0": {"status": "unsupported", "reason": "old driver"}}),
        metric("Other", noisy([900] * 8), test="u"),
        metric("Broken", dict.fromkeys(noisy([1] * 10), FAILED)),
    ]
    del rows[1]["values"]["n1"]
    found = find(benchrun, "outliers", rows, fleet, code=3)
    assert summary(found) == [("n0", "Read", "failed"), ("n1", "Read", "failed"), ("n8", "Other", "failed")]
    assert "passed on no device" in found["notes"][0] and "not run on n9" in found["notes"][1]


def test_one_disturbed_trial_or_last_digit_is_not_slow_but_zero_is(benchrun):
    rows = [
        metric("Trials", noisy([900] * 8) | {"n1": [900, 901, 200, 899, 900]}),
        metric("Rounded", {f"n{index}": 0.02 if index else 0.01 for index in range(8)}),
        metric("Dead", noisy([900] * 7 + [0])),
    ]
    assert summary(find(benchrun, "outliers", rows, systems(8), code=3)) == [("n7", "Dead", "slow")]


def test_eight_real_devices_pass_until_one_loses_bandwidth(benchrun):
    log = sample("logs/clpeak1-text/mi250x-8dev.log")
    assert benchrun.json("outliers", log)["findings"] == []
    parts = log.read_text().split("Global memory bandwidth")
    parts[5] = re.sub(r"\d+\.\d+", lambda number: f"{float(number[0]) / 3:.2f}", parts[5], count=5)
    cut = benchrun.write("cut.log", "Global memory bandwidth".join(parts))
    fifth = benchrun.json("show", cut)["systems"][4]["id"]
    assert [finding["id"] for finding in benchrun.json("outliers", cut, code=3)["findings"]] == [fifth] * 5


def test_a_step_is_placed_in_time_with_what_changed(benchrun):
    nights = systems(40)
    for system in nights[25:]:
        system["device"]["driver"] = "3"
    random.Random(0).shuffle(nights)
    rows = [metric("Copy", noisy([900] * 25 + [850] * 15)), metric("Flat", noisy([5] * 40, seed=1))]
    found = find(benchrun, "history", rows, nights)
    assert summary(found) == [("n25", "Copy", "step")]
    assert found["findings"][0]["ratio"] == pytest.approx(850 / 900, abs=0.005)
    assert "Driver changed from 2 to 3" in benchrun("history", "in.json").stdout
    assert benchrun.json("history", "in.json", "--threshold", 10)["findings"] == []


HISTORIES = {
    "bad nights": ([50] + [100] * 9 + [50] + [100] * 9 + [70, 70] + [100] * 9 + [50], []),
    "mended": ([100] * 40 + [95] * 4 + [100] * 40, [40, 44]),
    "stairs": ([100] * 10 + [90] * 10 + [80] * 10 + [120] * 3, [10, 20, 30]),
    "a bad night before a step": ([100] * 10 + [30] + [100] * 4 + [90] * 10, [15]),
    "shortest": ([100] * 3 + [80] * 3, [3]),
}


@pytest.mark.parametrize(("levels", "steps"), HISTORIES.values(), ids=HISTORIES)
def test_only_what_lasts_is_a_step(benchrun, levels, steps):
    found = find(benchrun, "history", [metric("Copy", noisy(levels))], systems(len(levels)))
    assert [finding["id"] for finding in found["findings"]] == [f"n{step}" for step in steps]
    assert ("the newest run" in json.dumps(found["notes"])) == (levels[-1] == 50)


def test_lasting_failure_is_a_step(benchrun):
    values = noisy([900] * 12) | dict.fromkeys(["n2", "n9", "n10", "n11"], FAILED)
    assert summary(find(benchrun, "history", [metric("Copy", values)], systems(12))) == [("n9", "Copy", "step")]


def test_cards_side_by_side_have_a_line_each_but_a_replacement_continues_one(benchrun):
    nights = systems(40)
    for index, system in enumerate(nights):
        system["device"]["uuid"] = f"GPU-{index % 2}"
    rows = [metric("Copy", noisy([900, 900] * 10 + [900, 800] * 10))]
    assert summary(find(benchrun, "history", rows, nights)) == [("n21", "Copy", "step")]
    nights = systems(20)
    for system in nights[10:]:
        system["device"]["name"] = "Y"
    found = find(benchrun, "history", [metric("Copy", noisy([900] * 10 + [1800] * 10))], nights)
    assert found["findings"][0]["clues"] == ["Device changed from X to Y"]


def test_a_short_history_says_so(benchrun):
    benchrun.write("in.json", result(metric("Copy", noisy([900, 900, 450]))))
    done = benchrun("history", "in.json")
    assert "Nothing could be judged" in done.stdout and "too few" in done.stderr and "no time" in done.stderr
