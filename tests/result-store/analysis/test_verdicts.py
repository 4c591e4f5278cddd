"""What verdicts and gates may claim: on real repeats of one H100, on means, and on sides measured in turn."""

import itertools
import json
import math
import random

import pytest

from support import metric, result
from support.h100 import CUTS, FIVES, GPU, H100, WHOLE, h100
from support.runner import profile

HOST_QUANTITIES = ("load-", "bidirectional", "bus-", "latency", "queue-", "compile-", "bfs-edges")


def is_host_bound(row):
    return row["key"].endswith("_pcie") or any(part in row["quantity"] for part in HOST_QUANTITIES)


def is_transfer(row):
    return is_host_bound(row) and row["proportion"] == "HIB" and row["quantity"] != "bfs-edges"


def verdicts(document, side):
    return [row["against"][side]["verdict"] for row in document["metrics"]]


def tight(level):
    return [level * factor for factor in (0.999, 1.0, 1.001, 1.0005, 0.9995)]


@pytest.mark.parametrize("cut", CUTS)
def test_a_card_is_the_same_as_itself(benchrun, cut):
    source = benchrun.write("in.json", h100(CUTS[cut]))
    for baseline in CUTS[cut]:
        document = benchrun.json("compare", source, "--baseline", baseline, "--fail-on-regression")
        for side, summary in document["summary"].items():
            means = [mean["verdict"] for mean in summary["categories"].values()]
            assert set(verdicts(document, side) + means) <= {"same", "inconclusive"}
            assert (summary["verdict"], summary["shared"], summary["derived"]) == ("same", 78, 31)
            assert summary["verdicts"]["same"] >= 65


@pytest.mark.parametrize("cut", ["whole", "fives"])
def test_a_small_loss_is_found_in_the_rows_that_the_gpu_bounds(benchrun, cut):
    assert sum(not is_host_bound(row) for row in H100) == 65
    slowed = {f"slow {run}": (run, lambda row: 1 if is_host_bound(row) else 0.985) for run in CUTS[cut]}
    source = benchrun.write("in.json", h100(CUTS[cut], slowed))
    for baseline, run in itertools.permutations(WHOLE) if cut == "whole" else itertools.pairwise(FIVES):
        options = ["--threshold", 1, "--baseline", baseline]
        assert verdicts(benchrun.json("compare", source, *options), f"slow {run}").count("worse") >= 55


@pytest.mark.parametrize("cut", ["whole", "first five"])
@pytest.mark.parametrize(("baseline", "run"), ["ab", "ba"])
def test_each_halved_transfer_rate_is_found(benchrun, cut, baseline, run):
    transfers = [i for i, row in enumerate(H100) if is_transfer(row)]
    halved = {str(i): (run, lambda row, i=i: 0.5 if row is H100[i] else 1) for i in transfers}
    document = benchrun.json("compare", benchrun.write("in.json", h100(CUTS[cut], halved)), "--baseline", baseline)
    assert [verdicts(document, str(i))[i] for i in transfers] == ["worse"] * 39


def test_ab_is_suggested_once(benchrun):
    text = benchrun("compare", benchrun.write("in.json", h100(WHOLE))).stdout
    assert text.count("benchrun ab") == 1 and "inconclusive (more" not in text
    assert "The systems are level" in text and "leave out 31 rows derived" in text


@pytest.mark.parametrize(
    ("device", "members", "options", "drift"),
    [
        (GPU, {"quantity": "fp32"}, [], 0.15),
        (GPU, {"quantity": "upload-pinned"}, [], 2),
        (GPU, {"quantity": "fp32", "options": {"quick": "true"}}, [], 0.55),
        (GPU, {}, [], 0.55),
        ({"type": "cpu"}, {"quantity": "fp32"}, [], 2),
        ({}, {"quantity": "fp32"}, [], 0.55),
        ({}, {"quantity": "launch-latency"}, [], 2),
        (GPU, {"quantity": "fp32", "details": {"drift_percent": 3}}, [], 3),
        (GPU, {"quantity": "fp32", "details": {"drift_percent": 3}}, ["--drift", 1], 1),
    ],
)
def test_each_row_has_its_own_drift(benchrun, device, members, options, drift):
    row = metric("m", {"a": [100] * 5, "b": [100] * 5}, unit="Score", **members)
    source = benchrun.write("in.json", result(row, systems=[{"id": name, "device": device} for name in "ab"]))
    found = benchrun.json("compare", source, *options)["metrics"][0]["against"]["b"]
    assert found["drift_percent"] == pytest.approx(drift)
    assert 100 * math.log(found["high"]) == pytest.approx(2.02 * math.sqrt(2) * drift, rel=0.01)


def test_an_overloaded_cpu_gets_no_verdict(benchrun):
    busy = [10, 28, 14, 22, 17]
    rows = [metric(f"m{i}", {"a": busy * 2, "b": [0.55 * trial for trial in busy * 2]}) for i in range(3)]
    source = benchrun.write("in.json", result(*rows, systems=[{"id": id, "device": {"type": "cpu"}} for id in "ab"]))
    assert benchrun.json("compare", source, "--fail-on-regression")["summary"]["b"]["verdict"] == "inconclusive"
    benchrun("compare", source, "--fail-on-regression", "--drift", 5, code=3)


