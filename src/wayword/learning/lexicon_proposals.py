"""What an unknown word might mean: whatever some known word or phrase does."""

from __future__ import annotations

import math
from collections.abc import Iterable

from wayword.parser.inflection import plural
from wayword.parser.lexicon import ADJECTIVE, COURTESY, NOUN
from wayword.parser.tokens import words_of
from wayword.robot.language import Language

VAGUE = 50  # the breadth of a meaning that is not a plain noun or adjective


def proposed_meanings(languages: Iterable[Language], plurals: bool) -> dict[str, float]:
    """One known word for each meaning, with its breadth: how many things it is true of."""
    found: dict[str, float] = {}
    for language in languages:
        atlas, lexicon = language.atlas, language.parser.lexicon
        for words in _one_for_each_sense(language):
            entries = [x for x in lexicon.entries(words_of(words)) if x.symbol in (NOUN, ADJECTIVE)]
            constants = [str(entry.formula).strip('"') for entry in entries]
            extent = {x for constant in constants for x in atlas.called(constant, atlas.world.start.cell)}
            found[words] = min(found.get(words, math.inf), len(extent) or VAGUE)
            if plurals and any(entry.symbol == NOUN for entry in entries):
                found[plural(words)] = found[words]
    return found


def _one_for_each_sense(language: Language) -> list[str]:
    lexicon = language.parser.lexicon
    heads = [synonym.means for pack in language.packs for synonym in pack.synonyms]
    verbs = [verb for pack in language.packs for verb in pack.verbs]
    taught = [phrase.say.partition(" {")[0] for phrase in language.parser.phrases.phrases]
    named = [" ".join(x) for x, _ in lexicon.definitions() if len(x) == 1 or lexicon.is_worlds_own(x)]
    senses: dict[object, str] = {}
    for words in [*named, *verbs, *heads, *taught]:
        sense = frozenset((entry.symbol, entry.formula) for entry in lexicon.entries(words_of(words)))
        if (COURTESY, None) not in sense:  # that would be no meaning at all, in disguise
            senses.setdefault(sense or words, words)
    return list(senses.values())
