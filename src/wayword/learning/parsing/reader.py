"""Read a sentence with the encoder-decoder, keeping to well-typed terms over the sentence's own names."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, cached_property
from pathlib import Path

import torch
from torch import Tensor

from wayword.learning.mentions import GENERAL_WORDS, Mention, mentions
from wayword.learning.parsing.notation import BOUND, PROPERTY, WHOLE, Hole, Holes, Notation
from wayword.learning.translation.translator import Translator
from wayword.learning.translation.vocabulary import END
from wayword.logic import Term, constants, fill
from wayword.parser import Parser, Token
from wayword.parser.lexicon import NUMBER, Lexicon
from wayword.robot.protocols import Proposal

ROLE = "parser"
SHIPPED = Path(__file__).parents[1] / "shipped/parser.safetensors"
BEAM, MOST_SLOTS, MOST_WORDS, MOST_TOKENS = 6, 8, 40, 70
_IMPLIED = {"thing", "portable"}  # by "something" and "everything"
_ANGLES = ("90", "180", "360")  # words of the grammar, not amounts


@dataclass(frozen=True)
class Slotted:
    """A sentence as the network reads it: "go to the red mug" is "go to the adj w1 noun w2"."""

    source: str
    slots: tuple[Mention, ...]
    unsaid: frozenset[str]  # general words, such as "room", that none of its words can mean

    @classmethod
    def of(cls, tokens: Sequence[Token], lexicon: Lexicon) -> Slotted:
        words, slots = [], dict[Term, Mention]()
        parts = mentions(tokens, lexicon)
        said = {name for part in parts for meaning in part.meanings for name in constants(meaning)}
        for mention in parts:
            words += [","] * mention.tokens[0].paused
            if mention.category and mention.words not in _ANGLES:
                slots.setdefault(mention.meanings[0], mention)
                words += [mention.category.lower(), f"w{list(slots).index(mention.meanings[0]) + 1}"]
            else:
                words.append(mention.words)
        return cls(" ".join(words), tuple(slots.values()), frozenset(GENERAL_WORDS - said - _IMPLIED))

    @property
    def notation(self) -> Notation:
        kinds = ("n" if slot.category == NUMBER else PROPERTY for slot in self.slots)
        return Notation({f"${number}": kind for number, kind in enumerate(kinds, 1)})


@dataclass(frozen=True)
class NeuralReader:
    translator: Translator

    @classmethod
    def load(cls, path: Path | None = None) -> NeuralReader:
        return cls(Translator.load(path or SHIPPED, ROLE))

    def read(self, sentence: Sequence[Token], parser: Parser) -> list[Proposal]:
        if (
            len(sentence) > MOST_WORDS
            or len((slotted := Slotted.of(sentence, parser.lexicon)).slots) > MOST_SLOTS
        ):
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
        names = [fill(slot.meanings[0], [], _span(slot.tokens)) for slot in slotted.slots]
        return [
            Proposal(fill(notation.read(text.split()), names, _span(sentence)), log_probability)
            for text, log_probability in sorted(beam, key=lambda candidate: -candidate.log_probability)
        ]

    @cached_property
    def _words(self) -> list[str]:
        return self.translator.target.pieces(range(len(self.translator.target)))


def _span(tokens: Sequence[Token]) -> tuple[int, int]:
    return tokens[0].start, tokens[-1].end
