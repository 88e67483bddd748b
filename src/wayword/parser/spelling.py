"""Mend typos, but only where there is no doubt."""

from __future__ import annotations

from collections.abc import Sequence
from functools import cache

_NEGATING = ("un", "in", "im", "il", "ir", "de")
_COMMON = 500  # occurrences in pyspellchecker's corpus: "jug" has 2,719 and "blu" 173


@cache
def _english() -> dict[str, int]:
    from spellchecker import SpellChecker

    return dict(SpellChecker().word_frequency.dictionary)


def similar(word: str, vocabulary: Sequence[str]) -> list[str]:
    """The known words that are closest to this one, if they are close at all."""
    from rapidfuzz import process
    from rapidfuzz.distance import OSA

    edits = 2 if len(word) > 6 else 1 if len(word) > 1 and word.isalpha() else 0
    found = process.extract(word, vocabulary, scorer=OSA.distance, score_cutoff=edits, limit=None)
    found = [match for match in found if _may_be_a_slip(word, match[0])]
    closest = [known for known, distance, _ in found if distance == found[0][1]]
    return [known for known in closest if sorted(known) == sorted(word)] or closest  # "teh" is not "ten"


def _may_be_a_slip(typed: str, known: str) -> bool:
    """ "Hq" is not "he", and "impure" is not "pure"."""
    is_opposite = any(prefix + a == b for prefix in _NEGATING for a, b in ((typed, known), (known, typed)))
    return not is_opposite and (len(typed) > 2 or set(typed) <= set(known))


def is_common(word: str) -> bool:
    return _english().get(word, 0) >= _COMMON
