"""Commands on the wire."""

from pathlib import Path

import pytest
import yaml

from tests.support.steps import ALDRIC, add, do, hit, kinds, pools, rejected, rolls

EXAMPLES = sorted((Path(__file__).parents[2] / "examples").glob("*.yaml"))


def track(sheet=ALDRIC, **fields):
    return {"do": "track", "who": "aldric", "name": "Aldric", "sheet": sheet, **fields}


def test_a_hit_is_answered_and_told_to_the_worlds_other_clients(gm, join, shared_service):
    other, stranger = join(), shared_service.connect("elsewhere")
    gm.command(add(), add("mira"))
    result = gm.command(hit(10))
    assert (result["seq"], list(result["creatures"])) == (2, ["aldric"])
    assert pools(gm) == (0, 12, 0)
    assert other.catch_up().creatures == gm.creatures
    assert other.updates[-1]["events"] == result["events"]
    assert "id" not in other.updates[-1]
    assert stranger.catch_up().updates == []


@pytest.mark.parametrize("path", EXAMPLES, ids=lambda path: path.stem)
def test_an_example_plays_on_the_wire_as_in_its_file(join, path):
    scenario = yaml.safe_load(path.read_text(encoding="utf-8"))
    gm = join(ruleset=scenario["ruleset"])
    gm.command({"do": "settings", "options": scenario.get("options", {})})
    gm.command(*(add(who, sheet) for who, sheet in scenario["creatures"].items()))
    for step in scenario["steps"]:
        expected = step.pop("expect", {})
        result = gm.command(step)
        assert "dice_left_over" not in kinds(result)
        assert any(e["refused"] for e in result["events"]) == expected.pop("refused", False)
        named = step.get("who", list(gm.creatures))
        for who in [named] if isinstance(named, str) else named:
            assert {field: gm.creatures[who][field] for field in expected} == expected


def test_a_repeated_id_gets_the_first_result_and_changes_nothing(gm, join):
    gm.command(add())
    first = gm.command(hit(3), id="once")
    gm.command(hit(1))
    assert join().command(hit(3), id="once") == first
    assert pools(join()) == (4, 14, 0)


def test_a_used_receipt_skips_its_step_alone(gm):
    gm.command(add())
    gm.command(hit(1), receipts=["first"])
    gm.command(hit(1), hit(2), hit(4), receipts=["first", "second", None])
    assert gm.creatures["aldric"]["hp"] == 8 - 1 - 2 - 4


@pytest.mark.parametrize(
    ("step", "code", "words"),
    [
        (hit(1, who="nobody"), "unknown_creature", "nobody"),
        (do("damge", amount=1), "invalid", "damage"),
        (do("damage", amont=1), "invalid", "amount"),
        (hit(0), "invalid", "amount"),
        (hit(16, 21), "invalid", "d20"),
        (do("damage", None, amount=1), "invalid", "who"),
        (do("stop_bleeding", skill=3), "invalid", "stop_bleeding"),
        (add("mira", {"hp": 5, "size": "enormous"}), "invalid", "size"),
        ({"do": "add", "who": "mira"}, "invalid", "sheet"),
        (do("options", options={"natural_saves": True}), "invalid", "whole world"),
        (add("__proto__"), "invalid", "__proto__"),
    ],
)
def test_an_invalid_step_is_named_and_undoes_its_whole_command(gm, join, step, code, words):
    gm.command(add())
    with rejected(code, words):
        gm.command(hit(1), step)
    assert (join().seq, pools(join())) == (1, (8, 14, 0))
    assert gm.command(hit(2))["seq"] == 2


def test_a_creature_that_refuses_is_passed_by(gm):
    gm.command(add(["aldric", "mira"]), do("override", fate="kill"))
    result = gm.command(hit(3, who=["aldric", "mira"]))
    assert [event["who"] for event in result["events"] if event["refused"]] == ["aldric"]
    assert list(result["creatures"]) == ["mira"]


def test_listed_dice_are_shared_out_in_order(gm):
    gm.command(add(["aldric", "mira"]))
    result = gm.command(hit(16, 13, 12, 7, who=["aldric", "mira"]))
    assert [roll["passed"] for roll in rolls(result)] == [True, False]
    assert kinds(result)[-1] == "dice_left_over"


def test_the_services_own_dice_are_fair(gm):
    crowd = [f"guard {number}" for number in range(2000)]
    gm.command(add(crowd))
    faces = [roll["faces"][0] for roll in rolls(gm.command(hit(16, who=crowd)))]
    # 100 of each are expected, give or take 10; this is six times that.
    assert all(40 < faces.count(face) < 160 for face in range(1, 21))


def test_adding_twice_is_refused(gm):
    gm.command(add(), hit(3))
    assert gm.command(add())["events"][0]["refused"]
    assert pools(gm) == (5, 14, 0)


def test_tracking_adds_with_the_present_hit_points_and_then_follows_the_sheet(gm):
    gm.command(track(ALDRIC | {"current_hp": 5}))
    assert gm.command(track(ALDRIC | {"current_hp": 8}))["creatures"] == {}
    result = gm.command(track(ALDRIC | {"hp": 33, "con": 16}))
    assert pools(gm) == (30, 15, 0)
    assert rolls(result) == []


