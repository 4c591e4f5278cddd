"""`rerun` measures rows again into the same identity, and hides nothing of what they had before."""

import json
import signal

import pytest

from support import metric, result
from support.runner import device, json_rows, machine, only_value, printing, profile, suite, values, wait_until

GPU_TEST = {"RequiresDevice": "opencl"}
WRONG = {"key": "bad", "status": "failed", "reason": "element 7 differs", "flags": ["wrong-answer"]}


def prints(benchrun, good, bad, **members):
    lines = [{"key": "good", "value": good * 1e9}, bad if isinstance(bad, dict) else {"key": "bad", "value": bad * 1e9}]
    body = f'echo "$BENCHRUN_KEYS" >> ~/calls\n{printing(*lines)}'
    profile(benchrun, "t", body, json_rows("good", "bad"), **members)


def calls(benchrun):
    return (benchrun.folder / "calls").read_text().splitlines()


def files(benchrun):
    return {path: path.read_bytes() for path in benchrun.home.rglob("*") if path.is_file()}


def test_failed_rows_alone_are_replaced_and_a_wrong_answer_stays_a_finding(benchrun):
    prints(benchrun, 1, WRONG)
    profile(benchrun, "other", "echo other >> ~/calls; echo score: 5")
    benchrun("run", "t", "other", code=1)
    before = files(benchrun)
    prints(benchrun, 9, 2)
    rows = [row["values"]["a"] for row in benchrun.json("rerun", "t:a", "--failed")["metrics"]]
    assert calls(benchrun)[4:] == ["bad", "bad"]
    assert [(row["samples"], row["flags"]) for row in rows] == [
        ([1, 1], []),
        ([2, 2], ["rerun", "earlier-wrong-answer"]),
        ([5, 5], []),
    ]
    assert [path.name for path, text in before.items() if path.read_bytes() != text] == ["identity.json"]
    assert [trial.get("rerun") for trial in benchrun.json("logs", "t", "--test", "t")["trials"]][-3:] == [None, 1, 1]
    assert "nothing is run again" in benchrun("rerun", "t", "--failed").stderr and len(calls(benchrun)) == 6

    prints(benchrun, 3, 4)
    assert values(benchrun.json("rerun", "t:a", "t", "--trials", 3), "test")["other"]["flags"] == []
    for form in ("json", "xml"):
        benchrun("export", "t", "-o", f"out.{form}")
        benchrun("import", f"out.{form}", "--save", form)
        assert benchrun.json("show", form) == benchrun.json("show", "t") | {"title": form}
    bad = benchrun.json("show", "xml")["metrics"][1]["values"]["a"]
    assert bad["samples"] == [4] * 3 and [old.get("value") for old in bad["details"]["earlier"]] == [None, 2]
    (finding,) = benchrun.json("audit", "xml", code=None)["findings"]
    assert (finding["key"], finding["kind"]) == ("bad", "failed") and "element 7 differs" in finding["message"]
    assert "wrong answer before it was run again" in " ".join(benchrun("health", "xml", code=3).stdout.split())
    for form in ("html", "markdown", "latex"):
        assert (
            "run again (before: failed: element 7 differs; 2.000 GB/s)"
            in benchrun("export", "t", "--format", form).stdout
        )


def test_a_rerun_that_fails_replaces_a_good_value(benchrun):
    prints(benchrun, 1, 2)
    benchrun("run", "t")
    prints(benchrun, 1, WRONG)
    suite(benchrun, "s", "t")
    bad = values(benchrun.json("rerun", "t:a", "s", code=1), "key")["bad"]
    assert (bad["status"], bad["details"]["earlier"][0]["samples"]) == ("failed", [2, 2])


def test_a_log_s_trials_are_replaced_and_its_guessed_rows_go(benchrun):
    parsers = [{"OutputTemplate": f"{name}: #_RESULT_#", "ArgumentsDescription": name} for name in ("one", "two")]
    profile(benchrun, "t", "sleep 0.3; echo one: 5", {"ResultsParser": parsers})
    assert len(benchrun.json("run", "t", "--timeout", 0.01, "--trials", 1, code=1)["metrics"]) == 2
    assert only_value(benchrun.json("rerun", "t", "--failed", "--timeout", 100))["samples"] == [5]
    profile(benchrun, "t", "echo one: 7", {"ResultsParser": parsers})
    assert only_value(benchrun.json("rerun", "t", "profiles/t"))["samples"] == [7]


