"""The scripts of docs/gating.md, run as they are written, on a repository whose "driver" is a line of shell."""

import pytest

from support.guides import run_script, scripts_of
from support.runner import device, json_rows, machine, profile, script, suite

TRUST, GATE, STEP, BISECT = scripts_of("gating.md")
FAST, SLOW, CRASHES = "rate=100", "rate=90", "exit 9"
# Its first pairs disagree, and then it gives no more.
ERRATIC = "[ $BENCHRUN_TRIAL -gt 4 ] && exit 9; rate=$((50 + BENCHRUN_TRIAL % 2 * 150))"
UNBUILDABLE, NO_DEVICE = "# unbuildable", "# no device"


class Repository:
    def __init__(self, benchrun):
        self.benchrun = benchrun
        self.folder = benchrun.folder / "source"
        machine(benchrun, device(0, "Acme X"))
        kernels = benchrun.folder / "kernels"
        hide = f'grep -qs "{NO_DEVICE}" "$OCL_ICD_VENDORS/driver" && exit'
        kernels.write_text(kernels.read_text().replace("\n", f"\n{hide}\n", 1))
        # The machine's pace changes with every round, by more than the loss.
        body = """. "$OCL_ICD_VENDORS/driver"
            for key in $BENCHRUN_KEYS; do
                echo "{\\"key\\":\\"$key\\",\\"value\\":$((rate * (5 + BENCHRUN_TRIAL % 3)))}"; done"""
        profile(benchrun, "cl-mem-style", body, json_rows("read", "write"), about={"RequiresDevice": "opencl"})
        suite(benchrun, "opencl-suite", "cl-mem-style")
        build = f'! grep -q "{UNBUILDABLE}" driver && mkdir -p "$1/vendors" && cp driver "$1/vendors"'
        script(benchrun, "source/build.sh", build)
        benchrun.write(".gitconfig", "[user]\nname = test\nemail = test@example.invalid\n")
        benchrun.write("step.sh", STEP)
        self.shell("git init -q")
        self.commit(FAST)
        self.shell(f"git tag trusted\n{TRUST}")

    def shell(self, text, code=0):
        return run_script(self.benchrun, text, code, self.folder)

    def commit(self, driver):
        (self.folder / "driver").write_text(driver + "\n")
        return self.shell(
            "git add build.sh driver && git commit -qm change --allow-empty && git rev-parse HEAD"
        ).strip()


@pytest.fixture
def repository(benchrun):
    return Repository(benchrun)


@pytest.mark.parametrize(
    ("driver", "gate", "step"),
    [(FAST, 0, 0), (SLOW, 3, 1), (CRASHES, 3, 1), (ERRATIC, 4, 125), (NO_DEVICE, 1, 125), (UNBUILDABLE, 1, 125)],
)
def test_the_gate_and_the_step_exit_as_the_page_says(repository, driver, gate, step):
    repository.commit(driver)
    repository.shell(GATE, gate)
    if gate != 1:
        assert ("<failure" in (repository.folder / "verdict.xml").read_text()) == (gate == 3)
    repository.shell(STEP, step)


def test_wrong_usage_stops_a_bisection(repository):
    repository.shell(STEP.replace("--budget", "--bugdet"), 128)


def test_bisection_finds_the_slow_commit_past_those_that_it_cannot_judge(repository):
    drivers = [FAST, UNBUILDABLE, NO_DEVICE, ERRATIC, FAST, SLOW, SLOW, SLOW]
    commits = [repository.commit(driver) for driver in drivers]
    output = repository.shell(BISECT)
    assert f"{commits[drivers.index(SLOW)]} is the first bad commit" in output
    assert "inconclusive" in output
