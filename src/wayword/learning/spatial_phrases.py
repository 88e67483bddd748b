"""The language that the spatial model learns from: words, their compositions, and sentences around them."""

from __future__ import annotations

import itertools
from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from wayword.grounding.templates import Values

# What is said in place of a phrase that does not fit. With it, every location is spoken of equally often,
# so P(phrase | location) is in proportion to the phrase's rating, whatever else fits there.
VAGUE = "somewhere"
NOUNS = ("mug", "book", "ball", "table", "chair", "lamp")
BARE = "{phrase}"
FRAMES = (
    "the {figure} is {phrase} the {ground}",
    "put the {figure} {phrase} the {ground}",
    "{phrase} the {ground} is a {figure}",
)
OTHER_WORDS = frozenset({VAGUE, *NOUNS, "and", "or", "not", *" ".join(FRAMES).split()})
HELD_OUT = 0.3  # of the negations, and of the pairs of words
HELD_OUT_NOUNS = tuple(zip(NOUNS, NOUNS[1:] + NOUNS[:1], strict=True))


@dataclass(frozen=True)
class Phrase:
    kind: str  # word, not, and, or
    text: str
    template: Values  # 7 × 7 in [0, 1]; NaN where nobody rated


def single_words(templates: Mapping[str, Values]) -> list[Phrase]:
    return [Phrase("word", word, template) for word, template in templates.items()]


def compose(templates: Mapping[str, Values], seed: int) -> tuple[list[Phrase], list[Phrase]]:
    """Phrases to train on and phrases to test on: not is 1 − a, and is ab, or is a + b − ab.

    A held-out pair is never seen together, in either order or with either connective, and a held-out
    negation is seen nowhere.
    """
    negations = [[Phrase("not", f"not {word}", 1 - a)] for word, a in templates.items()]
    pairs = [
        [
            Phrase(kind, f"{first} {kind} {second}", template)
            for kind, template in (("and", a * b), ("or", a + b - a * b))
            for first, second in ((one, other), (other, one))
        ]
        for (one, a), (other, b) in itertools.combinations(templates.items(), 2)
    ]
    rng = np.random.default_rng(seed)
    seen = single_words(templates)
    unseen: list[Phrase] = []
    for families in (negations, pairs):
        for family, rank in zip(families, rng.permutation(len(families)), strict=True):
            (unseen if rank < round(HELD_OUT * len(families)) else seen).extend(family)
    return seen, unseen


def frames(noun_pairs: Sequence[tuple[str, str]]) -> list[str]:
    """Sentences that lack only their phrase."""
    return [
        frame.format(figure=figure, ground=ground, phrase=BARE)
        for frame in FRAMES
        for figure, ground in noun_pairs
    ]


def training_frames() -> list[str]:
    """Half bare phrases and half sentences."""
    sentences = frames([pair for pair in itertools.product(NOUNS, NOUNS) if pair not in HELD_OUT_NOUNS])
    return sentences + [BARE] * len(sentences)
