"""A real Slurm with three nodes, in namespaces of its own. It reads no configuration or key of the system's."""

import contextlib
import os
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from support.runner import wait_until

NODES = ["n1", "n2", "n3"]
PATH = os.environ["PATH"] + ":/usr/sbin:/sbin"
CLIENTS = ["sbatch", "squeue", "sinfo", "scancel", "scontrol", "sacctmgr"]

CONFIGURATION = """\
ClusterName=test
SlurmctldHost={host}(127.0.0.1)
SlurmUser={user}
SlurmdUser={user}
AuthType=auth/munge
AuthInfo=socket={folder}/munge.socket
StateSaveLocation={folder}/state
SlurmdSpoolDir={folder}/spool-%n
SlurmctldPidFile={folder}/slurmctld.pid
SlurmdPidFile={folder}/slurmd-%n.pid
PlugStackConfig={folder}/plugstack.conf
MailProg=/bin/true
ProctrackType=proctrack/linuxproc
TaskPlugin=task/none
MpiDefault=none
SelectType=select/cons_tres
SelectTypeParameters=CR_Core_Memory
SchedulerParameters=batch_sched_delay=0,sched_min_interval=0,sched_interval=1
SlurmdParameters=config_overrides
ReturnToService=0
GresTypes=gpu
NodeName=n[1-3] NodeHostname={host} NodeAddr=127.0.0.1 Port=[17001-17003] CPUs=1 RealMemory=500 Gres=gpu:2
PartitionName=main Nodes=n[1-2] Default=YES State=UP
PartitionName=new Nodes=n[2-3] State=UP
"""

# It is the first process of its PID namespace, so when its input closes, every daemon and job goes with it.
# With 127.0.0.1 as the only address, the resolver takes the machine to have no IPv4 at all.
BOOT = """
ip link set lo up && ip address add 127.0.0.2/8 dev lo || exit
munged --foreground --force --key-file=munge.key --socket="$PWD/munge.socket" \
    --pid-file="$PWD/munge.pid" --seed-file="$PWD/munge.seed" &
until [ -S munge.socket ]; do sleep 0.1; done
slurmctld -D &
for node; do slurmd -D -N "$node" & done
read -r _
"""


def isolation():
    """The options of unshare that this machine allows, or why it allows none."""
    options = ["--net", "--pid", "--fork", "--mount-proc"]
    for extra in ([], ["--map-current-user", "--keep-caps"]):
        probe = subprocess.run(["unshare", *options, *extra, "true"], capture_output=True, text=True, check=False)
        if probe.returncode == 0:
            return options + extra
    pytest.skip(f"namespaces are not allowed here: {probe.stderr.strip()}")


def require_programs():
    needed = ["ip", "nsenter", "munged", "slurmctld", "slurmd", *CLIENTS]
    if missing := [name for name in needed if not shutil.which(name, path=PATH)]:
        give_up = pytest.fail if os.environ.get("CI") else pytest.skip
        give_up(f"these are not installed: {' '.join(missing)}")


class Cluster:
    def __init__(self, folder):
        self.folder = folder
        self.env = {"PATH": f"{folder}/bin:{PATH}", "SLURM_CONF": str(folder / "slurm.conf")}

    def __call__(self, *words, check=True):
        return subprocess.run(words, env=self.env, capture_output=True, text=True, check=check, timeout=60).stdout

    def configure(self, settings):
        user = subprocess.check_output(["id", "-un"], text=True).strip()
        host = os.uname().nodename.partition(".")[0]
        configuration = CONFIGURATION.format(folder=self.folder, user=user, host=host)
        (self.folder / "slurm.conf").write_text(configuration + "".join(f"{line}\n" for line in settings))
        (self.folder / "gres.conf").write_text("Name=gpu File=/dev/null\nName=gpu File=/dev/zero\n")
        (self.folder / "munge.key").touch(0o600)
        (self.folder / "munge.key").write_bytes(os.urandom(128))
        for name in ["bin", "state", *(f"spool-{node}" for node in NODES)]:
            (self.folder / name).mkdir()

    def open_to_clients(self, pid, options):
        """Puts commands on the PATH that enter the cluster's network, so that no other Slurm can be reached."""
        wait_until(lambda: os.readlink(f"/proc/{pid}/ns/net") != os.readlink("/proc/self/ns/net"))
        user = "--user --preserve-credentials" if "--map-current-user" in options else ""
        for name in CLIENTS:
            client = self.folder / "bin" / name
            client.write_text(f'#!/bin/sh\nexec nsenter -t {pid} --net {user} {shutil.which(name, path=PATH)} "$@"\n')
            client.chmod(0o755)

    def is_idle(self):
        return self("sinfo", "-h", "-o", "%T", check=False).split() == ["idle"]


@contextlib.contextmanager
def slurm_cluster(*settings):
    options = isolation()
    require_programs()
    # A socket's path must be short, which that of pytest's folders is not.
    with tempfile.TemporaryDirectory(prefix="slurm-") as folder, Path(folder, "daemons.log").open("w") as log:
        cluster = Cluster(Path(folder))
        cluster.configure(settings)
        command = ["unshare", *options, "--kill-child", "sh", "-c", BOOT, "sh", *NODES]
        with subprocess.Popen(
            command, cwd=folder, env=cluster.env, stdin=subprocess.PIPE, stdout=log, stderr=log
        ) as boot:
            try:
                cluster.open_to_clients(boot.pid, options)
                wait_until(cluster.is_idle)
                yield cluster
            finally:
                print(Path(log.name).read_text())
