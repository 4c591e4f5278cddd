"""`run --slurm` and its `resume`, against stand-ins for Slurm's commands."""

import shutil
import signal

import pytest

from support import BUILD
from support.cluster import equip, fake_slurm, gpu, lines, list_nodes, make_nodes, states, trial_counts
from support.runner import device, profile, wait_until

NODES = ["n1", "n2", "n3"]
RUN = ["run", "t", "--slurm", "--trials", "1"]


def submitted(benchrun):
    return [line.split()[0] for line in lines(benchrun, "submitted")]


def most_in_queue(benchrun):
    return max(int(line.split()[1]) for line in lines(benchrun, "submitted"))


def test_each_gpu_of_each_node_gets_an_identity(benchrun):
    fake_slurm(benchrun, *NODES)
    benchrun.write("outage", "")
    misleading = {"SQUEUE_PARTITION": "other", "SBATCH_CLUSTERS": "other", "SBATCH_EXPORT": "NONE"}
    result = benchrun.json(*RUN, "--parallel", "--id", "mon", env=misleading)
    found = {each["id"]: (each["details"]["host"], each["device"]["uuid"]) for each in result["systems"]}
    assert found == {f"mon-{node}-gpu{index}": (node, f"{node}-{index}") for node in NODES for index in (0, 1)}
    assert {each["details"]["concurrency"] for each in result["systems"]} == {"parallel"}


def test_a_second_run_adds_to_the_result_and_a_test_needs_no_device(benchrun):
    fake_slurm(benchrun, "n1", "n1-2")
    profile(benchrun, "t", "echo score: 1")
    assert benchrun(*RUN).stdout.split()[3:] == ["n1", "1", "done", "n1-2", "1", "done"]
    benchrun(*RUN, "--nodelist", "n1")
    assert trial_counts(benchrun, "t") == {"n1": [1], "n1-2": [1], "n1-3": [1]}


@pytest.mark.parametrize("source", ["sbatch", "accounting", "option"])
def test_the_submit_limit_is_kept(benchrun, source):
    fake_slurm(benchrun, *NODES)
    benchrun.write("limit", "3")
    if source == "accounting":
        benchrun.write("accounting", "\n50\n3\n")
    run = benchrun(*RUN, *(["--max-jobs", "2"] if source == "option" else []))
    assert "1 held back by the submit limit" in run.stderr
    assert (submitted(benchrun), most_in_queue(benchrun)) == (NODES, 3)
    assert len(lines(benchrun, "over-limit")) == (source == "sbatch")


def test_no_wait_leaves_the_rest_to_resume_which_adopts_the_queued_jobs(benchrun):
    fake_slurm(benchrun, *NODES)
    benchrun.write("limit", "3")
    frozen = benchrun.write("frozen", "")
    run = benchrun(*RUN, "--no-wait", "--format", "json", code=1)
    assert states(run.stdout) == {"n1": "queued", "n2": "queued", "n3": "missing"}
    assert "n3: it was held back by the submit limit; it never reported" in run.stderr
    benchrun.write("limit", "9")
    benchrun("resume", "t", "--no-wait")
    assert submitted(benchrun) == NODES and not lines(benchrun, "trials")
    frozen.unlink()
    benchrun("rename", "t", "renamed")
    for script in (benchrun.folder / "scripts").iterdir():
        script.write_text("exit 1")
    benchrun("resume", "renamed")
    assert len(trial_counts(benchrun, "renamed")) == 6


@pytest.mark.parametrize(("number", "cancelled"), [(signal.SIGINT, ["102", "103"]), (signal.SIGHUP, [])])
def test_ctrl_c_cancels_only_the_jobs_that_the_command_submitted(benchrun, number, cancelled):
    fake_slurm(benchrun, *NODES)
    benchrun.write("frozen", "")
    benchrun(*RUN, "--no-wait", "--max-jobs", "1", code=1)
    env = {"BENCHRUN_COMMAND": "./my tools/benchrun"}
    with benchrun.start("resume", "t", "--max-jobs", "9", env=env) as run:
        wait_until(lambda: len(submitted(benchrun)) == 3)
        run.send_signal(number)
        assert run.communicate(timeout=60)[1].endswith("\n  './my tools/benchrun' resume t\n")
    assert (run.returncode, lines(benchrun, "cancelled")) == (128 + number, cancelled)


