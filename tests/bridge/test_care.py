"""Healers, triage and downtime."""

import pytest

from tests.support.steps import ALDRIC, add, clock, do, hit, kinds, pools, rejected, rolls

DAY = 86_400
TRIAGE = {"do": "triage"}
SAINT = ALDRIC | {"heal": 100}
DOOMED = ALDRIC | {"fort": -100}


@pytest.fixture
def camp(gm):
    gm.command(add(), add("saint", SAINT), clock(1000))
    return gm


def care(client, who="aldric"):
    return client.details[who]["care"]


def downtime(days, **plans):
    return {"do": "downtime", "days": days, "plans": plans}


def test_first_aid_takes_its_time(camp):
    camp.command(hit(10), do("assign", healer="saint"), do("advance", rounds=99))
    assert (care(camp)["rounds_left"], camp.creatures["aldric"]["treated"]) == (1, False)
    camp.command(do("start_turn"), do("end_turn"))
    assert (care(camp), camp.creatures["aldric"]["treated"]) == (None, True)


def test_harm_meanwhile_spoils_first_aid(camp):
    camp.command(hit(10), do("assign", healer="saint"), do("advance", rounds=60))
    assert "care_spoiled" in kinds(camp.command(hit(1)))
    assert care(camp)["rounds_left"] == 100


def test_a_healer_has_one_patient_and_must_be_able_to_act(camp):
    camp.command(add("mira"), hit(10, who=["aldric", "mira"]), do("assign", healer="saint"))
    camp.command(do("assign", "mira", healer="saint"))
    assert (care(camp), care(camp, "mira")["healer"]) == (None, "saint")
    camp.command(do("override", "saint", fate="kill"), clock(1006))
    assert care(camp, "mira") is None
    with rejected("conflict", "saint cannot act"):
        camp.command(do("assign", healer="saint"))


def test_triage_stops_at_each_change_and_moves_the_calendar(camp):
    camp.command(hit(16, 20), do("assign", healer="saint"))
    result = camp.command(TRIAGE)
    assert [roll["check"] for roll in rolls(result)] == ["heal"]
    assert "stable" in camp.creatures["aldric"]["conditions"]
    assert (camp.world["calendar"], care(camp)["rounds_left"]) == (1000 + 600, 300)
    camp.command(TRIAGE)
    assert camp.creatures["aldric"]["treated"]
    assert camp.world["calendar"] == 1000 + 600 + 1800
    with rejected("conflict", "Nobody"):
        camp.command(TRIAGE)


def test_triage_runs_everyone_to_the_first_change_and_its_time_is_not_owed_again(novus):
    novus.command(add(["kara", "bran"], {"hp": 100}), clock(0))
    novus.command(hit(99, who="kara", bleed=2), hit(1, who="bran", bleed=1), TRIAGE)
    assert [view["hp"] for view in novus.creatures.values()] == [-1, 98]
    assert novus.world["calendar"] == 5
    novus.command(clock(0), clock(5))
    assert (novus.creatures["bran"]["hp"], novus.world["calendar"]) == (98, None)


def test_triage_stops_when_a_wound_worsens_a_level(camp):
    camp.command(add("mira", DOOMED), hit(20, who="mira"), TRIAGE)
    # Two saves take her last 2 WP; the third point is lethal, and she fails to survive it.
    assert (camp.creatures["mira"]["wound"], camp.world["calendar"]) == ("dying", 1000 + 1800)


def test_triage_uses_held_time_before_it_moves_the_calendar(camp):
    camp.command(hit(16, 20), do("assign", healer="saint"), clock(1000 + 900), TRIAGE)
    assert (camp.world["held"]["seconds"], camp.world["calendar"]) == (300, None)
    camp.command(TRIAGE)
    assert (camp.world["held"], camp.world["calendar"]) == (None, 1000 + 600 + 1800)


def test_the_gms_own_triage_needs_no_approval(camp):
    camp.command(add("mira", player=True), hit(5, who="mira"), hit(16, 20))
    camp.command({"do": "settings", "approval": "all"}, do("assign", healer="saint"), TRIAGE)
    assert (camp.creatures["mira"]["conditions"], camp.details["mira"]["prompt"]) == ([], None)


def test_a_novus_helper_tries_every_round(novus):
    novus.command(add(sheet={"hp": 10}), add("medic", {"hp": 10, "first_aid": 500}))
    novus.command(hit(11, bleed=2), do("assign", healer="medic"), do("advance", rounds=10))
    # One round of bleeding and dying, then one of dying alone.
    assert novus.creatures["aldric"]["hp"] == -1 - 3 - 1
    assert novus.creatures["aldric"]["conditions"] == ["helpless", "stable"]


def test_downtime_rests_the_party_and_moves_the_calendar_once(camp):
    camp.command(add("mira"), hit(14, who=["aldric", "mira"]))
    cared_for = {"activity": "complete", "carer": "saint"}
    camp.command(downtime(2, aldric=cared_for, mira={"activity": "complete"}))
    assert (pools(camp), pools(camp, "mira")) == ((8, 8 + 4, 0), (8, 8 + 2, 0))
    assert camp.world["calendar"] == 1000 + 2 * DAY
    camp.command(clock(1000 + 2 * DAY))
    assert (camp.world["calendar"], camp.world["downtime_offer"]) == (None, 0)


def test_downtime_stops_for_everyone_before_a_death(camp):
    camp.command(add("mira", DOOMED), hit(14), hit(20, who="mira"))
    camp.command(do("override", "mira", fate="stabilise"))
    plans = {"aldric": {"activity": "complete"}, "mira": {"activity": "active"}}
    assert "downtime_stopped" in kinds(camp.command(downtime(21, **plans)))
    assert camp.creatures["mira"]["wound"] == "dying"
    assert (pools(camp), camp.world["calendar"]) == ((8, 8 + 3, 0), 1000 + 3 * DAY)


