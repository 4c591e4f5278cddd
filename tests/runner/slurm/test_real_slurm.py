"""Runs on a real Slurm with three nodes, whose GPUs are made up."""

import collections
import contextlib
import json
import signal

import pytest

from support.cluster import lines, make_nodes, states, trial_counts
from support.runner import suite, wait_until
from support.slurm_rig import NODES, slurm_cluster

pytestmark = pytest.mark.full


@pytest.fixture
def slurm(benchrun):
    make_nodes(benchrun, *NODES)
    suite(benchrun, "pair", "t", "u")
    with slurm_cluster() as cluster:
        benchrun.env |= cluster.env
        yield cluster


@contextlib.contextmanager
def held(benchrun, node, *words):
    """Starts benchrun, and goes on when the node is in its third trial."""
    hold = benchrun.write(f"hold-{node}", "")
    with benchrun.start(*words) as process:
        try:
            wait_until(lambda: (benchrun.folder / f"held-{node}").exists() or process.poll() is not None)
            assert process.poll() is None, process.communicate()
            yield process
        finally:
            process.kill()
            hold.unlink()


def jobs(slurm, *options):
    return sorted(slurm("squeue", "-h", "-o", "%n %T", *options).splitlines())


def test_a_job_that_is_killed_midway_is_resumed_with_nothing_lost_or_doubled(benchrun, slurm):
    name = "it's 100%j $(new)"
    benchrun.write("score-n3-1", "300")
    words = ["--slurm", "--nodelist", "n[1-3]", "--save", name, "--sbatch=--time=5", "--sbatch=--comment=a b"]
    with held(benchrun, "n2", "run", "pair", *words, "--format", "json") as run:
        (job,) = slurm("squeue", "-h", "-w", "n2", "-o", "%i").split()
        shown = slurm("scontrol", "show", "job", job)
        assert all(part in shown for part in ["OverSubscribe=NO", "TimeLimit=00:05:00", "Comment=a b", "gpu:2"])
        slurm("scancel", job)
        stdout, stderr = run.communicate(timeout=60)
    assert run.returncode == 1 and f"n2: job {job} was cancelled; 0 of 2 devices finished" in stderr
    assert states(stdout) == {"n1": "done", "n2": "missing", "n3": "done"}
    assert trial_counts(benchrun, name)["n2-gpu0"] == [1, 1]

    slurm("scontrol", "update", "nodename=n2", "state=down", "reason=no power")
    assert "n2: the node is down (no power)" in benchrun("resume", name, code=1).stderr
    slurm("scontrol", "update", "nodename=n2", "state=resume")
    wait_until(slurm.is_idle)
    benchrun("resume", name)

    assert trial_counts(benchrun, name) == {f"{node}-gpu{index}": [2, 2] for node in NODES for index in (0, 1)}
    ran = collections.Counter(lines(benchrun, "trials"))
    assert ran == {f"{node} {node}-{index} {test}": 2 for node in NODES for index in (0, 1) for test in "tu"}
    assert jobs(slurm, "-t", "all") == ["n1 COMPLETED", "n2 CANCELLED", "n2 COMPLETED", "n3 COMPLETED"]
    assert "nothing to resume" in benchrun("resume", name).stderr
    findings = json.loads(benchrun("outliers", name, "--format", "json", code=3).stdout)["findings"]
    assert {(each["id"], each["kind"]) for each in findings} == {("n3-gpu1", "slow")}
    assert len(list(benchrun.home.glob("results/*/.slurm-*/n?.log"))) == 3


def test_ctrl_c_cancels_the_jobs_of_a_partition_and_no_other(benchrun, slurm):
    name = "back\\slash %j"
    slurm("sbatch", "-p", "new", "-w", "n3", "--exclusive", "-o", "/dev/null", "--wrap", "sleep 100")
    with held(benchrun, "n2", "run", "pair", "--slurm", "--partition", "new", "--save", name) as run:
        wait_until(lambda: jobs(slurm) == ["n2 RUNNING", "n3 PENDING", "n3 RUNNING"])
        run.send_signal(signal.SIGINT)
        assert run.wait(timeout=60) == 130
        wait_until(lambda: jobs(slurm) == ["n3 RUNNING"])
    assert trial_counts(benchrun, name) == {"n2-gpu0": [1, 1], "n2-gpu1": [0, 0]}


def test_resume_takes_up_the_jobs_of_the_default_partition(benchrun, slurm):
    holds = [benchrun.write(f"hold-{node}", "") for node in ("n1", "n2")]
    assert states(benchrun("run", "pair", "--slurm", "--no-wait", "--format", "json").stdout) == {
        "n1": "queued",
        "n2": "queued",
    }
    with benchrun.start("resume", "pair") as resume:
        assert any(line.startswith("[0/2]") for line in resume.stderr)
        for hold in holds:
            hold.unlink()
        resume.communicate(timeout=60)
    assert resume.returncode == 0 and jobs(slurm, "-t", "all") == ["n1 COMPLETED", "n2 COMPLETED"]
