"""Walks through JSON that is too large to hold, and decodes one small value of it at a time."""

import json
import math
import re
from collections.abc import Iterator
from typing import Any, TextIO

import msgpack

from ..errors import Unsound

CHUNK = 1 << 20
VALUE_CHARACTERS = 256 << 20
# A number, word or escape that is cut off by the end of a chunk begins at most this near to it.
LOOKAHEAD = 64
SPACE = re.compile(r"[ \t\n\r]*")


class JsonReader:
    def __init__(self, stream: TextIO) -> None:
        self._stream = stream
        self._decoder = json.JSONDecoder(parse_float=_finite, parse_constant=_finite)
        self._text = ""
        self._at = 0
        self._lines_dropped = 0

    def members(self) -> Iterator[str]:
        """Enters an object. The caller must read each key's value before it asks for the next."""
        for _ in self._between("{", "}"):
            if self.peek() != '"':
                raise self.fault("a name in double quotes is expected")
            key = self.value()
            self._take(":")
            yield key

    def items(self) -> Iterator[None]:
        """Enters an array. The caller must read each item before it asks for the next."""
        return self._between("[", "]")

    def value(self) -> Any:
        self.peek()
        try:
            value, end = self._decode()
            # Whatever is stored may be sent to a client, so it must fit in msgpack.
            msgpack.packb(value)
        except json.JSONDecodeError as error:
            self._at = error.pos
            raise self.fault("this is not JSON, or the file is cut short") from None
        except UnicodeEncodeError:
            raise self.fault("some text holds half of a character, such as \\ud800") from None
        except OverflowError:
            raise self.fault("a number is too large, or is not a number") from None
        except (ValueError, RecursionError):
            raise self.fault("a value has too many digits, or nests too deep") from None
        self._at = end
        return value

    def peek(self) -> str:
        """The next character that is not white space, or none at the end of the file."""
        while True:
            if space := SPACE.match(self._text, self._at):
                self._at = space.end()
            if self._at < len(self._text) or not self._read_more():
                return self._text[self._at : self._at + 1]

    def fault(self, cause: str) -> Unsound:
        line = self._lines_dropped + self._text.count("\n", 0, self._at) + 1
        return Unsound(f"on line {line:,}, {cause}")

    def _between(self, opening: str, closing: str) -> Iterator[None]:
        self._take(opening)
        if self.peek() == closing:
            self._take(closing)
            return
        yield
        while self._take("," + closing) == ",":
            yield

    def _take(self, expected: str) -> str:
        found = self.peek()
        if not found:
            raise self.fault("the file is cut short")
        if found not in expected:
            raise self.fault(f"{' or '.join(map(repr, expected))} is expected, not {found!r}")
        self._at += 1
        return found

    def _decode(self) -> tuple[Any, int]:
        while True:
            try:
                value, end = self._decoder.raw_decode(self._text, self._at)
            except json.JSONDecodeError as error:
                in_a_string = error.msg.startswith("Unterminated string")
                if not ((in_a_string or self._near_the_end(error.pos)) and self._read_more()):
                    raise
            else:
                if not (self._near_the_end(end) and self._read_more()):
                    return value, end

    def _near_the_end(self, position: int) -> bool:
        return position > len(self._text) - LOOKAHEAD

    def _read_more(self) -> bool:
        unread = len(self._text) - self._at
        if unread >= VALUE_CHARACTERS:
            raise self.fault(f"a row has more than {VALUE_CHARACTERS:,} characters")
        # Doubling keeps a large value from being decoded anew for every chunk of it.
        more = self._stream.read(max(CHUNK, unread))
        if more:
            self._lines_dropped += self._text.count("\n", 0, self._at)
            self._text, self._at = self._text[self._at :] + more, 0
        return bool(more)


def _finite(text: str) -> float:
    if not math.isfinite(number := float(text)):
        raise OverflowError
    return number
