"""What `wayword parse` shows: readings, a derivation, or the place where a sentence fails."""

from __future__ import annotations

import textwrap
from collections.abc import Sequence
from functools import reduce
from typing import Any

from rich.cells import cell_len
from rich.text import Text
from rich.tree import Tree

from wayword.grounding.frames import Refusal, term
from wayword.logic import show
from wayword.parser import Derivation, NoParse, Token
from wayword.parser.chart import Lexeme
from wayword.parser.lattice import SLOT
from wayword.robot.language import Language
from wayword.ui.console import console, field
from wayword.ui.plain import printable

Record = dict[str, Any]

_CONTEXT, _LISTED = 60, 60  # characters before the caret; expected words


def parse_record(language: Language, text: str, guess: bool, tree: bool) -> Record:
    try:
        parsed = language.read(text, guess)
    except Refusal as refusal:
        failure = refusal.__context__
        place = _place(language, failure) if isinstance(failure, NoParse) else {}
        return {
            "status": "not_understood",
            "message": refusal.message,
            "meaning": None,
            "actions": [],
            **place,
        }
    best = [readings[0] for readings in parsed]
    record: Record = {
        "status": "done",
        "meaning": show(reduce(lambda a, b: term("λa.then(a, $1, $2)", a, b), (x.meaning for x in best))),
        "readings": [[{"meaning": show(x.meaning), "score": round(x.score, 2)} for x in xs] for xs in parsed],
    }
    if tree:
        record["trees"] = [
            _node(root, x.forest.tokens, text) for x in best for root in x.derivations if x.forest
        ]
    return record


def _place(language: Language, failure: NoParse) -> Record:
    after = failure.before[-1].end if failure.before else 0
    start, end = (failure.token.start, failure.token.end) if failure.token else (after, after)
    symbols = language.parser.expected(failure.before)
    expected = [symbol.strip('"') for symbol in symbols if symbol != SLOT and not symbol.endswith('+s"')]
    return {"span": [start, end], "expected": sorted(expected, key=lambda word: not word.isupper())}


def _node(node: Derivation, tokens: Sequence[Token], text: str) -> Record:
    """A chain of rules that only pass a meaning on is one node."""
    symbols = []
    while True:
        rule = node.how.entry if isinstance(node.how, Lexeme) else node.how
        assert rule and node.meaning is not None
        symbols.append(rule.symbol)
        if len(node.parts) != 1 or node.parts[0].meaning != node.meaning:
            break
        node = node.parts[0]
    return {
        "symbol": " › ".join(dict.fromkeys([symbols[0], symbols[-1]])),
        "text": text[tokens[node.start].start : tokens[node.end - 1].end],
        "meaning": show(node.meaning),
        "source": f"{rule.file}:{rule.line}" if rule.file else None,
        "parts": [_node(part, tokens, text) for part in node.parts if part.meaning is not None],
    }


def print_record(text: str, record: Record) -> None:
    out = console()
    for node in record.get("trees", ()):
        out.print(_drawn(node), soft_wrap=False)
    for reading in (reading for readings in record.get("readings", ()) for reading in readings):
        out.print(field(f"{reading['score']:+.2f}", reading["meaning"]))
    if "span" in record:
        start, end = record["span"]
        shown = max(start - _CONTEXT, 0)
        out.print(field("", text[shown : end + _CONTEXT // 2]))
        out.print(field("", " " * cell_len(text[shown:start]) + "^" * max(cell_len(text[start:end]), 1)))
    if expected := record.get("expected"):
        more = f", and {len(expected) - _LISTED} more" if len(expected) > _LISTED else ""
        for index, line in enumerate(textwrap.wrap(", ".join(expected[:_LISTED]) + more, 90)):
            out.print(field("" if index else "expected", line))
    if "message" in record:
        out.print(field("refused", record["message"]))


def _drawn(node: Record) -> Tree:
    words = printable(node["text"]).strip()
    tree = Tree(Text.assemble((node["symbol"], "bold"), f' "{words}"  ', (node["meaning"], "cyan")))
    tree.children = [_drawn(part) for part in node["parts"]]
    return tree
