"""Sensors during a run: NVML through a stand-in library, hwmon and RAPL through a made-up sysfs."""

import json
import os
import subprocess
import sys
from pathlib import Path

import pytest

from support import BUILD, FIXTURES, ROOT
from support.runner import device, json_rows, machine, only_value, printing, profile, script, values

CARD = {"uuid": "2222", "pci": "0000:02:00.0"}
READINGS = {"instant_mw": 70500, "temperature_c": 41, "core_mhz": 345, "memory_mhz": 2619, "bytes": 1 << 30}
ON_DEVICE = {"RequiresDevice": "opencl"}
FADE = 'echo 4 > "$FAKE_NVML/busy_readings"'  # a driver reports a load for a while after its end
LINE = printing({"key": "rate", "value": 1e9})

# Each stage has a key or None, a length, and the files to write. A counter is a file that rises at a rate and wraps.
LOAD = """
import json, os, sys, time
stages, counters = json.load(open(sys.argv[1]))
def put(path, number):
    with open(path + ".new", "w") as file:
        print(number, file=file)
    os.rename(path + ".new", path)
origin = time.monotonic()
for key, seconds, files in stages:
    for path, number in files.items():
        put(path, number)
    start = time.monotonic()
    while time.monotonic() < start + seconds:
        for path, (watts, wrap) in counters.items():
            put(path, int((time.monotonic() - origin) * watts * 1e6) % wrap)
        time.sleep(0.005)
    line = {"key": key, "value": 6e11, "region": [start, time.monotonic()], "details": {"trial": {"best_s": 1}}}
    print(json.dumps(line))
"""


def nvidia(benchrun, identity=CARD, **readings):
    machine(benchrun, device(0, "NVIDIA Example", **identity))
    benchrun.env |= {"LD_LIBRARY_PATH": str(BUILD / "tests/fakes/nvml"), "FAKE_NVML": str(benchrun.folder / "nvml")}
    write_files(benchrun, "nvml", READINGS | readings)


def write_files(benchrun, folder, files):
    for name, content in files.items():
        if content is not None:
            benchrun.write(f"{folder}/{name}", f"{content}\n")


def simple(benchrun, body="", name="t", **scripts):
    profile(benchrun, name, f"{body}\n{LINE}", json_rows("rate"), about=ON_DEVICE, **scripts)


def staged(benchrun, folder, *stages, counters=()):
    def inside(files):
        return {str(benchrun.folder / folder / name): content for name, content in dict(files).items()}

    plan = benchrun.write("plan.json", [[(key, time, inside(files)) for key, time, files in stages], inside(counters)])
    command = f"exec {sys.executable} {benchrun.write('load.py', LOAD)} {plan}"
    profile(benchrun, "t", command, json_rows(*[key for key, _, _ in stages if key]), about=ON_DEVICE)


def run(benchrun, *words, trials=1, **options):
    done = benchrun("run", "t", "--trials", trials, "--format", "json", *words, **options)
    result = json.loads(done.stdout)
    return (
        result,
        [trial["sensors"] for trial in result["systems"][0].get("details", {}).get("trials", [])],
        done.stderr,
    )


def means(sensors):
    return {name: summary["mean"] for name, summary in sensors["summary"].items()}


