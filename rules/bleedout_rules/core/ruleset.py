"""What every ruleset offers. Creatures are immutable: a step gives a new one."""

import json
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import cached_property
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, Generic, Literal, NamedTuple

from pydantic import TypeAdapter, ValidationError

from bleedout_rules.core import limits
from bleedout_rules.core.context import CreatureT, Refusal, StepContext
from bleedout_rules.core.describing import describe
from bleedout_rules.core.dice import Dice, RollNeeded
from bleedout_rules.core.dice_sources import ListedDice
from bleedout_rules.core.events import Event
from bleedout_rules.core.happenings import Happening, Healed, Hit, Lowered, TempHpSet
from bleedout_rules.core.manifest import (
    Activity,
    Condition,
    Display,
    EventRole,
    HudControl,
    Manifest,
    Occasion,
    RulesetSummary,
    Value,
)
from bleedout_rules.core.model import Input, InvalidInput, Model
from bleedout_rules.core.parsing import SUGGESTIONS, UnknownName, parse, quote
from bleedout_rules.core.status import Healer, Status, View
from bleedout_rules.core.words import Words, common_words

RulesetName = Literal["birthright", "novus"]


class Step(Input):
    """One step for one creature."""

    do: str


@dataclass(frozen=True, slots=True)
class Outcome(Generic[CreatureT]):
    creature: CreatureT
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


IGNORED_BY_THE_DEAD = frozenset({"start_turn", "end_turn", "advance", "rest"})
WORK_ON_THE_DEAD = frozenset({"sheet", "options", "override"})


class Rule(NamedTuple):
    fields: type[Step]
    play: Callable[[Any, Any], None]
    """Takes the ruleset's context and an instance of `fields`. See `StepForm` for the rest."""
    occasion: Occasion = "action"
    by_player: bool = False
    hud: HudControl | None = None
    stop: dict[str, Value] | None = None
    follows: Literal["exerted", "attacked"] | None = None
    in_triage: bool = False


