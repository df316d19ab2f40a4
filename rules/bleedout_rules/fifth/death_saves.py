"""F2: death saves, and the turns that bring them."""

from collections.abc import Hashable
from dataclasses import dataclass
from typing import Annotated

from bleedout_rules.core import Advance, Form, Refusal, RollRequest, Step
from bleedout_rules.core.happenings import Turn

from .context import Context
from .creature import Creature
from .sheet import DECIDING_SAVES
from .stable import become_stable, count_down


class DeathSave(Step):
    turn: Annotated[Turn | None, Form(hidden=True)] = None
    """Whose turn it is, in a combat."""


@dataclass(frozen=True, slots=True)
class DeathSaveRequest(RollRequest):
    def result_of(self, thrown: int) -> Hashable:
        return self.passes(thrown), thrown in (1, 20)


def start_turn(context: Context, _: Step) -> None:
    _pass_turns(context, 1)


def advance(context: Context, step: Advance) -> None:
    _pass_turns(context, step.rounds)


def _pass_turns(context: Context, turns: int) -> None:
    creature = context.creature
    while turns and creature.is_dying:
        turns -= 1
        if creature.saved_ahead:
            creature.saved_ahead, creature.last_save = False, "by_hand"
        else:
            _save(context)
    count_down(context, turns)


def death_save(context: Context, step: DeathSave) -> None:
    """A save that someone chose to roll. It stands for a turn's, so that a round has only one."""
    creature = context.creature
    if not creature.is_dying:
        raise Refusal("F2", "refused_no_death_save")
    if step.turn == "own" and creature.last_save == "automatic":
        raise Refusal("F2", "refused_saved_automatically")
    if (step.turn == "own" and creature.last_save) or (step.turn and creature.saved_ahead):
        raise Refusal("F2", "refused_already_saved")
    creature.saved_ahead = True
    _save(context, step)


def _save(context: Context, chosen: DeathSave | None = None) -> None:
    creature, options = context.creature, context.creature.options
    bonus = creature.sheet.death_save - creature.exhaustion * options.exhaustion_penalty
    dc, may_ask = options.death_save_dc, chosen is None
    request = DeathSaveRequest(
        "death_save", "1d20", bonus, "death_save", dc, natural=True, is_save=may_ask
    )
    roll = context.dice.roll(request)
    if roll.faces == (20,):
        creature.hp = 1
        context.tell("F2", "save_natural_20", roll)
        return
    gained = (1, 0) if roll.passed else (0, 2 if roll.faces == (1,) else 1)
    creature.last_save = "by_hand" if chosen or roll.source == "player" else "automatic"
    creature.successes += gained[0]
    add_failures(creature, gained[1])
    kind = ("save_passed", "save_failed", "save_natural_1")[gained[1]]
    context.tell("F2", kind, roll, successes=creature.successes, failures=creature.failures)
    if creature.successes >= DECIDING_SAVES:
        become_stable(context)


def add_failures(creature: Creature, count: int) -> None:
    creature.failures = min(DECIDING_SAVES, creature.failures + count)
