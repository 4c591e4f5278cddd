"""The sustained load: its series, its settings, and its checks along the way."""

import signal
import statistics

import pytest

from support.kernels import SOURCES, is_wrong_answer, keys_of, on_cpu
from support.runner import values


def sustain(*words):
    return {line["key"]: line for line in on_cpu(*words, *keys_of("sustained"))}


@pytest.mark.full
def test_the_series_covers_the_duration_and_gives_the_change():
    lines = sustain("--quick", "--set", "duration=2")
    for key in ("sustained_arithmetic", "sustained_memory"):
        line = lines[key]
        series = line["series"]
        assert len(series) == line["details"]["checks"] == 4
        assert line["region"][1] - line["region"][0] > 1.9
        assert 4 * line["details"]["interval_s"] > 1.9
        assert line["value"] == pytest.approx(statistics.mean(series))
        assert lines[f"{key}_kept"]["value"] == pytest.approx(100 * series[-1] / series[0])


@pytest.mark.parametrize(("load", "other"), [("arithmetic", "memory"), ("memory", "arithmetic")])
def test_one_load_leaves_the_other_out(load, other):
    lines = sustain("--tiny", "--set", f"load={load}")
    assert lines[f"sustained_{load}"]["status"] == "ok"
    assert lines[f"sustained_{other}"]["status"] == "unsupported"


@pytest.mark.parametrize("setting", ["duration=0", "duration=86401", "duration=1m", "duration=nan", "load=all"])
def test_a_bad_setting_is_named(setting):
    name, value = setting.split("=")
    for line in sustain("--tiny", "--set", setting).values():
        assert line["status"] == "failed"
        assert line["reason"].startswith(f"{name} takes") and f"'{value}'" in line["reason"]


@pytest.mark.full
@pytest.mark.unsanitized
def test_an_answer_that_goes_wrong_under_load_fails(tmp_path):
    """The copy spoils its input behind it, so only its first launch is right."""
    store = "STORE(out + first + (base + k) * STEP, held[k]);"
    source = SOURCES["memory.cl"].read_text()
    assert store in source
    spoiling = f"{{ {store} ((__global Vector *)in)[first + (base + k) * STEP] += 1u; }}"
    (tmp_path / "memory.cl").write_text(source.replace(store, spoiling))
    for line in sustain("--tiny", "--kernels", tmp_path).values():
        assert is_wrong_answer(line) and "s of load" in line["reason"], line


def start_and_stop(benchrun, number, *words):
    """Runs for up to an hour, and sends the signal once progress shows. Returns the rows by key."""
    with benchrun.start("run", *words, "--option", "duration=3600", "--save", "long") as process:
        assert any(" of 3600 s, no error" in line for line in process.stderr)
        process.send_signal(number)
        assert "what it had measured is kept" in process.communicate()[1]
    assert process.returncode == 128 + number
    return values(benchrun.json("show", "long"), by="key")


@pytest.mark.full
@pytest.mark.parametrize(("number", "load"), [(signal.SIGINT, "burn"), (signal.SIGTERM, "arithmetic")])
def test_a_load_that_is_stopped_keeps_what_it_measured(benchrun, number, load):
    rows = start_and_stop(benchrun, number, "sustained", "--option", f"load={load}")
    for key in (load, f"{load}_kept"):
        assert rows[key]["verified"] and "stopped-early" in rows[key]["flags"]
    assert len(rows[load]["series"]) >= 2 and rows[load]["details"]["duration_s"] < 3000


@pytest.mark.full
def test_a_defect_reaches_a_profile_and_is_stored_with_its_cause(benchrun):
    benchrun.env["BENCHRUN_DEFECT"] = "stuck-bit,address=0x3fffc,bit=5,value=1"
    benchrun("run", "memory-test", "--option", "mib=1", "--save", "stuck", code=1)
    row = values(benchrun.json("show", "stuck"), by="key")["memtest_read"]
    assert "bit 5 is stuck at 1" in row["reason"] and "wrong-answer" in row["flags"]
    assert (row["details"]["cause"], row["details"]["first_address"]) == ("stuck-bit", "0x3fffc")
