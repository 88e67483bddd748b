"""Where the walls, furniture and doors of a world stand, for the physics and for every view of it."""

from __future__ import annotations

import math
from typing import NamedTuple

import numpy as np

from wayword.sim.geometry import CELL, Area, Pose, Vector, centre, yaw_of
from wayword.sim.shapes import Model, standing_model
from wayword.world import AHEAD, Cell, Grid, Layout, World, ahead

WALL_HEIGHT = 0.32  # cut low, so that a camera sees over it
THIN_WALL = 0.03
HINGE = 0.272  # from the middle of a doorway


class Block(NamedTuple):
    pose: Pose  # of the middle of its underside
    size: Vector


class Doorway(NamedTuple):
    """One cell of a door. Its x runs across the way through."""

    cell: Cell
    pose: Pose
    hinged: bool  # two leaves that fold against the sides; with no sides, a gate that sinks into the floor

    def key(self, door: str, piece: str) -> str:
        return f"door/{door}/{self.cell[0]},{self.cell[1]}/{piece}"

    def leaves(self, door: str) -> list[str]:
        return [self.key(door, piece) for piece in (("left", "right") if self.hinged else ("gate",))]


def is_loose(world: World, name: str) -> bool:
    """Whether it is a free body: it is portable, or stands on another thing."""
    return world.things[name].portable or world.places[name].holder is not None


def extent(grid: Grid) -> Area:
    """The map, with a wall beyond each edge that its floor runs up to."""
    left, top = int(grid.floor[:, 0].any()), int(grid.floor[0].any())
    right, bottom = int(grid.floor[:, -1].any()), int(grid.floor[-1].any())
    return Area(-left, -top, left + grid.width + right, top + grid.height + bottom)


def walls(grid: Grid, area: Area) -> list[Block]:
    """The walls of an area that touch a floor, merged into few boxes."""
    floor = area.grown(1).cut(grid.floor)
    near = np.lib.stride_tricks.sliding_window_view(floor, (3, 3)).any(axis=(2, 3))
    blocks = [
        Block(Pose.upright(*wall.centre), (wall.width * CELL, wall.height * CELL, WALL_HEIGHT))
        for wall in area.merged(near & ~floor[1:-1, 1:-1])
    ]
    for cell, heading in sorted(grid.thin_walls):
        if heading in (1, 2) and area.covers(cell):
            blocks.append(Block(side_of(cell, heading), (THIN_WALL, CELL, WALL_HEIGHT)))
    return blocks


def side_of(cell: Cell, heading: int) -> Pose:
    """The middle of one side of a cell, looking out."""
    (x, y), (east, south) = centre(cell), AHEAD[heading]
    return Pose.upright(x + east * CELL / 2, y - south * CELL / 2, 0, yaw_of(heading))


def doorways(world: World, door: str) -> list[Doorway]:
    cells, grid = world.cells(Layout(), door), world.grid
    width, height = world.things[door].size
    found = []
    for cell in cells:
        east_west, north_south = (sum(not grid.is_open(cell, h) for h in sides) for sides in ((1, 3), (0, 2)))
        along_x = width > height if width != height else east_west >= north_south
        hinged = (east_west if along_x else north_south) == 2
        found.append(Doorway(cell, Pose.upright(*centre(cell), 0, 0 if along_x else math.pi / 2), hinged))
    return found


def furniture(world: World, name: str) -> tuple[Pose, Model]:
    """A thing that stands on the floor, turned with its back to a wall or its front to a table."""
    thing = world.things[name]
    area = Area(*world.cells(Layout(), name)[0], *thing.size)
    rim = [(area.x, area.y), (area.x + area.width - 1, area.y + area.height - 1)]

    def suits(back: int) -> tuple[bool, int]:
        behind, before = rim[back in (1, 2)], rim[back in (0, 3)]
        lengthwise = area.width == area.height or (area.width > area.height) == (back in (0, 2))
        faced = world.standing.get(ahead(before, back + 2))
        at_table = thing.kind == "chair" and faced is not None and world.things[faced].holds_things
        open_ahead = world.grid.is_open(before, back + 2) and faced is None
        open_behind = world.grid.is_open(behind, back)
        return lengthwise != (thing.kind == "bed"), 3 * at_table + open_ahead - open_behind

    back = max((0, 3, 1, 2), key=suits)
    cells = thing.size if back in (0, 2) else (area.height, area.width)
    return Pose.upright(*area.centre, 0, yaw_of(back) - math.pi / 2), standing_model(thing, cells)
