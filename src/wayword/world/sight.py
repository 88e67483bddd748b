"""What a robot can see: all round it and within a range, but not through walls or shut doors."""

from __future__ import annotations

from functools import cache
from itertools import product

from wayword.world.grid import Cell, ahead
from wayword.world.model import World
from wayword.world.state import State

RANGE = 8  # cells


@cache
def _rays(reach: int) -> list[tuple[int, ...]]:
    """The headings that step along a line to each cell in range; both ways round, where it meets corners."""
    rays = set()
    for dx, dy, tie in product(range(-reach, reach + 1), range(-reach, reach + 1), (1, -1)):
        if dx * dx + dy * dy <= reach * reach:
            across = [((i + 0.5) / abs(dx), tie, 1 if dx > 0 else 3) for i in range(abs(dx))]
            down = [((i + 0.5) / abs(dy), 0, 2 if dy > 0 else 0) for i in range(abs(dy))]
            rays.add(tuple(heading for *_, heading in sorted(across + down)))
    return sorted(rays)


def in_sight(world: World, state: State, reach: int = RANGE) -> set[Cell]:
    """The walls and doors that end the view are in it. Furniture hides nothing."""
    grid, layout = world.grid, state.layout
    shut = {cell for d in world.doors if world.door(layout, d) != "open" for cell in world.cells(layout, d)}
    shut.discard(state.cell)
    seen = {state.cell}
    for ray in _rays(reach):
        cell = state.cell
        for heading in ray:
            if (cell, heading) in grid.thin_walls:
                break
            seen.add(cell := ahead(cell, heading))
            if cell in shut or not grid.is_floor(cell):
                break
    return {(x, y) for x, y in seen if 0 <= x < grid.width and 0 <= y < grid.height}
