from playwright.sync_api import expect

from tests.browser.ui.evening import ALWAYS_PASSES, api


def strip(seat, name):
    return seat.page.locator("#bleedout-dock").get_by_role("region", name=name)


def test_a_player_sees_their_own_pools_conditions_and_deadline_and_no_others(evening):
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


def test_under_novus_hit_points_show_below_zero_with_the_bleeding(evening):
    table = evening("novus")

    api(table.gm, "run", {"do": "damage", "who": table.aldric, "amount": 11, "bleed": 2})

    aldric = strip(table.anna, "Aldric")
    expect(aldric).to_contain_text("HP −3 / 8 Bleeding Dying Helpless Bleeding 2 a round")
