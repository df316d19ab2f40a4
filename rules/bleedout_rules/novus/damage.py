"""N2: damage, and the wounds that it opens."""

from typing import Annotated

from bleedout_rules import limits
from bleedout_rules.common_steps import Correct
from bleedout_rules.core.forms import Form
from bleedout_rules.model import InvalidInput
from bleedout_rules.novus.scene import Scene
from bleedout_rules.ruleset import Step


class Damage(Step):
    amount: Annotated[limits.Points, Form(value=0)]
    bleed: Annotated[limits.Points, Form(blank=True, min=1, in_hud=True)] = 0


def damage(scene: Scene, step: Damage) -> None:
    creature = scene.creature
    if step.amount:
        lost = creature.spend_temp_hp(step.amount)
        creature.hp -= lost
        creature.stable = creature.stable and not lost
        scene.tell("N2", "damaged" if lost else "damage_absorbed", amount=step.amount, hp_lost=lost)
    if step.bleed and not creature.dead:
        _open_wound(scene, step.bleed)


def correct(scene: Scene, step: Correct) -> None:
    creature = scene.creature
    if step.amount:
        creature.hp -= creature.spend_temp_hp(step.amount) if step.temp_first else step.amount
        scene.tell("GM", "corrected", amount=step.amount)


def _open_wound(scene: Scene, rate: int) -> None:
    creature = scene.creature
    if len(creature.bleeds) >= limits.OPEN_WOUNDS:
        raise InvalidInput(
            f"A creature can have at most {limits.OPEN_WOUNDS} open wounds.", ("bleed",)
        )
    creature.bleeds = tuple(sorted((*creature.bleeds, rate), reverse=True))
    # A new wound must not hide behind the GM's word on the old ones.
    creature.forced_off = tuple(c for c in creature.forced_off if c != "bleeding")
    scene.tell("N2", "wound_opened", rate=rate)
