"""A house-rules file, which is the part of a scenario that says what rules it is played by."""

import json
import re
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field

from bleedout_rules import RULESETS
from bleedout_rules.core import Input, InvalidInput
from bleedout_rules.core.parsing import UnknownName, parse, quote, suggest

from . import limits
from .document import Node, Text, Unreadable
from .shape import Shape
from .spelling import CONSTANTS, Spelling, as_map, entries, free_text, is_blank, line_of, outline

KEYS = ("ruleset", "options", "name", "description", "creatures", "steps")
# JSON leaves these as they are, but YAML refuses them or reads them as spacing.
UNSAFE_IN_YAML = re.compile("[\x7f-\xa0\u2028\u2029\ufeff\ufffe\uffff]")


class HouseRules(Input):
    ruleset: str
    options: dict[str, Any]
    name: Annotated[str, Field(max_length=limits.NAME_LENGTH)] = ""
    description: Annotated[str, Field(max_length=limits.DESCRIPTION_LENGTH)] = ""


def parts_of(document: Node, subject: str) -> dict[str, Node]:
    """The values of a file's keys. Raises Unreadable."""
    found = entries(as_map(document, subject))
    for name, (key, _) in found.items():
        if name not in KEYS:
            is_option = any(name in each.default_options for each in RULESETS.values())
            advice = "Indent it under 'options:'." if is_option else suggest(name, KEYS)
            raise Unreadable(f"{subject} has no {quote(key.text)}. {advice}", key.line)
    parts = {
        name: node
        for name, (_, node) in found.items()
        if name in ("name", "description") or not is_blank(node)
    }
    if "ruleset" not in parts:
        raise Unreadable(f"{subject} needs 'ruleset': {' or '.join(RULESETS)}.", document.line)
    return parts


def house_rules_in(parts: dict[str, Node]) -> HouseRules:
    """With every option filled in. Raises Unreadable."""
    try:
        ruleset = RULESETS.named(outline(parts["ruleset"]))
    except InvalidInput as error:
        raise Unreadable(str(error), parts["ruleset"].line) from None
    spelling, given = Spelling(ruleset), as_map(parts.get("options"), "options")
    try:
        options = ruleset.parse_options(spelling.options_in(given))
    except InvalidInput as error:
        cause = f"{error}{_advice(error, spelling.options)}"
        raise Unreadable(cause, line_of(given, error.path)) from None
    texts = {
        key: free_text(node) or "" if isinstance(node, Text) else outline(node)
        for key, node in parts.items()
        if key in ("name", "description")
    }
    try:
        return parse(HouseRules, {"ruleset": ruleset.name, "options": options, **texts}, "the file")
    except InvalidInput as error:
        raise Unreadable(str(error), parts[str(error.path[0])].line) from None


def _advice(error: InvalidInput, options: Shape) -> str:
    """What to write in place of a value that is out of range."""
    shape = options
    for key in error.path:
        # The end of a path may name one of a field's types instead of a place in the file.
        shape = shape[key] if shape[key].schema else shape
    least, most = shape.bounds
    if least is None or most is None or isinstance(error, UnknownName):
        return ""
    allowed = " or ".join([f"a number from {least:,} to {most:,}", *map(quote, shape.choices)])
    usual = shape.schema.get("default")
    return f" Try {allowed}{'' if usual is None else f', or leave it out for {quote(usual)}'}."


def write_house_rules(fields: dict[str, Any]) -> str:
    """YAML with only the options that differ from the book. Raises InvalidInput."""
    rules = parse(HouseRules, fields, "the file")
    ruleset = RULESETS.named(rules.ruleset)
    options = parse(ruleset.options_model, rules.options, "the list of options")
    written = {
        **{key: text for key in ("name", "description") if (text := getattr(rules, key))},
        "ruleset": ruleset.name,
        "options": options.model_dump(mode="json", exclude_defaults=True),
    }
    return "".join(f"{line}\n" for line in _block(written))


def _block(fields: dict[str, Any]) -> Iterator[str]:
    """PyYAML would spell out an emoji, and leave a no-break space to be read as a space."""
    for key, value in fields.items():
        if value and isinstance(value, dict):
            yield f"{key}:"
            yield from (f"  {line}" for line in _block(value))
        elif value and isinstance(value, list) and isinstance(value[0], dict):
            yield f"{key}:"
            for item in value:
                yield from (f"  {' ' if n else '-'} {line}" for n, line in enumerate(_block(item)))
        else:
            yield f"{key}: {_inline(value)}"


def _inline(value: object) -> str:
    if isinstance(value, list):
        return f"[{', '.join(map(_inline, value))}]"
    if isinstance(value, str) and re.fullmatch("[a-z_]+", value) and value not in CONSTANTS:
        return value
    text = json.dumps(value, ensure_ascii=False)
    return UNSAFE_IN_YAML.sub(lambda unsafe: f"\\u{ord(unsafe[0]):04x}", text)
