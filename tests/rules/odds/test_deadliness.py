"""The blow that puts a character down and its chances then, against values from the rules."""

from math import comb

import pytest

from bleedout_rules import RULESETS
from bleedout_rules.odds import Prognoses, deadliness

# 14 wound points under Birthright.
HERO = {"birthright": {"str": 14, "con": 14}}
THREE_FIVE = {"death_at": 10, "recovery_roll": "percent", "massive_damage": "fixed"}


def assess(name, sheet, options=(), **others):
    ruleset = RULESETS[name]
    sheets = {"hero": {"hp": 20} | HERO.get(name, {}) | sheet, **others}
    party = [ruleset.create(who, {"hp": 9} | its, dict(options)) for who, its in sheets.items()]
    return deadliness(Prognoses(ruleset), party[0], party)


@pytest.mark.parametrize(
    ("ruleset", "sheet", "options", "blow"),
    [
        # More than half of the wound points must go.
        ("birthright", {}, {}, 28),
        ("birthright", {"size": "small"}, {}, 27),
        ("birthright", {"size": "small"}, {"wp_per_size_step": 0}, 28),
        # A blow of 50 is sure to cost one more wound point, from the shock.
        ("birthright", {"hp": 45}, {}, 52),
        ("birthright", {"hp": 45}, {"massive_damage": "never"}, 53),
        ("novus", {}, {}, 21),
        ("fifth", {}, {}, 20),
        ("fifth", {"hp": 1}, {}, 1),
        ("fifth", {"hp": 1_000_000}, {}, 1_000_000),
        ("third", {}, {}, 21),
        ("third", {"con": None}, {}, 20),
        ("third", {"hp": 1_000_000}, {}, None),
    ],
)
def test_the_blow(ruleset, sheet, options, blow):
    assert assess(ruleset, sheet, options).blow == blow


def death_saves(lowest_pass, aid=0.0, successes=0, failures=0):
    """After each save that leaves it dying, a healer stabilises it with the chance `aid`."""

    def after(successes, failures):
        if successes == 3 or failures >= 3:
            return float(successes == 3)
        return aid + (1 - aid) * death_saves(lowest_pass, aid, successes, failures)

    passes = (20 - lowest_pass) * after(successes + 1, failures)
    fails = (lowest_pass - 2) * after(successes, failures + 1) + after(successes, failures + 2)
    return (1 + passes + fails) / 20


def test_fifth_with_the_better_of_two_healers():
    healers = {"squire": {"medicine": 0}, "cleric": {"medicine": 3}}
    book = assess("fifth", {"medicine": 9}, **healers)
    assert (book.alone, book.healer) == (pytest.approx(0.595125), "cleric")
    assert book.with_healer == pytest.approx(death_saves(10, aid=0.7))
    # Going down brings a level of exhaustion, which takes 2 off each save.
    harder = assess("fifth", {}, {"death_save_dc": 12, "exhaustion_on_drop": 1})
    assert harder.alone == pytest.approx(death_saves(14))
    assert (harder.healer, harder.with_healer) == (None, None)


def test_third_counts_the_save_against_massive_damage():
    # From -1 it must pass twice, to stabilise and to come round, before it fails nine times.
    recovers = 1 - sum(comb(10, passes) * 0.1**passes * 0.9 ** (10 - passes) for passes in (0, 1))
    assert assess("third", {"hp": 48, "fort": 4}, THREE_FIVE).alone == pytest.approx(recovers)
    massive = assess("third", {"hp": 49, "fort": 4}, THREE_FIVE, cleric={"heal": 14})
    assert (massive.alone, massive.with_healer) == pytest.approx((recovers / 2, 0.5))


def test_birthright_counts_the_save_against_deadly_damage():
    # Fortitude +9 passes DC 15 on a 6, and this healer is sure to stop the bleeding.
    book = assess("birthright", {"hp": 45, "fort": 9}, cleric={"heal": 40})
    assert book.with_healer == pytest.approx(0.75)
    eased = assess("birthright", {"hp": 45, "fort": 9}, {"dc_shift": -5}, cleric={"heal": 40})
    assert eased.with_healer == 1
    assert assess("birthright", {"fort": -40}).alone == 0


def test_a_character_is_its_own_healer_only_where_the_rules_allow():
    medic = assess("novus", {"first_aid": 40}, squire={"first_aid": -10})
    assert (medic.alone, medic.healer, medic.with_healer) == (0, "hero", pytest.approx(1))
    assert assess("birthright", {"heal": 40}).healer is None


def test_one_whom_the_blow_kills_cannot_be_saved():
    minion = assess("fifth", {"important": False}, cleric={"medicine": 20})
    assert (minion.blow, minion.alone, minion.with_healer) == (20, 0, 0)
