"""The rules of the grammar that a phrase with a given meaning amounts to."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import TYPE_CHECKING

from wayword.errors import InputError
from wayword.logic import App, Bind, Const, Term, conjuncts, constants, fill, read, show
from wayword.logic.terms import LAMBDA, THE, wording_of
from wayword.parser.chart import Lexeme
from wayword.parser.lattice import SLOT
from wayword.parser.lexicon import ADJECTIVE, NOUN, PLURAL, plural_symbol
from wayword.parser.pack import Phrase, is_slot, slots
from wayword.parser.rules import Rule, quoted
from wayword.parser.tokens import words_of

if TYPE_CHECKING:
    from wayword.parser.reading import Reading

# What `means` can be read as, and what `say` then is. Of equally good readings, all count.
KINDS = {
    "np": "simple",
    "attribute": ADJECTIVE,
    "nominal": NOUN,
    "place": "place",
    "destination": "destination",
    "path": "path",
    "manner": "manner",
    "chain": "action",
    "question": "query",
    "statement": "statement",
}
VERBS = {"move": "motion", "turn": "turning", **dict.fromkeys(["take", "put", "bring"], "handling")}
_BONUS = 2.0  # a user's phrase beats the built-in reading of the same words
_ONCE = read("λa.then(a, $1, λb.skip(b))")
_SLOT = re.compile(r'"\{(\d+)\}"')
_LARGEST = 3_000  # constants in a meaning; phrases that build on each other can double it at each step
SPELLED_OUT, _TO = read("λa.$1(a)"), read("λa.to(a, $1)")
ARTICLES = ("the", "my", "our")
_DO = ("do", "do the", "do a", "do an")
_ADVERBS = ("home", "upstairs", "downstairs", "indoors", "outdoors")


def from_reading(phrase: Phrase, kind: str, reading: Reading, loss: float) -> list[Rule]:
    meaning, symbol = reading.meaning, KINDS[kind]
    if kind == "chain":
        symbol = VERBS.get(first_role(meaning), symbol)
        meaning = _countable(meaning)
    if len(constants(meaning)) > _LARGEST:
        raise InputError(phrase.file, phrase.line, f"the meaning of {phrase.say!r} is too long")
    kinds = _read_slot_kinds(reading)
    template = _template(meaning, phrase.means or "")
    return forms(phrase, symbol, kinds, template, loss) if len(kinds) == len(slots(phrase.say)) else []


def _template(meaning: Term, text: str) -> Term:
    """Slots become $1, $2…, and each noun phrase keeps its words, for replies that must quote it."""
    if isinstance(meaning, App):
        return App(_template(meaning.head, text), tuple(_template(arg, text) for arg in meaning.args))
    if isinstance(meaning, Bind):
        sign = meaning.sign.at(None)
        if sign != LAMBDA and not slots(words := wording_of(meaning, text)):
            sign.wording = words
        return Bind(sign, _template(meaning.body, text))
    slot = isinstance(meaning, Const) and _SLOT.fullmatch(f'"{meaning}"')
    return Const(f"${slot[1]}") if slot else meaning


@dataclass(frozen=True, eq=False)
class _PhraseRule(Rule):
    template: Term | None = None

    @cached_property
    def meaning(self) -> Term | None:
        return self.template


def forms(phrase: Phrase, symbol: str, kinds: Sequence[str], template: Term, loss: float) -> list[Rule]:
    """The phrase as a rule for `symbol` whose slots are of these `kinds`, and its other ways to be said."""
    fillers = iter(kinds)
    parts = tuple(next(fillers) if is_slot(word) else quoted(word) for word in words_of(phrase.say))
    formula = phrase.formula or show(template)
    rule = _PhraseRule(symbol, parts, formula, _BONUS + loss, "", phrase.file, phrase.line, template)
    if symbol == "simple" and not kinds:
        return [rule, *_name_forms(phrase, template, loss)]
    if symbol in ("action", *VERBS.values()) and not kinds:  # "tidying" is also "do the tidying"
        return [rule, *(replace(rule, parts=(*map(quoted, do.split()), *parts), weight=loss) for do in _DO)]
    if symbol != NOUN or kinds:
        return [rule]
    several = (*parts[:-1], plural_symbol(phrase.wording[-1]))
    return [rule, replace(rule, symbol=PLURAL, parts=several, weight=rule.weight + 1)]


def _name_forms(phrase: Phrase, template: Term, loss: float) -> list[Rule]:
    """ "The galley" is also "galley" and "our galley"; and one goes "home", not only "to home"."""
    bare = phrase._replace(say=" ".join(without_first(phrase.say.split(), ARTICLES)))
    rules = []
    if isinstance(template, Bind) and template.sign == THE:
        rules += forms(bare, NOUN, (), Bind(Const(LAMBDA), template.body), loss - _BONUS - 1)
    for symbol in ("path", "destination") if phrase.say in _ADVERBS else ():
        rules += forms(phrase, symbol, (), fill(_TO, [template]), loss - _BONUS)
    return rules


def without_first(words: Sequence[str], leading: Sequence[str]) -> tuple[str, ...]:
    """Less the first word, if it is one of the `leading` ones and more follow."""
    return tuple(words[1:] if len(words) > 1 and words[0] in leading else words)


def _read_slot_kinds(reading: Reading) -> list[str]:
    """What each slot was read as, in order."""
    entries = (
        node.how.entry
        for tree in reading.derivations
        for node in tree.nodes()
        if isinstance(node.how, Lexeme)
    )
    uses = sorted({(int(slot[1]), e.symbol) for e in entries if (slot := _SLOT.fullmatch(e.formula or ""))})
    return ["np" if kind == SLOT else kind for _, kind in uses]


def _countable(action: Term) -> Term:
    """An action with a count of its own is wrapped, so that "twice" can count it again."""
    roles = conjuncts(action.body) if isinstance(action, Bind) else ()
    return fill(_ONCE, [action]) if any(isinstance(x, App) and x.head == "times" for x in roles) else action


def first_role(meaning: Term | None) -> str:
    first = conjuncts(meaning.body)[0] if isinstance(meaning, Bind) else None
    return str(first.head) if isinstance(first, App) else ""
