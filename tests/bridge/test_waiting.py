"""Steps that wait for a player's roll or the GM's word."""

import pytest

from tests.support.steps import add, clock, do, hit, kinds, pools, rejected, rolls

PLAYERS_ROLL = {"do": "settings", "rolls": "players"}


@pytest.fixture
def party(gm):
    gm.command(add(player=True), add("ogre"))
    return gm


def prompt(client):
    return client.details["aldric"]["prompt"]


def answer(client, origin="gm", **fields):
    return client.command(do("answer", prompt=prompt(client)["id"], **fields), origin=origin)


def test_by_default_only_a_player_characters_death_waits(party):
    party.command(hit(16, 20))
    assert prompt(party) is None
    party.command(hit(50, 1, 1, who=["aldric", "ogre"]))
    assert party.creatures["ogre"]["wound"] == "dead"
    assert (party.creatures["aldric"]["wound"], prompt(party)["kind"]) == ("serious", "death")
    answer(party, approve=True)
    assert (party.creatures["aldric"]["wound"], prompt(party)) == ("dead", None)


def test_a_declined_death_keeps_the_pools_and_stabilises(party):
    party.command(hit(50, 1))
    assert "died" not in kinds(answer(party, approve=False))
    assert pools(party) == (0, 0, 50 - 8 - 14)
    assert "stable" in party.creatures["aldric"]["conditions"]


def test_a_declined_novus_death_lifts_hit_points_above_the_line(novus):
    novus.command(add(sheet={"hp": 10, "con": 13}, player=True), hit(60, bleed=3))
    assert "died" not in kinds(answer(novus, approve=False))
    assert (novus.creatures["aldric"]["hp"], novus.creatures["aldric"]["bleeds"]) == (-23, [])


def test_a_player_cannot_decline_their_own_death(party):
    party.command(hit(50, 1))
    with rejected("invalid", "Only the GM"):
        answer(party, "player", approve=False)


def test_a_wait_blocks_that_creature_alone_and_its_steps_keep_their_order(party):
    party.command(PLAYERS_ROLL, hit(16, who=["aldric", "ogre"]), do("restore", amount=3))
    assert (pools(party), pools(party, "ogre")) == ((8, 14, 0), (0, 6, 0))
    assert (prompt(party)["target"], prompt(party)["bonus"]) == (18, 5)
    assert party.details["aldric"]["queued"] == 2
    result = answer(party, "player", faces=[12])
    assert pools(party) == (3, 6, 0)
    assert [(roll["source"], roll["passed"]) for roll in rolls(result)] == [("player", False)]


def test_a_prompt_takes_its_first_sound_answer_only(party):
    party.command(PLAYERS_ROLL, hit(16))
    late = do("answer", prompt=prompt(party)["id"], faces=[1])
    for faces in ([21], [3, 4], []):
        with rejected("invalid"):
            answer(party, faces=faces)
    answer(party, faces=[20])
    assert kinds(party.command(late)) == ["already_answered"]
    assert "prone" not in party.creatures["aldric"]["conditions"]


def test_a_step_asks_for_each_save_in_turn_and_the_service_rolls_when_told_to(party):
    party.command(PLAYERS_ROLL, hit(25))
    assert prompt(party)["target"] == 15
    answer(party, faces=[20])
    assert prompt(party)["target"] == 10 + 3
    assert [roll["source"] for roll in rolls(answer(party))][:2] == ["gm", "random"]


def test_a_wait_survives_a_crash(service):
    service.connect().command(add(player=True), PLAYERS_ROLL, hit(16))
    service.kill()
    gm = service.start().connect()
    answer(gm, faces=[20])
    assert pools(gm) == (0, 6, 0)


def test_undo_brings_a_prompt_back_and_takes_one_away(party):
    party.command(PLAYERS_ROLL)
    blow = party.command(hit(16))
    asked = prompt(party)
    party.ask(type="undo", seq=party.command(do("override", fate="kill"))["seq"])
    assert prompt(party) == asked
    party.ask(type="undo", seq=answer(party, faces=[1])["seq"])
    assert prompt(party) == asked
    party.command(hit(2))
    party.ask(type="undo", seq=blow["seq"])
    assert (prompt(party), pools(party)) == (None, (6, 14, 0))


def test_an_answer_keeps_its_faces_through_a_replay(party):
    party.command(PLAYERS_ROLL)
    scratch = party.command(hit(1))
    party.command(hit(17))
    answer(party, faces=[2])
    party.ask(type="undo", seq=scratch["seq"])
    assert (prompt(party), pools(party)) == (None, (0, 5, 0))
    assert "prone" in party.creatures["aldric"]["conditions"]


