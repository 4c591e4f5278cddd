"""csv, csv-long, csv-trials, text and xml: what is written, and what is read."""

import csv
import io
import json
import re

import pytest

from support import FIXTURES, metric, result, sample
from support.saved_ways import ANY_TEXT, CSV_ONLY

COMPOSITE = FIXTURES / "xml/composite.xml"
AWKWARD = "=cmd|\"x\", <b> & 'y'"
RUN = result(
    metric(
        "Benchmark: Copy",
        {
            "a": {"samples": [10.0, 11.0, 12.0], "verified": True, "limit": 20.5, "flags": ["throttled"]},
            "@b": {"status": "timeout", "reason": "no end [after 5 s]"},
        },
        test="cl-mem-style",
        version="1.0.0",
        key="copy",
        revision=2,
        quantity="memory-copy",
        options={"size": "4"},
    ),
    metric(AWKWARD, {"@b": [-1.5e-7, -2.5e-7]}, unit="", proportion=None, test="+t"),
    metric("Best", {"a": {"value": 2.0, "samples": [2.0, 3.0]}}, "ms", "LIB", details={"quantifier": "MIN"}),
    metric("Best", {"a": 0.1 + 0.2}, "ms", "LIB"),
    metric("Check", {"a": {"value": True}, "@b": {"samples": [True, False]}}, "Pass"),
    metric("Power", {"a": {"series": [40.0, 120.0, 110.0]}}, "Watts", "LIB"),
    title="-nightly",
    description="two\nlines \x01",
    details={"anything": [1]},
    systems=[
        {
            "id": "a",
            "timestamp": "2026-01-31T10:00:00+01:00",
            "device": {"name": "Card <X>", "api": "opencl", "limits": {"memory": 2e10}},
            "hardware": {"Processor": "CPU, Model: 2"},
            "software": {"OS": "Debian 12"},
        },
        {"id": "@b"},
    ],
)


def figures(data):
    """Each row's label and direction, and its figures or statuses."""
    return [
        (
            row["test"],
            row["description"],
            row["unit"],
            row["proportion"],
            {identity: value.get("value", value["status"]) for identity, value in row["values"].items()},
        )
        for row in data["metrics"]
    ]


def export(benchrun, name, source=None):
    return benchrun("export", source or benchrun.write("run.json", RUN), "--format", name).stdout


def read(benchrun, content):
    return benchrun.json("show", benchrun.write("saved", content))


def table(text):
    return list(csv.reader(io.StringIO(text)))


def test_csv_has_the_phoronix_layout(benchrun):
    assert table(export(benchrun, "csv"))[:13] == [
        ["", "'-nightly", ""],
        [],
        [" ", "", "a", "'@b"],
        ["Processor", "", "CPU, Model: 2", ""],
        ["Device", "", "Card <X>", ""],
        ["Device API", "", "opencl", ""],
        ["OS", "", "Debian 12", ""],
        [],
        [" ", "", "a", "'@b"],
        ["cl-mem-style - Benchmark: Copy - size: 4 (GB/s)", "HIB", "11", ""],
        [f"'+t - {AWKWARD} ()", "", "", "-2e-07"],
        ["t - Best (ms)", "LIB", "2", ""],
        ["t - Best (ms)", "LIB", "0.30000000000000004", ""],
    ]


def test_csv_long_has_the_interval(benchrun):
    rows = list(csv.DictReader(io.StringIO(export(benchrun, "csv-long"))))
    first = rows[0]
    assert [first[name] for name in ("identity", "status", "value", "count", "deviation")] == [
        "a",
        "ok",
        "11",
        "3",
        "1",
    ]
    assert (float(first["low"]), float(first["high"])) == pytest.approx((8.5159, 13.4841), abs=1e-4)
    assert [(row["value"], row["count"]) for row in rows if row["status"] == "timeout"] == [("", "0")]


