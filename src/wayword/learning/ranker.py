"""Learn the ranker's weights from directions and where their followers ended, with no annotated meanings.

After Artzi & Zettlemoyer (2013): a reading is taken to be right if it ends where the followers did. The
beam's readings are gathered round by round, and after each round the weights are refitted to maximise

    Σ log(noise + P(a right reading | directions)) − ‖w‖² / 2σ²

where w is what is added to the priors, and `noise` keeps a wrong label from pulling without limit.
"""

from __future__ import annotations

import random
from collections import defaultdict
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.optimize import minimize
from scipy.sparse import csr_array

from wayword.evaluation.corpora import Route
from wayword.evaluation.sail import Candidate, candidates
from wayword.robot.weights import HALLS

Vector = NDArray[np.float64]
Beam = dict[frozenset[tuple[str, float]], Candidate]  # by features, scored by the priors alone


@dataclass(frozen=True)
class Training:
    seed: int = 0  # for the order of the routes
    epochs: int = 1
    rounds: int = 3  # refits in an epoch
    variance: float = 0.25  # σ²: how far a weight may stray from its prior
    noise: float = 0.02
    support: int = 4  # a feature is learned only if it matters in this many different paragraphs
    least: float = 0.05  # smaller weights are left out of the table


def train(
    routes: Sequence[Route],
    training: Training,
    workers: int | None = None,
    advance: Callable[[], None] = lambda: None,
) -> dict[str, float]:
    """`advance` is called once for each route in each epoch."""
    chance, order = random.Random(training.seed), list(routes)
    beams: dict[Route, Beam] = defaultdict(dict)
    learned: dict[str, float] = {}
    for _ in range(training.epochs):
        chance.shuffle(order)
        for first in range(training.rounds):
            batch = order[first :: training.rounds]
            for route, found in zip(batch, candidates(batch, learned, workers), strict=True):
                beams[route].update((frozenset(c.features.items()), _unlearned(c, learned)) for c in found)
                advance()
            learned = fit(beams, training)
    return learned


def _unlearned(candidate: Candidate, learned: Mapping[str, float]) -> Candidate:
    gain = sum(learned.get(HALLS + name, 0.0) * value for name, value in candidate.features.items())
    return candidate._replace(score=candidate.score - gain)


def _supported(beams: Mapping[Route, Beam], support: int) -> list[str]:
    """The features that tell readings apart in enough paragraphs: none can stand for one sentence."""
    paragraphs = defaultdict(set)
    for route, beam in beams.items():
        for name, _ in frozenset.union(*beam) - frozenset.intersection(*beam):
            paragraphs[name].add(route.paragraph)
    return sorted(name for name, seen in paragraphs.items() if name and len(seen) >= support)


def fit(beams: Mapping[Route, Beam], training: Training) -> dict[str, float]:
    telling = {route: beam for route, beam in beams.items() if len({c.right for c in beam.values()}) == 2}
    names = _supported(telling, training.support)
    if not names:
        return {}
    column = {name: index for index, name in enumerate(names)}
    rows = [candidate for beam in telling.values() for candidate in beam.values()]
    cells = [(k, column[n], v) for k, row in enumerate(rows) for n, v in row.features.items() if n in column]
    down, across, values = zip(*cells, strict=True)
    features = csr_array((np.array(values, float), (down, across)), shape=(len(rows), len(names)))
    priors, right = np.array([row.score for row in rows]), np.array([row.right for row in rows])
    sizes = np.array([len(beam) for beam in telling.values()])
    starts = np.cumsum(sizes) - sizes

    def loss(weights: Vector) -> tuple[float, Vector]:
        scores = priors + features @ weights
        odds = np.exp(scores - np.repeat(np.maximum.reduceat(scores, starts), sizes))
        chances = odds / np.repeat(np.add.reduceat(odds, starts), sizes)
        hit = np.add.reduceat(chances * right, starts)
        slopes = chances * (right - np.repeat(hit, sizes)) / np.repeat(training.noise + hit, sizes)
        total = weights @ weights / (2 * training.variance) - np.log(training.noise + hit).sum()
        return float(total), weights / training.variance - features.T @ slopes

    best = minimize(loss, np.zeros(len(names)), jac=True, method="L-BFGS-B").x
    kept = [(name, float(weight)) for name, weight in zip(names, best, strict=True)]
    return {HALLS + name: round(weight, 2) for name, weight in kept if abs(weight) >= training.least}
