import pytest
from playwright.sync_api import expect

from tests.browser.ui.evening import ALWAYS_PASSES, api, button, cards, indicator, tray
from tests.standin.foundry import eventually

SAVE = "Staying on one’s feet: Fortitude DC 18"
ROLLS = "game.messages.contents.flatMap((m) => m.rolls.map((r) => [m.author.name, r.total]))"


@pytest.fixture
def asked(evening, request):
    """Aldric has taken a serious wound, and Anna must roll to keep him standing."""
    table = evening(generation=getattr(request, "param", 13))
    api(table.gm, "run", {"do": "settings", "rolls": "players"})
    table.gm.damage(table.aldric, 16)
    expect(prompt(table.anna)).to_contain_text("Save to roll")
    return table


def prompt(seat):
    return cards(seat).filter(has_text=SAVE)


def saves(table):
    rolls = [event["roll"] for entry in table.journal.history() for event in entry["events"]]
    return [(roll["faces"], roll["source"]) for roll in rolls if roll]


@pytest.mark.parametrize("asked", [14], indirect=True)
def test_the_prompt_reaches_owner_and_gm_survives_reloads_and_is_rolled_once(asked):
    gm, anna, ben = asked.gm, asked.anna, asked.world.join("Ben")
    gm.reload()
    anna.reload()
    expect(button(prompt(gm), "Roll")).to_be_enabled()
    expect(prompt(ben)).to_be_visible()
    expect(prompt(ben).get_by_role("button")).to_have_count(0)
    expect(prompt(anna).get_by_role("spinbutton")).to_have_count(0)

    anna.load_dice(15)
    button(prompt(anna), "Roll").dblclick()

    expect(cards(ben).last).to_contain_text("Aldric falls prone.")
    for seat in (gm, anna, ben):
        expect(prompt(seat)).to_have_text(f"Aldric Settled {SAVE}")
    assert saves(asked) == [([15], "player")]
    assert ben.run(ROLLS) == [["Anna", 17]]


def test_the_gm_can_type_a_real_die(asked):
    gm = asked.gm
    face = prompt(gm).get_by_label("Real d20")

    face.fill("21")
    face.press("Enter")
    face.fill("16")
    face.press("Enter")

    expect(cards(gm).last).to_contain_text("Aldric stays standing.")
    assert saves(asked) == [([16], "gm")]
    assert gm.notifications() == []


def test_only_the_first_of_two_answers_counts(asked):
    gm, anna = asked.gm, asked.anna
    anna.load_dice(1)
    gm.load_dice(20)

    with anna.held("requests"):
        button(prompt(anna), "Roll").click()
        button(prompt(gm), "Roll").click()
        expect(cards(gm).last).to_contain_text("Aldric stays standing.")

    eventually(anna.notifications, ["That save has been answered already."])
    assert saves(asked) == [([20], "gm")]


def test_with_the_gm_away_a_player_rolls_once_and_it_waits(asked):
    anna = asked.anna
    asked.gm.close()
    corner = anna.page.locator("#bleedout-dock")
    anna.load_dice(16)

    button(corner, "Roll").click()
    expect(button(corner, "Rolled")).to_be_disabled()
    button(prompt(anna), "Roll").click()
    eventually(anna.notifications, ["That save has been answered already."])
    anna.reload()
    expect(button(prompt(anna), "Rolled")).to_be_disabled()

    asked.gm.open()
    expect(cards(anna).last).to_contain_text("Aldric stays standing.")
    assert saves(asked) == [([16], "player")]


def test_the_gm_can_have_the_service_roll_and_an_undo_of_that_asks_again(asked):
    gm, anna = asked.gm, asked.anna

    indicator(gm).click()
    button(tray(gm), "Roll for them").click()
    expect(prompt(anna)).to_contain_text("Settled")
    assert [source for _, source in saves(asked)] == ["random"]

    api(gm, "undo", asked.actions("answer")[0]["seq"])
    expect(button(cards(anna).last, "Roll")).to_be_enabled()
    expect(prompt(anna)).to_have_count(1)


def test_the_prompt_shows_the_blow_and_closes_when_the_wait_is_released(asked):
    gm, anna = asked.gm, asked.anna
    indicator(gm).click()
    for place in (prompt(anna), tray(gm)):
        expect(place).to_contain_text("Aldric takes 16 damage.")
        expect(place).to_contain_text("That leaves HP 0 / 8, WP 6 / 14.")

    api(gm, "run", {"do": "settings", "rolls": "service"})

    expect(prompt(anna)).to_have_text(f"Aldric Settled {SAVE}")
    expect(cards(anna).last).to_contain_text("against 18")
    expect(cards(anna).last).to_contain_text("Aldric takes 16 damage.")
    expect(button(anna.page, "Roll")).to_have_count(0)
    expect(tray(gm)).not_to_contain_text("to roll")


def test_a_long_wait_shows_each_result_and_a_player_can_have_the_rest_rolled(evening):
    table = evening(fort=ALWAYS_PASSES)
    gm, anna = table.gm, table.anna
    table.strike_apart(table.aldric, 23)
    api(gm, "run", {"do": "settings", "rolls": "players"})
    api(gm, "run", {"do": "advance", "who": table.aldric, "rounds": 50})
    waiting = cards(anna).filter(has_text="Save to roll")
    results = cards(anna).filter(has=anna.page.locator(".bleedout-roll"))

    for count, face in enumerate([7, 13], start=2):
        anna.load_dice(face)
        button(waiting, "Roll").click()
        expect(results).to_have_count(count)
        expect(results.last).to_contain_text(f"1d20 ({face}) + 40")
        expect(cards(anna).last).to_contain_text("Save to roll")

    button(waiting, "Roll the rest").click()

    expect(cards(anna).last).to_contain_text("Aldric has lasted five minutes and is stable.")
    expect(waiting).to_have_count(0)
    assert [source for _, source in saves(table)].count("player") == 2


def test_a_save_behind_another_has_its_own_card_and_held_up_healing_tells_the_gm(evening):
    table = evening("fifth", hp=20)
    gm, anna, aldric = table.gm, table.anna, table.aldric
    injuries = {"when": ["down"], "save": 10, "table": [{"name": "Limp"}]}
    api(gm, "run", {"do": "settings", "rolls": "players", "options": {"injuries": injuries}})
    table.strike_apart(aldric, 20)
    api(gm, "run", {"do": "start_turn", "who": aldric})
    expect(indicator(gm)).to_have_accessible_name("Bleedout, 1 thing needs you")
    expect(tray(gm)).to_have_count(0)

    api(gm, "run", {"do": "restore", "who": aldric, "amount": 3})
    expect(button(tray(gm), "Roll for them")).to_be_visible()

    for face in (19, 5):
        asking = table.journal.catch_up().details[aldric]["prompt"]["id"]
        api(gm, "run", {"do": "answer", "who": aldric, "prompt": asking, "faces": [face]})
    failed = cards(anna).filter(has_text="Aldric fails a death save")
    expect(failed).to_have_count(1)
    expect(failed).not_to_contain_text("takes 20 damage")
