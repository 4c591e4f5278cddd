"""Planning, JSON lines, the stopping rule and what a run prints."""

import os
import pty

import pytest

from support.runner import json_rows, menu, only_value, printing, profile, suite, values

PRINT_WANTED = """echo "$* | $BENCHRUN_KEYS" >> ~/calls
for key in $BENCHRUN_KEYS; do echo "{\\"key\\":\\"$key\\",\\"value\\":1e9}"; done"""


def calls(benchrun):
    return (benchrun.folder / "calls").read_text().splitlines()


def test_a_run_keeps_every_trial_and_describes_the_system(benchrun):
    profile(benchrun, "t", 'echo "score: 10$BENCHRUN_TRIAL"')
    assert "101.5" in benchrun("run", "t", "--save", "my result").stdout
    second = benchrun.json("run", "t", "--save", "my result", "--trials", 3)
    assert only_value(second)["samples"] == [101, 102, 103]
    first, second = benchrun.json("show", "my result")["systems"]
    assert (first["id"], second["id"]) == ("a", "b")
    assert first["details"]["command"] == "benchrun run t --save 'my result'"
    assert {"Processor", "Memory"} <= first["hardware"].keys() and {"OS", "Kernel"} <= first["software"].keys()
    assert "exists already" in benchrun("run", "t", "--save", "my result", "--id", "a", code=1).stderr


def test_json_lines_become_rows_in_their_units(benchrun):
    lines = [
        {"key": "copy", "value": 2.5e9, "limit": 5e9, "verified": True, "details": {"min": 2e9, "shape": "x"}},
        {"key": "wait", "value": 3e-6},
        {"key": "fast", "value": 1.06e9, "limit": 1e9},
        {"key": "honest", "value": 1.04e9, "limit": 1e9, "flags": ["throttled"]},
        {"key": "half", "status": "unsupported", "reason": "no FP16"},
        {"key": "curve", "series": [1e9, 3e9]},
        {"key": "unplanned", "value": 1},
    ]
    rows = json_rows(
        {"Key": "copy", "Quantity": "memory-copy", "Revision": 2, "Analogue": "TRUE"},
        {"Key": "copy_mb", "From": "copy", "ResultScale": "MB/s"},
        {"Key": "wait", "ResultScale": "us", "ResultProportion": "LIB"},
        *["fast", "honest", "half", "curve"],
    )
    profile(benchrun, "t", f"echo '{{ chatter'\n{printing(*lines)}", rows)
    result = benchrun.json("run", "t")
    got = values(result, "key")
    assert [got["copy"][name] for name in ("value", "limit", "verified")] == [2.5, 5, True]
    assert got["copy"]["details"] == {"min": 2, "shape": "x"}
    assert (got["copy_mb"]["value"], got["copy_mb"]["details"]["min"], got["wait"]["value"]) == (2500, 2000, 3)
    assert (got["fast"]["flags"], got["honest"]["flags"]) == (["impossible"], ["throttled"])
    assert (got["half"]["status"], got["half"]["reason"], got["curve"]["series"]) == ("unsupported", "no FP16", [1, 3])
    row = result["metrics"][0]
    assert (row["quantity"], row["revision"], row["details"], len(got)) == ("memory-copy", 2, {"analogue": True}, 7)


def test_a_missing_or_malformed_line_fails_only_its_row(benchrun):
    profile(benchrun, "t", printing({"key": "a", "value": 1}, {"key": "b", "value": "x"}), json_rows("a", "b", "c"))
    got = values(benchrun.json("run", "t", code=1), "key")
    assert got["a"]["status"] == "ok"
    assert "malformed" in got["b"]["reason"] and "no result for 'c'" in got["c"]["reason"]


def test_a_line_that_is_not_json_says_so_unless_a_sound_one_has_its_key(benchrun):
    bad = [{"value": float("nan"), "key": key} for key in "abc"]
    profile(benchrun, "t", printing({"key": "b", "value": 1e9}, *bad, {"key": "c", "value": 1e9}), json_rows(*"abc"))
    got = values(benchrun.json("run", "t", code=1), "key")
    assert "malformed" in got["a"]["reason"] and "NaN" in got["a"]["reason"]
    assert (got["b"]["value"], got["c"]["value"]) == (1, 1)


