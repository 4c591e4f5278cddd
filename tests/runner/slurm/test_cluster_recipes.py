"""The scripts of docs/clusters.md, run as they are written, on made-up nodes."""

import re

from support.cluster import fake_slurm, make_nodes
from support.guides import run_script, scripts_of
from support.runner import suite

ACCEPTANCE, BASELINE, NIGHTLY = scripts_of("clusters.md")


def shell(benchrun, text, code):
    suite(benchrun, "cuda-suite", "t")
    return run_script(benchrun, text, code)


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
