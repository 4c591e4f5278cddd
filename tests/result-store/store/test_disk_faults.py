"""Disks that fill up, turn read-only or fail to sync at each step in turn, and readers that stop reading."""

import itertools
import os
import shutil
import signal

import pytest

from support import BUILD, SANITIZER_EXIT, metric, result
from support.runner import profile, values

CAUSES = {"full": "No space left on device", "read-only": "Read-only file system", "sync": "Input/output error"}
each_fault = pytest.mark.parametrize("fault", CAUSES)


def disk(folder, fault, after):
    return {
        "LD_PRELOAD": str(BUILD / "tests" / "fakes" / "libdisk-faults.so"),
        "ASAN_OPTIONS": f"exitcode={SANITIZER_EXIT}:verify_asan_link_order=0",
        "DISK_FAULT": fault,
        "DISK_FAULT_PATH": str(folder),
        "DISK_FAULT_AFTER": str(after),
    }


def failures(benchrun, fault, folder, *words):
    """Yields the messages of the command failing at its first step, its second, ..., until it succeeds."""
    for after in itertools.count():
        done = benchrun(*words, env=disk(folder, fault, after), code=None)
        if done.returncode == 0:
            assert after > 0
            return
        assert done.returncode == 1 and CAUSES[fault] in done.stderr and str(folder) in done.stderr, done.stderr
        yield done.stderr


def files(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


@pytest.fixture
def earlier(benchrun):
    """The files of r:old, which no fault may touch."""
    benchrun("import", benchrun.write("old.json", result(metric("Copy", {"old": 1}))), "--save", "r")
    return files(benchrun.home)


@each_fault
def test_a_run_stops_and_can_be_resumed(benchrun, earlier, fault):
    profile(benchrun, "t", "echo score: $BENCHRUN_TRIAL")
    identity = benchrun.home / "results" / "r" / "a"
    for messages in failures(benchrun, fault, benchrun.home, "run", "t", "--trials", 2, "--save", "r"):
        if identity.exists():
            kept = values(benchrun.json("show", "r:a"), "test").get("t", {}).get("samples", [])
            assert len(kept) == messages.count(": ok in")
            assert values(benchrun.json("resume", "r:a"), "test")["t"]["samples"] == [1, 2]
            shutil.rmtree(identity)
        assert files(benchrun.home) == earlier


@each_fault
def test_an_import_stops_and_can_be_repeated(benchrun, earlier, fault):
    words = ("import", benchrun.write("new.json", result(metric("Copy", {"x": 2, "y": 3}))), "--save", "r")
    for _ in failures(benchrun, fault, benchrun.home, *words):
        benchrun(*words)
        got = benchrun.json("show", "r")["metrics"][0]["values"]
        assert {name: value["value"] for name, value in got.items()} == {"old": 1, "x": 2, "y": 3}
        for name in "xy":
            shutil.rmtree(benchrun.home / "results" / "r" / name)
        assert files(benchrun.home) == earlier


def test_a_read_only_store_can_be_read_but_not_changed(benchrun, earlier):
    env = disk(benchrun.home, "read-only", 0)
    for words in [("rename", "r", "s"), ("rename", "r:old", "s:new"), ("remove", "r"), ("remove", "r:old")]:
        assert CAUSES["read-only"] in benchrun(*words, env=env, code=1).stderr
    assert "Copy" in benchrun("export", "r", env=env).stdout
    assert files(benchrun.home) == earlier


@each_fault
def test_an_export_is_whole_or_absent(benchrun, earlier, fault):
    target = benchrun.write("out/r.csv", "the good one")
    whole = benchrun("export", "r").stdout.encode()
    for _ in failures(benchrun, fault, target.parent, "export", "r", "-o", target):
        assert files(target.parent) in ({target: b"the good one"}, {target: whole})
    assert target.read_bytes() == whole


def test_an_export_keeps_the_permissions_of_the_file_that_it_replaces(benchrun, earlier):
    target = benchrun.write("r.csv", "shared with the group")
    target.chmod(0o664)
    with benchrun.start("export", "r", "-o", target, umask=0o077) as process:
        assert process.wait() == 0
    assert target.stat().st_mode & 0o777 == 0o664


PRINTERS = pytest.mark.parametrize("words", ["export r", "show r", "show r --format json", "list", "run t", "--help"])


@PRINTERS
@pytest.mark.parametrize("ignored", [False, True])
def test_a_closed_pipe_ends_quietly(benchrun, earlier, words, ignored):
    profile(benchrun, "t", "echo score: 1")
    reader, writer = os.pipe()
    os.close(reader)
    with benchrun.start(*words.split(), stdout=writer, restore_signals=not ignored) as process:  # Python ignores it
        os.close(writer)
        assert "benchrun:" not in process.communicate()[1]
    assert process.returncode == -signal.SIGPIPE


@PRINTERS
def test_output_to_a_full_disk_is_an_error(benchrun, earlier, words):
    profile(benchrun, "t", "echo score: 1")
    with open("/dev/full", "w") as full, benchrun.start(*words.split(), stdout=full) as process:
        assert process.communicate()[1].count(f"cannot write standard output: {CAUSES['full']}") == 1
    assert process.returncode == 1


def test_a_run_outlives_the_reader_of_its_progress(benchrun):
    profile(benchrun, "t", "while [ ! -e ~/go ]; do sleep 0.01; done; echo score: 1")
    with benchrun.start("run", "t") as run:
        run.stderr.readline()
        run.stderr.close()
        benchrun.write("go", "")
    assert values(benchrun.json("show", "t"), "test")["t"]["samples"] == [1, 1]
