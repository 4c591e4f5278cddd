"""The report formats, and the options that select and reshape for every format."""

import re
import subprocess
from html.parser import HTMLParser
from xml.etree import ElementTree

import pytest
from markdown_it import MarkdownIt

from support import metric, result
from support.reports import AWKWARD, awkward, fleet, history, measured

FORMATS = ["csv", "csv-long", "csv-trials", "text", "json", "html", "svg", "markdown", "latex", "junit"]


class Page(HTMLParser):
    def __init__(self, markup):
        super().__init__()
        self.tags, self.texts = [], []
        self.feed(markup)

    def handle_starttag(self, tag, attributes):
        self.tags.append(tag)

    def handle_data(self, data):
        self.texts.append(data.strip())


@pytest.fixture
def export(benchrun):
    def run(document, name, *options, command="export"):
        return benchrun(command, benchrun.write("in.json", document), "--format", name, *options).stdout

    return run


def test_names_stay_text_in_html(export):
    page = Page(export(awkward(), "html"))
    assert page.tags.count("script") == 1 and set(AWKWARD) <= set(page.texts)


@pytest.mark.parametrize("command", ["export", "compare"])
def test_names_stay_text_in_markdown(export, command):
    renderer = MarkdownIt("commonmark").enable(["table", "strikethrough"])
    page = Page(renderer.render(export(awkward(), "markdown", command=command)))
    assert set(page.tags) <= {"h2", "h3", "p", "strong", "ul", "li", "table", "thead", "tbody", "tr", "th", "td"}
    assert {f"{name} - {name}" for name in AWKWARD} | set(AWKWARD) <= set(page.texts)


def test_names_stay_text_in_xml(export):
    drawn = {element.text for element in ElementTree.fromstring(export(awkward(), "svg")).iter()}
    assert {f"{name} - {name}" for name in AWKWARD[:4]} <= drawn
    suites = ElementTree.fromstring(export(awkward(), "junit", command="compare"))
    assert {case.get("name") for case in suites.iter("testcase")} == {*AWKWARD, "fails"}
    assert int(suites.get("tests")) == len(list(suites.iter("testcase")))


@pytest.mark.full
@pytest.mark.unsanitized
@pytest.mark.parametrize("command", ["export", "compare"])
def test_latex_compiles_and_names_stay_text(benchrun, command):
    document = awkward()
    benchrun(command, benchrun.write("in.json", document), "-o", "out.tex")
    words = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "-no-shell-escape", "out.tex"]
    done = subprocess.run(words, cwd=benchrun.folder, capture_output=True, text=True, errors="replace")
    assert done.returncode == 0, done.stdout
    text = subprocess.check_output(["pdftotext", "-raw", "out.pdf", "-"], cwd=benchrun.folder, text=True)
    assert all(name in text for name in [*AWKWARD[:4], "\\input{v}", "[U+663E]"])


def test_digits_follow_the_precision(export):
    rows = [
        metric("precise", {"a": [12.34561, 12.34571, 12.34581]}),
        metric("rough", {"a": [11.34561, 12.34571, 13.34581]}),
        metric("lone", {"a": 2.5}),
    ]
    cells = re.findall(r"HIB \| (.*) \|", export(result(*rows), "markdown"))
    assert cells == ["12.3457 ±0.002%", "12.3 ±20% †", "2.5"]


@pytest.mark.parametrize("name", FORMATS)
def test_selection_applies_to_every_format(export, name):
    values = {"first": 1, "second": 2, "third": 3}
    rows = metric("Wanted", values, test="pts/kept"), metric("Other", values, test="kept"), metric("Wanted too", values)
    text = export(result(*rows), name, "--only", "first,second", "--test", "k*", "--metric", "wanted")
    assert "Wanted" in text and "second" in text
    assert not re.search("third|Other|Wanted too", text)


@pytest.mark.parametrize("name", FORMATS)
def test_anonymize_applies_to_every_format(export, name):
    uuid = "0a1b2c3d-0000-4000-8000-123456789abc"
    systems = [
        {
            "id": f"{host}-gpu0",
            "device": {"name": "Card", "uuid": f"GPU-{uuid}", "serial": "1652823"},
            "hardware": {"Disk": "SSD 1652823"},
            "details": {"host": f"{host}.lab.test", "user": "zelda", "command": "/home/zelda/go", "notes": uuid},
        }
        for host in ("kestrel", "merlin")
    ]
    values = {"kestrel-gpu0": 1, "merlin-gpu0": {"status": "failed", "reason": "zelda@merlin: no"}}
    document = result(metric("/home/zelda/x", values), systems=systems, title="zelda on kestrel")
    secrets = "kestrel|merlin|zelda|lab.test|0a1b2c3d|1652823"
    assert re.search(secrets, export(document, name))
    text = export(document, name, "--anonymize")
    assert not re.search(secrets, text) and "host-1-gpu0" in text and "host-2-gpu0" in text
    if name != "junit":
        assert not re.search(secrets, export(document, name, "--anonymize", "--only", "merlin-gpu0"))
        assert not re.search(secrets, export(document, name, "--anonymize", "--group", "in"))


