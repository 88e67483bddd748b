"""A sentence's readings: its meanings, best first."""

from __future__ import annotations

import sys
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

from wayword.errors import InputError
from wayword.logic import Term, fill, read, show
from wayword.parser.chart import Column, Lexeme, Trie, recognise
from wayword.parser.expectation import viable_prefix
from wayword.parser.forest import Derivation, Forest, Weigh
from wayword.parser.lattice import Lattice
from wayword.parser.lexicon import Lexicon, WorldWords
from wayword.parser.pack import Pack, Phrase, slots
from wayword.parser.rules import LOOSE, Rule, Source, compile_rules, core_sources, quoted
from wayword.parser.spelling import similar
from wayword.parser.tokens import Token, sentences, words_of

START, PIECE, CONTINUATION = "sentence", "piece", "continuation"
READINGS, MARGIN = 8, 5.0

_GREETING, _NOTHING = read("λa.greet(a)"), read("λa.skip(a)")
_JOIN = {PIECE: read("λa.also(a, $1, $2)"), CONTINUATION: read("λa.$1(a) ∧ $2(a)")}
_PHRASE_KINDS = {"np": "np", "manner": "manner", "chain": "action"}  # what `means` is: what `say` becomes


@dataclass(frozen=True)
class Reading:
    meaning: Term
    score: float
    derivations: tuple[Derivation, ...] = field(default=(), repr=False)
    skipped: tuple[int, ...] = ()  # tokens, by index
    forest: Forest | None = field(default=None, repr=False)

    def _lexemes(self) -> Iterator[Lexeme]:
        return (n.how for tree in self.derivations for n in tree.nodes() if isinstance(n.how, Lexeme))

    def corrections(self) -> list[tuple[str, str]]:
        """Each typo, and the word that it was taken for."""
        tokens = self.forest.tokens if self.forest else ()
        return [(tokens[index].word, word) for lexeme in self._lexemes() for index, word in lexeme.respelled]

    def skipped_tokens(self) -> list[Token]:
        indices = sorted({*self.skipped, *(index for lexeme in self._lexemes() for index in lexeme.skipped)})
        return [self.forest.tokens[index] for index in indices] if self.forest else []

    def features(self) -> Counter[str]:
        counts = Counter[str]({"piece": max(len(self.derivations) - 1, 0)})
        if self.forest:
            counts.update(name for index in self.skipped for name in self.forest.skip_features(index))
            for node in (node for tree in self.derivations for node in tree.nodes()):
                counts.update(self.forest.features(node.how, node.parts))
                for pair in zip(node.parts, node.parts[1:], strict=False):
                    counts.update(self.forest.features(None, pair))
        del counts[""]
        return counts


@dataclass
class NoParse(Exception):
    token: Token | None  # None: the sentence stops short
    unknown: bool  # whether the word is unknown, rather than out of place
    suggestions: Sequence[str] = ()  # similar words, or what could have come there


@cache
def _grammar(sources: tuple[Source, ...]) -> tuple[tuple[Rule, ...], tuple[Trie, Trie], frozenset[str]]:
    rules = compile_rules((*core_sources(), *sources))
    tries = Trie.of(rule for rule in rules if not rule.feature.endswith(LOOSE)), Trie.of(rules)
    return rules, tries, frozenset(p[1:-1] for rule in rules for p in rule.parts if p[0] == '"')


