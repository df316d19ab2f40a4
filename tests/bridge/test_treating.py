"""A player's own choice of treatment, and totals that a game system rolled."""

import pytest

from tests.support.service import bleedout
from tests.support.steps import ALDRIC, add, clock, combat, do, hit, kinds, rejected, rolls

MIRA = ALDRIC | {"heal": 4}


def treat(gm, patient="aldric", who="mira", **fields):
    return gm.command(do("treat", who, patient=patient, **fields), origin="player")


def offered(gm, who="aldric", which="treatments"):
    return [(each["step"], each["dc"], each["rounds"]) for each in gm.details[who][which]]


def line(gm, who="aldric"):
    phrase = gm.details[who]["status"]["hampered"]
    return phrase and phrase["key"].removeprefix("turn.")


def totals(reply):
    return [(roll["faces"], roll["total"], roll["passed"]) for roll in rolls(reply)]


@pytest.fixture
def fifth(join):
    gm = join(ruleset="fifth")
    mira = add("mira", {"hp": 9, "medicine": 4}, player=True)
    gm.command(add(sheet={"hp": 20}, player=True), mira, clock(0), hit(20))
    return gm


@pytest.fixture
def at_work(gm):
    """Aldric's wound is light, so first aid is DC 12 and takes 50 rounds."""
    gm.command(add(player=True), add("mira", MIRA, player=True), clock(0), hit(5))
    gm.command({"do": "settings", "rolls": "players"})
    assert kinds(treat(gm)) == ["treat_began", "care_begins"]
    return gm


def test_birthright_offers_and_turns_follow_the_wound_and_the_options(gm):
    gm.command(add(player=True), {"do": "settings", "options": {"dc_shift": -2}})
    assert (offered(gm), line(gm)) == ([], None)
    gm.command(do("override", set={"wp": 12}))
    assert offered(gm) == offered(gm, which="own_treatments") == [("first_aid", 13, 100)]
    assert line(gm) == "staggered_save"
    gm.command(do("override", set={"wp": 6}))
    assert (offered(gm), offered(gm, which="own_treatments")) == ([("tend", None, 0)], [])
    assert gm.details["aldric"]["treatments"][0]["detail"]["facts"] == {"dc": 16}
    assert line(gm) == "may_try_to_act"
    gm.command(do("act", dice=[5]))
    assert line(gm) == "stunned"


def test_under_novus_the_dying_may_only_stabilise_themselves(novus):
    sheet = {"hp": 10, "first_aid": 3}
    novus.command(add(sheet=sheet, player=True), hit(1, bleed=1), hit(11, bleed=3))
    wounds = [("stop_bleeding", 24, 1), ("stop_bleeding", 18, 1)]
    assert offered(novus) == [("stabilize", 25, 1), *wounds, ("first_aid", 20, 1)]
    assert (offered(novus, which="own_treatments"), line(novus)) == (offered(novus)[:1], "dying")

    assert kinds(treat(novus, who="aldric", treatment="stop_bleeding")) == ["treatment_needless"]
    (roll,) = rolls(treat(novus, who="aldric"))
    assert (roll["bonus"], roll["target"], roll["by"]) == (3, 25, "creature")


@pytest.mark.parametrize(("player", "target"), [(True, 18), (False, 24)])
def test_a_dc_picks_a_characters_wound_but_finds_out_none_of_an_npcs(novus, player, target):
    patient = add(sheet={"hp": 30, "important": True}, player=player)
    novus.command(patient, add("mira", {"hp": 9, "first_aid": 0}), hit(1, bleed=1), hit(1, bleed=3))
    assert rolls(treat(novus, treatment="stop_bleeding", dc=18))[0]["target"] == target


def test_third_offers_both_of_its_treatments(join):
    gm = join(ruleset="third")
    gm.command(add(sheet={"hp": 5}, player=True), hit(5))
    assert (offered(gm), line(gm)) == ([], "disabled")
    gm.command(hit(2, bleed=1))
    assert (offered(gm), line(gm)) == (
        [("stop_bleeding", 15, 1), ("stabilize", 15, 1)],
        "unconscious",
    )


def test_a_plug_in_gets_all_of_it_from_its_one_treatment(new_service, with_grit):
    gm = new_service(**with_grit).start().connect(ruleset="grit")
    gm.command(add(sheet={"hp": 5}, player=True), add("mira", {"hp": 5, "medic": 4}), hit(5))
    assert (offered(gm), line(gm)) == ([("bind", 15, 1)], "fading")
    assert gm.welcome["manifest"]["checks"]["medic"] == "heal"
    assert totals(treat(gm, faces=[9], total=15)) == [([9], 15, True)]
    assert gm.creatures["aldric"]["hp"] == 1


def test_a_try_uses_the_sheets_skill_once_a_round_and_an_undo_gives_the_round_back(fifth):
    first = treat(fifth, faces=[5])
    assert totals(first) == [([5], 9, False)]
    assert kinds(treat(fifth, faces=[20])) == ["already_tried"]
    fifth.ask(type="undo", seq=first["seq"])
    assert totals(treat(fifth, faces=[4])) == [([4], 8, False)]

    fifth.command(do("mark", paused=True), clock(0, combat(1, 0, "mira")))
    assert kinds(treat(fifth, keep_trying=True)) == ["tries_on_own_turn"]
    assert totals(treat(fifth, faces=[3])) == [([3], 7, False)]
    fifth.command(clock(0, combat(2, 0, "mira")))
    assert totals(treat(fifth, faces=[6]))[0] == ([6], 10, True)
    assert "stable" in fifth.creatures["aldric"]["conditions"]


