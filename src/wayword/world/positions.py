"""Positions in a world file: `at: [3, 5]` counts cells, and `at_m: [1.5, -2]` is in the map's metres."""

from __future__ import annotations

from wayword import limits
from wayword.documents import Node
from wayword.world.grid import Cell, Grid

Fields = dict[str, Node]

FARTHEST_METRES = 1e8


def read_cell(node: Node) -> Cell:
    x, y = _pair(node)
    return x.integer(), y.integer()


def read_metres(node: Node) -> tuple[float, float]:
    x, y = (part.number() for part in _pair(node))
    if max(abs(x), abs(y)) > FARTHEST_METRES:
        node.fail(f"over the limit of {FARTHEST_METRES:,.0f} metres")
    return x, y


def _pair(node: Node) -> list[Node]:
    if not isinstance(node.value, list) or len(node.value) != 2:
        node.fail("expected two numbers, as in [3, 5]")
    return node.value


def given(fields: Fields, key: str) -> Node | None:
    """The value of `key` or of `key_m`."""
    if key in fields and f"{key}_m" in fields:
        fields[key].fail(f"give either `{key}` (cells) or `{key}_m` (metres), not both")
    return fields.get(key) or fields.get(f"{key}_m")


def read_position(fields: Fields, key: str, grid: Grid, size: tuple[int, int] = (1, 1)) -> Cell | None:
    """The top-left cell of something of that size. A position in metres is its centre."""
    if (node := given(fields, key)) is None:
        return None
    if key in fields:
        return read_cell(node)
    x, y = read_metres(node)
    return grid.cell_at(x - (size[0] - 1) * grid.cell_size / 2, y + (size[1] - 1) * grid.cell_size / 2)


def read_size(fields: Fields, grid: Grid) -> tuple[int, int]:
    if (node := given(fields, "size")) is None:
        return 1, 1
    if "size" in fields:
        width, height = read_cell(node)
    else:
        width, height = (max(round(side / grid.cell_size), side > 0) for side in read_metres(node))
    if not (1 <= width <= limits.MAP_SIDE and 1 <= height <= limits.MAP_SIDE):
        node.fail(f"a size is from 1 to {limits.MAP_SIDE:,} cells each way")
    return int(width), int(height)
