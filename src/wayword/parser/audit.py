"""What is doubtful about a pack that loads: cycles, rules that nothing uses, and meanings that it changes."""

from __future__ import annotations

from collections.abc import Iterator
from pathlib import Path
from typing import Literal, NamedTuple

import networkx as nx

from wayword.logic import show
from wayword.parser.chart import Lexeme
from wayword.parser.lattice import SLOT
from wayword.parser.pack import Lesson, Pack
from wayword.parser.parser import ASKED, START, Parser
from wayword.parser.reading import Reading
from wayword.parser.rules import Rule
from wayword.parser.sampling import fewest_words
from wayword.parser.spelling import similar
from wayword.parser.tokens import words_of
from wayword.parser.typecheck import CATEGORIES

_ROOTS = (ASKED, "piece", "continuation", "choice")
_RIVAL = 1.5  # a new reading that scores this close to the best can win in some world


class Finding(NamedTuple):
    file: str
    line: int | None
    level: Literal["error", "warning", "note"]
    message: str

    def __str__(self) -> str:
        return f"{self.file}{f':{self.line}' if self.line else ''}: {self.level}: {self.message}"


def audit(pack: Pack, parser: Parser, without: Parser) -> list[Finding]:
    """`parser` has the pack, and `without` has all else that it has."""
    files = {source.file for source in pack.rules}
    rules = [rule for rule in parser.rules if rule.file in files]
    found = [
        *_synonyms(pack, parser),
        *_phrases(pack, parser),
        *_shadowing(pack, rules),
        *_idle(parser, rules),
        *_loops(parser, rules),
        *_changes(pack, parser, without),
    ]
    return list(dict.fromkeys(found))


def _synonyms(pack: Pack, parser: Parser) -> Iterator[Finding]:
    lexicon = parser.lexicon
    dead = [x for x in pack.synonyms if not all(map(lexicon.knows, words_of(x.means)))]
    graph = nx.DiGraph((x.say, x.means) for x in dead)
    looped = {word for part in nx.strongly_connected_components(graph) if len(part) > 1 for word in part}
    for say, means, file, line in pack.synonyms:
        if lexicon.is_worlds_own(words_of(say)) and lexicon.is_worlds_own(words_of(means)):
            yield Finding(file, line, "warning", f"unreachable: this world has a {say!r} of its own")
    for say, means, file, line in dead:
        if say in looped or say == means:
            cycle = " → ".join(repr(word) for word, _ in nx.find_cycle(graph, say))
            yield Finding(file, line, "error", f"a cycle: {cycle} → {say!r}, and none is a known word")
        elif close := similar(means, lexicon.vocabulary):
            yield Finding(file, line, "warning", f"{means!r} is not a known word; did you mean {close[0]!r}?")
        elif not lexicon.is_worlds_own(words_of(say)):
            yield Finding(file, line, "note", f"this world has no {means!r}, so {say!r} is no word here")


def _phrases(pack: Pack, parser: Parser) -> Iterator[Finding]:
    loaded = set(parser.phrases.phrases)
    for phrase in pack.phrases:
        if phrase not in loaded:
            yield Finding(
                phrase.file, phrase.line, "warning", "unreachable: a later phrase has the same wording"
            )
        for word in parser.phrases.absent.get(phrase, ()):
            cause = f"{word!r} is not a known word; check the pack with a --world that has it"
            yield Finding(phrase.file, phrase.line, "error", cause)


def _shadowing(pack: Pack, rules: list[Rule]) -> Iterator[Finding]:
    for name, own in pack.renamed.items():
        line = min((rule.line for rule in rules if rule.symbol == own), default=None)
        message = f"another {name} exists, so this pack's own is called {own}; %extend adds to the other"
        yield Finding(pack.file, line, "note", message)


def _idle(parser: Parser, rules: list[Rule]) -> Iterator[Finding]:
    """Rules that no sentence leads to, or that lead to no words."""
    everything = [*parser.rules, *parser.phrases.rules(), *(x for _, x in parser.lexicon.definitions())]
    graph = nx.DiGraph((rule.symbol, part) for rule in everything for part in rule.parts)
    reached = {*_ROOTS}.union(*(nx.descendants(graph, root) for root in _ROOTS if root in graph))
    finite = {*fewest_words(everything), *(CATEGORIES.keys() - {SLOT})}
    for rule in (rule for rule in rules if not rule.symbol.startswith("__")):
        if rule.symbol not in reached:
            cause = f"no sentence uses {rule.symbol}; add it to a rule, as in `%extend action: {rule.symbol}`"
            yield Finding(rule.file, rule.line, "warning", f"unreachable: {cause}")
        for part in (part for part in rule.parts if part[0] != '"' and part not in finite):
            yield Finding(rule.file, rule.line, "warning", f"unreachable: no words can make {part}")


def _loops(parser: Parser, rules: list[Rule]) -> Iterator[Finding]:
    graph = nx.DiGraph((rule.symbol, rule.parts[0]) for rule in parser.rules if len(rule.parts) == 1)
    for rule in rules:
        if len(rule.parts) == 1 and nx.has_path(graph, rule.parts[0], rule.symbol):
            cycle = " → ".join([rule.symbol, *nx.shortest_path(graph, rule.parts[0], rule.symbol)])
            yield Finding(rule.file, rule.line, "error", f"a cycle that reads no word: {cycle}")


def builtin_examples() -> list[str]:
    return Path(__file__).with_name("examples.txt").read_text(encoding="utf-8").splitlines()


def _changes(pack: Pack, parser: Parser, without: Parser) -> Iterator[Finding]:
    for text in [*builtin_examples(), *(x.say for other in without.packs for x in other.examples)]:
        if not (before := without.parse_as(START, text)):
            continue
        after, meant = parser.parse_as(START, text), {reading.meaning for reading in before}
        rivals = [r for r in after if r.meaning not in meant and r.score > after[0].score - _RIVAL]
        if not after:
            now, effect = None, "is lost"
        elif after[0].meaning != before[0].meaning:
            now, effect = after[0], f"now means {show(after[0].meaning)}"
        elif rivals:
            now, effect = rivals[0], f"can now also mean {show(rivals[0].meaning)}"
        else:
            continue
        message = f"the built-in example {text!r} meant {show(before[0].meaning)}, and {effect}"
        yield Finding(*_culprit(pack, text, now), "warning", message)


def _culprit(pack: Pack, text: str, reading: Reading | None) -> tuple[str, int | None]:
    """The file and line of the pack's entry that the reading used, or else that the text has words of."""
    steps = (node.how for tree in (reading.derivations if reading else ()) for node in tree.nodes())
    used = (how.entry if isinstance(how, Lexeme) else how for how in steps if how)
    said = f" {' '.join(words_of(text))}"
    places = [(rule.file, rule.line) for rule in used if rule.file == pack.file]
    lessons: list[Lesson] = [*pack.synonyms, *pack.phrases]
    places += [(x.file, x.line) for x in lessons if f" {x.say}" in said]
    return places[0] if places else (pack.file, None)
