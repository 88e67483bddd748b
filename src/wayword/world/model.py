"""A world: its grid, its things, and what can be asked of a layout of them."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import TypeVar

from wayword.display import Displayed
from wayword.world.grid import Cell, Grid, Room, ahead
from wayword.world.state import NOWHERE, Layout, Place, State, Thing

Value = TypeVar("Value")


@dataclass(frozen=True, eq=False)
class World(Displayed):
    """Immutable: a world that gains a thing or a seen cell is a new one, by `dataclasses.replace`."""

    name: str
    grid: Grid
    things: Mapping[str, Thing]
    places: Mapping[str, Place]  # where each thing starts; the cell is its top-left one
    doors: Mapping[str, str]  # how each door starts: open, closed or locked
    start: State
    packs: tuple[str, ...] = ()  # bundled names or paths

    def place(self, layout: Layout, thing: str) -> Place:
        return layout.places.get(thing) or self.places[thing]

    def door(self, layout: Layout, door: str) -> str:
        return layout.doors.get(door) or self.doors[door]

    def holders(self, layout: Layout, thing: str) -> list[str]:
        """What the thing lies on or in, what that lies on, and so on."""
        chain = []
        while holder := self.place(layout, thing).holder:
            chain.append(thing := holder)
        return chain

    def cells(self, layout: Layout, thing: str) -> tuple[Cell, ...]:
        """The cells that a thing covers; none while it is carried."""
        while (place := self.place(layout, thing)).cell is None:
            if place.holder is None:
                return ()
            thing = place.holder
        if (size := self.things[thing].size) == (1, 1):
            return (place.cell,)
        (x, y), (width, height) = place.cell, size
        return tuple((x + i, y + j) for j in range(height) for i in range(width))

    def rooms_of(self, layout: Layout, thing: str) -> list[Room]:
        """A door belongs to both rooms that it joins."""
        cells = list(self.cells(layout, thing))
        if self.things[thing].is_door:
            cells += [ahead(cell, h) for cell in cells for h in range(4) if self.grid.is_open(cell, h)]
        return list(dict.fromkeys(filter(None, map(self.grid.room_at, cells))))

    @cached_property
    def standing(self) -> dict[Cell, str]:
        """What stands on each cell at the start, walkable things aside."""
        at_first = Layout()
        return {
            cell: name
            for name, thing in self.things.items()
            if self.places[name].holder is None and not thing.walkable
            for cell in self.cells(at_first, name)
        }

    def obstacle(self, layout: Layout, cell: Cell) -> str | None:
        """The thing that stands on a cell. A door does, even when it is open."""
        first = self.standing.get(cell)
        return first if first is not None and first not in layout.places else layout.on_floor.get(cell)

    def is_free(self, layout: Layout, cell: Cell) -> bool:
        """Whether the robot can stand on a floor cell."""
        there = self.obstacle(layout, cell)
        return there is None or (there in self.doors and self.door(layout, there) == "open")

    def why_not_stand(self, layout: Layout, cell: Cell) -> str | None:
        if not self.grid.is_floor(cell):
            return f"the robot cannot start in a wall or off the map, at {cell}"
        if not self.is_free(layout, cell):
            return f"the robot cannot start at {cell}, where {self.obstacle(layout, cell)!r} stands"
        return None

    def with_place(self, layout: Layout, thing: str, place: Place) -> Layout:
        held = None if layout.held == thing else layout.held
        return Layout(held, _changed(layout.places, thing, place, self.places[thing]), layout.doors)

    def with_held(self, layout: Layout, thing: str) -> Layout:
        return Layout(thing, self.with_place(layout, thing, NOWHERE).places, layout.doors)

    def with_door(self, layout: Layout, door: str, state: str) -> Layout:
        return Layout(layout.held, layout.places, _changed(layout.doors, door, state, self.doors[door]))


def _changed(changes: Mapping[str, Value], key: str, value: Value, first: Value) -> dict[str, Value]:
    """A return to the first value is no change, so that equal layouts compare equal."""
    changed = {**changes, key: value}
    if value == first:
        del changed[key]
    return changed
