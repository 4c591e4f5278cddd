"""The two promises to users: what 0.1.1 stored opens whole, and what it offered is still there. Adding is fine.

The files in fixtures/release-0.1.1 were recorded from a build of that release, and from no later one:

    BENCHRUN_BUILD=BUILD-OF-0.1.1 PYTHONPATH=tests python3 tests/product/test_promises.py
"""

import csv
import hashlib
import json
import re
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest

from support import BUILD, FIXTURES, SANITIZER_OPTIONS, Benchrun, metric, result
from support.cluster import fake_slurm
from support.runner import device, installer, json_rows, machine, menu, printing, profile, script, suite, wait_until

VERSION_1 = FIXTURES / "version-1"
RELEASE = FIXTURES / "release-0.1.1"


def recorded(name):
    return json.loads((RELEASE / f"{name}.json").read_text()) if __name__ != "__main__" else {}


def lost(old, new, path=""):
    """Where `new` lacks a member of `old`, or has another value."""
    if isinstance(old, dict) and isinstance(new, dict):
        for name in old:
            yield from lost(old[name], new[name], f"{path}.{name}") if name in new else [f"{path}.{name} is gone"]
    elif isinstance(old, list) and isinstance(new, list) and len(old) == len(new):
        for index, pair in enumerate(zip(old, new, strict=True)):
            yield from lost(*pair, f"{path}[{index}]")
    elif old != new or isinstance(old, bool) != isinstance(new, bool):
        yield f"{path} was {old!r}, and is {new!r}"


@pytest.mark.parametrize(
    ("source", "expected"), [("store", "result.json"), ("result.json", "result.json"), ("cluster", "cluster.json")]
)
def test_version_1_opens_with_the_same_values(benchrun, source, expected):
    done = benchrun("show", VERSION_1 / source, "--format", "json")
    assert done.stderr == ""
    assert list(lost(json.loads((VERSION_1 / expected).read_text()), json.loads(done.stdout))) == []


# Commands and flags


def flags_in(text):
    """The flags that a help text lists. One that takes a value ends in '='."""
    rows = re.findall(r"^  (?:(-\w), )?(--[\w-]+)(=?)", text, re.MULTILINE)
    return [flag + equals for *names, equals in rows for flag in names if flag]


@pytest.mark.parametrize("command", recorded("flags"))
def test_a_command_accepts_its_flags(benchrun, command):
    """--help is obeyed only once the whole line is parsed, so nothing runs. A value may look like a flag."""
    flags = recorded("flags")[command]
    benchrun(command, "--help", "--no-such-flag", code=2)
    switches = [flag for flag in flags.split() if not flag.endswith("=")]
    valued = [flag.removesuffix("=") for flag in flags.split() if flag.endswith("=")]
    benchrun(command, "--help", *(word for flag in valued for word in (flag, "--no-such-flag")))
    for flag in switches:  # last, so that one that came to need a value would lack it
        benchrun(command, "--help", flag)


def kernels(*words):
    command = [BUILD / "benchrun-kernels", *words]
    return subprocess.run(command, capture_output=True, text=True, env=SANITIZER_OPTIONS, check=False)


def test_the_kernels_program_accepts_its_flags():
    for flag in recorded("names")["kernels"].split():
        done = kernels("list", flag.removesuffix("="))
        assert "Missing argument" in done.stderr if flag.endswith("=") else done.returncode == 0, flag


@pytest.mark.parametrize("words", ["--version", "version", "--help", "-h", "help", "help run"])
def test_help_and_version(benchrun, words):
    assert "benchrun" in benchrun(*words.split()).stdout


def test_formats_and_charts_keep_their_names(benchrun):
    names = recorded("names")
    benchrun.write("r.json", result(metric("Copy", {"a": [1, 2], "b": [2, 3]})))
    for name in names["written"].split():
        assert "Copy" in benchrun("export", "r.json", "--format", name).stdout
    for name in ["text", "json", "markdown", "junit", "html", "svg", "latex"]:
        assert "Copy" in benchrun("compare", "r.json", "--format", name).stdout
    for name in ["auto", "bars", "fleet", "history", "overview"]:
        benchrun("export", "r.json", "--format", "html", "--chart", name)
    for name in [*names["read"].split(), "no-such-format"]:
        refusal = benchrun("import", "absent.txt", "--save", "r", "--from", name, code=None).stderr
        assert ("absent.txt" in refusal) == (name != "no-such-format"), refusal


