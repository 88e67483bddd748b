"""Where a sentence that does not parse goes wrong, and what could have come there."""

from __future__ import annotations

from collections import ChainMap, defaultdict
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from wayword.parser.chart import Column, Trie


def viable_prefix(tries: Sequence[Trie], columns: list[Column], start_symbol: str) -> tuple[int, list[str]]:
    """How many tokens could begin a sentence, and the words and categories that could come after them."""
    heads = ChainMap(*(_tables(trie).heads for trie in tries))
    wanted: dict[int, set[str]] = {0: {start_symbol}}  # at each position that a sentence could have reached
    for position, column in enumerate(columns):
        if position not in wanted:
            continue
        allowed = wanted[position]
        _add_beginnings(allowed, tries)
        waiting = [
            (trie.onward[symbol], end)
            for trie in tries
            for symbol in allowed & column.keys() & trie.onward.keys()
            for end in column[symbol]
        ]
        seen = set(waiting)
        while waiting:  # follow each rule for a wanted symbol as far as the chart lets it go
            node, end = waiting.pop()
            if heads[node].isdisjoint(allowed):
                continue
            following = wanted.setdefault(end, set())
            for symbol, onward in node.onward.items():
                if not heads[onward].isdisjoint(allowed):
                    following.add(symbol)
                    later = {(onward, stop) for stop in columns[end].get(symbol, ())} - seen
                    seen |= later
                    waiting += later
    last = max(wanted)
    return last, sorted(x for x in wanted[last] if (x[0] == '"' and " " not in x) or x.isupper())


def _add_beginnings(wanted: set[str], tries: Sequence[Trie]) -> None:
    """Whatever can begin a wanted symbol is wanted too."""
    waiting, tables = list(wanted), [_tables(trie).firsts for trie in tries]
    while waiting:
        symbol = waiting.pop()
        for firsts in tables:
            new = firsts.get(symbol, set()) - wanted
            wanted |= new
            waiting += new


class _Tables(NamedTuple):
    heads: dict[Trie, set[str]]  # for each node, the symbols whose rules pass through it
    firsts: dict[str, set[str]]  # for each symbol, those that can begin it


@lru_cache(maxsize=16)
def _tables(trie: Trie) -> _Tables:
    heads: dict[Trie, set[str]] = {}

    def visit(node: Trie) -> set[str]:
        heads[node] = {rule.symbol for rule in node.complete}.union(*map(visit, node.onward.values()))
        return heads[node]

    visit(trie)
    firsts = defaultdict(set)
    for first, node in trie.onward.items():
        for symbol in heads[node]:
            firsts[symbol].add(first)
    return _Tables(heads, dict(firsts))
