"""Combat turns and world time drive the clocks, once each."""

import pytest

from tests.browser.table.support import has_hp, sampled_on, sees, send, shows
from tests.standin.foundry import eventually

LEAVE_COMBAT = """async (who) => {
    await game.combat.getCombatantsByActor(fromUuidSync(who))[0].delete();
}"""
JOIN_COMBAT_FIRST = """async (who) => {
    const { id, actorId, parent } = fromUuidSync(who).token;
    const combatant = { tokenId: id, sceneId: parent.id, actorId, initiative: 99 };
    await game.combat.createEmbeddedDocuments("Combatant", [combatant]);
}"""


def bleeding_pair(table):
    """Mira, who has 30 hit points and bleeds 2 a round, is about to end her first turn."""
    mira, wolf = table.gm.add("Mira", owner="Anna", hp=30), table.gm.add("Wolf")
    table.gm.start_combat(mira, wolf)
    table.settle()
    send(table.gm, mira, do="damage", amount=0, bleed=2)
    return mira, wolf


@sampled_on(14)
def test_a_creature_bleeds_from_critical_to_dead(open_table, generation):
    table = open_table(generation=generation)
    gm, anna = table.gm, table.world.join("Anna")
    aldric, orc = gm.add("Aldric", owner="Anna"), gm.add("Orc", fort=-20)
    gm.start_combat(aldric, orc)
    table.knows(orc)
    table.rule("override", orc, set={"hp": 0, "wp": 0, "lethal": 1})
    eventually(lambda: "Critical wound" in anna.icons(orc), True)

    gm.next_turn()
    table.holds(orc, wound="dying", lethal=2)
    eventually(lambda: "Dying" in anna.icons(orc), True)
    for _ in range(12):
        gm.next_turn()

    sees(anna, orc, "Dead")
    eventually(lambda: anna.is_defeated(orc), True)


def test_a_novus_creature_bleeds_to_death(open_table):
    table = open_table("worldbuilding", 14, "novus")
    gm, anna = table.gm, table.world.join("Anna")
    table.rule("settings", approval="none")
    mira = gm.add("Mira", owner="Anna", hp=8, con=10)
    gm.start_combat(mira)
    anna.type_on_bar(mira, "-10")
    send(anna, mira, do="damage", amount=0, bleed=6)
    sees(anna, mira, "Bleeding", "Dying", "Helpless")

    for hp in (-9, -16):
        gm.next_turn()
        table.holds(mira, hp=hp)
    sees(anna, mira, "Bleeding", "Dying", "Helpless", "Unconscious")
    gm.next_turn()

    sees(anna, mira, "Dead")
    eventually(lambda: anna.is_defeated(mira), True)


def test_a_turn_replayed_across_a_reload_bleeds_once(open_table):
    table = open_table("worldbuilding", 14, "novus")
    mira, _ = bleeding_pair(table)

    table.gm.next_turn()
    table.gm.previous_turn()
    table.gm.reload()
    table.gm.next_turn()
    table.settle()

    assert table.view(mira, "hp") == table.gm.hp(mira) == 28


@pytest.mark.parametrize("time_first", [False, True])
def test_skipped_turns_and_a_new_order_bleed_once_a_round(open_table, time_first):
    table = open_table(ruleset="novus", time_first=time_first, reorder_updates_combat=time_first)
    mira, _ = bleeding_pair(table)

    table.gm.next_round()
    table.gm.next_turn()
    table.gm.set_initiative(mira, 1)
    table.gm.next_turn()
    table.gm.next_turn()
    table.settle()

    assert table.view(mira, "hp") == table.gm.hp(mira) == 26


@pytest.mark.parametrize("index_comes_later", [False, True])
def test_combatants_who_come_go_and_move_in_mid_round_end_no_turn(open_table, index_comes_later):
    table = open_table("worldbuilding", ruleset="novus", reorder_updates_combat=index_comes_later)
    gm = table.gm
    mira, wolf, orc, bear = (gm.add(name, hp=30) for name in ("Mira", "Wolf", "Orc", "Bear"))
    gm.start_combat(wolf, mira, orc)
    for who in (mira, wolf, orc, bear):
        send(gm, who, do="damage", amount=0, bleed=1)

    def lost():
        table.settle()
        return [30 - table.view(who, "hp") for who in (mira, wolf, orc, bear)]

    gm.next_turn()
    assert lost() == [0, 1, 0, 0]
    for change in (
        lambda: gm.run(LEAVE_COMBAT, wolf),
        lambda: gm.run(JOIN_COMBAT_FIRST, bear),
        lambda: gm.set_initiative(orc, 50),
    ):
        change()
        assert lost() == [0, 1, 0, 0]
    gm.next_turn()
    assert lost() == [1, 1, 1, 1]


