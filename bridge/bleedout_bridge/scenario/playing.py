"""Plays a scenario, and notes what does not hold."""

from collections.abc import Iterator
from typing import NamedTuple

from bleedout_rules import Game, Played, RandomDice, WrongDice
from bleedout_rules.core import InvalidInput, Roll, RollRequest

from . import limits
from .document import Unreadable
from .expectation import unmet
from .reading import Scenario, ScenarioStep


class Mismatch(NamedTuple):
    step: ScenarioStep
    cause: str


class RationedDice(RandomDice):
    def __init__(self, seed: int | None) -> None:
        super().__init__(seed)
        self._rolls = 0

    def roll(self, request: RollRequest) -> Roll:
        self._rolls += 1
        if self._rolls > limits.RANDOM_ROLLS:
            raise InvalidInput(f"A scenario can make at most {limits.RANDOM_ROLLS:,} random rolls.")
        return super().roll(request)


class Playthrough:
    def __init__(self, scenario: Scenario, seed: int | None) -> None:
        self.game = Game(scenario.ruleset, scenario.options, RationedDice(seed))
        self.failures: list[Mismatch] = []
        self.finished = False
        self._steps = scenario.steps
        for creature in scenario.creatures:
            self.game.play(creature)

    def steps(self) -> Iterator[tuple[ScenarioStep, Played]]:
        """Play goes on past a failed `expect`, but not past a step that its dice do not fit."""
        for step in self._steps:
            try:
                played = self.game.play(step.checked)
            except WrongDice as error:
                self.failures.append(Mismatch(step, f"{error} Play stops here."))
                return
            except InvalidInput as error:
                raise Unreadable(f"Step {step.number}: {error}", step.line) from None
            causes = unmet(step.expect, self.game, step.checked.who, played)
            self.failures += [Mismatch(step, cause) for cause in causes]
            yield step, played
        self.finished = True
