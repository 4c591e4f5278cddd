"""The command line as a new user meets it: slips, empty answers, and what reaches the terminal."""

import pytest

from support import metric, result
from support.runner import device, machine, profile, script, wait_until


@pytest.fixture
def stocked(benchrun):
    benchrun.write("r.json", result(metric("Copy", {"a": 1, "b": 2, "c": 3}, key="copy", test="stream")))
    return benchrun


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ("comprae", "there is no command 'comprae'; did you mean 'compare'?"),
        ("manual", "there is no command 'manual'"),
        ("run t --trails=3", "Unknown option --trails=3; did you mean '--trials'?"),
        ("list --only a", "Unknown option --only"),
        ("compare r.json --test straem", "--test 'straem' matches no row of r; did you mean 'stream'?"),
        ("compare r.json --metric cpoy", "--metric 'cpoy' matches no row of r; did you mean 'copy'?"),
        ("compare r.json --only b,c --baseline a", "after --only, r has no identity 'a' (it has b, c)"),
        ("score r.json --only b,c --reference a", "after --only, r has no identity 'a' (it has b, c)"),
    ],
)
def test_a_slip_is_named(stocked, words, message):
    assert stocked(*words.split(), code=2).stderr.splitlines()[0] == f"benchrun: {message}"


def test_a_flag_follows_its_value(benchrun):
    benchrun.write("r.json", result(metric("Copy", {"a": [9, 9, 9], "b": [1, 1, 1]})))
    benchrun("compare", "r.json", "--fail-on-regression=True", code=3)
    benchrun("compare", "r.json", "--fail-on-regression=False", code=0)


def test_help_on_help_lists_the_commands(benchrun):
    assert benchrun("help", "--help").stdout == benchrun("--help").stdout


def test_resume_prints_one_document_however_much_it_had_to_do(benchrun):
    profile(benchrun, "t", "echo score: 1")
    for identity in "abc":
        benchrun("run", "t", "--id", identity)
    for identity in "ac":
        (benchrun.home / f"results/t/{identity}/journal-1.jsonl").unlink()
    assert [each["id"] for each in benchrun.json("resume", "t")["systems"]] == ["a", "c"]
    assert benchrun.json("resume", "t") == benchrun.json("show", "t")


def test_an_interrupted_resume_names_all_that_is_left(benchrun):
    machine(benchrun, device(0, "NVIDIA A100"))
    program = profile(benchrun, "t", "echo score: 1", about={"RequiresDevice": "opencl"}) / "t"
    for identity in "ab":
        benchrun("run", "t", "--id", identity)
        (benchrun.home / f"results/t/{identity}/journal-1.jsonl").unlink()
    script(benchrun, program, f"touch '{benchrun.folder}/begun'; sleep 60")
    with benchrun.start("resume", "t") as resume:
        wait_until((benchrun.folder / "begun").exists)
        resume.terminate()
        assert resume.communicate(timeout=60)[1].endswith("\n  benchrun resume t\n")


def test_logs_hold_no_control_character_and_an_empty_answer_says_so(benchrun):
    profile(benchrun, "t", r"printf 'a\033b\302\233c\0d\te\nscore: 1\n'")
    benchrun("run", "t", "--trials", 1)
    assert "\na b c d\te\n" in benchrun("logs", "t").stdout
    empty = benchrun("logs", "t", "--failed")
    assert (empty.stdout, empty.stderr) == ("", "t has no such trial.\n")


def test_a_row_that_the_baseline_lacks_is_shown_when_its_owners_fall_into_different_tables(benchrun):
    everywhere = metric("Copy", dict.fromkeys("abcdefghijkl", 1))
    benchrun.write("r.json", result(everywhere, metric("Rare", {"b": 777, "l": 888})))
    printed = benchrun("compare", "r.json").stdout
    assert printed.count("Copy") > 1 and "777" in printed and "888" in printed


def test_a_device_of_unknown_memory_is_not_said_to_have_none(benchrun):
    machine(benchrun, device(0, "NVIDIA A100"))
    assert benchrun("devices").stdout.splitlines()[1].split()[-3:] == ["gpu", "unknown", "1.0"]


@pytest.mark.parametrize("words", ["compare", "compare --format markdown", "export"])
def test_noise_does_not_bury_a_failure(benchrun, words):
    def remarks(noisy_rows):
        rows = [metric(f"Row {i}", {"a": [50, 100, 150], "b": [9, 9, 9]}) for i in range(noisy_rows)]
        rows.append(metric("Last", {"a": 1, "b": {"status": "failed", "reason": "it crashed"}}))
        done = benchrun(*words.split(), benchrun.write("r.json", result(*rows)))
        return done.stdout + done.stderr

    few, many = remarks(10), remarks(11)
    assert few.count("is flagged noisy") == 10 and "it crashed" in few
    assert "is flagged noisy" not in many and "11 values are flagged noisy" in many and "it crashed" in many
