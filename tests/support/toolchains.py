"""Other vendors' tools, unpacked into the tests' cache. Installing them would add drivers to the machine."""

import fcntl
import shutil
import subprocess
import sys

from support import CACHE


def run(*command, **options):
    done = subprocess.run(list(map(str, command)), capture_output=True, text=True, **options)
    assert done.returncode == 0, f"{command[0]}: {done.stdout[-3000:]}{done.stderr[-3000:]}"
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
