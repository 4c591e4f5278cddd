"""The HTML report in headless Chromium."""

import base64
import json
import shutil
import subprocess

import pytest

from support.reports import AWKWARD, awkward, fleet, hierarchy, history, measured

pytestmark = [pytest.mark.full, pytest.mark.unsanitized]

CSS = "css selector"
LONG_IDS = [f"A graphics card with a very long name, in the machine numbered {i}" for i in range(31)]


@pytest.fixture(scope="module")
def browser():
    from selenium import webdriver  # only the full suite needs it
    from selenium.webdriver.chrome.service import Service

    options = webdriver.ChromeOptions()
    for argument in ["headless=new", "no-sandbox", "disable-dev-shm-usage", "host-resolver-rules=MAP * ~NOTFOUND"]:
        options.add_argument(f"--{argument}")
    options.set_capability("goog:loggingPrefs", {"browser": "ALL", "performance": "ALL"})
    driver = shutil.which("chromedriver")
    assert driver, "chromedriver is not installed"
    with webdriver.Chrome(service=Service(driver), options=options) as started:
        yield started


@pytest.fixture
def visit(benchrun, browser):
    """Opens the report of a result. Afterwards, checks that nothing was logged or fetched."""

    def go(document, width=1200, scripts=True):
        benchrun("export", benchrun.write("in.json", document), "-o", "report.html")
        screen = {"width": width, "height": 900, "deviceScaleFactor": 1, "mobile": False}
        browser.execute_cdp_cmd("Emulation.setDeviceMetricsOverride", screen)
        browser.execute_cdp_cmd("Emulation.setScriptExecutionDisabled", {"value": not scripts})
        browser.get(address)
        return browser

    address = (benchrun.folder / "report.html").as_uri()
    browser.get_log("performance")
    yield go
    assert browser.get_log("browser") == []
    events = [json.loads(entry["message"])["message"] for entry in browser.get_log("performance")]
    requests = [event["params"] for event in events if event["method"] == "Network.requestWillBeSent"]
    assert {sent["request"]["url"] for sent in requests if sent["documentURL"] == address} == {address}


def shown(page, selector):
    return [element.text for element in page.find_elements(CSS, selector) if element.is_displayed()]


def choose(page, control, value):
    page.find_element(CSS, f'#{control} option[value="{value}"]').click()


def test_filter_and_sort(visit):
    page = visit(measured("abc"))
    choose(page, "row-order", "name")
    assert shown(page, "#results h3") == ["Copy", "Delay", "Over time", "Rate"]
    choose(page, "row-order", "difference")
    assert shown(page, "#results h3")[:2] == ["Delay", "Rate"]
    choose(page, "bar-order", "best")
    assert shown(page, "#row-1 .name") == ["c", "b", "a"] and shown(page, "#row-2 .name") == ["a", "b", "c"]
    page.find_element(CSS, "#differing").send_keys(" ")
    assert shown(page, "#results h3") == ["Delay", "Rate"]
    page.find_element(CSS, "#filter").send_keys("gflops\n")
    assert shown(page, "#results h3") == ["Rate"] and shown(page, "#count") == ["1 of 4"]


@pytest.mark.parametrize("document", [measured, hierarchy])
def test_changing_the_baseline_gives_what_benchrun_would_write(visit, benchrun, document):
    page = visit(document("abc"))
    before = shown(page, ".headline, .verdict")
    choose(page, "baseline", 2)
    changed = shown(page, ".headline, .verdict")
    benchrun("export", "in.json", "--baseline", "c", "-o", "report.html")
    page.refresh()
    assert before != changed == shown(page, ".headline, .verdict")


def test_hiding_an_identity_by_keyboard(visit):
    page = visit(measured("abc"))
    page.find_element(CSS, "#identities summary").send_keys("\n")
    page.find_element(CSS, 'input[name=show][value="1"]').send_keys(" ")
    choose(page, "baseline", 2)
    assert shown(page, "#row-0 .name") == ["a", "c"] and shown(page, '[data-id="1"]') == []


def test_is_complete_without_scripts(visit):
    page = visit(measured("abc"), scripts=False)
    assert shown(page, "#controls") == [] and len(shown(page, "#results .track")) == 9
    assert "leads" in shown(page, ".headline")[0]


def test_names_stay_text(visit):
    assert shown(visit(awkward()), "#results h3") == [*AWKWARD, "fails"]


@pytest.mark.parametrize(
    "document",
    [measured("a"), measured("abcdef"), measured(LONG_IDS), hierarchy(LONG_IDS[:6]), fleet(), history()],
    ids=["one", "six", "long names", "curves", "fleet", "history"],
)
def test_fits_a_phone_and_a_desktop(visit, document):
    overflowing = """return [document.documentElement, ...document.querySelectorAll('.card')]
                         .filter((element) => element.scrollWidth > element.clientWidth).length"""
    for width in (360, 1200):
        assert visit(document, width).execute_script(overflowing) == 0


def test_dark_scheme_and_print(visit, benchrun):
    page = visit(measured("abcdef"))
    backgrounds = set()
    for scheme in ("dark", "light"):
        features = [{"name": "prefers-color-scheme", "value": scheme}]
        page.execute_cdp_cmd("Emulation.setEmulatedMedia", {"features": features})
        backgrounds.add(page.find_element(CSS, "body").value_of_css_property("background-color"))
    assert len(backgrounds) == 2
    pdf = benchrun.write("report.pdf", base64.b64decode(page.print_page()))
    text = subprocess.check_output(["pdftotext", pdf, "-"], text=True)
    assert "Roofline" in text and "Verdicts" in text and "Only real differences" not in text
