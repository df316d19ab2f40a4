"""An injury on the actor. Aldric has Strength 14, Dexterity 12, Wisdom 10 and a speed of 30."""

import json

from tests.browser.systems.worlds import BY_PATHS, D20, in_each_release, once_in
from tests.standin.foundry import eventually

JOINER = "\u2060"
SPEEDS = {
    "pf1": "system.attributes.speed.land.total",
    "D35E": "system.attributes.speed.land.total",
    "dnd5e": "system.attributes.movement.walk",
    "worldbuilding": "system.attributes.speed.value",
    "custom-system-builder": "system.props.speed",
}
READ = """(uuid) => {
    const actor = fromUuidSync(uuid);
    const parts = [...actor.effects, ...actor.items].filter((it) => it.flags.bleedout?.injury);
    return Object.fromEntries(parts.map(({ name, description, system }) =>
        [name, description ?? system.description.value ?? system.description]));
}"""
COUNT_COPIES = """(uuid) => {
    const actor = fromUuidSync(uuid);
    const toObject = actor.toObject.bind(actor);
    window.copies = 0;
    actor.toObject = () => (copies++, toObject());
}"""


def add(table, *name, **sheet):
    own = {"speed": 30, "wis": 10} if table.system in BY_PATHS else {}
    who = table.add(*name, **own, **sheet)
    table.gm.run(
        "(who) => game.modules.get('bleedout').api.run({do: 'restore', who, amount: 1})", who
    )
    return who


def step(table, do, who, **fields):
    return table.service.command({"do": do, "who": who, **fields}, origin="gm")


def injure(table, who, name, **fields):
    result = step(table, "write_injury", who, name=name, **fields)
    eventually(lambda: name in [it.replace(JOINER, "") for it in readable(table, who)], True)
    return result


def readable(table, who):
    return table.anna.run(READ, who)


def speed(table, who):
    in_v6 = table.gm.get(who, "system.attributes.movement.speeds.walk")
    return float(in_v6 if in_v6 is not None else table.gm.get(who, SPEEDS[table.system]))


def is_deaf(table, who):
    return not {"deaf", "deafened"}.isdisjoint(table.gm.statuses(who))


def resend_sheet(table, who):
    """A blow, which the service gets only after any change in the sheet."""
    [hp] = table.view(who, "hp")
    table.gm.damage(who, 1)
    table.expect(who, hp=hp - 1)


@in_each_release
def test_an_injury_is_readable_changes_the_actor_alone_and_goes_when_it_ends(table):
    aldric = add(table, heal=3)
    if table.system == "dnd5e":
        walk = {"walk": 20, "speeds.walk": 20, "bonus": 10}
        table.gm.update(aldric, {f"system.attributes.movement.{at}": walk[at] for at in walk})
    before = table.sheet(aldric)
    effects = {"str": -4, "wis": -4, "speed": 0.5, "conditions": ["Deafened", "no such", "dead"]}

    injure(table, aldric, "Bad fall", text="Ow.\nOw!", days=3, cured_by=2, effects=effects)
    second = injure(table, aldric, "Limp", effects={"dex": 2, "str": -2, "speed": 0.5})

    eventually(lambda: table.modifiers(aldric), [-1, 2])
    eventually(lambda: (speed(table, aldric), is_deaf(table, aldric)), (7, True))
    assert "dead" not in table.gm.statuses(aldric)
    assert readable(table, aldric)["Bad fall"].startswith("<p>Ow.</p><p>Ow!</p><p>3 days of")
    table.world.writes.clear()
    resend_sheet(table, aldric)
    assert table.sheet(aldric) == before
    parts = [write for write in table.world.writes if write.kind in ("ActiveEffect", "Item")]
    assert [part for part in parts if "bleedoutwound" not in str(part.entries)] == []

    step(table, "set_injury_days", aldric, name="Bad fall", days=1)
    eventually(lambda: "1 day of" in readable(table, aldric)["Bad fall"], True)
    table.service.ask(type="undo", seq=second["seq"])
    eventually(lambda: (table.modifiers(aldric), speed(table, aldric)), ([0, 1], 15))
    step(table, "mend", aldric, level=2)
    eventually(lambda: (table.modifiers(aldric), speed(table, aldric)), ([2, 1], 30))
    eventually(lambda: (readable(table, aldric), is_deaf(table, aldric)), ({}, False))