def test_each_row_gets_the_conditions_of_its_own_region(benchrun):
    nvidia(benchrun, counted_w=70, reasons=0)
    busy = {"counted_w": 600, "instant_mw": 555000, "core_mhz": 1980}
    hot = {"core_mhz": 1200, "reasons": 0x4 | 0x8 | 0x40}
    staged(benchrun, "nvml", ("long", 2, busy), (None, 0.1, {}), ("hot", 0.6, hot))
    result, (sensors,), _ = run(benchrun)
    long, hot = values(result, "key").values()
    assert long["details"]["trials"] == {"best_s": [1], "watts": [pytest.approx(600, rel=0.04)], "core_mhz": [1980]}
    assert hot["details"]["trials"] == {"best_s": [1], "core_mhz": [1200]}
    assert (long["flags"], hot["flags"]) == ([], ["throttled"])
    assert (sensors["source"], sensors["throttle"]) == ("nvml", ["power cap", "thermal"])
    assert sensors["energy_j"] == pytest.approx(600 * 2.7, rel=0.25)
    assert (sensors["summary"]["power_w"]["min"], sensors["summary"]["power_w"]["max"]) == (70.5, 555)
    assert {len(curve) for curve in sensors["series"].values()} == {len(sensors["time_s"])}
    assert (sensors["time_s"][0], sensors["series"]["core_mhz"][0], sensors["series"]["core_mhz"][-1]) == (0, 345, 1200)
    assert "throttled in 1 of 1 trials (power cap, thermal)" in benchrun("audit", "t").stdout
    page = benchrun("export", "t", "--format", "html").stdout
    assert 'id="efficiency"' in page
    assert 'id="sensors"' in page
    benchrun("import", "t", "--save", "copy")
    assert benchrun.json("show", "copy")["systems"][0]["details"]["trials"][0]["sensors"] == sensors


SHARED = {"temperature_c": 41, "core_mhz": 345, "memory_mhz": 2619}
WHOLE = SHARED | {"power_w": 70.5, "memory_used_bytes": 1 << 30}


@pytest.mark.parametrize(
    ("identity", "readings", "expected"),
    [
        ({"uuid": "2222", "pci": "0000:01:00.0"}, {}, WHOLE),
        ({"pci": "0000:02:00.0"}, {}, WHOLE),
        ({"uuid": "1111"}, {}, {"temperature_c": 1}),
        ({"uuid": "9999", "pci": "0000:09:00.0"}, {}, None),
        (CARD, {"instant_mw": None, "average_mw": 80000}, WHOLE | {"power_w": 80}),
        (CARD, {"instant_mw": None, "bytes": None}, SHARED),
        (CARD | {"uuid": "3333"}, {"mig": 1, "instance_bytes": 5}, SHARED | {"memory_used_bytes": 5}),
        (CARD, {"mig": 1}, SHARED),
    ],
)
def test_the_sensors_are_the_devices_own(benchrun, identity, readings, expected):
    nvidia(benchrun, identity, **readings)
    simple(benchrun)
    _, sensors, _ = run(benchrun)
    assert [means(each) for each in sensors] == ([expected] if expected else [])
    assert [set(each["series"]) for each in sensors] == ([set(expected)] if expected else [])


@pytest.mark.parametrize(
    ("reasons", "names"),
    [(0x1 | 0x4, []), (0x2 | 0x10 | 0x100, []), (0x8, ["hardware slowdown"]), (0x88, ["power brake"])],
)
def test_only_real_throttling_flags_a_program_with_no_region(benchrun, reasons, names):
    nvidia(benchrun, reasons=reasons)
    simple(benchrun)
    result, (sensors,), _ = run(benchrun)
    assert sensors["throttle"] == names
    assert (only_value(result)["value"], only_value(result)["flags"]) == (1, ["throttled"] if names else [])


@pytest.mark.parametrize("sign", [{"processes": 2}, {"busy_percent": 80}])
def test_another_user_of_the_device_is_warned_of_once(benchrun, sign):
    nvidia(benchrun, **sign)
    simple(benchrun)
    simple(benchrun, name="u")
    assert run(benchrun, "u", trials=2)[2].count("another process is using the device") == 1


def test_our_own_processes_are_no_strangers(benchrun):
    nvidia(benchrun, processes=0, busy_percent=0)
    on, off = (f'echo {count} > "$FAKE_NVML/processes"' for count in (1, 0))
    simple(benchrun, f'{on}; echo 100 > "$FAKE_NVML/busy_percent"; sleep 0.2; {off}; {FADE}')
    simple(benchrun, name="served", pre=f"{on}; sleep 60 &", post=off)
    assert "another process" not in run(benchrun, "served", trials=2)[2]


