"""A shape with hit points of its own ends when they do, and its true form takes what is left.

The rules never play that blow on the shape, so it cannot go down or die of it. The table changes
the actor back, and sends the steps that are carried over.
"""

from typing import Any

from .draft import CreatureDraft
from .record import Record

LOSSES = ("damage", "correct")


def carries_over(record: Record, step: dict[str, Any]) -> bool:
    if not (record.profile.shape and step.get("amount")):
        return False
    is_last = step["do"] in LOSSES and step["amount"] >= _points_left(record, step)
    return is_last or record.carried_over is not None


def carry_over(draft: CreatureDraft, step: dict[str, Any]) -> None:
    carried = draft.record.carried_over
    if carried is not None:
        draft.change(carried_over=(*carried, step))
        draft.note("carried_over", step=step["do"], amount=step["amount"])
        return
    left_over = step["amount"] - _points_left(draft.record, step)
    draft.note("shape_ended", amount=step["amount"])
    draft.change(carried_over=())
    if left_over:
        carry_over(draft, step | {"amount": left_over})


def _points_left(record: Record, step: dict[str, Any]) -> int:
    temp_hp = record.creature.temp_hp if step.get("temp_first", True) else 0
    return int(max(record.creature.hp, 0) + temp_hp)
