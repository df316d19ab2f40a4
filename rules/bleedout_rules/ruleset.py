"""What every ruleset offers. Creatures are immutable: a step gives a new one."""

from abc import ABC, abstractmethod
from collections.abc import Mapping
from dataclasses import dataclass
from enum import IntEnum
from typing import Any, Generic, Literal, TypeVar

from bleedout_rules.dice import Dice
from bleedout_rules.events import Event
from bleedout_rules.model import Input
from bleedout_rules.status import Healer, Status, View

RulesetName = Literal["birthright", "novus"]
Creature = TypeVar("Creature")


class Step(Input):
    """One step for one creature."""

    do: str


@dataclass(frozen=True, slots=True)
class Outcome(Generic[Creature]):
    creature: Creature
    events: tuple[Event, ...]
    refused: bool = False
    stopped_on_day: int | None = None
    """The day on which a rest ended early, because the creature began to bleed or die."""


class Urgency(IntEnum):
    """How much a patient needs a healer. One who has several patients sees to the highest."""

    OUT_OF_DANGER = 0
    LATER = 1
    """It is in danger, but this healer has done what can be done for now."""
    SOON = 2
    """It needs some rounds of work before its next roll."""
    NOW = 3
    """Any round without the healer may cost its life."""


@dataclass(frozen=True, slots=True)
class Treatment:
    """A healer's next job: `step` after `rounds` of work, or at once and ongoing if that is 0."""

    step: Step
    rounds: int
    urgency: Urgency


class Ruleset(ABC, Generic[Creature]):
    name: RulesetName
    round_seconds: int
    skill_field: str
    """The value on its sheet that makes a creature a healer."""
    has_saves: bool
    """Whether a creature ever makes a save of its own, which its player could roll."""

    @abstractmethod
    def parse_step(self, fields: Mapping[str, object]) -> Step:
        """Check a step's fields, without `who` and `dice`. Raises InvalidInput."""

    @abstractmethod
    def parse_options(self, fields: Mapping[str, object]) -> dict[str, Any]:
        """Every option, with defaults filled in. Raises InvalidInput."""

    @abstractmethod
    def create(
        self, who: str, sheet: Mapping[str, object], options: Mapping[str, object]
    ) -> Creature:
        """A new creature, which keeps its id and its options. Raises InvalidInput."""

    @abstractmethod
    def apply(self, creature: Creature, step: Step, dice: Dice) -> Outcome[Creature]:
        """Play one step. Whatever `dice` raises passes through, and a RollNeeded gains `so_far`."""

    @abstractmethod
    def view(self, creature: Creature) -> View: ...

    @abstractmethod
    def status(self, creature: Creature) -> Status: ...

    @abstractmethod
    def sheet(self, creature: Creature) -> dict[str, Any]:
        """Its sheet as it stands, with defaults filled in."""

    @abstractmethod
    def is_ticking(self, creature: Creature) -> bool:
        """Whether time alone can change it."""

    @abstractmethod
    def quiet_rounds(self, creature: Creature) -> int | None:
        """The first round in which time can change its conditions or its need of a healer."""

    @abstractmethod
    def skill(self, creature: Creature) -> Healer | None:
        """Its skill as a healer, if it has one and is alive."""

    @abstractmethod
    def can_work(self, creature: Creature, *, by_self: bool = False) -> bool:
        """Whether it is fit to treat another now or, with `by_self`, itself."""

    def is_available(self, creature: Creature, *, by_self: bool = False) -> bool:
        """Whether it can be given a patient: it can work now, or will when a stun has passed."""
        if self.skill(creature) is None:
            return False
        if self.can_work(creature, by_self=by_self):
            return True
        return self.is_ticking(creature) and not self.status(creature).at_risk

    @abstractmethod
    def treatment(
        self, creature: Creature, healer: Healer, *, by_self: bool = False
    ) -> Treatment | None:
        """What that healer would do for it next, if anything."""

    @abstractmethod
    def leaving_step(self, creature: Creature) -> Step | None:
        """The step that ends an ongoing treatment, if it is having one."""

    @abstractmethod
    def spoils_work(self, before: Creature, after: Creature) -> bool:
        """Whether this change to a patient makes a treatment that takes time start again."""

    @abstractmethod
    def rest_step(
        self, days: int, activity: str, carer: Healer | None, skip_lethal_roll: bool | None = None
    ) -> Step:
        """Whole days of downtime at `active`, `rest` or `complete`.

        Where the rules have a daily roll that can kill, `skip_lethal_roll` declines it. None
        declines it on each day when it is likelier to kill than to help.
        """

    @abstractmethod
    def night_step(self) -> Step:
        """What a game system's overnight rest is worth."""

    @abstractmethod
    def dump(self, creature: Creature) -> dict[str, Any]:
        """Its whole state as JSON data."""

    @abstractmethod
    def load(self, data: Mapping[str, Any]) -> Creature: ...
