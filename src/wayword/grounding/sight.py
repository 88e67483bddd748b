"""What is seen along straight lines from the robot: the words of route directions."""

from __future__ import annotations

import numpy as np

from wayword.grounding.atlas import YOU, Entity
from wayword.grounding.registry import LAYOUT, ORIGIN, POSE, declare
from wayword.grounding.relations import TURNS, box, heading_of, overlap, side
from wayword.grounding.scene import Scene
from wayword.world import Cell, ahead


def _is_lengthwise(x: Entity, heading: int) -> bool:
    """Whether it is a stretch of hall that runs this way or the opposite."""
    return x.sort == "edge" and (x.heading - heading) % 2 == 0


def _is_crosswise(x: Entity, heading: int) -> bool:
    return _is_lengthwise(x, heading + 1)


def steps_to(scene: Scene, cell: Cell, heading: int, x: Entity) -> int | None:
    """How far along a line of sight something first is; a hall that runs along it, where it first ends."""
    ray, cells = scene.ray(cell, heading), scene.cells(x)
    if _is_lengthwise(x, heading):
        return max(map(ray.index, cells)) if cells[0] in ray and cells[1] in ray else None
    if x.sort == "room":
        return next((k for k, at in enumerate(ray) if scene.world.grid.room_at(at) == x.room), None)
    return min((ray.index(at) for at in cells if at in ray), default=None)


def in_line(scene: Scene, heading: int, x: Entity) -> float:
    """How plainly something lies that way from the robot."""
    if x.sort == "wall":
        steps = steps_to(scene, scene.state.cell, heading, x) if x.heading == heading % 4 else None
        return 0.0 if steps is None else 1.0 if steps == 0 else 0.3
    if not (steps := steps_to(scene, scene.state.cell, heading, x)):
        return 0.0
    if x.sort != "edge":
        return 1.0 if steps == 1 else 0.9
    if _is_lengthwise(x, heading):
        return 1.0 if steps == 1 else 0.7
    return 0.8 if steps == 1 else 0.6


@declare("lies", "<e,dir,t>", LAYOUT | POSE)
def lies(scene: Scene, x: Entity, direction: str) -> float:
    """Which way something is from the robot: down a hall, or in that part of an open room."""
    straight = in_line(scene, heading_of(direction, scene.state.heading), x)
    if scene.atlas.is_halls or x.sort not in ("thing", "room"):
        return straight
    xs, ys = np.array(scene.cells(x)).T
    degrees = side(scene, xs, ys, direction, YOU)
    return max(straight, 0.89 * float(degrees.mean() if x.sort == "room" else degrees.max()))


@declare("flanks", "<e,dir,dir,t>", LAYOUT | POSE)
def flanks(scene: Scene, x: Entity, one: str, other: str) -> float:
    """ "Walls to your left and right" are two walls: this one, and another like it."""
    first = max(lies(scene, x, one), lies(scene, x, other))
    alike = [y for y in scene.peers(x) if list(y.words)[:2] == list(x.words)[:2]] if first else []
    return min(max((lies(scene, y, way) for y in alike), default=0.0) for way in (one, other))


@declare("seen", "<e,t>", LAYOUT | POSE)
def seen(scene: Scene, x: Entity) -> float:
    """In the robot's room, or underfoot, or down a line of sight: ahead counts more than to a side."""
    if not scene.atlas.is_halls and x.sort == "thing":
        room = scene.world.grid.room_at(scene.state.cell)
        in_this_room = room in scene.world.rooms_of(scene.state.layout, x.thing.id)
        if in_this_room or _clear_line(scene, scene.cells(x)[0]):
            return 1.0
    heading = scene.state.heading
    if x.sort != "wall" and overlap(scene, YOU, x):
        if not _is_lengthwise(x, heading):
            return 1.0
        return 0.9 if in_line(scene, heading, x) else 0.4  # the hall ahead, or the one behind
    aside = max(in_line(scene, heading + 1, x), in_line(scene, heading + 3, x))
    return max(0.9 * in_line(scene, heading, x), 0.7 * aside)


@declare("nearby", "<e,t>", LAYOUT | POSE)
def nearby(scene: Scene, x: Entity) -> float:
    """How likely something is to be what a remark is about: underfoot, in sight, or just on the map."""
    cell, heading, _ = scene.state
    if x.sort in ("robot", "floor") or cell in scene.cells(x):
        return 1.0
    ways = [quarter for quarter in range(4) if steps_to(scene, cell, heading + quarter, x)]
    return 0.7 if 0 in ways else 0.55 if ways else 0.3


@declare("off", "<e,e,t>", LAYOUT)
def off(scene: Scene, x: Entity, y: Entity) -> float:
    """A branch "off" a hall: on a way that leaves it, and best if close."""
    cell, across = scene.cells(x)[0], (y.heading + 1, y.heading + 3) if y.sort == "edge" else range(4)
    steps = [k for way in across if (k := steps_to(scene, cell, way, y)) is not None]
    by_distance = 0.7, 1.0, 0.7, 0.4
    return by_distance[min(*steps, 3)] if steps and x != y else 0.0


def _clear_line(scene: Scene, target: Cell) -> bool:
    (x, y), (u, v) = scene.state.cell, target
    count = max(abs(u - x), abs(v - y)) + 1
    xs, ys = np.rint(np.linspace((x, y), (u, v), count)).astype(int).T
    return not scene.world.grid.rooms and bool(scene.world.grid.floor[ys, xs].all())


