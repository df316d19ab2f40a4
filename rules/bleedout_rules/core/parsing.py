"""Checks what people type, and explains the first error in plain words."""

import json
import re
from collections.abc import Iterable, Mapping
from difflib import get_close_matches
from typing import Any, TypeVar, get_args

from pydantic import AfterValidator, ValidationError
from pydantic_core import ErrorDetails

from .model import InvalidInput, Model

Parsed = TypeVar("Parsed", bound=Model)
Path = tuple[str | int, ...]

QUOTED_LENGTH = 60
SUGGESTIONS = 25
MAP = "must be a map of names to values"
DEMANDS = {
    **dict.fromkeys(("int_type", "int_parsing", "int_from_float"), "must be a whole number"),
    **dict.fromkeys(("float_type", "float_parsing", "finite_number"), "must be a number"),
    **dict.fromkeys(("bool_type", "bool_parsing"), "must be true or false"),
    **dict.fromkeys(("string_type", "string_unicode"), "must be text"),
    "list_type": "must be a list",
    **dict.fromkeys(("dict_type", "model_type", "model_attributes_type"), MAP),
    "less_than": "must be less than {lt:,}",
    "too_short": "must have at least {min_length} entry",
    "greater_than_equal": "must be at least {ge:,}",
    "less_than_equal": "must be at most {le:,}",
    "string_too_short": "must have at least {min_length} character",
    "string_too_long": "must have at most {max_length:,} characters",
    "too_long": "must have at most {max_length:,} entries",
}


class UnknownName(InvalidInput):
    """A name that is not one of those known. The message suggests the nearest."""

    def __init__(
        self, lead: str, name: object, known: Iterable[str], path: tuple[str | int, ...] = ()
    ) -> None:
        self.lead, self.name, self.known = lead, name, list(known)
        super().__init__(f"{lead} {quote(name)}. {suggest(name, self.known)}", path)

    def __reduce__(self) -> tuple[object, ...]:
        """Errors cross from the odds' worker process by pickle."""
        return UnknownName, (self.lead, self.name, self.known, self.path)

    def among(self, more: Iterable[str]) -> "UnknownName":
        """The same fault, for a caller that knows more names."""
        return UnknownName(self.lead, self.name, [*self.known, *more], self.path)


def parse(model: type[Parsed], fields: Mapping[str, object], subject: str) -> Parsed:
    """`subject` says whose fields these are, such as "damage" or "the sheet"."""
    try:
        return model.model_validate(dict(fields))
    except ValidationError as error:
        raise _explain(min(error.errors(), key=_rank), model, subject) from None


def some_fields_of(model: type[Model], subject: str) -> AfterValidator:
    """Checks a map against a model, but keeps only the keys that were given."""

    def check(fields: dict[str, Any]) -> dict[str, Any]:
        return parse(model, fields, subject).model_dump(exclude_unset=True)

    return AfterValidator(check)


def quote(value: object) -> str:
    """A value as its author would write it, cut short and with control characters escaped."""
    if isinstance(value, Mapping):
        return "a map"
    if isinstance(value, list | tuple):
        return "a list"
    if isinstance(value, int) and abs(value) >= 10**QUOTED_LENGTH:
        return "a number that long"
    text = repr(value) if isinstance(value, str) else json.dumps(value, default=repr)
    return text if len(text) <= QUOTED_LENGTH else f"{text[:QUOTED_LENGTH]}..."


def suggest(word: object, known: Iterable[str]) -> str:
    """The nearest known word as a question, or else all of them."""
    choices = list(known)
    typed = word[:QUOTED_LENGTH].lower() if isinstance(word, str) else ""
    by_lower = {choice.lower(): choice for choice in choices}
    near = get_close_matches(typed, by_lower, n=1) or [c for c in by_lower if typed.startswith(c)]
    if near:
        return f"Did you mean {quote(by_lower[near[0]])}?"
    if not choices:
        return "There is none to choose from."
    more = ", ..." if len(choices) > SUGGESTIONS else "."
    return f"Choose from: {', '.join(choices[:SUGGESTIONS])}{more}"


def demand(fault: ErrorDetails) -> str:
    return DEMANDS.get(fault["type"], "must be something else").format(**fault.get("ctx", {}))


def expected(fault: ErrorDetails, key: str = "expected") -> list[str]:
    """The names that the field takes, which pydantic gives only in a sentence."""
    return re.findall(r"'(\w+)'", fault["ctx"][key])


def _rank(fault: ErrorDetails) -> tuple[bool, bool]:
    """A misspelt key also leaves the true one missing. And a field that takes a number or a name
    has a fault for each, and the useful one is for the kind that was given."""
    is_about_names = any(str(part).startswith("literal[") for part in fault["loc"])
    return fault["type"] != "extra_forbidden", is_about_names and type(fault["input"]) is not str


def _innermost(
    model: type[Model], subject: str, path: Path, is_nested: bool = True
) -> tuple[type[Model], str, Path]:
    """The nested model in which the fault lies, what to call it, and the rest of the path."""
    info = model.model_fields.get(str(path[0])) if path else None
    nested = info and _model_in(info.annotation)
    if not nested or len(path) < 2:
        return model, subject, path
    key, *rest = path
    if isinstance(rest[0], int):
        return _innermost(nested, f"entry {rest[0] + 1} of {subject}.{key}", path[2:])
    return _innermost(nested, f"{key} of {subject}" if is_nested else str(key), path[1:])


def _model_in(annotation: object) -> type[Model] | None:
    if isinstance(annotation, type) and issubclass(annotation, Model):
        return annotation
    return next(filter(None, map(_model_in, get_args(annotation))), None)


def _explain(fault: ErrorDetails, model: type[Model], subject: str) -> InvalidInput:
    path = tuple(part for part in fault["loc"] if part != "[key]")
    model, subject, inner_path = _innermost(model, subject, path, is_nested=False)
    field = inner_path[0] if inner_path else "it"
    value = fault["input"]
    place = f"{field} in {subject}" if inner_path else subject
    match fault["type"]:
        case "value_error":
            inner = fault["ctx"]["error"]
            return InvalidInput(str(inner), (*path, *getattr(inner, "path", ())))
        case "extra_forbidden" | "invalid_key":
            known = [name for name in model.model_fields if name != "do"]
            return UnknownName(f"{subject} has no", field, known, path)
        case "missing":
            message = f"{subject} needs {quote(field)}."
        case "literal_error":
            return UnknownName(f"{place} cannot be", value, expected(fault), path)
        case "too_long" | "string_too_long":
            message = f"{place} {demand(fault)}, not {len(value):,}."
        case _:
            message = f"{place} {demand(fault)}, not {quote(value)}."
    return InvalidInput(message, path)
