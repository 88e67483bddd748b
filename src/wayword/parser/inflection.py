"""English endings. Each function may offer forms that are no words; the lexicon keeps those that it has."""

from __future__ import annotations

import re

_IRREGULAR = {"people": "person", "men": "man", "women": "woman", "children": "child", "mice": "mouse"}
_PAST = {"took": "take", "brought": "bring", "went": "go", "came": "come", "gave": "give", "found": "find"}


def plural(word: str) -> str:
    irregular = {singular: several for several, singular in _IRREGULAR.items()}
    stem = re.sub(r"(?<=[^aeiou])y$", "ie", re.sub(r"(?<=l)f$", "ve", word))
    return irregular.get(word) or stem + ("es" if stem.endswith(("s", "x", "ch", "sh")) else "s")


def singulars(word: str) -> list[str]:
    endings = [("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("ves", "fe")]
    regular = [word.removesuffix(end) + stem for end, stem in endings if word.endswith(end) and len(word) > 3]
    return [_IRREGULAR[word]] if word in _IRREGULAR else regular


def verb_stems(word: str, perfect: bool) -> list[str]:
    """A past form counts only after "have": "you opened the door" orders nothing."""
    if perfect and word in _PAST:
        return [_PAST[word]]
    stems = singulars(word)
    for ending in ("ing", "ed") if perfect else ("ing",):
        if word.endswith(ending) and len(stem := word.removesuffix(ending)) > 1:
            stems += [stem, stem + "e", stem[:-1] if stem[-1] == stem[-2] else stem[:-1] + "y"]
    return stems


def adjectives_from(noun: str) -> list[str]:
    """What has "stripes" is striped, and what has "spots" is spotted or spotty."""
    stems = [form for stem in (noun, *singulars(noun)) for form in (stem.removesuffix("e"), stem + stem[-1])]
    return [stem + ending for stem in stems for ending in ("ed", "y") if len(noun) > 2]
