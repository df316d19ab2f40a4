"""The shapes of the exact odds."""

from typing import Annotated, Any, Literal

from pydantic import Field

from .model import OMIT_EMPTY, Model


class Choice(Model):
    """One thing that the table could do for a creature, and what it is worth."""

    kind: Literal["alone", "healer", "cure"]
    healer: str | None = None
    spell: str | None = None
    step: dict[str, Any] | None = None
    """The step that casts the spell, to which the GM may add an `amount`."""
    rounds: int = 0
    """How long the spell takes to cast. The patient must last that long."""
    survives: float
    curve: list[tuple[int, float]]
    """Seconds from now and the chance of being alive then, at a few dozen points at most."""


class Odds(Model):
    survives: float
    """With time alone passing, and its healer working whenever they can and it is its turn."""
    choices: list[Choice]


class Plan(Model):
    """Where the healers should go, to save the most."""

    patients: dict[str, list[str]]
    """Each healer's patients, starting with the one to go to now."""
    survivors: float
    """How many of the patients are expected to live by it."""

    @property
    def assignment(self) -> dict[str, str]:
        """Patient to healer: what to do now."""
        return {patients[0]: healer for healer, patients in self.patients.items()}


class Deadliness(Model):
    """The blow that puts one creature down from full health, and its chances of surviving that."""

    blow: int | None
    """None if no blow is sure to."""
    alone: float
    healer: str | None
    with_healer: float | None


class Recovery(Model):
    chance: float
    """The chance of resting to full health without starting to bleed or die."""
    days: float | None
    """The expected days, given that it does recover."""
    injuries: Annotated[dict[str, int | None], Field(repr=False), OMIT_EMPTY] = {}
    """The day on which each injury that has days will heal. None if it will not on this plan."""
