"""Say a sentence as people might: reworded, padded, clipped and misspelt, but with the same meaning."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import Any

from ruamel.yaml import YAML
from spellchecker import SpellChecker

from wayword.parser import Pack
from wayword.parser.lexicon import Lexicon

_SLIGHT = ("the", "a", "to", "of", "and", "is", "you", "your", "at", "will", "should", "then")
_STRANGERS = 6000  # the commonest English words, less those that the grammar knows


@cache
def wordings() -> dict[str, Any]:
    return dict(YAML(typ="safe").load(Path(__file__).with_name("wordings.yaml")))


@cache
def _common_words() -> list[str]:
    counts = Counter[str](SpellChecker().word_frequency.dictionary)
    return [word for word, _ in counts.most_common(_STRANGERS) if word.isalpha()]


class Noise:
    def __init__(self, packs: Sequence[Pack], lexicon: Lexicon, random: Random) -> None:
        self.random = random
        self.strangers = [word for word in _common_words() if not lexicon.knows(word)]
        self.synonyms: dict[str, list[str]] = {}
        for synonym in (synonym for pack in packs for synonym in pack.synonyms):
            self.synonyms.setdefault(synonym.means, []).append(synonym.say)

    def reworded(self, text: str) -> str:
        """Garbled, and perhaps with a phrase that the grammar would refuse."""
        return self.garbled(self._replaced(text, wordings()["rewordings"], 0.45))

    def garbled(self, text: str) -> str:
        """With synonyms and slips. A star becomes a word that the grammar does not know."""
        words = self._replaced(text, self.synonyms, 0.3).split()
        words = [self._stranger() if word == "*" else word for word in words]
        for change, chance in (self._blur, 0.15), (self._clip, 0.2), (self._misspell, 0.1), (self._pad, 0.3):
            if self.random.random() < chance:
                change(words)
        return " ".join(words)

    def _stranger(self) -> str:
        return self.random.choice(self.strangers)

    def _replaced(self, text: str, table: dict[str, list[str]], chance: float) -> str:
        padded = f" {text} "
        if self.random.random() > chance or not (present := [x for x in table if f" {x} " in padded]):
            return text
        phrase = self.random.choice(present)
        return re.sub(rf"\b{re.escape(phrase)}\b", self.random.choice(table[phrase]), text, count=1)

    def _blur(self, words: list[str]) -> None:
        """So that the network is less sure of a sentence with a word that it does not know."""
        if len(words) > 5:
            words[self.random.randrange(len(words))] = self._stranger()

    def _clip(self, words: list[str]) -> None:
        if len(words) > 2 and (slight := [i for i, word in enumerate(words) if word in _SLIGHT]):
            del words[self.random.choice(slight)]

    def _misspell(self, words: list[str]) -> None:
        index = self.random.randrange(len(words))
        if len(word := words[index]) > 3:
            at = self.random.randrange(1, len(word) - 1)
            slip = self.random.choice([word[at + 1], word[at + 1] + word[at], word[at] + word[at : at + 2]])
            words[index] = word[:at] + slip + word[at + 2 :]

    def _pad(self, words: list[str]) -> None:
        if self.random.random() < 0.4:
            words.insert(self.random.randint(1, len(words)), self._stranger())
        else:
            filler = self.random.choice(wordings()["fillers"])
            words.insert(self.random.choice([0, len(words)]), filler)
