"""Search the product of automaton and world. A node is a stage and a layout, and holds many poses.

Within a node the robot only drives, which one flood settles; nodes are joined by the automaton's edges
and by events. A node's level counts the steps, deliveries and unlocked doors behind it. Nodes are taken
level by level, cheapest first, and again whenever a pose gets cheaper.
"""

from __future__ import annotations

import heapq
import itertools
import time
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wayword.planner.automaton import DONE, Edge, Stage
from wayword.planner.constraints import Do, Step
from wayword.planner.events import MOVES, SWAP, Event, Events
from wayword.planner.flood import FAR, HALT, Costs, Poses, moved
from wayword.planner.legs import Legs, Spread
from wayword.planner.terrain import Passage
from wayword.world import Action, Cell, Layout, State

_MOST_POSES = 4_000  # from which a beam looks for somewhere to set a thing down
_FEW_GOALS = 4  # in any order; with more, the same legs are asked for again and again
_FIRST = -1  # the level of nodes that have only to finish: they give a bound that prunes the rest

Guards = list[tuple[Edge, Poses | bool]]  # a stage's edges that take no action, and where each can be taken


class GaveUp(Exception):
    """The search ran out of time; a plan may still exist."""


class Node(NamedTuple):
    stage: Stage
    layout: Layout
    then: tuple[Action, ...] = ()  # if any, the only moves that may come next


class Arrival(NamedTuple):
    """Some poses of a node, their costs, and how the search came to them."""

    poses: Poses
    costs: Costs
    source: Visit | None = None
    before: Poses | None = None  # the poses before `action`
    action: Action | None = None
    step: Step | None = None


@dataclass(eq=False)
class Visit:
    """One expansion of a node, kept so that a plan can be traced back through it."""

    node: Node
    arrivals: list[Arrival]
    spread: Spread
    level: int


class Effort(NamedTuple):
    """How hard a search tries. By default it skips nothing."""

    width: int = FAR  # once a level has led on, fewer of its nodes than this are still visited
    visits: int = FAR  # the search stops after so many
    bound: int = FAR  # only plans that cost less are of use


class Outcome(NamedTuple):
    sketch: list[Action | Step] | None  # the cheapest plan's actions, with each step where it is completed
    cost: int
    exhaustive: bool  # whether nothing cheaper can have been missed
    stuck: Step | None  # the next step at the furthest stage that was reached


