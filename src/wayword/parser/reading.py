"""One way to read a sentence: its meaning, its score, and how it came about."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, field

from wayword.logic import Term
from wayword.parser.chart import Lexeme
from wayword.parser.forest import Derivation, Forest
from wayword.parser.tokens import Token

READINGS, MARGIN = 8, 5.0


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


def best_distinct(readings: list[Reading]) -> list[Reading]:
    distinct: dict[Term, Reading] = {}
    for reading in sorted(readings, key=lambda reading: -reading.score):
        distinct.setdefault(reading.meaning, reading)
    return list(distinct.values())[:READINGS]
