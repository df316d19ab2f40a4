"""Every ruleset, by name."""

from collections.abc import Mapping
from typing import Any

from bleedout_rules.birthright.ruleset import Birthright
from bleedout_rules.novus.ruleset import Novus
from bleedout_rules.ruleset import Ruleset

RULESETS: Mapping[str, Ruleset[Any]] = {"birthright": Birthright(), "novus": Novus()}
