"""What an undo does to held time, options, rulesets, downtime and answers."""

import pytest

from tests.support.steps import ALDRIC, add, clock, combat, do, hit, kinds, pools, rejected

DAY = 86_400
RUN = {"do": "held_time", "choice": "run"}
STOP = do("stop_bleeding", skill=20, dice=[5, 5])


def undo(client, result, **fields):
    return client.ask(type="undo", seq=result["seq"], **fields)


def redo(client, result):
    return client.ask(type="redo", seq=result["seq"])


def hp(client, who="aldric"):
    return client.creatures[who]["hp"]


def held(client):
    return client.world["held"] and client.world["held"]["seconds"]


def prompt(client):
    return client.details["aldric"]["prompt"]


def answer(client, **fields):
    return client.command(do("answer", prompt=prompt(client)["id"], **fields), origin="gm")


@pytest.fixture
def table(novus):
    novus.command(add(sheet={"hp": 100}), clock(0))
    return novus


def test_an_option_that_is_undone_and_redone_leaves_a_later_creature_as_it_was(novus):
    option = novus.command({"do": "settings", "options": {"death_margin": 20}})
    novus.command(add(sheet={"hp": 10, "con": 10}), hit(35))
    undo(novus, option)
    assert novus.creatures["aldric"]["conditions"] == ["dead"]
    redo(novus, option)
    assert "dying" in novus.creatures["aldric"]["conditions"]


def test_a_redone_option_does_not_reach_back_into_its_own_command(novus):
    option = {"do": "settings", "options": {"death_margin": 20}}
    both = novus.command(add(sheet={"hp": 10, "con": 10}), hit(35), option)
    undo(novus, both)
    redo(novus, both)
    assert novus.creatures["aldric"]["conditions"] == ["dead"]


def test_a_creature_whose_removal_is_undone_has_the_options_and_time_that_it_missed(table):
    table.command(hit(0, bleed=1))
    removal = table.command(do("remove"))
    table.command({"do": "settings", "options": {"death_margin": 20}}, clock(10))
    table.command(do("advance", None, rounds=3))
    undo(table, removal)
    assert (table.details["aldric"]["status"]["death_at"], held(table)) == (-30, 10 + 15)


def test_time_held_for_a_blow_goes_with_the_blow(table):
    blow = table.command(hit(0, bleed=1))
    table.command(clock(3600))
    assert undo(table, blow, preview=True)["world"]["held"] is None
    undo(table, blow)
    table.command(hit(0, bleed=1))
    assert held(table) is None
    with rejected("conflict", "No time"):
        table.command(RUN)


def test_time_held_for_a_wound_goes_when_the_wound_is_closed(table):
    table.command(hit(0, bleed=1), clock(3600), STOP, hit(0, bleed=1))
    assert (held(table), hp(table)) == (None, 100)


@pytest.mark.parametrize("run", [RUN, {"do": "triage"}], ids=["run", "triage"])
def test_held_time_is_spent_once_however_often_it_is_run(novus, run):
    novus.command(add(sheet={"hp": 20}), hit(0, bleed=1), clock(0), clock(100))
    first = novus.command(run)
    undo(novus, first)
    novus.command(RUN)
    redo(novus, first)
    assert (hp(novus), held(novus)) == (0, None)


def test_downtime_that_is_undone_holds_nothing_for_one_left_bleeding(table):
    table.command(add("mira", {"hp": 9}), hit(0, bleed=1))
    for _ in range(3):
        undo(table, table.command({"do": "downtime", "days": 3, "plans": {"mira": {}}}))
        assert (held(table), hp(table), table.world["downtime_offer"]) == (None, 100, 3 * DAY)


def test_held_time_outlasts_a_change_of_ruleset(table):
    table.command(hit(0, bleed=1), clock(600))
    change = table.command({"do": "ruleset", "ruleset": "birthright"})
    assert held(table) is None
    undo(table, change)
    assert held(table) == 600


def test_time_that_passed_a_closed_wound_by_is_held_when_an_undo_opens_it(table):
    table.command(hit(0, bleed=1))
    stop = table.command(STOP)
    table.command(clock(20))
    last = table.command(clock(50))
    undo(table, stop)
    assert (hp(table), held(table)) == (100, 50)
    undo(table, last)
    assert held(table) == 20
    redo(table, stop)
    assert held(table) is None