def test_nodes_that_never_report_are_named_and_only_they_are_resumed(benchrun):
    nodes = [*NODES, "n4", "n5", "n6"]
    fake_slurm(benchrun, *nodes, n2="drained", n3="idle*", n6="idle~")
    fates = [benchrun.write("fate-n4", "TIMEOUT"), benchrun.write("fate-n5", "COMPLETED")]
    errors = benchrun(*RUN, "--sbatch=--time=1", code=1).stderr
    assert "benchrun: n2: the node is drained (bad fan); it never reported" in errors
    assert "benchrun: n3: the node is not responding" in errors
    assert "benchrun: n4: job 102 ran out of time; it never reported" in errors
    assert "benchrun: n5: it never reported" in errors
    list_nodes(benchrun, *nodes)
    for fate in fates:
        fate.unlink()
    benchrun("resume", "t", "--sbatch=--time=9")
    assert submitted(benchrun) == ["n1", "n4", "n5", "n6", "n2", "n3", "n4", "n5"]
    assert "\0--time=1\0--time=9\0" in lines(benchrun, "arguments")[0]
    assert len(lines(benchrun, "trials")) == 12


def test_a_job_that_can_never_start_is_cancelled(benchrun):
    fake_slurm(benchrun, "n1", "n2")
    benchrun.write("frozen", "")
    with benchrun.start(*RUN) as run:
        wait_until(lambda: len(lines(benchrun, "queue/102")) == 1)
        list_nodes(benchrun, "n1", "n2", n1="down*")
        stuck = lines(benchrun, "queue/102")[0].replace("Priority", "PartitionTimeLimit")
        benchrun.write("stuck", stuck + "\n").replace(benchrun.folder / "queue/102")
        errors = run.communicate(timeout=60)[1]
    assert "benchrun: n1: the node is down" in errors and "n2: job 102 could never start (PartitionTimeLimit)" in errors
    assert (run.returncode, sorted(lines(benchrun, "cancelled"))) == (1, ["101", "102"])


def test_a_node_short_of_gpus_is_named_until_they_are_back(benchrun):
    fake_slurm(benchrun, *NODES, "other")
    equip(benchrun, "n2", gpu("n2", 1) | {"device_index": 0})
    equip(benchrun, "n3", device(0, "AMD EPYC", "cpu"))
    equip(benchrun, "other", gpu("other", 0, "NVIDIA T4"))
    run = benchrun(*RUN, "--format", "json", code=1)
    assert states(run.stdout) == {"n1": "done", "n2": "missing", "n3": "missing", "other": "done"}
    assert "n2: it has 1 GPU, where its peers have 2" in run.stderr
    assert "n3: it has 0 GPUs, where its peers have 2" in run.stderr
    make_nodes(benchrun, "n2", "n3")
    benchrun.write("trials", "")
    benchrun("resume", "t")
    assert lines(benchrun, "trials") == ["n2 n2-0 t", "n3 n3-0 t", "n3 n3-1 t"]


def test_a_dead_gpu_is_no_cpu_run_even_with_no_healthy_peer(benchrun):
    fake_slurm(benchrun, "n1", "n2", gres="gpu:a100:2(S:0,1),gpu:t4:1,mps:400")
    equip(benchrun, "n1", device(0, "AMD EPYC", "cpu"))
    errors = benchrun(*RUN, code=1).stderr
    assert "n1: job 101 failed; no opencl driver offers a GPU, where Slurm lists 3" in errors
    assert "n2: it has 2 GPUs, where Slurm lists 3" in errors
    assert list(trial_counts(benchrun, "t")) == ["n2-gpu0", "n2-gpu1"]


def test_failed_tests_fail_the_run_but_are_not_missing(benchrun):
    fake_slurm(benchrun, "n1", "n2")
    benchrun.write("score-n2-1", "none")
    assert "n2: tests failed on 1 of 2 devices" in benchrun(*RUN, code=1).stderr
    assert "nothing to resume" in benchrun("resume", "t").stderr
    benchrun.write("score-n2-1", "900")
    benchrun("remove", "t:n2-gpu1")
    benchrun("resume", "t")
    assert lines(benchrun, "trials")[4:] == ["n2 n2-1 t"]


def test_users_text_stays_one_word(benchrun):
    fake_slurm(benchrun, "n1")
    text = "a b'\"; touch $(touch made) `touch made` made"
    home = benchrun.folder / f"{text}\n#SBATCH --nodes=2\n"
    benchrun.env["BENCHRUN_HOME"] = str(home)
    benchrun(*RUN, "--save", text, "--id", text, f"--sbatch=--comment={text}")
    assert list(trial_counts(benchrun, text)) == [f"{text}-n1-gpu0", f"{text}-n1-gpu1"]
    assert f"--comment={text}" in (benchrun.folder / "arguments").read_text().split("\0")
    assert not list(benchrun.folder.rglob("made"))