def is_shared(result):
    return "shared-device" in only_value(result).get("flags", [])


@pytest.mark.parametrize(
    ("signs", "shared"),
    [
        ({"processes": 1, "busy_percent": 0}, True),
        ({"processes": 0, "busy_percent": 80}, True),  # a process that a container hides
        ({"processes": 1, "drawing_processes": 1, "busy_percent": 80}, True),  # a game
        ({"processes": 2, "drawing_processes": 1, "busy_percent": 0}, True),
        ({"processes": 1, "drawing_processes": 2, "busy_percent": 3}, False),  # an idle display server
        ({"processes": 0, "busy_percent": 0}, False),
    ],
)
def test_a_trial_beside_another_user_of_the_device_is_flagged(benchrun, signs, shared):
    nvidia(benchrun, **signs)
    simple(benchrun)
    assert is_shared(run(benchrun)[0]) == shared
    assert [each["kind"] for each in benchrun.json("audit", "t")["findings"]] == ["shared-device"] * shared
    for form in ("html", "markdown", "svg"):
        assert ("shared-device" in benchrun("export", "t", "--format", form).stdout) == shared, form


def test_a_hidden_load_that_begins_later_is_flagged_but_our_own_fading_load_is_not(benchrun):
    nvidia(benchrun, processes=0, busy_percent=0)
    simple(benchrun, 'echo 100 > "$FAKE_NVML/busy_percent"')
    assert is_shared(run(benchrun, trials=2)[0])
    write_files(benchrun, "nvml", {"busy_percent": 0})
    simple(benchrun, f'echo 100 > "$FAKE_NVML/busy_percent"; {FADE}')
    assert not is_shared(run(benchrun, "--save", "own", trials=3)[0])


@pytest.mark.parametrize(("processes", "shared"), [(1, False), (2, True)])
def test_a_process_that_comes_and_goes_during_a_built_in_test_is_flagged(benchrun, processes, shared):
    nvidia(benchrun, processes=0, busy_percent=0)
    folder = profile(benchrun, "t", None, json_rows("rate"), {"Executable": "benchrun-kernels"}, ON_DEVICE)
    visit = f'echo {processes} > "$FAKE_NVML/processes"; sleep 1; echo 0 > "$FAKE_NVML/processes"'
    script(benchrun, folder / "benchrun-kernels", f"{visit}\n{LINE}")
    assert is_shared(run(benchrun)[0]) == shared


@pytest.mark.parametrize(("second", "shared"), [("0", True), ("1", False)])
def test_two_benchruns_on_one_device_notice_each_other(benchrun, second, shared):
    machine(benchrun, device(0, "Any card", pci="0000:01:00.0"), device(1, "Any card", pci="0000:02:00.0"))
    meet = (
        f'touch {benchrun.folder}/$$.here; until [ "$(ls {benchrun.folder}/*.here | wc -l)" = 2 ]; do sleep 0.05; done'
    )
    simple(benchrun, f"{meet}; sleep 1")
    runs = [
        benchrun.start("run", "t", "--trials", 1, "--device", index, "--format", "json", env={"BENCHRUN_HOME": home})
        for index, home in [("0", str(benchrun.folder / "one")), (second, str(benchrun.folder / "two"))]
    ]
    assert [is_shared(json.loads(each.communicate(timeout=60)[0])) for each in runs] == [shared, shared]
    simple(benchrun)
    assert not is_shared(run(benchrun, "--device", 0)[0])


@pytest.mark.parametrize(("fault", "words"), [("hang", "hangs"), ("crash", "crashed")])
@pytest.mark.parametrize("early", [True, False])
def test_a_bad_driver_costs_only_the_readings(benchrun, fault, words, early):
    nvidia(benchrun, **({fault: 1} if early else {}))
    simple(benchrun, f'touch "$FAKE_NVML/{fault}"')
    result, sensors, messages = run(benchrun, trials=3, env={"BENCHRUN_SENSORS_TIMEOUT": "0.7"}, timeout=60)
    assert (only_value(result)["samples"], sensors) == ([1, 1, 1], [])
    assert messages.count(f"reading the sensors {words}") == 1


