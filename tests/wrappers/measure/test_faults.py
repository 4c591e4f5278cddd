"""--fault itself: it must be able to show a miss, and must not take an accident for a catch."""

import pytest

from support.kernels import SOURCES, call, cpu_device, is_wrong_answer, on_cpu

STORE = "    store_group_sum(sums, scratch, total);"


def with_edit(folder, replacement, fault):
    source = SOURCES["memory.cl"].read_text()
    assert STORE in source
    (folder / "memory.cl").write_text(source.replace(STORE, replacement))
    words = ["run", "--device", cpu_device(), "--tiny", "--kernels", folder, "--fault", fault, "memory_read"]
    (line,), stderr = call(*words, code=1)
    assert "show no fault caught" in stderr and not is_wrong_answer(line)
    return line


def test_work_that_the_output_does_not_depend_on_is_a_miss(tmp_path):
    line = with_edit(tmp_path, "    for (uint idle = 0; idle < 10000; idle++)\n        total |= 0;\n" + STORE, "group")
    number = SOURCES["memory.cl"].read_text().splitlines().index(STORE) + 1
    assert line["status"] == "ok" and line["planted"].endswith(f"of the loop at line {number}")


def test_a_kernel_that_is_wrong_anyway_catches_nothing(tmp_path):
    line = with_edit(tmp_path, STORE.replace("total", "total + 1"), "value")
    assert line["reason"].startswith("without any fault: wrong answer")


def test_places_change_from_process_to_process_and_a_seed_repeats_them():
    words = ["--tiny", "--fault", "nan,value,group", "download_pinned"]
    first, second = on_cpu(*words), on_cpu(*words)
    places = [[line["planted"].partition(":")[2] for line in lines] for lines in (first, second)]
    assert all(map(is_wrong_answer, first)) and places[0] != places[1]
    seed = first[0]["reason"].rpartition("(seed ")[2].rstrip(")")
    assert on_cpu("--seed", seed, *words) == first


@pytest.mark.full
@pytest.mark.unsanitized
def test_each_check_of_a_case_gets_the_fault():
    (line,) = on_cpu("--tiny", "--fault", "value", "sustained_arithmetic")
    assert is_wrong_answer(line) and "check 6 of 6" in line["planted"]  # two loads, each measured and then held twice
