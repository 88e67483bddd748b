"""What "on", "in", "near", "open" and their like denote."""

from __future__ import annotations

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wayword.grounding import templates
from wayword.grounding.atlas import YOU, Entity
from wayword.grounding.registry import LAYOUT, POSE, declare
from wayword.grounding.scene import Scene
from wayword.grounding.templates import Box
from wayword.planner.facts import At, In, OnCell
from wayword.planner.formulas import TRUE, Formula, any_of, holds
from wayword.world import HEADINGS
from wayword.world.state import DOOR_STATES

Coordinates = NDArray[np.intp]
Degrees = NDArray[Any]

TURNS = {"front": 0, "right": 1, "rear": 2, "left": 3}


def heading_of(direction: str, viewer: int) -> int:
    return HEADINGS.index(direction) if direction in HEADINGS else (viewer + TURNS[direction]) % 4


def being_at(scene: Scene, place: Entity) -> Formula:
    """The robot is at a room or a walkable thing when on it; at anything else when it faces it."""
    if place.sort == "thing":
        return At(place.thing.id)
    if place.sort == "room":
        return In(scene.atlas.room_region(place.room))
    return TRUE if place.sort in ("robot", "floor") else any_of(map(OnCell, place.cells))


def overlap(scene: Scene, x: Entity, y: Entity) -> bool:
    if x.sort == "room" and y.sort != "room":
        x, y = y, x
    if y.sort != "room":
        return not set(scene.cells(x)).isdisjoint(scene.cells(y))
    if x.sort == "thing" and x.thing.is_door:
        return y.room in scene.world.rooms_of(scene.state.layout, x.thing.id)
    if x.sort == "room":
        return x == y
    return any(scene.world.grid.room_at(cell) == y.room for cell in scene.cells(x))


@declare("at", "<e,e,t>", LAYOUT)
def at(scene: Scene, x: Entity, y: Entity) -> float:
    if x is not YOU:
        return on(scene, x, y) or (x != y and y.sort == "thing" and y.thing.is_door and _touch(scene, x, y))
    cell, heading, layout = scene.state
    if y.sort == "edge":  # one arrives at a hall when it crosses the way, more than when it carries on
        along = (y.heading - heading) % 2 == 0
        ahead = y.cells[0] == cell if y.heading == heading else y.cells[1] == cell
        return 0.0 if cell not in y.cells else 1.0 if not along else 0.7 if ahead else 0.4
    if y.sort == "wall":
        return y.cells[0] == cell and y.heading == heading
    if y.sort == "spot":
        return y.cells[0] == cell
    return (y.sort == "thing" and layout.held == y.thing.id) or holds(
        being_at(scene, y), scene.world, scene.state
    )


@declare("in", "<e,e,t>", LAYOUT)
@declare("on", "<e,e,t>", LAYOUT)
def on(scene: Scene, x: Entity, y: Entity) -> float:
    if x == y or (x.sort == "room" and y.sort != "spot"):
        return 0.0
    if x.sort == "thing":
        place = scene.world.place(scene.state.layout, x.thing.id)
        if y.sort == "floor":
            return place.holder is None and place.cell is not None
        if y.sort == "thing" and not y.thing.walkable:
            return y.thing.id in scene.world.holders(scene.state.layout, x.thing.id)
    if x.sort == y.sort == "edge":
        return 0.0
    return at(scene, x, y) if x is YOU and y.sort == "thing" else overlap(scene, x, y)


def _touch(scene: Scene, x: Entity, y: Entity) -> bool:
    return any(abs(a - c) + abs(b - d) <= 1 for a, b in scene.cells(x) for c, d in scene.cells(y))


@declare("with", "<e,e,t>", LAYOUT)
@declare("of", "<e,e,t>", LAYOUT)
def of(scene: Scene, x: Entity, y: Entity) -> float:
    """The loose link in "the office key", "the table with the mug" and "the hall with the lamp"."""
    if x.sort == "edge" and y.sort == "edge":
        return 1.0 if x == y else 0.6 * (x.heading != y.heading and overlap(scene, x, y))
    if x.sort == "edge":
        line = (*scene.ray(x.cells[0], x.heading), *scene.ray(x.cells[0], x.heading + 2))
        return 1.0 if overlap(scene, x, y) else 0.8 * (y.sort != "room" and scene.cells(y)[0] in line)
    if x.sort == "thing" and x.thing.portable and (doors := _doors_opened_by(scene, x)):
        if any(door == y or (y.sort == "room" and overlap(scene, door, y)) for door in doors):
            return 1.0
        return 0.6 * on(scene, x, y)
    if x == y:
        return x.sort != "thing"
    if x is YOU and y.sort == "thing" and y.thing.portable:
        return scene.state.layout.held == y.thing.id
    return on(scene, x, y) or on(scene, y, x)


def _doors_opened_by(scene: Scene, key: Entity) -> list[Entity]:
    doors = (scene.atlas.things[door] for door in scene.world.doors)
    return [door for door in doors if key.thing.id in door.thing.keys]


@declare("equals", "<e,e,t>")
def equals(scene: Scene, x: Entity, y: Entity) -> bool:
    return x == y


@declare("plural", "<e,t>")
def plural(scene: Scene, x: Entity) -> bool:
    """True of anything: it tells reference that all who fit are meant."""
    return True


@declare("untagged", "<e,t>")
def untagged(scene: Scene, x: Entity) -> bool:
    """ "Plain", where the world has no such word."""
    return x.sort == "thing" and not x.thing.tags


