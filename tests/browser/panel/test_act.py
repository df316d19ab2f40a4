from playwright.sync_api import expect

from bleedout_rules.core import limits
from tests.browser.panel.screen import (
    ALDRIC,
    CLERIC,
    CRITICAL_BLOW,
    GOBLIN,
    HOSTILE,
    NOVUS_HERO,
    NOVUS_MEDIC,
    choose,
    fill,
    press,
)
from tests.support.steps import add, hit

GOBLINS = [f"Goblin {number}" for number in range(1, 5)]


def test_quick_damage_and_healing(birthright, visit):
    birthright.command(add(HOSTILE, ALDRIC))
    screen = visit()
    screen.unfold("Unhurt")
    screen.deal(HOSTILE, 10)
    screen.expect_pools(HOSTILE, hp="0/8", wp="12/14")
    expect(screen.latest).to_contain_text(f"{HOSTILE} takes 10 damage.")
    fill(screen.page, {f"Amount for {HOSTILE}": 3})
    press(screen.page, f"Heal {HOSTILE}")
    screen.expect_pools(HOSTILE, hp="3/8", wp="12/14")


def test_a_step_is_one_click_or_takes_real_dice_and_a_reason(birthright, visit):
    birthright.command(add("Aldric", ALDRIC), hit(10, who="Aldric"), {"do": "advance", "rounds": 1})
    screen = visit()
    drawer = screen.open("Aldric")
    drawer.get_by_label("Always ask for dice").check()
    screen.take("Aldric", "Exert", {"Real dice": 9, "Reason": "charges the ogre"})
    screen.expect_chips("Aldric", "Moderate", "Stunned")
    [entry] = birthright.history(limit=1)
    assert (entry["by"], entry["reason"]) == ("GM", "charges the ogre")
    assert entry["events"][0]["roll"]["total"] == 14

    drawer.get_by_label("Always ask for dice").uncheck()
    press(drawer, "Start turn")
    screen.expect_chips("Aldric", "Moderate", "Staggered")


def test_birthright_treatment_from_tending_to_rest_offers_only_what_applies(birthright, visit):
    birthright.command(
        add("Aldric", ALDRIC), add("Osric", CLERIC), CRITICAL_BLOW | {"who": "Aldric"}
    )
    screen = visit()
    screen.take("Aldric", "Tend")
    expect(screen.latest).to_contain_text("at Heal +14")
    screen.take("Aldric", "Pass rounds", {"Rounds": 50, "Real dice": "6 " * 50})
    screen.expect_chips("Aldric", "Critical", "Helpless", "Prone", "Stable", "Unconscious")
    screen.take("Aldric", "First aid", {"Real dice": 6})
    press(screen.open("Aldric"), "Stand up")
    screen.expect_chips("Aldric", "Critical", "Stable", "Staggered")

    screen.take("Aldric", "Rest", {"Real dice": 6})
    screen.expect_pools("Aldric", hp="3/8", wp="0/14")
    screen.take("Aldric", "Cure spell", {"HP healed": 4, "Spell level": 2, "As a ritual": True})
    screen.expect_pools("Aldric", hp="7/8", wp="2/14")
    screen.take("Aldric", "Correct hit points", {"Amount": 2})
    screen.take("Aldric", "Restore hit points", {"Amount": 1})
    screen.take("Aldric", "Ability damage", {"Amount": 3})
    expect(screen.row("Aldric").locator(".note")).to_have_text(["Treated", "Strength −3"])
    screen.take("Aldric", "Damage", {"Amount": 1, "Struck while helpless": True})
    screen.expect_pools("Aldric", hp="6/8", wp="1/14")

    birthright.command(add("Bran", ALDRIC), CRITICAL_BLOW | {"who": "Bran"})
    drawer = screen.open("Bran")
    tend, first_aid = (drawer.get_by_role("button", name=name) for name in ("Tend…", "First aid…"))
    expect(tend).to_be_visible()
    expect(first_aid).to_be_hidden()
    birthright.command({"do": "override", "who": "Bran", "fate": "stabilise"})
    expect(first_aid).to_be_visible()
    expect(tend).to_be_hidden()


def test_novus_treatment_from_bleeding_to_rest_with_a_refusal_that_says_what_works(novus, visit):
    novus.command(add("Mira", NOVUS_HERO), add("Osric", NOVUS_MEDIC), hit(1, who="Mira"))
    screen = visit()
    screen.take("Mira", "Damage", {"Amount": 30, "Bleeding a round": 2})
    press(screen.open("Mira"), "End turn")
    screen.expect_pools("Mira", hp="−4/30")
    screen.take("Mira", "Stop bleeding", {"First Aid bonus": 5, "Wound’s rate": 7})
    expect(screen.trouble).to_contain_text("Mira has no wound that bleeds 7: choose from 2.")
    press(screen.trouble, "Dismiss")
    expect(screen.trouble).to_be_hidden()
    screen.take("Mira", "Stop bleeding", {"Real dice": "4, 5"})
    screen.take("Mira", "Stabilise", {"Real dice": "6 7"})
    screen.expect_chips("Mira", "Helpless", "Stable")
    screen.take("Mira", "First aid", {"Real dice": "4 4"})
    screen.take("Mira", "Rest")
    screen.expect_pools("Mira", hp="6/30")  # 5, the Constitution bonus and the healer's 4 ranks.
    screen.take("Mira", "Stat damage", {"Amount": 2})
    expect(screen.row("Mira").locator(".note")).to_have_text("Constitution −2")


