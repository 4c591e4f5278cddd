"""Every reader of another tool, given its fixture with another unit, with a row's name twice, or quoted."""

import json
import re
from typing import NamedTuple

import pytest

from support import FIXTURES

REFUSED = None


class Case(NamedTuple):
    row: str  # its description
    unit: tuple[str, str]  # what to replace, and with what
    expected: tuple[float, str] | None  # the row's first figure and its unit, after that
    repeat: str  # a pattern for the text of one row
    figure: str  # in that text; the copy has a 1 before it


def line(start):
    return rf"(?m)^.*{start}.*\n"


FLOAT, FP16, INT = "Single-precision compute: float", "cuBLASLt GEMM peak: fp16", "Integer compute: int"
GATHER, DOWN = "all_gather time (float, out of place, 4 ranks on 2 nodes): 4 KiB", "device_to_host_memcpy_ce"
CASES = {
    "babelstream.txt": Case("Mul", ("MBytes", "GiBytes"), (390000.5 * 1073.741824, "MB/s"), line("Mul"), "390000"),
    "babelstream.csv": Case("Triad", ("max_GB", "max_TB"), (420.5e6, "MB/s"), line("Triad"), "420"),
    "cl-mem.txt": Case("Benchmark: Read", ("GB/s", "MB/s"), (256, "MB/s"), line("Running read") + r".*\n", "256"),
    "clpeak-1.txt": Case(INT, ("(GIOPS)", "(MIOPS)"), (1900.75, "MIOPS"), line("1900.75"), "1900"),
    "clpeak-1.xml": Case(INT, ("giops", "tops"), (1900.75, "TOPS"), line("1900.75"), "1900"),
    "clpeak-2.txt": Case(FP16, ("60.50", "60.50 GFLOPS"), (0.0605, "TFLOPS"), line("60.50"), "60.5"),
    "clpeak-2.xml": Case(FP16, ("tflops", "gflops"), (60.5, "GFLOPS"), line("60.5"), "60.5"),
    "clpeak-2.json": Case(FP16, ("tflops", "gflops"), (60.5, "GFLOPS"), line("60.5"), "60.5"),
    "clpeak-2.csv": Case(FP16, ("tflops", "gflops"), (60.5, "GFLOPS"), line("60.5"), "60.5"),
    "clpeak-3.txt": Case(FLOAT, ("20.1 TFLOPS", "20.1 MFLOPS"), (0.0201, "GFLOPS"), line("20.1"), "20.1"),
    "clpeak-3.json": Case(FLOAT, ('"FLOPS"', '"mflops"'), (2.01e10, "GFLOPS"), line("20100"), "20100"),
    "google-benchmark.json": Case("sum", ('"us"', '"ms"'), (7e6, "ns"), r'\{\s*"name": "sum_mean"[^}]*\},', "7"),
    "hyperfine-2.json": Case("sort", ('"second"', '"ms"'), (0.0015, "s"), r'(?s)\{"command": "sort.*?\}\}\},', "1.5"),
    "nccl-tests.txt": Case(GATHER, ("(us)", "(ms)"), (20480, "us"), line("20.48"), "20.48"),
    "nvbandwidth.txt": Case(DOWN, ("GB/s", "MB/s"), (0.0525, "GB/s"), rf"(?s)Running {DOWN}.*?210.60\n", "52.50"),
    "nvbandwidth.json": Case(DOWN, ("GB/s", "MB/s"), (0.0525, "GB/s"), line(f'"{DOWN}'), "52.5"),
    "opencl-benchmark-2.txt": Case(
        "Memory Bandwidth (coalesced read)", ("GB/s", "MB/s"), (0.4105, "GB/s"), line("410.50"), "410"
    ),
    "shoc-driver.txt": Case("ocl_queue", ("0.0050 ms", "0.0050 us"), (5e-6, "ms"), line("ocl_queue"), "0.005"),
    "shoc-program.txt": Case("DownloadSpeed (64kB)", ("GB/sec", "MB/sec"), (0.005, "GB/s"), line("Download"), "6\t\n"),
    "shoc-results.csv": Case("maxspflops", ("\n9000", "\nTFLOPS,,,,,\n9000"), (9000250, "GFLOPS"), "", ""),
    "spec-page.txt": Case("101.first", ("Seconds", "Minutes"), REFUSED, line("101.first"), "50.0"),
    "stream.txt": Case("Scale", ("MB/s", "GB/s"), (32e6, "MB/s"), line("Scale"), "32000"),
    "stream-fpga.txt": Case("PCI Write", ("MB/s", "KB/s"), (6, "MB/s"), line(" 6000.0"), "6000"),
}


def text_of(name):
    return (FIXTURES / "tools" / name).read_text(encoding="utf-8")


def read(benchrun, text):
    return benchrun.json("export", "-", stdin=text)


def figures(document, description):
    """Each row of that name gives its first figure and its unit."""
    named = [row for row in document["metrics"] if row["description"] == description]
    return [(next(iter(row["values"].values()))["value"], row["unit"]) for row in named]


