"""Where a sentence that does not parse goes wrong, and what could have come there."""

from __future__ import annotations

from collections import ChainMap, defaultdict
from collections.abc import Sequence
from functools import lru_cache

from wayword.parser.chart import Column, Trie


def viable_prefix(tries: Sequence[Trie], columns: list[Column], start_symbol: str) -> tuple[int, list[str]]:
    """How many tokens could begin a sentence, and the words and categories that could come after them."""
    tables = [_tables(trie) for trie in tries]
    heads = ChainMap(*(table[0] for table in tables))
    wanted: dict[int, set[str]] = {0: {start_symbol}}
    for position, column in enumerate(columns):
        if position not in wanted:
            continue
        allowed = wanted[position]
        symbols = list(allowed)
        for symbol in symbols:  # whatever can begin a wanted symbol is wanted too
            for _, firsts in tables:
                symbols += (new := firsts.get(symbol, set()) - allowed)
                allowed |= new
        waiting = [
            (trie.onward[symbol], end)
            for trie in tries
            for symbol in allowed & column.keys() & trie.onward.keys()
            for end in column[symbol]
        ]
        seen = set(waiting)
        while waiting:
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


@lru_cache(maxsize=16)
def _tables(trie: Trie) -> tuple[dict[Trie, set[str]], dict[str, set[str]]]:
    """For each node, the symbols whose rules pass through it; and for each symbol, those that begin it."""
    heads: dict[Trie, set[str]] = {}

    def visit(node: Trie) -> set[str]:
        heads[node] = {rule.symbol for rule in node.complete}.union(*map(visit, node.onward.values()))
        return heads[node]

    visit(trie)
    firsts = defaultdict(set)
    for first, node in trie.onward.items():
        for symbol in heads[node]:
            firsts[symbol].add(first)
    return heads, dict(firsts)
