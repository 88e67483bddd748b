"""A pack's phrases, turned into rules of the grammar by reading what each one means."""

from __future__ import annotations

import json
from collections import defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from typing import TYPE_CHECKING

from wayword.errors import InputError, suggestion
from wayword.logic import Bind, Term, Type, fill, normalize
from wayword.parser.chart import Lexeme, Trie
from wayword.parser.lattice import Lattice, slot_formula
from wayword.parser.lexicon import ADJECTIVE, NOUN, PLURAL
from wayword.parser.pack import Pack, Phrase, slots
from wayword.parser.phrase_rules import (
    ARTICLES,
    KINDS,
    SPELLED_OUT,
    VERBS,
    first_role,
    forms,
    from_reading,
    without_first,
)
from wayword.parser.rules import Rule
from wayword.parser.spelling import similar
from wayword.parser.tokens import Token, sentences
from wayword.parser.typecheck import ACT, PROPERTY

if TYPE_CHECKING:
    from wayword.parser.parser import Parser

_OTHER_SLOTS = {"NUMBER": -1.5, "SIDE": -2.5, "action": -2.5}  # where `means` has no room for a noun phrase
_EQUAL = 0.85  # kinds of phrase that score this close are equally good
_RIVALS, _WORSE = 3, 1.5  # how many readings of one kind are kept, and how much worse they may be
_SENSELESS = -2.4  # a reading this poor does not show that an unknown word is a noun


def phrases_of(packs: Sequence[Pack]) -> list[Phrase]:
    """A later phrase replaces an earlier one of the same wording."""
    return list({phrase.wording: phrase for pack in packs for phrase in pack.phrases}.values())


