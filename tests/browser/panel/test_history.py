import json

from playwright.sync_api import expect

from tests.browser.panel.screen import ALDRIC, CRITICAL_BLOW, GOBLIN, HOSTILE, fill, press
from tests.support.service import bleedout
from tests.support.steps import add, hit


def test_an_old_entry_is_undone_and_redone_after_a_preview(birthright, visit):
    birthright.command(add("Aldric", ALDRIC), add("Goblin", GOBLIN))
    mistake = birthright.command(hit(7, who="Aldric"))
    birthright.command(hit(3, who="Aldric"), hit(2, who="Goblin"))
    screen = visit()
    screen.tab("History")
    entry = screen.entry(mistake)
    press(entry, "Undo…")
    for change in ["HP 0 → 5", "WP 12 → 14", "Moderate → Minor", "no longer Stunned"]:
        expect(entry.locator(".preview")).to_contain_text(change)
    assert birthright.catch_up().creatures["Aldric"]["hp"] == 0

    fill(entry, {"Reason": "wrong token"})
    press(entry, "Confirm undo")
    expect(entry.locator(".tag")).to_have_text("Undone")
    assert [birthright.catch_up().creatures[each]["hp"] for each in ("Aldric", "Goblin")] == [5, 3]
    assert birthright.history(limit=1)[0]["reason"] == "wrong token"

    press(entry, "Redo…")
    expect(entry.locator(".preview")).to_contain_text("HP 5 → 0")
    press(entry, "Confirm redo")
    screen.tab("Creatures")
    screen.expect_pools("Aldric", hp="0/8", wp="12/14")


def test_a_preview_follows_the_world_and_shows_rolls_that_are_new(birthright, visit):
    birthright.command(add("Aldric", ALDRIC), hit(8, who="Aldric"))
    healing = birthright.command({"do": "restore", "who": "Aldric", "amount": 8})
    screen = visit()
    screen.tab("History")
    entry = screen.entry(healing)
    press(entry, "Undo…")
    expect(entry.locator(".preview")).to_contain_text("HP 8 → 0")
    birthright.command(hit(9, who="Aldric"))
    # Unhealed, that blow is serious, and calls for a save against falling.
    expect(entry.locator(".preview")).to_contain_text("WP 13 → 5")
    expect(entry.locator(".preview")).to_contain_text("need a new roll")
    expect(entry.locator(".preview .roll")).to_contain_text("against 18")


def test_a_creatures_history_replaces_a_roll_and_downloads_as_a_scenario(
    birthright, visit, tmp_path
):
    birthright.command(add("Aldric", ALDRIC))
    blow = birthright.command(hit(16, 12, who="Aldric"))
    screen = visit()
    screen.open("Aldric", "History")
    entry = screen.entry(blow)
    press(entry, "Replace roll")
    fill(entry, {"Die faces": 25})
    expect(entry.get_by_role("alert")).to_contain_text("25")
    expect(entry.get_by_role("button", name="Use this roll")).to_be_disabled()
    fill(entry, {"Die faces": 13})
    expect(entry.locator(".preview")).to_contain_text("no longer Prone")
    press(entry, "Use this roll")
    screen.expect_chips("Aldric", "Serious", "Bleeding", "Stunned")
    expect(entry).to_contain_text("(13) + 5 = 18 against 18: passed")

    birthright.command(add(HOSTILE, ALDRIC), CRITICAL_BLOW | {"who": HOSTILE})
    with screen.page.expect_download() as download:
        press(screen.open(HOSTILE, "History"), "Download as a scenario")
    assert download.value.suggested_filename == "img-src-x-onerror-alert-1.yaml"
    download.value.save_as(tmp_path / "report.yaml")
    played = bleedout("play", tmp_path / "report.yaml", "--json")
    [view] = json.loads(played.stdout.splitlines()[-1])["creatures"].values()
    assert (view["wound"], view["lethal"]) == ("critical", 1)


def test_the_foot_undoes_redoes_and_makes_a_blow_a_correction(birthright, visit):
    birthright.command(add("Aldric", ALDRIC), hit(1, who="Aldric"))
    screen = visit()
    screen.deal("Aldric", 2)
    expect(screen.latest).to_contain_text("takes 2 damage")
    for label, hp in [("Undo", "7/8"), ("Redo", "5/8"), ("Undo", "7/8")]:
        press(screen.latest, label)
        screen.expect_pools("Aldric", hp=hp)

    birthright.command(add("Bran", ALDRIC))
    blow = birthright.command(hit(10, who="Bran"))
    expect(screen.latest).to_contain_text("Bran takes 10 damage")
    press(screen.latest, "Make it a correction")
    screen.expect_pools("Bran", hp="0/8", wp="14/14")
    screen.open("Bran", "History")
    press(screen.entry(blow), "Make it a blow")
    screen.expect_pools("Bran", hp="0/8", wp="12/14")


def test_a_creature_has_its_own_history_a_page_at_a_time(birthright, visit):
    birthright.command(add(["Ogre", "Troll"], {"hp": 500}))
    for amount in range(1, 13):
        birthright.command(hit(amount, who=["Ogre", "Troll"]))
    drawer = visit().open("Ogre", "History")
    blows = drawer.locator(".event", has_text="damage")
    expect(blows).to_contain_text([f"Ogre takes {amount} damage" for amount in range(12, 2, -1)])
    expect(drawer).not_to_contain_text("Troll")
    press(drawer, "Older")
    expect(blows).to_contain_text(["Ogre takes 2 damage", "Ogre takes 1 damage"])
    press(drawer, "Newer")
    expect(blows).to_have_count(10)


def test_a_round_in_which_nothing_happens_is_what_the_foot_takes_back(birthright, visit):
    birthright.command(add("Aldric", ALDRIC))
    # One lethal point, a failed survival roll, and 5 rounds to live.
    birthright.command(hit(23, 1, 5, who="Aldric"))
    screen = visit()
    press(screen.page, "Next round")
    expect(screen.row("Aldric")).to_contain_text("Death in 4 rounds")
    expect(screen.latest).to_contain_text("Pass rounds")
    press(screen.latest, "Undo")
    expect(screen.row("Aldric")).to_contain_text("Death in 5 rounds")
