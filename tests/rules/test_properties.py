"""What holds after any steps, under any ruleset."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bleedout_rules import RULESETS, ListedDice, RandomDice
from tests.rules.patient import assert_worded
from tests.rules.strategies import games

PROPERTIES = []


def holds(check):
    """Drawing a game costs far more than checking it, so each game is checked for them all."""
    PROPERTIES.append(check)
    return check


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
@settings(max_examples=80)
@given(data=st.data())
def test_every_property_holds_in_any_game(rules, data):
    game = data.draw(games(rules.name))
    for check in PROPERTIES:
        check(rules, game)


def play(rules, creature, dice, **fields):
    return rules.apply(creature, rules.parse_step(fields), dice)


@holds
def pools_stay_in_range_and_conditions_make_sense(rules, game):
    for _, _, outcome in game:
        view, status = rules.view(outcome.creature), rules.status(outcome.creature)
        assert view.hp <= view.max_hp
        assert view.temp_hp >= 0
        assert view.conditions == sorted(set(view.conditions))
        if "dead" in view.conditions:
            assert (view.conditions, rules.is_ticking(outcome.creature)) == (["dead"], False)
        elif status.death_at is not None:
            assert view.hp > status.death_at
        if rules.name == "fifth":
            is_spent = view.failures == 3 or view.exhaustion == 6
            assert min(view.hp, view.successes, view.failures, view.exhaustion) >= 0
            assert "dead" in view.conditions or not (is_spent or view.successes == 3)
        if rules.name == "birthright" and view.wp is not None:
            assert 0 <= view.wp <= view.max_wp
            assert min(view.hp, view.lethal) >= 0


@holds
def the_dice_in_its_events_play_a_step_again(rules, game):
    for before, step, outcome in game:
        faces = [face for event in outcome.events if event.roll for face in event.roll.faces]
        dice = ListedDice(faces)
        again = rules.apply(before, step, dice)
        dice.finish()
        assert repr(again).replace("listed", "random") == repr(outcome)


@holds
def advance_is_so_many_single_rounds(rules, game):
    stretches = [1, 3, 12, 55, 120]
    for number, (_, _, outcome) in enumerate(game[::4], len(game)):
        rounds = stretches[number % len(stretches)]
        at_once = play(rules, outcome.creature, RandomDice(1), do="advance", rounds=rounds)
        creature, dice, events = outcome.creature, RandomDice(1), []
        for do in ("start_turn", "end_turn") * rounds:
            turn = play(rules, creature, dice, do=do)
            creature = turn.creature
            events += turn.events
        assert at_once.creature == creature
        assert all_but_bleeding(at_once.events) == all_but_bleeding(events)


def all_but_bleeding(events):
    """Novus and Third sum a stretch of equal rounds into one event."""
    return [event for event in events if event.kind not in ("bled", "sank_bleeding")]


@holds
def a_refusal_changes_nothing_and_a_step_on_offer_is_not_refused(rules, game):
    for before, step, outcome in game:
        assert outcome.refused == any(event.refused for event in outcome.events)
        if outcome.refused:
            assert outcome.creature == before
            assert [event.roll for event in outcome.events] == [None]
            assert step.do not in rules.status(before).steps or step.by_self


@holds
def a_step_leaves_the_creature_that_it_was_given_alone(rules, game):
    for before, step, _ in game:
        stored = rules.dump(before)
        rules.apply(before, step, RandomDice(2))
        assert rules.dump(before) == stored


@holds
def state_survives_storage(rules, game):
    for before, step, outcome in game:
        loaded = rules.load(json.loads(json.dumps(rules.dump(before))))
        assert loaded == before
        assert rules.apply(loaded, step, RandomDice(3)) == rules.apply(before, step, RandomDice(3))
        assert rules.load(rules.dump(outcome.creature)) == outcome.creature


@holds
def every_event_has_words_and_every_condition_a_cause(rules, game):
    for _, _, outcome in game:
        assert_worded(rules, outcome)
        reasons = rules.status(outcome.creature).reasons
        assert reasons.keys() - {"wound"} == set(rules.view(outcome.creature).conditions)
        assert all(reason.cause for reason in reasons.values())


@holds
def time_changes_exactly_the_ticking_and_the_risk_runs_out(rules, game):
    for _, _, outcome in game:
        creature = outcome.creature
        later = play(rules, creature, RandomDice(4), do="advance", rounds=10**9).creature
        assert (later != creature) == rules.is_ticking(creature)
        assert not rules.is_ticking(later)
        status = rules.status(creature)
        assert status.deadline or not status.at_risk


@holds
def revive_always_leaves_it_alive_and_safe(rules, game):
    for _, _, outcome in game:
        revived = play(rules, outcome.creature, ListedDice([]), do="override", fate="revive")
        status = rules.status(revived.creature)
        assert status.severity < 6
        assert not status.at_risk


@holds
def the_raised_are_alive_and_safe(rules, game):
    for _, _, outcome in game:
        corpse = play(rules, outcome.creature, ListedDice([]), do="override", fate="kill").creature
        raised = play(rules, corpse, ListedDice([]), do="raise_dead").creature
        assert (raised.dead, raised.hp, rules.is_at_risk(raised)) == (False, 1, False)


@holds
def its_own_sheet_and_no_new_options_change_nothing(rules, game):
    for _, _, outcome in game:
        creature = outcome.creature
        for step in (
            {"do": "sheet", "sheet": rules.sheet(creature)},
            {"do": "options", "options": {}},
        ):
            same = play(rules, creature, ListedDice([]), **step)
            assert (same.creature, same.events) == (creature, ())
