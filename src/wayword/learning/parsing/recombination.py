"""New sentences from old, by swapping their phrases. The grammar gives each its meaning."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from random import Random
from typing import NamedTuple

from wayword.parser import Parser, Reading
from wayword.parser.parser import START
from wayword.parser.rules import Rule
from wayword.parser.sampling import Generator, Sample

_FRESH = 0.15  # how often a new phrase is drawn from the grammar, rather than from another sentence
_LONGEST = 24  # words
_SWAPS = 3  # in one sentence, at most


class _Phrase(NamedTuple):
    symbol: str
    start: int
    end: int


def recombined(parser: Parser, texts: Sequence[str], count: int, random: Random) -> Iterator[Sample]:
    """Swap phrases for others of the same symbol. Unlike plain samples, these keep everyday shapes."""
    parsed = [_phrases(reading) for text in texts for reading in parser.parse_as(START, text)[:1]]
    generator, stock = Generator(parser), defaultdict[str, list[list[str]]](list)
    for words, phrases in parsed:
        for symbol, start, end in phrases:
            stock[symbol].append(words[start:end])
    for _ in range(count if parsed else 0):
        words, phrases = random.choice(parsed)
        chosen, untouched = random.sample(phrases, min(len(phrases), _SWAPS)), len(words)
        for symbol, start, end in sorted(chosen, key=lambda phrase: -phrase.start):
            if end <= untouched:
                fresh = random.random() < _FRESH and end - start < 4
                new = generator.words(symbol, random) if fresh else random.choice(stock[symbol])
                words, untouched = [*words[:start], *new, *words[end:]], start
        if len(words) <= _LONGEST:
            text = " ".join(words)
            yield from (Sample(text, reading.meaning) for reading in parser.parse_as(START, text)[:1])


def _phrases(reading: Reading) -> tuple[list[str], list[_Phrase]]:
    """A sentence's words, and each of its phrases that is more than a word of the grammar."""
    words = [token.word for token in reading.forest.tokens] if reading.forest else []
    phrases = [
        _Phrase((node.how if isinstance(node.how, Rule) else node.how.entry).symbol, node.start, node.end)
        for tree in reading.derivations
        for node in tree.nodes()
        if node.how
    ]
    return words, [phrase for phrase in phrases if phrase.symbol[0] != '"']