def test_the_roll_behind_a_waiting_death_can_be_replaced(party):
    blow = party.command(hit(50, 1))
    key = rolls(prompt(party))[0]["key"]
    party.ask(type="replace_roll", seq=blow["seq"], who="aldric", roll=key, faces=[20])
    assert (prompt(party), party.creatures["aldric"]["wound"]) == (None, "dying")


def test_the_gm_may_approve_every_change_but_their_own(party):
    party.command({"do": "settings", "approval": "all"}, hit(3))
    assert (prompt(party)["kind"], prompt(party)["view"]["hp"]) == ("change", 5)
    answer(party, approve=False)
    party.command(hit(2))
    answer(party, approve=True)
    party.command(hit(1), origin="gm")
    assert (prompt(party), pools(party)) == (None, (5, 14, 0))


def test_a_running_clock_does_not_fill_a_waiting_creatures_queue(party):
    party.command(clock(0), hit(50, 1))
    party.command(*(clock(6 * round) for round in range(1, 600)))
    assert party.details["aldric"]["queued"] == 2


def test_an_approved_wound_that_an_undo_makes_a_death_waits_again(novus):
    novus.command(add(sheet={"hp": 20, "con": 10}, player=True), hit(19))
    healing = novus.command(do("restore", amount=19))
    novus.command({"do": "settings", "approval": "all"}, hit(22))
    answer(novus, approve=True)
    novus.ask(type="undo", seq=healing["seq"])
    assert (novus.creatures["aldric"]["hp"], prompt(novus)["kind"]) == (1, "death")


def test_an_undo_adds_nothing_to_a_waiting_creatures_queue(party):
    scratch = party.command(hit(1))
    party.command(hit(50, 1))
    party.ask(type="undo", seq=scratch["seq"])
    assert party.details["aldric"]["queued"] == 1


def test_a_waiting_save_shows_the_blow_and_the_pools_that_it_leaves(party):
    party.command(PLAYERS_ROLL, hit(16))
    assert (prompt(party)["view"]["hp"], prompt(party)["view"]["wp"]) == (0, 6)
    assert prompt(party)["events"][0]["facts"]["amount"] == 16


def test_history_has_each_waiting_step_with_its_amount_and_rolls(party):
    party.command(hit(50, 1))
    party.command(do("restore", amount=3))
    queued, blow, _ = party.history(who="aldric")
    assert queued["events"][0]["facts"] == {"step": "restore", "amount": 3}
    assert [roll["faces"] for roll in rolls({"events": blow["waiting"]})] == [[1]]
    steps = [(step["do"], step["amount"]) for step in party.details["aldric"]["queue"]]
    assert steps == [("damage", 50), ("restore", 3)]


@pytest.mark.parametrize("blow", [[hit(50, 1)], [PLAYERS_ROLL, hit(16)]], ids=["death", "save"])
def test_pools_that_the_gm_sets_while_a_blow_waits_are_final(party, blow):
    party.command(*blow)
    asked = prompt(party)
    overruled = party.command(do("override", set={"hp": 5, "wp": 9, "lethal": 0}), origin="gm")
    assert (prompt(party), pools(party)) == (None, (5, 9, 0))
    party.ask(type="undo", seq=overruled["seq"])
    assert prompt(party) == asked


@pytest.fixture
def five_minutes(gm):
    """Critical, with a save each round that a 15 passes, and all 50 rounds still to come."""
    gm.command(add(player=True), hit(23, 10), PLAYERS_ROLL, do("advance", rounds=50))
    return gm


def test_each_save_of_a_long_stretch_has_its_result_at_once(five_minutes):
    results = [answer(five_minutes, faces=[face]) for face in (15, 1, 10)]
    assert [[roll["faces"] for roll in rolls(each)] for each in results] == [
        [[15]],
        [],
        [[1], [10]],
    ]
    assert pools(five_minutes) == (0, 0, 2)
    assert five_minutes.details["aldric"]["queue"][0]["rounds"] == 48


def test_the_service_can_roll_the_rest(five_minutes):
    result = answer(five_minutes, "player", faces=[15], roll_the_rest=True)
    death = prompt(five_minutes)
    assert death is None or death["kind"] == "death"
    assert [roll["source"] for roll in rolls(death or result)][:2] == ["player", "random"]


