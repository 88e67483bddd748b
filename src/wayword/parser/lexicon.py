"""What each word or run of words can be: a word of the grammar, or a category with a meaning."""

from __future__ import annotations

import json
import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from functools import cached_property
from typing import NamedTuple

from wayword.parser.inflection import adjectives_from, plural, singulars, verb_stems
from wayword.parser.pack import Pack
from wayword.parser.rules import Rule, quoted
from wayword.parser.spelling import is_common
from wayword.parser.tokens import Token, words_of

Words = tuple[str, ...]

NOUN, PLURAL, ADJECTIVE, NUMBER, ORDINAL, SPATIAL = "NOUN", "NOUNS", "ADJ", "NUMBER", "ORDINAL", "SPATIAL"
FEATURE = "FEATURE"  # the noun that goes with a world's adjective: "stripes", "crack"
DECIMAL = "DECIMAL"  # its meaning is in hundredths
COURTESY = "courtesy"
_HAVE = ("have", "has", "'ve", "having", "already")
_AFTER = ("after", "once", "until", "if")
_STUTTERED = ("the", "a", "to", "and", "then")
_LONGEST_PAIR = 30  # letters in two words that were typed as one
_DEEPEST = 3  # synonyms of synonyms of several words


class WorldWords(NamedTuple):
    """The words that one world brings, each with the constant that stands for it."""

    nouns: Mapping[str, str]
    adjectives: Mapping[str, str]
    names: Mapping[str, str]  # things' ids: nouns of last resort
    rooms: Sequence[str] = ()  # the nouns that name rooms


