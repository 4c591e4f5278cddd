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
