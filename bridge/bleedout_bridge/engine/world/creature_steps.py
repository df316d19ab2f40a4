"""The steps that add creatures, put them away, mark them and answer for them."""

from typing import Any

from bleedout_bridge.protocol.errors import Rejected
from bleedout_bridge.protocol.replies import RollPrompt
from bleedout_bridge.protocol.steps import AddStep, AnswerStep, MarkStep, RemoveStep, TrackStep

from ..creature.draft import table_event
from ..creature.profile import STARTING_POOLS, followed
from .draft import Draft
from .healers import dismiss
from .settings import release_waits
from .table_rolls import bonus_of, is_beyond_belief


def as_ids(who: str | list[str]) -> list[str]:
    return [who] if isinstance(who, str) else list(dict.fromkeys(who))


async def add(draft: Draft, step: AddStep) -> None:
    for who in as_ids(step.who):
        await _enter(draft, who, step.model_dump(exclude={"who"}) | {"name": step.name or who})


async def track(draft: Draft, step: TrackStep) -> None:
    _check_corrections(step.inherited.corrections)
    record, fields = draft.record(step.who), step.model_dump(exclude={"who"}, exclude_defaults=True)
    fields["player"] = step.player
    if "important" not in step.sheet:
        fields["important_if_player"] = True
    if record is None or followed(record.profile, fields) != record.profile:
        await _enter(draft, step.who, fields)
        await release_waits(draft, [step.who])


async def remove(draft: Draft, step: RemoveStep) -> None:
    for who in as_ids(step.who):
        record = draft.record(who)
        if record is None or not step.forget:
            draft.require(who)
        # One that is only put away keeps its healer: its token may be moving to another scene.
        if record and record.attendance and step.forget:
            await dismiss(draft, who)
        await draft.play_step(who, {"do": "remove", "forget": step.forget})


async def mark(draft: Draft, step: MarkStep) -> None:
    _check_corrections(step.corrections)
    fields = step.model_dump(exclude={"who"}, exclude_defaults=True)
    for who in as_ids(step.who):
        draft.require(who)
        await draft.play_step(who, fields, by_gm=True)
        await release_waits(draft, [who])


async def answer(draft: Draft, step: AnswerStep, by_player: bool) -> None:
    prompt = draft.require(step.who).prompt
    if prompt is None or prompt.id != step.prompt:
        draft.note(table_event("already_answered", step.who, refused=True))
        return
    fields: dict[str, Any] = {"do": "answer", "prompt": prompt.id}
    if isinstance(prompt, RollPrompt):
        if by_player and is_beyond_belief(step, prompt.bonus):
            draft.note(table_event("total_too_high", step.who, refused=True))
            return
        fields |= {"faces": step.faces, "source": "player" if by_player else "gm"}
        if (bonus := bonus_of(step, prompt.dice)) is not None:
            fields["bonus"] = bonus
        if step.roll_the_rest:
            fields["roll_the_rest"] = True
    elif by_player:
        raise Rejected("invalid", "Only the GM can approve or decline this.")
    elif step.approve is None:
        raise Rejected("invalid", "This prompt needs `approve`: true or false.")
    else:
        fields["approve"] = step.approve
    await draft.play_step(step.who, fields)


def _check_corrections(corrections: dict[str, Any]) -> None:
    if any(pool in corrections for pool in STARTING_POOLS):
        raise Rejected("invalid", "A pool is no sheet value to correct: set it with an override.")


async def _enter(draft: Draft, who: str, fields: dict[str, Any]) -> None:
    if who == "__proto__":
        raise Rejected("invalid", "A browser cannot use __proto__ as a creature's id.")
    await draft.play_step(who, fields | {"options": draft.state.options}, by_gm=True)
