"""Made-up results for the tests of reports."""

import datetime
import random

from support import metric, result

AWKWARD = [
    "<script>alert(1)</script>",
    "a|b",
    "50%_x",
    "=1+1",
    "[x](y) *z* `w` &amp; \\input{v} $#^~ \"q\" 'r' --",
    "Grüße µ 显卡 🙂",
]


def trials(chance, level):
    return [level * chance.gauss(1, 0.002) for _ in range(5)]


def awkward():
    """Each awkward name in every place that takes text."""
    systems = [
        {"id": name, "device": {"name": name}, "hardware": {name: name}, "details": {"command": name}}
        for name in AWKWARD
    ]
    failed = [{"status": "failed", "reason": name + "\x01\n"} for name in AWKWARD]
    rows = [
        metric(name, {other: [i + j + 1, i + j + 1.01] for j, other in enumerate(AWKWARD)}, unit=name, test=name)
        for i, name in enumerate(AWKWARD)
    ]
    return result(*rows, metric("fails", dict(zip(AWKWARD, failed, strict=True))), systems=systems, title=AWKWARD[0])


def measured(ids, extra_rows=0):
    """Runs with limits, sensors and power, in which each identity is 10% faster in FP32 than the one before."""
    chance = random.Random(1)
    sensors = {"time_s": [0, 1, 2], "series": {"power_w": [90, 400, None], "temperature_c": [40, 50, 55]}}
    details = {"command": "benchrun run suite", "trials": [{"test": "t", "seconds": 2, "sensors": sensors}]}
    device = {"name": "Card", "api": "opencl", "limits": {"fp32": 9e13, "memory": 1e12}}

    def row(name, level, **members):
        values = {identity: {"samples": trials(chance, level(i))} for i, identity in enumerate(ids)}
        return metric(name, values, **members)

    rate = row("Rate", lambda i: 1000 * 1.1**i, unit="GFLOPS", quantity="fp32")
    for value in rate["values"].values():
        value["details"] = {"trials": {"watts": [None] + [sample / 4 for sample in value["samples"][1:]]}}
    return result(
        row("Copy", lambda i: 900, quantity="memory-copy"),
        rate,
        row("Delay", lambda i: 10 ** (i % 7), unit="us", proportion="LIB"),
        metric("Over time", {identity: {"series": [5, 4, 4]} for identity in ids}),
        *[row(f"Row {i}", lambda i: 50) for i in range(extra_rows)],
        systems=[{"id": identity, "device": device, "details": details} for identity in ids],
    )


def point(curve, x, values, name="Size", x_unit="", **members):
    place = {"curve": curve, "x": {"name": name, "value": x, "unit": x_unit}}
    return metric(f"{curve} at {x!r}", values, **place, **members)


def hierarchy(ids):
    """A curve of latencies with two caches, which double in size from one identity to the next, and a roofline."""

    def row(name, level, unit, quantity, **members):
        values = {identity: [level(i) * share for share in (0.998, 1, 1.002)] for i, identity in enumerate(ids)}
        return metric(name, values, unit, test="hierarchy", quantity=quantity) | members

    def latency(size):
        place = {"curve": "Latency", "x": {"name": "Working set", "value": size, "unit": "B"}, "proportion": "LIB"}
        name = f"Latency - Working set: {size}"
        return row(
            name,
            lambda i: 20 if size <= 65536 << i else 130 if size <= 4 << 20 + i else 300,
            "ns",
            "latency-by-size",
            **place,
        )

    return result(
        *[latency(4096 << step) for step in range(17)],
        row("L1 size", lambda i: 64 << i, "KiB", "level-l1-size"),
        row("L2 size", lambda i: 4096 << i, "KiB", "level-l2-size"),
        row("L1 bandwidth", lambda i: 20000, "GB/s", "level-l1-bandwidth"),
        row("L2 bandwidth", lambda i: 5000, "GB/s", "level-l2-bandwidth"),
        row("Copy", lambda i: 900, "GB/s", "memory-copy"),
        row("Rate", lambda i: 30000, "GFLOPS", "fp32"),
        systems=[{"id": identity, "device": {"name": "Card"}} for identity in ids],
    )


def many_runs(count, level, device):
    """One row over `count` nightly identities; `level` and `device` take the identity's number."""
    chance = random.Random(1)
    day = datetime.date(2026, 1, 1).toordinal()
    systems = [
        {"id": f"n{i}", "timestamp": f"{datetime.date.fromordinal(day + i)}T00:00:00Z", "device": device(i)}
        for i in range(count)
    ]
    values = {f"n{i}": trials(chance, level(i) * chance.gauss(1, 0.005)) for i in range(count)}
    return result(metric("Copy", values), systems=systems)


def fleet():
    return many_runs(300, lambda i: 60 if i == 77 else 100, lambda i: {"name": "Card", "uuid": f"GPU-{i}"})


def history():
    return many_runs(60, lambda i: 90 if i >= 40 else 100, lambda i: {"name": "Card", "uuid": "GPU-0"})
