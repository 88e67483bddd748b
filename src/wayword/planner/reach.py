"""How far every pose is, for callers that choose among many goals before they plan."""

from __future__ import annotations

import numpy as np

from wayword.planner.flood import Costs, flood
from wayword.planner.terrain import Passage, Terrains
from wayword.world import State, World


def distances(world: World, state: State, tolls: frozenset[str]) -> Costs:
    """[y, x, heading]: actions from a pose, with things as the world starts. `tolls` cost one more."""
    terrains = Terrains(world)
    start = np.array([terrains.pose(state.cell, state.heading)], np.intp)
    terrain = terrains.first_terrain(Passage(tolls=tolls))
    return flood(terrain, world.grid.width, start, np.zeros(1, np.int32)).reshape(terrains.shape)
