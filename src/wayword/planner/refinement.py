"""Search a simplified world, and track more of the real one until the plan holds there too.

A shut door counts as open, and a thing that is set down for good vanishes. Both only make plans shorter,
so a shortest plan that the real world accepts at the same cost is a shortest one there.
"""

from __future__ import annotations

from contextlib import suppress
from dataclasses import dataclass, replace
from functools import cached_property

from wayword.planner.automaton import Automaton
from wayword.planner.checker import satisfies
from wayword.planner.constraints import Constraint, Step
from wayword.planner.events import Events, Liberties
from wayword.planner.flood import FAR
from wayword.planner.legs import Legs
from wayword.planner.needs import Wishes
from wayword.planner.plans import Plan, Sketch, concrete, entered, has_swap, obstructed
from wayword.planner.search import Effort, GaveUp, Outcome, Search
from wayword.planner.terrain import Terrains
from wayword.world import IllegalAction, State, World

_TRACKED_DOORS = 6  # that are merely closed; each can double the search, so a large map gets fewer
_TRACKED_POSES = 2**23
_TRACKED_CELLS = 8
_KEPT_CLEAR_BY_TURNS = (obstructed,) * 4 + (entered,) * 2
_HASTY_WIDTH, _HASTY_VISITS = 8, 200  # of a search that tracks every cell, or keeps some clear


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

    def crossed(self, sketch: Sketch) -> frozenset[str]:
        """What stood, at the start, on the cells that a plan enters."""
        there = (self.world.obstacle(self.start.layout, cell) for cell in entered(self.start, sketch))
        return frozenset(filter(None, there))


@dataclass
class _Best:
    """The shortest plan so far that the real world accepts."""

    plan: Plan | None
    lower_bound: int = 0  # no plan is shorter

    @property
    def length(self) -> int:
        return len(self.plan.actions) if self.plan else FAR

    @property
    def proved(self) -> bool:
        return self.plan is not None and self.length <= self.lower_bound

    def offer(self, plan: Plan) -> None:
        if len(plan.actions) <= self.length:
            self.plan = plan