def test_an_error_keeps_the_form_and_a_form_takes_nothing_past_the_services_limits(
    birthright, visit
):
    birthright.command(add("Aldric", ALDRIC), hit(1, who="Aldric"))
    screen = visit()
    drawer = screen.open("Aldric")
    press(drawer, "Damage…")
    fill(drawer, {"Amount": 15, "Real dice": 21})
    press(drawer, "Damage")
    expect(screen.trouble).to_contain_text("21")
    expect(drawer.get_by_label("Amount")).to_have_value("15")
    screen.expect_pools("Aldric", hp="7/8")

    # A slip is refused beside its field, and not in the protocol's words.
    for values in [{"Amount": limits.POINTS + 1}, {"Amount": 1, "Real dice": "5 0"}]:
        fill(drawer, values)
        expect(drawer.locator("input:invalid")).to_have_count(1)
    press(drawer, "Rest…")
    expect(drawer.get_by_label("Days")).to_have_attribute("max", str(limits.DAYS))
    drawer = screen.open("Aldric", "Sheet")
    expect(drawer.get_by_label("Fortitude")).to_have_attribute("max", str(limits.SCORE))
    expect(drawer.get_by_label("Maximum hit")).to_have_attribute("max", str(limits.POINTS))
    expect(screen.tab("Downtime").get_by_label("Days")).to_have_attribute("max", str(limits.DAYS))


def test_a_step_on_a_selection_is_one_entry_for_those_it_applies_to(birthright, visit):
    birthright.command(add(GOBLINS, GOBLIN), hit(1, who=GOBLINS))
    screen = visit()
    screen.select("Goblin 1")
    screen.page.get_by_label("Select Goblin 3").click(modifiers=["Shift"])
    screen.deal("the selection", 6)
    assert [birthright.catch_up().creatures[each]["wp"] for each in GOBLINS] == [8, 8, 8, 10]
    assert sorted(birthright.history(limit=1)[0]["who"]) == GOBLINS[:3]
    press(screen.bulk, "Clear the selection")
    expect(screen.bulk).to_be_hidden()

    birthright.command(hit(11, 1, who="Goblin 4"))
    birthright.command({"do": "override", "who": "Goblin 4", "fate": "stabilise"})
    screen.select("all shown")
    press(screen.bulk, "Act")
    press(screen.bulk, "Stand up (1)")
    screen.expect_chips("Goblin 4", "Serious", "Stable", "Staggered")
    expect(screen.trouble).to_be_hidden()


def test_marks_in_bulk(birthright, visit):
    birthright.command(add(GOBLINS, GOBLIN), hit(1, who=GOBLINS))
    screen = visit()
    screen.select("Goblin 1", "Goblin 2")
    press(screen.bulk, "Sheet")
    for mark in ["Player character", "Helpless", "No Strength", "No Constitution", "Not tracked"]:
        press(screen.bulk, mark)
        expect(screen.bulk.get_by_role("button", name=mark, pressed=True)).to_be_visible()
    marked, plain = birthright.catch_up().details["Goblin 2"], birthright.details["Goblin 3"]
    assert (marked["player"], marked["tracked"]) == (True, False)
    assert marked["corrections"] == {"str": None, "con": None}
    assert marked["status"]["forced"] == {"helpless": True}
    assert (plain["player"], plain["tracked"], plain["corrections"]) == (False, True, {})

    screen.look_away()
    screen.unfold("Not tracked (2)")
    for mark in ["Not tracked", "No Strength"]:
        press(screen.bulk, mark)
    screen.expect_pools("Goblin 1", wp="10/10")


def test_an_important_novus_foe_outlasts_zero_hit_points(novus, visit):
    novus.command(
        add(["Chief", "Orc"], {"hp": 10, "important": False}), hit(1, who=["Chief", "Orc"])
    )
    screen = visit()
    drawer = screen.open("Chief", "Sheet")
    press(drawer, "Important")
    expect(drawer.get_by_role("button", name="Important", pressed=True)).to_be_visible()
    novus.command(hit(9, who=["Chief", "Orc"]))
    screen.expect_chips("Chief", "Helpless")
    assert novus.creatures["Orc"]["conditions"] == ["dead"]


