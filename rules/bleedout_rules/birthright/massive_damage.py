"""B4: massive damage."""

from bleedout_rules.birthright.pools import Loss, lose_wp
from bleedout_rules.birthright.scene import Scene
from bleedout_rules.birthright.sheet import SIZE_STEPS

DC = 15


def resist(scene: Scene, amount: int) -> Loss:
    """Returns what the shock adds to the blow."""
    creature = scene.creature
    size_step = SIZE_STEPS[creature.sheet.size]
    if amount >= 50 + 10 * size_step:
        save = scene.save("deadly_damage", DC)
        if not save.passed:
            creature.dead = True
            scene.tell("B4", "massive_damage_killed", save.roll)
            return Loss()
        scene.note("B4", "massive_damage_survived", save.roll)
        return _shock(scene) if creature.has_strength else Loss()
    if amount >= 25 + 5 * size_step and creature.has_strength:
        save = scene.save("massive_damage", DC)
        if not save.passed:
            scene.note("B4", "massive_damage_failed", save.roll)
            return _shock(scene)
        scene.note("B4", "massive_damage_resisted", save.roll)
    return Loss()


def _shock(scene: Scene) -> Loss:
    roll = scene.roll("shock", "1d6")
    loss = lose_wp(scene.creature, roll.total)
    scene.tell("B4", "shock", roll, amount=roll.total)
    return loss
