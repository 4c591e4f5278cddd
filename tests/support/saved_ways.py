"""The ways in which people's files differ from what a program wrote. Each takes text and gives bytes."""

import csv
import io
import re

ANY_TEXT = {
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "bom": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "utf-16-unmarked": lambda text: text.encode("utf-16-be"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "colour": lambda text: re.sub("(?m)^(.+)$", "\x1b[1;32m\\1\x1b[0m", text).encode(),
    "nul": lambda text: text.replace("\n", "\0\n").encode(),
    "no-break-spaces": lambda text: text.replace(" ", "\u00a0").encode(),
    "noise": lambda text: f"Job 42 started, on node7\n$ cat result\n{text}$ exit\nJob 42 ended\n".encode(),
    "pasted": lambda text: " ".join(text.split()).encode(),
    "newlines-as-spaces": lambda text: text.replace("\n", " ").encode(),
    "double-spaced": lambda text: text.replace("\n", "\n\n").encode(),
    "e-mail": lambda text: ("Is this slow?\n\nYou wrote:\n" + re.sub("(?m)^", "> > ", text)).encode(),
    "fenced": lambda text: f"Mine:\n\n```text\n{text}\n```\n".encode(),
    "no-blank-lines": lambda text: re.sub(r"\n\s*", "\n", text).encode(),
}


def by_spreadsheet(text, separator, decimal, first_lines=""):
    """Padded to a rectangle, and quoted only where it must be."""
    rows = list(csv.reader(io.StringIO(text)))
    width = max(map(len, rows)) + 1
    out = io.StringIO()
    for row in rows:
        cells = [cell.replace(".", decimal) if re.fullmatch(r"\d+\.\d+", cell) else cell for cell in row]
        csv.writer(out, delimiter=separator).writerow(cells + [""] * (width - len(cells)))
    return (first_lines + out.getvalue()).encode()


CSV_ONLY = {
    "padded": lambda text: by_spreadsheet(text, ",", "."),
    "semicolons": lambda text: by_spreadsheet(text, ";", ","),
    "tabs": lambda text: by_spreadsheet(text, "\t", ","),
    "quoted-decimal-commas": lambda text: by_spreadsheet(text, ",", ","),
    "sep-line": lambda text: by_spreadsheet(text, ";", ",", "sep=;\r\n"),
    "title-rows": lambda text: by_spreadsheet(text, ";", ",", "Results, March\r\n;;\r\n"),
}
