"""B13 and B14."""

import pytest

from bleedout_rules import Healer
from tests.rules.patient import birthright, critical, dying, moderate, serious, treated

PATIENTS = {
    "minor": lambda: birthright().set(hp=15),
    "light": lambda: birthright().set(hp=5),
    "moderate": moderate,
    "serious": serious,
    "critical": critical,
}
SPELLS = [*PATIENTS, "heal"]


@pytest.mark.parametrize(
    ("wound", "dc", "minutes"),
    [
        ("minor", 10, 1),
        ("light", 12, 5),
        ("moderate", 15, 10),
        ("serious", 18, 30),
        ("critical", 20, 60),
    ],
)
def test_first_aid(wound, dc, minutes):
    pat = PATIENTS[wound]().fate("stabilise")
    job = pat.rules.treatment(pat.creature, Healer(bonus=2))
    assert (job.step.model_dump(), job.rounds) == ({"do": "first_aid", "heal": 2}, minutes * 10)
    hp = pat.view.hp
    pat.do("first_aid", dc - 3, heal=2).shows(treated=False, hp=hp).tells("B13 first_aid_failed")
    pat.do("first_aid", dc - 2, heal=2).shows(treated=True, hp=hp + (wound == "minor"))
    pat.tells("B13 patched_up" if wound == "minor" else "B13 treated")
    assert pat.checks == [("heal", 2, dc)]


def test_first_aid_is_a_heal_check_however_tough_the_patient():
    moderate(fort=20).do("first_aid", 14, heal=0).shows(treated=False)


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (birthright, "pat is unhurt"),
        (dying, "pat is dying: only a heal spell"),
        (lambda: treated(moderate()), "pat is already treated"),
        (serious, "pat is still bleeding: stabilise them before first aid"),
        (critical, "pat is still bleeding"),
    ],
)
def test_first_aid_is_refused(make, words):
    assert make().refuses("first_aid", heal=9).startswith(f"B13: {words}")


def test_a_healer_tends_the_bleeding_and_has_nothing_for_those_past_help_or_need():
    def job(pat):
        return pat.rules.treatment(pat.creature, Healer(bonus=7))

    for pat in (serious(), critical()):
        assert (job(pat).step.model_dump(), job(pat).rounds) == ({"do": "tend", "heal": 7}, 0)
    for pat in (birthright(), dying(), treated(moderate()), moderate().fate("kill")):
        assert job(pat) is None


def test_treated_lasts_through_healing():
    pat = treated(moderate()).do("cure", spell="minor", amount=3, level=3, ritual=True)
    pat.shows(wound="light", treated=True, penalty=0)


def test_restore_gives_back_hit_points_and_nothing_else():
    pat = serious().do("restore", amount=50).shows(hp=20, wp=4, treated=False)
    assert pat.told == ["pat regains 20 hit points."]
    pat.has("bleeding", "stunned").do("restore", amount=1).tells()


@pytest.mark.parametrize("spell", SPELLS)
@pytest.mark.parametrize("wound", ["light", "moderate", "serious", "critical"])
def test_a_spell_treats_a_wound_of_its_own_name_or_less(wound, spell):
    strong_enough = SPELLS.index(spell) >= SPELLS.index(wound)
    pat = PATIENTS[wound]().do("cure", spell=spell, amount=0).shows(treated=strong_enough)
    deep = wound in ("serious", "critical")
    assert ("stable" in pat.view.conditions) == (deep and strong_enough)
    assert ("bleeding" in pat.view.conditions) == (deep and not strong_enough)


def test_a_spell_goes_by_the_wound_that_its_hit_points_leave():
    birthright().set(hp=5).do("cure", spell="light", amount=5).shows(wound="minor", treated=False)
    pat = birthright().set(hp=5).do("cure", spell="light", amount=4).shows(treated=True)
    assert pat.told == [
        "Cure light wounds gives pat 4 hit points.",
        "The spell treats pat’s wound.",
    ]


def test_hit_points_never_spill_into_wound_points():
    moderate().do("cure", spell="critical", amount=99).shows(hp=20, wp=7)


def test_only_heal_gives_hit_points_by_default():
    moderate().do("cure", spell="critical").shows(hp=0).do("cure", spell="heal").shows(hp=20, wp=7)
    moderate().do("cure", spell="heal", amount=5).shows(hp=5)


@pytest.mark.parametrize(("spell", "wp"), list(zip(SPELLS, [0, 1, 2, 3, 4, 6], strict=True)))
def test_a_ritual_restores_the_spells_level_in_wound_points(spell, wp):
    serious().set(wp=0).do("cure", spell=spell, ritual=True).shows(wp=wp)


def test_a_ritual_can_mend_a_wound_to_within_its_own_reach():
    pat = serious().do("cure", spell="moderate", ritual=True).shows(wp=6, treated=True)
    pat.tells("B14 cure_cast", "B14 ritual_mended", "B2 wound_eased", "B14 cure_treated")
    pat.do("cure", spell="light", level=9, ritual=True).shows(wp=10)


@pytest.mark.parametrize("make", [critical, dying])
def test_heal_removes_lethal_damage_and_leaves_no_wound_points(make):
    pat = make().do("cure", spell="heal", ritual=True).shows(hp=20, wp=0, lethal=0, treated=True)
    pat.tells("B14 cured", "B14 lethal_healed", "B2 wound_eased", "B14 cure_stabilised")
    pat.has("prone", "stable", "staggered").wait(1000)


def test_any_other_spell_only_gives_the_dying_hit_points():
    pat = dying().do("cure", spell="critical", amount=5).tells("B14 cured")
    pat.shows(hp=5, wound="dying", treated=False)


def test_the_highest_spell_is_banked_for_one_lethal_roll():
    pat = critical(3).do("cure", spell="light").do("cure", spell="critical", ritual=True)
    assert pat.told[1] == "The spell will add 4 to pat’s next daily roll against lethal damage."
    pat.shows(wp=0).do("cure", spell="moderate").do("rest", 8, 13, days=2).shows(lethal=2)
    assert pat.checks == [("fortitude", 4, 13), ("fortitude", 0, 13)]


def test_a_spell_that_banks_nothing_new_does_not_say_that_it_does():
    critical().do("cure", spell="light").do("cure", spell="light").tells("B14 cure_cast")


def test_a_banked_spell_is_lost_with_the_last_lethal_point():
    pat = critical().do("cure", spell="critical").do("cure", spell="heal")
    assert pat.set(lethal=1).fate("stabilise").do("rest", 11).checks == [("fortitude", 0, 11)]


@pytest.mark.parametrize(
    ("wound", "level"), [("light", 1), ("moderate", 2), ("serious", 3), ("critical", 4)]
)
def test_a_spell_treats_a_wound_by_its_level_or_by_its_name(wound, level):
    PATIENTS[wound]().do("cure", spell="minor", level=level - 1).shows(treated=False)
    PATIENTS[wound]().do("cure", spell=wound, level=0).shows(treated=True)
    pat = PATIENTS[wound]().do("cure", spell="minor", level=level).shows(treated=True)
    assert ("stable" in pat.view.conditions) == (level >= 3)


def test_no_spell_level_stands_in_for_heal():
    dying().do("cure", spell="critical", level=9).shows(wound="dying", treated=False)


def test_heal_leaves_wound_points_as_they_are():
    pat = critical(2).do("sheet", sheet={"wp": 14}).shows(wp=4, lethal=2)
    pat.do("cure", spell="heal").shows(wp=4, lethal=0, wound="serious", treated=True)
