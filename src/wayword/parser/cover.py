"""What --guess makes of a sentence that it cannot read whole: a run of pieces, with the rest skipped."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wayword.logic import fill, read
from wayword.parser.chart import Column
from wayword.parser.forest import Derivation, Forest
from wayword.parser.lattice import Lattice
from wayword.parser.reading import MARGIN, Reading, best_distinct

PIECE, CONTINUATION = "piece", "continuation"

_COVERS = 3  # kept at each word
_NOTHING = read("λa.skip(a)")
_JOIN = {PIECE: read("λa.also(a, $1, $2)"), CONTINUATION: read("λa.$1(a) ∧ $2(a)")}


class _Cover(NamedTuple):
    score: float = 0.0
    pieces: tuple[tuple[str, int, int], ...] = ()  # each one's symbol, start and end
    skipped: tuple[int, ...] = ()


def covering(lattice: Lattice, forest: Forest, columns: Sequence[Column]) -> list[Reading]:
    readings = []
    for cover in _covers(lattice, forest, columns):
        options = [Reading(_NOTHING, cover.score, (), cover.skipped, forest)]
        for symbol, start, end in cover.pieces:
            trees = forest.best(columns[start][symbol][end], _COVERS, MARGIN)
            options = best_distinct(
                [_joined(r, symbol, t, t.score - trees[0].score) for r in options for t in trees]
            )
        readings += options
    return best_distinct(readings)


def _covers(lattice: Lattice, forest: Forest, columns: Sequence[Column]) -> list[_Cover]:
    size = len(lattice.words)
    ending: list[list[_Cover]] = [[_Cover()], *([] for _ in range(size))]
    for start in range(size):
        passed = range(start, _skip_end(lattice, start))
        cost = sum(forest.weigh(name) for index in passed for name in forest.skip_features(index))
        for score, pieces, skipped in sorted(ending[start], reverse=True)[:_COVERS]:
            ending[passed.stop].append(_Cover(score + cost, pieces, (*skipped, *passed)))
            for symbol in (PIECE, CONTINUATION) if pieces else (PIECE,):
                for end, item in columns[start].get(symbol, {}).items():
                    gain = forest.inside(item) + forest.weigh("piece") * bool(pieces)
                    ending[end].append(_Cover(score + gain, (*pieces, (symbol, start, end)), skipped))
    return sorted(ending[size], reverse=True)[:_COVERS]


def _skip_end(lattice: Lattice, start: int) -> int:
    """A skipped negation takes its clause with it, so that "don't X" never becomes "X"."""
    end = start + 1
    if lattice.words[start] in lattice.lexicon.negations:
        while end < len(lattice.words) and lattice.words[end] != "then":
            end += 1
    return end


def _joined(reading: Reading, symbol: str, tree: Derivation, loss: float) -> Reading:
    assert tree.meaning is not None
    meaning = fill(_JOIN[symbol], [reading.meaning, tree.meaning]) if reading.derivations else tree.meaning
    return Reading(
        meaning, reading.score + loss, (*reading.derivations, tree), reading.skipped, reading.forest
    )
