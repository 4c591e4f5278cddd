"""compare: verdicts, summaries, the gate, quantities and groups."""

import math
import random
import re

import pytest

from support import metric, result, sample

FAILED = {"status": "failed", "reason": "crashed"}
UNSUPPORTED = {"status": "unsupported", "reason": "no FP64"}


def tight(level):
    return [level * factor for factor in (0.999, 1.0, 1.001, 1.0005, 0.9995)]


@pytest.fixture
def compare(benchrun):
    def run(*rows, options=(), **keywords):
        return benchrun.json("compare", benchrun.write("in.json", result(*rows)), *options, **keywords)

    return run


def against(document, side="b"):
    return {row["description"]: row["against"][side] for row in document["metrics"]}


@pytest.mark.parametrize(
    ("a", "b", "proportion", "ratio", "verdict"),
    [
        (tight(100), tight(110), "HIB", 1.1, "better"),
        (tight(100), tight(90), "HIB", 0.9, "worse"),
        (tight(100), tight(125), "LIB", 0.8, "worse"),
        (tight(100), tight(100.1), "HIB", 1.001, "same"),
        (tight(100), tight(101.5), "HIB", 1.015, "inconclusive"),
        ([-1, 100, 201], tight(50), "HIB", 0.5, "inconclusive"),
        ([100] * 5, [100] * 5, "HIB", 1, "same"),
        (100, tight(50), "HIB", 0.5, "untested"),
        (tight(100), FAILED, "HIB", None, "lost"),
        (tight(100), {"status": "timeout", "reason": "60 s"}, "HIB", None, "lost"),
        ({"value": True}, {"value": False}, "HIB", None, "lost"),
        ({"value": True}, {"value": True}, "HIB", None, None),
        (tight(100), UNSUPPORTED, "HIB", None, None),
        (FAILED, tight(100), "HIB", None, None),
        (tight(100), tight(90), None, None, None),
        (tight(100), [0, 0], "HIB", None, "lost"),
        (tight(100), [0, 0], "LIB", None, None),
        (1e-300, 1e300, "HIB", None, None),
        ({"series": [1, 2]}, {"series": [3, 4]}, "HIB", None, None),
    ],
)
def test_verdicts(compare, a, b, proportion, ratio, verdict):
    found = against(compare(metric("m", {"a": a, "b": b}, unit="Score", proportion=proportion)))["m"]
    assert (found["ratio"], found["verdict"]) == (pytest.approx(ratio), verdict)


def test_inconclusive_says_what_would_settle_it(compare):
    found = against(
        compare(
            metric("noisy", {"a": [90, 100, 110], "b": [82, 92, 102]}),
            metric("borderline", {"a": tight(100), "b": tight(101.5)}),
        )
    )
    assert (found["noisy"]["needs"], found["borderline"]["needs"]) == ("trials", "runs")


@pytest.mark.parametrize(
    ("values", "answer"),
    [
        ({"old": tight(100), "new": tight(110)}, "new is 10.0% faster than old"),
        ({"old": tight(300), "new": tight(100), "mid": tight(120)}, "old leads, and is 2.5 times as fast as mid"),
        ({"old": tight(100), "new": tight(101), "bad": tight(80)}, "with new, and is 25.0% faster than bad"),
        ({"old": tight(100), "new": tight(110), "twin": tight(110.1)}, "\ntwin is 10.1% faster than old"),
        ({"old": tight(100), "wild": [50, 150, 250], "new": tight(110)}, "\nnew is 10.0% faster than old"),
        ({"old": tight(100), "wild": [50, 150, 250], "bad": tight(80)}, "no clear winner, but old is 25.0% faster"),
        ({"old": tight(100), "wild": [30, 80, 130], "bad": tight(50)}, "no clear winner, but old is 2 times"),
        ({"old": [80, 100, 120], "new": [81, 101, 121]}, "no clear winner: the systems lie 1.0% apart"),
        ({"old": 100, "new": 110}, "On figures that cannot be tested, new is 10.0% faster"),
        ({"old": tight(100), "new": tight(100.25)}, "level: within 0.3%"),
        ({"old": [80, 100, 120], "new": [90, 110, 130]}, "no clear winner, though the systems lie 10.0% apart"),
    ],
)
def test_the_answer_claims_what_the_trials_support(benchrun, values, answer):
    assert answer in benchrun("compare", benchrun.write("in.json", result(metric("m", values)))).stdout


