"""Third at the table. Aldric has 8 hit points and Constitution 14. No step here rolls a die."""

import pytest

from tests.browser.systems.test_window import close, open_window, run_check
from tests.browser.systems.worlds import once_in, sampled
from tests.standin.foundry import eventually

OUT = ("Helpless", "Prone", "Unconscious")
DOWN = ["dying", "helpless", "prone", "unconscious"]


@pytest.fixture
def third(table_of, world):
    table = table_of(world, "third")
    yield table
    assert table.clear() == []


def expect(table, who, hp, *icons):
    """The service and every sheet have these hit points, and each icon is the system's own."""
    table.expect(who, hp=hp)
    table.expect_icons(who, *icons)
    for seat in (table.gm, table.anna):
        eventually(lambda seat=seat: seat.hp(who), hp)
    assert [each for each in table.gm.statuses(who) if "bleedout" in each] == []


def command(table, who, do, **fields):
    return table.service.command({"do": do, "who": who, **fields}, origin="gm")


@sampled("pf1-v14", "D35E-v14", of=("pf1", "D35E"))
def test_from_disabled_to_dead_and_back_in_the_systems_own_terms(third):
    disabled = ("Disabled", "Staggered") if third.system == "pf1" else ("Disabled",)
    aldric = third.add(level=3, fort=5, heal=4)
    third.anna.damage(aldric, 8)
    expect(third, aldric, 0, *disabled)
    sheet = third.sheet(aldric)
    assert [sheet[name] for name in ("con", "level", "fort", "heal")] == [14, 3, 5, 4]

    third.anna.attack(aldric, [])
    expect(third, aldric, -1, "Dying", *OUT)
    # D35E itself would kill at -10, and make the stable dying again with each new total.
    third.anna.damage(aldric, 12)
    expect(third, aldric, -13, "Dying", *OUT)
    third.anna.heal(aldric, 9)
    expect(third, aldric, -4, "Stable", *OUT)

    command(third, aldric, "advance", rounds=600, dice=[20])
    expect(third, aldric, -4, *disabled, "Prone", *["Stable"] * (third.system == "D35E"))
    assert third.gm.get(aldric, "system.abilities.dex.total") == 12
    # Third leaves ability damage to the system, whose rest heals a point.
    third.anna.update(aldric, {"system.abilities.cha.damage": 3})
    third.anna.rest(aldric)
    eventually(lambda: third.anna.get(aldric, "system.abilities.cha.damage"), 2)
    expect(third, aldric, -1, *disabled, *["Stable"] * (third.system == "D35E"))

    third.anna.type_on_bar(aldric, "-13")
    expect(third, aldric, -14, "Dead")
    assert third.blows(aldric) == [8, 12, 13]
    third.service.ask(type="undo", seq=third.service.history(who=aldric)[0]["action"])
    expect(third, aldric, -1, *disabled, *["Stable"] * (third.system == "D35E"))
    assert third.gm.notifications() == []


@once_in("pf1", "D35E")
def test_edits_of_a_sheet_below_zero(third):
    ogre = third.add("Ogre", owner=None, hp=20)
    third.gm.damage(ogre, 23)
    expect(third, ogre, -3, "Dying", *OUT)
    third.gm.toggle_status(ogre, "stable")
    expect(third, ogre, -3, "Stable", *OUT)

    # D35E's sheet sends its fields as text, changed or not.
    typed = str if third.system == "D35E" else int
    third.gm.edit_sheet(ogre, hp=typed(-3))
    third.gm.edit_sheet(ogre, max=12)
    expect(third, ogre, -11, "Stable", *OUT)
    third.gm.edit_sheet(ogre, hp=typed(-12))
    expect(third, ogre, -12, "Dying", *OUT)

    third.gm.toggle_status(ogre, "unconscious")
    third.expect(ogre, conditions=["disabled", "dying", "prone"])
    awake = ("Disabled", "Prone", *["Staggered"] * (third.system == "pf1"))
    expect(third, ogre, -12, *awake)
    if third.system == "pf1":
        third.gm.toggle_status(ogre, "staggered")
        expect(third, ogre, -12, *awake)
    third.gm.edit_sheet(ogre, hp=5)
    expect(third, ogre, 5, "Prone")
    assert third.blows(ogre) == [23]


@once_in("pf1", "D35E")
def test_a_bleed_is_taken_once_a_turn_and_the_unliving_end_at_zero(third):
    aldric, skeleton = third.add(), third.add("Skeleton", owner=None, con=None)
    third.expect(aldric, hp=8)
    command(third, aldric, "damage", amount=1, bleed=2)
    third.gm.start_combat(aldric)
    expect(third, aldric, 5, "Bleed" if third.system == "pf1" else "Bleeding")
    third.anna.heal(aldric, 1)
    expect(third, aldric, 6)

    third.gm.damage(skeleton, 8)
    expect(third, skeleton, 0, "Dead")


@once_in("pf1", "D35E")
def test_the_check_passes_though_the_system_will_not_have_dying_with_stable(third):
    third.add()
    window = open_window(third.gm)
    assert run_check(window) == []
    close(window)


@once_in("dnd5e", "worldbuilding")
def test_other_systems_show_what_they_can_and_the_service_keeps_the_total(third):
    aldric = third.add()
    third.gm.type_on_bar(aldric, "-8")
    third.expect_icons(aldric, "Disabled")

    third.gm.type_on_bar(aldric, "-5")
    third.expect(aldric, hp=-5, conditions=DOWN)
    third.expect_icons(aldric, "Dying", *OUT)
    third.gm.type_on_bar(aldric, "+2")

    third.expect(aldric, hp=-3)
    third.expect_icons(aldric, "Stable", *OUT)
    eventually(lambda: third.anna.hp(aldric), -3 if third.system == "worldbuilding" else 0)
