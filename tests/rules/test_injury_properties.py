"""What holds after any steps with injuries on, under any ruleset."""

import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bleedout_rules import RULESETS, ListedDice, RandomDice, odds
from bleedout_rules.core.injuries.by_hand import INJURY_RULES
from tests.rules.patient import assert_worded
from tests.rules.strategies import OPTIONS, SHEETS, SMALL, STEPS, step

NAMES = ["Ribs", "Calf", "Burn", "Scar"]
TABLE = [
    {"name": "Ribs", "weight": 3, "days": 9, "cured_by": 3, "effects": {"str": -9}},
    {"name": "Calf", "days": 2, "effects": {"speed": 0, "conditions": ["prone"]}},
    {"name": "Burn", "types": ["fire"], "days": 1, "cured_by": 1},
    {"name": "Scar"},
]
NAME = st.sampled_from(NAMES)
INJURY_STEPS = st.one_of(
    step("damage", {"type": st.just("fire")}, amount=st.integers(1, 4), critical=st.just(True)),
    *(step(do, name=NAME) for do in ("injure", "mend", "reroll_injury", "write_injury")),
    step("mend", level=st.integers(0, 4)),
    step("swap_injury", name=NAME, to=NAME),
    step("set_injury_days", name=NAME, days=SMALL | st.none()),
)


class SplitDice:
    """Injuries have dice of their own, so the ruleset's are the same with them and without."""

    def __init__(self, seed):
        self._dice = {True: RandomDice(seed), False: RandomDice(seed)}

    def roll(self, request):
        return self._dice[request.purpose.startswith("injury")].roll(request)


@pytest.mark.parametrize("rules", RULESETS.values(), ids=RULESETS)
@settings(max_examples=40)
@given(data=st.data())
def test_injuries_follow_their_rules_and_change_nothing_else(rules, data):
    sheet, options = data.draw(SHEETS[rules.name]), data.draw(OPTIONS[rules.name])
    when, save = ["critical_hit", "big_hit", "down"], data.draw(st.sampled_from([None, 15]))
    injuries = {"injuries": {"when": when, "save": save, "table": TABLE}}
    creature, plain = (rules.create("pat", sheet, options | more) for more in (injuries, {}))
    seed = data.draw(st.integers(0, 999))
    dice, plain_dice = SplitDice(seed), SplitDice(seed)
    either = st.booleans().flatmap(lambda own: STEPS[rules.name] if own else INJURY_STEPS)

    for parsed in map(rules.parse_step, data.draw(st.lists(either, min_size=10, max_size=20))):
        before, outcome = creature, rules.apply(creature, parsed, dice)
        creature = outcome.creature
        had, has = rules.view(before).injuries, rules.view(creature).injuries
        assert_worded(rules, outcome)
        assert len(set(has)) == len(has)
        if parsed.do not in INJURY_RULES:
            plain = rules.apply(plain, parsed, plain_dice).creature
        assert creature.for_odds() == plain

        if outcome.refused or before.dead or parsed.do not in ("damage", "rest", *INJURY_RULES):
            assert creature.injuries == before.injuries
        elif parsed.do == "damage":
            assert (has[: len(had)], has[len(had) + 1 :]) == (had, [])
            assert has == had or (creature.sheet.important and not creature.dead)
        elif parsed.do == "rest":
            assert has == [name for name in had if name in has]
            assert all(each.days or each.name in has for each in before.injuries)

        listed = ListedDice(face for e in outcome.events if e.roll for face in e.roll.faces)
        stored = rules.load(json.loads(json.dumps(rules.dump(before))))
        again = rules.apply(stored, parsed, listed)
        listed.finish()
        assert rules.view(again.creature) == rules.view(creature)
        assert again.creature.injuries == creature.injuries

    prognoses = odds.Prognoses(rules)
    assert prognoses.of(creature) is prognoses.of(plain)