# Exit codes, JSON members and CSV columns

CARD = {"uuid": "2222", "pci": "0000:02:00.0", "version": "3.0", "platform": "P", "compute_units": 8}
CARD |= {"clock_mhz": 1000, "memory_bytes": 1 << 30, "cache_bytes": 1 << 20, "limits": {"memory": 1e12}}
ON_DEVICE = {"RequiresDevice": "opencl"}


def trials(mean):
    return [mean * 0.999, mean, mean * 1.001]


def write_profiles(benchrun):
    lines = printing(
        {"key": "copy", "value": 9e11, "limit": 1e12, "verified": True, "details": {"min": 8e11, "max": 9.5e11}},
        {"key": "half", "status": "unsupported", "reason": "no FP16"},
        {"key": "frames", "series": [1, 2]},
    )
    rows = json_rows(
        {"Key": "copy", "Description": "Copy", "ResultProportion": "HIB", "Quantity": "memory-copy"}, "half", "frames"
    )
    information = {"AppVersion": "2", "Description": "Text"}
    about = ON_DEVICE | {"Version": "1.0.0", "ProjectURL": "https://example.org"}
    options = {"Option": [menu("size", "1", "2", Role="SETTING"), menu("label", DefaultValue="x")]}
    profile(benchrun, "t", f"sleep 0.2\n{lines}", rows, information, about, options)
    profile(benchrun, "bad", "exit 1")
    profile(benchrun, "flaky", '[ "$BENCHRUN_TRIAL" = 2 ] && exit 1; echo score: 1')
    profile(benchrun, "parent", install=installer("parent", "echo score: 1"))
    profile(benchrun, "child", about={"Extends": "parent"}, install=installer("child", "echo score: 1"))
    profile(benchrun, "needy", "true", about={"SupportedPlatforms": "Windows"})
    suite(benchrun, "s", {"Test": "t", "Description": "All"}, Description="Text", Version="1.0.0", Api="opencl")
    benchrun.write("broken/test-definition.xml", "<")


def write_results(benchrun):
    """Twelve runs on one model. The last four have a new driver and are slower."""
    ids = "abcdefghijkl"
    systems = [
        {
            "id": name,
            "timestamp": f"2026-01-{10 + index}T09:00:00Z",
            "device": {"name": "Example GPU", "api": "opencl", "driver": "2" if index >= 8 else "1"},
            "hardware": {"Processor": "Example CPU"},
            "software": {"OS": "Debian 12"},
        }
        for index, name in enumerate(ids)
    ]
    means = dict(zip(ids, [900, 901, 899, 900, 902, 898, 900, 901, 700, 701, 699, 700], strict=True))
    described = {"key": "copy", "quantity": "memory-copy", "options": {"size": "4"}, "version": "1.0.0"}
    copy = metric("Copy", {name: trials(mean) for name, mean in means.items()}, **described)
    benchrun.write("fleet.json", result(copy, systems=systems))
    copy = metric("Copy", {name: trials(means[name]) for name in ids[:9]}, **described)
    benchrun.write("one-slow.json", result(copy, systems=systems[:9]))
    noisy = metric("Noisy", {"a": [50, 100, 150], "i": [60, 100, 170]})
    failed = metric("Lost", {"a": trials(1), "i": {"status": "failed", "reason": "crashed"}})
    absurd = metric("Absurd", {"a": {"samples": trials(200), "limit": 100}, "i": trials(90)}, key="absurd")
    pair = [systems[0], systems[8]]
    copy = metric("Copy", {name: trials(means[name]) for name in "ai"}, **described)
    benchrun.write("pair.json", result(copy, noisy, failed, absurd, systems=pair))