def test_threshold_and_drift_decide(compare):
    row = metric("m", {"a": tight(100), "b": tight(96)})
    for options, verdict in [((), "worse"), (("--threshold", 10), "same"), (("--drift", 3), "inconclusive")]:
        assert against(compare(row, options=options))["m"]["verdict"] == verdict


def test_swapping_the_sides_inverts_every_ratio(compare):
    chance = random.Random(1)

    def trials(level):
        noise = 10 ** chance.uniform(-3, -1)
        return [level * chance.lognormvariate(0, noise) for _ in range(chance.randint(1, 7))]

    rows = [
        metric(
            f"m{i}",
            {"a": trials(100), "b": trials(chance.choice([100, 100, 103, 80, 120]))},
            proportion=chance.choice(["HIB", "LIB"]),
            quantity=chance.choice([None, "x", "y"]),
        )
        for i in range(200)
    ]
    forward, backward = compare(*rows), compare(*rows, options=["--baseline", "b"])
    opposite = {"better": "worse", "worse": "better"}
    for there, back in zip(against(forward).values(), against(backward, "a").values(), strict=True):
        assert there["ratio"] * back["ratio"] == pytest.approx(1)
        assert back["verdict"] == opposite.get(there["verdict"], there["verdict"])
        assert there["verdict"] == "untested" or there["low"] * back["high"] == pytest.approx(1)
    assert forward["summary"]["b"]["geomean"] * backward["summary"]["a"]["geomean"] == pytest.approx(1)
    assert len({found["verdict"] for found in against(forward).values()}) == 5


def test_summary_counts_a_quantity_once_and_leaves_out_the_impossible(compare, benchrun):
    summary = compare(
        *[metric(f"fp32 {i}", {"a": 10, "b": 40}, unit="GFLOPS", quantity="fp32") for i in range(3)],
        metric("latency", {"a": 9, "b": 4}, unit="us", proportion="LIB", quantity="launch-latency"),
        metric("absurd", {"a": 10, "b": 2e10}, unit="GFLOPS", quantity="fp64"),
        metric("only a", {"a": 1}),
    )["summary"]["b"]
    assert (summary["geomean"], summary["shared"], summary["impossible"]) == (pytest.approx(3), 4, 1)
    untested = {"low": None, "high": None, "verdict": "untested"}
    assert summary["categories"] == {
        "compute": {"geomean": pytest.approx(4), "shared": 3} | untested,
        "latency": {"geomean": pytest.approx(2.25), "shared": 1} | untested,
    }
    assert "leave out 1 row flagged impossible" in benchrun("compare", "in.json").stdout


@pytest.mark.parametrize(
    ("rows", "code"),
    [
        ([{"a": tight(100), "b": tight(110)}, {"a": 1, "b": UNSUPPORTED}, {"b": 1}], 0),
        ([{"a": {"value": True}, "b": {"value": True}}], 0),
        ([{"a": tight(100), "b": tight(100), "c": tight(90)}], 3),
        ([{"a": 1, "b": 1}, {"a": 1}], 3),
        ([{"a": FAILED, "b": 1}], 3),
    ],
)
def test_gate_and_junit_agree(benchrun, rows, code):
    source = benchrun.write("in.json", result(*[metric(f"m{i}", values) for i, values in enumerate(rows)]))
    benchrun("compare", source)
    junit = benchrun("compare", source, "--fail-on-regression", "--format", "junit", code=code).stdout
    assert ("<failure" in junit) == (code == 3)


def test_text_names_what_differs_and_what_one_side_lacks(benchrun):
    for name, driver, rows in [("old", "550", ["Copy", "Read"]), ("new", "560", ["Copy"])]:
        systems = [{"id": "a", "device": {"name": "Card", "driver": driver}}]
        benchrun.write(f"{name}.json", result(*[metric(row, {"a": tight(9)}) for row in rows], systems=systems))
    text = benchrun("compare", "old.json", "new.json").stdout
    assert "old: 550" in text and "new: 560" in text and "Card" not in text
    assert "t - Read: only old (9.000 GB/s); lost by new" in text
    benchrun("compare", "old.json", "new.json", "-o", "out.txt")
    assert (benchrun.folder / "out.txt").read_text() == text
    assert benchrun.json("compare", "old.json", "new.json", "--baseline", "new:a")["baseline"] == "new"


