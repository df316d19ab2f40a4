"""Third in the service: prompts for a d100, healers, and downtime."""

import pytest

from tests.rules.patient import THREE_FIVE
from tests.support.steps import add, clock, do, hit, kinds, rolls


@pytest.fixture
def gm(join):
    gm = join(ruleset="third")
    gm.command({"do": "settings", "options": THREE_FIVE}, add(sheet={"hp": 8}, player=True))
    return gm


def state(gm, who="aldric"):
    return gm.creatures[who]["hp"], gm.creatures[who]["conditions"]


def test_a_player_rolls_the_d100_each_turn_and_each_hour_and_a_replaced_roll_changes_all(gm):
    def answer(purpose, face):
        prompt = gm.details["aldric"]["prompt"]
        assert (prompt["purpose"], prompt["dice"], prompt["target"]) == (purpose, "1d100", 10)
        return gm.command(do("answer", prompt=prompt["id"], faces=[face]))

    gm.command({"do": "settings", "rolls": "players"}, hit(9), do("advance", rounds=602))
    answer("dying_recovery", 100)
    answer("dying_recovery", 10)
    last = answer("hourly_recovery", 11)
    assert state(gm) == (-3, ["helpless", "prone", "stable", "unconscious"])

    (roll,) = rolls(last)
    gm.ask(type="replace_roll", seq=last["seq"], who="aldric", roll=roll["key"], faces=[1])
    assert state(gm) == (-2, ["disabled", "prone", "stable"])


def test_a_healer_stops_the_bleed_first_and_sees_to_the_dying_before_the_stable(gm):
    gm.command(add("mira", {"hp": 8}), add("priest", {"hp": 8, "heal": 14}), hit(9, who="mira"))
    gm.command(do("advance", "mira", dice=[1]), hit(9, bleed=2))
    gm.command(do("assign", "mira", healer="priest"), do("assign", healer="priest", queue=True))

    assert "bleed_stopped" in kinds(gm.command(do("advance", None)))
    assert [gm.details[who]["status"]["at_risk"] for who in ("aldric", "mira")] == [True, True]
    gm.command(do("advance", None, rounds=2))
    assert [gm.details[who]["status"]["at_risk"] for who in ("aldric", "mira")] == [False, False]
    assert gm.creatures["mira"]["hp"] == -1


def test_triage_runs_the_hours_until_the_unaided_wake_or_die(gm):
    gm.command({"do": "settings", "approval": "none"}, hit(9), do("advance", dice=[1]))
    result = gm.command({"do": "triage"})
    hp, conditions = state(gm)
    *failed, last = (roll["passed"] for roll in rolls(result))
    assert not any(failed)
    assert (hp, conditions[0]) == ((-1 - len(failed), "disabled") if last else (-10, "dead"))


def test_downtime_stops_on_the_day_that_one_dies_of_it(gm):
    # Only a natural 20 passes this check, so a death is near certain among twelve.
    fallen = [f"goblin {number}" for number in range(12)]
    gm.command({"do": "settings", "options": {"recovery_roll": "check"}}, clock(0))
    gm.command(add(fallen, {"hp": 8, "con": 1, "current_hp": -9}))
    gm.command(do("advance", fallen, rounds=601, dice=[20] * 24))

    result = gm.command({"do": "downtime", "days": 5, "plans": {who: {} for who in fallen}})

    assert {"died", "downtime_stopped"} <= set(kinds(result))
    assert gm.world["calendar"] == 86_400
