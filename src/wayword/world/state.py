"""Things, and the part of a world that actions change."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from wayword.world.grid import Cell, ahead

TRAITS = {
    "portable": {"mug", "book", "ball", "key", "box", "bottle", "apple"},
    "surface": {"table", "desk", "shelf", "sofa", "bed", "counter", "chair"},
    "container": {"basket", "bin", "box"},
    "walkable": {"rug", "mat"},
}
DOOR_STATES = ("open", "closed", "locked")


def default_traits(kind: str) -> frozenset[str]:
    return frozenset(trait for trait, kinds in TRAITS.items() if kind in kinds)


@dataclass(frozen=True)
class Thing:
    id: str
    kind: str
    color: str | None = None
    tags: tuple[str, ...] = ()
    traits: frozenset[str] = frozenset()
    size: tuple[int, int] = (1, 1)
    keys: tuple[str, ...] = ()  # for a door: the ids of the things that unlock it

    @property
    def portable(self) -> bool:
        return "portable" in self.traits

    @property
    def walkable(self) -> bool:
        return "walkable" in self.traits and not self.portable

    @property
    def holds_things(self) -> bool:
        return "surface" in self.traits or "container" in self.traits

    @property
    def is_door(self) -> bool:
        return self.kind == "door"


class Place(NamedTuple):
    """What a thing lies on or in (None: the floor), and where (None: it travels with its holder)."""

    holder: str | None
    cell: Cell | None


NOWHERE = Place(None, None)  # in the gripper, or out of the world


@dataclass(frozen=True)
class Layout:
    """Where things are. Only what differs from the world's file is kept, so a change costs little."""

    held: str | None = None
    places: Mapping[str, Place] = field(default_factory=dict)
    doors: Mapping[str, str] = field(default_factory=dict)

    @cached_property
    def on_floor(self) -> dict[Cell, str]:
        return {at.cell: thing for thing, at in self.places.items() if at.cell and not at.holder}

    @cached_property
    def _hash(self) -> int:
        return hash((self.held, frozenset(self.places.items()), frozenset(self.doors.items())))

    def __hash__(self) -> int:
        return self._hash

    def __reduce__(self) -> tuple[type[Layout], tuple[object, ...]]:
        # The cached hash must not travel: strings hash differently in another process.
        return Layout, (self.held, self.places, self.doors)


class State(NamedTuple):
    cell: Cell
    heading: int
    layout: Layout = Layout()

    @property
    def ahead(self) -> Cell:
        return ahead(self.cell, self.heading)
