"""The scripts of docs/reviewing.md, run as they are written, on six made-up cards."""

import csv
import re

import pytest

from support.guides import run_script, scripts_of
from support.runner import device, json_rows, machine, profile, suite

MEASURE, MEND, CHECK, PUBLISH = scripts_of("reviewing.md")
# The speed and the price of each.
CARDS = {
    "RTX 5080": (90, 999),
    "Acme Radiant 9900 XTX Overclocked Founders' Edition": (100, 1999),
    "Acme Radiant 9700": (60, 399),
    "Borealis B770 (16 GB)": (50, 450),
    "Borealis B580 <engineering sample>": (40, 380),
    "Cirrus 5/5 Pro": (20, 300),
}
FLAKY = "Acme Radiant 9700"


def write_profiles(benchrun):
    """They measure what the file `speed` says, and a file `fault` makes one of them crash."""
    start = f"speed=$(cat {benchrun.folder}/speed)000000$BENCHRUN_TRIAL\n"
    rates = f"""[ -e {benchrun.folder}/fault ] && exit 9
        for key in read write; do echo '{{"key":"'$key'","value":'$speed'000}}'; done"""
    curve = """for size in 4096 65536 1048576; do
        echo '{"key":"latency","value":'$size'e-9,"x":{"name":"Working set","value":'$size',"unit":"B"}}'; done"""
    latency = {"Key": "latency", "Description": "Latency", "ResultScale": "ns", "ResultProportion": "LIB"}
    on_a_card = {"RequiresDevice": "opencl"}
    profile(benchrun, "cl-mem-style", start + rates, json_rows("read", "write"), about=on_a_card)
    profile(benchrun, "hierarchy", curve, json_rows(latency), about=on_a_card)
    suite(benchrun, "opencl-suite", "cl-mem-style")


@pytest.mark.unsanitized  # fontconfig and pango keep their memory until the process ends
def test_six_cards_end_in_a_spreadsheet_a_report_and_charts(benchrun):
    write_profiles(benchrun)
    for card, (speed, price) in CARDS.items():
        machine(benchrun, device(0, "Card " + re.sub(r"\W", "", card)))
        benchrun.write("speed", str(speed))
        fault = benchrun.write("fault", "") if card == FLAKY else benchrun.folder / "fault"
        variables = {"card": card, "price": str(price)}
        run_script(benchrun, MEASURE, int(card == FLAKY), env=variables)
        fault.unlink(missing_ok=True)
        run_script(benchrun, "set -e\n" + MEND, env=variables)
    assert "Founders' Edition leads" in run_script(benchrun, "set -e\n" + CHECK)
    run_script(benchrun, "set -e\n" + PUBLISH)

    lines = list(csv.reader((benchrun.folder / "review.csv").read_text().splitlines()))
    assert [" ", "", *CARDS] in lines
    (read,) = (line for line in lines if line and line[0].endswith("read (GB/s)"))
    assert [round(float(cell) / 10) for cell in read[2:]] == [speed for speed, _ in CARDS.values()]
    page = (benchrun.folder / "review.html").read_text()
    assert "<h1>Six cards for compute</h1>" in page and "rerun" in page and "&lt;engineering sample&gt;" in page
    charts = {path.stem: path.read_bytes() for path in (benchrun.folder / "charts").glob("*.png")}
    assert set(charts) == {"cl-mem-style-read", "cl-mem-style-write", "hierarchy-latency", "overview", "value"}
    assert all(chart.startswith(b"\x89PNG") for chart in charts.values()) and len(set(charts.values())) == 5