def test_normalize_rescales_and_keeps_the_verdicts(benchrun):
    rows = [
        metric("rate", {"a": [10, 10.02], "b": {"samples": [20, 20], "limit": 40}}),
        metric("time", {"a": [8, 8.01, 7.99], "b": [2, 2.001, 1.999]}, unit="s", proportion="LIB"),
        metric("only a", {"a": 7}),
    ]
    source = benchrun.write("in.json", result(*rows))
    options = ["--normalize", "--baseline", "b"]
    rate, time, lone = benchrun.json("export", source, *options)["metrics"]
    assert rate["values"]["a"]["samples"] == pytest.approx([0.5, 0.501]) and rate["values"]["b"]["limit"] == 2
    assert (time["values"]["a"]["value"], time["proportion"], time["unit"]) == (pytest.approx(0.25), "HIB", "relative")
    assert (lone["values"]["a"]["value"], lone["unit"]) == (7, "GB/s")
    assert "left 1 row" in benchrun("export", source, *options).stderr
    plain, scaled = (benchrun.json("compare", source, *extra)["metrics"][1] for extra in ([], ["--normalize"]))
    assert scaled["against"]["b"] == pytest.approx(plain["against"]["b"])


def test_a_share_has_no_figure_per_watt(export):
    kept = {"samples": [99, 98], "details": {"trials": {"watts": [400, 400]}}}
    assert "per watt" in export(result(metric("Rate", {"a": kept})), "html")
    assert "per watt" not in export(result(metric("Kept", {"a": kept}, unit="%")), "html")


def test_html_shows_only_what_was_measured(export):
    sections = re.compile(r'<section id="(\w+)"')
    full = export(measured("ab"), "html")
    assert sections.findall(full) == ["answer", "systems", "results", "efficiency", "sensors", "roofline", "repeat"]
    efficiency = full[full.index('id="efficiency"') : full.index('id="sensors"')]
    assert re.findall(r'data-value="(.*?)"', efficiency) == ["4", "4"] and "GFLOPS per watt" in efficiency
    assert "Power, W" in full and "Core clock" not in full
    assert sections.findall(export(result(metric("m", {"a": 1})), "html")) == ["answer", "results"]


def test_the_audit_is_quoted_and_does_not_set_the_scale(export):
    rate = metric("Rate", {"a": 2e10, "b": 10000, "c": 5000}, unit="GFLOPS", quantity="fp32")
    page = export(result(rate), "html")
    assert "a: t - Rate is flagged impossible (" in page
    bars = re.findall(r'class="(bar[^"]*)" style="left:0.0%;width:(.*?)%', page[page.index('id="results"') :])
    assert bars == [("bar doubted", "100.0"), ("bar", "100.0"), ("bar", "50.0")]


def test_json_stays_as_stored_and_the_warning_is_printed(benchrun):
    source = benchrun.write("in.json", result(metric("Rate", {"a": 2e10}, unit="GFLOPS", quantity="fp32")))
    done = benchrun("export", source, "--format", "json")
    assert done.stdout == benchrun("show", source, "--format", "json").stdout
    assert "flagged impossible" in done.stderr


def test_six_decades_get_a_logarithmic_scale(export):
    page = export(measured("abcdefg"), "html", "--metric", "Delay")
    widths = [float(width) for width in re.findall(r'"bar" .*?width:(.*?)%', page[page.index('id="results"') :])]
    assert "logarithmic scale" in page and widths == pytest.approx([100 * (i + 1) / 7 for i in range(7)], abs=0.2)


@pytest.mark.parametrize("name", ["html", "svg"])
def test_a_fleet_is_a_distribution_and_a_history_a_line(export, name):
    drawn = export(fleet(), name)
    assert "300 devices, median" in drawn and "n77: slow" in drawn and len(drawn) < 40_000
    drawn = export(history(), name)
    assert drawn.count("<polyline") == 1 and "n40: step" in drawn and "2026-0" in drawn
    assert "<polyline" not in export(history(), name, "--chart", "bars")


def test_overview(export):
    drawn = export(result(metric("m", {"x": 2, "y": 5})), "svg", "--chart", "overview")
    texts = [element.text for element in ElementTree.fromstring(drawn).iter()]
    assert "Overall" in texts and "2.50" in texts and '"y" is 2.5 times as fast as "x"' in "".join(filter(None, texts))


@pytest.mark.parametrize("chart", ["bars", "fleet", "history", "overview"])
def test_odd_figures_leave_no_holes_in_a_chart(export, chart):
    odd = [0, -5, [1e-300, 1e300], [1e308, -1e308], {"value": False}, {"series": [3]}, [7, 7], 5e-324]
    rows = [metric(f"m{i}{j}", {"a": a, "b": b}) for i, a in enumerate(odd) for j, b in enumerate(odd)]
    for name in ("svg", "html"):
        assert not re.search(r"(?<![a-z])(nan|inf)\b", export(result(*rows), name, "--chart", chart))


def test_size_of_a_large_report(export):
    assert len(export(measured("abcdef", extra_rows=146), "html").encode()) < 2_000_000
