"""Plays one move on a record, and gives the new record and the events."""

from collections.abc import Callable
from typing import Any, NamedTuple

from bleedout_rules.core import Event, Ruleset

from . import care, injuries, profile, resting, time, waiting
from .draft import AppliedStep, CreatureDraft, InjuryTables, table_event
from .record import Move, Record

SERVICE_MOVES: dict[str, Callable[[CreatureDraft, Move], object]] = {
    "track": profile.follow,
    "remove": profile.remove,
    "mark": profile.mark,
    "treat": care.note_treating,
    "plan_rest": resting.remember_plan,
    "carry_injuries": injuries.carry,
    "answer": waiting.answer,
    "release": waiting.release,
    "override": waiting.overrule,
    "elapse": time.elapse,
    "downtime": time.rest_or_hold,
    "run_held": time.run_held,
    "skip_held": time.skip_held,
}
"""Every other move goes to the rules, after any that are waiting."""

REPORTS = frozenset({"track", "carry_injuries"})
"""They tell of the actor's sheet, or of play under another ruleset, so no undo takes them back."""

APPLY_TO_UNTRACKED = frozenset(
    {"remove", "mark", "plan_rest", "answer", "release", "options", "assign", "care"}
)


class MoveResult(NamedTuple):
    record: Record | None
    events: list[Event]
    played: list[AppliedStep]
    created: bool = False


def play(
    ruleset: Ruleset[Any], who: str, record: Record | None, move: Move, tables: InjuryTables | None
) -> MoveResult:
    do = move.do
    if do == "add" and record and record.profile.present:
        return MoveResult(record, [table_event("already_added", who, refused=True)], [])
    if do == "add" or (do == "track" and record is None):
        draft = profile.create(ruleset, who, move.step)
        return MoveResult(draft.record, draft.events, [], created=True)
    if record is None or (do == "remove" and move.step["forget"]):
        return MoveResult(None, [], [])
    if move.drawn and record.queue:
        record = injuries.with_draws(record, move.drawn)
    draft = CreatureDraft(ruleset, who, record, tables)
    if applies_to(record, do):
        SERVICE_MOVES.get(do, waiting.submit)(draft, move)
        time.end_needless_hold(draft, move)
    return MoveResult(draft.record, draft.events, draft.played)


def applies_to(record: Record, do: str) -> bool:
    """A move that does not apply is still stored, since an undo may make it apply."""
    if do in time.CLOCK_STEPS:
        return time.clock_runs(record)
    is_allowed = record.profile.tracked or do in APPLY_TO_UNTRACKED
    return do in REPORTS or (record.profile.present and is_allowed)
