"""The base of every record that the rules take or give."""

from pydantic import BaseModel, ConfigDict


class Model(BaseModel):
    """Immutable, and strict about names so that a misspelt field is never ignored."""

    model_config = ConfigDict(frozen=True, extra="forbid", use_attribute_docstrings=True)


class InvalidInput(ValueError):
    """A step, sheet, option or die face that the rules cannot take; the message names the cause."""
