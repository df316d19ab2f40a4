"""Wounds follow a creature through dnd5e's changes of shape."""

import pytest
from playwright.sync_api import expect

from tests.browser.systems.worlds import ALWAYS_SAVES
from tests.browser.table.support import has_hp, sampled_on, sees, send, shows
from tests.browser.table.test_differences import alarm
from tests.browser.ui.evening import api, cards
from tests.standin.foundry import eventually

LET_FOUNDRY_CHOOSE_THE_ID = """void Hooks.once("dnd5e.transformActorV2",
    (host, source, data, settings, options) => { delete data._id; delete options.keepId })"""

both_kinds = pytest.mark.parametrize("linked", [True, False], ids=["linked", "unlinked"])


def druid_and_wolf(table, linked, **sheet):
    """She has 14 wound points in her own form, and 12 as the wolf."""
    druid = table.gm.add("Druid", owner="Anna", npc=not linked, fort=ALWAYS_SAVES, **sheet)
    return druid, table.gm.make_actor("Wolf", hp=11, str=12, con=12, fort=ALWAYS_SAVES)


def blows(table):
    events = [event for entry in reversed(table.entries("damage")) for event in entry["events"]]
    return [event["facts"]["amount"] for event in events if event["kind"].startswith("damage")]


def others(table, druid):
    """The names of all but the druid and, if she is a token, her sidebar actor."""
    return [each["name"] for who, each in table.panel.details.items() if not druid.endswith(who)]


@both_kinds
@sampled_on(14)
def test_a_wound_carries_into_a_shape_and_back(open_table, generation, linked):
    table = open_table(generation=generation)
    gm = table.gm
    druid, wolf = druid_and_wolf(table, linked)
    gm.damage(druid, 10)
    table.holds(druid, wp=12)
    table.settle()

    shape = gm.transform(druid, wolf, "polymorph")
    table.holds(druid, hp=0, temp_hp=11, wp=10, max_wp=12)
    gm.damage(shape, 11 + 6)
    table.holds(druid, temp_hp=0, wp=4)
    assert api(gm, "view", shape)["wp"] == 4
    table.settle()
    back = gm.revert(shape)

    table.holds(druid, hp=0, wp=6, max_wp=14)
    eventually(lambda: "Serious wound" in gm.icons(back), True)
    gm.reload()
    table.settle()
    assert list(api(gm, "run", {"do": "restore", "who": back, "amount": 3})["creatures"]) == [back]
    has_hp(gm, back, 3)
    assert (blows(table), others(table, druid)) == ([10, 17], ["Marker"])
    expect(alarm(gm)).to_have_count(0)


@both_kinds
def test_returning_in_combat_is_no_blow_and_ends_the_spells_hit_points(table, linked):
    gm = table.gm
    druid, wolf = druid_and_wolf(table, linked, hp=60)
    gm.start_combat(druid)
    shape = gm.transform(druid, wolf, "polymorph")
    table.holds(druid, temp_hp=11)
    back = gm.revert(shape)
    table.holds(druid, temp_hp=0)
    eventually(lambda: gm.pools(back)["temp"], 0)

    shape = gm.transform(back, wolf, "polymorph")
    for left in (53, 35, 17):
        gm.damage(shape, 18)
        table.holds(druid, hp=left)
    back = gm.revert(shape)
    table.settle()

    assert (blows(table), gm.hp(back), table.view(druid, "hp", "wp")) == ([18] * 3, 17, (17, 14))
    assert [entry for entry in table.entries("correct") if druid in entry["who"]] == []


@both_kinds
def test_a_players_shape_comes_and_goes_with_no_gm_online(table, linked):
    table.world.grant("ACTOR_CREATE", "TOKEN_CREATE", "TOKEN_DELETE")
    gm, anna = table.gm, table.world.join("Anna")
    druid, wolf = druid_and_wolf(table, linked)
    gm.damage(druid, 1)
    table.settle()
    gm.close()

    shape = anna.transform(druid, wolf, "polymorph")
    anna.damage(shape, 11 + 9)
    back = anna.revert(shape)
    anna.damage(back, 1)
    gm.open()

    table.holds(druid, hp=0, temp_hp=0, wp=11, max_wp=14)
    table.settle()
    assert (blows(table), others(table, druid)) == ([1, 20, 1], ["Marker"])
    expect(alarm(gm)).to_have_count(0)


