"""The readers of nvbandwidth and nccl-tests, and whether a bad link or GPU shows in their rows."""

import json
import re

import pytest

from support import FIXTURES, sample

NVBANDWIDTH = (FIXTURES / "tools/nvbandwidth.txt").read_text()
NCCL = (FIXTURES / "tools/nccl-tests.txt").read_text()
OLD_NCCL = (FIXTURES / "tools/nccl-tests-2019.txt").read_text()
BOTH_WAYS = "device_to_device_bidirectional_memcpy_read_ce"
PEERS = "device_to_device_memcpy_read_ce"


class Read:
    def __init__(self, benchrun, text):
        done = benchrun("export", "-", "--format", "json", stdin=text)
        document = json.loads(done.stdout)
        self.warnings, self.systems = done.stderr, document["systems"]
        self.rows = {row["description"]: row for row in document["metrics"]}
        self.values = [value for row in document["metrics"] for value in row["values"].values()]
        self.figures = {
            name: [value.get("value", value["status"]) for value in row["values"].values()]
            for name, row in self.rows.items()
        }


@pytest.fixture
def read(benchrun):
    return lambda text: Read(benchrun, text)


def peers(rate, blank="N/A", count=8):
    """A run of nvbandwidth with one matrix between peers; `rate` gives a pair's figure, or None."""
    lines = [f"Device {gpu}: Example GPU" for gpu in range(count)]
    lines += [f"Running {PEERS}.", "memcpy CE GPU(row) -> GPU(column) bandwidth (GB/s)"]
    lines.append(" ".join(map(str, range(count))))
    for gpu in range(count):
        rates = [None if gpu == peer else rate({gpu, peer}) for peer in range(count)]
        lines.append(f"{gpu} " + " ".join(blank if each is None else f"{each:.2f}" for each in rates))
    return "\n".join(lines) + "\n"


def test_nvbandwidth_has_an_identity_for_each_gpu(read):
    found = read(NVBANDWIDTH)
    assert [system["id"] for system in found.systems] == [f"node7-gpu{gpu}" for gpu in range(4)]
    device = {"device_index": 3, "name": "Example GPU", "pci": "0001:5d:00.0", "driver": "570.1.2", "api": "cuda"}
    assert found.systems[3]["device"] == device
    expected = {
        "host_to_device_memcpy_ce": [55.1, 55.2, 55.3, 55.4],
        f"{BOTH_WAYS}_read1: slowest peer": [389, 390, 390, 389],
        f"{BOTH_WAYS}_total: median peer": [770, 771, 771, 770],
        "all_to_host_memcpy_ce, 4 GPUs": [40.25, 40.5, 40.75, 41],
        "device_to_device_latency_sm: slowest peer": [805, 804, 806, 806],
    }
    assert {name: found.figures[name] for name in expected} == expected
    latency = found.rows["device_to_device_latency_sm: slowest peer"]
    assert (latency["unit"], latency["proportion"]) == ("ns", "LIB")
    assert latency["values"]["node7-gpu0"]["details"] == {"peer": 2, "by_peer": [None, 801, 805, 802]}
    assert found.warnings == ""


@pytest.mark.parametrize(
    "text",
    [
        (FIXTURES / "tools/nvbandwidth.json").read_text(),
        re.sub("SUM.*", "", NVBANDWIDTH),
        re.sub("Running.*", "", NVBANDWIDTH),
        re.sub("(?m)^(?=.)", "0: ", NVBANDWIDTH),
    ],
    ids=["json", "no sums", "no names", "labelled"],
)
def test_other_forms_of_nvbandwidth(read, text):
    assert read(text).rows == read(NVBANDWIDTH).rows