def test_a_row_that_lost_a_trial_counts_as_failed(benchrun):
    profile(benchrun, "t", "[ $BENCHRUN_TRIAL = 1 -a ! -e ~/mended ] || echo score: 5")
    benchrun("run", "t", "--trials", 2, code=1)
    benchrun.write("mended", "")
    value = only_value(benchrun.json("rerun", "t", "--failed"))
    assert (value["samples"], value["flags"]) == ([5, 5], ["rerun"])


def test_an_interrupted_rerun_is_resumed(benchrun):
    profile(benchrun, "t", "echo score: 1")
    benchrun("run", "t")
    profile(benchrun, "t", "touch ~/held; sleep 100")
    with benchrun.start("rerun", "t", "t") as rerun:
        try:
            wait_until((benchrun.folder / "held").exists)
            assert "still being written" in benchrun("rerun", "t", "t", code=1).stderr
        finally:
            rerun.send_signal(signal.SIGINT)
        assert "benchrun resume t:a" in rerun.communicate()[1]
    assert "unfinished" in benchrun("show", "t").stderr and "resume" in benchrun("rerun", "t", "t", code=1).stderr
    profile(benchrun, "t", "echo score: 2")
    assert only_value(benchrun.json("resume", "t"))["samples"] == [2, 2]
    assert not benchrun("show", "t").stderr


@pytest.mark.parametrize(("change", "reason"), [({"uuid": "u2"}, "different device"), ({"driver": "2.0"}, "driver")])
def test_another_device_or_driver_is_refused(benchrun, change, reason):
    machine(benchrun, device(0, "Big GPU", uuid="u1"))
    prints(benchrun, 1, WRONG, about=GPU_TEST)
    benchrun("run", "t", code=1)
    before = files(benchrun)
    machine(benchrun, device(0, "Big GPU", uuid="u1") | change)
    assert reason in benchrun("rerun", "t:a", "--failed", code=1).stderr and files(benchrun) == before


def test_what_cannot_be_run_again_is_refused(benchrun):
    profile(benchrun, "test", "echo score: 1")
    benchrun("run", "test", "--save", "r", "--id", "own")
    benchrun("ab", "test", "--save", "r", "--trials", 1, "--side", "old", "--side", "new", code=None)
    benchrun("import", benchrun.write("x.json", result(metric("m", {"x": 1}))), "--save", "r")
    before = files(benchrun)
    for words, code, reason in [
        ("r:own", 2, "--failed"),
        ("r --failed", 2, "name one identity"),
        ("r:own tset", 2, "did you mean 'test'"),
        ("r:old test", 1, "pairs"),
        ("r:x --failed", 1, "imported"),
    ]:
        assert reason in benchrun("rerun", *words.split(), code=code).stderr
    assert files(benchrun) == before
    file = benchrun.home / "results/r/own/identity.json"
    stored = json.loads(file.read_text())
    assert stored["version"] == 1
    stored["system"]["details"]["host"] = "elsewhere"
    file.write_text(json.dumps(stored))
    assert "host elsewhere" in benchrun("rerun", "r:own", "test", code=1).stderr


def test_a_curve_is_replaced_whole_and_its_points_keep_its_past(benchrun):
    def rerun(*lines, code=0):
        profile(benchrun, "t", printing(*lines), json_rows("bad"))
        shown = values(benchrun.json("rerun", "t", "t", code=code), "key")
        return {key: (value.get("value"), value["flags"][-1]) for key, value in shown.items()}

    def point(x, value):
        return {"key": "bad", "x": {"name": "Size", "value": x, "unit": "B"}, "value": value * 1e9}

    profile(benchrun, "t", printing(point(1, 1), point(2, 2)), json_rows("bad"))
    benchrun("run", "t")
    assert rerun(point(1, 5)) == {"bad@1": (5, "rerun")}
    assert rerun(WRONG, code=1) == dict.fromkeys(["bad@1", "bad@2"], (None, "rerun"))
    assert rerun(point(1, 6), point(2, 7)) == {
        "bad@1": (6, "earlier-wrong-answer"),
        "bad@2": (7, "earlier-wrong-answer"),
    }
