"""What is written to actors, what is not, and what a user's own changes to it mean."""

import json
from collections import Counter

from tests.browser.table.support import has_hp, pending, sampled_on, sees, shows
from tests.standin.foundry import eventually


def stunned_aldric(table):
    aldric = table.gm.add("Aldric", owner="Anna")
    table.gm.damage(aldric, 10)
    sees(table.gm, aldric, "Moderate wound", "Stunned")
    eventually(lambda: pending(table.gm), 0)
    return aldric


def test_a_condition_that_the_gm_takes_off_is_an_override(open_table):
    table = open_table(generation=14)
    second = table.world.join_gm("Unpaired GM")
    aldric = stunned_aldric(table)
    table.world.writes.clear()

    second.toggle_status(aldric, "stunned")

    eventually(lambda: table.panel.details[aldric]["status"]["forced"], {"stunned": False})
    table.settle()
    assert "Stunned" not in table.gm.icons(aldric)
    assert [entry["by"] for entry in table.entries("override")] == ["Unpaired GM"]
    created = [write.entries for write in table.world.writes if write.action == "create"]
    assert '"stunned"' not in json.dumps(created)


def test_an_override_by_a_gm_with_two_tabs_is_one_entry_and_can_be_undone(table):
    aldric = stunned_aldric(table)
    shows(table.gm.new_tab(), "standby")

    table.gm.toggle_status(aldric, "stunned")
    table.settle()

    assert len(table.entries("override")) == 1
    table.undo_last("override")
    sees(table.gm, aldric, "Moderate wound", "Stunned")


def test_a_player_may_stand_up_but_not_shake_off_a_stun(table):
    anna = table.world.join("Anna")
    aldric = stunned_aldric(table)

    anna.toggle_status(aldric, "stunned")
    sees(anna, aldric, "Moderate wound", "Stunned")
    assert table.entries("override") == []

    table.rule("override", aldric, set={"hp": 0, "wp": 0, "lethal": 1})
    table.rule("override", aldric, set={"hp": 8, "wp": 14, "lethal": 0})
    table.rule("advance", aldric, rounds=2)
    sees(anna, aldric, "Prone")
    anna.toggle_status(aldric, "prone")
    table.holds(aldric, conditions=[])


def test_taking_dead_off_revives(table):
    orc = table.gm.add("Orc")
    table.gm.start_combat(orc)
    table.knows(orc)
    table.rule("override", orc, fate="kill")
    eventually(lambda: table.gm.is_defeated(orc), True)
    sees(table.gm, orc, "Dead")

    table.gm.toggle_status(orc, "dead")

    table.holds(orc, wound="unhurt")
    eventually(lambda: table.gm.is_defeated(orc), False)


def test_the_gms_own_unconscious_stays_and_makes_him_helpless(open_table):
    table = open_table(generation=14)
    gm = table.gm
    aldric = gm.add("Aldric", owner="Anna")
    gm.toggle_status(aldric, "unconscious")

    gm.damage(aldric, 3)
    table.holds(aldric, hp=8, wp=11)
    has_hp(gm, aldric, 8)
    table.rule("override", aldric, set={"wp": 14})
    table.settle()

    assert "unconscious" in gm.statuses(aldric)
    assert "Moderate wound" not in gm.icons(aldric)


@sampled_on(14)
def test_undoing_a_killing_blow_brings_everything_back(open_table, generation):
    table = open_table(generation=generation)
    gm = table.gm
    orc = gm.add("Orc", fort=-20)
    gm.start_combat(orc)
    gm.edit_sheet(orc, hp=5)
    table.holds(orc, hp=5)
    table.rule("first_aid", orc, heal=30)
    has_hp(gm, orc, 6)
    gm.damage(orc, 60)
    sees(gm, orc, "Dead")
    eventually(lambda: gm.is_defeated(orc), True)

    table.undo_last()

    sees(gm, orc, "Minor wound")
    has_hp(gm, orc, 6)
    eventually(lambda: gm.is_defeated(orc), False)
    table.holds(orc, treated=True, wp=14)


