"""benchrun's own formats and Phoronix's, as people join, cut, edit and type them."""

import json
import re

import pytest

from support import FIXTURES, ROOT, metric, result

TRIALS = "identity,test,description,unit,proportion,trial,value,timestamp,device\n"


def show(benchrun, content):
    output = benchrun("show", benchrun.write("in", content), "--format", "json")
    return json.loads(output.stdout), output.stderr


def figures(data):
    return [{name: value.get("value") for name, value in row["values"].items()} for row in data["metrics"]]


def xml_row(value, unit="ms", arguments="-x"):
    return (
        f"<Result><Identifier>pts/t-1.0.0</Identifier><Title>t</Title><Arguments>{arguments}</Arguments>\n"
        f"<Description>d</Description><Scale>{unit}</Scale><Proportion>LIB</Proportion>\n"
        f"<Data><Entry><Identifier>a</Identifier><Value>{value}</Value></Entry></Data></Result>\n"
    )


def composite(rows):
    return f"<PhoronixTestSuite>\n<Generated/><System><Identifier>a</Identifier></System>\n{rows}</PhoronixTestSuite>\n"


def each(head, line):
    return lambda rows: head + "".join(line.format(value=v, unit=u, n=n + 1) for n, (v, u) in enumerate(rows))


# For each reader: a file of rows that are all named alike, and what it makes of two in one unit.
READERS = {
    "json": (lambda rows: json.dumps(result(*(metric("d", {"a": v}, u, "LIB") for v, u in rows)), indent=1), None),
    "csv": (each(",,a\n", "t - d ({unit}),LIB,{value}\n"), None),
    "csv-long": (each("identity,test,description,unit,value\n", "a,t,d,{unit},{value}\n"), "already has a value"),
    "csv-trials": (each(TRIALS, "a,t,d,{unit},LIB,1,{value},,\n"), [{"a": 1.5, "a-2": 2.5}]),
    "text": (each("", "t\nd\n{unit} < Lower Is Better\na . {value} |==\n\n"), None),
    "xml": (lambda rows: '<?xml version="1.0"?>\n' + composite("".join(xml_row(*row) for row in rows)), None),
    "pts-console": (
        each("", "t:\n pts/t-1.0.0\n Test {n} of 2\n  Started Run 1\n\n d:\n  {value}\n\n Average: {value} {unit}\n"),
        None,
    ),
}


@pytest.mark.parametrize("mark", ["", "> "], ids=["plain", "quoted"])
@pytest.mark.parametrize("name", READERS)
def test_units_repeated_names_and_quotation(benchrun, name, mark):
    def text(*rows):
        return re.sub("(?m)^(?=.|\n)", mark, READERS[name][0](rows))

    data, warnings = show(benchrun, text((1.5, "ms"), (2.5, "Microseconds")))
    assert [(row["description"], row["unit"]) for row in data["metrics"]] == [("d", "ms"), ("d", "Microseconds")]
    assert (figures(data), warnings) == ([{"a": 1.5}, {"a": 2.5}], "")
    assert benchrun("import", "in", "--from", name, "--save", "r").returncode == 0

    twice, expected = text((1.5, "ms"), (2.5, "ms")), READERS[name][1] or [{"a": 1.5}, {"a": 2.5}]
    if isinstance(expected, str):
        assert expected in benchrun("show", benchrun.write("in", twice), code=1).stderr
    else:
        assert figures(show(benchrun, twice)[0]) == expected


def test_rows_that_differ_in_their_arguments_pair_by_them(benchrun):
    small, large = xml_row(1, arguments="-n 1"), xml_row(9, arguments="-n 9")
    assert figures(show(benchrun, composite(small + large) + composite(large + small))[0]) == [
        {"a": 1, "a-2": 1},
        {"a": 9, "a-2": 9},
    ]


def trials(*lines):
    """Each line is "description trial value day device", with - for an empty cell."""
    cells = [[cell.strip("-") for cell in line.split()] for line in lines]
    return TRIALS + "".join(f"a,t,{d},GB/s,HIB,{t},{v},{day and '2026-01-0' + day},{c}\n" for d, t, v, day, c in cells)


@pytest.mark.parametrize(
    ("lines", "expected", "warning"),
    [
        (["x 1 101 1 -", "x 2 102 1 -", "x 1 51 2 -", "x 2 52 2 -"], [{"a": 101.5, "a-2": 51.5}], ""),
        (["x 1 101 1 -", "x 1 51 2 -", "x 2 52 2 -", "x 2 102 1 -"], [{"a": 101.5, "a-2": 51.5}], ""),
        (["x 1 101 1 -", "x 2 102 - -", "x 1 51 2 -", "x 2 52 - -"], [{"a": 101.5, "a-2": 51.5}], ""),
        (["x 1 1 1 -", "y 1 2 2 -", "x 1 3 2 -"], [{"a": 1, "a-2": 3}, {"a-2": 2}], ""),
        (["x - 1 1 -", "x - 3 2 -"], [{"a": 1, "a-2": 3}], ""),
        (["x 1 1 - P", "x 2 3 - Q"], [{"a": 1, "a-2": 3}], ""),
        (["x 1 1 - -", "x 2 3 - Q"], [{"a": 2}], ""),
        (["x 1 1 - -", "x 2 3 - -", "x 1 5 - -", "x 2 7 - -"], [{"a": 2, "a-2": 6}], 'line 4: "a" has trial 1'),
        (["x 1 1 1 -", "x 2 3 2 -"], [{"a": 2}], "read as one run"),
    ],
    ids=["joined", "sorted", "timed once", "new row", "no trials", "devices", "named late", "untimed", "timed each"],
)
def test_two_runs_never_merge_and_one_never_splits(benchrun, lines, expected, warning):
    data, warnings = show(benchrun, trials(*lines))
    assert figures(data) == expected
    assert warning in warnings and bool(warnings) == bool(warning)


