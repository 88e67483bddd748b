"""The simulator: it drives each action in PyBullet and reads the grid state back."""

from __future__ import annotations

import math
from collections.abc import Callable
from dataclasses import dataclass
from typing import Self

from wayword.errors import WaywordError, suggestion
from wayword.sim.bullet import Client
from wayword.sim.doors import Doors
from wayword.sim.geometry import CELL, Pose, cell_under, centre, heading_of, yaw_of
from wayword.sim.handling import Gripper
from wayword.sim.hindrances import called, why_not_act, why_not_put
from wayword.sim.rover import TICK, Motion, Rover
from wayword.sim.solids import Solids
from wayword.sim.stage import Window
from wayword.sim.things import Things
from wayword.world import NOWHERE, Action, Cell, Layout, Place, State, World, rules
from wayword.world.state import DOOR_STATES

_STEPS_A_TICK = 2
_WAIT_TICKS = 15
_PATIENCE_TICKS = 600  # after which a motion is taken to be stuck
_SHOW_AT_DOOR = 0.2  # how far ahead the hand goes to work a door; any load stays clear of it


@dataclass(frozen=True)
class PhysicsReport:
    collisions: int = 0
    position_error_m: float = 0.0  # the worst: of the robot after an action, or of a thing set down
    sim_seconds: float = 0.0


