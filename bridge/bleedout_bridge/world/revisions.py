"""Undo, redo, a replaced roll and a blow recast: each edits timelines and plays them again."""

from collections.abc import Callable, Iterable
from typing import Any, NamedTuple

from bleedout_bridge.creature.dice import move_key
from bleedout_bridge.creature.record import Given, Move
from bleedout_bridge.errors import Rejected
from bleedout_bridge.protocol.replies import ApprovalPrompt, EntryKind, Settings
from bleedout_bridge.protocol.requests import Recast, Redo, ReplaceRoll, Undo
from bleedout_bridge.storage.rows import Rewrite, StoredEntry, TimelineRow
from bleedout_bridge.world import held, settings
from bleedout_bridge.world.replay import Replay
from bleedout_rules.events import Event, Roll

Revision = Undo | Redo | ReplaceRoll | Recast
Action = list[StoredEntry]
# An entry's `reversal` keeps each move that it edited under "move:<key>:<creature>".
EDITED = "move:"


class Revised(NamedTuple):
    kind: EntryKind
    target: int
    rewrite: Rewrite


async def revise(replay: Replay, request: Revision) -> Revised:
    action = _find(replay, request.seq)
    kind: EntryKind = request.type
    match request:
        case Undo() | Redo():
            undone = isinstance(request, Undo)
            entry = action[0].summary.entry
            if entry.kind in ("undo", "redo") and entry.target:
                # Taking back an undo is a redo of its target, and so on.
                undone = undone == (entry.kind == "redo")
                action = _find(replay, entry.target)
            kind = "undo" if undone else "redo"
            await _set_undone(replay, action, undone)
        case ReplaceRoll():
            await _replace_roll(replay, action, request)
        case Recast():
            await _recast(replay, action, request)
    await settings.share_options(replay.draft, list(replay.draft.touches))
    return Revised(kind, action[0].summary.entry.action, replay.rewrite)


def is_undoable(action: Action, rows: Iterable[TimelineRow]) -> bool:
    moved = any(move.do != "track" for row in rows for move in row.moves)
    return moved or any(entry.summary.reversal for entry in action)


def is_in_reach(action: Action, ruleset: str) -> bool:
    """Creatures, options and held rounds belong to the ruleset that was being played."""
    changed = {name for entry in action for name in entry.summary.reversal}
    of_any_ruleset = changed <= {"ruleset", *Settings.model_fields} and not _creatures(action)
    return of_any_ruleset or action[0].ruleset == ruleset


def _find(replay: Replay, seq: int) -> Action:
    action = replay.journal.action(seq)
    if not action:
        raise Rejected("invalid", f"This world's journal has no entry {seq}.")
    ruleset = action[0].ruleset
    if not is_in_reach(action, replay.draft.state.ruleset):
        raise Rejected(
            "conflict", f"Entry {seq} was made under {ruleset}: change back to it first."
        )
    return action


def _creatures(action: Action) -> list[str]:
    return list(dict.fromkeys(who for entry in action for who in entry.summary.who))


def _seqs(action: Action) -> list[int]:
    return [entry.summary.entry.seq for entry in action]


def _rows(replay: Replay, action: Action, who: str) -> list[TimelineRow]:
    seqs = _seqs(action)
    rows = replay.journal.timeline(action[0].ruleset, who, seqs[0], seqs[-1])
    return [row for row in rows if row.seq in seqs]


async def _set_undone(replay: Replay, action: Action, undone: bool) -> None:
    seqs, draft = _seqs(action), replay.draft
    if action[0].undone == undone:
        state = "undone already" if undone else "not undone"
        raise Rejected("conflict", f"Entry {seqs[0]} is {state}.")
    if not is_undoable(
        action, (r for who in _creatures(action) for r in _rows(replay, action, who))
    ):
        raise Rejected("conflict", f"Entry {seqs[0]} changed nothing that can be taken back.")
    replay.rewrite.undone = dict.fromkeys(seqs, undone)
    kind = "undone" if undone else "redone"
    values = _values(action, before=undone)

    if action[0].summary.entry.kind == "command":
        for who in _creatures(action):
            await replay.run(
                who, seqs[0], lambda row: row._replace(undone=undone) if row.seq in seqs else row
            )
    else:
        edits: dict[str, dict[str, dict[str, Any]]] = {}
        for name, edit in values.items():
            _, key, who = name.split(":", 2)
            edits.setdefault(who, {})[key] = edit
        for who, by_move in edits.items():
            await _edit_moves(replay, who, by_move)
    for who in list(draft.touches):
        draft.note(Event(rule="GM", kind=kind, who=who, facts={"entry": seqs[0]}))
    held.restore(draft, values)
    await settings.restore(draft, values)
    for name, expected in _values(action, before=not undone).items():
        found, _ = draft.reversal.get(name, (values[name], None))
        if found != expected and name not in held.AMOUNTS:
            raise Rejected(
                "conflict", f"A later entry changed what entry {seqs[0]} set: undo that one first."
            )
    draft.reversal.clear()
    if not draft.events:
        draft.note(Event(rule="GM", kind=f"{kind}_for_all", facts={"entry": seqs[0]}))


