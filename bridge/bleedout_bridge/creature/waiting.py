"""Moves that need a player's roll or the GM's word, and those that queue behind them."""

from typing import Any

from bleedout_bridge import limits
from bleedout_bridge.creature.case import Case
from bleedout_bridge.creature.dice import MoveDice, PlayerRollNeeded, move_key
from bleedout_bridge.creature.perform import perform
from bleedout_bridge.creature.record import Given, Move
from bleedout_bridge.errors import Rejected
from bleedout_bridge.protocol.replies import ApprovalPrompt, RollPrompt
from bleedout_rules.limits import ROUNDS
from bleedout_rules.model import InvalidInput

Prompt = RollPrompt | ApprovalPrompt
TIME_STEPS = frozenset({"start_turn", "end_turn", "advance"})


def submit(case: Case, move: Move) -> None:
    queue = case.record.queue
    if not queue:
        if prompt := _attempt(case, move):
            _wait(case, (move,), prompt)
    elif len(queue) > 1 and _is_plain_time(queue[-1], move):
        # A running clock would otherwise fill the queue of a creature that is left waiting.
        step = move.step | {"rounds": min(queue[-1].step["rounds"] + move.step["rounds"], ROUNDS)}
        case.change(queue=(*queue[:-1], queue[-1].model_copy(update={"step": step})))
    elif len(queue) < limits.QUEUED_STEPS:
        case.change(queue=(*queue, move))
    elif move.do not in TIME_STEPS:
        name = case.record.profile.name
        raise Rejected("limit", f"{name} has {len(queue)} steps waiting: answer its prompt first.")


def _is_plain_time(earlier: Move, later: Move) -> bool:
    """Whether one longer `advance` can stand for both."""
    alike = (earlier.player_rolls, earlier.approval) == (later.player_rolls, later.approval)
    return earlier.do == later.do == "advance" and alike and not later.given


def overrule(case: Case, move: Move) -> None:
    """Plays the GM's move ahead of any that wait, which then meet the creature as it has become."""
    perform(case, move, MoveDice(case.who, move))
    resume(case)


def answer(case: Case, step: dict[str, Any]) -> None:
    def answered(move: Move) -> Move:
        if move.key != move_key(step["prompt"]):
            return move
        if "approve" in step:
            return move.model_copy(
                update={"verdicts": move.verdicts | {step["prompt"]: step["approve"]}}
            )
        given = Given(faces=step["faces"], source=step["source"])
        return move.model_copy(update={"given": {step["prompt"]: given} | move.given})

    case.change(queue=tuple(map(answered, case.record.queue)))
    resume(case)


def resume(case: Case) -> None:
    queue = case.record.queue
    for place, move in enumerate(queue):
        try:
            prompt = _attempt(case, move)
        except InvalidInput as error:
            case.note("no_longer_fits", refused=True, cause=str(error))
            continue
        if prompt:
            _wait(case, queue[place:], prompt)
            return
    if queue:
        case.change(queue=(), prompt=None)


def _wait(case: Case, queue: tuple[Move, ...], prompt: Prompt) -> None:
    if case.record.prompt is None or case.record.prompt.id != prompt.id:
        case.note(f"awaits_{prompt.kind}")
    case.change(queue=queue, prompt=prompt)


def _attempt(case: Case, move: Move) -> Prompt | None:
    """Plays the move, or leaves the creature as it is and returns what must be asked first."""
    trial = case.trial()
    dice = MoveDice(case.who, move, rolls=case.rolls)
    try:
        perform(trial, move, dice)
    except PlayerRollNeeded as needed:
        roll = needed.request
        return RollPrompt(
            id=needed.key,
            purpose=roll.purpose,
            dice=roll.dice,
            check=roll.check,
            bonus=roll.bonus,
            target=roll.target,
        )
    case.rolls = dice.rolls
    question = _question(case, trial, move)
    if question and question.id not in move.verdicts:
        return question
    if question and not move.verdicts[question.id]:
        if question.kind == "change":
            case.note("change_declined")
            return None
        trial.events = [event for event in trial.events if event.kind != "died"]
        trial.note("death_declined")
        trial.apply(case.ruleset.parse_step({"do": "override", "fate": "revive"}), dice)
    case.keep(trial)
    return None


def _question(case: Case, trial: Case, move: Move) -> ApprovalPrompt | None:
    if move.approval == "none":
        return None
    before, after = case.view, trial.view
    if "dead" in after.conditions and "dead" not in before.conditions:
        return ApprovalPrompt(kind="death", id=f"{move.key}:death", events=trial.events, view=after)
    if move.approval == "all" and after != before:
        return ApprovalPrompt(
            kind="change", id=f"{move.key}:change", events=trial.events, view=after
        )
    return None
