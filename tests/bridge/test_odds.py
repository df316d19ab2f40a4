"""Odds on the wire."""

import pytest

from tests.support.steps import ALDRIC, add, do, hit


def choices(reply, who="aldric"):
    return {
        choice["healer"] or choice["spell"] or "alone": choice["survives"]
        for choice in reply["odds"][who]["choices"]
    }


def test_odds_compare_the_partys_healers_and_suggest_the_best(gm):
    gm.command(add(player=True), add("cleric", ALDRIC | {"heal": 14}, player=True))
    gm.command(add("enemy priest", ALDRIC | {"heal": 20}), hit(23, 10))
    reply = gm.ask(type="odds", who=["aldric", "gone"])
    assert choices(reply)["alone"] == pytest.approx(0.08, abs=0.005)
    assert choices(reply)["cleric"] == pytest.approx(0.99, abs=0.005)
    assert "enemy priest" not in choices(reply)
    assert reply["assignment"] == {"aldric": "cleric"}

    gm.command(do("assign", healer="cleric"))
    assert gm.ask(type="odds", who=["aldric"])["odds"]["aldric"]["survives"] > 0.98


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
