"""Rests, attacks and cure spells, in the systems that reveal them."""

from tests.browser.systems.worlds import D20, each_release_of, sampled
from tests.standin.foundry import eventually

STRAIN = ("exertion_borne", "attack_borne")


def moderately_wounded(table, name, **details):
    """Hurt enough that every exertion, and every attack on them, calls for a save."""
    who = table.add(name, **details)
    table.override(who, set={"wp": 12})
    table.expect_icons(who, "Moderate wound", "Staggered")
    return who


@sampled("dnd5e-v13", "pf1-10.8-v13", "pf1-v14", "D35E-v14", of=D20)
def test_a_long_rest_is_one_day_of_ours_and_heals_nothing_by_itself(table):
    aldric = table.add(hp=40, level=3)
    table.gm.damage(aldric, 24)
    table.expect(aldric, hp=16)

    table.anna.rest(aldric)

    # Level 3 and a Constitution modifier of 2, for a light wound at rest.
    table.expect(aldric, hp=21)
    eventually(lambda: table.anna.hp(aldric), 21)
    assert table.kinds(aldric, "rested", "restored") == ["rested"]


@sampled("dnd5e-6.0.3-v14", of=D20)
def test_a_long_rest_is_eight_hours_under_novus(novus):
    aldric = novus.add(hp=40)
    novus.gm.damage(aldric, 20)
    novus.expect(aldric, hp=20)

    novus.anna.rest(aldric)

    novus.expect(aldric, hp=27)
    eventually(lambda: novus.anna.hp(aldric), 27)


@sampled("dnd5e-6.0.3-v14", "pf1-v13", "D35E-v13", of=D20)
def test_a_short_rest_is_no_rest_of_ours(table):
    aldric = table.add(hp=40)
    table.gm.damage(aldric, 10)

    table.anna.rest(aldric, long=False)
    table.anna.damage(aldric, 1)

    table.expect(aldric, hp=29)
    assert table.kinds(aldric, "rested", "restored") == []


@sampled("dnd5e-v13", "pf1-10.8-v13", "D35E-v13", of=D20)
def test_an_attack_exerts_once_and_only_when_confirmed(table):
    aldric, mira = moderately_wounded(table, "Aldric"), moderately_wounded(table, "Mira")

    table.anna.attack(aldric, [mira], confirm=False)
    table.anna.attack(aldric, [mira])

    eventually(lambda: table.kinds(mira, *STRAIN), ["attack_borne"])
    table.expect(aldric, wp=12)
    assert table.kinds(aldric, *STRAIN) == ["exertion_borne"]


@sampled("dnd5e-6.0.3-v14", "pf1-v14", "D35E-v14", of=D20)
def test_a_spell_exerts_once_and_attacks_only_with_an_attack_roll(table):
    aldric, mira = moderately_wounded(table, "Aldric"), moderately_wounded(table, "Mira")

    table.anna.cast(aldric, "Sleep", [mira], confirm=False)
    table.anna.cast(aldric, "Sleep", [mira])
    eventually(lambda: table.kinds(aldric, *STRAIN), ["exertion_borne"])
    table.anna.cast(aldric, "Scorching Ray", [mira], attack=True)

    eventually(lambda: table.kinds(mira, *STRAIN), ["attack_borne"])
    table.expect(aldric, wp=12)
    assert table.kinds(aldric, *STRAIN) == ["exertion_borne"] * 2


def cure(table, healer, patient, name, level):
    spell = {"name": name, "level": level}
    if table.system == "dnd5e":
        spell = {"name": "Cure Wounds", "level": 1, "slot": level}
    table.anna.load_dice(4)
    table.anna.cast(healer, spell.pop("name"), [patient], heals=True, **spell)
    table.anna.apply_last_card(patient)


@sampled("dnd5e-v13", "pf1-10.8-v13", "pf1-v13", "D35E-v13", of=D20)
def test_a_cure_spell_treats_a_wound_even_at_full_hit_points(table):
    mira, aldric = table.add("Mira"), moderately_wounded(table, "Aldric")

    cure(table, mira, aldric, "Cure Moderate Wounds", 2)

    table.expect(aldric, hp=8, wp=12, treated=True)


@each_release_of(*D20)
def test_a_cure_spell_brings_its_level_and_its_hit_points(table):
    mira, aldric = table.add("Mira"), table.add()
    table.gm.damage(aldric, 23)
    table.expect(aldric, hp=0, lethal=1)

    cure(table, mira, aldric, "Cure Serious Wounds", 3)

    table.expect(aldric, hp=4, lethal=1, treated=False)
    assert [event["facts"]["level"] for event in table.events(aldric, "cure_banked")] == [3]


@sampled("dnd5e-6.0.3-v14", of=D20)
def test_healing_from_no_item_is_no_cure(table):
    aldric = table.add()
    table.gm.damage(aldric, 6)
    table.expect(aldric, hp=2)

    table.anna.heal(aldric, 4)

    table.expect(aldric, hp=6)
    assert table.kinds(aldric, "restored", "cured", "cure_cast") == ["restored"]
