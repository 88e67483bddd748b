"""What a policy is shown, as arrays: the words, and the world as entities that cover cells.

An entity is a room, a thing, or a look of hall (its floor, or the picture on its walls). Entity 0 is nothing.
"""

from __future__ import annotations

import zlib
from collections.abc import Mapping, Sequence
from functools import lru_cache
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from wayword.policies.episode import MOTORS, STOP, motor_of, name_of
from wayword.policies.task import Entity, tokenize
from wayword.world import Cell, Layout, Mask, World
from wayword.world.rules import CLOSE, DROP, FORWARD, LEFT, OPEN, PICK, RIGHT, WAIT, handle

Array = NDArray[Any]
TRAITS = ("room", "thing", "portable", "holds things", "walkable", "door", "shut", "locked", "held")
NAME_WORDS = 5
SLOTS = 6  # entities in one cell; any more are hidden
ANYWHERE = np.isin(MOTORS, [LEFT, RIGHT, WAIT, STOP])  # the motors that need nothing of the cell ahead
_FORWARD, _DROP = motor_of(FORWARD), motor_of(DROP)


class Briefing(NamedTuple):
    """What stays the same through an episode. A batch has one more axis in front; 0 is padding."""

    words: Array  # [word]: codes
    names: Array  # [entity, NAME_WORDS]: codes


class View(NamedTuple):
    """What may change at each step."""

    cells: Array  # [y, x, SLOTS]: the entities there
    exits: Array  # [y, x, heading]: whether no wall is in the way
    traits: Array  # [entity, TRAITS]
    links: Array  # [entity, 2]: what it lies on or in, and its room; for a door, its two rooms
    pose: Array  # x, y, heading
    legal: Array  # [MOTORS]


class Scenery(NamedTuple):
    """One layout of a world, wherever the robot stands."""

    cells: Array
    traits: Array
    links: Array
    allowed: Array  # [y, x, MOTORS]: what the rules allow towards this cell, through an open edge


@lru_cache(2**16)
def word_code(word: str) -> float:
    """A hash in (0, 1], exact in 32 bits. It needs no vocabulary, and equal words are equal in any world."""
    return (zlib.crc32(word.encode(errors="replace")) % 2**24 + 1) / 2**24


def entities(world: World) -> dict[Entity | tuple[str, str], int]:
    edges = set(world.grid.edges.values())
    looks = sorted({(part, look) for edge in edges for part, look in edge._asdict().items() if look})
    listed: list[Entity | tuple[str, str]] = [*world.grid.rooms, *world.things, *looks]
    return {entity: number for number, entity in enumerate(listed, 1)}


def entity_names(world: World) -> list[list[str]]:
    rooms = [tokenize(" ".join([room.color or "", *room.tags, room.name])) for room in world.grid.rooms]
    looks = [tokenize(look[1]) for look in entities(world) if isinstance(look, tuple)]
    return [*rooms, *map(name_of, world.things.values()), *looks]


def briefing(words: Sequence[str], names: Sequence[Sequence[str]]) -> Briefing:
    codes = [[*map(word_code, name[-NAME_WORDS:]), *[0] * (NAME_WORDS - len(name))] for name in [(), *names]]
    return Briefing(np.array([*map(word_code, words or ["."])], np.float32), np.array(codes, np.float32))


def scenery(world: World, layout: Layout) -> Scenery:
    grid, numbers = world.grid, entities(world)
    cells = np.zeros((*grid.floor.shape, SLOTS), np.int16)
    cells[..., 0] = grid.room_index + 1
    traits = np.zeros((len(numbers) + 1, len(TRAITS)), bool)
    traits[1 : len(grid.rooms) + 1, 0] = True
    links = np.zeros((len(traits), 2), np.int16)
    covers = {name: world.cells(layout, name) for name in world.things}
    contents: dict[Cell, dict[int, None]] = {}
    for name, thing in world.things.items():
        number, covered = numbers[name], covers[name]
        door = world.door(layout, name) if thing.is_door else "open"
        nature = True, thing.portable, thing.holds_things, thing.walkable, thing.is_door
        traits[number, 1:] = *nature, door != "open", door == "locked", layout.held == name
        if thing.is_door:
            links[number] = [0, 0, *(numbers[room] for room in world.rooms_of(layout, name))][-2:]
        elif covered:
            (x, y), holder = covered[0], world.place(layout, name).holder
            links[number] = numbers[holder] if holder else 0, cells[y, x, 0]
        for cell in covered:
            contents.setdefault(cell, {})[number] = None
    for part in ("floor", "wall"):
        for (cell, _), edge in grid.edges.items():
            if look := getattr(edge, part):
                contents.setdefault(cell, {})[numbers[part, look]] = None
    for (x, y), there in contents.items():
        for slot, number in zip(range(1, SLOTS), there, strict=False):
            cells[y, x, slot] = number
    return Scenery(cells, traits, links, _allowed(world, layout, covers))


def _allowed(world: World, layout: Layout, covers: Mapping[str, Sequence[Cell]]) -> Mask:
    """The rules are asked about one bare cell for them all, and about each thing where it lies."""
    allowed = np.zeros((*world.grid.floor.shape, len(MOTORS)), bool)
    allowed[..., _FORWARD], allowed[..., _DROP] = True, bool(handle(world, layout, (-1, -1), DROP))
    for name, cells in covers.items():
        thing = world.things[name]
        asked = (
            [f"{PICK} {name}"] * thing.portable + [OPEN, CLOSE] * thing.is_door + [DROP] * bool(layout.held)
        )
        for x, y in cells:
            allowed[y, x, _FORWARD] = world.is_free(layout, (x, y))
            for action in asked:
                allowed[y, x, motor_of(action)] = handle(world, layout, (x, y), action) is not None
    return allowed


def stacked(arrays: Sequence[Array]) -> Array:
    """Padded with zeros to the largest."""
    largest = map(max, zip(*(array.shape for array in arrays), strict=True))
    whole = np.zeros((len(arrays), *largest), arrays[0].dtype)
    for index, array in enumerate(arrays):
        paste(whole[index], array)
    return whole


def paste(whole: Array, part: Array) -> None:
    whole[tuple(map(slice, part.shape))] = part
