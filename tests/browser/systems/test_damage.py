"""The true amount, once. Aldric has 8 hit points and 14 wound points."""

from tests.browser.systems.worlds import (
    BY_PATHS,
    D20,
    once_in,
    sampled,
)
from tests.browser.table.support import SET_STATUS, has_hp, send
from tests.standin.foundry import eventually


@sampled(
    "dnd5e-v13",
    "pf1-10.8-v13",
    "pf1-v14",
    "D35E-v14",
    "worldbuilding-v13",
    "custom-system-builder-v14",
)
def test_a_blow_counts_in_full_past_zero_and_again_at_zero(table):
    aldric = table.add()

    table.anna.damage(aldric, 10)
    table.expect(aldric, hp=0, wp=12)
    eventually(lambda: table.anna.hp(aldric), 0)
    table.gm.damage(aldric, 3)

    table.expect(aldric, hp=0, wp=9)
    # The GM's blow may join, in the history, an action that the test before has only just made.
    assert sorted(table.blows(aldric)) == [3, 10]


@sampled("dnd5e-6.0.3-v14", "pf1-10.8-v13", "pf1-v13", "D35E-v13", "custom-system-builder-v13")
def test_a_delta_on_the_bar_is_a_blow_even_at_zero(table):
    goblin = table.add("Goblin", owner=None)

    table.gm.type_on_bar(goblin, "-9")
    table.expect(goblin, hp=0, wp=13)
    table.gm.type_on_bar(goblin, "-2")
    table.expect(goblin, hp=0, wp=11)
    table.gm.type_on_bar(goblin, "+3")

    table.expect(goblin, hp=3, wp=11)
    assert table.blows(goblin) == [9, 2]
    assert table.gm.hp(goblin) == 3


@once_in(*D20, *BY_PATHS)
def test_a_blow_on_a_sleeper_goes_to_its_wound_points(table):
    gm, anna = table.gm, table.anna
    asleep = {"dnd5e": "sleeping", "D35E": "helpless"}.get(table.system, "sleep")
    button, bar, macro, players = sleepers = [table.add(f"Sleeper {it}") for it in range(4)]
    for who in sleepers:
        gm.run(SET_STATUS, [who, asleep])

    gm.damage(button, 6)
    anna.type_on_bar(bar, "-6")
    send(gm, macro, do="damage", amount=6)
    send(anna, players, do="damage", amount=6)

    for who in sleepers:
        table.expect(who, hp=8, wp=8)
        has_hp(anna, who, 8)
    assert len({str(table.view(who, "conditions")) for who in sleepers}) == 1


@sampled("dnd5e-6.0.3-v14", "pf1-v14", "D35E-v14")
def test_two_blows_sent_together_both_count(table):
    aldric = table.add(hp=20)
    table.expect(aldric, hp=20)

    with table.anna.held("replies"):
        table.anna.damage(aldric, 3)
        table.anna.damage(aldric, 4)

    table.expect(aldric, hp=13)
    assert table.blows(aldric) == [3, 4]
    eventually(lambda: table.anna.hp(aldric), 13)


@sampled("dnd5e-v13", "pf1-v14", "D35E-v13", "custom-system-builder-v14")
def test_temporary_hit_points_go_first_and_the_blow_keeps_its_size(table):
    aldric = table.add(hp=30, temp=10)

    table.anna.damage(aldric, 26)

    table.expect(aldric, hp=14, temp_hp=0)
    assert table.blows(aldric) == [26]
    assert table.kinds(aldric, "massive_damage_resisted") == ["massive_damage_resisted"]
    eventually(lambda: table.anna.hp(aldric), 14)


@sampled("dnd5e-6.0.3-v14", "pf1-v14", "D35E-v14", "custom-system-builder-v13")
def test_a_typed_value_is_a_correction_out_of_combat_and_a_blow_in_it(table):
    aldric = table.add(hp=20)

    table.anna.edit_sheet(aldric, hp=17)
    table.expect(aldric, hp=17)
    table.anna.type_on_bar(aldric, "15")
    table.expect(aldric, hp=15)
    assert table.blows(aldric) == []
    table.gm.start_combat(aldric)
    table.anna.edit_sheet(aldric, hp=11)

    table.expect(aldric, hp=11)
    assert table.blows(aldric) == [4]


@sampled("dnd5e-v13", "D35E-v14", of=D20)
def test_temporary_hit_points_typed_on_the_sheet_are_no_blow(table):
    aldric = table.add()
    table.gm.start_combat(aldric)

    table.anna.edit_sheet(aldric, temp=6)
    table.expect(aldric, hp=8, temp_hp=6)
    table.anna.edit_sheet(aldric, temp=0)

    table.expect(aldric, hp=8, temp_hp=0)
    assert table.blows(aldric) == []


@sampled("dnd5e-6.0.3-v14", "pf1-v14", of=("dnd5e", "pf1"))
def test_a_total_typed_on_the_bar_takes_temporary_hit_points_first(table):
    aldric = table.add(temp=5)

    table.anna.type_on_bar(aldric, "6")

    table.expect(aldric, hp=6, temp_hp=0)
    assert table.blows(aldric) == []


@sampled("dnd5e-v13", "pf1-10.8-v13", "D35E-v13")
def test_a_lower_maximum_that_takes_hit_points_with_it_is_no_blow(table):
    aldric = table.add(hp=40)
    table.gm.start_combat(aldric)
    table.gm.damage(aldric, 5)
    table.expect(aldric, hp=35)

    # These two systems move the present hit points by themselves.
    present = {} if table.system in ("pf1", "D35E") else {"hp": 10}
    table.gm.edit_sheet(aldric, max=15, **present)

    table.expect(aldric, hp=10, max_hp=15, wp=14)
    assert table.blows(aldric) == [5]
    assert table.gm.hp(aldric) == 10


@sampled("worldbuilding-v14", "custom-system-builder-v13", of=BY_PATHS)
def test_numbers_kept_as_text_are_read_and_penalised_as_numbers(table):
    aldric = table.add(str="16", dex="12", con="14")

    table.gm.damage(aldric, 9)

    table.expect(aldric, hp=0, wp=14, max_wp=15)
    eventually(lambda: table.modifiers(aldric), [1, -1])


@sampled("dnd5e-6.0.3-v14", "pf1-v14", "D35E-v14", "worldbuilding-v14")
def test_novus_counts_below_zero_and_heals_by_the_true_amount(novus):
    aldric = novus.add()

    novus.anna.damage(aldric, 20)
    novus.expect(aldric, hp=-12, conditions=["dying", "helpless", "unconscious"])
    novus.expect_icons(aldric, "Dying", "Helpless", "Unconscious")
    holds_negatives = novus.system in ("pf1", "worldbuilding")
    eventually(lambda: novus.gm.hp(aldric), -12 if holds_negatives else 0)

    novus.anna.heal(aldric, 5)
    novus.expect(aldric, hp=-7)
    novus.expect_icons(aldric, "Dying", "Helpless")
    eventually(lambda: novus.gm.hp(aldric), -7 if holds_negatives else 0)

    novus.anna.heal(aldric, 12)
    novus.expect(aldric, hp=5)
    novus.expect_icons(aldric)
    eventually(lambda: novus.gm.hp(aldric), 5)
