"""A ruleset's own bars on tokens."""

from playwright.sync_api import expect

from tests.browser.systems.test_window import leave, open_window
from tests.browser.systems.worlds import Table, sampled

CHOICES = """() => CONFIG.Token.documentClass
    .getTrackedAttributeChoices({ bar: [["own"]], value: [] })"""


def choose_wound_points(seat, *who):
    own, ours = seat.run(CHOICES)
    assert (own["value"], ours["label"]) == ("own", "Wound points")
    for each in who:
        seat.update(seat.token_uuid(each), {"bar2.attribute": ours["value"]})
    return ours["value"]


@sampled("dnd5e-v13", "D35E-v14", "worldbuilding-v14")
def test_a_characters_wound_points_show_on_a_bar_and_an_npcs_do_not(table):
    aldric, orc = table.add(), table.add("Orc", owner=None)
    attribute = choose_wound_points(table.gm, aldric, orc)
    bar = table.anna.token(aldric).locator(".bar2")
    expect(bar).to_have_attribute("title", "14 / 14")

    for who in (aldric, orc):
        table.gm.damage(who, 11)
        table.expect(who, hp=0, wp=11)

    expect(bar).to_have_attribute("title", "11 / 14")
    for seat in (table.gm, table.anna):
        expect(seat.token(orc).locator(".bar2")).to_have_count(0)
    previewed = table.anna.run(
        """([uuid, alternative]) =>
            new foundry.data.PrototypeToken({}, { parent: fromUuidSync(uuid) })
            .getBarAttribute("bar1", { alternative })""",
        [aldric, attribute],
    )
    assert (previewed["value"], previewed["max"], previewed["editable"]) == (11, 14, False)
    expect(table.anna.open_hud(aldric).get_by_label("Bar 2")).to_be_disabled()


def test_a_bar_outlasts_a_reload_hides_under_other_rules_and_is_emptied_by_leave(foundry, service):
    table = Table(foundry("dnd5e", 14, drawn_on_demand=True), service, "birthright")
    gm, aldric = table.gm, table.add()
    attribute = choose_wound_points(gm, aldric)
    gm.update(aldric, {"prototypeToken.bar1.attribute": attribute})
    bar = table.anna.token(aldric).locator(".bar2")
    expect(bar).to_have_attribute("title", "14 / 14")
    table.anna.reload()
    expect(table.anna.token(aldric).locator(".bar2")).to_have_attribute("title", "14 / 14")

    table.service.command({"do": "ruleset", "ruleset": "novus"})
    expect(bar).to_have_count(0)
    gm.until(f"({CHOICES})().length === 1")

    leave(gm, open_window(gm))
    token = gm.source(gm.token_uuid(aldric))
    assert (token["bar1"]["attribute"], token["bar2"]["attribute"]) == ("attributes.hp", None)
    assert gm.source(aldric)["prototypeToken"]["bar1"]["attribute"] is None
