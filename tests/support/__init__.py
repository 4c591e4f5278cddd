"""What the tests share: where things are, a way to call benchrun, and a builder of results."""

import json
import os
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("BENCHRUN_BUILD", ROOT / "build")).resolve()
FIXTURES = ROOT / "tests" / "fixtures"
SAMPLES = ROOT.parent / "shared" / "samples"
# Compiled kernels, kept between tests and runs.
CACHE = Path(os.environ.get("BENCHRUN_TEST_CACHE", BUILD / "test-cache"))

SANITIZER_EXIT = 99
SANITIZER_OPTIONS = {
    # Some tests preload a library. GCC 12 misreads where a loaded library's thread-local data ends, and may crash.
    "ASAN_OPTIONS": f"exitcode={SANITIZER_EXIT}:verify_asan_link_order=0:intercept_tls_get_addr=0",
    "LSAN_OPTIONS": f"suppressions={ROOT / 'tests' / 'support' / 'leaks.supp'}:print_suppressions=0",
    "UBSAN_OPTIONS": f"halt_on_error=1:print_stacktrace=1:exitcode={SANITIZER_EXIT}",
    "G_SLICE": "always-malloc",
}


def sample(name):
    """The path of a third party's output file. Those are not in the project, so the test may skip."""
    if not SAMPLES.is_dir():
        pytest.skip("the samples of other tools' output (../shared/samples) are absent")
    return SAMPLES / name


class Benchrun:
    """Calls benchrun in a scratch folder, with a store and home folder of its own."""

    def __init__(self, folder):
        self.folder = folder
        self.home = folder / "home"
        self.env = {name: value for name, value in os.environ.items() if not name.startswith("BENCHRUN_")}
        self.env.update(
            HOME=str(folder),
            BENCHRUN_HOME=str(self.home),
            BENCHRUN_PROFILE_PATH=str(folder / "profiles"),
            BENCHRUN_OPENBENCHMARKING_URL="off",
            BENCHRUN_PRESENCE_FILE=str(folder),  # tests that run side by side must not see each other
            XDG_CACHE_HOME=str(CACHE),
            **SANITIZER_OPTIONS,
        )

    def start(self, *words, env=None, **options):
        """Starts benchrun and returns the process."""
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE} | options
        command = [BUILD / "benchrun", *map(str, words)]
        env = self.env | (env or {})
        return subprocess.Popen(command, cwd=self.folder, env=env, encoding="utf-8", errors="replace", **options)

    def __call__(self, *words, code=0, stdin=None, env=None, timeout=600):
        """Runs benchrun to its end, and asserts the exit code unless `code` is None."""
        with self.start(*words, env=env, stdin=subprocess.PIPE) as process:
            try:
                stdout, stderr = process.communicate(stdin or "", timeout=timeout)
            finally:
                process.kill()
        assert process.returncode != SANITIZER_EXIT, stderr
        assert code is None or process.returncode == code, f"exit {process.returncode}\n{stdout}\n{stderr}"
        return subprocess.CompletedProcess(words, process.returncode, stdout, stderr)

    def json(self, *words, **options):
        return json.loads(self(*words, "--format", "json", **options).stdout)

    def write(self, name, content):
        """Writes text, bytes or JSON data to a file in the scratch folder, and returns its path."""
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        if not isinstance(content, (str, bytes)):
            content = json.dumps(content)
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path


def metric(description, values, unit="GB/s", proportion="HIB", test="t", **members):
    """A row in the JSON form. Each of `values` is a number, a list of trials, or a whole value object."""

    def whole(value):
        return value if isinstance(value, dict) else {"samples" if isinstance(value, list) else "value": value}

    values = {identity: whole(value) for identity, value in values.items()}
    return dict(test=test, description=description, unit=unit, proportion=proportion, values=values, **members)


def result(*metrics, systems=None, **members):
    """A result in the JSON form, by default with a bare identity for each id that the rows use."""
    ids = dict.fromkeys(identity for row in metrics for identity in row["values"])
    systems = systems or [{"id": identity} for identity in ids]
    return dict(format="benchrun-result", version=1, systems=systems, metrics=list(metrics), **members)
