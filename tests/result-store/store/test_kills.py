"""Commands that are killed with SIGKILL at seeded random moments, or that race each other."""

import json
import random
import re
import signal
import time

import pytest

from support import metric, result
from support.runner import is_running, only_value, profile, values, wait_until

TRIALS = [1, 2, 3]
KILLS = [3, pytest.param(50, marks=pytest.mark.full)]  # of each of the four commands
RUN = ("run", "one", "two", "--trials", len(TRIALS), "--save")


class Killer:
    """Kills commands, each at a random moment of the time that it takes when left alone."""

    def __init__(self, benchrun, seed):
        self.benchrun, self.draw, self.spans, self.kills = benchrun, random.Random(seed), {}, {}

    def __call__(self, *words):
        """Returns what the command printed. One that ends first counts as no kill, and tells its span."""
        command, start = words[0], time.monotonic()
        with self.benchrun.start(*words) as process:
            deadline = start + self.draw.random() * self.spans.get(command, float("inf"))
            while process.poll() is None and time.monotonic() < deadline:
                time.sleep(0.0002)
            process.kill()
            span = time.monotonic() - start
            messages = process.communicate()[1]
        if process.returncode == -signal.SIGKILL:
            self.kills[command] = self.count(command) + 1
            self.spans[command] *= 1.1  # so that the last moments stay within reach
        else:
            assert process.returncode == 0, messages
            self.spans[command] = span
        return messages

    def count(self, command):
        return self.kills.get(command, 0)


def stored(benchrun, name):
    """The result, or None if there is none of that name."""
    done = benchrun("show", name, "--format", "json", code=None)
    assert done.returncode == 0 or "there is no result" in done.stderr, done.stderr
    assert "damaged" not in done.stderr
    return json.loads(done.stdout) if done.returncode == 0 else None


def check_reported_trials(messages, document):
    reported = re.findall(r"\] (\w+), trial (\d+): ok", messages)
    got = values(document, "test") if document else {}
    assert all(int(trial) in got[test]["samples"] for test, trial in reported)
    return len(reported)


@pytest.mark.parametrize("kills", KILLS)
def test_run_and_resume(benchrun, kills):
    for name in ("one", "two"):
        profile(benchrun, name, "sleep 600 & echo $$ $! >> ~/pids; echo score: $BENCHRUN_TRIAL")
    benchrun.env["TMPDIR"] = str(benchrun.folder)
    kill, reported, number = Killer(benchrun, kills), 0, 0
    while min(kill.count("run"), kill.count("resume")) < kills:
        number += 1
        name = f"r{number}"
        messages = kill(*RUN, name)
        document = stored(benchrun, name)
        reported += check_reported_trials(messages, document)
        if document and "incomplete" in document["systems"][0]["details"]:
            reported += check_reported_trials(kill("resume", name), stored(benchrun, name))
            benchrun("resume", name)
            document = stored(benchrun, name)
        if document:
            assert [value["samples"] for value in values(document, "test").values()] == [TRIALS, TRIALS]
            assert "incomplete" not in document["systems"][0]["details"]
    assert reported >= 2 * len(TRIALS)
    pids = (benchrun.folder / "pids").read_text().split()
    wait_until(lambda: not any(map(is_running, pids)))


@pytest.fixture
def fleet(benchrun):
    """Eight identities, in fleet.json."""
    benchrun.write("fleet.json", result(metric("Copy", {f"n{i}": [i, i + 1] for i in range(8)})))
    return benchrun.json("show", "fleet.json")["metrics"][0]["values"]


@pytest.mark.parametrize("kills", KILLS)
def test_import(benchrun, fleet, kills):
    kill, number = Killer(benchrun, kills), 0
    while kill.count("import") < kills:
        number += 1
        words = ("import", "fleet.json", "--save", f"r{number}")
        kill(*words)
        if part := stored(benchrun, words[-1]):
            assert part["metrics"][0]["values"].items() <= fleet.items()
        benchrun(*words)
        assert stored(benchrun, words[-1])["metrics"][0]["values"] == fleet


@pytest.mark.parametrize("kills", KILLS)
def test_rename(benchrun, fleet, kills):
    benchrun("import", "fleet.json", "--save", "here")
    kill, names = Killer(benchrun, kills), ["here", "there"]
    while kill.count("rename") < kills:
        kill("rename", *names)
        old, new = (stored(benchrun, name) for name in names)
        assert not (old and new) and (old or new)["metrics"][0]["values"] == fleet
        names = names[::-1] if new else names


def test_a_killed_run_leaves_no_temporary_folder(benchrun):
    profile(benchrun, "t", 'touch "$BENCHRUN_SCRATCH/file" ~/began; sleep 600')
    temporary = benchrun.folder / "tmp"
    temporary.mkdir()
    with benchrun.start("run", "t", env={"TMPDIR": str(temporary)}) as run:
        wait_until((benchrun.folder / "began").exists)
        assert list(temporary.rglob("file"))
        run.kill()
    wait_until(lambda: not list(temporary.iterdir()))


def test_of_two_resumes_at_once_one_is_refused(benchrun):
    wait = "[ $BENCHRUN_TRIAL = 2 ] && echo >> ~/arrived && until [ -e ~/go ]; do sleep 0.05; done"
    profile(benchrun, "t", f"{wait}\necho score: $BENCHRUN_TRIAL")
    with benchrun.start("run", "t", "--trials", 4, "--timeout", 100) as run:
        wait_until((benchrun.folder / "arrived").exists)
        run.kill()
    with benchrun.start("resume", "t") as first, benchrun.start("resume", "t") as second:
        wait_until(lambda: first.poll() or second.poll())
        benchrun.write("go", "")
        assert {first.wait(), second.wait()} == {0, 1}
    assert only_value(benchrun.json("show", "t"))["samples"] == [1, 2, 3, 4]
    assert len(list(benchrun.home.rglob("journal-*"))) == 2
