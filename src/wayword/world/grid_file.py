"""The `map`, `rooms` and `halls` of a world file."""

from __future__ import annotations

import numpy as np

from wayword import limits
from wayword.documents import Node
from wayword.errors import InputError
from wayword.world.grid import AHEAD, NO_ROOM, Cell, Edge, Grid, Room, ahead

WALL, FLOOR, UNKNOWN = "#", ".", "?"


def read_cell(node: Node) -> Cell:
    if len(node.items()) != 2:
        node.fail("expected two numbers, as in [3, 5]")
    x, y = node.items()
    return x.integer(), y.integer()


def read_adjectives(fields: dict[str, Node]) -> tuple[str | None, tuple[str, ...]]:
    color = fields["color"].word() if "color" in fields else None
    return color, tuple(tag.word() for tag in fields["tags"].items()) if "tags" in fields else ()


def read_map(drawing: Node, legend: dict[str, Node], cell_size: float) -> Grid:
    drawing.text()
    lines = [row.rstrip() for row in str(drawing.value).split("\n")]
    numbers = [drawing.line + 1 + index for index, row in enumerate(lines) if row]
    rows = [row for row in lines if row]
    width = max(map(len, rows))
    if max(width, len(rows)) > limits.MAP_SIDE:
        drawing.fail(f"the map is {width} × {len(rows)}, over the limit of {limits.MAP_SIDE:,} cells a side")
    codes = np.array([row.ljust(width, WALL) for row in rows]).view(np.uint32).reshape(len(rows), width)
    present = {chr(code) for code in np.flatnonzero(np.bincount(codes.ravel()))}
    for letter in sorted(present - {WALL, FLOOR, UNKNOWN, *legend}):
        y = next(y for y, row in enumerate(rows) if letter in row)
        cause = f"{letter!r} at ({rows[y].index(letter)}, {y}) is not '#', '.' or a letter from `rooms`"
        raise InputError(drawing.source, numbers[y], cause)
    rooms: dict[str, Room] = {}
    index_of = np.full(int(codes.max()) + 1, NO_ROOM, np.int16)
    for letter, node in legend.items():
        if letter in (WALL, FLOOR) or letter not in present:
            node.fail(f"{letter!r} is not a room's letter on the map")
        room = _room(node)
        if rooms.setdefault(room.name, room) != room:
            node.fail(f"two different rooms are called {room.name!r}")
        index_of[ord(letter)] = list(rooms).index(room.name)
    unknown = codes == ord(UNKNOWN) if UNKNOWN in present - set(legend) else None
    floor = codes != ord(WALL) if unknown is None else (codes != ord(WALL)) & ~unknown
    return Grid(floor, index_of[codes], tuple(rooms.values()), unknown=unknown, cell_size=cell_size)


def _room(node: Node) -> Room:
    if isinstance(node.value, str):
        return Room(node.word())
    fields = node.fields(["name"], ["color", "tags"])
    return Room(fields["name"].word(), *read_adjectives(fields))


def read_halls(halls: Node, cell_size: float) -> Grid:
    edges: dict[tuple[Cell, int], Edge] = {}
    for hall in halls.items():
        fields = hall.fields(["from", "to"], ["floor", "wall"])
        cell, end = read_cell(fields["from"]), read_cell(fields["to"])
        if not all(0 <= value < limits.MAP_SIDE for value in (*cell, *end)):
            hall.fail(f"a hall must lie within the limit of {limits.MAP_SIDE:,} cells a side")
        way = (int(np.sign(end[0] - cell[0])), int(np.sign(end[1] - cell[1])))
        if way not in AHEAD:
            hall.fail(f"a hall runs along one row or column, which {cell} to {end} does not")
        look = Edge(*(fields[key].word() if key in fields else None for key in ("floor", "wall")))
        while cell != end:
            edges[cell, AHEAD.index(way)] = look
            cell = ahead(cell, AHEAD.index(way))
    if not edges:
        halls.fail("there are no halls")
    return Grid.of_halls([c for cell, h in edges for c in (cell, ahead(cell, h))], edges, cell_size)
