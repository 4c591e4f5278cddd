"""Input at and past the caps of docs/store.md, with 512 MB of memory."""

import json
import os
import re
import resource
import subprocess

import pytest

from support import FIXTURES, metric, result
from support.runner import definition, json_rows, menu, profile, suite

pytestmark = pytest.mark.unsanitized  # ASan cannot start under the cap

CAP_BYTES = 512 * 1000 * 1000
MAX_FILE_BYTES = 250 << 20
CPU_SECONDS = 120  # not a test of speed: only work that grows out of step with its input gets there


def cap():
    resource.setrlimit(resource.RLIMIT_AS, (CAP_BYTES, CAP_BYTES))
    resource.setrlimit(resource.RLIMIT_CPU, (CPU_SECONDS, CPU_SECONDS))


def capped(benchrun, *words, code=1, **options):
    with benchrun.start(*words, preexec_fn=cap, stdout=subprocess.DEVNULL, **options) as process:
        messages = process.communicate()[1]
    assert process.returncode == code, messages[-2000:]
    return messages


def test_a_file_or_stream_past_the_size_limit(benchrun):
    os.truncate(benchrun.write("big", ""), MAX_FILE_BYTES + 1)
    assert "big: larger than 250 MiB" in capped(benchrun, "show", "big")
    with open("/dev/zero") as endless:
        assert "stdin: larger than 250 MiB" in capped(benchrun, "show", "-", stdin=endless)


OUR_JSON = '{"format": "benchrun-result", "version": 1, "systems": [{"id": "a"}], "details": {"x": ['
OUR_XML = "<PhoronixTestSuite><Generated/><System><Identifier>a</Identifier></System>"
TOO_MUCH_JSON = "more than 448 MiB to hold, which is the limit"
TOO_MUCH_XML = "more than 3500000 XML elements"


def full(*values):
    return pytest.param(*values, marks=pytest.mark.full)


