"""N2: damage, and the wounds that it opens."""

from bleedout_rules.core import BleedingDamage, InvalidInput, limits

from .context import Context


def damage(context: Context, step: BleedingDamage) -> None:
    creature = context.creature
    if step.amount:
        lost = creature.spend_temp_hp(step.amount)
        creature.hp -= lost
        creature.stable = creature.stable and not lost
        context.tell(
            "N2", "damaged" if lost else "damage_absorbed", amount=step.amount, hp_lost=lost
        )
    if step.bleed and not creature.dead:
        _open_wound(context, step.bleed)


def _open_wound(context: Context, rate: int) -> None:
    creature = context.creature
    if len(creature.bleeds) >= limits.OPEN_WOUNDS:
        raise InvalidInput(
            f"A creature can have at most {limits.OPEN_WOUNDS} open wounds.", ("bleed",)
        )
    creature.bleeds = tuple(sorted((*creature.bleeds, rate), reverse=True))
    # The GM forced bleeding off for the old wounds, not for this one.
    creature.forced_off = tuple(c for c in creature.forced_off if c != "bleeding")
    context.tell("N2", "wound_opened", rate=rate)
