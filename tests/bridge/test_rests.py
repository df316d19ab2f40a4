"""A game system's rests: their length, their plan and carer, and remedies for those that fail."""

import pytest

from tests.support.service import bleedout
from tests.support.steps import ALDRIC, TROLL, add, clock, do, hit, kinds, pools, rejected, rolls

HOUR, DAY = 3600, 86_400
WEEK = 7 * 24
# A day of Birthright's rest gives him 1 + 2 hit points.
WORN = ALDRIC | {"hp": 1000, "current_hp": 10}
SPRAIN = do("write_injury", name="Sprain", days=10)
COMPLETE = {"activity": "complete"}


def downtime(days, **plan):
    return {"do": "downtime", "days": days, "plans": {"aldric": plan}}


def slept(hours=8, who="aldric", **fields):
    return do("report", who, happening={"kind": "slept", "hours": hours, **fields})


def remedy(name):
    return do("remedy_rest", remedy=name)


def hp(client, who="aldric"):
    return client.creatures[who]["hp"]


def offered(client):
    return client.details["aldric"].get("remedy", {}).get("name")


def days_left(client):
    return client.details["aldric"]["injuries"][0]["days"]


@pytest.mark.parametrize(
    ("ruleset", "gains"),
    [
        ("birthright", [0, 1, 1, 7]),
        ("third", [0, 1, 1, 7]),
        ("novus", [0, 5, 3 * 5, 21 * 5]),
        ("fifth", [990, 0, 0, 0]),
    ],
)
def test_a_rest_counts_for_as_long_as_it_lasts(join, ruleset, gains):
    gm = join(ruleset=ruleset)
    gm.command(add(sheet={"hp": 1000, "current_hp": 10}), SPRAIN)
    for hours, gain, left in zip([1, 8, 24, WEEK], gains, [10, 9, 8, 1], strict=True):
        before = hp(gm)
        gm.command(slept(hours))
        assert (hp(gm) - before, days_left(gm)) == (gain, left)


def test_under_fifth_a_week_is_one_long_rest_and_a_night_may_be_a_short_one(join):
    gm = join(ruleset="fifth")
    gm.command(add(sheet={"hp": 20, "current_hp": 5, "exhaustion": 3}), SPRAIN)
    gm.command(slept(long=False))
    assert (hp(gm), gm.creatures["aldric"]["exhaustion"], days_left(gm)) == (5, 3, 9)
    gm.command(slept(WEEK))
    assert (hp(gm), gm.creatures["aldric"]["exhaustion"], days_left(gm)) == (20, 2, 2)


@pytest.mark.parametrize(
    ("steps", "days"),
    [
        ([slept(WEEK), downtime(7)], 7),
        ([slept(WEEK), downtime(10)], 10),
        ([slept(WEEK), downtime(3), downtime(4)], 7),
        ([downtime(7), slept(WEEK)], 7),
        ([downtime(2), downtime(3), slept(WEEK)], 7),
        ([slept(WEEK), slept(WEEK), clock(14 * DAY), downtime(14)], 14),
        ([clock(30 * DAY), slept(WEEK), downtime(30)], 30),
        ([clock(7 * DAY), slept(WEEK), downtime(2)], 9),
        ([slept(WEEK), clock(7 * DAY), downtime(2)], 9),
        ([slept(1), downtime(1)], 1),
    ],
    ids=lambda value: value if isinstance(value, int) else "-".join(s["do"] for s in value),
)
def test_no_day_counts_twice_with_downtime(gm, steps, days):
    gm.command(add(sheet=WORN), do("write_injury", name="Break", days=100), clock(0), *steps)
    assert (hp(gm), days_left(gm)) == (10 + days * 3, 100 - days)


@pytest.mark.parametrize("order", [1, -1], ids=["rest first", "time first"])
def test_the_jump_in_time_that_comes_with_a_week_of_rest_brings_no_offer(gm, order):
    gm.command(add(["aldric", "mira"], WORN), clock(0))
    for steps in [[slept(WEEK), slept(WEEK, "mira")], [clock(7 * DAY)]][::order]:
        gm.command(*steps)
    assert (hp(gm), hp(gm, "mira"), gm.world["downtime_offer"]) == (31, 31, 0)
    gm.command(clock(9 * DAY))
    assert gm.world["downtime_offer"] == 2 * DAY


@pytest.mark.parametrize(("hours", "mended"), [(8, 2), (16, 2), (24, 1), (48, 0)])
def test_novus_counts_each_hour_once_with_downtime(novus, hours, mended):
    novus.command(add(sheet={"hp": 100, "current_hp": 10}), do("stat_damage", stat="str", amount=5))
    novus.command(slept(hours), downtime(2, **COMPLETE))
    view = novus.creatures["aldric"]
    assert (view["hp"], view["stat_damage"]) == (10 + 6 * 5, {"str": 5 - mended})


