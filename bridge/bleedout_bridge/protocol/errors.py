"""Errors whose messages are meant for people."""

from typing import Literal

Code = Literal["invalid", "unknown_creature", "conflict", "limit", "storage", "internal"]


class Rejected(Exception):
    """A request that the service will not carry out. Nothing has changed."""

    def __init__(self, code: Code, message: str) -> None:
        super().__init__(message)
        self.code: Code = code


class MissingRuleset(Rejected):
    def __init__(self, name: str) -> None:
        advice = "is not installed, or did not load. Run `bleedout doctor`."
        super().__init__("conflict", f"This world's ruleset {name!r} {advice}")


class Unusable(Exception):
    """A file, folder, port or setting that stops a command from running."""
