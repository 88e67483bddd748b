"""Search the product of automaton and world. A node is a stage and a layout, and holds many poses.

Within a node the robot only drives, which one flood settles; nodes are joined by the automaton's edges
and by events. Nodes are taken level by level, cheapest first, and again whenever a pose gets cheaper.
"""

from __future__ import annotations

import heapq
import itertools
import time
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from wayword.planner.automaton import DONE, Automaton, Stage
from wayword.planner.constraints import Constraint, Do, Step
from wayword.planner.events import Events, Leave
from wayword.planner.flood import FAR, HALT, Costs, Poses, moved
from wayword.planner.legs import Legs, Spread
from wayword.planner.terrain import Terrains
from wayword.world import Action, Cell, Layout, State, World
from wayword.world.rules import FORWARD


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
    node: Node
    arrivals: list[Arrival]
    spread: Spread


class Search:
    def __init__(
        self, world: World, constraint: Constraint, leave: Leave, width: int, deadline: float
    ) -> None:
        """Once a level has led on, no more than `width` of its nodes are visited."""
        self.width, self.deadline = width, deadline
        self.automaton, self.terrains = Automaton(constraint), Terrains(world, leave.tolls)
        self.events, self.legs = Events(self.automaton, self.terrains, leave), Legs(world.grid.width)
        self.every_node = self.every_drop = True  # whether nothing was skipped
        self.furthest = self.automaton.start
        self._heap: list[tuple[int, int, int, Node]] = []
        self._order = itertools.count()
        self._waiting: dict[Node, list[Arrival]] = {}
        self._settled: dict[Node, tuple[Poses, Costs]] = {}
        self._bound = FAR
        self._best: Arrival | None = None

    def run(self, start: State, bound: int = FAR) -> list[Action | Step] | None:
        """The cheapest plan under the bound: its actions, with each step where it is completed."""
        self._bound = bound
        first = np.array([self.terrains.pose(start.cell, start.heading)], np.intp)
        self._arrive(Node(self.automaton.start, start.layout), Arrival(first, np.zeros(1, np.int32)))
        visits: dict[int, int] = {}
        while self._heap:
            level, cost, _, node = heapq.heappop(self._heap)
            if node not in self._waiting or cost >= self._bound:
                continue
            arrivals = self._waiting.pop(node)
            if visits.get(level, 0) >= self.width and (self.furthest.level > level or self._best):
                self.every_node = False
                continue
            if time.monotonic() > self.deadline:
                raise GaveUp
            visits[level] = visits.get(level, 0) + 1
            self._visit(node, arrivals)
        return list(self._retrace(self._best))[::-1] if self._best else None

    def _arrive(self, node: Node, arrival: Arrival) -> None:
        if not len(arrival.poses) or (cost := int(arrival.costs.min())) >= self._bound:
            return
        if node.stage.level > self.furthest.level:
            self.furthest = node.stage
        if node.stage.mark is DONE:
            self._bound, self._best = cost, arrival
        else:
            self._waiting.setdefault(node, []).append(arrival)
            # With only a scope left to close, finishing first gives a bound that prunes the rest.
            level = node.stage.level if any(e.step for e in node.stage.edges) or self.width < FAR else -1
            heapq.heappush(self._heap, (level, cost, next(self._order), node))

    def _improved(self, node: Node, arrivals: list[Arrival]) -> tuple[Poses, Costs]:
        """The poses, in order, that are cheaper than on any earlier visit."""
        if len(arrivals) == 1 and len(arrivals[0].poses) == 1 and node not in self._settled:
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
        order = order[order >= len(old[0][0])] if old else order
        return poses[order], costs[order]

    def _visit(self, node: Node, arrivals: list[Arrival]) -> None:
        stage, layout, then = node
        poses, costs = self._improved(node, arrivals)
        if not len(poses):
            return
        ground = self.terrains.ground(stage, layout)
        guards = [(e, self.terrains.poses(e.guard, layout)) for e in stage.edges if type(e.step) is not Do]
        spread = Spread(ground, poses, costs)
        if stage.wanders and not then:
            goals = [met for edge, met in guards if edge.mark is DONE and not isinstance(met, bool)]
            shared = len(guards) > 2 and not self.events.needs(stage).pickable
            self.legs.flood(spread, goals, self._bound, shared)
        visit = Visit(node, arrivals, spread)
        for demands, where in ground.shifts:
            shifted = node._replace(stage=self.automaton.with_demands(stage, demands))
            self._arrive(shifted, Arrival(*self.legs.reached(spread, where), visit))
        for edge, met in guards:
            if met is not False:
                onward = node._replace(stage=self.automaton.follow(stage, edge))
                # Where a guard holds everywhere, driving on first helps only if the next stage cannot.
                drives = spread.flooded and not (onward.stage.wanders and onward.stage.rules == stage.rules)
                everywhere = (
                    np.arange(len(ground.terrain))
                    if met is True and drives and edge.mark is not DONE
                    else poses
                )
                reached = self._free(spread, everywhere if met is True else met)
                self._arrive(onward, Arrival(*reached, visit, step=edge.step))
        self._move(visit)
        if not then:
            self._handle(visit)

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
            if isinstance(edge.step, Do) and (
                not then or edge.step.action in then or edge.step.action != FORWARD
            ):
                moves.append((edge.step.action, self.automaton.follow(stage, edge), edge.step))
        for action, onward, step in moves:
            before, costs = self._free(spread, spread.poses)
            after, extra = moved(spread.ground.terrain, self.legs.width, before, action)
            if not (legal := extra < FAR).all():
                before, after, costs, extra = before[legal], after[legal], costs[legal], extra[legal]
            self._arrive(Node(onward, layout), Arrival(after, costs + extra, visit, before, action, step))

    def _handle(self, visit: Visit) -> None:
        stage, layout, _ = visit.node

        def nearest(facing: Poses) -> list[Cell]:
            poses, costs = self._free(visit.spread, facing)
            cheapest = poses[costs.argsort(kind="stable")[: self.events.leave.drop_poses]]
            self.every_drop &= len(cheapest) == len(poses)
            return list(dict.fromkeys(map(self.terrains.cell_ahead, cheapest.tolist())))

        for action, where, changed, edge, then in self.events.at(stage, layout, nearest):
            poses, costs = self._free(visit.spread, where)
            onward = Node(self.automaton.follow(stage, edge) if edge else stage, changed, then)
            self._arrive(onward, Arrival(poses, costs + 1, visit, poses, action, edge and edge.step))

    def _retrace(self, arrival: Arrival) -> Iterator[Action | Step]:
        index = int(arrival.costs.argmin())
        while visit := arrival.source:
            yield from filter(None, [arrival.step, arrival.action])
            pose = int((arrival.poses if arrival.before is None else arrival.before)[index])
            seed, cost, actions = self.legs.route(visit.spread, pose)
            yield from reversed(actions)
            matches = ((a, np.flatnonzero((a.poses == seed) & (a.costs == cost))) for a in visit.arrivals)
            arrival, index = next((a, int(found[0])) for a, found in matches if len(found))
