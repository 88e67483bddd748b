"""Facts, obstacles and rules as arrays over poses, worked out once for each layout that matters."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass
from functools import cached_property, reduce
from typing import NamedTuple

import numpy as np

from wayword.planner.automaton import Stage, observe
from wayword.planner.facts import At, Fact, OnCell
from wayword.planner.flood import HALT, Poses, Terrain
from wayword.planner.formulas import And, Formula, Not, facts_in, parts_of
from wayword.planner.monitor import Demand, watched
from wayword.world import Cell, Layout, Mask, World, ahead
from wayword.world.grid import seen_ahead

_MEMORY = 2**27
_AT_FIRST = Layout()


@dataclass(frozen=True, eq=False)
class Ground:
    """The map as one stage and layout find it. It halts where the rules break or move on."""

    terrain: Terrain
    shifts: list[tuple[tuple[Demand, ...], Poses]]  # where the rules move on, and to what
    halts: bool  # whether any rule is in force


class Passage(NamedTuple):
    """The doors and things that a search may go through without handling them."""

    free: frozenset[str] = frozenset()
    tolls: frozenset[str] = frozenset()  # for one more action each time


class Terrains:
    def __init__(self, world: World) -> None:
        self.world = world
        self.shape = (*world.grid.floor.shape, 4)
        self._facts: dict[int, tuple[Formula, list[Fact]]] = {}
        self._poses: dict[Hashable, Poses | bool] = {}
        self._grounds: dict[Hashable, Ground] = {}
        self._facing: dict[Cell, Poses] = {}
        self._first: dict[Passage, Terrain] = {}

    def pose(self, cell: Cell, heading: int) -> int:
        return (cell[1] * self.shape[1] + cell[0]) * 4 + heading

    def cell_ahead(self, pose: int) -> Cell:
        y, x = divmod(pose >> 2, self.shape[1])
        return ahead((x, y), pose & 3)

    def facing(self, cell: Cell) -> Poses:
        """The poses, in order, that have a cell within reach."""
        if cell not in self._facing:
            exits = self.world.grid.exits[cell[1], cell[0]].tolist()
            poses = [self.pose(ahead(cell, h), (h + 2) % 4) for h in (0, 3, 1, 2) if exits[h]]
            self._facing[cell] = np.array(poses, np.intp)
        return self._facing[cell]

    def facing_any(self, cells: Mask) -> Poses:
        return np.flatnonzero(seen_ahead(cells) & self.world.grid.exits)

    def room_for_things(self, layout: Layout, ignored: frozenset[str]) -> tuple[Mask, Mask]:
        """The cells of bare floor, and those on which a surface or container stands."""
        bare, holders = (mask.copy() for mask in self._room_at_first)
        unseen = [cell for name in ignored for cell in self.world.cells(layout, name)]
        for x, y in (*self._changed_cells(layout), *unseen):
            there = self.world.obstacle(layout, (x, y))
            bare[y, x] = there is None or (there in ignored and there not in self.world.doors)
            holders[y, x] = there is not None and self.world.things[there].holds_things
        return bare, holders

    @cached_property
    def _room_at_first(self) -> tuple[Mask, Mask]:
        grid, standing = self.world.grid, self.world.standing
        holders = [cell for cell, name in standing.items() if self.world.things[name].holds_things]
        return grid.floor & ~grid.mask(standing), grid.mask(holders)

    def poses(self, formula: Formula, layout: Layout) -> Poses | bool:
        """Where a timeless formula holds: at these poses, in order, everywhere (True) or nowhere (False)."""
        key = id(formula), self._key(formula, layout)
        if key not in self._poses:
            self._poses[key] = self._find(formula, layout)
        return self._poses[key]

    def _find(self, formula: Formula, layout: Layout) -> Poses | bool:
        # The commonest goals need no array the size of the map.
        if type(formula) is OnCell:
            on_floor = self.world.grid.is_floor(formula.cell)
            return on_floor and self.pose(formula.cell, 0) + np.arange(4)
        if type(formula) is At and not self.world.things[formula.thing].walkable:
            sides = [self.facing(cell) for cell in self.world.cells(layout, formula.thing)]
            return np.sort(np.concatenate(sides)) if sides else False
        truth = self._mask(formula, layout)
        return self._listed(truth) if truth.ndim else bool(truth)

    def _listed(self, mask: Mask) -> Poses:
        if mask.shape == (*self.shape[:2], 1):
            return (np.flatnonzero(mask)[:, None] * 4 + np.arange(4)).ravel()
        return np.flatnonzero(mask if mask.shape == self.shape else np.broadcast_to(mask, self.shape))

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

    def ground(self, stage: Stage, layout: Layout, passage: Passage) -> Ground:
        changes = frozenset(
            [(cell, self._cost(layout, cell, passage)) for cell in self._changed_cells(layout)]
        )
        key = passage, changes, stage.rules, tuple([self._key(rule, layout) for rule, _ in stage.rules])
        if key not in self._grounds:
            terrain = self.first_terrain(passage).copy()
            if len(self._grounds) * terrain.size > _MEMORY:
                self._grounds.clear()
            for cell, cost in changes:
                terrain[self.facing(cell)] = cost
            shifts = self._halt(terrain, stage, layout) if stage.rules else []
            self._grounds[key] = Ground(terrain, shifts, bool(stage.rules))
        return self._grounds[key]

    def _cost(self, layout: Layout, cell: Cell, passage: Passage) -> int:
        """Of driving onto a cell; 0 if it is blocked."""
        there = self.world.obstacle(layout, cell)
        if there in passage.free or self.world.is_free(layout, cell):
            return 1
        return 2 if there in passage.tolls else 0

    def _changed_cells(self, layout: Layout) -> list[Cell]:
        changed = [name for name in (*layout.places, *layout.doors) if not self.world.places[name].holder]
        return [*(cell for name in changed for cell in self.world.cells(_AT_FIRST, name)), *layout.on_floor]

    def first_terrain(self, passage: Passage) -> Terrain:
        """With things and doors as the world starts, and no rules."""
        if passage not in self._first:
            world, width = self.world, self.shape[1]
            terrain = self._first[passage] = world.grid.exits.astype(np.uint8).ravel()
            passable = passage.free | passage.tolls | world.doors.keys()
            standing = world.standing.items()
            costs = [
                self._cost(_AT_FIRST, cell, passage) if name in passable else 0 for cell, name in standing
            ]
            x, y = np.array(list(world.standing), np.intp).reshape(-1, 2).T
            index, side = world.grid.exits[y, x].nonzero()
            neighbours = (y * width + x)[index] + np.array([-width, 1, width, -1])[side]
            terrain[neighbours * 4 + (side ^ 2)] = np.array(costs, np.uint8)[index]  # those that face back
        return self._first[passage]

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
            poses = self._listed(reduce(np.logical_or, masks))
            terrain[poses] |= HALT
            if demands is not None:
                shifts.append((demands, poses))
        return shifts
