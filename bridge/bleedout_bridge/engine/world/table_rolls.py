"""Rolls whose total comes from a game system, with whatever it added to the die."""

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.steps import Rolled


def bonus_of(step: Rolled, dice: str) -> int | None:
    if step.total is None:
        return None
    if not dice.startswith("1d") or len(step.faces or ()) != 1:
        raise Rejected("invalid", "`total` needs one face, and a roll that has only one die.")
    return step.total - sum(step.faces or ())


def is_beyond_belief(step: Rolled, bonus: int) -> bool:
    """Whether the total is more than spells and help could add to this bonus from the sheet."""
    if step.total is None or not step.faces:
        return False
    return adds_too_much(step.total - sum(step.faces), bonus)


def adds_too_much(claimed: int, bonus: int) -> bool:
    return claimed > bonus + limits.ADDED_TO_A_ROLL
