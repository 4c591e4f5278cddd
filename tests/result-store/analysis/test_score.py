"""score: median trials, ratios to a reference, and refusals."""

import pytest

from support import metric, result, sample

VENDOR = {"implementation": "vendor"}


def score(benchrun, *rows, **keywords):
    return benchrun.json("score", benchrun.write("in.json", result(*rows)), "--reference", "ref", **keywords)


def test_takes_the_median_trial_and_the_worse_of_two(benchrun):
    document = score(
        benchrun,
        metric("time", {"ref": 100, "x": [500, 25, 24]}, unit="s", proportion="LIB"),
        metric("even time", {"ref": 100, "x": [40, 50]}, unit="s", proportion="LIB"),
        metric("even rate", {"ref": [9, 10, 30], "x": [90, 80]}),
    )
    assert document["scores"] == {"x": pytest.approx(4)}
    text = benchrun("score", "in.json", "--reference", "ref").stdout
    assert "500  [25]  24" in text and "x scores 4.00" in text


@pytest.mark.parametrize(
    ("values", "reason"),
    [
        ({"ref": 1}, "missing"),
        ({"ref": 1, "bad": {"status": "failed", "reason": "crashed"}}, "crashed"),
        ({"ref": 1, "bad": {"value": 2, "flags": ["impossible"]}}, "impossible"),
        ({"ref": 1, "bad": {"value": 2, "flags": ["failed-trials"]}}, "trials failed"),
        ({"ref": 1, "bad": 0}, "not a positive number"),
    ],
)
def test_refuses_only_the_incomplete_identity(benchrun, values, reason):
    rows = metric("one", {"ref": 1, "good": 2, "bad": 2}), metric("two", values | {"good": 8})
    document = score(benchrun, *rows, code=1)
    assert document["scores"] == {"good": pytest.approx(4)} and reason in document["refused"]["bad"]


def test_a_failed_reference_scores_nobody(benchrun):
    rows = metric("one", {"ref": 1, "x": 2}), metric("two", {"ref": {"status": "timeout", "reason": "slow"}, "x": 2})
    assert score(benchrun, *rows, code=1)["scores"] == {}


def test_peak_takes_vendor_libraries_where_they_are_faster(benchrun):
    document = score(
        benchrun,
        metric("gemm", {"ref": 10, "both": 20}),
        metric("gemm", {"ref": 99, "both": 80, "vendor": 40}, options=VENDOR),
        metric("fft", {"ref": 10, "both": 20, "vendor": 10}),
        metric("fft", {"both": 15}, options=VENDOR),
    )
    assert document["scores"] == pytest.approx({"both:base": 2, "both": 4, "vendor": 2})


def test_says_what_the_reference_leaves_out(benchrun):
    source = benchrun.write("in.json", result(metric("one", {"ref": 1, "x": 2}), metric("extra", {"x": 9})))
    assert "t - extra is left out" in benchrun("score", source, "--reference", "ref").stderr
    assert "--reference" in benchrun("score", source, code=2).stderr


def test_published_report(benchrun):
    document = benchrun.json("score", sample("published/spec-accel-firepro.txt"), "--reference", "reference")
    assert document["scores"] == pytest.approx({"base": 2.89, "peak": 2.99}, abs=0.01)
    assert len(document["benchmarks"]["base"]) == 15
