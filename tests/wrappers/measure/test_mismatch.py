"""What a check on the device reports, seen through the check of a transfer, whose data is made by data.cl."""

import re

from support.kernels import SOURCES, is_wrong_answer, on_cpu


def reason_after_edit(folder, name, find, replace):
    source = SOURCES[name].read_text()
    assert find in source
    (folder / name).write_text(source.replace(find, replace))
    (line,) = on_cpu("--tiny", "--kernels", folder, "upload_pinned")
    assert is_wrong_answer(line), line
    return line["reason"]


def test_mismatches_are_counted_and_one_is_shown(tmp_path):
    edit = ("i, in[i], noise(seed, i)", "i, in[i], noise(seed, i) + (i == 70 || i == 5000 || i == 5001)")
    reason = reason_after_edit(tmp_path, "data.cl", *edit)
    word, seen, expected = re.search(r"word (\d+) is (\w+), not (\w+) \(3 wrong in all\)", reason).groups()
    assert word in ("70", "5000", "5001")
    assert int(expected, 16) == int(seen, 16) + 1


def test_a_check_that_one_group_did_not_finish_does_not_pass(tmp_path):
    edit = ("get_local_id(1) == 0)", "get_local_id(1) == 0 && get_group_id(0) != 1)")
    assert "the device did not run all of the check" in reason_after_edit(tmp_path, "mismatch.cl", *edit)
