"""Updates each patient's record when its healer stops, falls or moves to another patient.

A healer works on one patient at a time: the one who needs them most. Among equals they finish
what they have begun, or else go to the one who was assigned first.
"""

from collections import defaultdict
from collections.abc import AsyncIterator, Callable, Iterable, Mapping
from typing import Any, NamedTuple

from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import CareState
from bleedout_bridge.protocol.steps import AssignStep
from bleedout_rules.core import Healer, Ruleset, Urgency

from ..creature import care
from ..creature.record import Attendance, Move, Record
from ..creature.time import clock_runs
from ..creature.untrained import as_healer
from .draft import Draft

MoveFor = Callable[[str, int], Move]
"""Makes the move that gives a creature so many rounds."""


class Patient(NamedTuple):
    who: str
    record: Record
    attendance: Attendance


def patients_by_healer(records: Iterable[tuple[str, Record]]) -> dict[str, list[Patient]]:
    """Each list starts with the patient whom the healer is with."""
    lists: dict[str, list[Patient]] = defaultdict(list)
    for who, record in records:
        if attendance := care.coming_attendance(record):
            lists[attendance.job.healer].append(Patient(who, record, attendance))
    for patients in lists.values():
        patients.sort(key=lambda each: each.attendance.order)
    return dict(lists)


def can_gain(record: Record) -> bool:
    """Whether a healer's time could do this patient any good."""
    return clock_runs(record) and not (record.prompt and record.prompt.kind == "death")


def is_kept_from_work(ruleset: Ruleset[Any], record: Record) -> bool:
    """Whether the game system has the healer asleep, or a waiting blow would stop them."""
    coming = record.prompt.view.conditions if record.prompt and record.prompt.view else ()
    return record.profile.helpless or any(ruleset.conditions[name].stops_healer for name in coming)


def require_skill(draft: Draft, healer: str, *, patient: str | None = None) -> Healer:
    """For a `patient`, one who is only stunned or knocked out will do: the care starts paused."""
    record, ruleset = draft.require(healer), draft.ruleset
    skill = ruleset.skill(record.creature)
    is_fit = ruleset.is_available if patient else ruleset.can_work
    if skill is None or not is_fit(record.creature, by_self=healer == patient):
        name = record.profile.name
        raise Rejected("conflict", f"{name} cannot act, or has no healing skill on its sheet.")
    return skill


async def assign_healer(
    draft: Draft, step: AssignStep, *, skill: Healer | None = None, asks: bool = False
) -> None:
    """`skill` is for a healer who has been found fit already."""
    patient = draft.require(step.who)
    if step.healer is None:
        await dismiss(draft, step.who)
        return
    skill = skill or require_skill(draft, step.healer, patient=step.who)
    healer, by_self = draft.require(step.healer), step.healer == step.who
    listed = patients_by_healer(draft.patients()).get(step.healer, [])
    others = [each for each in listed if each.who != step.who]
    if not step.queue and draft.ruleset.treatment(patient.creature, skill, by_self=by_self):
        for other in others:
            await dismiss(draft, other.who)
        others = []
    place = max((other.attendance.place + 1 for other in others), default=0)
    if step.queue or step.who not in (each.who for each in listed):
        state = "waiting" if others else _state_at_work(draft.ruleset, healer, by_self)
        fields = _about_healer(step.healer, healer, skill, state) | {"do": "assign", "place": place}
        await draft.play_step(step.who, fields | ({"asks": True} if asks else {}), by_gm=True)
    await update_care(draft)


async def dismiss(draft: Draft, patient: str) -> None:
    await draft.play_step(patient, {"do": "assign", "healer": None}, by_gm=True)


