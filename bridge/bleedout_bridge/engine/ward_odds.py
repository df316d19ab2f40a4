"""Copies what the odds need from a world, and works them out from that copy."""

from collections.abc import Container, Iterable
from dataclasses import dataclass, replace
from itertools import islice
from typing import Any

from bleedout_rules import RULESETS, ListedDice, odds
from bleedout_rules.core import Ruleset
from bleedout_rules.core.forecast import Odds, Plan
from bleedout_rules.core.ruleset import RulesetName

from .creature.record import Record
from .creature.time import clock_runs
from .creature.untrained import as_healer
from .kept_prognoses import KeptPrognoses
from .world.healers import can_gain, is_kept_from_work, patients_by_healer
from .world.world import World

MOST_HEALERS = 8

_prognoses = KeptPrognoses()
"""Kept between queries, since a hit changes one patient and leaves the others as they were."""


@dataclass(frozen=True, slots=True)
class WardSnapshot:
    ruleset: RulesetName
    creatures: dict[str, dict[str, Any]]
    """Each as the ruleset dumps it."""
    asked: list[str]
    lists: dict[str, list[str]]
    """Each assigned healer's patients."""
    places: dict[str, int]
    healers: list[str]
    """Those to compare."""
    allies: list[str]
    """Those of them whom a plan may send."""
    stopped_clocks: set[str]

    def around(self, who: str) -> "WardSnapshot":
        """Without the patients who cannot affect this one's odds."""
        listed = (each for patients in self.lists.values() for each in patients)
        kept = {who, *self.healers, *self.lists, *listed}
        return replace(self, creatures={each: self.creatures[each] for each in kept})


def snapshot(world: World, asked: Iterable[str]) -> WardSnapshot:
    ruleset, records = world.state.played_ruleset, world.records
    # A creature may have left since the query was sent.
    present = [who for who in dict.fromkeys(asked) if who in records]
    assigned = patients_by_healer(records.items())
    records = {
        who: record.but(creature=as_healer(ruleset, record)) if who in assigned else record
        for who, record in records.items()
    }
    skills = {
        who: skill
        for who, record in records.items()
        if not is_kept_from_work(ruleset, record) and (skill := ruleset.skill(record.creature))
    }
    lists = {
        healer: [each.who for each in patients if can_gain(each.record) or each.who in present]
        for healer, patients in assigned.items()
        if healer in skills
    }
    has_party = any(record.profile.player for record in records.values())
    allies = {
        who for who in skills if not has_party or who in assigned or _is_ally(ruleset, records[who])
    }
    available = (
        who
        for who in sorted(skills, key=lambda who: (who not in allies, -skills[who].bonus))
        if (records[who].profile.tracked or who in assigned)
        and ruleset.is_available(records[who].creature, by_self=who in present)
    )
    healers = list(islice(available, MOST_HEALERS))
    involved = {*present, *healers, *lists, *(who for some in lists.values() for who in some)}
    return WardSnapshot(
        ruleset=ruleset.name,
        creatures={
            who: ruleset.dump(_as_tended(ruleset, records[who], skills)) for who in involved
        },
        asked=present,
        lists=lists,
        places={each.who: each.attendance.place for some in assigned.values() for each in some},
        healers=healers,
        allies=[who for who in healers if who in allies],
        stopped_clocks={who for who in involved if not clock_runs(records[who])},
    )


def compare(ward: WardSnapshot, who: str) -> Odds:
    return odds.compare_in_ward(_open(ward), who, ward.healers)


def plan(ward: WardSnapshot, patients: list[str]) -> Plan:
    return odds.plan_care(_open(ward), patients, ward.allies)


def _as_tended(ruleset: Ruleset[Any], record: Record, healers: Container[str]) -> Any:
    """An undo may have taken its healer away, and only the next command updates its record."""
    is_left = record.attendance and record.attendance.job.healer not in healers
    if is_left and (step := ruleset.leaving_step(record.creature)):
        return ruleset.apply(record.creature, step, ListedDice([])).creature
    return record.creature


def _is_ally(ruleset: Ruleset[Any], record: Record) -> bool:
    """An NPC from the table may be a foe, unless the GM has given it its skill."""
    profile = record.profile
    given_skill = ruleset.skill_field in profile.all_corrections
    return profile.player or profile.added_by_hand or given_skill


def _open(ward: WardSnapshot) -> odds.Ward:
    ruleset = RULESETS[ward.ruleset]
    creatures = {who: ruleset.load(dumped) for who, dumped in ward.creatures.items()}
    return odds.Ward(
        _prognoses.under(ruleset),
        creatures,
        ward.lists,
        stopped_clocks=ward.stopped_clocks,
        places=ward.places,
    )
