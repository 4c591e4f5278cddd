"""import, show, rename and remove, and how sources are named."""

import pytest

from support import metric, result
from support.runner import profile


def ids(document):
    return [system["id"] for system in document["systems"]]


@pytest.fixture
def stored(benchrun):
    document = result(metric("Only b", {"b": 7}), metric("Copy", {"a": [1.1, 1.3], "b": [2, 4]}))
    document["systems"].reverse()
    benchrun("import", benchrun.write("first.json", document), "--save", "first")
    return benchrun


def test_import_keeps_everything_and_its_order(stored):
    assert stored.json("show", "first") == stored.json("show", "first.json")


def test_importing_twice_adds_nothing_but_another_run_is_kept(stored):
    stored("import", "first.json", "first.json", "--save", "first")
    assert ids(stored.json("show", "first")) == ["a", "b"]
    other = stored.write("other.json", result(metric("Copy", {"a": 9})))
    for _ in range(2):
        stored("import", other, "--save", "first")
    assert ids(stored.json("show", "first")) == ["a", "b", "a-2"]


def test_result_names_tell_equal_ids_apart(stored):
    stored("import", "first:a", "--save", "second")
    stored("import", "first:a", "--save", "third")
    assert ids(stored.json("show", "second", "third")) == ["second", "third"]
    assert ids(stored.json("show", "first", "second")) == ["first:a", "first:b", "second"]
    assert ids(stored.json("show", "first:latest", "second")) == ["b", "a"]


@pytest.mark.parametrize("sources", [["a.json", "b.json"], ["both"]])
def test_a_row_that_is_kept_apart_overwrites_no_other(benchrun, sources):
    benchrun.write("a.json", result(metric("Copy", {"a": 1})))
    benchrun.write("b.json", result(*(metric("Copy", {"b": figure}, proportion="LIB") for figure in (2, 3))))
    benchrun("import", "a.json", "b.json", "--save", "both")
    rows = benchrun.json("show", *sources)["metrics"]
    assert [value["value"] for row in rows for value in row["values"].values()] == [1, 2, 3]


def test_the_folder_of_an_identity_takes_an_id_too(stored):
    folder = stored.home / "results" / "first" / "b"
    assert ids(stored.json("show", f"{folder}:b")) == ids(stored.json("show", f"{folder}:latest")) == ["b"]
    assert "it has b" in stored("show", f"{folder}:a", code=1).stderr


def test_a_run_takes_the_first_free_letter(benchrun):
    profile(benchrun, "t", "echo score: 1")
    benchrun("import", benchrun.write("in.json", result(metric("Copy", dict.fromkeys("abd", 1)))), "--save", "t")
    for _ in range(2):
        benchrun("run", "t")
    assert ids(benchrun.json("show", "t")) == list("abdce")


def test_rename_overwrites_nothing(stored):
    assert "exists already" in stored("rename", "first:a", "b", code=1).stderr
    stored("rename", "first:a", "x/y")
    stored("rename", "first", "renamed")
    assert ids(stored.json("show", "renamed")) == ["x/y", "b"]


def test_remove_takes_an_identity_or_a_result(stored):
    stored("remove", "first:b")
    assert [row["description"] for row in stored.json("show", "first")["metrics"]] == ["Copy"]
    stored("remove", "first")
    assert list((stored.home / "results").iterdir()) == []


def test_mistyped_names_get_a_suggestion(stored):
    assert "did you mean 'first'?" in stored("show", "frist", code=1).stderr
    assert "did you mean 'show'?" in stored("shwo", code=2).stderr
    assert "it has a, b" in stored("show", "first:c", code=1).stderr


@pytest.mark.parametrize("name", ["../x", ".hidden", "a:b", ""])
def test_a_name_cannot_leave_the_store(stored, name):
    assert "cannot name a result" in stored("import", "first.json", "--save", name, code=2).stderr


@pytest.mark.parametrize(
    ("document", "message"),
    [
        ('{"format": "benchrun-result",\n "version": }', "line 2"),
        (result(metric("x", {"a": {}})), 'needs "value" or "samples"'),
        (result(metric("x", {"a": ["1"]})), "must hold only numbers"),
        (result(metric("x", {"a": 1}, proportion="up")), '"proportion" is "up"'),
        (result(metric("x", {"b": 1}), systems=[{"id": "a"}]), 'not in "systems"'),
        (result() | {"version": 2}, "format version 2"),
        ("", "it is empty"),
    ],
)
def test_bad_json_is_refused_with_file_and_cause(benchrun, document, message):
    benchrun.write("bad.json", document)
    stderr = benchrun("import", "bad.json", "--save", "r", code=1).stderr
    assert "bad.json" in stderr and message in stderr
    assert not benchrun.home.exists()


def test_importing_again_adds_nothing_where_rows_were_converted_or_kept_apart(benchrun):
    forms = {"a": {}, "b": {"unit": "MB/s"}, "c": {"proportion": "LIB"}}
    for _ in range(2):
        for identity, members in forms.items():
            row = metric("Copy", {identity: [1234.567, 1300.1]}, key="copy", **members)
            benchrun("import", benchrun.write("in.json", result(row)), "--save", "r")
    assert [system["id"] for system in benchrun.json("show", "r")["systems"]] == ["a", "b", "c"]
