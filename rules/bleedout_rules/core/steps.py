"""A step, the rule that plays it, and the fields of the steps that every ruleset has."""

from collections.abc import Callable, Iterator
from typing import Annotated, Any, ClassVar, NamedTuple

from pydantic import Field

from . import limits
from .forms import Form
from .manifest import Cue, HudControl, Occasion, Value
from .model import Input


class Step(Input):
    """One step for one creature."""

    on_the_dead: ClassVar[bool] = False
    """Whether a dead creature takes it too."""

    do: str


class Rule(NamedTuple):
    """`play` takes the ruleset's context and an instance of `fields`. `StepForm` has the rest."""

    fields: type[Step]
    play: Callable[[Any, Any], None]
    occasion: Occasion = "action"
    by_player: bool = False
    hud: HudControl | None = None
    stop: dict[str, Value] | None = None
    follows: Cue | None = None
    in_triage: bool = False


class Damage(Step):
    amount: limits.SomePoints
    critical: Annotated[bool, Form(hidden=True)] = False
    type: Annotated[limits.Name | None, Form(hidden=True)] = None
    """Such as `fire`."""


class BleedingDamage(Damage):
    """A blow that may also cause a loss of `bleed` hit points a round, or do nothing else."""

    amount: Annotated[limits.Points, Form(value=0)]
    bleed: Annotated[limits.Points, Form(blank=True, min=1, in_hud=True)] = 0


class Restore(Step):
    amount: Annotated[limits.Points, Form(min=1)]


class Correct(Step):
    """Lowers hit points as a correction of the number, not as a blow."""

    amount: Annotated[limits.Points, Form(min=1)]
    temp_first: Annotated[bool, Form(hidden=True)] = True


class Rest(Step):
    days: Annotated[int, Field(ge=1, le=limits.DAYS)] = 1


class Advance(Step):
    rounds: Annotated[int, Field(ge=0, le=limits.ROUNDS), Form(min=1, max=1_000_000)] = 1

    def stretches(self, next_change: Callable[[], int | None]) -> Iterator[int]:
        """Its rounds in as few parts as may be, for as long as a change is due in some round.

        That round is a part by itself, so that its own events cause the new conditions.
        """
        left = self.rounds
        while left and (due := next_change()):
            rounds = min(left, max(1, due - 1))
            yield rounds
            left -= rounds
