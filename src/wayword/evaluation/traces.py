"""Read LTL formulas, and evaluate one on many looping traces at once."""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Truth = NDArray[np.bool_]  # [step, trace]

_UNARY = ("!", "X", "F", "G")
_BINDING = {"<->": 1, "->": 2, "|": 3, "&": 4, "U": 5, "W": 5, "R": 5, "M": 5}


class Ltl(NamedTuple):
    head: str  # an operator, or a proposition if it has no parts
    parts: tuple[Ltl, ...] = ()


def from_prefix(text: str, names: Mapping[str, str]) -> Ltl:
    """The corpora's notation, as in `& F a G ! b`. `names` are its propositions. Raises ValueError."""

    def read(tokens: Iterator[str]) -> Ltl:
        token = next(tokens, "")
        if token in names:
            return Ltl(names[token])
        token = {"i": "->", "e": "<->"}.get(token, token)
        if token not in (*_UNARY, *_BINDING):
            raise ValueError(f"cannot read the formula {text!r}")
        return Ltl(token, tuple([read(tokens) for _ in range(1 if token in _UNARY else 2)]))

    tokens = iter(text.split())
    formula = read(tokens)
    if next(tokens, None):
        raise ValueError(f"cannot read the formula {text!r}")
    return formula


def from_infix(text: str) -> Ltl:
    """A reply's `ltl`, as in `F kitchen & G !office`. Raises ValueError."""
    tokens = ["", *reversed(re.findall(r"<->|->|[a-z_][a-z0-9_]*|\S", text))]

    def operand() -> Ltl:
        token = tokens.pop()
        if token in _UNARY:
            return Ltl(token, (operand(),))
        if token == "(":
            return ending_with(")")
        if not re.match("[a-z_]", token):
            raise ValueError(f"cannot read the formula {text!r}")
        return Ltl(token)

    def expression(least: int) -> Ltl:
        left = operand()
        while _BINDING.get(tokens[-1], 0) >= least:
            operator = tokens.pop()
            left = Ltl(operator, (left, expression(_BINDING[operator])))
        return left

    def ending_with(end: str) -> Ltl:
        inner = expression(1)
        if tokens.pop() != end:
            raise ValueError(f"cannot read the formula {text!r}")
        return inner

    return ending_with("")


@dataclass(frozen=True)
class Traces:
    """Traces of equal length whose last `loop` steps repeat for ever."""

    propositions: Mapping[str, Truth]
    loop: int = 1

    def satisfy(self, formula: Ltl) -> Truth:
        """Whether each trace does."""
        first: Truth = self._truth(formula)[0]
        return first

    def _next(self, truth: Truth) -> Truth:
        return np.concatenate([truth[1:], truth[-self.loop][None]])

    def _until(self, hold: Truth, release: Truth) -> Truth:
        now = release
        while ((more := release | (hold & self._next(now))) != now).any():
            now = more
        return now

    def _truth(self, formula: Ltl) -> Truth:
        if not formula.parts:
            constant = np.full_like(next(iter(self.propositions.values())), formula.head == "true")
            return self.propositions.get(formula.head, constant)
        parts = [self._truth(part) for part in formula.parts]
        a, b, until = parts[0], parts[-1], self._until
        meanings: dict[str, Callable[[], Truth]] = {
            "!": lambda: ~a,
            "X": lambda: self._next(a),
            "F": lambda: until(a | True, a),
            "G": lambda: ~until(a | True, ~a),
            "&": lambda: a & b,
            "|": lambda: a | b,
            "->": lambda: ~a | b,
            "<->": lambda: a == b,
            "U": lambda: until(a, b),
            "W": lambda: ~until(~b, ~a & ~b),
            "R": lambda: ~until(~a, ~b),
            "M": lambda: until(b, a & b),
        }
        return meanings[formula.head]()