def test_text_draws_bars_and_names_failures(benchrun):
    text = export(benchrun, "text", FIXTURES / "csv/today.csv")
    assert f"GB/s > Higher Is Better\nold card . 200.50  |{'=' * 9}\nb ........ 1410.25 |{'=' * 60}\n" in text
    text = export(benchrun, "text")
    assert "@b . timeout [no end (after 5 s)]\n" in text
    assert "\x01" not in text


@pytest.mark.parametrize("name", ["csv", "csv-long", "csv-trials"])
def test_no_cell_runs_as_a_formula(benchrun, name):
    text = export(benchrun, name)
    cells = [cell for row in table(text) for cell in row]
    assert [cell for cell in cells if re.match(r"[=+@]|-\D", cell)] == []
    again = read(benchrun, text)
    assert [system["id"] for system in again["systems"]] == ["a", "@b"]
    assert ("+t", AWKWARD) in [row[:2] for row in figures(again)]


@pytest.mark.parametrize("name", ["csv-long", "csv-trials"])
def test_records_read_back_as_the_same_rows(benchrun, name):
    text = export(benchrun, name)
    original, again = read(benchrun, RUN), read(benchrun, text)
    assert sorted(figures(again), key=str) == sorted(figures(original), key=str)
    assert again["metrics"][0] | {"values": 0} == original["metrics"][0] | {"values": 0}
    assert export(benchrun, name, benchrun.write("again.csv", text)).splitlines()[:2] == text.splitlines()[:2]


def test_xml_reads_back_without_loss(benchrun):
    idle = RUN | {"systems": [{"id": "idle", "device": {"uuid": "1"}}, *RUN["systems"]]}
    for source in (benchrun.write("run.json", RUN), benchrun.write("idle.json", idle), COMPOSITE):
        assert read(benchrun, export(benchrun, "xml", source)) == benchrun.json("export", source)


def test_xml_keeps_like_named_rows_apart_for_phoronix(benchrun):
    assert "<Arguments> #2</Arguments>" in export(benchrun, "xml")


def test_xml_gives_phoronix_no_footnotes_of_ours(benchrun):
    text = export(benchrun, "xml")
    assert "<JSON>" not in text[: text.index("<Result>")]


def test_a_long_paste_of_trials(benchrun):
    path = benchrun.write("long.json", result(metric("d", {f"node{i}": [1.5, 2.5] for i in range(2000)})))
    assert len(read(benchrun, export(benchrun, "csv-trials", path).replace("\n", " "))["systems"]) == 2000


def test_an_edit_to_the_xml_wins_over_what_is_carried(benchrun):
    text = export(benchrun, "xml").replace("<Value>11<", "<Value>99<").replace("<Identifier>a<", "<Identifier>z<")
    row = read(benchrun, text.replace("<Scale>GB/s<", "<Scale>MB/s<"))["metrics"][0]
    assert (row["unit"], row["values"]["z"]["value"]) == ("MB/s", 99)


def test_composite_is_read_whole(benchrun):
    data = benchrun.json("show", COMPOSITE)
    copy, power, check = data["metrics"]
    assert [copy[name] for name in ("test", "version", "title", "app_version", "quantity")] == [
        *("pts/cl-mem", "1.0.1", "cl-mem", "2017-01-13", "memory-copy")
    ]
    assert copy["details"] == {"arguments": "COPY", "true_unit": "GiB/s"}
    assert (copy["values"]["old card"]["value"], copy["values"]["old card"]["samples"]) == (200.5, [200, 200.5, 201.1])
    assert copy["values"]["b"]["reason"] == "The test run did not produce a result."
    assert (power["values"]["old card"]["series"], power["details"]["parent"]) == ([40, 120, 110], "0123abcd")
    assert figures(data)[2][-1] == {"old card": True, "b": False}
    assert check["proportion"] is None
    assert data["details"]["notes"] == "Side panel off"
    assert [system["device"] for system in data["systems"]] == [{"name": "NVIDIA Example 8GB"}, {}]
    assert data["systems"][0]["timestamp"] == "2025-03-01T09:30:00"


