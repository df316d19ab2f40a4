"""Errors whose messages are meant for people."""

from enum import IntEnum
from typing import Literal

Code = Literal["invalid", "unknown_creature", "conflict", "limit", "storage", "internal"]


class Close(IntEnum):
    BAD_HELLO = 4400
    WRONG_TOKEN = 4401
    SILENT = 4408
    OTHER_PROTOCOL = 4426
    TOO_MANY = 4429
    WORLD_UNREADABLE = 4500


class HelloRefused(Exception):
    """The client is not let in, and its connection is closed with this code."""

    def __init__(self, code: Close, reason: str) -> None:
        super().__init__(reason)
        self.code = code


class Rejected(Exception):
    """A request that the service will not carry out. Nothing has changed."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code: Code = code


class MissingRuleset(Rejected):
    def __init__(self, name: str) -> None:
        advice = "is not installed, or did not load. Run `bleedout doctor`."
        super().__init__("conflict", f"This world's ruleset {name!r} {advice}")
