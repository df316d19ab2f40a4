"""Turns a finished draft into the entry and the rows that the journal keeps."""

from time import time
from typing import Any

from bleedout_bridge.protocol.replies import Entry
from bleedout_bridge.protocol.requests import AnyStep, Change, Command
from bleedout_bridge.protocol.steps import ClockStep, ReportStep

from ..creature.play import REPORTS
from ..creature.record import encode_record
from ..storage.rows import UNCHANGED, Commit, Summary, TimelineWrite
from .creature_steps import as_ids
from .draft import Draft
from .revisions import Revision


def build_entry(
    draft: Draft, request: Change, action: int | None, revision: Revision | None
) -> Entry:
    return Entry(
        seq=draft.seq,
        action=action or draft.seq,
        at=time(),
        by=request.by,
        reason=request.reason,
        kind=revision.kind if revision else "command",
        steps=list(dict.fromkeys(draft.steps)),
        target=revision.target if revision else None,
    )


async def build_commit(
    draft: Draft, request: Change, entry: Entry, result: bytes, revision: Revision | None
) -> Commit:
    timeline = []
    for who, change in draft.changes.items():
        record = None
        if change.record:
            # A revision may rewrite the last row, so it has nothing to copy.
            is_same = revision is None and change.in_play and who not in draft.changed
            record = UNCHANGED if is_same else encode_record(change.record, draft.ruleset)
        timeline.append(TimelineWrite.of(who, draft.seq, change.moves, change.events, record))
        await draft.budget.pause()
    command = request if isinstance(request, Command) else None
    return Commit(
        id=request.id,
        summary=Summary(
            entry=entry,
            who=list(draft.changes),
            events=[event for event in draft.events if not event.who],
            sources=_sources(draft, command) if command else {},
        ),
        ruleset=draft.ruleset.name,
        quiet=not (draft.events or _is_gms_move(draft, command)),
        request=_stored_request(request, has_table=bool(draft.injury_data.unsaved)),
        result=result,
        timeline=timeline,
        world_moves=draft.world_moves,
        presence={
            who: change.in_play is not None
            for who, change in draft.changes.items()
            if change.in_play is None or who not in draft.records
        },
        state=draft.state.model_dump_json() if draft.state is not draft.first_state else None,
        joins=command.joins if command else None,
        receipts=set(filter(None, command.receipts)) if command else set(),
        injury_data=draft.injury_data.unsaved,
        rewrite=revision.rewrite if revision else None,
    )


def _sources(draft: Draft, command: Command) -> dict[str, str]:
    """A report that led to nothing, such as one sent twice, leaves nothing to take back."""
    return {
        who: step.source
        for step in command.steps
        if isinstance(step, ReportStep) and step.source
        for who in as_ids(step.who)
        if who in draft.changes and any(it.do not in REPORTS for it in draft.changes[who].moves)
    }


def _stored_request(request: Change, has_table: bool) -> str:
    """Leaves out what other columns hold, and the sheet and clock that come with each hit."""
    exclude: dict[str, Any] = dict.fromkeys(("by", "reason", "joins", "receipts"), True)
    if has_table:
        exclude["steps"] = {"__all__": {"options": {"injuries"}}}
    if isinstance(request, Command) and len(request.steps) > 1:
        meant = [step for step in request.steps if not _comes_with_each_hit(step)]
        request = request.but(steps=meant)
    return request.model_dump_json(exclude_unset=True, exclude=exclude)


def _comes_with_each_hit(step: AnyStep) -> bool:
    return step.do == "track" or (isinstance(step, ClockStep) and step.past)


def _is_gms_move(draft: Draft, command: Command | None) -> bool:
    """History shows the GM's own action even with no events, so that it can be undone."""
    moves = (move for change in draft.changes.values() for move in change.moves)
    is_gms = command is not None and command.origin == "gm"
    return is_gms and any(move.do not in (*REPORTS, "plan_rest") for move in moves)
