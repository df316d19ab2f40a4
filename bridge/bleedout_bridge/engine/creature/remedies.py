"""A rest that fell short is kept, so that the GM can have it played again with its remedy.

It is played again in its own place, so no day counts twice and no more time passes.
"""

from collections.abc import Sequence

from bleedout_bridge.protocol.replies import RemedyOffer
from bleedout_bridge.protocol.steps import RestPlan
from bleedout_rules.core import Dice, Event
from bleedout_rules.core.rests import COMMON_REMEDIES, STABILISING, Remedy

from . import resting
from .dice import entry_of
from .draft import CreatureDraft, sheet_changes
from .record import FailedRest, Move, Record, RestedSoFar

RESTS = {"slept": resting.sleep, "downtime": resting.rest_in_downtime}


def rest(draft: CreatureDraft, move: Move, dice: Dice) -> None:
    before, told = draft.record, len(draft.events)
    RESTS[move.do](draft, move, dice)
    failed = _as_failed(draft, before, move, draft.events[told:])
    if failed or draft.record.failed_rest:
        draft.change(failed_rest=failed)


def remedy_rest(draft: CreatureDraft, move: Move, dice: Dice) -> None:
    failed, ruleset = draft.record.failed_rest, draft.ruleset
    if failed is None or failed.remedy.name != move.step["remedy"]:
        draft.note("no_rest_to_remedy", refused=True)
        return
    _take_back(draft, failed, dice)
    remedy, fields = failed.remedy, dict(failed.step)
    if remedy.stabilises:
        draft.apply(ruleset.parse_step({"do": "override", "fate": "stabilise"}), dice)
    if remedy.activity:
        fields["activity"] = remedy.activity
        plan = draft.record.rest_plan or RestPlan()
        draft.change(rest_plan=plan.but(activity=remedy.activity))
    if fields["do"] == "slept" and remedy.hours > fields.get("hours", 0):
        fields["hours"] = remedy.hours
    rest(draft, move.but(step=fields), dice)


def remedy_offer(record: Record) -> RemedyOffer | None:
    failed = record.failed_rest
    if failed is None or record.queue or not record.profile.tracked:
        return None
    return RemedyOffer(name=failed.remedy.name, seq=failed.seq, cause=failed.cause)


def _as_failed(
    draft: CreatureDraft, before: Record, move: Move, events: Sequence[Event]
) -> FailedRest | None:
    for event in events:
        if remedy := _remedy_for(draft, event):
            is_same = draft.record.creature == before.creature
            return FailedRest(
                remedy=remedy,
                cause=event,
                seq=entry_of(move.key),
                step=move.step,
                creature=None if is_same else draft.ruleset.dump(before.creature),
                rested=RestedSoFar(**{n: getattr(before, n) for n in RestedSoFar.model_fields}),
            )
    return None


def _remedy_for(draft: CreatureDraft, event: Event) -> Remedy | None:
    if event.refused and draft.ruleset.is_at_risk(draft.record.creature):
        return STABILISING
    return draft.ruleset.remedies.get(event.kind) or COMMON_REMEDIES.get(event.kind)


def _take_back(draft: CreatureDraft, failed: FailedRest, dice: Dice) -> None:
    """The sheet stays as it is now, since mending an ability may itself have changed it."""
    ruleset = draft.ruleset
    draft.change(**dict(failed.rested))
    if failed.creature is None:
        return
    now, then = ruleset.sheet(draft.record.creature), ruleset.load(failed.creature)
    draft.change(creature=then)
    draft.note("rest_replayed")
    if changed := sheet_changes(ruleset.sheet(then), now):
        draft.apply(ruleset.parse_step({"do": "sheet", "sheet": changed}), dice)
