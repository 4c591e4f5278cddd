"""The memory test: what it covers, and that it names each defect that --defect imitates."""

import pytest

from support.kernels import call, is_wrong_answer, keys_of, on_cpu, on_fake_cuda


def memtest(*words, fault=None):
    return {line["key"]: line for line in on_cpu(*words, *keys_of("memtest"), fault=fault)}


def failure(defect):
    lines = memtest("--tiny", "--defect", defect)
    assert all(map(is_wrong_answer, lines.values())), lines
    return lines["memtest_read"]["reason"], lines["memtest_read"]["details"]


# In the first buffer and in a later one, which only the cycles reach.
@pytest.mark.parametrize(("address", "bit", "value"), [(0x1238, 31, 0), (0x3FFFC, 5, 1)])
def test_a_stuck_bit_is_named(address, bit, value):
    reason, details = failure(f"stuck-bit,address={address:#x},bit={bit},value={value}")
    assert f"bit {bit} is stuck at {value}" in reason and f"word at {address:#x}" in reason
    assert (details["cause"], details["bit"], details["wrong_words"]) == ("stuck-bit", bit, 1)
    assert details["first_address"] == details["last_address"] == hex(address)
    assert details["bits_read_as_one" if value else "bits_read_as_zero"] == hex(1 << bit)
    assert f"{details['errors']} wrong reads" in reason and details["errors"] >= 3


@pytest.mark.parametrize("line", [pytest.param(4, marks=pytest.mark.full), 15])
def test_an_aliased_address_line_is_not_taken_for_a_stuck_bit(line):
    reason, details = failure(f"address-line,line={line}")
    assert f"address line {line} is aliased" in reason
    assert (details["cause"], details["line"]) == ("address-line", line)
    assert details["wrong_words"] >= 256 * 1024 // 4 // 2


@pytest.mark.full
def test_a_bit_that_flips_once_is_not_called_stuck():
    (line,) = on_cpu("--tiny", "--fault", "nan", "memtest_read")
    assert is_wrong_answer(line) and "flipped; 1 wrong read of the word at" in line["reason"]


@pytest.mark.full
def test_memory_comes_in_buffers_as_small_as_the_driver_grants():
    lines = memtest("--set", "mib=100", "--set", "duration=1", fault="small-memory")
    details = lines["memtest_share"]["details"]
    assert (details["size_bytes"], details["buffers"]) == (100 << 20, 25)
    assert lines["memtest_share"]["value"] == pytest.approx(100 * details["size_bytes"] / details["free_bytes"])
    assert details["cycles"] >= 1 and details["duration_s"] >= 1


@pytest.mark.full
@pytest.mark.unsanitized
def test_a_gpu_gives_all_of_its_free_memory_but_a_reserve():
    """The stand-in has 256 MiB free of 8 GiB. It runs no kernel, so the test must fail."""
    (line,) = on_fake_cuda("memtest_share")
    assert is_wrong_answer(line)
    assert (line["details"]["free_bytes"], line["details"]["size_bytes"]) == (256 << 20, 192 << 20)


@pytest.mark.parametrize("setting", ["duration=0", "mib=0", "mib=1G"])
def test_a_bad_setting_is_named(setting):
    name, value = setting.split("=")
    for line in memtest("--tiny", "--set", setting).values():
        assert line["status"] == "failed"
        assert line["reason"].startswith(f"{name} takes") and f"'{value}'" in line["reason"]


@pytest.mark.parametrize(
    ("defect", "message"),
    [
        ("stuck", "--defect takes stuck-bit, address-line, wrong-result or slow-unit, not 'stuck'"),
        ("stuck-bit,bit=32", "bit takes 0 to 31, not '32'"),
        ("slow-unit,bit=1", "slow-unit takes unit=N, percent=N, not 'bit=1'"),
    ],
)
def test_a_bad_defect_is_refused(defect, message):
    assert message in call("run", "memtest_read", env={"BENCHRUN_DEFECT": defect}, code=2)[1]
