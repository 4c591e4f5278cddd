"""Dropping, ordering and dividing rows, and what a report says of the row that decides it."""

import re

import pytest

from support import metric, result, sample


@pytest.fixture
def stocked(benchrun):
    rows = [
        metric("Copy", {"a": 1, "b": 2, "c": 4}, key="copy", test="pts/stream", title="STREAM"),
        metric("Scale", {"a": 1, "b": 2, "c": 4}, key="mul", test="pts/stream", title="STREAM"),
        metric("Scene", {"a": 1, "b": 2, "c": 4}, test="blender"),
    ]
    benchrun.write("r.json", result(*rows))
    return benchrun


@pytest.mark.parametrize("command", ["show", "export", "compare"])
@pytest.mark.parametrize(
    ("words", "left"),
    [
        ("--exclude mul", "Copy Scene"),
        ("--exclude Blender --exclude copy", "Scale"),
        ("--exclude pts/*", "Scene"),
        ("--test stream --exclude blender --exclude SCALE", "Copy"),
    ],
)
def test_exclude(stocked, command, words, left):
    assert [row["description"] for row in stocked.json(command, "r.json", *words.split())["metrics"]] == left.split()


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("--exclude cpoy", "--exclude 'cpoy' matches no row of r; did you mean 'copy'?"),
        ("--exclude *", "--exclude leaves no row of r"),
        ("--order c,d", "r has no identity 'd'"),
    ],
)
def test_a_selection_that_cannot_be_meant_is_refused(stocked, words, message):
    assert message in stocked("export", "r.json", *words.split(), code=2).stderr


def test_order_moves_what_is_shown_and_not_the_baseline(stocked):
    shown = stocked.json("show", "r.json", "--order", "c,b,c", "--normalize")
    assert [system["id"] for system in shown["systems"]] == ["c", "b", "a"]
    assert {name: value["value"] for name, value in shown["metrics"][0]["values"].items()} == {"a": 1, "b": 2, "c": 4}
    compared = stocked.json("compare", "r.json", "--order", "c")
    assert compared["baseline"] == "a" and list(compared["summary"]) == ["c", "b"]
    assert re.search(r"HIB,4,1,2\b", stocked("export", "r.json", "--order", "c").stdout)


def answer(benchrun, *rows):
    return benchrun("compare", benchrun.write("r.json", result(*rows)), "--format", "markdown").stdout


def test_the_row_that_decides_is_named_with_the_mean_that_excluding_it_gives(benchrun):
    rows = [metric(f"Row {i}", {"one": 100, "two": 90 + i}, quantity="q" if i < 2 else None) for i in range(5)]
    text = answer(benchrun, *rows, metric("Odd", {"one": 1, "two": 50}, quantity="q"))
    rest = benchrun.json("compare", "r.json", "--exclude", "Odd")["summary"]["two"]["geomean"]
    said = 'One row decides the lead of two over one: without "t - Odd", one is {:.1f}% faster than two.'
    assert said.format(100 / rest - 100) in text


def test_a_broad_lead_has_no_deciding_row(benchrun):
    rows = [metric(f"Row {i}", {"one": 100, "two": 150}) for i in range(5)]
    assert "decides" not in answer(benchrun, *rows, metric("Odd", {"one": 1, "two": 5}))


def test_without_the_only_row_that_differs_two_are_level(benchrun):
    rows = [metric(f"Row {i}", {"one": 100, "two": 100 + 50 * (i == 1)}) for i in range(5)]
    assert 'without "t - Row 1", the two are level.' in answer(benchrun, *rows)


def test_a_row_may_decide_between_two_that_are_both_ahead_of_the_baseline(benchrun):
    rows = [metric(f"Row {i}", {"old": 1, "one": 10, "two": 11}) for i in range(5)]
    text = answer(benchrun, *rows, metric("Odd", {"old": 1, "one": 40, "two": 11}))
    assert 'the lead of one over two: without "t - Odd", two is 10.0% faster than one' in text


@pytest.mark.parametrize("form", ["text", "html", "markdown"])
def test_blender_decides_a_published_comparison(benchrun, form):
    text = benchrun("compare", sample("published/mi100-v100-p40.csv"), "--format", form).stdout
    assert re.search(r"One row decides the lead of mi100 over V100: without \S+Blender", text)


