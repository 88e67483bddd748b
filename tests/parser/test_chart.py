"""The chart and the forest, on a grammar small enough to check against Lark and by counting."""

from itertools import product

import lark
import pytest

from wayword.logic import show
from wayword.parser.chart import Lexeme, Trie, recognise
from wayword.parser.forest import Forest
from wayword.parser.rules import Rule, quoted
from wayword.parser.tokens import Token

RULES = [
    Rule("s", ('"a"',), "a"),
    Rule("s", ("s", '"b"', "s"), "join($1, $2)"),
    Rule("s", ("s", '"b"'), "mark($1)", -1.0),
]
EARLEY = lark.Lark('s: "a" | s "b" s | s "b"', start="s")


def whole(words):
    lattice = [[Lexeme(k, k + 1, Rule(quoted(word), (), None), first=k)] for k, word in enumerate(words)]
    return recognise([Trie.of(RULES)], lattice)[0].get("s", {}).get(len(words))


def best(words, count, margin):
    forest = Forest([Token(word, k, k + 1) for k, word in enumerate(words)], lambda _: 0.0)
    return forest.best(whole(words), count, margin)


def test_it_finds_the_sentences_that_lark_does():
    for words in ("".join(letters) for size in range(1, 7) for letters in product("ab", repeat=size)):
        try:
            accepted = bool(EARLEY.parse(words))
        except lark.UnexpectedInput:
            accepted = False
        assert (whole(words) is not None) == accepted, words


@pytest.mark.parametrize(("leaves", "catalan"), [(2, 1), (3, 2), (4, 5), (5, 14)])
def test_each_meaning_comes_once(leaves, catalan):
    meanings = [show(tree.meaning) for tree in best("b".join("a" * leaves), 20, 0.5)]
    assert len(meanings) == len(set(meanings)) == catalan


def test_a_huge_forest_is_never_listed():
    trees = best("b".join("a" * 30) + "b", 3, 5.0)  # 10^15 trees
    assert [tree.score for tree in trees] == [-1.0] * 3


def test_a_long_list_is_whole_and_its_chart_grows_in_step_with_it():
    def size(count):
        words = "ab" * count
        lattice = [[Lexeme(k, k + 1, Rule(quoted(word), (), None))] for k, word in enumerate(words)]
        columns = recognise([Trie.of(RULES)], lattice)
        assert len(words) in columns[0]["s"]
        return sum(len(item.ways) for column in columns for item in column.get("s", {}).values())

    assert size(100) < 2.5 * size(50)