@pytest.mark.parametrize(
    ("cells", "value", "failed"),
    [("10 #N/A 11", 10.5, 1), ("#N/A inf 10 11 error", 10.5, 3), ("#N/A #DIV/0!", None, 2)],
)
def test_a_trial_that_is_no_number_has_failed(benchrun, cells, value, failed):
    data, _ = show(benchrun, trials(*(f"x {n + 1} {cell} - -" for n, cell in enumerate(cells.split()))))
    found = data["metrics"][0]["values"]["a"]
    assert (found.get("value"), found["details"]["failed_trials"]) == (value, failed)
    assert ("failed-trials" in found["flags"]) == (found["status"] == "ok") == bool(value)


@pytest.mark.parametrize("name", ["json", "xml", "csv", "csv-long", "csv-trials", "text"])
def test_an_identity_with_no_value_reads_back(benchrun, name):
    source = benchrun.write("w.json", result(metric("d", {"a": 900.5}), systems=[{"id": x} for x in "bac"]))
    data, warnings = show(benchrun, benchrun("export", source, "--format", name).stdout)
    assert ([system["id"] for system in data["systems"]], figures(data), warnings) == (list("bac"), [{"a": 900.5}], "")


@pytest.mark.parametrize("name", ["csv", "csv-long", "csv-trials", "text"])
def test_a_file_that_is_cut_within_a_figure_is_reported(benchrun, name):
    source = benchrun.write("w.json", result(metric("d", {"a": 1.5, "b": 2.5}), metric("e", {"a": 4.5})))
    text = benchrun("export", source, "--format", name).stdout
    assert "may be cut off" in show(benchrun, text[: text.index("4.5") + 1])[1]


def test_a_row_of_units_under_the_header_is_left_out(benchrun):
    data, warnings = show(benchrun, TRIALS + ",,,,,-,GB/s,,\na,t,d,GB/s,HIB,1,1.5,,\n")
    assert figures(data) == [{"a": 1.5}] and "line 2: a row of totals or units" in warnings


def dated(*dates):
    lines = "".join(f'n{n},t,d,s,1,"{date}"\n' for n, date in enumerate(dates))
    return "identity,test,description,unit,value,timestamp\n" + lines


def times(data):
    return [system.get("timestamp") for system in data["systems"]]


DAYS = ["2026-02-07", "2026/2/7", "20260207", "7.2.2026", "07.02.26", "7-Feb-26", "7 February 2026", "46060"]
SPELLINGS = dict.fromkeys([*DAYS, "Feb 7, 2026", "Saturday, February 7, 2026"], "00:00:00Z") | {
    "2026-02-07 09:00": "09:00:00Z",
    "2026-02-07 9:00:30 PM": "21:00:30Z",
    "7 Feb 2026 12:05 AM": "00:05:00Z",
    "2026-02-07T09:00Z": "09:00:00Z",
    "2026-02-07 09:00 UTC": "09:00:00Z",
    "2026-02-07 09:00 +01:00": "09:00:00+01",
    "46060.375": "09:00:00Z",
}


def test_dates_as_spreadsheets_write_them(benchrun):
    expected = ["2026-02-07T" + time for time in SPELLINGS.values()]
    systems = [{"id": f"n{n}", "timestamp": date} for n, date in enumerate(SPELLINGS)]
    xml = "".join(f"<System><Identifier>a</Identifier><TimeStamp>{date}</TimeStamp></System>" for date in SPELLINGS)
    for content in (dated(*SPELLINGS), result(systems=systems), composite(xml)):
        data, warnings = show(benchrun, content)
        assert (times(data)[-len(expected) :], warnings) == (expected, "")


@pytest.mark.parametrize(
    ("dates", "first", "warning"),
    [
        (["2/7/2026", "2/13/2026 9:00"], "2026-02-07T00:00:00Z", ""),
        (["2/7/26", "13/7/26"], "2026-07-02T00:00:00Z", ""),
        (["7/7/2026"], "2026-07-07T00:00:00Z", ""),
        (["2/7/2026", "3/7/2026"], None, "it could be 2026-07-02 or 2026-02-07"),
        (["2/7/2026", "2/13/2026", "13/2/2026"], None, "it could be"),
        (["2026-02-30"], None, '"2026-02-30" is not used'),
        (["26-02-07"], None, "not a known form"),
        (["2026-02-07 09:00 CET"], None, "not a known form"),
    ],
)
def test_the_order_of_day_and_month_is_never_guessed(benchrun, dates, first, warning):
    data, warnings = show(benchrun, dated(*dates))
    assert times(data)[0] == first
    assert warning in warnings and bool(warnings) == bool(warning)


