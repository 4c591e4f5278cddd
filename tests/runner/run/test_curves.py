"""Curves: points from JSON lines and from an option's numbers, and how they are stored and counted."""

import json

import pytest

from support import metric, result
from support.runner import json_rows, menu, printing, profile, values
from support.terminal import on_terminal


def point(x, value, key="wait", **members):
    return {"key": key, "value": value, "x": {"name": "Working set", "value": x, "unit": "B"}} | members


def places(measured):
    return [(row.get("curve"), row.get("x", {}).get("value")) for row in measured["metrics"]]


def test_the_lines_of_one_key_become_points_that_every_exchange_format_keeps(benchrun):
    lines = [point(4096, 1e-9), point(3 << 19, 9e-9), point(3 << 19, 5e-9), {"key": "copy", "value": 1e9}]
    rows = json_rows({"Key": "wait", "Description": "Latency", "ResultScale": "ns", "ResultProportion": "LIB"}, "copy")
    profile(benchrun, "t", printing(*lines), rows)
    measured = benchrun.json("run", "t", "--save", "r")
    assert places(measured) == [("wait", 4096), ("wait", 3 << 19), (None, None)]
    row = measured["metrics"][1]
    assert (row["key"], row["description"]) == ("wait@1572864", "Latency - Working set: 1.5 MiB")
    assert row["x"] == {"name": "Working set", "value": 3 << 19, "unit": "B"}
    assert row["values"]["a"]["samples"] == [5, 5]
    for form in ("json", "xml", "csv-long", "csv-trials"):
        benchrun("export", "r", "--format", form, "-o", f"out.{form}")
        again = benchrun.json("show", f"out.{form}")
        assert [(row.get("curve"), row.get("x"), row.get("details")) for row in again["metrics"]] == [
            (row.get("curve"), row.get("x"), None) for row in measured["metrics"]
        ], form


@pytest.mark.parametrize(
    ("second_trial", "status", "flag"),
    [
        ("exit 1", "ok", "failed-trials"),
        (
            printing({"key": "wait", "status": "failed", "reason": "r", "flags": ["wrong-answer"]}),
            "failed",
            "wrong-answer",
        ),
        (printing(point(3, float("nan"))), "ok", "failed-trials"),
        (printing({"key": "wait", "value": 1, "x": {"value": "4 KiB"}}), "ok", "failed-trials"),
    ],
)
def test_a_failure_of_the_key_is_one_of_every_point(benchrun, second_trial, status, flag):
    body = f'{printing(point(1, 1), point(2, 2))}[ "$BENCHRUN_TRIAL" = 1 ] && exit\n{second_trial}'
    profile(benchrun, "t", body, json_rows("wait"))
    got = values(benchrun.json("run", "t", "--trials", 2, code=1), "key")
    assert {key: (value["status"], value["flags"]) for key, value in got.items()} == {
        "wait@1": (status, [flag]),
        "wait@2": (status, [flag]),
    }


def test_one_noisy_point_adds_no_trial_but_a_noisy_curve_does(benchrun):
    def trials(noisy_points):
        lines = [
            json.dumps(point(x, 0)).replace('"value": 0', '"value": 1$N' if x < noisy_points else '"value": 10')
            for x in range(1, 41)
        ]
        profile(
            benchrun, "t", "N=$((BENCHRUN_TRIAL % 2 * 5))\ncat <<EOF\n" + "\n".join(lines) + "\nEOF", json_rows("wait")
        )
        return {len(value["samples"]) for value in values(benchrun.json("run", "t"), "key").values()}

    assert (trials(2), trials(41)) == ({2}, {4})


def test_an_option_with_numbers_makes_a_curve_for_each_choice_of_the_others(benchrun):
    options = [menu("size", ("512 KiB", "1"), ("1MB", "2"), ("2 MiB (usual)", "3")), menu("mode", "a", "b")]
    profile(benchrun, "t", "echo score: $1", settings={"Option": options})
    expected = [(f"Mode: {mode}", x << 19) for x in (1, 2, 4) for mode in "ab"]
    benchrun("run", "t", "--save", "r", "--option", "size=1MB")
    assert places(benchrun.json("show", "r")) == [(None, None)] * 2
    assert places(benchrun.json("run", "t", "--save", "r")) == expected
    assert sorted(places(benchrun.json("show", "r"))) == sorted(expected)
    benchrun("export", "r", "--split", "-o", "charts")
    charts = {path.name: path.read_text().count('class="line"') for path in (benchrun.folder / "charts").iterdir()}
    assert charts == {"t-mode-a.svg": 2, "t-mode-b.svg": 2}


