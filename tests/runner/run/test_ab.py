"""ab: sides in turn. The programs print their figures, so nothing here depends on the machine's load."""

import json
import signal

import pytest

from support.runner import device, json_rows, machine, profile, wait_until

# The machine's pace changes with every round, for all sides alike.
RATE = ("--command", "echo rate: $((RATE * (10 + BENCHRUN_TRIAL % 7)))", "--match", r"rate: (\d+)", "--unit", "GB/s")


def sides(*rates):
    return [
        word for name, rate in zip("abcdef", rates, strict=False) for word in ("--side", name, "--env", f"RATE={rate}")
    ]


def lines(benchrun, name):
    path = benchrun.folder / name
    return path.read_text().splitlines() if path.exists() else []


@pytest.mark.parametrize(("rate", "verdict", "code"), [(100, "same", 0), (104, "better", 0), (96, "worse", 3)])
def test_compare_and_resume_repeat_its_answer(benchrun, rate, verdict, code):
    answer = benchrun.json("ab", *RATE, *sides(100, rate), code=code)
    summary = answer["summary"]["b"]
    assert (summary["verdict"], summary["paired"], summary["geomean"]) == (verdict, True, pytest.approx(rate / 100))
    assert benchrun.json("compare", "command", "--fail-on-regression", code=code) == answer
    assert benchrun.json("resume", "command", code=code) == answer


def test_its_threshold_is_the_default_of_compare_and_the_reports(benchrun):
    text = benchrun("ab", "--threshold", 0.5, *RATE, *sides(100, 99), code=3).stdout
    assert benchrun("compare", "command").stdout == text and "counts from 0.5%" in text
    assert "<failure" in benchrun("export", "command", "--format", "junit").stdout
    assert benchrun.json("compare", "command", "--threshold", 2)["summary"]["b"]["verdict"] == "same"


def test_six_sides_and_a_result_of_its_own_each_time(benchrun):
    summary = benchrun.json("ab", *RATE, *sides(100, 100, 110, 100, 90, 101), code=3)["summary"]
    assert [side["verdict"] for side in summary.values()] == ["same", "better", "same", "worse", "same"]
    assert "Saved as a, b in command-2" in benchrun("ab", *RATE, *sides(1, 1)).stderr
    taken = benchrun("ab", "--save", "command", *RATE, "--side", "new", "--side", "f", code=1)
    assert "command:f exists already" in taken.stderr and len(benchrun.json("show", "command")["systems"]) == 6


def test_an_open_row_is_shown_and_trips_only_a_strict_gate(benchrun):
    steady = [f"k{i}" for i in range(30)]
    body = """for key in $BENCHRUN_KEYS; do
        value=100; [ $key = wild ] && value=$((100 + SWING * (BENCHRUN_TRIAL % 2 * 2 - 1)))
        echo "{\\"key\\":\\"$key\\",\\"value\\":$value}"; done"""
    profile(benchrun, "t", body, json_rows("wild", *steady))
    words = ("t", "--trials", 8, "--side", "a", "--env", "SWING=0", "--side", "b", "--env", "SWING=10")
    assert "1 of 31 rows: t - wild" in benchrun("ab", *words).stderr
    benchrun("ab", "--strict", "--save", "strict", *words, code=4)
    benchrun("resume", "strict", code=4)
    assert "overall verdict of b is still open" in benchrun("ab", "--option", "key=wild", *words, code=4).stderr


def test_a_row_far_from_a_verdict_yields_rounds_to_a_near_one_and_then_has_them_all(benchrun):
    body = """for key in $BENCHRUN_KEYS; do
        case $SIDE$key in bnear) swing=30;; bfar) swing=120;; *) swing=0;; esac
        [ -e ~/$SIDE$key ] && rm ~/$SIDE$key || { : > ~/$SIDE$key; swing=-$swing; }
        echo "{\\"key\\":\\"$key\\",\\"value\\":$((1000 + swing))}"; done"""
    profile(benchrun, "t", body, json_rows("near", "far", *(f"k{i}" for i in range(40))))
    benchrun("ab", "t", "--trials", 40, "--side", "a", "--env", "SIDE=a", "--side", "b", "--env", "SIDE=b")
    near, far = (row["values"]["b"]["trial_numbers"] for row in benchrun.json("show", "t")["metrics"][:2])
    assert near == list(range(2, near[-1] + 1)) and 21 < near[-1] < 38
    assert [number for number in far if 12 < number < 22] == [13, 17, 21]
    assert far[-3:] == [39, 40, 41]


def test_a_curve_runs_again_while_one_of_its_points_is_open(benchrun):
    line = '{"key":"wait","value":%d,"x":{"name":"Size","value":%d,"unit":"B"}}\\n'
    body = f"printf '{line}' $((RATE + (100 - RATE) * (BENCHRUN_TRIAL % 2) / 5)) 1 100 2"
    profile(benchrun, "t", body, json_rows("wait"))
    rows = benchrun.json("ab", "t", *sides(100, 80), code=3)["metrics"]
    assert [row["against"]["b"]["verdict"] for row in rows] == ["worse", "same"]


def test_a_budget_that_allows_no_pair_decides_nothing(benchrun):
    words = ("ab", "--budget", 0.001, "--command", "sleep 0.01", "--side", "a", "--side", "b")
    assert "larger --budget" in benchrun(*words, code=4).stderr


