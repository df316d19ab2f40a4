"""Plays a creature's timeline again from some entry on, with the dice that it had."""

from collections.abc import Callable

from bleedout_bridge.creature.case import table_event
from bleedout_bridge.creature.play import Aftermath, play
from bleedout_bridge.creature.record import Move, Record, decode_record, encode_record
from bleedout_bridge.storage.journal import Journal
from bleedout_bridge.storage.rows import Rewrite, TimelineRow, TimelineWrite
from bleedout_bridge.world.draft import Draft
from bleedout_rules.events import Event
from bleedout_rules.model import InvalidInput
from bleedout_rules.ruleset import Ruleset

Edit = Callable[[TimelineRow], TimelineRow]


class Replay:
    def __init__(self, draft: Draft, journal: Journal) -> None:
        self.draft = draft
        self.journal = journal
        self.rewrite = Rewrite()
        self.new_rolls: list[Event] = []

    async def run(self, who: str, first: int, edit: Edit) -> None:
        """Leaves the creature's new state in the draft. `edit` may change each row beforehand."""
        ruleset = self.draft.ruleset
        stored = self.journal.record_before(ruleset.name, who, first)
        record = decode_record(stored, ruleset) if stored else None
        known: set[str | None] = set()
        rolled: list[Event] = []
        for row in map(edit, self.journal.timeline(ruleset.name, who, first)):
            events: list[Event] = []
            for move in standing_moves(row):
                aftermath = play_again(ruleset, who, record, move)
                record = aftermath.record
                events += aftermath.events
                await self.draft.pace.count_move(aftermath.events)
            known.update(event.roll.key for event in row.events if event.roll)
            rolled += events
            # History goes on showing what an undone entry did, and the note that a revision left.
            shown = row.events if row.undone or not row.moves else events
            encoded = encode_record(record, ruleset) if record else None
            self.rewrite.timeline.append(TimelineWrite.of(who, row.seq, row.moves, shown, encoded))
            if bool(shown) != bool(row.events):
                self.rewrite.retold.add(row.seq)
            await self.draft.pace.breathe()
        self.new_rolls += [
            event
            for event in rolled
            if event.roll and event.roll.source == "random" and event.roll.key not in known
        ]
        self.draft.touch(who).record = record


def standing_moves(row: TimelineRow) -> list[Move]:
    """An undo cannot take back what is simply true of the actor."""
    return [move for move in row.moves if not row.undone or move.do == "track"]


def play_again(ruleset: Ruleset[object], who: str, record: Record | None, move: Move) -> Aftermath:
    try:
        return play(ruleset, who, record, move)
    except InvalidInput as error:
        note = table_event("no_longer_fits", who, refused=True, cause=str(error))
        return Aftermath(record, [note], [])
