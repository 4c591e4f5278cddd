"""Each way to install runs the main job, health and ab, away from the checkout and as an ordinary user."""

import csv
import json
import os
import pwd
import re
import shutil
import subprocess
import tempfile
from pathlib import Path

import pytest

from support import BUILD, ROOT

# The two tests that have to compile do so without optimizing, to be quick.
QUICK_FLAGS = "-O0 -g0"


def call(*words, codes=(0,), **options):
    done = subprocess.run(list(map(str, words)), capture_output=True, text=True, stdin=subprocess.DEVNULL, **options)
    assert done.returncode in codes, done.stdout + done.stderr
    return done.stdout


def need(*programs):
    for program in programs:
        if not shutil.which(program):
            pytest.skip(f"{program} is not installed")


def need_git():
    need("git")
    if not (ROOT / ".git").exists():
        pytest.skip("this is not a git checkout")


class User:
    """Whoever runs the tests, or `nobody` in place of root, with an empty home and a bare environment."""

    def __init__(self, folder, kernels):
        self.folder = folder
        self.home = folder / "home"
        self.home.mkdir()
        self.env = {"HOME": str(self.home), "PATH": "/usr/bin:/bin", "POCL_CACHE_DIR": kernels}
        self.env["BENCHRUN_PRESENCE_FILE"] = str(folder)  # tests that run side by side must not see each other
        self.account = {}
        if os.geteuid() == 0:
            nobody = pwd.getpwnam("nobody")
            self.account = {"user": nobody.pw_uid, "group": nobody.pw_gid, "extra_groups": []}
            self.give(self.home)
            self.give(kernels)

    def give(self, path):
        if self.account:
            call("chown", "-R", "{user}:{group}".format(**self.account), path)

    def __call__(self, *words, codes=(0,), **env):
        return call(*words, codes=codes, cwd=self.home, env=self.env | env, **self.account)


@pytest.fixture(scope="module")
def compiled_kernels():
    with tempfile.TemporaryDirectory(prefix="benchrun-") as folder:
        yield folder


@pytest.fixture
def user(compiled_kernels):
    # pytest's own folders are closed to other users.
    with tempfile.TemporaryDirectory(prefix="benchrun-") as folder:
        os.chmod(folder, 0o755)
        yield User(Path(folder).resolve(), compiled_kernels)


def run_main_job(user, program, tree):
    """Also checks that the profiles come from `tree`."""
    tests = {test["name"]: test for test in json.loads(user(program, "list", "tests", "--format", "json"))["tests"]}
    assert Path(tests["cl-mem-style"]["folder"]).resolve().is_relative_to(tree)
    for name in ("result-a", "result-b"):
        user(program, "run", "cl-mem-style", "--quick", "--device", "cpu", "--save", name)
    comparison = json.loads(user(program, "compare", "result-a", "result-b", "--format", "json"))
    assert comparison["summary"]["result-b"]["shared"] == 3
    user(program, "export", "result-a", "result-b", "-o", "results.csv")
    with open(user.home / "results.csv", newline="") as file:
        rows = [row for row in csv.reader(file) if row[1:2] == ["HIB"]]
    assert len(rows) == 3 and all(float(cell) > 0 for row in rows for cell in row[2:])
    assert (user.home / ".local/share/benchrun/results/result-a/a").stat().st_uid != 0

    health = user(program, "health", "--level", "quick", "--duration", "2", "--device", "cpu", "--format", "json")
    checks = {check["name"]: check["verdict"] for check in json.loads(health)["devices"][0]["checks"]}
    assert checks["memory"] == checks["arithmetic"] == "pass"
    # The budget is too short for a verdict on a noisy machine, and no noise reaches this threshold.
    words = ["cl-mem-style", "--quick", "--device", "cpu", "--budget", "3", "--threshold", "90", "--format", "json"]
    answer = json.loads(user(program, "ab", *words, "--side", "a", "--side", "b", codes=(0, 4)))
    assert [row["values"]["b"]["value"] > 0 for row in answer["metrics"]] == [True] * 3


def modes_below(folder):
    return {path.relative_to(folder): os.access(path, os.X_OK) for path in folder.rglob("*") if path.is_file()}


def check_shared_files(prefix, zsh_folder="site-functions"):
    share = prefix / "share"
    assert modes_below(share / "benchrun" / "profiles") == modes_below(ROOT / "profiles")
    assert modes_below(share / "doc" / "benchrun" / "docs") == modes_below(ROOT / "docs")
    for pattern in (
        "man/man1/benchrun.1*",
        "bash-completion/completions/benchrun",
        f"zsh/{zsh_folder}/_benchrun",
        "fish/vendor_completions.d/benchrun.fish",
    ):
        assert list(share.glob(pattern)), pattern


