"""Packs: YAML files of words, phrases and rules. Loading one never runs code."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import NamedTuple

from wayword.documents import Node, read_document
from wayword.errors import WaywordError, suggestion
from wayword.parser.rules import Source
from wayword.parser.tokens import words_of

FORMAT = 1
CORE = "english"

_BUNDLED = Path(__file__).with_name("packs")
_KEYS = ["format", "name", "synonyms", "phrases", "examples", "words", "rules", "templates"]
_LISTS = ["verbs", "nouns", "adjectives", "courtesies", "negations"]


class Synonym(NamedTuple):
    say: str
    means: str
    file: str = ""
    line: int = 0


class Word(NamedTuple):
    say: str
    category: str
    formula: str  # a λ-term
    weight: float = 0.0
    file: str = ""
    line: int = 0


class Phrase(NamedTuple):
    """`say` and `means` are English with {slots}; or `formula` is a λ-term with $1, $2… for the slots."""

    say: str
    means: str | None
    formula: str | None = None
    file: str = ""
    line: int = 0


class Example(NamedTuple):
    say: str
    same_as: str
    file: str = ""
    line: int = 0


@dataclass(frozen=True, eq=False)
class Pack:
    name: str
    synonyms: tuple[Synonym, ...] = ()
    words: tuple[Word, ...] = ()
    phrases: tuple[Phrase, ...] = ()
    examples: tuple[Example, ...] = ()
    rules: tuple[Source, ...] = ()
    templates: dict[str, list[list[float]]] = field(default_factory=dict)  # spatial words, 7 × 7
    verbs: tuple[str, ...] = ()  # words that take -s and -ing
    nouns: tuple[str, ...] = ()  # known even in a world that has no such thing
    adjectives: tuple[str, ...] = ()
    courtesies: tuple[str, ...] = ()  # may be dropped anywhere
    negations: tuple[str, ...] = ()  # may never be dropped without what they negate


def bundled_packs() -> list[str]:
    return sorted(path.stem for path in _BUNDLED.glob("*.yaml"))


def load_packs(names: Iterable[str | Path]) -> list[Pack]:
    """Wayword's own vocabulary, then these: bundled packs' names, or paths."""
    return [_load(name) for name in dict.fromkeys([CORE, *map(str, names)])]


def _load(name: str) -> Pack:
    if name in bundled_packs():
        return _bundled(name)
    if not Path(name).suffix and not Path(name).exists():
        raise WaywordError(f"no pack is called {name!r}; {suggestion(name, bundled_packs())}")
    return read_pack(read_document(Path(name)))


@cache
def _bundled(name: str) -> Pack:
    return read_pack(read_document(_BUNDLED / f"{name}.yaml"))


def read_pack(root: Node) -> Pack:
    root.check_format(FORMAT)
    empty = Node("", root.source, root.line)
    fields = dict.fromkeys([*_KEYS, *_LISTS], empty) | root.fields([], [*_KEYS, *_LISTS])
    rules = fields["rules"]
    return Pack(
        fields["name"].text() if fields["name"].value else Path(root.source).stem,
        tuple(
            Synonym(_wording(node), word.lower(), node.source, node.line)
            for word, others in fields["synonyms"].entries().items()
            for node in others.items()
        ),
        tuple(_words(fields["words"])),
        tuple(map(_phrase, fields["phrases"].items())),
        tuple(map(_example, fields["examples"].items())),
        (Source(rules.text(), rules.source, rules.line + 1),) if rules.value else (),
        {word.lower(): _template(node) for word, node in fields["templates"].entries().items()},
        *(tuple(map(_wording, fields[key].items())) for key in _LISTS),
    )


def _wording(node: Node) -> str:
    if not words_of(node.text()):
        node.fail(f"{node.text()!r} has no word in it")
    return node.text().lower()


def _words(table: Node) -> Iterator[Word]:
    for category, entries in table.entries().items():
        for spellings, meanings in entries.entries().items():
            for node in meanings.items():
                formula, _, weight = node.text().partition("@")
                number = Node(weight or "0", node.source, node.line).number()
                for say in spellings.split(","):
                    said = _wording(Node(say, node.source, node.line))
                    yield Word(said, category.upper(), formula.strip(), number, node.source, node.line)


def slots(wording: str) -> list[str]:
    return re.findall(r"\{\w+\}", wording.lower())


def _phrase(node: Node) -> Phrase:
    fields = node.fields(["say"], ["means", "term"])
    if ("means" in fields) == ("term" in fields):
        node.fail("a phrase needs either `means` (English) or `term` (a λ-term)")
    say = _wording(fields["say"])
    if len(slots(say)) == len(words_of(say)):
        node.fail("a phrase needs at least one word besides its slots")
    if len(set(slots(say))) < len(slots(say)):
        node.fail("each slot in `say` needs a name of its own")
    if "term" in fields:
        formula = fields["term"].text()
        for number, slot in enumerate(slots(say), 1):
            formula = re.sub(re.escape(slot), f"${number}", formula, flags=re.IGNORECASE)
        return Phrase(say, None, formula, node.source, node.line)
    means = fields["means"].text()
    for slot in sorted(set(slots(say)) ^ set(slots(means))):
        node.fail(f"the slot {slot} must be in both `say` and `means`")
    return Phrase(say, means, None, node.source, node.line)


def _example(node: Node) -> Example:
    fields = node.fields(["say", "same_as"])
    return Example(fields["say"].text(), fields["same_as"].text(), node.source, node.line)


def _template(node: Node) -> list[list[float]]:
    rows = [[cell.number() for cell in row.items()] for row in node.items()]
    if [len(row) for row in rows] != [7] * 7 or not all(0 <= value <= 1 for row in rows for value in row):
        node.fail("a template is 7 rows of 7 numbers from 0 to 1")
    return rows
