"""Mistakes in profiles, suites and command lines are named by the command that meets them."""

import pytest

from support import ROOT, metric, result
from support.runner import definition, device, json_rows, machine, menu, only_value, printing, profile, suite

SCORE = "echo score: 5"


def parser(**members):
    return {"ResultsParser": {"OutputTemplate": "score: #_RESULT_#"} | members}


def warnings(process):
    return [line for line in process.stderr.splitlines() if line.startswith("benchrun: warning")]


def test_every_command_names_what_check_does_and_still_runs(benchrun):
    results = parser(DivideResultsBy=2, ResultProportion="Lower", Quantity="memory_copy", ResultScale="gb/s")
    folder = profile(
        benchrun,
        "t",
        SCORE,
        results | {"ResultParser": ""},
        info={"TimesToRum": 3, "Timeout": [5, 6], "DisplayFormat": "BARS"},
        about={"RequiresRoot": "yes"},
        settings={"Option": menu("size", "1")},
    )
    own = warnings(benchrun("check", folder))
    for text in ("'DivideResultBy'", "'Lower'", "'memory-copy'", "'GB/s'", "'ResultsParser'", "'TimesToRun'"):
        assert sum(text in line for line in own) == 1, text
    assert len(own) == 9 and all(text in "".join(own) for text in ("<Timeout> comes again", "'BARS'", "'yes'"))
    assert warnings(benchrun("install", "t")) == warnings(benchrun("info", "t")) == own

    entries = [{"Test": "t", "OptionSelect": text} for text in ("sise = 1", "size = 1, size = 9")]
    both = warnings(benchrun("check", suite(benchrun, "s", *entries, API="cuda")))
    assert set(own) < set(both) and len(both) == len(own) + 3
    assert warnings(benchrun("run", "s", "--trials", 1)) == both
    assert warnings(benchrun("ab", "s", "--dry-run", "--side", "a", "--side", "b")) == both


def test_units_of_a_profile_s_own_and_the_built_in_profiles_are_no_mistake(benchrun):
    for unit in ("Frames Per Second", "Gb/s", "MiB/sec"):
        assert not warnings(benchrun("check", profile(benchrun, "t", SCORE, parser(ResultScale=unit))))
    folder = profile(benchrun, "t", SCORE, parser(ResultScale="GBs", Quantity="memory-copy"))
    assert "unit 'GBs'" in benchrun("check", folder).stderr
    assert not warnings(benchrun("check", ROOT / "profiles"))


def test_check_foresees_what_stops_a_run(benchrun):
    folder = profile(benchrun, "lost")
    assert "its program, lost, is not there" in benchrun("check", folder).stderr
    benchrun.write("profiles/lost/lost", SCORE)
    assert "not executable" in benchrun("check", folder).stderr
    profile(benchrun, "mute", SCORE, results=None)
    assert "mute cannot run" in benchrun("check", suite(benchrun, "s", "mute")).stderr
    definition(benchrun, "mute/downloads.xml", {"Downloads": {"Package": {"FileSize": 1}}})
    assert "neither <URL>" in benchrun("check", "s", code=1).stderr


def test_a_no_break_space_is_a_space(benchrun):
    machine(benchrun, device(0, "Big GPU", strength=2), device(1, "Card\u00a0X 580"))
    results = parser(OutputTemplate="my\u00a0score:\u00a0#_RESULT_#", ResultProportion="LIB\u00a0")
    profile(benchrun, "t", "echo my score: 5", results, about={"RequiresDevice": "opencl"})
    done = benchrun.json("run", "t", "--trials", 1, "--device", "card x\u00a0580")
    assert (only_value(done)["value"], done["metrics"][0]["proportion"]) == (5, "LIB")
    assert done["systems"][0]["device"]["name"].startswith("Card")


def test_a_repeated_option_is_named_and_the_last_wins(benchrun):
    machine(benchrun, device(0, "One GPU"), device(1, "Other GPU"))
    profile(benchrun, "t", SCORE, about={"RequiresDevice": "opencl"})
    done = benchrun("run", "t", "--device", 0, "--api=cuda", "--device=1", "--api", "opencl", "--dry-run")
    assert [line.split()[2] for line in warnings(done)] == ["--device", "--api"] and "Other GPU" in done.stdout
    assert not warnings(benchrun("run", "t", "--id", "--device", "--device", 0, "--env=A=1", "--env=B=1", "--dry-run"))
    sides = ["--side", "a", "--device", 0, "--side", "b", "--device", 1]
    assert not warnings(benchrun("ab", "t", "--dry-run", "--device", 0, *sides))


