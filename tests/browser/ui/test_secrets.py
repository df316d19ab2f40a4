"""Every browser receives every message, so these look at all that is written, not what is drawn."""

import json
import re

from playwright.sync_api import expect

from tests.browser.ui.evening import (
    ALWAYS_FAILS,
    ALWAYS_PASSES,
    HOSTILE_NAME,
    NAME_ALWAYS_SHOWN,
    api,
    button,
    cards,
    indicator,
    palette,
    panel,
    tray,
)
from tests.standin.foundry import eventually

TRUE_NAME = "Rhuobhe Manslayer"
SECRETS = re.compile(r"Rhuobhe|\b(?:wp|max_wp|lethal|DC|against|1d20|rounds left|faces|target)\b")


def written(world):
    return json.dumps([write.entries for write in world.writes], ensure_ascii=False)


def test_nothing_written_holds_an_npcs_name_pools_dice_or_dying_count(evening):
    table = evening(generation=14)
    gm, anna = table.gm, table.anna
    villain = gm.make_actor(TRUE_NAME, fort=ALWAYS_FAILS)
    beggar = gm.place(villain, name="Old beggar", displayName=NAME_ALWAYS_SHOWN)
    nameless, lurker = gm.place(villain), gm.place(villain, hidden=True)
    gm.start_combat(beggar, nameless, lurker)
    table.world.writes.clear()

    api(gm, "run", {"do": "damage", "who": [beggar, nameless, lurker], "amount": 23})

    looks = "Dying Helpless Prone Unconscious"
    expect(cards(anna)).to_have_text(f"Old beggar {looks} A creature {looks}")
    for _ in range(7):
        gm.next_round()
    eventually(lambda: table.view(lurker, "wound"), ("dead",))
    expect(cards(gm).filter(has_text="Dead").locator(".bleedout-line")).to_have_count(3)
    assert "Old beggar" in written(table.world)
    assert SECRETS.findall(written(table.world)) == []

    first = cards(gm).first
    expect(first.get_by_role("img", name="Players see “A creature”")).to_be_visible()
    expect(first.get_by_role("img", name="Players do not see this line")).to_be_visible()
    first.get_by_text("Details").click()
    expect(first).to_contain_text(f"{TRUE_NAME} fails the survival roll.")
    expect(first).to_contain_text("against 11")


def test_a_blow_on_a_hidden_token_or_a_sidebar_actor_tells_players_nothing(evening):
    table = evening()
    gm, anna = table.gm, table.anna
    lurker = gm.place(gm.make_actor("Lurker"), hidden=True)
    # This one was in view before it was hidden.
    villain = gm.place(gm.make_actor(TRUE_NAME), linked=True, displayName=NAME_ALWAYS_SHOWN)
    gm.update(gm.token_uuid(villain), {"hidden": True})
    template = gm.make_actor("Goblin")
    gm.place(template, displayName=NAME_ALWAYS_SHOWN)
    table.world.writes.clear()

    gm.damage([lurker, villain], 10)

    expect(cards(gm).locator(".bleedout-line")).to_contain_text(["Lurker", TRUE_NAME])
    table.world.catch_up()
    assert anna.cards() == []
    assert TRUE_NAME not in written(table.world)
    button(cards(gm), "Undo").click()
    eventually(lambda: gm.hp(lurker), 8)

    table.strike_apart(template, 10)
    unseen = cards(gm).filter(has_text="Goblin")
    expect(unseen.get_by_role("img", name="Players do not see this line")).to_be_visible()


