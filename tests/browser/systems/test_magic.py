"""Healing spells and other items, read from each system's own data. No name here is English."""

from playwright.sync_api import expect

from tests.browser.systems.worlds import D20, each_release_of, once_in, sampled
from tests.browser.ui.evening import button, double_click
from tests.standin.foundry import eventually

ACTIVITY = "dnd5eactivity000"
HEAL_IDS = {"dnd5e": "phbsplHeal000000", "pf1": "4re1j2w8wkvsvnsi", "D35E": "fz3Y3vSN2dMZE27G"}


def healing(system, name, kind="spell", types="healing", **fields):
    """An item that heals 1d8 by touch, in the system's own shape."""
    touch = {"range": {"units": "touch"}}
    die = {"number": 1, "denomination": 8, "types": [types], "scaling": {"number": 1}}
    activity = {"type": "heal", "healing": die, "target": {"affects": {"count": 1}}}
    action = {"_id": "a", "actionType": "heal", "damage": {"parts": [{"formula": "1d8"}]}, **touch}
    save = {"save": fields.pop("save")} if "save" in fields else {}
    data = {
        "dnd5e": {"activities": {ACTIVITY: {"_id": ACTIVITY, **activity}}},
        "pf1": {"actions": [action | save]},
        "D35E": {"actionType": "heal", "damage": {"parts": [["1d8"]]}, **touch, **save},
    }
    return {"name": name, "type": kind, "system": data[system] | fields}


def utility(name, identifier, kind="spell"):
    activities = {ACTIVITY: {"_id": ACTIVITY, "type": "utility"}}
    system = {"identifier": identifier, "level": 0, "activities": activities}
    return {"name": name, "type": kind, "system": system}


def use(table, who, item, *targets, faces=(4,), **details):
    uuid = table.gm.give_item(who, item)
    table.anna.load_dice(*faces)
    table.anna.cast(who, item["name"], targets, **details)
    return uuid


def wounded(table, name="Aldric", owner="Anna", **pools):
    who = table.add(name, owner)
    table.gm.damage(who, 8)
    table.expect(who, hp=0)
    table.override(who, set=pools)
    return who


def last_card(seat):
    return seat.page.locator("#chat .bleedout-item-tools").last


def banked(table, who):
    """A spell that is cast on lethal damage tells its level."""
    return [event["facts"]["level"] for event in table.events(who, "cure_banked")]


@each_release_of(*D20)
def test_potions_and_spells_count_by_their_level_and_heal_by_its_source(table):
    system = table.system
    mira, aldric = table.add("Mira"), wounded(table, wp=0, lethal=2)
    second_level = {
        "dnd5e": {"type": {"value": "potion"}, "rarity": "uncommon", "uses": {"autoDestroy": True}},
        "pf1": {"cl": 9, "save": {"dc": "10 + 2[Grad] + 1[Attribut]"}},
        "D35E": {"baseCl": "9", "save": {"dc": 13}},
    }

    use(table, mira, healing(system, "Heiltrank", "consumable", **second_level[system]), aldric)
    table.anna.apply_last_card(aldric)
    table.expect(aldric, hp=4, treated=False)

    if system == "dnd5e":
        scroll = healing(system, "Schriftrolle", "consumable", type={"value": "scroll"})
        flags = {"flags": {"dnd5e": {"spellLevel": {"value": 3, "base": 1}}}}
        use(table, mira, scroll | flags, aldric, faces=[1])
        table.anna.apply_last_card(aldric)
        table.expect(aldric, hp=5, treated=False)
        use(table, mira, healing(system, "Heilendes Wort"), aldric, slot=4, faces=[1] * 4)
    else:
        use(table, mira, healing(system, "Heilendes Wort", level=4), aldric)
    table.anna.apply_last_card(aldric)
    table.expect(aldric, hp=8, lethal=2, treated=True)
    assert banked(table, aldric) == ([2, 3, 4] if system == "dnd5e" else [2, 4])

    source = {"_stats": {"compendiumSource": f"Compendium.{system}.spells.Item.{HEAL_IDS[system]}"}}
    use(table, mira, healing(system, "Heilung", level=6) | source, aldric)
    table.anna.apply_last_card(aldric)
    table.expect(aldric, lethal=0, wp=0)


@sampled("dnd5e-6.0.3-v14", "D35E-v14", of=D20)
def test_the_gm_sets_what_an_item_counts_as_on_its_sheet(table):
    mira, aldric = table.add("Mira"), wounded(table, wp=0, lethal=1)
    item = table.gm.give_item(mira, healing(table.system, "Handauflegen", level=1))
    sheet = table.gm.open_item_sheet(item)
    field = sheet.get_by_label("Bleedout counts it as")
    expect(field.locator(":checked")).to_have_text("Automatic: Cure of level 1")
    players = table.anna.open_item_sheet(item)
    expect(players.get_by_role("combobox")).to_have_count(0)
    button(players, "Close Window").click()

    # What a player writes on their own item is no choice.
    table.anna.run("(it) => void fromUuidSync(it).setFlag('bleedout', 'countsAs', 'heal')", item)

    def chosen():
        return table.anna.run("game.settings.get('bleedout', 'countsAs').map(([, it]) => it)")

    for label, stored, hp in (("Nothing", "nothing", 2), ("Cure of level 3", "3", 4)):
        field.select_option(label=label)
        eventually(chosen, [stored])
        table.anna.load_dice(2)
        table.anna.cast(mira, "Handauflegen", [aldric])
        table.anna.apply_last_card(aldric)
        table.expect(aldric, hp=hp)

    assert banked(table, aldric) == [3]
    field.select_option(index=0)
    eventually(chosen, [])
    button(sheet, "Close Window").click()


