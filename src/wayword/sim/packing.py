"""Finding room for one more thing on a surface or in a container."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import product
from typing import NamedTuple

from wayword.sim.geometry import Vector
from wayword.sim.shapes import SMALL, TALLEST

Offsets = tuple[tuple[float, float], ...]


class Item(NamedTuple):
    position: Vector  # from the middle of the top that it lies on
    width: float
    height: float


def _lattice(*steps: float) -> Offsets:
    line = [sign * step for step in steps for sign in (-1, 1)]
    return tuple(sorted(product(line, line), key=lambda place: abs(place[0]) + abs(place[1])))


# On a cell, each of the first four things gets a quarter to itself, whatever its size.
_ON_A_CELL = _lattice(0.075, 0.205), _lattice(0.145)
_IN_A_BOX = _lattice(0.05), ((0.0, 0.0),)
_FINGER_ROOM = 0.03


def find_room(width: float, others: Sequence[Item], *, in_a_box: bool) -> Vector:
    """The first clear spot. If there is none, the lowest one on top of the heap."""
    small, large = _IN_A_BOX if in_a_box else _ON_A_CELL
    gap = 0.0 if in_a_box else _FINGER_ROOM

    def resting(x: float, y: float) -> Vector:
        below = [
            other.position[2] + other.height
            for other in others
            if max(abs(other.position[0] - x), abs(other.position[1] - y)) < (width + other.width) / 2 + gap
        ]
        return x, y, min(max(below, default=0.0), TALLEST)

    return min((resting(*spot) for spot in (small if width <= SMALL else large)), key=lambda spot: spot[2])