def test_any_id_can_be_selected(benchrun):
    ids = [
        "identity.json",
        "a,b",
        "x=1",
        "c:d",
        "-e",
        "..",
        "%41",
        "latest",
        "f/g",
        " h ",
        "i\tj",
        "#k",
        "slurm-1.json",
    ]
    profile(benchrun, "t", SCORE)
    for name in ids:
        benchrun("run", "t", "--trials", 1, f"--id={name}")
        assert [each["id"] for each in benchrun.json("show", f"t:{name}")["systems"]] == [name]
    assert [each["id"] for each in benchrun.json("export", "t", "--only", ",".join(ids[1:]))["systems"]] == ids[1:]
    benchrun("resume", "t")
    for name in ids:
        benchrun("remove", f"t:{name}")
    file = benchrun.write("r.json", result(metric("m", {"x=1": 1, "y": 2})))
    assert {each["id"] for each in benchrun.json("export", file, "--group", "x=1")["systems"]} == {"x=1", "y"}


def test_a_missing_dependency_can_be_ignored(benchrun):
    profile(benchrun, "t", SCORE, about={"SystemDependencies": "sh, optional.so"})
    assert "--ignore-dependencies" in only_value(benchrun.json("run", "t", code=1))["reason"]
    assert only_value(benchrun.json("run", "t", "--ignore-dependencies"))["value"] == 5
    benchrun("install", "t", "--ignore-dependencies")


@pytest.mark.parametrize(
    ("body", "results", "figure"),
    [
        (f"{SCORE}; exit 255", parser(), "5 points"),
        (printing({"key": "k", "value": 5e9}) + "exit 1", json_rows("k"), "5 GB/s"),
    ],
)
def test_a_figure_before_a_bad_exit_is_named_and_can_be_kept(benchrun, body, results, figure):
    profile(benchrun, "t", body, results)
    reason = only_value(benchrun.json("run", "t", "--trials", 1, code=1))["reason"]
    assert f"had printed {figure}" in reason and "--ignore-exit-status" in reason
    kept = only_value(benchrun.json("run", "t", "--trials", 1, "--ignore-exit-status"))
    assert (kept["value"], kept["flags"]) == (5, ["exit-status"])


@pytest.mark.parametrize("body", [f"{SCORE}; kill -9 $$", "exit 1", f"{SCORE}; absent-program"])
def test_a_crash_or_a_lack_of_figures_is_never_accepted(benchrun, body):
    profile(benchrun, "t", body)
    value = only_value(benchrun.json("run", "t", "--trials", 1, "--ignore-exit-status", code=1))
    assert value["status"] == "failed" and "--ignore-exit-status" not in value["reason"]


@pytest.mark.parametrize(
    "body",
    [
        "{ echo Interface not available.; echo hash 1000 per second; echo 0 errors; } > $LOG_FILE",
        "{ echo Interface not available.; echo 'max error: 1.5e-7'; echo bye; } >&2",
        "echo Interface not available.; echo 'warning: cannot set the locale' >&2",
    ],
)
def test_the_reason_quotes_the_error(benchrun, body):
    profile(benchrun, "t", f"{body}; exit 1")
    assert only_value(benchrun.json("run", "t", "--trials", 1, code=1))["reason"].endswith(": Interface not available.")


def test_a_command_s_figure_is_in_the_unit_that_it_prints(benchrun):
    words = ["--match", "rate ([0-9.]+)", "--unit", "MB/s", "--trials", 1]
    assert only_value(benchrun.json("run", "--command", "echo rate 2 GB/s", *words))["value"] == 2000
    assert "in ms" in only_value(benchrun.json("run", "--command", "echo rate 2 ms", *words, code=1))["reason"]
    assert "unit gb/s" in benchrun("run", "--command", "true", "--match", "(1)", "--unit", "gb/s", code=2).stderr