def test_downtime_is_refused_while_one_of_the_party_bleeds_and_held_for_a_bystander(camp):
    camp.command(hit(16, 20))
    with rejected("conflict", "aldric is still in danger"):
        camp.command(downtime(1, aldric={}))
    camp.command(downtime(1, saint={}))
    assert (pools(camp), camp.world["held"]["who"]) == ((0, 6, 0), ["aldric"])


def test_downtime_for_time_that_has_passed_leaves_the_calendar_alone(camp):
    camp.command(hit(1), clock(1000 + 2 * DAY), downtime(2, aldric={}))
    assert (camp.world["calendar"], camp.world["downtime_offer"]) == (None, 0)


@pytest.mark.parametrize(
    ("rests", "days"),
    [
        (["slept", "slept"], 2),
        (["slept", "downtime"], 2),
        (["downtime", "slept"], 2),
        (["downtime", "slept", "slept"], 3),
    ],
)
def test_a_systems_night_counts_once_with_downtime(gm, rests, days):
    gm.command(add(sheet=ALDRIC | {"hp": 100, "current_hp": 10}))
    gm.command(*(do("slept") if rest == "slept" else downtime(2, aldric={}) for rest in rests))
    assert gm.creatures["aldric"]["hp"] == 10 + days * (1 + 2)


SKIP = {"do": "held_time", "choice": "skip"}


@pytest.mark.parametrize(
    ("steps", "days"),
    [
        ([clock(DAY), do("slept"), clock(2 * DAY), do("slept"), downtime(2, aldric={})], 2),
        ([do("slept"), clock(DAY), do("slept"), clock(2 * DAY), downtime(2, aldric={})], 2),
        ([do("slept"), clock(9 * DAY), SKIP, downtime(2, aldric={})], 3),
        ([downtime(2, aldric={}), clock(9 * DAY), do("slept")], 3),
    ],
    ids=["time first", "night first", "an old night", "an old downtime"],
)
def test_downtime_shares_the_nights_that_it_covers_and_no_others(gm, steps, days):
    gm.command(add(sheet=ALDRIC | {"hp": 100, "current_hp": 10}), clock(0), *steps)
    assert gm.creatures["aldric"]["hp"] == 10 + days * (1 + 2)


@pytest.mark.parametrize("order", [1, -1])
def test_a_novus_night_is_eight_hours_of_a_day_of_downtime(novus, order):
    rests = [do("slept"), downtime(1, aldric={})][::order]
    novus.command(add(sheet={"hp": 100, "current_hp": 10}), *rests)
    assert novus.creatures["aldric"]["hp"] == 10 + 3 * 5


def test_novus_triage_stops_at_each_line_that_steady_bleeding_crosses(novus):
    novus.command(add(sheet={"hp": 10, "con": 10}), hit(7, bleed=1))
    stops = [novus.command(TRIAGE)["creatures"]["aldric"]["hp"] for _ in range(4)]
    # Helpless, dying, unconscious and dead. From -1 on, dying costs a second point a round.
    assert stops == [0, -1, -11, -21]


def test_a_fallen_healer_does_not_make_the_patients_next_roll(camp):
    camp.command(hit(23, 10), do("assign", healer="saint"), do("override", "saint", fate="kill"))
    (survival,) = rolls(camp.command(hit(1, 10)))
    assert (survival["check"], survival["bonus"]) == ("fortitude", 5)


@pytest.mark.parametrize("order", [["medic", "aldric"], ["aldric", "medic"]])
def test_a_healer_works_until_the_round_in_which_it_falls(novus, order):
    novus.command(add(order, {"hp": 10, "first_aid": 500}), hit(9, who="medic", bleed=1))
    novus.command(hit(1, bleed=2), do("assign", healer="medic"), TRIAGE)
    assert (novus.creatures["medic"]["hp"], novus.creatures["aldric"]["bleeds"]) == (0, [])


def test_downtime_that_is_undone_and_planned_anew_moves_the_calendar_once(camp):
    camp.command(hit(14))
    mistaken = camp.command(downtime(3, aldric={"activity": "active"}))
    camp.command(clock(1000 + 3 * DAY))
    camp.ask(type="undo", seq=mistaken["seq"])
    assert camp.world["downtime_offer"] == 3 * DAY
    camp.command(downtime(3, aldric={"activity": "complete"}))
    assert (pools(camp), camp.world["calendar"]) == ((8, 8 + 3, 0), None)


def test_triage_passes_time_for_all_but_stops_only_for_those_it_watches(novus):
    novus.command(add(["kara", "goblin"], {"hp": 10, "important": False}))
    novus.command(hit(1, who="kara", bleed=1), hit(8, who="goblin", bleed=1))
    with rejected("conflict", "Nobody on the list"):
        novus.command(TRIAGE | {"watch": []})
    result = novus.command(TRIAGE | {"watch": ["kara"]})
    assert result["events"][-1]["facts"] == {"seconds": 9 * 5}
    assert novus.creatures["goblin"]["conditions"] == ["dead"]


def test_one_who_wakes_during_downtime_gets_up(gm):
    gm.command(add(sheet=ALDRIC | {"fort": 100}), hit(23), do("override", fate="stabilise"))
    gm.command(downtime(21, aldric={"activity": "complete"}))
    assert (pools(gm), gm.creatures["aldric"]["conditions"]) == ((8, 14, 0), [])
