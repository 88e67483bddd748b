"""Recognise every constituent of a lattice of words, bottom-up and from the right.

Lark's own Earley parser finds the same sentences (a test checks that on a small grammar), but it
predicts hundreds of rules at every word, and it keeps nothing of a sentence that fails. This chart
keeps every fragment.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wayword.parser.rules import Rule

_BEGINNINGS = 3  # how often in a sentence the same two kinds of word may begin a long constituent
_SHORT = 24  # tokens


class Lexeme(NamedTuple):
    """One way to read the tokens from `start` to `end`."""

    start: int
    end: int
    entry: Rule
    skipped: tuple[int, ...] = ()  # tokens passed over to get to the entry's own
    respelled: tuple[tuple[int, str], ...] = ()
    courtesies: int = 0
    first: int = 0  # the entry's own first token


@dataclass(eq=False, slots=True)
class Trie:
    """Rules that begin with the same symbols share the work of matching them."""

    onward: dict[str, Trie] = field(default_factory=dict)
    complete: list[Rule] = field(default_factory=list)
    shortcuts: set[str] = field(default_factory=set)

    @classmethod
    def of(cls, rules: Iterable[Rule]) -> Trie:
        root = cls()
        for rule in rules:
            node = root
            for part in rule.parts:
                node = node.onward.get(part) or node.onward.setdefault(part, cls())
            node.complete.append(rule)
        return root

    def add_shortcut(self, words: str) -> None:
        """Let one lexeme stand for several words of a rule, as "dont" does for `"do" "not"`."""
        if words in self.shortcuts:
            return
        self.shortcuts.add(words)
        nodes = [self]
        for node in nodes:
            nodes += [onward for symbol, onward in node.onward.items() if " " not in symbol]
            end: Trie | None = node
            for word in words.split():
                end = end and end.onward.get(word)
            if end:
                node.onward[words] = end


@dataclass(eq=False, slots=True)
class Item:
    """A constituent (it has a `symbol`) or the first few parts of one, and the ways to make it."""

    symbol: str | None
    start: int
    end: int
    ways: list[tuple[Rule | Lexeme | None, tuple[Item, ...]]]


Column = dict[str, dict[int, Item]]  # the constituents that start at one token, by symbol and end


def recognise(tries: Sequence[Trie], lattice: Sequence[Sequence[Lexeme]]) -> list[Column]:
    columns: list[Column] = [{} for _ in range(len(lattice) + 1)]
    for start, horizon in reversed(list(enumerate(_horizons(lattice)))):
        _fill(columns, start, horizon, tries, lattice[start])
    return columns


def _horizons(lattice: Sequence[Sequence[Lexeme]]) -> Iterator[int]:
    """How far a constituent may reach from each token. A long list is read from its first members only:
    from each later one, the same kinds of word would begin it again, at a cost of its length squared."""
    kinds = [
        frozenset(x.entry.symbol for x in column if x.entry.formula) or _words(column) for column in lattice
    ]
    seen = Counter[object]()
    for start in range(len(lattice)):
        seen[context := tuple(kinds[max(start - 1, 0) : start + 1])] += 1
        yield len(lattice) if seen[context] <= _BEGINNINGS else start + _SHORT


def _words(lexemes: Sequence[Lexeme]) -> frozenset[str]:
    return frozenset(lexeme.entry.symbol for lexeme in lexemes)


def _fill(
    columns: list[Column], start: int, horizon: int, tries: Sequence[Trie], lexemes: Sequence[Lexeme]
) -> None:
    column = columns[start]
    begun: dict[tuple[Trie, int], Item] = {}
    agenda: list[tuple[Trie, Item]] = []

    def found(symbol: str, end: int, how: Rule | Lexeme, parts: tuple[Item, ...]) -> None:
        ends = column.get(symbol) or column.setdefault(symbol, {})
        if end in ends:
            ends[end].ways.append((how, parts))
            return
        ends[end] = item = Item(symbol, start, end, [(how, parts)])
        for trie in tries:
            if symbol in trie.onward:
                agenda.append((trie.onward[symbol], item))

    for lexeme in lexemes:
        if " " in lexeme.entry.symbol:
            for trie in tries:
                trie.add_shortcut(lexeme.entry.symbol)
        found(lexeme.entry.symbol, lexeme.end, lexeme, ())
    while agenda:
        node, item = agenda.pop()
        for rule in node.complete:
            found(rule.symbol, item.end, rule, (item,))
        following = columns[item.end]
        for symbol in following if len(following) < len(node.onward) else node.onward:
            if symbol in node.onward and symbol in following:
                onward = node.onward[symbol]
                for end, part in following[symbol].items():
                    if end > horizon:
                        continue
                    if (onward, end) in begun:
                        begun[onward, end].ways.append((None, (item, part)))
                    else:
                        begun[onward, end] = longer = Item(None, start, end, [(None, (item, part))])
                        agenda.append((onward, longer))
