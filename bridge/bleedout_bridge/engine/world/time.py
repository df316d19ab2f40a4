"""Gives creatures the time that they are owed, and lets the GM run or skip what was held back."""

from collections.abc import Collection, Mapping

from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.steps import ClockStep, HeldTimeStep

from ..creature import time
from ..creature.draft import table_event
from ..creature.record import Move, Record
from ..storage.world_moves import ChangeOffer, PassTime, SetTimeBack
from .clock import read_clock
from .draft import Draft
from .healers import MoveFor, play_rounds, update_care, with_recovering_healers
from .state import DOWNTIME_SECONDS


def time_affects(draft: Draft, record: Record) -> bool:
    return not draft.state.settings.paused and time.time_affects(draft.ruleset, record)


def require_automation(draft: Draft) -> None:
    if draft.state.settings.paused:
        raise Rejected("conflict", "All automation is paused: resume it before running time.")


async def follow_clock(draft: Draft, report: ClockStep) -> None:
    before = draft.state.clock
    clock, owed = read_clock(before, report, draft.ruleset.round_seconds)
    draft.change_state(clock=clock, last_clock=draft.seq)
    if clock.combats.keys() - before.combats.keys():
        draft.move_world(ChangeOffer(cause="combat"))
    if owed.seconds_back:
        await _set_back(draft, owed.seconds_back)
    if draft.state.settings.paused:
        return
    await _take_turns(draft, owed.half_turns, report.saves_follow)
    in_combat = {*clock.combatants, *owed.half_turns}
    await pass_rounds(draft, owed.combat_rounds + owed.free_rounds, in_combat, by_gm=False)
    seconds = owed.free_rounds * draft.ruleset.round_seconds
    if seconds >= DOWNTIME_SECONDS:
        draft.move_world(ChangeOffer(cause="jump", seconds=seconds, at=clock.accounted - seconds))


async def pass_rounds(draft: Draft, rounds: int, excluded: Collection[str], *, by_gm: bool) -> None:
    """Time for everyone else. Only those that it could change get a row for it."""
    if rounds == 0:
        return
    passed_by = set(excluded)
    due = [
        who for who, each in draft.active() if who not in passed_by and time_affects(draft, each)
    ]
    share_rounds(draft, rounds, due, excluded)
    await _advance_or_hold(draft, dict.fromkeys(due, rounds), by_gm)


def share_rounds(
    draft: Draft, rounds: int, recipients: Collection[str], excluded: Collection[str] = ()
) -> None:
    passing = PassTime(
        rounds=rounds, excluded=list(excluded), seed=draft.seed, approval=draft.gms_approval
    )
    draft.share(passing, recipients)


async def settle_held_time(draft: Draft, step: HeldTimeStep) -> None:
    rounds = draft.held_rounds()
    if not rounds and not draft.state.downtime_offer:
        raise Rejected("conflict", "No time is being held.")
    if not rounds:
        draft.note(table_event("downtime_declined", seconds=draft.state.downtime_offer))
        draft.move_world(ChangeOffer(cause="declined"))
        return
    seconds = max(rounds.values()) * draft.ruleset.round_seconds
    draft.note(table_event(f"held_time_{step.choice}", seconds=seconds))
    if step.choice == "run":
        require_automation(draft)

        move_for = moves_of(draft, "advance", by_gm=True, held=rounds)
        await play_or_hold(draft, with_recovering_healers(draft, rounds), move_for)
    else:
        await skip_held(draft, rounds)


async def skip_held(draft: Draft, rounds: Mapping[str, int]) -> None:
    for who, count in rounds.items():
        await draft.play_step(who, {"do": "skip_held", "rounds": count})


def moves_of(draft: Draft, do: str, *, by_gm: bool, held: Collection[str] = ()) -> MoveFor:
    """Time that the GM runs is rolled by the service, since it may need dozens of saves."""

    def move_for(who: str, rounds: int) -> Move:
        step = {"do": "run_held" if who in held else do, "rounds": rounds}
        return draft.move(who, step, asks_player=not by_gm, by_gm=by_gm)

    return move_for


async def play_or_hold(
    draft: Draft, rounds: Mapping[str, int], move_for: MoveFor, *, holds: bool = False
) -> None:
    """A creature whose clock is stopped or whose time is held gets all its rounds as one move."""
    running = {}
    for who, count in rounds.items():
        record = draft.record(who)
        is_held = holds and record and time.is_at_risk(draft.ruleset, record)
        if record and time.clock_runs(record) and not is_held:
            running[who] = count
        else:
            await draft.play(who, move_for(who, count))
    await play_rounds(draft, running, move_for)


async def _set_back(draft: Draft, seconds: int) -> None:
    """World time was set back, so that much comes off the held time and the offer."""
    draft.move_world(ChangeOffer(cause="jump", seconds=-seconds))
    rounds, held = seconds // draft.ruleset.round_seconds, draft.held_rounds()
    copy_for = draft.share(SetTimeBack(rounds=rounds, seed=draft.seed, approval="none"), held)
    for who in held:
        await draft.play(who, copy_for(who))


async def _take_turns(draft: Draft, owed: Mapping[str, range], saves_follow: list[str]) -> None:
    """Turns end before others start, and the whole rounds between pass for all together."""
    owed = {who: half_turns for who, half_turns in owed.items() if draft.record(who)}

    async def half_turn(who: str, do: str) -> None:
        await update_care(draft)
        move = draft.move(who, {"do": do})
        waits = do == "start_turn" and who in saves_follow
        await draft.play(who, move.but(player_rolls=True) if waits else move)

    for who, half_turns in owed.items():
        if half_turns.start % 2:
            await half_turn(who, "end_turn")
    whole = {who: each.stop // 2 - (each.start + 1) // 2 for who, each in owed.items()}
    await _advance_or_hold(draft, {who: n for who, n in whole.items() if n}, by_gm=False)
    for who, half_turns in owed.items():
        if half_turns.stop % 2:
            await half_turn(who, "start_turn")


async def _advance_or_hold(draft: Draft, rounds: Mapping[str, int], by_gm: bool) -> None:
    unasked = time.UNASKED_SECONDS // draft.ruleset.round_seconds
    short = {who: count for who, count in rounds.items() if count <= unasked}
    long = {who: count for who, count in rounds.items() if count > unasked}
    for do, some in (("advance", short), ("elapse", long)):
        if some:
            await play_or_hold(draft, some, moves_of(draft, do, by_gm=by_gm), holds=do == "elapse")
