"""What a terminal shows: it fits the width, and a fold hides nothing that is not known to be the same."""

import re
import shlex

import pytest

from support import ROOT, metric, result
from support.h100 import FIVES, H100, WHOLE, h100
from support.runner import device, json_rows, machine, printing, profile
from support.terminal import on_terminal, unbroken

LONG = "显卡 NVIDIA GeForce RTX 4090 Founders Edition, cafe\u0301 🙂 " + "很长" * 25


def steady(level):
    return [level * factor for factor in (1, 1.001, 0.999, 1.0005, 0.9995)]


def alike(count, ids="ab"):
    return [metric(f"Level {i}", dict.fromkeys(ids, steady(100))) for i in range(count)]


def suite_runs(benchrun, runs):
    """Runs of the H100, whose rows have the names and units that their profiles give them."""
    tests = {row["test"] for row in H100}
    declared = {(test, row["key"]): row for test in tests for row in benchrun.json("info", test)["rows"]}
    document = h100(runs)
    for row in document["metrics"]:
        row |= {name: declared[row["test"], row["key"]][name] for name in ("description", "unit")}
    return document


def long_names():
    """Six dated runs, of which the last three are slow, with long text in every place that takes some."""
    ids = [f"{LONG} {i}" for i in range(6)]
    systems = [
        {"id": name, "timestamp": f"2026-01-0{i + 1}T00:00:00Z", "device": {"name": LONG}, "hardware": {LONG: name}}
        for i, name in enumerate(ids)
    ]
    slower = {name: steady(1e12 if i < 4 else 5e11) for i, name in enumerate(ids)}
    broken = {name: {"status": "failed", "reason": LONG} if i % 2 else [1, 2, 3] for i, name in enumerate(ids)}
    return result(metric(LONG, slower, unit=LONG, test=LONG), metric("x" * 200, broken), systems=systems, title=LONG)


@pytest.mark.parametrize("name", ["{}", "NVIDIA H100 80GB HBM3 in slot {}"])
def test_six_runs_of_one_h100_fit_a_screen_and_say_what_was_not_judged(benchrun, name):
    benchrun.write("six.json", suite_runs(benchrun, {name.format(run): part for run, part in FIVES.items()}))
    shown = on_terminal(benchrun, "compare", "six.json")
    assert len(shown.splitlines()) <= 22, shown  # the command and the next prompt take the other two
    assert shown.startswith("The systems are level")
    assert "Not judged: 44 of 109 rows" in shown and "65 rows are the same" in shown and "noisy: " in shown
    assert len(re.findall(r"[\d.]+ [=?]\n", on_terminal(benchrun, "compare", "six.json", "--all"))) == len(H100)
    assert benchrun("compare", "six.json", "--all").stdout == benchrun("compare", "six.json").stdout


@pytest.mark.parametrize("ids", ["ab", "acb", "acdefghijklmb"])
@pytest.mark.parametrize(
    ("ours", "theirs", "members", "words"),
    [
        (steady(100), steady(80), {}, r"Rows that differ .* Odd .*0\.800 (±\S+ worse|-)"),
        (steady(100), steady(125), {}, r"Rows that differ .* Odd .*1\.250 (±\S+ better|\+)"),
        (steady(100), None, {}, "Rows that differ .* Odd .*lost"),
        (
            steady(100),
            {"status": "timeout", "reason": "hung"},
            {},
            r"Odd .*lost .* b: t - Odd has no value \(timeout: hung",
        ),
        (
            steady(100),
            {"status": "unsupported", "reason": "no"},
            {},
            "Not judged.* (Odd .*unsupported|unsupported.*Odd)",
        ),
        (steady(100), [60, 100, 140], {}, "Not judged.* (Odd .*inconclusive|inconclusive.*Odd).* noisy"),
        (steady(100), 50, {}, r"Apart, but untested .* Odd .*0\.500"),
        (steady(100), 100, {}, "Not judged.* (Odd .*untested|untested.*Odd)"),
        (None, steady(100), {}, "Not judged.* no baseline value"),
        (steady(100), steady(50), {"proportion": None}, "Not judged.* unknown direction"),
        (steady(100), {"samples": steady(100), "flags": ["throttled"]}, {}, "b: t - Odd is flagged throttled"),
        ({"status": "failed", "reason": "crash"}, None, {}, r"a: t - Odd has no value \(failed: crash"),
    ],
)
def test_the_fold_hides_only_what_is_the_same(benchrun, ids, ours, theirs, members, words):
    values = {name: value for name, value in (dict.fromkeys(ids, ours) | {"b": theirs}).items() if value}
    benchrun.write("r.json", result(*alike(9, ids), metric("Odd", values, **members)))
    shown = unbroken(on_terminal(benchrun, "compare", "r.json"))
    assert re.search(words, shown), shown
    assert "Level" not in shown


