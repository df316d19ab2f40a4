"""A ruleset built from a table of steps: the part of the work that is the same for each."""

import json
from abc import abstractmethod
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property
from importlib import import_module
from importlib.resources import files
from importlib.resources.abc import Traversable
from typing import Any, Literal, NamedTuple

from pydantic import TypeAdapter, ValidationError

from bleedout_rules import limits
from bleedout_rules.core.describing import describe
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
from bleedout_rules.core.words import Words, common_words
from bleedout_rules.dice import Dice, RollNeeded
from bleedout_rules.dice_sources import ListedDice
from bleedout_rules.events import Event
from bleedout_rules.model import Input, InvalidInput, Model
from bleedout_rules.parsing import SUGGESTIONS, UnknownName, parse, quote
from bleedout_rules.ruleset import Outcome, Ruleset, Step
from bleedout_rules.scene import BaseScene, Refusal, Subject

PASS_THE_DEAD_BY = frozenset({"start_turn", "end_turn", "advance", "rest"})
WORK_ON_THE_DEAD = frozenset({"sheet", "options", "override"})


class Rule(NamedTuple):
    fields: type[Step]
    play: Callable[[Any, Any], None]
    """Takes the ruleset's scene and an instance of `fields`. See `StepForm` for the rest."""
    occasion: Occasion = "action"
    by_player: bool = False
    hud: HudControl | None = None
    stop: dict[str, Value] | None = None
    follows: Literal["exerted", "attacked"] | None = None
    in_triage: bool = False


class Rulebook(Ruleset[Subject]):
    rules: Mapping[str, Rule]
    options: type[Input]
    scene: type[BaseScene[Subject]]
    storage: TypeAdapter[Subject]
    sheet_model: type[Input]
    pools_model: type[Input]
    view_model: type[Model]
    conditions: Mapping[str, Condition]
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
    def is_at_risk(self, creature: Subject) -> bool:
        """Whether it is bleeding or dying."""

    @abstractmethod
    def needs_rest(self, creature: Subject) -> bool:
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

    def apply(self, creature: Subject, step: Step, dice: Dice) -> Outcome[Subject]:
        scene = self.scene(creature, dice)
        try:
            self.play(scene, step)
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
            needed.so_far = Outcome(scene.creature, tuple(scene.events))
            raise
        return Outcome(scene.creature, tuple(scene.events), stopped_on_day=scene.stopped_on_day)

    def play(self, scene: BaseScene[Subject], step: Step) -> None:
        """Play a step to its end in a scene. Raises Refusal."""
        if scene.creature.dead and step.do not in WORK_ON_THE_DEAD:
            if step.do in PASS_THE_DEAD_BY:
                return
            raise Refusal("Common", "refused_dead")
        self.rules[step.do].play(scene, step)
        scene.conclude()

    def dump(self, creature: Subject) -> dict[str, Any]:
        data: dict[str, Any] = self.storage.dump_python(
            creature, mode="json", exclude_defaults=True
        )
        return data

    def load(self, data: Mapping[str, Any]) -> Subject:
        try:
            return self.storage.validate_python(data)
        except ValidationError as error:
            fault = error.errors()[0]
            place = ".".join(map(str, fault["loc"]))
            raise InvalidInput(
                f"This is no stored {self.name.title()} creature: {quote(place)}: {fault['msg']}."
            ) from None

    def introduce(self, creature: Subject) -> Subject:
        """Settle a new creature, with its arrival as the cause of any condition that it has."""
        if not 1 <= len(creature.who) <= limits.NAME_LENGTH:
            raise InvalidInput(
                f"A creature's id must have 1 to {limits.NAME_LENGTH} characters,"
                f" not {len(creature.who):,}."
            )
        scene = self.scene(creature, ListedDice(()))
        scene.tell("Common", "joined")
        return scene.creature


def _lacks_do(fields: Mapping[str, object]) -> InvalidInput:
    has = ", ".join(map(quote, list(fields)[:SUGGESTIONS])) or "nothing else"
    return InvalidInput(f"A step needs 'do', such as 'do: damage'. This one has {has}.")
