"""Planning downtime, and how long it lasts."""

import pytest

from tests.support.steps import ALDRIC, add, clock, do, hit, kinds, pools, rejected, rolls

DAY = 86_400
COMPLETE = {"activity": "complete"}


def downtime(days, until_well=False, **plans):
    return {"do": "downtime", "days": days, "plans": plans, "until_well": until_well}


def test_a_plan_is_kept_for_another_screen_and_makes_no_line_in_history(gm, join):
    gm.command(add())
    gm.command(do("plan_rest", plan=COMPLETE, left_out=True), origin="gm")
    details = join().details["aldric"]
    assert (details["rest_plan"]["activity"], details["left_out_of_downtime"]) == ("complete", True)
    assert len(gm.history()) == 1


def test_until_well_lasts_as_long_as_the_slowest_really_takes(gm):
    gm.command(add(["aldric", "mira"]), clock(0), hit(10), hit(14, who="mira"))
    result = gm.command(downtime(3660, True, aldric=COMPLETE, mira=COMPLETE))
    # A moderate wound mends by 1 WP a day of complete rest, and Mira has lost 6.
    assert (pools(gm), pools(gm, "mira")) == ((8, 14, 0), (8, 14, 0))
    assert (gm.world["calendar"], "downtime_done" in kinds(result)) == (6 * DAY, True)


def test_until_well_does_not_wait_for_a_wound_that_cannot_mend(gm):
    gm.command(add(), clock(0), hit(10))
    gm.command(downtime(3660, True, aldric={"activity": "active"}))
    # An active day gives half of (1 + 2) hit points, rounded down, and no wound points.
    assert (pools(gm), gm.world["calendar"]) == ((8, 12, 0), 8 * DAY)


@pytest.mark.parametrize(("skip", "rolled"), [(None, False), (True, False), (False, True)])
def test_a_roll_that_is_likelier_to_kill_is_made_only_on_request(gm, skip, rolled):
    gm.command(add(), do("override", set={"wp": 0, "lethal": 12}, fate="stabilise"))
    result = gm.command(downtime(1, aldric={"skip_lethal_roll": skip}))
    assert any(roll["purpose"] == "lethal_recovery" for roll in rolls(result)) == rolled


def test_downtime_is_refused_while_automation_is_paused(gm):
    gm.command(add(), hit(1), {"do": "settings", "paused": True})
    with rejected("conflict", "paused"):
        gm.command(downtime(1, aldric={}))


@pytest.mark.parametrize("order", [1, -1], ids=["night first", "time first"])
def test_a_night_that_was_slept_brings_no_offer_of_downtime(gm, order):
    gm.command(add(sheet=ALDRIC | {"current_hp": 1}), clock(0))
    for steps in [[do("slept"), do("slept")], [clock(8 * 3600)]][::order]:
        gm.command(*steps)
    assert gm.world["downtime_offer"] == 0
    gm.command(clock(16 * 3600))
    assert gm.world["downtime_offer"] == 8 * 3600
