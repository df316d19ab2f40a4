"""The house rules that Birthright's options allow."""

import pytest

from bleedout_rules import Healer, InvalidInput, RandomDice, words
from bleedout_rules.odds import Prognoses, Ward, compare, plan_care, recovery
from tests.rules.patient import birthright, critical, moderate, serious, treated

EASIER = {"dc_shift": -3}
MINIONS = {"minions": True}


def stable(pat):
    return pat.fate("stabilise")


def chances(pat, **bonuses):
    healers = {who: Healer(bonus=bonus) for who, bonus in bonuses.items()}
    choices = compare(pat.rules, pat.creature, healers).choices
    return {each.healer or each.spell or each.kind: each.survives for each in choices}


@pytest.mark.parametrize("shift", [-3, 2])
@pytest.mark.parametrize(
    ("play", "dcs"),
    [
        (lambda o: birthright(o, hp=200).hit(25, 20), [15]),
        (lambda o: birthright(o, hp=200).hit(50, 20, 1), [15]),
        (lambda o: birthright(o).hit(10, 20, helpless=True), [18]),
        (lambda o: moderate(o).do("exert", 20), [15]),
        (lambda o: moderate(o).do("attacked", 20), [15]),
        (lambda o: serious(o).do("act", 20), [18]),
        (lambda o: serious(o).wait(100, 20), [18]),
        (lambda o: serious(o).do("tend", heal=1).wait(100, 20), [18]),
        (lambda o: critical(1, o).wait(1, 1, 20), [20, 12]),
        (lambda o: birthright(o).hit(1).do("first_aid", 20, heal=0), [10]),
        (lambda o: stable(critical(1, o)).do("first_aid", 20, heal=0), [20]),
        (lambda o: moderate(o).do("rest", 20, 20, carer=1), [15, 15]),
        (lambda o: stable(serious(o)).do("rest", 20, activity="active"), [18]),
        (lambda o: stable(serious(o)).do("rest", 20, activity="complete"), [18]),
        (lambda o: stable(critical(2, o)).do("rest", 20), [12]),
    ],
)
def test_the_shift_reaches_every_dc_once(play, dcs, shift):
    assert [dc for _, _, dc in play({"dc_shift": shift}).checks] == [dc + shift for dc in dcs]


def test_a_shifted_dc_moves_the_pass_and_both_margins():
    serious(EASIER).wait(100, 14).shows(wp=3)
    serious(EASIER).wait(100, 15).shows(wp=4)
    serious(EASIER, fort=5).wait(100, 19).has("bleeding", "stunned")
    serious(EASIER, fort=5).wait(100, 20).has("stable", "staggered")
    moderate(EASIER).do("exert", 3).has("stunned")
    moderate(EASIER).do("exert", 2, 1, 1).has("helpless", "prone", "unconscious")


def test_deadlines_and_reasons_give_the_numbers_in_play():
    pat = serious({"dc_shift": -3, "bleed_rounds": 20, "stabilize_margin": 4})
    assert pat.deadline == "B8: Fortitude DC 15 in 2 minutes"
    assert "passing the save by 4," in words.say_phrase(pat.status.reasons["bleeding"].ends)
    assert critical(1, EASIER).do("tend", heal=5).deadline == "B9: Heal DC 17 in 1 round"


def test_the_lethal_roll_is_judged_safe_by_the_shifted_dc():
    # With 6 lethal damage, DC 16 has 5 faces that help and 6 that kill. DC 15 has 6 and 5.
    stable(critical(6)).do("rest", skip_lethal_roll=None).shows(lethal=6)
    stable(critical(6, {"dc_shift": -1})).do("rest", 15, skip_lethal_roll=None).shows(lethal=5)


def test_the_margin_stabilises_and_delays_death_but_leaves_failures_alone():
    narrow = {"stabilize_margin": 2}
    serious(narrow).wait(100, 19).has("bleeding", "stunned")
    serious(narrow).wait(100, 20).has("stable", "staggered")
    assert serious(narrow).hit(5, 12).deadline == "B9: Fortitude DC 20 in 1 round"
    assert serious(narrow).hit(5, 13).deadline == "B9: Fortitude DC 20 in 1 minute"
    moderate(narrow).do("exert", 6).has("stunned")
    stable(critical(1, narrow)).do("rest", 2).shows(wound="critical")


