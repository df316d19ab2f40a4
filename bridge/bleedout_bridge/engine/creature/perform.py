"""Carries out a move. Any roll or approval to ask for first is `waiting`'s concern."""

from typing import Any

from bleedout_rules.core import Dice

from . import care, remedies, resting, shapes
from .draft import CreatureDraft
from .record import Move


def perform(draft: CreatureDraft, move: Move, dice: Dice) -> None:
    step, draft.move = move.played_step, move
    match step["do"]:
        case "assign":
            care.assign(draft, step, dice)
        case "care":
            care.update(draft, step, dice)
        case "care_check":
            care.make_check(draft, dice)
        case "slept" | "downtime":
            remedies.rest(draft, move, dice)
        case "remedy_rest":
            remedies.remedy_rest(draft, move, dice)
        case _ if shapes.is_living_shape(draft.record):
            shapes.perform(draft, step, lambda trial: _apply(trial, step, dice))
        case _:
            _apply(draft, step, dice)


def _apply(draft: CreatureDraft, step: dict[str, Any], dice: Dice) -> None:
    resting.interrupt(draft, step["do"])
    care.apply_attended(draft, draft.ruleset.parse_step(step), dice)
