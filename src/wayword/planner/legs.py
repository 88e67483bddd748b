"""The legs between events: floods, kept for as long as memory allows and shared where they repeat."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np

from wayword.planner.flood import FAR, GOAL, HALT, Costs, Poses, flood, walk_back
from wayword.planner.terrain import Ground
from wayword.world import Action

_MEMORY = 600 * 2**20
_LARGE = 20_000  # poses; below this, one more flood is cheaper than combining shared ones
_SHARED_SEEDS = 64


@dataclass(eq=False)
class Spread:
    """The robot's reach from some poses (in order), each with the cost of getting there."""

    ground: Ground
    poses: Poses
    costs: Costs
    flooded: bool = False
    shared: bool = False  # whether it is the minimum over one flood from each pose
    goals: list[Poses] = field(default_factory=list)
    limit: int = FAR


class Legs:
    def __init__(self, width: int) -> None:
        self.width = width
        self._floods: OrderedDict[Hashable, Costs] = OrderedDict()

    def flood(self, spread: Spread, goals: list[Poses], limit: int, repeats: bool) -> None:
        """Drive up to the limit or the first goal. `repeats`: other nodes will ask much the same."""
        spread.flooded, spread.goals, spread.limit = True, goals, limit
        spread.shared = repeats and len(spread.poses) <= _SHARED_SEEDS and len(spread.ground.terrain) > _LARGE

    def _distance(self, spread: Spread, seed: int | None = None) -> Costs:
        key = spread if seed is None else (spread.ground, seed)
        if key in self._floods:
            self._floods.move_to_end(key)
            return self._floods[key]
        terrain = spread.ground.terrain
        while self._floods and len(self._floods) * terrain.size * 4 > _MEMORY:
            self._floods.popitem(last=False)
        if seed is not None:
            distance = flood(terrain, self.width, np.array([seed], np.intp), np.zeros(1, np.int32))
        else:
            terrain = terrain.copy() if spread.goals else terrain
            for goal in spread.goals:
                terrain[goal[terrain[goal] < HALT]] |= GOAL
            distance = flood(terrain, self.width, spread.poses, spread.costs, spread.limit)
        self._floods[key] = distance
        return distance

    def _from_each(self, spread: Spread, where: Poses) -> Costs:
        """[seed, pose]"""
        legs = np.array([self._distance(spread, seed)[where] for seed in spread.poses.tolist()])
        return np.minimum(legs + spread.costs[:, None], FAR)

    def reached(self, spread: Spread, where: Poses) -> tuple[Poses, Costs]:
        """Those of the poses that can be reached, and their costs."""
        if not spread.flooded:
            if where is spread.poses:
                return where, spread.costs
            index = np.minimum(spread.poses.searchsorted(where), len(spread.poses) - 1)
            index = index[spread.poses[index] == where]
            return spread.poses[index], spread.costs[index]
        costs = self._from_each(spread, where).min(axis=0) if spread.shared else self._distance(spread)[where]
        near = costs < FAR
        return where[near], costs[near]

    def route(self, spread: Spread, pose: int) -> tuple[int, int, list[Action]]:
        """The seed from which a pose was reached, that seed's cost, and the way from it."""
        seed, actions = pose, list[Action]()
        if spread.shared:
            seed = int(spread.poses[self._from_each(spread, np.array([pose])).argmin()])
            _, actions = walk_back(
                spread.ground.terrain, self.width, self._distance(spread, seed), {seed: 0}, pose
            )
        elif spread.flooded:
            distance = self._distance(spread)
            useful = (distance[spread.poses] == spread.costs) & (spread.costs <= distance[pose])
            seeds = dict(zip(spread.poses[useful].tolist(), spread.costs[useful].tolist(), strict=True))
            seed, actions = walk_back(spread.ground.terrain, self.width, distance, seeds, pose)
        return seed, int(spread.costs[spread.poses.searchsorted(seed)]), actions
