"""λ-terms as tuples with de Bruijn indices, so that == and hash ignore the names of bound variables."""

from __future__ import annotations

from typing import NamedTuple

Span = tuple[int, int]  # character offsets in the utterance

LAMBDA, THE, SOME, EXISTS, FORALL = BINDERS = "λ", "ι", "ε", "∃", "∀"
AND, OR, IMPLIES, NOT = "∧", "∨", "→", "¬"


class Const(str):
    """A constant, or a binder's sign. Where it came from is left out of equality."""

    span: Span | None = None
    variable = "x"  # for a binder's sign: the name that its variable prefers
    wording = ""  # for one that a taught phrase brought: the words of the lesson that it stands for

    def at(self, span: Span | None) -> Const:
        placed = Const(self)
        placed.span, placed.variable, placed.wording = span, self.variable, self.wording
        return placed


class Var(NamedTuple):
    depth: int  # how many binders lie between it and its own


class App(NamedTuple):
    head: Term
    args: tuple[Term, ...]


class Bind(NamedTuple):
    sign: Const
    body: Term


Term = Const | Var | App | Bind


def call(head: Term | str, *args: Term) -> Term:
    """Build `head(args)`, keeping applications, conjunctions and disjunctions flat."""
    if isinstance(head, App):
        return App(head.head, head.args + args)
    if isinstance(head, Var | Bind):
        return App(head, args)
    if head in (AND, OR):
        if len(args) == 1:
            return args[0]
        args = tuple(
            x for arg in args for x in (arg.args if type(arg) is App and arg.head == head else [arg])
        )
    return App(head if isinstance(head, Const) else Const(head), args)


def conjuncts(term: Term) -> tuple[Term, ...]:
    return term.args if type(term) is App and term.head == AND else (term,)


def constants(term: Term) -> list[Const]:
    """Constants and binders' signs, from left to right."""
    found, waiting = list[Const](), [term]
    while waiting:
        part = waiting.pop()
        if isinstance(part, Const):
            found.append(part)
        elif isinstance(part, App):
            waiting += (*reversed(part.args), part.head)
        elif isinstance(part, Bind):
            waiting += (part.body, part.sign)
    return found


def wording_of(term: Term, text: str) -> str:
    """The words that a term came from: in the text, or in the meaning of a phrase that the text uses."""
    start, end = _own_span(term) or span_of(term) or (0, 0)
    return (isinstance(term, Bind) and term.sign.wording) or " ".join(text[start:end].split())


def _own_span(term: Term) -> Span | None:
    """The relation in "next to it" covers those words, though what "it" stands for was said far away."""
    match term:
        case Bind(sign, App(relation, _)) if sign == LAMBDA and sign.variable == "x":
            return span_of(relation)
    return None


def span_of(term: Term) -> Span | None:
    spans = [constant.span for constant in constants(term) if constant.span]
    return (min(start for start, _ in spans), max(end for _, end in spans)) if spans else None
