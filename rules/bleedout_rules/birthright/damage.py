"""B3: a blow, from the pools to its aftermath."""

from typing import Annotated

from bleedout_rules.core import Correct, Form, steps

from . import critical_wounds, massive_damage, pools, trauma
from .context import Context
from .creature import Creature
from .wound_effects import is_helpless
from .wound_level import Wound, is_below_light_line, wound_level


class Damage(steps.Damage):
    helpless: Annotated[bool, Form(prefill="helpless")] = False


def damage(context: Context, step: Damage) -> None:
    creature = context.creature
    was_below_line = is_below_light_line(creature)
    blow = _take_from_pools(context, step)
    if creature.dead or not creature.has_constitution:
        return
    shock = massive_damage.resist(context, step.amount)
    if creature.dead or creature.dying_turns:
        return
    if blow.lethal or shock.lethal:
        critical_wounds.survival_roll(context)
    elif blow.wp or shock.wp:
        trauma.from_wp_loss(context)
    elif blow.hp:
        trauma.from_hp_loss(context, was_below_line)


def was_harmed(before: Creature, after: Creature) -> bool:
    return after.hp < before.hp or after.wp < before.wp or after.lethal > before.lethal


def went_down(before: Creature, after: Creature) -> bool:
    return wound_level(before) < Wound.SERIOUS <= wound_level(after)


def correct(context: Context, step: Correct) -> None:
    creature = context.creature
    before = creature.hp + creature.temp_hp
    amount = creature.spend_temp_hp(step.amount) if step.temp_first else step.amount
    creature.hp = max(0, creature.hp - amount)
    if lowered := before - creature.hp - creature.temp_hp:
        context.tell("GM", "corrected", amount=lowered)
    elif step.amount:
        context.tell("GM", "correction_moot", amount=step.amount)


def _take_from_pools(context: Context, step: Damage) -> pools.Loss:
    creature = context.creature
    skips_hp = creature.options.helpless_skips_hp and (step.helpless or is_helpless(creature))
    if creature.has_strength and skips_hp:
        loss = pools.lose_wp(creature, step.amount)
        kind = "damaged_helpless"
    else:
        loss = pools.lose_hp_first(creature, creature.spend_temp_hp(step.amount))
        kind = "damaged" if any(loss) else "damage_absorbed"
    facts = {"amount": step.amount, "hp_lost": loss.hp, "wp_lost": loss.wp, "lethal": loss.lethal}
    if creature.is_minion and (creature.hp <= 0 or loss.wp or loss.lethal):
        context.note("B3", kind, None, **facts)
        creature.dead = True
        context.tell("B3", "minion_killed")
    else:
        context.tell("B3", kind, None, **facts)
    return loss
