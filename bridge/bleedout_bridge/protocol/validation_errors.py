"""Explains a message's first validation error in plain words, since a GM may read it."""

import re
from typing import Any

from pydantic import ValidationError
from pydantic_core import ErrorDetails

from bleedout_rules.core.parsing import demand, expected, quote, suggest

from .errors import Rejected

PAST_A_LIMIT = ("too_long", "string_too_long", "less_than_equal")


def explain(error: ValidationError, message: dict[str, Any]) -> Rejected:
    fault = min(error.errors(include_url=False), key=_rank)
    path = _path(fault, message)
    subject, lead = _name(message.get("type"), "the message"), ""
    if len(path) > 2 and path[0] == "steps":
        steps, index, path = message["steps"], int(path[1]), path[2:]
        subject = _name(steps[index].get("do"), "the step")
        lead = f"Step {index + 1}: " if len(steps) > 1 else ""
    field = next((part for part in reversed(path) if isinstance(part, str)), "type")
    sentence = lead + _sentence(fault, field, subject)
    return Rejected("limit" if fault["type"] in PAST_A_LIMIT else "invalid", sentence)


def _rank(fault: ErrorDetails) -> tuple[bool, bool]:
    """A misspelt key also leaves the true one missing. And a field that takes several types has a
    fault for each, and the useful one is for the type that was given."""
    return fault["type"] != "extra_forbidden", fault["type"].endswith(("_type", "_parsing"))


def _path(fault: ErrorDetails, message: dict[str, Any]) -> list[str | int]:
    """The keys that lead to the value, without the labels that pydantic adds for unions."""
    path: list[str | int] = []
    value: Any = message
    for part in fault["loc"]:
        if part in value if isinstance(value, dict) else isinstance(part, int):
            path.append(part)
            value = value[part]
    return [*path, fault["loc"][-1]] if fault["type"] == "missing" else path


def _sentence(fault: ErrorDetails, field: str, subject: str) -> str:
    context, value = fault.get("ctx", {}), fault["input"]
    named = f"{_name(field, quote(field))} in {subject}"
    match fault["type"]:
        case "missing" | "union_tag_not_found":
            return f"{subject} needs {quote(field)}."
        case "extra_forbidden":
            return f"{subject} has no {quote(field)}."
        case "union_tag_invalid":
            tag, known = context["tag"], expected(fault, "expected_tags")
            return f"There is no request {quote(tag)}. {suggest(tag, known)}"
        case "literal_error":
            return f"{named} cannot be {quote(value)}. {suggest(value, expected(fault))}"
        case "value_error":
            return f"{named} {context['error']}."
        case "too_long" | "too_short":
            return f"{named} {demand(fault)}, not {len(value):,}."
    return f"{named} {demand(fault)}, not {quote(value)}."


def _name(given: object, otherwise: str) -> str:
    is_a_word = isinstance(given, str) and re.fullmatch(r"\w{1,40}", given)
    return str(given) if is_a_word else otherwise
