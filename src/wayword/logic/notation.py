"""Print terms, in Unicode or ASCII, and read either back."""

from __future__ import annotations

import itertools
import json
import re

from wayword.logic.terms import AND, BINDERS, IMPLIES, NOT, OR, App, Bind, Const, Term, Var, call, constants

_ASCII = {"λ": "\\", "ι": "iota ", "ε": "epsilon ", "∃": "exists ", "∀": "forall "}
_ASCII |= {AND: "&", OR: "|", IMPLIES: "->", NOT: "~"}
_SIGNS = {spelling.strip(): sign for sign, spelling in _ASCII.items()}
_BINDING = {IMPLIES: 1, OR: 2, AND: 3}
_TIGHTEST = 4
_NAME = r"\$?(?![λιε])\w+"
_TOKEN = re.compile(rf'"(?:[^"\\]|\\.)+"|{_NAME}|->|\S')
_DEEPEST = 200


class LogicError(ValueError):
    """A term that cannot be read, or has no type."""


def show(term: Term, ascii: bool = False) -> str:
    taken = set(constants(term))
    spell = (lambda sign: _ASCII[sign]) if ascii else str

    def write(part: Term, names: tuple[str, ...], context: int) -> str:
        """`names` are the bound variables', outermost first; `context` is how tightly its place binds."""
        if isinstance(part, Const):
            plain = re.fullmatch(_NAME, part) and part not in _SIGNS and (part.isascii() or not ascii)
            return part if plain else json.dumps(part, ensure_ascii=ascii)
        if isinstance(part, Var):
            return names[-1 - part.depth]
        if isinstance(part, Bind):
            name = _fresh(part.sign.variable, {*names, *taken})
            text, binding = f"{spell(part.sign)}{name}.{write(part.body, (*names, name), 0)}", 0
        elif isinstance(part.head, str) and part.head in _BINDING:
            binding = _BINDING[part.head]
            text = f" {spell(part.head)} ".join(write(arg, names, binding + 1) for arg in part.args)
        elif part.head == NOT:
            text, binding = spell(NOT) + write(part.args[0], names, _TIGHTEST), _TIGHTEST
        else:
            args = ", ".join(write(arg, names, 0) for arg in part.args)
            return f"{write(part.head, names, _TIGHTEST + 1)}({args})"
        return f"({text})" if binding < context else text

    return write(term, (), 0)


def _fresh(wanted: str, taken: set[str]) -> str:
    family = "abc" if wanted in "abc" else "xyz" if wanted in "xyz" else [wanted]
    numbered = (f"{wanted}{number}" for number in itertools.count(2))
    return next(name for name in itertools.chain(family, numbered) if name not in taken)


def read(text: str) -> Term:
    return _Reader(text).whole()


class _Reader:
    """Precedence climbing. Grammars hold hundreds of meanings, and all are read at every start."""

    def __init__(self, text: str) -> None:
        self.text = text
        # A stack: the next token is last, and "" is the end.
        self.tokens = ["", *(_SIGNS.get(token, token) for token in reversed(_TOKEN.findall(text)))]

    def whole(self) -> Term:
        term = self.term((), 0, 0)
        self.expect("")
        return term

    def error(self, wanted: str) -> LogicError:
        found = repr(self.tokens[-1]) if self.tokens[-1] else "the end"
        return LogicError(f"expected {wanted} but found {found} in {self.text[:200]!r}")

    def expect(self, token: str) -> None:
        if self.tokens[-1] != token:
            raise self.error(repr(token) if token else "the end")
        self.tokens.pop()

    def name(self) -> str:
        if not re.fullmatch(_NAME, self.tokens[-1]):
            raise self.error("a name")
        return self.tokens.pop()

    def term(self, names: tuple[str, ...], least: int, depth: int) -> Term:
        if depth > _DEEPEST:
            raise LogicError(f"the term is nested over the limit of {_DEEPEST} levels")
        left = self.operand(names, depth + 1)
        while (binding := _BINDING.get(self.tokens[-1], -1)) >= least:
            sign = self.tokens.pop()
            tighter = binding if sign == IMPLIES else binding + 1  # only → groups to the right
            left = call(sign, left, self.term(names, tighter, depth + 1))
        return left

    def operand(self, names: tuple[str, ...], depth: int) -> Term:
        token = self.tokens[-1]
        term: Term
        if token in BINDERS:
            sign = Const(self.tokens.pop())
            sign.variable = self.name()
            self.expect(".")
            return Bind(sign, self.term((*names, sign.variable), 0, depth))
        if token == NOT:
            return call(self.tokens.pop(), self.term(names, _TIGHTEST, depth))
        if token == "(":
            self.tokens.pop()
            term = self.term(names, 0, depth)
            self.expect(")")
        elif len(token) > 2 and token[0] == '"':
            term = self.quoted()
        else:
            name = self.name()
            term = Var(names[::-1].index(name)) if name in names else Const(name)
        while self.tokens[-1] == "(":
            args: list[Term] = []
            while not args or self.tokens[-1] == ",":
                self.tokens.pop()
                args.append(self.term(names, 0, depth))
            self.expect(")")
            term = App(term.head, (*term.args, *args)) if isinstance(term, App) else App(term, tuple(args))
        return term

    def quoted(self) -> Const:
        try:
            name = json.loads(self.tokens[-1])
        except ValueError:
            raise self.error("a name") from None
        self.tokens.pop()
        return Const(name)
