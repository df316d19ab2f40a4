"""What an entry does to the world as a whole. The world's state is these moves, played in order."""

from typing import Annotated, Any, Literal, NamedTuple

from pydantic import Field, FiniteFloat, TypeAdapter

from bleedout_bridge.protocol.fields import Approval
from bleedout_rules.core import Model
from bleedout_rules.core.ruleset import RulesetName

from ..creature.record import Given, Move, Record

Options = dict[str, Any]


class SetSettings(Model):
    kind: Literal["settings"] = "settings"
    values: dict[Literal["rolls", "approval", "paused", "share_odds"], bool | str]


class SetRuleset(Model):
    kind: Literal["ruleset"] = "ruleset"
    ruleset: RulesetName
    was: RulesetName


class SetInjuries(Model):
    """The option `injuries`, which is the world's under every ruleset, and in no creature."""

    kind: Literal["injuries"] = "injuries"
    table: str | None
    """Its key, or None to turn injuries off."""


class BaseSharedMove(Model):
    """A move for every creature. Only those that it changes get a row in their timelines, and
    a replay gives it to any other that it would now change."""

    seed: str
    approval: Approval

    def is_for(self, who: str) -> bool:
        return not (isinstance(self, PassTime) and who in self.excluded)

    def own_copy(self, seq: int, place: int, record: Record | None, options: Options) -> Move:
        """One creature's copy. `options` are the world's once the move is made."""
        step: dict[str, Any] = {"do": "options", "options": options}
        if isinstance(self, PassTime | SetTimeBack):
            step = {"do": "elapse" if self.kind == "time" else "skip_held", "rounds": self.rounds}
        approval = self.approval if record and record.profile.player else "none"
        return Move(key=f"{seq}.w{place}", step=step, seed=self.seed, approval=approval)


class SetOptions(BaseSharedMove):
    kind: Literal["options"] = "options"
    values: Options


class PassTime(BaseSharedMove):
    kind: Literal["time"] = "time"
    rounds: int
    excluded: list[str] = []
    """Those who spend this time in another way, such as taking turns."""


class SetTimeBack(BaseSharedMove):
    kind: Literal["time_back"] = "time_back"
    rounds: int


class ChangeOffer(Model):
    """A change to the offer of downtime, which follows a long jump in world time."""

    kind: Literal["offer"] = "offer"
    cause: Literal["jump", "calendar", "combat", "declined", "night", "downtime", "upgrade"]
    seconds: int = 0
    at: FiniteFloat = 0
    """The world time at which a jump or a night began."""


class EditMove(Model):
    """Gives one roll of a creature's move other faces or, with no `roll`, recasts the move.

    One that `withdraws` takes the move back instead, or restores it.
    """

    kind: Literal["edit"] = "edit"
    who: str
    move: str
    roll: str | None
    to: Given | bool | None
    was: Given | bool | None
    withdraws: bool = False


SharedMove = SetOptions | PassTime | SetTimeBack
WorldMove = SetSettings | SetRuleset | SetInjuries | SharedMove | ChangeOffer | EditMove
WORLD_MOVE: TypeAdapter[WorldMove] = TypeAdapter(Annotated[WorldMove, Field(discriminator="kind")])


class WorldRow(NamedTuple):
    seq: int
    place: int
    move: WorldMove
    action: int
    ruleset: RulesetName
    undone: bool
