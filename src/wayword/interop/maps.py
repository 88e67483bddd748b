"""Other tools' maps as worlds, resampled to cells that the robot fits in."""

from __future__ import annotations

import math
from dataclasses import replace
from pathlib import Path

import numpy as np
from scipy import ndimage

from wayword import limits
from wayword.errors import InputError, WaywordError
from wayword.interop.map_files import FREE, UNSEEN, Occupancy, Pixels, read_moving_ai, read_ros_map
from wayword.world import Cell, Grid, Mask, State, World
from wayword.world.grid_file import CELL_SIZE, CELL_SIZES

_ROUNDING = 1e-6  # 0.6 / 0.05 is not quite 12


def import_map(path: Path, cell_size: float = CELL_SIZE) -> World:
    """A world with no rooms or things; the robot stands in the open, in the largest stretch of floor."""
    if not CELL_SIZES[0] <= cell_size <= CELL_SIZES[1]:
        raise WaywordError("the cell size is from {:g} to {:g} metres".format(*CELL_SIZES))
    if path.suffix.lower() == ".map":
        occupancy = Occupancy(read_moving_ai(path), cell_size)  # these maps have no scale of their own
    elif path.suffix.lower() in (".yaml", ".yml"):
        occupancy = read_ros_map(path)
    else:
        raise InputError(path, None, "expected a ROS map's .yaml (which names its image) or a Moving AI .map")
    cells = _resample(occupancy, cell_size, path)
    if not (cells == FREE).any():
        raise InputError(path, None, f"no cell of {cell_size:g} m is wholly free; try a smaller --cell-size")
    unknown = cells == UNSEEN
    grid = Grid.of_floor(cells == FREE, cell_size)
    grid = replace(grid, unknown=unknown if unknown.any() else None, origin=occupancy.origin)
    return World(path.stem, grid, {}, {}, {}, State(_roomiest(grid.floor), 0))


def largest_area(floor: Mask) -> Mask:
    """The largest stretch of floor that is all in one piece."""
    labels, _ = ndimage.label(floor)
    area: Mask = labels == np.bincount(labels[floor]).argmax()
    return area


def _roomiest(floor: Mask) -> Cell:
    clearance = ndimage.distance_transform_cdt(np.pad(largest_area(floor), 1))
    y, x = divmod(int(clearance.argmax()), clearance.shape[1])
    return x - 1, y - 1


def _resample(occupancy: Occupancy, cell_size: float, path: Path) -> Pixels:
    """A cell is as bad as the worst pixel that it touches. Cells are laid from the bottom left."""
    scale = cell_size / occupancy.resolution
    height, width = (max(math.ceil(side / scale - _ROUNDING), 1) for side in occupancy.pixels.shape)
    if max(width, height) > limits.MAP_SIDE:
        cause = f"is over the limit of {limits.MAP_SIDE:,} cells a side; try a larger --cell-size"
        raise InputError(path, None, f"{width:,} × {height:,} cells of {cell_size:g} m {cause}")
    rows = _worst_rows(occupancy.pixels[::-1], height, scale)[::-1]
    return np.ascontiguousarray(_worst_rows(rows.T, width, scale).T)


def _worst_rows(pixels: Pixels, count: int, scale: float) -> Pixels:
    spans = ((int(i * scale + _ROUNDING), math.ceil((i + 1) * scale - _ROUNDING)) for i in range(count))
    # The last row may reach past the edge of the map, where nothing is known.
    rows = [
        pixels[start:stop].max(axis=0, initial=UNSEEN if stop > len(pixels) else FREE)
        for start, stop in spans
    ]
    return np.stack(rows)
