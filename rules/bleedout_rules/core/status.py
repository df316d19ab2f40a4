"""What a GM sees of a creature, all derived from its state."""

from bleedout_rules.core.events import Event, Phrase
from bleedout_rules.core.model import Model


class BirthrightView(Model):
    hp: int
    max_hp: int
    temp_hp: int
    wp: int | None
    max_wp: int | None
    lethal: int
    wound: str
    penalty: int
    treated: bool
    conditions: list[str]
    ability_damage: dict[str, int]


class NovusView(Model):
    hp: int
    max_hp: int
    temp_hp: int
    bleeds: list[int]
    conditions: list[str]
    stat_damage: dict[str, int]


View = BirthrightView | NovusView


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
    """A Heal bonus, or a First Aid bonus with its ranks."""

    bonus: int
    ranks: int = 0


class Status(Model):
    severity: int
    """0 unhurt, 1 scratched, 2 hurt, 3 badly hurt, 4 grave, 5 at death's door, 6 dying, 7 dead."""
    at_risk: bool
    """Bleeding or dying: time alone can make it worse."""
    deadline: Deadline | None
    reasons: dict[str, Reason]
    """For each condition, and for `wound` where there is a wound level."""
    forced: dict[str, bool]
    steps: list[str]
    """The steps that apply now: neither refused nor pointless."""
    healer: Healer | None
    """Its skill as a healer, if it has one and can use it now."""
    death_at: int | None = None
    """The hit points at which it dies, under rules that let them go below 0."""
