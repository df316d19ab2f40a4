"""B14 at the table: rituals, raising the dead and regeneration."""

from typing import Annotated, Any

from pydantic import Field

from bleedout_rules.core import Advance, Form, Magic, Step, StepContext
from bleedout_rules.core.happenings import HealingSpell
from bleedout_rules.core.limits import SPELL_LEVEL, Points

from . import healing, pools, turns
from .context import Context
from .creature import Creature
from .missing_scores import why_no_medicine
from .wound_level import DEEP_WOUNDS, wound_level

RITUAL_ROUNDS = 10
SPELL_LEVELS = {str(level): level for level in range(1, 10)}


class Ritual(Step):
    level: Annotated[int, Field(ge=0, le=SPELL_LEVEL), Form(choices=SPELL_LEVELS)]
    amount: Points | None = None
    spell: Annotated[healing.SpellName | None, Form(hidden=True)] = None
    at_once: Annotated[bool, Form(hidden=True)] = False
    """Something else counts the minute, such as a combat's rounds, so this is only its end."""


def ritual(context: Context, step: Ritual) -> None:
    if refusal := why_no_medicine(context.creature):
        raise refusal
    if not step.at_once:
        context.note("B14", "ritual_begun")
        turns.advance(context, Advance(do="advance", rounds=RITUAL_ROUNDS))
    if not context.creature.dead:
        named = step.model_dump(include={"level", "amount", "spell"}, exclude_none=True)
        healing.cure(context, healing.Cure(do="cure", ritual=True, **named))


def step_for(spell: HealingSpell, amount: int) -> dict[str, Any]:
    fields = {**spell.model_dump(exclude={"ritual"}, exclude_none=True), "amount": amount}
    if not spell.ritual:
        return {"do": "cure", **fields}
    usual = next((each.level for name, each in healing.SPELLS.items() if name == spell.spell), 0)
    return {"do": "ritual", "level": usual, **fields}


class BirthrightMagic(Magic[Creature]):
    healing = ("restore", "cure", "ritual")
    ritual = "ritual"
    rule = "B14"

    def close_wounds(self, context: StepContext[Creature], points: int) -> None:
        creature = context.creature
        if creature.hp == creature.max_hp:
            points = creature.lethal + creature.max_wp
        mended = min(points, creature.lethal)
        creature.lethal -= mended
        pools.regain_wp(creature, points - mended)
        _stop_bleeding(creature)

    def bring_back(self, creature: Creature) -> None:
        creature.lethal = 0
        _stop_bleeding(creature)
        creature.treated = creature.wp < creature.max_wp and creature.has_constitution

    def make_whole(self, creature: Creature) -> None:
        creature.wp = creature.max_wp
        creature.stable = creature.treated = False

    def can_prolong(self, creature: Creature) -> bool:
        """A casting that is begun on lethal damage restores no wound points."""
        return not creature.lethal

    def spell_level(self, step: Step) -> int | None:
        if isinstance(step, healing.Cure) and step.spell and step.level is None:
            return healing.SPELLS[step.spell].level
        return super().spell_level(step)


def _stop_bleeding(creature: Creature) -> None:
    creature.dying_turns = 0
    if wound_level(creature) in DEEP_WOUNDS and creature.has_constitution:
        creature.stable = True