@declare("end", "<e,t>", ORIGIN)
def end(scene: Scene, x: Entity) -> float:
    """The end of the way ahead, or less plainly of any straight stretch."""
    if x.sort != "spot":
        return 0.0
    ways = scene.atlas.ways(x.cells[0])
    is_an_end = any((way + 2) % 4 not in ways for way in ways)
    if scene.ray(scene.origin.cell, scene.origin.heading)[-1] == x.cells[0]:
        return 1.0
    return 0.4 if is_an_end else 0.0


@declare("end_of", "<e,e,t>", LAYOUT)
def end_of(scene: Scene, x: Entity, y: Entity) -> float:
    if not overlap(scene, x, y):
        return 0.0
    if y.sort != "edge":  # a room's ends are its short sides
        (x0, y0, x1, y1), (column, row) = box(scene, y), x.cells[0]
        return (x1 - x0 >= y1 - y0 and column in (x0, x1)) or (y1 - y0 >= x1 - x0 and row in (y0, y1))
    way = y.heading if y.cells[1] == x.cells[0] else y.heading + 2
    if not scene.world.grid.is_open(x.cells[0], way):
        return 1.0
    # The hall goes on, but its floor or its pictures may stop here.
    there = ahead(x.cells[0], way)
    onward = [z for z in scene.peers(y) if z.sort == "edge" and {*z.cells} == {x.cells[0], there}]
    return 0.4 if any(z.words != y.words for z in onward) else 0.0


@declare("opens", "<e,dir,t>", ORIGIN)
def opens(scene: Scene, x: Entity, direction: str) -> bool:
    """Whether a way leads off from a spot to that side."""
    way = heading_of(direction, scene.origin.heading if direction in TURNS else 0)
    return x.sort == "spot" and scene.atlas.is_passage(x.cells[0], way)


@declare("opening", "<e,t>", ORIGIN)
def opening(scene: Scene, x: Entity) -> bool:
    return _is_crosswise(x, scene.origin.heading)


def _longer_by(scene: Scene, x: Entity) -> int | None:
    """By how much the stretch that leads to something outruns the one in the opposite direction."""
    cell = scene.origin.cell
    for heading in range(4):
        if steps_to(scene, cell, heading, x) and not _is_crosswise(x, heading):
            return len(scene.ray(cell, heading)) - len(scene.ray(cell, heading + 2))
    return None


@declare("longer", "<e,t>", ORIGIN | LAYOUT)
def longer(scene: Scene, x: Entity) -> float:
    if (lead := _longer_by(scene, x)) is not None:
        return 0.0 if lead < 0 else min(1.0, 0.7 + 0.1 * lead)
    ends = (x.heading, x.heading + 2) if x.sort == "edge" else ()
    return 0.8 if sum(len(scene.ray(x.cells[0], way)) for way in ends) > 5 else 0.0


@declare("shorter", "<e,t>", ORIGIN | LAYOUT)
def shorter(scene: Scene, x: Entity) -> float:
    lead = _longer_by(scene, x)
    return 0.0 if lead is None else 1.0 if lead < 0 else 0.6 if lead <= 1 else 0.0


def _offset(scene: Scene, x: Entity, steps: int, y: Entity) -> float:
    """Whether x is that many cells further than y, in the direction in which the clause set out."""
    cell, heading = scene.cells(x)[0], scene.origin.heading
    ray = scene.ray(cell, heading + 2 if steps > 0 else heading)
    return not _is_lengthwise(y, heading) and len(ray) > abs(steps) and ray[abs(steps)] in scene.cells(y)


@declare("past_by", "<e,n,e,t>", ORIGIN | LAYOUT)
def past_by(scene: Scene, x: Entity, steps: int, y: Entity) -> float:
    return _offset(scene, x, steps, y)


@declare("short_by", "<e,n,e,t>", ORIGIN | LAYOUT)
def short_by(scene: Scene, x: Entity, steps: int, y: Entity) -> float:
    return _offset(scene, x, -steps, y)


@declare("apart", "<e,n,e,t>", LAYOUT)
def apart(scene: Scene, x: Entity, steps: int, y: Entity) -> bool:
    return any(steps_to(scene, scene.cells(y)[0], heading, x) == steps for heading in range(4))


@declare("amid", "<e,e,t>", LAYOUT)
def amid(scene: Scene, x: Entity, y: Entity) -> float:
    """Between this one and another like it."""
    cell = scene.cells(x)[0]
    alike = scene.atlas.index["thing"] if "thing" in y.words else scene.peers(y)
    for heading in range(4):
        if steps := steps_to(scene, cell, heading, y):
            facing = [z for z in alike if y.sort != "edge" or z.words == y.words]
            if others := [n for z in facing if (n := steps_to(scene, cell, heading + 2, z))]:
                return 1 / max(steps, min(others))
    return 0.0


def runs_along(scene: Scene, x: Entity) -> bool:
    """Whether the robot's next step would be on this hall, room or walkable thing."""
    cell, heading, _ = scene.state
    if x.sort == "edge":
        return cell in x.cells and ahead(cell, heading) in x.cells
    return scene.world.grid.is_open(cell, heading) and steps_to(scene, ahead(cell, heading), heading, x) == 0
