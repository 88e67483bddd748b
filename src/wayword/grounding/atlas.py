"""All that can be talked about in one world, and the words that are true of each."""

from __future__ import annotations

import re
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from functools import cached_property
from typing import Any, Literal

import numpy as np

from wayword.grounding.registry import PREDICATES
from wayword.logic import Const, Term
from wayword.planner.facts import Region
from wayword.world import Cell, Room, Thing, World, ahead

Sort = Literal["thing", "room", "spot", "edge", "wall", "floor", "robot"]
Extension = dict["Entity", float]  # who fits a description, and how well

# Words for the shape of the map. What they denote is made only when they are used.
SHAPE_WORDS = frozenset(
    {"spot", "intersection", "corner", "dead_end", "t_junction", "crossroads", "wall", "hall"}
)
_SMALL = 5_000  # floor cells; on a larger map, shapes are looked for only in the robot's row and column


class Entity(Const):
    """It is a constant too, so that a phrase can be replaced by what it refers to."""

    sort: Sort
    words: Mapping[str, float]
    cells: tuple[Cell, ...]  # for a spot, an edge or a wall
    heading: int  # for a wall or an edge, as seen from its first cell
    thing: Thing
    room: Room

    @classmethod
    def of(cls, sort: Sort, name: object, words: Mapping[str, float], **details: object) -> Entity:
        entity = cls(f"#{sort} {name}")
        vars(entity).update(sort=sort, words=words, **details)
        return entity

    @property
    def label(self) -> str:
        """A thing's id or a room's name, as answers give them."""
        return self.partition(" ")[2]

    @property
    def kind(self) -> str:
        """The noun for it and its like."""
        return self.sort if self.sort in ("room", "robot") else next(iter(self.words))


YOU = Entity.of("robot", "", {})
FLOOR = Entity.of("floor", "", {"floor": 1.0})


def constant_for(word: str) -> str:
    """A world's word as a constant, kept apart from any built-in one of that name."""
    name = re.sub(r"\s+", "_", word)
    return f"{name}_" if name in PREDICATES or name.isdecimal() or name[0] in "$#∧∨¬→" else name


