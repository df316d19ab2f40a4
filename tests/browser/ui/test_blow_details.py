"""Giving a blow's type in Foundry, and taking an injury table from the world."""

from playwright.sync_api import expect

from tests.browser.ui.evening import api, button, painted, palette, panel
from tests.standin.foundry import eventually

RULES = {
    "when": ["critical_hit"],
    "table": [{"name": name, "types": [name.lower()]} for name in ("Fire", "Cold", "Acid")],
}


def test_a_blow_gets_its_type_by_any_route_and_a_roll_table_brings_its_words(evening):
    table = evening(hp=40)
    gm, aldric = table.gm, table.aldric
    hud = palette(gm, aldric)
    expect(hud.get_by_label("Amount")).to_be_visible()
    expect(hud.get_by_label("Critical hit")).to_have_count(0)

    api(gm, "run", {"do": "settings", "options": {"injuries": RULES}})
    painted(gm)
    hud.get_by_label("Damage type").select_option("cold")
    hud.get_by_label("Critical hit").check()
    hud.get_by_label("Amount").fill("2")
    button(hud, "Damage").click()

    eventually(lambda: table.view(aldric, "injuries"), (["Cold"],))
    expect(hud.get_by_label("Critical hit")).not_to_be_checked()
    expect(hud.get_by_label("Damage type")).to_have_value("")
    blow = {"do": "damage", "who": aldric, "amount": 1, "critical": True, "type": "ACID"}
    api(table.anna, "run", blow)
    table.anna.damage(aldric, 1, type="fire", critical=True)
    eventually(lambda: table.view(aldric, "injuries"), (["Cold", "Acid", "Fire"],))

    gm.run("""async () => {
        const [actor] = game.actors;
        const data = { name: "Limp", description: "<p>Walks with a stick.</p>" };
        const { uuid } = await ActiveEffect.implementation.create(data, { parent: actor });
        const results = [{ type: "document", name: "Limp", documentUuid: uuid, range: [1, 1] }];
        await CONFIG.RollTable.documentClass.create({ name: "Falls", results });
    }""")
    api(gm, "open", {"tab": "settings"})

    button(panel(gm), "Bring in a table…").click()
    panel(gm).get_by_label("Choose a roll table").select_option(label="Falls")
    button(panel(gm), "Replace the table").click()
    button(panel(gm), "Limp").click()

    expect(panel(gm).get_by_label("Text, which players read")).to_have_value("Walks with a stick.")
    panel(gm).get_by_label("Conditions, with commas").fill("deaf, gloomy")
    expect(panel(gm)).to_contain_text("so they are only shown: gloomy.")
