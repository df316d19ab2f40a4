"""Reads YAML or JSON into nodes that keep their text and their line.

PyYAML's own loader would turn a creature called No into false, keep the last of two equal keys
in silence, and follow aliases without limit.
"""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, field

import yaml

from bleedout_rules.core.parsing import quote

from . import limits

MERGE_KEY = "<<"
# Text copied from a web page or a chat has these where its author typed spaces.
NO_BREAK_SPACING = re.compile(r"(?:^|(?<=[:,-]))[ \xa0]+", re.MULTILINE)
# YAML forbids tabs here.
TAB_INDENT = re.compile(r"^ *\t[\t ]*", re.MULTILINE)
FIRST_SPACE_INDENT = re.compile(
    r"^\w[\w ]*:[ \r]*\n(?: *(?:#.*)?\r?\n)*( {1,8})[^\s#]", re.MULTILINE
)
# A word processor's quotation marks are only letters to YAML.
CURLY_QUOTED = re.compile(r"[“„]([^“”]*)[”“]|\u2018([^\u2018]*)’")
CURLY_UNCLOSED = re.compile(r"[“„][^“”]*")
# Text copied from a chat may still have the lines that set it apart as code.
CODE_FENCE = re.compile(r"^```\w*", re.MULTILINE)
JSON_COMMENT = re.compile(r"^ *//.*", re.MULTILINE)
JSON_ESCAPE = re.compile(r"(?:\\ud[89ab][0-9a-f]{2}\\ud[c-f][0-9a-f]{2}){1,100}|\\.", re.IGNORECASE)


class Unreadable(Exception):
    """A file that cannot be understood."""

    def __init__(self, cause: str, line: int | None = None) -> None:
        super().__init__(cause)
        self.line = line


@dataclass(slots=True)
class Text:
    line: int
    text: str
    quoted: bool


@dataclass(slots=True)
class Items:
    line: int
    items: list["Node"] = field(default_factory=list)


@dataclass(slots=True)
class Pairs:
    line: int
    pairs: list[tuple[Text, "Node"]] = field(default_factory=list)
    defaults: list["Pairs"] = field(default_factory=list)
    """Maps merged in with `<<`, which its own pairs outrank."""


Node = Text | Items | Pairs


def read_document(data: bytes) -> Node:
    if len(data) > limits.FILE_BYTES:
        raise Unreadable(f"A file can be at most {limits.FILE_BYTES >> 20} MiB.")
    try:
        text = data.decode(json.detect_encoding(data))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise Unreadable("This is not UTF-8 text: save the file as UTF-8.", line) from None
    return parse_document(text)


def parse_document(text: str) -> Node:
    typed = NO_BREAK_SPACING.sub(lambda spacing: " " * len(spacing[0]), text)
    text = _without_tab_indents(typed)
    text = CODE_FENCE.sub("", text)
    if (uncommented := JSON_COMMENT.sub("", text)).lstrip().startswith("{"):
        text = uncommented
        # JSON spells an emoji as two escapes, which is the one thing in it that YAML lacks.
        text = JSON_ESCAPE.sub(lambda m: json.loads(f'"{m[0]}"') if len(m[0]) > 2 else m[0], text)
    try:
        return Builder(yaml.parse(text, yaml.CSafeLoader)).document()
    except yaml.MarkedYAMLError as error:
        raise _bad_syntax(error, typed) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise Unreadable(f"This is not valid YAML: {error.reason}.", line) from None


def _without_tab_indents(text: str) -> str:
    """A tab is one level of the file's own indents. If it has none in spaces, a tab is as wide as
    the "- " that starts an item, so that lists still line up."""
    level = FIRST_SPACE_INDENT.search(text) if "\t" in text else None
    width = len(level[1]) if level else 2
    return TAB_INDENT.sub(lambda indent: indent[0].expandtabs(width), text)


