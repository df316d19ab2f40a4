"""Writes lines so that a name stays text, whatever it holds and wherever the output goes."""

import re
from collections.abc import Iterable
from typing import BinaryIO

# Control characters, line separators, and the marks that reorder the text after them.
ACTS_ON_A_TERMINAL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def write_lines(stream: BinaryIO, lines: Iterable[str]) -> None:
    """Always UTF-8, which a Windows console takes too; a pipe's code page would lose names."""
    try:
        for line in lines:
            text = ACTS_ON_A_TERMINAL.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
            stream.write(f"{text}\n".encode(errors="backslashreplace"))
    finally:
        stream.flush()