def test_no_request_brings_a_better_skill(fifth):
    for field in ("skill", "medicine", "bonus", "healer"):
        with rejected("invalid", field):
            treat(fifth, **{field: 30})
    with rejected("invalid", "Only the GM"):
        fifth.command(do("stabilize", skill=30), origin="player")
    with rejected("invalid", "needs one face"):
        treat(fifth, total=19)
    with rejected("invalid", "cannot show 21"):
        treat(fifth, faces=[21])
    assert kinds(treat(fifth, faces=[1], total=1 + 4 + 16)) == ["total_too_high"]
    assert "dying" in fifth.creatures["aldric"]["conditions"]


def test_a_save_from_the_sheet_brings_no_better_bonus(fifth):
    def saved(bonus):
        happening = {"kind": "saved", "face": 2, "bonus": bonus}
        return fifth.command(do("report", happening=happening), origin="player")

    assert kinds(saved(16)) == ["total_too_high"]
    assert totals(saved(8)) == [([2], 10, True)]


def test_a_character_with_no_skill_tries_untrained_unless_the_gm_forbids_it(novus):
    novus.command(add(sheet={"hp": 10}, player=True), add("mira", {"hp": 9}, player=True), hit(25))
    assert novus.details["mira"]["treats_with"] == 0
    assert kinds(treat(novus, keep_trying=True)) == ["treat_began", "care_begins"]
    assert novus.details["aldric"]["care"]["healer"] == "mira"
    # Unconscious and alone, he would have no chance.
    assert novus.ask(type="odds", who=["aldric"])["odds"]["aldric"]["survives"] > 0

    novus.command(do("mark", "mira", corrections={"first_aid": None}), do("restore", amount=13))
    assert (novus.details["aldric"]["care"], novus.details["mira"]["treats_with"]) == (None, None)
    assert kinds(treat(novus)) == ["healer_unskilled"]

    (roll,) = rolls(treat(novus, who="aldric"))
    assert (roll["bonus"], roll["target"]) == (0, 25)


def test_every_refusal_is_told_of_the_healer_and_changes_nothing(fifth):
    fifth.command(add("ox", {"hp": 9}), add("orc", {"hp": 9, "medicine": 1}))
    fifth.command(do("assign", healer="orc"))
    for who, fields, kind in [
        ("mira", {"patient": "ox"}, "treatment_needless"),
        ("mira", {"patient": "nobody"}, "treatment_needless"),
        ("mira", {"treatment": "override"}, "treatment_needless"),
        ("mira", {"keep_trying": True}, "patient_attended"),
        ("mira", {"patient": None}, "treats_nobody"),
        ("aldric", {}, "healer_unfit"),
        ("ox", {}, "healer_unskilled"),
    ]:
        reply = treat(fifth, who=who, **fields)
        (event,) = reply["events"]
        assert (event["kind"], event["who"], event["facts"]) == (kind, who, {})
        assert reply["details"] == {}


def test_long_work_waits_for_its_players_check_and_starts_again_after_a_failure(at_work):
    gm = at_work
    with rejected("invalid", "comes at the end"):
        treat(gm, faces=[20])
    done = gm.command(clock(400))
    assert (rolls(done), gm.details["aldric"]["care"]["rounds_left"]) == ([], 0)
    assert totals(treat(gm, faces=[7])) == [([7], 11, False)]
    assert gm.details["aldric"]["care"]["rounds_left"] == 50

    assert gm.command({"do": "triage"})["events"][-1]["facts"] == {"seconds": 300}
    assert totals(treat(gm, faces=[7], total=12)) == [([7], 12, True)]
    assert (gm.creatures["aldric"]["treated"], gm.details["aldric"]["care"]) == (True, None)


def test_triage_makes_a_check_that_was_left_and_a_player_can_stop(at_work):
    gm = at_work
    gm.command(do("mark", "mira", corrections={"heal": -20}), clock(300))
    assert [roll["source"] for roll in rolls(gm.command({"do": "triage"}))] == ["random"]
    stop = treat(gm, None)
    assert (kinds(stop), gm.details["aldric"]["care"]) == (["treat_stopped", "care_ends"], None)
    gm.ask(type="undo", seq=stop["seq"])
    assert gm.details["aldric"]["care"]["healer"] == "mira"


def test_a_systems_total_counts_for_margins_and_survives_replay_and_export(gm, tmp_path):
    gm.command(add(player=True), do("override", set={"wp": 12}))
    scratch = gm.command(hit(1))
    gm.command({"do": "settings", "rolls": "players"}, do("exert"))
    prompt = gm.details["aldric"]["prompt"]["id"]

    def answer(total):
        return gm.command(do("answer", prompt=prompt, faces=[3], total=total), origin="player")

    assert kinds(answer(3 + 5 + 16)) == ["total_too_high"]
    # Fortitude +5 would fail DC 15 by 7. With Bane's −3 it fails by 10, which knocks out.
    answered = answer(5)
    (save, _) = rolls(answered)
    assert (save["bonus"], save["added"], save["total"]) == (2, -3, 5)
    gm.ask(type="undo", seq=scratch["seq"])
    assert "unconscious" in gm.creatures["aldric"]["conditions"]

    scenario = tmp_path / "replay.yaml"
    scenario.write_text(gm.ask(type="scenario", who="aldric")["text"], encoding="utf-8")
    assert bleedout("play", scenario).returncode == 0

    replace = {"seq": answered["seq"], "who": "aldric", "roll": save["key"], "faces": [12]}
    gm.ask(type="replace_roll", **replace)
    assert gm.creatures["aldric"]["conditions"] == ["stunned"]
