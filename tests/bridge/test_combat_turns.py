"""Each creature has one turn a round, however the combat trackers are handled."""

from collections import Counter, defaultdict
from random import Random

import pytest

from bleedout_bridge.engine.world.clock import Clock, read_clock
from bleedout_bridge.protocol.steps import ClockStep
from tests.support.steps import clock, combat

EVERYONE = "abcdefgh"


class Reports:
    """Sends reports to the clock, which is stored and loaded between them as the service does."""

    def __init__(self, stored="{}"):
        self.stored = stored
        self.had = defaultdict(list)

    def send(self, *combats, time=0, past=False):
        """What is owed: "a+" starts a's turn, "a-" ends it, and "a=" is a round out of combat."""
        step = ClockStep.model_validate(clock(time, *combats, past=past))
        after, owed = read_clock(Clock.model_validate_json(self.stored), step, 6)
        self.stored = after.model_dump_json()
        told = []
        for who in EVERYONE:
            marks = ["+-"[half % 2] for half in owed.half_turns.get(who, ())]
            if who not in (*after.combatants, *owed.half_turns):
                marks = ["="] * (owed.combat_rounds + owed.free_rounds)
            self.had[who] += "".join(marks).replace("=", "+-")
            told += [who + mark for mark in marks]
        return told

    def at(self, round, turn, order, **fields):
        """Only what a, b, c and d are owed."""
        told = self.send(fight(round, turn, order), **fields)
        return " ".join(each for each in told if each[0] in "abcd")

    def rounds(self, who):
        return self.had[who].count("-")


def fight(round, turn, order, id="fight"):
    """A dot is a combatant with no creature."""
    return combat(round, turn, *(None if who == "." else who for who in order), id=id)


@pytest.fixture
def table():
    return Reports()


@pytest.fixture
def in_bs_turn(table):
    assert table.at(1, 0, "abc") == "a+"
    assert table.at(1, 1, "abc") == "a- b+"
    return table


@pytest.mark.parametrize("index_comes_later", [False, True])
@pytest.mark.parametrize("order", ["dabc", "adbc", ".abc", "bc", "ab", "cab", "acb", "bca", "cba"])
def test_a_change_of_combatants_ends_and_starts_nothing(in_bs_turn, order, index_comes_later):
    if index_comes_later:
        assert in_bs_turn.at(1, 1, order) == ""
    assert in_bs_turn.at(1, order.index("b"), order) == ""
    in_bs_turn.at(2, None, order)
    assert [in_bs_turn.had[who] for who in "abcd"] == [["+", "-"]] * 4


def test_one_who_is_moved_above_the_turn_has_the_round_as_it_ends(in_bs_turn):
    in_bs_turn.at(1, 2, "dabc")
    assert in_bs_turn.at(1, 3, "dabc") == "b- c+"
    assert in_bs_turn.at(2, 0, "dabc") == "c- d+ d- d+"


def test_one_who_has_acted_and_is_moved_down_does_not_act_again(in_bs_turn):
    in_bs_turn.at(1, 0, "bac")
    assert [in_bs_turn.at(1, turn, "bac") for turn in (1, 2)] == ["b-", "c+"]


def test_one_who_delays_keeps_a_turn_under_way_until_the_tracker_leaves_it(in_bs_turn):
    in_bs_turn.at(1, 2, "acb")
    assert [in_bs_turn.at(1, turn, "acb") for turn in (1, 2)] == ["c+", "c-"]
    assert in_bs_turn.at(2, 0, "acb") == "a+ b- d="


def test_removing_the_one_whose_turn_it_is_starts_the_next(in_bs_turn):
    assert in_bs_turn.at(1, 1, "ac") == "c+"
    assert in_bs_turn.at(2, 0, "ac") == "a+ b- c- d="


@pytest.mark.parametrize("turn", [0, 1])
def test_removing_the_last_in_its_turn_repeats_nobodys(in_bs_turn, turn):
    in_bs_turn.at(1, 2, "abc")
    assert in_bs_turn.at(1, turn, "ab") == ""


def test_one_who_is_taken_out_and_put_back_has_no_second_turn(in_bs_turn):
    in_bs_turn.at(1, 0, "bc")
    assert [in_bs_turn.at(1, turn, "bac") for turn in (0, 1, 2)] == ["", "b-", "c+"]


def test_one_who_has_left_has_world_time_on_top_of_the_rest_of_the_round(in_bs_turn):
    in_bs_turn.at(1, 0, "bc")
    in_bs_turn.at(2, 0, "bc", time=12)
    assert (in_bs_turn.rounds("a"), in_bs_turn.rounds("d")) == (3, 3)


def test_a_queued_hits_moment_in_an_older_order_changes_nothing(in_bs_turn):
    in_bs_turn.at(1, 2, "dabc")
    assert in_bs_turn.at(1, 1, "abc", past=True) == ""
    assert in_bs_turn.at(1, 3, "dabc", past=True) == "b- c+"


