"""Which picks, drops and door actions are worth trying, and what they lead to.

A thing that is set down and never needed again is retired: it leaves the layout, so that all the cells
where it might go make one branch. If the plan then trips over it, that cell is tracked and the
search runs again.
"""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

import numpy as np

from wayword.planner.automaton import Automaton, Edge, Stage
from wayword.planner.constraints import Do, During, Now, Reach
from wayword.planner.facts import At, Holding, IsOpen, On, Stays, Within
from wayword.planner.flood import Poses
from wayword.planner.formulas import Not, facts_in, invariant, parts_of
from wayword.planner.terrain import Terrains
from wayword.world import NOWHERE, Action, Cell, Layout, Mask
from wayword.world.rules import CLOSE, DROP, FORWARD, LEFT, OPEN, PICK, RIGHT, handle


@dataclass(frozen=True)
class Leave:
    """What a search may do beyond the plain reading of its constraint."""

    tolls: frozenset[str] = frozenset()  # passed for one more action, and never tracked
    clears: frozenset[str] = frozenset()  # things that may be moved out of the way
    relays: bool = False  # whether a thing that is needed later may be set down meanwhile
    keeps_keys: bool = False  # whether a key counts as needed while a door that it fits is locked
    drop_poses: int = 800  # how many of the nearest poses to try for a drop that is tracked
    tracked: frozenset[Cell] | None = frozenset()  # where things are never retired; None is everywhere


class Event(NamedTuple):
    action: Action
    poses: Poses
    layout: Layout
    edge: Edge | None = None  # the step that it completes
    then: tuple[Action, ...] = ()  # if any, the only moves that may follow


@dataclass
class _Needs:
    pickable: dict[str, None]  # an ordered set
    wanted: set[str]  # things that must still be fetched or found
    shuts: set[str]  # doors that are due to be shut
    postponed: set[str]  # doors whose opening is a later step
    empties: bool = False  # whether anything cares what is in the gripper


