"""downloads.xml, against a server on loopback."""

import hashlib
import random
import socket

import pytest

from support import loopback

DATA = random.Random(1).randbytes(200_000)
SHA256 = hashlib.sha256(DATA).hexdigest()


@pytest.fixture
def server(benchrun):
    benchrun.env.update(loopback.DIRECT, BENCHRUN_STALL_SECONDS="20")
    with loopback.serve() as running:
        yield running


def package(*urls, **elements):
    elements = {"URL": ", ".join(urls), "FileName": "data.bin", "FileSize": len(DATA), "SHA256": SHA256} | elements
    return "".join(f"<{name}>{text}</{name}>" for name, text in elements.items() if text is not None)


def install(benchrun, *packages, name="fetching", **options):
    """Installs a profile whose script copies what was downloaded to ./got."""
    folder = benchrun.folder / "profiles" / name
    listed = "".join(f"\n<Package>{each}</Package>" for each in packages)
    benchrun.write(folder / "downloads.xml", f"<PhoronixTestSuite><Downloads>{listed}</Downloads></PhoronixTestSuite>")
    benchrun.write(
        folder / "test-definition.xml",
        "<PhoronixTestSuite><TestInformation><Title>T</Title><ResultScale>s</ResultScale></TestInformation>"
        "<TestProfile><Version>1.0.0</Version></TestProfile></PhoronixTestSuite>",
    )
    benchrun.write(
        folder / "results-definition.xml",
        "<PhoronixTestSuite><SystemMonitor><Sensor>sys.time</Sensor></SystemMonitor></PhoronixTestSuite>",
    )
    benchrun.write(folder / "install.sh", f"cat *.bin > '{benchrun.folder}/got'\necho true > {name}\nchmod +x {name}\n")
    return benchrun("install", folder, **options)


def got(benchrun):
    return (benchrun.folder / "got").read_bytes()


def ranges(server):
    return [request.headers.get("Range") for request in server.requests]


def test_a_package_is_fetched_once_through_a_redirect(benchrun, server):
    server.routes = {"/old": lambda request: request.reply(b"", 302, Location="/new"), "/new": DATA}
    assert "downloading data.bin" in install(benchrun, package(server.url + "/old")).stderr
    install(benchrun, package(server.url + "/old"), name="another")
    assert got(benchrun) == DATA
    assert len(server.requests) == 2


@pytest.mark.parametrize(
    ("elements", "message"),
    [
        ({"SHA256": "0" * 64}, f"SHA-256 checksum is {SHA256}"),
        ({"SHA256": None, "MD5": "0" * 32}, f"MD5 checksum is {hashlib.md5(DATA).hexdigest()}"),
        ({"FileSize": len(DATA) + 1, "SHA256": None}, "its size is 200000 bytes"),
        ({"FileSize": 10, "SHA256": None}, "larger than the 10 bytes"),
    ],
)
def test_a_wrong_file_is_refused_and_the_install_can_be_run_again(benchrun, server, elements, message):
    server.routes["/f"] = DATA
    assert message in install(benchrun, package(server.url + "/f", **elements), code=1).stderr
    assert not (benchrun.folder / "got").exists()
    assert not list(benchrun.home.rglob("data.bin"))
    install(benchrun, package(server.url + "/f"))
    assert got(benchrun) == DATA


@pytest.mark.parametrize("size", [10, len(DATA) + 1])
def test_a_matching_checksum_outweighs_a_stale_size(benchrun, server, size):
    server.routes["/f"] = DATA
    install(benchrun, package(server.url + "/f", FileSize=size))
    install(benchrun, package(server.url + "/f", FileSize=size), name="another")
    assert (got(benchrun), len(server.requests)) == (DATA, 1)


@pytest.mark.parametrize("path", ["/wrong", "/missing", "/100% missing"])
def test_a_password_stays_out_of_what_is_stored(benchrun, server, path):
    server.routes["/wrong"] = DATA[::-1]
    output = install(benchrun, package(server.url.replace("//", "//me:secret@") + path), code=1)
    (log,) = benchrun.home.rglob("install.log")
    assert "//me@127.0.0.1" in output.stderr
    assert "secret" not in output.stderr + log.read_text()


def test_a_cut_connection_is_resumed(benchrun, server):
    server.routes["/f"] = lambda request: request.reply_range(DATA, cut_at=80_000)
    install(benchrun, package(server.url + "/f"))
    assert got(benchrun) == DATA
    assert ranges(server) == [None, "bytes=80000-", "bytes=160000-"]


