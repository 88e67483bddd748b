"""Floors that tell rooms and halls apart, and the pictures on a hall's walls."""

from __future__ import annotations

from collections.abc import Iterator
from itertools import product

import numpy as np

from wayword.sim.geometry import CELL, Area, centre
from wayword.sim.shapes import Color, Primitive, catalogue, color_of, shade
from wayword.sim.structure import THIN_WALL, side_of
from wayword.world import Cell, Grid, ahead

_MOST_PATTERNED = 4_000  # cells; a larger area gets plain colours, in merged boxes
_BARE = (214, 209, 199), "plain"
_HALL_WIDTH = 0.42

# Marks on a square of side 1 about the origin: x, y, width, depth.
_PATTERNS: dict[str, list[tuple[float, float, float, float]]] = {
    "plain": [],
    "tiles": [(-0.25, -0.25, 0.5, 0.5), (0.25, 0.25, 0.5, 0.5)],
    "planks": [(0, -0.375, 1, 0.25), (0, 0.125, 1, 0.25)],
    "dots": [(x, y, 0.16, 0.16) for x, y in product((-0.25, 0.25), repeat=2)],
}


def floors(grid: Grid, area: Area) -> Iterator[Primitive]:
    floor = area.cut(grid.floor)
    patterned = floor.sum() <= _MOST_PATTERNED
    rooms = area.cut(grid.room_index)
    for index in np.unique(rooms[floor]).tolist():
        color, pattern = _BARE
        if index >= 0:
            room = grid.rooms[index]
            color, pattern = _flooring(room.name, index)
            color = shade(color_of(room.color), 0.55) if room.color else color
        for patch in area.merged(floor & (rooms == index)):
            yield Primitive(
                "box", (*patch.centre, -0.03), (patch.width * CELL, patch.height * CELL, 0.056), color
            )
            for cell in patch.cells if patterned else ():
                yield from _marks(*centre(cell), CELL, -0.001, pattern, shade(color, -0.06))
    names = sorted({edge.floor or "" for edge in grid.edges.values()})
    for (cell, heading), edge in grid.edges.items():
        if area.covers(cell):
            if edge.floor and heading in (1, 2):
                yield from _hall(cell, heading, *_flooring(edge.floor, names.index(edge.floor)))
            if edge.wall and heading in (1, 2):
                yield from _pictures(grid, cell, heading, edge.wall)


def _flooring(name: str, index: int) -> tuple[Color, str]:
    known, spare = catalogue()["floors"], catalogue()["spare_floors"]
    color, pattern = next((known[word] for word in name.split() if word in known), spare[index % len(spare)])
    return color_of(name if name not in known else None, color), pattern


def _hall(cell: Cell, heading: int, color: Color, pattern: str) -> Iterator[Primitive]:
    """A runner from one cell's centre to the next one's. Where two cross, the north-south one lies on top."""
    x, y, _ = side_of(cell, heading).position
    length = CELL + _HALL_WIDTH
    size = (length, _HALL_WIDTH) if heading == 1 else (_HALL_WIDTH, length)
    yield Primitive("tile", (x, y, 0.002 * heading - 0.002), (*size, 0), color)
    for spot in (centre(cell), (x, y), centre(ahead(cell, heading))):
        yield from _marks(*spot, CELL / 2, 0.002 * heading - 0.001, pattern, shade(color, 0.3))


def _marks(x: float, y: float, side: float, z: float, pattern: str, color: Color) -> Iterator[Primitive]:
    for east, north, width, depth in _PATTERNS[pattern]:
        yield Primitive(
            "tile", (x + east * side, y + north * side, z), (width * side, depth * side, 0), color
        )


def _pictures(grid: Grid, cell: Cell, heading: int, subject: str) -> Iterator[Primitive]:
    color = color_of(None, catalogue()["pictures"].get(subject, "grey"))
    for side in (heading - 1, heading + 1):
        if not grid.is_open(cell, side):
            spot = side_of(cell, side % 4).point(0, 0, 0.18)
            for width, depth, paint in (
                (0.28, THIN_WALL + 0.01, color_of("white")),
                (0.22, THIN_WALL + 0.02, color),
            ):
                size = (width, depth, width - 0.06) if heading == 1 else (depth, width, width - 0.06)
                yield Primitive("box", spot, size, paint)
