"""The GM's last word: the part of `override` that both rulesets share."""

from abc import ABC, abstractmethod
from typing import Annotated, Any, Generic, Literal, Self, TypeVar

from pydantic import Field, model_validator

from bleedout_rules.core import limits
from bleedout_rules.core.context import CreatureT, StepContext
from bleedout_rules.core.creature import forced_source
from bleedout_rules.core.model import InvalidInput
from bleedout_rules.core.ruleset import Step

Condition = TypeVar("Condition", bound=str)
Fate = Literal["stabilise", "kill", "revive"]


class BaseOverride(Step, Generic[Condition]):
    set: dict[str, Any] = {}
    force: dict[Condition, bool] = {}
    release: Annotated[list[Condition], Field(max_length=50)] = []
    fate: Fate | None = None
    reason: Annotated[str, Field(max_length=limits.REASON_LENGTH)] | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.set or self.force or self.release or self.fate):
            raise InvalidInput("override needs one of 'set', 'force', 'release' or 'fate'.")
        return self


class OverrideHandler(ABC, Generic[CreatureT]):
    """Plays one override: pools, then fate, then releases, then forced conditions."""

    def __init__(self, context: StepContext[CreatureT], step: BaseOverride[Any]) -> None:
        self.context = context
        self.creature = context.creature
        self.step = step

    @abstractmethod
    def set_pools(self, wanted: dict[str, Any]) -> dict[str, int | str]:
        """Returns the value that each pool took."""

    @abstractmethod
    def stabilise(self) -> None: ...

    @abstractmethod
    def end_dying(self) -> None:
        """What forcing `dying` off comes to."""

    @abstractmethod
    def lift_to_life(self) -> None:
        """Raise the pools just enough for a living creature."""

    def play(self) -> None:
        for pool, value in self.set_pools(self.step.set).items():
            self._tell("pool_set", pool=pool, value=value)
        if self.step.fate:
            self._decide(self.step.fate)
        for condition in self.step.release:
            if self._release(condition):
                self._tell("released", condition=condition)
        for condition, on in self.step.force.items():
            self._force(condition, on)

    def _decide(self, fate: Fate) -> None:
        if fate == "kill":
            self.creature.dead = True
            self._tell("killed_by_gm")
        elif fate == "revive":
            self.creature.dead = False
            self.lift_to_life()
            self.stabilise()
            self._tell("revived_by_gm")
        elif not self.creature.dead:
            self.stabilise()
            self._tell("stabilised_by_gm")

    def _force(self, condition: str, on: bool) -> None:
        creature = self.creature
        self._release(condition)
        # Death is no mark to be held on or off, and neither is the end of dying: they happen.
        if condition == "dead":
            if on != creature.dead:
                self._decide("kill" if on else "revive")
            return
        if on:
            self.context.forget_cause(forced_source(condition))
            creature.forced_on = tuple(sorted((*creature.forced_on, condition)))
        elif condition == "dying":
            self.end_dying()
        else:
            creature.forced_off = tuple(sorted((*creature.forced_off, condition)))
        self._tell("forced_on" if on else "forced_off", condition=condition)

    def _release(self, condition: str) -> bool:
        creature = self.creature
        was_forced = condition in creature.forced()
        creature.forced_on = tuple(c for c in creature.forced_on if c != condition)
        creature.forced_off = tuple(c for c in creature.forced_off if c != condition)
        return was_forced

    def _tell(self, kind: str, **facts: int | str) -> None:
        if self.step.reason:
            facts["reason"] = self.step.reason
        self.context.tell("GM", kind, None, **facts)
