"""A creature's own copy of a move that the world makes for everyone."""

from typing import Any

from bleedout_bridge.engine.creature.record import Move, Record
from bleedout_bridge.engine.storage.world_moves import PassTime, SetOptions, SetTimeBack

SharedMove = SetOptions | PassTime | SetTimeBack


def own_copy(
    move: SharedMove, seq: int, place: int, record: Record | None, options: dict[str, Any]
) -> Move:
    """`options` are the world's once the move is made."""
    step: dict[str, Any]
    match move:
        case SetOptions():
            step = {"do": "options", "options": options}
        case PassTime():
            step = {"do": "elapse", "rounds": move.rounds}
        case SetTimeBack():
            step = {"do": "skip_held", "rounds": move.rounds}
    approval = move.approval if record and record.profile.player else "none"
    return Move(key=f"{seq}.w{place}", step=step, seed=move.seed, approval=approval)


def is_for(move: SharedMove, who: str) -> bool:
    return not (isinstance(move, PassTime) and who in move.but)
