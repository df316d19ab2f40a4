"""Runs every patient together until something changes.

Each patient is played ahead on a copy, to find the first round in which anything happens to
anyone. The real moves then cover just those rounds; their dice fall as they did on the copy.
"""

from bisect import bisect_left

from bleedout_bridge.creature import care
from bleedout_bridge.creature.case import Case, table_event
from bleedout_bridge.creature.dice import MoveDice
from bleedout_bridge.creature.record import Move, Record
from bleedout_bridge.errors import Rejected
from bleedout_bridge.protocol.care import TriageStep
from bleedout_bridge.world import held, time
from bleedout_bridge.world.draft import Draft
from bleedout_bridge.world.healers import dismiss_unable

LONGEST_RUN_SECONDS = 24 * 3600


async def run_triage(draft: Draft, step: TriageStep) -> None:
    time.require_automation(draft)
    patients = {who: record for who, record in draft.in_play() if _is_patient(draft, record)}
    watched = _watched(patients, step.watch)
    await dismiss_unable(draft, patients)
    round_seconds = draft.ruleset.round_seconds

    # Held time has passed for the calendar and for everyone else already.
    owed = draft.state.held_rounds
    rounds, changed = await _run(
        draft, {who: owed[who] for who in patients if who in owed}, watched
    )
    spent = {who: min(n, rounds) if who in patients else n for who, n in owed.items()}
    held.spend_rounds(draft, spent)

    if not changed:
        longest = LONGEST_RUN_SECONDS // round_seconds
        more, changed = await _run(draft, dict.fromkeys(patients, longest), watched)
        await time.pass_rounds(draft, more, but=patients, by_gm=True)
        draft.change_state(clock=draft.state.clock.moved_on(more * round_seconds))
        rounds += more
    kind = "triage_stopped" if changed else "triage_uneventful"
    draft.note(table_event(kind, seconds=rounds * round_seconds))


def _is_patient(draft: Draft, record: Record) -> bool:
    if not time.feels_time(draft, record):
        return False
    return record.attendance is not None or time.is_at_risk(draft, record)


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


async def _run(draft: Draft, allowances: dict[str, int], watched: set[str]) -> tuple[int, bool]:
    """Advances each by its allowance of rounds, or all to the first change. Says which it was."""
    rounds, changed = max(allowances.values(), default=0), False
    for who in watched.intersection(allowances):
        if first := await _round_of_change(draft, who, min(allowances[who], rounds)):
            rounds, changed = first, True
    await time.advance(draft, {who: min(n, rounds) for who, n in allowances.items()}, by_gm=True)
    return rounds, changed


async def _round_of_change(draft: Draft, who: str, most: int) -> int | None:
    case = Case(draft.ruleset, who, draft.require(who))
    move = draft.move(who, {}, asks_player=False)
    dice, rounds = MoveDice(who, move), 0
    while rounds < most:
        before = case.trial()
        stretch = min(care.quiet_rounds(case) or most, most - rounds)
        care.advance(case, stretch, dice)
        await draft.pace.breathe()
        if _has_changed(before, case):
            return rounds + _first_changed_round(before, stretch, move)
        rounds += stretch
    return None


def _first_changed_round(before: Case, stretch: int, move: Move) -> int:
    """Nothing is rolled before a stretch's last round, but steady bleeding may cross a line."""

    def changes_within(rounds: int) -> bool:
        trial = before.trial()
        care.advance(trial, rounds, MoveDice(before.who, move))
        return _has_changed(before, trial)

    return bisect_left(range(stretch), True, lo=1, key=changes_within)


def _has_changed(before: Case, after: Case) -> bool:
    gained = set(after.view.conditions).difference(before.view.conditions)
    return "unconscious" in gained or _standing(after) != _standing(before)


def _standing(case: Case) -> tuple[object, ...]:
    status, attendance = case.ruleset.status(case.record.creature), case.record.attendance
    grave = {"bleeding", "dying", "dead", "stable"}.intersection(case.view.conditions)
    return status.severity, grave, attendance is None
