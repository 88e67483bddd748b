"""Plan: try the plain search first, allow more only when it fails, and say why if nothing works."""

from __future__ import annotations

import time
from collections.abc import Iterator
from dataclasses import dataclass, replace

from wayword import limits
from wayword.planner.constraints import (
    AnyOrder,
    Choice,
    Constraint,
    During,
    InOrder,
    Patrol,
    Step,
    subgoals,
    walk,
)
from wayword.planner.events import Leave
from wayword.planner.facts import IsOpen
from wayword.planner.flood import FAR
from wayword.planner.formulas import facts_in
from wayword.planner.search import GaveUp, Search
from wayword.world import Action, IllegalAction, State, World, step
from wayword.world.rules import FORWARD, OPEN

__all__ = ["Failure", "GaveUp", "Plan", "solve"]

EXACT_SUBGOALS = 12  # in any order; past this a beam takes over
_TRACKED_DOORS = 6  # each can double the search; past this, a shut door costs one action at every passing
_TRACKED_CELLS = 6
_BEAM_NODES = 600
_HASTY_DROPS = 12


@dataclass(frozen=True)
class Plan:
    actions: tuple[Action, ...]
    steps: tuple[tuple[int, Step], ...] = ()  # each step, and how many actions are done when it is
    shortest: bool = True  # if not, it is a good plan that may not be the best


@dataclass(frozen=True)
class Failure:
    step: Step | None  # the first that cannot be done
    rules: tuple[During, ...] = ()  # without these there would be a plan
    obstacles: tuple[str, ...] = ()  # or else without these doors or things


def solve(
    world: World,
    start: State,
    constraint: Constraint,
    seconds: float = limits.SEARCH_SECONDS,
    why: bool = True,
) -> Plan | Failure:
    """Raises GaveUp after `seconds`. With `why` off, a failure names only its step."""
    solver = _Solver(world, start, time.monotonic() + seconds)
    if plan := solver.plan(constraint):
        return plan
    failure = Failure(solver.stuck)
    try:
        return solver.explain(constraint, failure) if why else failure
    except GaveUp:
        return failure


