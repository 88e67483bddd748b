"""The best few meanings of a packed forest, found lazily and never by listing trees."""

from __future__ import annotations

import heapq
import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wayword.logic import Span, Term, fill
from wayword.parser.chart import Item, Lexeme
from wayword.parser.rules import Rule
from wayword.parser.tokens import Token

Weigh = Callable[[str], float]

_PATIENCE = 24  # derivations of one item to look at; most that repeat a meaning come early


class Derivation(NamedTuple):
    score: float
    meaning: Term | None
    how: Rule | Lexeme | None  # None: the first few parts of a rule
    parts: tuple[Derivation, ...]
    start: int  # in tokens
    end: int

    def nodes(self) -> Iterator[Derivation]:
        waiting = [self]
        while waiting:
            yield (node := waiting.pop())
            waiting += reversed(node.parts)


@dataclass(slots=True)
class _Ranking:
    frontier: list[tuple[float, int, tuple[int, ...]]]
    found: list[Derivation] = field(default_factory=list)
    meanings: set[object] = field(default_factory=set)
    tried: set[tuple[int, tuple[int, ...]]] = field(default_factory=set)
    last: tuple[int, tuple[int, ...]] | None = None
    pops: int = 0


class Forest:
    def __init__(self, tokens: Sequence[Token], weigh: Weigh) -> None:
        self.tokens, self.weigh = tokens, weigh
        self._inside: dict[Item, float] = {}
        self._rankings: dict[Item, _Ranking] = {}

    def features(self, how: Rule | Lexeme | None, parts: Sequence[Item | Derivation]) -> list[str]:
        """What one step of a derivation adds to its features."""
        if isinstance(how, Rule):
            return [how.feature]
        if how is None:
            # A comma belongs between clauses, and hardly ever inside a noun phrase.
            following = parts[1]
            return (
                [f"comma:{_symbol(following).strip(chr(34))}"] if self.tokens[following.start].paused else []
            )
        skips = [name for index in how.skipped for name in self.skip_features(index)]
        return [how.entry.feature, *skips, *["typo"] * len(how.respelled), *["courtesy"] * how.courtesies]

    def skip_features(self, index: int) -> list[str]:
        return ["skip", f"skip:{self.tokens[index].word}"]

    def _weight(self, how: Rule | Lexeme | None, parts: Sequence[Item]) -> float:
        if isinstance(how, Rule):
            return how.weight + self.weigh(how.feature)
        return (how.entry.weight if how else 0.0) + sum(map(self.weigh, self.features(how, parts)))

    def inside(self, item: Item) -> float:
        """The score of an item's best derivation."""
        if item not in self._inside:
            self._inside[item] = -math.inf  # what a rule that loops back to it will find
            frontier = []
            for way, (how, parts) in enumerate(item.ways):
                score = self._weight(how, parts)
                for part in parts:
                    score += self.inside(part)
                if score > -math.inf:
                    frontier.append((-score, way, (0,) * len(parts)))
            heapq.heapify(frontier)
            self._rankings[item] = _Ranking(frontier)
            self._inside[item] = -frontier[0][0] if frontier else -math.inf
        return self._inside[item]

    def best(self, item: Item, count: int, margin: float) -> list[Derivation]:
        """Up to `count` derivations with different meanings, within a margin of the best."""
        least, found = self.inside(item) - margin, list[Derivation]()
        while len(found) < count and (derivation := self._nth(item, len(found), least)):
            found.append(derivation)
        return found

    def _nth(self, item: Item, rank: int, least: float) -> Derivation | None:
        ranking = self._rankings[item]
        while len(ranking.found) <= rank:
            if ranking.last:
                self._extend(item, ranking, least)
            if not ranking.frontier or ranking.pops >= _PATIENCE or -ranking.frontier[0][0] < least:
                return None
            cost, way, ranks = heapq.heappop(ranking.frontier)
            ranking.last, ranking.pops = (way, ranks), ranking.pops + 1
            self._derive(item, ranking, -cost, way, ranks)
        return ranking.found[rank]

    def _extend(self, item: Item, ranking: _Ranking, least: float) -> None:
        """Queue the neighbours of the derivation last taken: the same, but for one part's next best."""
        assert ranking.last
        (way, ranks), ranking.last = ranking.last, None
        how, parts = item.ways[way]
        scores = [self._rankings[part].found[rank].score for part, rank in zip(parts, ranks, strict=True)]
        total = self._weight(how, parts) + sum(scores)
        for index, part in enumerate(parts):
            onward = (*ranks[:index], ranks[index] + 1, *ranks[index + 1 :])
            if (way, onward) not in ranking.tried and (part.symbol or "x")[0] not in '"_':
                ranking.tried.add((way, onward))
                rest = total - scores[index]
                if other := self._nth(part, onward[index], least - rest):
                    heapq.heappush(ranking.frontier, (-(rest + other.score), way, onward))

    def _derive(self, item: Item, ranking: _Ranking, score: float, way: int, ranks: tuple[int, ...]) -> None:
        how, items = item.ways[way]
        parts: tuple[Derivation, ...] = ()
        for part, rank in zip(items, ranks, strict=True):
            derivation = self._nth(part, rank, -math.inf)
            assert derivation
            parts += derivation.parts if derivation.how is None else (derivation,)
        meanings = tuple([part.meaning for part in parts if part.meaning is not None])
        template = how.entry.meaning if isinstance(how, Lexeme) else how.meaning if how else None
        meaning = None if template is None else fill(template, meanings, self._span(item, how, parts))
        if (key := meaning if how else meanings) not in ranking.meanings:
            ranking.meanings.add(key)
            ranking.found.append(Derivation(score, meaning, how, parts, item.start, item.end))

    def _span(self, item: Item, how: Rule | Lexeme | None, parts: Sequence[Derivation]) -> Span:
        while parts:
            how, parts = parts[0].how, parts[0].parts
        return self.tokens[how.first if isinstance(how, Lexeme) else item.start].start, self.tokens[
            item.end - 1
        ].end


def _symbol(part: Item | Derivation) -> str:
    if isinstance(part, Item):
        return part.symbol or ""
    return part.how.entry.symbol if isinstance(part.how, Lexeme) else part.how.symbol if part.how else ""
