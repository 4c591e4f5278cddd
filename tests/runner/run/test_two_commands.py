"""Commands that meet in one store lose and double nothing, and one that has died holds up no other."""

import os
import shutil
import signal
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager

import pytest

from support import metric, result
from support.runner import only_value, profile, wait_until

# It waits in its second trial until the test lets it go on.
HELD = """echo $BENCHRUN_TRIAL >> ~/calls
[ $(wc -l < ~/calls) = 2 ] && touch ~/held && until [ -e ~/go ]; do sleep 0.05; done
echo score: $((100 + BENCHRUN_TRIAL))"""
RUN = ("run", "t", "--save", "r", "--trials", 3)
AB = ("ab", "t", "--save", "r", "--trials", 3, "--side", "a", "--side", "b")


@contextmanager
def held(benchrun, words=RUN):
    profile(benchrun, "t", HELD)
    with benchrun.start(*words) as process:
        try:
            wait_until((benchrun.folder / "held").exists)
            yield process
        finally:
            benchrun.write("go", "")


def finish(benchrun, process):
    benchrun.write("go", "")
    return process.communicate()[1]


def calls(benchrun):
    return (benchrun.folder / "calls").read_text().split()


@pytest.mark.parametrize(("words", "trials"), [(RUN, 3), (AB, 8)])
def test_a_live_run_is_not_resumed_renamed_or_removed(benchrun, words, trials):
    others = [("resume", "r"), ("resume", "r:a"), ("rename", "r", "s"), ("rename", "r:a", "z"), ("remove", "r")]
    with held(benchrun, words) as process, ThreadPoolExecutor(len(others)) as pool:
        for refused in pool.map(lambda other: benchrun(*other, code=1), others):
            assert f"still being written by process {process.pid}" in refused.stderr
        benchrun("import", benchrun.write("x.json", result(metric("m", {"x": 1}))), "--save", "r")
        benchrun("remove", "r:x")
        assert "Saved as" in finish(benchrun, process)
    assert len(calls(benchrun)) == trials and not list(benchrun.home.rglob(".lease"))
    benchrun("rename", "r", "s")


def test_a_suspended_run_is_alive_and_a_killed_one_is_not(benchrun):
    with held(benchrun) as process:
        process.send_signal(signal.SIGSTOP)
        refused = benchrun("resume", "r", code=None)
        process.kill()
    assert refused.returncode == 1
    assert only_value(benchrun.json("resume", "r"))["samples"] == [101, 102, 103]


@pytest.mark.parametrize("age_s", [60, 8, pytest.param(-3600, marks=pytest.mark.full)])
def test_a_run_whose_host_went_down_is_resumed(benchrun, age_s):
    """Nobody renews the lease in a copy, which is all that another host would see."""
    copy = benchrun.home / "results/copy"
    with held(benchrun):
        shutil.copytree(benchrun.home / "results/r", copy)
    os.utime(copy / "a/.lease", (time.time() - age_s,) * 2)
    assert only_value(benchrun.json("resume", "copy"))["samples"] == [101, 102, 103]


def test_a_run_that_was_taken_for_dead_stores_no_more(benchrun):
    lease = benchrun.home / "results/r/a/.lease"
    with held(benchrun) as process:
        lease.unlink()
        lease.write_text("another")
        assert "taken over" in finish(benchrun, process) and process.returncode == 1
    assert lease.read_text() == "another" and only_value(benchrun.json("show", "r"))["samples"] == [101]


@pytest.mark.parametrize("words", [RUN, AB])
def test_a_run_whose_folder_is_moved_stops_and_leaves_no_ghost(benchrun, words):
    with held(benchrun, words) as process:
        (benchrun.home / "results/r").rename(benchrun.home / "results/s")
        assert "moved or deleted" in finish(benchrun, process) and process.returncode == 1
    assert os.listdir(benchrun.home / "results") == ["s"]


def test_imports_at_once_add_each_run_once(benchrun):
    ids = [f"n{number}" for number in range(20)]
    file = benchrun.write("c.json", result(metric("m", dict.fromkeys(ids, 1))))
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda _: benchrun("import", file, "--save", "r"), range(4)))
    assert [each["id"] for each in benchrun.json("show", "r")["systems"]] == ids
