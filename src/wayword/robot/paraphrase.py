"""Put a meaning into words, by running the small grammar in `paraphrase.lark` backwards."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence
from functools import lru_cache
from itertools import count
from pathlib import Path
from typing import NamedTuple

from wayword.logic import App, Bind, Const, Term, Var, call, conjuncts, constants
from wayword.logic.terms import AND, LAMBDA
from wayword.parser import Parser
from wayword.parser.inflection import plural
from wayword.parser.lexicon import NOUN, NUMBER, PLURAL, Lexicon
from wayword.parser.parser import START
from wayword.parser.rules import Rule, Source, compile_rules, has_meaning, quoted

Bindings = dict[str, Term]

_X = Var(0)
_FREELY = call("freely", _X)
_RULES = Path(__file__).with_name("paraphrase.lark")
_RULE_COST = 0.01  # of two wordings as long, the one made of fewer phrases


class _Wording(NamedTuple):
    cost: float
    words: tuple[str, ...]


class _Pattern(NamedTuple):
    rule: Rule
    meaning: Term
    cost: float
    needs: frozenset[str]  # the constants that a term must have, to match


def paraphrase(parser: Parser, meaning: Term) -> str | None:
    """The plainest sentence with this meaning, if the parser reads it back as that."""
    meaning = reduced(tidied(meaning))
    if not (wording := _Search(_patterns(parser)).best(START, meaning)):
        return None
    text = re.sub(r"\ba (?=[aeio])", "an ", " ".join(wording.words)).replace(" ,", ",")
    return text if any(reduced(tidied(r.meaning)) == meaning for r in parser.parse_as(START, text)) else None


def tidied(term: Term) -> Term:
    """Without conjuncts that add nothing: `freely`, and a word that is there twice."""
    match term:
        case Bind(sign, body):
            return Bind(sign, tidied(body))
        case App(head, args) if head == AND:
            kept = [x for i, x in enumerate(args) if x != _FREELY and not (_is_word(x) and x in args[:i])]
            return call(AND, *map(tidied, kept)) if len(kept) > 1 else tidied((kept or args)[0])
        case App(head, args):
            return App(head, tuple(map(tidied, args)))
    return term


def _is_word(term: Term) -> bool:
    return isinstance(term, App) and term.args == (_X,)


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
    rules = compile_rules((Source(_RULES.read_text(encoding="utf-8"), _RULES.name),))
    patterns = defaultdict(list)
    for rule in (*rules, *_words(parser.lexicon)):
        assert rule.meaning is not None
        meaning = reduced(rule.meaning)
        needs = frozenset(str(name) for name in constants(meaning) if name[0] not in ("$", LAMBDA))
        cost = _RULE_COST + sum(not has_meaning(part) for part in rule.parts) - rule.weight
        patterns[rule.symbol].append(_Pattern(rule, meaning, cost, needs))
    return patterns


def _words(lexicon: Lexicon) -> Iterator[Rule]:
    for words, entry in lexicon.definitions():
        yield Rule(entry.symbol, tuple(map(quoted, words)), entry.formula, min(entry.weight, 0))
        if entry.symbol == NOUN:
            several = (*words[:-1], plural(words[-1]))
            yield Rule(PLURAL, tuple(map(quoted, several)), entry.formula, min(entry.weight, 0))


class _Search:
    def __init__(self, patterns: dict[str, list[_Pattern]]) -> None:
        self.patterns = patterns
        self.found: dict[tuple[str, Term], _Wording | None] = {}

    def best(self, symbol: str, term: Term) -> _Wording | None:
        if symbol == NUMBER and isinstance(term, Const) and term.isdecimal():
            return _Wording(1, (str(term),))
        if (symbol, term) not in self.found:
            self.found[symbol, term] = None  # a rule cannot help to word itself
            self.found[symbol, term] = min(self._all(symbol, term), key=lambda x: x.cost, default=None)
        return self.found[symbol, term]

    def _all(self, symbol: str, term: Term) -> Iterator[_Wording]:
        named = set(constants(term))
        for pattern in self.patterns.get(symbol, ()):
            for bindings in _matches(pattern.meaning, term) if pattern.needs <= named else ():
                if wording := self._filled(pattern, bindings):
                    yield wording

    def _filled(self, pattern: _Pattern, bindings: Bindings) -> _Wording | None:
        cost, words, slots = pattern.cost, list[str](), count(1)
        for part in pattern.rule.parts:
            if not has_meaning(part):
                words.append(part[1:-1])
            elif inner := self.best(part, bindings[f"${next(slots)}"]):
                cost, words = cost + inner.cost, [*words, *inner.words]
            else:
                return None
        return _Wording(round(cost, 6), tuple(words))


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
