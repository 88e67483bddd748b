"""A name for one particular thing stays with it when it is moved, and when "it" is something else."""

from __future__ import annotations

import json
import re
from collections.abc import Iterator
from typing import NamedTuple

from wayword.grounding.anaphora import resolve
from wayword.grounding.atlas import Entity
from wayword.grounding.draft import Context, Draft, Question, Work
from wayword.grounding.frames import Frame, term
from wayword.grounding.reference import everyone, refer
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import describe
from wayword.logic import Term, constants, read
from wayword.logic.terms import SOME
from wayword.parser import Parser, Phrase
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
    scene, description = work.scene, describe(work.scene, referents[0])
    for phrase, lasting in _definitions(parser, scene, name, referents[0]):
        if not scene.depends(lasting) and [*scene.members(lasting)] == referents:
            return Naming(phrase, description)
    raise cannot(f"I have no lasting way to tell {description} from the others")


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
