"""A world's injury tables and injuries' texts, each stored once under a digest of itself.

A table may be a megabyte, and a text longer than a creature's whole record. So moves name their
table by its key, and whatever the service gives to the rules has a key in place of each `text`,
which no rule reads.
"""

from collections.abc import Callable
from functools import lru_cache
from hashlib import blake2b
from typing import TypeVar

from bleedout_rules.core.injuries.table import InjuryDescription, InjuryRules

TABLES_IN_MEMORY = 4

Described = TypeVar("Described", bound=InjuryDescription)


class InjuryData:
    def __init__(self, read: Callable[[str], str]) -> None:
        self._read = read
        self.unsaved: dict[str, str] = {}
        """What the entry being drafted has added, for its commit."""
        self.table = lru_cache(TABLES_IN_MEMORY)(self._table)

    def keep_text(self, text: str) -> str:
        """Returns its key, which is empty if the text is."""
        key = blake2b(text.encode(), digest_size=8).hexdigest() if text else ""
        if key:
            self.unsaved[key] = text
        return key

    def keep_table(self, rules: InjuryRules) -> str:
        entries = [entry.but(text=self.keep_text(entry.text)) for entry in rules.table]
        return self.keep_text(rules.but(table=entries).model_dump_json(exclude_defaults=True))

    def text(self, key: str) -> str:
        return key and (self.unsaved.get(key) or self._read(key))

    def with_text(self, injury: Described) -> Described:
        return injury.but(text=self.text(injury.text))

    def table_with_texts(self, key: str) -> InjuryRules:
        rules = self.table(key)
        return rules.but(table=[self.with_text(entry) for entry in rules.table])

    def _table(self, key: str) -> InjuryRules:
        return InjuryRules.model_validate_json(self.text(key))