def test_a_dry_run_prints_the_scripts(benchrun):
    fake_slurm(benchrun, "n1", "n2", gres="gpu:8")
    printed = benchrun(*RUN, "--dry-run", env={"BENCHRUN_COMMAND": "./launcher"}).stdout
    for line in ["#SBATCH --exclusive\n", "#SBATCH --gres=gpu:8\n", "#SBATCH --mem=0\n", f"exec {BUILD}/benchrun "]:
        assert printed.count(line) == 2
    printed = benchrun(*RUN, "--dry-run", "--sbatch=--gpus=1", "--sbatch=--mem-per-cpu=1G").stdout
    assert "--gres" not in printed and "--mem=0" not in printed and "--gpus=1" in printed
    assert not submitted(benchrun) and not benchrun.home.exists()


def test_node_lists_are_expanded_even_without_slurm(benchrun):
    make_nodes(benchrun)
    benchrun.write("nodes", "g[09-10,7]\nr[1-2]n[1-2]x,g7\n")
    jobs = benchrun.json(*RUN, "--dry-run", "--nodelist", "./nodes", env={"PATH": ""})["jobs"]
    assert [job["node"] for job in jobs] == ["g09", "g10", "g7", "r1n1x", "r1n2x", "r2n1x", "r2n2x"]
    assert "sbatch is not on the PATH" in benchrun(*RUN, "--nodelist", "g7", env={"PATH": ""}, code=1).stderr


@pytest.mark.parametrize(
    ("option", "message"),
    [
        ("--nodelist=n[1-2]", "no node 'n2'"),
        ("--nodelist=n[3-1]", "rising range"),
        ("--nodelist=n[1", "not a node's name"),
        ("--nodelist=n1;id", "not a node's name"),
        ("--nodelist=n[0-999]x[0-999]", "more than 65536"),
        ("--nodelist=,", "names no node"),
        ("--partition=gpu", "no node in the partition 'gpu'"),
        ("--sbatch=30", "one option"),
        ("--sbatch=--job=x", "finds its jobs by their name"),
        ("--sbatch=-N2", "one node"),
        ("--max-jobs=0", "whole number"),
    ],
)
def test_wrong_usage_submits_and_stores_nothing(benchrun, option, message):
    fake_slurm(benchrun, "n1")
    assert message in benchrun(*RUN, option, code=2).stderr
    assert not submitted(benchrun) and not benchrun.home.exists()


def test_a_run_that_sbatch_refuses_outright_is_not_stored(benchrun):
    fake_slurm(benchrun, *NODES)
    benchrun.write("refusal", "sbatch: error: Invalid account\n")
    assert "nothing was stored: sbatch: error: Invalid account" in benchrun(*RUN, code=1).stderr
    assert not (benchrun.home / "results/t").exists()


def test_a_damaged_batch_is_reported(benchrun):
    fake_slurm(benchrun, "n1")
    benchrun(*RUN, "--no-wait")
    (path,) = benchrun.home.glob("results/t/slurm-*.json")
    path.write_text(path.read_text().replace('"n1"', '"../n1"'))
    assert f"{path}: the node '../n1'" in benchrun("resume", "t", code=1).stderr


def test_a_damaged_batch_leaves_its_identities_to_the_nodes(benchrun):
    fake_slurm(benchrun, "n1")
    profile(benchrun, "t", 'echo "${SLURMD_NODENAME-login}" >> "$RIG/trials"; echo score: 1')
    benchrun(*RUN)
    (benchrun.home / "results/t/n1/journal-1.jsonl").unlink()
    (path,) = benchrun.home.glob("results/t/slurm-*.json")
    path.write_text("{")
    assert str(path) in benchrun("resume", "t", code=1).stderr
    assert lines(benchrun, "trials") == ["n1"]


def test_damage_to_an_identity_is_named(benchrun):
    fake_slurm(benchrun, "n1")
    benchrun(*RUN)
    benchrun.write("home/results/t/n1-gpu1/identity.json", "{")
    assert "n1-gpu1/identity.json" in benchrun("resume", "t").stderr


def test_an_empty_partition_variable_is_unset(benchrun):
    fake_slurm(benchrun, "n1")
    assert [job["node"] for job in benchrun.json(*RUN, "--dry-run", env={"SBATCH_PARTITION": ""})["jobs"]] == ["n1"]


def test_results_copied_from_the_nodes_merge(benchrun):
    make_nodes(benchrun, *NODES)
    for node in NODES:
        env = {"SLURMD_NODENAME": node, "BENCHRUN_HOME": str(benchrun.folder / node)}
        benchrun("run", "t", "--device", "all-gpus", env=env)
        shutil.copytree(benchrun.folder / node / "results/t", benchrun.folder / "copies" / node)
    for _ in range(2):
        benchrun("import", *(f"copies/{node}" for node in NODES), "--save", "fleet")
    assert list(trial_counts(benchrun, "fleet").values()) == [[2]] * 6
