"""B14: restored hit points, cure spells, rituals and heal."""

from typing import Annotated, Literal, NamedTuple, Self

from pydantic import Field, model_validator

from bleedout_rules.core import Form, InvalidInput, Step
from bleedout_rules.core.limits import SPELL_LEVEL, Points

from . import pools
from .context import Context
from .missing_scores import why_no_medicine
from .wound_level import DEEP_WOUNDS, Wound, wound_level

SpellName = Literal["minor", "light", "moderate", "serious", "critical", "heal"]
CASTING_ROUNDS = 1


class CureSpell(NamedTuple):
    level: int
    treats: Wound


SPELLS: dict[SpellName, CureSpell] = {
    "minor": CureSpell(0, Wound.MINOR),
    "light": CureSpell(1, Wound.LIGHT),
    "moderate": CureSpell(2, Wound.MODERATE),
    "serious": CureSpell(3, Wound.SERIOUS),
    "critical": CureSpell(4, Wound.CRITICAL),
    "heal": CureSpell(6, Wound.CRITICAL),
}
LEVEL_TO_TREAT = {Wound.LIGHT: 1, Wound.MODERATE: 2, Wound.SERIOUS: 3, Wound.CRITICAL: 4}
"""A spell of this level treats the wound, whatever its name."""


class Cure(Step):
    spell: Annotated[SpellName | None, Form(value="light")] = None
    """None for any other healing spell, which goes by its `level` alone."""
    amount: Points | None = None
    level: Annotated[int, Field(ge=0, le=SPELL_LEVEL)] | None = None
    ritual: bool = False

    @model_validator(mode="after")
    def _says_which(self) -> Self:
        if self.spell is None and self.level is None:
            raise InvalidInput("cure needs 'spell', or the 'level' of any other healing spell.")
        return self


def cure(context: Context, step: Cure) -> None:
    creature = context.creature
    if refusal := why_no_medicine(creature):
        if step.spell or step.ritual:
            raise refusal
        # B11 bars the cures. Another spell may be meant for such a creature, as a repair is.
        if gained := creature.regain_hp(step.amount or 0):
            context.tell("B14", "restored", count=gained)
        return
    spell = SPELLS[step.spell or "minor"]
    by_default = creature.max_hp if step.spell == "heal" else 0
    gained = creature.regain_hp(by_default if step.amount is None else step.amount)
    level = spell.level if step.level is None else step.level
    kind = "cured" if gained else "cure_cast"
    context.tell("B14", kind, spell=step.spell or "other", count=gained)
    _mend_wounds(context, step, level)
    wound = wound_level(creature)
    if wound in LEVEL_TO_TREAT and (wound <= spell.treats or level >= LEVEL_TO_TREAT[wound]):
        creature.treated = True
        creature.stable = creature.stable or wound in DEEP_WOUNDS
        context.tell("B14", "cure_stabilised" if wound in DEEP_WOUNDS else "cure_treated")


def _mend_wounds(context: Context, step: Cure, level: int) -> None:
    creature = context.creature
    if not creature.lethal:
        if step.ritual and (gained := pools.regain_wp(creature, level)):
            context.tell("B14", "ritual_mended", count=gained)
    elif step.spell == "heal":
        creature.lethal = creature.dying_turns = 0
        context.tell("B14", "lethal_healed")
    elif not creature.dying_turns and level > creature.banked_cure:
        creature.banked_cure = level
        context.note("B14", "cure_banked", level=level)