def test_a_history_is_ordered_by_plain_dates(benchrun):
    lines = "".join(f"n{n},t,d,GB/s,HIB,{(900 if n < 7 else 700) + n % 3},2026-02-{n:02}\n" for n in range(12, 0, -1))
    benchrun.write("in.csv", "identity,test,description,unit,proportion,value,timestamp\n" + lines)
    assert re.search(r"22\.\d% worse since this run", benchrun("history", "in.csv", code=None).stdout)


LONG = "identity,test,description,unit,value"


@pytest.mark.parametrize(
    ("content", "named"),
    [
        (f"{LONG},direction\na,t,d,s,1,LIB\n", '"direction"; HIB and LIB belong under "proportion"'),
        (f"{LONG},Value\na,t,d,s,1,2\n", '"Value"'),
        (f"{LONG},verified\na,t,d,s,1,ja\nb,t,d,s,1,ja\n", '"ja" under "verified"'),
        (f"{LONG},kind\na,t,d,s,1,curve\n", '"curve" under "kind"'),
        (f"{LONG},quantity\na,t,d,GB/s,1,Memory-Copy\na,t,e,GB/s,1,Memory-Copy\n", 'quantity "Memory-Copy"'),
        (f"{LONG},quantity\na,t,d,GB/z,1,memory-copy\n", 'unit "GB/z"'),
        (f"{LONG}\na,t,d,gb/s,1\n", 'unit "gb/s"'),
        (f"{LONG}\na,t,d,Gb/s,1\na,t,d,Frames Per Second,1\n", None),
        (result(metric("d", {"a": 1}), titel="x"), 'top level: the unknown key "titel"'),
        (result(metric("d", {"a": 1}), systems=[{"id": "a", "time": "x"}]), 'system: the unknown key "time"'),
        (result(*(metric(d, {"a": 1}, quantiy="fp32") for d in "de")), 'metric: the unknown key "quantiy"'),
        (result(metric("d", {x: {"value": 1, "sampels": [1]} for x in "ab"})), 'value: the unknown key "sampels"'),
        (result(metric("d", {"a": 1}, quantity="fp-32")), 'quantity "fp-32"'),
    ],
    ids=range(13),
)
def test_a_slip_is_named_once(benchrun, content, named):
    warnings = show(benchrun, content)[1].splitlines()
    assert len(warnings) == bool(named) and all(named in warning for warning in warnings)


@pytest.mark.parametrize("name", ["json", "csv-long", "csv-trials"])
def test_our_own_exports_have_no_slips(benchrun, name):
    exported = benchrun("export", FIXTURES / "version-1/result.json", "--format", name).stdout
    assert show(benchrun, exported)[1] == ""


def test_the_quantities_of_our_profiles_are_known(benchrun):
    texts = [path.read_text() for path in (ROOT / "profiles").rglob("results-definition.xml")]
    names = {name for text in texts for name in re.findall("<Quantity>(.*?)<", text)}
    assert len(names) > 50
    assert show(benchrun, result(*(metric(name, {"a": 1}, quantity=name) for name in names)))[1] == ""


STEERING = "\x1b\x07\x7f\x9b\r\u202e\u2066\u200f\u2028"


def test_no_text_steers_a_terminal_or_reorders_a_report(benchrun):
    text = f"x{STEERING}[31m\u00e9"
    values = {text: {"samples": [1, 2], "flags": [text]}, "b": {"status": "failed", "reason": text}}
    systems = [{"id": text, "device": {"name": text}, "hardware": {text: text}}, {"id": "b"}]
    row = metric(text, values, unit=text, test=text, quantity=text, options={text: text})
    source = benchrun.write("in.json", result(row, systems=systems, title=text, description=text))
    formats = re.search("choose from (.*)", benchrun("export", source, "--format", "?", code=2).stderr)[1].split(", ")
    commands = [["export", "--format", name] for name in formats if name not in ("png", "pdf")]
    commands += [["show"], ["compare"], ["compare", "--format", "json"], ["audit"], ["import", "--save", "r"]]
    assert len(commands) > 15
    for command, *options in commands:
        with open(benchrun.folder / "out", "wb") as out:
            assert benchrun.start(command, source, *options, stdout=out, stderr=out).wait() == 0, command
        assert not set((benchrun.folder / "out").read_bytes().decode()) & set(STEERING), (command, options)
    assert not set(benchrun("list").stdout) & set(STEERING)
    for name in ("json", "xml"):
        assert show(benchrun, benchrun("export", "r", "--format", name).stdout)[0]["systems"][0]["id"] == text
