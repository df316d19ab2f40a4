"""What a healer can do for a patient, and how much the patient needs it."""

from dataclasses import dataclass
from enum import IntEnum

from .events import Phrase
from .steps import Step


class Urgency(IntEnum):
    """How much a patient needs a healer. One who has several patients sees to the highest."""

    OUT_OF_DANGER = 0
    LATER = 1
    """It is in danger, but this healer has done what can be done for now."""
    SOON = 2
    """It needs some rounds of work before its next roll."""
    NOW = 3
    """Any round without the healer may cost its life."""


@dataclass(frozen=True, slots=True)
class Treatment:
    """A healer's next job: `step` after `rounds` of work, or at once and ongoing if that is 0."""

    step: Step
    rounds: int
    urgency: Urgency
    public: bool = False
    """Whether players may see its DC, time and detail for an NPC. They may if these are always the
    same, or follow from what its token shows."""
    detail: Phrase | None = None
    """More for a player who is offered it, such as which wound it is for."""
