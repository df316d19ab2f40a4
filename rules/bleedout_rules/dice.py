"""The one seam through which every roll enters the rules."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Protocol

from bleedout_rules.events import CheckName, Roll, Roller, RollSource


@dataclass(frozen=True, slots=True)
class RollRequest:
    """A whole roll that the rules need."""

    purpose: str
    dice: str
    bonus: int = 0
    check: CheckName | None = None
    target: int | None = None
    by: Roller = "creature"

    def draw(self, die: Callable[[int], int]) -> tuple[int, ...]:
        """The faces of this roll, from a function that throws one die with that many sides."""
        raise NotImplementedError

    def resolve(self, faces: Sequence[int], source: RollSource, key: str | None = None) -> Roll:
        """The roll that these faces make. Raises InvalidInput unless they are exactly one roll."""
        raise NotImplementedError


class RollNeeded(Exception):
    """The dice source has no faces for this roll yet. Run the step again when it has."""

    def __init__(self, request: RollRequest) -> None:
        super().__init__(request.purpose)
        self.request = request


class Dice(Protocol):
    def roll(self, request: RollRequest) -> Roll: ...