def test_missed_time_leaves_out_what_was_paused_set_back_or_spent_in_turns(table):
    table.command(hit(0, bleed=1))
    stop = table.command(STOP)
    table.command(clock(DAY))
    table.command(clock(30))
    table.command({"do": "settings", "paused": True}, clock(500))
    table.command({"do": "settings", "paused": False}, clock(500, combat(1, 0, None, "aldric")))
    table.command(clock(500, combat(2, 0, None, "aldric")))
    undo(table, stop)
    assert (hp(table), held(table)) == (99, 30)


def test_time_before_a_blow_in_the_same_command_is_not_held_by_a_replay(table):
    scratch = table.command(hit(1))
    table.command(clock(50), hit(0, bleed=1))
    undo(table, scratch)
    assert (hp(table), held(table)) == (100, None)


def test_undoing_a_pause_gives_the_creature_the_rounds_that_it_was_spared(table):
    table.command(hit(0, bleed=1))
    pause = table.command(do("mark", paused=True))
    table.command(do("advance", None, rounds=4))
    undo(table, pause)
    assert hp(table) == 96


@pytest.mark.parametrize("rounds", [5, 260])
def test_a_death_that_an_undo_raises_keeps_every_later_turn(novus, rounds):
    novus.command(add(sheet={"hp": 1000, "current_hp": 10, "con": 10}, player=True))
    healing = novus.command(do("restore", amount=990))
    novus.command(hit(40))
    turns = [do(step) for _ in range(rounds) for step in ("start_turn", "end_turn")]
    novus.command(do("restore", amount=1), hit(0, bleed=1), *turns)
    undo(novus, healing)
    assert (prompt(novus)["kind"], novus.details["aldric"]["queued"]) == ("death", 3 + 2 * rounds)
    answer(novus, approve=True)
    assert (novus.creatures["aldric"]["conditions"], prompt(novus)) == (["dead"], None)
    undo(novus, novus.history()[0])
    redo(novus, healing)
    assert hp(novus) == 1000 - 40 + 1 - rounds


def test_turns_past_a_full_queue_are_held_and_other_steps_refused(gm):
    gm.command(add(player=True), hit(50, 1))
    gm.command(*[do(step) for _ in range(260) for step in ("start_turn", "end_turn")])
    # The blow and 499 half-turns fill the queue, which leaves 11 ends of turns.
    assert (gm.details["aldric"]["queued"], held(gm)) == (500, 11 * 6)
    with rejected("limit", "answer its prompt"):
        gm.command(hit(1))


def bleed_to_death(client):
    """Returns the first of the rounds."""
    rounds = []
    while not prompt(client):
        rounds.append(client.command(do("advance")))
    return rounds[0]


@pytest.fixture
def doomed(novus):
    """Dead at −21, and losing 4 a round."""
    novus.command(add(sheet={"hp": 10, "con": 10}, player=True), hit(20, bleed=3))
    return novus


def test_a_spare_and_a_confirmed_death_stand_when_an_undo_puts_them_off(doomed):
    first = bleed_to_death(doomed)
    answer(doomed, approve=False)
    doomed.command(do("advance"), do("restore", amount=10), hit(1, bleed=3))
    bleed_to_death(doomed)
    answer(doomed, approve=True)
    doomed.command(do("advance"))
    before = doomed.creatures["aldric"]
    undo(doomed, first)
    assert (doomed.creatures["aldric"], prompt(doomed)) == (before, None)
    assert [k for entry in doomed.history() for k in kinds(entry)].count("death_declined") == 1


def test_an_answer_stands_when_an_undo_brings_its_question_sooner(doomed):
    healing = doomed.command(do("restore", amount=4))
    bleed_to_death(doomed)
    answer(doomed, approve=False)
    undo(doomed, healing)
    assert (prompt(doomed), hp(doomed)) == (None, -20)


def test_a_death_that_an_undo_put_off_is_asked_about_when_it_comes(doomed):
    first = bleed_to_death(doomed)
    answer(doomed, approve=True)
    undo(doomed, first)
    assert hp(doomed) == -18
    doomed.command(do("advance"))
    assert prompt(doomed)["kind"] == "death"
    undo(doomed, undo(doomed, {"seq": 1}))
    assert prompt(doomed)["kind"] == "death"