def test_a_hit_keeps_its_turn_when_the_order_changes_before_a_gm_sees_it(open_table):
    table = open_table("worldbuilding", ruleset="novus")
    gm, anna = table.gm, table.world.join("Anna")
    mira, tom = gm.add("Mira", owner="Anna", hp=30), gm.add("Tom", owner="Anna")
    gm.start_combat(mira, gm.add("Wolf"), tom)
    table.settle()
    gm.close()

    anna.next_turn()
    send(anna, mira, do="damage", amount=0, bleed=2)
    anna.set_initiative(tom, 99)
    gm.open()
    table.settle()

    assert (table.view(mira, "bleeds"), anna.hp(mira)) == ([2], 30)


def test_after_combat_a_clock_follows_world_time(open_table):
    table = open_table("worldbuilding", ruleset="novus")
    mira, _ = bleeding_pair(table)

    table.gm.end_combat()
    for seconds in (4, 4, 2, 5):
        table.gm.advance_time(seconds)

    has_hp(table.gm, mira, 24)


def test_triage_after_combat_moves_the_calendar_once(table):
    gm, second = table.gm, table.join_second_gm()
    aldric = gm.add("Aldric", owner="Anna", fort=40)
    gm.start_combat(aldric)
    table.knows(aldric)
    table.rule("override", aldric, set={"hp": 0, "wp": 0, "lethal": 1})
    gm.end_combat()
    table.settle()
    assert table.panel.details[aldric]["status"]["at_risk"]

    table.rule("triage")

    eventually(second.world_time, 50 * 6)
    eventually(lambda: table.panel.world["calendar"], None)
    gm.reload()
    table.settle(second)
    assert gm.world_time() == 50 * 6
    assert "Stable" in gm.icons(aldric)


def test_a_real_time_clock_is_reported_once_a_round_while_nobody_is_hurt(table):
    table.settle()
    before = table.panel.seq

    for _ in range(12):
        table.gm.advance_time(1)
    table.settle()

    later = [update for update in table.panel.updates if update["seq"] > before]
    assert sum("clock" in update["entry"]["steps"] for update in later) == 2


def test_hits_and_turns_of_an_outage_replay_in_order_after_a_reload(open_table, service):
    table = open_table("worldbuilding", ruleset="novus")
    gm = table.gm
    mira, _ = bleeding_pair(table)
    service.kill()
    shows(gm, "offline")

    gm.next_round()
    send(gm, mira, do="damage", amount=0, bleed=3)
    gm.next_round()
    gm.end_combat()
    gm.advance_time(5)
    gm.reload()
    service.start()
    table.settle()

    assert table.view(mira, "hp") == gm.hp(mira) == 30 - 2 - 5 - 5


def test_time_that_two_tabs_saw_in_an_outage_passes_once(open_table, service):
    table = open_table("worldbuilding", ruleset="novus")
    gm, other = table.gm, table.gm.new_tab()
    mira, _ = bleeding_pair(table)
    gm.end_combat()
    table.settle()
    service.kill()

    with other.held():
        for _ in range(3):
            gm.advance_time(5)
    other.close()
    gm.reload()
    service.start()
    table.settle()

    assert gm.hp(mira) == 24


def test_a_hit_made_with_no_gm_online_takes_its_place_among_the_turns(open_table):
    table = open_table("worldbuilding", ruleset="novus")
    gm, anna = table.gm, table.world.join("Anna")
    mira = gm.add("Mira", owner="Anna", hp=30)
    gm.start_combat(mira)
    table.settle()
    gm.close()

    anna.next_turn()
    anna.next_turn()
    send(anna, mira, do="damage", amount=0, bleed=2)
    anna.next_turn()
    gm.open()
    table.settle()

    assert anna.hp(mira) == 28


def test_turns_that_another_gm_has_reported_are_not_replayed(open_table, service):
    table = open_table("worldbuilding", ruleset="novus")
    gm, second = table.gm, table.join_second_gm()
    mira, _ = bleeding_pair(table)
    gm.end_combat()
    table.settle()
    service.kill()
    shows(gm, "offline")
    gm.advance_time(5)
    gm.close()
    service.start()
    shows(second, "online")
    second.advance_time(10)
    has_hp(second, mira, 24)
    second.close()

    gm.open()
    table.settle()

    assert gm.hp(mira) == 24
