"""A group of creatures under one ruleset: the simplest way to use the rules."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Annotated, Any

from pydantic import Field

from .core import Dice, Event, Input, InvalidInput, Step, View, limits
from .core.context import Outcome
from .core.dice_sources import ListedDice, RandomDice
from .core.parsing import UnknownName, parse
from .core.status import Status
from .installed import RULESETS

TAKE_EVERYONE = ("advance", "rest", "options")


class Add(Step):
    sheet: dict[str, Any]


class Address(Input):
    who: list[Annotated[str, Field(min_length=1, max_length=limits.NAME_LENGTH)]] | None = None
    dice: list[Annotated[int, Field(ge=1, le=limits.DIE_SIDES)]] | None = None
    added: list[limits.Bonus] | None = None


@dataclass(frozen=True, slots=True)
class CheckedStep:
    """A checked step, with whom it is for (None for everyone) and any faces that it must use."""

    step: Step
    who: tuple[str, ...] | None
    dice: tuple[int, ...] | None
    added: tuple[int, ...] = ()
    """An extra bonus for each of the rolls that `dice` make."""


@dataclass(frozen=True, slots=True)
class Played:
    events: tuple[Event, ...]
    refused: bool
    """Every creature refused the step. The events say why."""


class Game:
    def __init__(
        self, ruleset: str, options: Mapping[str, object] | None = None, dice: Dice | None = None
    ) -> None:
        self.ruleset = RULESETS.named(ruleset)
        self.options = self.ruleset.parse_options(options or {})
        self.dice = dice or RandomDice()
        self.creatures: dict[str, Any] = {}
        """By id, oldest first. Each is a value for the ruleset's methods and for the odds."""

    def add(self, who: str, sheet: Mapping[str, object]) -> Played:
        return self.play({"do": "add", "who": who, "sheet": dict(sheet)})

    def view(self, who: str) -> View:
        return self.ruleset.view(self._find(who))

    def status(self, who: str) -> Status:
        return self.ruleset.status(self._find(who))

    def check(self, fields: Mapping[str, object], also: Iterable[str] = ()) -> CheckedStep:
        """Checks a step `{do, who, dice, ...}` without playing it. Raises InvalidInput.

        `also` names fields that the caller has taken out, for suggestions.
        """
        own = {key: value for key, value in fields.items() if key not in Address.model_fields}
        try:
            step = self._parse_step(own)
        except UnknownName as error:
            if error.path == ("do",):
                raise error.among(("add", "remove")) from None
            is_a_field = error.path == (error.name,)
            raise error.among((*Address.model_fields, *also) if is_a_field else ()) from None
        who = fields.get("who")
        listed = [who] if who is not None and not isinstance(who, list) else who
        rolled = {name: fields.get(name) for name in ("dice", "added")}
        address = parse(Address, {"who": listed, **rolled}, step.do)
        if address.added and address.dice is None:
            raise InvalidInput("'added' goes with 'dice': list the faces too.", ("added",))
        if not address.who and (who is not None or step.do not in TAKE_EVERYONE):
            raise InvalidInput(f"{step.do} needs 'who': a creature's id, or a list of them.")
        return CheckedStep(
            step,
            None if address.who is None else tuple(address.who),
            None if address.dice is None else tuple(address.dice),
            tuple(address.added or ()),
        )

    def play(self, step: Mapping[str, object] | CheckedStep) -> Played:
        """Each creature finishes the step before the next begins. If it raises, nothing changes."""
        checked = step if isinstance(step, CheckedStep) else self.check(step)
        listed = None if checked.dice is None else ListedDice(checked.dice, checked.added)
        changed: dict[str, Any] = {}
        outcomes = []
        for who in self.creatures if checked.who is None else checked.who:
            outcomes.append(self._play_for(who, changed, checked.step, listed or self.dice))
            changed[who] = outcomes[-1].creature
        if listed:
            listed.finish()
        self._keep(changed)
        if checked.step.do == "options" and checked.who is None:
            self.options |= checked.step.model_dump()["options"]
        return Played(
            events=tuple(event for outcome in outcomes for event in outcome.events),
            refused=bool(outcomes) and all(outcome.refused for outcome in outcomes),
        )

    def _parse_step(self, fields: Mapping[str, object]) -> Step:
        if fields.get("do") == "remove":
            return parse(Step, fields, "remove")
        if fields.get("do") != "add":
            return self.ruleset.parse_step(fields)
        add = parse(Add, fields, "add")
        try:
            self.ruleset.create("newcomer", add.sheet, self.options)
        except InvalidInput as error:
            raise error.under("sheet") from None
        return add

    def _play_for(self, who: str, changed: dict[str, Any], step: Step, dice: Dice) -> Outcome[Any]:
        """The outcome's creature is None if it was removed."""
        creature = changed[who] if who in changed else self.creatures.get(who)
        if isinstance(step, Add):
            if creature is not None:
                event = Event(rule="Common", kind="refused_already_here", who=who, refused=True)
                return Outcome(creature, (event,), refused=True)
            creature = self.ruleset.create(who, step.sheet, self.options)
            return Outcome(creature, (Event(rule="Common", kind="joined", who=who),))
        if creature is None:
            raise unknown_creature(who, self.creatures)
        if step.do == "remove":
            return Outcome(None, (Event(rule="Common", kind="left", who=who),))
        return self.ruleset.apply(creature, step, dice)

    def _keep(self, changed: dict[str, Any]) -> None:
        for who, creature in changed.items():
            if creature is None:
                del self.creatures[who]
            else:
                self.creatures[who] = creature

    def _find(self, who: str) -> Any:
        if who not in self.creatures:
            raise unknown_creature(who, self.creatures)
        return self.creatures[who]


def unknown_creature(who: str, known: Iterable[str]) -> InvalidInput:
    return UnknownName("There is no creature", who, known, ("who",))