def test_the_answer_about_an_undone_blow_does_not_decide_a_later_one(gm):
    gm.command(add(player=True))
    blow = gm.command(hit(50, 1))
    answer(gm, approve=True)
    gm.command(do("override", fate="revive"), hit(60, 1))
    undo(gm, blow)
    assert prompt(gm)["kind"] == "death"


def test_a_revision_names_the_later_actions_that_it_changed(gm):
    gm.command(add(["aldric", "mira"]))
    first, second, _ = (gm.command(hit(3, who=who)) for who in ("aldric", "aldric", "mira"))
    assert undo(gm, first)["revised"] == [second["seq"]]
    outcome = gm.ask(type="outcome", seq=second["seq"])
    assert (outcome["before"]["aldric"]["hp"], outcome["after"]["aldric"]["hp"]) == (8, 5)


def test_history_names_what_was_undone_and_for_whom(gm):
    added = gm.command(add("a1", name="Mira"))
    assert undo(gm, added)["events"][0]["facts"]["step"] == "add"
    page = gm.ask(type="history")
    assert (page["names"], page["entries"][0]["target_steps"]) == ({"a1": "Mira"}, ["add"])


def test_turning_down_downtime_can_be_undone(gm):
    gm.command(add(), clock(0), clock(2 * DAY))
    undo(gm, gm.command({"do": "held_time", "choice": "skip"}))
    assert gm.world["downtime_offer"] == 2 * DAY


def test_undoing_a_rest_leaves_its_days_on_offer_and_its_summary_gone(gm):
    gm.command(add(sheet=ALDRIC | {"current_hp": 1}), clock(0))
    rest = gm.command({"do": "downtime", "days": 2, "plans": {"aldric": {}}})
    assert gm.world["last_downtime"] == rest["seq"]
    undo(gm, rest)
    assert (pools(gm), gm.world["last_downtime"]) == ((1, 14, 0), None)
    redo(gm, rest)
    assert gm.world["downtime_offer"] == 0


@pytest.mark.parametrize(("jump", "days"), [(0, 3), (0, 1), (2, 3), (2, 2), (0, 4)])
def test_downtime_that_is_run_again_passes_once_for_one_left_out(table, jump, days):
    table.command(add("mira", {"hp": 9}), hit(0, bleed=1), clock(jump * DAY))
    undo(table, table.command({"do": "downtime", "days": 3, "plans": {"mira": {}}}))
    table.command(clock(3 * DAY))
    table.command({"do": "downtime", "days": days, "plans": {"mira": {}}})
    assert held(table) == days * DAY


def test_downtime_is_held_for_one_whom_an_undo_leaves_too_ill_to_rest(table):
    table.command(hit(30, bleed=1))
    stop = table.command(STOP)
    table.command({"do": "downtime", "days": 1, "plans": {"aldric": {}}})
    undo(table, stop)
    assert (hp(table), held(table)) == (70, DAY)
    redo(table, stop)
    assert (hp(table), held(table)) == (70 + 3 * 5, None)


@pytest.mark.parametrize("approve", [True, False])
@pytest.mark.parametrize("healed", [True, False])
def test_an_answer_that_is_no_longer_needed_does_not_decide_a_later_blow(novus, approve, healed):
    novus.command(add(sheet={"hp": 10, "con": 10}, player=True))
    slip = novus.command(hit(20))
    novus.command(hit(15))
    answer(novus, approve=approve)
    if approve:
        novus.command(do("override", fate="revive"))
    if healed:
        novus.command(do("restore", amount=30))
    novus.command(hit(60))
    undo(novus, slip)
    assert prompt(novus)["kind"] == "death"


def test_a_spare_that_is_no_longer_needed_does_not_outrank_a_later_death(doomed):
    first = bleed_to_death(doomed)
    answer(doomed, approve=False)
    doomed.command(do("override", set={"hp": -10}), hit(1, bleed=3))
    bleed_to_death(doomed)
    answer(doomed, approve=True)
    # With no Spare its first wound stays open, so the second death comes a round sooner.
    undo(doomed, first)
    assert (doomed.creatures["aldric"]["conditions"], prompt(doomed)) == (["dead"], None)