def test_two_runs_of_one_name_are_both_kept(benchrun):
    data = read(benchrun, COMPOSITE.read_text().replace(">old card<", ">b<"))
    assert figures(data)[0][-1] == {"b": 200.5, "b-2": "failed"}


@pytest.mark.parametrize("name", ["today", "older"])
def test_phoronix_csv(benchrun, name):
    data = benchrun.json("show", FIXTURES / f"csv/{name}.csv")
    assert data["title"] == "two cards"
    assert figures(data) == [
        ("cl-mem", "Benchmark: Copy", "GB/s", "HIB", {"old card": 200.5, "b": 1410.25}),
        ("clpeak", "OpenCL Test: Kernel Latency", "us", "LIB", {"b": 5.125}),
        ("Tiny Tool", 'Size: Big, "wide", µ', "Frames (mean)/sec", "HIB", {"old card": 7, "b": "failed"}),
        ("Self Check", "", "Test Pass / Fail", None, {"old card": True, "b": False}),
        ("clpeak", "OpenCL Test: Kernel Latency", "us", "LIB", {"old card": 6.5}),
    ]
    assert [system["hardware"]["Motherboard"] for system in data["systems"]] == ["Board7,1", "Plain"]
    assert data["systems"][1]["software"] == {"OS": "Debian 12", "System Layer": "KVM"}


def test_the_csv_of_2015_has_no_direction_or_unit(benchrun):
    assert figures(benchrun.json("show", FIXTURES / "csv/2015.csv")) == [
        ("Tiny Tool", "Scene: Room (large)", "", None, {"old card": 200.5, "b": 1410.25}),
        ("Self Check", "", "", None, {"b": 12}),
    ]


def test_phoronix_text(benchrun):
    data = benchrun.json("show", FIXTURES / "text/export.txt")
    assert figures(data) == [
        ("Tiny Tool", 'Size: Big, "wide", µ', "Frames Per Second", "HIB", {"old card": 200.5, "b": 1410.25}),
        ("Broken Tool", "", "Seconds", "LIB", {}),
        ("clpeak", "OpenCL Test: Kernel Latency", "us", "LIB", {"b": 5.125}),
        ("clpeak", "GPU Power Monitor", "Watts", "LIB", {"old card": 90}),
        ("Self Check", "", "Test Pass / Fail", None, {"old card": True, "b": False}),
    ]
    assert (data["metrics"][2]["app_version"], data["metrics"][2]["quantity"]) == ("1.1.2", "launch-latency")
    assert data["systems"][0]["device"] == {"name": "NVIDIA Example 8GB"}


def test_our_text_reads_back(benchrun):
    rows = figures(read(benchrun, export(benchrun, "text")))
    assert rows[0] == ("cl-mem-style", "Benchmark: Copy - size: 4", "GB/s", "HIB", {"a": 11, "@b": "timeout"})
    assert rows[1] == ("+t", AWKWARD, "", None, {"@b": -2e-7})


def assert_same_when_saved(benchrun, text, ways):
    def essence(content):
        data = read(benchrun, content)
        return data["systems"], figures(data)

    expected = essence(text)
    for name, save in ways.items():
        assert essence(save(text)) == expected, name


@pytest.mark.parametrize(
    "name",
    [
        "csv/today.csv",
        "csv/older.csv",
        "csv/2015.csv",
        "text/export.txt",
        "csv-long/export.csv",
        "csv-trials/export.csv",
    ],
)
def test_saved_in_other_ways(benchrun, name):
    assert_same_when_saved(benchrun, (FIXTURES / name).read_text(), ANY_TEXT)


@pytest.mark.parametrize("name", ["csv/older.csv", "text/export.txt"])
def test_a_paste_keeps_its_title_and_description_apart(benchrun, name):
    path = FIXTURES / name
    assert benchrun.json("show", path.with_stem("pasted")) == benchrun.json("show", path)


def test_xml_saved_in_other_ways(benchrun):
    ways = {name: save for name, save in ANY_TEXT.items() if name != "no-break-spaces"}
    assert_same_when_saved(benchrun, COMPOSITE.read_text(), ways)


