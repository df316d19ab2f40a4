"""Writes lines so that a name stays text, whatever it holds."""

import re
from collections.abc import Iterable
from typing import TextIO

# Control characters, line separators, and the marks that reorder the text after them.
ACTS_ON_A_TERMINAL = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def write_lines(stream: TextIO, lines: Iterable[str]) -> None:
    try:
        for line in lines:
            text = ACTS_ON_A_TERMINAL.sub(lambda found: f"\\u{ord(found[0]):04x}", line)
            print(text, file=stream)
    finally:
        stream.flush()
