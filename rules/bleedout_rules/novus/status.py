"""What a GM sees of a Novus creature."""

from typing import Annotated

from pydantic import BeforeValidator

from bleedout_rules.core import Advance, ConditionSource, Deadline, Event, Phrase, Reason, View
from bleedout_rules.core.dice_sources import ListedDice
from bleedout_rules.core.events import Facts

from . import bleeding, first_aid, states
from .context import Context
from .creature import Creature
from .recovery import needs_rest


class NovusView(View):
    bleeds: list[int]
    stat_damage: Annotated[dict[str, int], BeforeValidator(dict)]


def reasons(creature: Creature) -> dict[str, Reason]:
    return {name: _reason(creature, source) for name, source in states.conditions(creature).items()}


def _reason(creature: Creature, source: ConditionSource) -> Reason:
    """Bleeding names the wounds that are open now, since the first may have been closed."""
    reason = creature.reason(source)
    if source != states.OPEN_WOUNDS:
        return reason
    facts: Facts = {"rate": sum(creature.bleeds)}
    if len(creature.bleeds) > 1:
        facts["rates"] = " + ".join(map(str, creature.bleeds))
    kind = "wounds_open" if "rates" in facts else "wound_opened"
    cause = Event(rule="N2", kind=kind, who=creature.who, facts=facts)
    return reason.but(cause=cause)


def severity(creature: Creature) -> int:
    worst_first = (
        creature.dead,
        states.is_dying(creature),
        creature.hp <= states.UNCONSCIOUS_AT,
        creature.hp <= states.HELPLESS_AT,
        creature.bleed_rate > 0,
        creature.hp * 2 < creature.max_hp,
        needs_rest(creature),
        True,
    )
    return 7 - worst_first.index(True)


def deadline(creature: Creature) -> Deadline | None:
    """When it will fall helpless or, if it already has or that kills it, when it will die."""
    if not states.is_at_risk(creature):
        return None
    context = Context(creature, ListedDice(()), silent=True)
    rounds = 0
    while due := bleeding.rounds_to_next_level(context.creature):
        bleeding.advance(context, Advance(do="advance", rounds=due))
        rounds += due
        if creature.hp > states.HELPLESS_AT:
            break
    what = "death" if context.creature.dead else "helpless"
    return Deadline(rule="N3", rounds=rounds, what=Phrase(key=f"deadline.{what}"))


def applicable(creature: Creature) -> dict[str, bool]:
    can_be_stabilised = not first_aid.why_not_stabilize(creature)
    return {
        "set_stat_damage": False,
        "stop_bleeding": bool(creature.bleeds),
        "stabilize": can_be_stabilised,
        "stabilize_unrolled": can_be_stabilised,
        "first_aid": not first_aid.why_no_first_aid(creature),
    }
