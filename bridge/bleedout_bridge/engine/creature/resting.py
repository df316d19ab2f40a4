"""A game system's nights and the GM's downtime, so that no night is rested twice.

Times are world time. A night counts towards downtime that covers it, or that is within a day of it.
"""

from typing import Any

from bleedout_bridge.protocol.steps import RestPlan
from bleedout_rules.core import Dice, Event, Healer, Step
from bleedout_rules.core.ruleset import Outcome

from . import care
from .draft import CreatureDraft
from .record import Move

DAY_SECONDS = 24 * 3600


def sleep(draft: CreatureDraft, move: Move, dice: Dice) -> None:
    now, downtime_end = move.step["now"], draft.record.downtime_end
    draft.change(downtime_end=None)
    if downtime_end is not None and abs(now - downtime_end) <= DAY_SECONDS:
        draft.note("night_counted")
    elif (night := draft.ruleset.night_step()) and not _rest(draft, night, 1, dice).refused:
        care.dismiss(draft, dice)
        draft.change(nights=tuple(sorted({*_nights_from(draft, move.step["since"]), now})))


def rest_in_downtime(draft: CreatureDraft, move: Move, dice: Dice) -> int | None:
    """Returns the day of the downtime on which the rest went wrong, if it did."""
    since, days = move.step["since"], move.step["days"]
    nights = _nights_from(draft, since)
    slept = min(len(nights), days)
    if slept:
        draft.note("night_counted")
    care.dismiss(draft, dice)
    draft.change(nights=nights[slept:], downtime_end=since + days * DAY_SECONDS)
    carer = move.step["carer"] and Healer(**move.step["carer"])
    offered = (field.name for field in draft.ruleset.manifest.resting.choices)
    choices = {name: move.step[name] for name in offered if name in move.step}
    step = draft.ruleset.rest_step(days, move.step["activity"], carer, slept, **choices)
    told = len(draft.events)
    stopped_on_day = _rest(draft, step, days - slept, dice).stopped_on_day if step else None
    draft.events[told:] = [_days_later(event, slept) for event in draft.events[told:]]
    return stopped_on_day and stopped_on_day + slept


def _rest(draft: CreatureDraft, step: Step, days: int, dice: Dice) -> Outcome[Any]:
    """Injuries heal by the table's days, whatever the ruleset's step counts."""
    return draft.apply(step.but(injury_days=days) if draft.record.creature.injuries else step, dice)


def _days_later(event: Event, nights: int) -> Event:
    """The rules count from the step's first day, which comes after the nights already slept."""
    day = event.facts.get("day")
    return event.but(facts=event.facts | {"day": day + nights}) if isinstance(day, int) else event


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
        draft.change(nights=(), downtime_end=None)


def _nights_from(draft: CreatureDraft, since: float) -> tuple[float, ...]:
    nights = draft.record.nights
    just_before = [night for night in nights if since - DAY_SECONDS < night <= since]
    return (*just_before[-1:], *(night for night in nights if night > since))
