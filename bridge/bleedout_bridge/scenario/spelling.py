"""Turns nodes into the values that the rules take, however a person has spelt them."""

import re
import unicodedata
from collections.abc import Callable, Sequence

from pydantic import TypeAdapter, ValidationError

from bleedout_bridge.scenario.document import Items, Node, Pairs, Text, Unreadable
from bleedout_rules.core.parsing import quote
from bleedout_rules.novus.recovery import Stat

NUMBER = re.compile(r"[+-]?(\d{1,18}(\.\d{0,18})?|\.\d{1,18})(e[+-]?\d{1,2})?")
CONSTANTS: dict[str, bool | None] = {
    **dict.fromkeys(("true", "yes", "on"), True),
    **dict.fromkeys(("false", "no", "off"), False),
    **dict.fromkeys(("null", "none", "~", ""), None),
}
SYNONYMS = {
    "size": {
        "dim": "diminutive",
        "sm": "small",
        "med": "medium",
        "lg": "large",
        "grg": "gargantuan",
        "col": "colossal",
    },
    "do": {"stabilise": "stabilize"},
    "fate": {"stabilize": "stabilise"},
}
FREE_TEXT = ("who", "reason", "stat")
ALWAYS_LISTS = ("dice", "conditions", "bleeds", "release")
STAT = TypeAdapter(Stat)


def word(text: str) -> str:
    """`Start Turn` and `start-turn` are both `start_turn`."""
    return re.sub(r"[\s_-]+", "_", folded(text))


def folded(text: str) -> str:
    return unicodedata.normalize("NFKC", text).strip().casefold()


def entries(node: Pairs, spell: Callable[[str], str] = word) -> dict[str, tuple[Text, Node]]:
    """Each key as `spell` has it, with the key's own node and its value's."""
    own: dict[str, tuple[Text, Node]] = {}
    for key, value in node.pairs:
        name = spell(key.text)
        if name in own:
            first = own[name][0].line
            raise Unreadable(f"{quote(key.text)} is given twice, first on line {first}.", key.line)
        own[name] = (key, value)
    merged: dict[str, tuple[Text, Node]] = {}
    for defaults in reversed(node.defaults):
        merged |= entries(defaults, spell)
    return merged | own


def plain(node: Node, key: str = "") -> object:
    """The value of a node that stands under this key."""
    if isinstance(node, Pairs):
        return plain_map(node, _stat if key == "stat_damage" else word)
    if isinstance(node, Items):
        return [
            _scalar(item, key) if isinstance(item, Text) else plain(item) for item in node.items
        ]
    value = _scalar(node, key)
    return [value] if key in ALWAYS_LISTS and value is not None else value


def plain_map(node: Pairs, spell: Callable[[str], str] = word) -> dict[str, object]:
    is_fields = spell is word
    return {
        name: plain(value, name if is_fields else "")
        for name, (_, value) in entries(node, spell).items()
    }


def is_blank(node: Node) -> bool:
    return isinstance(node, Text) and plain(node) is None


def line_of(node: Node, path: Sequence[str | int]) -> int:
    """The line of the value at this path, or of as much of the path as the file has."""
    line = node.line
    for part in path:
        if isinstance(node, Items) and isinstance(part, int) and part < len(node.items):
            node = node.items[part]
            line = node.line
        elif isinstance(node, Pairs) and (entry := entries(node).get(str(part))):
            line, node = entry[0].line, entry[1]
        else:
            break
    return line


def _stat(text: str) -> str:
    """As the rules spell it. A name that they would refuse stays as typed, for the error."""
    try:
        return STAT.validate_python(text)
    except ValidationError:
        return text


def _scalar(node: Text, key: str) -> object:
    if key in FREE_TEXT:
        return node.text if node.quoted or node.text not in ("", "null", "~") else None
    text = re.sub("^[−–]", "-", folded(node.text))
    if text in CONSTANTS:
        return CONSTANTS[text]
    if NUMBER.fullmatch(text):
        number = float(text)
        return int(number) if number.is_integer() else number
    name = word(text)
    # What is no word stays as it was typed, for the error that will quote it.
    return SYNONYMS.get(key, {}).get(name, name) if name.isidentifier() else node.text
