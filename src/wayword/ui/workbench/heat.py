"""Spatial words as degrees over the floor, computed by the predicates that ground them."""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from wayword.grounding.atlas import Atlas, Entity
from wayword.grounding.frames import Refusal
from wayword.grounding.registry import PREDICATES
from wayword.grounding.scene import Scene, constant
from wayword.grounding.speaker import describe
from wayword.grounding.templates import Values
from wayword.logic import App, Bind, LogicError, Term, read
from wayword.robot.reply import Reply
from wayword.sim.geometry import Area
from wayword.world import HEADINGS

_WORDS = {
    "near": ("near",),
    "next to": ("beside",),
    "far from": ("far_from",),
    "in front of": ("side", "front"),
    "behind": ("side", "rear"),
    **{f"{way} of": ("side", way) for way in ("left", "right", *HEADINGS)},
}


class Heat(NamedTuple):
    predicate: str
    arguments: tuple[Entity | str, ...]  # all but the first, which is each cell in turn

    def degrees(self, scene: Scene, area: Area) -> Values:
        ys, xs = np.mgrid[area.y : area.y + area.height, area.x : area.x + area.width]
        denotes = PREDICATES[self.predicate].denotes
        assert denotes
        return np.asarray(denotes(scene, xs.ravel(), ys.ravel(), *self.arguments), float).reshape(xs.shape)

    def caption(self, scene: Scene) -> str:
        named = (describe(scene, it) if isinstance(it, Entity) else str(it) for it in self.arguments)
        return f"{self.predicate}({', '.join(['x', *named])})"


def spatial_words(atlas: Atlas) -> dict[str, tuple[str, ...]]:
    """Each word's predicate and first arguments; the packs' own templates come last."""
    return _WORDS | {word: ("side", word) for word in atlas.templates}


def heat_of_word(atlas: Atlas, word: str, thing: str) -> Heat:
    predicate, *arguments = spatial_words(atlas)[word]
    return Heat(predicate, (*arguments, atlas.things[thing]))


def heat_of_reply(scene: Scene, reply: Reply) -> Heat | None:
    """The first spatial word of the meaning whose landmarks are settled."""
    meant = {name for reference in reply.references for name in reference.names}
    try:
        meaning = read(reply.meaning or "")
    except LogicError:
        return None
    for atom in _spatial_atoms(meaning):
        sorts = PREDICATES[str(atom.head)].argument_types
        arguments = [
            _landmark(scene, term, meant) if sort == "e" else constant(term)
            for term, sort in zip(atom.args[1:], sorts[1:], strict=False)
        ]
        if None not in arguments:
            return Heat(str(atom.head), tuple(it for it in arguments if it is not None))
    return None


def _spatial_atoms(term: Term) -> Iterator[App]:
    if isinstance(term, Bind):
        yield from _spatial_atoms(term.body)
    elif isinstance(term, App):
        if (predicate := PREDICATES.get(str(term.head))) and predicate.form == "field":
            yield term
        for argument in term.args:
            yield from _spatial_atoms(argument)


def _landmark(scene: Scene, phrase: Term, meant: set[str]) -> Entity | None:
    try:
        fitting = list(scene.members(phrase)) if scene.is_closed(phrase) else []
    except Refusal:  # such as "it", which only the dialogue can settle
        return None
    if len(fitting) > 1:
        fitting = [x for x in fitting if x.sort == "thing" and x.thing.id in meant]
    return fitting[0] if len(fitting) == 1 else None
