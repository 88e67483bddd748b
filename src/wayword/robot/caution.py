"""A prohibition that was not understood is not in force, so the robot checks before it may break one."""

from __future__ import annotations

from collections.abc import Sequence

from wayword.grounding.atlas import YOU, Entity
from wayword.grounding.relations import at, opened
from wayword.grounding.scene import Scene
from wayword.parser import sentences
from wayword.parser.tokens import words_of
from wayword.robot.language import Language
from wayword.world import State


def perhaps_forbidden(language: Language, refused: str) -> tuple[Entity, ...]:
    """What a refused utterance names, if it has a word such as "not"."""
    words = [token.word for sentence in sentences(refused) for token in sentence]
    if {"no", *language.parser.lexicon.negations}.isdisjoint(words):
        return ()
    said, atlas = f" {' '.join(words)} ", language.atlas
    nouns = [constant for noun, constant in atlas.nouns.items() if f" {' '.join(words_of(noun))} " in said]
    return tuple(x for noun in nouns if noun != "room" for x in atlas.index.get(noun, ()))[:100]


def first_met(language: Language, wary_of: Sequence[Entity], trace: Sequence[State]) -> Entity | None:
    """The first of them that a plan newly enters, steps on, takes or opens."""

    def meets(x: Entity, state: State) -> bool:
        scene = Scene(language.atlas, state)
        return bool(opened(scene, x) if x.sort == "thing" and x.thing.is_door else at(scene, YOU, x))

    return next((x for x in wary_of if not meets(x, trace[0]) and any(meets(x, s) for s in trace)), None)