def test_a_rest_follows_the_plan_that_was_last_made_or_used(gm):
    gm.command(add(sheet=WORN), add("medic", ALDRIC | {"heal": 100}))
    gm.command(do("plan_rest", plan={"activity": "active"}), slept(48))
    assert hp(gm) == 10 + 2 * (3 // 2)
    gm.command(downtime(3, **COMPLETE, carer="medic"), hit(1))
    before = hp(gm)
    assert {"planned_complete", "care_helped"} <= set(kinds(gm.command(slept())))
    assert hp(gm) - before == 3 * 3 // 2 * 2 + 1

    gm.command(do("override", "medic", fate="kill"))
    result = gm.command(slept())
    assert ("rest_without_carer" in kinds(result), rolls(result)) == (True, [])


@pytest.mark.parametrize("ruleset", ["birthright", "third"])
def test_long_term_care_comes_from_the_best_fit_healer_in_the_party(join, ruleset):
    gm = join(ruleset=ruleset)
    gm.command(add(sheet={"hp": 100, "current_hp": 10, "heal": 900}, player=True))
    gm.command(add("foe", {"hp": 8, "heal": 800}))
    assert "rest_without_carer" in kinds(gm.command(slept(cared=True), origin="player"))
    assert hp(gm) == 11
    for name, bonus in [("fallen", 700), ("medic", 50), ("novice", 20)]:
        gm.command(add(name, {"hp": 8, "heal": bonus}, player=True))
    gm.command(do("override", "fallen", fate="kill"))
    (check,) = rolls(gm.command(slept(cared=True), origin="player"))
    assert (check["bonus"], hp(gm)) == (50, 13)


@pytest.mark.parametrize(
    ("step", "words"),
    [
        (do("slept", carer=50), "carer"),
        (slept(carer=50), "carer"),
        (do("slept", activity="complete"), "activity"),
        (slept(-1), "hours"),
        (do("plan_rest", plan=COMPLETE), "Only the GM"),
        (remedy("complete"), "Only the GM"),
    ],
)
def test_a_player_chooses_no_carer_activity_or_remedy(gm, step, words):
    gm.command(add(sheet=WORN))
    with rejected("invalid", words):
        gm.command(step, origin="player")
    with rejected("limit", "hours"):
        gm.command(slept(3660 * 24 + 1), origin="player")
    assert hp(gm) == 10


def test_a_remedy_plays_the_same_days_again_and_can_be_undone(gm, tmp_path):
    gm.command(add(sheet=TROLL), SPRAIN, clock(0), hit(16), do("override", fate="stabilise"))
    gm.command(slept(48))
    assert (pools(gm), days_left(gm), offered(gm)) == ((2 * 3, 6, 0), 8, "complete")
    gm.command(do("sheet", sheet={"level": 0}))

    cure = gm.command(remedy("complete"))
    # Level 0 and Constitution +2 give 3 hit points a day of complete rest.
    assert (pools(gm), days_left(gm), offered(gm)) == ((2 * 3, 8, 0), 8, None)
    assert (gm.details["aldric"]["rest_plan"]["activity"], gm.world["calendar"]) == (
        "complete",
        None,
    )
    with rejected("conflict", "stands as it was"):
        gm.command(remedy("complete"))
    assert "nights_counted" in kinds(gm.command(downtime(2, **COMPLETE)))
    assert pools(gm) == (6, 8, 0)
    (tmp_path / "aldric.yaml").write_text(gm.ask(type="scenario", who="aldric")["text"], "utf-8")
    assert bleedout("play", tmp_path / "aldric.yaml").returncode == 0

    gm.ask(type="undo", seq=gm.history()[0]["seq"])
    gm.ask(type="undo", seq=cure["seq"])
    assert (pools(gm), offered(gm)) == ((6, 6, 0), "complete")


def test_a_remedy_never_takes_back_what_has_happened_since(gm):
    gm.command(add(sheet=TROLL), hit(16), do("override", fate="stabilise"), downtime(1))
    assert offered(gm) == "complete"
    blow = gm.command(hit(1))
    assert (offered(gm), pools(gm)) == (None, (3 - 1, 6, 0))
    gm.ask(type="undo", seq=blow["seq"])
    gm.command(remedy("complete"))
    assert pools(gm) == (3 * 3 // 2, 7, 0)
    gm.ask(type="redo", seq=blow["seq"])
    assert pools(gm) == (3 - 1, 6, 0)


@pytest.mark.parametrize(
    ("ruleset", "blow", "rested"),
    [("birthright", 15, 1), ("novus", 11, -1 + 5), ("fifth", 10, 10), ("third", 11, -1 + 1)],
)
def test_the_dying_are_stabilised_and_then_rest(join, ruleset, blow, rested):
    gm = join(ruleset=ruleset)
    sheet = {"hp": 10} | ({"fort": 100, "wp": 6} if ruleset == "birthright" else {})
    gm.command(add(sheet=sheet), hit(blow), slept())
    assert offered(gm) == "stabilise"
    gm.command(remedy("stabilise"))
    assert (hp(gm), gm.details["aldric"]["status"]["at_risk"]) == (rested, False)


def test_a_rest_of_an_hour_says_why_it_heals_nothing_and_can_be_made_a_night(gm):
    gm.command(add(sheet=WORN), add("mira"))
    assert kinds(gm.command(slept(1, ["aldric", "mira"]))) == ["rest_under_a_night"]
    gm.command(remedy("night"))
    assert hp(gm) == 13


def test_a_novus_night_can_be_made_a_day_in_bed(novus):
    novus.command(add(sheet={"hp": 100, "current_hp": 10}), do("stat_damage", stat="str", amount=2))
    assert "stats_need_bed" in kinds(novus.command(slept()))
    novus.command(remedy("day_in_bed"))
    assert (hp(novus), novus.creatures["aldric"]["stat_damage"]) == (10 + 3 * 5, {"str": 1})
