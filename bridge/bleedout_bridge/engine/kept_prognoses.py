"""Work on the odds that is kept from one query to the next, within a limit."""

from typing import Any

from bleedout_rules import odds
from bleedout_rules.core import Ruleset

MOST_STATES_KEPT = 100_000


class KeptPrognoses:
    def __init__(self) -> None:
        self._by_ruleset: dict[str, odds.Prognoses] = {}

    def under(self, ruleset: Ruleset[Any]) -> odds.Prognoses:
        kept = self._by_ruleset.get(ruleset.name)
        if kept is None or kept.size > MOST_STATES_KEPT:
            kept = self._by_ruleset[ruleset.name] = odds.Prognoses(ruleset)
        return kept