def test_a_side_that_fails_every_trial_is_named(benchrun):
    good, bad = ("--command", "true"), ("--command", "echo no such driver >&2; exit 9")
    message = "side b failed every trial: it exited with status 9: no such driver"
    assert message in benchrun("ab", "--side", "a", *good, "--side", "b", *bad, code=3).stderr
    assert message in benchrun("ab", "--side", "b", *bad, "--side", "a", *good, code=1).stderr


def test_quick_caps_no_trials_and_hooks_enclose_each_trial_of_a_parsed_log(benchrun):
    hooks = {name: f"echo {name} $RATE >> ~/calls" for name in ("pre", "post")}
    profile(benchrun, "t", "echo run $RATE >> ~/calls; echo score: $((RATE * BENCHRUN_QUICK))", **hooks)
    assert benchrun.json("ab", "t", "--quick", *sides(100, 50), code=3)["summary"]["b"]["geomean"] == pytest.approx(0.5)
    calls = lines(benchrun, "calls")
    assert len(calls) >= 2 * 4 * 3
    assert calls == [f"{name} {call.split()[1]}" for call in calls[::3] for name in ("pre", "run", "post")]


def test_sides_differ_by_device_and_api_and_twin_devices_tune_apart(benchrun):
    twins = [device(i, "Acme X", uuid=f"u{i}") for i in range(2)]
    machine(benchrun, *twins, device(0, "Acme X", api="cuda", uuid="u0"))
    body = 'echo "$BENCHRUN_DEVICE|$BENCHRUN_RETUNE|$BENCHRUN_VARIABLES" >> ~/calls; echo score: 1'
    profile(benchrun, "t", body, about={"RequiresDevice": "opencl, cuda"})

    def calls(*second):
        benchrun.write("calls", "")
        benchrun("ab", "t", "--retune", "--device", 0, "--side", "a", "--side", "b", *second)
        return [set(column) for column in zip(*(line.split("|") for line in lines(benchrun, "calls")), strict=True)]

    devices, words, tuned_by = calls("--device", 1)
    assert (devices, len(words), tuned_by) == ({"opencl:0:0", "opencl:0:1"}, 1, {"BENCHRUN_DEVICE_UUID "})
    assert calls("--api", "cuda")[::2] == [{"opencl:0:0", "cuda:0:0"}, {""}]
    missing = benchrun("ab", "t", "--save", "none", "--side", "a", "--side", "b", "--device", 7, code=2)
    assert "side b: " in missing.stderr and not (benchrun.home / "results" / "none").exists()


def test_an_interrupt_prints_the_answer_so_far_and_resume_goes_on_with_all_sides(benchrun):
    pause = "[ $RATE$BENCHRUN_TRIAL = 904 ] && touch paused && sleep 600; "
    words = ("--command", pause + RATE[1], *RATE[2:], "--format", "json", *sides(100, 90))
    with benchrun.start("ab", *words) as process:
        wait_until((benchrun.folder / "paused").exists)
        process.send_signal(signal.SIGINT)
        stdout, stderr = process.communicate()
    so_far = json.loads(stdout)["summary"]["b"]
    assert (process.returncode, so_far["verdict"], so_far["geomean"]) == (130, "inconclusive", pytest.approx(0.9))
    assert "resume command:a" in stderr
    (benchrun.folder / "paused").unlink()
    (benchrun.folder / "paused").symlink_to("nowhere/paused")
    benchrun("rename", "command:b", "elsewhere:b")
    assert "one of 2 sides, of which the result has 1" in benchrun("resume", "command", code=1).stderr
    benchrun("rename", "elsewhere:b", "command:b")
    assert benchrun.json("resume", "command:b", code=3)["summary"]["b"]["verdict"] == "worse"
    assert "unfinished" not in benchrun("show", "command").stderr


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("--command true", "needs two sides"),
        ("--command true --side a", "needs two sides"),
        ("--command true --side a --side=a", "two sides are named 'a'"),
        ("--command true --side a --side", "Missing argument for --side"),
        ("--command true --side --api --side b", "--side needs a name"),
        ("--command true --side a --side b --budget 5", "--budget holds for all sides"),
        ("--command true --side a --quick --side b", "--quick holds for all sides"),
        ("--side a --side b cl-mem-style", "tests go before the first --side"),
        ("--side a --command x --command y --side b", "--command twice"),
        ("--side a --command true --side b", "side b: there is nothing to run"),
        ("cl-mem-style --side a --side b --command true", "side b: --command takes the place of tests"),
        ("--command true --side a --side b --evn X=1", "Unknown option --evn"),
        ("--command true --side a --side b --env X", "side b: --env takes NAME=VALUE"),
        ("--command true --device all --side a --side b", "takes one device"),
        ("--command true --budget 0 --side a --side b", "--budget takes a number"),
    ],
)
def test_wrong_usage_names_its_cause_and_stores_nothing(benchrun, line, message):
    assert message in benchrun("ab", *line.split(), code=2).stderr
    assert not (benchrun.home / "results").exists()


def test_help_a_dry_run_and_completion_run_nothing(benchrun):
    assert "--budget" in benchrun("ab", "--side", "a", "--help").stdout
    plans = benchrun("ab", "--dry-run", "--side", "a", "--command", "./old", "--side", "b", "--command", "./new").stdout
    assert plans.index("./old") < plans.index("Side b") < plans.index("./new")
    assert "cuda" in benchrun("__complete", "ab", "--side", "a", "--api", "").stdout
    assert not (benchrun.home / "results").exists()
