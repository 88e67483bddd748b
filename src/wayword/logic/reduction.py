"""β-reduction. Substitution is hereditary: normal terms in, a normal term out."""

from __future__ import annotations

from collections.abc import Sequence

from wayword.logic.terms import AND, LAMBDA, App, Bind, Const, Span, Term, Var, call

_INNERMOST = Var(0)


def apply(function: Term, *args: Term) -> Term:
    for index, arg in enumerate(args):
        if not (isinstance(function, Bind) and function.sign == LAMBDA):
            return call(function, *args[index:])
        function = _substitute(function.body, arg, 0)
    return function


def normalize(term: Term) -> Term:
    """The β-normal form, which every well-typed term has."""
    if isinstance(term, App):
        return apply(normalize(term.head), *map(normalize, term.args))
    return Bind(term.sign, normalize(term.body)) if isinstance(term, Bind) else term


def fill(template: Term, parts: Sequence[Term], span: Span | None = None) -> Term:
    """Put closed, normal `parts` for `$1`, `$2`… and reduce. The template's own constants get `span`."""
    if isinstance(template, App):
        head, args = fill(template.head, parts, span), [fill(arg, parts, span) for arg in template.args]
        if args == [_INNERMOST] and isinstance(template.head, Const) and isinstance(head, Bind):
            return head.body  # the commonest case, `$1(a)`: a closed λ's body already says it
        return apply(head, *args)
    if isinstance(template, Const):
        if template[0] == "$":
            return parts[int(template[1:]) - 1]
        return template if template == AND or span is None else template.at(span)
    if isinstance(template, Bind):
        sign = template.sign if template.sign == LAMBDA else template.sign.at(span)
        return Bind(sign, fill(template.body, parts, span))
    return template


def _substitute(term: Term, value: Term, depth: int) -> Term:
    if isinstance(term, Const):
        return term
    if isinstance(term, App):
        args = [_substitute(arg, value, depth) for arg in term.args]
        return apply(_substitute(term.head, value, depth), *args)
    if isinstance(term, Bind):
        return Bind(term.sign, _substitute(term.body, value, depth + 1))
    if term.depth == depth:
        return _shift(value, depth, 0) if depth else value
    return Var(term.depth - 1) if term.depth > depth else term


def _shift(term: Term, by: int, depth: int) -> Term:
    """Renumber free variables as a term moves under binders, so that none is captured."""
    if isinstance(term, Const):
        return term
    if isinstance(term, App):
        return App(_shift(term.head, by, depth), tuple(_shift(arg, by, depth) for arg in term.args))
    if isinstance(term, Bind):
        return Bind(term.sign, _shift(term.body, by, depth + 1))
    return Var(term.depth + by) if term.depth >= depth else term
