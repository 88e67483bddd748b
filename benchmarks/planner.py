"""The planner against its peers, on the same tasks: python benchmarks/planner.py [--sides 32 64] [--alone]

Every run has a process of its own and starts from the world, so all set-up is counted. Times are CPU
times. A peer that runs out of time is not tried on larger maps, nor is Fast Downward past 64. Linux only.
"""

from __future__ import annotations

import argparse
import multiprocessing
import random
import resource
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from typing import Any

import numpy as np
import planner_peers as peers
from scipy import ndimage

from wayword.interop.pddl import to_pddl
from wayword.planner import Plan, satisfies, solve
from wayword.planner.constraints import AnyOrder, Constraint, During, InOrder, Reach
from wayword.planner.facts import Holding, In, OnCell, Region
from wayword.planner.formulas import never
from wayword.world import Layout, Mask, World
from wayword.world.generate import generate_world
from wayword.world.grid import seen_ahead

PEER_SECONDS = 15
NETWORKX_NODES = 1_200_000  # each costs over a kilobyte


@dataclass
class Task:
    name: str
    world: World
    constraint: Constraint
    product: Callable[[], peers.Product]
    legs: int


def tasks(side: int, seed: int) -> list[Task]:
    world, rng = generate_world(side, side, seed), random.Random(seed)
    cells = [(x, y) for y, x in np.argwhere(peers.free_cells(world)).tolist() if (x, y) != world.start.cell]
    far = max(cells, key=partial(peers.apart, world.start.cell))
    eight = rng.sample(cells, 8)
    goals = [Reach(OnCell(cell)) for cell in eight]
    avoided = inside_of_rooms(world) & (world.grid.room_index % 3 == 0)
    avoided &= ~np.isin(
        world.grid.room_index, [world.grid.room_index[y, x] for x, y in (world.start.cell, *eight[:3])]
    )
    three = During(InOrder(tuple(goals[:3])), never(In(Region(avoided))))
    return [
        Task("one goal", world, Reach(OnCell(far)), partial(peers.visiting, world, [far], True), 1),
        Task("three, avoiding", world, three, partial(peers.visiting, world, eight[:3], True, avoided), 3),
        Task(
            "eight, any order", world, AnyOrder(tuple(goals)), partial(peers.visiting, world, eight, False), 8
        ),
        fetch(side, seed),
    ]


def inside_of_rooms(world: World) -> Mask:
    """The cells that are at least three from a wall, so that the robot can always go round them."""
    inside = world.grid.room_index >= 0
    for _ in range(2):
        inside = inside & seen_ahead(inside).all(axis=2)
    return inside


def fetch(side: int, seed: int) -> Task:
    """The portable thing that is furthest from the start, of those behind the locked door."""
    for attempt in range(seed, seed + 100):
        world = generate_world(side, side, attempt, locked_doors=1)
        (door,) = world.doors
        cell = {name: world.cells(Layout(), name)[0] for name in world.things}
        zones, _ = ndimage.label(world.grid.floor & ~world.grid.mask([cell[door]]))
        home = zones[world.start.cell[::-1]]
        if behind := [
            n for n, thing in world.things.items() if thing.portable and zones[cell[n][::-1]] != home
        ]:
            thing = max(behind, key=lambda name: peers.apart(cell[name], world.start.cell))
            product = partial(
                peers.fetching, world, cell[world.things[door].keys[0]], cell[door], cell[thing]
            )
            return Task("fetch, locked", world, Reach(Holding(thing)), product, 3)
    raise ValueError("no world has anything behind its door")


def cpu_seconds() -> float:
    children = resource.getrusage(resource.RUSAGE_CHILDREN)
    return time.process_time() + children.ru_utime + children.ru_stime


def timed(run: Callable[[], Any]) -> tuple[Any, float]:
    began = cpu_seconds()
    return run(), cpu_seconds() - began


def wayword(task: Task) -> tuple[int, float, float, float]:
    """The plan's length, the seconds of a process's first search and of its best later one, and peak MB."""
    seconds = []
    for _ in range(4):
        world = replace(task.world, grid=replace(task.world.grid))  # with nothing cached
        plan, spent = timed(partial(solve, world, world.start, task.constraint, seconds=60))
        seconds.append(spent)
    assert isinstance(plan, Plan) and plan.shortest, plan
    assert satisfies(world, world.start, plan.actions, task.constraint)
    return (
        len(plan.actions),
        seconds[0],
        min(seconds[1:]),
        resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024,
    )


def floor(task: Task) -> float:
    """The seconds for one compiled flood of the map for each leg of the task."""
    import numba

    flood, free = numba.njit(cache=True)(peers.bare_flood), task.product().free
    (x, y), width = task.world.start.cell, task.world.grid.width
    return task.legs * min(
        timed(partial(flood, free.ravel(), width, 4 * (y * width + x)))[1] for _ in range(4)
    )


def networkx(task: Task) -> int:
    if 4 * (product := task.product()).free.sum() * product.stages > NETWORKX_NODES:
        raise MemoryError
    return peers.networkx_astar(product)


def fast_downward(task: Task) -> tuple[int | None, float]:
    """The export is not counted."""
    exported = to_pddl(task.world, task.world.start, task.constraint)
    return timed(partial(peers.fast_downward, exported, PEER_SECONDS))


PEERS: dict[str, Callable[[Task], tuple[int | None, float]]] = {
    "networkx A*": lambda task: timed(partial(networkx, task)),
    "heapq A*": lambda task: timed(lambda: peers.heap_astar(task.product(), PEER_SECONDS)),
    "Fast Downward": fast_downward,
}


def apart(run: Callable[[], Any]) -> Any:
    """Run in a forked process, so that memory and compiled code are not shared."""
    context = multiprocessing.get_context("fork")
    results = context.SimpleQueue()

    def child() -> None:
        try:
            results.put(run())
        except Exception as error:
            results.put(error)

    (process := context.Process(target=child)).start()
    result = results.get()
    process.join()
    if isinstance(result, Exception):
        raise result
    return result


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--sides", type=int, nargs="+", default=[32, 64, 256, 1024])
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--alone", action="store_true", help="leave out the slow peers")
    options = parser.parse_args()
    rivals, beaten = {} if options.alone else PEERS, set()
    columns = ["Side", "Task", "Actions", "First, ms", "Later, ms", "Peak, MB", "Over floods", *rivals]
    print("|", " | ".join(columns), "|\n|", " | ".join(["---"] * len(columns)), "|")
    for side in options.sides:
        for task in tasks(side, options.seed):
            length, first, later, megabytes = apart(partial(wayword, task))
            row = [f"{side:,}", task.name, f"{length:,}", f"{first * 1e3:,.1f}", f"{later * 1e3:,.1f}"]
            row += [f"{megabytes:.0f}", f"{later / apart(partial(floor, task)):.1f}×"]
            for name, run in rivals.items():
                row.append("–" if (name, task.name) in beaten else rival(run, task, length, later))
                if not row[-1][0].isdigit() or (name == "Fast Downward" and side >= 64):
                    beaten.add((name, task.name))
            print("|", " | ".join(row), "|", flush=True)


def rival(run: Callable[[Task], tuple[int | None, float]], task: Task, length: int, ours: float) -> str:
    try:
        theirs, seconds = apart(partial(run, task))
    except TimeoutError:
        return f"over {PEER_SECONDS} s"
    except MemoryError:
        return "too large"
    assert theirs == length, f"{task.name}: {theirs} actions against {length}"
    return f"{seconds:.3f} s, {seconds / ours:,.{int(seconds < 10 * ours)}f}×"


if __name__ == "__main__":
    main()
