"""What an exploring robot knows, as a world that the rest of the pipeline can read and plan in.

Cells that it has not seen count as bare floor, so plans may cross them, and are mended as they come into
view. A phrase that fits nothing seen gets a stand-in, on an island beside the map that no plan can reach.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from typing import Any

import numpy as np

from wayword.grounding.atlas import Atlas, Entity
from wayword.grounding.templates import REACH
from wayword.logic import Term, constants, show
from wayword.robot.exploration import Lookout
from wayword.world import NOWHERE, Cell, Grid, Layout, Mask, Place, State, Thing, World, ahead
from wayword.world.grid import NO_ROOM, seen_ahead
from wayword.world.sight import in_sight

_THING = Thing("?thing", "thing", traits=frozenset({"portable", "container"}))  # so it suits any other verb
_DOOR = Thing("?door", "door")
_STAND_INS = _THING, _DOOR
_MOAT = REACH + 1  # so that no cell of the map is near a stand-in
_ISLAND = 2 * len(_STAND_INS) + 1


class Belief:
    def __init__(self, truth: World, start: State) -> None:
        self._truth = truth
        self.seen: Mask = np.zeros_like(truth.grid.floor)
        self._searched = self.seen.copy()  # seen since anything last went missing
        self._places: dict[str, Place] = {}  # where each thing was first seen
        self._doors: dict[str, str] = {}
        self.state = State(start.cell, start.heading)
        self.world = self._as_world()
        self._looked_at: State | None = None
        self.look(start)

    def look(self, state: State) -> bool:
        """Take in what can be seen in the true state. Returns whether any of the map or any thing is new."""
        if state == self._looked_at:  # a run looks both after one action and before the next
            return False
        self._looked_at = state
        cells = in_sight(self._truth, state)
        xs, ys = np.array(list(cells)).T
        things_known = len(self._places)
        new_ground = not self._searched[ys, xs].all()
        self.state = State(state.cell, state.heading, self._layout(state.layout, cells))
        self.seen[ys, xs] = self._searched[ys, xs] = True
        if news := new_ground or len(self._places) > things_known:
            self.world = self._as_world()
        return news

    def lookouts(self) -> Iterator[Lookout]:
        """The poses that face a cell still to be searched, if any of the floor may lead to one."""
        searched = self._padded(self._searched, True)
        if (poses := seen_ahead(~searched) & self.world.grid.exits & searched[..., None]).any():
            yield Lookout(poses)

    def _layout(self, true: Layout, cells: set[Cell]) -> Layout:
        """Things in sight are where they truly are. One that should be in sight, and is not, is missing."""
        truth, before = self._truth, self.state.layout
        places, doors = dict(before.places), dict(before.doors)
        for name in truth.things:
            where = truth.cells(true, name)
            if not cells.isdisjoint(where) or true.held in (name, *truth.holders(true, name)):
                places[name] = truth.place(true, name)
                self._places.setdefault(name, places[name])
                if name in truth.doors:
                    doors[name] = truth.door(true, name)
                    self._doors.setdefault(name, doors[name])
            elif name in self._places and (
                name == before.held or not cells.isdisjoint(self.world.cells(before, name))
            ):
                places[name] = NOWHERE
                self._searched[:] = False
        return Layout(true.held, _changes(places, self._places), _changes(doors, self._doors))

    def _as_world(self) -> World:
        truth, shore = self._truth, self._truth.grid.width + _MOAT
        things = {
            name: replace(thing, keys=tuple(key for key in thing.keys if key in self._places))
            for name, thing in truth.things.items()
            if name in self._places
        }
        island = {
            thing.id: Place(None, (shore + 2 * i + 1, truth.grid.height // 2))
            for i, thing in enumerate(_STAND_INS)
        }
        return replace(
            truth,
            grid=self._grid(),
            things=things | {thing.id: thing for thing in _STAND_INS},
            places=self._places | island,
            doors=self._doors | {_DOOR.id: "closed"},
            start=State(truth.start.cell, truth.start.heading),
        )

    def _grid(self) -> Grid:
        grid, seen = self._truth.grid, self.seen
        floor = self._padded(grid.floor | ~seen, False)
        floor[:, -_ISLAND:] = True
        index = np.where(seen, grid.room_index, NO_ROOM)
        rooms = np.unique(index[index != NO_ROOM])
        # Only the rooms that have been seen are kept, so they are numbered anew.
        index = np.where(index == NO_ROOM, NO_ROOM, rooms.searchsorted(index)).astype(np.int16)
        return replace(
            grid,
            floor=floor,
            room_index=self._padded(index, NO_ROOM),
            rooms=tuple(grid.rooms[room] for room in rooms),
            edges={side: edge for side, edge in grid.edges.items() if self._has_seen(*side)},
            thin_walls=frozenset(side for side in grid.thin_walls if self._has_seen(*side)),
            unknown=None,
        )

    def _has_seen(self, cell: Cell, heading: int) -> bool:
        return bool(self.seen[cell[::-1]] or self.seen[ahead(cell, heading)[::-1]])

    def _padded(self, cells: Any, value: int) -> Any:
        return np.pad(cells, ((0, 0), (0, _MOAT + _ISLAND)), constant_values=value)


def _changes(now: Mapping[str, Any], first: Mapping[str, Any]) -> dict[str, Any]:
    return {name: value for name, value in now.items() if value != first[name]}


class Unseen(Entity):
    """A stand-in, with the phrase that it stands in for."""

    phrase: Term
    said: str


class PartialAtlas(Atlas):
    """The atlas of a belief's world. No word that can be said is true of a stand-in."""

    is_partial = True

    def __init__(self, world: World, whole: Atlas) -> None:
        """It knows the words of the whole world, but not what they name."""
        super().__init__(world, whole.templates)
        self.nouns, self.adjectives, self.names = whole.nouns, whole.adjectives, whole.names

    def _thing(self, thing: Thing) -> Entity:
        if thing in _STAND_INS:
            return Entity.of("thing", thing.id, {thing.id: 1.0}, thing=thing)
        return super()._thing(thing)

    def stand_in(self, phrase: Term, words: str, fit: Callable[[Entity], bool]) -> Entity | None:
        named = replace(_THING, kind=re.sub(r"(?i)^(the|an?) ", "", words) or _THING.kind)
        things = (_DOOR, named) if "door" in constants(phrase) else (named, _DOOR)
        options = [
            Unseen.of("thing", show(phrase), {"?": 1.0}, thing=x, phrase=phrase, said=words) for x in things
        ]
        return next(filter(fit, options), options[0])
