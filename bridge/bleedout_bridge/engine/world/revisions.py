"""Undo, redo, a replaced roll, a recast and a withdrawal: each edits timelines and replays them."""

from collections.abc import Iterable

from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import EntryKind
from bleedout_bridge.protocol.requests import Recast, Redo, ReplaceRoll, Undo, Withdraw
from bleedout_rules.core import Event, InvalidInput, Roll, RollRequest
from bleedout_rules.core.events import Facts
from bleedout_rules.core.injuries.taking import TABLE_ROLL

from ..creature.dice import entry_of, move_key
from ..creature.injuries import drawn_by, with_first_draws
from ..creature.play import REPORTS
from ..creature.record import Given, encode_record
from ..storage.journal import Journal
from ..storage.rows import Rewrite, TimelineRow, TimelineWrite
from ..storage.world_moves import (
    EditMove,
)
from .actions import Action
from .draft import Draft
from .edits import editor, edits_in_force, is_overwritten
from .replay import Replay
from .settings import release_all_waits, release_waits
from .state import STATE_KINDS

RevisionRequest = Undo | Redo | ReplaceRoll | Recast | Withdraw


class Revision:
    """Leaves each creature's new state in the draft, and the changes to old rows in `rewrite`."""

    def __init__(self, draft: Draft, journal: Journal, request: RevisionRequest) -> None:
        self._draft = draft
        self._journal = journal
        self.request = request
        self._action = self._find(request.seq)
        self.kind: EntryKind = request.type
        self.rewrite = Rewrite()
        self.new_rolls: list[Event] = []
        self._revised: set[int] = set()
        if isinstance(request, Undo | Redo):
            undone, entry = isinstance(request, Undo), self._action.entry
            if entry.kind in ("undo", "redo") and entry.target:
                # Taking back an undo is a redo of its target, and so on.
                undone = undone == (entry.kind == "redo")
                self._action = self._find(entry.target)
            self.kind = "undo" if undone else "redo"
            self.rewrite.undone = dict.fromkeys(self._action.seqs, undone)
        self._replay = Replay(
            journal, draft.ruleset, draft.injury_data.table, draft.budget, self.rewrite.undone
        )

    @property
    def target(self) -> int:
        return self._action.entry.action

    @property
    def revised(self) -> list[int]:
        """The other actions whose outcome has changed."""
        return sorted(self._revised - {self.target})

    async def run(self) -> None:
        try:
            match self.request:
                case ReplaceRoll():
                    await self._replace_roll(self.request)
                case Recast():
                    await self._recast(self.request)
                case Withdraw():
                    await self._withdraw(self.request)
                case _:
                    await self._set_undone(self.kind == "undo")
            if self._draft.state.ruleset == self._draft.ruleset.name:
                await release_waits(self._draft, list(self._draft.changes))
        except InvalidInput as error:
            raise Rejected("invalid", str(error)) from None

    def _find(self, seq: int) -> Action:
        action = Action.find(self._journal, seq)
        if action is None:
            raise Rejected("invalid", f"This world's history has no entry {seq}.")
        if not action.can_revise_under(self._draft.ruleset.name):
            played = f'the ruleset "{action.ruleset}"'
            raise Rejected("conflict", f"That was done under {played}: change back to it first.")
        return action

    async def _set_undone(self, undone: bool) -> None:
        action, draft = self._action, self._draft
        if action.undone == undone:
            raise Rejected("conflict", f"That is {'undone already' if undone else 'not undone'}.")
        if not action.is_undoable(row for who in action.creatures for row in action.rows(who)):
            raise Rejected("conflict", "That changed nothing that can be taken back.")
        kinds: set[str] = {row.move.kind for row in action.world_moves}
        history = self._replay.world_moves([*STATE_KINDS, "edit"]) if kinds - {"time"} else []
        if undone and is_overwritten(action.world_moves, history):
            raise Rejected("conflict", "A later entry changed the same thing: undo that one first.")

        edits = edits_in_force(action.world_moves, history)
        for who in self._concerned(kinds):
            await self._play_again(who, action.seqs[0], edits.get(who, []))
        if not kinds.isdisjoint(STATE_KINDS):
            draft.state = draft.state.replayed(history)

        kind = "undone" if undone else "redone"
        facts: Facts = {"entry": action.seqs[0], "step": action.main_step}
        if kinds.isdisjoint(("settings", "options")):
            for who in list(draft.changes):
                draft.note(Event(rule="GM", kind=kind, who=who, facts=facts))
        if not draft.events:
            draft.note(Event(rule="GM", kind=f"{kind}_for_all", facts=facts))
        if "settings" in kinds and draft.state.ruleset == draft.ruleset.name:
            await release_all_waits(draft)

    def _concerned(self, kinds: set[str]) -> Iterable[str]:
        """The creatures whose timelines depend on whether the action is undone."""
        action, journal = self._action, self._journal
        if "options" in kinds:
            return journal.creatures_since(action.ruleset, action.seqs[0])
        # Undoing or redoing a setting may have released waits, which now come back.
        if "settings" in kinds:
            released = journal.creatures_in_revisions_of(self._draft.ruleset.name, self.target)
            return dict.fromkeys([*action.creatures, *released])
        return action.creatures

    async def _replace_roll(self, request: ReplaceRoll) -> None:
        who, key = request.who, move_key(request.roll)
        roll = self._find_roll(request)
        rows = self._journal.timeline(self._action.ruleset, who, entry_of(key), entry_of(key))
        was = next((m.given.get(request.roll) for r in rows for m in r.moves if m.key == key), None)
        bonus = roll.bonus if roll.added else None
        given = Given(faces=tuple(request.faces), source="gm", bonus=bonus)
        edit = EditMove(who=who, move=key, roll=request.roll, to=given, was=was)
        if roll.purpose == TABLE_ROLL:
            # A replay would roll again, as it does when an undo leaves this die too small.
            RollRequest(roll.purpose, roll.dice).resolve(request.faces, "gm")
            edit = edit.but(to=given.but(drawn=await self._drawn_after(edit)))
        await self._edit([edit])
        old, new = (", ".join(map(str, faces)) for faces in (roll.faces, request.faces))
        facts: Facts = {"purpose": roll.purpose, "old": old, "new": new}
        self._draft.note(Event(rule="GM", kind="roll_replaced", who=who, facts=facts))

    async def _drawn_after(self, edit: EditMove) -> str | None:
        async for replayed in self._replay.rows(edit.who, entry_of(edit.move), editor([edit])):
            for _, result in replayed.played:
                if name := drawn_by(result.played).get(edit.move):
                    return name
        return None

    def _find_roll(self, request: ReplaceRoll) -> Roll:
        self._require_not_undone()
        events = [event for row in self._action.rows(request.who) for event in row.events]
        if prompt := self._draft.require(request.who).prompt:
            events += prompt.events
        for event in events:
            if event.roll and event.roll.key == request.roll:
                return event.roll
        raise Rejected("invalid", "That entry has no such roll for that creature.")

    async def _recast(self, request: Recast) -> None:
        self._require_not_undone()
        was = "damage" if request.into == "correction" else "correct"
        for who in [request.who] if request.who else self._action.creatures:
            edits = [
                EditMove(who=who, move=move.key, roll=None, to=not move.recast, was=move.recast)
                for row in self._action.rows(who)
                for move in row.moves
                if move.can_be_recast and move.do == was and not move.withdrawn
            ]
            if edits:
                await self._edit(edits)
                self._draft.note(Event(rule="GM", kind=f"recast_{request.into}", who=who))
        if not self._draft.changes:
            raise Rejected("conflict", f"That entry has nothing to turn into a {request.into}.")

    async def _withdraw(self, request: Withdraw) -> None:
        action, withdrawn = self._action, set(request.who)
        if action.entry.kind != "command" or action.world_moves:
            raise Rejected("conflict", "That can only be undone for everyone at once.")
        if strangers := withdrawn.difference(action.creatures):
            raise Rejected("invalid", f'That entry did nothing to "{min(strangers)}".')
        for who in action.creatures:
            to = who in withdrawn
            edits = [
                EditMove(who=who, move=move.key, roll=None, to=to, was=not to, withdraws=True)
                for row in action.rows(who)
                for move in row.moves
                if move.do not in REPORTS and move.withdrawn != to
            ]
            if edits:
                await self._edit(edits)
                facts: Facts = {"entry": action.seqs[0], "step": action.main_step}
                kind = "undone" if to else "redone"
                # While the action is undone, this changes only whom a redo would reach.
                if not action.undone:
                    self._draft.note(Event(rule="GM", kind=kind, who=who, facts=facts))
        if not self._draft.changes:
            raise Rejected("conflict", "That is taken back for just those creatures already.")

    def _require_not_undone(self) -> None:
        if self._action.undone:
            raise Rejected("conflict", "That is undone: redo it first.")

    async def _edit(self, edits: list[EditMove]) -> None:
        for edit in edits:
            self._draft.move_world(edit)
        await self._play_again(edits[0].who, self._draft.seq, edits)

    async def _play_again(self, who: str, first: int, edits: list[EditMove]) -> None:
        ruleset, rewrite = self._draft.ruleset, self.rewrite
        first = min([first, *(entry_of(edit.move) for edit in edits)])
        known: set[str | None] = set()
        rolled: list[Event] = []
        record = self._draft.record(who)
        replayed = self._replay.rows(who, first, editor(edits))
        async for row, played, record, is_new, is_start in replayed:
            events = [event for _, result in played for event in result.events]
            known.update(event.roll.key for event in row.events if event.roll)
            rolled += events
            # History goes on showing what an undone entry did, and the note that a revision left.
            shown = row.events if row.undone or row.kind != "command" or not row.moves else events
            encoded = encode_record(record, ruleset) if record and is_start else None
            drawn = {move.key: drawn_by(result.played) for move, result in played}
            moves = with_first_draws(row.moves, drawn)
            rewrite.timeline.append(TimelineWrite.of(who, row.seq, moves, shown, encoded))
            if is_new:
                rewrite.new_rows.setdefault(row.seq, []).append(who)
            if bool(shown) != bool(row.events):
                rewrite.to_review.add(row.seq)
            if _outcome_differs(row, shown, encoded):
                self._revised.add(row.action)
        self.new_rolls += [
            event
            for event in rolled
            if event.roll and event.roll.source == "random" and event.roll.key not in known
        ]
        self._draft.put(who, record)


def _outcome_differs(row: TimelineRow, events: list[Event], record: bytes | None) -> bool:
    if row.undone or row.kind != "command" or not (events or row.events):
        return False
    return events != row.events or (record and record.decode()) != row.record
