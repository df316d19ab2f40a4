"""What a GM sees of a Birthright creature."""

from functools import lru_cache

from bleedout_rules.core import Deadline, Phrase, Reason, View
from bleedout_rules.core.events import phrase

from . import ability_damage, critical_wounds, exertion, serious_wounds, tending
from .creature import Creature
from .first_aid import why_no_first_aid
from .recovery import needs_rest
from .trauma import why_not_stand
from .wound_effects import conditions, effects, penalty, wound_source
from .wound_level import Wound, bleeding_wound, is_at_risk, wound_level


class BirthrightView(View):
    wp: int | None
    max_wp: int | None
    lethal: int
    wound: str
    penalty: int
    treated: bool
    ability_damage: dict[str, int]


def view_fields(creature: Creature) -> dict[str, object]:
    return {
        "wp": creature.wp if creature.has_strength else None,
        "max_wp": creature.max_wp if creature.has_strength else None,
        "wound": wound_level(creature).id,
        "penalty": penalty(creature),
        "ability_damage": ability_damage.shown(creature),
    }


def reasons(creature: Creature) -> dict[str, Reason]:
    found = {name: creature.reason(source) for name, source in conditions(creature).items()}
    if bleeding := found.get("bleeding"):
        ends = bleeding.ends.but(facts={"margin": creature.options.stabilize_margin})
        found["bleeding"] = bleeding.but(ends=ends)
    if wound := wound_level(creature):
        found["wound"] = creature.reason(wound_source(wound))
    return found


def severity(creature: Creature) -> int:
    return max(int(wound_level(creature)), 1 if creature.ability_eighths else 0)


def death_at(creature: Creature) -> int | None:
    if creature.is_minion and creature.hp > 0:
        return 0
    return None if creature.has_strength else -1


def deadline(creature: Creature) -> Deadline | None:
    """A deadline for dying or bleeding is shown even if a stun ends sooner."""
    if creature.dying_turns:
        return _due("B10", creature.dying_turns, "death")
    if bleeding := bleeding_wound(creature):
        return _next_save(creature) if bleeding is Wound.CRITICAL else _next_serious_save(creature)
    if creature.knocked_out_turns:
        return _due("B6", creature.knocked_out_turns, "waking")
    if creature.stun or creature.winded:
        return _due("B5" if creature.stun else "B7", 1, "stun_ends")
    return _due("B5", 1, "stagger_ends") if creature.stagger else None


def _next_save(creature: Creature) -> Deadline:
    to_save = critical_wounds.turns_to_save(creature)
    to_stable = critical_wounds.turns_to_stable(creature)
    if to_stable < to_save:
        return _due("B9", to_stable, "stable")
    return _save_due(creature, "B9", to_save, critical_wounds.DC, creature.tender)


def _next_serious_save(creature: Creature) -> Deadline:
    to_save = serious_wounds.turns_to_save(creature)
    in_time = tending.turns_of_care_left(creature) <= to_save
    healer = tending.best_care(creature.kept_care, creature.tender if in_time else None)
    return _save_due(creature, "B8", to_save, serious_wounds.DC, healer)


def _save_due(creature: Creature, rule: str, rounds: int, dc: int, healer: int | None) -> Deadline:
    check = "heal" if creature.is_outdone_by(healer) else "fortitude"
    return _due(rule, rounds, "save", check=check, dc=creature.dc(dc))


@lru_cache(maxsize=1024)
def _due(rule: str, rounds: int, what: str, **facts: int | str) -> Deadline:
    return Deadline(rule=rule, rounds=rounds, what=Phrase(key=f"deadline.{what}", facts={**facts}))


def hampered(creature: Creature) -> Phrase | None:
    shown = conditions(creature)
    if "unconscious" in shown:
        line = "unconscious"
    elif "stunned" in shown:
        line = "stunned" if exertion.why_not_act(creature) else "may_try_to_act"
    elif "staggered" in shown:
        strain = effects(creature).exertion
        line = "staggered" if strain == "free" else f"staggered_{strain}"
    elif "prone" in shown:
        line = "prone"
    else:
        return None
    dc = exertion.PARTIAL_ACTION_DC if "stunned" in shown else exertion.EXERTION_DC
    return phrase(f"turn.{line}", dc=creature.dc(dc))


def applicable(creature: Creature) -> dict[str, bool]:
    alive = creature.has_constitution
    strained = effects(creature).exertion != "free"
    return {
        "cure": alive and wound_level(creature) is not Wound.UNHURT,
        "ritual": alive and creature.wp < creature.max_wp and not creature.lethal,
        "tend": bleeding_wound(creature) is not None or creature.tender is not None,
        "first_aid": not why_no_first_aid(creature),
        "exert": strained and not exertion.why_not_exert(creature),
        "attacked": strained and exertion.is_shaken_by_attacks(creature),
        "act": strained and not exertion.why_not_act(creature),
        "stand": creature.prone and not why_not_stand(creature),
        "disturb": creature.stable and not critical_wounds.why_not_disturb(creature),
        "rest": alive and needs_rest(creature) and not is_at_risk(creature),
        "set_ability_damage": False,
        "correct": creature.hp + creature.temp_hp > 0,
    }
