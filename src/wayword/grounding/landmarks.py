"""Loose readings of a description among halls: that it is about what is near, and which words it uses.

These let a description count for something when its parse is not quite what the speaker meant.
"""

from __future__ import annotations

from collections.abc import Iterator

from wayword.grounding.frames import term
from wayword.grounding.registry import POSE
from wayword.grounding.scene import Scene
from wayword.logic import App, Bind, Term, call, conjuncts
from wayword.logic.terms import AND, NOT, OR
from wayword.world import Cell

Landmark = frozenset[str]  # words of which any one will do

_SHAPES = ("dead_end", "corner", "t_junction", "crossroads")
_VAGUE = ("thing", "portable", "floor")


def anchored(scene: Scene, condition: Term) -> Term:
    """ "The intersection has a lamp" is true of the map wherever one stands, but is said of what is near."""
    if not scene.atlas.is_halls:
        return condition
    parts = [_anchored(scene, part) for part in conjuncts(condition)]
    return call(AND, *parts) if len(parts) > 1 else parts[0]


def _anchored(scene: Scene, part: Term) -> Term:
    if not isinstance(part, App) or scene.depends(part) & POSE:
        return part
    if part.head == "is":
        return term("is($1, λx.$2(x) ∧ nearby(x))", *part.args)
    return term("is($1, λx.nearby(x))", *part.args) if part.head == "present" else part


def landmarks_in(scene: Scene, whole: Term) -> Iterator[Landmark]:
    """The floors, pictures, furniture and shapes of junction that a term says are there."""
    if isinstance(whole, Bind):
        yield from landmarks_in(scene, whole.body)
    elif isinstance(whole, App) and whole.head in (OR, "or"):
        if words := [word for part in whole.args for mark in landmarks_in(scene, part) for word in mark]:
            yield frozenset(words)
    elif isinstance(whole, App):
        if whole.head not in (NOT, "none"):
            for part in (whole.head, *whole.args):
                yield from landmarks_in(scene, part)
    elif whole in _vocabulary(scene):
        yield frozenset([str(whole)])


def _vocabulary(scene: Scene) -> frozenset[str]:
    atlas = scene.atlas
    return scene.kept(
        "landmark words", lambda: frozenset([*atlas.index, *atlas.adjectives.values(), *_SHAPES]) - {*_VAGUE}
    )


def words_at(scene: Scene, cell: Cell) -> frozenset[str]:
    def gather() -> frozenset[str]:
        there = [x for x in scene.everything() if x.sort != "room" and cell in scene.cells(x)]
        return frozenset(word for x in (*there, scene.atlas.spot(cell)) for word in x.words)

    return scene.kept(("words at", cell, scene.state.layout), gather)


def words_in_sight(scene: Scene, cell: Cell) -> frozenset[str]:
    def gather() -> frozenset[str]:
        return frozenset().union(*(words_at(scene, at) for way in range(4) for at in scene.ray(cell, way)))

    return scene.kept(("words in sight", cell, scene.state.layout), gather)
