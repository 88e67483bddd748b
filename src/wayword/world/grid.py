"""The fixed part of a world: floor, rooms and the edges between cells. x grows east, y south."""

from __future__ import annotations

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
Mask = NDArray[np.bool_]

HEADINGS = ("north", "east", "south", "west")  # a heading is an index into this
AHEAD = ((0, -1), (1, 0), (0, 1), (-1, 0))
NO_ROOM = -1


def ahead(cell: Cell, heading: int) -> Cell:
    dx, dy = AHEAD[heading % 4]
    return cell[0] + dx, cell[1] + dy


def seen_ahead(cells: Mask) -> Mask:
    """From a mask of cells [y, x], the poses [y, x, heading] that have such a cell ahead."""
    poses = np.zeros((*cells.shape, 4), bool)
    poses[1:, :, 0], poses[:, :-1, 1] = cells[:-1], cells[:, 1:]
    poses[:-1, :, 2], poses[:, 1:, 3] = cells[1:], cells[:, :-1]
    return poses


@dataclass(frozen=True)
class Room:
    name: str
    color: str | None = None
    tags: tuple[str, ...] = ()


class Edge(NamedTuple):
    """What a stretch of hall looks like: its floor, and the picture on its walls."""

    floor: str | None
    wall: str | None


@dataclass(frozen=True, eq=False)
class Grid:
    floor: Mask  # [y, x]
    room_index: NDArray[np.int16]  # [y, x]: an index into `rooms`, or NO_ROOM
    rooms: tuple[Room, ...] = ()
    edges: Mapping[tuple[Cell, int], Edge] = field(default_factory=dict)  # by cell and heading, both ways
    thin_walls: frozenset[tuple[Cell, int]] = frozenset()  # closed edges between floor cells, both ways
    unknown: Mask | None = None  # [y, x]: cells that nobody has seen; they are not floor
    cell_size: float = 0.6
    origin: tuple[float, float] = (0.0, 0.0)  # the map's bottom-left corner, in metres with y up

    @classmethod
    def of_floor(cls, floor: Mask, cell_size: float = 0.6) -> Grid:
        return cls(floor, np.full(floor.shape, NO_ROOM, np.int16), cell_size=cell_size)

    @classmethod
    def of_halls(
        cls, cells: Iterable[Cell], edges: Mapping[tuple[Cell, int], Edge], cell_size: float = 0.6
    ) -> Grid:
        """A grid in which only the given edges can be crossed."""
        nodes = set(cells)
        floor = np.zeros((max(y for _, y in nodes) + 1, max(x for x, _ in nodes) + 1), bool)
        for x, y in nodes:
            floor[y, x] = True
        both = {**edges, **{(ahead(cell, h), (h + 2) % 4): edge for (cell, h), edge in edges.items()}}
        closed = {(c, h) for c in nodes for h in range(4) if ahead(c, h) in nodes and (c, h) not in both}
        no_rooms = np.full(floor.shape, NO_ROOM, np.int16)
        return cls(floor, no_rooms, (), both, frozenset(closed), cell_size=cell_size)

    @property
    def width(self) -> int:
        return int(self.floor.shape[1])

    @property
    def height(self) -> int:
        return int(self.floor.shape[0])

    @cached_property
    def exits(self) -> Mask:
        """[y, x, heading]: whether an open edge leads from this floor cell to the one ahead."""
        exits = seen_ahead(self.floor) & self.floor[..., None]
        for (x, y), heading in self.thin_walls:
            exits[y, x, heading] = False
        return exits

    def is_floor(self, cell: Cell) -> bool:
        return 0 <= cell[0] < self.width and 0 <= cell[1] < self.height and bool(self.floor[cell[::-1]])

    def is_open(self, cell: Cell, heading: int) -> bool:
        return bool(self.exits[cell[1], cell[0], heading % 4])

    def room_at(self, cell: Cell) -> Room | None:
        index = self.room_index[cell[1], cell[0]]
        return None if index == NO_ROOM else self.rooms[index]

    def room_mask(self, room: Room) -> Mask:
        mask: Mask = self.room_index == self.rooms.index(room)
        return mask

    def mask(self, cells: Iterable[Cell]) -> Mask:
        mask = np.zeros(self.floor.shape, bool)
        for x, y in cells:
            mask[y, x] = True
        return mask

    def metres(self, cell: Cell) -> tuple[float, float]:
        """The centre of a cell in the map's own frame, where y grows up."""
        x, y = cell[0] + 0.5, self.height - cell[1] - 0.5
        return self.origin[0] + x * self.cell_size, self.origin[1] + y * self.cell_size

    def cell_at(self, x: float, y: float) -> Cell:
        """The cell under a point of the map's own frame."""
        column, row = (x - self.origin[0]) // self.cell_size, (y - self.origin[1]) // self.cell_size
        return int(column), self.height - 1 - int(row)
