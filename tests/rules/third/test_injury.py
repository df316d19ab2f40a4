"""T1 to T3, on both sides of each line."""

import pytest

from bleedout_rules import InvalidInput, words
from tests.rules.patient import THREE_FIVE, third

OUT = ("helpless", "prone", "unconscious")
DYING = ("dying", *OUT)
STABLE = ("helpless", "prone", "stable", "unconscious")
AWAKE = ("disabled", "prone", "stable")


def unaided(hp=-3, options=None, **sheet):
    return third(options, current_hp=hp, **sheet).wait(1, 10 if options else 20).has(*STABLE)


@pytest.mark.parametrize(
    ("amount", "conditions"),
    [(19, []), (20, ["disabled"]), (21, DYING), (29, DYING), (30, ["dead"])],
)
def test_the_states(amount, conditions):
    third().hit(amount).shows(hp=20 - amount).has(*conditions)


@pytest.mark.parametrize(
    ("options", "sheet", "line"),
    [
        ({}, {"con": 14}, -14),
        ({}, {"con": 0}, -1),
        ({}, {"con": None}, 0),
        ({"death_at": 10}, {"con": 14}, -10),
        ({"death_at": 1}, {}, -1),
        ({"death_at": 10}, {"con": None}, 0),
        ({"minions": True}, {"important": False}, 0),
        ({"minions": True}, {}, -10),
        ({}, {"important": False}, -10),
    ],
)
def test_the_death_line(options, sheet, line):
    pat = third(options, **sheet).hit(19 - line)
    assert (pat.creature.dead, pat.status.death_at) == (False, line)
    pat.hit(1).has("dead").tells("T2 damaged", "T1 died")


@pytest.mark.parametrize("line", [0, -10, "str", True, 2.5])
def test_a_death_line_is_con_or_at_least_1(line):
    with pytest.raises(InvalidInput, match="death_at"):
        third({"death_at": line})


def test_a_lower_constitution_or_a_nearer_line_can_kill():
    third(current_hp=-6).do("sheet", sheet={"con": 7}).has(*DYING)
    third(current_hp=-6).do("sheet", sheet={"con": 6}).has("dead")
    third(current_hp=-6).do("options", options={"death_at": 6}).has("dead")


def test_hit_points_take_the_whole_drop_of_their_maximum_and_it_is_no_damage():
    pat = third(current_hp=4).do("sheet", sheet={"hp": 14}).shows(hp=-2).has(*DYING)
    pat.do("stabilize").do("sheet", sheet={"hp": 12}).shows(hp=-4).has(*STABLE)
    pat.do("sheet", sheet={"hp": 20}).shows(hp=4)
    pat.do("sheet", sheet={"hp": 3, "hp_follows_max": False}).shows(hp=3)


def test_prone_outlasts_unconsciousness():
    pat = third()
    assert "not prone" in pat.refuses("stand")
    assert "unconscious" in pat.hit(22).refuses("stand")
    pat.do("restore", amount=3).has("prone").do("stand").has()


def test_only_a_loss_of_hit_points_ends_stable():
    pat = unaided(temp_hp=3).hit(3).shows(hp=-3, temp_hp=0).has(*STABLE)
    pat.hit(1).has(*DYING).tells("T2 damaged", "T1 began_dying")
    unaided().do("correct", amount=1).has(*DYING)


def test_aid_and_waking_end_with_stable():
    pat = unaided().wait(600, 20).do("stabilize").has(*AWAKE).hit(1).has(*DYING)
    assert pat.wait(1, 20).has(*STABLE).status.at_risk


def test_a_bleed_replaces_only_a_lower_one():
    pat = third().hit(0, bleed=2).shows(hp=20, bleed=2).has("bleeding")
    pat.hit(1, bleed=1).shows(bleed=2).hit(1, bleed=2).tells("T2 damaged")
    pat.hit(1, bleed=3).shows(hp=17, bleed=3)


def test_the_dead_and_those_with_no_constitution_do_not_bleed():
    third(con=None).hit(1, bleed=2).shows(bleed=0).has()
    third().hit(1, bleed=2).do("sheet", sheet={"con": None}).shows(bleed=0)
    third().hit(1, bleed=2).hit(29, bleed=5).shows(bleed=0).has("dead")


