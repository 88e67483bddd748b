"""Search a simplified world, and track more of the real one until the plan holds there too.

A shut door counts as open, and a thing that is set down for good vanishes. Both only make plans shorter,
so a shortest plan that the real world accepts at the same cost is a shortest one there.
"""

from __future__ import annotations

from dataclasses import replace
from functools import cached_property

from wayword.planner.automaton import Automaton
from wayword.planner.constraints import Constraint, Step
from wayword.planner.events import SWAP, Events, Leave
from wayword.planner.legs import Legs
from wayword.planner.needs import Wishes
from wayword.planner.plans import Items, Plan, concrete, entered
from wayword.planner.search import Outcome, Pace, Search
from wayword.planner.terrain import Terrains
from wayword.world import IllegalAction, State, World

_TRACKED_DOORS = 6  # that are merely closed; each can double the search, so a large map gets fewer
_TRACKED_POSES = 2**23
_TRACKED_CELLS = 8
_HASTY_WIDTH = 8


class Setting:
    """What all the searches for one request share."""

    def __init__(self, world: World, start: State, deadline: float) -> None:
        self.world, self.start, self.deadline = world, start, deadline
        self.terrains, self.legs = Terrains(world), Legs(world.grid.width)
        states = {door: world.door(start.layout, door) for door in world.doors}
        self.closed = frozenset(door for door, state in states.items() if state == "closed")
        self.locked = frozenset(door for door, state in states.items() if state == "locked")
        self.poses = 4 * world.grid.floor.size

    @cached_property
    def portable(self) -> frozenset[str]:
        return frozenset(name for name, thing in self.world.things.items() if thing.portable)

    def crossed(self, items: Items) -> frozenset[str]:
        """What stood, at the start, on the cells that a plan enters."""
        there = (self.world.obstacle(self.start.layout, cell) for cell in entered(self.start, items))
        return frozenset(filter(None, there))


class Refinement:
    """The searches for one constraint. A door that one of them had to track stays tracked."""

    def __init__(self, setting: Setting, constraint: Constraint) -> None:
        self.setting, self.automaton = setting, Automaton(constraint)
        self.wishes = Wishes(setting.world, constraint)
        self.doors = self.wishes.doors
        self.stuck: Step | None = None
        self.exhaustive = True  # whether the last search skipped nothing
        self.provable = True  # whether a wider search could prove a plan the shortest

    def search(self, leave: Leave, pace: Pace) -> Outcome:
        setting, doors = self.setting, self.doors - (leave.tolls - self.wishes.doors)
        unseen = (setting.closed | setting.locked) - self.doors - leave.tolls
        events = Events(
            self.automaton, setting.terrains, self.wishes, setting.start, doors, leave, pace.width
        )
        outcome = Search(events, setting.legs, unseen, pace, setting.deadline).run(setting.start)
        self.stuck, self.exhaustive = outcome.stuck, outcome.exhaustive
        return outcome

    def crossing(self, leave: Leave, pace: Pace) -> frozenset[str] | None:
        """The tolls that a plan would pay, if there is one."""
        while (items := self.search(leave, pace).items) is not None:
            crossed = self.setting.crossed(items)
            if not (forced := (crossed & self.setting.locked) - self.doors - leave.tolls):
                return crossed & leave.tolls
            self.doors |= forced
        return None

    def plan(self, leave: Leave, pace: Pace, known: Plan | None = None) -> Plan | None:
        """The shortest plan that this pace finds, which may be the one that is known."""
        while True:
            items, cost, exhaustive, _ = self.search(
                leave, pace._replace(bound=len(known.actions)) if known else pace
            )
            if items is None:
                return known and replace(known, shortest=exhaustive)
            crossed = self.setting.crossed(items) - self.doors
            if forced := crossed & self.setting.locked:
                self.doors |= forced
                self._track(crossed)
                continue
            try:
                plan = concrete(
                    self.setting.world, self.setting.start, items, self.setting.closed - self.doors
                )
            except IllegalAction as tripped:
                if leave.swaps and any(item.startswith(SWAP) for item in items if isinstance(item, str)):
                    leave = replace(leave, swaps=False)
                    continue
                if leave.tracked is None:
                    raise
                cells = leave.tracked | {tripped.state.ahead}
                if exhaustive and cells != leave.tracked and len(cells) <= _TRACKED_CELLS:
                    leave = replace(leave, tracked=cells)
                elif known:
                    return replace(known, shortest=False)
                else:
                    leave, pace = (
                        replace(leave, tracked=None),
                        pace._replace(width=min(pace.width, _HASTY_WIDTH)),
                    )
                continue
            if len(plan.actions) <= cost:
                return replace(plan, shortest=exhaustive)
            known = min(plan, known or plan, key=lambda other: len(other.actions))
            self.provable = self._track(crossed)
            if not (self.provable and exhaustive):
                return replace(known, shortest=False)

    def _track(self, crossed: frozenset[str]) -> bool:
        """Track the closed doors among these, if there is room."""
        doors = self.doors | (crossed & self.setting.closed)
        count = len(doors & self.setting.closed - self.wishes.doors)
        if doors == self.doors or count > _TRACKED_DOORS or self.setting.poses << count > _TRACKED_POSES:
            return False
        self.doors = doors
        return True