@pytest.mark.parametrize("blank", ["N/A", "0.00"])
@pytest.mark.parametrize(
    ("rate", "row", "named"),
    [
        (lambda pair: 300 if pair == {2, 5} else 390, "slowest peer", {"gpu2", "gpu5"}),
        (lambda pair: 300 if 6 in pair else 390, "median peer", {"gpu6"}),
        (lambda pair: None if 1 in pair else 390, "peer", {"gpu1"}),
        (lambda pair: 390, "", set()),
    ],
    ids=["one link", "one gpu", "no access", "healthy"],
)
def test_outliers_names_a_bad_link_or_gpu(benchrun, blank, rate, row, named):
    done = benchrun("outliers", "-", stdin=peers(rate, blank), code=3 if named else 0)
    assert set(re.findall(r"gpu\d", done.stdout)) == named
    assert row in done.stdout


def test_outliers_names_a_slow_node(benchrun):
    logs = [OLD_NCCL.replace("node7", f"n{node}") for node in range(5)]
    logs[3] = logs[3].replace("80.00  120.00", "50.00   75.00")
    assert set(re.findall(r"\bn\d", benchrun("outliers", "-", stdin="".join(logs), code=3).stdout)) == {"n3"}


@pytest.mark.parametrize(
    ("log", "row", "figure"),
    [
        (OLD_NCCL, "nccl-tests - all_reduce bus bandwidth (float sum, in place, 4 ranks): 16 MiB", 123),
        (NVBANDWIDTH, "nvbandwidth - all_to_host_memcpy_ce, 4 GPUs", 40.25),
    ],
    ids=["nccl-tests", "nvbandwidth"],
)
def test_a_line_of_csv_pairs_with_a_row(benchrun, log, row, figure):
    floors = benchrun.write("floors.csv", f' ,,floor\n"{row} (GB/s)",HIB,100\n')
    metrics = benchrun.json("export", floors, benchrun.write("run.log", log))["metrics"]
    assert [value["value"] for value in metrics[0]["values"].values()][:2] == [100, figure]


def test_a_test_of_nvbandwidth_that_finds_wrong_data_fails(read):
    found = read(NVBANDWIDTH.split("memcpy CE GPU(row)")[0] + " Invalid value when checking the pattern at 0x70\n")
    assert found.figures[f"{BOTH_WAYS}: slowest peer"] == ["failed"] * 4
    assert "Invalid value" in found.values[-1]["reason"]
    assert found.figures["host_to_device_memcpy_ce"] == [55.1, 55.2, 55.3, 55.4]


def test_a_small_buffer_keeps_rows_apart(read):
    note = "NOTE: You have chosen a buffer size that is smaller than the default buffer size.\nCUDA Runtime"
    assert (
        "quantity" not in read(NVBANDWIDTH.replace("CUDA Runtime", note)).rows["host_to_device_memcpy_ce, small buffer"]
    )


@pytest.mark.parametrize(
    ("log", "old", "new", "warning"),
    [
        (NVBANDWIDTH, "52.60     ", "", "the matrix of device_to_host_memcpy_ce is cut off or damaged"),
        (NVBANDWIDTH, " 3    802.00    804.00    806.00       N/A\n", "", "lacks a line for each GPU"),
        (NVBANDWIDTH, "Device to Device Latency SM GPU(row) <-> GPU(column) (ns)", "Bisect", "follows no matrix"),
        (NCCL, "52.43   ", "", "the line for 2097152 bytes is cut off or damaged"),
        (NCCL, NCCL[NCCL.index("  1073741824      67") :], "", "may have hung"),
        (NCCL, "(B)    (elements)", "", "taken as us and GB/s"),
    ],
    ids=["cell", "line", "title", "figure", "end", "units"],
)
def test_what_is_not_read_is_reported(read, log, old, new, warning):
    found = read(log.replace(old, new))
    assert warning in found.warnings
    assert all(figures == read(log).figures[name] for name, figures in list(found.figures.items())[-2:])


