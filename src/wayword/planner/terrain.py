"""Facts, obstacles and rules as arrays over poses, worked out once for each layout that matters."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from wayword.planner.automaton import Stage, observe
from wayword.planner.facts import Fact
from wayword.planner.flood import HALT, Poses, Terrain
from wayword.planner.formulas import And, Formula, Not, facts_in, parts_of
from wayword.planner.monitor import Demand, watched
from wayword.world import Cell, Layout, Mask, World, ahead
from wayword.world.grid import seen_ahead


@dataclass(frozen=True, eq=False)
class Ground:
    """The map as one stage and layout find it. It halts where the rules break or move on."""

    terrain: Terrain
    shifts: list[tuple[tuple[Demand, ...], Poses]]  # where the rules move on, and to what
    halts: bool


class Terrains:
    def __init__(self, world: World, tolls: frozenset[str]) -> None:
        """`tolls` are shut doors and things that can be passed for one more action each time."""
        self.world, self.tolls = world, tolls
        self.shape = (*world.grid.floor.shape, 4)
        self._facts: dict[int, tuple[Formula, list[Fact]]] = {}
        self._poses: dict[Hashable, Poses | bool] = {}
        self._grounds: dict[Hashable, Ground] = {}
        self._facing: dict[Cell, list[int]] = {}
        self._first = self._first_terrain()

    def pose(self, cell: Cell, heading: int) -> int:
        return (cell[1] * self.shape[1] + cell[0]) * 4 + heading

    def cell_ahead(self, pose: int) -> Cell:
        y, x = divmod(pose >> 2, self.shape[1])
        return ahead((x, y), pose & 3)

    def facing(self, cell: Cell) -> list[int]:
        """The poses that have a cell within reach."""
        if cell not in self._facing:
            ways = [h for h in range(4) if self.world.grid.is_open(cell, h)]
            self._facing[cell] = [self.pose(ahead(cell, h), (h + 2) % 4) for h in ways]
        return self._facing[cell]

    def facing_any(self, cells: Mask) -> Poses:
        return np.flatnonzero(seen_ahead(cells) & self.world.grid.exits)

    def poses(self, formula: Formula, layout: Layout) -> Poses | bool:
        """Where a timeless formula holds: at these poses, everywhere (True) or nowhere (False)."""
        key = id(formula), self._key(formula, layout)
        if key not in self._poses:
            truth = self._mask(formula, layout)
            self._poses[key] = (
                np.flatnonzero(np.broadcast_to(truth, self.shape)) if np.ndim(truth) else bool(truth)
            )
        return self._poses[key]

    def _key(self, formula: Formula, layout: Layout) -> Hashable:
        if id(formula) not in self._facts:  # kept alive, so that its id stays its own
            self._facts[id(formula)] = formula, list(facts_in(formula))
        return tuple([fact.key(self.world, layout) for fact in self._facts[id(formula)][1]])

    def _mask(self, formula: Formula, layout: Layout) -> Mask:
        if isinstance(formula, Fact):
            return np.asarray(formula.poses(self.world, layout))
        if isinstance(formula, Not):
            return ~self._mask(formula.part, layout)
        both = isinstance(formula, And)
        result: Mask = np.asarray(both)
        for part in parts_of(formula):
            result = result & self._mask(part, layout) if both else result | self._mask(part, layout)
            if not result.ndim and result != both:
                break
        return result

    def ground(self, stage: Stage, layout: Layout) -> Ground:
        changes = self._changes(layout)
        key = changes, stage.rules, tuple([self._key(rule, layout) for rule, _ in stage.rules])
        if key not in self._grounds:
            if len(self._grounds) * self._first.size > 2**27:
                self._grounds.clear()
            terrain = self._first.copy()
            for cell, cost in changes:
                terrain[self.facing(cell)] = cost
            shifts = self._halt(terrain, stage, layout) if stage.rules else []
            self._grounds[key] = Ground(terrain, shifts, bool(stage.rules))
        return self._grounds[key]

    def _cost(self, layout: Layout, cell: Cell) -> int:
        return (
            1 if self.world.is_free(layout, cell) else 2 * (self.world.obstacle(layout, cell) in self.tolls)
        )

    def _first_terrain(self) -> Terrain:
        terrain, first = self.world.grid.exits.astype(np.uint8).ravel(), Layout()
        if self.world.standing:
            x, y = np.array(list(self.world.standing)).T
            cost = np.array([self._cost(first, cell) for cell in self.world.standing], np.uint8)
            width = self.shape[1]
            for heading, stride in enumerate((-width, 1, width, -1)):
                opens = self.world.grid.exits[y, x, (heading + 2) % 4]
                terrain[(y * width + x - stride)[opens] * 4 + heading] = cost[opens]
        return terrain

    def _changes(self, layout: Layout) -> frozenset[tuple[Cell, int]]:
        first = Layout()
        changed = [name for name in (*layout.places, *layout.doors) if not self.world.places[name].holder]
        cells = [cell for name in changed for cell in self.world.cells(first, name)]
        return frozenset((cell, self._cost(layout, cell)) for cell in (*cells, *layout.on_floor))

    def _halt(self, terrain: Terrain, stage: Stage, layout: Layout) -> list[tuple[tuple[Demand, ...], Poses]]:
        """Split the poses by what the rules see there, and halt the flood wherever that changes them."""
        classes: list[tuple[Mask, dict[Formula, bool]]] = [(np.asarray(True), {})]
        for formula in dict.fromkeys(x for rule, _ in stage.rules for x in watched(rule)):
            mask = self._mask(formula, layout)
            halves = [
                (within & side, seen | {formula: value})
                for within, seen in classes
                for side, value in ((mask, True), (~mask, False))
            ]
            classes = [half for half in halves if half[0].any()]
        outcomes: dict[tuple[Demand, ...] | None, list[Mask]] = {}
        for within, seen in classes:
            outcomes.setdefault(observe(stage, seen.__getitem__), []).append(within)
        outcomes.pop(tuple(demand for _, demand in stage.rules), None)
        shifts = []
        for demands, masks in outcomes.items():
            poses = np.flatnonzero(np.broadcast_to(reduce(np.logical_or, masks), self.shape))
            terrain[poses] |= HALT
            if demands is not None:
                shifts.append((demands, poses))
        return shifts
