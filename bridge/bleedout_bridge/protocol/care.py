"""The messages about healers, triage and odds."""

from typing import Annotated, Literal

from pydantic import Field

from bleedout_bridge.protocol.fields import Name, Names
from bleedout_rules.forecast import Odds
from bleedout_rules.model import Model


class Care(Model):
    healer: str
    task: str
    """The step that the healer is working at."""
    rounds_left: int | None
    """None for tending, which lasts while the patient bleeds."""


class AssignStep(Model):
    """Sets a healer to work on a patient, leaving any other; no healer ends the care."""

    do: Literal["assign"]
    who: Name
    healer: Name | None


class TriageStep(Model):
    """Runs every patient and world time together until something changes."""

    do: Literal["triage"]
    watch: Names | None = None
    """Only a change in one of these, or in its healer, stops the run. By default, in anyone."""


class OddsQuery(Model):
    """The odds of these creatures, with the healers present."""

    type: Literal["odds"]
    id: Name
    who: Annotated[list[Name], Field(min_length=1, max_length=50)]


class OddsReply(Model):
    type: Literal["odds"] = "odds"
    id: str
    seq: int
    odds: dict[str, Odds]
    assignment: dict[str, str]
    """Patient to healer: the assignment that saves the most."""
