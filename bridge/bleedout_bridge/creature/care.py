"""A healer's work on a patient: treatments take their time, and harm meanwhile spoils them."""

from bleedout_bridge.creature.attendance import Attendance
from bleedout_bridge.creature.case import Case
from bleedout_bridge.protocol.care import Care
from bleedout_rules.dice import Dice
from bleedout_rules.ruleset import Step
from bleedout_rules.status import BirthrightView, Healer, View

# A healer who cannot reach the target would otherwise roll for as long as time runs.
MOST_TRIES = 200


def assign(case: Case, healer: str, healer_name: str, skill: Healer, dice: Dice) -> None:
    if case.ruleset.treatment(case.record.creature, skill) is None:
        case.note("care_needless", refused=True, healer=healer_name)
        return
    _drop_job(case, dice)
    case.note("care_begins", healer=healer_name)
    _start_job(case, healer, skill, dice)


def dismiss(case: Case, dice: Dice) -> None:
    if case.record.attendance:
        _drop_job(case, dice)
        case.note("care_ends")


def apply_attended(case: Case, step: Step, dice: Dice) -> None:
    """Plays a step; a round that ends is also a round of the healer's work."""
    if case.record.attendance is None:
        case.apply(step, dice)
    elif step.do == "tend":
        dismiss(case, dice)
        case.apply(step, dice)
    elif step.do == "advance":
        advance(case, step.model_dump()["rounds"], dice)
    else:
        _play_and_work(case, step, 1 if step.do == "end_turn" else 0, dice)


def advance(case: Case, rounds: int, dice: Dice) -> None:
    while rounds:
        stretch = min(rounds, quiet_rounds(case) or rounds) if case.record.attendance else rounds
        step = case.ruleset.parse_step({"do": "advance", "rounds": stretch})
        _play_and_work(case, step, stretch, dice)
        rounds -= stretch


def quiet_rounds(case: Case) -> int | None:
    """The rounds until its next deadline or its healer's next check, if it has either."""
    deadline = case.ruleset.status(case.record.creature).deadline
    attendance = case.record.attendance
    coming = [deadline and deadline.rounds, attendance and attendance.job.rounds_left]
    return min((max(rounds, 1) for rounds in coming if isinstance(rounds, int)), default=None)


def _play_and_work(case: Case, step: Step, rounds: int, dice: Dice) -> None:
    before = case.view
    case.apply(step, dice)
    attendance = case.record.attendance
    if attendance is None:
        return
    job, skill = attendance.job, attendance.skill
    needed = case.ruleset.treatment(case.record.creature, skill)
    if needed is None or (job.rounds_left is None) != (needed.rounds == 0):
        _drop_job(case, dice)
        _start_job(case, job.healer, skill, dice)
    elif job.rounds_left is None:
        return
    elif needed.rounds > 1 and _was_harmed(before, case.view):
        case.note("care_spoiled")
        _start_job(case, job.healer, skill, dice)
    elif job.rounds_left > rounds:
        left = job.model_copy(
            update={"rounds_left": job.rounds_left - rounds, "task": needed.step.do}
        )
        case.change(attendance=attendance.model_copy(update={"job": left}))
    else:
        case.apply(needed.step, dice)
        _start_job(case, job.healer, skill, dice, attendance.tries + 1)


def _start_job(case: Case, healer: str, skill: Healer, dice: Dice, tries: int = 0) -> None:
    needed = case.ruleset.treatment(case.record.creature, skill)
    if needed is None or tries >= MOST_TRIES:
        case.change(attendance=None)
        case.note("care_ends")
        return
    job = Care(healer=healer, task=needed.step.do, rounds_left=needed.rounds or None)
    case.change(attendance=Attendance(job=job, skill=skill, tries=tries))
    if needed.rounds == 0:
        case.apply(needed.step, dice)


def _drop_job(case: Case, dice: Dice) -> None:
    attendance = case.record.attendance
    if attendance and attendance.job.task == "tend" and "dead" not in case.view.conditions:
        case.apply(case.ruleset.parse_step({"do": "tend", "heal": None}), dice)
    case.change(attendance=None)


def _was_harmed(before: View, after: View) -> bool:
    if isinstance(before, BirthrightView) and isinstance(after, BirthrightView):
        # Counted as points lost, since a sheet that shrinks a pool is no harm.
        lost = [
            (view.max_hp - view.hp, (view.max_wp or 0) - (view.wp or 0), view.lethal)
            for view in (before, after)
        ]
        return any(now > then for then, now in zip(*lost, strict=True))
    return after.hp < before.hp
