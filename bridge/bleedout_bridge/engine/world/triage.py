"""Runs every patient together until something changes.

A patient whose care cannot change is played ahead on a copy, to find the first round in which
anything happens to it. One real move then covers the run, and its dice fall as they did on the
copy. Healers who may stop or move on are played with their patients, a stretch at a time.
"""

from collections.abc import Collection
from typing import Any

from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.steps import TriageStep
from bleedout_rules.core import Ruleset

from ..creature import care
from ..creature.dice import MoveDice
from ..creature.draft import CreatureDraft, table_event
from ..creature.record import Record
from ..creature.time import is_at_risk
from . import time
from .draft import Draft
from .healers import (
    is_kept_from_work,
    linked_by_care,
    patients_by_healer,
    play_together,
    update_care,
    with_recovering_healers,
)

LONGEST_RUN_SECONDS = 24 * 3600


async def run_triage(draft: Draft, step: TriageStep) -> None:
    time.require_automation(draft)
    await update_care(draft)
    patients = {who: record for who, record in draft.active() if _is_patient(draft, record)}
    watched = _watched(patients, step.watch)
    _require_progress(draft, watched)
    if due := [who for who, record in patients.items() if _is_check_due(record)]:
        for who in due:
            await draft.play_step(who, {"do": "care_check"}, by_gm=True)
        return
    round_seconds = draft.ruleset.round_seconds

    # Held time has passed for the calendar and for everyone else already.
    owed = draft.held_rounds()
    await time.skip_held(draft, {who: count for who, count in owed.items() if who not in patients})
    allowances = _held_in_common(draft, {who: owed.get(who, 0) for who in patients})
    running = with_recovering_healers(draft, allowances)
    rounds, changed = await _run(draft, running, watched, held=allowances)

    if not changed:
        longest = LONGEST_RUN_SECONDS // round_seconds
        running = with_recovering_healers(draft, dict.fromkeys(patients, longest))
        more, changed = await _run(draft, running, watched)
        await time.pass_rounds(draft, more, excluded=running, by_gm=True)
        draft.change_state(clock=draft.state.clock.moved_on(more * round_seconds))
        rounds += more
    kind = "triage_stopped" if changed else "triage_uneventful"
    draft.note(table_event(kind, seconds=rounds * round_seconds))


def _is_patient(draft: Draft, record: Record) -> bool:
    if not time.time_affects(draft, record):
        return False
    return record.attendance is not None or is_at_risk(draft.ruleset, record)


def _is_check_due(record: Record) -> bool:
    """A run stops for a player's check, and the next run makes it if they have not."""
    attendance = record.attendance
    return bool(attendance and attendance.is_check_due and attendance.is_working)


def _held_in_common(draft: Draft, held: dict[str, int]) -> dict[str, int]:
    """Those who share a healer must run the same rounds, so any more than that stay held."""
    groups = [
        held.keys() & {healer, *(each.who for each in patients)}
        for healer, patients in patients_by_healer(draft.patients()).items()
    ]
    while uneven := next((each for each in groups if len({held[who] for who in each}) > 1), None):
        held = held | dict.fromkeys(uneven, min(held[who] for who in uneven))
    return {who: count for who, count in held.items() if count}


def _watched(patients: dict[str, Record], watch: list[str] | None) -> set[str]:
    chosen = {
        who: patients[who] for who in (patients if watch is None else watch) if who in patients
    }
    if not chosen:
        whom = "Nobody" if watch is None else "Nobody on the list"
        raise Rejected("conflict", f"{whom} is bleeding, dying or being treated.")
    healers = [record.attendance.job.healer for record in chosen.values() if record.attendance]
    chosen |= {who: patients[who] for who in healers if who in patients}
    for record in chosen.values():
        if record.queue:
            name = record.profile.name
            raise Rejected("conflict", f"{name} is waiting for an answer: give it first.")
    return set(chosen)


def _require_progress(draft: Draft, watched: set[str]) -> None:
    """A whole day would otherwise pass for patients whose healers will not wake."""
    for who in watched:
        record = draft.require(who)
        if is_at_risk(draft.ruleset, record) or not record.attendance:
            return
        healer = draft.require(record.attendance.job.healer)
        able = draft.ruleset.can_work(healer.creature, by_self=record.attendance.job.healer == who)
        may_work = able or time.time_affects(draft, healer)
        if may_work and not is_kept_from_work(draft.ruleset, healer):
            return
    raise Rejected("conflict", "None of these patients' healers can work: choose others first.")


async def _run(
    draft: Draft, allowances: dict[str, int], watched: set[str], held: Collection[str] = ()
) -> tuple[int, bool]:
    """Advances each by its allowance of rounds, or all to the first change. True if one changed."""

    move_for = time.moves_of(draft, "advance", by_gm=True, held=held)
    linked = linked_by_care(draft).intersection(allowances)
    rounds, changed = max(allowances.values(), default=0), False
    for who in watched.intersection(allowances) - linked:
        if first := await _round_of_change(draft, who, min(allowances[who], rounds)):
            rounds, changed = first, True

    together = {who: min(count, rounds) for who, count in allowances.items() if who in linked}
    before = {who: draft.require(who) for who in watched & linked}
    async for played in play_together(draft, together, move_for):
        after = {who: draft.require(who) for who in before}
        if any(_has_changed(draft.ruleset, before[who], after[who]) for who in before):
            rounds, changed = played, True
            break
        before = after

    for who, count in allowances.items():
        if who not in linked:
            await draft.play(who, move_for(who, min(count, rounds)))
    await update_care(draft)
    return rounds, changed


async def _round_of_change(draft: Draft, who: str, most: int) -> int | None:
    trial = CreatureDraft(draft.ruleset, who, draft.require(who))
    dice, rounds = MoveDice(who, draft.move(who, {}, asks_player=False)), 0
    while rounds < most:
        before = trial.record
        stretch = min(care.quiet_rounds(draft.ruleset, before) or most, most - rounds)
        care.advance(trial, stretch, dice)
        rounds += stretch
        await draft.budget.pause()
        if _has_changed(draft.ruleset, before, trial.record):
            return rounds
    return None


def _has_changed(ruleset: Ruleset[Any], before: Record, after: Record) -> bool:
    was, now = (set(ruleset.view(each.creature).conditions) for each in (before, after))
    for name in was ^ now:
        weight = ruleset.conditions[name].weight
        if weight == "vital" or (weight == "disabling" and name in now):
            return True
    return _situation(ruleset, after) != _situation(ruleset, before)


def _situation(ruleset: Ruleset[Any], record: Record) -> tuple[object, ...]:
    waits = bool(record.queue) or _is_check_due(record)
    return ruleset.severity(record.creature), record.attendance is None, waits
