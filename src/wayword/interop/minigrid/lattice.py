"""A guess at what is unseen. BabyAI's levels are up to three by three square rooms, all of one size.

It only ranks the places to look from, so a level that is built otherwise is searched all the same.
"""

from __future__ import annotations

from itertools import pairwise
from typing import NamedTuple

import numpy as np

from wayword.interop.minigrid.cells import SIZE, VIEW, Cells, as_mask, columns, grown, rows
from wayword.interop.minigrid.chart import Chart

_ROOMS = 3


class Guess(NamedTuple):
    floor: Cells
    doors: Cells  # where one may be: in a wall between two rooms that has none yet


def guess_unseen(chart: Chart) -> Guess:
    walls, floor = chart.seen & ~chart.floor | chart.doorways, chart.floor & ~chart.doorways
    xs, ys = _occupied(walls & walls >> SIZE, 0), _occupied(walls & walls >> 1, 1)
    period = min((b - a for lines in (xs, ys) for a, b in pairwise(lines)), default=0)
    xs, width = _extended(xs, _occupied(floor, 0), period)
    ys, height = _extended(ys, _occupied(floor, 1), period)
    inside, across, down = columns(width) & rows(height), rows(ys), columns(xs)
    between = inside & (across ^ down)
    has_door = grown(chart.doorways, between)
    return Guess(inside & ~(chart.seen | across | down), between & ~(chart.seen | has_door))


def _occupied(cells: Cells, axis: int) -> list[int]:
    found: list[int] = np.flatnonzero(as_mask(cells).any(axis)).tolist()
    return found


def _extended(lines: list[int], floor: list[int], period: int) -> tuple[list[int], range]:
    """Along one axis: where the walls run, and how far the level may reach within its outer ones."""
    low, high = floor[0] - VIEW, floor[-1] + VIEW
    if period and lines:
        first, last = floor[0] - (floor[0] - lines[0]) % period, floor[-1] + (lines[0] - floor[-1]) % period
        low, high = min(first, last - _ROOMS * period), max(last, first + _ROOMS * period)
        lines = [line for line in range(low, high + 1, period) if 0 <= line < SIZE]
    return lines, range(max(low, 0) + 1, min(high, SIZE - 1))
