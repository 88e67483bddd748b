"""Text to scored λ-terms: tokens, grammar, lexicon and packs."""

from wayword.parser.forest import Derivation
from wayword.parser.lexicon import WorldWords
from wayword.parser.pack import Pack, Phrase, load_packs
from wayword.parser.parser import NoParse, Parser
from wayword.parser.reading import Reading
from wayword.parser.tokens import Token, sentences

__all__ = [
    "Derivation",
    "NoParse",
    "Pack",
    "Parser",
    "Phrase",
    "Reading",
    "Token",
    "WorldWords",
    "load_packs",
    "sentences",
]
