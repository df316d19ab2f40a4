"""A healer works only in the rounds in which they can, and on one patient at a time."""

import pytest

from tests.support.steps import ALDRIC, add, clock, combat, do, hit, kinds, rejected, rolls

TRIAGE = {"do": "triage"}
SAINT = ALDRIC | {"heal": 100}
CRITICAL = ALDRIC | {"current_hp": -15}
SERIOUS = ALDRIC | {"current_hp": -8}
HOPELESS_MEDIC = {"hp": 10, "first_aid": -100, "important": False}


def assign(who, healer="saint", **fields):
    return do("assign", who, healer=healer, **fields)


def states(client):
    return {who: its["care"]["state"] for who, its in client.details.items() if its["care"]}


def checks(result):
    return [roll["check"] for roll in rolls(result)]


def advance(rounds, **fields):
    return do("advance", None, rounds=rounds, **fields)


@pytest.mark.parametrize(
    "time",
    [[advance(10)], [clock(50)], [clock(500), {"do": "held_time", "choice": "run"}]],
    ids=["advance", "world time", "held time"],
)
def test_a_healer_who_dies_in_the_first_round_makes_one_roll(novus, time):
    novus.command(add(sheet={"hp": 500}), add("medic", HOPELESS_MEDIC), clock(0))
    novus.command(hit(1, bleed=1), hit(9, who="medic", bleed=1), assign("aldric", "medic"))
    assert checks(novus.command(*time)) == ["first_aid"]
    assert states(novus) == {}


def test_a_stunned_healer_pauses_and_goes_back_to_work(gm):
    gm.command(add(sheet=SERIOUS), add("saint", SAINT), assign("aldric"))
    stun = gm.command(hit(9, who="saint"))
    assert ("care_paused" in kinds(stun), states(gm)) == (True, {"aldric": "paused"})
    run = gm.command(TRIAGE)
    assert (checks(run), run["events"][-1]["facts"]) == (["heal"], {"seconds": 600})
    assert states(gm) == {"aldric": "working"}


def test_undoing_the_stun_undoes_the_pause(gm):
    gm.command(add(sheet=CRITICAL), add("saint", SAINT), assign("aldric"))
    gm.ask(type="undo", seq=gm.command(hit(9, who="saint"))["seq"])
    assert states(gm) == {"aldric": "working"}
    assert checks(gm.command(advance(1))) == ["heal"]


@pytest.mark.parametrize("run", [TRIAGE, {"do": "held_time", "choice": "run"}])
def test_a_healer_stunned_after_time_was_held_wakes_within_it(gm, run):
    gm.command(add(sheet=SERIOUS), add("saint", SAINT), clock(0), assign("aldric"), clock(3600))
    gm.command(hit(9, who="saint"))
    assert checks(gm.command(run))[0] == "heal"


def test_a_pause_keeps_the_first_aid_done_so_far(gm):
    gm.command(add(), add("saint", SAINT), hit(10), assign("aldric"), advance(60))
    gm.command(hit(9, who="saint"), advance(11))
    assert gm.details["aldric"]["care"]["rounds_left"] == 100 - 60 - 10


def test_a_healer_whose_death_waits_stops_until_spared(novus):
    novus.command(add(sheet={"hp": 500}), hit(1, bleed=1))
    novus.command(add("medic", {"hp": 10, "first_aid": -100}, player=True))
    novus.command(assign("aldric", "medic"))
    blow = novus.command(hit(99, who="medic"))
    assert checks(novus.command(advance(3))) == []
    assert states(novus) == {"aldric": "paused"}
    novus.ask(type="undo", seq=blow["seq"])
    assert checks(novus.command(advance(3))) == ["first_aid"] * 3


def test_a_removed_healer_is_dismissed_at_once(gm):
    gm.command(add(sheet=CRITICAL), add("saint", SAINT, name="Osric"), assign("aldric"))
    assert gm.details["aldric"]["care"]["healer_name"] == "Osric"
    assert "care_ends" in kinds(gm.command(do("remove", "saint")))
    assert checks(gm.command(advance(1, dice=[20]))) == ["fortitude"]


def test_a_patient_that_is_put_away_comes_back_with_its_healer_and_held_time(gm):
    track = do("track", name="Aldric", sheet=CRITICAL)
    gm.command(track, add("bob", SERIOUS), add("saint", SAINT), clock(0), clock(3600))
    gm.command(assign("aldric"), assign("bob", queue=True), do("remove"))
    assert (states(gm), gm.world["held"]["who"]) == ({"bob": "working"}, ["bob"])
    gm.command(track)
    assert states(gm) == {"aldric": "working", "bob": "waiting"}
    assert gm.world["held"] == {"seconds": 3600, "who": ["bob", "aldric"]}


def test_a_healers_new_bonus_counts_from_then_on(gm):
    gm.command(add(sheet=CRITICAL), add("saint", SAINT), assign("aldric"))
    gm.command(do("mark", "saint", corrections={"heal": 50}))
    assert [roll["bonus"] for roll in rolls(gm.command(advance(1)))] == [50]


