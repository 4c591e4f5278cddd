"""URLs as sources, and the OpenBenchmarking.org protocol, against a server on loopback."""

import base64
import hashlib
import io
import json
import stat
import zipfile

import pytest

from support import loopback, metric, result

RESULT_ID = "2401015-NE-EXAMPLE1234"
COMPOSITE = """<?xml version="1.0"?>
<PhoronixTestSuite><Generated><Title>shared</Title></Generated>
<System><Identifier>a</Identifier></System><System><Identifier>b</Identifier></System>
<Result><Identifier>pts/t-1.0.0</Identifier><Title>T</Title><Description>D</Description><Scale>GB/s</Scale>
<Proportion>HIB</Proportion><DisplayFormat>BAR_GRAPH</DisplayFormat><Data>
<Entry><Identifier>a</Identifier><Value>2.5</Value></Entry>
<Entry><Identifier>b</Identifier><Value>5</Value></Entry></Data></Result></PhoronixTestSuite>"""
SUITE = """<PhoronixTestSuite><SuiteInformation><Title>Both</Title><Version>1.0.0</Version></SuiteInformation>
<Execute><Test>pts/tiny</Test></Execute></PhoronixTestSuite>"""


def profile(version):
    return {
        "test-definition.xml": "<PhoronixTestSuite><TestInformation><Title>Tiny</Title><ResultScale>x</ResultScale>"
        "<Proportion>HIB</Proportion><TimesToRun>1</TimesToRun></TestInformation>"
        f"<TestProfile><Version>{version}</Version></TestProfile></PhoronixTestSuite>",
        "results-definition.xml": "<PhoronixTestSuite><ResultsParser><OutputTemplate>v: #_RESULT_#</OutputTemplate>"
        "</ResultsParser></PhoronixTestSuite>",
        "install.sh": f"printf '#!/bin/sh\\necho v: {version.split('.')[1]} > $LOG_FILE\\n' > tiny\nchmod +x tiny\n",
    }


