"""Plays a command's steps on a draft."""

from collections.abc import Awaitable, Callable, Collection
from itertools import zip_longest
from typing import Any

from bleedout_bridge.protocol import steps
from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.requests import AnyStep, Command
from bleedout_rules.core import InvalidInput

from . import creature_steps, settings, time
from .downtime import plan_rest, remedy_rest, run_downtime, sleep
from .draft import Draft
from .healers import assign_healer, update_care
from .meant_steps import is_incidental, steps_meant_by
from .rule_steps import RolledStep, run_players_roll, run_rule_step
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
            for meant in steps_meant_by(draft, step):
                if not is_incidental(meant):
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


def _is_open_to_players(draft: Draft, do: str) -> bool:
    rule = draft.ruleset.rules.get(do)
    return do in OPEN_TO_PLAYERS or bool(rule and (rule.by_player or rule.follows))


def _check(draft: Draft, command: Command) -> None:
    if len(command.receipts) not in (0, len(command.steps)):
        raise Rejected("invalid", "`receipts` must have one item for each step.")
    for step in command.steps:
        if step.do == "ruleset" and len(command.steps) > 1:
            raise Rejected("invalid", "A change of ruleset must be a command of its own.")
        # The command itself will have another seed, so its dice would fall differently.
        if command.preview and step.do not in ("settings", "ruleset"):
            raise Rejected("invalid", f"`{step.do}` cannot be previewed.")
        if command.origin == "player" and not _is_open_to_players(draft, step.do):
            raise Rejected("invalid", f"Only the GM can send `{step.do}`.")
        if command.origin == "player" and getattr(step, "dice", None):
            raise Rejected("invalid", "Only the GM can list a step's dice.")


async def _run_step(draft: Draft, step: AnyStep, command: Command, receipt: str | None) -> None:
    if isinstance(step, RolledStep) and command.origin == "player":
        await run_players_roll(draft, step, receipt)
    elif isinstance(step, steps.RuleStep):
        await run_rule_step(draft, step, receipt, by_gm=command.origin == "gm")
    elif isinstance(step, steps.AnswerStep):
        await creature_steps.answer(draft, step, by_player=command.origin == "player")
    elif isinstance(step, steps.TreatStep):
        await treat(draft, step, by_player=command.origin == "player")
    else:
        await HANDLERS[step.do](draft, step)
