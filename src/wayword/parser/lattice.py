"""From tokens to every way of reading them as words: respelled, past a courtesy, or past a skipped word."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import pairwise

from wayword.parser.chart import Lexeme
from wayword.parser.lexicon import COURTESY, NOUN, PLURAL, Lexicon
from wayword.parser.rules import PAUSE, Rule
from wayword.parser.spelling import is_common, similar
from wayword.parser.tokens import Token

SLOT = "SLOT"
_ARTICLES = ("the", "a", "an", "my", "any", "every", "each")
_COMMA = Rule(PAUSE, (), None)


def slot_formula(number: int) -> str:
    """A constant that stands for a slot's filler while a phrase's meaning is read."""
    return f'"{{{number}}}"'


class Lattice:
    def __init__(
        self, tokens: Sequence[Token], lexicon: Lexicon, guess: bool, slots: Sequence[str] = ()
    ) -> None:
        self.tokens, self.lexicon, self.guess = tokens, lexicon, guess
        self.words = [token.word for token in tokens]
        self.unknown = [
            i for i, word in enumerate(self.words) if word not in slots and not lexicon.knows(word)
        ]
        self.direct = [self._lexemes(self.words, start) for start in range(len(tokens))]
        for index, pair in enumerate(pairwise(self.words)):  # "green house"
            joined = [entry for entry in lexicon.entries(("".join(pair),)) if entry.symbol in (NOUN, PLURAL)]
            self.direct[index] += [Lexeme(index, index + 2, entry, first=index) for entry in joined]
            self.unknown = [i for i in self.unknown if not joined or i not in (index, index + 1)]
        for index in list(self.unknown):  # "lunchbox"
            word = self.words[index]
            halves = ((word[:cut], word[cut:]) for cut in range(2, min(len(word), 30) - 1))
            if whole := [e for pair in halves for e in lexicon.entries(pair) if e.symbol in (NOUN, PLURAL)]:
                self.direct[index] += [Lexeme(index, index + 1, entry, first=index) for entry in whole]
                self.unknown.remove(index)
        for lexeme in [x for column in self.direct for x in column if " " in x.entry.symbol]:
            self._split(lexeme)
        for index, word in enumerate(self.words):
            if word in slots:
                self.direct[index].append(
                    Lexeme(index, index + 1, Rule(SLOT, (), slot_formula(slots.index(word) + 1)), first=index)
                )
        for index in list(self.unknown) if len(self.unknown) <= 20 else []:
            self._respell(index, guess)

    def _lexemes(self, words: Sequence[str], start: int) -> list[Lexeme]:
        found = [Lexeme(start, end, entry, first=start) for end, entry in self.lexicon.matches(words, start)]
        return (
            [_as_shorthand(lexeme, words[start]) for lexeme in found] if words[start].isdecimal() else found
        )

    def _split(self, lexeme: Lexeme) -> None:
        """ "Been to" stands for "go to" word by word, since the two may belong to different rules."""
        symbols = lexeme.entry.symbol.split()
        if len(symbols) <= lexeme.end - lexeme.start:
            for start, symbol in enumerate(symbols, lexeme.start):
                end = lexeme.end if start - lexeme.start == len(symbols) - 1 else start + 1
                if not any(x.end == end and x.entry.symbol == symbol for x in self.direct[start]):
                    self.direct[start].append(Lexeme(start, end, Rule(symbol, (), None, 0.2), first=start))

    def _respell(self, index: int, guess: bool) -> None:
        """Offer the closest words. The grammar may show that only one of them can stand here."""
        word = self.words[index]
        plural = word.endswith("s") and [f"{x}s" for x in similar(word[:-1], self.lexicon.vocabulary)]
        choices = similar(word, self.lexicon.vocabulary) or plural
        if not choices or (is_common(word) and not guess):
            return
        self.unknown.remove(index)
        for choice in choices:
            words = [*self.words[:index], choice, *self.words[index + 1 :]]
            for start in range(max(0, index - 3), index + 1):
                found = (lexeme for lexeme in self._lexemes(words, start) if lexeme.end > index)
                self.direct[start] += [lexeme._replace(respelled=((index, choice),)) for lexeme in found]

    def lexemes(self, skips: bool) -> list[list[Lexeme]]:
        """By first token. With `skips`, one known word or any run of unknown ones may be passed over."""
        columns: list[list[Lexeme]] = [[] for _ in range(len(self.words) + 1)]
        for start in reversed(range(len(self.words))):
            for lexeme in self.direct[start]:
                if lexeme.entry.symbol != COURTESY:
                    columns[start].append(lexeme)
                elif self._is_courtesy(lexeme):
                    columns[start] += [
                        later._replace(
                            start=start,
                            courtesies=later.courtesies + 1,
                            respelled=lexeme.respelled + later.respelled,
                        )
                        for later in columns[lexeme.end]
                    ]
            if skips and self.words[start] not in self.lexicon.negations:
                columns[start] += [
                    later._replace(start=start, skipped=(start, *later.skipped))
                    for later in columns[start + 1]
                    if start in self.unknown or all(index in self.unknown for index in later.skipped)
                ]
            columns[start] = _fewest_courtesies(columns[start])
            if self.tokens[start].paused:
                columns[start].append(Lexeme(start, start, _COMMA, first=start))
        return columns[:-1]

    def _is_courtesy(self, lexeme: Lexeme) -> bool:
        """In "the nice mug" the word describes; and a short typo is too easily taken for one."""
        describes = (
            lexeme.start > 0
            and self.words[lexeme.start - 1] in _ARTICLES
            and not self.tokens[lexeme.start].paused
        )
        return (not describes or len(self.words[lexeme.start]) <= 3) and (
            not lexeme.respelled or len(self.words[lexeme.start]) > 4
        )

    def ends(self) -> list[int]:
        """The positions after which there are only courtesies."""
        ends = [len(self.words)]
        for start in reversed(range(len(self.words))):
            if any(
                x.entry.symbol == COURTESY and x.end in ends and self._is_courtesy(x)
                for x in self.direct[start]
            ):
                ends.append(start)
        return ends


def _as_shorthand(lexeme: Lexeme, digits: str) -> Lexeme:
    """ "Go 2 the door" has no better reading, but in "go 2 steps" the number is a number."""
    symbol = lexeme.entry.symbol
    if lexeme.end - lexeme.start > 1 or symbol[0] != '"' or digits in symbol:
        return lexeme
    return lexeme._replace(entry=Rule(symbol, (), None, -3.0))


def _fewest_courtesies(lexemes: list[Lexeme]) -> list[Lexeme]:
    """Courtesies that overlap ("thanks", "thanks a lot") would otherwise multiply the lexemes."""
    ordered = sorted(lexemes, key=lambda lexeme: -lexeme.courtesies)
    return list({(x.end, x.entry, x.skipped, x.respelled): x for x in ordered}.values())