def packed(files):
    buffer = io.BytesIO()
    with zipfile.ZipFile(buffer, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    data = buffer.getvalue()
    return {"zip": base64.b64encode(data).decode(), "sha1_hash": hashlib.sha1(data).hexdigest()}


@pytest.fixture
def server(benchrun):
    def answer(request):
        name, wanted = request.form["r"], request.form.get("i")
        member = {"acquire_test": "test", "acquire_suite": "suite", "clone_openbenchmarking_result": "result"}
        if name == "repo_index":
            reply = {"tests": {"tiny": {"versions": versions}}, "suites": {"both": {"versions": ["1.0.0"]}}}
        else:
            reply = {"openbenchmarking": {member[name]: running.items.get(wanted, {"error": "Not found"})}}
        request.reply(json.dumps(reply).encode())

    versions = ["1.9.0", "1.10.0", "1.1.3"]
    with loopback.serve() as running:
        running.routes["/f/client.php"] = answer
        running.items = {f"pts/tiny-{version}": packed(profile(version)) for version in versions}
        running.items["pts/both-1.0.0"] = packed({"suite-definition.xml": SUITE})
        running.items[RESULT_ID] = {"composite_xml": COMPOSITE}
        benchrun.env.update(loopback.DIRECT, BENCHRUN_OPENBENCHMARKING_URL=running.url)
        yield running


def values(benchrun, source):
    return {name: value["value"] for name, value in benchrun.json("show", source)["metrics"][0]["values"].items()}


def test_a_url_is_a_source(benchrun, server):
    server.routes["/night.json?key=secret"] = json.dumps(result(metric("Copy", {"a": 1, "b": 2}))).encode()
    url = server.url.replace("//", "//me:secret@") + "/night.json?key=secret"
    assert values(benchrun, url + "#b") == {"b": 2}
    shown = benchrun("export", url, "--format", "json").stdout
    assert json.loads(shown)["title"] == "night"
    assert "secret" not in shown
    output = benchrun("show", url.replace("night.json?key=secret", "gone"), code=1)
    assert "/gone" in output.stderr
    assert "404" in output.stderr
    assert "secret" not in output.stderr


def test_a_url_is_held_to_the_limit_on_input(benchrun, server):
    server.routes["/huge"] = lambda request: request.reply(b"x" * 100_000, Content_Length=1 << 40)
    assert "larger than" in benchrun("show", server.url + "/huge", code=1).stderr


def test_a_public_result_is_a_source(benchrun, server):
    assert values(benchrun, f"openbenchmarking:{RESULT_ID}") == {"a": 2.5, "b": 5}
    assert values(benchrun, f"openbenchmarking:{RESULT_ID}:b") == {"b": 5}
    assert server.requests[0].form == {"r": "clone_openbenchmarking_result", "client_version": "10860", "i": RESULT_ID}
    assert "the server says: Not found" in benchrun("show", "openbenchmarking:2401015-NE-X", code=1).stderr
    assert "not the id of a result" in benchrun("show", "openbenchmarking:../x", code=1).stderr
    server.routes["/f/client.php"] = b"<html>"
    assert "cannot be read" in benchrun("show", f"openbenchmarking:{RESULT_ID}", code=1).stderr


def test_the_service_can_be_turned_off(benchrun):
    assert "is off" in benchrun("show", f"openbenchmarking:{RESULT_ID}", code=1).stderr


def test_folders_of_the_phoronix_test_suite_are_sources_named_after_themselves(benchrun):
    benchrun.write("old/composite.xml", COMPOSITE)
    benchrun.write("new/composite.xml", COMPOSITE)
    shown = benchrun.json("show", "old/:a", "new/composite.xml:a")
    assert [system["id"] for system in shown["systems"]] == ["old", "new"]


@pytest.mark.parametrize(("name", "minor"), [("tiny", 10), ("tiny-1.9.0", 9), ("tiny-1.1.x", 1), ("both", 10)])
def test_profiles_and_suites_are_fetched_once(benchrun, server, name, minor):
    benchrun("run", f"pts/{name}", "--save", "r")
    assert values(benchrun, "r") == {"a": minor}
    asked = len(server.requests)
    benchrun("run", f"pts/{name}", "--save", "r")
    assert len(server.requests) == asked


def test_one_command_fetches_downloads_installs_runs_and_stores(benchrun, server):
    server.routes["/data"] = data = b"v: 42\n"
    package = (
        f"<URL>{server.url}/data</URL><FileSize>{len(data)}</FileSize>"
        f"<SHA256>{hashlib.sha256(data).hexdigest()}</SHA256>"
    )
    files = {
        "downloads.xml": f"<PhoronixTestSuite><Downloads><Package>{package}</Package></Downloads></PhoronixTestSuite>",
        "install.sh": "mv data unpacked\nprintf '#!/bin/sh\\ncat unpacked > $LOG_FILE\\n' > tiny\nchmod +x tiny\n",
    }
    server.items["pts/tiny-1.10.0"] = packed(profile("1.10.0") | files)
    benchrun("run", "pts/tiny")
    benchrun("run", "pts/tiny", env={"BENCHRUN_OPENBENCHMARKING_URL": "off"})
    assert [each.form.get("r", each.path) for each in server.requests] == ["repo_index", "acquire_test", "/data"]
    (row,) = benchrun.json("show", "tiny")["metrics"]
    assert (row["test"], row["version"], values(benchrun, "tiny")) == ("pts/tiny", "1.10.0", {"a": 42, "b": 42})


def test_an_unknown_name_or_version_is_explained(benchrun, server):
    assert "did you mean 'tiny'" in benchrun("install", "pts/tinny", code=1).stderr
    assert "the newest is 1.10.0" in benchrun("install", "pts/tiny-2.0.0", code=1).stderr


def link(name):
    entry = zipfile.ZipInfo(name)
    entry.external_attr = (stat.S_IFLNK | 0o777) << 16
    return entry


@pytest.mark.parametrize(
    ("make", "message"),
    [
        (lambda folder: packed(profile("1.10.0") | {"../escaped": "x"}), "outside its folder"),
        (lambda folder: packed({f"{folder}/escaped": "x"}), "outside its folder"),
        (lambda folder: packed({link("out"): str(folder), "out/escaped": "x"}), "is a link"),
        (lambda folder: packed({"zeros": bytes(65 << 20)}), "more than 64 MiB"),
        (lambda folder: packed({"readme": "x"}), "no test-definition.xml"),
        (lambda folder: packed(profile("1.10.0")) | {"sha1_hash": "0" * 40}, "SHA-1 checksum"),
        (lambda folder: {"zip": "AAAA", "sha1_hash": hashlib.sha1(bytes(3)).hexdigest()}, "damaged"),
    ],
)
def test_a_bad_archive_leaves_nothing(benchrun, server, make, message):
    server.items["pts/tiny-1.10.0"] = make(benchrun.folder)
    assert message in benchrun("install", "pts/tiny", code=1).stderr
    assert not list(benchrun.folder.rglob("escaped"))
    assert not list(benchrun.home.glob("test-profiles/pts/*"))
