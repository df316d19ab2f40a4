from playwright.sync_api import expect

from tests.browser.panel.screen import ALDRIC, GOBLIN, HOSTILE, NOVUS_HERO, choose, fill, press
from tests.support.steps import add, hit


def test_a_save_waits_through_a_restart_and_takes_the_typed_die(service, birthright, visit):
    birthright.command(
        add(HOSTILE, ALDRIC, player=True), add("Goblin", GOBLIN), hit(1, who="Goblin")
    )
    screen = visit()
    screen.tab("Settings").get_by_label("Players roll their own saves").click()
    expect(screen.latest).to_contain_text("Players now roll")
    screen.tab("Creatures")
    birthright.command(hit(16, who=HOSTILE))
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
    birthright.command(hit(16, who=party))
    screen = visit()
    press(screen.waiting.get_by_role("listitem").filter(has_text="Bran"), "Roll")
    expect(screen.waiting).not_to_contain_text("Bran")
    expect(screen.waiting).to_contain_text("Aldric must roll")
    press(screen.waiting, "Roll all")
    expect(screen.waiting).not_to_contain_text("must roll")
    for name in party:
        screen.expect_pools(name, wp="6/14")


def test_a_player_character_dies_only_on_the_word_of_the_gm(novus, visit):
    novus.command(add(["Mira", "Tam"], NOVUS_HERO, player=True), hit(1, who=["Mira", "Tam"]))
    screen = visit()
    for name, word, left in [
        ("Mira", "Confirm death", (-30, ["dead"])),
        ("Tam", "Spare", (-23, ["helpless", "stable", "unconscious"])),
    ]:
        screen.deal(name, 59)
        screen.tab("History")
        expect(screen.waiting).to_contain_text(f"{name} would die")
        press(screen.waiting, word)
        expect(screen.waiting).not_to_contain_text("would die")
        view = novus.catch_up().creatures[name]
        assert (view["hp"], view["conditions"]) == left
        screen.tab("Creatures")


def test_every_change_from_the_table_can_wait_for_approval(birthright, visit):
    birthright.command({"do": "clock", "time": 0})
    birthright.command(add("Aldric", ALDRIC, player=True), hit(1, who="Aldric"))
    screen = visit()
    screen.tab("Settings").get_by_label("Every change").click()
    expect(screen.latest).to_contain_text("Every change")
    screen.tab("Creatures")
    screen.deal("Aldric", 1)
    screen.expect_pools("Aldric", hp="6/8")

    birthright.command(hit(5, who="Aldric"), hit(2, who="Aldric"))
    expect(screen.waiting).to_contain_text("HP 6 → 1")
    expect(screen.waiting).to_contain_text("Waiting behind this: Damage 2")
    press(screen.waiting, "Decline")
    expect(screen.waiting).to_contain_text("HP 6 → 4")
    press(screen.waiting, "Approve")
    expect(screen.waiting).not_to_contain_text("approval")
    screen.expect_pools("Aldric", hp="4/8")


def test_a_jump_in_time_that_would_hurt_asks_first_and_leads_to_triage(service, novus, visit):
    table = service.connect("world", role="table")
    table.command({"do": "clock", "time": 0})
    table.command(add("Mira", {"hp": 100}), hit(0, who="Mira", bleed=1))
    screen = visit()
    for time, choice, hp in [(120, "Skip it", "100/100"), (240, "Run it", "76/100")]:
        table.command({"do": "clock", "time": time})
        expect(screen.waiting).to_contain_text("jumped 2 minutes. It is held back from Mira")
        expect(screen.waiting).not_to_contain_text("players’ saves")
        press(screen.waiting, choice)
        expect(screen.waiting).not_to_contain_text("jumped")
        screen.expect_pools("Mira", hp=hp)

    table.command({"do": "clock", "time": 360})
    expect(screen.waiting).to_contain_text("jumped")
    press(screen.waiting, "Go to triage")
    expect(screen.page.get_by_role("combobox", name="Healer for Mira")).to_be_visible()


def test_held_time_says_when_running_it_rolls_for_players(service, birthright, visit):
    table = service.connect("world", role="table")
    table.command({"do": "clock", "time": 0})
    table.command(add("Aldric", ALDRIC, player=True), hit(16, 20, who="Aldric"))
    table.command({"do": "clock", "time": 3_600})
    screen = visit()
    warning = "If you run it, Bleedout also rolls the players’ saves."
    expect(screen.waiting).to_contain_text("held back from Aldric")
    expect(screen.waiting).not_to_contain_text(warning)
    table.command({"do": "settings", "rolls": "players"})
    expect(screen.waiting).to_contain_text(warning)
    press(screen.waiting, "Run it")
    expect(screen.waiting).not_to_contain_text("held back")
    [run] = table.history(limit=1)
    assert any(event["roll"] for event in run["events"])
    assert (table.details["Aldric"]["prompt"] or {}).get("kind") != "roll"


