"""Who can give N4's First Aid, and which of its jobs they should try next."""

from collections import Counter
from functools import lru_cache
from math import prod
from typing import NamedTuple

from bleedout_rules.core import Healer, Phrase, Treatment, Urgency

from . import first_aid, states
from .creature import Creature
from .dice import chance_of_at_least

# The search for the best order delays play, so it is done only for small cases, where the order
# matters most.
MOST_POINTS_PLANNED = 100
MOST_STATES_PLANNED = 1_500
AS_SAFE = 0.0001
MOST_WOUNDS_OFFERED = 10


class BleedState(NamedTuple):
    """All that the choice of job depends on."""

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


def can_work(creature: Creature, by_self: bool = False) -> bool:
    """N4 lets the helpless try to stabilise themselves."""
    unable = creature.dead or states.is_unconscious(creature)
    return not unable and (by_self or not states.is_helpless(creature))


def treatment(creature: Creature, healer: Healer, by_self: bool = False) -> Treatment | None:
    """The try that gives it the best chance to live; once it is out of danger, first aid."""
    if by_self and not can_work(creature, by_self):
        return None
    only_stabilize = by_self and states.is_helpless(creature)
    if not states.is_at_risk(creature):
        if only_stabilize or creature.dead or first_aid.why_no_first_aid(creature):
            return None
        return _dressing(healer, by_self)
    if only_stabilize:
        return None if first_aid.why_not_stabilize(creature) else _try(None, healer.bonus, by_self)
    state = _bleed_state_by_self(creature) if by_self else _bleed_state(creature)
    return _try(_best_job(state, healer.bonus).rate, healer.bonus, by_self)


def treatments(creature: Creature, healer: Healer, by_self: bool = False) -> list[Treatment]:
    """The worst wound comes first among those that bleed."""
    found = [] if first_aid.why_not_stabilize(creature) else [_try(None, healer.bonus, by_self)]
    if by_self and states.is_helpless(creature):
        return found
    rates = list(dict.fromkeys(creature.bleeds))[:MOST_WOUNDS_OFFERED]
    found += [_try(rate, healer.bonus, by_self) for rate in rates]
    return found if first_aid.why_no_first_aid(creature) else [*found, _dressing(healer, by_self)]


def _dressing(healer: Healer, by_self: bool) -> Treatment:
    fields = {"skill": healer.bonus, "ranks": healer.ranks} | _marked(by_self)
    step = first_aid.FirstAid.model_validate({"do": "first_aid"} | fields)
    return Treatment(step, 1, Urgency.OUT_OF_DANGER, public=True)


@lru_cache(maxsize=1024)
def _try(rate: int | None, bonus: int, by_self: bool) -> Treatment:
    fields = {"skill": bonus} | _marked(by_self)
    if rate is None:
        step = first_aid.Attempt.model_validate({"do": "stabilize"} | fields)
        return Treatment(step, 1, Urgency.NOW, public=True)
    step = first_aid.StopBleeding.model_validate({"do": "stop_bleeding", "rate": rate} | fields)
    return Treatment(step, 1, Urgency.NOW, detail=Phrase(key="treat.wound", facts={"rate": rate}))


def _marked(by_self: bool) -> dict[str, bool]:
    """Left unset for a helper, so that a scenario written from the step does not spell it out."""
    return {"by_self": True} if by_self else {}


def _bleed_state_by_self(creature: Creature) -> BleedState:
    """Alone, it cannot close a wound once it is helpless, so helplessness counts as death."""
    if creature.hp <= states.HELPLESS_AT:
        return _bleed_state(creature)
    return BleedState(creature.temp_hp + creature.hp - states.HELPLESS_AT, 0, creature.bleeds)


def _bleed_state(creature: Creature) -> BleedState:
    line = states.death_line(creature)
    points_left = creature.temp_hp + creature.hp - line
    dying_with = points_left if states.is_dying(creature) else states.DYING_AT - line
    bleeds = creature.bleeds if creature.bleed_rate else ()
    return BleedState(points_left, 0 if creature.is_stable else dying_with, bleeds)


@lru_cache(maxsize=20_000)
def _best_job(state: BleedState, bonus: int) -> Job:
    """Of the jobs that are about as safe as any, the one expected to stop the most loss a round."""
    jobs = _jobs(state, bonus)
    state_count = state.points_left * prod(alike + 1 for alike in Counter(state.bleeds).values())
    if state.points_left <= MOST_POINTS_PLANNED and state_count <= MOST_STATES_PLANNED:
        survival = {job: _survival_by(job, state, bonus) for job in jobs}
        jobs = [job for job in jobs if survival[job] >= max(survival.values()) - AS_SAFE]
    return max(jobs, key=lambda job: (job.rate or 1) * job.chance)


def _jobs(state: BleedState, bonus: int) -> list[Job]:
    targets: dict[int | None, int] = {r: first_aid.bleeding_target(r) for r in state.bleeds}
    if state.is_dying:
        targets[None] = first_aid.STABILIZE_TARGET
    return [Job(rate, chance_of_at_least(target - bonus)) for rate, target in targets.items()]


def _survival_by(job: Job, state: BleedState, bonus: int) -> float:
    if job.rate is None:
        eased = state._replace(dying_with=0)
    else:
        eased = state._replace(bleeds=first_aid.without_wound(state.bleeds, job.rate))
    return job.chance * _survival(eased, bonus) + (1 - job.chance) * _survival(state, bonus)


@lru_cache(maxsize=20_000)
def _survival(state: BleedState, bonus: int) -> float:
    """With a round to go before the next try, and the best job chosen every time."""
    loss = sum(state.bleeds) + state.is_dying
    if loss >= state.points_left:
        return 0
    if not loss:
        return 1
    later = state._replace(points_left=state.points_left - loss)
    return max(_survival_by(job, later, bonus) for job in _jobs(later, bonus))
