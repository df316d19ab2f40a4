"""What a GM sees of a creature under Third."""

from bleedout_rules.core import Advance, Deadline, Phrase, View
from bleedout_rules.core.dice_sources import ListedDice

from . import aid, states, turns
from .context import Context
from .creature import Creature


class ThirdView(View):
    bleed: int


def severity(creature: Creature) -> int:
    worst_first = (
        creature.dead,
        states.is_dying(creature),
        creature.hp <= 0 and states.is_at_risk(creature),
        creature.hp <= 0,
        creature.bleed > 0,
        creature.hp * 2 < creature.max_hp,
        creature.hp < creature.max_hp,
        True,
    )
    return 7 - worst_first.index(True)


def deadline(creature: Creature) -> Deadline | None:
    rounds = turns.quiet_rounds(creature)
    if rounds is None:
        return None
    if states.rolls_hourly(creature) and rounds == turns.turns_to_hourly_roll(creature):
        what = "unaided_roll" if states.is_unaided(creature) else "hourly_roll"
    elif creature.bleed:
        what = _after_bleeding(creature, rounds)
    else:
        what, rounds = "death_at_worst", creature.hp - states.death_line(creature)
    return Deadline(rule="T3", rounds=rounds, what=Phrase(key=f"deadline.{what}"))


def _after_bleeding(creature: Creature, rounds: int) -> str:
    context = Context(creature, ListedDice(()), silent=True)
    turns.advance(context, Advance(do="advance", rounds=rounds))
    if context.creature.dead:
        return "death"
    return "dying" if context.creature.hp else "disabled"


def applicable(creature: Creature) -> dict[str, bool]:
    is_hurt = creature.hp < creature.max_hp
    return {
        "restore": is_hurt or creature.bleed > 0,
        "stabilize": not aid.why_not_stabilize(creature),
        "stop_bleeding": creature.bleed > 0,
        "exert": states.is_disabled(creature) and not states.is_unconscious(creature),
        "stand": not aid.why_not_stand(creature),
    }