class Ruleset(ABC, Generic[CreatureT]):
    name: RulesetName
    round_seconds: int
    skill_field: str
    """The value on its sheet that makes a creature a healer."""
    has_saves: bool
    """Whether a creature ever makes a save of its own, which its player could roll."""
    rules: Mapping[str, Rule]
    options: type[Input]
    context: type[StepContext[CreatureT]]
    storage: TypeAdapter[CreatureT]
    sheet_model: type[Input]
    pools_model: type[Input]
    view_model: type[Model]
    conditions: Mapping[str, Condition]
    odds: type[Any]
    display = Display()
    from_actor: Mapping[str, str] = {}
    activities: Sequence[Activity] = ("rest",)
    event_roles: Mapping[str, EventRole] = {}
    presets: Mapping[str, Mapping[str, object]] = {}

    @cached_property
    def manifest(self) -> Manifest:
        return describe(self)

    @cached_property
    def words(self) -> Words:
        return Words(lambda: common_words() | self.manifest.words)

    @property
    def summary(self) -> RulesetSummary:
        words = self.manifest.words
        title, about = words[f"ruleset.{self.name}"], words.get(f"about.{self.name}", "")
        return RulesetSummary(name=self.name, title=title, about=about)

    @property
    def folder(self) -> Traversable:
        """The package that defines it, which holds `words.json` and `icons`."""
        return files(import_module(type(self).__module__).__package__ or "")

    @property
    def is_plug_in(self) -> bool:
        return not type(self).__module__.startswith("bleedout_rules.")

    @property
    def own_words(self) -> dict[str, str]:
        words: dict[str, str] = json.loads((self.folder / "words.json").read_bytes())
        return words

    @property
    def icons(self) -> dict[str, Traversable]:
        folder = self.folder / "icons"
        return {icon.name: icon for icon in folder.iterdir()} if folder.is_dir() else {}

    def steps_for(self, happening: Happening) -> list[dict[str, Any]]:
        """What these rules make of something that the table saw. The service times the nights."""
        match happening:
            case Hit(amount=0) | Lowered(amount=0) | Healed(amount=0):
                return []
            case Hit() | Lowered(in_combat=True, with_maximum=False):
                known = self.rules["damage"].fields.model_fields.keys()
                return [
                    {
                        "do": "damage",
                        **happening.model_dump(include=set(known), exclude_defaults=True),
                    }
                ]
            case Lowered(amount=amount, temp_first=temp_first):
                return [{"do": "correct", "amount": amount, "temp_first": temp_first}]
            case Healed(amount=amount):
                return [{"do": "restore", "amount": amount}]
            case TempHpSet(value=value):
                return [{"do": "sheet", "sheet": {"temp_hp": value}}]
        return [{"do": do} for do, rule in self.rules.items() if rule.follows == happening.kind]

    @abstractmethod
    def is_at_risk(self, creature: CreatureT) -> bool:
        """Whether it is bleeding or dying."""

    @abstractmethod
    def needs_rest(self, creature: CreatureT) -> bool:
        """Whether it is short of full health in any way."""

    def parse_step(self, fields: Mapping[str, object]) -> Step:
        if "do" not in fields:
            raise _lacks_do(fields)
        do = fields["do"]
        if not isinstance(do, str) or do not in self.rules:
            raise UnknownName(f"{self.name.title()} has no step", do, self.rules, ("do",))
        return parse(self.rules[do].fields, fields, do)

    def parse_options(self, fields: Mapping[str, object]) -> dict[str, Any]:
        return parse(self.options, fields, "the options").model_dump()

    def apply(self, creature: CreatureT, step: Step, dice: Dice) -> Outcome[CreatureT]:
        context = self.context(creature, dice)
        try:
            self.play(context, step)
        except Refusal as refusal:
            event = Event(
                rule=refusal.rule,
                kind=refusal.kind,
                who=creature.who,
                facts={**refusal.facts},
                refused=True,
            )
            return Outcome(creature, (event,), refused=True)
        except RollNeeded as needed:
            needed.so_far = Outcome(context.creature, tuple(context.events))
            raise
        return Outcome(
            context.creature, tuple(context.events), stopped_on_day=context.stopped_on_day
        )

    def play(self, context: StepContext[CreatureT], step: Step) -> None:
        """Play a step to its end in a context. Raises Refusal."""
        if context.creature.dead and step.do not in WORK_ON_THE_DEAD:
            if step.do in IGNORED_BY_THE_DEAD:
                return
            raise Refusal("Common", "refused_dead")
        self.rules[step.do].play(context, step)
        context.conclude()

    def dump(self, creature: CreatureT) -> dict[str, Any]:
        data: dict[str, Any] = self.storage.dump_python(
            creature, mode="json", exclude_defaults=True
        )
        return data

    def load(self, data: Mapping[str, Any]) -> CreatureT:
        try:
            return self.storage.validate_python(data)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"]))
            raise InvalidInput(
                f"This is no stored {self.name.title()} creature: {quote(place)}: {fault['msg']}."
            ) from None

    def introduce(self, creature: CreatureT) -> CreatureT:
        """Settle a new creature, with its arrival as the cause of any condition that it has."""
        if not 1 <= len(creature.who) <= limits.NAME_LENGTH:
            raise InvalidInput(
                f"A creature's id must have 1 to {limits.NAME_LENGTH} characters,"
                f" not {len(creature.who):,}."
            )
        context = self.context(creature, ListedDice(()))
        context.tell("Common", "joined")
        return context.creature

    @abstractmethod
    def create(
        self, who: str, sheet: Mapping[str, object], options: Mapping[str, object]
    ) -> CreatureT:
        """A new creature, which keeps its id and its options. Raises InvalidInput."""

    @abstractmethod
    def view(self, creature: CreatureT) -> View: ...

    @abstractmethod
    def status(self, creature: CreatureT) -> Status: ...

    @abstractmethod
    def sheet(self, creature: CreatureT) -> dict[str, Any]:
        """Its sheet as it stands, with defaults filled in."""

    @abstractmethod
    def is_ticking(self, creature: CreatureT) -> bool:
        """Whether time alone can change it."""

    @abstractmethod
    def quiet_rounds(self, creature: CreatureT) -> int | None:
        """The first round in which time can change its conditions or its need of a healer."""

    @abstractmethod
    def skill(self, creature: CreatureT) -> Healer | None:
        """Its skill as a healer, if it has one and is alive."""

    @abstractmethod
    def can_work(self, creature: CreatureT, *, by_self: bool = False) -> bool:
        """Whether it is fit to treat another now or, with `by_self`, itself."""

    def is_available(self, creature: CreatureT, *, by_self: bool = False) -> bool:
        """Whether it can be given a patient: it can work now, or will when a stun has passed."""
        if self.skill(creature) is None:
            return False
        if self.can_work(creature, by_self=by_self):
            return True
        return self.is_ticking(creature) and not self.status(creature).at_risk

    @abstractmethod
    def treatment(
        self, creature: CreatureT, healer: Healer, *, by_self: bool = False
    ) -> Treatment | None:
        """What that healer would do for it next, if anything."""

    @abstractmethod
    def leaving_step(self, creature: CreatureT) -> Step | None:
        """The step that ends an ongoing treatment, if it is having one."""

    @abstractmethod
    def spoils_work(self, before: CreatureT, after: CreatureT) -> bool:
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


def _lacks_do(fields: Mapping[str, object]) -> InvalidInput:
    has = ", ".join(map(quote, list(fields)[:SUGGESTIONS])) or "nothing else"
    return InvalidInput(f"A step needs 'do', such as 'do: damage'. This one has {has}.")
