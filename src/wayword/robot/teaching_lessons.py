"""From the two sides of a lesson to the entries of a pack."""

from __future__ import annotations

import re
from collections.abc import Sequence
from functools import lru_cache

from wayword.errors import InputError
from wayword.grounding.frames import Refusal, subterms
from wayword.grounding.speaker import listed
from wayword.logic import Const, show
from wayword.logic.terms import LAMBDA
from wayword.parser import Pack, Parser, Phrase, Reading
from wayword.parser.inflection import singulars
from wayword.parser.lexicon import COURTESY, NOUN, PLURAL, Words
from wayword.parser.pack import LONGEST_WORDING, Lesson, Synonym, is_slot, slots, wording_in
from wayword.parser.phrase_rules import without_first
from wayword.parser.tokens import words_of
from wayword.robot.language import Language
from wayword.robot.teaching_frames import frames

_TAUGHT = ""  # the name of the pack that holds a dialogue's lessons; no file can have it
_KINDS = ("clause", "place", "path", "manner")
_A = ("a", "an")
_NAMES = ("{thing}", "{other}", "{third}", "{fourth}")
PLAIN = -1.2  # a phrase that scores less is one only by a stretch
WHOLE_PHRASE = -0.9  # a noun phrase that scores less lacks its article


def lessons_of(language: Language) -> list[Lesson]:
    last = language.packs[-1]
    return [*last.synonyms, *last.phrases] if last.name == _TAUGHT else []


def lessons_about(language: Language, words: Words) -> list[Lesson]:
    """Those that taught these words, or a phrase with slots that begins with them."""

    def is_about(wording: Words) -> bool:
        return words == tuple(filter(None, wording)) or ("" in wording and words == wording[:1])

    return [lesson for lesson in lessons_of(language) if is_about(wording_in(lesson.say))]


def with_lessons(language: Language, lessons: Sequence[Lesson]) -> Language:
    """Another language, since other robots may share this one. A later lesson replaces one of its wording."""
    kept = tuple({wording_in(lesson.say): lesson for lesson in lessons}.values())
    return language if {*kept} == {*lessons_of(language)} else _extended(language, kept)


@lru_cache(maxsize=32)
def _extended(language: Language, lessons: tuple[Lesson, ...]) -> Language:
    pack = Pack(
        _TAUGHT,
        synonyms=tuple(lesson for lesson in lessons if isinstance(lesson, Synonym)),
        phrases=tuple(lesson for lesson in lessons if isinstance(lesson, Phrase)),
    )
    try:
        return language.with_packs((*(p for p in language.packs if p.name != _TAUGHT), pack))
    except InputError as error:
        raise cannot(error.cause) from None


def told(lessons: Sequence[Lesson]) -> str:
    return listed(f'"{lesson.say}" means "{_gloss(lesson)}"' for lesson in lessons)


def _gloss(lesson: Lesson) -> str:
    if isinstance(lesson, Phrase) and lesson.formula:
        return "a command that I carried out" if lesson.formula.startswith(LAMBDA) else "one particular thing"
    return lesson.means or ""


def spelled(words: Sequence[str]) -> str:
    return re.sub(r" (n't|'\w+)", r"\1", " ".join(words))


def cannot(reason: str) -> Refusal:
    stop = "" if reason.endswith("?") else "."
    return Refusal("not_understood", f"I cannot learn that: {reason.rstrip('.')}{stop}")


def score_as(parser: Parser, symbol: str, words: Sequence[str]) -> float:
    readings = _readings(parser, symbol, words)
    return readings[0].score if readings else -float("inf")


def _readings(parser: Parser, symbol: str, words: Sequence[str]) -> list[Reading]:
    text = spelled(words)
    return [r for r in parser.parse_as(symbol, text, list(dict.fromkeys(slots(text)))) if not r.corrections()]


def check_name(language: Language, new: Words) -> None:
    lexicon, said = language.parser.lexicon, spelled(new)
    if len(new) > LONGEST_WORDING:
        raise cannot(f"a new phrase can have at most {LONGEST_WORDING} words")
    if not any(word[0].isalpha() for word in new):
        raise cannot(f'"{said}" has no word in it')
    if lexicon.is_worlds_own(new):
        raise cannot(f'"{said}" is already a word for something in this world')
    if lexicon.negations.issuperset(new):
        raise cannot(f'"{said}" must keep its meaning')


def lessons_for(language: Language, new: Words, old: Words) -> list[Lesson]:
    """A synonym if `old` is a word or lacks its object; else a phrase, with slots where it can have them."""
    parser = language.parser
    new, old = _bare(parser, new, old)
    check_name(language, new)
    if new == old:
        raise cannot("a word cannot be defined by itself")
    new, old = _with_placeholders(new, old)
    if unknown := [word for word in old if not is_slot(word) and not parser.lexicon.knows(word)]:
        raise cannot(f'I do not know the word "{unknown[0]}" either')
    new_slots = list(filter(is_slot, new))
    if sorted(new_slots) != sorted(set(filter(is_slot, old))):
        raise cannot("each slot must stand once in the new phrase, and also in its meaning")
    if new_slots:
        return [_phrase(new, old)]
    if _is_word(parser, old):
        if len(new) == 1 and new[0] in parser.lexicon.literals and not lessons_about(language, new):
            raise cannot(f'"{new[0]}" is a word of my grammar, and must keep its meaning')
        return [Synonym(spelled(new), spelled(old))]
    plain = _phrase(new, old)
    for general in (_generalised(parser, new, old, greedy) for greedy in (True, False)):
        if general and _explains(language, general, new, old):
            return [general]
    return [plain, *_with_object(parser, new, old)]