class Refinement:
    """The searches for one constraint. A door that one of them had to track stays tracked."""

    def __init__(self, setting: Setting, constraint: Constraint) -> None:
        self.setting, self.automaton = setting, Automaton(constraint)
        self.wishes = Wishes(setting.world, constraint)
        self.doors = self.wishes.doors  # those that are tracked
        self.stuck: Step | None = None  # where the last search stopped
        self.exhaustive = True  # whether the last search skipped nothing
        self.provable = True  # whether a wider search could prove a plan the shortest

    def crossing(self, liberties: Liberties, effort: Effort) -> frozenset[str] | None:
        """The tolls that a plan would pay, if there is one."""
        while (sketch := self._search(liberties, effort).sketch) is not None:
            crossed = self.setting.crossed(sketch)
            if not (forced := (crossed & self.setting.locked) - self.doors - liberties.tolls):
                return crossed & liberties.tolls
            self.doors |= forced
        return None

    def plan(self, liberties: Liberties, effort: Effort, known: Plan | None = None) -> Plan | None:
        """The shortest plan that this effort finds, which may be the one that is known."""
        best = _Best(known)
        try:
            self._refine(liberties, effort, best)
        except GaveUp:
            if best.plan is None:
                raise
        return best.plan and replace(best.plan, shortest=best.proved)

    def _refine(self, liberties: Liberties, effort: Effort, best: _Best) -> None:
        while not best.proved:
            sketch, cost, exhaustive, _ = self._search_with_keys(liberties, effort, best)
            if exhaustive:
                best.lower_bound = cost
            if sketch is None:
                return
            try:
                best.offer(self._concrete(sketch))
            except IllegalAction as tripped:
                if liberties.swaps and has_swap(sketch):
                    self._turn_aside(sketch, best)
                    liberties = replace(liberties, swaps=False)
                elif liberties.tracked is None:
                    raise
                else:
                    if not exhaustive and not liberties.tracked and self._is_spare(tripped.state):
                        self._leave_things_elsewhere(sketch, liberties, effort, best)
                    cells = liberties.tracked | {tripped.state.ahead}
                    helps = exhaustive and len(liberties.tracked) < len(cells) <= _TRACKED_CELLS
                    liberties = replace(liberties, tracked=cells if helps else None)
                if best.plan and (not exhaustive or liberties.tracked is None):
                    return
                if liberties.tracked is None:
                    effort = effort._replace(width=min(effort.width, _HASTY_WIDTH))
                continue
            if best.length <= cost:
                return
            self.provable = self._track_closed(self.setting.crossed(sketch))  # opening them cost the rest
            if not (self.provable and exhaustive):
                return

    def _turn_aside(self, sketch: Sketch, best: _Best) -> None:
        """Pay two more actions for each swap that finds no place on the way, if no rule forbids it."""
        with suppress(IllegalAction):
            plan = self._concrete(sketch, detours=True)
            if satisfies(self.setting.world, self.setting.start, plan.actions, self.automaton.constraint):
                best.offer(plan)

    def _is_spare(self, state: State) -> bool:
        """Whether the constraint says nothing of what lies ahead."""
        return self.setting.world.obstacle(state.layout, state.ahead) not in self.wishes.things

    def _leave_things_elsewhere(
        self, sketch: Sketch, liberties: Liberties, effort: Effort, best: _Best
    ) -> None:
        """Search again, setting nothing down where a plan tripped, and at last nowhere on its route.

        Tracking those cells would miss no plan, but each one multiplies the search.
        """
        if effort.width > _HASTY_WIDTH:  # where the goal's own cell is kept clear, every visit is wasted
            effort = Effort(_HASTY_WIDTH, max(2 * effort.visits // effort.width, _HASTY_VISITS))
        for cells_of in _KEPT_CLEAR_BY_TURNS:
            cells = liberties.kept_clear | cells_of(self.setting.start, sketch)
            liberties = replace(liberties, kept_clear=cells)
            if (found := self._search_with_keys(liberties, effort, best).sketch) is None:
                return
            try:
                best.offer(self._concrete(found))
            except IllegalAction:
                sketch = found
            else:
                return

    def _search_with_keys(self, liberties: Liberties, effort: Effort, best: _Best) -> Outcome:
        """Search for better than the best, until the plan goes through no door that is still locked."""
        while (outcome := self._search(liberties, effort._replace(bound=best.length))).sketch is not None:
            crossed = self.setting.crossed(outcome.sketch) - self.doors
            if not (forced := crossed & self.setting.locked):
                break
            self.doors |= forced
            self._track_closed(crossed)
        return outcome

    def _search(self, liberties: Liberties, effort: Effort) -> Outcome:
        setting, doors = self.setting, self.doors - (liberties.tolls - self.wishes.doors)
        untracked = (setting.closed | setting.locked) - self.doors - liberties.tolls
        events = Events(
            self.automaton, setting.terrains, self.wishes, setting.start, doors, liberties, effort.width
        )
        outcome = Search(events, setting.legs, untracked, effort, setting.deadline).run(setting.start)
        self.stuck, self.exhaustive = outcome.stuck, outcome.exhaustive
        return outcome

    def _concrete(self, sketch: Sketch, detours: bool = False) -> Plan:
        return concrete(
            self.setting.world, self.setting.start, sketch, self.setting.closed - self.doors, detours
        )

    def _track_closed(self, crossed: frozenset[str]) -> bool:
        """Track the closed doors among these, if any is new and there is room."""
        doors = self.doors | (crossed & self.setting.closed)
        count = len(doors & self.setting.closed - self.wishes.doors)
        if doors == self.doors or count > _TRACKED_DOORS or self.setting.poses << count > _TRACKED_POSES:
            return False
        self.doors = doors
        return True
