"""Find a world's own words in a sentence. A network sees slots in their place, and so fits any world."""

from __future__ import annotations

from collections.abc import Sequence
from typing import NamedTuple

from wayword.grounding.atlas import SHAPE_WORDS
from wayword.grounding.registry import PREDICATES
from wayword.logic import Term, constants
from wayword.parser import Token
from wayword.parser.chart import Lexeme
from wayword.parser.lattice import Lattice
from wayword.parser.lexicon import ADJECTIVE, NOUN, NUMBER, PLURAL, Lexicon

GENERAL_WORDS = SHAPE_WORDS | {"thing", "portable", "furniture", "room", "floor"}  # every world has them
_LAST_RESORT = -1.0  # an entry that weighs less, such as a thing's id, gives way to any other


class Mention(NamedTuple):
    tokens: Sequence[Token]
    category: str  # NOUN, NOUNS, ADJ or NUMBER; empty for a word that is the same in every world
    meanings: tuple[Term, ...]  # likeliest first

    @property
    def words(self) -> str:
        return " ".join(token.word for token in self.tokens)


def mentions(tokens: Sequence[Token], lexicon: Lexicon) -> list[Mention]:
    """The whole sentence, cut into the longest names and numbers, and the single words between them."""
    columns, found, start = Lattice(tokens, lexicon, False).direct, [], 0
    while start < len(tokens):
        options = [x for x in columns[start] if x.entry.symbol in (NOUN, PLURAL, ADJECTIVE, NUMBER)]
        options.sort(key=lambda x: (x.entry.weight < _LAST_RESORT, -x.end, not _is_own(x), -x.entry.weight))
        own = options[0] if options and _is_own(options[0]) else None
        rivals = (x.entry.meaning for x in options if not own or x.end == own.end)
        meanings = tuple(meaning for meaning in rivals if meaning is not None)
        end, category = (own.end, own.entry.symbol) if own else (start + 1, "")
        found.append(Mention(tokens[start:end], category, meanings))
        start += len(found[-1].tokens)
    return found


def _is_own(lexeme: Lexeme) -> bool:
    """ "One" is left as a word: it is as often a pronoun as a number."""
    named = constants(lexeme.entry.meaning) if lexeme.entry.meaning is not None else []
    return any(
        name not in PREDICATES and name not in GENERAL_WORDS and name not in ("1", *"λιε∃∀∧∨¬→")
        for name in named
    )
