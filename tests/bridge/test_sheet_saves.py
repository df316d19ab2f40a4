"""A death save that the game system rolled, and counts that were set on its sheet."""

import pytest

from tests.support.steps import add, clock, combat, do, hit, kinds, rolls


@pytest.fixture
def gm(join):
    gm = join(ruleset="fifth")
    gm.command(add(sheet={"hp": 20}, player=True), hit(20))
    return gm


def save(gm, face, bonus=0, turn="own"):
    happening = {"kind": "saved", "face": face, "bonus": bonus, "turn": turn}
    return gm.command(do("report", happening=happening), origin="player")


def state(gm):
    view, prompt = gm.creatures["aldric"], gm.details["aldric"]["prompt"]
    return view["successes"], view["failures"], prompt and prompt["kind"]


def test_each_save_settles_one_waiting_turn_with_its_own_total(gm):
    gm.command({"do": "settings", "rolls": "players"})
    gm.command(do("start_turn"), do("advance", rounds=2))
    first = save(gm, 7, bonus=3, turn="other")
    save(gm, 11, bonus=-2)
    assert state(gm) == (1, 1, "roll")
    save(gm, 9)
    assert state(gm) == (1, 2, None)
    assert save(gm, 20)["events"][-1]["kind"] == "refused_already_saved"

    gm.ask(type="undo", seq=first["seq"])
    assert state(gm) == (0, 0, None)
    assert gm.creatures["aldric"]["hp"] == 1


def test_a_deadly_save_waits_for_approval_and_cannot_be_rolled_again(gm):
    gm.command({"do": "settings", "rolls": "players", "approval": "deaths"})
    gm.command(do("override", set={"failures": 2}), do("start_turn"))
    save(gm, 9)
    save(gm, 20)
    assert state(gm) == (0, 2, "death")


def test_a_save_that_is_rolled_while_an_injury_save_waits_is_that_turns(join):
    gm = join(ruleset="fifth")
    injuries = {"when": ["down"], "save": 10, "table": [{"name": "Limp"}]}
    gm.command({"do": "settings", "rolls": "players", "options": {"injuries": injuries}})
    gm.command(add(sheet={"hp": 20}, player=True), hit(20), do("start_turn"))
    save(gm, 12)
    gm.command(do("answer", prompt=gm.details["aldric"]["prompt"]["id"], faces=[15]))
    assert state(gm) == (1, 0, None)


def test_a_save_cannot_replace_an_automatic_one_whose_result_waits(gm):
    gm.command({"do": "settings", "approval": "all"})
    gm.command(do("start_turn"), origin="table")
    prompt = gm.details["aldric"]["prompt"]
    assert kinds(save(gm, 10)) == ["step_queued"]
    answer = gm.command(do("answer", prompt=prompt["id"], approve=True))
    assert rolls(answer) == rolls(prompt)


def test_a_turn_that_is_reported_late_waits_for_the_save_that_was_rolled_in_it(gm):
    gm.command(clock(0, combat(1, 0, "orc", "aldric")))
    late = clock(0, combat(1, 1, "orc", "aldric"), saves_follow=["aldric"])
    assert rolls(gm.command(late)) == []
    save(gm, 9)
    gm.command(late)
    save(gm, 20)
    assert state(gm) == (0, 1, None)


def test_counts_from_a_sheet_are_open_to_players_but_raise_nobody(gm):
    def count(**counts):
        happening = {"kind": "counted", "counts": counts}
        return gm.command(do("report", happening=happening), origin="player")

    gm.command({"do": "settings", "approval": "none"})
    count(successes=3, failures=1, hp=20)
    assert gm.creatures["aldric"]["conditions"] == ["prone", "stable", "unconscious"]
    count(successes=1, failures=3)
    assert count(failures=2)["events"][0]["kind"] == "refused_dead"
    assert state(gm) == (0, 3, None)
