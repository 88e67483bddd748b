"""Test a relation between two large sets, as in "a mug next to a book", without trying every pair."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Callable
from typing import TYPE_CHECKING, Any

import numpy as np

from wayword.grounding.atlas import Entity, Extension
from wayword.grounding.registry import PREDICATES
from wayword.logic import App, Bind, Term, Var

if TYPE_CHECKING:
    from wayword.grounding.scene import Scene

Test = Callable[[Entity], float]
Relation = Callable[..., Any]

_CROWD = 20  # with fewer candidates, a test of each pair is as quick
_TOUCHING = ("at", "on", "in", "with", "of")  # true only of what overlaps, doors and keys aside


def crowd_test(scene: Scene, part: Term, candidates: Extension) -> Test | None:
    """For a conjunct such as `beside(x, εy.book(y))`; None if it is of another kind, or there is no crowd."""
    if len(candidates) < _CROWD or scene.atlas.is_halls or not isinstance(part, App) or len(part.args) < 2:
        return None
    subject, *middle, phrase = part.args
    predicate = PREDICATES.get(str(part.head))
    if subject != Var(0) or not isinstance(phrase, Bind) or not scene.is_closed(phrase):
        return None
    if not predicate or not (relation := predicate.denotes):
        return None
    if predicate.form == "field" and predicate.argument_types[1:] in (("e",), ("dir", "e")):
        return _by_arrays(scene, relation, [str(way) for way in middle], candidates, scene.members(phrase))
    return _by_place(scene, relation, scene.members(phrase)) if part.head in _TOUCHING else None


def _by_arrays(
    scene: Scene, field: Relation, ways: list[str], candidates: Extension, landmarks: Extension
) -> Test:
    number = {x: index for index, x in enumerate(candidates)}
    owners, xs, ys = np.array([(number[x], *cell) for x in candidates for cell in scene.expanse(x)]).T
    best, degrees = np.zeros(len(owners)), np.zeros(len(number))
    for y, degree in landmarks.items():
        best = np.maximum(best, degree * field(scene, xs, ys, *ways, y) * (owners != number.get(y, -1)))
    np.maximum.at(degrees, owners, best)
    return lambda x: float(degrees[number[x]])


def _by_place(scene: Scene, relation: Relation, landmarks: Extension) -> Test:
    filed: dict[object, list[Entity]] = defaultdict(list)
    for y in landmarks:
        for address in _addresses(scene, y):
            filed[address].append(y)

    def test(x: Entity) -> float:
        own = _addresses(scene, x)
        near = landmarks if None in own else [y for address in (*own, None) for y in filed.get(address, ())]
        return max((landmarks[y] * float(relation(scene, x, y)) for y in near), default=0.0)

    return test


def _addresses(scene: Scene, x: Entity) -> set[object]:
    """Its rooms, or its cells where there are none. None stands for anywhere."""
    if x.sort == "room":
        return {x.room}
    if x.sort != "thing" or x.thing.is_door or x.thing.id in _keys(scene):
        return {None}
    return {scene.world.grid.room_at(cell) or cell for cell in scene.cells(x)}


def _keys(scene: Scene) -> frozenset[str]:
    world = scene.world
    return scene.kept(
        "keys", lambda: frozenset(key for door in world.doors for key in world.things[door].keys)
    )
