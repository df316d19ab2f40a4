"""The step `override`, by which the GM sets pools, decides a fate or forces conditions."""

from collections.abc import Iterable
from typing import Annotated, Any, Generic, Literal, Self

from pydantic import Field, create_model, model_validator

from . import limits
from .context import CreatureT, StepContext
from .creature import forced_source
from .model import Input, InvalidInput
from .parsing import some_fields_of
from .steps import Step

Fate = Literal["stabilise", "kill", "revive"]


class Pools(Input):
    """What an override can set. The defaults are never used."""

    hp: limits.SignedPoints = 0
    temp_hp: limits.Points = 0


class Override(Step):
    set: dict[str, Any] = {}
    force: dict[str, bool] = {}
    release: list[str] = []
    fate: Fate | None = None
    reason: Annotated[str, Field(max_length=limits.REASON_LENGTH)] | None = None

    @model_validator(mode="after")
    def _does_something(self) -> Self:
        if not (self.set or self.force or self.release or self.fate):
            raise InvalidInput("override needs one of 'set', 'force', 'release' or 'fate'.")
        return self


class OverrideHandler(Generic[CreatureT]):
    """A ruleset may replace `pools` and any of the four methods that follow `__init__`."""

    pools: type[Pools] = Pools

    def __init__(self, context: StepContext[CreatureT], step: Override) -> None:
        self.context = context
        self.creature = context.creature
        self.step = step

    def set_pools(self, wanted: dict[str, Any]) -> dict[str, int | str]:
        """Returns the value that each pool took. Raising hit points brings the dead back."""
        creature, hp = self.creature, self.creature.hp
        for pool, value in wanted.items():
            setattr(creature, pool, min(value, creature.max_hp) if pool == "hp" else value)
        creature.dead = creature.dead and creature.hp <= hp
        return {pool: getattr(creature, pool) for pool in wanted}

    def lift_to_life(self) -> None:
        """Raises the pools just enough for a living creature."""
        self.creature.hp = max(self.creature.hp, 1)

    def stabilise(self) -> None:
        """Takes it out of risk."""
        self.lift_to_life()

    def force_off(self, condition: str) -> None:
        """Hides the condition. A ruleset may end its cause instead."""
        self.creature.forced_off = tuple(sorted((*self.creature.forced_off, condition)))

    @classmethod
    def step_model(cls, conditions: Iterable[str]) -> type[Override]:
        names: Any = Literal[*sorted(conditions)]
        pools: Any = Annotated[dict[str, Any], some_fields_of(cls.pools, "set")]
        return create_model(
            "Override",
            __base__=Override,
            set=(pools, {}),
            force=(dict[names, bool], {}),
            release=(Annotated[list[names], Field(max_length=50)], []),
        )

    @classmethod
    def play(cls, context: StepContext[CreatureT], step: Override) -> None:
        self = cls(context, step)
        for pool, value in self.set_pools(step.set).items():
            self._tell("pool_set", pool=pool, value=value)
        if step.fate:
            self._decide(step.fate)
        for condition in step.release:
            if self._release(condition):
                self._tell("released", condition=condition)
        for condition, on in step.force.items():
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
        # Death is not held on or off. Forcing it kills or revives the creature.
        if condition == "dead":
            if on != creature.dead:
                self._decide("kill" if on else "revive")
            return
        if on:
            self.context.forget_cause(forced_source(condition))
            creature.forced_on = tuple(sorted((*creature.forced_on, condition)))
        else:
            self.force_off(condition)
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
