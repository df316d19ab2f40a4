"""After a change of maximum, hit points are what the game system would show without Bleedout."""

from tests.browser.systems.worlds import D20, once_in
from tests.standin.foundry import eventually

HP = "system.attributes.hp"
AID = """async uuid => {
    const changes = [{ key: "system.attributes.hp.tempmax", type: "add", value: "5" }];
    const data = [{ name: "Aid", system: { changes } }];
    return (await fromUuidSync(uuid).createEmbeddedDocuments("ActiveEffect", data))[0].uuid;
}"""
LEVEL_UP = "uuid => standin.model.levelUp(fromUuidSync(uuid), 7)"


def expect_pools(table, who, hp, maximum):
    table.expect(who, hp=hp, max_hp=maximum)
    eventually(lambda: table.anna.pools(who), {"hp": hp, "temp": 0, "max": maximum})


def wounded(table, hp, maximum=30):
    who = table.add(hp=hp, max=maximum)
    expect_pools(table, who, hp, maximum)
    return who


@once_in("dnd5e")
def test_aid_gives_five_hit_points_in_any_order(table):
    effect_first, healing_first, together = (wounded(table, 10) for _ in range(3))

    aid = table.anna.run(AID, effect_first)
    table.anna.heal(effect_first, 5)
    table.anna.heal(healing_first, 5)
    table.anna.run(AID, healing_first)
    table.anna.update(together, {f"{HP}.tempmax": 5, f"{HP}.value": 15})

    for who in (effect_first, healing_first, together):
        expect_pools(table, who, 15, 35)
    table.anna.delete(aid)
    expect_pools(table, effect_first, 15, 30)


@once_in("dnd5e")
def test_aid_on_the_unhurt_is_capped_when_it_ends_and_uncovered_when_it_returns(table):
    aldric = wounded(table, 30)
    aid = table.anna.run(AID, aldric)
    expect_pools(table, aldric, 30, 35)
    table.anna.heal(aldric, 5)
    expect_pools(table, aldric, 35, 35)

    table.anna.delete(aid)
    expect_pools(table, aldric, 30, 30)
    table.anna.run(AID, aldric)

    # The system never lowered the value that it stores.
    expect_pools(table, aldric, 35, 35)
    assert table.blows(aldric) == []


@once_in(*D20, "worldbuilding")
def test_a_new_maximum_moves_hit_points_only_where_the_system_does(table, novus):
    moves = table.system in ("pf1", "D35E")
    for each in (table, novus):
        aldric = wounded(each, 20)

        each.gm.edit_sheet(aldric, max=35)
        expect_pools(each, aldric, 25 if moves else 20, 35)
        each.gm.edit_sheet(aldric, max=25)
        expect_pools(each, aldric, 15 if moves else 20, 25)

        assert each.blows(aldric) == []


@once_in("dnd5e")
def test_a_new_level_gives_its_hit_points_once(table):
    # A fighter with a d8 and Constitution 14 has 10 hit points, and gains 7.
    for hp in (3, 8, 10):
        aldric = table.add(hp=hp, max=None)
        expect_pools(table, aldric, hp, 10)

        table.anna.run(LEVEL_UP, aldric)

        expect_pools(table, aldric, hp + 7, 17)
