"""Reuses an answer when a replay raises the same question in another round."""

from collections.abc import Callable, Iterable

from ..creature.dice import move_key
from ..creature.record import Move, Record
from ..creature.time import CLOCK_STEPS

KEEP_THE_QUESTION = CLOCK_STEPS | {"run_held", "care", "answer", "release"}
"""Moves after which an earlier answer still applies: time, and what follows from it."""


class Answers:
    """One creature's answers. A prompt with no answer of its own may take one that was given to
    the same question: the same save, or whether the creature dies."""

    def __init__(self, moves: Iterable[Move], is_taken_back: Callable[[str], bool]) -> None:
        """`moves` has the undone ones too, since a prompt whose answer is undone must ask again."""
        self._answered = {move.step["prompt"] for move in moves if move.do == "answer"}
        self._is_taken_back = is_taken_back
        self.early: list[Move] = []
        """Those whose question has not arisen yet."""

    def before_answer(self, answer: Move, record: Record | None) -> None:
        prompt = answer.step["prompt"]
        queue = record.queue if record else ()
        if _question(prompt) == "change" or self._is_taken_back(move_key(prompt)):
            return
        keys = [queued.key for queued in queue]
        if move_key(prompt) not in keys:
            self.early.append(answer)
        elif (asked := self._unanswered(record)) and _question(asked) == _question(prompt):
            # The question has come sooner. It is the same one if only time lay between.
            between = queue[1 : keys.index(move_key(prompt)) + 1]
            if all(queued.do in CLOCK_STEPS for queued in between):
                self.early.append(answer)

    def after_move(self, move: Move, before: Record | None, after: Record | None) -> None:
        """After a blow, a cure or a ruling, earlier answers no longer apply."""
        if self.early and move.do not in KEEP_THE_QUESTION and _state(before) != _state(after):
            self.early.clear()

    def take(self, record: Record | None) -> Move | None:
        """An earlier answer, addressed to the prompt that now waits."""
        asked = self._unanswered(record)
        for answer in self.early:
            if asked and _question(answer.step["prompt"]) == _question(asked):
                self.early.remove(answer)
                return answer.but(step=answer.step | {"prompt": asked})
        return None

    def _unanswered(self, record: Record | None) -> str | None:
        prompt = record.prompt if record else None
        return prompt.id if prompt and prompt.id not in self._answered else None


def _state(record: Record | None) -> object:
    return record and (record.creature, record.prompt)


def _question(prompt: str) -> str:
    return prompt.partition(":")[2].partition("#")[0]
