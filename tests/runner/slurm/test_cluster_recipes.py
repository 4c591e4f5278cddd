"""The scripts of docs/clusters.md, run as they are written, on made-up nodes."""

import itertools
import re
import shlex

import pytest

from support import BUILD
from support.cluster import fake_slurm, lines, make_nodes
from support.guides import run_script, scripts_of
from support.health_rig import card, files, install, perform
from support.runner import script, suite, wait_until
from support.slurm_rig import NODES, PATH, slurm_cluster

ACCEPTANCE, REPAIR, DRAIN, BASELINE, NIGHTLY = scripts_of("clusters.md")
FOUR = ["gpu01", "gpu02", "gpu03", "gpu04"]


def shell(benchrun, text, code):
    suite(benchrun, "cuda-suite", "t")
    return run_script(benchrun, text, code)


def four_nodes(benchrun, **options):
    """Each has two sound cards: GPU-gpu01-0, GPU-gpu01-1, ..."""
    fake_slurm(benchrun, *FOUR, gres="gpu:2", **options)
    for node in FOUR:
        equip(benchrun, node, 2)


def equip(benchrun, node, count):
    install(benchrun, *(card(index, uuid=f"GPU-{node}-{index}") for index in range(count)), node=node)


def test_the_acceptance_test_names_the_slow_gpu_and_passes_after_its_repair(benchrun):
    four_nodes(benchrun)
    perform(benchrun, "GPU-gpu03-1", speed=0.88)
    assert shell(benchrun, ACCEPTANCE, 3).endswith("fail: 1 of 8 devices: gpu03-gpu1 (slow)\n")
    perform(benchrun, "GPU-gpu03-1")
    assert shell(benchrun, REPAIR, 0).endswith("pass: 8 of 8 devices\n")
    shell(benchrun, re.sub("benchrun health .*", "", ACCEPTANCE), 0)
    assert (benchrun.folder / "acceptance.html").exists()


def test_the_acceptance_test_fails_cards_that_are_all_slow(benchrun):
    four_nodes(benchrun)
    for node, index in itertools.product(FOUR, (0, 1)):
        perform(benchrun, f"GPU-{node}-{index}", speed=0.4)
    assert "fail: 8 of 8 devices" in shell(benchrun, ACCEPTANCE, 3)


def test_a_node_that_is_short_of_gpus_fails_and_one_that_is_down_is_unknown(benchrun):
    four_nodes(benchrun, gpu04="down")
    equip(benchrun, "gpu01", 0)
    equip(benchrun, "gpu02", 1)
    for words in (["--slurm", "--level", "quick"], ["health"]):
        report = benchrun.json("health", *words, code=3)
        verdicts = {device["id"]: device["verdict"] for device in report["devices"]}
        assert verdicts == dict.fromkeys(["gpu02-gpu0", "gpu03-gpu0", "gpu03-gpu1"], "pass") | {
            "gpu01": "fail",
            "gpu02": "fail",
            "gpu04": "unknown",
        }


@pytest.mark.full
def test_slurm_drains_only_the_node_whose_gpu_fails(benchrun):
    """n1 is sound, n2 is slow, and n3 is busy. Slurm gives its program no variables but the node's name."""
    for index, node in enumerate(NODES):
        install(benchrun, card([1, 3, 2][index]), node=node)
    perform(benchrun, "GPU-3333", speed=0.88)
    files(benchrun, "nvml", processes=1)
    documented = benchrun.write("documented", DRAIN)
    documented.chmod(0o755)
    once = 'if rm "due-$SLURMD_NODENAME"; then . ./variables; BENCHRUN_HOME=$RIG/home-$SLURMD_NODENAME ./documented'
    program = script(benchrun, "check", f'cd {benchrun.folder}\n{once}; touch "done-$SLURMD_NODENAME"; fi')
    with slurm_cluster(f"HealthCheckProgram={program}", "HealthCheckInterval=2", "HealthCheckNodeState=IDLE") as slurm:
        variables = benchrun.env | {"PATH": f"{BUILD}:{PATH}", "SLURM_CONF": slurm.env["SLURM_CONF"]}
        exports = (f"export {name}={shlex.quote(text)}\n" for name, text in variables.items() if name.isidentifier())
        benchrun.write("variables", "".join(exports))
        for node in NODES:
            benchrun.write(f"due-{node}", "")
        wait_until(lambda: len(list(benchrun.folder.glob("done-*"))) == len(NODES))
        states = set(slurm("sinfo", "-h", "-N", "-o", "%N %T %E").splitlines())
    (drained,) = states - {"n1 idle none", "n3 idle none"}
    assert len(states) == 3 and re.fullmatch(r"n2 drained health-\d+ fail: 1 of 1 device: \S+ \(slow\)", drained)
    assert [path.parts[-3] for path in benchrun.folder.glob("home-*/results/health-*")] == ["home-n2"]
    assert {line.split()[0] for line in lines(benchrun, "trials")} == {"GPU-1111", "GPU-3333"}


def test_the_nightly_gate_trips_on_a_regression(benchrun):
    make_nodes(benchrun, "here")
    shell(benchrun, BASELINE, 0)
    shell(benchrun, NIGHTLY, 0)
    benchrun.write("score-here-0", "800")
    shell(benchrun, NIGHTLY, 3)
    assert "<failure" in (benchrun.folder / "verdict.xml").read_text()
