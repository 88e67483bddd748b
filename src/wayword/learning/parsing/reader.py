"""Read a sentence with the encoder-decoder, keeping to well-typed terms over the sentence's own names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import torch
from torch import Tensor

from wayword.learning.parsing.notation import BOUND, WHOLE, Hole, Holes
from wayword.learning.parsing.slots import MOST_TOKENS, Slotted
from wayword.learning.translation.translator import Translator
from wayword.learning.translation.vocabulary import END
from wayword.parser import Parser, Token
from wayword.robot.protocols import Proposal

ROLE = "parser"
SHIPPED = Path(__file__).parents[1] / "shipped/parser.safetensors"
BEAM = 6
_DROPPED = 1.0  # taken off a proposal's log-probability for each noun of the sentence that it leaves out


@dataclass(frozen=True)
class NeuralReader:
    translator: Translator

    @classmethod
    def load(cls, path: Path | None = None) -> NeuralReader:
        return cls(Translator.load(path or SHIPPED, ROLE))

    def read(self, sentence: Sequence[Token], parser: Parser) -> list[Proposal]:
        if not (slotted := Slotted.of(sentence, parser.lexicon)):
            return []
        notation, words = slotted.notation, self._words
        said = torch.tensor([word.removesuffix(BOUND) not in slotted.unsaid for word in words])

        @cache
        def holes(tokens: tuple[int, ...]) -> Holes:
            if not tokens:
                return WHOLE
            first, *rest = holes(tokens[:-1])
            return (*(notation.after(first, words[tokens[-1]]) or ()), *rest)

        @cache
        def fitting(hole: Hole | None) -> Tensor:
            if hole is None:
                return torch.arange(len(words)) == END
            return said & torch.tensor([notation.after(hole, word) is not None for word in words])

        [beam] = self.translator.candidates(
            [slotted.source], BEAM, lambda _, tokens: fitting(next(iter(holes(tokens)), None)), MOST_TOKENS
        )
        proposals = [
            Proposal(
                slotted.read(text.split()), log_probability - _DROPPED * slotted.nouns_left_out(text.split())
            )
            for text, log_probability in beam
        ]
        return sorted(proposals, key=lambda proposal: -proposal.score)

    @cached_property
    def _words(self) -> list[str]:
        return self.translator.target.pieces(range(len(self.translator.target)))
