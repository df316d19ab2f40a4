"""What is stored of a world as a whole."""

from collections import Counter
from collections.abc import Mapping
from typing import Any

from bleedout_bridge.protocol.replies import Settings
from bleedout_bridge.world.clock import Clock
from bleedout_rules import RULESETS
from bleedout_rules.model import Model
from bleedout_rules.ruleset import Ruleset, RulesetName


class WorldState(Model):
    title: str
    instance: str
    ruleset: RulesetName
    options_by_ruleset: dict[RulesetName, dict[str, Any]] = {}
    settings: Settings = Settings()
    clock: Clock = Clock()
    held_rounds: dict[str, int] = {}
    """Time that waits for the GM's word, for each creature that it could hurt."""
    downtime_offer: int = 0

    @property
    def rules(self) -> Ruleset[Any]:
        return RULESETS[self.ruleset]

    @property
    def options(self) -> dict[str, Any]:
        return self.options_by_ruleset.get(self.ruleset) or self.rules.parse_options({})

    @property
    def rest_since(self) -> float:
        """The world time at which downtime would begin, given any jump that led to it."""
        return self.clock.accounted - self.downtime_offer

    def held_with(self, more: Mapping[str, int]) -> dict[str, int]:
        """The held rounds with these added. A negative number takes some away."""
        return dict(Counter(self.held_rounds) + Counter(more))
