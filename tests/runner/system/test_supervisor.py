"""Programs that misbehave, and runs that are cut off and resumed."""

import json
import os
import signal

import pytest

from support.runner import is_running, json_rows, only_value, printing, profile, values, wait_until

# One child in the group that ignores SIGTERM, and a grandchild in a session of its own.
STRAYS = """(trap '' TERM; exec sleep 600) & echo $! >> ~/pids
setsid sh -c 'trap "" TERM; sleep 600 & echo $! >> ~/pids; wait' &
while [ "$(wc -l < ~/pids)" -lt 2 ]; do sleep 0.01; done
echo $$ >> ~/pids
"""
STALL_IN_SECOND = """if [ $BENCHRUN_TRIAL = 2 ] && [ ! -e ~/go ]; then touch ~/stalled; sleep 600; fi
echo "score: $BENCHRUN_TRIAL" """


def strays(benchrun):
    file = benchrun.folder / "pids"
    return file.read_text().split() if file.exists() else []


def cut_off(benchrun, number, *words):
    stalled = benchrun.folder / "stalled"
    stalled.unlink(missing_ok=True)
    with benchrun.start(*words, env={"TMPDIR": str(benchrun.folder)}) as run:
        wait_until(stalled.exists)
        run.send_signal(number)
        return run.communicate()[1], run.returncode


@pytest.mark.parametrize(
    ("body", "reason"),
    [
        ("echo score: 1; echo out of luck >&2; exit 3", "exited with status 3: out of luck"),
        ("echo no such scene; exit 3", "exited with status 3: no such scene"),
        ("echo score: 1; kill -ABRT $$", "killed by signal 6"),
        ("echo something else", "no result was found"),
        ("read answer || exit 4", "exited with status 4"),
    ],
)
def test_a_failure_is_stored_and_the_run_goes_on(benchrun, body, reason):
    profile(benchrun, "bad", f"echo evidence; {body}")
    profile(benchrun, "good", "echo score: 2")
    got = values(benchrun.json("run", "bad", "good", code=1), "test")
    assert got["bad"]["status"] == "failed" and reason in got["bad"]["reason"]
    assert got["good"]["samples"] == [2, 2]
    logs = benchrun("logs", "bad:a", "--failed").stdout
    assert logs.splitlines().count("evidence") == 2 and "good" not in logs


def test_a_hang_times_out_and_is_given_up(benchrun):
    profile(benchrun, "t", "exec >&- 2>&-; sleep 600", info={"TimesToRun": 5})
    value = only_value(benchrun.json("run", "t", "--timeout", 0.1, code=1))
    assert (value["status"], value["reason"]) == ("timeout", "it timed out after 0.1 s")
    assert len(benchrun.json("logs", "t")["trials"]) == 2


@pytest.mark.parametrize(("ending", "status"), [("echo score: 1", "ok"), ("trap '' TERM; sleep 600", "timeout")])
def test_no_descendant_outlives_its_trial(benchrun, ending, status):
    profile(benchrun, "t", STRAYS + ending)
    result = benchrun.json("run", "t", "--trials", 1, "--timeout", 60 if status == "ok" else 1.5, code=None)
    assert only_value(result)["status"] == status
    assert len(strays(benchrun)) == 3 and not any(map(is_running, strays(benchrun)))


def test_no_descendant_outlives_a_killed_benchrun(benchrun):
    profile(benchrun, "t", STRAYS + "trap '' TERM; touch ~/stalled; sleep 600")
    cut_off(benchrun, signal.SIGKILL, "run", "t")
    assert len(strays(benchrun)) == 3
    wait_until(lambda: not any(map(is_running, strays(benchrun))))


def test_floods_and_binary_are_bounded(benchrun):
    flood = "head -c 30000000 /dev/zero; head -c 3000000 /dev/urandom >&2; printf '\\377\\033[2J\\n'"
    profile(benchrun, "t", f"{flood}; echo score: 7")
    value = only_value(benchrun.json("run", "t", "--trials", 1))
    assert (value["value"], value["flags"]) == (7, ["output-cut"])
    assert sum(file.stat().st_size for file in benchrun.home.rglob("*.log")) < 600_000
    logs = benchrun("logs", "t").stdout
    assert "left out" in logs and "score: 7" in logs and "\033" not in logs


