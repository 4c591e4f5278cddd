"""Other vendors' tools, unpacked into the tests' cache. Installing them would add drivers to the machine."""

import fcntl
import shutil
import subprocess
import sys

import pytest

from support import CACHE


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command[0]}: {(done.stderr or done.stdout)[:3000]}"
    return done.stdout


def unpacked(name, fill):
    """The folder `name`, which `fill` is called once to make."""
    folder = CACHE / "toolchains" / name
    folder.parent.mkdir(parents=True, exist_ok=True)
    with open(f"{folder}.lock", "w") as lock:
        fcntl.flock(lock, fcntl.LOCK_EX)
        if not (folder / "whole").exists():
            shutil.rmtree(folder, ignore_errors=True)
            folder.mkdir()
            fill(folder)
            (folder / "whole").touch()
    return folder


def old_cuda():
    """A CUDA_HOME that holds the NVRTC of CUDA 11.8 and nothing else."""

    def fill(folder):
        run(sys.executable, "-m", "pip", "install", "--no-deps", "--target", folder, "nvidia-cuda-nvrtc-cu11==11.8.89")

    return unpacked("cuda-11.8", fill) / "nvidia" / "cuda_nvrtc"


def require(*commands):
    for command in commands:
        if not shutil.which(command):
            pytest.skip(f"{command} is not installed")


def debian(name, *packages, architecture=None):
    """The files of Debian's packages, without those that they depend on."""
    require("apt-get")

    def fill(folder):
        apt = ["apt-get", "-qq", "-o", "APT::Sandbox::User=root"]
        if architecture:  # with lists of its own, so that the machine's stay as they are
            (folder / "lists" / "partial").mkdir(parents=True)
            settings = [
                f"APT::Architecture={architecture}",
                f"APT::Architectures={architecture}",
                "Dir::Cache=/dev/null",
            ]
            settings += [f"Dir::State::Lists={folder}/lists", "Dir::State::status=/dev/null", "Acquire::Languages=none"]
            apt += [word for setting in settings for word in ("-o", setting)]
            run(*apt, "update")
        run(*apt, "download", *packages, cwd=folder)
        for package in folder.glob("*.deb"):
            run("dpkg-deb", "--extract", package, folder)

    return unpacked(name, fill)


def amd_libraries():
    """The folder of the bitcode that holds OpenCL's functions for AMD. Debian's is too old for CDNA 3."""
    require("micromamba")
    create = ["micromamba", "create", "-qy", "--override-channels", "-c", "conda-forge", "--no-deps"]
    folder = unpacked("rocm", lambda folder: run(*create, "-p", folder / "env", "rocm-device-libs=6.4.3"))
    return folder / "env/lib/amdgcn/bitcode"
