"""What the Phoronix Test Suite prints while it runs."""

import pytest

from support import FIXTURES

RUN = (FIXTURES / "pts-console/run.txt").read_text()
DEMO = RUN[RUN.index("Demo Test") : RUN.index("Crash Test")]
OTHERS = """
    Comparison of 100 OpenBenchmarking.org samples since 1 May 2024; median result: 900 Milliseconds.
    [--###!####------*---|   * ]
        Other CPU: 500 ^
"""
BARS = """
    Do you want to view the text results of the testing (Y/n): y
Mine
Nightly testing.

    Pack Test 3.0
    Step: Pack
    Points < Lower Is Better
    stock ... 20.50 |=====
    earlier . 30.00 |=======
"""


def read(benchrun, text):
    data = benchrun.json("show", benchrun.write("paste", text))
    return data, {row["description"]: row for row in data["metrics"]}


def figures(row):
    return {name: value["value"] for name, value in row["values"].items()}


@pytest.mark.parametrize(
    "text",
    [RUN, RUN.replace("\n", "\n\n"), RUN.replace("0.36%\n", "0.36%\n" + OTHERS), RUN.replace("1.0:", "1.0 (a VM):")],
    ids=["plain", "spaced", "others' figures", "labelled"],
)
def test_a_run_is_read_whole(benchrun, text):
    data, rows = read(benchrun, text)
    (system,) = data["systems"]
    assert (system["id"], system["hardware"]["Graphics"]) == ("stock", "Example GPU 16GB")
    assert system["software"]["OS"] == "Debian 12"
    assert [(r["test"], r["version"], r["app_version"], r["unit"], r["proportion"]) for r in rows.values()] == [
        ("pts/demo", "1.0.0", "1.0", "Milliseconds", "LIB"),
        ("pts/crash", "1.2.0", "2.1", "", None),
        ("pts/pack", "1.1.0", "3.0", "Points", None),
        ("pts/pack", "1.1.0", "3.0", "MB/s", "HIB"),
    ]
    values = [row["values"]["stock"] for row in rows.values()]
    assert [(value.get("value"), value.get("samples")) for value in values] == [
        (1405, [1400, 1410, 1405]),
        (None, None),
        (20.5, [20.25, 20.75]),
        (91, [90, 92]),
    ]
    assert "non-zero exit status" in values[1]["reason"]
    assert benchrun("show", "paste").stderr == ""


def test_pasted_runs_stay_apart(benchrun):
    later = DEMO.replace("14", "15")
    assert figures(read(benchrun, DEMO + later)[1]["Mode: Fast"]) == {"a": 1405, "b": 1505}
    assert figures(read(benchrun, RUN + RUN.replace(" 14", " 15"))[1]["Mode: Fast"]) == {"stock": 1405, "stock-2": 1505}
    data, _ = read(benchrun, DEMO + later.replace("1 of 3", "2 of 5").replace("Fast", "Slow"))
    assert [figures(row) for row in data["metrics"]] == [{"a": 1405}, {"b": 1505}]


def test_bars_after_a_run_add_to_it_and_double_nothing(benchrun):
    data, rows = read(benchrun, RUN + BARS)
    assert [system["id"] for system in data["systems"]] == ["stock", "earlier"]
    assert (figures(rows["Step: Pack"]), rows["Step: Pack"]["proportion"]) == ({"stock": 20.5, "earlier": 30}, "LIB")
    assert rows["Step: Pack"]["values"]["stock"]["samples"] == [20.25, 20.75]
    assert len(data["metrics"]) == 4


@pytest.mark.parametrize(
    ("text", "warning"),
    [
        (RUN[: RUN.index("20.75")], "Pack Test was stopped or cut off"),
        (RUN[: RUN.index("0.50 Points")], "Pack Test was stopped or cut off"),
        (RUN[: RUN.index("ints")], "cut off within the unit"),
        ("    Average: 7 Seconds\n" + RUN, "the figure 7 Seconds belongs to no test"),
        (RUN.replace("1410", "2410"), "the trials do not give 1405"),
        (RUN + (FIXTURES / "tools/stream.txt").read_text(), "also holds stream results"),
    ],
    ids=range(6),
)
def test_what_is_not_read_is_reported(benchrun, text, warning):
    assert figures(read(benchrun, text)[1]["Mode: Fast"]) == {"stock": 1405}
    assert warning in benchrun("show", "paste").stderr


def test_a_run_that_lost_its_line_breaks_is_refused(benchrun):
    assert "copy it again" in benchrun("show", benchrun.write("paste", " ".join(RUN.split())), code=1).stderr
