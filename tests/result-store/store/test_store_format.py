"""The stored format: old versions stay readable, newer ones untouched, and nothing is lost on the way in or out."""

import json
import random
import shutil

import pytest

from support import FIXTURES, metric, result
from support.cluster import fake_slurm, lines, trial_counts
from support.runner import json_rows, printing, profile

VERSION_1 = FIXTURES / "version-1"
AUDIT_FLAGS = {"impossible", "underreported", "noisy"}  # export adds them


@pytest.fixture
def store(benchrun):
    """The folder of a stored result named "store", with a run and an import."""
    return shutil.copytree(VERSION_1 / "store", benchrun.home / "results" / "store")


def edit(path, old, new):
    assert old in path.read_text()
    path.write_text(path.read_text().replace(old, new, 1))


def contents(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


def test_version_1_keeps_its_sensor_curves(benchrun):
    sensors = benchrun.json("show", VERSION_1 / "cluster")["systems"][0]["details"]["trials"][0]["sensors"]
    assert sensors["time_s"] == [0, 0.06, 0.12, 0.19, 0.25, 0.31, 0.33]
    assert sensors["series"]["power_w"] == [70.5] * 3 + [80.5] * 4


def test_version_2_keeps_its_reruns_and_annotations(benchrun):
    shown = benchrun.json("show", FIXTURES / "version-2" / "store")
    assert (shown["title"], shown["systems"][0]["details"]["price"]) == ("Mended", 499)
    assert [(row["values"]["a"]["value"], row["values"]["a"]["flags"]) for row in shown["metrics"]] == [
        (1, []),
        (2, ["rerun", "earlier-wrong-answer"]),
    ]


def test_a_slurm_run_of_version_1_is_resumed_on_the_node_that_it_lacks(benchrun):
    fake_slurm(benchrun, "n1", "n2", "n3")
    profile(benchrun, "t", printing({"key": "rate", "value": 1e9}), json_rows("rate"))
    cluster = shutil.copytree(VERSION_1 / "cluster", benchrun.home / "results" / "cluster")
    (order,) = cluster.glob("slurm-*.json")
    order.write_text(order.read_text().replace("/srv/bench", str(benchrun.folder)))
    benchrun("resume", "cluster")
    assert lines(benchrun, "submitted") == ["n3 2"]
    assert trial_counts(benchrun, "cluster") == dict.fromkeys(["n1-gpu0", "n2-gpu0", "n3-gpu0", "n3-gpu1"], [2])


@pytest.mark.parametrize(
    "words",
    [
        "show store",
        "import in.json --save store",
        "rename store other",
        "rename store:a b",
        "rename older:x store:x",
        "remove store",
        "remove store:a",
        "annotate store --title T",
        "rerun store:a --failed",
    ],
)
def test_a_newer_format_is_refused_and_left_untouched(benchrun, store, words):
    benchrun("import", benchrun.write("in.json", result(metric("Copy", {"x": 1}))), "--save", "older")
    edit(store / "a" / "identity.json", '"version":1', '"version":3')
    before = contents(benchrun.home)
    assert "store format version 3" in benchrun(*words.split(), code=1).stderr
    assert contents(benchrun.home) == before


@pytest.mark.parametrize(
    ("identity", "old", "new", "warning", "rows"),
    [
        ("a", '"system":', '"system"', "a/identity.json: line 1", ["Launch", "Passes", "Power", "Launch"]),
        ("a", '"unit":"GB/s"', '"unit":1', "row 0 of job 0", ["Image", "Launch", "Passes", "Power", "Launch"]),
        ("lab%2F2", '"value":true', '"value":"x"', "metrics[1]", ["Copy", "Image", "Launch", "Power", "Launch"]),
    ],
)
def test_damage_costs_only_what_it_touches(benchrun, store, identity, old, new, warning, rows):
    edit(store / identity / "identity.json", old, new)
    done = benchrun("show", "store", "--format", "json")
    assert warning in done.stderr
    assert [row["description"] for row in json.loads(done.stdout)["metrics"]] == rows


def test_remove_follows_no_link(benchrun, store):
    outside = shutil.copytree(store, benchrun.folder / "outside")
    before = contents(outside)
    (store / "a" / "logs").symlink_to(outside)
    (store / "b").symlink_to(outside / "a")
    (store.parent / "linked").symlink_to(outside)
    assert "follows none" in benchrun("remove", "linked:a", code=1).stderr
    for name in ["store:b", "store", "linked"]:
        benchrun("remove", name)
    assert list(store.parent.iterdir()) == []
    assert contents(outside) == before


def random_text(draw):
    pieces = ["a", "Copy", " ", "/", "%2F", ".", ":", '"', "\\", "\n", "\t", "µ", "😀", "1.2345678901234567890", "<b>"]
    return "".join(draw.choices(pieces, k=draw.randint(1, 4)))


def random_number(draw):
    return draw.choice([0.0, round(draw.uniform(0, 5000), 2), draw.uniform(-1, 1) * 10 ** draw.randint(-300, 300)])


def random_details(draw):
    return {random_text(draw): draw.choice([random_text(draw), random_number(draw), 2**62, [None, {"x": True}]])}


def random_value(draw):
    numbers = [random_number(draw) for _ in range(draw.randint(1, 5))]
    value = draw.choice(
        [
            {"value": numbers[0]},
            {"value": random_number(draw), "samples": numbers, "limit": random_number(draw)},
            {"value": numbers[0], "series": numbers, "details": random_details(draw)},
            {"value": False, "samples": [True, False]},
            {"status": draw.choice(["failed", "unsupported", "timeout"]), "reason": random_text(draw)},
        ]
    )
    return {"status": "ok", "verified": draw.random() < 0.5, "flags": draw.choice([[], ["throttled", "own"]])} | value


def random_result(draw):
    ids = list(dict.fromkeys(random_text(draw) for _ in range(draw.randint(1, 5))))
    systems = [
        {
            "id": identity,
            "timestamp": f"2026-01-{draw.randint(10, 28)}T09:00:00Z",
            "device": random_details(draw),
            "hardware": {random_text(draw): random_text(draw)},
            "software": {},
            "details": random_details(draw),
        }
        for identity in ids
    ]
    rows = [
        metric(
            f"{random_text(draw)} {index}",
            {identity: random_value(draw) for identity in draw.sample(ids, draw.randint(1, len(ids)))},
            unit=draw.choice(["GB/s", "", random_text(draw)]),
            proportion=draw.choice(["HIB", "LIB", None]),
            options=draw.choice([{}, {random_text(draw): random_text(draw)}]),
            **draw.choice([{}, {"key": f"k{index}", "revision": 2, "quantity": "fp32"}, {"details": {"n": index}}]),
        )
        for index in range(draw.randint(1, 8))
    ]
    return result(*rows, systems=systems, title="r", description=random_text(draw), details=random_details(draw))


@pytest.mark.parametrize("seed", range(20))
def test_export_then_import_loses_nothing(benchrun, seed):
    document = random_result(random.Random(seed))
    benchrun("import", benchrun.write("in.json", document), "--save", "first")
    benchrun("export", "first", "-o", "out.json")
    benchrun("import", "out.json", "--save", "r")
    assert "Imported 0" in benchrun("import", "out.json", "--save", "first").stderr
    arrived = benchrun.json("show", "r")
    for value in (value for row in arrived["metrics"] for value in row["values"].values()):
        value["flags"] = [flag for flag in value["flags"] if flag not in AUDIT_FLAGS]
    assert arrived == document
