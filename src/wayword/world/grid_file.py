"""The `map`, `rooms` and `halls` of a world file."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import islice

import numpy as np

from wayword import limits
from wayword.documents import Node
from wayword.world.grid import AHEAD, NO_ROOM, Cell, Edge, Grid, Room, ahead
from wayword.world.positions import Fields, read_cell, read_metres, read_position

WALL, FLOOR, UNKNOWN = "#", ".", "?"
CELL_SIZE = 0.6
CELL_SIZES = (0.01, 100.0)
HALL_CELLS = 100_000
ROOMS = 10_000
_PAINTED_CELLS = 16 * limits.MAP_SIDE**2
_MAP_FORM = "expected `map: |` and then its rows, indented"


def read_grid(root: Node, fields: Fields) -> Grid:
    cell_size = fields["cell_size"].number() if "cell_size" in fields else CELL_SIZE
    if not CELL_SIZES[0] <= cell_size <= CELL_SIZES[1]:
        fields["cell_size"].fail("cell_size is from {:g} to {:g} metres".format(*CELL_SIZES))
    if (
        "map" not in fields and "map" in root.entries()
    ):  # without the bar, rows that begin with # are comments
        root.entries()["map"].fail(_MAP_FORM)
    if ("map" in fields) == ("halls" in fields):
        root.fail("a world needs either `map` or `halls`")
    rooms = fields.get("rooms", replace(root, value=""))
    rectangles = rooms.items() if isinstance(rooms.value, list) else []
    legend = {} if isinstance(rooms.value, list) else rooms.entries()
    if legend and "halls" in fields:
        rooms.fail("rooms by letter need a `map`; list them as rectangles instead")
    grid = _read_map(fields["map"], legend) if "map" in fields else _read_halls(fields["halls"])
    origin = read_metres(fields["origin"]) if "origin" in fields else (0.0, 0.0)
    grid = replace(grid, cell_size=cell_size, origin=origin)
    return _with_rectangles(grid, rectangles) if rectangles else grid


def read_adjectives(fields: Fields) -> tuple[str | None, tuple[str, ...]]:
    color = fields["color"].word() if "color" in fields else None
    return color, tuple(tag.word() for tag in listed_words(fields["tags"])) if "tags" in fields else ()


def listed_words(node: Node) -> list[Node]:
    """A list, with or without its brackets: YAML takes `tags: big, old` for one value."""
    if isinstance(node.value, str) and "," in node.value:
        return [replace(node, value=part) for part in node.value.split(",") if part.strip()]
    return node.items()


def check_no_row_is_lost(root: Node, text: str) -> None:
    """A row that is indented less than the first ends the map, and YAML takes it for a comment."""
    drawing = root.entries().get("map")
    if drawing is None or not isinstance(drawing.value, str) or not drawing.value:
        return
    last = drawing.line + drawing.value.rstrip("\n").count("\n") + 1
    lines = filled_lines(text)
    opening = next((line for number, line in lines if number == drawing.line), "")
    number, line = next(((number, line) for number, line in lines if number > last), (0, ""))
    if re.search(r":\s+\|", opening) and re.fullmatch(r" +#\S*[#.]", line):  # a map in quotes loses nothing
        replace(drawing, line=number).fail("this row of the map is indented less than the first")


def filled_lines(text: str) -> Iterator[tuple[int, str]]:
    """The lines that are not blank, numbered from 1 and without trailing spaces, one at a time."""
    number, counted = 1, 0
    for line in re.finditer(r"^.*\S", text, re.MULTILINE):
        number, counted = number + text.count("\n", counted, line.start()), line.start()
        yield number, line[0]


def _read_map(drawing: Node, legend: dict[str, Node]) -> Grid:
    if not isinstance(drawing.value, str) or not drawing.value.strip():
        drawing.fail(_MAP_FORM)
    rows = dict(islice(filled_lines(drawing.value), limits.MAP_SIDE + 1))
    width = max(map(len, rows.values()))
    if max(width, len(rows)) > limits.MAP_SIDE:
        drawing.fail(f"the map is over the limit of {limits.MAP_SIDE:,} cells a side")
    present: set[str] = set()
    for y, (number, row) in enumerate(rows.items()):
        present.update(row)
        if strange := present.difference(WALL, FLOOR, UNKNOWN).difference(legend):
            x = min(map(row.index, strange))
            hint = (
                "`map: |` takes no spaces or comments"
                if row[x].isspace()
                else "a room is given as `k: kitchen`"
            )
            line = replace(drawing, line=drawing.line + number)
            line.fail(f"{row[x]!r} at ({x}, {y}) is not '#', '.' or a letter from `rooms`; {hint}")
        if len(present) > ROOMS:
            drawing.fail(f"over the limit of {ROOMS:,} rooms")
    padded = np.array([row.ljust(width, WALL) for row in rows.values()])
    codes = padded.view(np.uint32).reshape(len(rows), width)
    rooms = _Rooms()
    index_of = np.full(int(codes.max()) + 1, NO_ROOM, np.int16)
    for letter, node in legend.items():
        if len(letter) != 1 or letter == WALL:
            node.fail(f"a room's key is its one character on the map, which {letter!r} cannot be")
        fields = {"name": node} if isinstance(node.value, str) else node.fields(["name"], ["color", "tags"])
        if letter in present:
            index_of[ord(letter)] = rooms.add(fields)
    unknown = codes == ord(UNKNOWN) if UNKNOWN in present and UNKNOWN not in legend else None
    floor = codes != ord(WALL) if unknown is None else (codes != ord(WALL)) & ~unknown
    return Grid(floor, index_of[codes], rooms.all(), unknown=unknown)


class _Rooms:
    """Entries with one name are parts of one room."""

    def __init__(self) -> None:
        self.by_name: dict[str, tuple[int, Room]] = {}

    def add(self, fields: Fields) -> int:
        room = Room(fields["name"].word(), *read_adjectives(fields))
        index, first = self.by_name.setdefault(room.name, (len(self.by_name), room))
        if room not in (first, Room(room.name)):
            fields["name"].fail(f"two different rooms are called {room.name!r}")
        if index >= ROOMS:
            fields["name"].fail(f"over the limit of {ROOMS:,} rooms")
        return index

    def all(self) -> tuple[Room, ...]:
        return tuple(room for _, room in self.by_name.values())


def _with_rectangles(grid: Grid, rectangles: list[Node]) -> Grid:
    """A room is the floor between two opposite corners; a later one covers an earlier one."""
    rooms, room_index, painted = _Rooms(), grid.room_index.copy(), 0
    names: dict[int, Node] = {}
    for node in rectangles:
        fields = node.fields(["name"], ["color", "tags", "from", "to", "from_m", "to_m"])
        first, second = read_position(fields, "from", grid), read_position(fields, "to", grid)
        if first is None or second is None:
            node.fail("a room needs two corners: `from` and `to` in cells, or `from_m` and `to_m` in metres")
        columns, rows = (
            slice(max(min(ends), 0), max(max(ends) + 1, 0)) for ends in zip(first, second, strict=True)
        )
        painted += grid.floor[rows, columns].size
        if painted > _PAINTED_CELLS:
            node.fail(f"the rooms' rectangles add up to over the limit of {_PAINTED_CELLS:,} cells")
        room_index[rows, columns] = index = rooms.add(fields)
        names[index] = fields["name"]
    room_index[~grid.floor] = NO_ROOM
    has_floor = np.zeros(len(rooms.by_name) + 1, bool)
    has_floor[room_index] = True
    for index, name in names.items():
        if not has_floor[index]:
            name.fail(f"{name.word()!r} has no floor: it is in a wall, off the map or under later rooms")
    return replace(grid, room_index=room_index, rooms=rooms.all())


def _read_halls(halls: Node) -> Grid:
    cells: list[Cell] = []
    edges: dict[tuple[Cell, int], Edge] = {}
    for hall in halls.items():
        fields = hall.fields(["from", "to"], ["floor", "wall"])
        cell, end = read_cell(fields["from"]), read_cell(fields["to"])
        if not all(0 <= value < limits.MAP_SIDE for value in (*cell, *end)):
            hall.fail(f"a hall must lie within the limit of {limits.MAP_SIDE:,} cells a side")
        way = (int(np.sign(end[0] - cell[0])), int(np.sign(end[1] - cell[1])))
        if all(way):
            hall.fail(f"a hall runs along one row or column, which {cell} to {end} does not")
        look = Edge(*(fields[key].word() if key in fields else None for key in ("floor", "wall")))
        cells.append(cell)
        while cell != end:
            heading = AHEAD.index(way)
            edges.pop((ahead(cell, heading), (heading + 2) % 4), None)  # the later hall wins, both ways
            edges[cell, heading] = look
            cells.append(cell := ahead(cell, heading))
        if len(cells) > HALL_CELLS:
            hall.fail(f"over the limit of {HALL_CELLS:,} cells of halls")
    if not cells:
        halls.fail("there are no halls")
    return Grid.of_halls(cells, edges)