def test_the_manual_shows_what_a_comparison_prints(benchrun):
    benchrun.write("h100.json", suite_runs(benchrun, {"quiet": ("rounds", slice(10)), "busy": WHOLE["a"]}))
    benchrun("import", "h100.json", "--save", "h100")
    example = (ROOT / "docs/comparing.md").read_text().split("```\n$ benchrun ")[1].split("```")[0]
    command, _, printed = example.partition("\n")
    assert on_terminal(benchrun, *command.split()) == printed


def test_many_findings_are_counted_by_kind_with_the_gravest_first(benchrun):
    rows = [
        metric(f"{flag} {i}", {"a": steady(100), "b": {"samples": steady(100), "flags": [flag]}})
        for flag in ("noisy", "throttled", "impossible")
        for i in range(5)
    ]
    failed = [metric(f"f{i}", {"b": {"status": "failed", "reason": "crash"}}) for i in range(11)]
    benchrun.write("r.json", result(*alike(1), *rows, *failed))
    shown = unbroken(on_terminal(benchrun, "compare", "r.json"))
    assert "3 more that failed impossible: 5 values, in b throttled: 5 values, in b noisy: 5 values, in b" in shown
    assert "b: the means leave out 5 rows flagged impossible" in shown


def test_a_loss_that_only_a_category_shows_is_not_folded(benchrun):
    def row(name, quantity, factor):
        noise = [1.02, 0.98, 1.01, 0.99, 1][len(name) % 5 :] + [1.02, 0.98, 1.01, 0.99, 1][: len(name) % 5]
        return metric(name, {"a": noise, "b": [factor * trial for trial in noise]}, unit="Score", quantity=quantity)

    slower = [row("c" * (i + 1), "fp32", 0.96) for i in range(10)]
    benchrun.write("r.json", result(*slower, *[row("m" * (i + 1), "memory-copy", 1.04) for i in range(10)]))
    assert re.search(r"Geometric means compute 0\.960 \S+ worse", unbroken(on_terminal(benchrun, "compare", "r.json")))


def test_a_fleet_shows_the_sides_that_differ_and_counts_the_rest(benchrun):
    ids = [f"node{i:02}" for i in range(30)]
    odd = metric("Odd", {name: steady(80 if name == "node17" else 100) for name in ids})
    benchrun.write("r.json", result(*alike(3, ids), odd))
    shown = on_terminal(benchrun, "compare", "r.json", "--fail-on-regression", code=3)
    assert re.findall(r"\n  (node\d+) ", shown) == ["node17"] and "28 other sides" in shown


def test_only_a_terminal_gets_prefixes_and_one_spelling_of_a_unit(benchrun):
    edges = metric("Edges", {"a": steady(24e9), "b": steady(12e9)}, unit="Edges/s")
    benchrun.write("r.json", result(edges, metric("Copy", {"a": steady(2), "b": steady(1)}, unit="GBPS")))
    for command in "compare", "show":
        shown, piped = on_terminal(benchrun, command, "r.json"), benchrun(command, "r.json").stdout
        assert re.search(r" 24(\.0+)? G ", shown) and "GB/s" in shown and "GBPS" not in shown
        assert " 24000000000 " in piped and "GBPS" in piped


def test_a_pcie_form_stands_beside_its_row_unless_it_has_trouble(benchrun):
    document = h100({"a": WHOLE["a"]})
    rows = {row["key"]: row["values"] for row in document["metrics"]}
    rows["scan_pcie"]["a"] = {"status": "failed", "reason": "crash"}
    rows["sort_pcie"]["a"]["flags"] = ["throttled"]
    rows["fft_dp"]["a"] = {"status": "unsupported", "reason": "no doubles"}
    benchrun.write("r.json", document)
    shown = on_terminal(benchrun, "show", "r.json")
    assert re.search(r"\n  fft_sp +8482 .* 138\.2\n", shown) and re.search(r"\n  bfs .* ~53\.65\n", shown)
    assert set(re.findall(r"\w+_pcie", shown)) == {"scan_pcie", "sort_pcie", "fft_dp_pcie"}
    assert "failed: crash" in shown and "throttled" in shown
    assert set(benchrun("show", "r.json").stdout.split()) >= set(rows)