class Simulator:
    """One robot in one world. Only `move_thing` and `set_door` move anything other than by motors."""

    def __init__(self, world: World, state: State, *, gui: bool = False) -> None:
        self.world = world
        self.trouble: str | None = None  # what went wrong in the last action
        self.on_tick: Callable[[], None] | None = None
        self._window = Window(world) if gui else None
        self._client = client = Client()
        client.setGravity(0, 0, -9.81)
        client.setPhysicsEngineParameter(fixedTimeStep=TICK / _STEPS_A_TICK, numSolverIterations=30)
        self._solids = Solids(client, world)
        self._solids.follow(state.cell)
        self._doors = Doors(client, world)
        for door in self._doors:
            self._doors.set(door, world.door(state.layout, door), state.cell)
        self._things = Things(client, world, self._solids)
        self._things.follow(state.cell)
        self._rover = Rover(client, _stance(state))
        self._gripper = Gripper(self._rover, self._things)
        for name in sorted(self._things.models, key=lambda name: len(world.holders(state.layout, name))):
            if name == state.layout.held:
                self._gripper.start_with(name)
            else:
                self._things.put(name, world.place(state.layout, name))
        self._told = state  # what the caller last heard, and so planned on
        # Where the robot is or is reaching: nothing may be put there from outside.
        self._claimed = {state.cell}
        self._touching: set[int] = set()
        self._collisions, self._worst_error, self._ticks = 0, 0.0, 0
        self._show()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._client.close()
        if self._window:
            self._window.close()

    def act(self, action: Action) -> State:
        """Drive one action. If it fails, the robot stands on a cell's centre and `trouble` says why."""
        before = self._read()
        self.trouble = self._hindrance(before, action)
        if self.trouble is None:
            goal = rules.step(self.world, before, action)
            in_place = action in (*rules.TURNS, rules.WAIT)
            self._claimed = {before.cell} if in_place else {before.cell, before.ahead}
            if not self._run(self._motion(before, action, goal), careful=True):
                self._run(self._retreat(before), careful=False)
        after = self.observe()
        if self.trouble is None and after != goal:
            self.trouble = "the gripper missed" if action.startswith(rules.PICK) else "something moved"
        self._claimed = {after.cell}
        error = math.dist(self._rover.pose.position[:2], centre(after.cell))
        self._worst_error = max(self._worst_error, error, self._gripper.missed_by)
        self._gripper.missed_by = 0.0
        return after

    def observe(self) -> State:
        """The true state, read from the bodies and joints."""
        self._told = self._read()
        return self._told

    def take_report(self) -> PhysicsReport:
        """What was measured since the last report."""
        scale = self.world.grid.cell_size / CELL  # a scale model's clock goes by the root of its size
        report = PhysicsReport(self._collisions, self._worst_error * scale, self._ticks * TICK * scale**0.5)
        self._collisions, self._worst_error, self._ticks = 0, 0.0, 0
        return report

    def poses(self) -> dict[str, Pose]:
        """Of every moving part of the scene, by its key."""
        things = {f"thing/{name}": self._things.pose(name) for name in self._things.models}
        return self._rover.poses() | self._doors.poses() | things

    def move_thing(self, thing: str, place: Place) -> None:
        """Move a portable thing from outside, even out of the gripper."""
        world, now = self.world, self._read()
        portable = [name for name in self._things.models if world.things[name].portable]
        if thing not in portable:
            raise WaywordError(f"{thing!r} is not a portable thing; {suggestion(thing, portable)}")
        if problem := why_not_put(world, now.layout, thing, place, self._claimed):
            raise WaywordError(f"cannot move {thing!r} there: {problem}")
        if thing == self._gripper.held:
            self._gripper.let_go()
        self._things.put(thing, place)

    def set_door(self, door: str, state: str) -> None:
        """Open, close or lock a door from outside."""
        if door not in self._doors:
            raise WaywordError(f"{door!r} is not a door; {suggestion(door, self._doors)}")
        if state not in DOOR_STATES:
            raise WaywordError(f"a door cannot be {state!r}; {suggestion(state, DOOR_STATES)}")
        if self._claimed.intersection(self.world.cells(Layout(), door)):
            raise WaywordError(f"cannot move {door!r}: the robot is in the doorway")
        self._doors.set(door, state, cell_under(self._rover.pose.position))

    def _read(self) -> State:
        world, held, pose = self.world, self._gripper.held, self._rover.pose
        places = {name: NOWHERE if name == held else self._things.place(name) for name in self._things.models}
        doors = {door: self._doors.state(door) for door in self._doors}
        layout = Layout(
            held,
            {name: place for name, place in places.items() if place != world.places[name]},
            {door: state for door, state in doors.items() if state != world.doors[door]},
        )
        return State(cell_under(pose.position), heading_of(pose.yaw), layout)

    def _hindrance(self, now: State, action: Action) -> str | None:
        if action != rules.FORWARD or (body := self._rover.sees_ahead()) is None:
            return why_not_act(self.world, self._told, now, action)
        if door := self._doors.names.get(body):
            return f"{called(self.world, door)} is {self._doors.state(door)}"
        return f"{self._body_called(body)} is in the way"

    def _motion(self, now: State, action: Action, goal: State) -> Motion:
        if action == rules.WAIT:
            yield from [None] * _WAIT_TICKS
        elif action == rules.DROP:
            assert now.layout.held is not None
            yield from self._gripper.drop(self.world.place(goal.layout, now.layout.held))
        elif action in (rules.OPEN, rules.CLOSE):
            yield from self._rover.extend(_SHOW_AT_DOOR)
            yield from self._rover.extend()
            yield from self._match_door(now.ahead, goal)
        elif goal.layout.held != now.layout.held:
            yield from self._gripper.pick(action.partition(" ")[2])
        self._solids.follow(goal.cell)
        self._things.follow(goal.cell)
        yield from self._rover.drive(_stance(goal))  # after any action, for a robot that stands still creeps
        if goal.cell != now.cell:
            yield from self._match_door(now.cell, goal)  # a wide door that was shut around the robot

    def _match_door(self, cell: Cell, goal: State) -> Motion:
        if (door := self.world.standing.get(cell)) and door in self.world.doors:
            yield from self._doors.move(door, self.world.door(goal.layout, door), goal.cell)

    def _retreat(self, to: State) -> Motion:
        yield from self._gripper.fold()
        yield from self._rover.drive(_stance(to))

    def _run(self, motion: Motion, *, careful: bool) -> bool:
        """Step the physics through a motion; false if it stuck or, when careful, met something."""
        collisions = self._collisions
        for tick, _ in enumerate(motion):
            for _ in range(_STEPS_A_TICK):
                self._client.stepSimulation()
                self._count_collisions()
            self._ticks += 1
            self._show()
            if self.on_tick:
                self.on_tick()
            if tick > _PATIENCE_TICKS or (careful and self._collisions > collisions):
                self.trouble = self.trouble or "the robot is stuck"
                self._rover.stop()
                return False
        return True

    def _show(self) -> None:
        if self._window:
            self._window.show(self.poses(), cell_under(self._rover.pose.position))

    def _count_collisions(self) -> None:
        """Each time the robot or its load comes to touch something, other than by resting on it."""
        rover, contacts = self._rover, self._client.getContactPoints
        load = self._things.bodies.get(self._gripper.held or "")
        touching = {
            other
            for _, _, other, link, _, _, _, _, distance, *_ in contacts(rover.body)
            if distance <= 0
            and other != load
            and (other != self._solids.floor or link not in rover.running_gear)
        }
        if load is not None:
            touching |= {
                other
                for _, _, other, _, _, _, _, normal, distance, *_ in contacts(load)
                if distance <= 0 and other != rover.body and normal[2] < 0.9
            }
        for body in touching - self._touching:
            self._collisions += 1
            self.trouble = self.trouble or f"the robot bumped into {self._body_called(body)}"
        self._touching = touching

    def _body_called(self, body: int) -> str:
        name = self._things.names.get(body) or self._solids.names.get(body) or self._doors.names.get(body)
        return called(self.world, name) if name else "the floor" if body == self._solids.floor else "a wall"


def _stance(state: State) -> Pose:
    return Pose.upright(*centre(state.cell), 0.0, yaw_of(state.heading))
