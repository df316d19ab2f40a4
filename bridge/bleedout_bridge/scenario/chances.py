"""What `bleedout odds` prints: each creature's chances from where a scenario leaves it."""

import json
from collections.abc import Iterator

from bleedout_rules import Game
from bleedout_rules.core import InvalidInput
from bleedout_rules.core.forecast import Choice, Odds
from bleedout_rules.core.parsing import quote
from bleedout_rules.odds import Prognoses, Ward, compare_in_ward, plan_care

from . import limits
from .account import INDENT, standing
from .document import Unreadable
from .playing import Playthrough


def report(playthrough: Playthrough, as_json: bool) -> Iterator[str]:
    """Any creature with the skill counts as a healer, if it can use it now or after a stun."""
    for _ in playthrough.steps():
        pass
    if not playthrough.finished:
        return
    game = playthrough.game
    ruleset, creatures = game.ruleset, game.creatures
    healers = [who for who in creatures if ruleset.is_available(creatures[who], by_self=True)]
    patients = [who for who in creatures if ruleset.is_at_risk(creatures[who])]
    if len(patients) > limits.PATIENTS or len(healers) > limits.HEALERS:
        raise Unreadable(
            f"Odds take at most {limits.PATIENTS} creatures at risk and {limits.HEALERS} healers,"
            f" not {len(patients)} and {len(healers)}."
        )
    ward, odds = Ward(Prognoses(ruleset), creatures), {}
    for who in creatures:
        try:
            odds[who] = compare_in_ward(ward, who, healers)
        except InvalidInput as error:
            raise Unreadable(f"Creature {quote(who)}: {error}") from None
    if as_json:
        yield json.dumps({who: its.model_dump() for who, its in odds.items()})
        return
    for who, its in odds.items():
        yield from _comparison(game, who, its)
    if lists := plan_care(ward, patients, healers).patients:
        yield from ("", "To save the most:")
        yield from (f"{INDENT}{healer} helps {', then '.join(lists[healer])}" for healer in lists)


def _comparison(game: Game, who: str, odds: Odds) -> Iterator[str]:
    yield standing(game, who)
    if game.status(who).at_risk:
        yield f"{INDENT}{percent(odds.survives):>6}  survives as things stand"
        yield from (f"{INDENT}{percent(c.survives):>6}  {_label(game, c)}" for c in odds.choices)
    else:
        yield f"{INDENT}{percent(odds.survives):>6}  survives"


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