@pytest.mark.parametrize(
    ("hp", "amount", "purposes"),
    [
        (81, 40, []),
        (81, 41, ["massive_damage"]),
        (81, 80, ["massive_damage"]),
        (81, 81, ["deadly_damage", "shock"]),
        (80, 39, []),
        (80, 40, ["massive_damage"]),
        (45, 24, []),
        (45, 25, ["massive_damage"]),
        (45, 49, ["massive_damage"]),
        (45, 50, ["deadly_damage", "shock"]),
    ],
)
def test_scaled_massive_damage_needs_both_the_amount_and_the_share(hp, amount, purposes):
    pat = birthright({"massive_damage": "scaled"}, hp=hp, wp=100)
    pat.hit(amount, *[15, 1][: len(purposes)])
    assert [roll.purpose for roll in pat.rolls] == purposes


def test_massive_damage_can_be_switched_off():
    birthright({"massive_damage": "never"}, hp=500).hit(500).shows(hp=0, wp=10)


def test_helplessness_can_be_left_out_of_blows():
    gentle = {"helpless_skips_hp": False}
    pat = birthright(gentle, temp_hp=2).hit(5, helpless=True).shows(temp_hp=0, hp=17, wp=10)
    assert pat.told[0] == "pat takes 5 damage."
    birthright(gentle).force(unconscious=True).hit(5).shows(hp=15, wp=10)


def test_being_attacked_can_be_made_harmless():
    pat = moderate({"attacked_is_strenuous": False}).do("attacked").tells()
    assert "attacked" not in pat.status.steps
    pat.do("exert", 14).has("stunned")


def test_each_row_takes_its_own_penalty():
    sizes = {"penalties": [1, 3, 5]}
    birthright(sizes).hit(10).shows(penalty=0).hit(1).shows(penalty=-1)
    treated(moderate(sizes).shows(penalty=-3)).shows(penalty=-1)
    treated(stable(serious(sizes).shows(penalty=-5)).shows(penalty=-5)).shows(penalty=-3)
    treated(critical(1, sizes).shows(penalty=-5)).shows(penalty=-5)
    serious().do("options", options={"penalties": [0, 0, 0]}).shows(penalty=0).has(
        "bleeding", "stunned"
    )


def test_the_shortest_interval_still_leaves_room_for_a_minutes_care():
    pat = serious({"bleed_rounds": 10}).do("tend", heal=4).wait(9).wait(1, 14)
    assert pat.checks == [("heal", 4, 18)]
    assert pat.wait(1).do("tend", heal=4).wait(9, 18).checks == [("fortitude", 0, 18)]


@pytest.mark.parametrize(("interval", "wait"), [(200, 140), (62, 2), (61, 1), (60, 1), (10, 1)])
def test_a_new_interval_counts_the_turns_since_the_last_save(interval, wait):
    pat = serious(fort=8).wait(60)
    before = chances(pat)["alone"]
    pat.do("options", options={"bleed_rounds": interval})
    assert pat.status.deadline.rounds == wait
    assert chances(pat)["alone"] == pytest.approx(before)
    pat.wait(wait - 1).wait(1, 10).wait(interval - 1).wait(1, 10)


def test_an_interval_that_is_shortened_and_put_back_changes_nothing():
    pat = serious().wait(60).do("options", options={"bleed_rounds": 10})
    pat.do("options", options={"bleed_rounds": 100}).wait(39).wait(1, 18)


def test_the_recovery_rate_multiplies_every_gain_on_top_of_care():
    thrice = {"recovery_rate": 3}
    # Half a point, tripled, is rounded down only at the end.
    birthright(thrice).set(hp=2).do("rest", activity="active").shows(hp=3)
    birthright(thrice).set(hp=2).do("rest", 15, carer=0).shows(hp=8)
    moderate(thrice, wp=20).set(wp=10).do("rest", 14).shows(wp=10).do("rest", 15).shows(wp=13)
    moderate(thrice, wp=20).set(wp=10).do("rest", 15, activity="complete", carer=0).shows(wp=16)
    stable(serious(thrice)).do("rest", 18, activity="complete").shows(wp=7)
    stable(critical(4, thrice)).do("rest", 14).shows(lethal=1).do("rest", 11).shows(lethal=0, wp=0)
    weak = birthright(thrice).do("ability_damage", ability="str", amount=5)
    weak.do("rest").shows(ability_damage={"str": 2})
    stable(serious(thrice)).do("rest", 17, activity="active").shows(wp=3)


def test_the_forecast_of_a_rest_follows_the_rate_and_the_shift():
    # One pass of DC 11, which half the faces make, returns all three points.
    pat = moderate({"recovery_rate": 3, "dc_shift": -4}).set(hp=20)
    assert recovery(pat.rules, pat.creature, "rest", None).days == pytest.approx(2)


def test_an_ordinary_foe_dies_at_0_only_under_minions():
    foe = birthright(MINIONS, important=False).hit(19).shows(wound="light")
    assert foe.status.death_at == 0
    foe.hit(1).has("dead").tells("B3 damaged", "B3 minion_killed", "B2 died")
    assert foe.status.reasons["dead"].cause.kind == "minion_killed"
    birthright(MINIONS).hit(20).shows(wound="light")
    birthright(important=False).hit(20).shows(wound="light")


