"""T3: what happens as a creature's turns start."""

from bisect import bisect_left

from bleedout_rules.core import Advance, Step

from . import states
from .context import Context
from .creature import Creature
from .rolls import recovery_roll

TURNS_IN_AN_HOUR = 600


def start_turn(context: Context, _: Step) -> None:
    _start_turns(context, 1)


def advance(context: Context, step: Advance) -> None:
    for turns in step.stretches(lambda: quiet_rounds(context.creature)):
        _start_turns(context, turns)


def quiet_rounds(creature: Creature) -> int | None:
    """The first round that rolls a die or changes its state. Until then each round is alike."""
    due = [rounds_until_bled(creature)] if creature.bleed else []
    if states.rolls_hourly(creature):
        due.append(turns_to_hourly_roll(creature))
    elif states.is_dying(creature) and not creature.bleed:
        due.append(1)
    return min(due, default=None)


def turns_to_hourly_roll(creature: Creature) -> int:
    return TURNS_IN_AN_HOUR - creature.stable_turns


def rounds_until_bled(creature: Creature) -> int:
    """The round in which its bleed takes it to its next state."""
    is_dying = states.is_dying(creature)
    line = states.death_line(creature) if is_dying else min(0, creature.hp - 1)

    def is_reached(rounds: int) -> bool:
        bled = max(0, rounds * creature.bleed - creature.temp_hp)
        return creature.hp - bled - (rounds if is_dying else 0) <= line

    return bisect_left(range(creature.temp_hp + creature.hp - line), True, key=is_reached)


def _start_turns(context: Context, turns: int) -> None:
    """Counts several turns at once. Nothing may fall due before the last of them."""
    creature = context.creature
    was_dying, was_counting = states.is_dying(creature), states.rolls_hourly(creature)
    if creature.bleed:
        amount = creature.bleed * turns
        creature.lose_hp(creature.spend_temp_hp(amount))
        context.tell("T3", "bled", amount=amount, count=turns)
    if was_dying and creature.bleed:
        creature.hp -= turns
        context.tell("T3", "sank_bleeding", count=turns)
    elif was_dying and not creature.dead:
        _roll_while_dying(context)
    elif was_counting and states.rolls_hourly(creature):
        creature.stable_turns = (creature.stable_turns + turns) % TURNS_IN_AN_HOUR
        if not creature.stable_turns:
            _roll_to_come_round(context)


def _roll_while_dying(context: Context) -> None:
    roll = recovery_roll(context, "dying_recovery")
    if roll.passed:
        context.creature.stable = True
    else:
        context.creature.hp -= 1
    context.tell("T3", "stabilised_alone" if roll.passed else "sank", roll)


def _roll_to_come_round(context: Context) -> None:
    creature = context.creature
    roll = recovery_roll(context, "hourly_recovery")
    if roll.passed:
        creature.came_round = True
        context.tell("T3", "came_round", roll)
    elif states.is_unaided(creature):
        creature.hp -= 1
        context.tell("T3", "weakened_unaided", roll)
    else:
        context.note("T3", "still_out", roll)
