"""Where a sentence that does not parse goes wrong, and what could have come there."""

from __future__ import annotations

from functools import cache

from wayword.parser.chart import Column, Trie


def viable_prefix(trie: Trie, columns: list[Column], start_symbol: str) -> tuple[int, list[str]]:
    """How many tokens could begin a sentence, and the symbols that could come after them."""
    heads = _heads(trie)
    wanted: dict[int, set[str]] = {0: {start_symbol}}
    for position, column in enumerate(columns):
        if position not in wanted:
            continue
        symbols = list(wanted[position])
        for symbol in symbols:  # whatever can begin a wanted symbol is wanted too
            symbols += [
                first for first, node in trie.onward.items() if symbol in heads[node] and first not in symbols
            ]
        allowed = set(symbols)
        waiting = [
            (trie.onward[s], end) for s in allowed & column.keys() & trie.onward.keys() for end in column[s]
        ]
        seen = set(waiting)
        while waiting:
            node, end = waiting.pop()
            if heads[node] & allowed:
                wanted.setdefault(end, set())
            for symbol, onward in node.onward.items():
                if heads[onward] & allowed:
                    wanted[end].add(symbol)
                    later = {(onward, stop) for stop in columns[end].get(symbol, ())} - seen
                    seen |= later
                    waiting += later
    return max(wanted), sorted(wanted[max(wanted)])


@cache
def _heads(trie: Trie) -> dict[Trie, set[str]]:
    """For each node, the symbols whose rules pass through it."""
    heads: dict[Trie, set[str]] = {}

    def visit(node: Trie) -> set[str]:
        heads[node] = {rule.symbol for rule in node.complete}.union(*map(visit, node.onward.values()))
        return heads[node]

    visit(trie)
    return heads
