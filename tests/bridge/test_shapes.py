"""A shape with hit points of its own, which ends when they do."""

import pytest

from tests.support.steps import do, hit, kinds


def wolf(join, ruleset):
    gm = join(ruleset=ruleset)
    gm.command(do("track", name="Wolf", sheet={"hp": 11, "temp_hp": 2}, player=True, shape=True))
    return gm


@pytest.mark.parametrize("ruleset", ["birthright", "novus", "fifth", "third"])
def test_the_last_blow_and_all_after_it_are_carried_over(join, ruleset):
    gm = wolf(join, ruleset)
    last = gm.command(hit(13 + 40, critical=True, type="fire"))
    gm.command(do("advance", rounds=3), do("restore", amount=2))

    assert kinds(last) == ["shape_ended", "carried_over"]
    assert (gm.creatures["aldric"]["conditions"], gm.details["aldric"]["prompt"]) == ([], None)
    assert gm.details["aldric"]["carried_over"] == [
        {"do": "damage", "amount": 40, "critical": True, "type": "fire"},
        {"do": "restore", "amount": 2},
    ]
    gm.ask(type="undo", seq=last["seq"])
    assert "carried_over" not in gm.details["aldric"]


def test_it_ends_at_exactly_no_hit_points_even_by_a_correction(join):
    gm = wolf(join, "fifth")
    gm.command(hit(12))
    assert "carried_over" not in gm.details["aldric"]
    gm.command(do("correct", amount=1))
    assert gm.details["aldric"]["carried_over"] == []