@both_kinds
def test_a_shape_with_its_own_pool_leaves_her_wounds_and_ends_with_that_pool(table, linked):
    gm = table.gm
    druid, wolf = druid_and_wolf(table, linked)
    gm.damage(druid, 10)
    sees(gm, druid, "Moderate wound", "Stunned")
    table.settle()

    shape = gm.transform(druid, wolf, "own-pool")
    sees(gm, shape)
    gm.damage(shape, 10)
    eventually(lambda: (api(gm, "view", shape) or {}).get("hp"), 1)
    table.settle()
    back = gm.revert(shape)
    sees(gm, back, "Moderate wound", "Stunned")
    table.settle()
    assert (gm.hp(back), table.view(druid, "hp", "wp")) == (0, (0, 12))

    shape = gm.transform(back, wolf, "own-pool")
    sees(gm, shape)
    if linked:
        gm.run("Scene.create({ name: 'Elsewhere' }).then((it) => it.view()).then(() => null)")
    gm.damage(shape, 50)
    notice = gm.page.locator(".bleedout-note", has_text="Its true form will take")
    expect(notice).to_contain_text("Damage 39")
    table.undo_last()
    has_hp(gm, shape, 11)
    gm.damage(shape, 11 + 3)
    expect(notice).to_contain_text("Damage 3.")
    spent = cards(gm).filter(has_text="can keep that shape no longer")
    expect(spent.first).to_be_visible()
    expect(spent.filter(has_text="Unhurt")).to_have_count(0)
    notice.get_by_role("button", name="Change back").dblclick()
    table.holds(druid, hp=0, wp=9)
    table.settle()
    assert (blows(table), others(table, druid)) == ([10, 10, 3], ["Marker"])
    assert gm.run("game.scenes.contents[0].tokens.contents.at(-1).actor.name") == "Druid"
    expect(alarm(gm)).to_have_count(0)


@both_kinds
def test_what_a_shape_carries_over_counts_once_when_its_player_changes_back_alone(table, linked):
    table.world.grant("ACTOR_CREATE", "TOKEN_CREATE", "TOKEN_DELETE")
    gm, anna = table.gm, table.world.join("Anna")
    druid, wolf = druid_and_wolf(table, linked, hp=60)
    shape = gm.transform(druid, wolf, "own-pool")
    gm.damage(shape, 11 + 1)
    table.settle()
    gm.close()

    anna.damage(shape, 2)
    shape = anna.transform(anna.revert(shape), wolf, "own-pool")
    anna.damage(shape, 7)
    anna.damage(shape, 4 + 8)
    back = anna.revert(shape)
    gm.open()

    has_hp(gm, back, 60 - 1 - 2 - 8)
    assert (blows(table), others(table, druid)) == ([1, 2, 8], ["Marker"])
    expect(alarm(gm)).to_have_count(0)


def test_the_form_left_in_the_sidebar_shares_the_wounds_and_a_duplicate_does_not(table):
    gm = table.gm
    druid, wolf = druid_and_wolf(table, linked=True)
    shape = gm.transform(druid, wolf)
    twin = gm.run("async (who) => (await Actor.create(fromUuidSync(who).toObject())).uuid", shape)

    send(gm, druid, do="damage", amount=1 + 3)

    has_hp(gm, shape, 5)
    has_hp(gm, druid, 5)
    table.holds(twin, hp=8)


def test_a_creature_that_is_not_tracked_stays_so_in_a_shape(table):
    gm = table.gm
    druid, wolf = druid_and_wolf(table, linked=True)
    send(gm, druid, do="mark", tracked=False)
    table.settle()

    shape = gm.transform(druid, wolf)
    gm.damage(shape, 5)
    table.settle()

    assert (gm.icons(shape), others(table, druid)) == ([], ["Marker"])


def test_a_player_cannot_make_her_shape_into_another_creature(table):
    gm, anna = table.gm, table.world.join("Anna")
    druid, wolf = druid_and_wolf(table, linked=True)
    dragon = gm.make_actor("Dragon", hp=100)
    send(gm, dragon, do="damage", amount=1)
    shape = gm.transform(druid, wolf)
    dragon_id = dragon.removeprefix("Actor.")
    claim = {"originalActor": dragon_id, "previousActorIds": [dragon_id]}

    for who in (shape, druid):
        anna.update(who, {"flags.dnd5e": gm.source(shape)["flags"]["dnd5e"] | claim})
        anna.damage(who, 3)
    # With a pool of its own it would carry this blow over, to the dragon.
    anna.update(shape, {"flags.dnd5e.transformOptions.keep": []})
    anna.damage(shape, 20)
    table.settle()
    gm.delete(shape)
    gm.reload()
    shows(gm, "online")
    table.settle()

    assert (table.view(dragon, "hp"), table.panel.details[dragon]["name"]) == (99, "Dragon")


@both_kinds
def test_undoing_a_blow_on_a_shape_that_has_ended_leaves_none_of_its_hit_points(table, linked):
    gm = table.gm
    druid, wolf = druid_and_wolf(table, linked)
    shape = gm.transform(druid, wolf, "polymorph")
    table.holds(druid, temp_hp=11)
    gm.damage(shape, 12)
    table.settle()
    gm.revert(shape)
    table.settle()

    table.undo_last()

    table.holds(druid, hp=8, temp_hp=0)


def test_a_shape_taken_before_bleedout_was_there_returns_with_no_blow(table):
    gm = table.gm
    druid, wolf = druid_and_wolf(table, True, hp=60)
    gm.run(LET_FOUNDRY_CHOOSE_THE_ID)
    gm.start_combat(druid)
    shape = gm.transform(druid, wolf)
    for _ in range(3):
        gm.damage(shape, 18)
        table.settle()

    gm.revert(shape)
    table.settle()

    assert (blows(table), table.view(druid, "hp", "wp")) == ([18] * 3, (gm.hp(druid), 14))