@pytest.mark.parametrize("name", ["csv", "csv-long", "csv-trials"])
def test_saved_by_a_spreadsheet(benchrun, name):
    assert_same_when_saved(benchrun, export(benchrun, name, FIXTURES / "csv/today.csv"), CSV_ONLY)


@pytest.mark.parametrize(
    "name", ["csv/today.csv", "csv/older.csv", "text/export.txt", "csv-trials/export.csv", "xml/composite.xml"]
)
def test_two_exports_in_one_file(benchrun, name):
    text = (FIXTURES / name).read_text()
    once, twice = read(benchrun, text), read(benchrun, text + text)
    assert [system["id"] for system in twice["systems"]] == ["old card", "b", "old card-2", "b-2"]
    assert [row[:4] for row in figures(twice) if row[4]] == [row[:4] for row in figures(once) if row[4]]


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (";;a\nt - d (ms);LIB;1.234\n", 'line 2: "1.234" is ambiguous: it could be 1.234 or 1234'),
        (",,a\nt - d (ms),LIB,1,5\n", 'line 2: the cells of "t - d (ms)" do not line up with the header\'s 1 identity'),
        (",,a\nt - d (ms),LIB,12x\n", 'line 2: "12x" is not a number'),
        ("identity,test,description,unit,value\na,t,d,ms,1\na,t,d,ms,2\n", 'line 3: "a" already has a value'),
        ("t\nd\nms < Lower Is Better\na . 1,5 |==\n", 'line 4: "1,5" is not a number'),
        ("<PhoronixTestSuite><Benchmark/></PhoronixTestSuite>", "the layout of 2008"),
        ("<PhoronixTestSuite><TestInformation/></PhoronixTestSuite>", "such as a profile"),
        ('<!DOCTYPE a [<!ENTITY b "c">]><PhoronixTestSuite/>', "DOCTYPE is not allowed"),
        (COMPOSITE.read_text().replace("200.5<", "2x<"), 'line 35: "2x" is not a number'),
        (COMPOSITE.read_text() + COMPOSITE.read_text()[:900], "invalid XML"),
        (b"PK\x03\x04", "save the sheet as CSV"),
    ],
    ids=range(11),
)
def test_refusals_name_the_cause(benchrun, content, message):
    assert message in benchrun("show", benchrun.write("bad", content), code=1).stderr


def test_what_is_skipped_is_reported(benchrun):
    path = benchrun.write("odd.csv", ',,"a","b"\nDisk,,x,y,z\n,,"a","b"\n"t - d (ms)",LIB,1,2\nsee above\n')
    warnings = benchrun("show", path).stderr
    assert "line 2: Disk is skipped" in warnings
    assert "line 5 is not a result" in warnings


def test_hand_edits_are_understood_or_reported(benchrun):
    path = benchrun.write("a.csv", ",,x\nDisk,,1TB\n,,a\nt \u2013 d (ms),lib,1\nt - e (ms),low,2\n")
    assert [row[:4] for row in figures(benchrun.json("show", path))] == [
        ("t", "d", "ms", "LIB"),
        ("t", "e", "ms", None),
    ]
    warnings = benchrun("show", path).stderr
    assert "lines 1 to 2 are skipped" in warnings
    assert '"low" is neither HIB nor LIB' in warnings

    path = benchrun.write("b.csv", "Value,Identity,Test,Description,Unit,App Version,Timestamp\n1,a,t,d,s,2.0,1/2/25\n")
    assert benchrun.json("show", path)["metrics"][0]["app_version"] == "2.0"
    assert 'the time "1/2/25" is not used' in benchrun("show", path).stderr


def test_published_text(benchrun):
    path = sample("published/gh200-a-to-f.txt")
    data = benchrun.json("show", path)
    assert [system["id"] for system in data["systems"]] == list("abcdef")
    assert data["systems"][5]["software"] == data["systems"][0]["software"]
    rows = {row[1]: row for row in figures(data)}
    assert len(rows) == 23
    assert rows["Blend File: BMW27 - Compute: CUDA"][4] == {"a": 30.77, "f": 30.82}
    assert rows["OpenCL Test: Kernel Latency"][3] == "LIB"
    assert read(benchrun, export(benchrun, "text", path)) == data


