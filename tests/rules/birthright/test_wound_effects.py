"""B6 and B7."""

import pytest

from tests.rules.patient import birthright, critical, dying, moderate, serious, treated

DOWN = ["helpless", "prone", "unconscious"]


def light():
    return birthright().set(hp=5)


def stable(patient):
    return patient.fate("stabilise")


@pytest.mark.parametrize(
    ("make", "penalty", "conditions"),
    [
        (birthright, 0, []),
        (lambda: birthright().set(hp=19), 0, []),
        (lambda: treated(light()), 0, []),
        (light, -2, []),
        (lambda: treated(moderate()), -2, ["staggered"]),
        (moderate, -4, ["staggered"]),
        (lambda: treated(serious()), -4, ["stable", "staggered"]),
        (lambda: stable(serious()), -8, ["stable", "staggered"]),
        (lambda: treated(critical()), -8, ["prone", "stable", "staggered"]),
        (serious, -8, ["bleeding", "stunned"]),
        (critical, -8, ["bleeding", *DOWN]),
        (lambda: stable(critical()), -8, [*DOWN, "stable"]),
        (dying, -8, ["dying", *DOWN]),
        (lambda: dying().wait(3), 0, ["dead"]),
    ],
)
def test_the_table_of_effects(make, penalty, conditions):
    make().shows(penalty=penalty, conditions=sorted(conditions))


@pytest.mark.parametrize("make", [birthright, light, lambda: treated(moderate())])
def test_free_exertion_is_silent(make):
    make().do("exert").tells().do("attacked").tells()


@pytest.mark.parametrize("make", [moderate, lambda: treated(serious())])
def test_exertion_that_needs_a_save(make):
    assert "stunned" not in make().do("exert", 15).tells("B7 exertion_borne").view.conditions
    for face in (14, 6):
        assert "stunned" in make().do("exert", face).tells("B7 exertion_stunned").view.conditions
    pat = make().do("exert", 5, 1, 2).tells("B7 exertion_overwhelmed", "B6 knocked_out")
    assert pat.told[1] == "pat is knocked out for 3 rounds."


def test_a_failed_exertion_stuns_until_the_next_turn_starts():
    pat = moderate().do("exert", 14).do("end_turn").has("stunned")
    assert pat.refuses("exert") == "B7: pat is stunned, and must wait until that ends."
    pat.do("start_turn").has("staggered").tells("B7 stun_passed")


def test_exertion_is_refused_under_trauma_or_while_unconscious():
    assert "stunned" in moderate().hit(1).refuses("exert")
    assert critical().refuses("exert") == "B7: pat is unconscious, and must wake first."


def test_a_knockout_counts_down_at_each_start_and_prone_outlasts_it():
    pat = moderate().do("exert", 5, 1, 2).has(*DOWN).wait(2).has(*DOWN).tells()
    pat.do("start_turn").has("prone", "staggered").tells("B6 knockout_passed")


def test_exertion_reopens_a_stable_wound():
    pat = stable(serious()).set(hp=5, temp_hp=5).do("exert").tells("B7 wound_reopened")
    pat.shows(hp=5, temp_hp=5, wp=3).has("bleeding", "stunned")


def test_exertion_reopens_a_treated_critical_wound():
    pat = treated(critical()).do("exert", 12).shows(lethal=2, treated=False).has("bleeding", *DOWN)
    assert pat.checks == [("fortitude", 0, 12)]


def test_exertion_collapses_the_seriously_wounded():
    pat = serious().do("exert", 3, 4).shows(wp=3).has("bleeding", *DOWN)
    pat.tells("B7 wound_reopened", "B7 collapsed", "B6 knocked_out")
    pat.wait(6).has("bleeding", *DOWN).wait(1).has("bleeding", "prone", "stunned")


def test_a_lethal_collapse_has_a_survival_roll_and_no_knockout():
    serious().set(wp=0).do("exert", 11).shows(lethal=1, wound="critical")
    serious().set(wp=0).do("exert", 10, 2).shows(wound="dying")


@pytest.mark.parametrize("make", [moderate, lambda: stable(serious()), lambda: treated(critical())])
def test_being_attacked_calls_for_the_save_and_never_reopens(make):
    before = make().view
    assert make().do("attacked", 15).tells("B7 attack_borne").view == before
    make().do("attacked", 6).tells("B7 attack_stunned").shows(wp=before.wp, lethal=before.lethal)
    make().do("attacked", 5, 6, 6).tells("B7 attack_overwhelmed", "B6 knocked_out")


def test_the_stun_of_being_attacked_lasts_as_trauma_does():
    pat = moderate().do("attacked", 14).do("start_turn").has("stunned")
    pat.do("end_turn").has("staggered")


@pytest.mark.parametrize("make", [serious, critical, dying, lambda: moderate().hit(1)])
def test_being_attacked_does_nothing_to_the_stunned_or_unconscious(make):
    make().do("attacked").tells()


def test_a_partial_action_lasts_until_the_next_turn_starts():
    pat = serious().do("act", 18).has("bleeding", "staggered").tells("B7 act_won")
    pat.do("end_turn").has("bleeding", "staggered")
    pat.do("start_turn").has("bleeding", "stunned").tells("B7 act_over")


def test_a_partial_action_ends_on_any_further_loss():
    pat = serious().set(hp=20, temp_hp=1).do("act", 18).hit(1).has("bleeding", "staggered")
    pat.hit(1).has("bleeding", "stunned")


def test_one_who_is_acting_still_collapses_and_can_be_shaken_by_attacks():
    serious().do("act", 18).do("exert", 1, 1).has("bleeding", *DOWN)
    serious().do("act", 18).do("attacked", 14).has("bleeding", "stunned")


def test_a_failed_partial_action():
    serious().do("act", 17).has("bleeding", "stunned").tells("B7 act_failed")
    serious().do("act", 9).has("bleeding", "stunned")
    serious().do("act", 8, 1, 1).has("bleeding", *DOWN).tells(
        "B7 act_overwhelmed", "B6 knocked_out"
    )


def test_a_partial_action_is_tried_once_a_turn():
    pat = serious().do("act", 17)
    assert "B7: pat has already tried" in pat.refuses("act")
    pat.wait(1).do("act", 18)


def test_a_partial_action_is_for_the_collapses_row_alone():
    assert "B7: pat needs no roll" in moderate().refuses("act")
    assert "B7: pat needs no roll" in stable(serious()).refuses("act")
    assert "unconscious" in serious().do("exert", 1, 1).refuses("act")
    assert "stunned" in moderate().hit(1).hit(2, 18).refuses("act")


def test_the_morale_hint_comes_only_as_a_wound_worsens():
    moderate().hit(1).tells("B3 damaged", "B5 trauma_stunned")
    serious().set(wp=7).tells("GM pool_set", "B2 wound_eased")
    birthright(con=None).hit(22).tells("B3 damaged", "B2 wound_worsened")
