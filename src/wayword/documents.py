"""YAML as a tree of strings that remember their lines, so that every mistake can be located.

Nothing is typed by its spelling (the key `on` stays "on"); the reader asks for the type it wants.
"""

from __future__ import annotations

import math
import re
import unicodedata
from collections.abc import Collection, Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NoReturn

import yaml

from wayword import limits
from wayword.errors import InputError, suggestion
from wayword.files import read_text

VALUES = 1_000_000  # each costs a hundred bytes, however short it is in the file
NAME_CHARACTERS = 200

_NULLS = ("", "~", "null")
_CONTROL = re.compile(r"[\x00-\x1f\x7f-\x9f]")


@dataclass(slots=True)
class Node:
    value: str | list[Node] | dict[str, Node]
    source: str
    line: int
    size: int = 1  # in characters, with aliases expanded
    count: int = 1  # of values, likewise

    def fail(self, cause: str) -> NoReturn:
        if len(cause) > 600:  # it quotes a huge value
            cause = f"{cause[:300]}…{cause[-300:]}"
        raise InputError(self.source, self.line, cause)

    def text(self) -> str:
        if not isinstance(self.value, str) or not self.value.strip():
            self.fail("expected some text here")
        return self.value.strip()

    def name(self) -> str:
        """Short text on one line, safe to print."""
        if len(self.text()) > NAME_CHARACTERS:
            self.fail(f"a name is over the limit of {NAME_CHARACTERS} characters")
        name = " ".join(self.text().split())
        if _CONTROL.search(name):
            self.fail(f"the name {name!r} holds a control character")
        return name

    def word(self) -> str:
        """A name as the parser knows it: lower case, with single spaces and no full stop after it."""
        plain = unicodedata.normalize("NFKC", self.name()).lower().replace("_", " ")
        return re.sub(r"(?<=\w)\.$", "", " ".join(plain.split())) or self.fail("expected a word here")

    def choice(self, choices: Collection[str]) -> str:
        if (word := self.text().lower()) not in choices:
            self.fail(f"unknown value {self.text()!r}; {suggestion(word, choices)}")
        return word

    def number(self) -> float:
        try:
            number = float(self.text())
        except ValueError:
            number = math.nan
        if not math.isfinite(number):
            self.fail(f"expected a number, not {self.text()!r}")
        return number

    def integer(self) -> int:
        if not self.number().is_integer():
            self.fail(f"expected a whole number, not {self.text()!r}")
        return int(self.number())

    def items(self) -> list[Node]:
        """A list; a lone value counts as a list of one."""
        if isinstance(self.value, dict):
            self.fail("expected a list here")
        if isinstance(self.value, str):
            return [] if self.value in _NULLS else [self]
        return self.value

    def entries(self) -> dict[str, Node]:
        if self.value in _NULLS:
            return {}
        if not isinstance(self.value, dict):
            self.fail("expected `key: value` pairs here")
        return self.value

    def fields(self, required: Collection[str], optional: Collection[str] = ()) -> dict[str, Node]:
        """A mapping with exactly these keys, in any case. A misspelt key is never ignored."""
        found: dict[str, Node] = {}
        for key, node in self.entries().items():
            if (name := key.lower()) not in required and name not in optional:
                node.fail(f"unknown key {key!r}; {suggestion(name, [*required, *optional])}")
            if name in found:
                node.fail(f"the key {key!r} appears twice")
            if node.value not in _NULLS:
                found[name] = node
        for name in required:
            if name not in found:
                self.fail(f"the key {name!r} is missing")
        return found

    def check_format(self, newest: int) -> None:
        """Refuse a file from a later release before its new keys are mistaken for typos."""
        version = self.entries().get("format")
        if version and not 1 <= version.integer() <= newest:
            version.fail(f"this release reads format {newest}, not {version.text()}")


def read_document(path: Path) -> Node:
    return parse_document(read_text(path), str(path))


def parse_document(text: str, source: str) -> Node:
    text = unicodedata.normalize("NFC", text)
    events = yaml.parse(text, Loader=yaml.CBaseLoader)
    anchors: dict[str, Node] = {}
    try:
        roots = [
            _node(next(events), events, anchors, source, 0)
            for event in events
            if isinstance(event, yaml.DocumentStartEvent)
        ]
    except yaml.MarkedYAMLError as error:
        raise _syntax_error(error, text, source) from None
    except yaml.reader.ReaderError as error:
        line = text.encode().count(b"\n", 0, error.position) + 1
        raise InputError(source, line, f"not valid YAML: {error.reason}") from None
    roots = [root for root in roots if root.value != ""]
    if len(roots) != 1:
        raise InputError(source, None, "the file holds several documents" if roots else "the file is empty")
    return roots[0]


def _syntax_error(error: yaml.MarkedYAMLError, text: str, source: str) -> InputError:
    at, began = error.problem_mark, error.context_mark
    cause = " ".join(filter(None, [error.problem, error.context]))
    if at and text[at.index : at.index + 1] == "\t":
        cause = "indent with spaces, not tabs"
    elif at and text.startswith("```", at.index):
        cause = "remove the ``` lines, which belong to Markdown"
    elif ":\u00a0" in text:
        line = text.count("\n", 0, text.index(":\u00a0")) + 1
        return InputError(source, line, "not valid YAML: a colon is followed by a no-break space")
    elif at and began and began.line != at.line:
        cause += f" that begins on line {began.line + 1}"
    return InputError(source, at.line + 1 if at else None, f"not valid YAML: {cause}")


def _node(
    event: yaml.Event, events: Iterator[yaml.Event], anchors: dict[str, Node], source: str, depth: int
) -> Node:
    assert isinstance(event, yaml.NodeEvent) and event.start_mark
    node = Node("", source, event.start_mark.line + 1)
    if depth > limits.NESTING:
        node.fail(f"nested deeper than the limit of {limits.NESTING} levels")
    if isinstance(event, yaml.AliasEvent):
        return anchors.get(event.anchor or "") or node.fail(f"no anchor is called {event.anchor!r}")
    if isinstance(event, yaml.ScalarEvent):
        node.value, node.size = event.value, len(event.value) + 1
    else:
        children = []
        while not isinstance(inner := next(events), yaml.CollectionEndEvent):
            children.append(_node(inner, events, anchors, source, depth + 1))
            node.size += children[-1].size
            node.count += children[-1].count
            if node.size > limits.FILE_BYTES or node.count > VALUES:
                limit = f"{limits.FILE_BYTES >> 20} MB or {VALUES:,} values"
                node.fail(f"over the limit of {limit} once its aliases are expanded")
        node.value = children if isinstance(event, yaml.SequenceStartEvent) else _mapping(children)
    if event.anchor:
        anchors[event.anchor] = node
    return node


def _mapping(children: list[Node]) -> dict[str, Node]:
    own: dict[str, Node] = {}
    merged: dict[str, Node] = {}
    for key, value in zip(children[::2], children[1::2], strict=True):
        if key.text() == "<<":
            for part in reversed(value.value) if isinstance(value.value, list) else [value]:
                merged |= part.entries()
        elif key.text() in own:
            key.fail(f"the key {key.text()!r} appears twice")
        else:
            own[key.text()] = value
            if not isinstance(value.value, str) and value.line > key.line:
                value.line = key.line  # a block begins at its key, which is where a misspelling is
    return merged | own
