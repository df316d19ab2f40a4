"""A step, the rule that plays it, and the steps that every ruleset has."""

from collections.abc import Callable, Mapping
from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field

from bleedout_rules.core import limits
from bleedout_rules.core.context import StepContext
from bleedout_rules.core.forms import Form
from bleedout_rules.core.manifest import HudControl, Occasion, Value
from bleedout_rules.core.model import Input
from bleedout_rules.core.parsing import parse


class Step(Input):
    """One step for one creature."""

    do: str


class Rule(NamedTuple):
    """`play` takes the ruleset's context and an instance of `fields`. `StepForm` has the rest."""

    fields: type[Step]
    play: Callable[[Any, Any], None]
    occasion: Occasion = "action"
    by_player: bool = False
    hud: HudControl | None = None
    stop: dict[str, Value] | None = None
    follows: Literal["exerted", "attacked"] | None = None
    in_triage: bool = False


class Damage(Step):
    amount: limits.SomePoints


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


def do_nothing(_context: StepContext[Any], _step: Step) -> None:
    pass


def restore(context: StepContext[Any], step: Restore, rule: str = "Common") -> None:
    if gained := context.creature.regain_hp(step.amount):
        context.tell(rule, "restored", count=gained)


def correct(context: StepContext[Any], step: Correct) -> None:
    creature = context.creature
    if step.amount:
        creature.hp -= creature.spend_temp_hp(step.amount) if step.temp_first else step.amount
        context.tell("GM", "corrected", amount=step.amount)


def change_sheet(context: StepContext[Any], step: Any) -> None:
    changes = dict(step.sheet)
    temp_hp = changes.pop("temp_hp", context.creature.temp_hp)
    _merge(context, "sheet", changes, "sheet_changed")
    if temp_hp != context.creature.temp_hp:
        context.creature.temp_hp = temp_hp
        context.note("Common", "temp_hp_set", count=temp_hp)


def change_options(context: StepContext[Any], step: Any) -> None:
    _merge(context, "options", step.options, "options_changed")


def _merge(context: StepContext[Any], part: str, changes: Mapping[str, Any], kind: str) -> None:
    creature = context.creature
    old = getattr(creature, part)
    new = parse(type(old), old.model_dump() | changes, f"the {part}") if changes else old
    if new != old:
        old_max_hp = creature.max_hp
        setattr(creature, part, new)
        creature.follow_sheet(old_max_hp)
        context.tell(context.sheet_rule, kind)
