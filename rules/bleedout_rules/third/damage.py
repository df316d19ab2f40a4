"""T2: damage, bleed and massive damage."""

from bleedout_rules.core import BleedingDamage, RollRequest

from . import states
from .context import Context
from .creature import Creature

MASSIVE_AMOUNT = 50
MASSIVE_DC = 15


def damage(context: Context, step: BleedingDamage) -> None:
    creature = context.creature
    if step.amount:
        lost = creature.spend_temp_hp(step.amount)
        creature.lose_hp(lost)
        context.tell("T2", "damaged" if lost else "damage_absorbed", amount=step.amount)
    if creature.dead or not creature.has_constitution:
        return
    if step.bleed > creature.bleed:
        creature.bleed = step.bleed
        context.forget_cause(states.BLEED)
        context.tell("T2", "bleed_began", rate=step.bleed)
    if _is_massive(creature, step.amount):
        _save_or_die(context)


def _is_massive(creature: Creature, amount: int) -> bool:
    rule = creature.options.massive_damage
    if rule == "never" or amount < MASSIVE_AMOUNT:
        return False
    return rule == "fixed" or amount * 2 >= creature.max_hp


def _save_or_die(context: Context) -> None:
    fort = context.creature.sheet.fort
    request = RollRequest(
        "massive_damage", "1d20", fort, "fortitude", MASSIVE_DC, natural=True, is_save=True
    )
    save = context.dice.roll(request)
    context.creature.dead = not save.passed
    context.tell("T2", "massive_damage_survived" if save.passed else "massive_damage_killed", save)