def stock(benchrun):
    machine(benchrun, device(0, "Example GPU", **CARD))
    card = f"sys/bus/pci/devices/{CARD['pci']}"
    for name in ["power1_input", "temp1_input", "freq1_input", "freq2_input"]:
        benchrun.write(f"{card}/hwmon/hwmon0/{name}", "70000000\n")
    benchrun.write(f"{card}/mem_info_vram_used", "1024\n")
    write_profiles(benchrun)
    write_results(benchrun)
    benchrun("run", "t", "--save", "stored")
    benchrun("run", "bad", "--save", "failed", code=1)
    benchrun("run", "flaky", "--save", "unfinished", code=None)
    (benchrun.home / "results/unfinished/a/journal-1.jsonl").unlink()
    benchrun("install", "child")
    benchrun("import", VERSION_1 / "store", "--save", "old")
    return benchrun


@pytest.fixture(scope="module")
def stocked(tmp_path_factory):
    return stock(Benchrun(tmp_path_factory.mktemp("promises")))


# Each command line gets "--format json" unless it names a format.
JSON_OUTPUTS = {
    "run t --save new": 0,
    "run bad": 1,
    "run flaky --trials 3": 1,
    "run t --dry-run --quick": 0,
    "resume stored": 0,
    "show old": 0,
    "show unfinished": 0,
    "logs stored": 0,
    "logs failed --failed": 0,
    "list": 0,
    "info t": 0,
    "info child": 0,
    "info needy": 0,
    "info s": 0,
    "check profiles/t broken": 1,
    "devices": 0,
    "compare pair.json": 0,
    "compare fleet.json --only a,b,c,i,j,k --group old=a,b,c --group new=i,j,k --fail-on-regression": 3,
    "audit pair.json": 3,
    "outliers one-slow.json": 3,
    "history fleet.json": 0,
    "score fleet.json --reference a": 0,
    "score pair.json --reference a": 1,
    "export old": 0,
    "export stored old --format pts-json": 0,
}
SLURM_OUTPUTS = {"run t --slurm --dry-run": 0, "run t --slurm": 1}
KEYED_BY_ID = {"values", "against", "benchmarks", "scores", "refused", "results"}
ON_EVERY_MACHINE = {"hardware": {"Processor", "Memory"}, "software": {"OS", "Kernel"}}


def shape(values, name=None):
    """The members that any of `values` has, with their types. "[]" stands for a list's items and "*" for an id."""
    found = {}
    for value in values:
        if isinstance(value, list):
            found.setdefault("[]", []).extend(value)
        elif isinstance(value, dict):
            for member, inner in value.items():
                found.setdefault("*" if name in KEYED_BY_ID else member, []).append(inner)
        elif value is not None:
            found[{bool: "bool", str: "text"}.get(type(value), "number")] = []
    kept = ON_EVERY_MACHINE.get(name, found)
    return {member: shape(inner, member) for member, inner in found.items() if member in kept}


def members(benchrun, line, code):
    words = line.split() + ([] if "--format" in line else ["--format", "json"])
    return shape([json.loads(benchrun(*words, code=code).stdout)])


def cluster(benchrun):
    fake_slurm(benchrun, "n1", "n2", "n3", n3="drained")
    benchrun.write("fate-n2", "NODE_FAIL")
    return benchrun


@pytest.mark.parametrize(("line", "code"), JSON_OUTPUTS.items())
def test_json_keeps_its_members(stocked, line, code):
    assert list(lost(recorded("members")[line], members(stocked, line, code))) == []


@pytest.mark.parametrize(("line", "code"), SLURM_OUTPUTS.items())
def test_json_of_slurm_keeps_its_members(benchrun, line, code):
    assert list(lost(recorded("members")[line], members(cluster(benchrun), line, code))) == []


def test_a_real_device_keeps_its_members(benchrun):
    assert list(lost(recorded("members")["devices --api opencl"], members(benchrun, "devices --api opencl", 0))) == []


def table(benchrun, name):
    return list(csv.reader(benchrun("export", VERSION_1 / "store", "--format", name).stdout.splitlines()))


