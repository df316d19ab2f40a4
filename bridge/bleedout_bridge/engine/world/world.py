"""A world in memory, which changes only after the same change is on disk."""

import secrets
import sqlite3
from functools import partial
from typing import Any, NamedTuple

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.codec import pack
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import Preview, Result, WorldInfo
from bleedout_bridge.protocol.requests import Change, Command
from bleedout_bridge.protocol.steps import RulesetStep
from bleedout_rules.core import Ruleset
from bleedout_rules.installed import DEFAULT_RULESET, RULESETS

from ..creature.record import Record, decode_record
from ..storage.injury_data import InjuryData
from ..storage.journal import Journal, add_world, count_worlds, world_key
from .actions import Action
from .budget import Budget
from .commands import run_command
from .commit import build_commit, build_entry
from .describe import describe_world
from .difference import describe_difference
from .draft import Draft
from .in_play import InPlay
from .injuries import carry_injuries
from .revisions import Revision
from .state import WorldState


class Answered(NamedTuple):
    frame: bytes
    update: dict[str, Any] | None = None
    """The result's fields, if the world changed and its other clients must hear of it."""


class World:
    """No two of its coroutines may run at once."""

    def __init__(self, name: str, journal: Journal) -> None:
        self.name = name
        self.journal = journal
        self.injury_data = InjuryData(journal.injury_data)
        self.state = WorldState.model_validate_json(journal.state())
        self.seq = journal.last_seq()
        self._in_play = InPlay(self.state.played_ruleset)

    @classmethod
    async def open(
        cls,
        connection: sqlite3.Connection,
        name: str,
        ruleset: str | None = None,
        title: str | None = None,
    ) -> "World":
        """A new world gets `ruleset` and `title`. Raises InvalidInput for an unknown ruleset."""
        key = world_key(connection, name)
        if key is None:
            if count_worlds(connection) >= limits.WORLDS:
                raise Rejected("limit", f"A service holds {limits.WORLDS:,} worlds at most.")
            ruleset = RULESETS.named(ruleset or DEFAULT_RULESET).name
            state = WorldState(title=title or name, instance=secrets.token_hex(8), ruleset=ruleset)
            key = add_world(connection, name, state.model_dump_json())
        world = cls(name, Journal(connection, key))
        world._in_play = await world._load(world.state.played_ruleset)
        return world

    @property
    def records(self) -> dict[str, Record]:
        """Those in play, oldest first."""
        return self._in_play.records

    def describe(self) -> WorldInfo:
        return describe_world(self.name, self.state, self._in_play.held_rounds(), self.injury_data)

    def record(self, who: str) -> Record | None:
        """In play or put away."""
        return self.records.get(who) or self.stored_record(self.state.played_ruleset, who)

    def stored_record(self, ruleset: Ruleset[Any], who: str) -> Record | None:
        stored = self.journal.record_before(ruleset.name, who)
        return decode_record(stored, ruleset) if stored else None

    async def change(self, request: Change) -> Answered:
        if seq := self.journal.seq_of(request.id):
            return Answered(self.journal.result(seq) or pack(self._old_result(request.id, seq)))
        self.injury_data.unsaved.clear()
        draft = await self._draft_for(request)
        revision = action = None
        if isinstance(request, Command):
            await run_command(draft, request, self.journal.used_receipts(request.receipts))
            action = self.journal.open_action(request.joins, draft.seq, draft.ruleset.name)
        else:
            revision = Revision(draft, self.journal, request)
            await revision.run()
        if draft.ruleset.name == draft.state.ruleset:
            await carry_injuries(draft, self.journal, self._arrivals(draft))
        in_play = await self._in_play_after(draft)
        difference = await describe_difference(self.name, draft, self._in_play, in_play)
        if request.preview:
            new_rolls = revision.new_rolls if revision else []
            return Answered(pack(Preview(id=request.id, new_rolls=new_rolls, **difference)))

        entry = build_entry(draft, request, action, revision)
        result = Result(
            id=request.id,
            seq=draft.seq,
            entry=entry,
            events=draft.events,
            blows=draft.blows,
            revised=revision.revised if revision else [],
            **difference,
        ).model_dump()
        commit = await build_commit(draft, request, entry, pack(result), revision)
        self.journal.commit(commit)
        if in_play is self._in_play:
            for who, record in draft.changed.items():
                in_play.put(who, record)
        self.seq, self.state, self._in_play = draft.seq, draft.state, in_play
        return Answered(commit.result, result)

    async def _draft_for(self, request: Change) -> Draft:
        """A change of ruleset, and its undo and redo, play the creatures of the new ruleset."""
        name = self.state.ruleset
        if not isinstance(request, Command):
            action = Action.find(self.journal, request.seq)
            name = action.ruleset_to_revise(name) if action else name
        elif isinstance(step := request.steps[0], RulesetStep) and step.ruleset in RULESETS:
            name = step.ruleset
        if name == self.state.ruleset:
            return Draft(self.seq + 1, self.state, self._in_play, self.record, self.injury_data)
        ruleset = RULESETS[name]
        stored = partial(self.stored_record, ruleset)
        return Draft(self.seq + 1, self.state, await self._load(ruleset), stored, self.injury_data)

    def _arrivals(self, draft: Draft) -> list[str]:
        """Those that the entry brings into play: with a change of ruleset, everyone."""
        if draft.ruleset is not self._in_play.ruleset:
            return [who for who, _ in draft.in_play()]
        changes = draft.changes.items()
        return [who for who, change in changes if who not in draft.records and change.in_play]

    def _old_result(self, request_id: str, seq: int) -> Result:
        """Rebuilds a result that is no longer kept, without views: the welcome had newer ones."""
        summary, ruleset, _ = next(
            e for e in self.journal.action(seq) if e.summary.entry.seq == seq
        )
        rows = (row for who in summary.who for row in self.journal.timeline(ruleset, who, seq, seq))
        events = [*summary.events, *(event for row in rows for event in row.events)]
        return Result(id=request_id, seq=seq, entry=summary.entry, events=events)

    async def _in_play_after(self, draft: Draft) -> InPlay:
        """With a change of ruleset, the new one's creatures. Otherwise these, not yet changed."""
        ruleset = draft.state.played_ruleset
        if ruleset is draft.ruleset is self._in_play.ruleset:
            return self._in_play
        in_play = await self._load(ruleset)
        for who, record in draft.changed.items() if ruleset is draft.ruleset else ():
            in_play.put(who, record)
        return in_play

    async def _load(self, ruleset: Ruleset[Any]) -> InPlay:
        in_play, budget = InPlay(ruleset), Budget()
        for who, stored in self.journal.records(ruleset.name):
            in_play.put(who, decode_record(stored, ruleset))
            await budget.pause()
        return in_play
