"""Random cramped worlds and random legal actions, to put the physics to the test."""

from __future__ import annotations

from dataclasses import replace
from random import Random

import numpy as np

from wayword.sim.geometry import Area
from wayword.sim.shapes import catalogue
from wayword.world import Action, Cell, Grid, IllegalAction, Layout, Place, State, Thing, World, ahead, step
from wayword.world.state import DOOR_STATES

_SIDE = 5
_HOLDS = (["surface"], ["container"])
_WEIGHTS = {"FORWARD": 4, "LEFT": 1.5, "RIGHT": 1.5, "WAIT": 0.1, "DROP": 3, "OPEN": 8, "CLOSE": 2}


def random_actions(world: World, state: State, rng: Random, length: int) -> list[Action]:
    actions = []
    for _ in range(length):
        outcomes = {}
        for action in [*_WEIGHTS, *(f"PICK {name}" for name in world.things)]:
            try:
                outcomes[action] = step(world, state, action)
            except IllegalAction:
                continue
        actions += rng.choices(list(outcomes), [_WEIGHTS.get(action, 4) for action in outcomes])
        state = outcomes[actions[-1]]
    return actions


def random_start(world: World, rng: Random) -> State:
    """Before something to handle, if there is any such place; half of the time with a thing in hand."""
    layout = Layout()
    portable = [name for name, thing in world.things.items() if thing.portable]
    if portable and rng.random() < 0.5:
        layout = world.with_held(layout, rng.choice(portable))
    cells = [(int(x), int(y)) for y, x in np.argwhere(world.grid.floor)]
    starts = [State(cell, h, layout) for cell in cells if world.is_free(layout, cell) for h in range(4)]
    busy = [s for s in starts if world.grid.is_open(s.cell, s.heading) and s.ahead in world.standing]
    return rng.choice(busy or starts)


def random_world(seed: int) -> World:
    """Any kind with any traits, heaped and nested, among thin walls and doors wherever they fall."""
    rng = Random(seed)
    grid = _random_grid(rng)
    free = [cell for cell in Area(0, 0, _SIDE, _SIDE).cells if grid.is_floor(cell)]
    rng.shuffle(free)
    free.pop()  # for the robot
    things: dict[str, Thing] = {}
    places: dict[str, Place] = {}
    kinds = [*catalogue()["things"], "gizmo"]

    def add(kind: str, traits: list[str], place: Place, size: Cell = (1, 1)) -> None:
        name = f"{kind}_{len(things)}"
        things[name], places[name] = Thing(name, kind, traits=frozenset(traits), size=size), place

    doors_first = [[], [], *_HOLDS, ["surface"]]  # what has no traits is a door
    standing = [*doors_first, ["portable", "container"], ["portable"], ["walkable"], ["fixed"]]
    for traits in standing[: len(free)]:
        if free:
            size = rng.choice([(1, 1), (2, 1), (1, 2)]) if "portable" not in traits else (1, 1)
            cells = Area(*free[-1], *size).cells
            cells, size = (cells, size) if set(cells) <= set(free) else (cells[:1], (1, 1))
            add(rng.choice(kinds) if traits else "door", traits, Place(None, cells[0]), size)
            free = [cell for cell in free if cell not in cells]
    for _ in range(rng.choice([6, 12, 30])):
        holder = rng.choice([thing for thing in things.values() if thing.holds_things])
        traits = ["portable"] if holder.portable or rng.random() < 0.9 else []
        traits += rng.choice(_HOLDS) if rng.random() < 0.3 else []
        corner = places[holder.id].cell or (0, 0)
        cell = None if holder.portable else rng.choice(Area(*corner, *holder.size).cells)
        add(rng.choice(kinds), traits, Place(holder.id, cell))
    keys = tuple(name for name, thing in things.items() if thing.portable)[::2]
    doors = {name: rng.choice(DOOR_STATES) for name, thing in things.items() if thing.is_door}
    things |= {door: replace(things[door], keys=keys) for door in doors}
    world = World(f"random {seed}", grid, things, places, doors, State((0, 0), 0))
    return replace(world, start=random_start(world, rng))


def _random_grid(rng: Random) -> Grid:
    floor = np.ones((_SIDE, _SIDE), bool)
    floor.flat[rng.sample(range(floor.size), 5)] = False
    grid = Grid.of_floor(floor, rng.choice([0.6, 0.6, 0.25, 1.0]))
    edges = [(cell, h) for cell in Area(0, 0, _SIDE, _SIDE).cells for h in (1, 2) if grid.is_open(cell, h)]
    closed = rng.sample(edges, 4)
    return replace(grid, thin_walls=frozenset(closed + [(ahead(cell, h), (h + 2) % 4) for cell, h in closed]))