def test_a_profile_declares_its_drift(benchrun):
    rows = [{"Key": "own", "Drift": 4}, {"Key": "inherited"}]
    body = "\n".join(f"""echo '{{"key": "{row["Key"]}", "value": 5}}'""" for row in rows)
    folder = profile(benchrun, "p", body, results={"JsonResult": rows}, info={"Drift": 1.5})
    benchrun("check", folder)
    for _ in range(2):
        benchrun("run", folder, "--save", "r")
    for name in ("r.json", "r.xml"):
        benchrun("export", "r", "-o", name)
    for source in ("r", "r.json", "r.xml"):
        found = [row["against"]["b"]["drift_percent"] for row in benchrun.json("compare", source)["metrics"]]
        assert found == pytest.approx([4, 1.5])
    assert "<Drift>" in benchrun("check", profile(benchrun, "bad", body, info={"Drift": "2%"}), code=1).stderr


def broad_loss():
    chance = random.Random(1)
    levels = {"old": 100, "new": 94}
    return [
        metric(f"m{i}", {side: [level * chance.gauss(1, 0.08) for _ in range(5)] for side, level in levels.items()})
        for i in range(40)
    ]


@pytest.mark.parametrize("form", ["text", "markdown", "latex", "html", "junit"])
def test_a_loss_that_no_row_shows_trips_the_gate_and_is_reported(benchrun, form):
    source = benchrun.write("in.json", result(*broad_loss()))
    summary = benchrun.json("compare", source)["summary"]["new"]
    assert summary["verdicts"]["worse"] == 0 and summary["verdict"] == "worse" and summary["regressed"]
    assert summary["low"] < 0.94 < summary["high"] < 0.98
    done = benchrun("compare", source, "--fail-on-regression", "--format", form, code=3)
    assert "overall mean is worse" in done.stderr
    assert f"{summary['low']:.3f} to {summary['high']:.3f}" in done.stdout and "worse" in done.stdout
    assert done.stdout.count("<failure") == (form == "junit")


def test_untested_rows_alone_make_no_mean_differ(benchrun):
    def overall(*rows):
        source = benchrun.write("in.json", result(*[metric(f"m{i}", row) for i, row in enumerate(rows)]))
        return benchrun.json("compare", source)["summary"]["b"]["verdict"]

    level, slower, single = {"a": tight(9), "b": tight(9)}, {"a": tight(9), "b": tight(8)}, {"a": 9, "b": 8}
    assert overall(*[level] * 3, single) == "inconclusive"
    assert overall(*[slower] * 9, single) == "worse"
    assert overall(slower, single) == "untested"


@pytest.mark.parametrize(
    ("a", "b", "proportion", "codes", "message"),
    [
        (tight(900), tight(900), "HIB", (0, 0), ""),
        ({"value": True}, {"value": True}, None, (0, 0), ""),
        (tight(900), [0, 0], "HIB", (3, 3), "1 lost"),
        (tight(900), [0, 0], "LIB", (0, 4), "no ratio"),
        (tight(900), tight(500), None, (0, 4), "no direction"),
        (900, tight(360), "HIB", (0, 4), "one value"),
        ([500, 900], [400, 800], "HIB", (0, 4), "inconclusive"),
        (tight(900), {"status": "unsupported", "reason": "no FP64"}, "HIB", (0, 4), "no ratio"),
    ],
)
def test_the_gate_says_what_it_could_not_judge(benchrun, a, b, proportion, codes, message):
    rows = metric("level", {"a": tight(1), "b": tight(1)}), metric("m", {"a": a, "b": b}, proportion=proportion)
    source = benchrun.write("in.json", result(*rows, metric("new", {"b": 1})))
    for options, code in zip([[], ["--strict"]], codes, strict=True):
        errors = benchrun("compare", source, "--fail-on-regression", *options, code=code).stderr
        assert message in errors and bool(errors) == bool(message)
    benchrun("compare", source, "--strict", code=codes[1])


@pytest.mark.parametrize(
    ("value", "options", "verdict"),
    [
        (tight(50), {}, "untested"),
        ({"status": "failed", "reason": "crashed"}, {}, "lost"),
        (tight(50), {"size": "4"}, "lost"),
    ],
)
def test_a_new_revision_is_not_a_lost_row(benchrun, value, options, verdict):
    benchrun.write("old.json", result(metric("m", {"old": tight(100)}, key="m", revision=1)))
    benchrun.write("new.json", result(metric("m", {"new": value}, key="m", revision=2, options=options)))
    command = ["compare", "old.json", "new.json", "--fail-on-regression"]
    found = benchrun.json(*command, code=3 if verdict == "lost" else 0)["metrics"][0]["against"]["new"]
    assert (found["verdict"], found["ratio"]) == (verdict, None)
    if verdict == "untested":
        assert "revision" in found["reason"] and "at revision 2" in benchrun(*command, "--strict", code=4).stdout


