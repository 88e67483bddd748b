"""A sentence's readings: its meanings, best first."""

from __future__ import annotations

import gc
import sys
from collections.abc import Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from functools import cache, cached_property

from wayword.logic import Type, read
from wayword.parser.chart import Column, Trie, recognise
from wayword.parser.cover import covering
from wayword.parser.expectation import viable_prefix
from wayword.parser.forest import Forest, Weigh
from wayword.parser.lattice import Lattice
from wayword.parser.lexicon import Lexicon, WorldWords
from wayword.parser.pack import Pack
from wayword.parser.phrases import Phrasebook, phrases_of
from wayword.parser.reading import MARGIN, READINGS, Reading, best_distinct
from wayword.parser.rules import LOOSE, Rule, Source, compile_rules, core_sources
from wayword.parser.spelling import similar
from wayword.parser.tokens import Token, sentences
from wayword.parser.typecheck import Types
from wayword.parser.validation import check_packs

START, ASKED = "sentence", "asked"  # the second, before a question mark

_GREETING = read("λa.greet(a)")
_STRAINED = -5.0  # a whole parse that scores below this may be worse than one that skips a word


@dataclass
class NoParse(Exception):
    token: Token | None  # None: the sentence stops short
    unknown: bool  # whether the word is unknown, rather than out of place
    suggestions: Sequence[str] = ()  # similar words
    before: Sequence[Token] = ()  # the part of the sentence that comes before the fault


@cache
def _grammar(sources: tuple[Source, ...], loose: bool) -> tuple[tuple[Rule, ...], Trie, frozenset[str]]:
    rules = compile_rules((*core_sources(), *sources))
    trie = Trie.of(rule for rule in rules if loose or not rule.feature.endswith(LOOSE))
    return rules, trie, frozenset(p[1:-1] for rule in rules for p in rule.parts if p[0] == '"')


@contextmanager
def _uncollected() -> Iterator[None]:
    """A chart is many small objects and no garbage: the collector would take five times as long as it."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


class Parser:
    def __init__(
        self,
        packs: Sequence[Pack],
        world: WorldWords,
        weigh: Weigh,
        loose: bool = False,
        constants: Mapping[str, Type] = {},
    ) -> None:
        """`constants` are the declared ones, against which users' meanings are type-checked."""
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 10_000))  # a longest sentence nests 150 deep
        self.packs, self.weigh = packs, weigh
        self._sources = tuple(source for pack in packs for source in pack.rules)
        self.rules, self.trie, literals = _grammar(self._sources, loose)
        phrases = phrases_of(packs)
        said = {word for phrase in phrases for word in phrase.wording if word}
        self.lexicon = Lexicon(packs, literals | said, world)
        self.phrases = Phrasebook(self, phrases, literals)
        self._constants = constants
        if not all(pack.bundled for pack in packs):
            check_packs(self)

    @cached_property
    def types(self) -> Types:
        rules = [*self.rules, *(entry for _, entry in self.lexicon.definitions())]
        theirs = {pack.file for pack in self.packs if pack.file and not pack.bundled}
        templates = {name: "dir" for pack in self.packs for name in pack.templates}
        trusted = {rule.formula for rule in rules if rule.formula and rule.file not in theirs}
        return Types.of_grammar(rules, {**templates, **self._constants}, trusted)

    @_uncollected()
    def parse(self, tokens: Sequence[Token], guess: bool = False) -> list[Reading]:
        """Raises NoParse. With `guess`, words that cannot be placed are skipped instead."""
        start = ASKED if tokens[-1].asked else START
        lattice = Lattice(self.lexicon.spelled_out(tokens), self.lexicon, guess)
        readings = [] if lattice.unknown else self._whole(lattice, start, guess)
        if not readings and (fuller := self.lexicon.spelled_out(tokens, True)) != lattice.tokens:
            other = Lattice(fuller, self.lexicon, guess)
            readings = [] if other.unknown else self._whole(other, start, guess)
        # Among halls a strained parse competes with those that skip words, unless it may forbid something.
        open_to_skips = (
            guess
            and self.trie is _grammar(self._sources, True)[1]
            and self.lexicon.negations.isdisjoint(lattice.words)
        )
        if readings and not (open_to_skips and readings[0].score < _STRAINED):
            return readings
        if not readings and not lattice.unknown and 0 in lattice.ends():
            return [Reading(_GREETING, 0.0)]
        if guess:
            pieces = covering(lattice, Forest(lattice.tokens, self.weigh), self._chart(lattice, True))
            return best_distinct(readings + pieces)
        raise self.failure(lattice)

    def parse_as(self, symbol: str, text: str, slot_names: Sequence[str] = ()) -> list[Reading]:
        """The readings of some text as one kind of phrase, such as "np"; none if it is not one."""
        tokens = [token for sentence in sentences(text) for token in sentence]
        return self._whole(
            Lattice(self.lexicon.spelled_out(tokens), self.lexicon, False, slot_names), symbol, False
        )

    def _chart(self, lattice: Lattice, skips: bool) -> list[Column]:
        lexemes = lattice.lexemes(skips)
        taught = self.phrases.rules_in(lattice)
        trie = _grammar(self._sources, True)[1] if lattice.guess else self.trie
        return recognise([trie, Trie.of(taught)] if taught else [trie], lexemes)

    def readings_as(self, lattice: Lattice, symbols: Iterable[str]) -> dict[str, list[Reading]]:
        """The readings as each of these kinds of phrase that has any, from one chart."""
        chart = self._chart(lattice, False)
        return {symbol: found for symbol in symbols if (found := self._whole(lattice, symbol, False, chart))}

    def _whole(
        self, lattice: Lattice, symbol: str, guess: bool, chart: Sequence[Column] = ()
    ) -> list[Reading]:
        forest, found = (
            Forest(lattice.tokens, self.weigh),
            (chart or self._chart(lattice, False))[0].get(symbol, {}),
        )
        readings = [
            Reading(
                tree.meaning,
                tree.score + self.weigh("courtesy") * (end < len(lattice.tokens)),
                (tree,),
                (),
                forest,
            )
            for end in lattice.ends()
            if end in found
            for tree in forest.best(found[end], READINGS, MARGIN)
            if tree.meaning is not None
        ]
        readings = best_distinct(readings)
        if not guess and readings and (typos := readings[0].corrections()):
            # Two spellings that fit equally well leave the word unknown.
            rivals = (r for r in readings if r.score > readings[0].score - 0.4 and r.corrections() != typos)
            return [] if any(rivals) else [r for r in readings if r.corrections() == typos]
        return readings

    def failure(self, lattice: Lattice) -> NoParse:
        doubtful = [
            i for i, word in enumerate(lattice.words) if word[0] != "{" and not self.lexicon.knows(word)
        ]
        if doubtful:
            token = lattice.tokens[index := (lattice.unknown or doubtful)[0]]
            return NoParse(
                token, True, similar(token.word, self.lexicon.vocabulary)[:3], lattice.tokens[:index]
            )
        index = self._viable(lattice)[0]
        return NoParse(next(iter(lattice.tokens[index:]), None), False, (), lattice.tokens[:index])

    def expected(self, tokens: Sequence[Token]) -> list[str]:
        """The words and categories that can come next in a sentence that begins so."""
        length, symbols = self._viable(Lattice(tokens, self.lexicon, False))
        return symbols if length == len(tokens) else []

    def _viable(self, lattice: Lattice) -> tuple[int, list[str]]:
        return viable_prefix([self.trie, self.phrases.trie()], self._chart(lattice, False), START)
