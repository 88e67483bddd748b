"""The map and a route from above, as PNG or SVG."""

from __future__ import annotations

import io
import math
import textwrap
import warnings
from collections import defaultdict
from collections.abc import Sequence
from itertools import groupby
from pathlib import Path
from typing import Any

import matplotlib
import numpy as np
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PatchCollection
from matplotlib.figure import Figure
from matplotlib.patches import Circle, FancyBboxPatch, Patch, Polygon
from matplotlib.ticker import MaxNLocator
from numpy.typing import NDArray
from PIL import Image, ImageColor
from scipy import ndimage

from wayword.files import check_writable, replacing
from wayword.ui import palette
from wayword.ui.plain import printable
from wayword.world import AHEAD, Cell, Grid, Layout, Mask, State, Thing, World, ahead

_LONG_SIDE, _LARGEST_CELL = 720.0, 56.0  # in points
_LABELLED_CELL = 15.0  # things get their names once a cell is this many points wide
_DPI, _IMAGE_SIDE = 130, 1_400
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",
    "svg.hashsalt": "wayword",
    "text.parse_math": False,
    "text.usetex": False,
}


def check_picture_path(path: Path) -> None:
    check_writable(path, ".png", ".svg")


def save_picture(
    world: World, trace: Sequence[State], path: Path, title: str = "", forbidden: Mask | None = None
) -> None:
    """The world as it is at the end of `trace` (or at its start, if that is empty), with the route."""
    check_picture_path(path)
    picture = _render(world, trace, title, forbidden, path.suffix.lower()[1:])
    with replacing(path) as scratch:
        scratch.write_bytes(picture)


def picture_svg(
    world: World, trace: Sequence[State] = (), title: str = "", forbidden: Mask | None = None
) -> str:
    """The same picture as one `<svg>` element."""
    document = _render(world, trace, title, forbidden, "svg").decode()
    return document[document.index("<svg") :]


