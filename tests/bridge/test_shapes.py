"""A shape with hit points of its own, which is spent when they run out."""

import pytest

from tests.support.steps import do, hit, kinds


def wolf(join, ruleset):
    gm = join(ruleset=ruleset)
    sheet = {"hp": 11, "temp_hp": 2}
    gm.command(do("track", name="Wolf", sheet=sheet, player=True, shape_of="druid"))
    return gm


@pytest.mark.parametrize("ruleset", ["birthright", "novus", "fifth", "third"])
def test_the_last_blow_and_all_after_it_are_carried_over(join, ruleset):
    gm = wolf(join, ruleset)
    last = gm.command(hit(13 + 40, critical=True, type="fire"))
    gm.command(do("advance", rounds=3), do("restore", amount=2))

    assert kinds(last) == ["shape_spent", "carried_over"]
    view = gm.creatures["aldric"]
    assert (view["hp"], view["conditions"], gm.details["aldric"]["prompt"]) == (0, [], None)
    assert gm.details["aldric"]["carried_over"] == [
        {"do": "damage", "amount": 40, "critical": True, "type": "fire"},
        {"do": "restore", "amount": 2},
    ]
    gm.ask(type="undo", seq=last["seq"])
    assert (gm.creatures["aldric"]["hp"], gm.details["aldric"].get("carried_over")) == (11, None)


def test_it_ends_at_exactly_no_hit_points_even_by_a_correction(join):
    gm = wolf(join, "fifth")
    gm.command(hit(12))
    assert "carried_over" not in gm.details["aldric"]
    gm.command(do("correct", amount=1))
    assert gm.details["aldric"]["carried_over"] == []

    gm.command(do("override", fate="kill"), origin="gm")
    assert gm.details["aldric"]["carried_over"] == [{"do": "override", "fate": "kill"}]
    gm.command(do("override", fate="revive"), do("override", set={"hp": 4}), origin="gm")
    assert (gm.creatures["aldric"]["hp"], gm.details["aldric"].get("carried_over")) == (4, None)


def test_a_shape_that_bleeds_out_neither_goes_down_nor_carries_anything_over(join):
    gm = wolf(join, "novus")
    gm.command(hit(5, bleed=3), do("advance", rounds=50))
    view, details = gm.creatures["aldric"], gm.details["aldric"]
    assert (view["hp"], details["carried_over"], details["prompt"]) == (0, [], None)
    assert not {"dying", "dead"} & set(view["conditions"])
