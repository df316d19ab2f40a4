"""What is stored of a world as a whole, and how each of the world's moves changes it."""

from collections.abc import Iterable
from typing import Any

from bleedout_bridge.protocol.errors import MissingRuleset
from bleedout_bridge.protocol.replies import Settings
from bleedout_rules import RULESETS
from bleedout_rules.core import Model, Ruleset
from bleedout_rules.core.ruleset import RulesetName

from ..creature.resting import DAY_SECONDS
from ..storage.world_moves import (
    ChangeOffer,
    SetInjuries,
    SetOptions,
    SetRuleset,
    SetSettings,
    WorldMove,
    WorldRow,
)
from .clock import Clock

DOWNTIME_SECONDS = 8 * 3600
"""The shortest jump in world time for which downtime is offered."""

SAME_NIGHT_SECONDS = 600
"""A game system may report a rest a little before it moves the clock for it."""

STATE_KINDS = ("settings", "options", "injuries", "ruleset", "offer")
"""The kinds of world move that change the state."""


class WorldState(Model):
    """All but the title, the instance and the clock follows from the moves not undone."""

    title: str
    instance: str
    ruleset: RulesetName
    clock: Clock = Clock()
    last_clock: int = 0
    """The entry in which the clock was last reported."""
    options_by_ruleset: dict[RulesetName, dict[str, Any]] = {}
    """Those that were set. The rest have the ruleset's defaults."""
    injury_table: str | None = None
    """The key of the option `injuries`, which is None among the other options."""
    last_injury_table: str | None = None
    """It stays while injuries are off, for when the GM turns them on again."""
    settings: Settings = Settings()
    downtime_offer: int = 0
    undone_downtime: int = 0
    """The part of that offer that comes from an undone downtime, which moved the calendar."""
    night_at: float | None = None
    """The world time at which a night was slept, if nothing has changed the offer since."""
    night_is_over: bool = False
    """Whether that night's jump in time came before it."""
    night_seconds: int = 0
    """The whole days of that night, if it was a longer rest."""
    last_downtime: dict[RulesetName, int] = {}

    @property
    def played_ruleset(self) -> Ruleset[Any]:
        try:
            return RULESETS[self.ruleset]
        except KeyError:
            raise MissingRuleset(self.ruleset) from None

    @property
    def options(self) -> dict[str, Any]:
        return self.options_of(self.played_ruleset)

    def options_of(self, ruleset: Ruleset[Any]) -> dict[str, Any]:
        return ruleset.default_options | self.options_by_ruleset.get(ruleset.name, {})

    @property
    def rest_since(self) -> float:
        """The world time at which downtime would begin, given any jump that led to it."""
        return self.clock.accounted - self.downtime_offer

    def has_jumped_for(self, at: float, seconds: int) -> bool:
        """Whether world time has already moved on for a rest of this length, reported now."""
        is_same_rest = self.night_is_over and at == self.night_at
        return is_same_rest or self.downtime_offer >= max(1, seconds)

    def after(self, move: WorldMove, seq: int, ruleset: RulesetName) -> "WorldState":
        """`seq` and `ruleset` are those of the move's entry."""
        match move:
            case SetSettings():
                return self.but(
                    settings=Settings.model_validate({**dict(self.settings), **move.values})
                )
            case SetOptions():
                options = self.options_by_ruleset.get(ruleset, {}) | move.values
                return self.but(options_by_ruleset=self.options_by_ruleset | {ruleset: options})
            case SetInjuries(table=key):
                return self.but(injury_table=key, last_injury_table=key or self.last_injury_table)
            case SetRuleset():
                return self.but(ruleset=move.ruleset)
            case ChangeOffer(cause="downtime"):
                return self._offer(move).but(last_downtime=self.last_downtime | {ruleset: seq})
            case ChangeOffer():
                return self._offer(move)
        return self

    def replayed(self, rows: Iterable[WorldRow]) -> "WorldState":
        """The state that these moves lead to from a new world."""
        rows = list(rows)
        first = (row.move.was for row in rows if isinstance(row.move, SetRuleset))
        ruleset = next(first, self.ruleset)
        state = WorldState(title=self.title, instance=self.instance, ruleset=ruleset)
        state = state.but(clock=self.clock, last_clock=self.last_clock)
        for row in rows:
            if not (row.undone and can_be_undone(row.move)):
                state = state.after(row.move, row.seq, row.ruleset)
        return state

    def _offer(self, move: ChangeOffer) -> "WorldState":
        offer, undone = self.downtime_offer, self.undone_downtime
        match move.cause:
            case "jump" if self._is_the_same_night(move):
                pass
            case "jump":
                offer = offer + move.seconds if offer + move.seconds >= DOWNTIME_SECONDS else 0
                undone += min(0, move.seconds)
            case "calendar":
                offer, undone = offer + move.seconds, undone + move.seconds
            case "upgrade":
                offer = max(0, offer + move.seconds)
            case "downtime":
                offer = offer - move.seconds if offer - move.seconds >= DAY_SECONDS else 0
            case "night":
                return self._after_night(move.at, move.seconds)
            case "combat" | "declined":
                offer = 0
        undone = max(0, min(undone, offer))
        return self.but(
            downtime_offer=offer,
            undone_downtime=undone,
            night_at=None,
            night_is_over=False,
            night_seconds=0,
        )

    def _after_night(self, at: float, seconds: int) -> "WorldState":
        """A jump with no more whole days than a rest is that rest, whichever is reported first."""
        is_same = at == self.night_at
        longest = max(seconds, self.night_seconds) if is_same else seconds
        state = self.but(night_at=at, night_seconds=longest)
        if max(1, seconds) <= self.downtime_offer < seconds + DAY_SECONDS:
            return state.but(downtime_offer=0, undone_downtime=0, night_is_over=True)
        return state.but(night_is_over=self.night_is_over and is_same)

    def _is_the_same_night(self, jump: ChangeOffer) -> bool:
        follows = self.night_at is not None and abs(jump.at - self.night_at) <= SAME_NIGHT_SECONDS
        is_no_longer = 0 < jump.seconds < self.night_seconds + DAY_SECONDS
        return follows and not self.night_is_over and is_no_longer


def can_be_undone(move: WorldMove) -> bool:
    """An undo neither moves the calendar back nor takes back the start of a combat."""
    return not (isinstance(move, ChangeOffer) and move.cause in ("calendar", "combat", "upgrade"))
