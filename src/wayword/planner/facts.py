"""Facts: what can be true of one state."""

from __future__ import annotations

from collections.abc import Hashable
from dataclasses import dataclass

import numpy as np

from wayword.world import Cell, Layout, Mask, State, World
from wayword.world.grid import seen_ahead


@dataclass(frozen=True, eq=False)
class Region:
    cells: Mask  # [y, x]
    name: str | None = None  # a named place can appear in LTL

    def __contains__(self, cell: Cell) -> bool:
        return bool(self.cells[cell[1], cell[0]])


class Fact:
    """A subclass must be hashable and say when it `holds`; the other methods only add speed."""

    def holds(self, world: World, state: State) -> bool:
        raise NotImplementedError

    def poses(self, world: World, layout: Layout) -> Mask | bool:
        """Where it holds under a layout: a truth value, or a mask that broadcasts to [y, x, heading]."""
        mask = np.zeros((*world.grid.floor.shape, 4), bool)
        for y, x in np.argwhere(world.grid.floor).tolist():
            mask[y, x] = [self.holds(world, State((x, y), heading, layout)) for heading in range(4)]
        return mask

    def key(self, world: World, layout: Layout) -> Hashable:
        """The part of a layout on which `poses` depends."""
        return layout


class PoseFact(Fact):
    """True or false wherever things lie."""

    def key(self, world: World, layout: Layout) -> Hashable:
        return None


class LayoutFact(Fact):
    """True or false wherever the robot stands."""

    def poses(self, world: World, layout: Layout) -> bool:
        return self.holds(world, State((0, 0), 0, layout))

    def key(self, world: World, layout: Layout) -> Hashable:
        return self.poses(world, layout)


@dataclass(frozen=True)
class In(PoseFact):
    region: Region

    def holds(self, world: World, state: State) -> bool:
        return state.cell in self.region

    def poses(self, world: World, layout: Layout) -> Mask:
        return self.region.cells[..., None]


@dataclass(frozen=True)
class OnCell(PoseFact):
    cell: Cell

    def holds(self, world: World, state: State) -> bool:
        return state.cell == self.cell

    def poses(self, world: World, layout: Layout) -> Mask:
        return world.grid.mask([self.cell])[..., None]


@dataclass(frozen=True)
class Facing(PoseFact):
    heading: int

    def holds(self, world: World, state: State) -> bool:
        return state.heading == self.heading

    def poses(self, world: World, layout: Layout) -> Mask:
        mask: Mask = np.arange(4) == self.heading
        return mask


@dataclass(frozen=True)
class At(Fact):
    """Standing on a walkable thing, or facing any other from the next cell."""

    thing: str

    def holds(self, world: World, state: State) -> bool:
        cells = world.cells(state.layout, self.thing)
        if world.things[self.thing].walkable:
            return state.cell in cells
        return state.ahead in cells and world.grid.is_open(state.cell, state.heading)

    def poses(self, world: World, layout: Layout) -> Mask:
        cells = world.grid.mask(world.cells(layout, self.thing))
        return cells[..., None] if world.things[self.thing].walkable else seen_ahead(cells) & world.grid.exits

    def key(self, world: World, layout: Layout) -> Hashable:
        return world.cells(layout, self.thing)[:1]


@dataclass(frozen=True)
class Holding(LayoutFact):
    thing: str | None

    def holds(self, world: World, state: State) -> bool:
        return state.layout.held == self.thing


@dataclass(frozen=True)
class On(LayoutFact):
    """Lying on or in another thing."""

    thing: str
    holder: str

    def holds(self, world: World, state: State) -> bool:
        return world.place(state.layout, self.thing).holder == self.holder


@dataclass(frozen=True)
class Within(LayoutFact):
    """Set down somewhere in a region."""

    thing: str
    region: Region

    def holds(self, world: World, state: State) -> bool:
        return any(cell in self.region for cell in world.cells(state.layout, self.thing))


@dataclass(frozen=True)
class Stays(LayoutFact):
    """Lying at a cell. Unlike `Within`, it gives the robot no leave to move the thing."""

    thing: str
    cell: Cell

    def holds(self, world: World, state: State) -> bool:
        return self.cell in world.cells(state.layout, self.thing)


@dataclass(frozen=True)
class IsOpen(LayoutFact):
    door: str

    def holds(self, world: World, state: State) -> bool:
        return world.door(state.layout, self.door) == "open"
