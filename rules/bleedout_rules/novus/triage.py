"""Who can give N4's First Aid, and which of its jobs they should try next."""

from collections import Counter
from functools import lru_cache
from math import prod
from typing import NamedTuple

from bleedout_rules.novus import first_aid, states
from bleedout_rules.novus.creature import Creature
from bleedout_rules.novus.dice import chance_of_at_least
from bleedout_rules.ruleset import Treatment, Urgency
from bleedout_rules.status import Healer

# Planning holds up the table, so it is kept for small cases. The order matters most in those.
MOST_POINTS_PLANNED = 100
MOST_PLIGHTS_PLANNED = 1_500
AS_SAFE = 0.0001


class Plight(NamedTuple):
    """What the choice of job turns on."""

    points_left: int
    dying_with: int
    """It is dying with this many points left, or fewer."""
    bleeds: tuple[int, ...]

    @property
    def is_dying(self) -> bool:
        return self.points_left <= self.dying_with


class Job(NamedTuple):
    rate: int | None
    """The wound to close, or None to stabilise."""
    chance: float


def skill(creature: Creature) -> Healer | None:
    bonus = creature.sheet.first_aid
    if bonus is None or creature.dead:
        return None
    return Healer(bonus=bonus, ranks=creature.sheet.first_aid_ranks)


def can_work(creature: Creature, by_self: bool = False) -> bool:
    """N4 lets the helpless try to stabilise themselves."""
    unable = creature.dead or states.is_unconscious(creature)
    return not unable and (by_self or not states.is_helpless(creature))


def treatment(creature: Creature, healer: Healer, by_self: bool) -> Treatment | None:
    """The try that gives it the best chance to live; once it is out of danger, first aid."""
    if by_self and not can_work(creature, by_self):
        return None
    only_stabilize = by_self and states.is_helpless(creature)
    if not states.is_at_risk(creature):
        if only_stabilize or creature.dead or first_aid.why_no_first_aid(creature):
            return None
        fields = {"skill": healer.bonus, "ranks": healer.ranks} | _marked(by_self)
        step = first_aid.FirstAid.model_validate({"do": "first_aid"} | fields)
        return Treatment(step, 1, Urgency.OUT_OF_DANGER)
    if only_stabilize:
        return None if first_aid.why_not_stabilize(creature) else _try(None, healer.bonus, by_self)
    plight = _plight_by_self(creature) if by_self else _plight(creature)
    return _try(_best_job(plight, healer.bonus).rate, healer.bonus, by_self)


@lru_cache(maxsize=1024)
def _try(rate: int | None, bonus: int, by_self: bool) -> Treatment:
    fields = {"skill": bonus} | _marked(by_self)
    if rate is None:
        step = first_aid.Attempt.model_validate({"do": "stabilize"} | fields)
    else:
        step = first_aid.StopBleeding.model_validate({"do": "stop_bleeding", "rate": rate} | fields)
    return Treatment(step, 1, Urgency.NOW)


def _marked(by_self: bool) -> dict[str, bool]:
    """Left unset for a helper, so that a scenario written from the step does not spell it out."""
    return {"by_self": True} if by_self else {}


def _plight_by_self(creature: Creature) -> Plight:
    """It must close every wound before it falls helpless, so that line stands for death."""
    if creature.hp <= states.HELPLESS_AT:
        return _plight(creature)
    return Plight(creature.temp_hp + creature.hp - states.HELPLESS_AT, 0, creature.bleeds)


def _plight(creature: Creature) -> Plight:
    line = states.death_line(creature)
    points_left = creature.temp_hp + creature.hp - line
    dying_with = points_left if states.is_dying(creature) else states.DYING_AT - line
    bleeds = creature.bleeds if creature.bleed_rate else ()
    return Plight(points_left, 0 if creature.is_stable else dying_with, bleeds)


@lru_cache(maxsize=20_000)
def _best_job(plight: Plight, bonus: int) -> Job:
    """Of the jobs that are about as safe as any, the one expected to stop the most loss a round."""
    jobs = _jobs(plight, bonus)
    plights = plight.points_left * prod(alike + 1 for alike in Counter(plight.bleeds).values())
    if plight.points_left <= MOST_POINTS_PLANNED and plights <= MOST_PLIGHTS_PLANNED:
        survival = {job: _survival_by(job, plight, bonus) for job in jobs}
        jobs = [job for job in jobs if survival[job] >= max(survival.values()) - AS_SAFE]
    return max(jobs, key=lambda job: (job.rate or 1) * job.chance)


def _jobs(plight: Plight, bonus: int) -> list[Job]:
    targets: dict[int | None, int] = {r: first_aid.bleeding_target(r) for r in plight.bleeds}
    if plight.is_dying:
        targets[None] = first_aid.STABILIZE_TARGET
    return [Job(rate, chance_of_at_least(target - bonus)) for rate, target in targets.items()]


def _survival_by(job: Job, plight: Plight, bonus: int) -> float:
    if job.rate is None:
        eased = plight._replace(dying_with=0)
    else:
        eased = plight._replace(bleeds=first_aid.without_wound(plight.bleeds, job.rate))
    return job.chance * _survival(eased, bonus) + (1 - job.chance) * _survival(plight, bonus)


@lru_cache(maxsize=20_000)
def _survival(plight: Plight, bonus: int) -> float:
    """With a round to go before the next try, and the best job chosen every time."""
    loss = sum(plight.bleeds) + plight.is_dying
    if loss >= plight.points_left:
        return 0
    if not loss:
        return 1
    later = plight._replace(points_left=plight.points_left - loss)
    return max(_survival_by(job, later, bonus) for job in _jobs(later, bonus))
