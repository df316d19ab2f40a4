"""What happened, as data. Whatever shows an event puts it into words."""

from functools import lru_cache
from typing import Annotated, Literal

from .model import OMIT_EMPTY, Model

Facts = dict[str, int | str | bool]
Roller = Literal["creature", "healer"]
RollSource = Literal["random", "listed", "player", "gm"]


class Roll(Model):
    """One roll. `check`, `target` and `passed` are None for a plain roll such as 1d6 damage."""

    purpose: str
    dice: str
    faces: tuple[int, ...]
    bonus: int
    total: int
    check: str | None
    target: int | None
    passed: bool | None
    by: Roller
    source: RollSource
    key: str | None = None
    """The dice source's name for this roll, by which it can be replaced later."""
    added: Annotated[int, OMIT_EMPTY] = 0
    """The part of `bonus` that a game system's roll gave beyond the rules' own, as Bless does."""


class Event(Model):
    """Its words are `event.<kind>`, filled from `facts`."""

    rule: str
    kind: str
    who: str = ""
    facts: Facts = {}
    roll: Roll | None = None
    refused: bool = False


def blow_facts(type: str | None, critical: bool) -> Facts:
    """What a blow's event says of it besides its amount. A plain blow has no such facts."""
    facts: Facts = {"damage_type": type or "", "critical": critical}
    return {name: value for name, value in facts.items() if value}


class Phrase(Model):
    """A key of the words, with the facts that fill it."""

    key: str
    facts: Facts = {}


@lru_cache(maxsize=1024, typed=True)
def phrase(key: str, **facts: int | str | bool) -> Phrase:
    """Shared, since every view that is sent has several and few of them differ."""
    return Phrase(key=key, facts=facts)
