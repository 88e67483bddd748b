"""λ-terms as short runs of tokens, and the types that say which token may come next.

    λa.move(a) ∧ to(a, ιx.$1(x))      move· to· ι $1· ) )

The notation is prefix. `·` marks a predicate whose first argument is the innermost variable, `)` ends a
conjunction, and a λ is implied by its place. `;then` and `;also` stand between the events that they join, so
that a decoder need not count the clauses before it begins. Types are looked up when a token is used, so a
constant that has left the registry is simply never allowed.
"""

from __future__ import annotations

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import reduce
from typing import NamedTuple

from wayword.grounding.frames import is_event
from wayword.grounding.registry import PREDICATES
from wayword.learning.mentions import GENERAL_WORDS
from wayword.logic import App, Bind, Const, LogicError, Term, Type, Var, call, conjuncts, infer, read_type
from wayword.logic.terms import AND, EXISTS, LAMBDA, NOT, OR, SOME, THE

PROPERTY, ACT = read_type("<e,t>"), read_type("act")
CLOSE, BOUND, HAPPENS = ")", "·", "∃ev"
JOINS = {";then": "then", ";also": "also"}
_X = Var(0)
_BINDERS = {THE: ("e", "e"), SOME: ("e", "e"), EXISTS: ("e", "t"), HAPPENS: ("ev", "t")}  # variable, result


class Hole(NamedTuple):
    """A part of a term that is still to be written. One of type t is a conjunction."""

    type: Type
    variable: Type | None = None  # the innermost variable's type
    begun: bool = False


Holes = tuple[Hole, ...]  # the next first
WHOLE: Holes = (Hole("t", "ev"),)


@dataclass(frozen=True)
class Notation:
    slots: Mapping[str, Type]  # $1, $2…: the sentence's own names and numbers

    def type_of(self, name: str) -> Type | None:
        if name in PREDICATES:
            return PREDICATES[name].type
        return "n" if name.isdecimal() else PROPERTY if name in GENERAL_WORDS else self.slots.get(name)

    def after(self, hole: Hole, token: str) -> Holes | None:
        """What is left to write of a hole once it has this token; None if the token cannot go there."""
        if token == CLOSE:
            return () if hole.begun else None
        if token in JOINS:
            return WHOLE if hole.begun and hole.variable == "ev" else None
        if (types := self._arguments(hole, token)) is None:
            return None
        inherited = hole.variable if token in (NOT, OR) else None
        holes = [Hole("t", x[0]) if isinstance(x, tuple) else Hole(x, inherited) for x in types]
        return (*holes, hole._replace(begun=True)) if hole.type == "t" else tuple(holes)

    def _arguments(self, hole: Hole, token: str) -> list[Type] | None:
        types: list[Type]
        if token in _BINDERS:
            types, result = [(_BINDERS[token][0], "t")], _BINDERS[token][1]
        elif token in (NOT, OR):
            types, result = ["t"] * (1 + (token == OR)), "t"
        else:
            types, rest = [], self.type_of(token.removesuffix(BOUND))
            while isinstance(rest, tuple):
                types, rest = [*types, rest[0]], rest[1]
            result = str(rest)
        if token.endswith(BOUND):
            return types[1:] if result == hole.type == "t" and types[:1] == [hole.variable] else None
        return types if result == hole.type and hole.variable != "ev" and "ev" not in types else None

    def read(self, tokens: Sequence[str]) -> Term:
        """The term of some tokens that `after` allowed."""
        return Bind(Const(LAMBDA), self._read(WHOLE[0], iter(tokens)))

    def _read(self, hole: Hole, tokens: Iterator[str]) -> Term:
        if hole.type != "t":
            return self._atom(hole, next(tokens), tokens)
        frames, joins = [list[Term]()], []
        while (token := next(tokens)) != CLOSE:
            if token in JOINS:
                frames.append([])
                joins.append(JOINS[token])
            else:
                frames[-1].append(self._atom(hole, token, tokens))
        first, *rest = (call(AND, *parts) if len(parts) > 1 else parts[0] for parts in frames)
        return reduce(
            lambda before, pair: call(pair[0], _X, _abstracted(before), _abstracted(pair[1])),
            zip(joins, rest, strict=True),
            first,
        )

    def _atom(self, hole: Hole, token: str, tokens: Iterator[str]) -> Term:
        types, holes = self._arguments(hole, token) or [], self.after(hole, token) or ()
        parts = [self._read(inner, tokens) for inner in holes[: len(types)]]
        if token in _BINDERS:
            return Bind(Const(token[0]), parts[0])
        args = [
            _abstracted(x) if isinstance(kind, tuple) else x for x, kind in zip(parts, types, strict=True)
        ]
        if token.endswith(BOUND):
            return call(token.removesuffix(BOUND), _X, *args)
        return call(token, *args) if args else Const(token)

    def write(self, term: Term) -> list[str] | None:
        """None for a term that has no type, or that this notation cannot write."""
        try:
            infer(term, self.type_of, ACT)
            tokens = list(self._write(term, ACT))
        except LogicError:
            return None
        holes = WHOLE
        for token in tokens:
            if (opened := self.after(holes[0], token)) is None:
                return None
            holes = (*opened, *holes[1:])
        return tokens

    def _write(self, term: Term, kind: Type) -> Iterator[str]:
        if isinstance(kind, tuple):
            yield from self._write(term.body if isinstance(term, Bind) else call(term, _X), "t")
        elif kind == "t":
            yield from (*self._conjunction(term), CLOSE)
        else:
            yield from self._applied(term)

    def _conjunction(self, term: Term) -> Iterator[str]:
        match term:
            case App(Const(head), (Var(0), Bind(_, first), Bind(_, second))) if f";{head}" in JOINS:
                rest = (token for part in conjuncts(second) for token in self._applied(part))
                yield from (*self._conjunction(first), f";{head}", *rest)
            case _:
                yield from (token for part in conjuncts(term) for token in self._applied(part))

    def _applied(self, term: Term) -> Iterator[str]:
        if isinstance(term, Const):
            yield str(term)
        elif isinstance(term, Bind):
            yield HAPPENS if is_event(term) else str(term.sign)
            yield from self._write(term.body, "t")
        elif isinstance(term, Var) or not isinstance(term.head, Const):
            raise LogicError("a variable can only be a predicate's first argument")
        elif term.head == OR:
            rest = call(OR, *term.args[1:]) if len(term.args) > 2 else term.args[1]
            yield from (OR, *self._write(term.args[0], "t"), *self._write(rest, "t"))
        else:
            bound, kind = term.args[0] == _X, ("t", "t") if term.head == NOT else self.type_of(term.head)
            yield term.head + BOUND * bound
            for index, arg in enumerate(term.args):
                if not isinstance(kind, tuple):
                    raise LogicError(f"{term.head} cannot be written")
                yield from self._write(arg, kind[0]) if index or not bound else ()
                kind = kind[1]


def _abstracted(body: Term) -> Term:
    return Bind(Const(LAMBDA), body)
