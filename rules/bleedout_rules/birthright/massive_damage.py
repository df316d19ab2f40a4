"""B4: massive damage."""

from .context import Context
from .pools import Loss, lose_wp
from .sheet import SIZE_STEPS

DC = 15


def resist(context: Context, amount: int) -> Loss:
    """Returns what the shock adds to the blow."""
    creature = context.creature
    option = creature.options.massive_damage
    if option == "never":
        return Loss()
    deadly = 50 + 10 * SIZE_STEPS[creature.sheet.size]
    if option == "scaled":
        deadly = max(deadly, creature.max_hp)
    if amount >= deadly:
        save = context.save("deadly_damage", DC)
        if not save.passed:
            creature.dead = True
            context.tell("B4", "massive_damage_killed", save.roll)
            return Loss()
        context.note("B4", "massive_damage_survived", save.roll)
        return _shock(context) if creature.has_strength else Loss()
    if amount * 2 >= deadly and creature.has_strength:
        save = context.save("massive_damage", DC)
        if not save.passed:
            context.note("B4", "massive_damage_failed", save.roll)
            return _shock(context)
        context.note("B4", "massive_damage_resisted", save.roll)
    return Loss()


def _shock(context: Context) -> Loss:
    roll = context.roll("shock", "1d6")
    loss = lose_wp(context.creature, roll.total)
    context.tell("B4", "shock", roll, amount=roll.total)
    return loss