@declare("cell", "<e,n,n,t>")
def cell(scene: Scene, x: Entity, column: int, row: int) -> bool:
    return x.sort == "spot" and x.cells[0] == (column, row)


@declare("held", "<e,t>", LAYOUT)
def held(scene: Scene, x: Entity) -> bool:
    return x.sort == "thing" and scene.state.layout.held == x.thing.id


def _door_state(scene: Scene, x: Entity) -> str | None:
    """A room is as open as the most open of its doors."""
    if x.sort == "room":
        doors = (scene.atlas.things[door] for door in scene.world.doors)
        states = {_door_state(scene, door) for door in doors if overlap(scene, door, x)}
        return next((state for state in DOOR_STATES if state in states), None)
    return scene.world.door(scene.state.layout, x.thing.id) if x.sort == "thing" and x.thing.is_door else None


@declare("opened", "<e,t>", LAYOUT)
def opened(scene: Scene, x: Entity) -> bool:
    return _door_state(scene, x) == "open"


@declare("shut", "<e,t>", LAYOUT)
def shut(scene: Scene, x: Entity) -> bool:
    return _door_state(scene, x) in ("closed", "locked")


@declare("locked", "<e,t>", LAYOUT)
def locked(scene: Scene, x: Entity) -> bool:
    return _door_state(scene, x) == "locked"


@declare("empty", "<e,t>", LAYOUT)
def empty(scene: Scene, x: Entity) -> bool:
    return not any(on(scene, thing, x) for thing in scene.atlas.index.get("thing", ()))


@declare("blocked", "<e,t>", LAYOUT | POSE)
def blocked(scene: Scene, x: Entity) -> bool:
    world, state = scene.world, scene.state
    return not (world.grid.is_open(state.cell, state.heading) and world.is_free(state.layout, state.ahead))


@declare("facing", "<dir,t>", POSE)
def facing(scene: Scene, direction: str) -> bool:
    return heading_of(direction, scene.state.heading) == scene.state.heading


def box(scene: Scene, entity: Entity) -> Box:
    xs, ys = zip(*scene.cells(entity), strict=True)
    return min(xs), min(ys), max(xs), max(ys)


def _graded(scene: Scene, relation: str, xs: Coordinates, ys: Coordinates, landmark: Entity) -> Degrees:
    viewer = scene.state.heading
    return templates.acceptability(relation, xs, ys, box(scene, landmark), viewer, scene.atlas.templates)


@declare("passing", "<e,e,t>", LAYOUT, "field")
@declare("beside", "<e,e,t>", LAYOUT, "field")
def beside(scene: Scene, xs: Coordinates, ys: Coordinates, y: Entity) -> Degrees:
    """Within one cell, not diagonally. Other near cells count a little, for when nothing is so close."""
    x0, y0, x1, y1 = box(scene, y)
    gap = np.maximum(np.maximum(x0 - xs, xs - x1), 0) + np.maximum(np.maximum(y0 - ys, ys - y1), 0)
    return np.where(gap <= 1, 1.0, 0.45 * _graded(scene, "near", xs, ys, y))


@declare("near", "<e,e,t>", LAYOUT, "field")
def near(scene: Scene, xs: Coordinates, ys: Coordinates, y: Entity) -> Degrees:
    return _graded(scene, "near", xs, ys, y)


@declare("far_from", "<e,e,t>", LAYOUT, "field")
def far_from(scene: Scene, xs: Coordinates, ys: Coordinates, y: Entity) -> Degrees:
    return _graded(scene, "far", xs, ys, y)


@declare("between", "<e,e,e,t>", LAYOUT, "field")
def between(scene: Scene, xs: Coordinates, ys: Coordinates, a: Entity, b: Entity) -> Degrees:
    return templates.between(xs, ys, box(scene, a), box(scene, b))


@declare("middle_of", "<e,e,t>", LAYOUT, "field")
def middle_of(scene: Scene, xs: Coordinates, ys: Coordinates, y: Entity) -> Degrees:
    x0, y0, x1, y1 = box(scene, y)
    if y.sort == "edge":
        (x0, y0), (x1, y1) = scene.ray(y.cells[0], y.heading + 2)[-1], scene.ray(y.cells[0], y.heading)[-1]
    off = np.maximum(abs(xs - (x0 + x1) / 2), abs(ys - (y0 + y1) / 2))
    inside = (xs >= x0) & (xs <= x1) & (ys >= y0) & (ys <= y1)
    return np.where(inside, np.clip(1.15 - 0.3 * off, 0, 1), 0)


@declare("side", "<e,dir,e,t>", LAYOUT | POSE, "field")
def side(scene: Scene, xs: Coordinates, ys: Coordinates, direction: str, y: Entity) -> Degrees:
    """The front of a thing is its side towards the robot; the robot's own front is the way it faces."""
    if direction in ("front", "rear"):
        if y is YOU:
            direction = HEADINGS[heading_of(direction, scene.state.heading)]
        else:
            x0, y0, x1, y1 = box(scene, y)
            east, south = scene.state.cell[0] - (x0 + x1) / 2, scene.state.cell[1] - (y0 + y1) / 2
            towards = (1 if east > 0 else 3) if abs(east) > abs(south) else (2 if south > 0 else 0)
            direction = HEADINGS[heading_of(direction, towards)]
    return _graded(scene, direction, xs, ys, y)
