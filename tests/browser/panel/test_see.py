import pytest
from playwright.sync_api import expect

from tests.browser.panel.screen import ALDRIC, CRITICAL_BLOW, GOBLIN, HOSTILE, NOVUS_HERO, press
from tests.support.steps import add, hit

HEAR_OF_PAUSE = """window.WebSocket = class extends WebSocket {
  constructor(...rest) {
    super(...rest);
    this.addEventListener("message", ({ data }) => {
      window.heardOfPause ||= new TextDecoder().decode(data).includes("set_paused_true");
    });
  }
};"""


@pytest.fixture
def fight(birthright):
    birthright.command(
        add(["Aldric", "Éowyn"], ALDRIC, player=True),
        add(["Goblin 2", "Goblin 10", "Corpse", HOSTILE], GOBLIN),
        hit(1, who=["Goblin 10", "Goblin 2"]),
        hit(7, who=HOSTILE),
        CRITICAL_BLOW | {"who": "Aldric"},
        {"do": "override", "who": "Corpse", "fate": "kill"},
    )
    return birthright


def test_the_worst_come_first_with_pools_conditions_and_deadline_and_the_rest_folded(fight, visit):
    screen = visit()
    hurt = ["Aldric", HOSTILE, "Goblin 2", "Goblin 10"]
    expect(screen.names).to_have_text(hurt)
    screen.unfold("Unhurt (1)")
    screen.unfold("Dead (1)")
    expect(screen.names).to_have_text([*hurt, "Éowyn", "Corpse"])

    screen.expect_pools("Aldric", hp="0/8", wp="1 lethal")
    screen.expect_chips("Aldric", "Critical", "Bleeding", "Helpless", "Prone", "Unconscious")
    expect(screen.row("Aldric").locator(".deadline")).to_have_text("Fortitude DC 20 in 1 round")
    screen.expect_pools(HOSTILE, hp="0/5", wp="8/10")
    expect(screen.row(HOSTILE).locator("[data-pool=wp] rect")).to_have_attribute("width", "80%")


def test_novus_rows_show_each_wound_put_the_nearest_death_first_and_fit_long_figures(novus, visit):
    novus.command(
        add("Mira", NOVUS_HERO), hit(10, who="Mira", bleed=1), hit(26, who="Mira", bleed=3)
    )
    screen = visit()
    screen.expect_pools("Mira", hp="−6/30", death="dies at −24")
    screen.expect_chips("Mira", "Dying", "Bleeding 3+1", "Helpless")
    # 18 hit points to lose, at 3 + 1 + 1 a round.
    expect(screen.row("Mira").locator(".deadline")).to_have_text("Death in 4 rounds")

    novus.command(add(["Anna", "Bran"], NOVUS_HERO), hit(32, who="Anna"), hit(35, who="Bran"))
    screen.look_away()
    expect(screen.names).to_have_text(["Mira", "Bran", "Anna"])

    novus.command(add("Titan", {"hp": 100_000}), hit(7, who="Titan"))
    row = screen.row("Titan")
    right_edge = """figures => {
        const range = new Range();
        range.selectNodeContents(figures);
        return range.getBoundingClientRect().right;
    }"""
    assert row.locator(".figures").evaluate(right_edge) < row.locator(".quick").bounding_box()["x"]


def test_filters_and_search(service, fight, visit):
    combat = {"id": "ambush", "round": 1, "turn": None, "order": ["Goblin 2", HOSTILE]}
    service.connect("world", role="table").command({"do": "clock", "time": 0, "combats": [combat]})
    screen = visit()
    screen.unfold("Unhurt")
    for label, names in [
        ("This combat", [HOSTILE, "Goblin 2"]),
        ("Players", ["Aldric", "Éowyn"]),
        ("Wounded", ["Aldric", HOSTILE, "Goblin 2", "Goblin 10"]),
    ]:
        press(screen.page, label)
        expect(screen.names).to_have_text(names)

    search = screen.page.get_by_label("Find by name")
    search.fill("corpse")
    press(screen.page, "Show everyone")
    expect(search).to_have_value("")
    for sought, name in [("corp", "Corpse"), ("EOW", "Éowyn")]:
        search.fill(sought)
        expect(screen.names).to_have_text([name])