@pytest.mark.parametrize(
    ("rule", "hp", "amount", "saves"),
    [
        ("never", 200, 150, False),
        ("fixed", 200, 49, False),
        ("fixed", 200, 50, True),
        ("scaled", 60, 49, False),
        ("scaled", 100, 50, True),
        ("scaled", 101, 50, False),
        ("scaled", 101, 51, True),
    ],
)
def test_which_blows_are_massive(rule, hp, amount, saves):
    pat = third({"massive_damage": rule}, hp=hp).hit(amount, *[14] * saves)
    pat.shows(hp=hp - amount).has(*["dead"] * saves)


@pytest.mark.parametrize(
    ("fort", "face", "lives"), [(3, 12, True), (3, 11, False), (-9, 20, True), (30, 1, False)]
)
def test_the_save_against_massive_damage(fort, face, lives):
    pat = third(THREE_FIVE, hp=80, fort=fort, temp_hp=50).hit(50, face)
    assert (pat.checks, pat.creature.dead) == ([("fortitude", fort, 15)], not lives)


def test_no_save_for_the_dead_or_for_one_with_no_constitution():
    third(THREE_FIVE, hp=40).hit(50).has("dead")
    third(THREE_FIVE, hp=80, con=None).hit(50).has()


@pytest.mark.parametrize(
    ("con", "hp", "face", "passes"),
    [
        (14, -3, 11, True),
        (14, -3, 10, False),
        (9, -1, 12, True),
        (9, -1, 11, False),
        (18, -16, 20, True),
        (18, -16, 19, False),
        (30, -1, 1, True),
    ],
)
def test_the_recovery_check(con, hp, face, passes):
    pat = third(con=con, current_hp=hp).do("start_turn", face)
    pat.shows(hp=hp if passes else hp - 1).has(*STABLE if passes else DYING)


def test_the_percent_roll():
    pat = third(THREE_FIVE, con=30, current_hp=-1).do("start_turn", 11).shows(hp=-2)
    assert words.say_roll(*pat.rolls) == "Recovery 1d100 (11), needing 10 or less: failed"
    pat.wait(2, 20, 100).shows(hp=-4).do("start_turn", 10).shows(hp=-4).has(*STABLE)


def test_a_failed_roll_goes_past_temporary_hit_points_and_can_kill():
    pat = third(current_hp=-8, temp_hp=5)
    assert pat.deadline == "T3: At worst, death in 2 rounds"
    pat.do("end_turn").wait(1, 2).shows(hp=-9, temp_hp=5).wait(9, 2).has("dead")


def test_a_bleed_takes_temporary_hit_points_first_and_the_turn_that_fells_has_no_roll():
    pat = third(current_hp=3, temp_hp=3).hit(0, bleed=2)
    assert pat.deadline == "T3: Disabled in 3 rounds"
    pat.wait(2).shows(hp=2, temp_hp=0).wait(1).has("bleeding", "disabled")
    pat.do("start_turn").shows(hp=-2).tells("T3 bled", "T1 began_dying")
    assert pat.deadline == "T3: Death in 3 rounds"


def test_the_dying_fail_with_no_die_while_they_bleed():
    third(current_hp=-1).hit(0, bleed=2).wait(1).shows(hp=-4)
    third(current_hp=-1, temp_hp=5).hit(0, bleed=2).wait(3).shows(hp=-5, temp_hp=0)
    third(current_hp=-8).hit(0, bleed=2).wait(1).shows(hp=-10).has("dead")


def test_a_bleed_ends_stable_unless_temporary_hit_points_take_it():
    pat = unaided(temp_hp=600).hit(0, bleed=1).wait(600, 1).shows(hp=-4, temp_hp=0)
    pat.has("bleeding", *STABLE).wait(1).shows(hp=-5).has("bleeding", *DYING)


def test_the_hourly_roll_comes_on_each_600th_turn():
    pat = unaided().wait(599)
    assert pat.deadline == "T3: No aid: recovery roll in 1 round"
    pat.wait(1, 12).shows(hp=-4).has(*STABLE).wait(599).wait(1, 14).shows(hp=-4).has(*AWAKE)
    assert not pat.rules.is_ticking(pat.creature)


def test_the_hourly_roll_costs_only_the_unaided():
    unaided(-8, THREE_FIVE).wait(10**9, 11, 11).shows(hp=-10).has("dead")
    pat = unaided(-8, THREE_FIVE).do("stabilize")
    assert not pat.status.at_risk
    pat.wait(10**9, 11, 11, 11, 10).shows(hp=-8).has(*AWAKE)


def test_a_million_rounds_of_bleeding_are_a_few_events():
    pat = third({"death_at": 1000}, hp=10**6, temp_hp=10**6).hit(0, bleed=1).wait(10**9)
    pat.shows(hp=-1000).has("dead")
    assert len(pat.outcome.events) < 12
