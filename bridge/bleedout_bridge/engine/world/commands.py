"""Plays a command's steps on a draft."""

from collections.abc import Awaitable, Callable, Collection, Iterator
from itertools import zip_longest
from typing import Any

from bleedout_bridge.protocol import steps
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.requests import AnyStep, Command
from bleedout_rules.core import InvalidInput
from bleedout_rules.core.happenings import Healed, StabilisingItem
from bleedout_rules.core.injuries.healing import spell_level_in

from ..creature.record import Given
from . import creature_steps, settings, time
from .downtime import plan_rest, remedy_rest, run_downtime, sleep
from .draft import Draft
from .healers import assign_healer, update_care
from .rule_steps import RolledStep, run_rule_step
from .treating import treat
from .triage import run_triage

HANDLERS: dict[str, Callable[[Draft, Any], Awaitable[None]]] = {
    "track": creature_steps.track,
    "add": creature_steps.add,
    "remove": creature_steps.remove,
    "mark": creature_steps.mark,
    "assign": assign_healer,
    "triage": run_triage,
    "clock": time.follow_clock,
    "held_time": time.settle_held_time,
    "slept": sleep,
    "plan_rest": plan_rest,
    "remedy_rest": remedy_rest,
    "downtime": run_downtime,
    "settings": settings.change_settings,
    "ruleset": settings.change_ruleset,
}
OPEN_TO_PLAYERS = frozenset({"report", "sheet", "slept", "track", "clock", "answer", "treat"})
"""Besides the steps that the ruleset opens to them."""


async def run_command(draft: Draft, command: Command, used_receipts: Collection[str]) -> None:
    _check(draft, command)
    # An undo may have changed a healer without changing the patient.
    await update_care(draft)
    for number, (step, receipt) in enumerate(zip_longest(command.steps, command.receipts), 1):
        try:
            for meant in _steps_meant_by(draft, step):
                if not getattr(meant, "if_any", False):
                    draft.steps.append(meant.do)
                if receipt not in used_receipts:
                    await _run_step(draft, meant, command, receipt)
                    await update_care(draft)
        except InvalidInput as error:
            place = f"Step {number}: " if len(command.steps) > 1 else ""
            raise Rejected("invalid", f"{place}{error}") from None
        await draft.budget.pause()
    if any(isinstance(step, steps.AddStep | steps.TrackStep) for step in command.steps):
        draft.check_population()


def _steps_meant_by(draft: Draft, step: AnyStep) -> Iterator[AnyStep]:
    if isinstance(step, steps.ReportStep):
        yield from _steps_for(draft, step)
        yield from _mending(draft, step.who, spell_level_in(step.happening))
        return
    yield step
    if isinstance(step, steps.RuleStep) and step.who and step.do in draft.ruleset.magic.healing:
        parsed = draft.ruleset.parse_step({"do": step.do, **(step.model_extra or {})})
        yield from _mending(draft, step.who, draft.ruleset.magic.spell_level(parsed))


def _steps_for(draft: Draft, report: steps.ReportStep) -> Iterator[AnyStep]:
    if report.happening.kind == "slept":
        sleep_taken = report.happening.model_dump(exclude={"kind"})
        yield steps.SleptStep(do="slept", who=report.who, **sleep_taken)
    meant = draft.ruleset.steps_for(report.happening)
    if isinstance(report.happening, Healed | StabilisingItem):
        meant = draft.ruleset.magic.of_casting(meant, report.happening)
    for fields in meant:
        who = creature_steps.as_ids(report.who)
        if report.happening.kind == "attacked":
            who = [target for target in who if _may_apply(draft, target, fields["do"])]
        if report.happening.kind == "saved":
            face, bonus = report.happening.face, report.happening.bonus
            given = Given(faces=(face,), source="player", bonus=bonus)
            yield RolledStep(who=who, given=given, **fields)
        elif who:
            yield steps.RuleStep(who=who, **fields)


def _mending(draft: Draft, healed: str | list[str], level: int | None) -> Iterator[AnyStep]:
    """What follows a ruleset's own steps for a healing spell whose level is known."""
    if level is None:
        return
    if who := [each for each in creature_steps.as_ids(healed) if _may_be_injured(draft, each)]:
        mend: dict[str, Any] = {"do": "mend", "level": level, "if_any": True}
        yield steps.RuleStep(who=who, **mend)


def _may_be_injured(draft: Draft, who: str) -> bool:
    """With a table, an undo or an answer may yet give it an injury."""
    return bool(draft.state.injury_table or draft.require(who).creature.injuries)


def _may_apply(draft: Draft, who: str, do: str) -> bool:
    """If the creature has a prompt, its answer may yet make the step apply."""
    record = draft.record(who)
    if record is None or not record.profile.present:
        return False
    return bool(record.prompt) or do in draft.ruleset.status(record.creature).steps


def _is_open_to_players(draft: Draft, do: str) -> bool:
    rule = draft.ruleset.rules.get(do)
    return do in OPEN_TO_PLAYERS or bool(rule and (rule.by_player or rule.follows))


def _check(draft: Draft, command: Command) -> None:
    if len(command.receipts) not in (0, len(command.steps)):
        raise Rejected("invalid", "`receipts` must have one item for each step.")
    for step in command.steps:
        if step.do == "ruleset" and len(command.steps) > 1:
            raise Rejected("invalid", "A change of ruleset must be a command of its own.")
        if command.origin == "player" and not _is_open_to_players(draft, step.do):
            raise Rejected("invalid", f"Only the GM can send `{step.do}`.")
        if command.origin == "player" and getattr(step, "dice", None):
            raise Rejected("invalid", "Only the GM can list a step's dice.")


async def _run_step(draft: Draft, step: AnyStep, command: Command, receipt: str | None) -> None:
    if isinstance(step, steps.RuleStep):
        await run_rule_step(draft, step, receipt, by_gm=command.origin == "gm")
    elif isinstance(step, steps.AnswerStep):
        await creature_steps.answer(draft, step, by_player=command.origin == "player")
    elif isinstance(step, steps.TreatStep):
        await treat(draft, step, by_player=command.origin == "player")
    else:
        await HANDLERS[step.do](draft, step)
