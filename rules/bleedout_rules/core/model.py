"""The base of every record that the rules take or give."""

from typing import Any, Self, TypeVar
from weakref import WeakValueDictionary

from pydantic import BaseModel, ConfigDict, Field

Fields = dict[str, Any]
"""A step, a sheet or options as plain data."""

OMIT_NONE = Field(exclude_if=lambda value: value is None)
OMIT_EMPTY = Field(exclude_if=lambda value: not value)
"""In a field's `Annotated`, these leave it out of a dump while it has nothing to say."""


class Model(BaseModel):
    """Immutable, and strict about names so that a misspelt field is never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    def but(self, **changes: Any) -> Self:
        """A copy with these fields changed. They are not validated."""
        return self.model_copy(update=changes)


class Input(Model):
    """Strict about types too, so that neither `true` nor `"5"` passes for a number."""

    model_config = ConfigDict(strict=True)


AnyModel = TypeVar("AnyModel", bound=Model)
_in_use = WeakValueDictionary[tuple[type, str], Any]()


def shared(model: AnyModel) -> AnyModel:
    """An equal one that is already in memory, if there is one. It is for what many hold alike."""
    found: AnyModel = _in_use.setdefault((type(model), model.model_dump_json()), model)
    return found


class InvalidInput(ValueError):
    """A step, sheet, option or die face that the rules cannot take; the message names the cause."""

    def __init__(self, message: str, path: tuple[str | int, ...] = ()) -> None:
        super().__init__(message)
        self.path = path
        """The keys that lead to the value at fault."""

    def under(self, *keys: str | int) -> "InvalidInput":
        """The same error, with these keys in front of its path."""
        return InvalidInput(str(self), (*keys, *self.path))
