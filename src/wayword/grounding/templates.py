"""Spatial words as graded regions: how well each cell fits "left of", "near" or "between" a landmark.

A template is a 7 × 7 grid of acceptabilities with the landmark in the middle, seen by a viewer who looks
up the grid, from row 6 towards row 0. `wayword train spatial` learns those in templates.json.
"""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

from wayword.errors import WaywordError, suggestion

Values: TypeAlias = NDArray[np.float64]
Box: TypeAlias = tuple[int, int, int, int]  # x0, y0, x1, y1, inclusive

ACCEPTABLE = 0.75  # 7 on the raters' scale of 1 to 9: above it, a cell is a clear case
REACH = 3  # cells from a template's middle to its rim
SIDE = 2 * REACH + 1
TABLE = Path(__file__).with_suffix(".json")
TABLE_FORMAT = 1

_VIEWED = {"behind": 0, "right": 1, "front": 2, "left": 3}  # quarter turns from the viewer's heading
_COMPASS = {"north": 0, "east": 1, "south": 2, "west": 3}
_AT_INFINITY = {"near": 0.0, "next_to": 0.0, "far": 1.0}
RELATIONS = (*_VIEWED, *_COMPASS, *_AT_INFINITY)


def acceptability(
    relation: str,
    xs: ArrayLike,
    ys: ArrayLike,
    landmark: Box,
    heading: int,
    templates: Mapping[str, ArrayLike] | None = None,
) -> Values:
    """How well the cells (xs, ys) stand in `relation` to the landmark for a viewer with this heading.

    `templates` holds the user's own words, which come before the built-in ones.
    """
    east, south = _offsets(xs, ys, landmark)
    if templates and relation in templates:
        return _read(np.rot90(np.asarray(templates[relation], dtype=float), -heading), east, south)
    if relation in _VIEWED:
        return _read(_direction((heading + _VIEWED[relation]) % 4), east, south)
    if relation in _COMPASS:
        return _read(_direction(_COMPASS[relation]), east, south)
    if relation in _AT_INFINITY:
        # Held at the rim's value, a cell across the map would be as near as one three cells away.
        limit = _AT_INFINITY[relation]
        return limit + (_read(_distance(relation), east, south) - limit) * _to_rim(east, south)
    known = [*RELATIONS, *(templates or ())]
    raise WaywordError(f"unknown spatial relation {relation!r}; {suggestion(relation, known)}")


def between(xs: ArrayLike, ys: ArrayLike, a: Box, b: Box) -> Values:
    """How well the cells lie both towards b from a, and towards a from b."""
    return np.minimum(_towards(xs, ys, a, b), _towards(xs, ys, b, a))


def _towards(xs: ArrayLike, ys: ArrayLike, source: Box, target: Box) -> Values:
    """The direction template, turned to point from one landmark at the other. Only the angle counts."""
    dx = max(target[0] - source[2], 0) + min(target[2] - source[0], 0)
    dy = max(target[1] - source[3], 0) + min(target[3] - source[1], 0)
    east, south = _gap(xs, source[0], source[2]), _gap(ys, source[1], source[3])
    along, across = east * dx + south * dy, south * dx - east * dy
    to_second_ring = 2 / np.maximum(np.maximum(abs(along), abs(across)), 1)
    return _read(_direction(0), across * to_second_ring, -along * to_second_ring)


def _offsets(xs: ArrayLike, ys: ArrayLike, landmark: Box) -> tuple[Values, Values]:
    """Cells in template units. The whole landmark is the middle, the cells that touch it are the first
    ring, and each further ring is as wide as the landmark."""
    x0, y0, x1, y1 = landmark
    east, south = _gap(xs, x0, x1), _gap(ys, y0, y1)
    if (width := ((x1 - x0 + 1) * (y1 - y0 + 1)) ** 0.5) == 1:
        return east, south
    first_east, first_south = np.sign(east), np.sign(south)
    return first_east + (east - first_east) / width, first_south + (south - first_south) / width


def _gap(coordinates: ArrayLike, low: int, high: int) -> Values:
    at = np.asarray(coordinates, dtype=float)
    gap: Values = at - np.minimum(np.maximum(at, low), high)
    return gap


def _to_rim(east: Values, south: Values) -> Values:
    """The factor that draws a point outside the grid straight in to its rim; 1 inside."""
    return REACH / np.maximum(np.maximum(abs(east), abs(south)), REACH)


def _read(template: Values, east: Values, south: Values) -> Values:
    """Bilinear interpolation; beyond the grid, the rim's value in the same direction."""
    inward = _to_rim(east, south)
    x, y = east * inward + REACH, south * inward + REACH
    col, row = np.minimum(x.astype(int), SIDE - 2), np.minimum(y.astype(int), SIDE - 2)
    corner, right, down = row * SIDE + col, x - col, y - row
    top_left, bottom_left = template.take(corner), template.take(corner + SIDE)
    top = top_left + right * (template.take(corner + 1) - top_left)
    bottom = bottom_left + right * (template.take(corner + SIDE + 1) - bottom_left)
    values: Values = np.minimum(np.maximum(top + down * (bottom - top), 0), 1)
    return values


@cache
def _direction(heading: int) -> Values:
    """The side of a landmark that lies this way. The raters saw an upright screen; a floor has no
    favoured axis, so the four directions are turned alike and averaged with their mirror images."""
    words = ("above", "right_of", "below", "left_of")
    north = np.mean([np.rot90(_learned()[word], turns) for turns, word in enumerate(words)], axis=0)
    return np.ascontiguousarray(np.rot90(north + np.fliplr(north), -heading) / 2)


@cache
def _distance(relation: str) -> Values:
    """A distance word, averaged over every turn and mirror image."""
    learned = _learned()[{"near": "near_to", "next_to": "next_to", "far": "far_from"}[relation]]
    template: Values = np.mean([np.rot90(grid, k) for grid in (learned, learned.T) for k in range(4)], axis=0)
    template[REACH, REACH] = relation == "near"  # nobody rated the landmark's own cell
    return template


@cache
def _learned() -> dict[str, Values]:
    table = json.loads(TABLE.read_text(encoding="utf-8"))
    if table["format"] != TABLE_FORMAT:
        raise WaywordError(f"{TABLE}: this release reads format {TABLE_FORMAT}, not {table['format']}")
    return {word: np.array(rows, dtype=float) for word, rows in table["templates"].items()}
