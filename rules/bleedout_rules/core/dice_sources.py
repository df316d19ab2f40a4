"""Ready-made dice: random, and read from a list."""

from collections.abc import Iterable
from random import Random

from .dice import RollRequest
from .events import Roll
from .model import InvalidInput


class WrongDice(InvalidInput):
    """A list of faces was not exactly the dice that a step needed."""


class RandomDice:
    """The same seed gives the same rolls."""

    def __init__(self, seed: int | None = None) -> None:
        self._random = Random(seed)

    def roll(self, request: RollRequest) -> Roll:
        return request.resolve(request.draw(lambda sides: self._random.randint(1, sides)), "random")


class ListedDice:
    """Shows the given faces in order, and raises WrongDice if they run out or do not fit."""

    def __init__(self, faces: Iterable[int]) -> None:
        self._faces = iter(faces)

    def roll(self, request: RollRequest) -> Roll:
        try:
            return request.resolve(request.draw(request.reading(self._faces)), "listed")
        except InvalidInput as error:
            raise WrongDice(str(error), ("dice",)) from None

    def finish(self) -> None:
        """Raises WrongDice if any face is unused."""
        if unused := sum(1 for _ in self._faces):
            raise WrongDice(f"Too many dice: {unused} left unused.", ("dice",))
