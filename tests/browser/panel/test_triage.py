from playwright.sync_api import expect

from tests.browser.panel.screen import (
    ALDRIC,
    CLERIC,
    CRITICAL_BLOW,
    HOSTILE,
    NOVUS_HERO,
    NOVUS_MEDIC,
    choose,
    press,
)
from tests.support.steps import add, hit

RUN = "Run until something changes"
# Passes every check whatever the die, so that no test hangs on luck.
MIRACLE_WORKER = {"hp": 20, "heal": 30}


def test_triage_tends_then_gives_first_aid_and_says_why_it_has_nothing_to_run(birthright, visit):
    birthright.command(add(HOSTILE, ALDRIC, player=True), add("Osric", MIRACLE_WORKER, player=True))
    birthright.command(CRITICAL_BLOW | {"who": HOSTILE})
    screen = visit()
    triage = screen.tab("Triage")
    choose(triage, f"Healer for {HOSTILE}", "Osric")
    expect(screen.row(HOSTILE)).to_contain_text("In the care of Osric")
    press(triage, RUN)
    expect(screen.report).to_contain_text("Triage runs for 5 minutes")
    expect(screen.report).to_contain_text("now Stable")
    expect(screen.row(HOSTILE)).to_contain_text("First aid by Osric, 1 hour left")
    press(triage, RUN)
    expect(screen.report).to_contain_text("now Treated")
    expect(triage.get_by_role("heading", name="Nobody here needs treatment")).to_be_visible()

    birthright.command(add("Aldric", ALDRIC, player=True), hit(10, who="Aldric"))
    expect(triage).to_contain_text("pick a healer")
    choose(triage, "Healer for Aldric", "Osric")
    expect(triage.get_by_role("button", name=RUN)).to_be_enabled()
    expect(triage).not_to_contain_text("pick a healer")


def test_a_patients_row_has_the_rulesets_counters(service, visit):
    gm = service.connect("world", ruleset="fifth")
    gm.command(add("Mira", {"hp": 9}, player=True), hit(9, who="Mira"), hit(1, who="Mira"))
    screen = visit()
    screen.tab("Triage")
    expect(screen.row("Mira")).to_contain_text("Death save DC 10 in 1 round Failures: 1")


def test_the_suggestion_is_for_the_party_unless_the_gm_includes_npcs(birthright, visit):
    birthright.command(
        add("Aldric", ALDRIC, player=True),
        add("Osric", CLERIC, player=True),
        add("Bandit", ALDRIC),
        CRITICAL_BLOW | {"who": ["Aldric", "Bandit"], "dice": [10, 10]},
    )
    screen = visit()
    triage = screen.tab("Triage")
    expect(screen.names).to_have_text(["Aldric"])
    expect(triage.locator(".suggestion")).to_contain_text("Osric to Aldric")
    expect(triage.get_by_role("option")).to_have_text(["No healer · 8%", "Osric +14 · 99%"])
    press(triage, "Assign them")
    expect(triage.get_by_role("combobox", name="Healer for Aldric")).to_have_value("Osric")
    expect(screen.row("Aldric").locator(".odds b")).to_have_text("99%")

    triage.get_by_label("Include NPCs (1)").check()
    expect(screen.row("Bandit").locator(".odds b")).to_have_text("8%")
    choose(triage, "Healer for Bandit", "Osric")
    expect(triage.get_by_role("combobox", name="Healer for Aldric")).to_have_value("")


def test_novus_triage_stops_when_someone_starts_dying_and_can_be_undone(novus, visit):
    novus.command(add("Mira", NOVUS_HERO), add("Osric", NOVUS_MEDIC), hit(29, who="Mira", bleed=2))
    screen = visit()
    triage = screen.tab("Triage")
    expect(triage.get_by_role("option", name="Osric +12")).to_be_attached()
    press(triage, RUN)
    expect(screen.report).to_contain_text("now Dying")
    screen.expect_pools("Mira", hp="−1/30")
    press(screen.report, "Undo")
    screen.expect_pools("Mira", hp="1/30")
    expect(screen.report).to_be_hidden()


def test_foes_who_are_not_included_neither_start_the_run_nor_stop_it(novus, visit):
    novus.command(add("Mira", NOVUS_HERO, player=True), add(["Orc", "Ogre"], NOVUS_HERO))
    # The foes die within 10 rounds, and Mira falls helpless in the 20th.
    novus.command(hit(40, who="Orc", bleed=3), hit(29, who="Ogre", bleed=4))
    screen = visit()
    triage = screen.tab("Triage")
    expect(triage.get_by_role("button", name=RUN)).to_be_disabled()
    triage.get_by_label("Include NPCs (2)").check()
    expect(triage.get_by_role("button", name=RUN)).to_be_enabled()
    triage.get_by_label("Include NPCs (2)").uncheck()

    novus.command(hit(10, who="Mira", bleed=1))
    expect(screen.names).to_have_text(["Mira"])
    expect(screen.page.locator(".bleedout-count")).to_have_text("1")
    press(triage, RUN)
    screen.expect_pools("Mira", hp="0/30")
    expect(screen.report.locator("dt")).to_have_text(["Mira", "Meanwhile"])
    expect(screen.report).to_contain_text("Ogre, Orc: Dead.")
    novus.command(hit(1, who="Mira"))
    expect(screen.report).to_be_hidden()


def test_time_held_from_the_party_does_not_bring_foes_into_triage(service, novus, visit):
    table = service.connect("world", role="table")
    table.command({"do": "clock", "time": 0})
    table.command(add("Mira", NOVUS_HERO, player=True), add("Orc", NOVUS_HERO))
    table.command(hit(5, who=["Mira", "Orc"], bleed=1))
    table.command({"do": "clock", "time": 600})
    screen = visit()
    press(screen.waiting, "Go to triage")
    expect(screen.page.get_by_label("Include NPCs (1)")).to_be_visible()
    expect(screen.names).to_have_text(["Mira"])
    expect(screen.waiting.get_by_role("button")).to_have_text(["Skip it", "Run it"])


def test_the_report_says_that_a_death_waits(novus, visit):
    novus.command(add("Mira", NOVUS_HERO, player=True), hit(50, who="Mira"))
    screen = visit()
    press(screen.tab("Triage"), RUN)
    expect(screen.waiting).to_contain_text("Mira would die")
    expect(screen.report).to_contain_text("Stopped for your answer")
    expect(screen.row("Mira")).not_to_contain_text("Death in")
    press(screen.waiting, "Spare")
    expect(screen.report).to_be_hidden()
