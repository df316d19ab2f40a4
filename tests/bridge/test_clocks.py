"""Turns and world time. Kara bleeds 1 a round, so what she has lost counts her rounds."""

import pytest

from tests.support.steps import add, clock, combat, do, hit, kinds, rejected

FULL = 100_000


@pytest.fixture
def table(novus):
    bleeders = ["kara", "bran"]
    novus.command(add(bleeders, {"hp": FULL}), hit(0, who=bleeders, bleed=1), clock(0))
    return novus


def rounds_had(client, who="kara"):
    return FULL - client.creatures[who]["hp"]


def report(client, *positions, order=("kara", "bran")):
    for round, turn in positions:
        client.command(clock(0, combat(round, turn, *order)))


def test_a_turn_bleeds_when_it_ends(table):
    report(table, (1, 0))
    assert rounds_had(table) == 0
    report(table, (1, 1))
    assert (rounds_had(table), rounds_had(table, "bran")) == (1, 0)
    report(table, (2, 0))
    assert (rounds_had(table), rounds_had(table, "bran")) == (1, 1)


def test_a_rewind_or_a_repeat_owes_nothing_twice(table):
    report(table, (1, 0), (1, 1), (1, 0), (1, 1), (1, 1), (2, 1), (1, 0), (2, 1))
    assert (rounds_had(table), rounds_had(table, "bran")) == (2, 1)


def test_a_rewind_to_before_the_first_round_owes_nothing_twice(table):
    report(table, (1, 0), (1, 1))
    table.command(clock(0), clock(0))
    report(table, (1, 0), (1, 1), (2, 0))
    assert (rounds_had(table), rounds_had(table, "bran")) == (1, 1)


def test_skipped_turns_and_rounds_are_owed(table):
    report(table, (1, 0), (4, 1))
    assert (rounds_had(table), rounds_had(table, "bran")) == (4, 3)


def test_a_new_initiative_order_gives_each_one_turn_a_round(table):
    report(table, (1, 0), (1, 1))
    report(table, (1, 0), (1, 1), (2, 0), order=("bran", "kara"))
    assert (rounds_had(table), rounds_had(table, "bran")) == (1, 1)


def test_one_who_leaves_after_its_turn_has_no_second_turn_in_that_round(table):
    report(table, (1, 0), (1, 1))
    report(table, (1, 0), (2, 0), order=("bran",))
    assert (rounds_had(table), table.world["combatants"]) == (1, ["bran"])
    report(table, (3, 0), order=("bran",))
    assert rounds_had(table) == 2


def test_two_combats_give_each_round_once_to_those_in_both_and_in_neither(table):
    for hall, yard in [(1, 1), (2, 1), (2, 2), (2, 3), (3, 3), (6, 3), (6, 6)]:
        table.command(clock(0, combat(hall, 0, "kara"), combat(yard, 0, "kara", id="yard")))
    assert (rounds_had(table), rounds_had(table, "bran")) == (5, 5)


def test_a_combat_cannot_stand_in_two_places_at_once(table):
    with rejected("invalid", "same id"):
        table.command(clock(0, combat(1, 0, "kara"), combat(2, 0, "bran")))


def test_a_creature_with_two_combatants_has_one_turn(table):
    report(table, (1, 0), (1, 1), (1, 2), (2, 0), order=("kara", None, "kara"))
    assert rounds_had(table) == 1


def test_a_combat_met_in_mid_fight_owes_nothing_for_its_past(table):
    report(table, (7, 1))
    assert (rounds_had(table), rounds_had(table, "bran")) == (0, 0)


def test_one_who_joins_late_has_had_the_combats_rounds_and_no_more(table):
    report(table, (1, 0), (3, 0), order=("bran",))
    report(table, (3, 0), (3, 1), (4, 0), order=("bran", "kara"))
    assert rounds_had(table) == 3


@pytest.mark.parametrize("time_first", [True, False])
def test_the_world_time_of_a_combat_round_is_not_counted_again(table, time_first):
    def at(time, round):
        table.command(clock(time, combat(round, 0, "bran", seconds=6)))

    at(0, 1)
    for round in range(2, 12):
        time = 6 * (round - 1)
        at(*((time, round - 1) if time_first else (time - 6, round)))
        at(time, round)
    table.command(clock(60))
    assert (rounds_had(table), rounds_had(table, "bran")) == (10, 10)


def test_time_that_the_gm_adds_in_combat_reaches_only_those_outside_it(table):
    table.command(clock(0, combat(1, 0, "bran", seconds=6)))
    table.command(clock(30, combat(1, 0, "bran", seconds=6)))
    assert (rounds_had(table), rounds_had(table, "bran")) == (6, 0)


