"""Every ruleset, by name."""

from collections.abc import Mapping
from typing import Any

from bleedout_rules.birthright.ruleset import Birthright
from bleedout_rules.core.manifest import RulesetSummary
from bleedout_rules.core.parsing import UnknownName
from bleedout_rules.core.ruleset import Ruleset
from bleedout_rules.novus.ruleset import Novus

RULESETS: Mapping[str, Ruleset[Any]] = {"birthright": Birthright(), "novus": Novus()}


def summaries() -> list[RulesetSummary]:
    return [ruleset.summary for ruleset in RULESETS.values()]


def ruleset_named(name: object) -> Ruleset[Any]:
    if not isinstance(name, str) or name not in RULESETS:
        raise UnknownName("There is no ruleset", name, RULESETS)
    return RULESETS[name]
