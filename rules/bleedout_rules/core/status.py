"""What a GM sees of a creature, all derived from its state."""

from pydantic import ConfigDict

from .events import Event, Phrase
from .model import Model


class View(Model):
    """A creature's numbers and conditions. A ruleset adds its own in a subclass."""

    model_config = ConfigDict(extra="allow")

    hp: int
    max_hp: int
    temp_hp: int
    conditions: list[str]
    injuries: list[str] = []
    """Their names, oldest first."""


class Deadline(Model):
    """The next thing that time alone will bring, such as a save, in this many rounds."""

    rule: str
    rounds: int
    what: Phrase


class Reason(Model):
    """Why a condition holds and what will end it."""

    rule: str
    cause: Event | None
    ends: Phrase


class Healer(Model):
    """A healer's bonus, with their ranks where the rules count those."""

    bonus: int
    ranks: int = 0


class Status(Model):
    severity: int
    """0 unhurt, 1 scratched, 2 hurt, 3 badly hurt, 4 grave, 5 at death's door, 6 dying, 7 dead."""
    at_risk: bool
    """Time alone can make it worse, as when it is bleeding or dying."""
    deadline: Deadline | None
    reasons: dict[str, Reason]
    """For each condition, and for the field of `Display.levels`."""
    forced: dict[str, bool]
    steps: list[str]
    """The steps that apply now: neither refused nor pointless. Those of injuries are not listed."""
    healer: Healer | None
    """Its skill as a healer, if it has one and can use it now."""
    death_at: int | None = None
    """The hit points at which it dies, under rules that let them go below 0."""
    hampered: Phrase | None = None
    """What it may do on its turn, unless that is anything."""
