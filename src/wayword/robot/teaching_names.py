"""Names for one particular thing, or for what was just done.

A name stays with its thing when that is moved, and when "it" has become something else.
"""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from functools import partial, reduce
from typing import NamedTuple

from wayword.grounding.anaphora import resolve
from wayword.grounding.atlas import Entity
from wayword.grounding.draft import Context, Draft, Question, Work
from wayword.grounding.frames import Frame, replaced, term
from wayword.grounding.reference import everyone, refer
from wayword.grounding.revision import frozen
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import describe
from wayword.logic import Bind, Term, constants, read, show
from wayword.logic.terms import SOME, THE
from wayword.parser import Parser, Phrase
from wayword.robot.paraphrase import paraphrase
from wayword.robot.teaching_lessons import cannot


class Unclear(Exception):
    """What is being named fits several things."""

    def __init__(self, question: Question, words: str) -> None:
        self.question, self.words = question, words


class Naming(NamedTuple):
    phrase: Phrase
    description: str


def naming(parser: Parser, context: Context, name: str, least: float) -> Naming | None:
    """A phrase for what the context's text refers to, if it reads well enough as one particular thing."""
    readings = parser.parse_as("simple", context.text)
    if not readings or readings[0].score < least or readings[0].corrections():
        return None
    if not {"every", SOME}.isdisjoint(constants(meaning := readings[0].meaning)[:1]):
        return None
    work = Work(context, Draft(context.start))
    referents = everyone(refer(work, Frame.of(resolve(work, term("λa.where_is(a, $1)", meaning))).args[0]))
    if work.draft.question:
        raise Unclear(work.draft.question, context.text)
    if len(referents) != 1:
        return None
    phrase, _ = _lasting(parser, work.scene, name, referents[0])
    return Naming(phrase, describe(work.scene, referents[0]))


def naming_of_deed(parser: Parser, context: Context, name: str) -> Naming:
    """A phrase for the last command, about the very things that it was about then."""
    if not context.last or not context.last.clauses:
        raise cannot("I have done nothing yet that this could name")
    scene = Scene(context.atlas, context.start)
    definite = [x for x in context.last.referents if isinstance(x.phrase, Bind) and x.phrase.sign == THE]
    clauses = frozen(context.last._replace(referents=tuple(definite)))
    meaning = reduce(partial(term, "λa.then(a, $1, $2)"), clauses)
    for entity in dict.fromkeys(x for x in constants(meaning) if isinstance(x, Entity)):
        meaning = replaced(meaning, entity, _lasting(parser, scene, name, entity)[1])
    if english := paraphrase(parser, meaning):
        return Naming(Phrase(name, english), f'"{english}"')
    return Naming(Phrase(name, None, show(meaning)), "what I just did")


def _lasting(parser: Parser, scene: Scene, name: str, entity: Entity) -> tuple[Phrase, Term]:
    """The first definition that fits the entity alone, wherever things are."""
    for phrase, meaning in _definitions(parser, scene, name, entity):
        if not scene.depends(meaning) and [*scene.members(meaning)] == [entity]:
            return phrase, meaning
    raise cannot(f"I have no lasting way to tell {describe(scene, entity)} from the others")


def _definitions(parser: Parser, scene: Scene, name: str, entity: Entity) -> Iterator[tuple[Phrase, Term]]:
    """In English if possible, since a person may read the pack."""
    own = entity.room.name if entity.sort == "room" else entity.thing.id if entity.sort == "thing" else ""
    own = " ".join(re.split(r"[\W_]+", own.lower())).strip()
    for words in describe(scene, entity), f"the {own}":
        for reading in parser.parse_as("simple", words)[:1]:
            yield Phrase(name, words), reading.meaning
    if own in scene.atlas.names:
        formula = f"ιx.{json.dumps(scene.atlas.names[own], ensure_ascii=False)}(x)"
        yield Phrase(name, None, formula), read(formula)
