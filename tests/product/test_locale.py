"""A locale with a decimal comma changes nothing that benchrun reads, stores or prints."""

import random
import re
import subprocess

import pytest

from support import FIXTURES, metric, result
from support.runner import json_rows, printing, profile, values

pytestmark = pytest.mark.unsanitized  # glibc leaks its copy of $LOCPATH

PLAIN = {"LC_ALL": "C"}


@pytest.fixture(scope="module")
def comma(tmp_path_factory):
    folder = tmp_path_factory.mktemp("locale")
    made = subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", folder / "de_DE"], capture_output=True)
    if made.returncode != 0:
        pytest.skip("the sources of locales are not installed")
    env = {"LOCPATH": str(folder), "LC_ALL": "de_DE", "LANG": "de_DE"}
    assert subprocess.check_output(["/usr/bin/printf", "%.1f", "1"], env=env) == b"1,0"
    return env


def check_same(benchrun, comma, *words):
    plain, other = benchrun(*words, env=PLAIN), benchrun(*words, env=comma)
    assert re.search(r"\d", plain.stdout) and (plain.stdout, plain.stderr) == (other.stdout, other.stderr)


@pytest.mark.parametrize("seed", range(2))
def test_writing(benchrun, comma, seed):
    draw = random.Random(seed)
    levels = [10 ** draw.uniform(-4, 7) for _ in range(6)]
    rows = [metric(f"{x}", {side: [x * draw.uniform(0.9, 1.1) for _ in range(4)] for side in "ab"}) for x in levels]
    benchrun("import", benchrun.write("in.json", result(*rows)), "--save", "r", env=comma)
    for name in "json xml csv csv-long csv-trials text html markdown latex svg junit".split():
        check_same(benchrun, comma, "export", "r", "--format", name)
    check_same(benchrun, comma, "compare", "r", "--threshold", "1.5")
    assert benchrun.json("show", "r")["metrics"] == benchrun.json("show", "in.json")["metrics"]


def test_reading(benchrun, comma):
    for folder in ("tools", "csv", "csv-long", "csv-trials", "text", "xml"):
        for path in (FIXTURES / folder).iterdir():
            check_same(benchrun, comma, "show", path, "--format", "json")


def test_running(benchrun, comma):
    profile(benchrun, "log", "/usr/bin/printf 'score: %.2f\\n' 1234.5")
    profile(benchrun, "lines", printing({"key": "a", "value": 2.5e9}), json_rows("a"))
    got = values(benchrun.json("run", "log", "lines", "--timeout", "60.5", env=comma), "test")
    assert (got["log"]["value"], got["lines"]["value"]) == (1234.5, 2.5)
