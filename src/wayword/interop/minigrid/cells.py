"""Sets of cells as integers, one bit for each, so that a whole map is shifted or masked in one operation."""

from __future__ import annotations

from collections.abc import Iterable
from functools import reduce
from itertools import product
from operator import or_

import numpy as np

from wayword.world import AHEAD, Cell, Mask

Cells = int

SIZE = 48  # the agent starts in the middle, and no level is over 22 cells across
MIDDLE = SIZE // 2
VIEW = 7
STRIDES = tuple(dy * SIZE + dx for dx, dy in AHEAD)
# For each heading, how far each cell of an image lies from the agent, in the image's own order.
OFFSETS = [
    [
        (VIEW - 1 - row) * STRIDES[heading] + (column - VIEW // 2) * STRIDES[(heading + 1) % 4]
        for column, row in product(range(VIEW), repeat=2)
    ]
    for heading in range(4)
]
_MARGIN = VIEW * SIZE
_VIEWS = [sum(1 << _MARGIN + offset for offset in offsets) for offsets in OFFSETS]
_COLUMN, _ROW = sum(1 << y * SIZE for y in range(SIZE)), (1 << SIZE) - 1


def index(cell: Cell) -> int:
    return cell[1] * SIZE + cell[0]


def bit(cell: Cell) -> Cells:
    return 1 << index(cell)


def union(sets: Iterable[Cells]) -> Cells:
    return reduce(or_, sets, 0)


def columns(xs: Iterable[int]) -> Cells:
    return _COLUMN * sum(1 << x for x in xs)


def rows(ys: Iterable[int]) -> Cells:
    return union(_ROW << y * SIZE for y in ys)


def around(cells: Cells) -> Cells:
    return cells << 1 | cells >> 1 | cells << SIZE | cells >> SIZE


def grown(cells: Cells, within: Cells) -> Cells:
    """The cells, and all of `within` that is joined to them."""
    while (wider := cells | around(cells) & within) != cells:
        cells = wider
    return cells


def in_view(cell_index: int, heading: int) -> Cells:
    """What an image would cover, were there no walls."""
    return _VIEWS[heading] << cell_index >> _MARGIN


def as_mask(cells: Cells) -> Mask:
    packed = np.frombuffer(cells.to_bytes(SIZE * SIZE // 8, "little"), np.uint8)
    return np.unpackbits(packed, bitorder="little").view(bool).reshape(SIZE, SIZE)


# What lies to the north, east, south and west of the middle.
HALVES = (
    rows(range(MIDDLE)),
    columns(range(MIDDLE + 1, SIZE)),
    rows(range(MIDDLE + 1, SIZE)),
    columns(range(MIDDLE)),
)
