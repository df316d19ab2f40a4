"""What a client is told of a message that is wrong, and odd values in one that is right."""

import json

import msgpack
import pytest

from tests.support.service import bleedout
from tests.support.steps import add, clock, combat, do, hit, pools, rejected

PLANS = {"aldric": {}}


@pytest.mark.parametrize(
    ("steps", "message"),
    [
        (
            [do("downtime", None, days=0, plans=PLANS)],
            "days in downtime must be at least 1, not 0.",
        ),
        (
            [hit(1), do("downtime", None, days=2.5, plans=PLANS)],
            "Step 2: days in downtime must be a whole number, not 2.5.",
        ),
        (
            [do("downtime", None, days=1, plans={"aldric": {"activity": "complet"}})],
            "activity in downtime cannot be 'complet'. Did you mean 'complete'?",
        ),
        (
            [do("downtime", None, days=1, plans={})],
            "plans in downtime must have at least 1 entry, not 0.",
        ),
        ([do("downtime", None, dais=1, plans=PLANS)], "downtime has no 'dais'."),
        ([do("downtime", None, plans=PLANS)], "downtime needs 'days'."),
        ([{"who": "aldric"}], "the step needs 'do'."),
        ([add(name="")], "name in add must have at least 1 character, not ''."),
        ([add([])], "who in add must have at least 1 entry, not 0."),
        ([hit(1, 0)], "dice in damage must be at least 1, not 0."),
        ([clock(0, combat(0, 0))], "round in clock must be at least 1, not 0."),
        ([do("mark", **{"\x1b[2J": 1})], "mark has no '\\x1b[2J'."),
        ([7], "steps in command must be a map of names to values, not 7."),
    ],
    ids=lambda value: value[:40] if isinstance(value, str) else "",
)
def test_a_wrong_field_is_named_in_a_plain_sentence(gm, steps, message):
    assert gm.request(type="command", steps=steps)["message"] == message


def test_an_unknown_request_is_named_with_the_nearest(gm):
    assert (
        gm.request(type="undoo")["message"] == "There is no request 'undoo'. Did you mean 'undo'?"
    )
    assert gm.request()["message"] == "the message needs 'type'."


def test_what_json_cannot_hold_is_invalid_even_in_a_step_that_is_skipped(gm):
    gm.command(add(), receipts=["used"])
    for odd in (b"\xff", msgpack.Timestamp(1), msgpack.ExtType(1, b""), {b"\xff": 1}, [[b"a"]]):
        with rejected("invalid", "binary or extension"):
            gm.command(hit(odd), hit(1), receipts=["used", None])
    assert (gm.catch_up().seq, pools(gm)) == (1, (8, 14, 0))


def test_a_request_that_nests_too_deep_is_answered_under_its_id(gm):
    with rejected("limit", "nest"):
        gm.command(hit(json.loads("[" * 20 + "]" * 20)))


def test_the_history_of_a_stat_in_any_script_replays(novus, tmp_path):
    novus.command(add(sheet={"hp": 8}), do("stat_damage", stat="Größe", amount=2))
    file = tmp_path / "report.yaml"
    file.write_text(novus.ask(type="scenario", who="aldric")["text"], encoding="utf-8")
    played = bleedout("play", file, "--json")
    assert played.returncode == 0, played.stderr
    last = json.loads(played.stdout.splitlines()[-1])
    assert last["creatures"]["creature"]["stat_damage"] == {"größe": 2}


def test_a_receipt_counts_once_whatever_it_holds(gm):
    gm.command(add())
    for receipt in ("a\0b", "a\0b", "a\0c", "a", "a\0c"):
        gm.command(hit(1), receipts=[receipt])
    assert pools(gm) == (5, 14, 0)
