"""SpMV, MD, BFS and the two analogues at SHOC's sizes: their counts, and checks that tiny sizes cannot show."""

import pytest

from support.kernels import SOURCES, assert_sound, is_wrong_answer, on_cpu

VENDOR = ["--set", "implementation=vendor"]


def details(*words):
    lines = on_cpu("--quick", *words)
    assert_sound(lines)
    return {line["key"]: line["details"] | {"value": line["value"]} for line in lines}


def test_padding_counts_only_in_the_padded_forms():
    found = details("--size", 1, "spmv_csr_scalar_sp", "spmv_csr_vector_pad_sp", "spmv_ellpackr_sp")
    assert found["spmv_csr_scalar_sp"]["entries"] == found["spmv_ellpackr_sp"]["entries"] == 1024 * 1024 // 100
    padded = found["spmv_csr_vector_pad_sp"]["entries"]
    assert padded % 16 == 0
    assert 16 * 1000 < padded < 17 * 1024


def test_opencl_has_no_library_for_spmv():
    (line,) = on_cpu("--tiny", *VENDOR, "spmv_csr_vector_sp")
    assert (line["status"], line["reason"]) == ("unsupported", "no vendor library is known for SpMV through opencl")


def test_md_counts_flops_and_bytes_as_shoc_does():
    found = details("--size", 1, "md_sp_flops", "md_sp_bw")
    atoms, close = found["md_sp_flops"]["atoms"], found["md_sp_flops"]["close_pairs"]
    pairs = 128 * atoms
    assert atoms == 12288
    assert 0.99 * pairs < close < pairs  # only atoms near the cube's edges reach past the cutoff
    flops_per_byte = (8 * pairs + 13 * close) / (12 * (1 + pairs) + 12 * atoms + 4 * pairs)
    assert found["md_sp_flops"]["value"] / found["md_sp_bw"]["value"] == pytest.approx(flops_per_byte)


def test_bfs_goes_through_every_level_of_the_tree():
    found = details("--size", 2, "bfs", "bfs_teps")
    assert [(line["vertices"], line["levels"]) for line in found.values()] == [(10000, 14)] * 2


def test_s3d_gives_points_per_second_and_labels_the_nominal_figure():
    found = details("--size", 1, "s3d", "s3d_dp")
    assert (found["s3d"]["points"], found["s3d_dp"]["points"]) == (24**3, 16**3)
    assert found["s3d"]["nominal_flops_at_10000_per_point"] == pytest.approx(10000 * found["s3d"]["value"])


@pytest.mark.full
def test_a_network_that_recognises_too_little_earns_nothing(tmp_path):
    assert 0.85 < details("nn_learning")["nn_learning"]["accuracy"] < 1
    # With half of the digits drawn alike, every step of the training is still right.
    source = (
        SOURCES["neuralnet.cl"]
        .read_text()
        .replace("digit_segments[label_of(image)]", "digit_segments[label_of(image) / 2]")
    )
    (tmp_path / "neuralnet.cl").write_text(source)
    (line,) = on_cpu("--quick", "--kernels", tmp_path, "nn_learning")
    assert is_wrong_answer(line)
    assert "of the test images were recognised" in line["reason"]
