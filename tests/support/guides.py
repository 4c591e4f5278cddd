"""Runs the manual's scripts as they are written."""

import re
import subprocess

from support import BUILD, ROOT


def scripts_of(page):
    """The text of each `sh` block of a page under docs/."""
    return re.findall(r"```sh\n(.*?)```", (ROOT / "docs" / page).read_text(), re.DOTALL)


def run_script(benchrun, text, code=0, folder=None, env=None):
    """Runs `text` in sh with the built benchrun on its PATH, asserts the exit code, and returns the output."""
    env = {name: value for name, value in benchrun.env.items() if not name.startswith("GIT_")} | (env or {})
    env |= {"PATH": f"{BUILD}:{env['PATH']}", "LC_ALL": "C"}
    run = subprocess.run(
        ["sh", "-c", text], cwd=folder or benchrun.folder, env=env, capture_output=True, text=True, check=False
    )
    assert run.returncode == code, run.stdout + run.stderr
    return run.stdout