def in_turn(old, new, tokens="xx", **members):
    systems = [{"id": name, "details": {"pairing": token}} for name, token in zip(["old", "new"], tokens, strict=True)]
    return result(metric("m", {"old": old, "new": new}, **members), systems=systems)


WANDERING = [100, 130, 80, 115, 70, 95, 140, 88]
SLOWER = [0.95 * level * (1 + 0.002 * (-1) ** i) for i, level in enumerate(WANDERING)]


@pytest.mark.parametrize(
    ("document", "ratio", "verdict"),
    [
        (in_turn(WANDERING, SLOWER), 0.95, "worse"),
        (in_turn(WANDERING, SLOWER, proportion="LIB"), 1 / 0.95, "better"),
        (in_turn(WANDERING, SLOWER, tokens="xy"), 0.95, "inconclusive"),
        (in_turn(WANDERING, WANDERING[:5]), 1, "same"),
        (in_turn(WANDERING[:1], SLOWER[:1]), 0.95, "inconclusive"),
        (in_turn(WANDERING[:2], WANDERING[:2]), 1, "inconclusive"),
        (in_turn(WANDERING, {"samples": SLOWER[1:], "trial_numbers": list(range(2, 9))}), 0.95, "worse"),
        (in_turn(WANDERING, [0, *WANDERING[1:]]), math.exp(-2 / 8), "inconclusive"),
    ],
)
def test_sides_measured_in_turn_are_judged_by_their_pairs(benchrun, document, ratio, verdict):
    benchrun("export", benchrun.write("in.json", document), "-o", "in.xml")
    for source in ("in.json", "in.xml"):
        compared = benchrun.json("compare", source)
        found = compared["metrics"][0]["against"]["new"]
        assert (found["ratio"], found["verdict"]) == (pytest.approx(ratio, rel=0.003), verdict)
        assert compared["summary"]["new"]["verdict"] == verdict


def test_alternate_rounds_of_a_card_are_equal_sides(benchrun):
    runs = {"a": ("rounds", slice(0, None, 2)), "b": ("rounds", slice(1, None, 2))}
    document = h100(runs, {"slow": ("b", lambda row: 0.99 if row["quantity"] == "memory-copy" else 1)})
    for identity in document["systems"]:
        identity["details"] = {"pairing": "x"}
    source = benchrun.write("in.json", document)
    compared = benchrun.json("compare", source, "--fail-on-regression")
    assert compared["summary"]["b"]["verdict"] == "same"
    for row, verdict in zip(H100, verdicts(compared, "b"), strict=True):
        assert verdict == "same" or (verdict == "inconclusive" and is_host_bound(row))
    assert verdicts(benchrun.json("compare", source, "--threshold", 0.5), "slow").count("worse") == 1


def test_noise_that_paired_rows_share_stays_in_their_mean_when_one_skips_a_round(benchrun):
    swinging = [110, 110, 90, 90] * 5
    skipping = {"samples": swinging[1:], "trial_numbers": list(range(2, 21))}
    document = in_turn([100] * 20, swinging)
    document["metrics"].append(metric("n", {"old": [100] * 20, "new": skipping}))
    compared = benchrun.json("compare", benchrun.write("in.json", document))
    row, mean = compared["metrics"][0]["against"]["new"], compared["summary"]["new"]
    assert mean["high"] / mean["low"] == pytest.approx(row["high"] / row["low"], abs=0.01)


def test_a_stored_trial_that_failed_drops_only_its_pair(benchrun):
    body = '[ "$BENCHRUN_TRIAL" = "$(cat "$0.fails")" ] && exit 1\necho "score: $((BENCHRUN_TRIAL * 10))"'
    folder = profile(benchrun, "p", body)
    for failing in "24":
        (folder / "p.fails").write_text(failing)
        benchrun("run", folder, "--trials", 6, "--save", "r", code=None)
    for path in benchrun.folder.rglob("identity.json"):
        content = json.loads(path.read_text())
        content["system"].setdefault("details", {})["pairing"] = "x"
        path.write_text(json.dumps(content))
    (row,) = benchrun.json("compare", "r")["metrics"]
    assert [value["trial_numbers"] for value in row["values"].values()] == [[1, 3, 4, 5, 6], [1, 2, 3, 5, 6]]
    assert (row["against"]["b"]["ratio"], row["against"]["b"]["verdict"]) == (1, "same")


def test_groups_of_runs_are_not_pairs(benchrun):
    systems = [{"id": name, "details": {"pairing": token}} for name, token in zip("abcd", "xyxy", strict=True)]
    source = benchrun.write("in.json", result(metric("m", dict.fromkeys("abcd", tight(5))), systems=systems))
    assert not benchrun.json("compare", source, "--group", "a,b", "--group", "new=c,d")["summary"]["new"]["paired"]


@pytest.mark.parametrize("numbers", [[1], [0, 1], [1, "2"]])
def test_trial_numbers_must_fit_the_samples(benchrun, numbers):
    source = benchrun.write("in.json", in_turn([1, 2], {"samples": [1, 2], "trial_numbers": numbers}))
    assert "trial_numbers" in benchrun("compare", source, code=1).stderr
