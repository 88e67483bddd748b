"""Breadth-first search over poses. A pose is the index `(y * width + x) * 4 + heading`."""

from __future__ import annotations

from collections.abc import Callable
from functools import cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from wayword.world import Action
from wayword.world.rules import FORWARD, LEFT, RIGHT

Poses = NDArray[np.intp]
Costs = NDArray[np.int32]
# For each pose, what FORWARD costs (0: blocked; 2: through a door that must be opened), and flags.
Terrain = NDArray[np.uint8]
FORWARD_COST = 3  # the bits that hold that cost
HALT = 4  # no move leaves this pose
GOAL = 8  # the flood ends one action past the first such pose
FAR = 2**30

_LARGE = 4 * 96 * 96  # poses; below this, a whole search costs less than numba's start-up


def _kernel(terrain: Any, width: int, seeds: Any, costs: Any, limit: int, distance: Any, queues: Any) -> None:
    """Fill in `distance`, level by level, from seeds whose `costs` ascend.

    It runs as it stands on memoryviews, and compiled on arrays. The three moves are written out for speed.
    """
    strides = (-4 * width, 4, 4 * width, -4)
    queue, spare = queues[: len(queues) // 2], queues[len(queues) // 2 :]  # the next level, and this one
    tail = seeded = 0
    level = costs[0]
    while level <= limit:
        while seeded < len(seeds) and costs[seeded] <= level:
            if distance[seeds[seeded]] > level:
                distance[seeds[seeded]] = level
                queue[tail] = seeds[seeded]
                tail += 1
            seeded += 1
        if not tail:
            if seeded == len(seeds):
                return
            level = costs[seeded]
            continue
        queue, spare, count, tail, later = spare, queue, tail, 0, level + 1
        for pose in spare[:count]:
            ground = terrain[pose]
            if distance[pose] > level:  # waiting for its door to open
                queue[tail] = pose
                tail += 1
                continue
            if ground > FORWARD_COST:
                if ground & GOAL:
                    limit = min(limit, later)
                if ground & HALT:
                    continue
                ground &= FORWARD_COST
            turned = pose ^ 1  # this and `pose ^ 3` are the two quarter turns
            if distance[turned] > later:
                distance[turned] = later
                queue[tail] = turned
                tail += 1
            turned = pose ^ 3
            if distance[turned] > later:
                distance[turned] = later
                queue[tail] = turned
                tail += 1
            if ground:
                moved = pose + strides[pose & 3]
                if distance[moved] > level + ground:
                    distance[moved] = level + ground
                    queue[tail] = moved
                    tail += 1
        level = later


@cache
def compiled_kernel() -> Callable[..., None]:
    """Once this has been called, small maps use it too."""
    import numba

    kernel: Callable[..., None] = numba.njit(cache=True)(_kernel)
    return kernel


def flood(terrain: Terrain, width: int, seeds: Poses, costs: Costs, limit: int = FAR) -> Costs:
    """The cost of each pose from the cheapest seed; FAR if it is out of reach or past the limit."""
    order = costs.argsort(kind="stable")
    distance = np.full(len(terrain), FAR, np.int32)
    queue = np.empty(4 * len(terrain), np.int32)  # only the pages that a level fills are ever touched
    if len(terrain) >= _LARGE or compiled_kernel.cache_info().currsize:
        compiled_kernel()(terrain, width, seeds[order], costs[order], limit, distance, queue)
    else:
        _kernel(terrain.data, width, seeds[order].data, costs[order].data, limit, distance.data, queue.data)
    return distance


def moved(terrain: Terrain, width: int, poses: Poses, action: Action) -> tuple[Poses, Costs]:
    """Where one action takes each pose, and its cost; FAR if it is blocked."""
    if action == FORWARD:
        cost = (terrain[poses] & FORWARD_COST).astype(np.int32)
        return poses + np.array([-4 * width, 4, 4 * width, -4])[poses & 3], np.where(cost, cost, FAR)
    turn = {LEFT: 3, RIGHT: 1}.get(action, 0)
    return poses & ~3 | (poses + turn) & 3, np.ones(len(poses), np.int32)


def walk_back(
    terrain: Terrain, width: int, distance: Costs, seeds: dict[int, int], pose: int
) -> tuple[int, list[Action]]:
    """The seed from which a flood reached a pose, and the actions between them."""
    ground, cost, actions = terrain.data, distance.data, []
    strides = (-4 * width, 4, 4 * width, -4)
    while seeds.get(pose) != cost[pose]:
        behind = pose - strides[pose & 3]
        right, left = pose & ~3 | (pose + 1) & 3, pose & ~3 | (pose + 3) & 3
        leads_here = 0 <= behind < len(cost) and 0 < ground[behind] < HALT
        if leads_here and cost[behind] + ground[behind] == cost[pose]:
            pose, action = behind, FORWARD
        elif ground[right] < HALT and cost[right] + 1 == cost[pose]:
            pose, action = right, LEFT
        else:
            pose, action = left, RIGHT
        actions.append(action)
    return pose, actions[::-1]