async def update_care(draft: Draft) -> None:
    """Pauses, resumes, moves on or dismisses each healer, by moves of their patients."""
    for healer, patients in patients_by_healer(draft.patients()).items():
        record = draft.present(healer)
        skill = record and draft.ruleset.skill(as_healer(draft.ruleset, record))
        if not record or not skill:
            for patient in patients:
                await dismiss(draft, patient.who)
            continue
        chosen = max(
            patients, key=lambda each: _priority(draft.ruleset, healer, record, skill, each)
        )
        at_work = _state_at_work(draft.ruleset, record, chosen.who == healer)
        # The chosen patient comes last, so that the healer leaves one before starting another.
        for patient in sorted(patients, key=lambda each: each is chosen):
            state = at_work if patient is chosen else "waiting"
            if (patient.attendance.job.state, patient.attendance.skill) != (state, skill):
                fields = _about_healer(healer, record, skill, state) | {"do": "care"}
                await draft.play_step(patient.who, fields, by_gm=True)


async def play_rounds(draft: Draft, rounds: Mapping[str, int], move_for: MoveFor) -> None:
    """Plays these rounds on these creatures, with each healer at work only while able."""
    await update_care(draft)
    linked = linked_by_care(draft)
    for who, count in rounds.items():
        if who not in linked:
            await draft.play(who, move_for(who, count))
    together = {who: count for who, count in rounds.items() if who in linked}
    async for _ in play_together(draft, together, move_for):
        pass
    await update_care(draft)


def with_recovering_healers(draft: Draft, rounds: Mapping[str, int]) -> dict[str, int]:
    """Adds their stunned healers, who would otherwise stay stunned through all of these rounds."""
    ruleset, everyone = draft.ruleset, dict(rounds)
    for healer, patients in patients_by_healer(draft.patients()).items():
        record, longest = draft.require(healer), max(rounds.get(each.who, 0) for each in patients)
        creature = as_healer(ruleset, record)
        recovers = ruleset.is_available(creature) and not ruleset.can_work(creature)
        if longest and recovers and clock_runs(record) and not record.queue:
            everyone.setdefault(healer, longest)
    return everyone


def linked_by_care(draft: Draft) -> set[str]:
    """Healers who may stop, start or move on as time passes, and their patients."""
    linked: set[str] = set()
    for healer, patients in patients_by_healer(draft.patients()).items():
        record = draft.require(healer)
        if len(patients) > 1 or record.attendance or draft.ruleset.is_ticking(record.creature):
            linked.update((healer, *(patient.who for patient in patients)))
    return linked


async def play_together(
    draft: Draft, rounds: Mapping[str, int], move_for: MoveFor
) -> AsyncIterator[int]:
    """Plays stretches that end wherever one of these can change, and yields the rounds so far."""
    played = 0
    while left := {who: count - played for who, count in rounds.items() if count > played}:
        # One who waits for an answer only queues its rounds, so they change nothing yet.
        records = [record for who in left if not (record := draft.require(who)).queue]
        quiet = [care.quiet_rounds(draft.ruleset, record) for record in records]
        stretch = min(filter(None, [*quiet, max(left.values())]))
        for who, count in left.items():
            await draft.play(who, move_for(who, min(count, stretch)))
        await update_care(draft)
        played += stretch
        yield played


def _priority(
    ruleset: Ruleset[Any], healer: str, record: Record, skill: Healer, patient: Patient
) -> tuple[int, ...]:
    """The healer works on the patient for whom this is highest."""
    by_self = patient.who == healer
    needed = ruleset.treatment(patient.record.creature, skill, by_self=by_self)
    urgency = needed.urgency if needed and can_gain(patient.record) else -1
    begun = patient.attendance.job.state != "waiting" and urgency != Urgency.LATER
    able = ruleset.can_work(record.creature, by_self=by_self)
    return able, urgency, begun, -patient.attendance.place


def _state_at_work(ruleset: Ruleset[Any], healer: Record, by_self: bool) -> CareState:
    able = ruleset.can_work(healer.creature, by_self=by_self)
    return "working" if able and not is_kept_from_work(ruleset, healer) else "paused"


def _about_healer(who: str, record: Record, skill: Healer, state: CareState) -> dict[str, Any]:
    return {"healer": who, "name": record.profile.name, "skill": skill.model_dump(), "state": state}
