"""The dice of a move: random, yet the same each time that the move is played."""

from collections import deque
from hashlib import blake2b
from itertools import count

from bleedout_bridge.protocol import limits
from bleedout_bridge.protocol.errors import Rejected
from bleedout_rules.core import InvalidInput, Roll, RollRequest
from bleedout_rules.core.dice import RollNeeded
from bleedout_rules.core.events import RollSource
from bleedout_rules.core.injuries.taking import TableRoll

from .record import Given, Move


class PlayerRollNeeded(RollNeeded):
    def __init__(self, request: RollRequest, key: str) -> None:
        super().__init__(request)
        self.key = key


class MoveDice:
    """Faces come from a hash of the move's secret seed and the roll's name.

    So a roll that a replay still needs keeps its faces whatever else changed, a preview shows
    what will really happen, and a step that waits need not store its dice so far.
    """

    def __init__(
        self, who: str, move: Move, listed: deque[int] | None = None, rolls: int = 0
    ) -> None:
        self._who = who
        self._move = move
        self._listed = listed
        self.made = dict(move.rolled)
        self.from_list: dict[str, Given] = {}
        self.rolls = rolls
        """Rolls made without a pause. They are limited, since other worlds wait meanwhile."""

    def roll(self, request: RollRequest) -> Roll:
        self.rolls += 1
        if self.rolls > limits.CREATURE_ROLLS:
            raise Rejected(
                "limit",
                f"One creature may make {limits.CREATURE_ROLLS:,} rolls at a time at most. "
                "Take shorter steps, or undo some of those that wait.",
            )
        number = self.made[request.purpose] = self.made.get(request.purpose, 0) + 1
        key = f"{self._move.key}:{request.purpose}#{number}"
        given = self._move.given.get(key)
        if given is None and self._listed:
            given = self.from_list[key] = Given(faces=self._throw(request, key), source="listed")
        if isinstance(request, TableRoll):
            return self._roll_on_table(request, key, given)
        if given and given.faces is not None:
            try:
                added = 0 if given.bonus is None else given.bonus - request.bonus
                return request.resolve(given.faces, given.source, key, added)
            except InvalidInput as error:
                # A replay skips a step that raises InvalidInput, but bad faces must be refused.
                raise Rejected("invalid", str(error)) from None
        if given is None and self._move.player_rolls and request.is_save:
            raise PlayerRollNeeded(request, key)
        return request.resolve(self._throw(request, key), "random", key)

    def _roll_on_table(self, request: TableRoll, key: str, given: Given | None) -> Roll:
        """An undo may change which entries fit, and so this die. It must still give its injury."""
        source: RollSource = "random"
        if given and given.faces and given.faces[0] <= request.last_faces[-1]:
            face, source = given.faces[0], given.source
        else:
            (face,) = self._throw(request, key)
        is_gms = given and given.source == "gm"
        drawn = given.drawn if given and is_gms else self._move.drawn.get(self._move.key)
        if drawn and drawn in request.names:
            source = "gm" if is_gms else source
            face = face if request.name_on(face) == drawn else request.face_of(drawn)
        return request.resolve([face], source, key)

    def _throw(self, request: RollRequest, key: str) -> tuple[int, ...]:
        thrown = count()

        def die(sides: int) -> int:
            name = f"{self._move.seed}|{key}|{next(thrown)}|{self._who}"
            if self._listed:
                return self._listed.popleft()
            return int.from_bytes(blake2b(name.encode(), digest_size=8).digest()) % sides + 1

        return request.draw(die)


def move_key(roll_or_prompt: str) -> str:
    return roll_or_prompt.partition(":")[0]


def entry_of(key: str) -> int:
    """The entry that made a move, a roll or a prompt."""
    return int(key.partition(".")[0])