@each_release_of(*D20)
def test_a_player_heals_a_stranger_once_and_makes_it_a_ritual(table):
    mira, guard = table.add("Mira"), wounded(table, "Guard", None, wp=10)
    use(table, mira, healing(table.system, "Gebet", level=2), guard, faces=[3], level=2)
    card = last_card(table.anna)

    double_click(button(card, "Heal target"), lambda: table.expect(guard, hp=3, treated=True))
    double_click(button(card, "Ritual (1 minute)"), lambda: table.expect(guard, hp=3, wp=12))
    table.gm.apply_last_card(guard)

    eventually(lambda: len(table.kinds(guard, "refused_already_applied")), 1)
    table.expect(guard, hp=3, wp=12)
    eventually(lambda: table.gm.hp(guard), 3)
    assert table.kinds(guard, "ritual_begun") == ["ritual_begun"]


FORGE = """async ([caster, step, happenings = []]) => {
    const message = game.messages.filter((card) => card.isRoll).at(-1).id;
    const hit = {
        actor: caster, user: game.userId, order: Date.now(), burst: "b", happenings,
        steps: [{do: "use_item", message, ritual: false, ...step}],
        helpless: false, inCombat: false, moment: {time: game.time.worldTime, combats: []},
    };
    await fromUuidSync(caster).setFlag("bleedout", `inbox.${foundry.utils.randomID()}`, hit);
}"""


@once_in(*D20)
def test_a_player_cannot_forge_what_the_item_does_not_give(table):
    system, gm, anna = table.system, table.gm, table.anna
    mira, aldric = table.add("Mira"), table.add()
    guard, other = (wounded(table, name, None, wp=10) for name in ("Guard", "Other"))

    def refused(words, caster=mira, targets=(guard,), **step):
        before = len(gm.notifications())
        anna.run(FORGE, [caster, {"targets": targets, **step}])
        eventually(lambda: len(gm.notifications()), before + 1)
        assert any(words in text for text in gm.notifications())

    use(table, mira, healing(system, "Wort"), guard)
    refused("was not a target", targets=[other])
    refused("belongs to someone else", caster=aldric)
    use(table, mira, healing(system, "Wort an alle"), guard, other)
    refused("only one creature")
    use(table, mira, healing(system, "Gezinkt"), guard, faces=[9])
    refused("more than its item can give")
    if system == "dnd5e":
        use(table, mira, healing(system, "Ohne Platz"), guard, slot=2, faces=[1, 1])
        refused("more than its item can give")
        use(table, mira, healing(system, "Falsches Leben", types="temphp"), guard)
    else:
        anna.attack(mira, [guard])
    refused("neither heals nor stabilises")
    for who in (guard, other):
        table.expect(who, hp=0, wp=10, treated=False)

    use(table, mira, healing(system, "Ehrlich"), guard)
    gm.damage(mira, 3)
    hurt = gm.hp(mira)
    table.expect(mira, hp=hurt)
    claims = {"targets": [guard], "amount": 99, "level": 9, "spell": "heal"}
    anna.run(FORGE, [mira, claims, [{"kind": "slept", "hours": 240}]])
    table.expect(guard, hp=4, wp=10, treated=False)
    table.expect(mira, hp=hurt)


@sampled("dnd5e-v13", of=["dnd5e"])
def test_a_cantrip_and_a_healers_kit_stabilise_a_stranger(fifth):
    mira = fifth.add("Mira")
    for item in (
        utility("Verschonung", "spare-the-dying"),
        utility("Tasche", "healers-kit", "consumable"),
    ):
        guard = fifth.gm.place(fifth.gm.make_actor("Guard"), linked=True)
        fifth.gm.damage(guard, 8)
        fifth.expect(guard, conditions=["dying", "prone", "unconscious"])

        use(fifth, mira, item, guard, faces=[])

        fifth.expect(guard, hp=0, conditions=["prone", "stable", "unconscious"])


@once_in("dnd5e")
def test_the_gm_alone_is_offered_to_raise_a_corpse(table):
    gm, mira, aldric = table.gm, table.add("Mira"), wounded(table, wp=0, lethal=3)
    table.override(aldric, fate="kill")
    table.expect(aldric, conditions=["dead"])

    table.anna.heal(aldric, 5)
    offer = gm.page.locator(".bleedout-live-tools").last
    raised = {"hp": 1, "wp": 0, "lethal": 0}
    double_click(button(offer, "Raise with 1 hit point"), lambda: table.expect(aldric, **raised))
    expect(offer.get_by_role("button")).to_have_count(0)
    eventually(lambda: table.anna.hp(aldric), 1)

    table.override(aldric, fate="kill")
    use(table, mira, utility("Wiederbeleben", "revivify"), aldric, faces=[])
    double_click(button(last_card(gm), "Raise whole"), lambda: table.expect(aldric, hp=8, wp=14))

    eventually(lambda: "dead" in table.anna.statuses(aldric), False)
    expect(table.anna.page.get_by_role("button", name="Raise")).to_have_count(0)
    assert table.kinds(aldric, "raised", "refused_not_dead") == ["raised"] * 2


@sampled("pf1-v14", "pf1-10.8-v13", of=D20)
def test_healing_closes_a_trolls_wounds_even_at_full_hit_points(table):
    troll = wounded(table, "Troll", None, wp=14)
    mark = {"do": "mark", "who": troll, "corrections": {"regenerates": True}}
    table.service.command(
        mark, {"do": "override", "who": troll, "set": {"hp": 8, "wp": 2}}, origin="gm"
    )
    table.expect(troll, hp=8, wound="serious")
    eventually(lambda: table.gm.hp(troll), 8)

    table.gm.heal(troll, 5)

    table.expect(troll, hp=8, wp=14, wound="unhurt")
