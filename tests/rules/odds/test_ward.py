"""Healers who come late or fall, and the search for a plan, against cases worked by hand."""

from itertools import permutations, product

import pytest

from bleedout_rules import RULESETS, Healer
from bleedout_rules.novus.dice import chance_of_at_least
from bleedout_rules.odds import Prognoses, Ward, compare, compare_in_ward, plan_care

SHEET = {"hp": 8, "str": 14, "con": 14}


def ward(ruleset, sheets, lists=None):
    rules = RULESETS[ruleset]
    creatures = {who: rules.create(who, sheet, {}) for who, sheet in sheets.items()}
    return Ward(Prognoses(rules), creatures, lists)


def test_the_second_patient_has_the_tries_that_the_first_leaves():
    # Ann has two tries before she dies in round 3, and Bob four before round 5.
    sheets = {
        "ann": {"hp": 9, "current_hp": -18},
        "bob": {"hp": 9, "current_hp": -16},
        "medic": {"hp": 9, "first_aid": 14},
    }
    both, fails = ward("novus", sheets, {"medic": ["ann", "bob"]}), 1 - chance_of_at_least(11)
    tries_left = {3: 1 - fails, 2: fails * (1 - fails), 1: fails**2}
    assert both.as_things_stand("ann") == pytest.approx(1 - fails**2)
    assert both.as_things_stand("bob") == pytest.approx(
        sum(chance * (1 - fails**tries) for tries, chance in tries_left.items())
    )


def test_a_dying_healer_is_no_choice_for_another():
    sheets = {
        "ann": {"hp": 9, "current_hp": -5},
        "medic": {"hp": 9, "current_hp": -2, "first_aid": 9},
    }
    both = ward("novus", sheets)
    offered = {
        who: [choice.healer for choice in compare_in_ward(both, who, ["medic"]).choices]
        for who in sheets
    }
    assert offered == {"ann": [None], "medic": [None, "medic"]}


def test_patients_who_share_futures_get_the_figures_that_they_have_apart():
    sheets = {
        f"fort {fort} at {hp}": SHEET | {"fort": fort, "current_hp": hp}
        for fort, hp in [(2, -15), (9, -17), (12, -15), (9, -13)]
    }
    together = ward("birthright", sheets | {"priest": SHEET | {"heal": 9}})
    for who in sheets:
        apart = compare(together.ruleset, together.creatures[who], {"priest": Healer(bonus=9)})
        shared = compare_in_ward(together, who, ["priest"])
        assert [c.survives for c in shared.choices] == pytest.approx(
            [c.survives for c in apart.choices]
        )


@pytest.mark.parametrize(
    ("ruleset", "patients", "healers"),
    [
        (
            "birthright",
            [SHEET | {"fort": f, "current_hp": hp} for f, hp in [(3, -15), (8, -16), (1, -13)]],
            [SHEET | {"heal": 12}, SHEET | {"heal": 9}],
        ),
        (
            "novus",
            [{"hp": 9, "current_hp": hp} for hp in (-18, -16, -12, -3)],
            [{"hp": 9, "first_aid": 13}, {"hp": 9, "first_aid": 7}],
        ),
    ],
)
def test_no_other_lists_save_more_in_a_small_ward(ruleset, patients, healers):
    patients = {f"patient {n}": sheet for n, sheet in enumerate(patients)}
    healers = {f"healer {n}": sheet for n, sheet in enumerate(healers)}
    present, every_total = ward(ruleset, patients | healers), []
    for order, owners in product(permutations(patients), product(healers, repeat=len(patients))):
        total = 0
        for healer in healers:
            own = [who for who, owner in zip(order, owners, strict=True) if owner == healer]
            shifts = present.shifts(healer, {})
            total += sum(present.survival(healer, present.in_order(healer, own), shifts).values())
        every_total.append(total)
    plan = plan_care(present, list(patients), list(healers))
    assert plan.survivors == pytest.approx(max(every_total), abs=0.002)
    assert plan.survivors > min(every_total) + 0.3


def test_three_who_need_a_priest_in_the_same_round_all_gain_by_him():
    sheets = {who: SHEET | {"fort": 2, "current_hp": -14} for who in ("ann", "bob", "cy")}
    crowded = ward("birthright", sheets | {"priest": SHEET | {"heal": 11}}, {"priest": [*sheets]})
    alone, tended = (
        choice.survives for choice in compare_in_ward(crowded, "ann", ["priest"]).choices[:2]
    )
    # With no wound points, all need him for the same roll, and the first on his list gets him.
    assert crowded.as_things_stand("ann") == pytest.approx(tended, abs=0.02)
    assert alone + 0.3 < crowded.as_things_stand("cy") < tended - 0.15
