"""A world as coloured primitives: the one description that every 3D view draws. It needs no PyBullet."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wayword.sim import structure
from wayword.sim.floors import floors
from wayword.sim.geometry import Area, Pose, Vector, centre
from wayword.sim.shapes import (
    Primitive,
    catalogue,
    color_of,
    entry_for,
    loose_model,
    painted,
    primitives,
    scaled,
    shade,
)
from wayword.world import Layout, World

_FLAT = 0.03  # a walkable thing no higher than this lies under the wheels
_ASIDE, _ASIDE_SCALE = 0.19, 0.55  # a higher one stands small in its cell's corner


class Part(NamedTuple):
    primitives: tuple[Primitive, ...]  # in the part's own frame
    pose: Pose | None = None  # None: it moves, and `Simulator.poses` has its pose under the same key


class Label(NamedTuple):
    text: str
    position: Vector
    part: str | None = None  # the part in whose frame the position is; None for a room's name


@dataclass(frozen=True)
class Scene:
    """The keys of parts are `floor`, `walls`, `thing/ID`, `door/ID/X,Y/PIECE` and `robot/LINK`."""

    parts: dict[str, Part]
    labels: tuple[Label, ...]


def describe(world: World, area: Area | None = None) -> Scene:
    """The whole world, or only the floor, walls and furniture of an area, with all that moves."""
    whole = structure.extent(world.grid)
    area = area.overlap(whole) if area else whole
    parts = {
        "floor": Part(tuple(floors(world.grid, area)), Pose()),
        "walls": Part(tuple(_walls(world, area)), Pose()),
        **{f"robot/{link}": Part(primitives(rows)) for link, rows in catalogue()["robot"].items()},
    }
    labels = list(_room_labels(world, area))
    for name, thing in world.things.items():
        key = f"thing/{name}"
        if structure.is_loose(world, name):
            parts[key] = Part(loose_model(thing).primitives)
        elif thing.is_door:
            parts |= _door(world, name)
        elif any(map(area.covers, world.cells(Layout(), name))):
            parts[key] = _standing(world, name)
        if key in parts and entry_for(thing) is None:
            height = max(part.centre[2] + part.size[2] / 2 for part in parts[key].primitives)
            labels.append(Label(thing.kind, (0.0, 0.0, height + 0.15), key))
    return Scene(parts, tuple(labels))


def _walls(world: World, area: Area) -> Iterator[Primitive]:
    color = color_of("wall")
    for pose, (length, width, height) in structure.walls(world.grid, area):
        x, y, _ = pose.position
        size = (length, width) if abs(pose.yaw) < 0.1 else (width, length)
        yield Primitive("box", (x, y, height / 2 - 0.03), (*size, height + 0.06), color)
        yield Primitive("tile", (x, y, height + 0.002), (*size, 0), shade(color_of("navy"), 0.35))


def _standing(world: World, name: str) -> Part:
    pose, model = structure.furniture(world, name)
    if not world.things[name].walkable or model.height <= _FLAT:
        return Part(model.primitives, pose)
    x, y, _ = pose.position
    return Part(scaled(model.primitives, (_ASIDE_SCALE,) * 3), Pose.upright(x - _ASIDE, y + _ASIDE))


def _door(world: World, name: str) -> dict[str, Part]:
    looks = {piece: painted(entry, world.things[name]) for piece, entry in catalogue()["door"].items()}
    parts = {}
    for doorway in structure.doorways(world, name):
        parts[doorway.key(name, "frame")] = Part(looks["frame"], doorway.pose)
        parts |= dict.fromkeys(doorway.leaves(name), Part(looks["leaf" if doorway.hinged else "gate"]))
    return parts


def _room_labels(world: World, area: Area) -> Iterator[Label]:
    """Each on the cell nearest to the room's middle that has bare floor to either side."""
    floor, rooms = area.cut(world.grid.floor), area.cut(world.grid.room_index)
    busy = {cell for name in world.things for cell in world.cells(Layout(), name)}
    busy.update(filter(area.covers, [world.start.cell]))
    bare = floor & ~area.cut(world.grid.mask(busy))
    clutter = np.sum(
        [~np.roll(bare, shift, (0, 1)) for shift in ((0, -1), (0, 0), (0, 1), (-1, -1), (-1, 0), (-1, 1))],
        axis=0,
    )
    for index, room in enumerate(world.grid.rooms):
        ys, xs = np.nonzero(floor & (rooms == index))
        if len(xs):
            best = np.argmin(np.hypot(xs - xs.mean(), ys - ys.mean()) + 3 * clutter[ys, xs])
            yield Label(room.name, (*centre((area.x + int(xs[best]), area.y + int(ys[best]))), 0.02))
