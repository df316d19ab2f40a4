"""A healer's work on a patient: treatments take their time, and harm meanwhile spoils them.

All that a patient knows of its healer arrives in its own `assign` and `care` moves, so its
timeline replays alone. world/healers.py makes those moves.
"""

from typing import Any

from bleedout_bridge.protocol.replies import Care, CareState, Moment
from bleedout_rules.core import Dice, Healer, Ruleset, Step, Treatment, Urgency

from .draft import CreatureDraft
from .record import Attendance, Move, Record

# A healer who cannot reach first aid's target would otherwise roll for as long as time runs.
MOST_TRIES = 200
STATE_EVENTS: dict[CareState, str] = {
    "working": "care_resumes",
    "paused": "care_paused",
    "waiting": "care_waits",
}


def assign(draft: CreatureDraft, step: dict[str, Any], dice: Dice) -> None:
    """Plays an `assign` move."""
    if step["healer"] is None:
        dismiss(draft, dice)
        return
    healer, name, state = step["healer"], step["name"], step.get("state", "working")
    skill = Healer(**step["skill"])
    needed = draft.ruleset.treatment(draft.record.creature, skill, by_self=healer == draft.who)
    if needed is None:
        draft.note("care_needless", refused=True, healer=name)
        return
    _stop_work(draft, dice)
    if state != "working":
        # Care that was given by hand ends, even though this healer cannot start yet.
        _end_ongoing_job(draft, dice)
    draft.note("care_begins" if state == "working" else STATE_EVENTS[state], healer=name)
    job = Care(healer=healer, healer_name=name, state=state, task=needed.step.do, rounds_left=None)
    place, asks = step.get("place", 0), step.get("asks", False)
    _start_job(draft, Attendance(job=job, skill=skill, place=place, asks=asks), dice)


def update(draft: CreatureDraft, step: dict[str, Any], dice: Dice) -> None:
    """Plays a `care` move: the healer stops, goes back to work or has a new bonus."""
    before = draft.record.attendance
    after = _after_update(before, step)
    if before is None or after is None or after == before:
        return
    if after.job.state != before.job.state:
        draft.note(STATE_EVENTS[after.job.state], healer=step["name"])
    if not after.is_working:
        _stop_work(draft, dice)
    if after.job.rounds_left is None:
        _start_job(draft, after, dice)
    else:
        draft.change(attendance=after)


def note_treating(draft: CreatureDraft, move: Move) -> None:
    """Plays a `treat` move, which is the healer's own part in what they do for a patient."""
    step = move.step
    draft.note(step["event"], step=step["treatment"])
    if step["at"]:
        draft.change(last_try=Moment(**step["at"]))


def make_check(draft: CreatureDraft, dice: Dice) -> None:
    """Plays a `care_check` move. After an undo, the work may not be done yet."""
    attendance = draft.record.attendance
    if attendance and attendance.is_check_due and (needed := _needed(draft, attendance)):
        _finish_job(draft, attendance, needed, dice)


def dismiss(draft: CreatureDraft, dice: Dice) -> None:
    if draft.record.attendance:
        _stop_work(draft, dice)
        draft.change(attendance=None)
        draft.note("care_ends")


def coming_attendance(record: Record) -> Attendance | None:
    """Its attendance once the moves behind its prompt are played. None if they replace it."""
    attendance = record.attendance
    for move in record.queue:
        if move.do == "assign":
            return None
        if move.do == "care":
            attendance = _after_update(attendance, move.step)
    return attendance


def apply_attended(draft: CreatureDraft, step: Step, dice: Dice) -> None:
    """Plays a step; a round that ends is also a round of the healer's work."""
    attendance = draft.record.attendance
    if attendance is None:
        draft.apply(step, dice)
    elif attendance.job.rounds_left is None and step.do == attendance.job.task:
        # The same job given by hand means that someone else has taken over.
        dismiss(draft, dice)
        draft.apply(step, dice)
    elif step.do == "advance":
        advance(draft, step.model_dump()["rounds"], dice)
    else:
        _play_and_work(draft, step, 1 if step.do == "end_turn" else 0, dice)


