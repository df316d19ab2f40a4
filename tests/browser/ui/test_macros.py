import re
from pathlib import Path

import pytest
from playwright.sync_api import Error, expect

from tests.browser.ui.evening import ALWAYS_FAILS, api, cards, panel
from tests.standin.foundry import eventually

PAGE = Path(__file__).parents[3] / "docs" / "macros.md"
START, *EXAMPLES = re.findall(r"```js\n(.*?)```", PAGE.read_text(encoding="utf-8"), re.S)


def test_every_documented_example_does_what_it_says(evening):
    table = evening(fort=ALWAYS_FAILS)
    gm, anna, aldric = table.gm, table.anna, table.aldric
    goblins = [table.goblin(fort=ALWAYS_FAILS), table.goblin()]
    damage, fireball, ritual, undo, exert, treat, triage, veto, toll = EXAMPLES

    def run(seat, example):
        seat.run(f"async () => {{ {START} {example} }}")

    gm.select(aldric)
    run(gm, damage)
    assert table.view(aldric, "hp", "wp") == (0, 12)

    gm.target(*goblins)
    run(gm, fireball)
    latest = table.actions("damage")[0]
    assert (latest["who"], latest["reason"]) == (goblins, "Fireball")

    run(gm, ritual)
    assert gm.notifications() == ["Aldric has 14 wound points."]

    run(gm, undo)
    assert table.actions("damage")[0]["undone"]
    assert table.view(aldric, "hp", "wp") == (8, 14)

    anna.select(aldric)
    anna.target(goblins[0])
    run(anna, treat)
    eventually(lambda: [each["who"] for each in table.actions("treat")], [[aldric, goblins[0]]])
    run(gm, damage)
    run(anna, exert)
    expect(cards(anna).last).to_contain_text("Aldric is stunned, and must wait")

    run(gm, triage)
    expect(panel(gm).get_by_role("tab", name="Triage")).to_have_attribute("aria-selected", "true")

    run(gm, veto)
    assert api(gm, "run", {"do": "damage", "amount": 21}) is None
    assert table.view(aldric, "hp", "wp") == (0, 12)

    run(gm, toll)
    api(gm, "run", {"do": "override", "who": goblins[0], "fate": "kill"})
    assert "Goblin has fallen." in gm.notifications()


def test_a_gms_mistakes_change_nothing_and_who_is_a_token_an_actor_or_a_uuid(evening):
    table = evening()
    gm, blow = table.gm, {"do": "damage", "who": table.aldric, "amount": 3}

    for steps, cause in [
        ({"do": "damage", "amount": 3}, "Select a token first"),
        (blow | {"who": "Scene.gone.Token.gone"}, "this is none of them"),
        (blow | {"who": "Aldric"}, "no creature"),
        ([blow, blow | {"amount": -1}], "amount"),
        ([blow, blow | {"do": "damag"}], "damag"),
    ]:
        with pytest.raises(Error, match=cause):
            api(gm, "run", steps)

    assert table.actions("damage") == []

    goblin = table.goblin()
    token = gm.token_uuid(goblin)

    gm.run(
        """async ([token, actor]) => {
            const document = fromUuidSync(token);
            const forms = [token, actor, document, document.object, document.actor];
            for (const who of [...forms, forms]) {
                await game.modules.get("bleedout").api.run({ do: "damage", who, amount: 1 });
            }
        }""",
        [token, goblin],
    )

    assert api(gm, "view", token)["hp"] == 2


def test_a_player_acts_and_sees_within_their_rights_and_their_modules_get_the_api(evening):
    table = evening()
    gm, anna, aldric = table.gm, table.anna, table.aldric
    mira, goblin = gm.add("Mira", owner="Ben"), table.goblin()
    gm.damage([mira, goblin], 10)
    blow = {"do": "damage", "who": aldric, "amount": 3}

    for call, argument, cause in [
        ("run", [blow, blow | {"who": goblin}], "not an actor that you own"),
        ("run", {"do": "override", "who": aldric, "fate": "revive"}, "Only a GM can send"),
        ("run", blow | {"dice": [20]}, "Only a GM can choose"),
        ("undo", 1, "Only a GM"),
        ("open", None, "Only a GM"),
        ("pair", table.service.pairing, "Only a GM"),
    ]:
        with pytest.raises(Error, match=cause):
            api(anna, call, argument)
    api(anna, "run", blow)

    eventually(lambda: (api(anna, "view", aldric) or {}).get("hp"), 5)
    assert [api(anna, "view", who) for who in (mira, goblin)] == [None, None]

    anna.page.add_init_script(
        """Object.defineProperty(globalThis, "Hooks", { configurable: true, set(value) {
            Object.defineProperty(globalThis, "Hooks", { value });
            value.on("bleedout.ready", (api) => { globalThis.handed = api; });
        } })"""
    )
    anna.reload()
    assert anna.run("handed === game.modules.get('bleedout').api")
