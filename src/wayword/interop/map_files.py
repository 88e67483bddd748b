"""Occupancy grids from ROS map_server's files and from Moving AI's `.map` (Sturtevant 2012)."""

from __future__ import annotations

import warnings
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray
from PIL import Image, UnidentifiedImageError

from wayword import limits
from wayword.documents import Node, read_document
from wayword.errors import InputError
from wayword.files import read_text
from wayword.world.grid_file import filled_lines
from wayword.world.positions import Fields, read_metres

Pixels = NDArray[np.uint8]  # [y, x], from the top left

FREE, UNSEEN, OCCUPIED = range(3)  # from best to worst
IMAGE_PIXELS = 8_192**2

_SAVED_AS_UNKNOWN = 205
_PASSABLE, _BLOCKED = ".GS", "@OTW"


class Occupancy(NamedTuple):
    pixels: Pixels
    resolution: float  # metres a pixel
    origin: tuple[float, float] = (0.0, 0.0)


def read_ros_map(path: Path) -> Occupancy:
    root = read_document(path)
    if "robot" in root.entries():
        root.fail("this is a world file already, not a ROS map")
    fields = root.fields(
        ["image", "resolution", "origin"], ["mode", "negate", "occupied_thresh", "free_thresh"]
    )
    resolution = fields["resolution"].number()
    if not 1e-4 <= resolution <= 100:
        fields["resolution"].fail("the resolution is from 0.0001 to 100 metres a pixel")
    origin, meanings = _origin(fields["origin"]), _meanings(fields)
    grey, opaque = _read_image(path.parent / fields["image"].name(), fields["image"])
    pixels = meanings[grey]
    pixels[~opaque] = UNSEEN
    return Occupancy(pixels, resolution, origin)


def _origin(node: Node) -> tuple[float, float]:
    if len(node.items()) != 3:
        node.fail("expected three numbers, as in [-10.0, -10.0, 0.0]")
    *corner, yaw = node.items()
    if abs(yaw.number()) > 1e-6:
        yaw.fail(f"the map is turned by {yaw.text()} radians; only a yaw of 0 can be imported")
    return read_metres(Node(corner, node.source, node.line))


def _meanings(fields: Fields) -> Pixels:
    """What each of the 256 greys stands for."""
    mode = fields["mode"].choice(["trinary", "scale", "raw"]) if "mode" in fields else "trinary"
    negate = "negate" in fields and fields["negate"].choice(["0", "1", "false", "true"]) in ("1", "true")
    free = fields["free_thresh"].number() if "free_thresh" in fields else 0.196
    occupied = fields["occupied_thresh"].number() if "occupied_thresh" in fields else 0.65
    if not 0 <= free < occupied <= 1:
        given = fields.get("free_thresh") or fields["occupied_thresh"]
        given.fail(f"expected 0 ≤ free_thresh < occupied_thresh ≤ 1, not {free:g} and {occupied:g}")
    greys = np.arange(256)
    occupancy = greys / 100 if mode == "raw" else (greys if negate else 255 - greys) / 255
    meanings = np.select(
        [occupancy > 1, occupancy >= occupied, occupancy <= free], [UNSEEN, OCCUPIED, FREE], UNSEEN
    )
    # Map savers write unknown as this grey, whatever thresholds they put beside it.
    meanings[_SAVED_AS_UNKNOWN] = max(meanings[_SAVED_AS_UNKNOWN], UNSEEN)
    return meanings.astype(np.uint8)


def _read_image(path: Path, named_at: Node) -> tuple[Pixels, NDArray[np.bool_]]:
    """Each pixel's grey (the mean of its colours), and whether it is opaque."""
    too_large = f"{path.name} is over the limit of {IMAGE_PIXELS:,} pixels"
    try:
        with (
            warnings.catch_warnings(action="ignore", category=Image.DecompressionBombWarning),
            Image.open(path, formats=["PPM", "PNG"]) as image,
        ):
            if image.width * image.height > IMAGE_PIXELS:
                named_at.fail(too_large)
            opaque = np.ones((image.height, image.width), bool)
            if image.has_transparency_data:
                opaque = np.asarray(image.convert("RGBA").getchannel("A")) == 255
            if image.mode.startswith("I"):  # 16 bits
                return (np.asarray(image) >> 8).astype(np.uint8), opaque
            return np.asarray(image.convert("RGB").convert("L", (1 / 3, 1 / 3, 1 / 3, 0))), opaque
    except Image.DecompressionBombError:
        named_at.fail(too_large)
    except UnidentifiedImageError:
        named_at.fail(f"{path.name} is not a PGM or PNG image")
    except (OSError, ValueError, SyntaxError) as error:
        cause = getattr(error, "strerror", None) or f"it is cut short or damaged ({error})"
        named_at.fail(f"cannot read {path}: {cause}")


def read_moving_ai(path: Path) -> Pixels:
    lines = (Node(text, str(path), number) for number, text in filled_lines(read_text(path)))
    header: dict[str, Node] = {}
    for line in lines:
        key, *rest = line.text().lower().split(maxsplit=1)
        if key == "map":
            break
        if key not in ("type", "height", "width") or key in header:
            line.fail("not a Moving AI map: expected the lines `type`, `height`, `width` and `map`")
        header[key] = replace(line, value="".join(rest))
    height, width = (_side(header, key, path) for key in ("height", "width"))
    rows: list[bytes] = []
    for line in lines:
        if len(rows) == height:
            line.fail(f"there are more than the {height} rows that `height` gives")
        if strange := set(line.text()).difference(_PASSABLE, _BLOCKED):
            line.fail(f"{min(strange)!r} is not one of the terrains {_PASSABLE + _BLOCKED}")
        if len(line.text()) != width:
            line.fail(f"this row has {len(line.text())} cells, but `width` gives {width}")
        rows.append(line.text().encode())
    if len(rows) < height:
        raise InputError(path, None, f"the map is cut short: it has {len(rows)} of its {height} rows")
    meanings = np.full(128, OCCUPIED, np.uint8)
    meanings[list(_PASSABLE.encode())] = FREE
    return meanings[np.frombuffer(b"".join(rows), np.uint8).reshape(height, width)]


def _side(header: Fields, key: str, path: Path) -> int:
    if key not in header:
        raise InputError(path, None, f"not a Moving AI map: it has no `{key}` line")
    if not 1 <= header[key].integer() <= limits.MAP_SIDE:
        header[key].fail(f"the {key} is from 1 to the limit of {limits.MAP_SIDE:,} cells")
    return header[key].integer()
