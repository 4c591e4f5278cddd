"""--command: any program as a test, by its wall time or by a figure that it prints."""

import shutil
import signal

import pytest

from support.runner import only_value

RATE = ("--match", r"rate: ([0-9.]+)", "--unit", "GB/s")


def test_the_wall_time_is_finer_than_the_supervisors_ticks(benchrun):
    result = benchrun.json("run", "--command", "sleep 0.013", "--trials", 5)
    row, samples = result["metrics"][0], only_value(result)["samples"]
    assert (row["test"], row["unit"], row["proportion"]) == ("command", "Seconds", "LIB")
    assert min(samples) >= 0.013 and len(set(samples)) > 1
    assert any(0.002 < sample % 0.1 < 0.098 for sample in samples)


def test_it_is_shell_text_in_the_callers_folder_whose_files_are_no_hooks(benchrun):
    for name in ("pre.sh", "install.sh", "post.sh"):
        benchrun.write(name, "touch hooked; exit 1")
    benchrun.write("figure", "rate: 7\n")
    command = 'test "$LC_ALL $X" = "C é" && cat figure | sed s/7/7$BENCHRUN_TRIAL/'
    result = benchrun.json("run", "--command", command, *RATE, "--trials", 2, "--env", "X=é", env={"LC_ALL": "C"})
    assert only_value(result)["samples"] == [71, 72] and not (benchrun.folder / "hooked").exists()
    assert result["systems"][0]["software"]["Command"] == command
    assert command in benchrun("run", "--command", command, "--dry-run").stdout


@pytest.mark.parametrize(
    ("printed", "pattern", "expected"),
    [
        (r"printf 'rate: 1\nrate: 2.5\n'; echo rate: 3 >&2", r"rate: (\S+)", 2.5),
        ("echo rate: 3e2 >&2", r"rate: (\S+)", 300),
        (r"printf '\377\0\n12,34,56\r\n'", r"^\d+,(\d+),", 34),
        ("echo took 12. Done", r"took (\d+)", 12),
        ("echo 12.5 ms", r"(\d+) ms", "took only '5' of the number 12.5"),
        ("echo a 125 ms", r"a.*(\d+) ms", "took only '5' of the number 125"),
        ("echo rate: 1,234.5", r"rate: ([0-9.]+)", "took only '1' of the number 1,234.5"),
        ("echo rate: 1.5e+09", r"rate: ([0-9.]+)", "took only '1.5' of the number 1.5e+09"),
        ("echo 1.5e-03 ms", r"([0-9.]+) ms", "took only '03' of the number 1.5e-03"),
        ("echo rate: nan", r"rate: (\S+)", "'nan', which is not a number"),
        ("echo other", r"rate: (\S+)", "printed nothing that --match finds"),
        ("echo rate: 5; exit 3", r"rate: (\S+)", "exited with status 3: rate: 5"),
    ],
)
def test_the_figure_is_the_last_match_and_never_part_of_a_number(benchrun, printed, pattern, expected):
    failed = isinstance(expected, str)
    words = ("--command", printed, "--match", pattern, "--proportion", "HIB", "--trials", 1)
    value = only_value(benchrun.json("run", *words, code=int(failed)))
    assert expected in value["reason"] if failed else value["value"] == expected


def test_the_rows_of_different_commands_pair(benchrun):
    benchrun("run", "--command", "echo rate: 100", *RATE, "--save", "old")
    benchrun("run", "--command", "echo 50000", "--match", r"(\d+)", "--unit", "MB/s", "--save", "new")
    assert "0.500" in benchrun("compare", "old", "new", "--fail-on-regression", code=3).stdout


def test_it_resumes_from_the_stored_plan_in_its_own_folder(benchrun):
    benchrun.write("work/figure", "rate: 4")
    command = "if [ $BENCHRUN_TRIAL = 2 ] && [ ! -e go ]; then sleep 600; fi; cat figure"
    home, benchrun.folder = benchrun.folder, benchrun.folder / "work"
    with benchrun.start("run", "--command", command, *RATE, "--trials", 3) as process:
        next(line for line in process.stderr if "trial 1: ok" in line)
        process.send_signal(signal.SIGINT)
        assert process.wait() == 130
    benchrun.folder = home
    shutil.move(home / "work", home / "moved")
    assert "work, which has gone" in benchrun("resume", "command", code=1).stderr
    shutil.move(home / "moved", home / "work")
    benchrun.write("work/go", "")
    assert only_value(benchrun.json("resume", "command"))["samples"] == [4, 4, 4]


@pytest.mark.parametrize(
    ("words", "message"),
    [
        ((), "give TEST|SUITE|DIR... or --command"),
        (("--command", "sleep", "1"), "put it all in quotes"),
        (("--command", " "), "is empty"),
        (("cl-mem-style", "--match", "(1)"), "need --command"),
        (("--command", "true", "--unit", "ms"), "describe the figure of --match"),
        (("--command", "true", "--match", "(", "--unit", "ms"), "--match: "),
        (("--command", "true", "--match", "[0-9]+", "--unit", "ms"), "needs parentheses"),
        (("--command", "true", "--match", "(1)", "--unit", "points"), "needs --proportion"),
        (("--command", "true", "--match", "(1)", "--proportion", "up"), "--proportion takes"),
    ],
)
def test_wrong_usage_names_its_cause(benchrun, words, message):
    assert message in benchrun("run", *words, code=2).stderr