@once_in("dnd5e", "custom-system-builder")
def test_injuries_and_the_wound_penalty_together_leave_a_score_at_one(table):
    aldric = add(table)
    path = "system.abilities.str.value" if table.system == "dnd5e" else table.field("str")
    injure(table, aldric, "Broken arm", effects={"str": -6})
    injure(table, aldric, "Other arm", effects={"str": -6})
    eventually(lambda: int(table.gm.get(aldric, path)), 2)

    table.gm.damage(aldric, 13)
    table.expect(aldric, wp=9, max_wp=14, penalty=-4)

    eventually(lambda: int(table.gm.get(aldric, path)), 1)
    step(table, "mend", aldric, name="Broken arm")
    eventually(lambda: int(table.gm.get(aldric, path)), 4)
    assert table.sheet(aldric)["str"] == 14


@once_in("pf1", "D35E")
def test_no_condition_or_formula_carries_an_injury_into_the_sheet(table):
    aldric = add(table, heal=3, level=3, hp=30, max=30)
    changes = [{"formula": "@abilities.cha.mod", "target": "allSavingThrows", "operator": "add"}]
    if table.system == "D35E":
        changes = [
            ["@abilities.cha.mod", "savingThrows", "allSavingThrows", "sacred"],
            ["@abilities.cha.mod * @attributes.hd.total", "misc", "mhp", "untyped"],
            ["@abilities.str.mod", "ability", "con", "enh"],
        ]
    else:
        table.gm.update(aldric, {"system.attributes.hpAbility": "cha"})
    item = {"name": "Grace", "type": "buff", "system": {"active": True, "changes": changes}}
    table.gm.run(
        "async ([who, it]) => void await fromUuidSync(who).createEmbeddedDocuments('Item', [it])",
        [aldric, item],
    )
    resend_sheet(table, aldric)
    before = table.sheet(aldric)

    def hit_points():
        return [table.gm.get(aldric, f"system.attributes.hp.{it}") for it in ("value", "max")]

    effects = {"str": 4, "cha": -6, "speed": 0, "conditions": ["sickened", "fatigued"]}
    injure(table, aldric, "Fever", effects=effects)

    # Charisma's modifier falls by 3. In D35E, Strength's rises by 2, and so Constitution's by 1.
    fort = before["fort"] - 3 - 2 + (table.system == "D35E")
    eventually(lambda: table.gm.get(aldric, "system.attributes.savingThrows.fort.total"), fort)
    resend_sheet(table, aldric)
    assert (table.sheet(aldric), speed(table, aldric)) == (before, 0)
    assert hit_points() == [before["hp"] - 2, before["hp"]]

    injure(table, aldric, "Scar", effects={"cha": -2})
    step(table, "mend", aldric, name="Fever")
    eventually(lambda: speed(table, aldric), 30)
    resend_sheet(table, aldric)
    assert (table.sheet(aldric), hit_points()) == (before, [before["hp"] - 3, before["hp"]])


@once_in(*D20)
def test_an_injurys_condition_is_no_ruling_and_leaves_nobody_helpless(table):
    aldric = add(table)
    injure(table, aldric, "Seizure", effects={"conditions": ["paralyzed", "prone"]})
    eventually(lambda: {"paralyzed", "prone"} <= set(table.gm.statuses(aldric)), True)
    entries = len(table.service.history(who=aldric))

    for seat in (table.gm, table.anna):
        seat.toggle_status(aldric, "prone")
        eventually(lambda: "prone" in table.gm.statuses(aldric), True)

    table.expect(aldric, conditions=[])
    assert len(table.service.history(who=aldric)) == entries
    table.gm.damage(aldric, 2)
    table.expect(aldric, hp=6, wp=14)


