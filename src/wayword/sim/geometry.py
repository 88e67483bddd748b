"""The scene's frame: x east, y north, z up, with the map's top-left corner at the origin.

A cell is always `CELL` wide in it. A world with another `cell_size` is run as a scale model.
"""

from __future__ import annotations

import math
from collections.abc import Iterable, Iterator
from typing import NamedTuple, TypeVar

import numpy as np
from numpy.typing import NDArray

from wayword.world import Cell, Mask

CELL = 0.6
Value = TypeVar("Value", bound=np.generic)
Vector = tuple[float, float, float]
Quaternion = tuple[float, float, float, float]  # x, y, z, w


class Pose(NamedTuple):
    position: Vector = (0.0, 0.0, 0.0)
    orientation: Quaternion = (0.0, 0.0, 0.0, 1.0)

    @classmethod
    def upright(cls, x: float, y: float, z: float = 0.0, yaw: float = 0.0) -> Pose:
        return cls((x, y, z), (0.0, 0.0, math.sin(yaw / 2), math.cos(yaw / 2)))

    @property
    def yaw(self) -> float:
        x, y, z, w = self.orientation
        return math.atan2(2 * (w * z + x * y), 1 - 2 * (y * y + z * z))

    def local(self, point: Vector) -> Vector:
        """A point as seen from this pose, which is taken to be upright."""
        x, y, z = (a - b for a, b in zip(point, self.position, strict=True))
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        return cos * x + sin * y, cos * y - sin * x, z

    def point(self, x: float, y: float, z: float) -> Vector:
        """The inverse of `local`."""
        cos, sin = math.cos(self.yaw), math.sin(self.yaw)
        east, north, up = self.position
        return east + cos * x - sin * y, north + sin * x + cos * y, up + z


class Area(NamedTuple):
    """A rectangle of cells."""

    x: int
    y: int
    width: int = 1
    height: int = 1

    @classmethod
    def around(cls, cells: Iterable[Cell]) -> Area:
        xs, ys = zip(*cells, strict=True)
        return cls(min(xs), min(ys), max(xs) - min(xs) + 1, max(ys) - min(ys) + 1)

    @property
    def centre(self) -> tuple[float, float]:
        return (self.x + self.width / 2) * CELL, -(self.y + self.height / 2) * CELL

    @property
    def cells(self) -> list[Cell]:
        return [(self.x + i, self.y + j) for j in range(self.height) for i in range(self.width)]

    def covers(self, cell: Cell) -> bool:
        return 0 <= cell[0] - self.x < self.width and 0 <= cell[1] - self.y < self.height

    def grown(self, cells: int) -> Area:
        return Area(self.x - cells, self.y - cells, self.width + 2 * cells, self.height + 2 * cells)

    def overlap(self, other: Area) -> Area:
        x, y = max(self.x, other.x), max(self.y, other.y)
        right = min(self.x + self.width, other.x + other.width)
        return Area(x, y, right - x, min(self.y + self.height, other.y + other.height) - y)

    def cut(self, layer: NDArray[Value]) -> NDArray[Value]:
        """This part of one of a map's arrays [y, x]; zero off the map."""
        part = np.zeros((self.height, self.width), layer.dtype)
        left, top = max(self.x, 0), max(self.y, 0)
        seen = layer[top : max(self.y + self.height, 0), left : max(self.x + self.width, 0)]
        part[top - self.y :, left - self.x :][: seen.shape[0], : seen.shape[1]] = seen
        return part

    def merged(self, part: Mask) -> Iterator[Area]:
        """Few rectangles that cover the true cells of a mask cut to this area: equal runs of rows join."""
        since: dict[tuple[int, int], int] = {}
        for y, row in enumerate(np.diff(np.pad(part, ((0, 1), (1, 1))))):
            ends = np.flatnonzero(row).tolist()
            runs = {run: since.pop(run, y) for run in zip(ends[::2], ends[1::2], strict=True)}
            for (left, right), top in since.items():
                yield Area(self.x + left, self.y + top, right - left, y - top)
            since = runs


def centre(cell: Cell) -> tuple[float, float]:
    return Area(*cell).centre


def cell_under(point: Vector) -> Cell:
    return math.floor(point[0] / CELL), math.floor(-point[1] / CELL)


def yaw_of(heading: int) -> float:
    return (1 - heading) * math.pi / 2


def heading_of(yaw: float) -> int:
    return (1 - round(yaw / (math.pi / 2))) % 4
