"""Every roll that the rules make is a request to a dice source."""

from collections import Counter
from collections.abc import Callable, Hashable, Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from itertools import product
from typing import TYPE_CHECKING, Any, Protocol

from . import limits
from .events import Roll, Roller, RollSource
from .model import InvalidInput
from .parsing import quote

if TYPE_CHECKING:
    from .context import Outcome

Die = Callable[[int], int]
"""Throws one die with that many sides."""


@dataclass(frozen=True, slots=True)
class RollRequest:
    """A whole roll that the rules need."""

    purpose: str
    dice: str
    bonus: int = 0
    check: str | None = None
    target: int | None = None
    by: Roller = "creature"
    margin: int = 0
    """+10 where passing by 10 has an effect of its own, and -10 where failing by 10 has."""
    natural: bool = False
    """Whether a 20 always passes and a 1 always fails."""
    is_save: bool = False
    """Whether the creature's player may be asked to roll it."""

    def throw(self, die: Die) -> int:
        """What the dice come to, before the bonus."""
        count, sides = map(int, self.dice.split("d"))
        return sum(die(sides) for _ in range(count))

    def chances(self) -> Mapping[int, float]:
        """The chance of each value of `throw`."""
        count, sides = map(int, self.dice.split("d"))
        every_throw = product(range(1, sides + 1), repeat=count)
        ways = Counter(self.throw(self.reading(iter(faces))) for faces in every_throw)
        return {thrown: ways[thrown] / ways.total() for thrown in ways}

    def passes(self, thrown: int) -> bool | None:
        if self.target is None:
            return None
        if self.natural and thrown in (1, 20):
            return thrown == 20
        return thrown + self.bonus >= self.target

    def reaches_margin(self, thrown: int) -> bool:
        """Whether the check passes or fails by its margin, which needs the total and the result."""
        if self.target is None or not self.margin:
            return False
        excess = thrown + self.bonus - self.target
        if self.passes(thrown):
            return 0 < self.margin <= excess
        return excess <= self.margin < 0

    def result_of(self, thrown: int) -> Hashable:
        """All that the rules read from this throw. The odds play one throw for each result."""
        return thrown if self.target is None else (self.passes(thrown), self.reaches_margin(thrown))

    def draw(self, die: Die) -> tuple[int, ...]:
        """The faces of this roll, from a function that throws one die with that many sides."""
        faces: list[int] = []

        def recorded(sides: int) -> int:
            if len(faces) == limits.FACES_IN_A_ROLL:
                raise InvalidInput(f"One roll can have at most {limits.FACES_IN_A_ROLL} dice.")
            face = die(sides)
            if type(face) is not int or not 1 <= face <= sides:
                raise InvalidInput(f"A d{sides} cannot show {quote(face)} ({self.describe()}).")
            faces.append(face)
            return face

        self.throw(recorded)
        return tuple(faces)

    def adding(self, added: int) -> "RollRequest":
        return replace(self, bonus=self.bonus + added) if added else self

    def resolve(
        self, faces: Sequence[int], source: RollSource, key: str | None = None, added: int = 0
    ) -> Roll:
        """The roll that these faces make. Raises InvalidInput unless they are exactly one roll."""
        if added:
            return self.adding(added).resolve(faces, source, key).but(added=added)
        used = self.draw(self.reading(iter(faces)))
        if len(used) < len(faces):
            raise InvalidInput(
                f"Too many dice: {self.describe()} takes {len(used)}, not {len(faces)}."
            )
        return self.coming_to(self.throw(self.reading(iter(used))), used, source, key)

    def coming_to(
        self, thrown: int, faces: tuple[int, ...], source: RollSource, key: str | None = None
    ) -> Roll:
        """The roll whose dice came to `thrown`. The faces are not checked against it."""
        return Roll(
            purpose=self.purpose,
            dice=self.dice,
            faces=faces,
            bonus=self.bonus,
            total=thrown + self.bonus,
            check=self.check,
            target=self.target,
            passed=self.passes(thrown),
            by=self.by,
            source=source,
            key=key,
        )

    def reading(self, faces: Iterator[int]) -> Die:
        """A die that shows these faces in turn."""

        def die(sides: int) -> int:
            try:
                return next(faces)
            except StopIteration:
                raise InvalidInput(
                    f"Too few dice: {self.describe()} needs another d{sides}."
                ) from None

        return die

    def describe(self) -> str:
        return f"the {self.dice} roll for {self.purpose.replace('_', ' ')}"


class RollNeeded(Exception):
    """The dice source has no faces for this roll yet. Run the step again when it has."""

    so_far: "Outcome[Any]"
    """The creature and the events up to this roll, set by `Ruleset.apply`. Show it, but play no
    step on it: the step that made it is not over."""

    def __init__(self, request: RollRequest) -> None:
        super().__init__(request.purpose)
        self.request = request


class Dice(Protocol):
    def roll(self, request: RollRequest) -> Roll: ...