@once_in("dnd5e")
def test_an_injury_adds_no_level_of_exhaustion_where_the_rules_count_them(fifth):
    aldric = add(fifth)

    injure(fifth, aldric, "Fever", effects={"conditions": ["Exhaustion", "poisoned"]})

    eventually(lambda: fifth.gm.statuses(aldric), ["poisoned"])
    resend_sheet(fifth, aldric)
    assert fifth.view(aldric, "exhaustion") == (0,)


@once_in("dnd5e", "pf1", "worldbuilding")
def test_an_npcs_injury_keeps_its_secrets_and_any_injurys_words_stay_text(table):
    goblin, aldric = add(table, "Goblin", owner=None), add(table)
    table.world.writes.clear()

    injure(table, goblin, "Bite", text="Lycanthropy", days=317, effects={"str": -2})
    hostile = "<img src=x onerror=alert(1)> [[/r 1d6]] @UUID[Actor.x]{y} &Reference[prone]"
    injure(table, aldric, hostile, text=hostile)

    assert readable(table, goblin) == {"Bite": "<p>Strength −2</p>"}
    written = json.dumps([write.entries for write in table.world.writes])
    assert [secret for secret in ("Lycanthropy", "317 days", ":317") if secret in written] == []
    [(name, description)] = readable(table, aldric).items()
    for markup in ("<img", "[[", "@UUID[", "Reference["):
        assert markup not in name + description


@once_in("dnd5e")
def test_an_injury_follows_a_change_of_shape(table):
    aldric, rat = add(table), table.gm.make_actor("Rat", str=3)
    injure(table, aldric, "Broken arm", effects={"str": -6})

    shape = table.gm.transform(aldric, rat, "polymorph")

    eventually(lambda: list(readable(table, shape)), ["Broken arm"])
    eventually(lambda: table.gm.get(shape, "system.abilities.str.value"), 1)
    assert table.sheet(aldric)["str"] == 3
    table.gm.revert(shape)
    eventually(lambda: table.gm.get(aldric, "system.abilities.str.value"), 8)


@once_in("dnd5e", "D35E")
def test_a_scar_makes_no_attack_worth_a_write_and_stays_off_an_unlinked_token(table):
    aldric = add(table)
    injure(table, aldric, "Scar", effects={"str": -2})
    eventually(lambda: "onlyInjured" in (table.gm.get(aldric, "flags.bleedout.stamp") or ""), True)
    table.world.writes.clear()

    table.anna.attack(aldric, [aldric])

    assert "inbox" not in str([write.entries for write in table.world.writes])
    copy = table.gm.place(aldric, linked=False)
    eventually(lambda: (readable(table, copy), table.modifiers(copy)), ({}, [2, 1]))
    assert list(readable(table, aldric)) == ["Scar"]


@once_in("dnd5e", "pf1")
def test_an_injured_actor_is_copied_for_a_change_of_sheet_and_not_for_a_hit(table):
    aldric = add(table, hp=60, max=60, heal=3)
    resend_sheet(table, aldric)
    injure(table, aldric, "Daze", effects={"wis": -20})
    resend_sheet(table, aldric)
    heal = table.sheet(aldric)["heal"]
    table.gm.run(COUNT_COPIES, aldric)

    resend_sheet(table, aldric)
    assert table.gm.run("copies") == 0
    # The injury hides this rise from the actor's own Heal.
    table.gm.update(aldric, {"system.abilities.wis.value": 14})
    eventually(lambda: table.sheet(aldric)["heal"], heal + 2)
    assert table.gm.run("copies") > 0
