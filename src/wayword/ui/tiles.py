"""Which part of a map the terminal shows, and at what scale. A tile is two characters wide."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from wayword.world import Cell, Grid, Mask

_ROWS, _MARGIN = 64, 6


@dataclass
class Tile:
    text: str
    ink: str
    paper: str
    blank: bool = False

    def write(self, text: str, ink: str) -> None:
        self.text, self.ink, self.blank = text, ink, False


@dataclass(frozen=True)
class View:
    """A window of cells. A tile is `step` cells wide; with `spread`, tiles for edges lie between them."""

    xs: range
    ys: range
    step: int = 1
    spread: bool = False

    def slot(self, cell: Cell) -> Cell:
        x, y = (cell[0] - self.xs.start) // self.step, (cell[1] - self.ys.start) // self.step
        return (2 * x + 1, 2 * y + 1) if self.spread else (x, y)

    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in self.ys[:: self.step] for x in self.xs[:: self.step])

    def share(self, mask: Mask) -> NDArray[np.float64]:
        """[y, x] for each tile's first cell, in the window: the share of the tile that the mask covers."""
        window = mask[self.ys.start : self.ys.stop, self.xs.start : self.xs.stop]
        rows, columns = (np.arange(0, side, self.step) for side in window.shape)
        sums = np.add.reduceat(np.add.reduceat(window, rows, 0, np.int32), columns, 1)
        areas = np.outer(np.diff(rows, append=len(self.ys)), np.diff(columns, append=len(self.xs)))
        return np.asarray(sums / areas)


def choose_view(grid: Grid, route: Sequence[Cell], corners: tuple[Cell, Cell] | None, columns: int) -> View:
    """What was asked for; else all that fits; else the route's surroundings, or all the floor."""
    xs, ys = range(grid.width), range(grid.height)
    thin = bool(grid.edges or grid.thin_walls)
    too_large = grid.width > columns or grid.height > _ROWS
    if corners:
        xs, ys = _around(corners, grid, 0)
    elif route and too_large:
        xs, ys = _around(route, grid, _MARGIN)
    elif thin or too_large:
        across, down = (np.flatnonzero(grid.floor.any(axis)).tolist() for axis in (0, 1))
        xs, ys = _around([(across[0], down[0]), (across[-1], down[-1])], grid, 0 if thin else 1)
    step = math.ceil(max(len(xs) / columns, len(ys) / _ROWS))
    return View(xs, ys, step, spread=thin and step == 1)


def _around(cells: Sequence[Cell], grid: Grid, margin: int) -> tuple[range, range]:
    xs, ys = (
        range(max(min(values) - margin, 0), min(max(values) + margin + 1, side))
        for values, side in zip(zip(*cells, strict=True), (grid.width, grid.height), strict=True)
    )
    return xs, ys
