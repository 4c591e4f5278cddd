"""Rows whose rate depends on the size of their problem."""

from support import metric, result


def sized(description, *details, quantity=None):
    values = {
        side: {"samples": [100, 100.1, 99.9, 100], "details": own} for side, own in zip("abc", details, strict=False)
    }
    return metric(description, values, quantity=quantity)


def test_a_comparison_says_which_rows_solved_another_problem(benchrun):
    rows = [
        sized("MD", {"atoms": 1048576}, {"atoms": 4194304}),
        sized("GEMM", {"n": 4096}, {"n": 4096}),
        sized("Copy", {"size_bytes": 1 << 30}, {"size_bytes": 1 << 32}),
        sized("Sort", {}, {"keys": 1000}),
    ]
    path = benchrun.write("in.json", result(*rows))
    against = [row["against"]["b"] for row in benchrun.json("compare", path)["metrics"]]
    assert [each.get("other_size", False) for each in against] == [True, False, False, False]
    for form in ("text", "markdown", "html"):
        text = " ".join(benchrun("compare", path, "--format", form).stdout.split())
        assert "1 row solved a problem of another size" in text and "is 4194304 against 1048576" in text
        assert form == "html" or "same (other size)" in text
    assert "cannot judge 1 row measured at another size" in benchrun("compare", path, "--strict", code=4).stderr
    benchrun("compare", benchrun.write("in.json", result(*rows[1:])), "--strict")


def test_groups_keep_their_sizes(benchrun):
    path = benchrun.write("in.json", result(sized("MD", {"atoms": 1}, {"atoms": 2}, {"atoms": 2})))
    assert benchrun.json("compare", path, "--group", "new=b,c")["metrics"][0]["against"]["new"]["other_size"]
