"""SAIL's sentences, divided among the uses that the routes game has for them."""

from __future__ import annotations

from dataclasses import dataclass
from functools import cache
from pathlib import Path

from wayword.errors import WaywordError
from wayword.evaluation.corpora import Route, Split, sail_translations
from wayword.learning.translation.vocabulary import Vocabulary
from wayword.policies.sail import sail_task
from wayword.policies.task import Task, tokenize
from wayword.world import load_world

# Parts of `tune` are chosen by a paragraph's number.
PARALLEL_EVERY = 20  # with much more parallel text, play has little left to teach
# The last digits that are never played, by the split that is scored. The shipped policy has seen all but 0.
UNPLAYED = {Split.ASIDE: {0}, Split.TUNE: {0, 8, 9}}


@dataclass(frozen=True, eq=False)
class Example:
    mandarin: str
    english: str  # in the policy's tokens
    route: Route
    task: Task


@dataclass(frozen=True, eq=False)
class Corpus:
    """The parts of `tune` are sorted by length."""

    parallel: list[Example]  # the only ones whose English the sender sees
    played: list[Example]
    unplayed: list[Example]
    scored: list[Example]
    mandarin: Vocabulary
    english: Vocabulary


@cache
def load_corpus(data: Path, split: Split) -> Corpus:
    """`split` is scored: `aside`, or the unplayed part of `tune`."""
    world = cache(load_world)

    def examples(split: Split) -> list[Example]:
        return [
            Example(text, " ".join(tokenize(route.text)), route, sail_task(route, world(route.map)))
            for text, route in sail_translations(data, split)
        ]

    tune = sorted(examples(Split.TUNE), key=lambda example: len(example.mandarin))
    parallel = [example for example in tune if example.route.paragraph % PARALLEL_EVERY == 1]
    played = [example for example in tune if example.route.paragraph % 10 not in UNPLAYED[split]]
    unplayed = [example for example in tune if example.route.paragraph % 10 in UNPLAYED[split]]
    scored = unplayed if split is Split.TUNE else examples(Split.ASIDE)
    if not (parallel and unplayed and scored):
        raise WaywordError("the corpus has too few paragraphs to pretrain on some and score on others")
    mandarin = Vocabulary.of_subwords((example.mandarin for example in played), 0)
    english = Vocabulary.of_words(word for example in parallel for word in example.english.split())
    return Corpus(parallel, played, unplayed, scored, mandarin, english)
