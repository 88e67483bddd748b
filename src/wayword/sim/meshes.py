"""Primitives as triangles, for any renderer."""

from __future__ import annotations

from collections.abc import Iterable
from functools import cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from wayword.sim.shapes import Color, Primitive

Points = NDArray[np.float64]

# Each form is a profile of (radius, height) turned about z, within a cube of side 1.
_BALL = [(0.5 * np.sin(angle), -0.5 * np.cos(angle)) for angle in np.linspace(0, np.pi, 7)]
_DRUM = [(0, -0.5), (0.5, -0.5), (0.5, 0.5), (0, 0.5)]
_PROFILES = {
    "ball": _BALL,
    "cylinder": _DRUM,
    "wheel": _DRUM,
    "box": _DRUM,
    "cone": [(0, -0.5), (0.5, -0.5), (0.25, 0.5), (0, 0.5)],
    "tile": [(0.5, 0), (0, 0)],
}
_SIDES = 14


class Mesh(NamedTuple):
    """Every three points are a triangle, anticlockwise from outside."""

    color: Color
    points: Points  # [n, 3]
    normals: Points  # [n, 3]


def meshes(primitives: Iterable[Primitive]) -> list[Mesh]:
    """One mesh for each colour."""
    by_color: dict[Color, list[Points]] = {}
    for form, centre, size, color in primitives:
        by_color.setdefault(color, []).append(_triangles(form) * size + centre)
    found = []
    for color, pieces in by_color.items():
        triangles = np.concatenate(pieces)
        normals = _normals(triangles)
        normals /= np.linalg.norm(normals, axis=1, keepdims=True)
        found.append(Mesh(color, triangles.reshape(-1, 3), normals.repeat(3, axis=0)))
    return found


@cache
def _triangles(form: str) -> Points:
    square = form in ("box", "tile")
    sides, widen = (4, 2**0.5) if square else (_SIDES, 1.0)
    angles = (np.arange(sides + 1) + 0.5) * 2 * np.pi / sides
    rings = np.array(
        [[(r * widen * np.cos(a), r * widen * np.sin(a), z) for a in angles] for r, z in _PROFILES[form]]
    )
    a, b, c, d = rings[:-1, :-1], rings[:-1, 1:], rings[1:, 1:], rings[1:, :-1]
    triangles = np.concatenate([np.stack(corners, 2).reshape(-1, 3, 3) for corners in ((a, b, c), (a, c, d))])
    triangles = triangles[np.linalg.norm(_normals(triangles), axis=1) > 1e-9]
    turned: Points = triangles[..., [1, 2, 0]] if form == "wheel" else triangles
    return turned


def _normals(triangles: Points) -> Points:
    normals: Points = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    return normals