def test_a_cure_can_follow_a_first_blow_that_waits(birthright, visit):
    birthright.command({"do": "settings", "rolls": "players"})
    screen = visit()
    for name, blow, answer in [("Aldric", hit(16), "Roll"), ("Bran", hit(50, 1), "Spare")]:
        birthright.command(add(name, ALDRIC, player=True))
        birthright.command(blow | {"who": name})
        drawer = screen.open(name)
        expect(drawer).to_contain_text(f"An answer is still due for {name}")
        press(drawer, "Cure spell…")
        choose(drawer, "Spell", "heal")
        press(drawer, "Cure spell")
        expect(screen.waiting).to_contain_text("Waiting behind this: Cure spell")
        press(screen.waiting, answer)
        screen.expect_pools(name, hp="8/8")


def test_a_waiting_save_shows_the_blow_its_pools_and_the_steps_behind_it(birthright, visit):
    birthright.command({"do": "settings", "rolls": "players"}, add("Aldric", ALDRIC, player=True))
    blow = birthright.command(hit(16, who="Aldric"))
    screen = visit()
    fill(screen.page, {"Amount for Aldric": 3})
    press(screen.page, "Heal Aldric")
    expect(screen.latest).to_contain_text("Restore hit points (3) waits")
    [behind] = birthright.history(limit=1)
    screen.expect_pools("Aldric", hp="0/8", wp="6/14")
    for text in ["Aldric takes 16 damage.", "Serious", "Waiting"]:
        expect(screen.row("Aldric")).to_contain_text(text)
    expect(screen.waiting.locator(".key-events")).to_contain_text("Aldric takes 16 damage.")
    for text in ["HP 8 → 0", "WP 14 → 6", "Waiting behind this: Restore hit points 3"]:
        expect(screen.waiting).to_contain_text(text)

    for open_history in (lambda: screen.open("Aldric", "History"), lambda: screen.tab("History")):
        open_history()
        expect(screen.entry(blow)).to_contain_text("Aldric takes 16 damage.")
        expect(screen.entry(behind)).to_contain_text("Restore hit points (3) waits for Aldric")
    expect(screen.entry(behind).locator(".what")).to_contain_text("Restore hit points Aldric")
    expect(screen.tab("Downtime")).to_contain_text("Cannot rest until the waiting roll")


def test_the_roll_behind_a_waiting_death_can_be_replaced(birthright, visit):
    birthright.command(add("Ogre", {"hp": 90}, player=True))
    blow = birthright.command(hit(50, 1, who="Ogre"))
    screen = visit()
    screen.expect_pools("Ogre", hp="40/90")
    expect(screen.row("Ogre")).to_contain_text("Would die")
    expect(screen.waiting.locator(".key-events")).to_contain_text("(1) + 0 = 1 against 15: failed")
    screen.tab("History")
    expect(screen.entry(blow)).to_contain_text("Ogre would die")
    expect(screen.entry(blow)).not_to_contain_text("is dead")
    press(screen.entry(blow), "Replace roll")
    fill(screen.entry(blow), {"Die faces": 20})
    expect(screen.entry(blow).locator(".preview")).to_contain_text("no longer waits (Would die)")
    press(screen.entry(blow), "Use this roll")
    expect(screen.waiting).not_to_contain_text("would die")
    expect(screen.page.locator(".what").first).to_contain_text("Roll replaced: Damage Ogre")


def test_a_death_leaves_the_button_that_brought_it_in_place_and_typed_pools_are_final(novus, visit):
    novus.command(add("Mira", NOVUS_HERO, player=True), hit(53, who="Mira"))
    screen = visit()
    next_round = screen.page.get_by_role("button", name="Next round")
    place = next_round.bounding_box()
    next_round.click()
    expect(screen.waiting).to_contain_text("Mira would die")
    assert next_round.bounding_box() == place

    drawer = screen.open("Mira", "Overrule")
    expect(drawer).to_contain_text("The pools that you type are final")
    fill(drawer, {"Hit points": 5})
    press(drawer, "Set pools")
    expect(screen.waiting).not_to_contain_text("would die")
    screen.expect_pools("Mira", hp="5/30")
    expect(drawer).not_to_contain_text("final")


def test_each_save_of_a_long_time_is_shown_and_the_rest_take_one_click(birthright, visit):
    birthright.command(add("Aldric", ALDRIC | {"fort": 9}, player=True))
    # One lethal point, and a save against bleeding to make in every round.
    birthright.command(hit(23, 5, who="Aldric"))
    birthright.command({"do": "settings", "rolls": "players"})
    screen = visit()
    press(screen.page, "Time")
    fill(screen.page, {"How long": 5})
    press(screen.page, "Pass time")
    fill(screen.waiting, {"Die rolled for Aldric": 7})
    press(screen.waiting, "Use die")
    expect(screen.waiting.locator(".key-events")).to_contain_text("(7) + 9 = 16 against 20: failed")
    press(screen.waiting, "Roll the rest")
    expect(screen.waiting).not_to_contain_text("must roll")
    prompt = birthright.catch_up().details["Aldric"]["prompt"]
    assert prompt is None or prompt["kind"] == "death"
