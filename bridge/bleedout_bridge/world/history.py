"""The journal as the GM reads it: one line for each action, with its events as they now stand."""

from typing import Literal

from bleedout_bridge.creature.record import decode_record
from bleedout_bridge.errors import Rejected
from bleedout_bridge.protocol.replies import History, HistoryEntry, OutcomeReply
from bleedout_bridge.protocol.requests import HistoryQuery, OutcomeQuery
from bleedout_bridge.storage.journal import Journal
from bleedout_bridge.storage.rows import StoredEntry, TimelineRow
from bleedout_bridge.world.pace import Pace
from bleedout_bridge.world.revisions import is_in_reach, is_undoable
from bleedout_bridge.world.world import World

# A page ends early once it holds this many, so that its size is bounded.
PAGE_EVENTS = 20_000


async def read_history(world: World, query: HistoryQuery) -> History:
    journal, ruleset = world.journal, world.state.ruleset
    before = query.before or journal.last_seq() + 1
    actions = journal.eventful_actions(before, query.limit + 1, ruleset, query.who)
    entries: list[HistoryEntry] = []
    pace, events = Pace(), 0
    for seq in actions[: query.limit]:
        if events > PAGE_EVENTS:
            break
        action = journal.action(seq)
        rows: list[tuple[str, TimelineRow]] = []
        for stored in action:
            at = stored.summary.entry.seq
            for who in stored.summary.who:
                if query.who in (None, who):
                    rows += [(who, row) for row in journal.timeline(stored.ruleset, who, at, at)]
                    await pace.breathe()
        entries.append(_line(journal, action, rows, ruleset))
        events += len(entries[-1].events)
    names = {}
    for who in {who for entry in entries for who in entry.who}:
        if record := world.record(who):
            names[who] = record.profile.name
        await pace.breathe()
    return History(id=query.id, entries=entries, names=names, more=len(actions) > len(entries))


async def read_outcome(world: World, query: OutcomeQuery) -> OutcomeReply:
    journal, ruleset, pace = world.journal, world.state.rules, Pace()
    action = journal.action(query.seq)
    if not action or action[0].ruleset != ruleset.name:
        raise Rejected("invalid", f"This ruleset's history has no entry {query.seq}.")
    first, last = action[0].summary.entry.seq, action[-1].summary.entry.seq
    events = [event for stored in action for event in stored.summary.events]
    outcome = OutcomeReply(id=query.id, events=events, names={}, before={}, after={})
    for who in dict.fromkeys(who for stored in action for who in stored.summary.who):
        for row in journal.timeline(ruleset.name, who, first, last):
            outcome.events.extend(row.events)
        for views, seq in ((outcome.before, first), (outcome.after, last + 1)):
            if stored_record := journal.record_before(ruleset.name, who, seq):
                record = decode_record(stored_record, ruleset)
                views[who], outcome.names[who] = ruleset.view(record.creature), record.profile.name
        await pace.breathe()
    return outcome


def _line(
    journal: Journal, action: list[StoredEntry], rows: list[tuple[str, TimelineRow]], ruleset: str
) -> HistoryEntry:
    first = action[0]
    entry = first.summary.entry
    steps = list(dict.fromkeys(do for stored in action for do in stored.summary.entry.steps))
    in_reach = is_in_reach(action, ruleset)
    undone, undoable = first.undone, is_undoable(action, (row for _, row in rows))
    if entry.kind in ("undo", "redo") and entry.target:
        undone = journal.action(entry.target)[0].undone != (entry.kind == "undo")
        undoable = True
    return HistoryEntry(
        **entry.model_dump() | {"steps": steps},
        undone=undone,
        undoable=undoable and in_reach,
        recast=_recast(rows) if in_reach and not undone else None,
        who=list(dict.fromkeys(who for who, row in rows if row.events)),
        events=[
            *(event for stored in action for event in stored.summary.events),
            *(event for _, row in rows for event in row.events),
        ],
    )


def _recast(rows: list[tuple[str, TimelineRow]]) -> Literal["correction", "blow"] | None:
    played = {move.do for _, row in rows for move in row.moves if move.can_be_recast}
    if not played:
        return None
    return "correction" if "damage" in played else "blow"
