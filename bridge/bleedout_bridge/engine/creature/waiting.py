"""Moves that need a player's roll or the GM's approval, and those that queue behind them."""

from collections import deque
from typing import Any, get_args

from bleedout_bridge.protocol.fields import Approval
from bleedout_bridge.protocol.replies import ApprovalPrompt, Prompt, RollPrompt
from bleedout_rules.core import InvalidInput
from bleedout_rules.core.events import blow_facts
from bleedout_rules.core.limits import ROUNDS

from . import care
from .dice import MoveDice, PlayerRollNeeded, move_key
from .draft import CreatureDraft
from .perform import perform
from .record import Given, Move

TIME_STEPS = frozenset({"start_turn", "end_turn", "advance"})
QUEUED_SILENTLY = TIME_STEPS | {"options", "sheet", "assign", "care", "care_check"}


def submit(draft: CreatureDraft, move: Move) -> None:
    queue = draft.record.queue
    if not queue:
        if waits := _play_until_prompt(draft, move):
            _wait(draft, (waits[0],), waits[1])
    elif _settles(draft, move, draft.record.prompt):
        _resume(draft, (*queue, move))
    elif len(queue) > 1 and _is_plain_time(queue[-1], move):
        # A running clock would otherwise fill the queue of a creature that is left waiting.
        step = move.step | {"rounds": min(queue[-1].step["rounds"] + move.step["rounds"], ROUNDS)}
        draft.change(queue=(*queue[:-1], queue[-1].but(step=step)))
    else:
        draft.change(queue=(*queue, move))
        if amount := move.step.get("amount"):
            told = blow_facts(move.played_step.get("type"), move.played_step.get("critical", False))
            facts: dict[str, Any] = {"step": move.do, "amount": amount, **told}
            draft.note("amount_queued", **facts)
        elif move.do not in QUEUED_SILENTLY and not move.step.get("if_any"):
            draft.note("step_queued", step=move.do)


def _settles(draft: CreatureDraft, move: Move, prompt: Prompt | None) -> bool:
    """Whether the move is the save that a waiting turn asks for."""
    rule = draft.ruleset.rules.get(move.do)
    is_save = rule is not None and rule.follows == "saved"
    return is_save and isinstance(prompt, RollPrompt) and prompt.purpose == move.do


def _is_plain_time(earlier: Move, later: Move) -> bool:
    """Whether one longer `advance` can stand for both."""
    alike = (earlier.player_rolls, earlier.approval) == (later.player_rolls, later.approval)
    return earlier.do == later.do == "advance" and alike and not later.given


def overrule(draft: CreatureDraft, move: Move) -> None:
    """Plays the GM's move first, and then tries the waiting moves again."""
    perform(draft, move, MoveDice(draft.who, move))
    _resume(draft, draft.record.queue)


def answer(draft: CreatureDraft, move: Move) -> None:
    step = move.step

    def answered(queued: Move) -> Move:
        if step.get("roll_the_rest"):
            queued = queued.but(player_rolls=False)
        if queued.key != move_key(step["prompt"]):
            return queued
        if "approve" in step:
            return queued.but(verdicts=queued.verdicts | {step["prompt"]: step["approve"]})
        given = Given(faces=step["faces"], source=step["source"], bonus=step.get("bonus"))
        return queued.but(given={step["prompt"]: given} | queued.given)

    _resume(draft, tuple(map(answered, draft.record.queue)))


def release(draft: CreatureDraft, move: Move) -> None:
    """Drops each prompt that this move would not raise. With `spare`, no waiting move kills."""

    def released(queued: Move) -> Move:
        queued = limited_to(queued, move)
        spared = {f"{queued.key}:death": False} if move.step.get("spare") else {}
        return queued.but(verdicts=spared | queued.verdicts)

    _resume(draft, tuple(map(released, draft.record.queue)))


