"""The completions and the manual page, held against what --help says."""

import os
import pty
import re
import select
import shutil
import subprocess

import pytest

from support import BUILD, ROOT, metric, result

SCRIPTS = ROOT / "packaging" / "completions"
ODD_NAME = "odd $(name)"
SHELL_TIMEOUT_S = 60


def offered(benchrun, *words):
    """The kind of paths and the words that the program offers for the last of `words`."""
    paths, *lines = benchrun("__complete", *words).stdout.splitlines()
    return paths, [line.split("\t")[0] for line in lines]


def commands_of(benchrun):
    table = benchrun("--help").stdout.split("Commands:\n")[1].split("\n\n")[0]
    return [line.split()[0] for line in table.splitlines()]


def options_of(benchrun, command):
    table = benchrun(command, "--help").stdout.split("Options:\n")[1].split("\n\n")[0]
    return re.findall(r"^  (?:-\w, )?(--[-\w]+)", table, re.MULTILINE)


@pytest.fixture
def stocked(benchrun):
    benchrun.write("data.json", result(metric("Copy", {"a": 1, "b": 2})))
    benchrun("import", "data.json", "--save", "nightly")
    return benchrun


def test_every_command_and_option_is_offered_and_in_the_manual(benchrun):
    commands = commands_of(benchrun)
    assert {"run", "compare"} < set(commands) and offered(benchrun, "") == ("none", commands)
    page = benchrun("__manual", ROOT / "packaging" / "benchrun.1.in").stdout.replace("\\-", "-").replace("\\&", "")
    sections = {text.split()[0]: text for text in page.split("\n.SH EXIT")[0].split("\n.SS benchrun ")[1:]}
    assert list(sections) == commands
    for command in commands:
        options = options_of(benchrun, command)
        assert offered(benchrun, command, "--")[1] == options
        assert re.findall(r"^\\fB(?:-\w, )?(--[-\w]+)", sections[command], re.MULTILINE) + ["--help"] == options
    assert "--quick" in options_of(benchrun, "run") and not benchrun.home.exists()


def test_every_format_option_has_choices_and_they_are_accepted(stocked):
    for command in commands_of(stocked):
        if "--format" in options_of(stocked, command):
            assert "json" in offered(stocked, command, "--format", "")[1], command
    for command in ("compare", "export", "show"):
        for name in offered(stocked, command, "--format", "")[1]:
            stocked(command, "nightly", "--format", name)


@pytest.mark.parametrize(
    ("words", "paths", "expected"),
    [
        (["run", "cl-mem-s"], "folders", ["cl-mem-style"]),
        (["run", "stream", "--quick", "opencl-s"], "folders", ["opencl-suite"]),
        (["run", "--save", ""], "none", ["nightly"]),
        (["run", "--api="], "none", ["--api=opencl", "--api=cuda"]),
        (["run", "--trials", ""], "none", []),
        (["compare", "nightly:"], "files", ["nightly:a", "nightly:b", "nightly:latest"]),
        (["export", "-o", ""], "files", []),
        (["import", "--from", "hyp"], "none", ["hyperfine"]),
        (["resume", "n"], "none", ["nightly"]),
        (["resume", "nightly", ""], "none", []),
        (["rename", "nightly", ""], "none", []),
        (["list", "--format", "json", "r"], "none", ["results"]),
        (["show", "--", "--"], "files", []),
        (["show", "../x:"], "files", []),
        (["help", "resu"], "none", ["resume"]),
        (["nonsense", ""], "none", []),
    ],
)
def test_words(stocked, words, paths, expected):
    assert offered(stocked, *words) == (paths, expected)


@pytest.mark.full
def test_the_manual_page_formats_without_a_warning():
    if not shutil.which("man"):
        pytest.skip("man is not installed")
    page = BUILD / "packaging" / "benchrun.1"
    done = subprocess.run(["man", "--warnings", "-l", page], capture_output=True, text=True, check=True)
    assert done.stderr == "" and "--fail-on-regression" in done.stdout


# How to start each shell and load its script.
SHELLS = {
    "bash": (["--norc"], f"source '{SCRIPTS}/benchrun.bash'"),
    "zsh": (["-f"], f"fpath=('{SCRIPTS}' $fpath); autoload compinit; compinit -u -D; bindkey -e"),
    "fish": (["--no-config"], f"source '{SCRIPTS}/benchrun.fish'"),
}
# What is typed before Tab, and the last word afterwards.
TYPING = [
    ("compa", "compare"),
    ("run cl-mem-s", "cl-mem-style"),
    ("run --dry", "--dry-run"),
    ("compare nig", "nightly"),
    ("compare nightly:l", "nightly:latest"),
    ("export --format=mark", "--format=markdown"),
    ("export --output=dat", "--output=data.json"),
    ("show dat", "data.json"),
    ("show odd", ODD_NAME),
]


def read_until(terminal, pattern):
    seen = b""
    while not (found := re.search(pattern, seen)):
        assert select.select([terminal], [], [], SHELL_TIMEOUT_S)[0], seen
        chunk = os.read(terminal, 4096)
        if re.search(rb"\x1b\[0?c", chunk):  # newer shells wait for the terminal to say what it is
            os.write(terminal, b"\x1b[?62c")
        seen += chunk
    return found


@pytest.mark.full
@pytest.mark.parametrize("shell", SHELLS)
def test_the_tab_key(stocked, shell):
    if not shutil.which(shell):
        pytest.skip(f"{shell} is not installed")
    stocked.write(ODD_NAME, "")
    stocked.write("bin/last-word", '#!/bin/sh\nfor word; do :; done\nprintf "<<%s>>\\n" "$word"\n').chmod(0o755)
    (stocked.folder / "bin" / "benchrun").symlink_to(BUILD / "benchrun")
    env = stocked.env | {"PATH": f"{stocked.folder}/bin:{os.environ['PATH']}", "TERM": "xterm"}
    flags, setup = SHELLS[shell]
    terminal, theirs = pty.openpty()
    streams = dict.fromkeys(("stdin", "stdout", "stderr"), theirs)
    with subprocess.Popen(["setsid", "--ctty", shell, *flags, "-i"], cwd=stocked.folder, env=env, **streams) as process:
        try:
            os.write(terminal, f"{setup}; last-word ready\n".encode())
            read_until(terminal, rb"<<ready>>")
            for typed, expected in TYPING:
                # Ctrl-A goes to the start of the line.
                os.write(terminal, f"benchrun {typed}\t\x01last-word \n".encode())
                assert read_until(terminal, rb"<<(.*)>>").group(1).decode() == expected
        finally:
            process.kill()
            os.close(terminal)
            os.close(theirs)
