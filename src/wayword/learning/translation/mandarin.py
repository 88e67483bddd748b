"""Mandarin to English on the SAIL sentences, with one map left out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

from sacrebleu.metrics.bleu import BLEU

from wayword.errors import WaywordError, suggestion
from wayword.evaluation.corpora import Split, sail_translations
from wayword.learning.translation.translator import Translator
from wayword.learning.translation.vocabulary import Vocabulary

Pairs = Sequence[tuple[str, str]]
ENGLISH_UNITS = 600
LENGTHS = {"1-7": range(1, 8), "8-14": range(8, 15), "15-21": range(15, 22), "22+": range(22, 2**31)}


@dataclass(frozen=True)
class Fold:
    training: Pairs  # the other maps' tune split
    tune: Pairs  # the left-out map's
    aside: Pairs  # the left-out map's: scored, and never shown

    def vocabularies(self) -> tuple[Vocabulary, Vocabulary]:
        """Mandarin stays in single characters: a thousand sentences are too few to learn longer units."""
        mandarin, english = zip(*self.training, strict=True)
        return Vocabulary.of_subwords(mandarin, 0), Vocabulary.of_subwords(english, ENGLISH_UNITS)


@dataclass(frozen=True)
class Bleu:
    bleu: float
    sentences: int


def leave_out(data: Path, map_name: str) -> Fold:
    tune, aside = sail_translations(data, Split.TUNE), sail_translations(data, Split.ASIDE)
    maps = {route.map_name for _, route in tune}
    if map_name not in maps:
        raise WaywordError(f"the corpus has no map {map_name!r}; {suggestion(map_name, maps)}")
    if len(maps) < 2:
        raise WaywordError(f"with {map_name!r} left out, there are no sentences to train on")
    return Fold(
        [(text, route.text) for text, route in tune if route.map_name != map_name],
        [(text, route.text) for text, route in tune if route.map_name == map_name],
        [(text, route.text) for text, route in aside if route.map_name == map_name],
    )


def bleu(translator: Translator, pairs: Pairs, width: int = 5) -> float:
    texts, references = zip(*pairs, strict=True)
    return corpus_bleu(translator.translate(texts, width), references)


def corpus_bleu(outputs: Sequence[str], references: Sequence[str]) -> float:
    """sacrebleu's, from 0 to 100, ignoring case."""
    return float(BLEU(lowercase=True, force=True).corpus_score(outputs, [references]).score)


def report(translator: Translator, fold: Fold) -> dict[str, Bleu]:
    """BLEU on each split of the left-out map, and on its tune split by the input's length."""
    groups = {"aside": fold.aside, "tune": fold.tune}
    for name, lengths in LENGTHS.items():
        groups[f"{name} characters"] = [pair for pair in fold.tune if len(pair[0]) in lengths]
    return {name: Bleu(bleu(translator, pairs), len(pairs)) for name, pairs in groups.items() if pairs}