def test_every_reader_of_a_tool_has_a_case(benchrun):
    tools = FIXTURES.parents[1] / "result-store/formats/tools"
    readers = {name for path in tools.glob("*.c") for name in re.findall(r'\n    \.name = "(.+)",', path.read_text())}
    for reader in readers:
        names = [name for name in CASES if name.startswith(reader.split("-")[0])]
        imports = (("import", FIXTURES / "tools" / name, "--from", reader, "--save", "r") for name in names)
        assert any(benchrun(*each, code=None).returncode == 0 for each in imports), reader
    assert len(readers) >= 15


@pytest.mark.parametrize("name", CASES)
def test_another_unit(benchrun, name):
    case = CASES[name]
    text = text_of(name).replace(*case.unit)
    if case.expected is REFUSED:
        assert "no known result format" in benchrun("show", "-", stdin=text, code=1).stderr
    else:
        assert figures(read(benchrun, text), case.row) == [(pytest.approx(case.expected[0]), case.expected[1])]


@pytest.mark.parametrize(
    "name, old, new",
    [
        ("babelstream.txt", "MBytes/sec", "Gb/s"),
        ("babelstream-triad.txt", "GB/s", "Gb/s"),
        ("hyperfine-2.json", "second", "cycle"),
        ("nccl-tests.txt", "GB/s", "Gb/s"),
        ("nvbandwidth.txt", "GB/s", "Gb/s"),
        ("opencl-benchmark-2.txt", "GB/s", "Gbps"),
        ("stream.txt", "MB/s", "Mwords/s"),
        ("stream-fpga.txt", "MB/s", "MFLOPS"),
    ],
)
def test_a_unit_that_cannot_be_converted_is_refused(benchrun, name, old, new):
    stderr = benchrun("show", "-", stdin=text_of(name).replace(old, new), code=1).stderr
    assert f'"{new}" cannot be turned into' in stderr


def test_a_strange_unit_in_a_heading_of_clpeak_is_kept(benchrun):
    document = read(benchrun, text_of("clpeak-1.txt").replace("(GIOPS)", "(furlongs)"))
    assert figures(document, INT) == [(1900.75, "FURLONGS")]


@pytest.mark.parametrize("name", CASES)
def test_a_name_twice(benchrun, name):
    case, text = CASES[name], text_of(name)
    if name == "shoc-results.csv":  # its rows are columns
        twice = text.replace("maxspflops,", "maxspflops," * 2).replace("9000.25,", "9000.25,19000.25,")
    else:
        twice = re.sub(case.repeat, lambda row: row[0] + row[0].replace(case.figure, "1" + case.figure), text, count=1)
    done = benchrun("export", "-", "--format", "json", stdin=twice, code=int(name == "spec-page.txt"))
    if done.returncode:
        assert "101.first has a second row in one table" in done.stderr
        return
    before, after = read(benchrun, text), json.loads(done.stdout)
    if name == "cl-mem.txt":  # nothing marks the start of a run, so a test that comes again starts one
        assert [value["value"] for value in after["metrics"][1]["values"].values()] == [256, 1256]
        return
    if name == "nccl-tests.txt":  # --run_cycles prints each size again
        assert after["metrics"][0]["values"]["node7+node8"]["samples"] == [20.48, 120.48]
        return
    first, second = figures(after, case.row)
    assert [first] == figures(before, case.row) and second[0] > first[0]
    assert (after["systems"], len(after["metrics"])) == (before["systems"], len(before["metrics"]) + 1)


@pytest.mark.parametrize("name", CASES)
def test_the_whole_file_quoted(benchrun, name):
    assert read(benchrun, re.sub("(?m)^", "> ", text_of(name))) == read(benchrun, text_of(name))


@pytest.mark.parametrize(
    "name, row",
    [
        ("babelstream.txt", "Fill 1000.500 0.00100 0.00200 0.00150"),
        ("cl-mem.txt", "128 GB in 1000.0 ms (128.0 GB/s)"),
        ("opencl-benchmark-2.txt", "| BF16 Compute (bf16, fma) 12.345 TFLOPs/s |"),
        ("opencl-benchmark-2.txt", "| Cache Bandwidth (read) 900.50 GB/s |"),
        ("shoc-driver.txt", "result for novel: 5.0 parsecs"),
        ("shoc-program.txt", "Note: Any results marked\nSpeed 64kB GB/s 1.0 1.0 0.0 1.0 1.0"),
        ("stream.txt", "Fill: 1000.5 0.001 0.002 0.003"),
        ("stream-fpga.txt", "Fill: 1000.5 0.001 0.002 0.003"),
    ],
)
def test_a_row_that_is_not_read_is_reported(benchrun, name, row):
    before, after = (benchrun("show", "-", stdin=text_of(name) + more) for more in ("", row + "\n"))
    assert after.stdout == before.stdout
    assert after.stderr.count("left out") == before.stderr.count("left out") + 1
