"""Carries out a move that reaches the rules, with no thought for who must be asked first."""

from bleedout_bridge.creature import care
from bleedout_bridge.creature.case import Case
from bleedout_bridge.creature.record import Move
from bleedout_rules.dice import Dice
from bleedout_rules.status import Healer

ENDS_A_REST = frozenset({"damage", "start_turn", "exert"})


def perform(case: Case, move: Move, dice: Dice) -> None:
    step = move.played_step
    match step["do"]:
        case "assign" if step["healer"] is None:
            care.dismiss(case, dice)
        case "assign":
            care.assign(case, step["healer"], step["name"], Healer(**step["skill"]), dice)
        case "slept":
            _sleep(case, dice)
        case "downtime":
            rest_in_downtime(case, move, dice)
        case do:
            if case.record.last_rest and do in ENDS_A_REST:
                case.change(last_rest=None)
            care.apply_attended(case, case.ruleset.parse_step(step), dice)


def rest_in_downtime(case: Case, move: Move, dice: Dice) -> int | None:
    """Returns the day of the downtime on which the rest went wrong, if it did."""
    slept = 1 if case.record.last_rest == "night" else 0
    if slept:
        case.note("night_counted")
    care.dismiss(case, dice)
    case.change(last_rest="downtime")
    days = move.step["days"] - slept
    if days == 0:
        return None
    carer = move.step["carer"] and Healer(**move.step["carer"])
    outcome = case.apply(case.ruleset.rest_step(days, move.step["activity"], carer), dice)
    return outcome.stopped_on_day and outcome.stopped_on_day + slept


def _sleep(case: Case, dice: Dice) -> None:
    if case.record.last_rest == "downtime":
        case.note("night_counted")
        case.change(last_rest=None)
    elif not case.apply(case.ruleset.night_step(), dice).refused:
        care.dismiss(case, dice)
        case.change(last_rest="night")
