"""A sentence with slots in place of its names and numbers, and its meanings in terms of those slots."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from wayword.learning.mentions import GENERAL_WORDS, Mention, mentions
from wayword.learning.parsing.notation import BOUND, PROPERTY, Notation
from wayword.logic import App, Bind, Const, Term, constants, fill
from wayword.parser import Token
from wayword.parser.lexicon import ADJECTIVE, NOUN, NUMBER, PLURAL, Lexicon

MOST_SLOTS, MOST_WORDS, MOST_TOKENS = 8, 80, 70
_IMPLIED = {"thing", "portable"}  # by "something" and "everything"
_ANGLES = ("90", "180", "360")  # words of the grammar, not amounts


@dataclass(frozen=True)
class Slotted:
    """A sentence as the network reads it: "go to the red mug" is "go to the adj w1 noun w2"."""

    tokens: Sequence[Token]
    source: str
    slots: tuple[Mention, ...]
    unsaid: frozenset[str]  # general words, such as "wall", that none of its words can mean

    @classmethod
    def of(cls, tokens: Sequence[Token], lexicon: Lexicon) -> Slotted | None:
        """None if the sentence is too long for the network, or has too many names."""
        if len(tokens) > MOST_WORDS:
            return None
        words, slots = [], dict[Term, Mention]()
        parts = mentions(tokens, lexicon)
        said = {str(name) for part in parts for meaning in part.meanings for name in constants(meaning)}
        for mention in parts:
            words += [","] * mention.tokens[0].paused
            if mention.category and mention.words not in _ANGLES:
                slots.setdefault(mention.meanings[0], mention)
                words += [mention.category.lower(), f"w{list(slots).index(mention.meanings[0]) + 1}"]
            else:
                words.append(mention.words)
            if mention.category == ADJECTIVE:
                said.add("room")  # "the red one"
        unsaid = frozenset(GENERAL_WORDS - said - _IMPLIED)
        return (
            cls(tokens, " ".join(words), tuple(slots.values()), unsaid) if len(slots) <= MOST_SLOTS else None
        )

    @cached_property
    def notation(self) -> Notation:
        kinds = ("n" if slot.category == NUMBER else PROPERTY for slot in self.slots)
        return Notation({f"${number}": kind for number, kind in enumerate(kinds, 1)})

    def read(self, written: Sequence[str]) -> Term:
        names = [fill(slot.meanings[0], [], _span(slot.tokens)) for slot in self.slots]
        return fill(self.notation.read(written), names, _span(self.tokens))

    def nouns_left_out(self, written: Sequence[str]) -> int:
        """0 for `skip`, which says that the sentence means nothing."""
        used = {token.removesuffix(BOUND) for token in written}
        slots = enumerate(self.slots, 1) if "skip" not in used else ()
        return sum(slot.category in (NOUN, PLURAL) and f"${number}" not in used for number, slot in slots)

    def write(self, meaning: Term) -> list[str] | None:
        """None if the meaning is too long, or has a name that the sentence lacks."""
        names = dict[Term, Term]()
        # A name belongs first to the slot whose likeliest meaning it is.
        for which in slice(1, None), slice(1):
            for number, slot in enumerate(self.slots, 1):
                names |= {x: Const(f"${number}") for x in slot.meanings[which] if x not in GENERAL_WORDS}
        written = self.notation.write(_renamed(meaning, names))
        return written if written and len(written) < MOST_TOKENS else None


def _span(tokens: Sequence[Token]) -> tuple[int, int]:
    return tokens[0].start, tokens[-1].end


def _renamed(term: Term, names: dict[Term, Term]) -> Term:
    if term in names:
        return names[term]
    if isinstance(term, App):
        return App(_renamed(term.head, names), tuple(_renamed(arg, names) for arg in term.args))
    return Bind(term.sign, _renamed(term.body, names)) if isinstance(term, Bind) else term
