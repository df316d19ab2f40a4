"""A token that moves to another scene is the same creature. A copy is not."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.table.support import has_hp, sees, send, shows
from tests.browser.table.test_differences import alarm, wounded
from tests.browser.ui.test_hung_service import hung
from tests.standin.foundry import eventually
from tests.support.service import ON_WINDOWS

HOOKED = """() => {
    globalThis.named = [];
    Hooks.on("bleedout.preCommand", ([{who}]) => void named.push(who));
    Hooks.on("bleedout.changed", ({events}) => named.push(...events.map(({who}) => who)));
}"""
every_way = pytest.mark.parametrize("how", ["teleport", "create first", "delete first"])


@every_way
def test_the_wounded_and_the_dead_arrive_as_they_were(open_table, how):
    table = open_table(generation=14 if how == "teleport" else 13)
    gm = table.gm
    goblin, corpse = wounded(table, "Goblin"), wounded(table, "Orc")
    table.rule("override", corpse, fate="kill")
    eventually(lambda: gm.statuses(corpse), ["dead"])
    table.settle()
    road, caves = gm.run("canvas.scene.uuid"), gm.make_scene("Caves")

    moved, carried = (gm.move_token(who, caves, how) for who in (goblin, corpse))
    gm.view_scene(caves)
    gm.damage(moved, 1)

    table.holds(goblin, wp=11)
    table.settle()
    gm.reload()
    shows(gm, "online")
    back = gm.move_token(moved, road, how)
    gm.run(HOOKED)
    send(gm, back, do="restore", amount=2)
    has_hp(gm, back, 2)
    table.settle()
    assert (table.view(goblin, "hp", "wp"), gm.statuses(carried)) == ((2, 11), ["dead"])
    assert gm.run("named.slice(0, 2)") == [back, back]
    assert len(table.panel.creatures) == len([goblin, corpse, "marker"])
    expect(alarm(gm)).to_have_count(0)


@every_way
def test_a_waiting_hit_moves_with_its_token(table, service, how):
    gm = table.gm
    goblin, caves = gm.add("Goblin"), gm.make_scene("Caves")
    service.kill()
    shows(gm, "offline")

    gm.damage(goblin, 10)
    moved = gm.move_token(goblin, caves, how)
    gm.damage(moved, 1)
    gm.reload()
    service.start()

    table.holds(goblin, hp=0, wp=11)


def test_a_teleported_combatant_keeps_its_marks_and_takes_its_turns(table):
    gm = table.gm
    goblin, orc = gm.add("Goblin"), wounded(table, "Orc")
    send(gm, goblin, do="mark", corrections={"con": None})
    gm.start_combat(goblin, orc)
    caves = gm.make_scene("Caves")

    moved = [gm.move_token(who, caves) for who in (goblin, orc)]
    for _ in range(4):
        gm.next_round()

    eventually(lambda: "stunned" in gm.statuses(moved[1]), False)
    assert table.panel.world["combatants"] == [goblin, orc]
    assert table.panel.details[goblin]["corrections"] == {"con": None}


def test_a_token_pasted_and_then_deleted_by_hand_has_moved_unless_there_are_more(table):
    gm = table.gm
    goblin, orc, caves = wounded(table, "Goblin"), wounded(table, "Orc"), gm.make_scene("Caves")
    pasted, *more = (gm.copy_token(who, caves) for who in (goblin, orc, orc))
    for who in (pasted, *more):
        table.holds(who, wp=14)

    gm.delete_token(goblin)
    gm.delete_token(orc)

    gm.view_scene(caves)
    sees(gm, pasted, "Moderate wound", "Stunned")
    eventually(lambda: {pasted, orc} & set(table.panel.creatures), set())
    for who in more:
        sees(gm, who, "Light wound")


def test_a_token_restored_where_one_has_left_is_another_creature(table):
    gm = table.gm
    goblin = wounded(table, "Goblin")
    token = gm.source(gm.token_uuid(goblin))
    moved = gm.move_token(goblin, gm.make_scene("Caves"))

    restore = "canvas.scene.createEmbeddedDocuments('Token', [token], {keepId: true})"
    gm.run(f"(token) => {restore}.then(() => null)", token)

    sees(gm, goblin, "Light wound")
    gm.reload()
    gm.damage(moved, 1)
    table.holds(goblin, wp=11)
    table.settle()
    sees(gm, goblin, "Light wound")


def test_a_player_cannot_take_over_a_creature_by_her_tokens_flags(table):
    gm, anna = table.gm, table.world.join("Anna")
    base = gm.make_actor("Goblin")
    chief, pet = gm.place(base), gm.place(base)
    gm.update(pet, {f"ownership.{anna.user_id}": 3})
    gm.damage(chief, 10)
    table.settle()
    stamp = gm.get(chief, "flags.bleedout.stamp")
    assert json.loads(stamp)["actor"] == chief
    gm.delete_token(chief)
    eventually(lambda: chief in table.panel.creatures, False)
    gm.close()

    anna.update(pet, {"flags.bleedout.stamp": stamp})
    gm.open()
    anna.damage(pet, 1)

    table.holds(pet, hp=7, wp=14)
    assert chief not in table.panel.creatures


def test_a_hit_on_a_pasted_token_at_no_hit_points_outlives_the_first_token(table):
    gm = table.gm
    goblin = wounded(table, "Goblin")
    pasted = gm.copy_token(goblin, gm.make_scene("Caves"))
    table.holds(pasted, wp=14)
    gm.damage(pasted, 3)
    table.holds(pasted, wp=11)

    gm.delete_token(goblin)
    table.settle()

    assert (table.view(pasted, "wp"), table.view(goblin, "wp")) == (11, None)


@pytest.mark.skipif(ON_WINDOWS, reason="Windows has no signal that stops a process.")
def test_a_token_that_returns_while_its_removal_is_on_the_way_keeps_its_icons(table):
    gm = table.gm
    goblin, caves = wounded(table, "Goblin"), gm.make_scene("Caves")
    writes = len(table.world.writes)

    with hung(table.service):
        moved = gm.move_token(goblin, caves, "delete first")
    table.settle()

    assert "ActiveEffect" not in [write.kind for write in table.world.writes[writes:]]
    assert table.view(goblin, "wp") == 12
    gm.view_scene(caves)
    sees(gm, moved, "Moderate wound", "Stunned")