def advance(draft: CreatureDraft, rounds: int, dice: Dice) -> None:
    while rounds:
        quiet = draft.record.attendance and quiet_rounds(draft.ruleset, draft.record)
        stretch = min(rounds, quiet or rounds)
        step = draft.ruleset.parse_step({"do": "advance", "rounds": stretch})
        _play_and_work(draft, step, stretch, dice)
        rounds -= stretch


def quiet_rounds(ruleset: Ruleset[Any], record: Record) -> int | None:
    """The first round in which the creature can change or its healer makes a check, if any."""
    attendance = record.attendance
    work_left = attendance.job.rounds_left if attendance and attendance.is_working else None
    return min(filter(None, (ruleset.quiet_rounds(record.creature), work_left)), default=None)


def _after_update(attendance: Attendance | None, step: dict[str, Any]) -> Attendance | None:
    """An undo may have taken away the healer whom the move is about."""
    if attendance is None or attendance.job.healer != step["healer"]:
        return attendance
    return attendance.updated(step["state"], Healer(**step["skill"]))


def _play_and_work(draft: CreatureDraft, step: Step, rounds: int, dice: Dice) -> None:
    before = draft.record.creature
    draft.apply(step, dice)
    attendance = draft.record.attendance
    if attendance is None:
        return
    job, needed = attendance.job, _needed(draft, attendance)
    worked = rounds if attendance.is_working else 0
    if needed is None or (job.rounds_left is None) != (needed.rounds == 0):
        _stop_work(draft, dice)
        _start_job(draft, attendance, dice)
    elif job.rounds_left is None:
        return
    elif draft.ruleset.spoils_work(before, draft.record.creature):
        if attendance.is_working or job.rounds_left < needed.rounds:
            draft.note("care_spoiled")
        _start_job(draft, attendance, dice)
    elif job.rounds_left > worked:
        left = attendance.with_job(rounds_left=job.rounds_left - worked, task=needed.step.do)
        draft.change(attendance=left)
    elif not attendance.asks or needed.rounds == 1:
        _finish_job(draft, attendance, needed, dice)
    elif not attendance.is_check_due:
        draft.note("care_check_due", healer=job.healer_name)
        draft.change(attendance=attendance.with_job(rounds_left=0))


def _finish_job(
    draft: CreatureDraft, attendance: Attendance, needed: Treatment, dice: Dice
) -> None:
    draft.apply(needed.step, dice)
    tries = attendance.tries + 1 if needed.urgency is Urgency.OUT_OF_DANGER else 0
    _start_job(draft, attendance, dice, tries)


def _needed(draft: CreatureDraft, attendance: Attendance) -> Treatment | None:
    by_self = attendance.job.healer == draft.who
    return draft.ruleset.treatment(draft.record.creature, attendance.skill, by_self=by_self)


def _start_job(draft: CreatureDraft, attendance: Attendance, dice: Dice, tries: int = 0) -> None:
    needed = _needed(draft, attendance)
    if needed is None or tries >= MOST_TRIES:
        draft.change(attendance=None)
        draft.note("care_ends")
        return
    started = attendance.with_job(task=needed.step.do, rounds_left=needed.rounds or None)
    draft.change(attendance=started.but(tries=tries))
    if needed.rounds == 0 and attendance.is_working:
        draft.apply(needed.step, dice)


def _stop_work(draft: CreatureDraft, dice: Dice) -> None:
    """Tells the rules that an ongoing job has stopped. A timed one keeps the work done so far."""
    attendance = draft.record.attendance
    if attendance and attendance.is_working and attendance.job.rounds_left is None:
        _end_ongoing_job(draft, dice)


def _end_ongoing_job(draft: CreatureDraft, dice: Dice) -> None:
    if step := draft.ruleset.leaving_step(draft.record.creature):
        draft.apply(step, dice)