def test_text_names_benchruns_version_only_where_it_differs(benchrun):
    def compared(*releases):
        systems = [
            {"id": name, "details": {"benchrun_version": release}} for name, release in zip("ab", releases, strict=True)
        ]
        rows = result(metric("Copy", {"a": tight(9), "b": tight(9)}), systems=systems)
        return benchrun("compare", benchrun.write("r.json", rows)).stdout

    assert "a: 0.1.0" in compared("0.1.0", "0.1.1") and "b: 0.1.1" in compared("0.1.0", "0.1.1")
    assert "0.1.0" not in compared("0.1.0", "0.1.0")


@pytest.mark.parametrize("prefix", ["", "a very long name of a machine "])
def test_many_identities_stay_within_the_width(benchrun, prefix):
    values = {f"{prefix}{i}": tight(5000 + 111 * i) for i in range(31)}
    text = benchrun("compare", benchrun.write("in.json", result(metric("A long name " * 8, values)))).stdout
    rows = text[: text.index("Geometric mean")]
    assert max(map(len, rows.splitlines())) <= 120
    assert all(str(5000 + 111 * i) in rows for i in range(31))


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--baseline", "z"], "no identity 'z'"),
        (["--threshold", "-1"], "--threshold"),
        (["--format", "csv"], "compare writes"),
        (["--only", "a"], "two identities"),
        (["--only", ""], "empty"),
        (["--test", "streem"], "did you mean 'stream'"),
        (["--metric", "nothing"], "matches no row"),
        (["--group", "a,b", "--group", "b"], "names b twice"),
        (["--chart", "pie"], "--chart"),
    ],
)
def test_wrong_usage(benchrun, options, message):
    source = benchrun.write("in.json", result(metric("m", {"a": 1, "b": 1}, test="stream")))
    assert message in benchrun("compare", source, *options, code=2).stderr


def test_by_quantity_knows_that_cl_mems_gigabytes_are_binary(benchrun):
    benchrun.write("ours.json", result(metric("Read", {"ours": 1000}, quantity="memory-read")))
    benchrun.write("cl-mem.txt", "Running read test.\n128 GB in 128.0 ms (1000.0 GB/s)\n")
    (row,) = benchrun.json("compare", "ours.json", "cl-mem.txt", "--by-quantity")["metrics"]
    assert row["against"]["cl-mem"]["ratio"] == pytest.approx(1.073741824)


def test_figures_without_trials_keep_their_rows_decimals(benchrun):
    benchrun.write("in.json", result(metric("FP64", {"a": 31.02, "b": 31.0})))
    assert "31.00" in benchrun("compare", "in.json").stdout


def test_by_quantity_converts_units_and_keeps_analogues_apart(compare, benchrun):
    read = {"quantity": "memory-read"}
    document = compare(
        metric("float", {"a": 900}, test="one", **read),
        metric("float4", {"a": 1000}, test="one", **read),
        metric("float8", {"a": {"value": 9000, "flags": ["impossible"]}}, test="one", **read),
        metric("Read", {"b": 1000}, unit="GiB/s", test="two", **read),
        metric("Lookalike", {"b": 1500}, test="two", details={"analogue": "Read"}, **read),
        metric("Quick", {"b": 1600}, test="two", options={"quick": "true"}, **read),
        metric("No quantity", {"b": 1700}, test="two"),
        options=["--by-quantity"],
    )
    assert [row["against"]["b"]["ratio"] for row in document["metrics"]] == [pytest.approx(1.073741824)] + [None] * 3
    text = benchrun("compare", "in.json", "--by-quantity").stdout
    assert "methods differ" in text and 'a from "one - float4"; b from "two - Read"' in text