def _phrase(new: Sequence[str], old: Sequence[str]) -> Phrase:
    return Phrase(spelled(new), spelled(old))


def _bare(parser: Parser, new: Words, old: Words) -> tuple[Words, Words]:
    """Words as a dictionary has them: "to scoot" is "scoot", and "a spanner" or "spanners" is "spanner"."""
    if old[0] == "to" and len(old) > 1 and parser.lexicon.is_verb(old[1]):
        new, old = without_first(new, ["to"]), old[1:]
    is_indefinite = old[0] in _A and len(old) > 1 and (new[0] in _A or len(old) == 2)
    if is_indefinite and score_as(parser, "nominal", old[1:]) > PLAIN:
        return without_first(new, _A), old[1:]
    if _is_a(parser, old, NOUN):
        return without_first(new, _A), old
    if _is_a(parser, old, PLURAL) and (forms := singulars(new[-1])):
        one = next(word for word in singulars(old[-1]) if _is_a(parser, (*old[:-1], word), NOUN))
        added_es = new[-1].endswith(("ches", "shes", "sses", "xes", "ies"))
        return (*new[:-1], forms[-1] if added_es else forms[0]), (*old[:-1], one)
    return new, old


def _is_a(parser: Parser, words: Words, category: str) -> bool:
    return any(entry.symbol == category for entry in parser.lexicon.entries(words))


def _is_word(parser: Parser, words: Words) -> bool:
    """Whether it is one entry of the lexicon, or a verb or preposition that still lacks its object."""
    if len(words) == 1 or any(entry.symbol != COURTESY for entry in parser.lexicon.entries(words)):
        return True
    endings = [(), ("{x}",), ("open", "{x}")]
    alone, with_object, with_clause = (
        max(score_as(parser, kind, words + end) for kind in _KINDS) for end in endings
    )
    return len(words) <= 4 and (with_object > max(alone, PLAIN) or with_clause > PLAIN > alone + 2)


def _with_placeholders(new: Words, old: Words) -> tuple[Words, Words]:
    shared = [
        word for word in dict.fromkeys(new[1:]) if (word,) in frames().lists["placeholders"] and word in old
    ]
    names = dict(zip(shared, (name for name in _NAMES if name not in new), strict=False))
    meant = dict(names)
    if not names and new[-1] == "something" and "it" in old:  # "to shelve something is to put it…"
        names, meant = {"something": _NAMES[0]}, {"it": _NAMES[0]}
    return tuple(names.get(word, word) for word in new), tuple(meant.get(word, word) for word in old)


def _generalised(parser: Parser, new: Words, old: Words, greedy: bool) -> Phrase | None:
    """Put a slot for each noun phrase or number of `new` that its meaning repeats, or calls "it"."""
    say, means, names = list(new), list(old), list(_NAMES)
    start = 0
    while start < len(say) and names:
        last = len(say) if start else len(say) - 1  # a slot cannot be the whole phrase
        for end in sorted(range(start + 1, last + 1), reverse=greedy):
            part = say[start:end]
            if spelling := _repeated(parser, part, means, start):
                name = names.pop(0)
                say[start:end], means = [name], _replaced(means, spelling, name)
                break
        start += 1
    return _phrase(say, means) if any(map(is_slot, say)) and not all(map(is_slot, say)) else None


def _repeated(parser: Parser, part: list[str], means: list[str], position: int) -> list[str] | None:
    """How the meaning refers to this part of the new phrase, if it is a noun phrase or a number."""
    if any(map(is_slot, part)) or part in (["me"], ["you"]):
        return None
    spellings = []
    if score_as(parser, "simple", part) > WHOLE_PHRASE or (
        len(part) == 1 and _is_a(parser, tuple(part), "NUMBER")
    ):
        spellings = [part, ["it"], ["them"]] if part[0] in ("the", "a", "an", "my", "both", "all") else [part]
    elif position and score_as(parser, "nominal", part) > PLAIN:  # "shelve book"
        spellings = [["the", *part]] if position == 1 else []
    return next((words for words in spellings if _replaced(means, words, "") != means), None)


def _replaced(words: list[str], part: list[str], slot: str) -> list[str]:
    return f" {' '.join(words)} ".replace(f" {' '.join(part)} ", f" {slot} ").split()


def _explains(language: Language, phrase: Phrase, new: Words, old: Words) -> bool:
    """Whether, knowing the general phrase, the robot reads the example as the lesson said."""
    try:
        parser = with_lessons(language, [*lessons_of(language), phrase]).parser
    except Refusal:
        return False
    if {"it", "them"} & {*old} - {*words_of(phrase.means or "")}:
        return True
    for symbol in ("sentence", "place", "manner"):
        if meant := _readings(language.parser, symbol, old):
            return any(show(r.meaning) == show(meant[0].meaning) for r in _readings(parser, symbol, new))
    return False


def _with_object(parser: Parser, new: Words, old: Words) -> list[Phrase]:
    """ "Shelve" for "put it on the shelf", or for "put on the shelf", can also take an object."""
    readings = _readings(parser, "chain", old)
    vague = [word for word in old[1:3] if word in ("it", "something")]
    if not readings or not (vague or (Const("it") in subterms(readings[0].meaning) and "it" not in old)):
        return []
    means = _replaced(list(old), vague[:1], _NAMES[0]) if vague else [old[0], _NAMES[0], *old[1:]]
    return [_phrase((*new, _NAMES[0]), means)] if score_as(parser, "chain", means) > PLAIN else []


def reworded(lesson: Lesson, old: Words, written: str) -> Lesson:
    """A meaning that is used as it was said keeps its commas and full stops."""
    return (
        lesson._replace(means=written)
        if isinstance(lesson, Phrase) and lesson.means == spelled(old)
        else lesson
    )