@dataclass
class _Solver:
    world: World
    start: State
    deadline: float
    stuck: Step | None = None

    def plan(self, constraint: Constraint) -> Plan | None:
        plain = Leave(self.toll_doors(constraint))
        if plan := self.attempt(constraint, plain):
            return plan
        stuck = self.stuck
        if subgoals(constraint):
            for leave in self.wider_leaves(constraint, plain):
                if plan := self.attempt(constraint, leave):
                    return replace(plan, shortest=plan.shortest and not leave.clears)
        self.stuck = stuck
        return None

    def doors(self, state: str) -> frozenset[str]:
        return frozenset(
            door for door in self.world.doors if self.world.door(self.start.layout, door) == state
        )

    def toll_doors(self, constraint: Constraint) -> frozenset[str]:
        if len(shut := self.doors("closed")) <= _TRACKED_DOORS:
            return frozenset()
        said = [
            part.rule if isinstance(part, During) else getattr(part, "goal", None)
            for part in walk(constraint)
        ]
        return shut - {
            fact.door for part in said if part for fact in facts_in(part) if isinstance(fact, IsOpen)
        }

    def wider_leaves(self, constraint: Constraint, plain: Leave) -> Iterator[Leave]:
        """Walking through obstacles shows cheaply whether moving them, or juggling a key, could help."""
        layout = self.start.layout
        standing = (self.world.obstacle(layout, cell) for cell in (*self.world.standing, *layout.on_floor))
        loose = frozenset(name for name in standing if name and self.world.things[name].portable)
        locked = self.doors("locked")
        hasty = replace(plain, relays=True, drop_poses=_HASTY_DROPS)
        if self.passable(constraint, hasty, loose | locked) is None:
            return
        if (blocking := self.needed(constraint, hasty, loose)) is not None:
            yield from [replace(plain, clears=blocking)] if blocking else []
            yield replace(hasty, clears=blocking)
            yield replace(hasty, clears=loose, keeps_keys=True)
        elif self.passable(constraint, replace(hasty, keeps_keys=True), loose) is not None:
            yield replace(hasty, keeps_keys=True)
            yield replace(hasty, clears=loose, keeps_keys=True)

    def passable(
        self, constraint: Constraint, leave: Leave, obstacles: frozenset[str]
    ) -> frozenset[str] | None:
        """The obstacles that a plan would go through if it could; None if even then there is none."""
        found, _ = self.search(constraint, replace(leave, tolls=leave.tolls | obstacles), 1)
        if found is None:
            return None
        state, crossed = self.start, set()
        for action in found:
            if action == FORWARD:
                state = state._replace(cell=state.ahead)
                crossed.add(self.world.obstacle(self.start.layout, state.cell))
            elif action in ("LEFT", "RIGHT"):
                state = step(self.world, state, str(action))
        return obstacles & crossed

    def needed(
        self, constraint: Constraint, leave: Leave, obstacles: frozenset[str]
    ) -> frozenset[str] | None:
        """A set of the obstacles, none of them spare, without which there would be a plan."""
        fewest = self.passable(constraint, leave, obstacles)
        for name in sorted(fewest or ()):
            if fewest and (fewer := self.passable(constraint, leave, fewest - {name})) is not None:
                fewest = fewer
        return fewest

    def search(
        self, constraint: Constraint, leave: Leave, width: int, bound: int = FAR
    ) -> tuple[list[Action | Step] | None, bool]:
        """A plan, and whether it is the shortest. A beam that finds none widens."""
        while True:
            search = Search(self.world, constraint, leave, width, self.deadline)
            found = search.run(self.start, bound)
            if found is not None or search.every_node or width >= FAR:
                self.stuck = next((edge.step for edge in search.furthest.edges if edge.step), None)
                return found, search.every_node and search.every_drop
            width = width * 32 if width < 1000 else FAR

    def attempt(self, constraint: Constraint, leave: Leave) -> Plan | None:
        free = max((subgoals(part) for part in walk(constraint) if isinstance(part, AnyOrder)), default=0)
        if free <= 5 and not leave.clears and not leave.relays:
            return self.replayed(constraint, leave, FAR)
        good = self.replayed(constraint, leave, max(1, _BEAM_NODES // max(free, 30) // (1 + free // 50)))
        if good is None or good.shortest or free > EXACT_SUBGOALS or leave.clears or leave.keeps_keys:
            return good
        hurried = replace(self, deadline=(time.monotonic() + self.deadline) / 2)
        try:
            thorough = replace(leave, drop_poses=Leave.drop_poses)
            return hurried.replayed(constraint, thorough, FAR, len(good.actions) + 1) or good
        except GaveUp:
            return good

    def replayed(self, constraint: Constraint, leave: Leave, width: int, bound: int = FAR) -> Plan | None:
        """Search until the plan does not trip over a thing that it has set down."""
        while True:
            found, exhaustive = self.search(constraint, leave, width, bound)
            if found is None:
                return None
            try:
                return self.concrete(found, exhaustive, leave)
            except IllegalAction as tripped:
                if leave.tracked is None:
                    raise
                cells = leave.tracked | {tripped.state.ahead}
                if len(cells) > _TRACKED_CELLS or cells == leave.tracked:
                    leave, width = replace(leave, tracked=None), min(width, 8)
                else:
                    leave = replace(leave, tracked=cells)

    def concrete(self, found: list[Action | Step], exhaustive: bool, leave: Leave) -> Plan:
        state, actions, steps, legs = self.start, list[Action](), [], 0
        for item in found:
            if not isinstance(item, str):
                steps.append((len(actions), item))
                continue
            shut = item == FORWARD and leave.tolls and not self.world.is_free(state.layout, state.ahead)
            legs += item.startswith("PICK")
            for action in [OPEN, item] if shut else [item]:
                state = step(self.world, state, action)
                actions.append(action)
        # A single leg passes no door twice, so there the toll is the true cost.
        one_leg = legs + len(steps) <= 1 or (legs == len(steps) == 1 and actions[-1].startswith("PICK"))
        return Plan(tuple(actions), tuple(steps), exhaustive and (one_leg or not leave.tolls))

    def explain(self, constraint: Constraint, failure: Failure) -> Failure:
        scopes = [part for part in walk(constraint) if isinstance(part, During)]
        if scopes and self.plan(_without(constraint, scopes)):
            for scope in list(scopes):
                others = [other for other in scopes if other is not scope]
                if others and self.plan(_without(constraint, others)):
                    scopes = others
            return replace(failure, rules=tuple(scopes))
        failure = replace(failure, step=self.stuck)
        fixed = frozenset(self.world.standing.values()) - self.doors("closed") - self.doors("open")
        obstacles = self.needed(_without(constraint, scopes), Leave(self.toll_doors(constraint)), fixed)
        return replace(failure, obstacles=tuple(sorted(obstacles or ())))


def _without(constraint: Constraint, scopes: list[During]) -> Constraint:
    if isinstance(constraint, During | Patrol):
        body = _without(constraint.body, scopes)
        return body if any(constraint is scope for scope in scopes) else replace(constraint, body=body)
    if isinstance(constraint, InOrder | AnyOrder | Choice):
        return replace(constraint, parts=tuple(_without(part, scopes) for part in constraint.parts))
    return constraint