def test_published_csv(benchrun):
    path = sample("published/mi100-v100-p40.csv")
    data = benchrun.json("show", path)
    assert (len(data["systems"]), len(data["metrics"])) == (3, 28)
    assert [row[4] for row in figures(data) if "Boat" in row[1]] == [{"mi100": 2.008}, {"V100": 5.566}]
    assert read(benchrun, export(benchrun, "csv", path))["metrics"] == data["metrics"]


def test_each_composite_gives_the_values_of_its_exports(benchrun):
    def numbers(data):
        return [value for row in figures(data) for value in row[4].values() if value != "failed"]

    paths = sorted(sample("pts").glob("*/composite.xml"))
    assert paths
    for path in paths:
        data = benchrun.json("show", path)
        assert numbers(data) == pytest.approx(numbers(benchrun.json("show", path.with_name("export.csv"))), abs=0.005)
        assert numbers(data) == pytest.approx(numbers(benchrun.json("show", path.with_name("export.txt"))), rel=0.01)
        assert read(benchrun, export(benchrun, "xml", path)) == benchrun.json("export", path)


def test_pts_json_names_a_row_by_that_suites_key(benchrun):
    row = metric(
        'Size: Big, "wide"',
        {"a": [1.5, 2.5]},
        unit="GFLOPS",
        test="local/tiny",
        version="1.0.0",
        app_version="1.0",
        details={"arguments": "-n 500"},
    )
    benchrun.write("in.json", result(row))
    document = json.loads(benchrun("export", "in.json", "--format", "pts-json").stdout)
    assert list(document["systems"]) == ["a"]
    entry = document["results"]["246a8a106ab1ba95b6b87e2d684473279faa738f"]["results"]["a"]
    assert entry == {"value": 2, "raw_values": [1.5, 2.5]}


def test_pts_json_lists_the_device_as_the_xml_does(benchrun):
    assert json.loads(export(benchrun, "pts-json"))["systems"]["a"]["hardware"] == {
        "Processor": "CPU, Model: 2",
        "Device": "Card <X>",
        "Device API": "opencl",
    }


@pytest.mark.parametrize(
    ("name", "added"),
    [
        ("csv/today.csv", "Total,,214,1415.375"),
        ("csv/2015.csv", "Average:,200.5,711.125"),
        ("csv-long/export.csv", "Sum,,,,,,290.5,8"),
        ("tools/shoc-devices.csv", "Total,,,8,2990.75,2.5,70.5,63000000,1.5"),
        ("tools/shoc-devices.csv", ",MEAN,#DIV/0!,4,1495.375,2.5,35.25,31500000,1.5"),
        ("tools/shoc-results.csv", "GFLOPS,GFLOPS,GB/s,-,ms,training_sets/s"),
        ("tools/clpeak-2.csv", "Total,,,,,,,,,,10071.5,,"),
    ],
)
def test_a_row_of_totals_or_units_is_no_result(benchrun, name, added):
    text = (FIXTURES / name).read_text().rstrip() + "\n"
    assert read(benchrun, text) == read(benchrun, text + added + "\n")
    line = text.count("\n") + 1
    assert f"line {line}: a row of totals or units is left out" in benchrun("show", "saved").stderr


def test_a_device_or_test_may_be_named_like_a_total(benchrun):
    devices = (FIXTURES / "tools/shoc-devices.csv").read_text().replace("gpu1", "max")
    assert [system["id"] for system in read(benchrun, devices)["systems"]] == ["max-cuda60", "max-nvocl60"]
    assert figures(read(benchrun, ",,a\nSum,HIB,2\n")) == [("Sum", "", "", "HIB", {"a": 2})]
    assert figures(read(benchrun, "identity,test,description,unit,value\n1,sum,,s,2\n"))[0][-1] == {"1": 2}
