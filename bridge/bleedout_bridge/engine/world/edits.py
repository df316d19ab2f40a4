"""Which of the world's moves overwrite each other, and how an edit changes a creature's move."""

from collections.abc import Hashable, Iterable

from ..creature.record import Move
from ..storage.world_moves import (
    EditMove,
    SetInjuries,
    SetOptions,
    SetRuleset,
    SetSettings,
    WorldRow,
)
from .replay import Edit


def _subjects(row: WorldRow) -> set[Hashable]:
    """The things that a move sets. A later move that sets one of them overwrites it."""
    match row.move:
        case SetSettings():
            return {("setting", name) for name in row.move.values}
        case SetOptions():
            return {(row.ruleset, name) for name in row.move.values}
        case SetRuleset() | SetInjuries():
            return {row.move.kind}
        case EditMove():
            return {(row.move.who, row.move.move, row.move.roll, row.move.withdraws)}
    return set()


def is_overwritten(own: list[WorldRow], history: Iterable[WorldRow]) -> bool:
    subjects = {subject for row in own for subject in _subjects(row)}
    later = (row for row in history if row.seq > own[-1].seq and not row.undone)
    return any(not subjects.isdisjoint(_subjects(row)) for row in later)


def edits_in_force(own: list[WorldRow], history: list[WorldRow]) -> dict[str, list[EditMove]]:
    """For each thing that these moves edit: the last edit not undone, or else its first value."""
    subjects = {subject for row in own for subject in _subjects(row)}
    in_force: dict[Hashable, EditMove] = {}
    for row in history:
        if isinstance(row.move, EditMove) and _subjects(row) <= subjects:
            (subject,) = _subjects(row)
            in_force.setdefault(subject, row.move.but(to=row.move.was))
            if not row.undone:
                in_force[subject] = row.move
    by_creature: dict[str, list[EditMove]] = {}
    for edit in in_force.values():
        by_creature.setdefault(edit.who, []).append(edit)
    return by_creature


def editor(edits: list[EditMove]) -> Edit:
    by_move = {edit.move: edit for edit in edits}

    def edited(move: Move) -> Move:
        edit = by_move.get(move.key)
        if edit is None:
            return move
        if edit.withdraws:
            return move.but(withdrawn=edit.to)
        if edit.roll is None:
            return move.but(recast=edit.to)
        others = {roll: given for roll, given in move.given.items() if roll != edit.roll}
        return move.but(given=others | {edit.roll: edit.to} if edit.to else others)

    return edited