@pytest.mark.parametrize(
    ("head", "unit", "size", "message"),
    [
        (OUR_JSON, "{},", 7 << 20, TOO_MUCH_JSON),
        (OUR_JSON, "0,", 17 << 20, TOO_MUCH_JSON),
        ('{"results": [{"command": "c", "times": [', "[],", 11 << 20, TOO_MUCH_JSON),
        (OUR_XML, "<a/>", 14 << 20, TOO_MUCH_XML),
        full('<clpeak os="">', '<a b=""/>', 11 << 20, TOO_MUCH_XML),
        full(OUR_JSON, "0,", MAX_FILE_BYTES, TOO_MUCH_JSON),
        full(OUR_XML, "<Result/>", MAX_FILE_BYTES, TOO_MUCH_XML),
        full("identity,test,description,unit,value\n", "a,t,d,s,1\n", MAX_FILE_BYTES, "more than 10000000 cells"),
    ],
    ids=["objects", "numbers", "hyperfine", "elements", "attributes", "largest-json", "largest-xml", "largest-csv"],
)
def test_a_dense_file_below_the_size_limit(benchrun, head, unit, size, message):
    path = benchrun.write("dense", head + unit * ((size - len(head)) // len(unit)))
    assert message in capped(benchrun, "show", "dense")
    path.unlink()


def test_dense_json_in_a_cell_or_an_element(benchrun):
    dense = "[" + "{}," * 2_500_000 + "0]"
    benchrun.write("cell", f'identity,test,description,unit,value,details\na,t,d,s,1,"{dense}"\n')
    assert TOO_MUCH_JSON in capped(benchrun, "import", "cell", "--from", "csv-long", "--save", "r")
    benchrun.write("element", OUR_XML.replace("</System>", f"<JSON>{dense}</JSON></System></PhoronixTestSuite>"))
    assert "<JSON> is past the limit" in capped(benchrun, "show", "element", code=0)


@pytest.mark.full
@pytest.mark.parametrize(
    ("head", "unit", "count", "tail"),
    [
        (OUR_JSON, "{},", 1_800_000, "0]}}"),
        (OUR_JSON, "0,", 8_000_000, "0]}}"),
        (OUR_XML, "<a/>", 3_200_000, "</PhoronixTestSuite>"),
    ],
    ids=["objects", "numbers", "elements"],
)
def test_a_dense_file_that_fits_is_read(benchrun, head, unit, count, tail):
    capped(benchrun, "show", benchrun.write("dense", head + unit * count + tail), code=0)


@pytest.mark.full
def test_a_file_within_the_limits_that_memory_cannot_hold(benchrun):
    path = benchrun.write("long", OUR_JSON + '"' + "x" * (200 << 20) + '"]}}')
    assert "out of memory after opening long" in capped(benchrun, "show", "long")
    path.unlink()


@pytest.mark.full
def test_only_a_piece_of_a_result_counts_against_the_limits(benchrun):
    """As a whole, the JSON and the XML that is written from it are both past them."""
    values = {f"n{i}": {"value": 1, "flags": [], "samples": [], "series": [], "details": {}} for i in range(1000)}
    source = benchrun.write("in.json", result(*(metric(f"r{n}", values) for n in range(380))))
    assert capped(benchrun, "export", source, "--test", "t", "--metric", "r379", code=0) == ""
    benchrun("export", source, "-o", "out.xml")
    assert capped(benchrun, "export", "out.xml", "--metric", "r379", code=0) == ""
    for path in (source, benchrun.folder / "out.xml"):
        path.unlink()


@pytest.mark.full
def test_a_very_long_line_graph_reads_back_from_xml(benchrun):
    series = [n / 7 for n in range(700_000)]
    benchrun("export", benchrun.write("in.json", result(metric("m", {"a": {"series": series}}))), "-o", "out.xml")
    assert benchrun.json("export", "out.xml")["metrics"][0]["values"]["a"]["series"] == series


@pytest.mark.full
def test_lack_of_memory_never_shortens_an_export(benchrun):
    benchrun.write("in.json", result(*(metric(f"r{n}", {f"n{i}": [i, n] for i in range(100)}) for n in range(200))))
    whole, codes = benchrun("export", "in.json", "--format", "json").stdout, set()
    for megabytes in range(70, 190, 8):
        limit = (megabytes << 20,) * 2
        options = {"preexec_fn": lambda limit=limit: resource.setrlimit(resource.RLIMIT_AS, limit)}
        with benchrun.start("export", "in.json", "--format", "json", **options) as process:
            output, messages = process.communicate()
        cannot_load = process.returncode == 127
        assert output == whole or cannot_load or (process.returncode == 1 and "out of memory" in messages), messages
        codes.add(process.returncode)
    assert {0, 1} <= codes


@pytest.mark.full
def test_the_export_of_a_fleet_reads_back(benchrun):
    details = {"shape": "float4, 256 x 4224", "size_bytes": 1 << 30, "min": 2970.123456789012, "max": 3030.1234567890}
    value = {"samples": [3000.1234567890123 + n for n in range(5)], "limit": 3352.32, "details": details}
    one = result(*(metric(f"Row {n}", {"a": value}) for n in range(150)))
    fleet = benchrun.json("export", benchrun.write("one.json", one))
    fleet["systems"] = [{"id": f"node{i}"} for i in range(1000)]
    for row in fleet["metrics"]:
        row["values"] = "VALUES"
    exported = benchrun.json("export", "one.json")["metrics"][0]["values"]["a"]
    cells = json.dumps({system["id"]: exported for system in fleet["systems"]}, indent=2).replace("\n", "\n      ")
    path = benchrun.write("fleet.json", json.dumps(fleet, indent=2).replace('"VALUES"', cells))
    assert "150000 values of 1000 identities" in benchrun("outliers", path).stdout
    capped(benchrun, "outliers", path, code=0)
    path.unlink()


def test_identities_that_share_no_row_cost_only_their_values(benchrun):
    """A verdict or a cell for every pair of an identity and a row would pass the cap."""
    rows = "".join(f"n{i},t,Row {i},GB/s,HIB,{100 + i},Card {i // 4}\n" for i in range(4000))
    benchrun.write("s.csv", "identity,test,description,unit,proportion,value,device\n" + rows)
    for words in ["compare -o c.txt", "compare -o c.json", "compare -o c.html", "export -o e.md", "audit", "outliers"]:
        capped(benchrun, *words.split(), "s.csv", code=0)
    assert "Row 3999: only n3999" in (benchrun.folder / "c.txt").read_text()
    first, second, *_ = json.loads((benchrun.folder / "c.json").read_text())["metrics"]
    assert [side["verdict"] for side in first["against"].values()] == ["lost"] * 3999
    assert list(second["against"]) == ["n1"]


def entities(declarations):
    root = "PhoronixTestSuite"
    return f"<!DOCTYPE {root} [{declarations}]><{root}><Generated>&e9;</Generated></{root}>"


BOMB = entities('<!ENTITY e0 "ha">' + "".join(f'<!ENTITY e{n + 1} "{f"&e{n};" * 10}">' for n in range(9)))
EXTERNAL = entities('<!ENTITY e9 SYSTEM "secret.txt">')
MANY = range(100_001)


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda: '{"format": "benchrun-result", "details": ' + "[" * 100_000, "maximum parsing depth"),
        (lambda: "<PhoronixTestSuite><Generated/>" + "<a>" * 100_000, "invalid XML"),
        (lambda: BOMB, "DOCTYPE is not allowed"),
        (lambda: EXTERNAL, "DOCTYPE is not allowed"),
        (lambda: result(systems=[{"id": f"n{i}"} for i in MANY]), "more than 100000 identities"),
        (lambda: "identity,test,description,unit,value\n" + "".join(f"a,t,{i},s,1\n" for i in MANY), "100000 metrics"),
        (lambda: "identity,test,description,unit,value\n" + "1," * 10_000_000, "more than 10000000 cells"),
    ],
    ids=["json-depth", "xml-depth", "bomb", "external", "identities", "metrics", "cells"],
)
def test_a_result_past_a_limit(benchrun, make, message):
    benchrun.write("bad", make())
    assert message in capped(benchrun, "import", "bad", "--save", "r")
    assert not benchrun.home.exists()