class Events:
    def __init__(self, automaton: Automaton, terrains: Terrains, leave: Leave) -> None:
        self.automaton, self.terrains, self.leave, self.world = automaton, terrains, leave, terrains.world
        self.doors = [door for door in self.world.doors if door not in leave.tolls]
        self.needs = cache(self._needs)

    def _needs(self, stage: Stage) -> _Needs:
        needs, met = _Needs({}, set(), set(), set()), set()
        due = {id(edge.step) for edge in stage.edges}
        for part in stage.ahead:
            if not isinstance(part, Reach | Now | During):
                continue
            formula = part.rule if isinstance(part, During) else part.goal
            # A pick-up that was itself asked for waits its turn; one that is only a means may come early.
            early = id(part) not in due and isinstance(part, Reach)
            waits = early and all(isinstance(fact, Holding) for fact in facts_in(formula))
            forbids = invariant(formula) is not None or isinstance(formula, Not)
            for fact in facts_in(formula):
                needs.empties |= isinstance(fact, Holding) and (
                    forbids or not fact.thing or isinstance(part, During)
                )
                if isinstance(fact, IsOpen):
                    if early and formula == fact:
                        needs.postponed.add(fact.door)
                    elif not early or Not(fact) in parts_of(formula):
                        needs.shuts.add(fact.door)
                elif isinstance(fact, At | Stays):
                    needs.wanted.add(fact.thing)
                elif isinstance(fact, Holding | On | Within) and fact.thing and not forbids:
                    if not waits and (fact.thing not in met or not early):
                        needs.pickable[fact.thing] = None
                    met.add(fact.thing)
                    needs.wanted.update([fact.thing, fact.holder] if isinstance(fact, On) else [fact.thing])
        needs.postponed -= needs.shuts
        return needs

    def at(self, stage: Stage, layout: Layout, nearest: Callable[[Poses], list[Cell]]) -> Iterator[Event]:
        """`nearest` gives the cells ahead of those poses that can be reached, cheapest first."""
        if not stage.wanders:
            if any(edge.step == Do(FORWARD) for edge in stage.edges):
                for event in self._door_events(layout, _Needs({}, set(), set(), set())):
                    yield event._replace(then=(FORWARD,))
            return
        needs = self.needs(stage)
        yield from self._door_events(layout, needs)
        locked = [door for door in self.doors if self.world.door(layout, door) == "locked"]
        keys = [key for door in locked for key in self.world.things[door].keys]
        in_the_way = [name for name in sorted(self.leave.clears) if name not in layout.places]
        pickable = dict.fromkeys([*needs.pickable, *keys, *in_the_way])
        if layout.held is None:
            for name in pickable:
                yield from self._at_cells(layout, self.world.cells(layout, name), f"{PICK} {name}")
            return
        yield from self._deliveries(stage, layout, nearest)
        if needs.empties or pickable.keys() - {layout.held}:
            needed = self._is_needed(layout, needs) or (self.leave.keeps_keys and layout.held in keys)
            if self.leave.relays or not needed:
                yield from self._drops(layout, self.world.grid.floor, None, needed, nearest)

    def _at_cells(self, layout: Layout, cells: tuple[Cell, ...], action: Action) -> Iterator[Event]:
        for cell in cells:
            if (changed := handle(self.world, layout, cell, action)) is not None:
                yield Event(action, np.array(self.terrains.facing(cell), np.intp), changed)

    def _door_events(self, layout: Layout, needs: _Needs) -> Iterator[Event]:
        for door in self.doors:
            cells = self.world.cells(layout, door)
            for event in self._at_cells(layout, cells, OPEN):
                yield event._replace(then=(FORWARD,)) if door in needs.postponed else event
            if door in needs.shuts:
                yield from self._at_cells(layout, cells, CLOSE)

    def _is_needed(self, layout: Layout, needs: _Needs) -> bool:
        return any(layout.held in (name, *self.world.holders(layout, name)) for name in needs.wanted)

    def _deliveries(
        self, stage: Stage, layout: Layout, nearest: Callable[[Poses], list[Cell]]
    ) -> Iterator[Event]:
        for edge in stage.edges:
            for fact in facts_in(edge.guard):
                if isinstance(fact, On | Within) and fact.thing == layout.held:
                    grid = self.world.grid
                    cells = (
                        grid.mask(self.world.cells(layout, fact.holder))
                        if isinstance(fact, On)
                        else fact.region.cells
                    )
                    needed = self._is_needed(layout, self.needs(self.automaton.follow(stage, edge)))
                    yield from self._drops(layout, cells, edge, needed, nearest)

    def _drops(
        self,
        layout: Layout,
        cells: Mask,
        edge: Edge | None,
        needed: bool,
        nearest: Callable[[Poses], list[Cell]],
    ) -> Iterator[Event]:
        assert layout.held
        if needed or self.leave.tracked is None:
            yield from self._at_cells(layout, tuple(nearest(self.terrains.facing_any(cells))), DROP)
            return
        bare, holders = cells & self.world.grid.floor, np.zeros_like(cells)
        for x, y in (*self.world.standing, *layout.on_floor):
            if cells[y, x] and (there := self.world.obstacle(layout, (x, y))):
                bare[y, x], holders[y, x] = False, self.world.things[there].holds_things
        for x, y in sorted(self.leave.tracked):
            if bare[y, x]:
                bare[y, x] = False
                yield from self._at_cells(layout, ((x, y),), DROP)
        retired = self.world.with_place(layout, layout.held, NOWHERE)
        for group, then in (holders, ()), (bare, (LEFT, RIGHT)):
            poses = self.terrains.facing_any(group)
            if edge and len(poses):
                example = handle(self.world, layout, self.terrains.cell_ahead(int(poses[0])), DROP)
                met = self.terrains.poses(edge.guard, example or layout)
                poses = poses[: len(poses) * met] if isinstance(met, bool) else np.intersect1d(poses, met)
            yield Event(DROP, poses, retired, edge, then)
