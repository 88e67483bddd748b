"""Where a dragged thing lands."""

from __future__ import annotations

from wayword.sim.geometry import cell_under
from wayword.sim.shapes import HIGHEST_TOP
from wayword.ui.workbench.stage import Point
from wayword.world import Cell, Layout, Place, World


def landing(
    world: World, layout: Layout, thing: str, eye: Point, pointer: Point
) -> tuple[Cell, Place] | None:
    """The first surface or container on the line of sight, or else the floor; None if that is the sky."""
    if pointer[2] >= eye[2] or eye[2] <= HIGHEST_TOP:
        return None
    for height in (HIGHEST_TOP, HIGHEST_TOP / 2, 0.0):
        x, y, _ = eye + (pointer - eye) * (height - eye[2]) / (pointer[2] - eye[2])
        cell = cell_under((x, y, height))
        there = world.obstacle(layout, cell)
        if there and there != thing and (holder := world.things[there]).holds_things:
            return cell, Place(there, None if holder.portable else cell)
    return cell, Place(None, cell)
