"""The shapes of the exact odds."""

from typing import Literal

from bleedout_rules.model import Model


class Choice(Model):
    """One thing that the table could do for a creature, and what it is worth."""

    kind: Literal["alone", "healer", "cure"]
    healer: str | None = None
    spell: str | None = None
    survives: float
    curve: list[tuple[int, float]]
    """Seconds from now and the chance of being alive then, at a few dozen points at most."""


class Odds(Model):
    survives: float
    """With time alone passing, and any tending going on."""
    choices: list[Choice]


class Recovery(Model):
    chance: float
    """The chance of resting to full health without starting to bleed or die."""
    days: float | None
    """The expected days, given that it does recover."""
