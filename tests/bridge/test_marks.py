"""The GM's marks, and those that a token has from its sidebar actor."""

import pytest

from tests.support.steps import ALDRIC, do, hit, pools


def track(sheet=ALDRIC, name="Guard", **fields):
    return {"do": "track", "who": "aldric", "name": name, "sheet": sheet, **fields}


@pytest.mark.parametrize(
    ("steps", "alive"),
    [
        ([track({"hp": 10}, linked=True)], True),
        ([track({"hp": 10}), track({"hp": 10}, linked=True)], True),
        ([track({"hp": 10}, linked=True), do("mark", corrections={"important": False})], False),
        ([track({"hp": 10}, inherited={"corrections": {"important": True}})], True),
    ],
)
def test_a_linked_npc_is_important_unless_the_gm_says_otherwise(novus, steps, alive):
    novus.command(*steps, hit(10))
    assert novus.creatures["aldric"]["conditions"] == ["helpless" if alive else "dead"]


def test_a_tokens_own_marks_outrank_those_that_it_inherits(gm):
    gm.command(track(inherited={"tracked": False, "corrections": {"con": None}}), hit(1))
    assert (pools(gm), gm.details["aldric"]["sheet"]["con"]) == ((8, 12, 0), None)
    gm.command(do("mark", tracked=True, corrections={"con": 10}), hit(1))
    assert (pools(gm), gm.details["aldric"]["sheet"]["con"]) == ((7, 12, 0), 10)
    gm.command(do("mark", uncorrect=["con"]))
    assert gm.details["aldric"]["sheet"]["con"] is None
    gm.command(track())
    assert gm.details["aldric"]["sheet"]["con"] == 14


def test_a_new_name_lasts_until_the_table_gives_another(gm):
    gm.command(track(), do("mark", name="Captain"), track(ALDRIC | {"fort": 1}))
    assert gm.details["aldric"]["name"] == "Captain"
    gm.command(track(name="Sergeant"))
    assert gm.details["aldric"]["name"] == "Sergeant"