def _render(world: World, trace: Sequence[State], title: str, forbidden: Mask | None, kind: str) -> bytes:
    grid, trace, out = world.grid, trace or [world.start], io.BytesIO()
    points = min(_LONG_SIDE / max(grid.width, grid.height), _LARGEST_CELL)  # the width of one cell
    with matplotlib.rc_context(_STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing from")
        figure = Figure(
            figsize=(max(grid.width * points, 4) / 72, max(grid.height * points, 4) / 72), dpi=_DPI
        )
        axes = figure.add_axes((0, 0, 1, 1))
        _ground(axes, grid)
        if forbidden is not None:
            _forbidden(axes, grid, forbidden & grid.floor, points)
        _halls(axes, grid, points)
        busy = _things(axes, world, trace, points) | grid.mask(state.cell for state in trace)
        _room_names(axes, grid, busy, points)
        _route(axes, trace, points)
        _frame(axes, grid, title, points)
        bounds = figure.get_tightbbox().padded(0.1)  # asked for "tight", matplotlib would draw it all twice
        figure.savefig(out, format=kind, dpi=_DPI, bbox_inches=bounds, metadata={"Date": None})
    return out.getvalue()


def _ground(axes: Axes, grid: Grid) -> None:
    colors = np.array([ImageColor.getrgb(color) for color in palette.floor_colors(grid)], np.uint8)
    pixels = colors[grid.room_index]
    pixels[~grid.floor] = ImageColor.getrgb(palette.WALL)
    if grid.unknown is not None:
        pixels[grid.unknown] = ImageColor.getrgb(palette.UNKNOWN)
    _show(axes, grid, pixels, layer=0)


def _forbidden(axes: Axes, grid: Grid, cells: Mask, points: float) -> None:
    tint = np.array([(0, 0, 0, 0), (*ImageColor.getrgb(palette.FORBIDDEN), 70)], np.uint8)
    _show(axes, grid, tint[cells.view(np.uint8)], layer=2.5)
    if points >= _LABELLED_CELL / 2:
        ys, xs = np.nonzero(cells)
        axes.plot(xs, ys, "x", color=palette.FORBIDDEN, markersize=0.25 * points, zorder=2.6)


def _show(axes: Axes, grid: Grid, pixels: NDArray[np.uint8], layer: float) -> None:
    image = Image.fromarray(pixels).reduce(math.ceil(max(grid.width, grid.height) / _IMAGE_SIDE))
    extent = (-0.5, grid.width - 0.5, grid.height - 0.5, -0.5)
    smoothing = "nearest" if max(image.size) < _IMAGE_SIDE / 3 else "antialiased"
    axes.imshow(image, extent=extent, interpolation=smoothing, zorder=layer)


def _halls(axes: Axes, grid: Grid, points: float) -> None:
    edges = {(cell, h): edge for (cell, h), edge in grid.edges.items() if h in (1, 2)}
    colors = [palette.hall_color(edge.floor) for edge in edges.values()]
    runs = [(cell, ahead(cell, heading)) for cell, heading in edges]
    axes.add_collection(
        LineCollection(runs, colors=colors, linewidths=0.5 * points, capstyle="round", zorder=1)
    )
    walls = []
    for (x, y), heading in sorted(grid.thin_walls):
        dx, dy = AHEAD[heading]
        walls.append([(x + (dx + side * dy) / 2, y + (dy + side * dx) / 2) for side in (-1, 1)])
    axes.add_collection(
        LineCollection(walls, colors=palette.WALL, linewidths=0.1 * points, capstyle="projecting")
    )
    if floors := sorted({edge.floor for edge in edges.values() if edge.floor})[:16]:
        keys = [Patch(color=palette.hall_color(floor)) for floor in floors]
        axes.legend(keys, floors, loc="upper left", bbox_to_anchor=(1, 1), frameon=False, fontsize=9)


def _things(axes: Axes, world: World, trace: Sequence[State], points: float) -> Mask:
    """Draw them, with an outline where a moved one was, and give the cells that they cover."""
    first, last = trace[0].layout, trace[-1].layout
    shapes: dict[bool, list[Patch]] = {True: [], False: []}  # by whether they lie flat on the floor
    names: dict[tuple[tuple[Cell, ...], bool], list[str]] = defaultdict(list)
    for thing in sorted(world.things.values(), key=lambda thing: len(world.holders(last, thing.id))):
        cells, before = world.cells(last, thing.id), world.cells(first, thing.id)
        if before and before != cells:
            shapes[False].append(Circle(before[0], 0.24, fill=False, edgecolor=palette.INK, linestyle=":"))
        if cells:
            shapes[thing.walkable].append(_shape(world, last, thing, cells[0], points))
            name = f"{world.door(last, thing.id)} door" if thing.is_door else thing.kind
            names[cells, world.place(last, thing.id).holder is not None].append(name)
    for flat, patches in shapes.items():
        axes.add_collection(PatchCollection(patches, match_original=True, zorder=2 if flat else 3))
    for (cells, on_top), words in names.items() if points >= _LABELLED_CELL else ():
        _label(axes, cells, words, on_top, points)
    return world.grid.mask(cell for cells, _ in names for cell in cells)


def _label(axes: Axes, cells: Sequence[Cell], names: list[str], on_top: bool, points: float) -> None:
    """Names go under what stands on the floor and over what lies on it, so that the two never meet."""
    (left, top), (right, bottom) = cells[0], cells[-1]
    axes.text(
        (left + right) / 2,
        top - 0.22 if on_top else bottom + 0.3,
        "\n".join(name if len(name) <= 18 else f"{name[:17]}…" for name in names[:3]),
        size=min(0.34 * points, 8.5),
        color=palette.INK,
        ha="center",
        va="bottom" if on_top else "top",
        zorder=7,
        bbox={"boxstyle": "round,pad=0.15", "facecolor": "white", "edgecolor": "none", "alpha": 0.75},
    )


def _shape(world: World, layout: Layout, thing: Thing, corner: Cell, points: float) -> Patch:
    (x, y), (width, height), color = corner, thing.size, palette.thing_color(thing)
    shape: Patch
    if thing.portable:
        shape = Circle(corner, 0.17 if world.place(layout, thing.id).holder else 0.26)
    else:
        shape = FancyBboxPatch((x - 0.28, y - 0.28), width - 0.44, height - 0.44, "round,pad=0.12")
    if thing.is_door and world.door(layout, thing.id) == "open":
        color = palette.pale(color, 0.8)
    edge = "none" if thing.walkable and thing.size != (1, 1) else palette.INK
    shape.set(facecolor=color, edgecolor=edge, linewidth=min(0.03 * points, 0.8))
    if thing.is_door and world.door(layout, thing.id) == "locked":
        shape.set_linewidth(0.08 * points)
    return shape


def _room_names(axes: Axes, grid: Grid, busy: Mask, points: float) -> None:
    """Each name goes in the widest empty part of its room, if it fits there."""
    for index, window in enumerate(ndimage.find_objects(grid.room_index + 1)):
        name = grid.rooms[index].name
        size = window and min(12.0, 1.6 * points * (window[1].stop - window[1].start) / len(name))
        if size and size >= 5.5:
            free = (grid.room_index[window] == index) & ~busy[window]
            clearance = ndimage.distance_transform_edt(np.pad(free, 1), sampling=(1, 0.45))
            best = np.argwhere(clearance >= clearance.max() - 1e-9)
            y, x = best[len(best) // 2] - 1 + (window[0].start, window[1].start)
            half = 0.28 * size * len(name) / points
            x = np.clip(x, window[1].start - 0.5 + half, window[1].stop - 0.5 - half)
            axes.text(
                x, y, name, size=size, color="#6a7180", style="italic", ha="center", va="center", zorder=4
            )


def _route(axes: Axes, trace: Sequence[State], points: float) -> None:
    cells = [cell for cell, _ in groupby(state.cell for state in trace)]
    width = float(np.clip(0.11 * points, 1.5, 3.5))
    if len(cells) > 1:
        axes.plot(
            *zip(*cells, strict=True), color=palette.ROUTE, linewidth=width, solid_capstyle="round", zorder=5
        )
        axes.plot(
            *cells[0],
            "o",
            color=palette.ROUTE,
            markerfacecolor="white",
            markersize=2.6 * width,
            markeredgewidth=0.6 * width,
            zorder=5,
        )
    radius, forward = max(0.36, 6 / points), np.array(AHEAD[trace[-1].heading])
    side = forward[::-1]
    arrow = cells[-1] + radius * np.array(
        [0.7 * forward, 0.5 * (side - forward), -0.2 * forward, -0.5 * (side + forward)]
    )
    axes.add_patch(Circle(cells[-1], radius, facecolor=palette.ROUTE, edgecolor="white", zorder=6))
    axes.add_patch(Polygon(arrow, facecolor="white", zorder=6))


def _frame(axes: Axes, grid: Grid, title: str, points: float) -> None:
    left, top = (int(grid.floor.any(axis).argmax()) if grid.edges else 0 for axis in (0, 1))
    axes.set(xlim=(left - 0.5, grid.width - 0.5), ylim=(grid.height - 0.5, top - 0.5))
    for axis in (axes.xaxis, axes.yaxis):
        axis.set_major_locator(MaxNLocator("auto", integer=True, steps=[1, 2, 5, 10], min_n_ticks=1))
    axes.tick_params(length=0, labelsize=8, colors="#6a7180")
    axes.spines[:].set(color=palette.WALL, linewidth=2)
    lines = textwrap.wrap(
        printable(title), max(int(grid.width * points / 7.5), 30), max_lines=3, placeholder=" …"
    )
    axes.set_title("\n".join(lines), loc="left", size=13, color=palette.INK, pad=9)