@pytest.mark.parametrize("name", ["csv-long", "csv-trials"])
def test_csv_keeps_its_columns(benchrun, name):
    assert set(recorded("names")[name].split()) - set(table(benchrun, name)[0]) == set()


def test_the_wide_csv_keeps_its_lines(benchrun):
    """It has no names for its columns, so a reader goes by their places."""
    lines = table(benchrun, "csv")
    assert [old for old in recorded("names")["csv"] if not any(new[: len(old)] == old for new in lines)] == []


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ("", 2),
        ("no-such-command", 2),
        ("run", 2),
        ("run t --trials 0", 2),
        ("run no-such-test", 1),
        ("show absent.json", 1),
        ("show broken/test-definition.xml", 1),
        ("compare pair.json", 0),
        ("compare fleet.json --only a,b --fail-on-regression", 0),
        ("compare fleet.json --only a,i --fail-on-regression", 3),
        ("audit fleet.json", 0),
        ("check profiles/t", 0),
        ("remove absent", 1),
    ],
)
def test_exit_codes(stocked, line, code):
    stocked(*line.split(), code=code)


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_a_stopped_run_exits_with_its_signal(benchrun, number):
    profile(benchrun, "t", f"touch '{benchrun.folder}/begun'; sleep 60")
    with benchrun.start("run", "t", preexec_fn=lambda: signal.signal(number, signal.SIG_DFL)) as run:
        wait_until((benchrun.folder / "begun").exists)
        run.send_signal(number)
        run.communicate(timeout=60)
    assert run.returncode == 128 + number


# Environment variables


def variables_set(benchrun):
    """The names of those that a hook or a trial gets from benchrun."""
    machine(benchrun, device(0, "Example GPU", **CARD))
    benchrun.env = {name: value for name, value in benchrun.env.items() if re.match("BENCHRUN_|PATH$|.*SAN_", name)}
    dump = f"env >> '{benchrun.folder}/seen'\n"
    body = dump + printing({"key": "rate", "value": 1})
    profile(benchrun, "base", install="true")
    scripts = {"install": installer("t", body), "pre": dump}
    profile(benchrun, "t", None, json_rows("rate"), about=ON_DEVICE | {"Extends": "base"}, **scripts)
    benchrun("run", "t", "--quick", "--power")
    seen = set(re.findall(r"^(\w+)=", (benchrun.folder / "seen").read_text(), re.MULTILINE))
    return seen - set(benchrun.env) - {"PWD", "OLDPWD", "SHLVL", "_"}


def test_a_profile_gets_its_variables(benchrun):
    assert set(recorded("names")["variables"].split()) - variables_set(benchrun) == set()


def test_variables_stand_in_for_options(benchrun):
    profile(benchrun, "t", "echo score: $1", settings={"Option": menu("size", "1", "2")})
    benchrun.env |= {"TEST_RESULTS_NAME": "r", "TEST_RESULTS_IDENTIFIER": "x", "TEST_RESULTS_DESCRIPTION": "Why"}
    benchrun("batch-benchmark", "t", env={"PRESET_OPTIONS": "t.size=2", "FORCE_TIMES_TO_RUN": "4"})
    stored = benchrun.json("show", "r")
    assert [row["values"]["x"]["samples"] for row in stored["metrics"]] == [[2] * 4]
    assert stored["description"] == "Why"
    benchrun("result-file-to-csv", "r", env={"OUTPUT_FILE": "named.csv"})
    benchrun("result-file-to-json", "r", env={"OUTPUT_DIR": "."})
    assert (benchrun.folder / "named.csv").exists() and (benchrun.folder / "r.json").exists()


@pytest.mark.parametrize("variable", ["BENCHRUN_DOWNLOAD_CACHE", "PTS_DOWNLOAD_CACHE"])
def test_variables_name_a_cache_of_downloads(benchrun, variable):
    folder = profile(benchrun, "t", install="test -f data.bin")
    package = f"<FileName>data.bin</FileName><SHA256>{hashlib.sha256(b'data').hexdigest()}</SHA256>"
    listing = f"<Downloads><Package><URL>file://{folder}/absent</URL>{package}</Package></Downloads>"
    benchrun.write(folder / "downloads.xml", f"<PhoronixTestSuite>{listing}</PhoronixTestSuite>")
    benchrun("install", "t", code=1)
    benchrun("install", "t", env={variable: str(benchrun.write("cache/data.bin", "data").parent)})


