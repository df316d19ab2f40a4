"""Each model shows the behaviour that makes its game system hard to support."""

import pytest

from tests.standin.foundry import eventually

SYSTEMS = ["dnd5e", "pf1", "D35E", "worldbuilding", "custom-system-builder"]


@pytest.fixture
def gm_in(foundry):
    return lambda *arguments, **options: foundry(
        *arguments, module=None, drawn_on_demand=True, **options
    ).join_gm()


@pytest.mark.parametrize(("system", "floor"), [*zip(SYSTEMS, [0, -22, -22, 0, 0], strict=True)])
def test_every_way_of_changing_hit_points_reaches_the_sheet(gm_in, system, floor):
    gm = gm_in(system, 14)
    ogre = gm.add("Ogre", hp=20)
    seen = []
    for change in (
        lambda: gm.damage(ogre, 5),
        lambda: gm.type_on_bar(ogre, "-4"),
        lambda: gm.heal(ogre, 2),
        lambda: gm.edit_sheet(ogre, hp=8),
        lambda: gm.damage(ogre, 30),
    ):
        change()
        seen.append(gm.hp(ogre))

    assert seen == [15, 11, 13, 8, floor]


@pytest.mark.parametrize(("system", "rested"), [("dnd5e", 20), ("pf1", 11), ("D35E", 11)])
def test_a_cancelled_spell_leaves_no_card_and_a_cast_one_heals_as_does_rest(gm_in, system, rested):
    gm = gm_in(system)
    mira = gm.add("Mira", owner="Anna", hp=2, max=20, level=3)

    gm.cast(mira, "Cure Light Wounds", heals=True, confirm=False)
    assert gm.cards() == []

    gm.load_dice(6)
    gm.cast(mira, "Cure Light Wounds", heals=True)
    gm.apply_last_card(mira)
    assert gm.hp(mira) == 8

    gm.rest(mira)
    assert gm.hp(mira) == rested


def test_dnd5e_tells_the_true_amount_at_zero_but_writes_nothing(gm_in):
    gm = gm_in("dnd5e")
    goblin = gm.add("Goblin", hp=0, max=7)
    gm.run("Hooks.on('dnd5e.preApplyDamage', (_, amount) => { window.told = amount })")
    gm.foundry.writes.clear()

    gm.damage(goblin, 9)

    assert (gm.run("told"), gm.foundry.writes) == (9, [])


def test_dnd5e_leaves_the_prone_that_came_with_unconscious(gm_in):
    gm = gm_in("dnd5e")
    goblin = gm.add("Goblin")

    gm.toggle_status(goblin, "unconscious")
    eventually(lambda: gm.statuses(goblin), ["incapacitated", "prone", "unconscious"])
    gm.toggle_status(goblin, "unconscious")

    assert gm.statuses(goblin) == ["prone"]


@pytest.mark.parametrize("version", ["10.8", "11.8"])
def test_pf1_stores_an_offset_so_a_new_maximum_moves_the_value(gm_in, version):
    gm = gm_in("pf1", version=version)
    orc = gm.add("Orc", hp=20, temp=3)

    gm.damage(orc, 8)
    stored = gm.source(orc)["system"]["attributes"]["hp"]
    gm.edit_sheet(orc, max=30)

    assert (stored["offset"], "value" in stored, gm.hp(orc)) == (-5, False, 25)


def test_pf1_stable_ends_dying_and_zeroes_dexterity(gm_in):
    gm = gm_in("pf1")
    orc = gm.add("Orc")

    gm.toggle_status(orc, "dying")
    gm.toggle_status(orc, "stable")

    eventually(lambda: gm.statuses(orc), ["stable"])
    assert gm.get(orc, "system.abilities.dex.total") == 0


def test_d35e_forces_dying_then_death_and_a_flag_revives(gm_in):
    gm = gm_in("D35E")
    orc = gm.add("Orc", hp=5)

    gm.damage(orc, 6)
    eventually(lambda: gm.statuses(orc), ["dying", "helpless", "unconscious"])
    gm.damage(orc, 9)
    eventually(lambda: gm.statuses(orc), ["dead", "helpless", "unconscious"])
    gm.update(orc, {"flags.world.note": "looted"})

    eventually(lambda: gm.get(orc, "system.attributes.conditions.dead"), False)


def test_d35e_takes_a_minus_on_the_bar_at_zero_as_a_new_value(gm_in):
    gm = gm_in("D35E")
    orc = gm.add("Orc", hp=2, temp=4)

    gm.type_on_bar(orc, "-5")
    gm.type_on_bar(orc, "-1")

    assert gm.pools(orc) == {"hp": -1, "temp": 4, "max": 2}


@pytest.mark.parametrize(("mode", "value", "strength"), [(2, "-2", "14-2"), (5, "12", "12")])
def test_custom_system_builder_keeps_a_number_field_as_text(gm_in, mode, value, strength):
    gm = gm_in("custom-system-builder")
    changes = [{"key": "system.props.str", "mode": mode, "value": value}]

    orc = gm.make_actor("Orc", data={"effects": [{"name": "Weak", "changes": changes}]})

    assert gm.get(orc, "system.props.str") == strength