def test_a_minion_dies_of_any_blow_that_wounds_it_with_no_massive_damage_save():
    def minion(**sheet):
        return birthright(MINIONS, important=False, **sheet)

    minion().hit(1, helpless=True).shows(hp=20).has("dead")
    minion().set(wp=0).hit(1, helpless=True).shows(lethal=1).has("dead")
    minion().hit(60).has("dead")
    minion(str=None).hit(19).shows(wound="light").hit(1).has("dead")
    minion(con=None).hit(20).has("dead")
    minion(temp_hp=5).hit(24).shows(hp=1)
    minion(hp=100).hit(25, 14, 2).shows(wp=8, wound="moderate")


def test_switching_minions_on_kills_nobody_until_the_next_blow():
    pat = serious(important=False).do("options", options=MINIONS).wait(100, 1).shows(wp=3)
    pat.hit(1).has("dead").fate("revive").shows(wound="serious")


def test_a_shift_is_worth_the_same_as_a_bonus_to_everyone():
    for make in (serious, lambda *options, **sheet: critical(1, *options, **sheet)):
        shifted = chances(make(EASIER, fort=2), priest=6)
        assert shifted == pytest.approx(chances(make(fort=5), priest=9))


def test_the_odds_follow_the_margin():
    # At +2 with a margin of 1, four faces stabilise and fifteen lose a point. The fifth is lethal.
    # Its survival roll is then just passed on a 9, and delays death from 10 up.
    def make():
        return serious({"stabilize_margin": 1}, fort=2)

    survived, delayed = (chances(make().hit(5, face))["alone"] for face in (9, 10))
    lethal = (15 / 19) ** 5
    expected = 1 - lethal + lethal * (survived + 11 * delayed) / 20
    assert chances(make())["alone"] == pytest.approx(expected)


def test_a_wound_that_can_neither_worsen_nor_close_counts_as_survived_and_time_still_passes():
    pat = serious({"stabilize_margin": 20}, fort=17, heal=9)
    assert chances(pat, priest=18).keys() >= {"alone", "priest"}
    assert set(chances(pat, priest=18).values()) == {1}
    assert chances(serious({"stabilize_margin": 20}), priest=17)["priest"] == 1
    assert chances(serious({"stabilize_margin": 20}, fort=16))["alone"] < 1

    def after(rounds):
        step = pat.rules.parse_step({"do": "advance", "rounds": rounds})
        return pat.rules.apply(pat.creature, step, RandomDice(1))

    later = after(15_070)
    assert (len(later.events), pat.rules.status(later.creature).deadline.rounds) == (150, 30)
    with pytest.raises(InvalidInput, match="at most 1,000,000 rounds"):
        after(1_000_001)

    # It stays stunned, so it will never tend anyone.
    creatures = {"stunned": pat.creature, "other": critical(1, {"stabilize_margin": 20}).creature}
    assert plan_care(Ward(Prognoses(pat.rules), creatures), ["other"], ["stunned"]).patients == {}


@pytest.mark.parametrize(("bleed_rounds", "taken"), [(19, 1), (20, 2), (29, 2), (30, 3)])
def test_a_healer_is_given_no_more_serious_wounds_than_there_are_minutes(bleed_rounds, taken):
    options = {"bleed_rounds": bleed_rounds}
    patients = dict.fromkeys("abc", serious(options).creature)
    priest = birthright(options, heal=22)
    ward = Ward(Prognoses(priest.rules), patients | {"priest": priest.creature})
    assert len(plan_care(ward, list(patients), ["priest"]).patients["priest"]) == taken


@pytest.mark.parametrize(
    ("option", "taken", "refused", "cause"),
    [
        ("stabilize_margin", 1, 0, "at least 1"),
        ("stabilize_margin", 20, 21, "at most 20"),
        ("bleed_rounds", 10, 9, "at least 10"),
        ("recovery_rate", 1, 0, "at least 1"),
        ("recovery_rate", 10, 11, "at most 10"),
        ("massive_damage", "scaled", "scale", "Did you mean 'scaled'"),
        ("penalties", [0, 0, 0], [-2, -4, -8], "at least 0"),
        ("penalties", [1, 2, 4], [1, 2], "three numbers"),
        ("penalties", [1, 2, 4], [1, 2, 4, 8], "three numbers"),
    ],
)
def test_the_range_of_each_option(option, taken, refused, cause):
    rules = birthright().rules
    assert rules.parse_options({option: taken})[option] == taken
    with pytest.raises(InvalidInput, match=cause):
        rules.parse_options({option: refused})
