"""Gives creatures the time that they are owed, and holds back a jump that could hurt them."""

from collections.abc import Collection, Mapping

from bleedout_bridge.creature.case import table_event
from bleedout_bridge.creature.record import Move, Record
from bleedout_bridge.errors import Rejected
from bleedout_bridge.protocol.clock import ClockStep
from bleedout_bridge.protocol.steps import HeldTimeStep
from bleedout_bridge.world import held
from bleedout_bridge.world.clock import read_clock
from bleedout_bridge.world.draft import Draft
from bleedout_bridge.world.healers import play_rounds, update_care
from bleedout_rules.limits import ROUNDS

UNASKED_SECONDS = 60


def clock_runs(draft: Draft, record: Record | None) -> bool:
    if record is None or draft.state.settings.paused:
        return False
    return record.profile.present and record.profile.tracked and not record.profile.paused


def feels_time(draft: Draft, record: Record) -> bool:
    waits = bool(record.queue or record.attendance)
    return (waits or draft.ruleset.is_ticking(record.creature)) and clock_runs(draft, record)


def is_at_risk(draft: Draft, record: Record) -> bool:
    return bool(record.queue) or draft.ruleset.status(record.creature).at_risk


async def follow_clock(draft: Draft, report: ClockStep) -> None:
    before = draft.state.clock
    clock, owed = read_clock(before, report, draft.ruleset.round_seconds)
    draft.change_state(clock=clock)
    if clock.combats.keys() - before.combats.keys():
        draft.change_state(downtime_offer=0)
    if owed.seconds_back:
        held.take_back(draft, owed.seconds_back)
    # The turn that ends comes before the turn that starts.
    for who, half_turns in sorted(owed.half_turns.items(), key=lambda owes: owes[1].stop % 2):
        if clock_runs(draft, draft.record(who)):
            await _take_turns(draft, who, half_turns)
    await pass_rounds(
        draft, owed.combat_rounds + owed.free_rounds, but=set(clock.combatants), by_gm=False
    )
    seconds = owed.free_rounds * draft.ruleset.round_seconds
    if seconds >= held.DOWNTIME_SECONDS and not draft.state.settings.paused:
        held.offer_downtime(draft, seconds)


async def pass_rounds(draft: Draft, rounds: int, but: Collection[str], *, by_gm: bool) -> None:
    if rounds == 0:
        return
    # The rest are left alone, so that a running clock costs no row for each creature.
    due = [who for who, each in draft.in_play() if who not in but and feels_time(draft, each)]
    await _advance_or_hold(draft, due, rounds, by_gm)


async def settle_held_time(draft: Draft, step: HeldTimeStep) -> None:
    rounds = draft.state.held_rounds
    if not rounds and not draft.state.downtime_offer:
        raise Rejected("conflict", "No time is being held.")
    if not rounds:
        draft.change_state(downtime_offer=0)
        return
    seconds = max(rounds.values()) * draft.ruleset.round_seconds
    draft.note(table_event(f"held_time_{step.choice}", seconds=seconds))
    held.spend_rounds(draft, rounds)
    if step.choice == "run":
        require_automation(draft)
        await advance(draft, rounds, by_gm=True)


def require_automation(draft: Draft) -> None:
    if draft.state.settings.paused:
        raise Rejected("conflict", "All automation is paused: resume it before running time.")


async def advance(draft: Draft, rounds: Mapping[str, int], *, by_gm: bool) -> None:
    """Time that the GM runs is rolled by the service, since it may need dozens of saves."""

    def move_for(who: str, count: int) -> Move:
        step = {"do": "advance", "rounds": min(count, ROUNDS)}
        return draft.move(who, step, asks_player=not by_gm, by_gm=by_gm)

    running = {who: count for who, count in rounds.items() if clock_runs(draft, draft.record(who))}
    await play_rounds(draft, running, move_for)


async def _take_turns(draft: Draft, who: str, half_turns: range) -> None:
    await update_care(draft)
    if half_turns.start % 2:
        await draft.play(who, draft.move(who, {"do": "end_turn"}))
    if rounds := half_turns.stop // 2 - (half_turns.start + 1) // 2:
        await _advance_or_hold(draft, [who], rounds, by_gm=False)
    if half_turns.stop % 2:
        await draft.play(who, draft.move(who, {"do": "start_turn"}))


async def _advance_or_hold(draft: Draft, creatures: list[str], rounds: int, by_gm: bool) -> None:
    seconds, safe, at_risk = rounds * draft.ruleset.round_seconds, {}, {}
    for who in creatures:
        if seconds <= UNASKED_SECONDS or not is_at_risk(draft, draft.require(who)):
            safe[who] = rounds
        else:
            at_risk[who] = rounds
            draft.note(table_event("time_held", who, seconds=seconds))
        await draft.pace.breathe()
    await advance(draft, safe, by_gm=by_gm)
    if at_risk:
        draft.change_state(held_rounds=draft.state.held_with(at_risk))
