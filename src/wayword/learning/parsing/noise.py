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


class Noise:
    def __init__(self, packs: Sequence[Pack], lexicon: Lexicon, random: Random) -> None:
        self.random, self.lexicon = random, lexicon
        common = Counter(SpellChecker().word_frequency.dictionary).most_common(_STRANGERS)
        self.strangers: list[str] = [word for word, _ in common if word.isalpha() and not lexicon.knows(word)]
        self.synonyms: dict[str, list[str]] = {}
        for synonym in (synonym for pack in packs for synonym in pack.synonyms):
            self.synonyms.setdefault(synonym.means, []).append(synonym.say)

    def __call__(self, text: str) -> str:
        for table, chance in (wordings()["rewordings"], 0.45), (self.synonyms, 0.4):
            text = self._reworded(text, table) if self.random.random() < chance else text
        words = [self.stranger() if word == "*" else word for word in text.split()]
        for change, chance in (self._clip, 0.25), (self._misspell, 0.15), (self._pad, 0.35):
            if self.random.random() < chance:
                change(words)
        return " ".join(words)

    def stranger(self) -> str:
        return self.random.choice(self.strangers)

    def _reworded(self, text: str, table: dict[str, list[str]]) -> str:
        present = [phrase for phrase in table if f" {phrase} " in f" {text} "]
        if not present:
            return text
        phrase = self.random.choice(present)
        return re.sub(rf"\b{re.escape(phrase)}\b", self.random.choice(table[phrase]), text, count=1)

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
            words.insert(self.random.randint(1, len(words)), self.stranger())
        else:
            filler = self.random.choice(
                [*wordings()["fillers"], "please", "can you", "thanks", "now", "just"]
            )
            words.insert(self.random.choice([0, len(words)]), filler)
