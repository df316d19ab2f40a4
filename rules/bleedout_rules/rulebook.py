"""A ruleset built from a table of steps: the part of the work that is the same for each."""

from abc import abstractmethod
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

from pydantic import TypeAdapter, ValidationError

from bleedout_rules import limits
from bleedout_rules.dice import Dice, RollNeeded
from bleedout_rules.dice_sources import ListedDice
from bleedout_rules.events import Event
from bleedout_rules.model import Input, InvalidInput
from bleedout_rules.parsing import SUGGESTIONS, UnknownName, parse, quote
from bleedout_rules.ruleset import Outcome, Ruleset, Step
from bleedout_rules.scene import BaseScene, Refusal, Subject

PASS_THE_DEAD_BY = frozenset({"start_turn", "end_turn", "advance", "rest"})
WORK_ON_THE_DEAD = frozenset({"sheet", "options", "override"})


class Rule(NamedTuple):
    fields: type[Step]
    play: Callable[[Any, Any], None]
    """Takes the ruleset's scene and an instance of `fields`."""


class Rulebook(Ruleset[Subject]):
    rules: Mapping[str, Rule]
    options: type[Input]
    scene: type[BaseScene[Subject]]
    storage: TypeAdapter[Subject]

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
