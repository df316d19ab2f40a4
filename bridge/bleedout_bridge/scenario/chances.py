"""What `bleedout odds` prints: each creature's chances from where a scenario leaves it."""

import json
from collections.abc import Iterator

from bleedout_bridge.scenario import limits
from bleedout_bridge.scenario.account import INDENT, standing
from bleedout_bridge.scenario.document import Unreadable
from bleedout_rules import Game, InvalidInput, words
from bleedout_rules.forecast import Choice, Odds
from bleedout_rules.odds import best_assignment, compare
from bleedout_rules.parsing import quote


def work_out(game: Game) -> dict[str, Odds]:
    """Any creature whose sheet has the skill, and that can use it now, counts as a healer."""
    healers = {who: healer for who in game.creatures if (healer := game.status(who).healer)}
    patients = sum(game.status(who).at_risk for who in game.creatures)
    if patients > limits.PATIENTS or len(healers) > limits.HEALERS:
        raise Unreadable(
            f"Odds take at most {limits.PATIENTS} creatures at risk and {limits.HEALERS} healers,"
            f" not {patients} and {len(healers)}."
        )
    odds = {}
    for who, creature in game.creatures.items():
        try:
            odds[who] = compare(game.ruleset, creature, healers)
        except InvalidInput as error:
            raise Unreadable(f"Creature {quote(who)}: {error}") from None
    return odds


def as_json(odds: dict[str, Odds]) -> str:
    return json.dumps({who: its.model_dump() for who, its in odds.items()})


def comparison(game: Game, odds: dict[str, Odds]) -> Iterator[str]:
    for who, its in odds.items():
        yield standing(game, who)
        if game.status(who).at_risk:
            yield f"{INDENT}{percent(its.survives):>6}  survives as things stand"
            yield from (f"{INDENT}{percent(c.survives):>6}  {_label(c)}" for c in its.choices)
        else:
            yield f"{INDENT}{percent(its.survives):>6}  survives"
    if assignment := best_assignment(odds):
        yield ""
        yield "To save the most:"
        yield from (f"{INDENT}{healer} helps {patient}" for patient, healer in assignment.items())


def percent(chance: float) -> str:
    """Rounding never turns a risk into a certainty."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def _label(choice: Choice) -> str:
    if choice.spell:
        return f"with {words.say(f'spell.{choice.spell}').lower()}, cast from now"
    return "alone" if choice.healer is None else f"helped by {choice.healer}"