@pytest.mark.parametrize(
    ("on", "blow", "off"),
    [
        ({"rolls": "players"}, hit(16), {"rolls": "service"}),
        ({"approval": "all"}, hit(16, 20), {"approval": "deaths"}),
    ],
)
def test_a_wait_ends_with_the_setting_that_asked_for_it(party, on, blow, off):
    switched_on = party.command({"do": "settings", **on})
    party.command(blow)
    asked = prompt(party)
    switched_off = party.command({"do": "settings", **off})
    assert (prompt(party), pools(party)) == (None, (0, 6, 0))
    party.ask(type="undo", seq=switched_off["seq"])
    assert prompt(party) == asked
    party.ask(type="undo", seq=switched_on["seq"])
    assert (prompt(party), pools(party)) == (None, (0, 6, 0))
    party.ask(type="redo", seq=switched_on["seq"])
    assert prompt(party) == asked


def test_the_world_says_whether_players_have_anything_to_roll(join):
    gm = join()
    assert gm.world["players_can_roll"]
    assert not gm.command({"do": "ruleset", "ruleset": "novus"})["world"]["players_can_roll"]


def test_a_wait_ends_when_the_creature_is_no_longer_a_players(party):
    party.command(PLAYERS_ROLL, hit(16))
    mark = party.command(do("mark", player=False))
    assert (prompt(party), pools(party)) == (None, (0, 6, 0))
    party.ask(type="undo", seq=mark["seq"])
    assert prompt(party)["kind"] == "roll"


def test_time_that_was_held_for_a_wait_passes_once_it_can_do_no_harm(party):
    party.command({"do": "settings", "approval": "all"}, clock(0), hit(10), clock(3600))
    assert party.world["held"]["seconds"] == 3600
    answer(party, approve=True)
    # An hour has passed since the blow, which stuns for a round.
    assert (party.creatures["aldric"]["conditions"], party.world["held"]) == (["staggered"], None)


@pytest.mark.parametrize("steps", [[do("advance", rounds=9)], [do("advance")] * 9], ids=["1", "9"])
def test_a_save_whose_answer_is_undone_is_asked_again(party, steps):
    party.command(hit(23, 10), PLAYERS_ROLL, *steps)
    first = prompt(party)
    slip = answer(party, faces=[20])
    later = answer(party, faces=[19])
    party.ask(type="undo", seq=slip["seq"])
    assert prompt(party) == first
    for revision in ("undo", "redo"):
        party.ask(type=revision, seq=later["seq"])
        assert prompt(party) == first


def test_pools_that_the_gm_set_stay_final_when_an_undo_makes_an_earlier_blow_wait(novus):
    novus.command(add(sheet={"hp": 30, "current_hp": 1}, player=True))
    healing = novus.command(do("restore", amount=29))
    novus.command(hit(25), do("override", set={"hp": 12}))
    novus.ask(type="undo", seq=healing["seq"])
    assert (novus.creatures["aldric"]["hp"], prompt(novus)) == (12, None)


def test_a_wait_ends_though_its_setting_is_switched_off_under_another_ruleset(gm):
    gm.command(add(player=True), PLAYERS_ROLL, hit(16))
    gm.command({"do": "ruleset", "ruleset": "fifth"})
    gm.command({"do": "settings", "rolls": "service"})
    gm.command({"do": "ruleset", "ruleset": "birthright"})
    assert (prompt(gm), pools(gm)) == (None, (0, 6, 0))


def test_undoing_a_change_of_ruleset_brings_a_wait_back_and_plays_nothing_unseen(gm):
    gm.command(add(player=True), PLAYERS_ROLL, hit(16))
    asked = prompt(gm)
    away = gm.command({"do": "ruleset", "ruleset": "fifth"})
    gm.command({"do": "settings", "rolls": "service"})
    undone = gm.ask(type="undo", seq=away["seq"])
    assert asked
    assert (prompt(gm.catch_up()), gm.seq) == (asked, undone["seq"])


def test_history_tells_a_blows_type_and_whether_it_was_critical(party):
    fiery = {"damage_type": "fire", "critical": True}
    party.command(PLAYERS_ROLL, hit(1))
    for amount in (1, 16, 2):
        party.command(hit(amount, type="fire", critical=True))
    queued, waiting, landed, plain, _ = party.history(who="aldric")
    for event in (queued["events"][0], waiting["waiting"][0], landed["events"][0]):
        assert event["facts"].items() >= fiery.items()
    assert all(fiery.keys().isdisjoint(event["facts"]) for event in plain["events"])