class Atlas:
    is_partial = False  # whether there may be more to see

    def __init__(self, world: World, templates: Mapping[str, Any] | None = None) -> None:
        self.world, self.grid, self.templates = world, world.grid, templates or {}
        self.nouns: dict[str, str] = {}
        self.adjectives: dict[str, str] = {}
        self.names: dict[str, str] = {}
        self._kinds = {thing.kind for thing in world.things.values()} | {
            room.name for room in self.grid.rooms
        }
        self.things = {name: self._thing(thing) for name, thing in world.things.items()}
        self.rooms = {room: self._room(room) for room in self.grid.rooms}
        for look in dict.fromkeys(self.grid.edges.values()):
            self.adjectives.update({word: constant_for(word) for word in look if word})
        self.index = _indexed([*self.things.values(), *self.rooms.values(), FLOOR])
        self.memo: dict[Hashable, Any] = {}
        self._spots: dict[Cell, Entity] = {}
        self._regions: dict[Hashable, Region] = {}

    def _words(self, noun: str, color: str | None, tags: Iterable[str]) -> dict[str, float]:
        """A "coffee table" is also a table, and coffee; an orange door is not an orange."""
        *modifiers, head = noun.split()
        nouns = {word: constant_for(word) for word in (noun, head)}
        adjectives = {
            word: constant_for(word) + "_" * (word in self._kinds)
            for word in (color, *tags, " ".join(modifiers))
            if word
        }
        self.nouns.update(nouns)
        self.adjectives.update(adjectives)
        return dict.fromkeys([*nouns.values(), *adjectives.values()], 1.0)

    def _thing(self, thing: Thing) -> Entity:
        words = self._words(thing.kind, thing.color, thing.tags)
        if name := " ".join(re.split(r"[\W_]+", thing.id.lower())).strip():
            words[self.names.setdefault(name, constant_for(name))] = 1.0
        if not thing.is_door and thing.kind != "person":
            words |= {"thing": 1.0, "portable" if thing.portable else "furniture": 1.0}
        return Entity.of("thing", thing.id, words, thing=thing)

    def _room(self, room: Room) -> Entity:
        return Entity.of(
            "room", room.name, self._words(room.name, room.color, room.tags) | self._looks(room), room=room
        )

    def _looks(self, room: Room) -> dict[str, float]:
        """A room is big or small beside the others."""
        if not self.is_small or not len(cells := np.argwhere(self.grid.room_mask(room))):
            return {"room": 1.0}
        usual = (self.grid.room_index >= 0).sum() / len(self.grid.rooms)
        box = np.prod(np.ptp(cells, axis=0) + 1)
        looks = {"big": len(cells) > usual, "small": len(cells) < usual, "rectangular": len(cells) == box}
        return {"room": 1.0} | {word: 1.0 for word, true in looks.items() if true}

    @cached_property
    def is_small(self) -> bool:
        return int(self.grid.floor.sum()) <= _SMALL

    @cached_property
    def is_halls(self) -> bool:
        """Whether the world is a maze of passages, where people give routes rather than goals."""
        floor = self.grid.floor
        open_squares = floor[1:, 1:] & floor[:-1, 1:] & floor[1:, :-1] & floor[:-1, :-1]
        return bool(self.grid.edges) or (not self.grid.rooms and not open_squares.any())

    def stand_in(self, phrase: Term, words: str, fit: Callable[[Entity], bool]) -> Entity | None:
        """What a phrase that fits nothing is taken for meanwhile, in a world that is not all seen."""
        return None

    def ways(self, cell: Cell) -> list[int]:
        return [heading for heading in range(4) if self.grid.is_open(cell, heading)]

    def is_passage(self, cell: Cell, heading: int) -> bool:
        """Whether an open edge has a wall, not more floor, on both its sides."""
        if not self.grid.is_open(cell, heading):
            return False
        there = ahead(cell, heading)
        sides = (heading + 1, heading + 3)
        return self.is_halls or not any(
            self.grid.is_open(cell, s) and self.grid.is_open(there, s) for s in sides
        )

    def spot(self, cell: Cell) -> Entity:
        if cell not in self._spots:
            ways = self.ways(cell)
            bends = len(ways) == 2 and (ways[0] + ways[1]) % 2 == 1
            branches = sum(self.is_passage(cell, way) for way in ways)
            meeting = len(ways) > 2 and branches > 0
            degrees = {
                "spot": 1.0,
                "intersection": 1.0 if meeting else 0.8 * bends * (branches > 0) or 0.4 * self.is_halls,
                "corner": float(bends),
                "dead_end": float(len(ways) == 1),
                "t_junction": float(meeting and len(ways) == 3),
                "crossroads": float(meeting and len(ways) == 4),
            }
            words = {word: degree for word, degree in degrees.items() if degree}
            self._spots[cell] = Entity.of("spot", cell, words, cells=(cell,))
        return self._spots[cell]

    def _shapes(self, cells: Iterable[Cell]) -> Iterator[Entity]:
        for cell in cells:
            yield self.spot(cell)
            for heading in range(4):
                if not self.grid.is_open(cell, heading):
                    yield Entity.of("wall", (cell, heading), {"wall": 1.0}, cells=(cell,), heading=heading)
                elif heading in (1, 2) and self.is_halls:
                    looks = map(constant_for, filter(None, self.grid.edges.get((cell, heading), ())))
                    words, ends = dict.fromkeys(["hall", *looks], 1.0), (cell, ahead(cell, heading))
                    yield Entity.of("edge", ends, words, cells=ends, heading=heading)

    @cached_property
    def _shape_index(self) -> dict[str, Extension]:
        return _indexed(self._shapes((x, y) for y, x in np.argwhere(self.grid.floor).tolist()))

    def called(self, word: str, near: Cell) -> Extension:
        """All of which a word is true."""
        own = self.index.get(word, {})
        if not self.is_halls and (own or word not in SHAPE_WORDS):
            return own
        if self.is_small:
            return own | self._shape_index.get(word, {})
        row = [(x, near[1]) for x in np.flatnonzero(self.grid.floor[near[1]]).tolist()]
        column = [(near[0], y) for y in np.flatnonzero(self.grid.floor[:, near[0]]).tolist()]
        return own | _indexed(self._shapes(row + column)).get(word, {})

    def room_region(self, room: Room) -> Region:
        if room not in self._regions:
            self._regions[room] = Region(self.grid.room_mask(room), room.name)
        return self._regions[room]

    def region(self, cells: Any) -> Region:
        """Equal masks give the same region, so that equal constraints compare equal."""
        if len(self._regions) * cells.size > 2**26:
            self._regions = {key: region for key, region in self._regions.items() if region.name}
        return self._regions.setdefault(np.packbits(cells).tobytes(), Region(cells))


def _indexed(entities: Iterable[Entity]) -> dict[str, Extension]:
    index: dict[str, Extension] = {}
    for entity in entities:
        for word, degree in entity.words.items():
            index.setdefault(word, {})[entity] = degree
    return index
