"""Writes small profiles, suites and machines for the tests of the runner."""

import json
import time
from pathlib import Path
from xml.sax.saxutils import escape

TEMPLATE = {"ResultsParser": {"OutputTemplate": "score: #_RESULT_#"}}


def elements(content):
    """XML from nested dicts. A list repeats its element."""
    if not isinstance(content, dict):
        return escape(str(content))
    return "".join(
        f"<{name}>{elements(item)}</{name}>\n"
        for name, items in content.items()
        for item in (items if isinstance(items, list) else [items])
        if item is not None
    )


def definition(benchrun, path, content):
    return benchrun.write(f"profiles/{path}", f"<PhoronixTestSuite>\n{elements(content)}</PhoronixTestSuite>\n")


def script(benchrun, path, body):
    file = benchrun.write(path, f"#!/bin/sh\n{body}\n")
    file.chmod(0o755)
    return file


def profile(benchrun, name, body=None, results=TEMPLATE, info=None, about=None, settings=None, **scripts):
    """A profile whose program is the shell script `body`. Further keywords name scripts: pre, install, ..."""
    program = name.rpartition("/")[2].removesuffix("-1.0.0")
    information = {"Title": program, "ResultScale": "points", "Proportion": "HIB", "TimesToRun": 2} | (info or {})
    content = {"TestInformation": information, "TestProfile": about, "TestSettings": settings}
    folder = definition(benchrun, f"{name}/test-definition.xml", content).parent
    if results:
        definition(benchrun, f"{name}/results-definition.xml", results)
    if body:
        script(benchrun, folder / program, body)
    for stem, text in scripts.items():
        script(benchrun, folder / f"{stem.replace('_', '-')}.sh", text)
    return folder


def installer(program, body, then=""):
    """The text of an install.sh that writes `program`."""
    return f"cat > {program} <<'END'\n#!/bin/sh\n{body}\nEND\nchmod +x {program}\n{then}"


def suite(benchrun, name, *entries, **information):
    entries = [entry if isinstance(entry, dict) else {"Test": entry} for entry in entries]
    content = {"SuiteInformation": {"Title": name} | information, "Execute": entries}
    return definition(benchrun, f"{name}/suite-definition.xml", content).parent


def menu(identifier, *entries, **members):
    """An option. Each entry is a value, or a name and a value."""
    pairs = [entry if isinstance(entry, tuple) else (entry, entry) for entry in entries]
    items = {"Menu": {"Entry": [{"Name": name, "Value": value} for name, value in pairs]}} if pairs else {}
    return {"DisplayName": identifier.capitalize(), "Identifier": identifier} | members | items


def json_rows(*rows):
    rows = [row if isinstance(row, dict) else {"Key": row} for row in rows]
    return {"JsonResult": [{"ResultScale": "GB/s"} | row for row in rows]}


def printing(*lines):
    """Shell text that prints JSON lines."""
    return "cat <<'EOF'\n" + "".join(json.dumps(line) + "\n" for line in lines) + "EOF\n"


def values(result, by="description"):
    """The values of a result with one identity, by each row's description or key."""
    return {row[by]: next(iter(row["values"].values())) for row in result["metrics"]}


def only_value(result):
    (value,) = values(result).values()
    return value


def device(index, name, kind="gpu", strength=1, api="opencl", **members):
    common = {"api": api, "selector": f"{api}:0:{index}", "platform_index": 0, "device_index": index, "driver": "1.0"}
    return common | {"name": name, "vendor": name.split()[0], "type": kind, "strength": strength} | members


def machine(benchrun, *devices, bus=()):
    """Makes benchrun see these devices, and a PCI bus of (address, vendor, device, class)."""
    lines = "".join(f'[ "$3" = {each["api"]} ] && {printing(each)}' for each in devices)
    benchrun.env["BENCHRUN_KERNELS"] = str(script(benchrun, "kernels", f"echo driver chatter\n{lines}exit 0"))
    benchrun.env["BENCHRUN_SYSFS"] = str(benchrun.folder / "sys")
    for name in [name for name in benchrun.env if name.endswith("_VISIBLE_DEVICES")]:
        del benchrun.env[name]
    for address, *numbers in bus:
        for name, number in zip(["vendor", "device", "class"], numbers, strict=True):
            benchrun.write(f"sys/bus/pci/devices/{address}/{name}", f"{number:#x}\n")


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "it did not happen in time"
        time.sleep(0.01)


def is_running(pid):
    try:
        return Path(f"/proc/{pid}/stat").read_text().rpartition(") ")[2][0] != "Z"
    except OSError:
        return False