def test_the_package_has_the_programs_version(benchrun):
    version = re.match(r"benchrun \((.*?)\)", (ROOT / "debian" / "changelog").read_text()).group(1)
    assert benchrun("--version").stdout == f"benchrun {version}\n"


@pytest.mark.full
def test_a_moved_prefix(user):
    call("meson", "install", "-C", BUILD, "--no-rebuild", "--destdir", user.folder / "stage")
    prefix = user.folder / "moved prefix"
    next((user.folder / "stage").rglob("bin/benchrun")).parent.parent.rename(prefix)
    check_shared_files(prefix)
    (user.folder / "link").symlink_to(prefix / "bin" / "benchrun")
    run_main_job(user, user.folder / "link", prefix)


@pytest.mark.full
def test_the_tarball(user):
    need("patchelf")
    tarball = call(ROOT / "scripts" / "make-tarball", "--build", BUILD, user.folder).strip()
    call("tar", "-C", user.folder, "-xf", tarball)
    tree = Path(tarball.removesuffix(".tar.gz"))
    check_shared_files(tree)

    loaded = dict(re.findall(r"^\s(\S+) => (\S+)", user("ldd", tree / "bin/benchrun"), re.MULTILINE))
    from_host = {name for name, path in loaded.items() if not path.startswith(str(tree))}
    assert "libxml2" in str(loaded) and from_host <= {"libc.so.6", "libm.so.6", "libresolv.so.2"}
    licences = tree / "share/doc/benchrun/licenses"
    owners = dict(line.split("\t")[:2] for line in (licences / "libraries.tsv").read_text().splitlines())
    assert set(owners) == {path.name for path in tree.glob("lib/*/*")}
    assert all(any((licences / package).iterdir()) for package in owners.values())

    # With the driver in the process, nothing comes from the tarball but what the program itself links.
    user(tree / "bin/benchrun-kernels", "devices", "--api", "opencl", LD_DEBUG="libs", LD_DEBUG_OUTPUT="loader")
    log = "".join(path.read_text() for path in user.home.glob("loader.*"))
    started = {Path(path).resolve() for path in re.findall(r"calling init: (.*)", log)}
    assert any("pocl" in path.name for path in started)
    assert {path for path in started if path.is_relative_to(tree)} == set(tree.glob("lib/benchrun-kernels/*"))
    run_main_job(user, tree / "bin/benchrun", tree)


@pytest.mark.full
def test_the_debian_package(user):
    need("dpkg-buildpackage", "dh", "lintian")
    need_git()
    source = user.folder / "source"
    for name in call("git", "-C", ROOT, "ls-files", "-z", "--cached", "--others", "--exclude-standard").split("\0"):
        if (ROOT / name).is_file():
            (source / name).parent.mkdir(parents=True, exist_ok=True)
            shutil.copy(ROOT / name, source / name)
    env = os.environ | {"DEB_BUILD_OPTIONS": "noopt noautodbgsym", "DEB_CFLAGS_APPEND": QUICK_FLAGS}
    call("dpkg-buildpackage", "--build=binary", "--no-sign", cwd=source, env=env)
    shutil.rmtree(source)
    (package,) = user.folder.glob("*.deb")
    user("lintian", "--fail-on", "error,warning", package)
    assert "libglib2.0" in call("dpkg-deb", "--field", package, "Depends")
    call("dpkg-deb", "--extract", package, user.folder / "root")
    prefix = user.folder / "root" / "usr"
    check_shared_files(prefix, "vendor-completions")
    run_main_job(user, prefix / "bin/benchrun", prefix)


@pytest.mark.full
def test_a_clone_and_a_pull_that_adds_a_command(user):
    need_git()
    clone = user.folder / "clone"
    call("git", "clone", "--quiet", "--depth", "1", ROOT.as_uri(), clone)
    user.give(clone)
    user.env["CFLAGS"] = QUICK_FLAGS
    run_main_job(user, clone / "benchrun", clone)

    copy = (clone / "runner/commands/run.c").read_text().replace("br_command_run", "br_command_newcomer")
    (clone / "runner/commands/newcomer.c").write_text(copy.replace('.name = "run"', '.name = "newcomer"'))
    table = clone / "runner/meson.build"
    table.write_text(table.read_text().replace("commands = [", "commands = ['newcomer',"))
    assert "--quick" in user(clone / "benchrun", "newcomer", "--help")
