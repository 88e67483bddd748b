"""Seeded worlds in which everything can be reached, and everything can be named in words."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import product
from random import Random

import numpy as np

from wayword import limits
from wayword.errors import WaywordError
from wayword.world.floor_plan import SMALLEST_SIDE, Box, Doorway, cut_rooms, join_rooms
from wayword.world.grid import NO_ROOM, Grid, Mask, Room, ahead
from wayword.world.model import World
from wayword.world.state import Place, State, Thing, default_traits

_ROOMS = """kitchen bedroom office hallway library pantry studio workshop lobby garage nursery cellar
    attic laundry gallery lounge gym bathroom parlour foyer cafeteria laboratory archive conservatory"""
_WINGS = """maple cedar willow birch aspen elm hazel juniper laurel linden magnolia poplar
    rowan spruce alder beech cypress holly larch myrtle sequoia sycamore acacia bamboo"""
_ADJECTIVES = (
    "red green blue yellow purple orange black white grey brown",
    "wooden plastic metal ceramic leather wicker marble rubber",
    "striped spotted chequered plain painted carved shiny dusty",
    "old new antique modern cheap fancy rustic sturdy",
)
_FURNITURE = {"table": 2, "desk": 2, "shelf": 2, "sofa": 2, "chair": 1, "basket": 1, "lamp": 1, "plant": 1}
_PORTABLES = ("mug", "book", "ball", "bottle", "apple", "box")
_KINDS = (*_FURNITURE, *_PORTABLES, "rug")
_TRIES = 200

MOST_ROOMS = len(_ROOMS.split()) * len(_WINGS.split())


def generate_world(
    width: int,
    height: int,
    seed: int = 0,
    *,
    rooms: int | None = None,
    things: int | None = None,
    closed_doors: int = 0,
    locked_doors: int = 0,
) -> World:
    """A world of that many cells, outer walls included.

    `things` counts furniture and portable things, without doors and keys. Left out, it and `rooms`
    grow with the area. A locked door is the only way past it, and its key lies on the near side.
    """
    _check_range("width", width, SMALLEST_SIDE + 2, limits.MAP_SIDE)
    _check_range("height", height, SMALLEST_SIDE + 2, limits.MAP_SIDE)
    wanted = min(max(round((width * height) ** 0.6 / 6), 1), MOST_ROOMS) if rooms is None else rooms
    _check_range("number of rooms", wanted, 1, MOST_ROOMS)
    random = Random(seed)
    boxes = cut_rooms(width, height, wanted, random)
    if rooms is not None and len(boxes) < rooms:
        raise WaywordError(f"only {len(boxes)} rooms fit in {width} × {height} cells; make the world larger")
    _check_range(f"number of locked doors between {len(boxes)} rooms", locked_doors, 0, len(boxes) - 1)
    _check_range("number of closed doors here", closed_doors, 0, len(boxes) - 1 - locked_doors)
    _check_range("number of things", things or 0, 0, limits.THINGS - closed_doors - 2 * locked_doors)

    room_index = np.full((height, width), NO_ROOM, np.int16)
    for index, box in enumerate(boxes):
        room_index[box.cells()] = index
    first = random.randrange(len(boxes))
    tree, spare = join_rooms(room_index, first, random)
    shut = random.sample(tree, locked_doors + closed_doors)
    locked = [way for way in tree if way in shut[:locked_doors]]
    doorways = tree + _within_zones(spare, tree, locked)
    floor = room_index != NO_ROOM
    for way in doorways:
        floor[way.cell[::-1]] = True
    grid = Grid(floor, room_index, _name_rooms(len(boxes), random))

    home = boxes[first]
    start = State((home.x + home.width // 2, home.y + home.height // 2), random.randrange(4))
    entrances = [ahead(way.cell, heading) for way in doorways for heading in range(4)]
    house = _House(random, kept_clear=grid.mask([start.cell, *entrances]), taken=grid.mask([]))
    reached = [first, *(way.far for way in tree)]
    for way, words in zip([*locked, *shut[locked_doors:]], _descriptions(len(shut), random), strict=True):
        before = [boxes[room] for room in reached[: reached.index(way.far)]]
        house.add_door(way, words, key_in=before if way in locked else ())
    placed = house.furnish(boxes, 4 * len(boxes) if things is None else things)
    if things is not None and placed < things:
        raise WaywordError(f"only {placed} of {things} things fit in {width} × {height} cells")
    return World(
        f"generated {width}x{height} seed {seed}", grid, house.things, house.places, house.doors, start
    )


def _check_range(what: str, value: int, least: int, most: int) -> None:
    if not least <= value <= most:
        raise WaywordError(f"the {what} is from {least} to {most:,}, not {value:,}")


def _within_zones(spare: list[Doorway], tree: list[Doorway], locked: list[Doorway]) -> list[Doorway]:
    """The spare doorways that lead round no locked door."""
    zone: dict[int, int | None] = {}
    for way in tree:
        zone[way.far] = way.far if way in locked else zone.get(way.near)
    return [way for way in spare if zone.get(way.near) == zone.get(way.far)]


def _name_rooms(count: int, random: Random) -> tuple[Room, ...]:
    names = _ROOMS.split()
    if count > len(names):
        names = [f"{wing} {name}" for wing in _WINGS.split() for name in names]
    return tuple(map(Room, random.sample(names[:count], count)))


def _descriptions(count: int, random: Random) -> list[tuple[str, ...]]:
    """Different lists of adjectives, all of one length, so that none is part of another."""
    for length in range(1, len(_ADJECTIVES) + 1):
        choices = list(product(*(words.split() for words in _ADJECTIVES[:length])))
        if len(choices) >= count:
            break
    return random.sample(choices, count)


@dataclass
class _House:
    """Nothing touches another thing, even at a corner, or spans its room; so the floor stays in one piece."""

    random: Random
    kept_clear: Mask
    taken: Mask
    things: dict[str, Thing] = field(default_factory=dict)
    places: dict[str, Place] = field(default_factory=dict)
    doors: dict[str, str] = field(default_factory=dict)
    surfaces: list[Place] = field(default_factory=list)  # their cells that are still empty

    def add_door(self, way: Doorway, words: tuple[str, ...], key_in: Sequence[Box]) -> None:
        keys: tuple[str, ...] = ()
        if key_in:
            if (spot := self._take_floor(key_in, (1, 1))) is None:
                raise WaywordError("there is no floor left for a key; ask for fewer locked doors")
            keys = (self._add("key", words, spot),)
        door = self._add("door", words, Place(None, way.cell), keys=keys)
        self.doors[door] = "locked" if keys else "closed"

    def furnish(self, rooms: Sequence[Box], count: int) -> int:
        """Add up to `count` things, and say how many went in."""
        kinds = self.random.choices(_KINDS, k=count)
        words = {kind: _descriptions(number, self.random) for kind, number in Counter(kinds).items()}
        for placed, kind in enumerate(kinds):
            length = _FURNITURE.get(kind, 1)
            size = (2, 2) if kind == "rug" else self.random.choice([(length, 1), (1, length)])
            if kind in _PORTABLES and self.surfaces and self.random.random() < 0.7:
                spot: Place | None = self.surfaces.pop(self.random.randrange(len(self.surfaces)))
            else:
                spot = self._take_floor(rooms, size)
            if spot is None:
                return placed
            self._add(kind, words[kind].pop(), spot, size)
        return count

    def _take_floor(self, rooms: Sequence[Box], size: tuple[int, int]) -> Place | None:
        for _ in range(_TRIES):
            room = self.random.choice(rooms)
            x = room.x + self.random.randint(0, room.width - size[0])
            y = room.y + self.random.randint(0, room.height - size[1])
            box = Box(x, y, *size)
            if not (self.kept_clear[box.cells()].any() or self.taken[box.cells(margin=1)].any()):
                self.taken[box.cells()] = True
                return Place(None, (x, y))
        return None

    def _add(
        self,
        kind: str,
        words: tuple[str, ...],
        place: Place,
        size: tuple[int, int] = (1, 1),
        keys: tuple[str, ...] = (),
    ) -> str:
        thing = Thing("_".join([*words, kind]), kind, words[0], words[1:], default_traits(kind), size, keys)
        self.things[thing.id], self.places[thing.id] = thing, place
        if "surface" in thing.traits and place.cell:
            x, y = place.cell
            self.surfaces += [Place(thing.id, (x + i, y + j)) for i, j in np.ndindex(size)]
        return thing.id
