"""Speakers and listeners who reason about each other: Rational Speech Acts and iterated best response.

    L₀(o | m) ∝ truth(m, o)
    Sₙ(m | o) ∝ respond(Lₙ₋₁(o | m) · exp(−cost(m)))
    Lₙ(o | m) ∝ Sₙ(m | o) · prior(o)

RSA responds softly, with x ↦ x^rationality. In iterated best response both sides take only their best
choices, evenly. The prior is the listener's guess at what the speaker means, so L₀, who thinks of no
speaker, goes without it; the literal model on its own is truth times prior.
"""

from __future__ import annotations

import math
from dataclasses import dataclass
from typing import Literal, TypeAlias, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayword.errors import WaywordError, suggestion

Table: TypeAlias = NDArray[np.float64]
Model: TypeAlias = Literal["literal", "rsa", "ibr"]
MODELS: tuple[Model, ...] = get_args(Model)


@dataclass(frozen=True)
class Pragmatics:
    """`truth` is [messages, objects] in [0, 1], `prior` has a weight for each object, `costs` one for each
    message. A message true of nothing, or an object that nothing describes, gets a row of zeros."""

    model: Model = "rsa"
    depth: int = 1  # rounds of speaker and listener; 0 is literal
    rationality: float = 3.0  # RSA only

    def __post_init__(self) -> None:
        if self.model not in MODELS:
            raise WaywordError(f"unknown pragmatic model {self.model!r}; {suggestion(self.model, MODELS)}")
        if self.depth < 0:
            raise WaywordError(f"the depth of reasoning must be 0 or more, not {self.depth}")
        if not 0 < self.rationality < math.inf:
            raise WaywordError(f"rationality must be a positive number, not {self.rationality}")

    def listener(
        self, truth: ArrayLike, prior: ArrayLike | None = None, costs: ArrayLike | None = None
    ) -> Table:
        """P(object | message), as [messages, objects]."""
        return self._converse(truth, prior, costs)[1]

    def speaker(
        self, truth: ArrayLike, prior: ArrayLike | None = None, costs: ArrayLike | None = None
    ) -> Table:
        """P(message | object), as [objects, messages]: the speaker whom `listener` has in mind."""
        return self._converse(truth, prior, costs)[0]

    def _converse(
        self, truth: ArrayLike, prior: ArrayLike | None, costs: ArrayLike | None
    ) -> tuple[Table, Table]:
        meaning = np.asarray(truth, dtype=float)
        salience = np.asarray(1.0 if prior is None else prior, dtype=float)
        ease = np.exp(-np.asarray(0.0 if costs is None else costs, dtype=float))
        literal = _normalised(meaning * salience)
        if self.model == "literal" or self.depth == 0:
            return _normalised(meaning.T * ease), literal
        listener = _normalised(meaning)
        for _ in range(self.depth):
            speaker = self._respond(_or_else(listener.T, meaning.T) * ease)
            belief = _or_else(speaker.T * salience, literal)
            listener = _best(belief) if self.model == "ibr" else _normalised(belief)
        return speaker, listener

    def _respond(self, payoffs: Table) -> Table:
        return (
            _best(payoffs) if self.model == "ibr" else _normalised(_against_best(payoffs) ** self.rationality)
        )


def _or_else(rows: Table, literal: Table) -> Table:
    """A message that is never sent, or an object that is never understood, falls back on what is true."""
    return np.where(rows.any(axis=1, keepdims=True), rows, literal)


def _best(payoffs: Table) -> Table:
    return _normalised((_against_best(payoffs) > 1 - 1e-9).astype(float))


def _against_best(rows: Table) -> Table:
    return _divided(rows, rows.max(axis=1, keepdims=True, initial=0))


def _normalised(rows: Table) -> Table:
    return _divided(rows, rows.sum(axis=1, keepdims=True))


def _divided(rows: Table, by: Table) -> Table:
    return rows / np.where(by > 0, by, 1)