def test_a_report_spells_a_unit_one_way_and_the_data_keeps_its_own(benchrun):
    units = {"GBPS": "GB/s", "TFLOPs/s": "TFLOPS", "TIOPs/s": "TIOPS", "sec": "s", "Seconds": "s", "us": "µs"}
    units |= {"MiB/sec": "MiB/s", "Gb/s": "Gb/s", "Min FPS": "Min FPS"}
    rows = [metric(unit, {"a": 5}, unit=unit) for unit in units]
    rows += [metric("Edges", {"a": 26187863566}, unit="Edges/s"), metric("Bytes", {"a": 3059000}, unit="MB/s")]
    source = benchrun.write("r.json", result(*rows))
    cells = re.findall(r"\| ([^|]*) HIB \| (.*) \|", benchrun("export", source, "--format", "markdown").stdout)
    assert cells == [*((unit, "5") for unit in units.values()), ("Edges/s", "26.2 G"), ("MB/s", "3059000")]
    for form in ("html", "svg"):
        text = benchrun("export", source, "--format", form).stdout
        assert re.findall(r">([^<>]*), higher is better", text)[: len(units)] == list(units.values())
    text = benchrun("export", source).stdout
    assert "26187863566" in text and all(f"({unit})" in text for unit in units)


def priced(*rows, **prices):
    return result(*rows, systems=[{"id": name, "details": {"price": price}} for name, price in prices.items()])


def test_per_price_turns_the_ranking_and_says_so(benchrun):
    rows = [
        metric("Rate", {"dear": {"samples": [300, 301, 299], "limit": 400}, "cheap": [100, 100.1, 99.9]}, "GBPS"),
        metric("Time", {"dear": 2, "cheap": 6}, "sec", "LIB"),
        metric("Kept", {"dear": 99, "cheap": 98}, "%"),
        metric("L1 size", {"dear": 256, "cheap": 128}, "KiB", quantity="level-l1-size"),
        metric("Broken", {"dear": 1, "cheap": {"status": "failed", "reason": "it crashed"}}),
    ]
    source = benchrun.write("r.json", priced(*rows, dear=2000, cheap=400))
    rate, time, broken = benchrun.json("show", source, "--per", "price")["metrics"]
    assert (rate["unit"], time["unit"], time["proportion"]) == ("GB/s per unit of price", "s × price", "LIB")
    assert rate["values"]["dear"]["samples"] == pytest.approx([0.15, 0.1505, 0.1495])
    assert "limit" not in rate["values"]["dear"] and broken["values"]["cheap"]["reason"] == "it crashed"
    assert [value["value"] for value in time["values"].values()] == [4000, 2400]
    done = benchrun("compare", source, "--per", "price", "--format", "markdown")
    assert "cheap is 66.7% faster than dear for the price" in done.stdout and "left out 2 rows" in done.stderr


def drawing(samples, watts, **members):
    return {"samples": samples, "details": {"trials": {"watts": watts}}, **members}


def test_per_watt_divides_each_trial_by_its_own_power(benchrun):
    rows = [
        metric(
            "Rate", {"a": drawing([800, 900, 1000], [400, None, 250], flags=["throttled"]), "b": drawing([50], [10])}
        ),
        metric("Time", {"a": drawing([2], [300]), "b": [1, 1]}, "ms", "LIB"),
        metric("Unmetered", {"a": 1, "b": 1}),
    ]
    source = benchrun.write("r.json", result(*rows))
    rate, time = benchrun.json("compare", source, "--per", "watt")["metrics"]
    assert rate["unit"] == "GB/s per watt" and rate["values"]["a"]["samples"] == [2, 4]
    assert "throttled" in rate["values"]["a"]["flags"] and rate["against"]["b"]["ratio"] == pytest.approx(5 / 3)
    assert (time["unit"], time["values"]["a"]["value"], time["values"]["b"]["status"]) == ("ms × W", 600, "unsupported")
    assert "per watt per watt" not in benchrun("export", source, "--per", "watt", "--format", "html").stdout


def test_each_run_of_a_group_is_divided_by_its_own_price(benchrun):
    source = benchrun.write("r.json", priced(metric("Rate", {"a": 10, "b": 10}), a=2, b=5))
    (row,) = benchrun.json("show", source, "--per", "price", "--group", "both=a,b")["metrics"]
    assert row["values"]["both"]["samples"] == [5, 2]


@pytest.mark.parametrize(
    ("per", "message"),
    [("price", "there is no price for b; set one"), ("watt", "no row has the power of b;"), ("euro", "price or watt")],
)
def test_nobody_is_ranked_without_a_price_or_a_power(benchrun, per, message):
    source = benchrun.write("r.json", priced(metric("Rate", {"a": drawing([1], [1]), "b": 2}), a=5, b=0))
    assert message in benchrun("compare", source, "--per", per, code=2).stderr
