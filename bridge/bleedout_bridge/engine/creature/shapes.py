"""A shape with hit points of its own is spent when they run out, and its true form takes the rest.

The rules never play that last loss on the shape, so it cannot go down or die of it. It waits, with
its clock stopped, until somebody changes it back. Only then does the table send what is carried
over, so until then an undo takes back everything.
"""

from collections.abc import Callable
from typing import Any

from bleedout_rules.core import Ruleset, View

from .draft import CreatureDraft
from .record import Record

LOSSES = ("damage", "correct")
KILL = {"do": "override", "fate": "kill"}


def is_living_shape(record: Record) -> bool:
    return record.profile.shape_of is not None and not record.creature.dead


def carried_over(record: Record) -> tuple[dict[str, Any], ...] | None:
    """Only the GM can kill a shape, and that is a ruling on its true form too."""
    if record.profile.shape_of and record.creature.dead:
        return (*(record.carried_over or ()), KILL)
    return record.carried_over


def view_of(ruleset: Ruleset[Any], record: Record) -> View:
    view = ruleset.view(record.creature)
    return view if record.carried_over is None else view.but(hp=0, temp_hp=0)


def perform(
    draft: CreatureDraft, step: dict[str, Any], apply: Callable[[CreatureDraft], None]
) -> None:
    """`apply` plays the step as on any other creature."""
    record, do, amount = draft.record, step["do"], step.get("amount")
    if amount and record.carried_over is not None:
        _carry_over(draft, step)
    elif amount and do in LOSSES and amount >= (left := _points_left(record, step)):
        _spend(draft)
        if amount > left:
            _carry_over(draft, step | {"amount": amount - left})
    elif do in ("sheet", "options") or step.get("fate") == KILL["fate"]:
        apply(draft)
    else:
        trial = draft.trial()
        trial.move = draft.move
        apply(trial)
        after = trial.record.creature
        # Bleeding, or a wound that passes hit points by, leaves nothing to carry over.
        if after.dead or after.hp <= 0 < record.creature.hp:
            _spend(draft)
            return
        draft.keep(trial)
        if "hp" in step.get("set", {}):
            draft.change(carried_over=None)


def _spend(draft: CreatureDraft) -> None:
    if draft.record.carried_over is None:
        draft.note("shape_spent")
        draft.change(carried_over=())


def _carry_over(draft: CreatureDraft, step: dict[str, Any]) -> None:
    draft.change(carried_over=(*(draft.record.carried_over or ()), step))
    draft.note("carried_over", step=step["do"], amount=step["amount"])


def _points_left(record: Record, step: dict[str, Any]) -> int:
    temp_hp = record.creature.temp_hp if step.get("temp_first", True) else 0
    return int(max(record.creature.hp, 0) + temp_hp)
