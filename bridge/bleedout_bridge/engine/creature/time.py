"""Whether time affects a creature, and the time that is held for the GM to run or skip."""

from typing import Any

from bleedout_rules.core import Ruleset
from bleedout_rules.core.limits import ROUNDS

from . import waiting
from .draft import CreatureDraft
from .record import Move, Record
from .resting import DAY_SECONDS

UNASKED_SECONDS = 60
"""The most time that passes for a creature at risk without asking the GM."""

CLOCK_STEPS = waiting.TIME_STEPS | {"elapse"}


def clock_runs(record: Record) -> bool:
    profile = record.profile
    is_stopped = profile.paused or record.carried_over is not None
    return profile.present and profile.tracked and not is_stopped


def time_affects(ruleset: Ruleset[Any], record: Record) -> bool:
    waits = bool(record.queue or record.attendance)
    return clock_runs(record) and (waits or ruleset.is_ticking(record.creature))


def is_at_risk(ruleset: Ruleset[Any], record: Record) -> bool:
    return bool(record.queue) or ruleset.is_at_risk(record.creature)


def elapse(draft: CreatureDraft, move: Move) -> None:
    """Time that the GM has not confirmed. It is held if it could hurt, and otherwise passes."""
    record, rounds = draft.record, move.step["rounds"]
    if not is_at_risk(draft.ruleset, record):
        _advance(draft, move, rounds)
        return
    seconds = rounds * draft.ruleset.round_seconds
    # A running clock would otherwise fill History with a line for each round.
    if seconds > UNASKED_SECONDS or not record.held_rounds:
        draft.note("time_held", seconds=seconds)
    draft.change(held_rounds=record.held_rounds + rounds)


def rest_or_hold(draft: CreatureDraft, move: Move) -> None:
    """An undo may leave a creature too ill for the downtime that it had. The days still passed."""
    record = draft.record
    if clock_runs(record) and not record.queue and is_at_risk(draft.ruleset, record):
        rounds = move.step["days"] * DAY_SECONDS // draft.ruleset.round_seconds
        elapse(draft, move.but(step={"do": "elapse", "rounds": rounds}))
    else:
        waiting.submit(draft, move)


def skip_held(draft: CreatureDraft, move: Move) -> int:
    """Returns the rounds taken, which after an undo may be fewer than the move names."""
    rounds: int = min(move.step["rounds"], draft.record.held_rounds)
    draft.change(held_rounds=draft.record.held_rounds - rounds)
    return rounds


def run_held(draft: CreatureDraft, move: Move) -> None:
    if (rounds := skip_held(draft, move)) and clock_runs(draft.record):
        _advance(draft, move, rounds)


def needs_hold(ruleset: Ruleset[Any], record: Record) -> bool:
    """Time is held only while it could hurt the creature, or a healer could use it."""
    return record.profile.tracked and (record.attendance is not None or is_at_risk(ruleset, record))


def end_needless_hold(draft: CreatureDraft, move: Move) -> None:
    """Once the danger is over the held time passes, so that stuns and the like run out."""
    record, rounds = draft.record, draft.record.held_rounds
    if rounds and not needs_hold(draft.ruleset, record):
        draft.change(held_rounds=0)
        if time_affects(draft.ruleset, record):
            _advance(draft, Move(key=move.key, step={}, seed=move.seed), rounds)


def _advance(draft: CreatureDraft, move: Move, rounds: int) -> None:
    waiting.submit(draft, move.but(step={"do": "advance", "rounds": min(rounds, ROUNDS)}))
