"""Results as they arrive in a message: quoted, fenced, among diagnostics, and beside other results."""

import json
import re

import pytest

from support import FIXTURES, metric, result

BARS = "    Demo 1.0\n    Mode: Fast\n    Seconds < Lower Is Better\n    old . 21.5 |=====\n    new . 20.4 |====\n"
OWN = json.dumps(result(metric("d", {"a": 1.5})), indent=1) + "\n"


def quote(text, mark="> "):
    return re.sub("(?m)^(?=.|\n)", mark, text)


def rows(benchrun, text):
    data = benchrun.json("show", benchrun.write("saved", text))
    return [
        (row["test"], row["description"], row["unit"], {name: v.get("value") for name, v in row["values"].items()})
        for row in data["metrics"]
    ]


@pytest.mark.parametrize(
    "text",
    [
        quote(BARS),
        quote(BARS.replace("    ", ""), ">"),
        "Hello,\n\nOn Monday you wrote:\n" + quote(BARS, "  >> > "),
        quote(f"```console\n{BARS}```\n"),
        f"```{BARS.strip()}```",
        f"<pre><code>{BARS}</code></pre>",
        f"[code]{BARS}[/code]",
        BARS.replace("    Mode", "libEGL warning: DRI2: failed to authenticate\n    Mode"),
        BARS.replace("    Seconds", "[NOTICE] Undefined index: 3\n    Seconds"),
    ],
    ids=range(9),
)
def test_markup_enters_no_name_or_unit(benchrun, text):
    assert rows(benchrun, text) == [("Demo", "Mode: Fast", "Seconds", {"old": 21.5, "new": 20.4})]


def test_marks_that_belong_to_the_results_stay(benchrun):
    assert rows(benchrun, BARS.replace("old", ">4GB").replace("new", ">8GB"))[0][3] == {">4GB": 21.5, ">8GB": 20.4}
    assert rows(benchrun, ",,a\nWarning: x - y (s),LIB,2\n") == [("Warning: x", "y", "s", {"a": 2})]
    description = "one\n> two\n> three\n```\nWarning: four\nfive"
    path = benchrun.write("in.json", result(metric(description, {"a": 1.5})))
    for name in ("csv", "csv-long", "xml"):
        assert rows(benchrun, benchrun("export", path, "--format", name).stdout)[0][1] == description


def test_an_error_in_a_quotation_gives_the_files_own_line(benchrun):
    path = benchrun.write("saved", "Look:\n```\n" + quote(BARS.replace("20.4", "20,4")))
    assert 'line 7: "20,4" is not a number' in benchrun("show", path, code=1).stderr


def test_every_json_document_in_a_message_is_read(benchrun):
    text = f"Before:\n```json\n{OWN}```\nAfter:\n{quote(OWN.replace('1.5', '2.5'))}\nWhy?\n"
    assert rows(benchrun, text)[0][3] == {"a": 1.5, "a-2": 2.5}
    assert rows(benchrun, OWN + OWN)[0][3] == {"a": 1.5, "a-2": 1.5}
    assert "invalid JSON" in benchrun("show", benchrun.write("bad", OWN + ', "metrics": []}'), code=1).stderr


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("text/export.txt", "tools/clpeak-1.txt"),
        ("text/export.txt", "csv/today.csv"),
        ("xml/composite.xml", "text/export.txt"),
        ("tools/hyperfine.json", "tools/stream.txt"),
        ("tools/stream.txt", "csv-long/export.csv"),
    ],
)
def test_results_of_another_format_are_reported(benchrun, first, second):
    path = benchrun.write("both", (FIXTURES / first).read_text() + (FIXTURES / second).read_text())
    assert re.search(r"it is read as \S+, but also holds \S+ results", benchrun("show", path).stderr)


@pytest.mark.parametrize(
    "text",
    ["t - lost (s),LIB,1\n,,a\nt - d (s),LIB,2\n", "a,t,lost,s,1\nidentity,test,description,unit,value\na,t,d,s,2\n"],
)
def test_rows_above_the_header_are_reported(benchrun, text):
    assert "line 1: results that come before any header" in benchrun("show", benchrun.write("saved", text)).stderr
