"""What identifies a driver: its library and its variables, in results, reports, resumed runs and tuned shapes."""

import html
import json
import re
import shutil
import signal
import subprocess
from pathlib import Path

import pytest

from support.kernels import cpu, cpu_device
from support.runner import device, json_rows, machine, only_value, printing, profile, script, wait_until

ECHO = 'echo "score: ${POCL_LEVEL:-1}${MINE:-}${HSA_LATE:-}"'


def variables(result):
    return result["systems"][0]["details"]["variables"]


def test_only_the_variables_that_steer_drivers_or_are_given_are_recorded(benchrun):
    profile(benchrun, "t", ECHO)
    kept = {"POCL_LEVEL": "3", "HSA_ENABLE_SDMA": "", "RUSTICL_ENABLE": "llvmpipe"}
    dropped = dict.fromkeys(["PRIVATE", "CUDA_API_KEY", "AMD_TOKEN", "CUDA_VISIBLE_DEVICES", "POCL_CACHE_DIR"], "0")
    result = benchrun.json("run", "t", "--env", "MINE=5", "--env", "POCL_LEVEL=4", env=kept | dropped)
    assert only_value(result)["value"] == 45
    assert variables(result).items() >= (kept | {"MINE": "5", "POCL_LEVEL": "4"}).items()
    assert not variables(result).keys() & {*dropped, "HOME", "PATH"}


@pytest.mark.parametrize("word", ["MINE", "=1", "1A=1", "A B=1"])
def test_a_malformed_variable_is_refused(benchrun, word):
    profile(benchrun, "t", ECHO)
    assert f"--env takes NAME=VALUE in UTF-8, not '{word}'" in benchrun("run", "t", "--env", word, code=2).stderr


def test_a_comparison_shows_the_variables_and_the_report_repeats_them(benchrun):
    profile(benchrun, "t", ECHO)
    benchrun("run", "t")
    benchrun("run", "t", "--env", "MINE=5", env={"POCL_FLAGS": "-O0 '<b>'; x"})
    text = benchrun("compare", "t").stdout
    assert "alike" not in text
    assert re.search(r"POCL_FLAGS +a: \(not set\)\n +b: -O0 '<b>'; x\n", text)
    line = html.unescape(re.findall(r"<pre>(.*?)</pre>", benchrun("export", "t", "--format", "html").stdout)[-1])
    assert line.count("MINE=") == 1
    script(benchrun, "bin/benchrun", 'echo "$POCL_FLAGS|$*"')
    repeated = subprocess.check_output(["/bin/sh", "-c", line], env={"PATH": benchrun.folder / "bin"}, text=True)
    assert repeated == "-O0 '<b>'; x|run t --env MINE=5\n"


def test_anonymizing_covers_the_variables(benchrun):
    profile(benchrun, "t", ECHO)
    details = benchrun.json("run", "t")["systems"][0]["details"]
    path = f"/home/{details['user']}/lib"
    benchrun("run", "t", "--env", "HUB_TOKEN=hunter2", env={"POCL_PATH": path})
    for form in ("json", "html", "xml", "markdown"):
        assert path in benchrun("export", "t", "--format", form).stdout.replace("\\/", "/"), form
        text = benchrun("export", "t", "--anonymize", "--format", form).stdout.replace("\\/", "/")
        assert "/home/user-1/lib" in text and path not in text and "hunter2" not in text, form


def interrupted(benchrun, *words, **options):
    """Runs the test t, which must begin with WAIT, and stops it in its second trial."""
    process = benchrun.start("run", "t", "--trials", 3, *words, **options)
    wait_until((benchrun.folder / "waiting").exists)
    process.send_signal(signal.SIGINT)
    process.communicate(timeout=60)


WAIT = '[ "$BENCHRUN_TRIAL" = 1 ] || [ -e "$HOME/waiting" ] || { touch "$HOME/waiting"; sleep 60; }\n'


def test_a_resumed_run_has_the_variables_that_it_began_with(benchrun):
    profile(benchrun, "t", WAIT + ECHO)
    interrupted(benchrun, "--env", "MINE=5", env={"POCL_LEVEL": "3"})
    result = benchrun.json("resume", "t", env={"MINE": "6", "HSA_LATE": "7"})
    assert only_value(result)["samples"] == [35, 35, 35]


def test_a_run_is_not_resumed_on_another_build_of_the_driver(benchrun):
    profile(
        benchrun, "t", WAIT + printing({"key": "r", "value": 1}), json_rows("r"), about={"RequiresDevice": "opencl"}
    )
    machine(benchrun, device(0, "Any card", library="/lib/driver.so (build 1111)"))
    interrupted(benchrun)
    machine(benchrun, device(0, "Any card", library="/lib/driver.so (build 2222)"))
    assert "(build 1111), which is now /lib/driver.so (build 2222)" in benchrun("resume", "t", code=1).stderr


@pytest.mark.unsanitized
def test_shapes_are_tuned_apart_for_each_build_and_setting_of_a_driver_and_again_on_request(benchrun):
    library = Path(cpu()["library"].rpartition(" (")[0])
    assert "pocl" in library.name or "intel" in str(library)
    cache = benchrun.folder / "cache"
    benchrun.env |= {"POCL_CACHE_DIR": benchrun.env["XDG_CACHE_HOME"] + "/pocl/kcache", "XDG_CACHE_HOME": str(cache)}

    def shapes(*words, **options):
        """Runs a row that has variants, and gives the inode of each remembered shape, and the identity."""
        row = ["shoc-style", "--option", "key=triad_bw", "--quick", "--trials", 1, "--device", cpu_device()]
        result = benchrun.json("run", *row, *words, **options)
        assert only_value(result)["verified"]
        return {path.name: path.read_text() for path in (cache / "benchrun/shapes").iterdir()}, result["systems"][0]

    first, identity = shapes()
    assert (len(first), identity["device"]["library"]) == (1, cpu()["library"])
    (entry,) = (cache / "benchrun/shapes").iterdir()
    inode = entry.stat().st_ino
    assert shapes(env={"UNRELATED": "1"})[0] == first and entry.stat().st_ino == inode
    assert len(shapes("--retune")[0]) == 1 and entry.stat().st_ino != inode
    assert len(shapes(env={"POCL_UNHEARD_OF": "1"})[0]) == 2
    assert len(shapes("--env", "UNRELATED=1")[0]) == 3

    # Another build in the same place, with the same version. It finds its parts beside itself.
    copy = benchrun.folder / "usr/lib/multiarch" / library.name
    copy.parent.mkdir(parents=True)
    (copy.parent / "pocl").symlink_to(library.parent / "pocl")
    (benchrun.folder / "usr/share").symlink_to("/usr/share")
    shutil.copy(library, copy)
    vendors = ["--env", f"OCL_ICD_VENDORS={benchrun.write('vendors/copy.icd', str(copy)).parent}"]
    found, identity = shapes(*vendors)
    assert (len(found), identity["device"]["library"].rpartition(" (")[0]) == (4, str(copy))
    copy.write_bytes(library.read_bytes() + b"\0")
    assert len(shapes(*vendors)[0]) == 5
    assert str(copy) in json.dumps(benchrun.json("compare", "shoc-style")["differences"])
