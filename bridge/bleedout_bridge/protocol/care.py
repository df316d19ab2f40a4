"""The messages about healers, triage and odds."""

from typing import Annotated, Literal

from pydantic import Field

from bleedout_bridge.protocol.fields import Name, Names
from bleedout_rules.core.forecast import Odds, Plan
from bleedout_rules.core.model import Model

CareState = Literal["working", "paused", "waiting"]


class Care(Model):
    healer: str
    healer_name: str = ""
    """The healer's name when assigned, for a screen that no longer has that creature."""
    state: CareState = "working"
    """`paused` while the healer cannot work, and `waiting` while they are with another patient."""
    task: str
    """The step that the healer is working at."""
    rounds_left: int | None
    """None for an ongoing job, which lasts for as long as the patient needs it."""


class AssignStep(Model):
    """Sets a healer to work on a patient, leaving any other; no healer ends the care."""

    do: Literal["assign"]
    who: Name
    healer: Name | None
    queue: bool = False
    """The healer keeps their other patients, and moves between them all by need."""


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
    plan: bool = True
    """False saves the work of a plan, and leaves `assignment` empty."""


class OddsReply(Model):
    type: Literal["odds"] = "odds"
    id: str
    seq: int
    odds: dict[str, Odds]
    assignment: dict[str, str]
    """Patient to healer: where the plan sends each healer now."""
    plan: Plan | None = None
    """The best use found for the party's healers. None if the query did not ask for it."""