def test_nccl_tests_gives_times_for_small_messages_and_rates_for_large(read):
    found = read(NCCL)
    out, within = "(float, out of place, 4 ranks on 2 nodes)", "(float, in place, 4 ranks on 2 nodes)"
    assert found.figures == {
        f"all_gather time {out}: 4 KiB": [20.48],
        f"all_gather bus bandwidth {out}: 2 MiB": [30],
        f"all_gather bus bandwidth {out}: 1 GiB": [75],
        f"all_gather time {within}: 4 KiB": [16],
        f"all_gather bus bandwidth {within}: 2 MiB": [33],
        f"all_gather bus bandwidth {within}: 1 GiB": [78],
    }
    assert [(row["unit"], row["proportion"]) for row in found.rows.values()][:2] == [("us", "LIB"), ("GB/s", "HIB")]
    assert (found.systems[0]["id"], found.systems[0]["device"]["name"]) == ("node7+node8", "Example GPU")
    points = [(row["curve"], row["x"]["value"]) for row in found.rows.values()]
    assert points[1:3] == [(f"all_gather bus bandwidth {out}", size) for size in (2**21, 2**30)]
    assert all(value["verified"] for value in found.values)
    unchecked = read(re.sub(r"(\.\d\d) +0\b(?!\.)", r"\1 N/A", NCCL))
    assert [bool(value.get("verified")) for value in unchecked.values] == [False] * 6
    assert found.warnings == ""


@pytest.mark.parametrize(
    "text",
    [
        NCCL.replace("-1    52.43", "-1node7:41:41 [0] NCCL INFO Channel 00/02 : 0 1 2 3\n    52.43"),
        re.sub("(?m)^(?=.)", "[1,0]<stdout>:", NCCL),
        re.sub(r"(?m)(?<= 0)$(?<!n: 0)", "  2026-01-02 03:04:05", NCCL),
        re.sub(r"(\.\d\d       0)", r"\1  1.00  2.00  3.00  4.00", NCCL)
        .replace("#wrong", "#wrong i_min i_max i_p99 i_cv%")
        .replace("(GB/s)  (GB/s)", "(GB/s)  (GB/s) (us) (us) (us) (%)"),
    ],
    ids=["debug lines", "labelled", "timestamps", "single iterations"],
)
def test_other_forms_of_nccl_tests(read, text):
    assert text != NCCL
    assert (read(text).rows, read(text).warnings) == (read(NCCL).rows, "")


@pytest.mark.parametrize("text", [NCCL.replace("75.00       0", "75.00      12"), OLD_NCCL.replace("0 OK", "1 FAILED")])
def test_wrong_elements_fail_the_run(read, text):
    assert {(value["status"], *value["flags"]) for value in read(text).values} == {("failed", "wrong-answer")}


def test_an_unnamed_collective_is_named_by_its_figures_or_its_command(read):
    def name(text):
        return next(iter(read(text).rows)).split()[0]

    other = OLD_NCCL.replace("120.00", " 60.00").replace("123.00", " 61.50")
    assert name(OLD_NCCL) == "all_reduce"
    assert name("$ ./build/reduce_scatter_perf -g 4\n" + other) == "reduce_scatter"
    assert name("reduce_perf -g 4; reduce_scatter_perf -g 4\n" + other) == "unnamed"
    assert "does not name its collective" in read(other).warnings


def test_one_rank_has_no_bus(read):
    found = read(re.sub("#   Rank  [123].*", "", OLD_NCCL))
    assert found.figures["all_reduce algorithm bandwidth (float sum, out of place, 1 rank): 16 MiB"] == [80]
    assert [value["status"] for value in found.values][2:] == ["unsupported"] * 2


def test_real_logs(read):
    nccl = read(sample("logs/nccl-tests/a100-allreduce.log").read_text())
    assert nccl.figures["all_reduce bus bandwidth (float sum, out of place, 8 ranks): 8 GiB"] == [235.26]
    assert (len(nccl.rows), nccl.warnings) == (64, "")
    assert read(sample("logs/nvbandwidth/gh200-0.6.log").read_text()).figures["host_device_latency_sm"] == [772.58]
