"""Odds on the wire."""

import pytest

from bleedout_rules.novus.dice import chance_of_at_least
from tests.support.steps import ALDRIC, add, do, hit


def choices(reply, who="aldric"):
    return {
        choice["healer"] or choice["spell"] or "alone": choice["survives"]
        for choice in reply["odds"][who]["choices"]
    }


def track(who, sheet, **fields):
    return do("track", who, name=who, sheet=sheet, **fields)


def critical(who, fort):
    return add(who, ALDRIC | {"fort": fort, "current_hp": -15}, player=True)


def follow(client, reply):
    client.command(
        *(
            do("assign", who, healer=healer, queue=place > 0)
            for healer, patients in reply["plan"]["patients"].items()
            for place, who in enumerate(patients)
        )
    )


def test_odds_compare_every_healer_and_send_none_who_may_be_a_foe(gm):
    gm.command(add(player=True), add("cleric", ALDRIC | {"heal": 14}, player=True))
    gm.command(track("enemy priest", ALDRIC | {"heal": 20}), hit(23, 10))
    reply = gm.ask(type="odds", who=["aldric", "gone"])
    assert choices(reply)["alone"] == pytest.approx(0.08, abs=0.005)
    assert choices(reply)["cleric"] == pytest.approx(0.99, abs=0.005)
    assert choices(reply)["enemy priest"] == 1
    assert reply["assignment"] == {"aldric": "cleric"}

    gm.command(do("assign", healer="cleric"))
    assert gm.ask(type="odds", who=["aldric"])["odds"]["aldric"]["survives"] > 0.98


@pytest.mark.parametrize(
    "friend",
    [
        [add("npc", ALDRIC | {"heal": 12})],
        [track("npc", ALDRIC), do("mark", "npc", corrections={"heal": 12})],
    ],
    ids=["added by hand", "given the skill"],
)
def test_an_npc_whom_the_gm_made_a_healer_is_sent(gm, friend):
    gm.command(critical("aldric", fort=5), *friend)
    assert gm.ask(type="odds", who=["aldric"])["assignment"] == {"aldric": "npc"}


def test_the_best_healer_goes_first_to_one_who_cannot_wait(gm):
    gm.command(critical("ann", fort=3), critical("bob", fort=4))
    gm.command(add("cy", ALDRIC | {"fort": 3, "current_hp": -9}, player=True))
    gm.command(add("priest", ALDRIC | {"heal": 12}), add("squire", ALDRIC | {"heal": 6}))
    reply = gm.ask(type="odds", who=["ann", "bob", "cy"])
    assert reply["plan"]["patients"] == {"priest": ["ann", "cy"], "squire": ["bob"]}
    assert reply["assignment"] == {"ann": "priest", "bob": "squire"}
    assert reply["plan"]["survivors"] == pytest.approx(2.0, abs=0.05)

    follow(gm, reply)
    after = gm.ask(type="odds", who=["ann", "bob", "cy"])
    assert after["plan"] == reply["plan"]
    shown = sum(its["survives"] for its in after["odds"].values())
    assert shown == pytest.approx(reply["plan"]["survivors"])


def test_a_novus_patients_figure_counts_its_healer(novus):
    novus.command(add(sheet={"hp": 30, "current_hp": -15}), add("medic", {"hp": 9, "first_aid": 8}))
    novus.command(do("assign", healer="medic"))
    # Five tries at 25, before the sixth round takes it to -21.
    fails = 1 - chance_of_at_least(25 - 8)
    survives = novus.ask(type="odds", who=["aldric"])["odds"]["aldric"]["survives"]
    assert (survives, round(survives, 2)) == (pytest.approx(1 - fails**5), 0.63)


def test_a_novus_character_can_bandage_himself_until_he_is_helpless(novus):
    novus.command(add(sheet={"hp": 10, "first_aid": 7}, player=True), hit(7, bleed=1))
    reply = novus.ask(type="odds", who=["aldric"])
    # At 2 and at 1 hit point, the dice must make 11, which they miss 45 times in 100.
    assert choices(reply) == {"alone": 0, "aldric": pytest.approx(1 - 0.45**2)}
    assert reply["assignment"] == {"aldric": "aldric"}


def test_a_stunned_healer_is_worth_what_he_can_do_after_the_stun(gm):
    gm.command(critical("aldric", fort=5), add("priest", ALDRIC | {"heal": 30}))
    gm.command(hit(9, who="priest"))
    reply = gm.ask(type="odds", who=["aldric"])
    # The first round is the patient's own: 70% to fail against 20, then 30% against 12.
    assert choices(reply)["priest"] == pytest.approx(1 - 0.7 * 0.3)
    follow(gm, reply)
    unplanned = gm.ask(type="odds", who=["aldric"], plan=False)
    assert (unplanned["plan"], unplanned["odds"]["aldric"]["survives"]) == (
        None,
        pytest.approx(0.79),
    )


def test_a_hit_is_answered_before_the_odds_that_were_asked_first(gm):
    gm.command(add(), hit(16, 20))
    gm.send({"type": "odds", "id": "odds", "who": ["aldric"]})
    gm.send({"type": "command", "id": "hit", "steps": [do("restore", amount=1)]})
    hit_result, odds = gm.receive(), gm.receive()
    assert (hit_result["type"], odds["type"], odds["seq"]) == ("result", "odds", 1)


def test_recovery_gives_the_days_of_a_plan(gm):
    gm.command(add(), hit(12))
    reply = gm.ask(type="recovery", plans={"aldric": {"activity": "complete"}})
    assert reply["recovery"] == {"aldric": {"chance": 1, "days": 4}}


def test_recovery_follows_the_plans_word_on_the_lethal_roll(gm):
    gm.command(add(sheet=ALDRIC | {"fort": 100}), hit(23), do("advance", rounds=50))

    def chance(skips):
        plan = {"activity": "complete", "skip_lethal_roll": skips}
        return gm.ask(type="recovery", plans={"aldric": plan})["recovery"]["aldric"]["chance"]

    assert [chance(skips) for skips in (True, False, None)] == [0, 1, 1]


def test_a_healer_whom_an_undo_took_away_counts_for_nothing(gm):
    added = gm.command(add("priest", ALDRIC | {"heal": 19}))
    gm.command(add(sheet=ALDRIC | {"current_hp": -15}), do("assign", healer="priest"))
    gm.ask(type="undo", seq=added["seq"])
    figure = gm.ask(type="odds", who=["aldric"])["odds"]["aldric"]
    assert figure["survives"] == figure["choices"][0]["survives"] < 0.1
