"""An encoder-decoder with its two vocabularies: text in, text out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

import torch
from torch import Tensor

from wayword.errors import InputError
from wayword.learning.translation.decoding import MAX_LENGTH, Allowed, beam_search
from wayword.learning.translation.network import EncoderDecoder, Shape
from wayword.learning.translation.vocabulary import END, Vocabulary, padded
from wayword.policies.checkpoints import Card, load_checkpoint, save_checkpoint

KIND = "translator"
BATCH = 64


class Candidate(NamedTuple):
    text: str
    log_probability: float


class Alignment(NamedTuple):
    source: list[str]
    target: list[str]
    weights: Tensor  # [target token, source token]


@dataclass(frozen=True)
class Translator:
    network: EncoderDecoder
    source: Vocabulary
    target: Vocabulary
    role: str = KIND  # the kind of its checkpoint, so that a speaker is never loaded as a parser

    def translate(self, texts: Sequence[str], width: int = 5) -> list[str]:
        return [beam[0].text for beam in self.candidates(texts, width)]

    def candidates(
        self,
        texts: Sequence[str],
        width: int = 5,
        allowed: Allowed | None = None,
        max_length: int = MAX_LENGTH,
    ) -> list[list[Candidate]]:
        """Each text's beam, best first. `allowed` is given an index into `texts`."""
        beams = []
        for first in range(0, len(texts), BATCH):
            source = self._batch(self.source, texts[first : first + BATCH])
            beams += beam_search(self.network, source, width, max_length, _shifted(allowed, first))
        return [[Candidate(self.target.decode(tokens), score) for tokens, score in beam] for beam in beams]

    @torch.no_grad()
    def score(self, pairs: Sequence[tuple[str, str]]) -> list[float]:
        """log P(output | text) for each (text, output)."""
        scores = []
        for first in range(0, len(pairs), BATCH):
            texts, outputs = zip(*pairs[first : first + BATCH], strict=True)
            losses = self.network.losses(self._batch(self.source, texts), self._batch(self.target, outputs))
            scores += (-losses).tolist()
        return scores

    @torch.no_grad()
    def align(self, text: str) -> Alignment:
        """Where the decoder looked as it wrote its best translation."""
        source = self._batch(self.source, [text])
        target = [*beam_search(self.network, source)[0][0].tokens, END]
        _, attention = self.network(source, padded([target]).to(source.device))
        return Alignment(
            self.source.pieces(source[0].tolist()), self.target.pieces(target), attention[0].cpu()
        )

    def save(self, path: Path) -> None:
        """For shipping: 16-bit weights, and nothing to resume from."""
        described = card(self.role, self.network.shape, self.source, self.target)
        save_checkpoint(path, described, self.network, half=True)

    @classmethod
    def load(cls, path: Path, role: str = KIND) -> Translator:
        saved = load_checkpoint(path, role)
        try:
            source, target = map(Vocabulary.from_json, saved.vocabulary(tuple[str, str]))
            network = EncoderDecoder(len(source), len(target), saved.settings(Shape))
        except (ValueError, RuntimeError) as error:
            raise InputError(path, None, f"not a usable {role}: {error}") from None
        saved.restore(network)
        return cls(network.eval(), source, target, role)

    def _batch(self, vocabulary: Vocabulary, texts: Sequence[str]) -> Tensor:
        return vocabulary.batch(texts).to(self.network.key.weight.device)


def card(role: str, shape: Shape, source: Vocabulary, target: Vocabulary) -> Card:
    return Card(role, shape, (source.to_json(), target.to_json()))


def _shifted(allowed: Allowed | None, first: int) -> Allowed | None:
    return (lambda row, tokens: allowed(first + row, tokens)) if allowed else None