def test_two_profiles_of_one_name_are_warned_of(benchrun):
    old, new = (profile(benchrun, f"{age}/t", PRINT_WANTED, json_rows("a")) for age in ("old", "new"))
    assert f"{new} has the name of {old}" in benchrun("run", old, new, "--dry-run").stderr
    assert "warning" not in benchrun("run", old, old, "--dry-run").stderr


def test_tmpdir_may_be_relative_and_is_named_if_it_is_missing(benchrun):
    profile(benchrun, "t", "echo score: 1 > $LOG_FILE")
    assert "TMPDIR" in benchrun("run", "t", env={"TMPDIR": "scratch"}, code=1).stderr
    (benchrun.folder / "scratch").mkdir()
    assert only_value(benchrun.json("run", "t", env={"TMPDIR": "scratch"}))["value"] == 1


def test_rows_printed_before_a_crash_fail_with_it(benchrun):
    profile(benchrun, "t", printing({"key": "a", "value": 1}) + "kill -SEGV $$", json_rows("a"))
    assert "signal 11" in only_value(benchrun.json("run", "t", code=1))["reason"]


def test_a_run_that_measures_nothing_fails(benchrun):
    profile(benchrun, "t", printing({"key": "a", "status": "unsupported", "reason": "no"}), json_rows("a"))
    assert "nothing was measured" in benchrun("run", "t", code=1).stderr


def test_only_noisy_rows_get_more_trials_up_to_a_cap(benchrun):
    body = """echo "$BENCHRUN_KEYS" >> ~/calls
echo '{"key":"steady","value":1}'; echo '{"key":"never","status":"unsupported","reason":"no"}'
echo "{\\"key\\":\\"noisy\\",\\"value\\":$BENCHRUN_TRIAL}" """
    profile(benchrun, "t", body, json_rows("steady", "noisy", "never"), info={"TimesToRun": 3})
    got = values(benchrun.json("run", "t"), "key")
    assert calls(benchrun) == ["steady noisy never"] + ["steady noisy"] * 2 + ["noisy"] * 3
    assert (len(got["steady"]["samples"]), len(got["noisy"]["samples"])) == (3, 6)
    assert len(values(benchrun.json("run", "t", "--trials", 4), "key")["noisy"]["samples"]) == 4


def test_a_noisy_log_gets_five_times_the_trials(benchrun):
    profile(benchrun, "t", 'echo "score: $BENCHRUN_TRIAL"', info={"TimesToRun": 3})
    assert len(only_value(benchrun.json("run", "t"))["samples"]) == 15


def test_a_lost_trial_is_made_up_for_and_flagged(benchrun):
    profile(benchrun, "t", "[ $BENCHRUN_TRIAL = 2 ] || echo score: 5", info={"TimesToRun": 3})
    value = only_value(benchrun.json("run", "t", code=1))
    assert (value["samples"], value["flags"]) == ([5, 5, 5], ["failed-trials"])


def test_trials_go_round_the_tests_unless_they_have_hooks(benchrun):
    for name, hooks in [("a", {}), ("b", {"pre": "true"}), ("c", {})]:
        profile(benchrun, name, f"echo {name} >> ~/calls; echo score: 1", **hooks)
    suite(benchrun, "inner", "b", "c", "a")
    suite(benchrun, "outer", "a", "inner")
    benchrun("run", "outer")
    assert calls(benchrun) == list("abbcac")
    assert [entry["name"] for entry in benchrun.json("list", "results")["results"]] == ["outer"]


def test_quick_rows_are_marked(benchrun):
    profile(benchrun, "t", 'echo "score: $BENCHRUN_QUICK$BENCHRUN_TRIAL"', info={"TimesToRun": 5})
    result = benchrun.json("run", "t", "--quick")
    assert only_value(result)["samples"] == [11, 12] and "quick" in result["metrics"][0]["options"]