def test_a_healer_sees_to_the_greatest_need_and_moves_on(gm):
    gm.command(add("ann", SERIOUS), add("bob", CRITICAL), add("cy", SERIOUS), add("saint", SAINT))
    gm.command(assign("ann"), assign("bob", queue=True), assign("cy", queue=True))
    assert states(gm) == {"ann": "waiting", "bob": "working", "cy": "waiting"}
    # Five minutes for the critical wound, and then a minute for each serious one.
    assert checks(gm.command(advance(50))) == ["heal"] * 50
    assert states(gm) == {"ann": "working", "bob": "waiting", "cy": "waiting"}
    gm.command(advance(10))
    assert states(gm) == {"ann": "waiting", "bob": "waiting", "cy": "working"}
    assert checks(gm.command(TRIAGE)) == ["heal", "heal"]
    # First aid follows in the order given: half an hour, an hour, and half an hour.
    gm.command(advance(300 + 600 + 299))
    assert [gm.creatures[who]["treated"] for who in ("ann", "bob", "cy")] == [True, True, False]


def test_a_plain_assignment_leaves_every_other_patient(gm):
    gm.command(add(["ann", "bob", "cy"], SERIOUS), add("saint", SAINT))
    gm.command(assign("ann"), assign("bob", queue=True), assign("cy"))
    assert states(gm) == {"cy": "working"}


def test_assigning_the_same_healer_again_loses_no_work(gm):
    gm.command(add(), add("saint", SAINT), hit(10), assign("aldric"), advance(60), assign("aldric"))
    assert gm.details["aldric"]["care"]["rounds_left"] == 40


def test_a_pause_takes_its_turn_behind_a_players_roll(gm):
    gm.command(add(sheet=SERIOUS, player=True), add("saint", SAINT), assign("aldric"))
    gm.command({"do": "settings", "rolls": "players"}, hit(1))
    gm.command(hit(9, who="saint"), do("restore", "saint", amount=1))
    assert gm.details["aldric"]["queued"] == 2
    gm.command(do("answer", prompt=gm.details["aldric"]["prompt"]["id"], faces=[20]))
    assert states(gm) == {"aldric": "paused"}


def test_the_helpless_can_only_stabilise_themselves(novus):
    novus.command(add(sheet={"hp": 10, "first_aid": 500}), hit(12, bleed=1))
    result = novus.command(assign("aldric", "aldric"), advance(3))
    assert [(roll["purpose"], roll["by"]) for roll in rolls(result)] == [("stabilize", "creature")]
    assert (states(novus), novus.creatures["aldric"]["bleeds"]) == ({}, [1])


def test_triage_does_not_run_for_a_healer_who_will_not_wake(gm):
    gm.command(add(), add("saint", SAINT), hit(10), advance(1), assign("aldric"))
    gm.command(do("override", "saint", force={"unconscious": True}))
    with rejected("conflict", "healers can work"):
        gm.command(TRIAGE)


def test_time_held_for_one_patient_is_not_run_while_the_healer_is_with_another(gm):
    doomed_alone = {"fort": -100}
    gm.command(add(sheet=SERIOUS | doomed_alone), add("saint", SAINT), clock(0), clock(36_000))
    gm.command(add("bran", CRITICAL | doomed_alone), assign("bran"), assign("aldric", queue=True))
    assert gm.ask(type="odds", who=["aldric"])["odds"]["aldric"]["survives"] == pytest.approx(1)
    # Bran's five minutes and Aldric's one both fit before Aldric's first roll.
    runs = [gm.command(TRIAGE) for _ in range(2)]
    assert {check for run in runs for check in checks(run)} == {"heal"}
    assert ["stable" in gm.creatures[who]["conditions"] for who in ("aldric", "bran")] == [True] * 2


def test_a_healer_who_dies_in_rounds_that_the_tracker_skips_stops_then(novus):
    novus.command(add(sheet={"hp": 500}), add("medic", HOPELESS_MEDIC), hit(1, bleed=1))
    novus.command(hit(7, who="medic", bleed=1), assign("aldric", "medic"))
    novus.command(clock(0, combat(1, 0, "aldric", "medic")))
    # The medic's 3 hit points last three rounds, and the patient's first turn ends before them.
    skipped = novus.command(clock(0, combat(10, 0, "aldric", "medic")))
    assert (len(checks(skipped)), states(novus)) == (4, {})


def test_a_healer_whom_the_game_system_has_put_to_sleep_pauses(gm):
    saint = do("track", "saint", sheet=SAINT, name="Osric", player=True)
    gm.command(add(sheet=CRITICAL), saint, assign("aldric"), saint | {"helpless": True})
    odds = gm.ask(type="odds", who=["aldric"])
    figure = odds["odds"]["aldric"]
    assert (states(gm), odds["assignment"]) == ({"aldric": "paused"}, {})
    assert figure["survives"] == figure["choices"][0]["survives"] < 0.1
    gm.command(saint)
    assert states(gm) == {"aldric": "working"}


def test_a_healer_felled_by_a_blow_that_waits_for_his_roll_pauses(gm):
    gm.command(do("settings", None, rolls="players"), add("saint", SAINT, player=True))
    gm.command(add(sheet=CRITICAL), assign("aldric"), hit(23, who="saint"))
    assert (gm.details["saint"]["prompt"]["kind"], states(gm)) == ("roll", {"aldric": "paused"})