def test_an_endless_flood_times_out(benchrun):
    profile(benchrun, "t", "yes")
    assert only_value(benchrun.json("run", "t", "--trials", 1, "--timeout", 0.2, code=1))["status"] == "timeout"


@pytest.mark.full
def test_a_log_file_cannot_fill_the_disk(benchrun):
    profile(benchrun, "t", 'truncate -s 100G "$LOG_FILE"; sleep 600')
    assert "wrote over 256 MB" in only_value(benchrun.json("run", "t", "--trials", 1, code=1))["reason"]


def test_programs_get_the_c_numeric_locale(benchrun):
    profile(benchrun, "t", '[ "$LC_NUMERIC.$LC_ALL" = C. ] && echo score: 1')
    benchrun("run", "t", env={"LC_ALL": "de_DE.UTF-8", "LC_NUMERIC": "de_DE.UTF-8"})


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_resume_finishes_the_plan(benchrun, number):
    profile(benchrun, "t", STALL_IN_SECOND, post="echo post >> ~/hooks", pre="echo pre >> ~/hooks")
    messages, code = cut_off(benchrun, number, "run", "t", "--trials", 3, "--save", "my run")
    orderly = number != signal.SIGKILL
    assert code == (128 + number if orderly else -number)
    assert ("benchrun resume 'my run:a'" in messages) == orderly
    assert only_value(benchrun.json("show", "my run"))["samples"] == [1]
    benchrun.write("go", "")
    assert only_value(benchrun.json("resume", "my run"))["samples"] == [1, 2, 3]
    assert (benchrun.folder / "hooks").read_text().split() == ["pre", *["post"] * orderly, "pre", "post"]
    assert "nothing to resume" in benchrun("resume", "my run:a").stderr


def test_a_trial_that_takes_the_machine_down_is_given_up(benchrun):
    profile(benchrun, "t", STALL_IN_SECOND)
    profile(benchrun, "other", "echo score: 1")
    for words in [("run", "t", "other", "--trials", 3), ("resume", "t"), ("resume", "t")]:
        cut_off(benchrun, signal.SIGKILL, *words)
    got = values(benchrun.json("resume", "t", code=1), "test")
    assert "went down in this trial 3 times" in got["t"]["details"]["failure"]
    assert (got["t"]["samples"], got["other"]["samples"]) == ([1], [1, 1, 1])


def test_resume_refuses_a_profile_that_measures_differently(benchrun):
    body = printing({"key": "a", "value": 1}) + STALL_IN_SECOND
    profile(benchrun, "t", body, json_rows("a"))
    cut_off(benchrun, signal.SIGINT, "run", "t")
    profile(benchrun, "t", body, json_rows({"Key": "a", "Revision": 2}))
    assert "no longer measures a" in benchrun("resume", "t", code=1).stderr
    profile(benchrun, "t", body, json_rows("a"), about={"Version": "2.0.0"})
    assert "now at 2.0.0" in benchrun("resume", "t", code=1).stderr


def test_closed_standard_files_do_not_reach_the_journal(benchrun):
    profile(benchrun, "t", "echo score: 1")
    with benchrun.start("run", "t", preexec_fn=lambda: (os.close(0), os.close(2))) as run:
        assert "points" in run.communicate()[0]
    shown = benchrun("show", "t", "--format", "json")
    assert (shown.stderr, only_value(json.loads(shown.stdout))["samples"]) == ("", [1, 1])


@pytest.mark.parametrize(("flags", "kept"), [(["stopped-early"], True), ([], False)])
def test_an_interrupted_trial_is_kept_only_if_its_program_says_so(benchrun, flags, kept):
    last_words = printing({"key": "a", "value": 2e9, "flags": flags})
    body = f"stop() {{\n{last_words}exit\n}}\ntrap stop TERM\necho 'progress: half way' >&2\nsleep 600 & wait"
    profile(benchrun, "t", body, results=json_rows("a"), info={"TimesToRun": 1})
    with benchrun.start("run", "t", "--save", "long") as run:
        assert any(line.endswith("trial 1: half way\n") for line in run.stderr)
        run.send_signal(signal.SIGINT)
        assert ("what it had measured is kept" in run.communicate()[1]) == kept
    assert run.returncode == 128 + signal.SIGINT
    assert [value["value"] for value in values(benchrun.json("show", "long")).values() if "value" in value] == [
        2
    ] * kept
