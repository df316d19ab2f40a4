"""Hands a step of the rules to each creature that it names."""

from collections import deque
from contextlib import suppress
from typing import Any

from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import LandedBlow
from bleedout_bridge.protocol.steps import RuleStep
from bleedout_rules.core import Step
from bleedout_rules.core.dice import RollNeeded
from bleedout_rules.core.injuries.by_hand import WriteInjury
from bleedout_rules.core.offers import first_roll
from bleedout_rules.game import TAKE_EVERYONE

from ..creature.dice import MoveDice
from ..creature.draft import CreatureDraft, table_event
from ..creature.perform import perform
from ..creature.play import applies_to
from ..creature.record import Given, Move
from ..creature.waiting import TIME_STEPS
from . import time
from .creature_steps import as_ids
from .draft import Draft
from .settings import change_options
from .table_rolls import adds_too_much


class RolledStep(RuleStep):
    """A step whose own roll the game system has made."""

    given: Given


def parse_rule_step(draft: Draft, step: RuleStep) -> Step:
    return draft.ruleset.parse_step({"do": step.do, **(step.model_extra or {})})


async def run_players_roll(draft: Draft, step: RolledStep, receipt: str | None) -> None:
    """A save from a player's own sheet is held to the same limit as an answer to a prompt."""
    for who in as_ids(step.who or []):
        roll = first_roll(draft.ruleset, draft.require(who).creature, parse_rule_step(draft, step))
        if adds_too_much(step.given.bonus or 0, roll.bonus if roll else 0):
            draft.note(table_event("total_too_high", who, refused=True))
        else:
            await run_rule_step(draft, step.model_copy(update={"who": who}), receipt, by_gm=False)


async def run_rule_step(draft: Draft, step: RuleStep, receipt: str | None, by_gm: bool) -> None:
    parsed = parse_rule_step(draft, step)
    fields = _as_stored(draft, parsed)
    if parsed.do == "options":
        if step.who is not None:
            raise Rejected("invalid", "Options are those of the whole world: leave out `who`.")
        await change_options(draft, fields["options"])
        return
    listed = deque(step.dice or ())
    subjects = _subjects(draft, step, parsed.do)
    if draft.state.settings.paused and parsed.do in TIME_STEPS:
        if by_gm:
            draft.note(table_event("time_paused", refused=True))
        return
    if parsed.do == "advance":
        if step.who is None:
            time.share_rounds(draft, fields["rounds"], subjects)
        await time.play_or_hold(
            draft,
            dict.fromkeys(subjects, fields["rounds"]),
            lambda who, count: _move(draft, who, fields | {"rounds": count}, listed, by_gm),
        )
    else:
        for who in subjects:
            if parsed.do == "override" and fields.get("set"):
                await _play_waiting_steps(draft, who)
            if parsed.do == "damage":
                _note_blow(draft, who, fields.get("amount", 0), receipt)
            move = _move(draft, who, _defaults(draft, who, parsed.do) | fields, listed, by_gm)
            if isinstance(step, RolledStep):
                move = move.with_roll(step.do, step.given)
            await draft.play(who, move)
    if listed:
        draft.note(table_event("dice_left_over", count=len(listed)))


def _defaults(draft: Draft, who: str, do: str) -> dict[str, bool]:
    """The fields of a step that follow from what the service knows of the creature."""
    profile, form = draft.require(who).profile, draft.ruleset.manifest.steps[do].fields
    defaults = {each.name: True for each in form if profile.helpless and each.prefill == "helpless"}
    is_paused = profile.paused or draft.state.settings.paused
    if do == draft.ruleset.magic.ritual and (is_paused or who in draft.state.clock.combatants):
        defaults["at_once"] = True
    return defaults


def _as_stored(draft: Draft, step: Step) -> dict[str, Any]:
    fields = step.model_dump(mode="json", exclude_unset=step.do != "advance")
    if isinstance(step, WriteInjury):
        fields["text"] = draft.injury_data.keep_text(step.text)
    return fields


def _subjects(draft: Draft, step: RuleStep, do: str) -> list[str]:
    if step.who is not None:
        return [who for who in as_ids(step.who) if draft.require(who)]
    if do in TAKE_EVERYONE:
        return [who for who, _ in draft.in_play()]
    raise Rejected("invalid", f"`{do}` needs `who`: a creature's id, or a list of them.")


def _note_blow(draft: Draft, who: str, amount: int, receipt: str | None) -> None:
    record = draft.require(who)
    if amount and record.profile.tracked and not record.creature.dead:
        draft.blows.append(LandedBlow(who=who, amount=amount, receipt=receipt))


async def _play_waiting_steps(draft: Draft, who: str) -> None:
    """Before the GM sets a pool, so that no waiting blow changes it afterwards.

    The move is made even if nothing waits, since after an undo something may.
    """
    step = {"do": "release", "spare": True}
    await draft.play(who, draft.move(who, step, asks_player=False, by_gm=True))


def _move(draft: Draft, who: str, fields: dict[str, Any], listed: deque[int], by_gm: bool) -> Move:
    move = draft.move(who, fields, by_gm=by_gm or fields["do"] == "sheet")
    if draft.state.settings.paused and not by_gm and move.do == "damage" and move.can_be_recast:
        move = move.but(recast=True)
    return _with_dice(draft, who, move, listed) if listed else move


def _with_dice(draft: Draft, who: str, move: Move, listed: deque[int]) -> Move:
    """Stores each listed face under the roll that uses it, so that a replay uses it there too."""
    record = draft.require(who)
    if not applies_to(record, move.do):
        return move
    if record.queue:
        name = record.profile.name
        raise Rejected("conflict", f"{name} is waiting for an answer: give it before listing dice.")
    dice = MoveDice(who, move, listed)
    with suppress(RollNeeded):
        perform(CreatureDraft(draft.ruleset, who, record, draft.injury_data.table), move, dice)
    return move.but(given=dice.from_list)
