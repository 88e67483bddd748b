"""Simple types, inferred by unification. `<e,t>` is a function from entities to truth values."""

from __future__ import annotations

import itertools
import re
from collections.abc import Callable, Iterator

from wayword.logic.notation import LogicError
from wayword.logic.terms import AND, IMPLIES, LAMBDA, NOT, OR, SOME, THE, App, Bind, Const, Term, Var

Type = str | int | tuple["Type", "Type"]  # a basic type, an unknown one, or a function's


def read_type(text: str) -> Type:
    """`<a,b,c>` is short for `<a,<b,c>>`, and `act` for `<ev,t>`."""
    tokens = ["", *reversed(re.findall(r"\w+|\S", text))]
    malformed = LogicError(f"{text!r} is not a type, such as <e,t>")

    def part() -> Type:
        token = tokens.pop()
        if token != "<":
            if not token.isidentifier():
                raise malformed
            return ("ev", "t") if token == "act" else token
        parts = [part()]
        while (token := tokens.pop()) == ",":
            parts.append(part())
        if token != ">" or len(parts) < 2:
            raise malformed
        return _function(parts[:-1], parts[-1])

    result = part()
    if tokens != [""]:
        raise malformed
    return result


def show_type(type_: Type) -> str:
    if isinstance(type_, tuple):
        return f"<{show_type(type_[0])},{show_type(type_[1])}>"
    return "?" if isinstance(type_, int) else type_


def _function(args: list[Type], result: Type) -> Type:
    for arg in reversed(args):
        result = (arg, result)
    return result


def infer(term: Term, signature: Callable[[str], Type | None], expected: Type | None = None) -> Type:
    """The type of a closed term. `signature` gives each constant's, or None for an unknown constant."""
    inference = _Inference(signature)
    found = inference.type_of(term, ())
    if expected is not None:
        inference.unify(found, expected, "the meaning")
    return inference.resolved(found)


class _Inference:
    def __init__(self, signature: Callable[[str], Type | None]) -> None:
        self.signature = signature
        self.solved: dict[int, Type] = {}
        self.unknowns: Iterator[int] = itertools.count()

    def type_of(self, term: Term, scope: tuple[Type, ...]) -> Type:
        if isinstance(term, Var):
            return scope[-1 - term.depth]
        if isinstance(term, Const):
            if (known := "n" if term.isdecimal() else self.signature(term)) is None:
                raise LogicError(f"unknown constant {str(term)!r}")
            return known
        if isinstance(term, Bind):
            variable = next(self.unknowns)
            body = self.type_of(term.body, (*scope, variable))
            if term.sign == LAMBDA:
                return variable, body
            self.unify(body, "t", f"the body of {term.sign}")
            return variable if term.sign in (THE, SOME) else "t"
        return self._type_of_call(term, scope)

    def _type_of_call(self, term: App, scope: tuple[Type, ...]) -> Type:
        name = str(term.head) if isinstance(term.head, Const) else "a function"
        if name in (AND, OR, IMPLIES, NOT):
            head = _function(["t"] * len(term.args), "t")
        else:
            head = self.type_of(term.head, scope)
        for position, arg in enumerate(term.args, 1):
            if isinstance(self.resolved(head), str):
                raise LogicError(f"{name} takes {position - 1} arguments, not {len(term.args)}")
            wanted, result = next(self.unknowns), next(self.unknowns)
            self.unify(head, (wanted, result), name)
            self.unify(self.type_of(arg, scope), wanted, f"argument {position} of {name}")
            head = result
        return head

    def resolved(self, type_: Type) -> Type:
        if isinstance(type_, tuple):
            return self.resolved(type_[0]), self.resolved(type_[1])
        return self.resolved(self.solved[type_]) if isinstance(type_, int) and type_ in self.solved else type_

    def unify(self, found: Type, wanted: Type, where: str) -> None:
        if not self._unifies(found, wanted):
            shown = [show_type(self.resolved(type_)) for type_ in (found, wanted)]
            raise LogicError(f"{where} has type {shown[0]} where {shown[1]} is needed")

    def _unifies(self, a: Type, b: Type) -> bool:
        a, b = self.resolved(a), self.resolved(b)
        if isinstance(a, tuple) and isinstance(b, tuple):
            return self._unifies(a[0], b[0]) and self._unifies(a[1], b[1])
        for unknown, other in (a, b), (b, a):
            if isinstance(unknown, int) and not _occurs(unknown, other):
                self.solved[unknown] = other
                return True
        return a == b


def _occurs(unknown: int, type_: Type) -> bool:
    return any(_occurs(unknown, part) for part in type_) if isinstance(type_, tuple) else type_ == unknown
