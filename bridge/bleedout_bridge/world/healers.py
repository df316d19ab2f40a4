"""Which creature is caring for which."""

from collections.abc import Iterable

from bleedout_bridge.errors import Rejected
from bleedout_bridge.protocol.care import AssignStep
from bleedout_bridge.world.draft import Draft
from bleedout_rules.status import Healer


def require_skill(draft: Draft, healer: str) -> Healer:
    skill = _skill(draft, healer)
    if skill is None:
        name = draft.require(healer).profile.name
        raise Rejected("conflict", f"{name} cannot act, or has no healing skill on its sheet.")
    return skill


async def assign_healer(draft: Draft, step: AssignStep) -> None:
    patient = draft.require(step.who)
    if step.healer is None:
        await dismiss(draft, step.who)
        return
    skill = require_skill(draft, step.healer)
    if draft.ruleset.treatment(patient.creature, skill):
        for who, record in list(draft.in_play()):
            if (
                who != step.who
                and record.attendance
                and record.attendance.job.healer == step.healer
            ):
                await dismiss(draft, who)
    name = draft.require(step.healer).profile.name
    fields = {"do": "assign", "healer": step.healer, "name": name, "skill": skill.model_dump()}
    await draft.play(step.who, draft.move(step.who, fields, by_gm=True))


async def dismiss_unable(draft: Draft, patients: Iterable[str]) -> None:
    """Call it for all before any takes a step, so that their order does not matter."""
    for patient in patients:
        record = draft.require(patient)
        if (
            record.attendance
            and not record.queue
            and not _skill(draft, record.attendance.job.healer)
        ):
            await dismiss(draft, patient)


async def dismiss(draft: Draft, patient: str) -> None:
    await draft.play(patient, draft.move(patient, {"do": "assign", "healer": None}, by_gm=True))


def _skill(draft: Draft, healer: str) -> Healer | None:
    record = draft.record(healer)
    if record is None or not record.profile.present:
        return None
    return draft.ruleset.status(record.creature).healer