@pytest.mark.parametrize("file", ["test-definition", "results-definition", "downloads", "suite-definition"])
def test_no_definition_may_have_entities(benchrun, file):
    folder = suite(benchrun, "t", "stream") if file == "suite-definition" else profile(benchrun, "t")
    for text in (BOMB, EXTERNAL):
        benchrun.write(folder / f"{file}.xml", text)
        assert f"{file}.xml: line 1: a DOCTYPE is not allowed" in capped(benchrun, "check", folder)


def test_a_definition_past_the_size_limit(benchrun):
    os.truncate(profile(benchrun, "t") / "test-definition.xml", (8 << 20) + 1)
    assert "at most 8 MB" in capped(benchrun, "run", "t")


def test_suites_and_extends_nested_too_deep(benchrun):
    profile(benchrun, "p0")
    suite(benchrun, "s0", "p0")
    for level in range(1, 40):
        profile(benchrun, f"p{level}", about={"Extends": f"p{level - 1}"})
        suite(benchrun, f"s{level}", f"s{level - 1}")
    for kind in "ps":
        capped(benchrun, "run", f"{kind}30", "--dry-run", code=0)
        assert "32" in capped(benchrun, "run", f"{kind}39").rpartition(": ")[2]


@pytest.mark.full
def test_too_many_rows_in_a_run(benchrun):
    options = [menu(f"o{n}", *"0123456789") for n in range(4)]
    profile(benchrun, "t", results=json_rows(*(f"k{n}" for n in range(100))), settings={"Option": options})
    assert "100000 rows" in capped(benchrun, "run", "t")


def test_too_many_downloads(benchrun):
    profile(benchrun, "t")
    packages = [{"URL": f"file:///absent/{n}"} for n in range(1001)]
    definition(benchrun, "t/downloads.xml", {"Downloads": {"Package": packages}})
    assert "more than 1000 packages" in capped(benchrun, "check", "t")


def test_names_that_lead_upward(benchrun):
    suite(benchrun, "s", "../x")
    assert "not the path '../x'" in capped(benchrun, "run", "s")
    profile(benchrun, "t", "echo score: 1")
    benchrun("run", "t", "--id", "../../x")
    for words in [("run", "t", "--save", "../x"), ("rename", "t", "../x"), ("remove", "../results"), ("remove", "..")]:
        assert "cannot name a result" in capped(benchrun, *words, code=2)
    assert "no identity '..'" in capped(benchrun, "remove", "t:..")
    assert [path.parent.parent for path in benchrun.folder.rglob("identity.json")] == [benchrun.home / "results" / "t"]


@pytest.mark.parametrize(
    ("old", "new", "message"),
    [
        ("\n  ]\n}", "\n  ]\n} ]", "invalid JSON"),
        ("\n  ]\n}", "\n", "invalid JSON"),
        ("\n    },\n", "\n    };\n", "invalid JSON"),
        ("\n    },\n", "\n    }\n", "invalid JSON"),
        ("\n  ]\n}", ",\n  ]\n}", "invalid JSON"),
        ("\n  ]\n}", '\n  ], "title": "again"}', "duplicate object key"),
        ("\n  ]\n}", '\n  ], "metrics": []}', "duplicate object key"),
        ('"values": {', '"values": {"a": {"value": 3},', "duplicate object key"),
        ('"values": {', '"values" {', "':' expected"),
        ('"values": {', '"values": [], "other": {', 'metrics[1]: "values" must be an object'),
        ('"systems": [', '"systems": {}, "other": [', '"systems" must be an array'),
        ('"value": 2.0', '"value": 2.0.0', "invalid JSON"),
        ('"value": 2.0', '"value": "2"', "metrics[1]"),
    ],
)
@pytest.mark.parametrize("padding", [0, 300_000], ids=["small", "large"])
def test_reading_a_piece_at_a_time_overlooks_no_damage(benchrun, old, new, message, padding):
    source = benchrun.write("in.json", result(metric("x", {"a": 1}), metric("y", {"a": 2})))
    head, found, tail = benchrun("export", source, "--format", "json").stdout.rpartition(old)
    head = head.replace("{", '{"padding": [' + "{}," * padding + "0],", 1)
    messages = benchrun("show", benchrun.write("bad.json", head + new + tail), code=1).stderr
    assert found and message in messages
    if "JSON" in messages:
        line = int(re.search(r"line (\d+), column", messages)[1])
        assert head.count("\n") < line <= (head + new).count("\n") + 2  # the next line may be the first to show it


def test_members_may_come_in_any_order(benchrun):
    document = benchrun.json("export", FIXTURES / "version-1/result.json")
    reordered = benchrun.write("sorted.json", json.dumps(document, sort_keys=True, separators=(",", ":")))
    assert benchrun.json("export", reordered) == document