def test_a_sheet_value_is_corrected_given_back_or_cleared_and_a_creature_renamed(birthright, visit):
    birthright.command(add("Aldric", ALDRIC), hit(1, who="Aldric"))
    screen = visit()
    drawer = screen.open("Aldric", "Sheet")
    choose(drawer, "Size", "large")
    press(drawer, "Save sheet")
    screen.expect_pools("Aldric", wp="16/16")
    assert birthright.catch_up().details["Aldric"]["corrections"] == {"size": "large"}
    press(drawer, "Drop your correction of Size")
    screen.expect_pools("Aldric", wp="14/14")
    expect(drawer.get_by_role("combobox", name="Size")).to_have_value("medium")

    birthright.command(add("Osric", CLERIC), hit(1, who="Osric"))
    drawer = screen.open("Osric", "Sheet")
    fill(drawer, {"Name": HOSTILE, "Heal": "", "Fortitude": ""})
    press(drawer, "Save sheet")
    expect(drawer.locator("input:invalid")).to_have_attribute("name", "fort")
    fill(drawer, {"Fortitude": 0})
    press(drawer, "Save sheet")
    expect(screen.row(HOSTILE).locator(".name")).to_have_text(HOSTILE)
    details = birthright.catch_up().details["Osric"]
    assert (details["corrections"], details["status"]["healer"]) == ({"heal": None}, None)


def test_what_could_not_be_read_is_listed_and_filled_in(birthright, visit):
    tracks = [
        {"do": "track", "who": name, "name": name, "sheet": GOBLIN, "unread": ["fort", "size"]}
        for name in GOBLINS[:3]
    ]
    birthright.command(*tracks)
    screen = visit()
    expect(screen.waiting).to_contain_text("Could not read Fortitude, Size for Goblin 1, Goblin 2")
    press(screen.waiting, "Fill in")
    drawer = screen.row("Goblin 1").locator(".drawer")
    # Giving the very values that were assumed still settles them.
    fill(drawer, {"Fortitude": 0})
    choose(drawer, "Size", "medium")
    press(drawer, "Save sheet")
    expect(screen.waiting).not_to_contain_text("Goblin 1")

    screen.select("Goblin 2", "Goblin 3")
    press(screen.bulk, "Sheet")
    fill(screen.bulk, {"Fortitude": 3})
    choose(screen.bulk, "Size", "small")
    press(screen.bulk, "Save sheet")
    expect(screen.waiting).not_to_contain_text("Could not read")
    assert birthright.catch_up().details["Goblin 3"]["corrections"] == {"fort": 3, "size": "small"}


def test_unread_values_are_settled_or_put_off_and_do_not_get_in_the_way(novus, visit):
    def track(name, *unread):
        novus.command({"do": "track", "who": name, "name": name, "sheet": GOBLIN, "unread": unread})

    track("Shaman", "first_aid", "first_aid_ranks")
    screen = visit()
    press(screen.waiting, "Fill in")
    press(screen.row("Shaman"), "Not a healer")
    expect(screen.waiting).not_to_contain_text("Could not read")
    assert novus.catch_up().details["Shaman"]["status"]["healer"] is None

    track("Ogre", "con")
    novus.command(hit(1, who="Ogre"))
    screen.expect_pools("Ogre", hp="4/5")
    press(screen.row("Ogre"), "Ogre")
    expect(screen.row("Ogre").get_by_role("button", name="Damage…", exact=True)).to_be_visible()

    track("Orc", "con")
    expect(screen.waiting).to_contain_text("Orc")
    press(screen.waiting, "Later")
    expect(screen.waiting).not_to_contain_text("Could not read")
    press(screen.page, "Incomplete")
    expect(screen.row("Orc")).to_contain_text("Sheet incomplete")
    press(screen.row("Orc"), "Orc")
    expect(screen.row("Orc").get_by_role("form", name="Sheet")).to_be_visible()


def test_real_dice_follow_the_list_however_it_was_ticked(birthright, visit):
    birthright.command(add(GOBLINS, GOBLIN), hit(1, who=GOBLINS))
    screen = visit()
    screen.select("Goblin 1")
    screen.page.get_by_label("Select Goblin 4").click(modifiers=["Shift"])
    press(screen.bulk, "Act")
    press(screen.bulk, "Damage…")
    expect(screen.bulk.get_by_role("form")).to_contain_text(", ".join(GOBLINS))
    # A serious wound, for which each makes one save.
    fill(screen.bulk, {"Amount": 10, "Real dice": "1 2 3 4"})
    press(screen.bulk, "Damage")
    screen.expect_pools("Goblin 4", wp="4/10")
    events = birthright.history(limit=1)[0]["events"]
    faces = {event["who"]: event["roll"]["faces"] for event in events if event["roll"]}
    assert [faces[each] for each in GOBLINS] == [[1], [2], [3], [4]]


def test_the_damage_form_knows_who_is_asleep_at_the_table(birthright, visit):
    asleep = {"do": "track", "who": "Aldric", "name": "Aldric", "sheet": ALDRIC, "helpless": True}
    birthright.command(asleep, hit(1, who="Aldric", helpless=False))
    screen = visit()
    screen.take("Aldric", "Damage", {"Amount": 1})
    screen.expect_pools("Aldric", hp="7/8", wp="13/14")
    press(screen.open("Aldric"), "Damage…")
    box = screen.page.get_by_label("Struck while helpless")
    expect(box).to_be_checked()
    box.uncheck()
    fill(screen.page, {"Amount": 1})
    press(screen.page, "Damage")
    screen.expect_pools("Aldric", hp="6/8", wp="13/14")