def test_a_condition_says_why_it_holds_and_the_foot_tells_a_long_blow_by_its_outcome(
    birthright, visit
):
    birthright.command(add("Aldric", ALDRIC), hit(16, 4, who="Aldric"))
    screen = visit()
    row = screen.row("Aldric")
    press(row, "Prone")
    why = row.get_by_role("group", name="Why Prone?")
    expect(why).to_contain_text("B5")
    expect(why).to_contain_text("Fortitude 1d20 (4) + 5 = 9 against 18: failed")
    expect(why).to_contain_text("Ends on standing up")
    press(row, "Serious")
    expect(row.get_by_role("group", name="Why Serious?")).to_contain_text("−8 to Strength")

    # Massive damage, shock and the survival roll make six sentences, and every save fails.
    birthright.command(add("Bran", ALDRIC | {"fort": -20}))
    birthright.command(hit(28, who="Bran"))
    expect(screen.latest).to_contain_text("Bran takes 28 damage. Bran: Dying.")

    birthright.command({"do": "track", "who": "Bran", "name": "Brandt", "sheet": ALDRIC})
    expect(screen.row("Brandt")).to_be_attached()
    expect(screen.latest).to_have_attribute("aria-busy", "false")
    expect(screen.latest).to_contain_text("Brandt takes 28 damage.")


def test_rows_hold_still_under_the_pointer_and_sort_once_it_leaves(fight, visit, new_page):
    page = new_page()
    page.clock.install()
    screen = visit(page)
    page.clock.pause_at(page.evaluate("Date.now() / 1000 + 5"))
    screen.row("Goblin 2").hover()
    fight.command(hit(11, 20, who="Goblin 10"))
    screen.expect_pools("Goblin 10", wp="3/10")
    expect(screen.names).to_have_text(["Aldric", HOSTILE, "Goblin 2", "Goblin 10"])
    screen.look_away()
    expect(screen.names).to_have_text(["Aldric", "Goblin 10", HOSTILE, "Goblin 2"])


def test_a_notice_that_arrives_in_mid_click_does_not_move_the_click(fight, visit):
    screen = visit()
    screen.page.add_init_script(HEAR_OF_PAUSE)
    screen.page.reload()
    screen.page.get_by_label("Select Goblin 2").hover()
    screen.page.mouse.down()
    fight.command({"do": "settings", "paused": True})
    screen.page.wait_for_function("() => window.heardOfPause")
    screen.page.mouse.up()
    expect(screen.bulk).to_contain_text("1 selected Goblin 2")
    expect(screen.waiting).to_contain_text("Automation is paused")


def test_typing_and_focus_survive_the_row_moving(fight, visit):
    screen = visit()
    amount = screen.page.get_by_label("Amount for Goblin 10")
    amount.fill("3")
    fight.command(hit(11, 20, who="Goblin 10"))
    expect(screen.names.nth(1)).to_have_text("Goblin 10")
    expect(amount).to_be_focused()
    expect(amount).to_have_value("3")


def test_a_long_entry_is_told_by_where_it_left_everyone_with_namesakes_counted(novus, visit):
    goblins = [add(f"g{number}", NOVUS_HERO) | {"name": "Goblin"} for number in range(7)]
    novus.command(*goblins, add("Mira", NOVUS_HERO, player=True))
    fireball = novus.command(hit(5, who=[*(each["who"] for each in goblins), "Mira"], bleed=1))
    screen = visit()
    expect(screen.latest).to_contain_text("Damage · Mira, Goblin × 7: Bleeding.")
    screen.tab("History")
    expect(screen.entry(fireball).locator(".what")).to_contain_text("Goblin × 7, Mira")

    orcs = [f"Orc {number}" for number in range(6)]
    novus.command(add(orcs, {"hp": 20}), add("Runt", {"hp": 5, "important": False}))
    novus.command(hit(6, who=[*orcs, "Runt"]))
    expect(screen.latest).to_contain_text("Damage · Runt: Dead. Orc 0, Orc 1, Orc 2 and 3 more.")
