"""Scenes, a token's move between them, and dnd5e's changes of shape, with no module loaded."""

from playwright.sync_api import expect

from tests.standin.foundry import eventually


def test_a_teleported_token_keeps_its_data_and_its_place_in_combat(foundry):
    gm = foundry(module=None, drawn_on_demand=True).join_gm()
    goblin, orc, caves = gm.add("Goblin"), gm.add("Orc"), gm.make_scene("Caves")
    gm.damage(goblin, 3)
    combat = gm.start_combat(goblin, orc)

    moved = gm.move_token(goblin, caves)

    eventually(lambda: gm.source(combat)["scene"], None)
    assert (gm.hp(moved), gm.run("game.combat.combatant.actor.uuid")) == (5, moved)
    expect(gm.token(moved)).to_have_count(0)
    gm.view_scene(caves)
    expect(gm.token(moved)).to_be_visible()
    expect(gm.token(orc)).to_have_count(0)


def test_the_hud_goes_from_one_token_to_another(foundry):
    gm = foundry(module=None, drawn_on_demand=True).join_gm()
    goblin, _, orc = gm.add("Goblin"), gm.add("Rat"), gm.add("Orc", hp=11)
    expect(gm.open_hud(goblin).get_by_label("Bar 1")).to_have_value("8")

    expect(gm.open_hud(orc).get_by_label("Bar 1")).to_have_value("11")


def test_a_shape_is_a_new_actor_or_ends_in_a_new_token(foundry):
    gm = foundry(module=None, drawn_on_demand=True).join_gm()
    wolf = gm.make_actor("Wolf", hp=11)
    druid, hag = gm.add("Druid", owner="Anna", level=2), gm.add("Hag")

    shape = gm.transform(druid, wolf)
    assert (shape != druid, gm.pools(shape)) == (True, {"hp": 8, "temp": 2, "max": 8})
    gm.damage(shape, 5)
    assert (gm.revert(shape), gm.hp(druid)) == (druid, 5)

    assert (gm.transform(hag, wolf, "own-pool"), gm.hp(hag)) == (hag, 11)
    gm.damage(hag, 5)
    reverted = gm.revert(hag)
    assert (reverted != hag, gm.hp(reverted)) == (True, 8)