def _values(action: Action, before: bool) -> dict[str, Any]:
    """What it changed outside creatures' timelines, as it was before the action or after."""
    values: dict[str, Any] = {}
    for entry in reversed(action) if before else action:
        values |= {name: sides[not before] for name, sides in entry.summary.reversal.items()}
    return values


async def _replace_roll(replay: Replay, action: Action, request: ReplaceRoll) -> None:
    who, key = request.who, move_key(request.roll)
    roll = _find_roll(replay, action, request)
    given = Given(faces=tuple(request.faces), source="gm").model_dump(mode="json")
    await _edit_moves(replay, who, {key: {"roll": request.roll, "given": given}})
    faces = [", ".join(map(str, each)) for each in (roll.faces, request.faces)]
    facts: dict[str, int | str | bool] = {"purpose": roll.purpose, "old": faces[0], "new": faces[1]}
    replay.draft.note(Event(rule="GM", kind="roll_replaced", who=who, facts=facts))


def _find_roll(replay: Replay, action: Action, request: ReplaceRoll) -> Roll:
    _require_standing(action)
    events = [event for row in _rows(replay, action, request.who) for event in row.events]
    prompt = replay.draft.require(request.who).prompt
    if isinstance(prompt, ApprovalPrompt):
        events += prompt.events
    for event in events:
        if event.roll and event.roll.key == request.roll:
            return event.roll
    raise Rejected("invalid", f"Entry {request.seq} has no such roll for that creature.")


async def _recast(replay: Replay, action: Action, request: Recast) -> None:
    _require_standing(action)
    was = "damage" if request.into == "correction" else "correct"
    for who in [request.who] if request.who else _creatures(action):
        moves = [move for row in _rows(replay, action, who) for move in row.moves]
        edits = {m.key: {"recast": not m.recast} for m in moves if m.can_be_recast and m.do == was}
        if edits:
            await _edit_moves(replay, who, edits)
            replay.draft.note(Event(rule="GM", kind=f"recast_{request.into}", who=who))
    if not replay.draft.touches:
        raise Rejected(
            "conflict", f"Entry {request.seq} has nothing to turn into a {request.into}."
        )


def _require_standing(action: Action) -> None:
    if action[0].undone:
        raise Rejected("conflict", f"Entry {_seqs(action)[0]} is undone: redo it first.")


async def _edit_moves(replay: Replay, who: str, edits: dict[str, dict[str, Any]]) -> None:
    """Each edit is `{recast}` or `{roll, given}`, for the move with that key."""

    def edited(move: Move) -> Move:
        edit = edits.get(move.key)
        if edit is None:
            return move
        after, opposite = _apply_edit(move, edit)
        replay.draft.reversal[f"{EDITED}{move.key}:{who}"] = (opposite, edit)
        return after

    first = min(int(key.partition(".")[0]) for key in edits)
    await replay.run(who, first, _each_move(edited))


def _apply_edit(move: Move, edit: dict[str, Any]) -> tuple[Move, dict[str, Any]]:
    """The edited move, and the edit that would take this one back."""
    if "recast" in edit:
        return move.model_copy(update=edit), {"recast": move.recast}
    given = dict(move.given)
    old = given.pop(edit["roll"], None)
    if edit["given"]:
        given[edit["roll"]] = Given(**edit["given"])
    opposite = {"roll": edit["roll"], "given": old and old.model_dump(mode="json")}
    return move.model_copy(update={"given": given}), opposite


def _each_move(change: Callable[[Move], Move]) -> Callable[[TimelineRow], TimelineRow]:
    return lambda row: row._replace(moves=[change(move) for move in row.moves])
