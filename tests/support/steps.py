"""Steps, short enough that a test reads like play."""

import pytest

from tests.support.service import ServiceError

# 8 HP, and 10 + 2 + 2 = 14 WP: 16 damage is serious and 23 is one lethal point.
ALDRIC = {"hp": 8, "str": 14, "con": 14, "fort": 5}
# Passes every save by 10, so that a test need list no dice.
TROLL = ALDRIC | {"fort": 100}


def add(who="aldric", sheet=ALDRIC, **fields):
    return {"do": "add", "who": who, "sheet": sheet, **fields}


def hit(amount, *dice, who="aldric", **fields):
    listed = {"dice": list(dice)} if dice else {}
    return {"do": "damage", "who": who, "amount": amount, **listed, **fields}


def do(step, who="aldric", **fields):
    return {"do": step, **({"who": who} if who else {}), **fields}


def clock(time=0, *combats, **fields):
    return {"do": "clock", "time": time, "combats": list(combats), **fields}


def combat(round, turn, *order, id="fight", seconds=0):
    return {"id": id, "round": round, "turn": turn, "order": order, "round_seconds": seconds}


def kinds(reply):
    return [event["kind"] for event in reply["events"]]


def rolls(reply):
    return [event["roll"] for event in reply["events"] if event["roll"]]


def pools(client, who="aldric"):
    view = client.creatures[who]
    return view["hp"], view["wp"], view["lethal"]


def rejected(code, words=""):
    return pytest.raises(ServiceError, match=f"^{code}: .*{words}")