def test_after_combat_the_clock_follows_world_time_and_keeps_odd_seconds(table):
    report(table, (1, 0))
    table.command(clock(0), clock(7), clock(9), clock(10))
    assert (rounds_had(table), table.world["combatants"]) == (2, [])


def test_setting_time_back_changes_nobody_and_moves_the_mark(table):
    table.command(clock(-1000))
    assert rounds_had(table) == 0
    table.command(clock(-990))
    assert rounds_had(table) == 2


def test_a_queued_hits_moment_moves_no_clock_back_and_revives_no_combat(table):
    report(table, (1, 0), (2, 0))
    table.command(clock(0), clock(20))
    table.command(clock(0, combat(1, 1, "kara", "bran"), past=True), clock(20))
    assert (rounds_had(table), table.world["combatants"]) == (1 + 4, [])


def test_a_table_that_stands_by_cannot_report_the_present(join):
    writer, standby = join(role="table"), join(role="table")
    writer.command(clock(60))
    with rejected("conflict", "lease"):
        standby.command(clock(0))


def test_a_minute_passes_unasked_but_more_is_held(table):
    table.command(clock(60))
    assert (rounds_had(table), table.world["held"]) == (12, None)
    assert kinds(table.command(clock(125))) == ["time_held", "time_held"]
    assert rounds_had(table) == 12
    assert table.world["held"] == {"seconds": 65, "who": ["kara", "bran"]}
    table.command({"do": "held_time", "choice": "run"})
    assert (rounds_had(table), table.world["held"]) == (25, None)


def test_skipped_time_is_gone_unless_the_skip_is_undone(table):
    table.command(clock(600))
    skip = table.command({"do": "held_time", "choice": "skip"})
    table.command(clock(605))
    assert rounds_had(table) == 1
    with rejected("conflict"):
        table.command({"do": "held_time", "choice": "run"})
    table.ask(type="undo", seq=skip["seq"])
    assert table.world["held"]["seconds"] == 600


def test_a_mistyped_round_number_is_held_too(table):
    report(table, (1, 0), (101, 0))
    assert (rounds_had(table), table.world["held"]["seconds"]) == (1, 500)


def test_a_jump_reaches_those_whom_it_cannot_hurt(gm):
    gm.command(add(), clock(0), hit(5))
    assert gm.creatures["aldric"]["conditions"] == ["staggered"]
    gm.command(clock(8 * 3600 - 6))
    assert (gm.creatures["aldric"]["conditions"], gm.creatures["aldric"]["hp"]) == ([], 3)
    assert (gm.world["held"], gm.world["downtime_offer"]) == (None, 0)
    gm.command(clock(16 * 3600 - 6))
    assert gm.world["downtime_offer"] == 8 * 3600


@pytest.mark.parametrize("pause", [do("mark", "kara"), {"do": "settings"}], ids=["one", "all"])
def test_time_that_passes_while_paused_is_never_owed(table, pause):
    table.command(pause | {"paused": True}, clock(50), do("advance", None, rounds=3))
    table.command(pause | {"paused": False}, clock(55))
    assert rounds_had(table) == 1


def test_the_gm_is_told_that_no_round_passes_while_paused(table):
    table.command({"do": "settings", "paused": True})
    (event,) = table.command(do("advance", None, rounds=3), origin="gm")["events"]
    assert (event["kind"], event["refused"], rounds_had(table)) == ("time_paused", True, 0)


def test_setting_time_back_takes_back_a_mistaken_jump(table):
    table.command(clock(365 * 86_400), clock(100))
    assert (table.world["held"]["seconds"], table.world["downtime_offer"]) == (100, 0)
    table.command(clock(0), clock(5))
    assert (rounds_had(table), table.world["held"]) == (1, None)


@pytest.mark.parametrize("choice", ["run", "skip"])
def test_undoing_the_gms_word_holds_that_time_again_beside_a_later_jump(table, choice):
    table.command(clock(600))
    word = table.command({"do": "held_time", "choice": choice})
    table.command(clock(700))
    table.ask(type="undo", seq=word["seq"])
    assert (rounds_had(table), table.world["held"]["seconds"]) == (0, 700)
    table.ask(type="redo", seq=word["seq"])
    assert table.world["held"]["seconds"] == 100


def test_held_time_is_not_lost_by_running_it_while_paused(table):
    table.command(clock(600), {"do": "settings", "paused": True})
    with rejected("conflict", "paused"):
        table.command({"do": "held_time", "choice": "run"})