def test_variables_name_folders(benchrun):
    profile(benchrun, "test-profiles/local/theirs", "echo score: 1")
    env = {"BENCHRUN_PROFILE_PATH": "", "PTS_USER_PATH_OVERRIDE": str(benchrun.folder / "profiles")}
    benchrun("run", "local/theirs", "--save", "r", env=env | {"BENCHRUN_HOME": "", "XDG_DATA_HOME": str(benchrun.home)})
    assert (benchrun.home / "benchrun/results/r").is_dir()


def test_variables_name_the_partition_and_the_launcher(benchrun):
    fake_slurm(benchrun, "n1", "n2")
    benchrun.write("sinfo.txt", "n1|main*|idle|(null)|none\nn2|other|idle|(null)|none\n")
    launcher = script(benchrun, "launcher", "true")
    benchrun.write("frozen", "")
    env = {"SBATCH_PARTITION": "other", "BENCHRUN_COMMAND": str(launcher)}
    assert f"{launcher} resume" in benchrun("run", "t", "--slurm", "--no-wait", env=env).stderr
    assert (benchrun.folder / "submitted").read_text().split()[::2] == ["n2"]


@pytest.mark.parametrize(
    ("program", "names"),
    [
        ("benchrun", "BENCHRUN_OPENBENCHMARKING_URL BENCHRUN_STALL_SECONDS BENCHRUN_DEVICES_TIMEOUT NO_COLOR"),
        ("benchrun", "BENCHRUN_SENSORS BENCHRUN_SENSORS_TIMEOUT BENCHRUN_SYSFS"),
        ("benchrun-kernels", "BENCHRUN_DEVICE BENCHRUN_KEYS BENCHRUN_QUICK BENCHRUN_SUSTAIN_SECONDS"),
    ],
)
def test_variables_that_need_a_rig_keep_their_names(program, names):
    """The tests of each part show their effect. This keeps a variable from being renamed along with its test."""
    content = (BUILD / program).read_bytes()
    assert [name for name in names.split() if f"{name}\0".encode() not in content] == []


def record(folder):
    def fresh():
        return Benchrun(Path(tempfile.mkdtemp(dir=folder)))

    def formats(command):
        return " ".join(re.findall(r"^  (\S+)", benchrun(command, "--help").stdout.partition("Formats:")[2], re.M))

    benchrun = stock(fresh())
    assert benchrun("--version").stdout == "benchrun 0.1.1\n"
    hidden = "batch-benchmark batch-install batch-run benchmark finish-run merge-results slurm-job"
    hidden += " result-file-to-csv result-file-to-json result-file-to-text"
    commands = re.findall(r"^(\w+)\t", benchrun("__complete", "").stdout, re.MULTILINE) + hidden.split()
    flags = {command: " ".join(flags_in(benchrun(command, "--help").stdout)) for command in commands}
    shapes = {line: members(benchrun, line, code) for line, code in JSON_OUTPUTS.items()}
    shapes |= {line: members(cluster(fresh()), line, code) for line, code in SLURM_OUTPUTS.items()}
    shapes["devices --api opencl"] = members(fresh(), "devices --api opencl", 0)
    names = {name: " ".join(table(benchrun, name)[0]) for name in ["csv-long", "csv-trials"]}
    names |= {"csv": table(benchrun, "csv"), "written": formats("export"), "read": formats("import")}
    names |= {"kernels": " ".join(flags_in(kernels("--help").stdout))}
    names |= {"variables": " ".join(sorted(variables_set(fresh())))}
    for name, content in {"flags": flags, "members": shapes, "names": names}.items():
        lines = [f"{json.dumps(key)}: {json.dumps(value, separators=(',', ':'))}" for key, value in content.items()]
        (RELEASE / f"{name}.json").write_text("{\n" + ",\n".join(lines) + "\n}\n")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        record(scratch)
