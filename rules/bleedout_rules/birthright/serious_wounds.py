"""B8: serious wounds bleed."""

from bleedout_rules.birthright import critical_wounds, pools, tending
from bleedout_rules.birthright.creature import Creature
from bleedout_rules.birthright.scene import PASS_BY_10, Scene

DC = 18
TURNS_BETWEEN_SAVES = 100


def turns_to_save(creature: Creature) -> int:
    return TURNS_BETWEEN_SAVES - creature.serious_turns


def start_turns(scene: Scene, turns: int) -> None:
    creature = scene.creature
    creature.serious_turns += turns
    tending.count_care(scene, turns)
    if turns_to_save(creature):
        return
    save = scene.save("serious_bleeding", DC, margin=PASS_BY_10, healer=creature.kept_care)
    creature.serious_turns = creature.tended_turns = 0
    creature.kept_care = None
    if save.by_10:
        creature.stable = True
        scene.tell("B8", "bleeding_stopped", save.roll)
    elif save.passed:
        scene.note("B8", "bleeding_held", save.roll)
    else:
        loss = pools.lose_wp(creature, 1)
        scene.tell("B8", "bled_wp", save.roll)
        if loss.lethal:
            critical_wounds.survival_roll(scene)
