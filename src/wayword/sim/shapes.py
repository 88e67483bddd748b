"""The models of `shapes.yaml`, coloured and sized for one thing. Nothing here needs PyBullet."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cache
from itertools import product
from pathlib import Path
from typing import Any, NamedTuple

import yaml
from PIL import ImageColor

from wayword.sim.geometry import CELL, Vector
from wayword.world import Thing

Color = tuple[int, int, int]

# What goes in the gripper is no larger than this, so that four of any kind fit on a cell.
SMALL, LARGE, TALLEST = 0.09, 0.22, 0.16
HIGHEST_TOP, LOWEST_HULL = 0.42, 0.025
_TOP_WIDTH = 0.52
_MIDDLE = 0.1  # only this far from a model's centre does it stretch, so legs and rims keep their size


class Primitive(NamedTuple):
    form: str  # box, cylinder, cone, ball, wheel (a cylinder along y) or tile (a flat rectangle)
    centre: Vector
    size: Vector  # of the box around it
    color: Color


@dataclass(frozen=True)
class Model:
    primitives: tuple[Primitive, ...]
    height: float
    hull: Vector  # the box that collides; a holder's ends where things rest on it or in it

    @property
    def width(self) -> float:
        return self.hull[0]

    @property
    def top(self) -> float:
        return self.hull[2]


@cache
def catalogue() -> dict[str, Any]:
    shapes: dict[str, Any] = yaml.load(Path(__file__).with_name("shapes.yaml").read_bytes(), yaml.CSafeLoader)
    shapes["things"] |= {kind: entry for entry in shapes["things"].values() for kind in entry.get("also", ())}
    return shapes


@cache
def color_of(name: str | None, otherwise: str = "grey") -> Color:
    """A colour of the catalogue or of CSS; a word that is neither gives the other colour."""
    named = ImageColor.colormap | catalogue()["colors"]
    code = named.get(name) or named.get(otherwise, otherwise)
    red, green, blue = (ImageColor.getrgb(code) if isinstance(code, str) else code)[:3]
    return red, green, blue


def shade(color: Color, amount: float) -> Color:
    """Towards white for a positive amount, and towards black for a negative one."""
    red, green, blue = (round(part + amount * (255 - part if amount > 0 else part)) for part in color)
    return red, green, blue


def primitives(rows: Iterable[list[Any]], main: Color = (0, 0, 0)) -> tuple[Primitive, ...]:
    shades = {"main": main, "dark": shade(main, -0.22), "light": shade(main, 0.22)}
    found = []
    for row in rows:
        form, color, mirrors = row[0], row[7], "".join(row[8:])
        x, y, bottom, width, depth, height = (number / 100 for number in row[1:7])
        paint = shades.get(color) or color_of(None, color)
        for i, j in product(*((1, -1) if axis in mirrors else (1,) for axis in "xy")):
            found.append(Primitive(form, (i * x, j * y, bottom + height / 2), (width, depth, height), paint))
    return tuple(found)


def painted(entry: dict[str, Any], thing: Thing) -> tuple[Primitive, ...]:
    return primitives(entry["parts"], color_of(thing.color, entry["color"]))


def entry_for(thing: Thing) -> dict[str, Any] | None:
    """By its kind, or by the kind's last word: a coffee table is a table."""
    known = catalogue()["things"]
    last_word = thing.kind.replace("_", " ").split()[-1]
    entry: dict[str, Any] | None = known.get(thing.kind) or known.get(last_word)
    return entry


def loose_model(thing: Thing) -> Model:
    """A thing that can be carried, or that stands on another: it fits a quarter of a cell."""
    parts, top = _drawn(thing)
    width, depth, height = _extent(parts)
    scale = min(LARGE / max(width, depth), TALLEST / height, float("inf") if thing.holds_things else 1.0)
    slim = min(width, depth) * scale <= SMALL + 0.02  # its handle or its tip may stick out of the hull
    side = LARGE if thing.holds_things else SMALL if slim else max(width, depth) * scale
    hull = (side, side, max(LOWEST_HULL, top * scale))
    return Model(scaled(parts, (scale, scale, scale)), max(LOWEST_HULL, height * scale), hull)


def standing_model(thing: Thing, cells: tuple[int, int]) -> Model:
    """A thing that stays on the floor, over so many cells of its own x and y."""
    parts, top = _drawn(thing)
    if thing.holds_things and top > HIGHEST_TOP:
        parts, top = scaled(parts, (1, 1, HIGHEST_TOP / top)), HIGHEST_TOP
    extra = (cells[0] - 1) * CELL, (cells[1] - 1) * CELL
    width, depth, height = _extent(parts)
    if thing.holds_things:
        width = depth = _TOP_WIDTH
    hull = (width + extra[0], depth + extra[1], max(LOWEST_HULL, top))
    return Model(tuple(_stretched(part, extra) for part in parts), height, hull)


def scaled(parts: Iterable[Primitive], by: Vector) -> tuple[Primitive, ...]:
    def times(vector: Vector) -> Vector:
        return vector[0] * by[0], vector[1] * by[1], vector[2] * by[2]

    return tuple(part._replace(centre=times(part.centre), size=times(part.size)) for part in parts)


def _drawn(thing: Thing) -> tuple[tuple[Primitive, ...], float]:
    unknown = catalogue()["unknown"]
    entry = entry_for(thing) or unknown[next((trait for trait in unknown if trait in thing.traits), "other")]
    parts = painted(entry, thing)
    return parts, entry["top"] / 100 if thing.holds_things and "top" in entry else _extent(parts)[2]


def _extent(parts: tuple[Primitive, ...]) -> Vector:
    x, y, z = (max(abs(part.centre[axis]) + part.size[axis] / 2 for part in parts) for axis in range(3))
    return 2 * x, 2 * y, z


def _stretched(part: Primitive, extra: tuple[float, float]) -> Primitive:
    centre, size = list(part.centre), list(part.size)
    for axis, more in enumerate(extra):
        ends = centre[axis] - size[axis] / 2, centre[axis] + size[axis] / 2
        low, high = (end + more / 2 * max(-1, min(1, end / _MIDDLE)) for end in ends)
        centre[axis], size[axis] = (low + high) / 2, high - low
    return part._replace(centre=(centre[0], centre[1], centre[2]), size=(size[0], size[1], size[2]))
