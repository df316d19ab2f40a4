"""B7: acting while wounded, and being knocked out by it."""

from bleedout_rules.birthright import critical_wounds, pools, trauma
from bleedout_rules.birthright.creature import Creature
from bleedout_rules.birthright.scene import FAIL_BY_10, Scene
from bleedout_rules.birthright.wound_effects import (
    conditions,
    effects,
    is_unconscious,
    is_under_timed_stun,
)
from bleedout_rules.events import Roll
from bleedout_rules.ruleset import Step
from bleedout_rules.scene import Refusal

EXERTION_DC = 15
PARTIAL_ACTION_DC = 18


def why_not_exert(creature: Creature) -> Refusal | None:
    if is_unconscious(creature):
        return Refusal("B7", "refused_unconscious")
    if is_under_timed_stun(creature):
        return Refusal("B7", "refused_stunned")
    return None


def exert(scene: Scene, _: Step) -> None:
    creature = scene.creature
    if refusal := why_not_exert(creature):
        raise refusal
    exertion = effects(creature).exertion
    if exertion == "save":
        save = scene.save("exertion", EXERTION_DC, margin=FAIL_BY_10)
        if save.passed:
            scene.note("B7", "exertion_borne", save.roll)
        elif save.by_10:
            _knock_out(scene, "exertion_overwhelmed", save.roll)
        else:
            creature.winded = True
            scene.tell("B7", "exertion_stunned", save.roll)
    elif exertion != "free":
        loss = pools.lose_wp(creature, 1)
        scene.tell("B7", "wound_reopened")
        if loss.lethal:
            critical_wounds.survival_roll(scene)
        elif exertion == "collapses":
            _knock_out(scene, "collapsed")


def is_shaken_by_attacks(creature: Creature) -> bool:
    if effects(creature).exertion == "free" or creature.dying_turns:
        return False
    return conditions(creature).keys().isdisjoint(("stunned", "unconscious"))


def attacked(scene: Scene, _: Step) -> None:
    if not is_shaken_by_attacks(scene.creature):
        return
    save = scene.save("attacked", EXERTION_DC, margin=FAIL_BY_10)
    if save.passed:
        scene.note("B7", "attack_borne", save.roll)
    elif save.by_10:
        _knock_out(scene, "attack_overwhelmed", save.roll)
    else:
        trauma.stun(scene)
        scene.tell("B7", "attack_stunned", save.roll)


def why_not_act(creature: Creature) -> Refusal | None:
    if refusal := why_not_exert(creature):
        return refusal
    if effects(creature).exertion != "collapses":
        return Refusal("B7", "refused_no_need_to_act")
    if creature.tried_to_act:
        return Refusal("B7", "refused_already_tried")
    return None


def act(scene: Scene, _: Step) -> None:
    creature = scene.creature
    if refusal := why_not_act(creature):
        raise refusal
    save = scene.save("partial_action", PARTIAL_ACTION_DC, margin=FAIL_BY_10)
    creature.tried_to_act = True
    creature.acting = save.passed
    if save.by_10:
        _knock_out(scene, "act_overwhelmed", save.roll)
    else:
        scene.tell("B7", "act_won" if save.passed else "act_failed", save.roll)


def start_turns(scene: Scene, turns: int) -> None:
    creature = scene.creature
    creature.tried_to_act = False
    if creature.acting:
        creature.acting = False
        scene.tell("B7", "act_over")
    if creature.winded:
        creature.winded = False
        scene.note("B7", "stun_passed")
    if creature.knocked_out_turns:
        creature.knocked_out_turns -= turns
        if not creature.knocked_out_turns:
            scene.note("B6", "knockout_passed")


def _knock_out(scene: Scene, kind: str, save: Roll | None = None) -> None:
    rounds = scene.roll("knockout", "2d6")
    scene.creature.knocked_out_turns = rounds.total
    scene.tell("B7", kind, save)
    scene.note("B6", "knocked_out", rounds, count=rounds.total)
