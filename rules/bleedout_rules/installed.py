"""The installed rulesets: those built in, and plug-ins, which are found by their entry points."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from importlib import metadata
from typing import Any

from pydantic import TypeAdapter

from .birthright.ruleset import Birthright
from .core import InvalidInput, Ruleset
from .core.describing import summarise
from .core.manifest import RulesetSummary
from .core.parsing import UnknownName, quote
from .core.ruleset import RulesetName
from .fifth.ruleset import Fifth
from .novus.ruleset import Novus
from .third.ruleset import Third

BUILT_IN = (Birthright, Novus, Fifth, Third)
DEFAULT_RULESET = BUILT_IN[0].name
ENTRY_POINTS = "bleedout.rulesets"

Rulesets = dict[str, Ruleset[Any]]


class InstalledRulesets(Mapping[str, Ruleset[Any]]):
    """Plug-ins load on first use. They import this package, so it cannot import them."""

    def __init__(self) -> None:
        self._built_in: Rulesets = {each.name: each() for each in BUILT_IN}

    def __getitem__(self, name: str) -> Ruleset[Any]:
        return self._built_in.get(name) or self._loaded[0][name]

    def __iter__(self) -> Iterator[str]:
        return iter(self._loaded[0])

    def __len__(self) -> int:
        return len(self._loaded[0])

    @property
    def failures(self) -> Mapping[str, str]:
        """A sentence for each plug-in that could not be loaded, by its entry point's name."""
        return self._loaded[1]

    def named(self, name: object) -> Ruleset[Any]:
        """Raises InvalidInput."""
        if isinstance(name, str) and name in self:
            return self[name]
        if isinstance(name, str) and name in self.failures:
            raise InvalidInput(self.failures[name])
        raise UnknownName("There is no ruleset", name, self)

    def summaries(self) -> list[RulesetSummary]:
        return list(self._summaries)

    @cached_property
    def _summaries(self) -> list[RulesetSummary]:
        return [summarise(each) for each in self.values()]

    @cached_property
    def _loaded(self) -> tuple[Rulesets, dict[str, str]]:
        rulesets, failures = dict(self._built_in), {}
        for entry in sorted(metadata.entry_points(group=ENTRY_POINTS), key=lambda each: each.name):
            try:
                rulesets[entry.name] = _load(entry, rulesets)
            except (Exception, SystemExit) as error:
                failures[entry.name] = (
                    f"The ruleset {quote(entry.name)} could not be loaded from {entry.value}: "
                    f"{type(error).__name__}: {error}"
                )
        return rulesets, failures


def _load(entry: metadata.EntryPoint, taken: Rulesets) -> Ruleset[Any]:
    if TypeAdapter(RulesetName).validate_python(entry.name) in taken:
        raise ValueError("Another ruleset has that name.")
    ruleset = entry.load()()
    if not isinstance(ruleset, Ruleset) or ruleset.manifest.name != entry.name:
        raise TypeError(f"It must be a subclass of Ruleset whose name is {quote(entry.name)}.")
    return ruleset


RULESETS = InstalledRulesets()
