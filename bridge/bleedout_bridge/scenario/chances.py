"""What `bleedout odds` prints: each creature's chances from where a scenario leaves it."""

import json
from collections.abc import Iterator
from typing import NamedTuple

from bleedout_bridge.scenario import limits
from bleedout_bridge.scenario.account import INDENT, standing
from bleedout_bridge.scenario.document import Unreadable
from bleedout_rules import Game, InvalidInput
from bleedout_rules.core.forecast import Choice, Odds
from bleedout_rules.core.parsing import quote
from bleedout_rules.odds import Prognoses, Ward, compare_in_ward, plan_care


class Chances(NamedTuple):
    odds: dict[str, Odds]
    ward: Ward
    healers: list[str]


def work_out(game: Game) -> Chances:
    """Any creature with the skill counts as a healer, if it can use it now or after a stun."""
    ruleset, creatures = game.ruleset, game.creatures
    healers = [who for who in creatures if ruleset.is_available(creatures[who], by_self=True)]
    patients = sum(game.status(who).at_risk for who in creatures)
    if patients > limits.PATIENTS or len(healers) > limits.HEALERS:
        raise Unreadable(
            f"Odds take at most {limits.PATIENTS} creatures at risk and {limits.HEALERS} healers,"
            f" not {patients} and {len(healers)}."
        )
    ward, odds = Ward(Prognoses(ruleset), creatures), {}
    for who in creatures:
        try:
            odds[who] = compare_in_ward(ward, who, healers)
        except InvalidInput as error:
            raise Unreadable(f"Creature {quote(who)}: {error}") from None
    return Chances(odds, ward, healers)


def as_json(chances: Chances) -> str:
    return json.dumps({who: its.model_dump() for who, its in chances.odds.items()})


def comparison(game: Game, chances: Chances) -> Iterator[str]:
    for who, its in chances.odds.items():
        yield standing(game, who)
        if game.status(who).at_risk:
            yield f"{INDENT}{percent(its.survives):>6}  survives as things stand"
            yield from (f"{INDENT}{percent(c.survives):>6}  {_label(game, c)}" for c in its.choices)
        else:
            yield f"{INDENT}{percent(its.survives):>6}  survives"
    at_risk = [who for who in chances.odds if game.status(who).at_risk]
    if lists := plan_care(chances.ward, at_risk, chances.healers).patients:
        yield ""
        yield "To save the most:"
        for healer, patients in lists.items():
            yield f"{INDENT}{healer} helps {', then '.join(patients)}"


def percent(chance: float) -> str:
    """Rounding never turns a risk into a certainty."""
    if chance in (0, 1):
        return f"{chance:.0%}"
    if chance < 0.001:
        return "<0.1%"
    return ">99.9%" if chance > 0.999 else f"{chance:.1%}"


def _label(game: Game, choice: Choice) -> str:
    if choice.spell:
        spell = game.ruleset.words.say(f"spell.{choice.spell}")
        return f"with {spell.lower()}, cast from now"
    return "alone" if choice.healer is None else f"helped by {choice.healer}"