def test_a_server_without_ranges_is_asked_for_the_whole_file(benchrun, server):
    server.routes["/f"] = lambda request: request.reply(DATA, cut_at=1000 if len(server.requests) == 1 else None)
    install(benchrun, package(server.url + "/f"))
    assert got(benchrun) == DATA
    assert ranges(server) == [None, "bytes=1000-", None]


@pytest.mark.parametrize("first", [DATA, DATA[::-1]], ids=["same", "stale"])
def test_retries_are_bounded_and_the_next_install_goes_on(benchrun, server, first):
    server.routes["/f"] = lambda request: request.reply_range(first, cut_at=100)
    install(benchrun, package(server.url + "/f"), code=1)
    assert len(server.requests) == 10
    server.routes["/f"] = DATA
    install(benchrun, package(server.url + "/f"))
    assert got(benchrun) == DATA
    assert ranges(server)[10:] == ["bytes=1000-"] + ([] if first == DATA else [None])


def test_a_redirect_loop_ends(benchrun, server):
    server.routes["/f"] = lambda request: request.reply(b"", 302, Location="/f")
    assert "redirects" in install(benchrun, package(server.url + "/f"), code=1).stderr
    assert len(server.requests) == 11


def test_a_stall_ends(benchrun, server):
    server.routes["/f"] = loopback.Handler.stall
    output = install(benchrun, package(server.url + "/f"), code=1, env={"BENCHRUN_STALL_SECONDS": "0.1"})
    assert "stalled" in output.stderr
    assert len(server.requests) <= 3


def test_bad_mirrors_are_passed_over(benchrun, server):
    server.routes = {"/wrong": DATA[::-1], "/busy": lambda request: request.reply(b"", 503), "/f": DATA}
    with socket.socket() as dead:
        dead.bind(("127.0.0.1", 0))
        mirrors = [server.url + path for path in ("/missing", "/busy", "/wrong", "/f")]
        output = install(benchrun, package(f"http://127.0.0.1:{dead.getsockname()[1]}/f", *mirrors))
    assert output.stderr.count("trying the next mirror") == 4
    assert got(benchrun) == DATA


def test_a_proxy_is_used(benchrun, server):
    with loopback.serve() as proxy:
        proxy.routes[server.url + "/f"] = DATA
        install(benchrun, package(server.url + "/f"), env={"http_proxy": proxy.url, "no_proxy": "", "NO_PROXY": ""})
    assert got(benchrun) == DATA
    assert not server.requests


def test_the_cache_can_be_filled_by_hand(benchrun, server):
    cached = benchrun.write("home/download-cache/data.bin", DATA[::-1])
    output = install(benchrun, package(server.url + "/missing"), code=1)
    assert f"{cached} is not used" in output.stderr
    assert f"A copy put in {cached.parent}" in output.stderr
    assert cached.read_bytes() == DATA[::-1]
    cached.write_bytes(DATA)
    install(benchrun, package(server.url + "/missing"))
    assert got(benchrun) == DATA
    assert len(server.requests) == 1


def test_only_needed_packages_must_arrive(benchrun, server):
    server.routes["/plain.bin"] = b"unchecked"
    missing = server.url + "/missing"
    output = install(
        benchrun,
        package(missing, PlatformSpecific="Windows, MacOSX"),
        package(missing, ArchitectureSpecific="m68k"),
        package(missing, Optional="TRUE"),
        f"<URL>{server.url}/plain.bin</URL>",
    )
    assert "without the optional data.bin" in output.stderr
    assert got(benchrun) == b"unchecked"
    assert len(server.requests) == 2
    install(benchrun, package(missing, Optional="FALSE"), name="another", code=1)


@pytest.mark.parametrize(
    ("elements", "message"),
    [
        ({"FileName": "../x"}, "not a plain file name"),
        ({"FileSize": "big"}, "not a number of bytes"),
        ({"FileSize": 1 << 40}, "above the limit"),
        ({"SHA256": "abc"}, "not a checksum"),
    ],
)
def test_a_bad_list_is_refused_before_any_request(benchrun, server, elements, message):
    output = install(benchrun, package(server.url + "/f", **elements), code=1)
    assert "downloads.xml: line 2" in output.stderr
    assert message in output.stderr
    assert not server.requests
