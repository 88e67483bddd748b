"""Sentences drawn at random from the grammar."""

from __future__ import annotations

import math
import random
from collections import Counter, defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import islice
from typing import NamedTuple

from wayword.errors import WaywordError, suggestion
from wayword.logic import Term
from wayword.parser.inflection import plural
from wayword.parser.lexicon import NOUN, PLURAL
from wayword.parser.parser import START, Parser
from wayword.parser.rules import LOOSE, Rule, quoted

_BREVITY = 0.05  # how fast long expansions lose favour with each level of depth
_ZIPF = 1.2  # how fast the later, rarer lines of a rule lose favour
_PATIENCE = 2_000  # draws in a row that bring nothing new


class Sample(NamedTuple):
    text: str
    meaning: Term  # the parser's best reading of it


def sample(
    parser: Parser,
    count: int,
    seed: int = 0,
    *,
    symbol: str = START,
    longest: int = 16,
    keep: Callable[[Sample], bool] = lambda _: True,
) -> list[Sample]:
    """Up to `count` different sentences that the parser accepts; the same ones for the same seed."""
    return list(islice(_samples(parser, random.Random(seed), symbol, longest, keep), count))


def _samples(
    parser: Parser, chance: random.Random, symbol: str, longest: int, keep: Callable[[Sample], bool]
) -> Iterator[Sample]:
    generator, seen, misses = Generator(parser), set[str](), 0
    while misses < _PATIENCE:
        words, misses = generator.words(symbol, chance), misses + 1
        if len(words) <= longest and (text := " ".join(words).replace(" ,", ",")) not in seen:
            seen.add(text)
            readings = parser.parse_as(symbol, text)
            if readings and keep(drawn := Sample(text, readings[0].meaning)):
                misses = 0
                yield drawn


class _Choice(NamedTuple):
    rule: Rule
    log_odds: float
    extra_words: float  # at the least, beyond its symbol's shortest expansion


class Generator:
    """A line of the grammar is chosen by its weight and its place, however many expansions it has."""

    def __init__(self, parser: Parser) -> None:
        rules = [*strict_rules(parser), *parser.phrases.rules(), *_word_rules(parser)]
        least = fewest_words(rules)
        lines: dict[tuple[str, str, int], list[Rule]] = defaultdict(list)
        for rule in rules:
            if _length(rule, least) < math.inf:
                lines[rule.symbol, rule.file, rule.line].append(rule)
        self._choices: dict[str, list[_Choice]] = defaultdict(list)
        ranks = Counter[str]()
        for (symbol, _, _), expansions in lines.items():
            ranks[symbol] += 1
            for rule in expansions:
                rank = ranks[symbol] if rule.feature else 1  # words and packs' phrases are all as likely
                log_odds = 2 * min(rule.weight, 0) - math.log(rank**_ZIPF * len(expansions))
                if symbol in rule.parts:
                    log_odds -= 1
                self._choices[symbol].append(_Choice(rule, log_odds, _length(rule, least) - least[symbol]))

    def words(self, symbol: str, chance: random.Random) -> list[str]:
        if symbol not in self._choices:
            raise WaywordError(f"no rule is called {symbol!r}; {suggestion(symbol, self._choices)}")
        return list(self._expand(symbol, chance, 0))

    def _expand(self, symbol: str, chance: random.Random, depth: int) -> Iterator[str]:
        if symbol[0] == '"':
            yield symbol[1:-1]
            return
        choices = self._choices[symbol]
        weights = [math.exp(x.log_odds - _BREVITY * depth * x.extra_words) for x in choices]
        for part in chance.choices(choices, weights)[0].rule.parts:
            yield from self._expand(part, chance, depth + 1)


def strict_rules(parser: Parser) -> list[Rule]:
    """Those that hold in every world, without --guess."""
    return [rule for rule in parser.rules if not rule.feature.endswith(LOOSE)]


def _word_rules(parser: Parser) -> Iterator[Rule]:
    """The lexicon as rules. Words for things that this world lacks weigh less, and so come up less."""
    for line, (words, entry) in enumerate(parser.lexicon.definitions()):
        yield Rule(entry.symbol, tuple(map(quoted, words)), None, 2 * entry.weight, line=line)
        if entry.symbol == NOUN:
            several = (*words[:-1], plural(words[-1]))
            yield Rule(PLURAL, tuple(map(quoted, several)), None, 2 * entry.weight - 0.5, line=line)


def _length(rule: Rule, least: dict[str, float]) -> float:
    return sum(1 if part[0] == '"' else least.get(part, math.inf) for part in rule.parts)


def fewest_words(rules: Sequence[Rule]) -> dict[str, float]:
    """The length of each symbol's shortest expansion. A symbol that has none is left out."""
    least: dict[str, float] = {}
    while shorter := [
        (r.symbol, n) for r in rules if (n := _length(r, least)) < least.get(r.symbol, math.inf)
    ]:
        least.update(sorted(shorter, key=lambda pair: -pair[1]))
    return least
