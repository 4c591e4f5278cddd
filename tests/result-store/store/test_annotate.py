"""Titles, notes and prices: stored beside a result, carried by JSON and XML, and only ever text."""

from concurrent.futures import ThreadPoolExecutor

import pytest

from support import metric, result
from support.reports import AWKWARD


@pytest.fixture
def file(benchrun):
    file = benchrun.write("in.json", result(metric("m", {"a": [1, 1.01], "b": [2, 2.01]})))
    benchrun("import", file, "--save", "r")
    return file


def said(shown):
    return [shown["title"], shown.get("details", {}).get("notes"), *[each.get("details") for each in shown["systems"]]]


def test_annotations_are_added_replaced_and_removed(benchrun, file):
    benchrun("annotate", "r", "--title", "First", "--note", "one")
    benchrun("annotate", "r", "--title", "Second", "--note", "two", "--note", "one")
    benchrun("annotate", "r:b", "--price", 5, "--title", "Card", "--note", "lent")
    benchrun("annotate", "r:b", "--price", "1299.5")
    expected = ["Second", "one\ntwo", None, {"title": "Card", "notes": "lent", "price": 1299.5}]
    assert said(benchrun.json("show", "r")) == expected
    assert "2 were there already" in benchrun("import", file, "--save", "r").stderr
    benchrun("rename", "r", "s")
    assert "b: price 1299.5" in benchrun("show", "s:b").stdout
    benchrun("annotate", "s", "--title=", "--note=")
    benchrun("annotate", "s:b", "--title=", "--note=", "--note", "new", "--price=")
    assert said(benchrun.json("show", "s")) == ["s", None, None, {"notes": "new"}]


@pytest.mark.parametrize("form", ["json", "xml"])
def test_they_survive_export_and_import(benchrun, file, form):
    notes = [f"--note={text}" for text in AWKWARD]
    benchrun("annotate", "r", "--title", AWKWARD[0], *notes)
    benchrun("annotate", "r:a", "--title", "=1+1", "--price", 499, *notes)
    benchrun("export", "r", "-o", f"out.{form}")
    benchrun("import", f"out.{form}", "--save", "s")
    assert benchrun.json("show", "s") == benchrun.json("show", "r")


def test_the_price_is_the_other_suite_s_cost(benchrun, file):
    benchrun("annotate", "r:a", "--price", 499)
    xml = benchrun("export", "r", "--format", "xml").stdout
    edited = xml.replace("<CostValueForComparison>499<", "<CostValueForComparison>450<")
    benchrun("import", benchrun.write("edited.xml", edited), "--save", "s")
    assert benchrun.json("show", "s:a")["systems"][0]["details"]["price"] == 450
    benchrun("annotate", "s:a", "--price=")
    assert "CostValue" not in benchrun("export", "s", "--format", "xml").stdout


def test_they_stay_text_in_every_report(benchrun, file):
    tag = "<script>alert(1)</script>"
    benchrun("annotate", "r", "--title", f"=1+1 {tag}", "--note", f"all {tag}\n=2+2 \\input{{x}}\x1b[2J")
    benchrun("annotate", "r:b", "--title", f"card {tag}", "--note", f"own {tag}", "--price", 499)
    for command in ("export", "compare"):
        for form in ("html", "markdown", "latex"):
            text = benchrun(command, "r", "--format", form).stdout
            assert all(part in text for part in ("1+1", "all ", "2+2", "b: card ", "b: own ", "b: price 499")), form
            assert ("\\input{x}" if form == "latex" else tag) not in text
    for form in ("svg", "junit"):
        assert "<script" not in benchrun("export", "r", "--format", form).stdout
    for form in ("csv", "csv-long"):
        lines = benchrun("export", "r", "--format", form).stdout.splitlines()
        assert not any(cell.strip('"').startswith("=") for line in lines for cell in line.split(","))
    assert "\x1b" not in benchrun("show", "r").stdout


def test_annotations_at_once_all_count_and_a_damaged_one_costs_only_itself(benchrun, file):
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda number: benchrun("annotate", "r", "--note", number), range(8)))
    benchrun.write("home/results/r/annotation-3-0.json", '{"title": 5}')
    assert "annotation-3-0.json is damaged" in benchrun("show", "r").stderr
    assert sorted(benchrun.json("show", "r")["details"]["notes"].split()) == list("01234567")


@pytest.mark.parametrize(
    ("words", "reason"),
    [
        (["r"], "needs --title"),
        (["r", "--price", 5, "--note", "n"], "name one identity"),
        (["r:a", "--price", "1,299"], "no currency or comma"),
        (["r:a", "--price", 0], "above 0"),
        (["r", "--title", "a\nb"], "one line"),
    ],
)
def test_a_mistake_is_named_and_stores_nothing(benchrun, file, words, reason):
    assert reason in benchrun("annotate", *words, code=2).stderr
    assert not list(benchrun.home.rglob("annotation-*"))