def test_an_npcs_death_saves_show_only_in_its_sheets_boxes(evening):
    table = evening(ruleset="fifth")
    gm, anna, goblin = table.gm, table.anna, table.goblin()
    api(gm, "run", {"do": "settings", "options": {"minions": False}})
    table.world.writes.clear()
    gm.damage(goblin, 8)
    expect(cards(anna)).to_have_text("Goblin Dying Prone Unconscious")

    for face in (2, 19):
        api(gm, "run", {"do": "start_turn", "who": goblin, "dice": [face]})
    eventually(lambda: anna.get(goblin, "system.attributes.death.success"), 1)
    api(gm, "run", {"do": "stabilize", "who": goblin, "dice": [3]})

    expect(cards(anna)).to_have_text(["Goblin Dying Prone Unconscious", re.compile("Stable")])
    assert re.findall("(?i)fail|success|hour", anna.page.locator("body").inner_text()) == []
    assert SECRETS.findall(written(table.world)) == []
    assert "wakes" not in written(table.world).lower()


def test_an_npcs_failed_bleeding_saves_make_no_card(evening):
    table = evening()
    gm, goblin = table.gm, table.goblin(fort=ALWAYS_FAILS)
    gm.damage(goblin, 16)

    api(gm, "run", {"do": "advance", "who": goblin, "rounds": 100})
    assert table.view(goblin, "wp") == (5,)

    table.strike_apart(table.aldric, 10)
    expect(cards(gm).last).to_contain_text("Aldric")
    expect(cards(gm)).to_have_count(2)


def test_an_npc_healers_name_and_dice_stay_off_a_characters_card(evening):
    table = evening()
    gm, aldric = table.gm, table.aldric
    healer = gm.place(gm.make_actor(TRUE_NAME, heal=ALWAYS_PASSES), name="Old beggar")
    mira = gm.add("Mira", owner="Anna", heal=ALWAYS_PASSES)

    for cared_by, rolls in [(healer, 0), (mira, 1)]:
        gm.damage(aldric, 2)
        eventually(lambda: table.view(aldric, "treated", "wound"), (False, "minor"))
        api(gm, "run", {"do": "assign", "who": aldric, "healer": cared_by})
        api(gm, "run", {"do": "triage"})
        treatments = cards(gm).filter(has_text="Aldric is treated")
        expect(treatments).to_have_count(rolls + 1)
        expect(treatments.locator(".bleedout-roll")).to_have_count(rolls)

    assert TRUE_NAME not in gm.run("JSON.stringify(game.messages.contents.map(m => m.toObject()))")


def test_a_hostile_name_stays_text_on_every_screen(evening):
    table = evening()
    gm, anna = table.gm, table.anna
    rogue = gm.add(HOSTILE_NAME, owner="Anna")
    api(gm, "run", {"do": "settings", "rolls": "players"})

    gm.damage([table.goblin(HOSTILE_NAME), rogue], 16)
    indicator(gm).click()
    expect(tray(gm)).to_contain_text(f"Waiting for {HOSTILE_NAME} to roll.")
    expect(anna.page.locator("#bleedout-dock")).to_contain_text(HOSTILE_NAME)
    anna.load_dice(20)
    button(cards(anna), "Roll").click()
    expect(cards(anna).first).to_contain_text(f"{HOSTILE_NAME} stays standing.")
    expect(palette(gm, rogue)).to_contain_text(HOSTILE_NAME)
    api(gm, "open")
    expect(panel(gm)).to_contain_text(HOSTILE_NAME)

    for seat in (gm, anna):
        expect(seat.page.locator('img[src="x"]')).to_have_count(0)

    # Nor does Foundry's own markup become a roll or a link.
    name = "[[/r 1d20]] @UUID[Macro.trap]{Goblin}"
    table.strike_apart(table.goblin(name), 10)
    expect(cards(anna).last).to_have_text(f"{name} Moderate Stunned")
    expect(cards(anna).last.locator("a")).to_have_count(0)


def test_the_gm_sees_the_name_of_a_creature_whose_token_is_in_another_shape(evening):
    table = evening()
    gm = table.gm
    ogre = gm.add("Ogre", fort=ALWAYS_FAILS)
    table.strike_apart(ogre, 23)
    gm.start_combat(ogre)
    gm.transform(ogre, gm.make_actor("Wolf", hp=11), "own-pool")

    for _ in range(12):
        gm.next_round()

    expect(cards(gm).last).to_contain_text(re.compile("Ogre.*Dead", re.S))
