"""The shape of the source: dependencies run one way, as in docs/architecture.md, and no name has two meanings."""

import collections
import functools
import graphlib
import itertools
import json
import re
import subprocess
from pathlib import Path

import pytest

from support import BUILD, ROOT

FOLDERS = ("runner", "result-store", "wrappers", "hardware")


def includes_of(path):
    return re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE)


def documented_layers():
    """Each top folder's subfolders, from the highest layer down."""
    tree = (ROOT / "docs" / "architecture.md").read_text().split("```")[1]
    layers = {}
    for indent, name in re.findall(r"^( *)([\w-]+)/", tree, re.MULTILINE):
        if indent:
            layers[next(reversed(layers))].append(name)
        else:
            layers[name] = []
    return {top: below for top, below in layers.items() if below}


def may_include(layers, source, header):
    if header == ("driver-variables.h",):  # the build makes it for both programs
        return True
    if source[0] != header[0]:
        return header[0] == "hardware" or (source[0], header[0]) == ("runner", "result-store")
    if len(source) == 2 or len(header) == 2:  # a main, a generated table, or a header that all may use
        return True
    order = layers[source[0]]
    return order.index(source[1]) <= order.index(header[1])


def test_no_folder_includes_from_one_above_it():
    layers = documented_layers()
    includes = [
        (path.relative_to(ROOT).parts, tuple(header.split("/")))
        for top in FOLDERS
        for path in (ROOT / top).rglob("*.[ch]")
        for header in includes_of(path)
    ]
    assert {source[0] for source, _ in includes} == set(FOLDERS)
    assert [pair for pair in includes if not may_include(layers, *pair)] == []


def units_by_path():
    """Each source file's unit: NAME.c and NAME.h are one."""
    paths = [path.relative_to(ROOT) for top in FOLDERS for path in (ROOT / top).rglob("*.[ch]")]
    return {path: str(path.with_suffix("")) for path in sorted(paths)}


@functools.cache
def symbols():
    """For each compiled source file, its external symbols as (name, nm's letter for the kind)."""
    sources = {}
    for entry in json.loads((BUILD / "compile_commands.json").read_text()):
        path = (BUILD / entry["file"]).resolve()
        if any(path.is_relative_to(ROOT / top) for top in FOLDERS):
            sources[entry["output"]] = path.relative_to(ROOT)
    assert {path.parts[0] for path in sources.values()} == set(FOLDERS)
    found = collections.defaultdict(set)
    listing = subprocess.check_output(["nm", "--portability", "-A", "-g", *sources], cwd=BUILD, text=True)
    for output, name, kind in re.findall(r"^(.*): (\S+) (\w)", listing, re.MULTILINE):
        found[sources[output]].add((name, kind))
    assert set(found) == set(sources.values())
    return found


def uses(folders):
    """For each unit of one program, the other units that it uses, each with one reason."""
    units = {path: unit for path, unit in units_by_path().items() if path.parts[0] in folders}
    owners = {name: units[path] for path in units for name, kind in symbols().get(path, ()) if kind != "U"}
    graph = {unit: {} for unit in units.values()}
    for path, unit in units.items():
        for header in includes_of(ROOT / path):
            if Path(header) in units:  # the others are generated
                graph[unit][units[Path(header)]] = "includes"
        for name, kind in sorted(symbols().get(path, ())):
            if kind == "U" and name in owners:
                graph[unit][owners[name]] = f"uses {name} of"
        graph[unit].pop(unit, None)
    return graph


def circles(graph):
    """Describes circles until the graph would have none without them."""
    graph = {unit: dict(used) for unit, used in graph.items()}
    while True:
        try:
            graphlib.TopologicalSorter(graph).prepare()
            return
        except graphlib.CycleError as error:
            circle = error.args[1][::-1]
            yield ", ".join(f"{user} {graph[user].pop(used)} {used}" for user, used in itertools.pairwise(circle))


@pytest.mark.unsanitized
@pytest.mark.parametrize("folders", [("runner", "result-store", "hardware"), ("wrappers",)], ids="+".join)
def test_no_files_form_a_circle(folders):
    graph = uses(folders)
    assert {reason.split()[0] for used in graph.values() for reason in used.values()} == {"includes", "uses"}
    found = list(circles(graph))
    assert not found, "\n".join(found)


def code_of(path):
    """A file's text without comments, literals and preprocessor lines."""
    noise = r"""/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\])*"|'(?:\\.|[^'\\])*'|^[ \t]*#(?:\\\n|[^\n])*"""
    return re.sub(noise, " ", (ROOT / path).read_text(), flags=re.DOTALL | re.MULTILINE)


def type_names(code):
    """The types that `code` defines. `typedef struct X X;` only announces the struct X, wherever its body is."""
    names = set(re.findall(r"\b(?:struct|union|enum)\s+(\w+)\s*\{", code))
    for start in re.finditer(r"\btypedef\b", code):
        rest = code[start.end() :]
        while "{" in rest.partition(";")[0]:
            rest = re.sub(r"\{[^{}]*\}", " body ", rest, count=1)
        declaration = re.sub(r"\[.*?\]|__attribute__\s*\(\(.*\)\)", "", rest.partition(";")[0])
        pointer_to_function = re.match(r"[^(]*\([\w\s]*\*\s*(\w+)\s*\)\s*\(", declaration)
        name = (pointer_to_function or re.search(r"(\w+)\s*(?:\(|$)", declaration))[1]
        if declaration.split() not in (["struct", name, name], ["union", name, name]):
            names.add(name)
    return names


def defined_twice(definitions):
    places = collections.defaultdict(set)
    for name, path in definitions:
        places[name].add(str(path))
    assert places
    return "\n".join(f"{name}: {', '.join(sorted(paths))}" for name, paths in sorted(places.items()) if len(paths) > 1)


@pytest.mark.unsanitized
def test_no_type_name_is_defined_twice():
    twice = defined_twice((name, path) for path in units_by_path() for name in type_names(code_of(path)))
    assert not twice, twice


@pytest.mark.unsanitized
def test_no_function_name_is_defined_twice():
    """The objects show what macros define too, and the text shows the files that this build leaves out."""
    compiled = [(name, path) for path, found in symbols().items() for name, kind in found if kind == "T"]
    definition = re.compile(r"^(?!static\b)\w[^;{}()=]*?\b([a-z]\w*)\([^;{}]*\)\n\{", re.MULTILINE)
    written = [(name, path) for path in units_by_path() for name in definition.findall(code_of(path))]
    twice = defined_twice(pair for pair in compiled + written if pair[0] != "main")
    assert not twice, twice
