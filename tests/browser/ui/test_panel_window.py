from playwright.sync_api import expect

from tests.browser.panel.screen import load_house_rules
from tests.browser.table.support import sampled_on
from tests.browser.ui.evening import ALWAYS_PASSES, api, button, cards, panel, tray
from tests.standin.foundry import eventually

DAY = 86_400


def row(gm, who):
    return panel(gm).locator(f'li[data-creature="{who}"]')


def time_writes(world):
    return [write for write in world.writes if write.kind == "Setting"]


@sampled_on(14)
def test_the_gm_alone_opens_the_panel_and_its_hit_and_undo_reach_the_table(evening, generation):
    table = evening(generation=generation)
    gm, anna = table.gm, table.anna

    anna.page.keyboard.press("b")
    button(gm.page, "Bleedout panel").click()
    expect(panel(gm)).to_be_visible()
    gm.page.keyboard.press("b")
    expect(panel(gm)).to_have_count(0)
    gm.page.keyboard.press("b")

    search = panel(gm).get_by_placeholder("Find by name")
    search.press_sequentially("bob")
    expect(search).to_have_value("bob")
    expect(button(anna.page, "Bleedout panel")).to_have_count(0)
    expect(anna.page.locator(".bleedout-window")).to_have_count(0)

    search.fill("")
    aldric = table.aldric
    gm.damage(aldric, 1)
    row(gm, aldric).get_by_label("Amount for Aldric").fill("9")
    button(row(gm, aldric), "Damage Aldric").click()
    expect(cards(anna)).to_contain_text("Aldric Moderate Stunned")
    assert anna.hp(aldric) == 0

    button(panel(gm), "Undo").click()
    expect(cards(anna)).to_contain_text("Undone")
    assert anna.hp(aldric) == 7


def test_the_panel_opens_at_a_creature_or_a_steps_form_and_shows_a_token(evening):
    table = evening()
    gm, goblin = table.gm, table.goblin()
    gm.damage(goblin, 10)
    expect(cards(gm)).to_have_count(1)
    gm.select()

    api(gm, "open", {"creature": gm.token_uuid(goblin)})
    button(row(gm, goblin), "Show token").click()

    assert gm.run("canvas.tokens.controlled.map(({ actor }) => actor.uuid)") == [goblin]

    gm.run("foundry.applications.instances.get('bleedout-panel').close().then(() => null)")
    table.strike_apart(table.aldric, 20)
    api(gm, "open", {"creature": table.aldric, "form": "damage"})
    expect(row(gm, table.aldric).get_by_role("form", name="Damage")).to_be_visible()


def test_triage_runs_patient_and_calendar_together(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm, aldric = table.gm, table.aldric
    mira = gm.add("Mira", owner="Anna", heal=ALWAYS_PASSES)
    gm.damage(aldric, 23)
    button(tray(gm), "Go to triage").click()
    panel(gm).get_by_label("Healer for Aldric").select_option(mira)
    eventually(lambda: bool(table.journal.catch_up().details[aldric]["care"]), True)

    button(panel(gm), "Run until something changes").click()
    expect(cards(gm).last).to_contain_text("Aldric has lasted five minutes and is stable.")
    eventually(gm.world_time, 300)

    button(panel(gm), "Run until something changes").click()
    expect(cards(gm).last).to_contain_text("Aldric’s wound is treated.")
    eventually(gm.world_time, 300 + 3_600)
    expect(tray(gm)).to_have_count(0)


def test_downtime_gives_one_card_and_moves_the_calendar_once(evening):
    table = evening(generation=14, fort=ALWAYS_PASSES)
    gm, anna = table.gm, table.anna
    party = [table.aldric, gm.add("Mira", owner="Anna", fort=ALWAYS_PASSES)]
    gm.damage(party, 12)
    expect(cards(anna).locator(".bleedout-line")).to_have_count(2)
    api(gm, "open", {"tab": "downtime"})
    table.world.writes.clear()

    panel(gm).get_by_label("Days", exact=True).fill("21")
    button(panel(gm), "Rest").click()

    expect(cards(anna).last).to_contain_text("Mira rests for 21 days")
    eventually(lambda: table.journal.catch_up().world["calendar"], None)
    assert anna.world_time() == 21 * DAY
    assert len(time_writes(table.world)) == 1
    assert [anna.hp(who) for who in party] == [8, 8]
    expect(cards(anna)).to_have_count(2)
    expect(tray(gm)).to_have_count(0)


def test_house_rules_for_another_ruleset_are_tried_on_the_actors_and_applied(evening):
    table = evening()
    gm = table.gm
    button(gm.page, "Bleedout panel").click()
    panel(gm).get_by_role("tab", name="Settings").click()
    load_house_rules(panel(gm), b"ruleset: third\noptions: {death_at: 1}")
    # A blow of 16 is serious for him now. Under the file, one of 9 leaves him dead at -1.
    blow, alone, _ = (panel(gm).locator(".deadliness tbody td").nth(n) for n in range(3))
    expect(blow).to_have_text("16 → 9")
    expect(alone).to_contain_text("→ 0%")
    button(panel(gm), "Play Third").click()
    expect(panel(gm).get_by_role("group", name="Third options")).to_be_visible()
    eventually(lambda: table.view(table.aldric, "bleed"), (0,))
    gm.damage(table.aldric, 9)
    eventually(lambda: table.journal.catch_up().details[table.aldric]["status"]["death_at"], -1)
