"""A healer's own choice of treatment, as a player makes it.

Every refusal is an event of the healer's, so that none tells anything of the patient.
"""

from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import Moment
from bleedout_bridge.protocol.steps import AssignStep, TreatStep
from bleedout_rules.core import Healer, RollRequest, Treatment
from bleedout_rules.core.events import RollSource
from bleedout_rules.core.offers import first_roll

from ..creature.draft import table_event
from ..creature.record import Given, Record
from ..creature.untrained import as_healer
from .draft import Draft
from .healers import assign_healer, dismiss, is_kept_from_work, patients_by_healer
from .table_rolls import bonus_of, is_beyond_belief


class CannotTreat(Exception):
    """Raised with the kind of the event that says why, before anything has changed."""


async def treat(draft: Draft, step: TreatStep, by_player: bool) -> None:
    try:
        if step.patient is None:
            await _stop(draft, step.who)
        else:
            await _treat(draft, step, step.patient, by_player)
    except CannotTreat as refusal:
        draft.note(table_event(str(refusal), step.who, refused=True))


async def _stop(draft: Draft, healer: str) -> None:
    draft.require(healer)
    patients = patients_by_healer(draft.patients()).get(healer)
    if not patients:
        raise CannotTreat("treats_nobody")
    await _tell(draft, healer, "treat_stopped", patients[0].attendance.job.task)
    await _leave_patients(draft, healer)


async def _treat(draft: Draft, step: TreatStep, who: str, by_player: bool) -> None:
    skill = _skill(draft, step)
    patient = draft.present(who)
    if patient is None or not patient.profile.tracked:
        raise CannotTreat("treatment_needless")
    treatment, check = _chosen(draft, step, patient, skill)
    attendance = patient.attendance
    is_due = attendance and attendance.is_check_due and attendance.job.healer == step.who
    if not is_due and (treatment.rounds != 1 or step.keep_trying):
        await _start_work(draft, step, who, skill, by_player)
        return

    given = _given(step, check, by_player)
    if is_due:
        await _tell(draft, step.who, "treat_tried", treatment.step.do)
        fields = {"do": "care_check"}
    else:
        now = _use_round(draft, step.who) if by_player else None
        await _tell(draft, step.who, "treat_tried", treatment.step.do, now)
        await _leave_patients(draft, step.who)
        fields = treatment.step.model_dump(mode="json", exclude_unset=True)
    move = draft.move(who, fields, by_gm=not by_player)
    await draft.play(who, move.with_roll(check.purpose, given) if check and given else move)


def _skill(draft: Draft, step: TreatStep) -> Healer:
    healer, ruleset = draft.require(step.who), draft.ruleset
    is_fit = ruleset.can_work(healer.creature, by_self=step.who == step.patient)
    if not is_fit or is_kept_from_work(ruleset, healer):
        raise CannotTreat("healer_unfit")
    skill = ruleset.skill(as_healer(ruleset, healer))
    if skill is None:
        raise CannotTreat("healer_unskilled")
    return skill


def _chosen(
    draft: Draft, step: TreatStep, patient: Record, skill: Healer
) -> tuple[Treatment, RollRequest | None]:
    """An NPC's DCs pick nothing, or a player could find them out by guessing."""
    ruleset, creature = draft.ruleset, patient.creature
    dc = step.dc if patient.profile.player else None
    by_self = step.who == step.patient
    for treatment in [] if creature.dead else ruleset.treatments(creature, skill, by_self):
        if step.treatment in (None, treatment.step.do):
            check = first_roll(ruleset, creature, treatment.step)
            if dc in (None, check and check.target):
                return treatment, check
    raise CannotTreat("treatment_needless")


async def _start_work(
    draft: Draft, step: TreatStep, who: str, skill: Healer, by_player: bool
) -> None:
    if step.faces is not None or step.total is not None:
        raise Rejected("invalid", "This treatment takes time, and its roll comes at the end.")
    patient = draft.require(who)
    if patient.attendance:
        raise CannotTreat("patient_attended")
    treatment = draft.ruleset.treatment(patient.creature, skill, by_self=step.who == who)
    if treatment is None:
        raise CannotTreat("treatment_needless")
    if treatment.rounds == 1 and by_player and step.who in draft.state.clock.combatants:
        raise CannotTreat("tries_on_own_turn")
    await _tell(draft, step.who, "treat_began", treatment.step.do)
    asks = by_player and draft.state.settings.rolls == "players"
    assign = AssignStep(do="assign", who=who, healer=step.who)
    await assign_healer(draft, assign, skill=skill, asks=asks)


def _given(step: TreatStep, check: RollRequest | None, by_player: bool) -> Given | None:
    if step.faces is None and step.total is None:
        return None
    if check is None:
        raise Rejected("invalid", "This treatment has no roll.")
    bonus = bonus_of(step, check.dice)
    if by_player and is_beyond_belief(step, check.bonus):
        raise CannotTreat("total_too_high")
    source: RollSource = "player" if by_player else "gm"
    # Bad faces are refused now, even if the patient's move must wait behind a prompt.
    return Given(faces=check.resolve(step.faces or (), source).faces, source=source, bonus=bonus)


def _use_round(draft: Draft, healer: str) -> Moment:
    """A try is the healer's action for a round, or a player could click until it worked."""
    clock, last = draft.state.clock, draft.require(healer).last_try
    now = Moment(time=clock.time or 0, rounds={id: at.round for id, at in clock.combats.items()})
    is_same_round = last and last.rounds == now.rounds
    if last and is_same_round and abs(now.time - last.time) < draft.ruleset.round_seconds:
        raise CannotTreat("already_tried")
    return now


async def _leave_patients(draft: Draft, healer: str) -> None:
    for patient in patients_by_healer(draft.patients()).get(healer, []):
        await dismiss(draft, patient.who)


async def _tell(
    draft: Draft, healer: str, event: str, treatment: str, at: Moment | None = None
) -> None:
    fields = {"do": "treat", "event": event, "treatment": treatment, "at": at and at.model_dump()}
    await draft.play_step(healer, fields)