@pytest.fixture
def shoc(benchrun):
    options = [
        menu("benchmark", "FFT", "GEMM", "Bus", Role="SELECT"),
        menu("size", ("Auto", "auto"), ("Large", "4"), Role="SETTING", ArgumentPrefix="--size "),
        menu("seed", Role="SETTING", ArgumentPrefix="--seed="),
    ]
    rows = json_rows(
        {"Key": "fft", "When": "benchmark=FFT"},
        {"Key": "gemm", "When": "benchmark=GEMM", "DependsOn": "size"},
        {"Key": "bus", "When": "benchmark=Bus", "DependsOn": "NONE"},
    )
    profile(benchrun, "shoc-like", PRINT_WANTED, rows, info={"TimesToRun": 1}, settings={"Option": options})
    return lambda *options: {
        (row["key"], *row.get("options", {}).items())
        for row in benchrun.json("run", "shoc-like", *(f"--option={option}" for option in options))["metrics"]
    }


def test_selecting_options_share_one_process(benchrun, shoc):
    assert shoc() == {("fft",), ("gemm",), ("bus",)}
    assert shoc("Benchmark=fft", "shoc-like.benchmark=BUS") == {("fft",), ("bus",)}
    assert shoc("key=gemm,bus") == {("gemm",), ("bus",)}
    assert calls(benchrun) == ["--size auto | fft gemm bus", "--size auto | fft bus", "--size auto | gemm bus"]


def test_settings_enter_only_the_rows_that_depend_on_them(benchrun, shoc):
    seed, size = ("seed", "7"), ("size", "4")
    assert shoc("size=auto,Large", "seed=7") == {
        ("fft", seed),
        ("gemm",),
        ("bus",),
        ("fft", size, seed),
        ("gemm", size),
    }
    assert calls(benchrun) == ["--size auto --seed=7 | fft gemm bus", "--size 4 --seed=7 | fft gemm"]


@pytest.mark.usefixtures("shoc")
@pytest.mark.parametrize(
    ("words", "message"),
    [
        (["--option", "benchmrak=FFT"], "did you mean 'benchmark'"),
        (["--option", "benchmark=FFT,GEMN"], "did you mean 'GEMM'"),
        (["--option", "other.size=4"], "no test of this run has an option"),
        (["--option", "size"], "NAME=VALUE"),
        (["--option", "key=fft", "--option", "benchmark=Bus"], "nothing to run"),
        (["--trials", "0"], "--trials takes"),
        (["--api", "metal"], "opencl or cuda"),
        (["--save", "../x"], "cannot name a result"),
    ],
)
def test_wrong_usage_stores_nothing(benchrun, words, message):
    assert message in benchrun("run", "shoc-like", *words, code=2).stderr
    assert not benchrun.home.exists()


@pytest.mark.usefixtures("shoc")
def test_looking_before_running(benchrun):
    assert "did you mean 'shoc-like'" in benchrun("run", "shoc-lkie", code=1).stderr
    assert "--size 4" in benchrun("run", "shoc-like", "--dry-run", "--option", "size=4").stdout
    assert benchrun.json("run", "shoc-like", "--dry-run")["jobs"][0]["keys"] == ["fft", "gemm", "bus"]
    assert "shoc-like" in benchrun("list", "tests").stdout
    assert "Option size (Size)" in benchrun("info", "shoc-like").stdout
    assert [row["key"] for row in benchrun.json("info", "shoc-like")["rows"]] == ["fft", "gemm", "bus"]
    assert not benchrun.home.exists() and not (benchrun.folder / "calls").exists()


def test_a_terminal_gets_one_line_with_the_time_left(benchrun):
    profile(benchrun, "t", "sleep 0.15; echo score: 1")
    reader, terminal = pty.openpty()
    with benchrun.start("run", "t", stderr=terminal, stdout=terminal, env={"TERM": "xterm", "NO_COLOR": "1"}) as run:
        assert run.wait() == 0
    shown = b""
    while b"Saved as" not in shown:
        shown += os.read(reader, 65536)
    os.close(reader)
    os.close(terminal)
    assert b"\r[2/2] " in shown and b" left: t, trial 2" in shown and b"\033[1m" not in shown
    piped = benchrun("run", "t").stderr
    assert "[2/2] t, trial 2: ok" in piped and "\033" not in piped
