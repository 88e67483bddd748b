"""Picking up and setting down: up, out, down, and back the same way."""

from __future__ import annotations

import math

from wayword.sim.geometry import Pose, Vector, cell_under
from wayword.sim.rover import CARRY_HEIGHT, Motion, Rover
from wayword.sim.things import Things
from wayword.world import Place

_SNUG, _WIDE = 0.006, 0.022  # the fingers' opening, beyond a thing's width
_CLEARANCE = 0.04
_LET_GO_ABOVE = 0.003
_GRASP_WITHIN = 0.015
_SETTLING_TICKS = 5


class Gripper:
    def __init__(self, rover: Rover, things: Things) -> None:
        self._rover, self._things = rover, things
        self.held: str | None = None
        self.missed_by = 0.0  # how far from its spot the last thing came to rest

    def start_with(self, name: str) -> None:
        self._rover.start_holding(self._things.models[name].width + _SNUG)
        hand = self._rover.hand
        self._take(name, Pose(hand.point(0, 0, -self._grip_height(name)), hand.orientation))

    def pick(self, name: str) -> Motion:
        """Leaves `held` empty if the thing is not between the fingers when they close."""
        width, target = self._things.models[name].width, self._things.pose(name).position
        yield from self._reach(name, target, width + _WIDE)
        yield from self._rover.pinch(width + _SNUG)
        pose = self._things.pose(name)
        if math.dist(pose.point(0, 0, self._grip_height(name)), self._rover.hand.position) < _GRASP_WITHIN:
            self._take(name, pose)
        yield from self._withdraw(name, target)

    def drop(self, place: Place) -> Motion:
        name, things = self.held, self._things
        assert name is not None
        (x, y, z), rides_on = things.spot(name, place)
        yield from self._reach(name, (x, y, z + _LET_GO_ABOVE))
        still_there = math.dist(things.spot(name, place).position, (x, y, z)) < _GRASP_WITHIN
        if self.held == name and still_there:
            self.let_go()
            if rides_on:
                things.stow(name, rides_on, things.pose(name))
            else:
                things.free(name, things.pose(name))
            yield from self._rover.pinch(things.models[name].width + _WIDE)
            yield from [None] * _SETTLING_TICKS
            self.missed_by = math.dist(things.pose(name).position[:2], (x, y))
        yield from self._withdraw(name, (x, y, z))
        if name in things.bodies and name != self.held:
            things.rest(name)

    def fold(self) -> Motion:
        yield from self._rover.extend()
        yield from self._rover.lift(CARRY_HEIGHT)

    def let_go(self) -> None:
        self._rover.let_go()
        self.held = None

    def _take(self, name: str, pose: Pose) -> None:
        self._rover.hold(self._things.free(name, pose, gripped=True))
        self.held = name

    def _reach(self, name: str, target: Vector, opening: float | None = None) -> Motion:
        yield from self._rover.lift(self._safe_height(name, target), opening)
        yield from self._rover.extend_over(target)
        yield from self._rover.lift(target[2] + self._grip_height(name))

    def _withdraw(self, name: str, target: Vector) -> Motion:
        yield from self._rover.lift(self._safe_height(name, target))
        yield from self.fold()

    def _safe_height(self, name: str, target: Vector) -> float:
        """Where the fingers clear the thing, and the thing in the fingers clears all else on the cell."""
        others = self._things.highest(cell_under(target), but=name) + self._grip_height(name)
        return max(CARRY_HEIGHT, max(others, target[2] + self._things.models[name].height) + _CLEARANCE)

    def _grip_height(self, name: str) -> float:
        return max(0.01, self._things.models[name].height - 0.04)
