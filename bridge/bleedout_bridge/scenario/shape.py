"""What a model takes at each place in it, read from its JSON schema."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, cached_property
from typing import Any

from pydantic import BaseModel

Schema = dict[str, Any]


@dataclass(frozen=True)
class Shape:
    """Indexing it gives the shape of a field or an item, which is empty if there is none."""

    schema: Schema
    definitions: Schema

    @staticmethod
    @cache
    def of(model: type[BaseModel]) -> "Shape":
        schema = model.model_json_schema()
        return Shape(schema, schema.get("$defs", {}))

    def __getitem__(self, key: str | int) -> "Shape":
        if isinstance(key, str):
            return Shape(self._first("properties", {}).get(key, {}), self.definitions)
        item = self._first("items", None) or self._first("prefixItems", [{}])[0]
        return Shape(item, self.definitions)

    def takes(self, kind: str) -> bool:
        return any(each.get("type") == kind for each in self._alternatives)

    @property
    def is_free_text(self) -> bool:
        return self.takes("string") and not self.choices

    @property
    def choices(self) -> list[Any]:
        """The fixed values that it takes."""
        const = self._first("const", None)
        return self._first("enum", []) if const is None else [const]

    @property
    def bounds(self) -> tuple[float | None, float | None]:
        return self._first("minimum", None), self._first("maximum", None)

    def _first(self, keyword: str, default: Any) -> Any:
        return next((each[keyword] for each in self._alternatives if keyword in each), default)

    @cached_property
    def _alternatives(self) -> list[Schema]:
        def expand(schema: Schema) -> Iterator[Schema]:
            if "$ref" in schema:
                schema = self.definitions[schema["$ref"].rpartition("/")[2]]
            yield schema
            for each in schema.get("anyOf", ()):
                yield from expand(each)

        return list(expand(self.schema))
