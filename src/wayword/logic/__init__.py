"""Typed λ-terms: build, reduce, type-check, print and read back."""

from wayword.logic.inference import Type, infer, read_type, show_type
from wayword.logic.notation import LogicError, read, show
from wayword.logic.reduction import apply, fill, normalize
from wayword.logic.terms import App, Bind, Const, Span, Term, Var, call, conjuncts, constants, span_of

__all__ = [
    "App",
    "Bind",
    "Const",
    "LogicError",
    "Span",
    "Term",
    "Type",
    "Var",
    "apply",
    "call",
    "conjuncts",
    "constants",
    "fill",
    "infer",
    "normalize",
    "read",
    "read_type",
    "show",
    "show_type",
    "span_of",
]
