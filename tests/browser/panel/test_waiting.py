import pytest
from playwright.sync_api import expect

from tests.browser.panel.screen import (
    ALDRIC,
    GOBLIN,
    HOSTILE,
    NOVUS_HERO,
    add,
    fill,
    hit,
    press,
)


def test_a_save_waits_through_a_restart_and_takes_the_typed_die(service, birthright, visit):
    birthright.command(add(HOSTILE, ALDRIC, player=True), add("Goblin", GOBLIN), hit("Goblin", 1))
    screen = visit()
    screen.tab("Settings").get_by_label("Players roll their own saves").click()
    expect(screen.latest).to_contain_text("Players now roll")
    screen.tab("Creatures")
    birthright.command(hit(HOSTILE, 16))
    prompt = f"{HOSTILE} must roll Fortitude +5 against DC 18"
    expect(screen.waiting).to_contain_text(prompt)
    screen.deal("Goblin", 1)
    screen.expect_pools("Goblin", hp="3/5")

    service.kill()
    service.start()
    screen.page.reload()
    fill(screen.waiting, {f"Die rolled for {HOSTILE}": 12})
    press(screen.waiting, "Use die")
    screen.expect_chips(HOSTILE, "Serious", "Bleeding", "Prone", "Stunned")
    expect(screen.waiting).not_to_contain_text(prompt)


def test_the_gm_rolls_one_waiting_save_or_all(birthright, visit):
    party = ["Aldric", "Bran", "Cora"]
    birthright.command({"do": "settings", "rolls": "players"}, add(party, ALDRIC, player=True))
    birthright.command(hit(party, 16))
    screen = visit()
    press(screen.waiting.get_by_role("listitem").filter(has_text="Bran"), "Roll")
    screen.expect_pools("Bran", wp="6/14")
    screen.expect_pools("Aldric", wp="14/14")
    press(screen.waiting, "Roll all")
    for name in party:
        screen.expect_pools(name, wp="6/14")


@pytest.mark.parametrize(
    ("word", "hp", "conditions"),
    [("Confirm death", -30, ["dead"]), ("Spare", -23, ["helpless", "stable", "unconscious"])],
)
def test_a_player_character_dies_only_on_the_word_of_the_gm(novus, visit, word, hp, conditions):
    novus.command(add("Mira", NOVUS_HERO, player=True), hit("Mira", 1))
    screen = visit()
    screen.deal("Mira", 59)
    screen.tab("History")
    expect(screen.waiting).to_contain_text("Mira would die")
    press(screen.waiting, word)
    expect(screen.waiting).not_to_contain_text("Mira")
    view = novus.catch_up().creatures["Mira"]
    assert (view["hp"], view["conditions"]) == (hp, conditions)


def test_every_change_from_the_table_can_wait_for_approval(birthright, visit):
    birthright.command(add("Aldric", ALDRIC, player=True), hit("Aldric", 1))
    screen = visit()
    screen.tab("Settings").get_by_label("Every change").click()
    expect(screen.latest).to_contain_text("Every change")
    screen.tab("Creatures")
    screen.deal("Aldric", 1)
    screen.expect_pools("Aldric", hp="6/8")

    birthright.command(hit("Aldric", 5), hit("Aldric", 2))
    expect(screen.waiting).to_contain_text("HP 6 → 1")
    expect(screen.waiting).to_contain_text("1 more step waits")
    press(screen.waiting, "Decline")
    expect(screen.waiting).to_contain_text("HP 6 → 4")
    press(screen.waiting, "Approve")
    screen.expect_pools("Aldric", hp="4/8")


@pytest.fixture
def held_jump(service, novus):
    table = service.connect("world", role="table")
    table.command({"do": "clock", "time": 0})
    table.command(add("Mira", {"hp": 100}), hit("Mira", 0, bleed=1))
    table.command({"do": "clock", "time": 120})


@pytest.mark.usefixtures("held_jump")
@pytest.mark.parametrize(("choice", "hp"), [("Run it", "76/100"), ("Skip it", "100/100")])
def test_a_jump_in_time_that_would_hurt_asks_first(visit, choice, hp):
    screen = visit()
    expect(screen.waiting).to_contain_text("jumped 2 minutes. It is held back from Mira")
    press(screen.waiting, choice)
    expect(screen.waiting).not_to_contain_text("jumped")
    screen.expect_pools("Mira", hp=hp)


@pytest.mark.usefixtures("held_jump")
def test_held_time_leads_to_triage(visit):
    screen = visit()
    press(screen.waiting, "Go to triage")
    expect(screen.page.get_by_role("combobox", name="Healer for Mira")).to_be_visible()


def test_a_notice_never_takes_the_place_of_the_button_that_brought_it(novus, visit):
    novus.command(add("Mira", NOVUS_HERO, player=True), hit("Mira", 53))
    screen = visit()
    next_round = screen.page.get_by_role("button", name="Next round")
    place = next_round.bounding_box()
    next_round.click()
    expect(screen.waiting).to_contain_text("Mira would die")
    assert next_round.bounding_box() == place
