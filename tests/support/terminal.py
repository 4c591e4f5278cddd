"""Runs benchrun on a pseudo-terminal, and reads what a user would see."""

import contextlib
import os
import pty
import re
import termios
import unicodedata


def width(line):
    marks = sum(unicodedata.category(character) in ("Mn", "Me", "Cf") for character in line)
    return len(line) - marks + sum(unicodedata.east_asian_width(character) in "WF" for character in line)


def on_terminal(benchrun, *words, columns=80, code=0, cues=None):
    """Standard output and error without their colours, after asserting that every line fits. A line that was redrawn
    counts each time. `cues` has a file to make when some bytes have been shown."""
    reader, terminal = pty.openpty()
    termios.tcsetwinsize(terminal, (24, columns))
    shown = b""
    with benchrun.start(*words, stdout=terminal, stderr=terminal, env={"TERM": "xterm"}) as process:
        os.close(terminal)
        with contextlib.suppress(OSError):  # how the end of a pseudo-terminal shows
            while chunk := os.read(reader, 65536):
                shown += chunk
                for cue, file in (cues or {}).items():
                    if cue in shown:
                        file.touch()
    os.close(reader)
    text = re.sub(r"\r+\n?", "\n", re.sub(r"\033\[[0-9;]*[mK]", "", shown.decode())).lstrip("\n")
    assert code is None or process.returncode == code, text
    assert [line for line in text.splitlines() if width(line) > (columns or 80)] == []
    return text


def unbroken(text):
    return " ".join(text.split())
