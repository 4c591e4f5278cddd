"""Made-up nodes, and a made-up Slurm for what a real one cannot show cheaply."""

import json

from support.runner import device, printing, profile, script

# Each trial is logged as "NODE UUID TEST". A file named "hold-NODE" makes the node's third trial wait.
TRIAL = """\
cd "$RIG"; node=${SLURMD_NODENAME-here}; touch trials
if [ "$(grep -c "^$node " trials)" = 2 ] && [ -e "hold-$node" ]; then
    touch "held-$node"
    while [ -e "hold-$node" ]; do sleep 0.05; done
fi
echo "$node $BENCHRUN_DEVICE_UUID ${0##*/}" >> trials
echo "score: $(cat "score-$BENCHRUN_DEVICE_UUID" 2>/dev/null || echo 900)"
"""

# A job is the file queue/ID, which holds squeue's line. It runs at the next call of squeue, unless the file
# "frozen" exists.
COMMANDS = {
    "sinfo": 'case "$*" in *--partition=*) grep "|${3#*=}\\**|" sinfo.txt; true;; *) cat sinfo.txt;; esac',
    "scancel": 'for id; do [ -f "queue/$id" ] && echo "$id" >> cancelled && '
    'sed -i "s/|PENDING|/|CANCELLED|/" "queue/$id"; done; true',
    "sbatch": r"""
printf '%s\0' "$@" > arguments
for script; do :; done
setting() { sed -n "s/^#SBATCH --$1=//p" "$script"; }
live=$(cat queue/* | grep -c '|PENDING|')
if [ -n "$SBATCH_CLUSTERS$SBATCH_EXPORT" ]; then exit 1; fi
if [ -e refusal ]; then cat refusal >&2; exit 1; fi
if [ -e limit ] && [ "$live" -ge "$(cat limit)" ]; then
    echo "$live" >> over-limit
    echo 'sbatch: error: QOSMaxSubmitJobPerUserLimit' >&2
    echo 'sbatch: error: Batch job submission failed: Job violates accounting/QOS policy' >&2
    exit 1
fi
id=$(($(ls queue | wc -l) + 100))
cp "$script" "scripts/$id"
echo "$(setting nodelist) $((live + 1))" >> submitted
echo "$id|PENDING|$(setting nodelist)|Priority|$(setting job-name)" > "queue/$id"
echo "$id;cluster"
""",
    "squeue": r"""
[ -n "$SQUEUE_PARTITION" ] && exit
if [ -e outage ] && [ -e submitted ]; then rm outage; echo 'Unable to contact slurm controller' >&2; exit 1; fi
for id in $(ls scripts); do
    grep -q '|PENDING|' "queue/$id" && [ ! -e frozen ] || continue
    node=$(cut -d '|' -f 3 "queue/$id")
    if [ -e "fate-$node" ]; then state=$(cat "fate-$node")
    elif SLURMD_NODENAME=$node sh "scripts/$id" >> jobs.log 2>&1; then state=COMPLETED
    else state=FAILED; fi
    sed -i "s/|PENDING|/|$state|/" "queue/$id"
done
cat queue/*
""",
}


def gpu(node, index, name="NVIDIA A100", **members):
    return device(index, name, uuid=f"{node}-{index}", **members)


def equip(benchrun, node, *devices):
    script(benchrun, f"devices-{node}", printing(*devices))


def make_nodes(benchrun, *nodes, gpus=2):
    """Nodes with a CPU and GPUs, and the tests t and u. The node "here" is this machine."""
    for name in "tu":
        profile(benchrun, name, TRIAL, about={"RequiresDevice": "opencl"})
    for node in nodes:
        equip(benchrun, node, *(gpu(node, index) for index in range(gpus)), device(9, "AMD EPYC", "cpu"))
    kernels = script(benchrun, "kernels", 'exec "$RIG/devices-${SLURMD_NODENAME-here}"')
    benchrun.env = {name: value for name, value in benchrun.env.items() if not name.startswith(("SLURM", "SBATCH"))}
    benchrun.env |= {
        "RIG": str(benchrun.folder),
        "BENCHRUN_KERNELS": str(kernels),
        "BENCHRUN_SYSFS": str(benchrun.folder / "sys"),
    }


def lines(benchrun, name):
    path = benchrun.folder / name
    return path.read_text().splitlines() if path.exists() else []


def list_nodes(benchrun, *nodes, gres="(null)", **states):
    rows = [
        f"{node}|main*|{states.get(node, 'idle')}|{gres}|{'bad fan' if node in states else 'none'}" for node in nodes
    ]
    benchrun.write("sinfo.new", "\n".join(rows) + "\n").replace(benchrun.folder / "sinfo.txt")


def fake_slurm(benchrun, *nodes, **options):
    """The user has one job in the queue already, which is not benchrun's."""
    make_nodes(benchrun, *nodes)
    list_nodes(benchrun, *nodes, **options)
    for name, body in (COMMANDS | {"sacctmgr": "cat accounting"}).items():
        script(benchrun, f"bin/{name}", f'cd "$RIG"\n{body}')
    benchrun.write("queue/7", f"7|PENDING|{nodes[0]}|Priority|benchrun-of-another-day\n")
    (benchrun.folder / "scripts").mkdir()
    benchrun.env["PATH"] = f"{benchrun.folder}/bin:{benchrun.env['PATH']}"


def trial_counts(benchrun, name):
    """For each identity, how many trials each row has."""
    result = benchrun.json("show", name)
    return {
        system["id"]: [len(row["values"].get(system["id"], {}).get("samples", [])) for row in result["metrics"]]
        for system in result["systems"]
    }


def states(output):
    return {node["name"]: node["state"] for node in json.loads(output)["details"]["nodes"]}