@pytest.mark.parametrize(
    ("names", "expected"),
    [
        (["1 Thread", "2 Threads", "8 Threads"], [(1, "Threads"), (2, "Threads"), (8, "Threads")]),
        (["0.5", "1e3", "-2"], [(0.5, ""), (1000, ""), (-2, "")]),
        (["1", "2"], None),
        (["1", "2", "auto"], None),
        (["1 ms", "2 s", "3 s"], None),
        (["1 KiB", "1024 B", "3 KiB"], None),
        (["800 x 600", "1024 x 768", "1920 x 1080"], None),
    ],
)
def test_only_different_numbers_of_one_unit_make_a_curve(benchrun, names, expected):
    rows = json_rows("rate", {"Key": "fixed", "DependsOn": "NONE"})
    option = menu("size", *[(name, str(index)) for index, name in enumerate(names)])
    lines = printing({"key": "rate", "value": 1}, {"key": "fixed", "value": 1})
    profile(benchrun, "t", lines, rows, settings={"Option": option})
    points = [row for row in benchrun.json("run", "t", "--trials", 1)["metrics"] if "curve" in row]
    assert [(row["x"]["value"], row["x"]["unit"]) for row in points] == (expected or [])
    assert all(row["curve"] == "rate" for row in points)


def test_a_curve_counts_once_in_the_mean_and_keeps_its_points_by_quantity(benchrun):
    def rows(**members):
        x = [{"name": "Size", "value": size, "unit": "B"} for size in (1, 2, 3)]
        return [metric(f"at {each['value']}", {"a": 1, "b": 4}, curve="c", x=each, **members) for each in x]

    benchrun.write("plain.json", json.dumps(result(*rows(), metric("other", {"a": 1, "b": 1}))))
    assert benchrun.json("compare", "plain.json")["summary"]["b"]["geomean"] == pytest.approx(2)
    benchrun.write("named.json", json.dumps(result(*rows(quantity="q"))))
    assert places(benchrun.json("compare", "named.json", "--by-quantity")) == [("q", 1), ("q", 2), ("q", 3)]


def test_a_malformed_point_in_a_file_is_refused(benchrun):
    benchrun.write("r.json", json.dumps(result(metric("m", {"a": 1}, curve="c", x={"name": "Size"}))))
    assert 'in "x"' in benchrun("show", "r.json", code=1).stderr


def long_curve(benchrun, **changes):
    """Forty points, at which `b` equals `a` but for `changes`."""
    rows = [
        metric(
            f"Wait - Size: {size} KiB",
            {"a": [size] * 5, "b": changes.get(f"at_{size}", [size] * 5)},
            curve="wait",
            x={"name": "Size", "value": size << 10, "unit": "B"},
        )
        for size in range(1, 41)
    ]
    return benchrun.write("r.json", json.dumps(result(*rows)))


def test_a_long_curve_takes_a_few_lines_and_hides_no_failure(benchrun):
    failed = {"status": "failed", "reason": "it crashed"}
    shown = benchrun(
        "show", long_curve(benchrun, at_7=failed, at_8=failed, at_9={"samples": [9], "flags": ["throttled"]})
    ).stdout
    assert len(shown.splitlines()) < 20
    assert "Wait, in GB/s, against Size: 40 points" in shown and " at 1 KiB, " in shown and " at 40 KiB\n" in shown
    assert "2 points: failed: it crashed" in shown and "1 point: throttled" in shown


def test_a_comparison_shows_where_a_long_curve_differs_most(benchrun):
    path = long_curve(benchrun, at_5=[4] * 5, at_6=[2] * 5, at_20=[30] * 5, at_22={"status": "failed", "reason": "r"})
    shown = on_terminal(benchrun, "compare", path)
    assert [size for size in range(1, 41) if f"Size: {size} KiB" in shown] == [6, 20, 22]
    assert "Not shown: 1 more point " in shown
    assert "Size: 5 KiB" in on_terminal(benchrun, "compare", path, "--all")