class Parser:
    def __init__(self, packs: Sequence[Pack], world: WorldWords, weigh: Weigh, loose: bool = False) -> None:
        sys.setrecursionlimit(max(sys.getrecursionlimit(), 10_000))  # a longest sentence nests 150 deep
        self.packs, self.weigh = packs, weigh
        self.rules, self._tries, literals = _grammar(tuple(source for pack in packs for source in pack.rules))
        self.trie = self._tries[loose]
        self._phrases: dict[str, list[Phrase]] = {}
        said = set[str]()
        for phrase in (phrase for pack in packs for phrase in pack.phrases):
            words = [word for word in words_of(phrase.say) if word[0] != "{"]
            self._phrases.setdefault(quoted(min(words, key=lambda word: word in literals)), []).append(phrase)
            said.update(words)
        self.lexicon = Lexicon(packs, literals | said, world)
        self._phrase_rules: dict[Phrase, list[Rule] | None] = {}

    def parse(self, tokens: Sequence[Token], guess: bool = False) -> list[Reading]:
        """Raises NoParse. With `guess`, words that cannot be placed are skipped instead."""
        lattice = Lattice(self.lexicon.spelled_out(tokens), self.lexicon, guess)
        if not lattice.unknown:
            readings = self._whole(lattice, START, guess)
            if readings:
                return readings
            if 0 in lattice.ends():
                return [Reading(_GREETING, 0.0)]
        if guess:
            return self._pieces(lattice)
        raise self._failure(lattice)

    def parse_as(self, symbol: str, text: str, slot_names: Sequence[str] = ()) -> list[Reading]:
        """The readings of some text as one kind of phrase, such as "np"; none if it is not one."""
        tokens = [token for sentence in sentences(text) for token in sentence]
        return self._whole(Lattice(self.lexicon.spelled_out(tokens), self.lexicon, False, slot_names), symbol, False)

    def _chart(self, lattice: Lattice, skips: bool) -> list[Column]:
        lexemes = lattice.lexemes(skips)
        words = dict.fromkeys(lexeme.entry.symbol for column in lattice.direct for lexeme in column)
        phrases = [phrase for word in words for phrase in self._phrases.get(word, ())]
        taught = [
            rule for phrase in phrases if self._may_occur(phrase, words) for rule in self.phrase_rules(phrase)
        ]
        trie = self._tries[True] if lattice.guess else self.trie
        return recognise([trie, Trie.of(taught)] if taught else [trie], lexemes)

    def _may_occur(self, phrase: Phrase, words: dict[str, None]) -> bool:
        defining = self._phrase_rules.get(phrase, ()) is None  # a phrase cannot help to define itself
        return not defining and all(word[0] == "{" or quoted(word) in words for word in words_of(phrase.say))

    def phrase_rules(self, phrase: Phrase) -> list[Rule]:
        """The grammar rules that a pack's phrase amounts to, made when it is first needed."""
        if not (rules := self._phrase_rules.get(phrase)):
            self._phrase_rules[phrase] = None
            try:
                rules = self._compile(phrase)
            finally:
                del self._phrase_rules[phrase]
            self._phrase_rules[phrase] = rules
        return rules

    def _compile(self, phrase: Phrase) -> list[Rule]:
        parts = tuple("np" if word[0] == "{" else quoted(word) for word in words_of(phrase.say))
        if phrase.means is None:
            return [Rule("action", parts, phrase.formula, 2.0, "", phrase.file, phrase.line)]
        for kind, symbol in _PHRASE_KINDS.items():
            if readings := self.parse_as(
                kind, " then ".join(_sentence_texts(phrase.means)), slots(phrase.say)
            ):
                scored = [(show(r.meaning), 2.0 + r.score - readings[0].score) for r in readings[:3]]
                return [Rule(symbol, parts, *pair, "", phrase.file, phrase.line) for pair in scored]
        tokens = [token for sentence in sentences(phrase.means) for token in sentence]
        failure = self._failure(Lattice(tokens, self.lexicon, False, slots(phrase.say)))
        problem = (
            "it stops short"
            if not failure.token
            else f"{failure.token.word!r} is "
            + (
                "not a known word here"
                if failure.unknown
                else "out of place, or defined by this phrase itself"
            )
        )
        raise InputError(phrase.file, phrase.line, f"cannot read {phrase.means!r}: {problem}")

    def _whole(self, lattice: Lattice, symbol: str, guess: bool) -> list[Reading]:
        forest, found = Forest(lattice.tokens, self.weigh), self._chart(lattice, False)[0].get(symbol, {})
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
        readings = _best_distinct(readings)
        if not guess and readings and (typos := readings[0].corrections()):
            # Two spellings that fit equally well leave the word unknown.
            rivals = (r for r in readings if r.score > readings[0].score - 0.4 and r.corrections() != typos)
            return [] if any(rivals) else [r for r in readings if r.corrections() == typos]
        return readings

    def _pieces(self, lattice: Lattice) -> list[Reading]:
        """Cover the sentence with the best run of clauses and loose modifiers, and skip the rest."""
        forest, columns, size = (
            Forest(lattice.tokens, self.weigh),
            self._chart(lattice, True),
            len(lattice.words),
        )
        covers: list[list[tuple[float, tuple[tuple[str, int, int], ...], tuple[int, ...]]]] = [
            [] for _ in range(size + 1)
        ]
        covers[0].append((0.0, (), ()))
        for start in range(size):
            passed = range(start, self._skip_end(lattice, start))
            cost = sum(self.weigh(name) for index in passed for name in forest.skip_features(index))
            for score, pieces, skipped in sorted(covers[start], reverse=True)[:3]:
                covers[passed.stop].append((score + cost, pieces, (*skipped, *passed)))
                for symbol in (PIECE, CONTINUATION) if pieces else (PIECE,):
                    for end, item in columns[start].get(symbol, {}).items():
                        gain = forest.inside(item) + self.weigh("piece") * bool(pieces)
                        covers[end].append((score + gain, (*pieces, (symbol, start, end)), skipped))
        readings = []
        for score, pieces, skipped in sorted(covers[size], reverse=True)[:3]:
            options = [Reading(_NOTHING, score, (), skipped, forest)]
            for symbol, start, end in pieces:
                trees = forest.best(columns[start][symbol][end], 3, MARGIN)
                options = _best_distinct(
                    [_joined(r, symbol, t, t.score - trees[0].score) for r in options for t in trees]
                )
            readings += options
        return _best_distinct(readings)

    def _skip_end(self, lattice: Lattice, start: int) -> int:
        """A skipped negation takes its clause with it, so that "don't X" never becomes "X"."""
        end = start + 1
        if lattice.words[start] in self.lexicon.negations:
            while end < len(lattice.words) and lattice.words[end] != "then":
                end += 1
        return end

    def _failure(self, lattice: Lattice) -> NoParse:
        doubtful = [
            i for i, word in enumerate(lattice.words) if word[0] != "{" and not self.lexicon.knows(word)
        ]
        if doubtful:
            token = lattice.tokens[(lattice.unknown or doubtful)[0]]
            return NoParse(token, True, similar(token.word, self.lexicon.vocabulary)[:3])
        position, expected = viable_prefix(self.trie, self._chart(lattice, False), START)
        return NoParse(lattice.tokens[position] if position < len(lattice.tokens) else None, False, expected)


def _sentence_texts(text: str) -> list[str]:
    return [text[sentence[0].start : sentence[-1].end] for sentence in sentences(text)]


def _joined(reading: Reading, symbol: str, tree: Derivation, loss: float) -> Reading:
    assert tree.meaning is not None
    meaning = fill(_JOIN[symbol], [reading.meaning, tree.meaning]) if reading.derivations else tree.meaning
    return Reading(
        meaning, reading.score + loss, (*reading.derivations, tree), reading.skipped, reading.forest
    )


def _best_distinct(readings: list[Reading]) -> list[Reading]:
    distinct: dict[Term, Reading] = {}
    for reading in sorted(readings, key=lambda reading: -reading.score):
        distinct.setdefault(reading.meaning, reading)
    return list(distinct.values())[:READINGS]
