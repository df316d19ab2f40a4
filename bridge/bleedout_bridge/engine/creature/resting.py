"""A game system's rests and the GM's downtime, so that no day is rested twice.

Times are world time. A night counts towards downtime that covers it, or that is within a day of it.
"""

from typing import Any

from bleedout_bridge.protocol.steps import RestPlan
from bleedout_rules.core import Dice, Event, Healer, Step, limits
from bleedout_rules.core.context import Outcome
from bleedout_rules.core.rests import DAY_HOURS, NIGHT_HOURS, days_in

from . import care
from .draft import CreatureDraft
from .record import Move

DAY_SECONDS = DAY_HOURS * 3600


def sleep(draft: CreatureDraft, move: Move, dice: Dice) -> None:
    ruleset, fields = draft.ruleset, move.step
    hours, activity = fields.get("hours", NIGHT_HOURS), fields.get("activity", "rest")
    days = days_in(hours)
    counted = _take_from_downtime(draft, fields["now"], days)
    if counted and counted == days:
        return
    step = ruleset.sleep_step(
        hours - counted * DAY_HOURS,
        fields.get("long", True) and not counted,
        activity,
        _carer(move),
        **ruleset.plan_choices(_choices(draft, move)),
    )
    is_needed = "rest" in ruleset.steps_that_apply(draft.record.creature)
    if step is None:
        if is_needed:
            draft.note("rest_under_a_night")
        return
    if is_needed and activity != "rest" and activity in ruleset.manifest.resting.activities:
        draft.note(f"planned_{activity}")
    if is_needed and fields.get("lacks_carer"):
        draft.note("rest_without_carer")
    outcome = _rest(draft, step, days - counted, dice, counted)
    if not outcome.refused:
        care.dismiss(draft, dice)
        _remember_nights(draft, move, outcome.stopped_on_day or days - counted)


def rest_in_downtime(draft: CreatureDraft, move: Move, dice: Dice) -> int | None:
    """Returns the day of the downtime on which the rest went wrong, if it did."""
    record, since, days = draft.record, move.step["since"], move.step["days"]
    nights = _nights_from(draft, since)
    hours = [record.night_hours.get(night, NIGHT_HOURS) for night in nights[:days]]
    slept, whole_days = len(hours), hours.count(DAY_HOURS)
    _note_counted(draft, slept)
    care.dismiss(draft, dice)
    _keep_nights(draft, nights[slept:], record.night_hours)
    earlier = _days_of_downtime_ending(draft, since)
    draft.change(downtime_end=since + days * DAY_SECONDS, downtime_days=earlier + days)
    step = draft.ruleset.rest_step(
        days - whole_days,
        move.step["activity"],
        _carer(move),
        slept - whole_days,
        hours_slept=sum(hours) - whole_days * DAY_HOURS,
        **_choices(draft, move),
    )
    stopped_on_day = _rest(draft, step, days - slept, dice, slept).stopped_on_day if step else None
    return stopped_on_day and stopped_on_day + slept


def _carer(move: Move) -> Healer | None:
    return Healer(**move.step["carer"]) if move.step.get("carer") else None


def _choices(draft: CreatureDraft, move: Move) -> dict[str, Any]:
    offered = (field.name for field in draft.ruleset.manifest.resting.choices)
    return {name: move.step[name] for name in offered if name in move.step}


def _note_counted(draft: CreatureDraft, nights: int) -> None:
    if nights == 1:
        draft.note("night_counted")
    elif nights:
        draft.note("nights_counted", count=nights)


def _rest(draft: CreatureDraft, step: Step, days: int, dice: Dice, counted: int) -> Outcome[Any]:
    """Injuries heal by the table's days, whatever the ruleset's step counts."""
    told = len(draft.events)
    if draft.record.creature.injuries:
        step = step.but(injury_days=days)
    outcome = draft.apply(step, dice)
    draft.events[told:] = [_days_later(event, counted) for event in draft.events[told:]]
    return outcome


def _days_later(event: Event, counted: int) -> Event:
    """The rules count from the step's first day, which comes after the days already counted."""
    day = event.facts.get("day")
    return event.but(facts=event.facts | {"day": day + counted}) if isinstance(day, int) else event


def _days_of_downtime_ending(draft: CreatureDraft, now: float) -> int:
    end = draft.record.downtime_end
    return draft.record.downtime_days if end is not None and abs(now - end) <= DAY_SECONDS else 0


def _take_from_downtime(draft: CreatureDraft, now: float, days: int) -> int:
    """How many of a rest's days the downtime that has just ended has given already."""
    counted = min(days, _days_of_downtime_ending(draft, now))
    if days:
        draft.change(downtime_end=None, downtime_days=1)
    _note_counted(draft, counted)
    return counted


def _remember_nights(draft: CreatureDraft, move: Move, days: int) -> None:
    """Each of a longer rest's days is kept as the time at which it begins."""
    start, hours = move.step["now"], int(move.step.get("hours", NIGHT_HOURS))
    earlier = _nights_from(draft, move.step["since"])
    if hours >= DAY_HOURS:
        start = move.step.get("began", start)
        start = max(start, earlier[-1] + DAY_SECONDS) if earlier else start
    new = {start + day * DAY_SECONDS: min(hours, DAY_HOURS) for day in range(days)}
    nights = tuple(sorted({*earlier, *new}))[-limits.DAYS :]
    _keep_nights(draft, nights, draft.record.night_hours | new)


def _keep_nights(draft: CreatureDraft, nights: tuple[float, ...], hours: dict[float, int]) -> None:
    unusual = {each: hours[each] for each in nights if hours.get(each, NIGHT_HOURS) != NIGHT_HOURS}
    draft.change(nights=nights, night_hours=unusual)


def remember_plan(draft: CreatureDraft, move: Move) -> None:
    draft.change(
        rest_plan=RestPlan(**move.step["plan"]), left_out_of_downtime=move.step["left_out"]
    )


def interrupt(draft: CreatureDraft, do: str) -> None:
    """After a fight the next rest counts separately, however little time has passed."""
    if not draft.record.nights and draft.record.downtime_end is None:
        return
    rule = draft.ruleset.rules.get(do)
    if do in ("damage", "start_turn") or (rule and rule.follows == "exerted"):
        draft.change(nights=(), night_hours={}, downtime_end=None, downtime_days=1)


def _nights_from(draft: CreatureDraft, since: float) -> tuple[float, ...]:
    nights = draft.record.nights
    just_before = [night for night in nights if since - DAY_SECONDS < night <= since]
    return (*just_before[-1:], *(night for night in nights if night > since))
