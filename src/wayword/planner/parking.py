"""A few good cells in which to set a thing down, for when there are too many to try them all."""

from __future__ import annotations

import heapq
from collections.abc import Iterable
from itertools import islice

from wayword.world import Cell, Layout, World, ahead

_FEW = 4
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


def parking_cells(world: World, layout: Layout, cells: list[Cell], landmarks: Iterable[Cell]) -> list[Cell]:
    """Of `cells`, nearest first, a few that are in nobody's way: by each landmark, or else the first."""
    rankings = [
        heapq.nsmallest(10 * _FEW, cells, key=lambda cell: abs(cell[0] - x) + abs(cell[1] - y))
        for x, y in landmarks
    ]
    tidy = [
        cell
        for ranking in rankings or [cells]
        for cell in islice((cell for cell in ranking if _is_tidy(world, layout, cell)), _FEW)
    ]
    return list(dict.fromkeys(tidy)) or cells[:_FEW]


def _is_tidy(world: World, layout: Layout, cell: Cell) -> bool:
    """Whether filling the cell leaves its free neighbours joined up, and the furniture within reach."""

    def is_free(other: Cell) -> bool:
        return world.grid.is_floor(other) and (
            world.is_free(layout, other) or world.obstacle(layout, other) in world.doors
        )

    if not world.is_free(layout, cell):
        return True
    free = [is_free((cell[0] + dx, cell[1] + dy)) for dx, dy in _RING]
    # The free sides fall into arcs, each joined up round its corners. Two arcs would be cut apart.
    arcs = sum(free[side] and not (free[side - 1] and free[side - 2]) for side in (0, 2, 4, 6))
    furniture = [near for h in range(4) if not is_free(near := ahead(cell, h)) and near in world.standing]
    return arcs <= 1 and all(sum(is_free(ahead(near, h)) for h in range(4)) > 1 for near in furniture)
