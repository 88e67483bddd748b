"""Put a meaning into words, by running the grammar backwards."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from typing import NamedTuple

from wayword.logic import App, Bind, Const, Term, Var, call, conjuncts, constants
from wayword.logic.terms import AND, LAMBDA
from wayword.parser import Parser
from wayword.parser.lexicon import NUMBER
from wayword.parser.parser import START
from wayword.parser.rules import Rule, has_meaning

Bindings = dict[str, Term]

_X = Var(0)
_WORD_COST = 0.2
_UNUSUAL = 0.6  # what a rule costs if none of these model-written sentences uses it
_STYLE = """go to the kitchen. avoid the rug. go from the table to a chair through the bedroom.
    go to the bed without stepping on the rug. go forward 2 steps then turn left.
    turn around and face the lamp. go past the sofa. turn right at the lamp. go forward until you see a lamp.
    go along the hall to the end of the hall. go to the lamp on your left. go towards the wall.
    pick up the red mug on the table and put it in the basket. take every book to the office.
    bring me the ball. put the key next to the box. drop it. open the door. close the door.
    do not go to the office. go to the hall with the lamp. go to the bed and the desk. where is the key.
    what is on the table. how many mugs is there. is the door open. rotate so that the wall is on your left.
    you is at the lamp. put your back to the wall. come here. go to the bed avoiding the rug"""
# The grammar's own words are uninflected, and its first choice is not always the idiom.
_POLISH = [
    (r"\byou is\b", "you are"),
    (r"\b(?!1 )(\d+) (step|metre)\b", r"\1 \2s"),
    (r"^(how many .*) is\b", r"\1 are"),
    (r"\bput ((?:(?!and |then |next |back ).)*?) to\b", r"take \1 to"),
    (r"\bturn about\b", "turn around"),
    (r"(?<!and)(?<!then)(?<!not) avoid\b", ", avoiding"),
    (r"\ba (?=[aeio])", "an "),
    (r"\b(without|before|after|while) (enter|go|open|turn|cross|pass|pick|stand)\b", r"\1 \2ing"),
    (r"\b(without|before|after|while) step\b", r"\1 stepping"),
    (r" (,|'s)", r"\1"),
]


class _Wording(NamedTuple):
    cost: float
    words: tuple[str, ...]


class _Pattern(NamedTuple):
    rule: Rule
    meaning: Term | None
    cost: float
    needs: frozenset[str]  # the constants that a term must have, to match


def paraphrase(parser: Parser, meaning: Term) -> str | None:
    """The plainest sentence with this meaning, if the parser reads it back as that."""
    meaning = reduced(meaning)
    if not (wording := _Search(_patterns(parser)).best(START, meaning)):
        return None
    plain = polished = " ".join(wording.words)
    for pattern, mended in _POLISH:
        polished = re.sub(pattern, mended, polished)
    for text in polished, plain:
        if any(reduced(reading.meaning) == meaning for reading in parser.parse_as(START, text)):
            return text
    return None


def reduced(term: Term) -> Term:
    """With `mug` for `λx.mug(x)` throughout, so that equal meanings compare equal."""
    match term:
        case Bind(sign, App(Const() as head, (Var(0),))) if sign == LAMBDA:
            return head
        case Bind(sign, body):
            return Bind(sign, reduced(body))
        case App(head, args):
            return App(head, tuple(map(reduced, args)))
    return term


@lru_cache(maxsize=16)
def _patterns(parser: Parser) -> dict[str, list[_Pattern]]:
    """Of the rules that differ only in their words, the cheapest."""
    words = (
        Rule(entry.symbol, tuple(f'"{word}"' for word in said), entry.formula, entry.weight)
        for said, entry in parser.lexicon.definitions()
    )
    models = (reading for text in _STYLE.split(".") for reading in parser.parse_as(START, text)[:1])
    usual = {node.how for reading in models for tree in reading.derivations for node in tree.nodes()}
    costs = {rule: _cost(rule, rule in usual) for rule in parser.rules} | {
        rule: _cost(rule) for rule in words
    }
    kept: dict[object, Rule] = {}
    for rule in sorted(costs, key=costs.__getitem__):
        kept.setdefault((rule.symbol, rule.formula, *(p for p in rule.parts if p[0] != '"')), rule)
    patterns = defaultdict(list)
    for rule in kept.values():
        meaning = None if rule.meaning is None else reduced(rule.meaning)
        named = constants(meaning) if meaning is not None else []
        needs = frozenset(str(name) for name in named if name[0] not in ("$", LAMBDA))
        patterns[rule.symbol].append(_Pattern(rule, meaning, costs[rule], needs))
    return patterns


def _cost(rule: Rule, usual: bool = False) -> float:
    length = _WORD_COST * sum(part[0] == '"' for part in rule.parts)
    return length / 4 + 0.1 if usual else _UNUSUAL + max(-rule.weight, 0) + length


class _Search:
    def __init__(self, patterns: dict[str, list[_Pattern]]) -> None:
        self.patterns = patterns
        self.found: dict[tuple[str, Term | None], _Wording | None] = {}

    def best(self, symbol: str, term: Term | None) -> _Wording | None:
        if symbol[0] == '"':
            return _Wording(0.0, (symbol[1:-1],))
        if symbol == NUMBER and isinstance(term, Const) and term.isdecimal():
            return _Wording(_WORD_COST, (str(term),))
        if (symbol, term) not in self.found:
            self.found[symbol, term] = None  # a rule cannot help to word itself
            self.found[symbol, term] = min(self._all(symbol, term), key=lambda x: x.cost, default=None)
        return self.found[symbol, term]

    def _all(self, symbol: str, term: Term | None) -> Iterator[_Wording]:
        named = set(constants(term)) if term is not None else set()
        for rule, meaning, cost, needs in self.patterns.get(symbol, ()):
            if meaning is None or term is None:
                yield from self._applied(rule, cost, {})
            elif needs <= named:
                for bindings in _matches(meaning, term):
                    yield from self._applied(rule, cost, bindings)

    def _applied(self, rule: Rule, cost: float, bindings: Bindings) -> Iterator[_Wording]:
        words, slot = list[str](), 0
        for part in rule.parts:
            slot += has_meaning(part)
            if has_meaning(part) and f"${slot}" not in bindings:
                return
            if not (inner := self.best(part, bindings[f"${slot}"] if has_meaning(part) else None)):
                return
            cost, words = cost + inner.cost, [*words, *inner.words]
        yield _Wording(round(cost, 6), tuple(words))


def _matches(pattern: Term, term: Term) -> Iterator[Bindings]:
    """Each way to fill a rule's `$1`, `$2`… so that its meaning is the term."""
    if _is_slot(pattern):
        yield {str(pattern): term}
    elif isinstance(pattern, Bind):
        whole = Bind(Const(LAMBDA), App(term, (_X,))) if isinstance(term, Const) else term
        if isinstance(whole, Bind) and whole.sign == pattern.sign:
            yield from _matches(pattern.body, whole.body)
    elif isinstance(pattern, App) and _is_slot(pattern.head):
        yield {str(pattern.head): reduced(Bind(Const(LAMBDA), term))}
    elif isinstance(pattern, App) and pattern.head == AND:
        yield from _runs(pattern.args, conjuncts(term))
    elif isinstance(pattern, App):
        if isinstance(term, App) and term.head == pattern.head and len(term.args) == len(pattern.args):
            yield from _runs(pattern.args, term.args)
    elif pattern == term:
        yield {}


def _runs(patterns: Sequence[Term], terms: Sequence[Term]) -> Iterator[Bindings]:
    """Each pattern takes one term or, where there are some to spare, the conjunction of several."""
    spare = len(terms) - len(patterns)
    if not patterns:
        yield {}
    elif spare >= 0:
        for size in range(1, spare + 2) if patterns[1:] else [len(terms)]:
            for first in _matches(patterns[0], call(AND, *terms[:size]) if size > 1 else terms[0]):
                for rest in _runs(patterns[1:], terms[size:]):
                    if all(first.get(slot, value) == value for slot, value in rest.items()):
                        yield first | rest


def _is_slot(term: Term) -> bool:
    return isinstance(term, Const) and term[0] == "$"
