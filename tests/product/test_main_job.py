"""The README's main job, with the real kernels on the processor's OpenCL."""

import csv
import re
import shlex
import shutil
import subprocess
import sys

import pytest

from support import BUILD, ROOT
from support.kernels import WORKLOADS, cpu_name, keys_of


def test_two_runs_compare_and_export(benchrun):
    for name in ("result-a", "result-b"):
        done = benchrun("run", "cl-mem-style", "--quick", "--device", cpu_name(), "--save", name)
        assert "Benchmark: Copy" in done.stdout
    comparison = benchrun.json("compare", "result-a", "result-b")
    assert comparison["baseline"] == "result-a" and comparison["summary"]["result-b"]["shared"] == 3
    benchrun("export", "result-a", "result-b", "-o", "results.csv")
    with open(benchrun.folder / "results.csv", newline="") as file:
        rows = [row for row in csv.reader(file) if row[1:2] == ["HIB"]]
    assert len(rows) == 3 and all(float(cell) > 0 for row in rows for cell in row[2:])


def test_profiles_and_workloads_name_the_same_keys():
    asked = set()
    for path in (ROOT / "profiles" / "tests").glob("*/results-definition.xml"):
        if "benchrun-kernels" in path.with_name("test-definition.xml").read_text():
            for row in re.findall(r"<JsonResult>.*?</JsonResult>", path.read_text(), re.DOTALL):
                asked.add(re.findall(r"<(?:Key|From)>(.*?)<", row)[-1])
    assert asked == {key for workload in WORKLOADS for key in keys_of(workload)}


@pytest.mark.full
def test_the_readmes_first_commands(benchrun):
    """As written, through the launcher, but at small sizes."""
    block = re.search(r"```sh\n(.*?)```", (ROOT / "README.md").read_text(), re.DOTALL).group(1)
    commands = [shlex.split(line, comments=True) for line in block.splitlines() if line.startswith("./benchrun")]
    assert [words[1] for words in commands] == ["run", "run", "compare", "export"]
    for words in commands:
        small = ["--quick", "--trials", "1", "--device", cpu_name()] if words[1] == "run" else []
        env = benchrun.env | {"BENCHRUN_BUILD": str(BUILD)}
        done = subprocess.run(
            [ROOT / "benchrun", *words[1:], *small], cwd=benchrun.folder, env=env, capture_output=True
        )
        assert done.returncode == 0, done.stdout + done.stderr
    values = [row["values"]["a"] for row in benchrun.json("show", "result-a")["metrics"]]
    assert all(value["verified"] or value["status"] == "unsupported" for value in values)
    assert sum(value["verified"] for value in values) >= len(values) - 2  # PoCL lacks half precision
    assert (benchrun.folder / "results.csv").read_text().count("HIB") > 30


@pytest.mark.full
def test_the_benchmark_script_sets_our_figure_beside_clpeaks(benchrun):
    if not shutil.which("clpeak"):
        pytest.skip("clpeak is not installed")
    command = [sys.executable, ROOT / "tests" / "benchmarks" / "peers.py", "clpeak-style", "--option", "key=fp32"]
    command += ["--benchrun", BUILD / "benchrun", "--device", cpu_name(), "--trials", "1"]
    command += ["--peer", "clpeak", "--peer-option", "test=fp32"]
    table = subprocess.run(command, env=benchrun.env, capture_output=True, text=True, check=True).stdout
    ours, theirs, ratio = re.search(r"FP32 rate \| GFLOPS \|  \| (\S+) \| (\S+) clpeak \| (\S+) \|", table).groups()
    assert float(ratio) == pytest.approx(float(ours.replace(",", "")) / float(theirs.replace(",", "")), abs=0.02)
