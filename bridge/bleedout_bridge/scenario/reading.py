"""Checks a whole scenario before any of it is played."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Any

from bleedout_rules import RULESETS, Game
from bleedout_rules.core import InvalidInput
from bleedout_rules.core.parsing import quote
from bleedout_rules.game import CheckedStep

from . import limits
from .document import Items, Node, Pairs, Unreadable
from .expectation import check_expectation
from .house_rules import house_rules_in, parts_of
from .roster import Roster
from .spelling import Spelling, as_map, entries, line_of


@dataclass(frozen=True, slots=True)
class ScenarioStep:
    number: int
    line: int
    checked: CheckedStep
    expect: dict[str, Any]


@dataclass(frozen=True, slots=True)
class Scenario:
    ruleset: str
    options: dict[str, Any]
    creatures: list[CheckedStep]
    steps: list[ScenarioStep]


def read_scenario(document: Node) -> Scenario:
    """Raises Unreadable, with the line and the cause."""
    parts = parts_of(document, "A scenario")
    rules = house_rules_in(parts)
    game, spelling = Game(rules.ruleset, rules.options), Spelling(RULESETS[rules.ruleset])
    roster = Roster()
    creatures = list(
        _creatures(game, spelling, roster, as_map(parts.get("creatures"), "creatures"))
    )
    steps = [
        _step(game, spelling, roster, number, node)
        for number, node in enumerate(_list(parts.get("steps")), 1)
    ]
    return Scenario(rules.ruleset, game.options, creatures, steps)


def _creatures(
    game: Game, spelling: Spelling, roster: Roster, creatures: Pairs
) -> Iterator[CheckedStep]:
    for who, (key, node) in entries(creatures, spell=str).items():
        fields = {
            "do": "add",
            "who": who,
            "sheet": spelling.plain_map(as_map(node, "A creature's sheet")),
        }
        try:
            yield roster.follow(game.check(fields))
        except InvalidInput as error:
            in_sheet = error.path[1:] if error.path[:1] == ("sheet",) else ()
            line = line_of(node, in_sheet) if in_sheet else key.line
            raise Unreadable(f"Creature {quote(who)}: {error}", line) from None


def _step(game: Game, spelling: Spelling, roster: Roster, number: int, node: Node) -> ScenarioStep:
    fields = spelling.plain_map(as_map(node, f"Step {number}"))
    with _located(node, f"Step {number}: "):
        try:
            expect = check_expectation(game.ruleset.view_model, fields.pop("expect", None))
        except InvalidInput as error:
            raise error.under("expect") from None
        checked = roster.follow(game.check(fields, also=("expect",)))
        return ScenarioStep(number, node.line, checked, expect)


def _list(steps: Node | None) -> list[Node]:
    if steps is None:
        return []
    if not isinstance(steps, Items):
        raise Unreadable("steps must be a list: start each step with '- '.", steps.line)
    if len(steps.items) > limits.STEPS:
        line = steps.items[limits.STEPS].line
        raise Unreadable(f"A scenario can have at most {limits.STEPS:,} steps.", line)
    return steps.items


@contextmanager
def _located(node: Node, prefix: str) -> Iterator[None]:
    try:
        yield
    except InvalidInput as error:
        raise Unreadable(f"{prefix}{error}", line_of(node, error.path)) from None
