"""OpenCL drivers that crash or hang while listing devices, fail a build or run out of memory."""

import shutil
from pathlib import Path

import pytest

from support import SANITIZER_EXIT
from support.cluster import fake_slurm
from support.kernels import FAKES
from support.runner import machine, profile, values

BROKEN = FAKES / "libbroken-icd.so"


@pytest.fixture
def vendors(benchrun):
    """The folder of ICD files that the loader reads. It names the broken driver."""
    profile(benchrun, "plain", "echo score: 1")
    machine(benchrun)
    del benchrun.env["BENCHRUN_KERNELS"]
    folder = benchrun.write("vendors/broken.icd", f"{BROKEN}\n").parent
    benchrun.env["OCL_ICD_VENDORS"] = str(folder)
    return folder


@pytest.fixture
def with_pocl(vendors):
    for file in Path("/etc/OpenCL/vendors").glob("*pocl*.icd"):
        shutil.copy(file, vendors)


def test_a_crashing_driver_does_not_hide_the_others(benchrun, with_pocl):
    done = benchrun("run", "clpeak-style", "--option", "key=launch_latency", "--quick", "--trials", 1)
    assert f"{BROKEN} crashed while listing" in done.stderr
    assert values(benchrun.json("show", "clpeak-style"), "test")["clpeak-style"]["value"] > 0


@pytest.mark.full
def test_a_hanging_driver_does_not_hide_the_others(benchrun, with_pocl):
    done = benchrun("devices", "--api", "opencl", env={"BROKEN_ICD": "hang", "BENCHRUN_DEVICES_TIMEOUT": "6"})
    assert f"{BROKEN} hung while listing" in done.stderr and "cpu" in done.stdout


@pytest.mark.parametrize(("fault", "reason"), [("crash", "killed by signal 11"), ("hang", "timed out")])
def test_the_only_driver_costs_only_the_tests_that_need_it(benchrun, vendors, fault, reason):
    env = {"BROKEN_ICD": fault, "BENCHRUN_DEVICES_TIMEOUT": "0.5" if fault == "hang" else "60"}
    assert reason in benchrun("devices", "--api", "opencl", env=env, code=1).stderr
    got = values(benchrun.json("run", "cl-mem-style", "plain", env=env, code=1), "test")
    assert got["cl-mem-style"]["status"] == "failed" and reason in got["cl-mem-style"]["reason"]
    assert got["plain"]["samples"] == [1, 1]


@pytest.mark.parametrize("words", [(), ("--device", "all"), ("--device", "all-gpus", "--parallel")])
def test_the_stored_reason_names_the_only_driver(benchrun, vendors, words):
    assert f"{BROKEN} crashed" in benchrun("run", "cl-mem-style", *words, code=1).stderr
    got = values(benchrun.json("run", "cl-mem-style", "plain", *words, code=1), "test")
    assert f"{BROKEN} crashed" in got["cl-mem-style"]["reason"]
    assert got["plain"]["samples"] == [1, 1]


def test_the_report_of_a_slurm_job_names_the_only_driver(benchrun, vendors):
    fake_slurm(benchrun, "n1")
    del benchrun.env["BENCHRUN_KERNELS"]
    assert f"{BROKEN} crashed" in benchrun("run", "t", "--slurm", code=1).stderr


@pytest.mark.parametrize(("fault", "reason"), [("no-compiler", "build"), ("small-memory", "memory")])
def test_a_driver_that_cannot_run_a_test_costs_only_that_test(benchrun, fault, reason):
    profile(benchrun, "plain", "echo score: 1")
    env = {
        "LD_PRELOAD": str(FAKES / "libopencl-faults.so"),
        "ASAN_OPTIONS": f"exitcode={SANITIZER_EXIT}:verify_asan_link_order=0",
        "OPENCL_FAULT": fault,
        "XDG_CACHE_HOME": str(benchrun.folder / "cache"),
    }
    words = ("shoc-style", "plain", "--option", "key=reduction", "--option", "size=4", "--device", "cpu")
    got = values(benchrun.json("run", *words, "--trials", 1, env=env, code=None), "test")
    assert "value" not in got["shoc-style"] and reason in got["shoc-style"]["reason"]
    assert got["plain"]["value"] == 1


def test_of_two_drivers_that_clash_one_is_named_and_the_other_is_used(benchrun, vendors):
    """As two builds of PoCL do."""
    (vendors / "broken.icd").unlink()
    for name in ("one", "other"):
        benchrun.write(vendors / f"{name}.icd", f"{shutil.copy(BROKEN, benchrun.folder / f'{name}.so')}\n")
    for file in Path("/etc/OpenCL/vendors").glob("*pocl*.icd"):
        shutil.copy(file, vendors)
    done = benchrun("devices", "--api", "opencl", env={"BROKEN_ICD": "clash"})
    assert done.stderr.count("crashed while listing its devices beside") == 1 and "cpu" in done.stdout
    assert "one.so" in done.stderr and "other.so" in done.stderr
