"""A client learns the ruleset from its manifest, and reports what it saw in no ruleset's terms."""

import pytest

from tests.support.steps import TROLL, add, do, hit, kinds, pools, rejected


def report(kind, who="aldric", **facts):
    return do("report", who, happening={"kind": kind, **facts})


def test_the_manifest_is_sent_on_welcome_and_then_only_when_the_ruleset_changes(gm, join):
    watcher = join()
    assert gm.welcome["manifest"]["name"] == "birthright"
    assert [each["title"] for each in gm.welcome["rulesets"]][:2] == ["Birthright", "Novus"]

    change = gm.command(do("ruleset", None, ruleset="novus"))
    assert change["manifest"]["name"] == watcher.receive()["manifest"]["name"] == "novus"
    preview = gm.ask(type="undo", seq=change["seq"], preview=True)
    assert preview["manifest"] == gm.welcome["manifest"]
    assert "manifest" not in gm.command(add(sheet={"hp": 8}), hit(1))


def test_history_brings_the_words_of_a_ruleset_that_is_no_longer_played(gm):
    gm.command(add(), hit(5))
    assert gm.ask(type="history")["words"] == {}
    gm.command(do("ruleset", None, ruleset="novus"))

    assert gm.ask(type="history")["words"]["wound.light"] == "Light"


@pytest.mark.parametrize(
    ("happening", "steps", "left"),
    [
        (report("blow", amount=5), ["damage"], (0, 13, 0)),
        (report("blow", amount=5, helpless=True), ["damage"], (4, 9, 0)),
        (report("blow", amount=0), [], (4, 14, 0)),
        (report("lowered", amount=5), ["correct"], (0, 14, 0)),
        (report("lowered", amount=5, in_combat=True), ["damage"], (0, 13, 0)),
        (report("lowered", amount=5, in_combat=True, with_maximum=True), ["correct"], (0, 14, 0)),
        (report("healed", amount=2), ["restore"], (6, 14, 0)),
        (report("healed", amount=0, cure={"spell": "light"}), ["cure"], (4, 14, 0)),
        (report("temp", value=3), ["sheet"], (4, 14, 0)),
        (report("slept"), ["slept"], (8, 14, 0)),
        (report("exerted"), ["exert"], (4, 14, 0)),
    ],
)
def test_birthright_turns_a_players_report_into_its_own_steps(gm, happening, steps, left):
    gm.command(add(sheet=TROLL | {"current_hp": 4}))

    result = gm.command(happening, origin="player")

    assert (result["entry"]["steps"], pools(gm)) == (steps, left)


def test_novus_takes_a_cure_as_plain_healing_and_has_no_use_for_exertion(novus):
    novus.command(add(sheet={"hp": 8}))

    result = novus.command(
        report("blow", amount=5, helpless=True),
        report("healed", amount=2, cure={"spell": "light", "level": 1}),
        report("exerted"),
        report("attacked"),
    )

    assert (result["entry"]["steps"], kinds(result)) == (
        ["damage", "restore"],
        ["damaged", "restored"],
    )


def test_a_report_that_leads_to_no_step_is_not_in_history(novus):
    novus.command(add(sheet={"hp": 8}))
    before = novus.history()

    result = novus.command(report("healed", amount=0, cure={"spell": "light"}))

    assert (result["entry"]["steps"], result["events"], novus.history()) == ([], [], before)


def test_a_blow_reported_as_not_helpless_stays_so_though_the_creature_now_sleeps(gm):
    gm.command(do("track", name="Aldric", sheet=TROLL, helpless=True))

    gm.command(report("blow", amount=3, helpless=False), report("blow", amount=2))

    assert pools(gm) == (5, 12, 0)


def test_a_rest_plan_takes_only_the_choices_that_the_ruleset_offers(gm):
    gm.command(add(), do("plan_rest", plan={"activity": "complete"}))
    plan = {"activity": "complete", "carer": None, "skip_lethal_roll": None}
    assert gm.details["aldric"]["rest_plan"] == plan

    with rejected("invalid", "Did you mean 'skip_lethal_roll'"):
        gm.command(do("plan_rest", plan={"skip_lethal": True}))
    with rejected("invalid", "must be true or false"):
        gm.ask(type="recovery", plans={"aldric": {"skip_lethal_roll": [1]}})


def test_an_attack_reaches_only_the_targets_to_whom_it_can_matter(gm):
    gm.command(add(sheet=TROLL | {"current_hp": -1}), add("whole"))

    result = gm.command(report("attacked", ["aldric", "whole", "stranger"]))

    assert (result["entry"]["steps"], kinds(result)) == (["attacked"], ["attack_borne"])
    assert gm.history()[0]["subjects"] == ["aldric"]


def test_a_reported_blow_has_its_receipt_and_can_be_recast(gm):
    gm.command(add(sheet=TROLL))

    first, again = (gm.command(report("blow", amount=10), receipts=["r"]) for _ in range(2))
    assert first["blows"] == [{"who": "aldric", "amount": 10, "receipt": "r"}]
    assert (again["blows"], pools(gm)) == ([], (0, 12, 0))

    gm.ask(type="recast", seq=first["seq"], into="correction")
    assert pools(gm) == (0, 14, 0)


def test_a_player_may_send_only_the_steps_that_the_manifest_opens(gm):
    gm.command(add(), hit(1))
    steps = gm.welcome["manifest"]["steps"]
    opened = {name for name, step in steps.items() if step["by_player"]}

    assert opened == {"damage", "correct", "restore", "cure", "exert", "act", "stand"}
    for name in steps.keys() - opened - {"attacked", "set_ability_damage", "sheet"}:
        with rejected("invalid", "Only the GM"):
            gm.command(do(name), origin="player")
