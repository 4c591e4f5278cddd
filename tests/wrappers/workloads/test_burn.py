"""The burn: that it names each defect that --defect imitates, and accuses no sound device."""

import statistics

import pytest

from support.kernels import is_wrong_answer, keys_of, on_cpu

# The CPU's kernel, in launches short enough for thousands.
SHORT = ("--variants", "WIDTH=16 TEAMS=1 FMAS=1 LOADS=1 groups=5 launch_us=100")


def burn(*words):
    return {line["key"]: line for line in on_cpu(*words, *keys_of("burn"))}


def test_one_wrong_result_in_thousands_of_launches_is_named():
    """The error ends the run, long before its duration."""
    lines = burn(*SHORT, "--set", "duration=600", "--defect", "wrong-result,launch=2001,unit=3")
    for line in lines.values():
        assert is_wrong_answer(line) and "in launch 2001, group 3 got a wrong FP32 result" in line["reason"]
        assert "does not tell which compute unit" in line["reason"]
        expected = {"cause": "wrong-result", "launch": 2001, "unit": 3, "part": "fma", "errors": 1}
        assert line["details"].items() >= expected.items()


def skip_without_clock(line):
    if line["status"] == "unsupported" and "no clock" in line["reason"]:
        pytest.skip(line["reason"])


def test_a_slow_unit_is_named_and_the_rate_still_stands():
    lines = burn(*SHORT, "--quick", "--set", "duration=1", "--defect", "slow-unit,unit=4,percent=800")
    slowest = lines["burn_slowest_unit"]
    skip_without_clock(slowest)
    assert slowest["status"] == "failed" and not is_wrong_answer(slowest)
    assert slowest["reason"].startswith("group 4 lags")
    assert slowest["details"].items() >= {"cause": "slow-unit", "unit": 4, "units": 5}.items()
    assert lines["burn"]["verified"]


@pytest.mark.full
def test_a_sound_device_keeps_its_rate_and_has_no_slow_unit():
    lines = burn("--quick", "--set", "duration=2")
    series = lines["burn"]["series"]
    assert len(series) == 4 and lines["burn"]["value"] == pytest.approx(statistics.mean(series))
    assert lines["burn_kept"]["value"] == pytest.approx(100 * series[-1] / series[0])
    slowest = lines["burn_slowest_unit"]
    skip_without_clock(slowest)
    assert slowest["status"] == "ok" and slowest["details"]["units_are"] == "groups"
