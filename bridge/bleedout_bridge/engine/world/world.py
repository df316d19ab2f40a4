"""A world in memory, which changes only after the same change is on disk."""

import secrets
import sqlite3
from dataclasses import dataclass
from typing import Any

from bleedout_bridge.engine.creature.record import Record, decode_record
from bleedout_bridge.engine.storage.journal import Journal, count_worlds
from bleedout_bridge.engine.world.budget import Budget
from bleedout_bridge.engine.world.commands import run_command
from bleedout_bridge.engine.world.commit import build_commit, build_entry, build_result
from bleedout_bridge.engine.world.describe import Described, describe_creatures, describe_world
from bleedout_bridge.engine.world.draft import Draft
from bleedout_bridge.engine.world.in_play import InPlay
from bleedout_bridge.engine.world.revisions import Revision
from bleedout_bridge.engine.world.state import WorldState
from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.codec import pack
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import Preview, Result, WorldInfo
from bleedout_bridge.protocol.requests import Change, Command
from bleedout_rules.core.manifest import Manifest
from bleedout_rules.core.model import InvalidInput
from bleedout_rules.core.ruleset import Ruleset
from bleedout_rules.installed import DEFAULT_RULESET, RULESETS


@dataclass(frozen=True, slots=True)
class Answer:
    frame: bytes
    update: dict[str, Any] | None = None
    """The result's fields, if the world changed and its other clients must hear of it."""


class World:
    """Callers take turns: no two of its coroutines may run at once."""

    def __init__(self, name: str, journal: Journal) -> None:
        self.name = name
        self.journal = journal
        self.state = WorldState.model_validate_json(journal.state())
        self.seq = journal.last_seq()
        self._in_play = InPlay(self.state.rules)

    @classmethod
    async def open(
        cls,
        connection: sqlite3.Connection,
        name: str,
        ruleset: str | None = None,
        title: str | None = None,
    ) -> "World":
        """`ruleset` and `title` are for a world that is new. Raises InvalidInput for the first."""
        journal = Journal.find(connection, name)
        if journal is None:
            if count_worlds(connection) >= limits.WORLDS:
                raise Rejected("limit", f"A service holds {limits.WORLDS:,} worlds at most.")
            ruleset = RULESETS.named(ruleset or DEFAULT_RULESET).name
            state = WorldState(title=title or name, instance=secrets.token_hex(8), ruleset=ruleset)
            journal = Journal.create(connection, name, state.model_dump_json())
        world = cls(name, journal)
        world._in_play = await world._load(world.state.rules)
        return world

    @property
    def records(self) -> dict[str, Record]:
        """Those in play, oldest first."""
        return self._in_play.records

    def describe(self) -> WorldInfo:
        return describe_world(self.name, self.state, self._in_play.held_rounds())

    def record(self, who: str) -> Record | None:
        """In play or put away."""
        if record := self.records.get(who):
            return record
        stored = self.journal.record_before(self.state.ruleset, who)
        return decode_record(stored, self.state.rules) if stored else None

    async def change(self, request: Change) -> Answer:
        if seq := self.journal.seq_of(request.id):
            return Answer(self.journal.result(seq) or pack(self._old_result(request.id, seq)))
        draft = Draft(self.seq + 1, self.state, self._in_play, self.record)
        if isinstance(request, Command):
            await run_command(draft, request, self.journal.used_receipts(request.receipts))
            action = self.journal.open_action(request.joins, draft.seq, draft.ruleset.name)
            return await self._commit(draft, request, action, None)

        revision = Revision(draft, self.journal, request)
        try:
            await revision.run()
        except InvalidInput as error:
            raise Rejected("invalid", str(error)) from None
        if not request.preview:
            return await self._commit(draft, request, None, revision)
        shown, world, _ = await self._describe(draft)
        preview = Preview(
            id=request.id,
            creatures=shown.creatures,
            details=shown.details,
            removed=shown.removed,
            new_rolls=revision.new_rolls,
            world=world,
            manifest=_new_manifest(draft),
        )
        return Answer(pack(preview))

    def _old_result(self, request_id: str, seq: int) -> Result:
        """The first is no longer kept. A client that was away so long has had a newer welcome."""
        ((summary, ruleset, _),) = (
            e for e in self.journal.action(seq) if e.summary.entry.seq == seq
        )
        rows = (row for who in summary.who for row in self.journal.timeline(ruleset, who, seq, seq))
        events = [*summary.events, *(event for row in rows for event in row.events)]
        return Result(
            id=request_id,
            seq=seq,
            entry=summary.entry,
            events=events,
            creatures={},
            details={},
            removed=[],
            world=None,
        )

    async def _commit(
        self, draft: Draft, request: Change, action: int | None, revision: Revision | None
    ) -> Answer:
        shown, world, in_play = await self._describe(draft)
        entry = build_entry(draft, request, action, revision)
        revised = revision.revised if revision else []
        result = build_result(draft, request, entry, shown, world, revised)
        commit = await build_commit(draft, request, entry, result, revision)
        self.journal.commit(commit)
        self.seq, self.state = draft.seq, draft.state
        if in_play is self._in_play:
            for who, change in draft.changes.items():
                in_play.put(who, change.in_play)
        self._in_play = in_play
        if manifest := _new_manifest(draft):
            result["manifest"] = manifest.model_dump()
            return Answer(pack(result), result)
        return Answer(commit.result, result)

    async def _describe(self, draft: Draft) -> tuple[Described, WorldInfo | None, InPlay]:
        """What changed, and the creatures of the ruleset that the world will then play."""
        if draft.state.ruleset != self.state.ruleset:
            in_play = await self._load(draft.state.rules)
            shown = await describe_creatures(draft.state.rules, in_play.records.items())
            shown.removed = [who for who in self.records if who not in shown.creatures]
            return shown, describe_world(self.name, draft.state, in_play.held_rounds()), in_play
        shown = await describe_creatures(draft.ruleset, draft.changed.items())
        return shown, self._changed_world(draft), self._in_play

    def _changed_world(self, draft: Draft) -> WorldInfo | None:
        held, changed = self._in_play.held, draft.changed.items()
        if draft.state is self.state and all(
            held.get(who, 0) == (record.held_rounds if record else 0) for who, record in changed
        ):
            return None
        world = describe_world(self.name, draft.state, draft.held_rounds())
        return None if world == self.describe() else world

    async def _load(self, ruleset: Ruleset[Any]) -> InPlay:
        in_play, budget = InPlay(ruleset), Budget()
        for who, stored in self.journal.records(ruleset.name):
            in_play.put(who, decode_record(stored, ruleset))
            await budget.pause()
        return in_play


def _new_manifest(draft: Draft) -> Manifest | None:
    return None if draft.state.rules is draft.ruleset else draft.state.rules.manifest
