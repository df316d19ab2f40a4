"""The journal as the GM reads it: one line for each action, with its events as they now stand."""

from typing import Literal

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import (
    History,
    HistoryEntry,
    OutcomeReply,
    SourcedAction,
    SourcesReply,
)
from bleedout_bridge.protocol.requests import HistoryQuery, OutcomeQuery, SourcesQuery
from bleedout_rules import RULESETS
from bleedout_rules.core import Event

from ..creature.record import decode_record
from ..creature.shapes import view_of
from ..storage.rows import TimelineRow
from .actions import Action
from .budget import Budget
from .world import World

# A page ends early once it holds this many, so that its size is bounded.
PAGE_EVENTS = 20_000

Rows = list[tuple[str, TimelineRow]]


async def read_history(world: World, query: HistoryQuery) -> History:
    journal, before = world.journal, query.before or world.seq + 1
    actions = journal.eventful_actions(before, query.limit + 1, world.state.ruleset, query.who)
    entries: list[HistoryEntry] = []
    names: dict[str, str] = {}
    words: dict[str, str] = {}
    budget, events = Budget(), 0
    for seq in actions[: query.limit]:
        if events > PAGE_EVENTS:
            break
        action = Action(journal, journal.action(seq))
        if action.ruleset != world.state.ruleset and action.ruleset in RULESETS:
            words |= RULESETS[action.ruleset].manifest.words
        rows: Rows = []
        for who in action.creatures:
            if query.who in (None, who):
                rows += [(who, row) for row in action.rows(who)]
                if who not in names and (name := journal.name(action.ruleset, who)):
                    names[who] = name
                await budget.pause()
        rows.sort(key=lambda pair: pair[1].seq)
        entries.append(_line(world, action, rows))
        events += len(entries[-1].events)
    more = len(actions) > len(entries)
    return History(id=query.id, entries=entries, names=names, more=more, words=words)


async def read_outcome(world: World, query: OutcomeQuery) -> OutcomeReply:
    journal, ruleset, budget = world.journal, world.state.played_ruleset, Budget()
    action = Action.find(journal, query.seq)
    if action is None or action.ruleset != ruleset.name:
        raise Rejected("invalid", f"This ruleset's history has no entry {query.seq}.")
    outcome = OutcomeReply(
        id=query.id, entry=action.entry, events=action.world_events, names={}, before={}, after={}
    )
    for who in action.creatures:
        rows = action.rows(who)
        outcome.events.extend(event for row in rows for event in row.events)
        outcome.names[who] = journal.name(ruleset.name, who) or who
        before = journal.record_before(ruleset.name, who, rows[0].seq)
        for views, stored in ((outcome.before, before), (outcome.after, rows[-1].record)):
            if stored:
                views[who] = view_of(ruleset, decode_record(stored, ruleset))
        await budget.pause()
    return outcome


async def read_sources(world: World, query: SourcesQuery) -> SourcesReply:
    journal, budget, actions = world.journal, Budget(), []
    since = world.seq - limits.SOURCE_SPAN
    for seq in journal.actions_from(query.sources, world.state.ruleset, since):
        action = Action(journal, journal.action(seq))
        sources = {who: it for each in action.entries for who, it in each.summary.sources.items()}
        withdrawn = []
        for who in action.creatures:
            if any(move.withdrawn for row in action.rows(who) for move in row.moves):
                withdrawn.append(who)
            await budget.pause()
        actions.append(
            SourcedAction(seq=seq, undone=action.undone, sources=sources, withdrawn=withdrawn)
        )
    return SourcesReply(id=query.id, actions=actions)


def _line(world: World, action: Action, rows: Rows) -> HistoryEntry:
    entry = action.entry
    can_revise = action.can_revise_under(action.ruleset_to_revise(world.state.ruleset))
    undone, undoable = action.undone, action.is_undoable(row for _, row in rows)
    if entry.kind in ("undo", "redo") and entry.target:
        undone = world.journal.is_undone(entry.target) != (entry.kind == "undo")
        undoable = True
    target = entry.target and Action.find(world.journal, entry.target)
    return HistoryEntry(
        **entry.model_dump() | {"steps": action.steps},
        target_steps=target.steps if target else [],
        undone=undone,
        undoable=undoable and can_revise,
        recast=_recast(rows) if can_revise and not undone else None,
        who=list(dict.fromkeys(who for who, row in rows if row.events)),
        events=[*action.world_events, *(event for _, row in rows for event in row.events)],
        waiting=_waiting(world, rows) if can_revise and not undone else [],
        subjects=list(dict.fromkeys(who for who, row in rows if row.moves or target)),
    )


def _waiting(world: World, rows: Rows) -> list[Event]:
    """The events behind each prompt that these rows raised, if it still waits."""
    events: list[Event] = []
    for who, row in rows:
        prompt = who in world.records and world.records[who].prompt
        if prompt and any(event.facts.get("prompt") == prompt.id for event in row.events):
            events += prompt.events
    return events


def _recast(rows: Rows) -> Literal["correction", "blow"] | None:
    moves = (move for _, row in rows for move in row.moves if not move.withdrawn)
    played = {move.do for move in moves if move.can_be_recast}
    if not played:
        return None
    return "correction" if "damage" in played else "blow"