def test_a_defeated_mark_of_the_gms_own_stays(table):
    orc = table.gm.add("Orc")
    table.gm.start_combat(orc)
    table.gm.run("() => game.combat.turns[0].update({defeated: true}).then(() => null)")

    table.gm.damage(orc, 1)
    table.settle()

    assert table.gm.is_defeated(orc)


def test_a_character_whose_death_waits_keeps_the_hit_on_the_sheet(table):
    gm = table.gm
    aldric = gm.add("Aldric", owner="Anna", fort=-20)

    gm.damage(aldric, 60)
    table.settle()
    gm.reload()
    table.settle()

    assert (gm.hp(aldric), table.view(aldric, "hp")) == (0, 8)
    prompt = table.panel.details[aldric]["prompt"]
    table.rule("answer", aldric, prompt=prompt["id"], approve=True)
    sees(gm, aldric, "Dead")


def test_nothing_is_painted_while_automation_is_paused(table):
    aldric = table.gm.add("Aldric", owner="Anna")
    table.rule("settings", paused=True)

    table.gm.damage(aldric, 10)
    table.settle()
    assert table.view(aldric, "hp", "wp") == (0, 14)
    assert table.gm.icons(aldric) == []

    table.rule("settings", paused=False)
    sees(table.gm, aldric, "Light wound")


def test_a_player_is_shown_no_secret_and_her_odds_only_while_they_are_shared(table, service):
    gm, anna = table.gm, table.world.join("Anna")
    aldric, orc = gm.add("Aldric", owner="Anna", fort=5), gm.add("Orc", fort=40)

    gm.damage(orc, 24)
    table.settle()
    assert table.view(orc, "lethal") == 2
    eventually(lambda: anna.get(aldric, "flags.bleedout.shown.view.wp"), 14)

    about_the_orc = json.dumps(anna.source(anna.token_uuid(orc)))
    assert "Critical wound" in about_the_orc
    for secret in ("wp", "lethal", "deadline"):
        assert secret + '"' not in about_the_orc.replace("\\", "")

    table.rule("override", aldric, set={"hp": 0, "wp": 0, "lethal": 1})
    table.settle()
    assert anna.get(aldric, "flags.bleedout.shown.survives") is None
    table.rule("settings", share_odds=True)
    eventually(lambda: round(anna.get(aldric, "flags.bleedout.shown.survives") or 0, 2), 0.08)
    table.rule("settings", share_odds=False)
    eventually(lambda: anna.get(aldric, "flags.bleedout.shown.survives"), None)
    assert service.token not in anna.received()


def test_a_hundred_deaths_cost_one_write_for_each_type_and_actor(table):
    gm, writes = table.gm, table.world.writes
    base = gm.make_actor("Goblin", fort=-20)
    place = "(base) => Promise.all([...Array(100)].map(() => standin.actions.place(base, {})))"
    goblins = gm.run(place, base)
    gm.start_combat(*goblins)
    table.knows(*goblins)
    table.settle()
    writes.clear()

    table.rule("damage", goblins, amount=60)
    table.settle()

    for goblin in goblins:
        assert Counter(table.writes_to(goblin)) == {"Actor": 1, "ActiveEffect": 1}
    assert [len(write.entries) for write in writes if write.kind == "Combatant"] == [100]

    writes.clear()
    table.rule("damage", goblins, amount=60)
    gm.reload()
    table.settle()
    assert [kind for goblin in goblins for kind in table.writes_to(goblin)] == []
    assert "Combatant" not in {write.kind for write in writes}


def test_icons_are_written_before_the_books_are_kept(table):
    goblin = table.gm.add("Goblin")

    table.gm.damage(goblin, 5)

    eventually(lambda: table.writes_to(goblin), ["ActiveEffect", "Actor"])