class Phrasebook:
    def __init__(self, parser: Parser, phrases: Sequence[Phrase], common: Collection[str]) -> None:
        """Each phrase is filed under one of its words, if possible not one of the `common` ones."""
        self.parser, self.phrases = parser, phrases
        self.absent: dict[Phrase, list[str]] = {}  # the words in its meaning that this world lacks
        self._filed: dict[str, list[Phrase]] = defaultdict(list)
        for phrase in phrases:
            self._filed[min(_needed(phrase), key=lambda word: word in common)].append(phrase)
        self._rules: dict[Phrase, list[Rule]] = {}
        self._trie = 0, Trie()  # and how many phrases it holds
        self._open: list[Phrase] = []  # being defined, outermost first
        self._faults: dict[Phrase, InputError] = {}

    def rules(self) -> list[Rule]:
        """Those of every phrase. Raises InputError for the first that has no meaning."""
        return [rule for phrase in self.phrases for rule in self.rules_of(phrase)]

    def trie(self) -> Trie:
        """Of the phrases that have been read so far: all, once the packs are loaded."""
        if self._trie[0] != len(self._rules):
            self._trie = len(self._rules), Trie.of(rule for rules in self._rules.values() for rule in rules)
        return self._trie[1]

    def rules_in(self, lattice: Lattice) -> list[Rule]:
        """Those of the phrases whose words are all there, so that the others cost a parse nothing."""
        rules: list[Rule] = []
        for phrase in self._occurring(lattice):
            if phrase not in self._open:
                with suppress(InputError):  # it is reported in its own turn
                    rules += self.rules_of(phrase)
        return rules

    def _occurring(self, lattice: Lattice) -> list[Phrase]:
        """The phrases whose words are all in the lattice, in any order."""
        symbols = (x.entry.symbol for column in lattice.direct for x in column) if self._filed else ()
        words = dict.fromkeys(
            word.strip('"').removesuffix("+s") for s in symbols if s[0] == '"' for word in s.split()
        )
        filed = (phrase for word in words for phrase in self._filed.get(word, ()))
        return [phrase for phrase in filed if all(word in words for word in _needed(phrase))]

    def rules_of(self, phrase: Phrase) -> list[Rule]:
        if phrase in self._faults:
            raise self._faults[phrase]
        if phrase not in self._rules:
            self._open.append(phrase)
            try:
                rules = self._from_term(phrase) if phrase.means is None else self._read(phrase)
                self._rules[phrase] = self._sparing_the_worlds_nouns(phrase, rules)
            except InputError as fault:
                self._faults[phrase] = fault
                raise
            finally:
                self._open.pop()
                if not self._open:  # until then, trying a faulty phrase again would take exponential time
                    self._faults.clear()
        return self._rules[phrase]

    def _sparing_the_worlds_nouns(self, phrase: Phrase, rules: list[Rule]) -> list[Rule]:
        """ "My mug" may name one mug, but "mug" alone is still any of them."""
        bare = without_first(phrase.wording, ARTICLES)
        if bare == phrase.wording or not self.parser.lexicon.is_worlds_own(bare):
            return rules
        return [rule for rule in rules if rule.symbol not in (NOUN, PLURAL)]

    def _from_term(self, phrase: Phrase) -> list[Rule]:
        """Unless the pack says what kind of phrase it is, the type of its meaning does."""
        types = self.parser.types
        kinds = ["np"] * len(slots(phrase.say))
        if phrase.kind and phrase.kind not in types.symbols:
            hint = suggestion(phrase.kind, types.symbols)
            raise InputError(phrase.file, phrase.line, f"no rule is called {phrase.kind!r}; {hint}")
        written = Rule(phrase.kind, tuple(kinds), phrase.formula, file=phrase.file, line=phrase.line)
        type_ = types.of(written)
        assert written.meaning is not None
        meaning = normalize(written.meaning)
        if type_ == ACT and not isinstance(meaning, Bind):
            meaning = fill(SPELLED_OUT, [meaning])
        by_type: dict[Type, list[str]] = {
            "e": ["simple"],
            "t": ["statement"],
            PROPERTY: ["place"] if kinds else [ADJECTIVE, NOUN],
            ACT: [self._kind_of_act(meaning)],
        }
        if not (symbols := [phrase.kind] if phrase.kind else by_type.get(type_)):
            cause = f"{phrase.formula} is not an action (λa.…), a thing, a property (λx.…) or a statement"
            raise InputError(phrase.file, phrase.line, cause)
        return [rule for symbol in symbols for rule in forms(phrase, symbol, kinds, meaning, 0.0)]

    def _kind_of_act(self, meaning: Term) -> str:
        """A meaning that begins as the grammar's paths or manners do is one of them."""
        role = first_role(meaning)
        for symbol in "path", "manner":
            if any(r.symbol == symbol and first_role(r.meaning) == role for r in self.parser.rules):
                return symbol
        return "manner" if role in ("always", "post", "pre") else VERBS.get(role, "action")

    def _read(self, phrase: Phrase) -> list[Rule]:
        """Parse `means` as every kind of phrase, and keep the best readings of the kinds that fit best."""
        assert phrase.means is not None
        lattice, absent = self._lattice(phrase)
        found = self.parser.readings_as(lattice, KINDS)
        best = max((readings[0].score for readings in found.values()), default=_SENSELESS)
        if not found or (absent and best <= _SENSELESS):
            raise InputError(phrase.file, phrase.line, self._why_not(phrase, absent))
        self.absent[phrase] = absent
        if "chain" in found and "statement" in found and found["statement"][0].score >= best:
            best = max(found["chain"][0].score, best - _EQUAL)  # "you should wait" is both
        likely = {kind: readings for kind, readings in found.items() if readings[0].score >= best - _EQUAL}
        return [
            rule
            for kind, readings in likely.items()
            for reading in readings[:_RIVALS]
            if (loss := reading.score - readings[0].score) > -_WORSE
            for rule in from_reading(phrase, kind, reading, loss)
        ]

    def _lattice(self, phrase: Phrase) -> tuple[Lattice, list[str]]:
        """The words of `means`, unmended. One that is unknown here may name a thing in another world."""
        names = slots(phrase.say)
        lexicon = self.parser.lexicon
        lattice = Lattice(lexicon.spelled_out(_as_one_sentence(phrase.means or "")), lexicon, False, names)
        typos = {index for column in lattice.direct for x in column for index, _ in x.respelled}
        absent = []
        for index, word in enumerate(lattice.words):
            lattice.direct[index] = [lexeme for lexeme in lattice.direct[index] if not lexeme.respelled]
            extra: list[Rule] = []
            if word in names:
                extra = [
                    Rule(kind, (), slot_formula(names.index(word) + 1), w) for kind, w in _OTHER_SLOTS.items()
                ]
            elif not lexicon.knows(word):
                absent.append(word)
                if word.isalpha() and index not in typos:
                    extra = [Rule(kind, (), json.dumps(word)) for kind in (NOUN, ADJECTIVE)]
            lattice.direct[index] += [Lexeme(index, index + 1, entry, first=index) for entry in extra]
        return lattice, absent

    def _why_not(self, phrase: Phrase, absent: Sequence[str]) -> str:
        if cycle := self._cycle([phrase]):
            return f"a cycle: {' → '.join(repr(link.say) for link in cycle)}"
        lattice = self._lattice(phrase)[0]
        for other in self._occurring(lattice):
            if other in self._faults:
                raise self._faults[other]
        if absent:
            problem = f"{absent[0]!r} is not a known word"
            if close := similar(absent[0], self.parser.lexicon.vocabulary):
                problem += f"; did you mean {close[0]!r}?"
        else:
            token = self.parser.failure(lattice).token
            problem = f"{token.word!r} is out of place" if token else "it stops short"
        return f"cannot read {phrase.means!r}: {problem}"

    def _cycle(self, path: list[Phrase], seen: set[Phrase] | None = None) -> list[Phrase] | None:
        seen = set() if seen is None else seen
        for other in self._occurring(self._lattice(path[-1])[0]):
            if other == path[0]:
                return [*path, other]
            if other not in seen and other not in self._rules:
                seen.add(other)
                if cycle := self._cycle([*path, other], seen):
                    return cycle
        return None


def _needed(phrase: Phrase) -> tuple[str, ...]:
    """The words without which it is not there. A name can do without its article."""
    return without_first([word for word in phrase.wording if word], ARTICLES)


def _as_one_sentence(text: str) -> list[Token]:
    """Joined by "then"."""
    joined = [[Token("then", part[0].start, part[0].start), *part] for part in sentences(text)]
    return [token for part in joined for token in part][1:]
