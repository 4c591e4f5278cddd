"""Dependencies run one way: the tree's includes follow the order of the folders in docs/architecture.md."""

import re

from support import ROOT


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
    if source[0] != header[0]:
        return (source[0], header[0]) == ("runner", "result-store")
    if len(source) == 2 or len(header) == 2:  # a main, a generated table, or a header that all may use
        return True
    order = layers[source[0]]
    return order.index(source[1]) <= order.index(header[1])


def test_no_folder_includes_from_one_above_it():
    layers = documented_layers()
    includes = [
        (path.relative_to(ROOT).parts, tuple(header.split("/")))
        for top in layers
        for path in (ROOT / top).rglob("*.[ch]")
        for header in re.findall(r'^#include "(.*)"', path.read_text(), re.MULTILINE)
    ]
    assert {source[0] for source, _ in includes} == {"runner", "result-store", "wrappers"}
    assert [pair for pair in includes if not may_include(layers, *pair)] == []
