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

    def __init__(self, faces: Iterable[int], added: Iterable[int] = ()) -> None:
        """`added` has an extra bonus for each roll in turn."""
        self._faces, self._added = iter(faces), iter(added)

    def roll(self, request: RollRequest) -> Roll:
        try:
            faces = request.draw(request.reading(self._faces))
            return request.resolve(faces, "listed", added=next(self._added, 0))
        except InvalidInput as error:
            raise WrongDice(str(error), ("dice",)) from None

    def finish(self) -> None:
        """Raises WrongDice if any face is unused."""
        if unused := sum(1 for _ in self._faces):
            raise WrongDice(f"Too many dice: {unused} left unused.", ("dice",))
        if next(self._added, None) is not None:
            raise WrongDice("'added' has more numbers than the step has rolls.", ("added",))
