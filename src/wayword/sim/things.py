"""The loose things. Each is a free body, rides on another as a rigid part of it, or lies out of reach."""

from __future__ import annotations

import math
from typing import NamedTuple

from wayword.sim.bullet import STATIC, Client
from wayword.sim.geometry import Area, Pose, Vector, cell_under, centre
from wayword.sim.packing import Item, find_room
from wayword.sim.shapes import TALLEST, loose_model
from wayword.sim.solids import Solids
from wayword.sim.structure import is_loose
from wayword.world import NOWHERE, Cell, Place, World

_MASS = 0.15
_BODIES_WITHIN = 2  # cells from the robot; even a sleeping body slows every step
_FAR_BELOW = Pose((0.0, 0.0, -1000.0))  # where a thing that is out of the world is shown


class Spot(NamedTuple):
    position: Vector
    rides_on: str | None  # None: it rests there under its own weight


class Things:
    def __init__(self, client: Client, world: World, solids: Solids) -> None:
        self._client, self._world, self._solids = client, world, solids
        self.models = {
            name: loose_model(thing) for name, thing in world.things.items() if is_loose(world, name)
        }
        self.bodies: dict[str, int] = {}
        self.names: dict[int, str] = {}
        self._near = Area(0, 0, 0, 0)
        self._still: dict[str, Pose] = {}  # those out of reach, which need no body
        self._still_on: dict[Cell, list[str]] = {}
        self._riders: dict[str, dict[str, Pose]] = {}  # by holder, each with its pose on it
        self._rides_on: dict[str, str] = {}
        self._read: dict[str, tuple[Vector, Place]] = {}  # where each free body was last found to lie
        self._lying: dict[Place, set[str]] = {}  # the same, by place
        self._full_heaps: dict[tuple[Place, float], Vector] = {}  # where any more of that width go

    def follow(self, cell: Cell) -> None:
        """See that the things around this cell, and no others, have bodies."""
        self._near = Area(*cell).grown(_BODIES_WITHIN)
        far = [name for name in self.bodies if not self._near.covers(cell_under(self.pose(name).position))]
        for name in far + [name for near in self._near.cells for name in self._still_on.get(near, ())]:
            self._lay(name, self.pose(name), self.place(name))

    def pose(self, name: str) -> Pose:
        if name in self._still:
            return self._still[name]
        if name in self.bodies:
            return self._client.pose(self.bodies[name])
        if holder := self._rides_on.get(name):
            return self._client.compose(self.pose(holder), self._riders[holder][name])
        return self._solids.furniture[name][0] if name in self._solids.furniture else _FAR_BELOW

    def place(self, name: str) -> Place:
        """Where a thing that is not in the gripper lies: its cell, and what a ray finds beneath it."""
        if name in self._still:
            return self._read[name][1]
        if holder := self._rides_on.get(name):
            travels = self._world.things[holder].portable
            return Place(holder, None if travels else cell_under(self.pose(name).position))
        if name not in self.bodies:
            return NOWHERE
        x, y, z = position = self.pose(name).position
        if name not in self._read or math.dist(self._read[name][0], position) > 0.002:
            hits = self._client.rayTest((x, y, z + 0.012), (x, y, z - 0.05), collisionFilterMask=STATIC)
            below = hits[0][0]
            self._note(name, position, Place(self._solids.names.get(below), cell_under(position)))
        return self._read[name][1]

    def spot(self, name: str, place: Place) -> Spot:
        """A point at that place with room for the thing, and for fingers around it."""
        holder, cell = place
        if holder is None:
            assert cell is not None
            return Spot((*centre(cell), 0.0), None)
        in_a_box = holder in self.models
        frame = self.pose(holder)
        top = frame.position[2] + (self.models[holder] if in_a_box else self._solids.furniture[holder][1]).top
        if cell is not None and not (in_a_box and cell_under(frame.position) == cell):
            frame = Pose.upright(*centre(cell))
        frame = Pose((*frame.position[:2], top), frame.orientation)
        width = self.models[name].width
        offset = self._full_heaps.get((place, width))
        if offset is None:
            others = {*self._riders.get(holder, ()), *self._lying.get(place, ())} - {name}
            offset = find_room(width, [self._item(other, frame) for other in others], in_a_box=in_a_box)
            if offset[2] == TALLEST:
                self._full_heaps[place, width] = offset
        return Spot(frame.point(*offset), holder if in_a_box or offset[2] > 0 else None)

    def _item(self, name: str, frame: Pose) -> Item:
        return Item(frame.local(self.pose(name).position), self.models[name].width, self.models[name].height)

    def highest(self, cell: Cell, but: str) -> float:
        """How high the things on a cell stand, leaving out one and what rides on it."""

        def peak(name: str) -> float:
            model = self.models.get(name) or self._solids.furniture[name][1]
            riders = [peak(rider) for rider in self._riders.get(name, ()) if rider != but]
            return max([self.pose(name).position[2] + model.height, *riders])

        standing = self._world.standing.get(cell)
        there = {*self._lying.get(Place(None, cell), ()), *self._lying.get(Place(standing, cell), ())}
        if standing in self._solids.furniture:
            there.add(standing)
        return max(map(peak, there - {but}), default=0.0)

    def put(self, name: str, place: Place) -> None:
        """At once: at the start, or from outside."""
        self._remove(name)
        if place == NOWHERE:
            return
        beside = self._beside(place)
        position, rides_on = self.spot(name, beside or place)
        if beside:
            self.stow(name, str(place.holder), Pose(position))
            self._note(name, position, beside)
        elif rides_on:
            self.stow(name, rides_on, Pose(position))
        else:
            self._lay(name, Pose(position), place)

    def free(self, name: str, pose: Pose, *, gripped: bool = False) -> int:
        """Make the thing a body of its own."""
        self._remove(name)
        client = self._client
        body = self.bodies[name] = client.add_box(self.models[name].hull, pose, _MASS, jointed=gripped)
        self.names[body] = name
        client.changeDynamics(body, -1, lateralFriction=1.0)
        return body

    def stow(self, name: str, holder: str, pose: Pose) -> None:
        self._remove(name)
        self._rides_on[name] = holder
        self._riders.setdefault(holder, {})[name] = self._client.relative(self.pose(holder), pose)

    def rest(self, name: str) -> None:
        """Let a body sleep, at no cost to a step, until something comes near it."""
        for state in (self._client.ACTIVATION_STATE_ENABLE_SLEEPING, self._client.ACTIVATION_STATE_SLEEP):
            self._client.changeDynamics(self.bodies[name], -1, activationState=state)

    def _lay(self, name: str, pose: Pose, place: Place) -> None:
        if self._near.covers(cell := cell_under(pose.position)):
            self.free(name, pose)
            self.rest(name)
        else:
            self._remove(name)
            self._still[name] = pose
            self._still_on.setdefault(cell, []).append(name)
        self._note(name, pose.position, place)

    def _beside(self, place: Place) -> Place | None:
        """A wide tray is built in its first cell only; what it holds in another takes the table's room."""
        holder, cell = place
        if not holder or holder not in self.models or cell is None or cell == self._world.places[holder].cell:
            return None
        table = self._world.standing.get(cell)
        return Place(table, cell) if table in self._solids.furniture else None

    def _note(self, name: str, position: Vector, place: Place) -> None:
        self._forget(name)
        self._read[name] = position, place
        self._lying.setdefault(place, set()).add(name)

    def _forget(self, name: str) -> None:
        if name in self._read:
            self._lying[self._read.pop(name)[1]].remove(name)

    def _remove(self, name: str) -> None:
        if name in self._read or name in self._rides_on:
            self._full_heaps.clear()
        self._forget(name)
        if name in self.bodies:
            body = self.bodies.pop(name)
            del self.names[body]
            self._client.removeBody(body)
        elif name in self._still:
            self._still_on[cell_under(self._still.pop(name).position)].remove(name)
        elif name in self._rides_on:
            del self._riders[self._rides_on.pop(name)][name]
