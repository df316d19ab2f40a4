"""A world in memory, which changes only after the same change is on disk."""

import secrets
import sqlite3
from dataclasses import dataclass
from typing import Any

from bleedout_bridge import limits
from bleedout_bridge.creature.record import Record, decode_record
from bleedout_bridge.errors import Rejected
from bleedout_bridge.protocol.codec import pack
from bleedout_bridge.protocol.replies import Preview, WorldInfo
from bleedout_bridge.protocol.requests import Change, Command
from bleedout_bridge.storage.journal import Journal, count_worlds
from bleedout_bridge.world import filing
from bleedout_bridge.world.commands import run_command
from bleedout_bridge.world.describe import Described, describe_creatures, describe_world
from bleedout_bridge.world.draft import Draft
from bleedout_bridge.world.pace import Pace
from bleedout_bridge.world.replay import Replay
from bleedout_bridge.world.revisions import Revised, revise
from bleedout_bridge.world.state import WorldState
from bleedout_rules.model import InvalidInput
from bleedout_rules.ruleset import Ruleset, RulesetName


@dataclass(frozen=True, slots=True)
class Answer:
    frame: bytes
    news: dict[str, Any] | None = None
    """The result's fields, if the world changed and its other clients must hear of it."""


class World:
    """Callers take turns: no two of its coroutines may run at once."""

    def __init__(self, name: str, journal: Journal) -> None:
        self.name = name
        self.journal = journal
        self.state = WorldState.model_validate_json(journal.state())
        self.seq = journal.last_seq()
        self.records: dict[str, Record] = {}
        """Those in play. Years of goblins that were put away stay on disk."""

    @classmethod
    async def open(
        cls, connection: sqlite3.Connection, name: str, ruleset: RulesetName, title: str | None
    ) -> "World":
        """`ruleset` and `title` are for a world that is new."""
        journal = Journal.find(connection, name)
        if journal is None:
            if count_worlds(connection) >= limits.WORLDS:
                raise Rejected("limit", f"A service holds {limits.WORLDS:,} worlds at most.")
            state = WorldState(title=title or name, instance=secrets.token_hex(8), ruleset=ruleset)
            journal = Journal.create(connection, name, state.model_dump_json())
        world = cls(name, journal)
        world.records = await world._load(world.state.rules)
        return world

    def record(self, who: str) -> Record | None:
        """In play or put away."""
        if record := self.records.get(who):
            return record
        stored = self.journal.record_before(self.state.ruleset, who)
        return decode_record(stored, self.state.rules) if stored else None

    async def change(self, request: Change) -> Answer:
        if first_result := self.journal.result(request.id):
            return Answer(first_result)
        draft = Draft(self.seq + 1, self.state, self.records, self.record)
        if isinstance(request, Command):
            await run_command(draft, request, self.journal.used_receipts(request.receipts))
            action = self.journal.open_action(request.joins, draft.seq, draft.ruleset.name)
            return await self._commit(draft, request, action, None)

        replay = Replay(draft, self.journal)
        try:
            revised = await revise(replay, request)
        except InvalidInput as error:
            raise Rejected("invalid", str(error)) from None
        if not request.preview:
            return await self._commit(draft, request, None, revised)
        shown, _ = await self._describe(draft)
        preview = Preview(
            id=request.id,
            creatures=shown.creatures,
            details=shown.details,
            removed=shown.removed,
            new_rolls=replay.new_rolls,
        )
        return Answer(pack(preview))

    async def _commit(
        self, draft: Draft, request: Change, action: int | None, revised: Revised | None
    ) -> Answer:
        shown, other_records = await self._describe(draft)
        entry = filing.write_entry(draft, request, action, revised)
        result = filing.write_result(draft, request, entry, shown, self._world_news(draft))
        commit = await filing.write_commit(draft, request, entry, result, revised)
        self.journal.commit(commit)
        self._adopt(draft, other_records)
        return Answer(commit.result, result)

    def _world_news(self, draft: Draft) -> WorldInfo | None:
        if not draft.state_changed:
            return None
        world = describe_world(self.name, draft.state)
        return None if world == describe_world(self.name, self.state) else world

    async def _describe(self, draft: Draft) -> tuple[Described, dict[str, Record] | None]:
        """The creatures that changed; after a change of ruleset, that ruleset's records too."""
        if draft.state.ruleset == self.state.ruleset:
            changed = [
                (who, touch.in_play)
                for who, touch in draft.touches.items()
                if touch.in_play != self.records.get(who)
            ]
            return await describe_creatures(draft.ruleset, changed), None
        records = await self._load(draft.state.rules)
        shown = await describe_creatures(draft.state.rules, records.items())
        shown.removed = [who for who in self.records if who not in shown.creatures]
        return shown, records

    def _adopt(self, draft: Draft, other_records: dict[str, Record] | None) -> None:
        self.seq, self.state = draft.seq, draft.state
        if other_records is not None:
            self.records = other_records
            return
        for who, touch in draft.touches.items():
            if record := touch.in_play:
                self.records[who] = record
            else:
                self.records.pop(who, None)

    async def _load(self, ruleset: Ruleset[Any]) -> dict[str, Record]:
        records, pace = {}, Pace()
        for who, stored in self.journal.records(ruleset.name):
            records[who] = decode_record(stored, ruleset)
            await pace.breathe()
        return records