def test_a_change_of_unit_takes_the_extremes_along(benchrun):
    for name, unit, size in [("a", "GB/s", 1), ("b", "MB/s", 1000)]:
        value = {"value": 5 * size, "details": {"min": 4 * size, "max": 6 * size}}
        benchrun.write(f"{name}.json", result(metric("Copy", {name: value}, unit=unit, key="copy", revision=1)))
    (row,) = benchrun.json("show", "a.json", "b.json")["metrics"]
    assert row["values"]["b"]["details"] == pytest.approx({"min": 4, "max": 6})


def test_a_normalized_row_forgets_its_true_unit(benchrun):
    row = metric("Read", {"a": 100, "b": 50}, quantity="memory-read", details={"true_unit": "GiB/s"})
    benchrun("export", benchrun.write("in.json", result(row)), "--normalize", "-o", "relative.json")
    assert benchrun.json("compare", "relative.json", "--by-quantity")["metrics"][0]["unit"] == "relative"


@pytest.mark.parametrize(
    ("row", "roof"),
    [
        (metric("Other", {"a": 1000}, quantity="memory-copy", details={"true_unit": "GiB/s"}), "1074"),
        (metric("Other", {"a": {"value": 7000, "details": {"cached": True}}}, quantity="memory-copy"), "900"),
    ],
    ids=["binary unit", "cached"],
)
def test_the_memorys_roof_is_the_memorys_true_rate(benchrun, row, roof):
    rows = [
        metric("FP32", {"a": 9000}, unit="GFLOPS", quantity="fp32"),
        metric("Read", {"a": 900}, quantity="memory-read"),
    ]
    page = benchrun("export", benchrun.write("in.json", result(*rows, row)), "--format", "html").stdout
    assert re.search(r"memory ([\d,]+)", page[page.index('id="roofline"') :])[1].replace(",", "") == roof


def test_anonymize_finds_the_secrets_in_lists(benchrun):
    details = {"cards": [{"uuid": "GPU-7f3a"}], "serials": ["1650723", 1650724], "workers": [{"host": "merlin"}]}
    source = benchrun.write("in.json", result(metric("m", {"a": 1}), systems=[{"id": "a", "details": details}]))
    assert benchrun.json("export", source, "--anonymize")["systems"][0]["details"] == {
        "cards": [{"uuid": "serial-1"}],
        "serials": ["serial-2", None],
        "workers": [{"host": "host-1"}],
    }


def test_groups_measure_the_drift_between_runs(compare):
    rows = [
        metric("drifts", dict(zip("abcdef", map(tight, [100, 110, 90, 95, 105, 92]), strict=True))),
        metric("falls", dict(zip("abcdef", [100, 100.2, 99.8, 90, 90.2, 89.8], strict=True))),
        metric("fails once", dict.fromkeys("abcde", 5) | {"f": FAILED}),
        metric("fails", dict.fromkeys("abc", 5) | {"e": FAILED}),
    ]
    assert against(compare(*rows), "d")["drifts"]["verdict"] == "worse"
    pooled = compare(*rows, options=["--group", "a,b,c", "--group", "new=d,e,f"])
    assert pooled["baseline"] == "a+b+c" and list(pooled["summary"]) == ["new"]
    found = against(pooled, "new")
    assert [row["verdict"] for row in found.values()] == ["inconclusive", "worse", "same", "lost"]
    assert found["falls"]["ratio"] == pytest.approx(0.9)
    assert pooled["metrics"][2]["values"]["new"]["flags"] == ["failed-runs"]
    assert math.isfinite(pooled["summary"]["new"]["measured_drift_percent"])


def test_a_source_name_groups_its_runs(benchrun):
    for name, level in [("old", 100), ("new", 80)]:
        benchrun.write(f"{name}.json", result(metric("m", dict(zip("abc", tight(level), strict=False)))))
    document = benchrun.json("compare", "old.json", "new.json", "--group", "old", "--group", "new")
    assert against(document, "new")["m"]["verdict"] == "worse"


def test_identical_published_runs_show_no_difference(benchrun):
    groups = ["--group", "a,b,c", "--group", "new=d,e,f"]
    verdicts = benchrun.json("compare", sample("published/gh200-a-to-f.txt"), *groups)["summary"]["new"]["verdicts"]
    assert verdicts["better"] == verdicts["worse"] == 0 and verdicts["same"] >= 20
