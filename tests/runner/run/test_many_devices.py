"""`run --device all`, in turn and together, and `--power`."""

import collections
import os
import signal

import pytest

from support.cluster import equip, gpu, lines, make_nodes, trial_counts
from support.runner import device, is_running, profile, wait_until

HOST = os.uname().nodename.partition(".")[0]
GPU_TEST = {"RequiresDevice": "opencl"}


@pytest.fixture(autouse=True)
def machine(benchrun):
    make_nodes(benchrun, "here")


def test_devices_run_in_turn_under_the_names_of_host_and_device(benchrun):
    systems = benchrun.json("run", "t", "--device", "all")["systems"]
    assert [each["id"] for each in systems] == [f"{HOST}-gpu0", f"{HOST}-gpu1", f"{HOST}-cpu0"]
    assert {each["details"]["concurrency"] for each in systems} == {"sequential"}
    assert lines(benchrun, "trials") == ["here here-0 t"] * 2 + ["here here-1 t"] * 2 + ["here  t"] * 2
    again = benchrun.json("run", "t", "--device", "all-gpus")["systems"]
    assert [each["id"] for each in again] == [f"{HOST}-gpu0-2", f"{HOST}-gpu1-2"]


def test_a_dry_run_lists_the_devices_that_would_run(benchrun):
    planned = benchrun.json("run", "t", "--device", "all-gpus", "--dry-run")
    assert not benchrun.home.exists()
    assert planned["jobs"] == benchrun.json("run", "t", "--dry-run")["jobs"]
    ran = benchrun.json("run", "t", "--device", "all-gpus")["systems"]
    assert planned["devices"] == [each["device"] for each in ran] and len(ran) == 2


def test_a_device_that_two_drivers_offer_runs_once(benchrun):
    other = {"platform_index": 1}
    devices = [
        device(0, "AMD Radeon (Mesa)", pci="0000:03:00.0", uuid="mesa"),
        device(1, "NVIDIA slice", pci="0000:04:00.0", uuid="slice-1"),
        device(2, "NVIDIA slice", pci="0000:04:00.0", uuid="slice-2"),
        device(3, "Plain twin"),
        device(4, "Plain twin"),
        device(5, "AMD EPYC (PoCL)", "cpu"),
        device(0, "AMD gfx1100", strength=2, pci="0000:03:00.0", uuid="rocm", **other),
        device(1, "AMD gfx1100", strength=2, pci="0000:05:00.0", **other),
        device(2, "Plain twin", **other),
        device(3, "Plain twin", **other),
        device(4, "AMD EPYC", "cpu", **other),
    ]
    equip(benchrun, "here", *devices)
    systems = benchrun.json("run", "t", "--device", "all", "--trials", "1")["systems"]
    names = collections.Counter(each["device"]["name"] for each in systems)
    assert names == {"AMD gfx1100": 2, "NVIDIA slice": 2, "Plain twin": 2, "AMD EPYC (PoCL)": 1}


def test_all_devices_is_no_excuse_for_a_dead_gpu(benchrun):
    equip(benchrun, "here", device(0, "AMD EPYC", "cpu"))
    assert "offers a GPU" in benchrun("run", "t", "--device", "all-gpus", code=1).stderr
    for name, number in [("vendor", "0x10de"), ("device", "0x2330"), ("class", "0x030200")]:
        benchrun.write(f"sys/bus/pci/devices/0000:3b:00.0/{name}", number)
    env = {"CUDA_VISIBLE_DEVICES": "0", "NVIDIA_VISIBLE_DEVICES": "all"}
    assert "0000:3b:00.0" in benchrun("run", "t", "--device", "all", env=env, code=1).stderr


def test_one_failing_device_fails_the_run_and_spares_the_others(benchrun):
    benchrun.write("score-here-0", "none")
    assert f"logs t:{HOST}-gpu0 --failed" in benchrun("run", "t", "--device", "all-gpus", code=1).stderr
    assert trial_counts(benchrun, "t")[f"{HOST}-gpu1"] == [2]


@pytest.mark.parametrize("number", [signal.SIGTERM, signal.SIGKILL])
def test_parallel_devices_run_stop_and_resume_together(benchrun, number):
    """No trial ends until `wanted` of them have begun. The GPUs have one UUID, as with some drivers."""
    body = """cd "$RIG"; echo $$ $BENCHRUN_DEVICE >> begun
        until [ "$(wc -l < begun)" -ge "$(cat wanted)" ]; do sleep 0.02; done; echo score: 1"""
    profile(benchrun, "t", body, about=GPU_TEST)
    equip(benchrun, "here", gpu("here", 0), gpu("here", 1) | {"uuid": "here-0"})
    benchrun.write("wanted", "4")
    with benchrun.start("run", "t", "--device", "all", "--parallel", "--trials", "1", "--timeout", "20") as run:
        wait_until(lambda: len(lines(benchrun, "begun")) == 2)
        run.send_signal(number)
        errors = run.communicate(timeout=60)[1]
    assert number == signal.SIGKILL or errors.endswith("\n  benchrun resume t\n")
    assert not any(is_running(line.split()[0]) for line in lines(benchrun, "begun"))
    systems = benchrun.json("resume", "t")["systems"]
    assert [each["details"]["concurrency"] for each in systems] == ["parallel"] * 2
    assert {line.split()[1] for line in lines(benchrun, "begun")[2:]} == {"opencl:0:0", "opencl:0:1"}


def test_resume_knows_of_devices_that_had_no_turn(benchrun):
    hold = benchrun.write("hold-here", "")
    with benchrun.start("run", "t", "--device", "all", env={"BENCHRUN_COMMAND": "./benchrun"}) as run:
        wait_until((benchrun.folder / "held-here").exists)
        run.send_signal(signal.SIGINT)
        assert run.communicate(timeout=60)[1].endswith("\n  ./benchrun resume t\n")
    hold.unlink()
    benchrun("resume", "t")
    assert list(trial_counts(benchrun, "t").values()) == [[2]] * 3 and len(lines(benchrun, "trials")) == 6


def test_power_is_part_of_the_plan(benchrun):
    profile(benchrun, "t", 'echo "score: ${BENCHRUN_SUSTAIN_SECONDS-7}"')
    assert benchrun.json("run", "t")["metrics"][0]["values"]["a"]["value"] == 7
    benchrun("run", "t", "--power")
    (benchrun.home / "results/t/b/journal-1.jsonl").unlink()
    assert benchrun.json("resume", "t")["metrics"][0]["values"]["b"]["value"] == 2


@pytest.mark.parametrize("option", ["--parallel", "--nodelist=n1", "--no-wait"])
def test_options_that_would_do_nothing_are_refused(benchrun, option):
    assert option.partition("=")[0] in benchrun("run", "t", option, code=2).stderr
