"""Turns nodes into the values that the rules take, however a person has spelt them."""

import re
import unicodedata
from collections.abc import Callable, Sequence
from typing import Any, get_origin

from bleedout_rules.core import Ruleset
from bleedout_rules.core.injuries.table import InjuryEffects
from bleedout_rules.core.parsing import quote

from .document import Items, Node, Pairs, Text, Unreadable
from .shape import Shape

INJURY_TEXTS = ("name", "text", "to")
"""Fields of the steps for injuries, which have no form in the manifest."""
NUMBER = re.compile(r"[+-]?(\d{1,18}(\.\d{0,18})?|\.\d{1,18})(e[+-]?\d{1,2})?")
CONSTANTS: dict[str, bool | None] = {
    **dict.fromkeys(("true", "yes", "on"), True),
    **dict.fromkeys(("false", "no", "off"), False),
    **dict.fromkeys(("null", "none", "~", ""), None),
}


class Spelling:
    """What a field's name says about how to read its value, under one ruleset."""

    def __init__(self, ruleset: Ruleset[Any]) -> None:
        manifest = ruleset.manifest
        steps = (field for step in manifest.steps.values() for field in step.fields)
        fields = [*steps, *manifest.sheet, *manifest.pools]
        view = ruleset.view_model.model_fields
        self.free_text = {"who", "reason", "injuries", *INJURY_TEXTS}
        self.free_text |= {each.name for each in fields if each.kind == "text"}
        self.lists = {
            "added",
            "dice",
            "release",
            *(each.name for each in fields if each.kind == "numbers"),
        }
        self.lists |= {name for name in view if get_origin(view[name].annotation) is list}
        self.synonyms = {"fate": {"stabilize": "stabilise"}, **ruleset.synonyms}
        self.normalise_key = ruleset.normalise_key
        self.options = Shape.of(ruleset.options_model)
        self._nested = {"options": self.options, "effects": Shape.of(InjuryEffects)}

    def plain(self, node: Node, key: str = "") -> object:
        """The value of a node that stands under this key."""
        if isinstance(node, Pairs) and key in self._nested:
            return self._shaped_map(node, self._nested[key])
        if isinstance(node, Pairs):
            return self.plain_map(node, key)
        if isinstance(node, Items):
            return [
                self._scalar(item, key) if isinstance(item, Text) else self.plain(item)
                for item in node.items
            ]
        value = self._scalar(node, key)
        return [value] if key in self.lists and value is not None else value

    def plain_map(self, node: Pairs, key: str = "") -> dict[str, object]:
        found = entries(node, lambda text: self.normalise_key(key, text) or word(text))
        return {
            name: self.plain(value, "" if self.normalise_key(key, name) else name)
            for name, (_, value) in found.items()
        }

    def options_in(self, node: Pairs) -> dict[str, object]:
        """Options nest, and hold the GM's own text, so their types say how to read them."""
        return self._shaped_map(node, self.options)

    def _shaped_map(self, node: Pairs, shape: Shape) -> dict[str, object]:
        found = entries(node).items()
        return {name: self._shaped(value, shape[name], name) for name, (_, value) in found}

    def _shaped(self, node: Node, shape: Shape, key: str) -> object:
        if isinstance(node, Pairs):
            return self._shaped_map(node, shape)
        if isinstance(node, Items):
            return [self._shaped(item, shape[0], key) for item in node.items]
        if shape.takes("array") and not (is_blank(node) or shape[0].takes("object")):
            parts = [node.text] if node.quoted else node.text.split(",")
            items = (Text(node.line, part.strip(), node.quoted) for part in parts)
            return [self._shaped(item, shape[0], key) for item in items]
        if shape.is_free_text:
            return free_text(node)
        value = self._word(node, key)
        return None if value is False and shape.takes("object") else value

    def _scalar(self, node: Text, key: str) -> object:
        return free_text(node) if key in self.free_text else self._word(node, key)

    def _word(self, node: Text, key: str) -> object:
        value = scalar(node)
        return self.synonyms.get(key, {}).get(value, value) if isinstance(value, str) else value


def free_text(node: Text) -> str | None:
    return node.text if node.quoted or node.text not in ("", "null", "~") else None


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


def as_map(node: Node | None, subject: str) -> Pairs:
    if node is None:
        return Pairs(line=1)
    if not isinstance(node, Pairs):
        found = quote(outline(node))
        raise Unreadable(f"{subject} must be a map of names to values, not {found}.", node.line)
    return node


def is_blank(node: Node) -> bool:
    return isinstance(node, Text) and scalar(node) is None


def outline(node: Node) -> object:
    """A scalar's value, or an empty list or map for one, which is all that a message quotes."""
    if isinstance(node, Text):
        return scalar(node)
    return [] if isinstance(node, Items) else {}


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


def scalar(node: Text) -> object:
    text = re.sub("^[−–]", "-", folded(node.text))
    if text in CONSTANTS:
        return CONSTANTS[text]
    if NUMBER.fullmatch(text):
        number = float(text)
        return int(number) if number.is_integer() else number
    name = word(text)
    # What is no word stays as it was typed, for the error that will quote it.
    return name if name.isidentifier() else node.text
