"""Words that choose among the candidates: "nearest", "leftmost", "middle", "second"."""

from __future__ import annotations

import math
from collections.abc import Callable, Iterable

import numpy as np

from wayword.grounding.atlas import YOU, Entity, Extension
from wayword.grounding.registry import LAYOUT, ORIGIN, POSE, declare
from wayword.grounding.relations import heading_of, overlap
from wayword.grounding.scene import Scene
from wayword.grounding.sight import steps_to
from wayword.planner.flood import FAR, flood
from wayword.world import AHEAD


def _least(candidates: Iterable[Entity], measure: Callable[[Entity], float]) -> list[Entity]:
    values = {x: measure(x) for x in candidates}
    least = min(values.values(), default=0)
    return [x for x, value in values.items() if value <= least + 1e-9]


def distance(scene: Scene, x: Entity, y: Entity) -> float:
    """From the robot, by the way round the walls; between other things, as the crow flies."""
    cells = np.array(scene.cells(x))
    if y is YOU and (walked := _walked(scene)[cells[:, 1], cells[:, 0]].min()) < FAR:
        return float(walked)
    others = np.array(scene.cells(y))
    gaps = np.maximum(np.maximum(others.min(axis=0) - cells, cells - others.max(axis=0)), 0)
    return float(np.hypot(*gaps.T).min()) + FAR * (y is YOU)


def _walked(scene: Scene) -> np.ndarray:
    grid, (x, y) = scene.world.grid, scene.state.cell
    if scene.atlas.memo.get("walked from") != (x, y):
        seeds = np.arange(4) + (y * grid.width + x) * 4
        costs = flood(grid.exits.astype(np.uint8).ravel(), grid.width, seeds, np.zeros(4, np.int32))
        scene.atlas.memo.update(
            {"walked from": (x, y), "walked": costs.reshape(grid.exits.shape).min(axis=2)}
        )
    walked: np.ndarray = scene.atlas.memo["walked"]
    return walked


def _others(scene: Scene, candidates: Extension, y: Entity) -> list[Entity]:
    """The nearest room is not the one that the robot is in."""
    inside = [x for x in candidates if x.sort == "room" and y is YOU and overlap(scene, y, x)]
    return [x for x in candidates if x != y and x not in inside] or inside


@declare("nearest", "<e,e,t>", LAYOUT, "select")
def nearest(scene: Scene, candidates: Extension, y: Entity) -> list[Entity]:
    return _least(_others(scene, candidates, y), lambda x: distance(scene, x, y))


@declare("farthest", "<e,e,t>", LAYOUT, "select")
def farthest(scene: Scene, candidates: Extension, y: Entity) -> list[Entity]:
    return _least(_others(scene, candidates, y), lambda x: -distance(scene, x, y))


@declare("nearer", "<e,e,e,t>", LAYOUT)
def nearer(scene: Scene, x: Entity, y: Entity, other: Entity) -> bool:
    return distance(scene, x, y) < distance(scene, other, y)


def _reach(scene: Scene, x: Entity, direction: str) -> float:
    """How far something's middle lies in a direction."""
    return float(np.dot(np.mean(scene.cells(x), axis=0), AHEAD[heading_of(direction, scene.state.heading)]))


def _local(scene: Scene, candidates: Extension) -> list[Entity]:
    """Left and right are judged among what is in the robot's room, if there is a choice there."""
    room = scene.world.grid.room_at(scene.state.cell)
    near = [
        x for x in candidates if room and x.sort == "thing" and overlap(scene, x, scene.atlas.rooms[room])
    ]
    return near if len(near) > 1 else list(candidates)


@declare("extreme", "<e,dir,t>", LAYOUT | POSE, "select")
def extreme(scene: Scene, candidates: Extension, direction: str) -> list[Entity]:
    if any(x.sort in ("edge", "wall") for x in candidates):
        way = heading_of(direction, scene.state.heading)
        halls = [x for x in candidates if x.sort == "edge" and steps_to(scene, scene.state.cell, way, x) == 1]
        return [x for x in halls if (x.heading - way) % 2 == 0] + [
            x for x in candidates if x.sort == "wall" and x.heading == way
        ]
    viewed = _local(scene, candidates) if direction in ("left", "right") else candidates
    return _least(viewed, lambda x: -_reach(scene, x, direction))


@declare("cornermost", "<e,dir,dir,t>", LAYOUT, "select")
def cornermost(scene: Scene, candidates: Extension, one: str, other: str) -> list[Entity]:
    return _least(candidates, lambda x: -_reach(scene, x, one) - _reach(scene, x, other))


@declare("middle", "<e,t>", LAYOUT | POSE, "select")
def middle(scene: Scene, candidates: Extension) -> list[Entity]:
    centres = {x: np.mean(scene.cells(x), axis=0) for x in _local(scene, candidates)}
    return _least(centres, lambda x: sum(math.dist(centres[x], other) for other in centres.values()))


def _in_order(scene: Scene, candidates: Extension) -> list[list[Entity]]:
    """As they come along the way ahead, or beside it; failing that, by distance."""
    cell, heading, _ = scene.origin
    ray, found = scene.ray(cell, heading), dict[float, list[Entity]]()
    for x in candidates:
        steps = steps_to(scene, cell, heading, x)
        if steps is None and x.sort == "thing" and x.thing.is_door:
            (u, v), *_ = scene.cells(x)
            steps = next((k for k, (a, b) in enumerate(ray) if abs(a - u) + abs(b - v) == 1), None)
        if steps and (x.sort != "edge" or (x.heading - heading) % 2):
            found.setdefault(steps, []).append(x)
    if not scene.atlas.is_halls and not any(x.sort == "thing" and x.thing.is_door for x in candidates):
        start = Scene(scene.atlas, scene.origin)
        solid = [x for x in _local(scene, candidates) if x.sort in ("thing", "room")]
        solid = _others(start, dict.fromkeys(solid, 1.0), YOU)
        found = {} if solid else found
        for x in solid:
            found.setdefault(distance(start, x, YOU), []).append(x)
    return [found[key] for key in sorted(found)]


@declare("nth", "<e,n,t>", LAYOUT | ORIGIN, "select")
def nth(scene: Scene, candidates: Extension, number: int) -> list[Entity]:
    return [x for group in _in_order(scene, candidates)[number - 1 : number] for x in group]


@declare("last", "<e,t>", LAYOUT | ORIGIN, "select")
def last(scene: Scene, candidates: Extension) -> list[Entity]:
    return [x for group in _in_order(scene, candidates)[-1:] for x in group]


@declare("penultimate", "<e,t>", LAYOUT | ORIGIN, "select")
def penultimate(scene: Scene, candidates: Extension) -> list[Entity]:
    return [x for group in _in_order(scene, candidates)[-2:-1] for x in group]


@declare("nth_from", "<e,n,dir,t>", LAYOUT | POSE, "select")
def nth_from(scene: Scene, candidates: Extension, number: int, direction: str) -> list[Entity]:
    reaches = {x: _reach(scene, x, direction) for x in _local(scene, candidates)}
    wanted = sorted(set(reaches.values()), reverse=True)[number - 1 : number]
    return [x for x, reach in reaches.items() if reach in wanted]


@declare("on_side", "<e,dir,t>", LAYOUT | ORIGIN)
def on_side(scene: Scene, x: Entity, direction: str) -> bool:
    """On that side of the way ahead, as in "the second door on the left"."""
    offset = np.subtract(np.mean(scene.cells(x), axis=0), scene.origin.cell)
    return bool(np.dot(offset, AHEAD[heading_of(direction, scene.origin.heading)]) > 0)
