"""A ruleset can make the odds tell faces apart, as one with natural 20s must."""

from dataclasses import dataclass

import pytest

from bleedout_rules import RollRequest
from bleedout_rules.odds.branching import results


@dataclass(frozen=True, slots=True)
class SaveWithExtremes(RollRequest):
    def result_of(self, thrown):
        return thrown if thrown in (1, 20) else self.passes(thrown) and "passed"


def test_each_result_is_played_once_with_a_face_that_gives_it():
    found = results(SaveWithExtremes("save", "1d20", 0, "death", 10))

    chances = {roll.faces: chance for chance, roll in found}
    assert chances == pytest.approx({(1,): 0.05, (2,): 0.4, (10,): 0.5, (20,): 0.05})
