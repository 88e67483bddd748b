"""The two layers of the network that walk the grid, compiled. Directions are ahead, right, behind, left."""

from __future__ import annotations

import numpy as np
from numba import njit

from wayword.policies.scene import Array
from wayword.world import AHEAD

_DX, _DY = np.array(AHEAD).T.copy()
NEARBY = 9  # the first of the PLACES: here, next to the robot, and in line with it
PLACES = 15
_NEXT, _IN_LINE, _COVERS, _BEARING = 1, 5, 9, 13  # where each group of the PLACES begins
WALLS = 16
_LENGTH, _EXITS_AHEAD, _EXIT_COUNT = 4, 8, 12  # and of the WALLS, after the robot's own four exits


@njit(cache=True)
def glance(cells: Array, exits: Array, poses: Array, count: int) -> tuple[Array, Array]:
    """Where each of `count` entities is from the robot, [step, entity, PLACES], and the walls, [step, WALLS].

    A place is: here; in each direction whether it is next, how near in a straight line, and how much of
    that line it covers; and how far ahead and to the right it lies, as the crow flies.
    """
    steps, height, width, _ = cells.shape
    places, walls = np.zeros((steps, count, PLACES), np.float32), np.zeros((steps, WALLS), np.float32)
    for n in range(steps):
        x0, y0, heading = poses[n]
        place, nearest = places[n], np.full(count, height + width)
        for y in range(height):
            for x in range(width):
                away = abs(x - x0) + abs(y - y0)
                for slot in range(cells.shape[3]):
                    entity = cells[n, y, x, slot]
                    if entity and away < nearest[entity]:
                        nearest[entity], place[entity, 0] = away, away == 0
                        for side in range(2):
                            way = (heading + side) % 4
                            along = (x - x0) * _DX[way] + (y - y0) * _DY[way]
                            place[entity, _BEARING + side] = along / (away + 2)
        for side in range(4):
            way, x, y, length = (heading + side) % 4, x0, y0, 0
            while exits[n, y, x, way]:
                x, y, length = x + _DX[way], y + _DY[way], length + 1
                for entity in cells[n, y, x]:
                    if entity:
                        place[entity, _NEXT + side] += length == 1
                        nearness = 0.5 + 0.5 / length
                        place[entity, _IN_LINE + side] = max(place[entity, _IN_LINE + side], nearness)
                        place[entity, _COVERS + side] += 1
            place[:, _COVERS + side] /= max(length, 1)
            walls[n, side], walls[n, _LENGTH + side] = length > 0, length / (length + 2)
            if exits[n, y0, x0, heading]:
                walls[n, _EXITS_AHEAD + side] = exits[n, y0 + _DY[heading], x0 + _DX[heading], way]
        walls[n, _EXIT_COUNT + min(3, max(0, exits[n, y0, x0].sum() - 1))] = 1
    return places, walls


@njit(cache=True)
def propagate(cells: Array, exits: Array, poses: Array, rewards: Array, tolls: Array) -> tuple[Array, Array]:
    """Value iteration on rewards and tolls, [step, entity], that the network has made up.

    v(c) = max(reward(c), max v(neighbour) − 1 − toll(c)). For the four cells around the robot and its own,
    this gives the entity whose reward is collected (−1 behind a wall), [step, 5], and how many cells of each
    entity are crossed, [step, 5, entity]; so v is linear in the inputs, and torch can differentiate it.
    Entity 0 is in every cell.
    """
    steps, height, width, slots = cells.shape
    size, strides = height * width, _DY * width + _DX
    sources, crossed = np.full((steps, 5), -1), np.zeros((steps, 5, rewards.shape[1]), np.float32)
    value, toll = np.empty(size, np.float32), np.empty(size, np.float32)
    source, onward = np.empty(size, np.int64), np.empty(size, np.int64)
    for n in range(steps):
        contents, ways = cells[n].reshape(size, slots), exits[n].reshape(size, 4)
        value[:], toll[:], source[:], onward[:] = rewards[n, 0], 1, 0, -1
        for cell in range(size):
            for slot in range(slots):
                entity = contents[cell, slot]
                if entity:
                    toll[cell] += tolls[n, entity]
                    if rewards[n, entity] > value[cell]:
                        value[cell], source[cell] = rewards[n, entity], entity
        _settle(value, onward, toll, ways, width)
        here = poses[n, 1] * width + poses[n, 0]
        for side in range(5):
            way = (poses[n, 2] + side) % 4
            if side == 4 or ways[here, way]:
                first = here if side == 4 else here + strides[way]
                sources[n, side] = source[_follow(first, onward, contents, crossed[n, side])]
    return sources, crossed


@njit(cache=True)
def _settle(value: Array, onward: Array, toll: Array, ways: Array, width: int) -> None:
    """Sweep to and fro over the cells that have a way out, until no value rises."""
    inside, neighbours, count = np.empty(len(value), np.uint32), np.empty((len(value), 4), np.uint32), 0
    for at in range(len(value)):
        for way in range(4):  # behind a wall a cell finds itself, which gains it nothing
            neighbours[at, way] = at + ways[at, way] * (_DY[way] * width + _DX[way])
        inside[count] = at
        count += ways[at, 0] | ways[at, 1] | ways[at, 2] | ways[at, 3]
    changed, backwards = True, False
    while changed:
        changed, backwards = False, not backwards
        for index in range(count):
            cell = inside[count - 1 - index if backwards else index]
            for way in range(4):
                there = neighbours[cell, way]
                offer = value[there] - toll[cell]
                if offer > value[cell]:
                    value[cell], onward[cell], changed = offer, there, True


@njit(cache=True)
def _follow(cell: int, onward: Array, contents: Array, crossed: Array) -> int:
    while onward[cell] >= 0:
        crossed[0] += 1
        for entity in contents[cell]:
            crossed[entity] += entity > 0
        cell = onward[cell]
    return cell
