"""The map that the agent draws from its 7 × 7 views."""

from __future__ import annotations

from collections.abc import Iterable
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from wayword.errors import WaywordError
from wayword.interop.minigrid.cells import (
    HALVES,
    MIDDLE,
    OFFSETS,
    SIZE,
    VIEW,
    Cells,
    around,
    as_mask,
    bit,
    grown,
    index,
    union,
)
from wayword.interop.minigrid.mission import Description
from wayword.world import NOWHERE, Action, Cell, Grid, Layout, Place, State, Thing, World, ahead
from wayword.world.rules import CLOSE, DROP, FORWARD, OPEN, PICK, TURNS
from wayword.world.state import DOOR_STATES

Image = NDArray[np.uint8]  # [from left to right, from far to near, (object, colour, state)]

SMASH = "SMASH"  # opening a box destroys it, and leaves what was in it
START = MIDDLE, MIDDLE
_UNSEEN, _WALL, _DOOR = 0, 2, 4
_KINDS = {_DOOR: "door", 5: "key", 6: "ball", 7: "box"}
_COLORS = ("red", "green", "blue", "purple", "yellow", "grey")
_HAND = VIEW // 2, VIEW - 1  # the agent's own cell shows what it carries
_NO_ROOMS = Grid.of_floor(as_mask(0)).room_index


class Chart:
    """Only the agent changes anything, so each cell is read once, and then follows from the actions."""

    def __init__(self, image: Image, direction: int) -> None:
        self.cell = START
        self.heading = self._first_heading = (direction + 1) % 4  # Minigrid counts from the east
        self.things: dict[str, Thing] = {}
        self.places: dict[str, Place] = {}
        self.doors: dict[str, str] = {}
        self.at: dict[Cell, str] = {}
        self.floor = self.seen = bit(START)  # things and doors stand on the floor
        self.doorways: Cells = 0
        self.visited: set[tuple[int, int]] = set()  # poses, as a cell's index and a heading
        self._origins: dict[str, Cells] = {}
        self._read = {index(START)}
        kind, color, _ = image[_HAND].tolist()
        self.held = self._add(kind, color, 0, None) if kind in _KINDS else None

    @property
    def ahead(self) -> Cell:
        return ahead(self.cell, self.heading)

    def look(self, image: Image) -> bool:
        """Returns whether any thing is new."""
        here, codes, known = index(self.cell), image.tobytes(), len(self.things)
        self.visited.add((here, self.heading))
        for number, (offset, kind) in enumerate(zip(OFFSETS[self.heading], codes[::3], strict=True)):
            if kind != _UNSEEN and (there := here + offset) not in self._read:
                y, x = divmod(there, SIZE)
                if not (0 < x < SIZE - 1 and 0 < y < SIZE - 1):
                    raise WaywordError(f"the level is over the limit of {MIDDLE - 1} cells across")
                self._read.add(there)
                self.seen |= 1 << there
                self.floor |= (kind != _WALL) << there
                if kind in _KINDS:
                    self._add(kind, codes[3 * number + 1], codes[3 * number + 2], (x, y))
        return len(self.things) > known

    def _add(self, code: int, color: int, state: int, cell: Cell | None) -> str:
        name = f"{_COLORS[color]}_{_KINDS[code]}_{len(self._origins)}"
        traits = frozenset([] if code == _DOOR else ["portable"])
        self.things[name] = Thing(name, _KINDS[code], _COLORS[color], traits=traits)
        self.places[name], self._origins[name] = Place(None, cell), bit(cell or START)
        if cell:
            self.at[cell] = name
        if code == _DOOR:
            self.doors[name] = DOOR_STATES[state]
            self.doorways |= self._origins[name]
        for door in self.locked():
            keys = (key.id for key in self.things.values() if (key.kind, key.color) == ("key", door.color))
            self.things[door.id] = replace(door, keys=tuple(keys))
        return name

    def apply(self, action: Action) -> None:
        verb, front = action.partition(" ")[0], self.ahead
        if verb in TURNS:
            self.heading = (self.heading + TURNS[verb]) % 4
        elif verb == FORWARD:
            self.cell = front
        elif verb in (OPEN, CLOSE):
            self.doors[self.at[front]] = "open" if verb == OPEN else "closed"
        elif verb == PICK:
            self.held = self.at.pop(front)
            self.places[self.held] = NOWHERE
        elif verb == DROP and self.held:
            self.at[front], self.places[self.held], self.held = self.held, Place(None, front), None
        elif verb == SMASH:
            box = self.at.pop(front)
            del self.things[box], self.places[box]
            self._read.discard(index(front))

    def locked(self) -> list[Thing]:
        return [self.things[door] for door, state in self.doors.items() if state == "locked"]

    def cells(self, names: Iterable[str]) -> Cells:
        return union(bit(cell) for name in names if (cell := self.places[name].cell))

    def beside(self, cells: Cells) -> frozenset[str]:
        """The portable things next to some cells."""
        near = around(cells) & ~cells & ~self.doorways
        return frozenset(name for cell, name in self.at.items() if bit(cell) & near)

    def first_room(self) -> Cells:
        return grown(bit(START), self.floor & ~self.doorways)

    def half(self, side: int) -> Cells:
        return HALVES[(self._first_heading + side) % 4]

    def matching(self, description: Description) -> list[str]:
        """A side is a half-plane from the first pose, within the first room, of where things lay then."""
        words = description.words
        names = [name for name, thing in self.things.items() if words <= {thing.kind, thing.color, "thing"}]
        if description.side is None or not names:
            return names
        place = around(self.first_room()) & self.half(description.side)
        return [name for name in names if self._origins[name] & place]

    def as_world(self) -> World:
        grid, start = Grid(as_mask(self.floor), _NO_ROOMS), State(self.cell, self.heading, Layout(self.held))
        return World("minigrid", grid, dict(self.things), dict(self.places), dict(self.doors), start)
