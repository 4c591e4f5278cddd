"""The scripts of docs/clusters.md, run as they are written, on made-up nodes."""

import re
import subprocess

from support import BUILD, ROOT
from support.cluster import fake_slurm, make_nodes
from support.runner import suite

ACCEPTANCE, BASELINE, NIGHTLY = re.findall(r"```sh\n(.*?)```", (ROOT / "docs/clusters.md").read_text(), re.DOTALL)


def shell(benchrun, text, code):
    suite(benchrun, "cuda-suite", "t")
    env = benchrun.env | {"PATH": f"{BUILD}:{benchrun.env['PATH']}"}
    run = subprocess.run(["sh", "-c", text], cwd=benchrun.folder, env=env, capture_output=True, text=True, check=False)
    assert run.returncode == code, run.stderr
    return run.stdout


def test_the_acceptance_test_names_the_slow_gpu_and_passes_after_its_repair(benchrun):
    fake_slurm(benchrun, "gpu01", "gpu02", "gpu03", "gpu04")
    fault = benchrun.write("score-gpu03-1", "300")
    assert set(re.findall(r"gpu\d+-gpu\d", shell(benchrun, ACCEPTANCE, 3))) == {"gpu03-gpu1"}
    fault.unlink()
    benchrun("remove", "acceptance:gpu03-gpu1")
    shell(benchrun, re.sub("benchrun run .*", "benchrun resume acceptance", ACCEPTANCE), 0)
    assert (benchrun.folder / "acceptance.html").exists()


def test_the_nightly_gate_trips_on_a_regression(benchrun):
    make_nodes(benchrun, "here")
    shell(benchrun, BASELINE, 0)
    shell(benchrun, NIGHTLY, 0)
    benchrun.write("score-here-0", "800")
    shell(benchrun, NIGHTLY, 3)
    assert "<failure" in (benchrun.folder / "verdict.xml").read_text()