@pytest.mark.parametrize("columns", [0, 30, 80, 132])
def test_long_and_wide_names_fit_and_are_not_cut(benchrun, columns):
    benchrun.write("r.json", long_names())
    benchrun("import", "r.json", "--save", "r")
    benchrun.write("pair.json", result(metric(LONG, {LONG: steady(1), LONG + "2": steady(2)}, unit=LONG)))
    machine(benchrun, device(0, LONG, uuid="GPU-" + "0" * 36, pci="0000:01:00.0"))
    for words in [
        *[(command, "r.json") for command in ("compare", "show", "audit", "outliers", "history", "health")],
        ("compare", "r.json", "--all"),
        ("compare", "pair.json"),
        ("compare", "pair.json", "--all"),
        ("score", "pair.json", "--reference", LONG),
        ("export", "r.json", "--format", "text"),
        ("list", "results"),
        ("devices",),
        ("show", LONG),
    ]:
        shown = on_terminal(benchrun, *words, columns=columns, code=None)
        assert shown.count("很") >= 25, words


def test_every_help_fits_and_its_examples_are_still_the_same_commands(benchrun):
    def examples(text):
        return [shlex.split(line) for line in text.replace("\\\n", "").splitlines() if line.startswith("  benchrun ")]

    overview = on_terminal(benchrun, "--help")
    commands = re.findall(r"^  (\S+)  ", overview, re.MULTILINE)
    assert {"ab", "compare", "run"} <= set(commands)
    for command in commands:
        shown, piped = on_terminal(benchrun, command, "--help"), benchrun(command, "--help").stdout
        assert examples(shown) == examples(piped)
        assert "".join(shown.replace("\\\n", "").split()) == "".join(piped.split())
    on_terminal(benchrun, "list")
    assert re.search(
        r"\n +fft_sp\n +Benchmark: FFT SP  GFLOPS  HIB  fft-fp32\n", on_terminal(benchrun, "info", "shoc-style")
    )


def test_a_run_names_the_row_being_measured(benchrun):
    rows = json_rows({"Key": "one", "Description": "First row"}, {"Key": "two", "Description": LONG + " end"})
    wait = (
        f"printf 'progress: %s\\ndriver chatter\\n' KEY >&2; until [ -e {benchrun.folder}/KEY ]; do sleep 0.02; done\n"
    )
    steps = [wait.replace("KEY", key) + printing({"key": key, "value": 1}) for key in ("one", "two")]
    profile(benchrun, "t", "".join(steps), rows)
    cues = {b"First row": benchrun.folder / "one", b" end": benchrun.folder / "two"}
    shown = on_terminal(benchrun, "run", "t", "--trials", 1, "--timeout", 60, cues=cues)
    assert re.search(r"t, trial 1: First row\n.*t, trial 1: 显卡.*\.\.\..*长 end\n", shown, re.DOTALL), shown


def test_the_kernels_name_each_row_that_they_begin(benchrun):
    benchrun("run", "cl-mem-style", "--quick", "--trials", 1, "--device", "cpu", "--option", "key=copy")
    assert re.findall(r"^progress: (.*)", benchrun("logs", "cl-mem-style:a").stdout, re.MULTILINE) == ["memory_copy"]


def test_progress_is_not_taken_for_the_cause_of_a_failure(benchrun):
    profile(benchrun, "t", "printf 'out of memory\\nprogress: one\\n' >&2; exit 9", json_rows("one"))
    shown = on_terminal(benchrun, "run", "t", "--save", "a-result-with-a-long-name", code=1)
    assert "exited with status 9: out of memory" in unbroken(shown)
    assert "  benchrun logs a-result-with-a-long-name:a --failed\n" in shown


def test_ab_folds_as_compare_does(benchrun):
    profile(benchrun, "t", "echo score: 1")
    words = ("ab", "t", "--side", "old", "--side", "new")
    assert "1 row is the same" in on_terminal(benchrun, *words)
    assert re.search(r"points +1\.000", on_terminal(benchrun, "ab", "--all", *words[1:]))