class Search:
    def __init__(
        self, events: Events, legs: Legs, untracked: frozenset[str], effort: Effort, deadline: float
    ) -> None:
        """The `untracked` doors are shut. Only the first leg pays for opening them."""
        self.events, self.legs, self.effort, self.deadline = events, legs, effort, deadline
        self.automaton, self.terrains = events.automaton, events.terrains
        self._first_leg = Passage(frozenset(), events.liberties.tolls | untracked)
        self._later_legs = Passage(untracked, events.liberties.tolls)
        self._furthest, self._deepest = self.automaton.start, 0
        self._heap: list[tuple[int, int, int, Node]] = []
        self._order = itertools.count()
        self._waiting: dict[Node, list[Arrival]] = {}
        self._settled: dict[Node, tuple[Poses, Costs]] = {}  # the best costs on all visits so far
        self._bound = effort.bound
        self._best: Arrival | None = None

    def run(self, start: State) -> Outcome:
        first = np.array([self.terrains.pose(start.cell, start.heading)], np.intp)
        self._arrive(Node(self.automaton.start, start.layout), Arrival(first, np.zeros(1, np.int32)))
        visits, total, exhaustive = Counter[int](), 0, True
        while self._heap:
            level, cost, _, node = heapq.heappop(self._heap)
            if node not in self._waiting or cost >= self._bound:
                continue
            arrivals = self._waiting.pop(node)
            visits[level] += self._deepest > level or self._best is not None
            if level != _FIRST and (visits[level] >= self.effort.width or total >= self.effort.visits):
                exhaustive = False
                continue
            total += 1
            self._visit(node, arrivals, level)
        sketch = list(self._retrace(self._best))[::-1] if self._best else None
        stuck = next((edge.step for edge in self._furthest.edges if edge.step), None)
        return Outcome(sketch, self._bound, exhaustive and self.events.complete, stuck)

    def _arrive(self, node: Node, arrival: Arrival, advances: bool = False) -> None:
        if time.monotonic() > self.deadline:
            raise GaveUp
        costs = arrival.costs
        if not len(costs) or (cost := int(costs[costs.argmin()])) >= self._bound:
            return
        ahead = node.stage.level - self._furthest.level
        if ahead > 0 or (ahead == 0 and not any(edge.step for edge in self._furthest.edges)):
            self._furthest = node.stage
        if node.stage.mark is DONE:
            self._bound, self._best = cost, arrival
            return
        self._waiting.setdefault(node, []).append(arrival)
        level = arrival.source.level + (advances or arrival.step is not None) if arrival.source else 0
        if node.stage.closing:
            level = _FIRST
        self._deepest = max(self._deepest, level)
        heapq.heappush(self._heap, (level, cost, next(self._order), node))

    def _improved(self, node: Node, arrivals: list[Arrival]) -> tuple[Poses, Costs]:
        """The poses, in order, that are cheaper than on any earlier visit."""
        if len(arrivals) == 1 and arrivals[0].action not in MOVES and node not in self._settled:
            self._settled[node] = arrivals[0].poses, arrivals[0].costs
            return self._settled[node]
        old = [self._settled[node]] if node in self._settled else []
        poses, costs = (np.concatenate([part[i] for part in (*old, *arrivals)]) for i in (0, 1))
        order = np.lexsort((costs, poses))
        order = order[costs[order] < self._bound]
        first = np.ones(len(order), bool)
        first[1:] = poses[order[1:]] != poses[order[:-1]]
        order = order[first]
        self._settled[node] = poses[order], costs[order]
        order = order[order >= len(old[0][0])] if old else order  # the sort is stable: a tie is no gain
        return poses[order], costs[order]

    def _visit(self, node: Node, arrivals: list[Arrival], level: int) -> None:
        stage, layout, then = node
        poses, costs = self._improved(node, arrivals)
        if not len(poses):
            return
        passage = self._later_legs if arrivals[0].source else self._first_leg
        spread = Spread(self.terrains.ground(stage, layout, passage), poses, costs)
        visit = Visit(node, arrivals, spread, level)
        guards = [(e, self.terrains.poses(e.guard, layout)) for e in stage.edges if type(e.step) is not Do]
        events = []
        if not self._is_done(visit, guards):
            if stage.wanders and not then:
                repeats = self.automaton.breadth > _FEW_GOALS and not self.events.needs(stage).reasons
                self.legs.drive(spread, self._bound, repeats)
                spread.goals = [
                    met
                    for edge, met in guards
                    if type(met) is np.ndarray and self.automaton.finishes(stage, edge)
                ]
            events = [] if then else self._events(visit)
            if spread.key is None and not stage.rules:
                spread.goals += [e.poses for e in events if e.poses is not None and self._ends_plan(stage, e)]
        self._follow_edges(visit, guards)
        self._move(visit)
        for event in events:
            self._handle(visit, event)

    def _is_done(self, visit: Visit, guards: Guards) -> bool:
        """Whether the constraint is met wherever the robot has arrived, so that it need not drive on."""
        stage, spread = visit.node.stage, visit.spread
        if not any(met is True and self.automaton.finishes(stage, edge) for edge, met in guards):
            return False
        return not spread.ground.halts or bool((spread.ground.terrain[spread.poses] < HALT).all())

    def _ends_plan(self, stage: Stage, event: Event) -> bool:
        onward = self.automaton.follow(stage, event.edge) if event.edge else stage
        return onward.mark is DONE or (
            not onward.rules and any(self.terrains.poses(x, event.layout) is True for x in onward.last_guards)
        )

    def _follow_edges(self, visit: Visit, guards: Guards) -> None:
        """On to other stages with no action: where a rule moves on, or a guard holds."""
        node, spread = visit.node, visit.spread
        for demands, where in spread.ground.shifts:
            shifted = node._replace(stage=self.automaton.with_demands(node.stage, demands))
            self._arrive(shifted, Arrival(*self.legs.reached(spread, where), visit))
        for edge, met in guards:
            if met is not False:
                onward = Node(self.automaton.follow(node.stage, edge), node.layout, node.then)
                if met is True:  # it holds everywhere, so driving first helps only if the next stage cannot
                    drives = spread.drives and not self.automaton.drives_on(node.stage, onward.stage)
                    met = np.arange(len(spread.ground.terrain)) if drives else spread.poses
                self._arrive(onward, Arrival(*self._free(spread, met), visit, step=edge.step))

    def _free(self, spread: Spread, where: Poses) -> tuple[Poses, Costs]:
        """Those of the poses that were reached, and at which the rules let this stage go on."""
        if spread.ground.halts:
            where = where[spread.ground.terrain[where] < HALT]
        return self.legs.reached(spread, where)

    def _move(self, visit: Visit) -> None:
        """Single moves: the action that a step dictates, or those that an event leaves open."""
        (stage, layout, then), spread = visit.node, visit.spread
        moves: list[tuple[Action, Stage, Step | None]] = [
            (action, stage, None) for action in then if stage.wanders
        ]
        for edge in stage.edges:
            if isinstance(edge.step, Do) and edge.step.action in MOVES:
                moves.append((edge.step.action, self.automaton.follow(stage, edge), edge.step))
        for action, onward, step in moves:
            before, costs = self._free(spread, spread.poses)
            after, extra = moved(spread.ground.terrain, self.legs.width, before, action)
            if not (legal := extra < FAR).all():
                before, after, costs, extra = before[legal], after[legal], costs[legal], extra[legal]
            self._arrive(Node(onward, layout), Arrival(after, costs + extra, visit, before, action, step))

    def _events(self, visit: Visit) -> list[Event]:
        def reachable(facing: Poses) -> list[Cell]:
            poses, costs = self._free(visit.spread, facing)
            nearest = poses[costs.argsort(kind="stable")[: self.effort.width + _MOST_POSES]]
            self.events.complete &= len(nearest) == len(poses)
            return list(dict.fromkeys(map(self.terrains.cell_ahead, nearest.tolist())))

        stage, layout, _ = visit.node
        events = self.events.chosen if stage.wanders else self.events.dictated
        return list(events(stage, layout, reachable))

    def _handle(self, visit: Visit, event: Event) -> None:
        action, where, layout, edge, then, advances = event
        stage = self.automaton.follow(visit.node.stage, edge) if edge else visit.node.stage
        poses, costs = self._free(visit.spread, visit.spread.poses if where is None else where)
        costs = costs + (2 if action.startswith(SWAP) else 1)
        arrival = Arrival(poses, costs, visit, poses, action, edge and edge.step)
        self._arrive(Node(stage, layout, then), arrival, advances)

    def _retrace(self, arrival: Arrival) -> Iterator[Action | Step]:
        """The way to the arrival's cheapest pose, backwards."""
        index = int(arrival.costs.argmin())
        while visit := arrival.source:
            yield from filter(None, [arrival.step, arrival.action])
            asked = arrival.poses if arrival.before is None else arrival.before
            seed, cost, actions = self.legs.route(visit.spread, int(asked[index]), asked)
            yield from reversed(actions)
            matches = ((a, np.flatnonzero((a.poses == seed) & (a.costs == cost))) for a in visit.arrivals)
            arrival, index = next((a, int(found[0])) for a, found in matches if len(found))
