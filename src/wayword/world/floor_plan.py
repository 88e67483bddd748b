"""Random floor plans: rooms cut from a rectangle, and doorways that join them all."""

from __future__ import annotations

import heapq
from collections import defaultdict
from random import Random
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wayword.world.grid import NO_ROOM, Cell

SMALLEST_SIDE = 3
_LOOPS = 0.3  # the chance of a doorway between neighbours that are already joined


class Box(NamedTuple):
    x: int
    y: int
    width: int
    height: int

    def cells(self, margin: int = 0) -> tuple[slice, slice]:
        """As an index into a [y, x] array."""
        rows = slice(self.y - margin, self.y + self.height + margin)
        return rows, slice(self.x - margin, self.x + self.width + margin)


class Doorway(NamedTuple):
    cell: Cell
    near: int  # the rooms on its two sides; the robot reaches this one first
    far: int


def cut_rooms(width: int, height: int, count: int, random: Random) -> list[Box]:
    """Split the largest room until there are enough, or none can be split."""
    large = [(0, Box(1, 1, width - 2, height - 2))]
    small: list[Box] = []
    while large and len(large) + len(small) < count:
        _, room = heapq.heappop(large)
        side = max(room.width, room.height)
        if side <= 2 * SMALLEST_SIDE:
            small.append(room)
            continue
        least = max(SMALLEST_SIDE, side // 3)
        cut = random.randint(least, side - 1 - least)
        if room.width >= room.height:
            parts = room._replace(width=cut), room._replace(x=room.x + cut + 1, width=side - cut - 1)
        else:
            parts = room._replace(height=cut), room._replace(y=room.y + cut + 1, height=side - cut - 1)
        for part in parts:
            heapq.heappush(large, (-part.width * part.height, part))
    return sorted(small + [room for _, room in large])


def join_rooms(
    room_index: NDArray[np.int16], first: int, random: Random
) -> tuple[list[Doorway], list[Doorway]]:
    """The doorways of a tree over all rooms, in an order that they can be reached in, and some spare ones."""
    ways: dict[int, list[Doorway]] = defaultdict(list)
    for (a, b), cells in _shared_walls(room_index).items():
        cell = random.choice(cells)
        ways[a].append(Doorway(cell, a, b))
        ways[b].append(Doorway(cell, b, a))
    tree, spare, reached, frontier = [], [], {first}, list(ways[first])
    while frontier:
        way = frontier.pop(random.randrange(len(frontier)))
        if way.far not in reached:
            reached.add(way.far)
            tree.append(way)
            frontier += [onward for onward in ways[way.far] if onward.far not in reached]
        elif random.random() < _LOOPS:
            spare.append(way)
    return tree, spare


def _shared_walls(index: NDArray[np.int16]) -> dict[tuple[int, int], list[Cell]]:
    walls = defaultdict(list)
    for before, after in ((index[1:-1, :-2], index[1:-1, 2:]), (index[:-2, 1:-1], index[2:, 1:-1])):
        ys, xs = np.nonzero((index[1:-1, 1:-1] == NO_ROOM) & (before != NO_ROOM) & (after != NO_ROOM))
        for x, y, a, b in np.column_stack([xs + 1, ys + 1, before[ys, xs], after[ys, xs]]).tolist():
            walls[a, b].append((x, y))
    return walls