def _bad_syntax(error: yaml.MarkedYAMLError, text: str) -> Unreadable:
    # An unclosed bracket or quote is noticed far from where it opens.
    is_unclosed = re.search("flow (mapping|sequence)|quoted", error.context or "")
    mark = error.context_mark if is_unclosed else error.problem_mark
    row = mark.line if mark else 0
    lines = text.splitlines()
    if not is_unclosed and any(line.startswith(" ") for line in lines):
        # A line that is indented wrongly is often noticed only at the next.
        for near in range(max(0, row - 1), min(row + 1, len(lines))):
            if TAB_INDENT.match(lines[near]):
                cause = "This line is indented with a tab, and others with spaces: use spaces here."
                return Unreadable(cause, near + 1)
    excerpt = quote("".join(lines[row : row + 1]))
    return Unreadable(f"This is not valid YAML: {error.problem}, in {excerpt}.", row + 1)


@dataclass(slots=True)
class Anchored:
    node: Node
    values: int
    characters: int
    depth: int


class Builder:
    def __init__(self, events: Iterator[yaml.Event]) -> None:
        self._events = events
        self._anchors: dict[str, Anchored] = {}
        self._values = 0
        self._characters = 0
        self._deepest = 0

    def document(self) -> Node:
        found: Node | None = None
        for event in self._events:
            if isinstance(event, yaml.NodeEvent):
                node = self._node(event, depth=1)
                if isinstance(node, Text) and not node.text:
                    continue
                if found:
                    raise Unreadable("A file holds one scenario, and a second starts.", node.line)
                found = node
        if found is None:
            raise Unreadable("It is empty. It needs at least 'ruleset'.")
        return found

    def _node(self, event: yaml.NodeEvent, depth: int) -> Node:
        line = event.start_mark.line + 1 if event.start_mark else 1
        if isinstance(event, yaml.AliasEvent):
            if event.anchor not in self._anchors:
                raise Unreadable(f"No anchor {quote(event.anchor)} is complete before here.", line)
            anchored = self._anchors[event.anchor]
            self._count(anchored.values, anchored.characters, depth + anchored.depth, line)
            return anchored.node
        values_before, characters_before = self._values, self._characters
        deepest_before, self._deepest = self._deepest, 0
        self._count(1, len(event.value) if isinstance(event, yaml.ScalarEvent) else 0, depth, line)
        node: Node
        if isinstance(event, yaml.ScalarEvent):
            node = (
                Text(line, event.value, quoted=True)
                if event.style
                else _unquoted(line, event.value)
            )
        elif isinstance(event, yaml.SequenceStartEvent):
            node = Items(line, self._children(depth))
        else:
            node = _paired(line, self._children(depth))
        if event.anchor:
            values, characters = self._values - values_before, self._characters - characters_before
            self._anchors[event.anchor] = Anchored(node, values, characters, self._deepest - depth)
        self._deepest = max(self._deepest, deepest_before)
        return node

    def _children(self, depth: int) -> list[Node]:
        children = []
        while isinstance(event := next(self._events), yaml.NodeEvent):
            children.append(self._node(event, depth + 1))
        return children

    def _count(self, values: int, characters: int, depth: int, line: int) -> None:
        self._values += values
        self._characters += characters
        self._deepest = max(self._deepest, depth)
        if depth > limits.NESTING:
            raise Unreadable(f"Lists and maps can nest at most {limits.NESTING} deep.", line)
        if self._values > limits.VALUES:
            raise Unreadable(
                f"A file can hold at most {limits.VALUES:,} values, aliases expanded.", line
            )
        if self._characters > limits.FILE_BYTES:
            raise Unreadable(
                f"A file can be at most {limits.FILE_BYTES >> 20} MiB, aliases expanded.", line
            )


def _unquoted(line: int, text: str) -> Text:
    if curly := CURLY_QUOTED.fullmatch(text):
        return Text(line, curly[1] or curly[2] or "", quoted=True)
    if CURLY_UNCLOSED.fullmatch(text):
        cause = f'A comma or a # cuts {quote(text)} short: put it in straight quotes, "like this".'
        raise Unreadable(cause, line)
    return Text(line, text, quoted=False)


def _paired(line: int, children: list[Node]) -> Pairs:
    paired = Pairs(line)
    for key, value in zip(children[::2], children[1::2], strict=True):
        if not isinstance(key, Text):
            raise Unreadable("A key must be a name, not a list or a map.", key.line)
        merged = value.items if isinstance(value, Items) else [value]
        maps = [node for node in merged if isinstance(node, Pairs)]
        if key.text == MERGE_KEY and not key.quoted and len(maps) == len(merged):
            paired.defaults += maps
        else:
            paired.pairs.append((key, value))
    return paired
