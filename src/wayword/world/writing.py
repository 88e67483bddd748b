"""Write a world as a file that reads back the same."""

from __future__ import annotations

import math
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path
from string import ascii_letters, digits

import numpy as np
import yaml

from wayword.files import write_text
from wayword.world.grid import HEADINGS, NO_ROOM, Cell, Edge, Grid, Room, ahead
from wayword.world.grid_file import FLOOR, UNKNOWN, WALL
from wayword.world.model import World
from wayword.world.state import Thing, default_traits
from wayword.world.world_file import FORMAT

Entry = dict[str, object]

_LETTERS = ascii_letters + digits
_EAST, _SOUTH = HEADINGS.index("east"), HEADINGS.index("south")


def save_world(world: World, path: Path) -> None:
    write_text(path, world_text(world, path.parent))


def world_text(world: World, folder: Path = Path()) -> str:
    """The file for a world at its start, to be kept in `folder`."""
    grid, start = world.grid, world.start
    packs = [os.path.relpath(pack, folder) if Path(pack).suffix else pack for pack in world.packs]
    origin = grid.origin if any(grid.origin) else None
    head = {"format": FORMAT, "name": world.name, "cell_size": grid.cell_size, "origin": origin}
    robot = {"at": start.cell, "facing": HEADINGS[start.heading], "holding": start.layout.held}
    lines = [
        *(f"{key}: {_flow(value)}" for key, value in {**head, "packs": packs or None}.items() if value),
        *_grid_lines(grid),
        *_listed("things", [_thing(world, thing) for thing in world.things.values()]),
        f"robot: {_flow(robot)}",
    ]
    return "\n".join(lines) + "\n"


def _flow(value: object) -> str:
    """YAML on one line. A YAML library would quote the key `on`, and words such as `no`."""
    if isinstance(value, Mapping):
        pairs = (f"{key}: {_flow(item)}" for key, item in value.items() if item is not None)
        return "{" + ", ".join(pairs) + "}"
    if isinstance(value, list | tuple):
        return "[" + ", ".join(map(_flow, value)) + "]"
    if isinstance(value, str) and not re.fullmatch(r"\w[\w ./-]*", value):
        return yaml.safe_dump(value, default_style='"', allow_unicode=True, width=math.inf).strip()
    return str(value)


def _listed(key: str, entries: Sequence[Entry]) -> list[str]:
    return [f"{key}:", *(f"  - {_flow(entry)}" for entry in entries)] if entries else []


def _thing(world: World, thing: Thing) -> Entry:
    layout = world.start.layout
    holder, cell = world.place(layout, thing.id)
    inside = holder is not None and "container" in world.things[holder].traits
    return {
        "id": thing.id,
        "kind": thing.kind,
        "color": thing.color,
        "tags": thing.tags or None,
        "traits": sorted(thing.traits) if thing.traits != default_traits(thing.kind) else None,
        "in" if inside else "on": holder,
        "at": cell,
        "size": thing.size if thing.size != (1, 1) else None,
        "state": world.door(layout, thing.id) if thing.is_door else None,
        "key": thing.keys[0] if len(thing.keys) == 1 else thing.keys or None,
    }


def _grid_lines(grid: Grid) -> list[str]:
    if grid.edges or grid.thin_walls:
        return _listed("halls", list(_halls(grid))) + _listed("rooms", _rectangles(grid))
    if len(grid.rooms) > len(_LETTERS):
        return _drawing(grid, FLOOR * len(grid.rooms)) + _listed("rooms", _rectangles(grid))
    letters = ""
    for room in grid.rooms:
        letters += next(c for c in room.name + _LETTERS if c in _LETTERS and c not in letters)
    legend = [
        f"  {letter}: {_flow(room.name if room == Room(room.name) else _room(room))}"
        for letter, room in zip(letters, grid.rooms, strict=True)
    ]
    return _drawing(grid, letters) + (["rooms:", *legend] if legend else [])


def _drawing(grid: Grid, letters: str) -> list[str]:
    codes = np.frombuffer((letters + FLOOR).encode(), np.uint8)[grid.room_index]
    codes[~grid.floor] = ord(WALL)
    if grid.unknown is not None:
        codes[grid.unknown] = ord(UNKNOWN)
    return ["map: |", *(f"  {row.tobytes().decode()}" for row in codes)]


def _room(room: Room) -> Entry:
    return {"name": room.name, "color": room.color, "tags": room.tags or None}


def _rectangles(grid: Grid) -> list[Entry]:
    """Each row's runs of one room, joined where the run below is the same."""
    last_row: dict[tuple[int, int, int, int], int] = {}  # by room, left, right and first row
    growing: dict[tuple[int, int, int], int] = {}
    for y, row in enumerate(grid.room_index):
        starts = [0, *(np.flatnonzero(np.diff(row)) + 1).tolist(), grid.width]
        runs = [(int(row[left]), left, stop - 1) for left, stop in pairwise(starts) if row[left] != NO_ROOM]
        growing = {run: growing.get(run, y) for run in runs}
        last_row |= {(*run, top): y for run, top in growing.items()}
    return [
        _room(grid.rooms[room]) | {"from": (left, top), "to": (right, bottom)}
        for (room, left, right, top), bottom in sorted(last_row.items())
    ]


def _halls(grid: Grid) -> Iterator[Entry]:
    def look(cell: Cell, heading: int) -> Edge | None:
        return grid.edges.get((cell, heading), Edge(None, None)) if grid.is_open(cell, heading) else None

    for y, x in np.argwhere(grid.floor).tolist():
        if not grid.exits[y, x].any():
            yield {"from": (x, y), "to": (x, y)}
        for heading in (_EAST, _SOUTH):
            end = (x, y)
            if (edge := look(end, heading)) and edge != look(end, (heading + 2) % 4):
                while look(end, heading) == edge:
                    end = ahead(end, heading)
                yield {"from": (x, y), "to": end, **edge._asdict()}
