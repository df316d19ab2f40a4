"""B5: the trauma of a blow, and getting up again."""

from bleedout_rules.core import Refusal, Step

from . import wound_effects
from .context import Context
from .creature import Creature, Trauma
from .wound_level import Wound, is_below_light_line, wound_level

KEEP_FOOTING_DC = 18


def from_hp_loss(context: Context, was_below_line: bool) -> None:
    creature = context.creature
    counts = not was_below_line or creature.options.light_trauma == "every_blow"
    if counts and is_below_light_line(creature):
        creature.stagger = Trauma.NEXT_TURN
        context.forget_cause(wound_effects.TRAUMA_STAGGER)
        context.tell("B5", "trauma_staggered")


def from_wp_loss(context: Context) -> None:
    creature = context.creature
    wound = wound_level(creature)
    if wound is Wound.MODERATE:
        stun(context)
        context.tell("B5", "trauma_stunned")
    elif wound is Wound.SERIOUS and not creature.has("prone", creature.prone):
        save = context.save("keep_footing", KEEP_FOOTING_DC)
        creature.prone = not save.passed
        context.tell("B5", "kept_footing" if save.passed else "fell_prone", save.roll)


def stun(context: Context) -> None:
    context.creature.stun = Trauma.NEXT_TURN
    context.forget_cause(wound_effects.TRAUMA_STUN)


def start_turn(creature: Creature) -> None:
    creature.stagger = min(creature.stagger, Trauma.THIS_TURN)
    creature.stun = min(creature.stun, Trauma.THIS_TURN)


def end_turn(context: Context) -> None:
    creature = context.creature
    if creature.stagger is Trauma.THIS_TURN:
        creature.stagger = Trauma.NONE
        context.note("B5", "stagger_passed")
    if creature.stun is Trauma.THIS_TURN:
        creature.stun = Trauma.NONE
        context.note("B5", "stun_passed")


def why_not_stand(creature: Creature) -> Refusal | None:
    if not creature.has("prone", creature.prone):
        return Refusal("B5", "refused_not_prone")
    shown = wound_effects.conditions(creature)
    if "unconscious" in shown:
        return Refusal("B5", "refused_unconscious")
    if "stunned" in shown:
        return Refusal("B5", "refused_stunned")
    if "prone" in creature.forced_on:
        return Refusal("GM", "refused_held_prone")
    return None


def stand(context: Context, _: Step) -> None:
    if refusal := why_not_stand(context.creature):
        raise refusal
    context.creature.prone = False
    context.tell("B5", "stood_up")
