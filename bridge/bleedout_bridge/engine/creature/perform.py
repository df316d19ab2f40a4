"""Carries out a move that reaches the rules, with no thought for who must be asked first."""

from bleedout_bridge.engine.creature import care, resting
from bleedout_bridge.engine.creature.case import Case
from bleedout_bridge.engine.creature.record import Move
from bleedout_rules.core.dice import Dice


def perform(case: Case, move: Move, dice: Dice) -> None:
    step = move.played_step
    match step["do"]:
        case "assign":
            care.assign(case, step, dice)
        case "care":
            care.update(case, step, dice)
        case "slept":
            resting.sleep(case, move, dice)
        case "downtime":
            resting.rest_in_downtime(case, move, dice)
        case do:
            resting.notice(case, do)
            care.apply_attended(case, case.ruleset.parse_step(step), dice)
