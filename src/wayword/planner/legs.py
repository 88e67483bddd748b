"""The legs between events: floods, kept for as long as memory allows and shared where they repeat."""

from __future__ import annotations

from collections import OrderedDict
from collections.abc import Hashable
from dataclasses import dataclass, field

import numpy as np

from wayword.planner.flood import FAR, GOAL, HALT, Costs, Poses, compiled_kernel, flood, walk_back
from wayword.planner.terrain import Ground
from wayword.world import Action

_MEMORY = 2**28
_LARGE = 3_000  # poses; below this, one more flood is cheaper than combining shared ones
_SHARED_SEEDS = 64
_WORTH_COMPILING = 1_000_000  # poses flooded in plain Python, by when numba's start-up would have paid


@dataclass(eq=False)
class Spread:
    """The robot's reach from some poses (in order), each with the cost of getting there.

    Nothing is flooded until a cost is asked for, so `goals` may be added until then.
    """

    ground: Ground
    poses: Poses
    costs: Costs
    drives: bool = False  # if not, the robot reaches only the poses that it is in
    shared: tuple[list[int], Costs] | None = None  # the seeds and costs, if each has its own flood
    goals: list[Poses] = field(default_factory=list)  # where a plan would end: no need to flood further
    limit: int = FAR
    key: Hashable = None  # of its flood, once there is one


class Legs:
    def __init__(self, width: int) -> None:
        self.width = width
        self._floods: OrderedDict[Hashable, Costs] = OrderedDict()  # the least recently used first
        self._legs: dict[Hashable, Costs] = {}  # from one seed to a few poses
        self._sources: set[Hashable] = set()  # the seeds that have been flooded from before
        self._flooded = 0  # poses, in all

    def drive(self, spread: Spread, limit: int, repeats: bool) -> None:
        """Let the robot drive, up to the limit. `repeats`: other nodes will ask much the same."""
        spread.drives, spread.limit = True, limit
        ground = spread.ground
        if repeats and len(ground.terrain) > _LARGE and len(spread.poses) <= _SHARED_SEEDS:
            seeds = _own_seeds(spread)
            new = sum((ground, seed) not in self._sources for seed in seeds)
            if new * ground.terrain.size * 4 <= _MEMORY:
                spread.shared = list(seeds), np.array(list(seeds.values()), np.int32)[:, None]

    def _key(self, spread: Spread) -> Hashable:
        """The branches of a choice set out alike. All but the first share one flood, which has no goals."""
        if len(spread.poses) > _SHARED_SEEDS:
            return object()
        seeds = spread.ground, spread.poses.tobytes(), spread.costs.tobytes()
        if spread.goals and seeds not in self._sources:
            self._sources.add(seeds)
            return object()
        spread.goals = []
        return seeds, spread.limit

    def _distance(self, spread: Spread, seed: int | None = None) -> Costs:
        """The flood from all the spread's poses, or from one seed at no cost."""
        if seed is None and spread.key is None:
            spread.key = self._key(spread)
        key = spread.key if seed is None else (spread.ground, seed)
        if key in self._floods:
            self._floods.move_to_end(key)
            return self._floods[key]
        if seed is None:
            distance = self._flood(spread.ground, spread.poses, spread.costs, spread.goals, spread.limit)
        else:
            distance = self._flood(spread.ground, np.array([seed], np.intp), np.zeros(1, np.int32), [], FAR)
            self._sources.add(key)
        self._floods[key] = distance
        return distance

    def _flood(self, ground: Ground, seeds: Poses, costs: Costs, goals: list[Poses], limit: int) -> Costs:
        terrain = ground.terrain.copy() if goals else ground.terrain
        while self._floods and len(self._floods) * terrain.size * 4 >= _MEMORY:
            self._floods.popitem(last=False)
        self._flooded += terrain.size
        if self._flooded > _WORTH_COMPILING:
            compiled_kernel()
        for goal in goals:
            terrain[goal[terrain[goal] < HALT] if ground.halts else goal] |= GOAL
        return flood(terrain, self.width, seeds, costs, limit)

    def _from_each(self, spread: Spread, where: Poses) -> Costs:
        """[seed, pose]. Short lists of costs outlive their floods."""
        assert spread.shared
        (seeds, costs), name, rows = spread.shared, where.tobytes(), []
        for seed in seeds:
            if (row := self._legs.get((spread.ground, seed, name))) is None:
                row = self._distance(spread, seed)[where]
                if len(where) <= _SHARED_SEEDS:
                    self._legs[spread.ground, seed, name] = row
            rows.append(row)
        return np.array(rows) + costs

    def reached(self, spread: Spread, where: Poses) -> tuple[Poses, Costs]:
        """Those of the poses that can be reached, and their costs."""
        if not spread.drives:
            if where is spread.poses:
                return where, spread.costs
            index = np.minimum(spread.poses.searchsorted(where), len(spread.poses) - 1)
            index = index[spread.poses[index] == where]
            return spread.poses[index], spread.costs[index]
        costs = self._from_each(spread, where).min(axis=0) if spread.shared else self._distance(spread)[where]
        near = costs < FAR
        return where[near], costs[near]

    def route(self, spread: Spread, pose: int, asked: Poses) -> tuple[int, int, list[Action]]:
        """The seed from which one of the `asked` poses was reached, its cost, and the way from it."""
        seed, actions = pose, list[Action]()
        if spread.shared:
            seed = spread.shared[0][self._from_each(spread, asked)[:, asked == pose].argmin()]
            distance = self._floods.get((spread.ground, seed))
            if distance is None:
                ends = np.array([seed, pose], np.intp)
                distance = self._flood(spread.ground, ends[:1], np.zeros(1, np.int32), [ends[1:]], FAR)
            _, actions = walk_back(spread.ground.terrain, self.width, distance, {seed: 0}, pose)
        elif spread.drives:
            distance = self._distance(spread)
            useful = (distance[spread.poses] == spread.costs) & (spread.costs <= distance[pose])
            seeds = dict(zip(spread.poses[useful].tolist(), spread.costs[useful].tolist(), strict=True))
            seed, actions = walk_back(spread.ground.terrain, self.width, distance, seeds, pose)
        return seed, int(spread.costs[spread.poses.searchsorted(seed)]), actions


def _own_seeds(spread: Spread) -> dict[int, int]:
    """The poses and their costs, less those that are as cheap to turn into from another."""
    costs = dict(zip(spread.poses.tolist(), spread.costs.tolist(), strict=True))
    turning = {seed: cost for seed, cost in costs.items() if spread.ground.terrain[seed] < HALT}
    return {
        seed: cost
        for seed, cost in costs.items()
        if cost <= turning.get(seed ^ 1, FAR) and cost <= turning.get(seed ^ 3, FAR)
    }
