"""What a new ruleset gets from its models alone, with shapes that no built-in one has."""

from dataclasses import dataclass
from typing import Literal

import pytest

from bleedout_rules import InvalidInput, ListedDice, core
from bleedout_rules.core.limits import SomePoints


class Options(core.BaseOptions):
    death_at: Literal["con"] | SomePoints = "con"


@dataclass(kw_only=True)
class Creature(core.BaseCreature):
    sheet: core.BaseSheet
    options: Options


class Rest(core.Step):
    activity: Literal["rest", "complete"] = "rest"


class Context(core.StepContext):
    sources = staticmethod(lambda _: [])

    def settle(self):
        pass


class Mending(core.Ruleset):
    """Nobody is ever at risk, and each turn gives back a hit point."""

    name, creature_type, context, own_words = "mending", Creature, Context, {}
    conditions = core.stock_conditions("dead")
    rules = {
        "damage": core.Rule(core.Damage, print),
        "rest": core.Rule(Rest, print),
        "start_turn": core.Rule(core.Step, lambda context, _: context.creature.regain_hp(1)),
    }

    def is_at_risk(self, creature):
        return False

    def quiet_rounds(self, creature):
        return 1 if creature.hp < creature.max_hp else None


def test_time_passes_for_one_out_of_danger_if_the_ruleset_says_when_it_will_change():
    rules = Mending()
    hurt = rules.create("Ada", {"hp": 9, "current_hp": 2}, {})

    later = rules.apply(hurt, rules.parse_step({"do": "advance", "rounds": 3}), ListedDice(()))

    assert later.creature.hp == 5


def test_downtime_offers_the_activities_of_its_rest_and_importance_is_only_a_mark():
    manifest = Mending().manifest

    assert manifest.resting.activities == ["rest", "complete"]
    assert [field.name for field in manifest.sheet] == ["hp", "fort"]


@pytest.mark.parametrize(
    ("value", "complaint"),
    [(0, "at least 1, not 0"), (1.5, "a whole number, not 1.5"), ("cons", "Did you mean 'con'")],
)
def test_an_option_that_is_a_number_or_a_name_is_faulted_as_the_kind_given(value, complaint):
    with pytest.raises(InvalidInput, match=complaint):
        Mending().parse_options({"death_at": value})