def test_a_removed_creature_comes_back_as_it_was_unless_forgotten(gm):
    gm.command(track(), hit(10))
    assert gm.command(do("remove"))["removed"] == ["aldric"]
    gm.command(track())
    assert pools(gm) == (0, 12, 0)
    gm.command(do("remove", forget=True), track())
    assert pools(gm) == (8, 14, 0)


def test_the_gms_correction_outranks_the_sheet_until_it_is_dropped(gm):
    gm.command(track(unread=["size"]), do("mark", corrections={"size": "large"}))
    gm.command(track(ALDRIC | {"str": 16}, unread=["size"]))
    assert (gm.creatures["aldric"]["max_wp"], gm.details["aldric"]["unread"]) == (17, [])
    gm.command(do("mark", uncorrect=["size"]))
    assert (gm.creatures["aldric"]["max_wp"], gm.details["aldric"]["unread"]) == (15, ["size"])


def test_a_novus_creature_marked_as_a_players_is_important(novus):
    novus.command(track({"hp": 10, "important": False}), do("mark", player=True), hit(10))
    assert novus.creatures["aldric"]["conditions"] == ["helpless"]


@pytest.mark.parametrize(
    ("steps", "important"),
    [
        ([track({"hp": 10})], False),
        ([track({"hp": 10}, player=True)], True),
        ([track({"hp": 10}), track({"hp": 10}, player=True)], True),
        ([track({"hp": 10}), do("mark", player=True)], True),
        ([track({"hp": 10}, player=True), do("mark", player=False)], False),
        ([track({"hp": 10}), do("mark", corrections={"important": True})], True),
    ],
)
def test_at_a_novus_table_only_players_and_the_marked_are_important(novus, steps, important):
    novus.command(*steps, hit(10))
    assert novus.creatures["aldric"]["conditions"] == ["helpless" if important else "dead"]


def test_a_scenario_of_a_novus_foe_says_that_it_is_not_important(novus):
    novus.command(track({"hp": 10, "current_hp": 4}))
    added = yaml.safe_load(novus.ask(type="scenario", who="aldric")["text"])["steps"][0]
    assert added["sheet"] == {"hp": 10, "current_hp": 4, "important": False}


def test_an_untracked_creature_takes_no_blows(gm):
    gm.command(add(), do("mark", tracked=False), hit(10))
    assert pools(gm) == (8, 14, 0)


def test_while_paused_the_tables_blows_only_move_the_number(gm):
    gm.command(add(), {"do": "settings", "paused": True}, hit(12))
    assert pools(gm) == (0, 14, 0)
    gm.command(hit(2), origin="gm")
    assert pools(gm) == (0, 12, 0)


def test_an_option_reaches_creatures_old_and_new(gm):
    ogre = ALDRIC | {"size": "large"}
    gm.command(add("old", ogre), {"do": "settings", "options": {"wp_per_size_step": 5}})
    gm.command(add("new", ogre))
    assert [view["max_wp"] for view in gm.creatures.values()] == [19, 19]


def test_each_ruleset_keeps_its_own_creatures(gm):
    gm.command(add(), hit(10))
    gm.command({"do": "ruleset", "ruleset": "novus"})
    assert (gm.creatures, gm.world["round_seconds"]) == ({}, 5)
    gm.command(add(sheet={"hp": 30}))
    gm.command({"do": "ruleset", "ruleset": "birthright"})
    assert pools(gm) == (0, 12, 0)


def test_one_table_holds_the_lease_and_the_next_inherits_it(join):
    panel, first, second = join(), join(role="table"), join(role="table")
    assert [client.lease for client in (panel, first, second)] == [False, True, False]
    first.close()
    assert second.receive() == {"type": "lease"}
    assert not panel.catch_up().lease


@pytest.mark.parametrize("step", [do("override", set={"wp": 14}), hit(16, 20), do("rest")])
def test_a_player_cannot_overrule_or_choose_dice(gm, step):
    gm.command(add())
    with rejected("invalid", "Only the GM"):
        gm.command(step, origin="player")


def test_one_that_comes_back_has_the_options_of_today(gm):
    ogre = track(ALDRIC | {"size": "large"})
    gm.command(ogre, do("remove"))
    changed = gm.command({"do": "settings", "options": {"wp_per_size_step": 5}})
    assert kinds(changed) == ["option_set"]
    gm.command(ogre)
    assert gm.creatures["aldric"]["max_wp"] == 19


@pytest.mark.parametrize("forget", [True, False])
def test_one_that_is_added_again_is_the_newest_in_memory_and_on_disk(gm, join, forget):
    gm.command(add(["aldric", "mira"]))
    gm.command(do("remove", forget=forget))
    gm.command(add())
    assert list(join().creatures) == ["mira", "aldric"]
    gm.command({"do": "ruleset", "ruleset": "novus"})
    gm.command({"do": "ruleset", "ruleset": "birthright"})
    assert list(join().creatures) == ["mira", "aldric"]


def test_one_that_is_put_away_keeps_its_name_in_history(gm):
    gm.command(track(), hit(16, 20))
    gm.command(do("remove"))
    assert gm.ask(type="history")["names"]["aldric"] == "Aldric"


def test_the_hint_on_morale_is_for_foes_alone(gm):
    result = gm.command(add(player=True), add("ogre"), hit(10, who=["aldric", "ogre"]))
    assert [e["who"] for e in result["events"] if e["kind"] == "morale_shaken"] == ["ogre"]