def test_sensors_can_be_turned_off(benchrun):
    nvidia(benchrun, hang=1)
    simple(benchrun)
    _, sensors, messages = run(benchrun, env={"BENCHRUN_SENSORS": "off"})
    assert (sensors, "sensors" in messages) == ([], False)


def test_asking_for_power_that_cannot_be_read_is_warned_of(benchrun):
    nvidia(benchrun, mig=1)
    simple(benchrun, "sleep 0.2")
    messages = run(benchrun, trials=2, env={"BENCHRUN_SUSTAIN_SECONDS": "2"})[2]
    assert messages.count("power cannot be read") == 1


AMD = {
    "hwmon/hwmon3/power1_average": 212000000,
    "hwmon/hwmon3/temp1_input": 61500,
    "hwmon/hwmon3/freq1_input": 1502000000,
    "hwmon/hwmon3/freq2_input": 1200000000,
    "mem_info_vram_used": 7 << 30,
}
AMD_MEANS = {"power_w": 212, "temperature_c": 61.5, "core_mhz": 1502, "memory_mhz": 1200, "memory_used_bytes": 7 << 30}
DAMAGED = {"hwmon/hwmon3/power1_average": "", "hwmon/hwmon3/freq1_input": "N/A", "hwmon/hwmon3/freq2_input/folder": 1}
I915 = {
    "hwmon/hwmon10/name": "i915_gt0",
    "hwmon/hwmon10/temp1_input": 1000,
    "hwmon/hwmon9/name": "i915",
    "hwmon/hwmon9/temp1_input": 50000,
    "hwmon/hwmon9/energy1_input": 12345,
    "drm/card1/gt_act_freq_mhz": 2400,
    "drm/card1/gt/gt0/throttle_reason_pl1": 1,
    "drm/card1/gt/gt0/throttle_reason_thermal": 0,
}
XE = {"hwmon/hwmon2/temp2_input": 55000, "tile0/gt0/freq0/act_freq": 2850, "tile0/gt0/freq0/throttle/reason_prochot": 1}


@pytest.mark.parametrize(
    ("files", "expected", "throttle"),
    [
        (AMD, AMD_MEANS, []),
        (DAMAGED | {"hwmon/hwmon3/temp1_input": 61500}, {"temperature_c": 61.5}, []),
        (I915, {"temperature_c": 50, "core_mhz": 2400}, ["power cap"]),
        (XE, {"temperature_c": 55, "core_mhz": 2850}, ["thermal"]),
    ],
)
def test_cards_are_read_through_sysfs_by_address(benchrun, files, expected, throttle):
    machine(benchrun, device(0, "Example Card", pci="0000:03:00.0"))
    write_files(benchrun, "sys/bus/pci/devices/0000:03:00.0", files)
    write_files(benchrun, "sys/bus/pci/devices/0000:02:00.0", dict.fromkeys(AMD, 5))
    simple(benchrun, "sleep 0.1")
    _, (sensors,), _ = run(benchrun)
    assert (sensors["source"], means(sensors), sensors["throttle"]) == ("hwmon", expected, throttle)
    assert "energy_j" not in sensors


