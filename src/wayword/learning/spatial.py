"""Learn spatial templates from ratings, and score them against the ratings of phrases never seen."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure
from scipy.stats import spearmanr

from wayword.files import replacing
from wayword.grounding.templates import Values
from wayword.learning import spatial_phrases as language
from wayword.learning.spatial_model import GroundedLanguageModel, Settings, on_rating_scale, train
from wayword.learning.spatial_phrases import BARE, Phrase

KINDS = ("word", "and", "or", "not")
# One word needs little training, and its few examples must speak for the cells around them.
ONE_WORD = Settings(steps=400, blur=0.8)


@dataclass(frozen=True)
class Score:
    """Spearman's ρ between learned and human templates, as a mean over the phrases of one kind."""

    kind: str
    phrases: int
    bare: float
    in_sentences: float


@dataclass(frozen=True)
class Study:
    scores: list[Score]
    templates: dict[str, Values]
    gallery: list[tuple[Phrase, Values]]  # every word and some held-out phrases, with what was learned


def study(ratings: Mapping[str, Values], settings: Settings) -> Study:
    seen, unseen = language.compose(ratings, settings.seed)
    model = train(seen, language.training_frames(), settings)
    words = language.single_words(ratings)
    tested = {kind: [phrase for phrase in words + unseen if phrase.kind == kind] for kind in KINDS}
    sentences = language.frames(language.HELD_OUT_NOUNS)
    scores = [
        Score(kind, len(phrases), _mean_rho(model, phrases, [BARE]), _mean_rho(model, phrases, sentences))
        for kind, phrases in tested.items()
    ]
    shown = words + tested["not"][:1] + tested["and"][::2][:2] + tested["or"][::2][:2]
    templates = {word.text: on_rating_scale(model, word) for word in words}
    return Study(scores, templates, [(p, model.template(p.text)) for p in shown])


def learn_word(examples: Values, seed: int = 0, steps: int | None = None) -> Values:
    """A whole template from the ratings of some cells."""
    phrases = language.single_words({"word": examples})
    model = train(phrases, [BARE], replace(ONE_WORD, seed=seed, steps=steps or ONE_WORD.steps))
    return on_rating_scale(model, phrases[0])


def rho(human: Values, learned: Values) -> float:
    rated = np.isfinite(human)
    return float(spearmanr(human[rated], learned[rated]).statistic)


def _mean_rho(model: GroundedLanguageModel, phrases: list[Phrase], frames: list[str]) -> float:
    texts = [(phrase, frame.format(phrase=phrase.text)) for phrase in phrases for frame in frames]
    return float(np.mean([rho(phrase.template, model.template(text)) for phrase, text in texts]))


def plot(gallery: list[tuple[Phrase, Values]], path: Path) -> None:
    """Human beside learned, each from its own lowest value to its highest."""
    rows = -(-len(gallery) // 3)
    figure = Figure(figsize=(11, 2.1 * rows), layout="constrained")
    for panel, (phrase, learned) in zip(
        figure.subfigures(rows, 3, squeeze=False).flat, gallery, strict=False
    ):
        held_out = "" if phrase.kind == "word" else ", held out"
        title = f"{phrase.text} (ρ {rho(phrase.template, learned):.2f}{held_out})"
        panel.suptitle(title, fontsize=10, parse_math=False)
        grids = {"human": phrase.template, "learned": np.where(np.isnan(phrase.template), np.nan, learned)}
        for axes, (label, grid) in zip(panel.subplots(1, 2), grids.items(), strict=True):
            axes.imshow(grid)
            axes.set(xlabel=label, xticks=[], yticks=[])
    with replacing(path) as scratch:
        figure.savefig(scratch)