def limited_to(move: Move, bound: Move) -> Move:
    """The move, asking for no roll and no approval that `bound` would not ask for."""
    return move.but(
        player_rolls=move.player_rolls and bound.player_rolls,
        approval=min(move.approval, bound.approval, key=get_args(Approval).index),
    )


def _resume(draft: CreatureDraft, queue: tuple[Move, ...]) -> None:
    left = deque(queue)
    while left:
        move = left.popleft()
        try:
            waits = _play_until_prompt(draft, move)
        except InvalidInput as error:
            draft.note("no_longer_fits", refused=True, step=move.do, cause=str(error))
            continue
        if not waits:
            continue
        rest, prompt = waits
        save = next((later for later in left if _settles(draft, later, prompt)), None)
        if save is None:
            _wait(draft, (rest, *left), prompt)
            return
        # It is played before the turn that waits, which it then stands for.
        left.remove(save)
        left.extendleft((rest, save.but(step=save.step | {"turn": None})))
    if queue:
        draft.change(queue=(), prompt=None)


def _wait(draft: CreatureDraft, queue: tuple[Move, ...], prompt: Prompt) -> None:
    if draft.record.prompt is None or draft.record.prompt.id != prompt.id:
        draft.note(f"awaits_{prompt.kind}", prompt=prompt.id)
    draft.change(queue=queue, prompt=prompt)


def _play_until_prompt(draft: CreatureDraft, move: Move) -> tuple[Move, Prompt] | None:
    """Returns what is left of the move, if it must wait, and what it asks.

    A player who rolls through a long stretch of time sees each save's result before the next.
    """
    while move.do == "advance" and move.player_rolls and move.approval != "all":
        stretch = care.quiet_rounds(draft.ruleset, draft.record)
        if stretch is None or stretch >= move.step["rounds"]:
            break
        dice = MoveDice(draft.who, move, rolls=draft.rolls)
        if prompt := _attempt(draft, move.but(step=_rounds(stretch)), dice):
            return move, prompt
        move = move.but(step=_rounds(move.step["rounds"] - stretch), rolled=dice.made)
    prompt = _attempt(draft, move, MoveDice(draft.who, move, rolls=draft.rolls))
    return (move, prompt) if prompt else None


def _rounds(rounds: int) -> dict[str, Any]:
    return {"do": "advance", "rounds": rounds}


def _attempt(draft: CreatureDraft, move: Move, dice: MoveDice) -> Prompt | None:
    """Plays the move, or leaves the creature as it is and returns what must be asked first."""
    trial = draft.trial()
    try:
        perform(trial, move, dice)
    except PlayerRollNeeded as needed:
        return _roll_prompt(trial, needed)
    draft.rolls = dice.rolls
    question = _question(draft, trial, move)
    if question and question.id not in move.verdicts:
        return question
    if question and not move.verdicts[question.id]:
        if question.kind == "change":
            draft.note("change_declined")
            return None
        trial.events = [event for event in trial.events if event.kind != "died"]
        trial.note("death_declined")
        trial.apply(draft.ruleset.parse_step({"do": "override", "fate": "revive"}), dice)
    draft.keep(trial)
    return None


def _roll_prompt(trial: CreatureDraft, needed: PlayerRollNeeded) -> RollPrompt:
    roll = needed.request
    return RollPrompt(
        id=needed.key,
        purpose=roll.purpose,
        dice=roll.dice,
        check=roll.check,
        bonus=roll.bonus,
        target=roll.target,
        events=[*trial.events, *needed.so_far.events],
        view=trial.ruleset.view(needed.so_far.creature),
    )


def _question(draft: CreatureDraft, trial: CreatureDraft, move: Move) -> ApprovalPrompt | None:
    if move.approval == "none":
        return None
    before, after = draft.view, trial.view
    if "dead" in after.conditions and "dead" not in before.conditions:
        return ApprovalPrompt(kind="death", id=f"{move.key}:death", events=trial.events, view=after)
    if move.approval == "all" and after != before:
        return ApprovalPrompt(
            kind="change", id=f"{move.key}:change", events=trial.events, view=after
        )
    return None
