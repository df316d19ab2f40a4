"""Adding a creature, following its actor, and the GM's marks."""

from typing import Any

from bleedout_bridge.protocol.steps import InheritedMarks
from bleedout_rules.core import Ruleset

from . import waiting
from .draft import CreatureDraft, as_fact, sheet_changes
from .record import Move, Profile, Record

STARTING_POOLS = ("current_hp", "temp_hp")
MARKS = {"player": "marked_player", "tracked": "marked_tracked", "paused": "paused"}
NO_MARKS = InheritedMarks()


def create(ruleset: Ruleset[Any], who: str, step: dict[str, Any]) -> CreatureDraft:
    profile = Profile(**_as_read(step))
    creature = ruleset.create(who, first_sheet(profile, step), step["options"])
    draft = CreatureDraft(ruleset, who, Record(profile=profile, creature=creature))
    if step["do"] == "add":
        draft.note("added")
    return draft


def first_sheet(profile: Profile, step: dict[str, Any]) -> dict[str, Any]:
    """With the starting pools, which a profile does not keep."""
    return {**step["sheet"], **profile.corrected_sheet}


def follow(draft: CreatureDraft, move: Move) -> None:
    comes_back = not draft.record.profile.present
    _set_profile(draft, followed(draft.record.profile, move.step), move)
    if comes_back:
        waiting.submit(draft, move.but(step={"do": "options", "options": move.step["options"]}))


def followed(profile: Profile, step: dict[str, Any]) -> Profile:
    keeps_name = step["name"] == profile.table_name
    name = {"name": profile.name} if keeps_name else {"table_name": None}
    return profile.but(**_as_read(step) | name, present=True)


def remove(draft: CreatureDraft, _: Move) -> None:
    draft.change(profile=draft.record.profile.but(present=False))
    draft.note("removed")


def mark(draft: CreatureDraft, move: Move) -> None:
    step, profile = move.step, draft.record.profile
    marks = {MARKS[name]: step[name] for name in MARKS if step.get(name) is not None}
    corrected, dropped = step.get("corrections", {}), step.get("uncorrect", [])
    kept = {key: value for key, value in profile.corrections.items() if key not in dropped}
    for name, value in step.items():
        if name in MARKS and value is not None:
            draft.note(f"marked_{name}" if value else f"marked_not_{name}")
    if step.get("name", profile.name) != profile.name:
        draft.note("renamed", old=profile.name)
        marks |= {"name": step["name"], "table_name": profile.table_name or profile.name}
    for key, value in corrected.items():
        draft.note("sheet_corrected", sheet=key, value=as_fact(value))
    for key in profile.corrections.keys() - kept.keys():
        draft.note("sheet_uncorrected", sheet=key)
    _set_profile(draft, profile.but(**marks, corrections=kept | corrected), move)


def _as_read(step: dict[str, Any]) -> dict[str, Any]:
    return {
        "name": step["name"],
        "owned": step["player"],
        "important_if_player": step.get("important_if_player", False),
        "added_by_hand": step["do"] == "add",
        "linked": step.get("linked", False),
        "helpless": step.get("helpless", False),
        "shape_of": step.get("shape_of"),
        "inherited": InheritedMarks(**marks) if (marks := step.get("inherited")) else NO_MARKS,
        "unread": tuple(step.get("unread", ())),
        "sheet": {key: value for key, value in step["sheet"].items() if key not in STARTING_POOLS},
    }


def _set_profile(draft: CreatureDraft, profile: Profile, move: Move) -> None:
    """Sets the profile, and sends the rules each sheet value that this changes."""
    before, after = (
        draft.ruleset.sheet(draft.ruleset.create(draft.who, each.corrected_sheet, {}))
        for each in (draft.record.profile, profile)
    )
    draft.change(profile=profile)
    if changed := sheet_changes(before, after):
        waiting.submit(draft, move.but(step={"do": "sheet", "sheet": changed}))
