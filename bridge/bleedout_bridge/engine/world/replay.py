"""Plays a creature's timeline again from some entry on, with the dice that it had."""

from bisect import bisect_left, bisect_right
from collections.abc import AsyncIterator, Callable, Iterable, Iterator, Mapping
from functools import partial
from itertools import chain, groupby
from typing import Any, NamedTuple

from bleedout_rules.core import InvalidInput, Ruleset

from ..creature.dice import entry_of
from ..creature.draft import InjuryTables, table_event
from ..creature.play import REPORTS, MoveResult, play
from ..creature.record import Move, Record, decode_record
from ..creature.time import time_affects
from ..storage.journal import LATEST, Journal
from ..storage.rows import TimelineRow
from ..storage.world_moves import SetOptions, SharedMove, WorldRow
from .answers import Answers
from .budget import Budget

Edit = Callable[[Move], Move]
CARRY_OPTIONS = ("add", "track", "options")
LONGEST_STORED_QUEUE = 20


class ReplayedRow(NamedTuple):
    row: TimelineRow
    played: list[tuple[Move, MoveResult]]
    record: Record | None
    is_new: bool
    """The entry had no row for this creature before."""
    is_start: bool
    """A later replay could start from this record, which is therefore worth storing."""


class Replay:
    def __init__(
        self,
        journal: Journal,
        ruleset: Ruleset[Any],
        tables: InjuryTables,
        budget: Budget,
        undone: Mapping[int, bool],
    ) -> None:
        """`undone` has the entries that are about to be undone (True) or redone (False)."""
        self._journal = journal
        self._ruleset = ruleset
        self._tables = tables
        self._budget = budget
        self._undone = undone
        self._option_seqs: list[int] = []
        self._options = [ruleset.parse_options({})]
        for row in self.world_moves(["options"]):
            if isinstance(row.move, SetOptions) and row.ruleset == ruleset.name and not row.undone:
                self._option_seqs.append(row.seq)
                self._options.append(self._options[-1] | row.move.values)

    def world_moves(
        self, kinds: Iterable[str], first: int = 1, last: int = LATEST
    ) -> list[WorldRow]:
        rows = self._journal.world_moves(kinds, first, last)
        return [row._replace(undone=self._undone.get(row.seq, row.undone)) for row in rows]

    async def rows(
        self, who: str, first: int, edit: Edit = lambda move: move
    ) -> AsyncIterator[ReplayedRow]:
        """Each row as it now comes out. `edit` may change each move beforehand."""
        last, stored = self._journal.replay_start(self._ruleset.name, who, first)
        record = decode_record(stored, self._ruleset) if stored else None
        rows = []
        for row in self._journal.timeline(self._ruleset.name, who, last + 1):
            moves = list(map(edit, row.moves))
            rows.append(row._replace(moves=moves, undone=self._undone.get(row.seq, row.undone)))
            await self._budget.pause()
        all_moves = {move.key: move for row in rows for move in row.moves}
        answers = Answers(
            chain(self._moves_while_waiting(who, record, last), all_moves.values()),
            partial(self._is_taken_back, who, all_moves),
        )

        for row in rows:
            async for missed in self._play_missed(who, record, range(last + 1, row.seq), answers):
                record = missed.record
                yield missed
            replayed = await self._play_row(who, record, row, answers)
            record, last = replayed.record, row.seq
            yield replayed
        async for missed in self._play_missed(who, record, range(last + 1, LATEST), answers):
            yield missed

    def _moves_while_waiting(self, who: str, record: Record | None, last: int) -> Iterator[Move]:
        """Up to the entry `last`. An answer that is undone there still belongs to its prompt."""
        if record and record.queue:
            first = min(entry_of(move.key) for move in record.queue)
            for row in self._journal.timeline(self._ruleset.name, who, first, last):
                yield from row.moves

    async def _play_missed(
        self, who: str, record: Record | None, entries: range, answers: Answers
    ) -> AsyncIterator[ReplayedRow]:
        for row in self._missed_rows(who, record, entries):
            # An undone entry gets its row too, so that a redo finds it.
            if any(self._play(who, record, move).record != record for move in row.moves):
                replayed = await self._play_row(who, record, row, answers)
                record = replayed.record
                yield replayed._replace(is_new=True)
            await self._budget.pause()

    async def _play_row(
        self, who: str, record: Record | None, row: TimelineRow, answers: Answers
    ) -> ReplayedRow:
        if row.kind != "command":
            # The GM has seen this revision's outcome, so older answers no longer apply.
            answers.early.clear()
        played = []
        for move in self._moves_in_force(row):
            if move.do == "answer":
                answers.before_answer(move, record)
            due: Move | None = move
            while due:
                result = self._play(who, record, due)
                played.append((due, result))
                answers.after_move(due, record, result.record)
                record = result.record
                await self._budget.count_move(result.events)
                due = answers.take(record)
        # Storing a long queue in each row would cost the square of its length.
        is_start = not answers.early and len(record.queue if record else ()) <= LONGEST_STORED_QUEUE
        return ReplayedRow(row, played, record, is_new=False, is_start=is_start)

    def _play(self, who: str, record: Record | None, move: Move) -> MoveResult:
        try:
            return play(self._ruleset, who, record, move, self._tables)
        except InvalidInput as error:
            note = table_event("no_longer_fits", who, refused=True, step=move.do, cause=str(error))
            return MoveResult(record, [note], [])

    def _missed_rows(
        self, who: str, record: Record | None, entries: range
    ) -> Iterator[TimelineRow]:
        """The rows that the creature would have for the world's moves between two of its own."""
        if record is None or not entries:
            return
        kinds = ["options"]
        if record.held_rounds or time_affects(self._ruleset, record):
            kinds += ["time", "time_back"]
        rows = self.world_moves(kinds, entries[0], entries[-1])
        ours = (row for row in rows if row.ruleset == self._ruleset.name)
        for seq, group in groupby(ours, key=lambda row: row.seq):
            entry = list(group)
            options = self._options[bisect_right(self._option_seqs, seq)]
            moves = [
                row.move.own_copy(seq, row.place, record, options)
                for row in entry
                if isinstance(row.move, SharedMove) and row.move.is_for(who)
            ]
            yield TimelineRow(
                seq, moves, [], None, entry[0].undone, entry[0].action, "command", None
            )

    def _moves_in_force(self, row: TimelineRow) -> list[Move]:
        """Those that are not undone, each with the options that the world now has there."""
        # The moves that an undo or a redo made count only until it is itself reversed.
        lapsed = row.kind in ("undo", "redo") and row.moves and row.target
        if row.undone or (lapsed and self._is_undone(lapsed) != (row.kind == "undo")):
            moves = [move for move in row.moves if move.do in REPORTS]
        else:
            moves = [move for move in row.moves if not move.withdrawn]
        earliest = bisect_left(self._option_seqs, row.seq)
        version = bisect_right(self._option_seqs, row.seq)
        for place, move in reversed(list(enumerate(moves))):
            if move.do in CARRY_OPTIONS:
                moves[place] = move.but(step=move.step | {"options": self._options[version]})
            if move.do == "options":
                version = max(earliest, version - 1)
        return moves

    def _is_taken_back(self, who: str, replayed: Mapping[str, Move], key: str) -> bool:
        seq = entry_of(key)
        if self._is_undone(seq):
            return True
        if key in replayed:
            return replayed[key].withdrawn
        rows = self._journal.timeline(self._ruleset.name, who, seq, seq)
        return any(move.key == key and move.withdrawn for row in rows for move in row.moves)

    def _is_undone(self, seq: int) -> bool:
        return self._undone[seq] if seq in self._undone else self._journal.is_undone(seq)
