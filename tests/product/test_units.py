"""Runs each cmocka program: the files unit-NAME.c, which lie beside the other tests of their part."""

import subprocess

import pytest

from support import BUILD, ROOT


def unit(path):
    builds_kernels = path.is_relative_to(ROOT / "tests" / "wrappers" / "workloads")
    return pytest.param(path.stem, marks=[pytest.mark.full, pytest.mark.unsanitized] * builds_kernels)


@pytest.mark.parametrize("name", [unit(path) for path in sorted((ROOT / "tests").rglob("unit-*.c"))])
def test_unit(name, benchrun):
    program = BUILD / "tests" / name
    done = subprocess.run([program], cwd=benchrun.folder, env=benchrun.env, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "[  PASSED  ]" in done.stderr