class Lexicon:
    def __init__(self, packs: Sequence[Pack], literals: Iterable[str], world: WorldWords) -> None:
        self._entries: dict[Words, list[Rule]] = defaultdict(list)
        self._synonyms: dict[Words, list[Words]] = defaultdict(list)
        self._own = {words_of(word) for word in (*world.nouns, *world.adjectives)}
        self._adjectives = world.adjectives
        self.literals = set(literals)
        self.negations = {word for pack in packs for word in pack.negations}
        self._verbs = {words_of(verb) for pack in packs for verb in pack.verbs}
        wordings = {phrase.wording for pack in packs for phrase in pack.phrases}
        self._verbs |= {wording[:1] for wording in wordings}
        self._countable = {wording[-1] for wording in wordings if all(wording)}
        self._short_for: dict[Words, Words] = {}  # users' synonyms for several words
        for category, table in (NOUN, world.nouns), (ADJECTIVE, world.adjectives):
            for word, constant in table.items():
                self._add(word, category, json.dumps(constant), 0.5 * len(words_of(word)) - 0.5)
        for word in world.rooms:
            self._add(word, "ROOM", json.dumps(world.nouns[word]), 0.5 * len(words_of(word)) - 0.5)
        for word, constant in world.names.items():
            self._add(word, NOUN, json.dumps(constant), -2.0)
        for index, pack in enumerate(packs):
            self._add_pack(pack, _redefined(pack, packs[index + 1 :]))
        for words in (*wordings, *(words_of(s.say) for p in packs if not p.bundled for s in p.synonyms)):
            if words in self._entries:  # a courtesy that is given a meaning can no longer be dropped
                self._entries[words] = [entry for entry in self._entries[words] if entry.symbol != COURTESY]
        self._longest = max(map(len, (*self._entries, *self._synonyms)))
        self._known: dict[tuple[Words, bool], list[Rule]] = {}

    def _add(self, say: str, category: str, formula: str | None, weight: float, *place: str | int) -> None:
        feature = f"{category}: {say} = {formula}" if place else ""
        file, line = (str(place[0]), int(place[1])) if place else ("", 0)
        entries = self._entries[words_of(say)]
        if not any((entry.symbol, entry.formula) == (category, formula) for entry in entries):
            entries.append(Rule(category, (), formula, weight, feature, file, line))

    def _add_pack(self, pack: Pack, redefined: set[str]) -> None:
        for word in pack.words:
            self._add(*word)
        for name in pack.templates:
            self._add(name, SPATIAL, json.dumps(name), 0.0)
        for say in pack.courtesies:
            self._add(say, COURTESY, None, -0.3)
        for category, words in (NOUN, pack.nouns), (ADJECTIVE, pack.adjectives):
            for say in words:
                if words_of(say) not in self._own and say not in redefined:
                    self._add(say, category, json.dumps(say.replace(" ", "_")), -0.5)
        for synonym in pack.synonyms:
            new, old = words_of(synonym.say), words_of(synonym.means)
            self._synonyms[new].append(old)
            if len(old) > 1 and not pack.bundled:
                self._short_for[new] = old
            if new in self._own and old not in self._own:  # the world says "couch", the user "sofa"
                self._synonyms[old].append(new)

    @cached_property
    def vocabulary(self) -> list[str]:
        """A synonym for a word that this world lacks is no word here."""
        words = {word for words in self._entries for word in words} | self.literals
        waiting = dict(self._synonyms)
        while live := [new for new, olds in waiting.items() if any(map(words.issuperset, olds))]:
            for new in live:
                words.update(new)
                del waiting[new]
        return sorted(words)

    @cached_property
    def _words(self) -> frozenset[str]:
        return frozenset(self.vocabulary)

    def listing(self) -> dict[str, list[str]]:
        """Every word and phrase, by category."""
        table = defaultdict(list, {"grammar": sorted(self.literals)})
        for words in sorted({*self._entries, *self._synonyms}):
            for symbol in dict.fromkeys(entry.symbol for entry in self.entries(words)):
                table["synonym" if symbol[0] == '"' else symbol].append(" ".join(words))
        return dict(table)

    def definitions(self) -> Iterator[tuple[Words, Rule]]:
        """Each entry that has a meaning of its own."""
        return ((words, x) for words, entries in self._entries.items() for x in entries if x.formula)

    def is_verb(self, word: str) -> bool:
        return any(form[:1] in self._verbs for form in self._forms((word,)))

    def is_worlds_own(self, words: Words) -> bool:
        return words in self._own

    def knows(self, word: str) -> bool:
        forms = (word, *singulars(word), *verb_stems(word, True))
        return word in self._words or bool(self.entries((word,))) or any((x,) in self._starts for x in forms)

    @cached_property
    def _starts(self) -> frozenset[Words]:
        """The words of longer entries that can inflect: a verb's first, a noun's last."""
        phrases = [
            words for words in (*self._entries, *self._synonyms) if len(words) > 1 or words in self._short_for
        ]
        phrases = [words for words in phrases if self._words.issuperset(words)]
        return frozenset(part for words in phrases for part in (words[:1], words[-1:]))

    def spelled_out(self, tokens: Sequence[Token], eagerly: bool = False) -> list[Token]:
        """A word that only stands for several, as "gimme" does, becomes them. A stutter is said once.

        `eagerly` also takes words that have another sense, such as "its", or are drawn out or run together.
        """
        spelled: list[Token] = []
        for token in self._unabridged(tokens) if self._short_for else tokens:
            if words := self._stands_for(token.word, eagerly):
                spelled += [
                    token._replace(word=w, paused=token.paused and not i) for i, w in enumerate(words)
                ]
            elif not (token.word in _STUTTERED and spelled and spelled[-1].word == token.word):
                spelled.append(token)
        return spelled

    def _stands_for(self, word: str, eagerly: bool) -> Words:
        meant = self._synonyms.get((word,), ())
        longer = [words for words in meant if len(words) > 1]
        is_plain = len(meant) > 1 or (word,) in self._entries or word in self.literals
        if len(longer) == 1 and (eagerly or not is_plain):
            return longer[0]
        return self._mistyped_for(word) if eagerly else ()

    def _mistyped_for(self, word: str) -> Words:
        """What a word that is drawn out, or two that are run together, were meant to be."""
        if self.knows(word) or len(word) > _LONGEST_PAIR or is_common(word):
            return ()
        for squeezed in (re.sub(r"(.)\1{2,}", run, word) for run in (r"\1", r"\1\1")):  # "heyyy"
            if self.knows(squeezed):
                return (squeezed,)
        halves = [(word[:cut], word[cut:]) for cut in range(2, len(word) - 1)]
        pairs = [pair for pair in halves if self._words.issuperset(pair)]
        if word.endswith("s") and word[:-1] in self.literals:  # "whichevers"
            pairs.append((word[:-1], "is"))
        return pairs[0] if len(pairs) == 1 else ()

    def _unabridged(self, tokens: Sequence[Token], within: tuple[Words, ...] = ()) -> Iterator[Token]:
        """Put in the words that users' synonyms stand for: those may belong to several rules."""
        start = 0
        while start < len(tokens):
            for end in range(min(start + self._longest, len(tokens)), start, -1):
                said, first = tuple(token.word for token in tokens[start:end]), tokens[start]
                if said not in within and len(within) < _DEEPEST and (meant := self._long_form(said)):
                    put = [Token(word, first.start, tokens[end - 1].end) for word in meant]
                    put[0] = put[0]._replace(paused=first.paused)
                    yield from self._unabridged(put, (*within, said))
                    break
            else:
                yield first
            start = end

    def _long_form(self, said: Words) -> Words | None:
        if said in self._own:
            return None
        forms = [self._short_for.get(said)]
        forms += [
            self._short_for.get((stem, *said[1:]))
            for stem in verb_stems(said[0], False)
            if said[0][-1] != "s"
        ]
        for singular in singulars(said[-1]):
            if old := self._short_for.get((*said[:-1], singular)):
                forms.append(old if old[:1] in self._verbs else (*old[:-1], plural(old[-1])))
        return next((form for form in forms if form and all(map(self.knows, form))), None)

    def matches(self, words: Sequence[str], start: int) -> Iterator[tuple[int, Rule]]:
        """Each entry that begins at a position, with where it ends."""
        perfect = start > 0 and (
            words[start - 1] in _HAVE or (words[start - 1] == "you" and words[start - 2] in _AFTER)
        )
        for end in range(start + 1, min(start + self._longest, len(words)) + 1):
            for entry in self.entries(tuple(words[start:end]), perfect):
                yield end, entry

    def entries(self, words: Words, perfect: bool = False) -> list[Rule]:
        if (words, perfect) not in self._known:
            if len(self._known) > 50_000:
                self._known.clear()
            found = {
                (entry.symbol, entry.formula): entry for entry in reversed([*self._inflected(words, perfect)])
            }
            self._known[words, perfect] = list(found.values())[::-1]
        return self._known[words, perfect]

    def _inflected(self, words: Words, perfect: bool) -> Iterator[Rule]:
        yield from self._plain(words)
        for singular in singulars(words[-1]):
            if len(words) == 1 and singular in self._countable:
                yield Rule(plural_symbol(singular), (), None)
            for entry in self._plain((*words[:-1], singular)):
                if entry.symbol == NOUN:
                    yield Rule(PLURAL, (), entry.formula, entry.weight, entry.feature, entry.file, entry.line)
        if len(words) == 1:
            yield from self._derived(words[0])
        for stem in verb_stems(words[0], perfect):
            for form in self._forms((stem, *words[1:])):
                if form[:1] in self._verbs:
                    yield from self._literal(form)

    def _derived(self, word: str) -> Iterator[Rule]:
        """From a world's own adjectives: "striped" gives "stripes" and "unstriped"."""
        for adjective in self._adjectives.keys() & adjectives_from(word):
            yield Rule(FEATURE, (), json.dumps(self._adjectives[adjective]))
        if word.startswith("un") and (constant := self._adjectives.get(word[2:])):
            yield Rule(ADJECTIVE, (), f"λx.¬{json.dumps(constant)}(x)", -0.5)

    def _forms(self, words: Words) -> list[Words]:
        """The words themselves, and all that they are synonyms for. A world's own noun stays itself."""
        forms = [words]
        for form in forms:
            if form not in self._own:
                forms += [old for old in self._synonyms.get(form, ()) if old not in forms]
            elif form == words:
                forms += [
                    old
                    for old in self._synonyms.get(form, ())
                    if old not in self._entries and old not in forms
                ]
        return forms

    def _plain(self, words: Words) -> Iterator[Rule]:
        for form in self._forms(words):
            yield from self._entries.get(form, ())
            yield from self._literal(form)
        if len(words) == 1 and (number := re.fullmatch(r"([0-9]{1,9})(st|nd|rd|th)?", words[0])):
            yield Rule(ORDINAL if number[2] else NUMBER, (), str(int(number[1])))
        if len(words) == 1 and re.fullmatch(r"[0-9]{1,7}\.[0-9]+", words[0]):
            yield Rule(DECIMAL, (), str(round(100 * float(words[0]))))

    def _literal(self, words: Words) -> Iterator[Rule]:
        if all(word in self.literals for word in words) and (len(words) == 1 or words in self._targets):
            yield Rule(" ".join(map(quoted, words)), (), None)

    @cached_property
    def _targets(self) -> frozenset[Words]:
        return frozenset(old for olds in self._synonyms.values() for old in olds)


def plural_symbol(word: str) -> str:
    """How a rule asks for the plural of one of its words."""
    return quoted(f"{word}+s")


def _redefined(earlier: Pack, later: Sequence[Pack]) -> set[str]:
    """Words that name nothing in this world give way to a later bundled pack's sense: "black", "floor"."""
    packs = [pack for pack in later if pack.bundled]
    adjectives = {word.say for pack in packs for word in pack.words if word.category == ADJECTIVE}
    return adjectives | {
        synonym.say for pack in packs for synonym in pack.synonyms if synonym.means in earlier.nouns
    }
