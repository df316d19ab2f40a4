"""The rules that every ruleset has, unless it plays one of these steps in its own way."""

from collections.abc import Mapping
from functools import partial
from typing import TYPE_CHECKING, Annotated, Any

from pydantic import Field, create_model

from . import limits
from .context import Refusal, StepContext
from .creature import BaseCreature
from .forms import Form
from .injuries.by_hand import INJURY_RULES
from .magic import RaiseDead, with_casting
from .model import OMIT_NONE
from .parsing import parse, some_fields_of
from .steps import Advance, Correct, Rest, Restore, Rule, Step

if TYPE_CHECKING:
    from .ruleset import Ruleset


def with_common_rules(ruleset: "Ruleset[Any]") -> dict[str, Rule]:
    """A ruleset's own version of a common step keeps that step's occasion and senders."""
    sheet, handler = ruleset.sheet_model, ruleset.override_handler
    made_optional: dict[str, Any] = {
        name: (info.rebuild_annotation(), None)
        for name, info in sheet.model_fields.items()
        if info.is_required()
    }
    changes = create_model(
        "SheetChange", __base__=sheet, temp_hp=(limits.Points, 0), **made_optional
    )
    common = {
        "damage": ruleset.rules["damage"]._replace(by_player=True),
        "restore": Rule(Restore, restore, by_player=True),
        "rest": Rule(Rest, partial(rest, ruleset), "rest"),
        "start_turn": Rule(Step, do_nothing, "time"),
        "end_turn": Rule(Step, do_nothing, "time"),
        "advance": Rule(Advance, partial(advance, ruleset), "time"),
        "correct": Rule(Correct, correct, by_player=True),
        "raise_dead": Rule(RaiseDead, ruleset.magic.raise_dead, hud="choices"),
        "override": Rule(handler.step_model(ruleset.conditions), handler.play, "override"),
        "sheet": _change_of("sheet", changes, change_sheet),
        "options": _change_of("options", ruleset.options_model, change_options),
        **INJURY_RULES,
    }
    rules = dict(ruleset.rules)
    for do, rule in common.items():
        rules[do] = rules.get(do, rule)._replace(occasion=rule.occasion, by_player=rule.by_player)
    rules["rest"] = rules["rest"]._replace(fields=_with_injury_days(rules["rest"].fields))
    for do in filter(ruleset.magic.takes_casting, list(rules)):
        rules[do] = rules[do]._replace(fields=with_casting(rules[do].fields))
    return rules


def common_applicable(ruleset: "Ruleset[Any]", creature: BaseCreature) -> dict[str, bool]:
    """Whether each of these steps applies to a living creature, if its ruleset does not say."""
    is_at_risk = ruleset.is_at_risk(creature)
    return {
        **dict.fromkeys(("start_turn", "end_turn", "advance"), ruleset.is_ticking(creature)),
        "restore": creature.hp < creature.max_hp or (creature.sheet.regenerates and is_at_risk),
        "rest": ruleset.needs_rest(creature) and not is_at_risk,
        "options": False,
        "raise_dead": False,
    }


def _with_injury_days(rest: type[Step]) -> type[Step]:
    """I4: a table counts nights, where a ruleset's own step may count hours."""
    days: Any = Annotated[int | None, Field(ge=0, le=limits.DAYS), OMIT_NONE, Form(hidden=True)]
    return create_model(rest.__name__, __base__=rest, injury_days=(days, None))


def _change_of(part: str, model: type[Any], play: Any) -> Rule:
    field: dict[str, Any] = {part: Annotated[dict[str, Any], some_fields_of(model, f"the {part}")]}
    return Rule(create_model(f"Change{part.title()}", __base__=Step, **field), play, "housekeeping")


def advance(ruleset: "Ruleset[Any]", context: StepContext[Any], step: Advance) -> None:
    for _ in range(step.rounds):
        if context.creature.dead or not ruleset.is_ticking(context.creature):
            return
        ruleset.play(context, Step(do="start_turn"))
        ruleset.play(context, Step(do="end_turn"))


def rest(ruleset: "Ruleset[Any]", context: StepContext[Any], _: Step) -> None:
    """Any rest brings back every hit point."""
    creature = context.creature
    if ruleset.is_at_risk(creature):
        raise Refusal("Common", "refused_rest_at_risk")
    if gained := creature.regain_hp(creature.max_hp - creature.hp):
        context.tell("Common", "restored", count=gained)


def do_nothing(_context: StepContext[Any], _step: Step) -> None:
    pass


def restore(context: StepContext[Any], step: Restore, rule: str = "Common") -> None:
    if gained := context.creature.regain_hp(step.amount):
        context.tell(rule, "restored", count=gained)


def correct(context: StepContext[Any], step: Correct) -> None:
    creature = context.creature
    if step.amount:
        creature.lose_hp(creature.spend_temp_hp(step.amount) if step.temp_first else step.amount)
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
    new = parse(type(old), {**dict(old), **changes}, f"the {part}") if changes else old
    if new != old:
        old_max_hp = creature.max_hp
        setattr(creature, part, new)
        creature.follow_sheet(old_max_hp)
        context.tell(context.sheet_rule, kind)
