from tests.browser.systems.worlds import (
    BY_PATHS,
    D20,
    once_in,
    sampled,
)
from tests.standin.foundry import eventually


def read(table, who, *keys):
    return {key: table.sheet(who).get(key, "unread") for key in keys}


@sampled(
    "dnd5e-v13",
    "pf1-10.8-v13",
    "pf1-v14",
    "D35E-v13",
    "worldbuilding-v13",
    "custom-system-builder-v14",
)
def test_a_birthright_sheet_is_read(table):
    ogre = table.add("Ogre", hp=29, str=21, con=15, size="lg", level=4, fort=6, heal=3)

    expected = {"hp": 29, "str": 21, "con": 15, "size": "large", "level": 4, "fort": 6, "heal": 3}
    eventually(lambda: read(table, ogre, *expected), expected)
    # 10, with 5 for Strength, 2 for Constitution and 2 for size.
    table.expect(ogre, max_wp=19)
    assert table.service.details[ogre]["unread"] == []


@sampled("dnd5e-6.0.3-v14", "pf1-v14", "D35E-v14", "worldbuilding-v14")
def test_a_novus_sheet_is_read(novus):
    own = {} if novus.system in D20 else {"con_bonus": 3, "first_aid": 7, "first_aid_ranks": 0}
    mira = novus.add("Mira", hp=22, con=16, heal=7, **own)

    expected = {"hp": 22, "con": 16, "con_bonus": 3, "first_aid": 7}
    eventually(lambda: read(novus, mira, *expected), expected)
    assert novus.service.details[mira]["unread"] == []


@sampled("pf1-v14", "D35E-v14", "custom-system-builder-v14", of=("pf1", "D35E", *BY_PATHS))
def test_a_creature_may_have_no_strength_or_constitution(table):
    none = None if table.system in D20 else "—"
    wraith = table.add("Wraith", str=none, con=none)

    eventually(lambda: read(table, wraith, "str", "con"), {"str": None, "con": None})
    table.expect(wraith, max_wp=None)


@once_in("dnd5e")
def test_a_foe_is_a_healer_only_if_it_is_trained(table):
    goblin = table.add("Goblin", owner=None, heal=0, data={"system.abilities.wis.value": 12})
    shaman = table.add("Shaman", owner=None, data={"system.skills.med.value": 1})
    for who in (goblin, shaman):
        table.gm.damage(who, 1)

    def healers():
        details = table.service.catch_up().details
        return [bool(details[who]["status"]["healer"]) for who in (goblin, shaman)]

    eventually(healers, [False, True])
    table.gm.run(
        "(who) => fromUuidSync(who).token.update({ disposition: 1 }).then(() => {})", goblin
    )
    eventually(healers, [True, True])


@once_in("dnd5e")
def test_dnd5e_undead_and_constructs_have_no_constitution(table, novus):
    for kind in ("undead", "construct"):
        data = {"system.details.type.value": kind}
        thing = table.add(kind, owner=None, data=data)

        table.gm.damage(thing, 16)

        # Strength 14 alone gives 12 wound points.
        table.expect(thing, wp=4, max_wp=12, wound="serious", conditions=[])

    zombie = novus.add("Zombie", data=data)
    eventually(lambda: read(novus, zombie, "con"), {"con": 14})


@once_in("dnd5e")
def test_dnd5e_finds_no_hit_dice_in_a_formula_that_is_a_number(table):
    golem = table.add("Golem", npc=True, data={"system.attributes.hp.formula": "50"})

    table.expect(golem, hp=8)
    assert table.service.details[golem]["unread"] == ["level"]


@sampled("pf1-10.8-v13", "D35E-v14", of=("pf1", "D35E"))
def test_paralysis_does_not_take_strength_off_the_sheet(table):
    aldric = table.add()
    table.gm.toggle_status(aldric, "paralyzed")
    eventually(lambda: table.gm.get(aldric, "system.abilities.str.total"), 0)

    table.gm.damage(aldric, 2)

    # Helpless, so the blow goes past his hit points.
    table.expect(aldric, hp=8, wp=12, max_wp=14)


@sampled("worldbuilding-v13", of=BY_PATHS)
def test_what_cannot_be_read_is_listed(table):
    aldric = table.add(fort="sturdy", size="portly")

    table.expect(aldric, hp=8)
    assert sorted(table.service.details[aldric]["unread"]) == ["fort", "size"]


NOT_CREATURES = {
    "dnd5e": {"type": "vehicle"},
    "pf1": {"type": "trap"},
    "D35E": {"type": "trap"},
    "worldbuilding": {"type": "character", "flags": {"worldbuilding": {"isTemplate": True}}},
    "custom-system-builder": {"type": "_template"},
}


@sampled("dnd5e-v13", "pf1-v13", "D35E-v13", "worldbuilding-v13", "custom-system-builder-v13")
def test_vehicles_traps_and_templates_are_left_alone(table):
    data = {"name": "Thing", "ownership": {"default": 3}} | NOT_CREATURES[table.system]
    thing = table.gm.run("async data => (await Actor.create(data)).uuid", data)
    aldric = table.add()

    table.expect(aldric, hp=8)
    assert thing not in table.service.creatures