def test_a_combat_started_again_in_a_new_order_begins_with_its_new_first(table):
    table.at(1, 0, "abc")
    table.send()
    assert [table.at(1, turn, "cab") for turn in (0, 1, 2)] == ["c+", "c-", "a- b+"]


@pytest.mark.parametrize(
    "rounds",
    [
        pytest.param([(2, 2), (3, 3), (4, 4)], id="together"),
        pytest.param([(2, 1), (2, 2), (2, 3), (3, 3), (4, 3), (4, 4)], id="by turns"),
        pytest.param([(2, 1), (3, 1), (4, 1), (4, 2), (4, 3), (4, 4)], id="one and then the other"),
    ],
)
def test_two_combats_share_their_rounds(table, rounds):
    for hall, yard in [(1, 1), *rounds]:
        table.send(fight(hall, 0, "ab", "hall"), fight(yard, 0, "ca", "yard"))
    assert [table.rounds(who) for who in "abcd"] == [3, 3, 3, 3]


def test_a_combat_that_was_left_open_takes_no_turn_from_later_ones(in_bs_turn):
    left_open = fight(1, 1, "abc")
    for name in ("second", "third"):
        before = Counter({who: in_bs_turn.rounds(who) for who in "abd"})
        assert in_bs_turn.send(left_open, fight(1, 0, "ab", name)) == ["a+"]
        in_bs_turn.send(left_open, fight(4, None, "ab", name))
        assert in_bs_turn.send(left_open) == []
        assert [in_bs_turn.rounds(who) - before[who] for who in "abd"] == [3, 3, 3]


def test_a_combat_that_is_taken_up_again_counts_at_once(in_bs_turn):
    left_open = fight(1, 1, "abc")
    in_bs_turn.send(left_open, fight(1, 0, "a", "other"))
    in_bs_turn.send(left_open, fight(20, None, "a", "other"))
    assert in_bs_turn.at(1, 2, "abc") == "b- c+"
    assert in_bs_turn.at(2, 0, "abc") == "a+ c- d="


def test_a_clock_stored_in_format_1_goes_on_from_its_turn():
    mark = '{"round": 3, "furthest_round": 3, "half_turns": {"a": 6, "b": 5, "c": 4}}'
    table = Reports(f'{{"time": 0, "combats": {{"fight": {mark}}}}}')
    assert Clock.model_validate_json(table.stored).combatants == ["a", "b", "c"]
    assert [table.at(3, turn, "abc") for turn in (1, 2)] == ["", "b- c+"]


class Tracker:
    """A combat as a GM handles it. Its combatant keeps the turn when the order changes."""

    def __init__(self, id, order):
        self.id, self.order, self.round, self.turn = id, list(order), 1, 0

    @property
    def position(self):
        return fight(self.round, self.turn, self.order, self.id)

    def next_turn(self):
        self.turn += 1
        if self.turn == len(self.order):
            self.round, self.turn = self.round + 1, 0

    def change_others(self, random):
        current = self.order[self.turn]
        others = [who for who in EVERYONE if who != current and random.random() < 0.5]
        self.order = random.sample([current, *others], len(others) + 1)
        self.turn = self.order.index(current)


@pytest.mark.parametrize("combats", [1, 2, 3])
def test_everyone_has_one_turn_in_each_round_however_combats_are_handled(combats):
    for seed in range(40):
        random, table = Random(seed), Reports()
        trackers = [Tracker(f"fight {n}", random.sample(EVERYONE, 3)) for n in range(combats)]
        table.send(*(each.position for each in trackers))
        furthest = 1
        for _ in range(60):
            tracker = min(random.choices(trackers, k=3), key=lambda each: each.round)
            deed = random.random()
            # One who moves between combats in different rounds takes up the round of the new one.
            changes = deed < 0.3 and all(each.round == furthest for each in trackers)
            if changes:
                tracker.change_others(random)
            elif deed < 0.4:
                tracker.turn = max(tracker.turn - 1, 0)
            elif deed < 0.45:
                tracker.round, tracker.turn = tracker.round + 1, 0
            else:
                tracker.next_turn()
            told = table.send(*(each.position for each in trackers))
            furthest = max(furthest, tracker.round)

            if changes:
                assert told == [], seed
            assert table.send(*(each.position for each in trackers)) == [], seed
            for who, had in table.had.items():
                assert had == (["+", "-"] * furthest)[: len(had)], seed
                fights = [each.round for each in trackers if who in each.order]
                assert table.rounds(who) >= max(fights, default=furthest) - 1, seed


def test_one_who_joins_a_combat_that_lags_has_its_turns_at_once(table):
    table.send(fight(1, 0, "a", "hall"), fight(1, 0, "b", "yard"))
    table.send(fight(9, 0, "a", "hall"), fight(1, 0, "bc", "yard"))
    assert table.send(fight(9, 0, "a", "hall"), fight(1, 1, "bc", "yard")) == ["b-", "c+"]
