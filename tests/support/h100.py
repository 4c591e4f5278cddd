"""Real repeats of opencl-suite on H100s, cut into runs."""

import csv

from support import ROOT, metric, result

GPU = {"type": "gpu"}
with (ROOT / "tests/fixtures/h100/same-card.tsv").open() as stream:
    H100 = list(csv.DictReader((line for line in stream if not line.startswith("#")), delimiter="\t"))

# Each run of a card, as its column and the trials that it takes.
WHOLE = {"a": ("a", slice(None)), "b": ("b", slice(None))}
FIRST_FIVE = {"a": ("a", slice(5)), "b": ("b", slice(5))}
LAST_FIVE = {"a": ("a", slice(-5, None)), "b": ("b", slice(-5, None))}
FIVES = {f"r{i}": ("rounds", slice(5 * i, 5 * i + 5)) for i in range(6)}
HALVES = {"a": ("rounds", slice(15)), "b": ("rounds", slice(15, None))}
CUTS = {"whole": WHOLE, "first five": FIRST_FIVE, "last five": LAST_FIVE, "fives": FIVES, "halves": HALVES}


def h100(runs, changes=None):
    """Those runs as a result. `changes` adds sides: each is a run, with a factor for each row."""
    sides = {name: (name, lambda row: 1) for name in runs} | (changes or {})

    def trials(row, run, factor):
        column, part = runs[run]
        return [float(trial) * factor(row) for trial in row[column].split()[part]]

    rows = [
        metric(
            row["key"],
            {name: trials(row, *side) for name, side in sides.items()},
            unit="Score",
            revision=1,
            quantity=row["quantity"] or None,
            **{name: row[name] for name in ("test", "key", "proportion")},
        )
        for row in H100
    ]
    return result(*rows, systems=[{"id": name, "device": GPU} for name in sides])
