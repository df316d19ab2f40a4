"""Copies the party's sheets from a world, and works out how deadly two sets of rules are to it."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.requests import DeadlinessQuery
from bleedout_rules import RULESETS, InvalidInput, odds
from bleedout_rules.core import Ruleset
from bleedout_rules.core.forecast import Deadliness
from bleedout_rules.core.model import Fields
from bleedout_rules.core.ruleset import RulesetName

from .creature.record import Record
from .kept_prognoses import KeptPrognoses
from .world.world import World

_prognoses = KeptPrognoses()
"""Kept between queries, since the rules in play stay the same while the GM tries out others."""


@dataclass(frozen=True, slots=True)
class PartyUnderRules:
    ruleset: RulesetName
    options: Fields
    sheets: dict[str, Fields]


@dataclass(frozen=True, slots=True)
class Party:
    now: PartyUnderRules
    proposed: PartyUnderRules
    left_out: int


def snapshot(world: World, query: DeadlinessQuery) -> Party:
    """Raises InvalidInput for a ruleset or an option that cannot be."""
    played, other = world.state.played_ruleset, RULESETS.named(query.ruleset)
    characters = [
        (who, record)
        for who, record in world.records.items()
        if record.profile.player and record.profile.tracked and not record.creature.dead
    ]
    party = dict(characters[: limits.PARTY])
    sheets = proposed = {who: played.sheet(record.creature) for who, record in party.items()}
    if other is not played:
        proposed = {
            who: _sheet_under(other, world, record, query.sheets.get(who))
            for who, record in party.items()
        }
    return Party(
        now=PartyUnderRules(played.name, _without_injuries(played, world.state.options), sheets),
        proposed=PartyUnderRules(other.name, _without_injuries(other, query.options), proposed),
        left_out=len(characters) - len(party),
    )


def assess(party: PartyUnderRules, who: str) -> Deadliness:
    ruleset = RULESETS[party.ruleset]
    members = {name: ruleset.create(name, its, party.options) for name, its in party.sheets.items()}
    return odds.deadliness(_prognoses.under(ruleset), members[who], members.values())


def _without_injuries(ruleset: Ruleset[Any], options: Fields) -> Fields:
    """No injury changes a chance of surviving, and their table can be large."""
    return ruleset.parse_options({key: options[key] for key in options if key != "injuries"})


def _sheet_under(
    ruleset: Ruleset[Any], world: World, record: Record, read: Fields | None
) -> Fields:
    """What the table reads; or else the sheet kept under that ruleset; or else the present one."""
    who, played = record.creature.who, world.state.played_ruleset
    kept = world.stored_record(ruleset, who)
    sheet = {"hp": record.creature.max_hp}
    if read is not None:
        sheet |= read | (kept.profile.all_corrections if kept else {})
    elif kept:
        sheet |= ruleset.sheet(kept.creature)
    else:
        sheet = _carried_over(played.sheet(record.creature), played, ruleset) | sheet
    return _valid_part(ruleset, sheet)


def _carried_over(sheet: Fields, old: Ruleset[Any], new: Ruleset[Any]) -> Fields:
    """Two fields are the same if they share a name or an actor's value, or both make a healer."""
    of_actor = {name: sheet[field] for field, name in old.from_actor.items()}
    alike = {field: of_actor[name] for field, name in new.from_actor.items() if name in of_actor}
    if old.skill_field and new.skill_field:
        alike[new.skill_field] = sheet[old.skill_field]
    return sheet | alike


def _valid_part(ruleset: Ruleset[Any], sheet: Mapping[str, Any]) -> Fields:
    """Leaves out each value that the ruleset cannot take, which then has its default."""
    while True:
        try:
            return ruleset.sheet(ruleset.create("character", sheet, {}))
        except InvalidInput as error:
            if not (error.path and error.path[0] in sheet):
                return dict(sheet)
            sheet = {field: value for field, value in sheet.items() if field != error.path[0]}
