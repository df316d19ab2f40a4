"""The treatments that apply to a creature, as a player is offered them."""

from typing import Any

from .context import Refusal
from .dice import RollNeeded, RollRequest
from .events import Phrase, Roll
from .model import Model
from .ruleset import Ruleset
from .status import Healer
from .steps import Step
from .treatment import Treatment

ANY_HEALER = Healer(bonus=0)


class Offer(Model):
    step: str
    rounds: int
    """0 for work that goes on until it is stopped or no longer needed."""
    dc: int | None
    check: str | None
    """This and `dc` are null if it has no roll of its own."""
    is_d20: bool
    """Whether its roll is one that a game system's dialog could make."""
    detail: Phrase | None
    public: bool
    """Its DC, time and detail tell nothing that the creature's token does not."""


class _NoDice:
    def roll(self, request: RollRequest) -> Roll:
        raise RollNeeded(request)


def first_roll(ruleset: Ruleset[Any], creature: Any, step: Step) -> RollRequest | None:
    """Found by playing the step on a copy, so that no DC is stated twice."""
    try:
        ruleset.play(ruleset.context(creature, _NoDice(), silent=True), step)
    except RollNeeded as needed:
        return needed.request
    except Refusal:
        pass
    return None


def offers(ruleset: Ruleset[Any], creature: Any, by_self: bool = False) -> list[Offer]:
    if creature.dead or (by_self and not ruleset.can_work(creature, by_self)):
        return []
    return [
        _offer(treatment, first_roll(ruleset, creature, treatment.step))
        for treatment in ruleset.treatments(creature, ANY_HEALER, by_self)
    ]


def _offer(treatment: Treatment, roll: RollRequest | None) -> Offer:
    check = roll if roll and roll.check else None
    return Offer(
        step=treatment.step.do,
        rounds=treatment.rounds,
        dc=check and check.target,
        check=check and check.check,
        is_d20=check is not None and check.dice == "1d20",
        detail=treatment.detail,
        public=treatment.public,
    )
