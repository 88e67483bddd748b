"""Packs: YAML files of words, phrases and rules. Loading one never runs code."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from functools import cache, cached_property
from pathlib import Path
from typing import NamedTuple

from wayword.documents import Node, read_document
from wayword.errors import InputError, WaywordError, suggestion
from wayword.parser.plugins import installed_packs
from wayword.parser.private_names import kept_apart
from wayword.parser.rules import Source
from wayword.parser.tokens import sentences, words_of

FORMAT = 1
CORE = "english"
LONGEST_WORDING, LONGEST_MEANING = 20, 150  # in words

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
    kind: str = ""  # the rule of the grammar that it extends, if its meaning does not show that

    @property
    def wording(self) -> tuple[str, ...]:
        return wording_in(self.say)


Lesson = Synonym | Phrase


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
    file: str = ""
    renamed: dict[str, str] = field(default_factory=dict)  # see private_names.py

    @cached_property
    def bundled(self) -> bool:
        return Path(self.file).parent == _BUNDLED


def bundled_packs() -> list[str]:
    return sorted(path.stem for path in _BUNDLED.glob("*.yaml"))


def load_packs(names: Iterable[str | Path | Pack]) -> list[Pack]:
    """Wayword's own vocabulary, the installed packs, then these: bundled packs' names, or paths."""
    installed = [_read_once(path) for paths in installed_packs().values() for path in paths]
    given = dict.fromkeys(name if isinstance(name, Pack) else str(name) for name in names)
    loaded = (x if isinstance(x, Pack) else load_pack(x) for x in given if x not in installed_packs())
    return kept_apart([load_pack(CORE), *installed, *loaded])


def load_pack(name: str | Path) -> Pack:
    path = Path(name)
    if str(name) in bundled_packs():
        return _read_once(_BUNDLED / f"{name}.yaml")
    if not path.suffix and not path.exists():
        choices = [*bundled_packs(), *installed_packs()]
        raise WaywordError(f"no pack is called {str(name)!r}; {suggestion(str(name), choices)}")
    if path.suffix == ".py":
        raise InputError(path, None, "a pack is a YAML file and runs no code; name Python in WAYWORD_PLUGINS")
    return read_pack(read_document(path))


@cache
def _read_once(path: Path) -> Pack:
    return read_pack(read_document(path))


def read_pack(root: Node) -> Pack:
    root.check_format(FORMAT)
    empty = Node("", root.source, root.line)
    fields = dict.fromkeys([*_KEYS, *_LISTS], empty) | root.fields([], [*_KEYS, *_LISTS])
    return Pack(
        fields["name"].text() if fields["name"].value else Path(root.source).stem,
        tuple(_synonyms(fields["synonyms"])),
        tuple(_words(fields["words"])),
        tuple(map(_phrase, fields["phrases"].items())),
        tuple(map(_example, fields["examples"].items())),
        _rules(fields["rules"]),
        {word.lower(): _template(node) for word, node in fields["templates"].entries().items()},
        **{key: tuple(map(_plain, _each(fields[key]))) for key in _LISTS},
        file=root.source,
        renamed={},
    )


def _synonyms(table: Node) -> Iterator[Synonym]:
    for known, others in table.entries().items():
        for node in _each(others):
            yield Synonym(_plain(node), _plain(Node(known, node.source, node.line)), node.source, node.line)


def _rules(block: Node) -> tuple[Source, ...]:
    """Unstripped, since its blank lines count towards the line of an error. It begins below the `|`."""
    return (Source(str(block.value), block.source, block.line + 1),) if block.value and block.text() else ()


def _wording(node: Node) -> str:
    if not words_of(node.text()):
        node.fail(f"{node.text()!r} has no word in it")
    if len(sentences(node.text())) > 1 or len(words_of(node.text())) > LONGEST_WORDING:
        node.fail(f"{node.text()!r} must be one sentence of at most {LONGEST_WORDING} words")
    return _tidy(node).lower()


def _tidy(node: Node) -> str:
    """The text on one line, with `{ the thing }` as the one word `{the_thing}`."""
    text = " ".join(node.text().split())
    text = re.sub(r"\{+ ?(\w[\w -]*?) ?\}+", lambda slot: "{" + re.sub("[ -]", "_", slot[1]) + "}", text)
    if re.search(r"[{}]", re.sub(r"\{\w+\}", "", text)):
        node.fail(f"in {text!r}: a slot is a name between braces, such as {{thing}}")
    return text


def _plain(node: Node) -> str:
    if slots(wording := _wording(node)):
        node.fail(f"{wording!r} has a slot, so it belongs under `phrases`")
    return wording


def _each(node: Node) -> list[Node]:
    """A list; `a, b` without its brackets is one too."""
    if isinstance(node.value, str) and "," in node.value:
        return [Node(part, node.source, node.line) for part in node.value.split(",") if part.strip()]
    return node.items()


def _words(table: Node) -> Iterator[Word]:
    for category, entries in table.entries().items():
        for spellings, meanings in entries.entries().items():
            for node in meanings.items():
                formula, _, weight = node.text().partition("@")
                number = Node(weight or "0", node.source, node.line).number()
                for say in spellings.split(","):
                    said = _plain(Node(say, node.source, node.line))
                    yield Word(said, category.upper(), formula.strip(), number, node.source, node.line)


def is_slot(word: str) -> bool:
    return word[0] == "{" and len(word) > 1


def wording_in(say: str) -> tuple[str, ...]:
    """The words, with an empty one for each slot."""
    return tuple("" if is_slot(word) else word for word in words_of(say))


def slots(wording: str) -> list[str]:
    return re.findall(r"\{\w+\}", wording.lower())


def _phrase(node: Node) -> Phrase:
    fields = node.fields(["say"], ["means", "term", "as"])
    if ("means" in fields) == ("term" in fields):
        node.fail("a phrase needs either `means` (English) or `term` (a λ-term)")
    say = _wording(fields["say"])
    if len(slots(say)) == len(words_of(say)):
        node.fail("a phrase needs at least one word besides its slots")
    if len(set(slots(say))) < len(slots(say)):
        node.fail("each slot in `say` needs a name of its own")
    if "term" in fields:
        formula = _with_numbered_slots(node, fields["term"].text(), slots(say))
        kind = fields["as"].text() if "as" in fields else ""
        return Phrase(say, None, formula, node.source, node.line, kind)
    if "as" in fields:
        node.fail("`as` goes with `term`; with `means`, the English shows what kind of phrase it is")
    means = _tidy(fields["means"])
    if not 0 < len(words_of(means)) <= LONGEST_MEANING:
        node.fail(f"`means` must have from 1 to {LONGEST_MEANING} words")
    for slot in sorted(set(slots(say)) ^ set(slots(means))):
        node.fail(f"the slot {slot} must be in both `say` and `means`")
    return Phrase(say, means, None, node.source, node.line)


def _with_numbered_slots(phrase: Node, formula: str, names: list[str]) -> str:
    for slot in sorted(set(slots(formula)) - set(names)):
        phrase.fail(f"the slot {slot} is not in `say`")
    for number, slot in enumerate(names, 1):
        formula = re.sub(re.escape(slot), f"${number}", formula, flags=re.IGNORECASE)
        if not re.search(rf"\${number}\b", formula):
            phrase.fail(f"the slot {slot} must be in both `say` and `term`")
    return formula


def _example(node: Node) -> Example:
    fields = node.fields(["say", "same_as"])
    return Example(fields["say"].text(), fields["same_as"].text(), node.source, node.line)


def _template(node: Node) -> list[list[float]]:
    rows = [[cell.number() for cell in row.items()] for row in node.items()]
    if [len(row) for row in rows] != [7] * 7 or not all(0 <= value <= 1 for row in rows for value in row):
        node.fail("a template is 7 rows of 7 numbers from 0 to 1")
    return rows
