import re

from playwright.sync_api import expect

from tests.browser.ui.evening import ALWAYS_FAILS, ALWAYS_PASSES, api, button, tray
from tests.standin.foundry import eventually


def strip(seat, name):
    return seat.page.locator("#bleedout-dock").get_by_role("region", name=name)


def test_a_player_sees_their_own_character_once_in_any_shape_and_no_other(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm, anna = table.gm, table.anna
    mira, goblin = gm.add("Mira", owner="Ben"), table.goblin()

    gm.damage([table.aldric, mira, goblin], 16)

    aldric = strip(anna, "Aldric")
    expect(aldric).to_contain_text("HP 0 / 8 WP 6 / 14 Serious Bleeding Stunned")
    expect(aldric).to_contain_text("−8 Strength and Dexterity")
    expect(aldric).to_contain_text("Fortitude DC 18 in 10 minutes")
    expect(aldric).not_to_contain_text("Chance")
    expect(anna.page.locator(".bleedout-character")).to_have_count(1)

    api(gm, "run", {"do": "settings", "share_odds": True})
    expect(aldric).to_contain_text("Chance to live: 100%")

    gm.transform(table.aldric, gm.make_actor("Wolf", hp=11))
    expect(anna.page.locator(".bleedout-character > strong")).to_have_text(["Aldric (Wolf)"])


def test_while_a_death_or_a_save_waits_the_blow_and_its_pools_are_shown(evening):
    table = evening(fort=ALWAYS_FAILS)
    gm, aldric = table.gm, strip(table.anna, "Aldric")

    gm.damage(table.aldric, 50)
    expect(aldric).to_contain_text("HP 0 / 8 WP 0 / 14")
    expect(aldric).to_contain_text("Aldric takes 50 damage. Waiting for the GM.")
    expect(aldric).not_to_contain_text(re.compile("Unhurt|Dead"))
    expect(button(tray(gm), "Confirm death")).to_be_visible()

    api(gm, "undo", table.actions("damage")[0]["seq"])
    expect(aldric).to_have_text("Aldric HP 8 / 8 WP 14 / 14 Unhurt")

    api(gm, "run", {"do": "settings", "rolls": "players"})
    gm.damage(table.aldric, 16)
    expect(aldric).to_contain_text("HP 0 / 8 WP 6 / 14")
    expect(aldric).to_contain_text("Aldric takes 16 damage. Staying on one’s feet: Fortitude DC 18")

    gm.damage(gm.add("Mira", owner="Anna"), 16)
    expect(button(strip(table.anna, "Mira"), "Roll")).to_be_in_viewport()


def test_what_waits_comes_before_injuries_and_is_told_once(evening):
    table = evening("fifth", hp=20)
    gm, who, aldric = table.gm, table.aldric, strip(table.anna, "Aldric")
    api(gm, "run", {"do": "settings", "rolls": "players"})
    table.strike_apart(who, 20)
    api(gm, "run", {"do": "write_injury", "who": who, "name": "Limp"})
    expect(aldric).to_contain_text("Death save DC 10 in 1 round Limp")
    expect(tray(gm)).to_contain_text("still in danger")

    table.anna.page.set_viewport_size({"width": 800, "height": 400})
    api(gm, "run", {"do": "start_turn", "who": who})
    expect(aldric).to_contain_text("Roll the rest Limp")
    expect(button(aldric, "Roll the rest")).to_be_in_viewport()
    expect(aldric).not_to_contain_text("in 1 round")

    api(gm, "undo", table.actions("start_turn")[0]["seq"])
    table.strike_apart(who, 20)
    expect(tray(gm)).to_contain_text("Aldric would die.")
    expect(tray(gm)).not_to_contain_text("still in danger")


def test_one_whom_a_blow_has_dropped_is_dying_while_the_injury_save_waits(evening):
    table = evening("fifth", hp=20)
    gm, who = table.gm, table.aldric
    options = {"injuries": {"when": ["down"], "save": 10, "table": [{"name": "Limp"}]}}
    api(gm, "run", {"do": "settings", "rolls": "players", "options": options})
    shown = "(who) => fromUuidSync(who).effects.map(({ name }) => name).includes('Dying')"

    gm.damage(who, 20)
    expect(strip(table.anna, "Aldric")).to_contain_text(re.compile("Dying.*DC 10", re.S))
    eventually(lambda: gm.run(shown, who), True)

    api(gm, "undo", table.actions("damage")[0]["seq"])
    eventually(lambda: gm.run(shown, who), False)


def test_under_novus_hit_points_show_below_zero_with_the_bleeding(evening):
    table = evening("novus")

    api(table.gm, "run", {"do": "damage", "who": table.aldric, "amount": 11, "bleed": 2})

    aldric = strip(table.anna, "Aldric")
    expect(aldric).to_contain_text("HP −3 / 8 Bleeding Dying Helpless Bleeding 2 a round")
