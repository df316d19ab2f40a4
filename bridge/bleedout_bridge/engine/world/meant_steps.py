"""The steps that one step of a command stands for: those of a report, and a spell's mending."""

from collections.abc import Iterator
from typing import Any

from bleedout_bridge.protocol import steps
from bleedout_bridge.protocol.requests import AnyStep
from bleedout_rules.core.happenings import FromCasting
from bleedout_rules.core.injuries.healing import spell_level_in

from ..creature.record import Given
from .creature_steps import as_ids
from .draft import Draft
from .rule_steps import RolledStep, parse_rule_step


def steps_meant_by(draft: Draft, step: AnyStep) -> Iterator[AnyStep]:
    if isinstance(step, steps.ReportStep):
        yield from _steps_for(draft, step)
        yield from _mending(draft, step.who, spell_level_in(step.happening))
        return
    yield step
    if isinstance(step, steps.RuleStep) and step.who and step.do in draft.ruleset.magic.healing:
        level = draft.ruleset.magic.spell_level(parse_rule_step(draft, step))
        yield from _mending(draft, step.who, level)


def _steps_for(draft: Draft, report: steps.ReportStep) -> Iterator[AnyStep]:
    happening = report.happening
    if happening.kind == "slept":
        sleep_taken = happening.model_dump(exclude={"kind"})
        yield steps.SleptStep(do="slept", who=report.who, **sleep_taken)
    meant = draft.ruleset.steps_for(happening)
    if isinstance(happening, FromCasting):
        meant = draft.ruleset.magic.of_casting(meant, happening)
    for fields in meant:
        who = as_ids(report.who)
        if happening.kind == "attacked":
            who = [target for target in who if _may_apply(draft, target, fields["do"])]
        if happening.kind == "saved":
            given = Given(faces=(happening.face,), source="player", bonus=happening.bonus)
            yield RolledStep(who=who, given=given, **fields)
        elif who:
            yield steps.RuleStep(who=who, **fields)


def _mending(draft: Draft, healed: str | list[str], level: int | None) -> Iterator[AnyStep]:
    """What follows a ruleset's own steps for a healing spell whose level is known."""
    if level is None:
        return
    if who := [each for each in as_ids(healed) if _may_be_injured(draft, each)]:
        mend: dict[str, Any] = {"do": "mend", "level": level, "if_any": True}
        yield steps.RuleStep(who=who, **mend)


def _may_be_injured(draft: Draft, who: str) -> bool:
    """With a table, an undo or an answer may yet give it an injury."""
    return bool(draft.state.injury_table or draft.require(who).creature.injuries)


def _may_apply(draft: Draft, who: str, do: str) -> bool:
    """If the creature has a prompt, its answer may yet make the step apply."""
    record = draft.present(who)
    if record is None:
        return False
    return bool(record.prompt) or do in draft.ruleset.steps_that_apply(record.creature)


def is_incidental(step: AnyStep) -> bool:
    """A mending that only goes with a spell is not listed among an entry's steps."""
    return step.do == "mend" and getattr(step, "if_any", False)