def test_processors_are_read_through_rapl(benchrun):
    machine(benchrun, device(0, "Example CPU", "cpu"))
    zone, wrap, count = "class/powercap/intel-rapl:0", 50_000_000, "devices/system/cpu/cpu0/thermal_throttle"
    write_files(benchrun, f"sys/{zone}", {"name": "package-0", "energy_uj": 0, "max_energy_range_uj": wrap})
    write_files(benchrun, "sys/class/hwmon/hwmon0", {"name": "nvme", "temp1_input": 90000})
    write_files(benchrun, "sys/class/hwmon/hwmon1", {"name": "k10temp", "temp1_input": 66000})
    write_files(benchrun, f"sys/{count}", {"package_throttle_count": 7})
    for policy, khz in enumerate([3000000, 4000000]):
        write_files(benchrun, f"sys/devices/system/cpu/cpufreq/policy{policy}", {"scaling_cur_freq": khz})
    stages = [("rate", 1.6, {}), (None, 0.1, {f"{count}/package_throttle_count": 8})]
    staged(benchrun, "sys", *stages, counters={f"{zone}/energy_uj": (80, wrap)})
    result, (sensors,), _ = run(benchrun)
    assert only_value(result)["details"]["trials"]["watts"] == [pytest.approx(80, rel=0.1)]
    assert (only_value(result)["flags"], sensors["throttle"], sensors["source"]) == ([], ["thermal"], "rapl")
    assert means(sensors) == {"power_w": pytest.approx(80, rel=0.3), "temperature_c": 66, "core_mhz": 3500}


def test_sys_power_reads_a_power_meter(benchrun):
    machine(benchrun)
    profile(benchrun, "t", "true", {"SystemMonitor": {"Sensor": "sys.power"}})
    assert only_value(run(benchrun, code=1)[0])["status"] == "unsupported"
    write_files(benchrun, "sys/class/hwmon/hwmon0", {"name": "power_meter", "device/power1_average": 431000000})
    assert only_value(run(benchrun)[0])["value"] == 431


@pytest.mark.parametrize("sockets", [1, 4])
def test_sys_power_adds_up_grace_hoppers_modules_and_not_their_parts(benchrun, sockets):
    machine(benchrun)
    profile(benchrun, "t", "true", {"SystemMonitor": {"Sensor": "sys.power"}})
    for socket in range(sockets):
        for part, watts in {"Grace": 47, "Module": 130, "CPU": 42, "SysIO": 1}.items():
            files = {"device/power1_oem_info": f"{part} Power Socket {socket}", "device/power1_average": watts * 10**6}
            write_files(benchrun, f"sys/class/hwmon/hwmon{socket}{watts}", files | {"name": "power_meter"})
    assert only_value(run(benchrun)[0])["value"] == 130 * sockets


def test_a_card_that_sleeps_until_the_trial_is_still_read(benchrun):
    machine(benchrun, device(0, "AMD Example", pci="0000:03:00.0"))
    hwmon = "sys/bus/pci/devices/0000:03:00.0/hwmon/hwmon1"
    awake = {"power1_average": 250_000_000, "temp1_input": 61_000}
    write_files(benchrun, hwmon, dict.fromkeys(awake, "") | {"name": "amdgpu"})
    staged(benchrun, hwmon, ("rate", 0.3, awake))
    assert means(run(benchrun)[1][0]) == {"power_w": 250, "temperature_c": 61}


def test_our_nvml_declarations_agree_with_the_header():
    toolkits = [os.environ.get("CUDA_HOME"), os.environ.get("CUDA_PATH"), "/usr/local/cuda", "/opt/cuda", "/usr"]
    folders = [os.environ.get("NVML_INCLUDE"), *(f"{toolkit}/include" for toolkit in toolkits if toolkit)]
    include = next((folder for folder in folders if folder and Path(folder, "nvml.h").is_file()), None)
    if not include and not os.environ.get("CI"):
        pytest.skip("nvml.h is absent: set NVML_INCLUDE, or install the CUDA Toolkit")
    assert include, "CI must provide nvml.h through NVML_INCLUDE"
    command = [
        "cc",
        "-fsyntax-only",
        "-xc",
        "-w",
        f"-I{include}",
        f"-I{ROOT}",
        FIXTURES / "sensors/nvml-declarations.h",
    ]
    done = subprocess.run(command, capture_output=True, text=True, check=False)
    assert done.returncode == 0, done.stderr
