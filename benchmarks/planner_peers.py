"""The planners that benchmarks/planner.py runs against. Each gives the length of a shortest plan."""

from __future__ import annotations

import heapq
import importlib.util
import itertools
import re
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from pathlib import Path

import networkx as nx
import numpy as np
from numpy.typing import NDArray

from wayword.interop.pddl import Pddl
from wayword.world import AHEAD, Cell, Mask, World

Node = tuple[int, int, int, int]  # x, y, heading, progress
DONE = (-1, -1, -1, -1)
EMPTY, HAS_KEY, OPENED, DROPPED, TURNED = range(5)  # the progress of a fetch


@dataclass
class Product:
    """A task as a graph of nodes at one action's distance, written for that task alone."""

    start: Node
    stages: int
    successors: Callable[[Node], Iterator[Node]]
    estimate: Callable[[Node], int]  # never too high
    free: Mask


def free_cells(world: World) -> Mask:
    return world.grid.floor & ~world.grid.mask(world.standing)


def apart(one: tuple[int, ...], other: tuple[int, ...]) -> int:
    return abs(one[0] - other[0]) + abs(one[1] - other[1])


def visiting(world: World, goals: list[Cell], in_order: bool, avoided: Mask | None = None) -> Product:
    """Progress counts the goals reached, or in any order has a bit for each."""
    cells = free_cells(world) if avoided is None else free_cells(world) & ~avoided
    free, numbers = cells.tolist(), {goal: number for number, goal in enumerate(goals)}
    last = len(goals) if in_order else 2 ** len(goals) - 1

    def successors(node: Node) -> Iterator[Node]:
        x, y, heading, progress = node
        yield x, y, (heading + 1) % 4, progress
        yield x, y, (heading - 1) % 4, progress
        x, y = x + AHEAD[heading][0], y + AHEAD[heading][1]
        if free[y][x]:
            if (number := numbers.get((x, y))) is not None:
                progress = progress + (number == progress) if in_order else progress | 1 << number
            yield DONE if progress == last else (x, y, heading, progress)

    @cache
    def ahead(progress: int) -> tuple[list[Cell], int]:
        """The goals that may come next, and the least way through all that are left."""
        if in_order:
            return [goals[progress]], sum(itertools.starmap(apart, itertools.pairwise(goals[progress:])))
        left = [goal for number, goal in enumerate(goals) if not progress >> number & 1]
        graph = nx.Graph((a, b, {"weight": apart(a, b)}) for a, b in itertools.combinations(left, 2))
        return left, int(nx.minimum_spanning_tree(graph).size("weight"))

    def estimate(node: Node) -> int:
        if node is DONE:
            return 0
        nexts, rest = ahead(node[3])
        return rest + min([abs(node[0] - x) + abs(node[1] - y) for x, y in nexts])

    return Product((*world.start.cell, world.start.heading, 0), last, successors, estimate, cells)


def fetching(world: World, key: Cell, door: Cell, thing: Cell) -> Product:
    """Where the key is left is forgotten, so this graph is far smaller than the true one."""
    cells = free_cells(world)
    holders = {cell for cell, name in world.standing.items() if world.things[name].holds_things}
    free = cells.tolist()

    def successors(node: Node) -> Iterator[Node]:
        x, y, heading, progress = node
        yield x, y, (heading + 1) % 4, TURNED if progress == DROPPED else progress
        yield x, y, (heading - 1) % 4, TURNED if progress == DROPPED else progress
        front = x + AHEAD[heading][0], y + AHEAD[heading][1]
        clear = free[front[1]][front[0]] or (front == key and progress > EMPTY)
        if progress != DROPPED and (clear or (front == door and progress >= OPENED)):
            yield *front, heading, progress
        if (front, progress) in ((key, EMPTY), (door, HAS_KEY)):
            yield x, y, heading, progress + 1
        elif progress == OPENED and (clear or front in holders):
            yield x, y, heading, DROPPED
        elif progress >= DROPPED and front == thing:
            yield DONE

    rests = [apart(key, door) + apart(door, thing) - 3, apart(door, thing) - 2, 0, 0, 0]

    def estimate(node: Node) -> int:
        return 0 if node is DONE else apart(node, (key, door, thing, thing, thing)[node[3]]) + rests[node[3]]

    cells = cells | world.grid.mask([key, door])
    return Product((*world.start.cell, world.start.heading, EMPTY), 5, successors, estimate, cells)


def heap_astar(task: Product, seconds: float) -> int:
    deadline, costs = time.process_time() + seconds, {task.start: 0}
    heap = [(0, 0, task.start)]
    for popped in itertools.count():
        _, minus_cost, node = heapq.heappop(heap)  # the deeper of two equal nodes comes first
        if node is DONE:
            break
        if popped % 4096 == 0 and time.process_time() > deadline:
            raise TimeoutError
        if -minus_cost == costs[node]:
            cost = 1 - minus_cost
            for onward in task.successors(node):
                if cost < costs.get(onward, cost + 1):
                    costs[onward] = cost
                    heapq.heappush(heap, (cost + task.estimate(onward), -cost, onward))
    return costs[DONE]


def networkx_astar(task: Product) -> int:
    cells = np.argwhere(task.free).tolist()
    nodes = ((x, y, h, stage) for y, x in cells for h in range(4) for stage in range(task.stages))
    graph = nx.DiGraph((node, onward) for node in nodes for onward in task.successors(node))
    return int(nx.astar_path_length(graph, task.start, DONE, lambda node, _: task.estimate(node)))


def bare_flood(free: NDArray[np.bool_], width: int, first: int) -> NDArray[np.int32]:
    """Every pose's distance from the first, with no doors, rules or goals. For numba."""
    strides = (-width, 1, width, -1)
    distance, queue = np.full(4 * len(free), -1, np.int32), np.empty(4 * len(free), np.int32)
    distance[first], queue[0] = 0, first
    head, tail = 0, 1
    while head < tail:
        pose = queue[head]
        head += 1
        cell = (pose >> 2) + strides[pose & 3]
        for onward in (pose ^ 1, pose ^ 3, cell * 4 + (pose & 3) if free[cell] else pose ^ 1):
            if distance[onward] < 0:
                distance[onward] = distance[pose] + 1
                queue[tail] = onward
                tail += 1
    return distance


def fast_downward(task: Pddl, seconds: int, search: str = "astar(blind())") -> int | None:
    """None if there is no plan. Raises TimeoutError."""
    spec = importlib.util.find_spec("up_fast_downward")
    if spec is None or spec.origin is None:
        sys.exit("this needs Fast Downward: pip install up-fast-downward")
    driver = Path(spec.origin).with_name("downward") / "fast-downward.py"
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "domain.pddl").write_text(task.domain)
        Path(folder, "problem.pddl").write_text(task.problem)
        limits = ["--overall-time-limit", f"{seconds}s", "--overall-memory-limit", "2G"]
        command = [sys.executable, driver, *limits, "domain.pddl", "problem.pddl", "--search", search]
        done = subprocess.run(command, cwd=folder, capture_output=True, text=True, check=False)
    if found := re.search(r"Plan cost: (\d+)", done.stdout):
        return int(found[1])
    if done.returncode in (10, 11, 12):
        return None
    if 20 <= done.returncode <= 24 or done.returncode in (232, 247):  # the last two: killed at the limit
        raise TimeoutError
    raise RuntimeError(done.stdout[-2000:] + done.stderr[-2000:])
