"""Which picks, drops and door actions are worth trying, and what they lead to.

A thing that is set down and never needed again is retired: it leaves the layout, so that all the cells
where it might go make one branch. If the plan then trips over it, that cell is tracked and the
search runs again. If it is set down only to free the gripper, there is no branch at all: a swap pays for
the drop along with the next pick, and a place for it is found afterwards, on the way there.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, partial
from typing import NamedTuple

from wayword.planner.automaton import Automaton, Edge, Stage
from wayword.planner.constraints import Do
from wayword.planner.facts import On
from wayword.planner.flood import Poses
from wayword.planner.needs import Needs, Placement, Wishes, alternatives
from wayword.planner.parking import parking_cells
from wayword.planner.terrain import Terrains
from wayword.world import NOWHERE, Action, Cell, Layout, Mask, Place, State
from wayword.world.rules import CLOSE, DROP, FORWARD, LEFT, OPEN, PICK, RIGHT, WAIT, handle

MOVES = (FORWARD, LEFT, RIGHT, WAIT)
SWAP = "SWAP"
_FEWEST_PICKS, _FEWEST_DROPS = 24, 8  # a narrow beam tries them all only if there are no more than this
_WIDE = 100

Reachable = Callable[[Poses], list[Cell]]  # the cells ahead of those poses that were reached, nearest first


@dataclass(frozen=True)
class Leave:
    """What a search may do beyond the plain reading of its constraint."""

    clears: frozenset[str] = frozenset()  # things that may be moved out of the way
    relays: bool = False  # whether a thing that is needed later may be set down meanwhile
    keeps_keys: bool = False  # whether a key counts as needed while a door that it fits is locked
    any_turn: bool = False  # whether a step may be done before those said ahead of it, or undone
    tracked: frozenset[Cell] | None = frozenset()  # where things are never retired; None is everywhere
    swaps: bool = True
    # These two break the rules, to show cheaply whether any plan could exist.
    tolls: frozenset[str] = frozenset()  # things that the robot walks through, for one more action
    pockets: bool = False  # whether a thing that was set down can be taken up again anywhere


class Event(NamedTuple):
    action: Action
    poses: Poses | None  # None: wherever the robot arrived
    layout: Layout
    edge: Edge | None = None  # the step that it completes
    then: tuple[Action, ...] = ()  # if any, the only moves that may follow
    delivers: bool = False  # whether it does a part of a step for good


class Events:
    def __init__(
        self,
        automaton: Automaton,
        terrains: Terrains,
        wishes: Wishes,
        start: State,
        doors: Iterable[str],
        leave: Leave,
        width: int,
    ) -> None:
        """Only `doors` are opened and shut. Of more than `width` ways to do one thing, a few are tried."""
        self.automaton, self.terrains, self.world = automaton, terrains, terrains.world
        self.start, self.doors, self.leave, self.width = start, sorted(doors), leave, width
        self.needs = cache(partial(wishes.needs, any_turn=leave.any_turn))
        self._keys = {key for door in self.doors for key in self.world.things[door].keys}
        self._swaps = leave.swaps and not wishes.keeps_hold
        self.complete = True  # whether nothing was skipped

    def dictated(self, stage: Stage, layout: Layout, reachable: Reachable) -> Iterator[Event]:
        """The handling that a `Do` asks for."""
        for edge in stage.edges:
            if edge.step == Do(FORWARD):
                for door in self.doors:
                    for event in self._at(layout, self.world.cells(layout, door), OPEN):
                        yield event._replace(then=(FORWARD,))
            elif isinstance(edge.step, Do) and edge.step.action not in MOVES:
                cells = reachable(self.terrains.facing_any(self.world.grid.floor))
                yield from self._at(layout, cells, edge.step.action, edge)

    def chosen(self, stage: Stage, layout: Layout, reachable: Reachable) -> Iterator[Event]:
        """The handling that may help where the robot acts freely."""
        needs, keys = self.needs(stage), list[str]()
        for door in self.doors:
            state, cells = self.world.door(layout, door), self.world.cells(layout, door)
            keys += self.world.things[door].keys if state == "locked" else ()
            if state != "open":
                for event in self._at(layout, cells, OPEN):
                    yield event._replace(then=(FORWARD,)) if door in needs.postponed else event
            elif door in needs.shuts:
                yield from self._at(layout, cells, CLOSE)
        pickable = self._pickable(needs, layout, keys)
        if layout.held is None:
            yield from self._picks(stage, layout, pickable)
            return
        yield from self._deliveries(stage, layout, keys, reachable)
        asked = needs.empties or self._carries(layout, needs.sought)
        if asked or pickable:
            wanted = self._carries(layout, needs.wanted)
            keep = self._matters(layout, needs, keys)
            if self._swaps and not (asked or keep):
                emptied = self.world.with_place(layout, layout.held, NOWHERE)
                for event in self._picks(stage, emptied, pickable):
                    yield event._replace(action=event.action.replace(PICK, SWAP, 1))
                return
            if self.leave.pockets:
                yield Event(DROP, self._anywhere(stage), self.world.with_place(layout, layout.held, NOWHERE))
            if self._carries(layout, needs.sought) or (
                not self.leave.pockets and (asked or self.leave.relays or not wanted)
            ):
                near = [] if asked or not (keep and self.leave.relays) else self._landmarks(layout, pickable)
                yield from self._drops(layout, self.world.grid.floor, None, keep, reachable, near)

    def _at(
        self, layout: Layout, cells: Iterable[Cell], action: Action, edge: Edge | None = None
    ) -> Iterator[Event]:
        for cell in cells:
            if (changed := handle(self.world, layout, cell, action)) is not None:
                yield Event(action, self.terrains.facing(cell), changed, edge)

    def _pickable(self, needs: Needs, layout: Layout, keys: list[str]) -> list[str]:
        world, undoes = self.world, self.leave.any_turn
        asked = [
            name
            for name, reasons in needs.reasons.items()
            if undoes or any(fact.poses(world, layout) != value for fact, value in reasons)
        ]
        in_the_way = [
            name
            for name in sorted(self.leave.clears)
            if (place := world.place(layout, name)).cell and not place.holder
            if undoes or place == world.place(self.start.layout, name)
        ]
        return [name for name in dict.fromkeys([*keys, *asked, *in_the_way]) if name != layout.held]

    def _picks(self, stage: Stage, layout: Layout, pickable: list[str]) -> Iterator[Event]:
        most = max(self.width, _FEWEST_PICKS)
        self.complete &= len(pickable) <= most
        for name in pickable[:most]:
            if cells := self.world.cells(layout, name):
                yield from self._at(layout, cells, f"{PICK} {name}")
            elif self.leave.pockets:
                yield Event(f"{PICK} {name}", self._anywhere(stage), self.world.with_held(layout, name))

    def _anywhere(self, stage: Stage) -> Poses | None:
        """Only a rule can care where the gripper is filled or emptied."""
        return self.terrains.facing_any(self.world.grid.floor) if stage.rules else None

    def _carries(self, layout: Layout, names: Iterable[str]) -> bool:
        """Whether one of the things is in the gripper, or in what is."""
        assert layout.held
        if not self.world.things[layout.held].holds_things:
            return layout.held in names
        return any(layout.held in (name, *self.world.holders(layout, name)) for name in names)

    def _matters(self, layout: Layout, needs: Needs, keys: list[str]) -> bool:
        """Whether the search must remember where the held thing is put."""
        kept_keys = [key for key in keys if self.leave.keeps_keys or key != layout.held]
        return any(self._carries(layout, names) for names in (needs.wanted, needs.watched, kept_keys))

    def _landmarks(self, layout: Layout, pickable: list[str]) -> list[Cell]:
        """A thing is best left where it was, by the next thing to fetch, or by a locked door."""
        locked = [door for door in self.doors if self.world.door(layout, door) == "locked"]
        names = filter(None, [layout.held, *pickable[:3], *locked[:3]])
        return [next(iter(self.world.cells(self.start.layout, name)), self.start.cell) for name in names]

    def _deliveries(
        self, stage: Stage, layout: Layout, keys: list[str], reachable: Reachable
    ) -> Iterator[Event]:
        for edge in stage.edges:
            for fact in alternatives(edge.guard):
                if isinstance(fact, Placement) and fact.thing == layout.held:
                    onward = self.automaton.follow(stage, edge)
                    ends = self.automaton.drives_on(stage, onward)
                    keep = not ends or self._matters(layout, self.needs(onward), keys)
                    yield from self._deliver(layout, fact, edge if ends else None, keep, reachable)
        for fact in self.needs(stage).sites:
            unused = (
                fact.thing in keys and not self.leave.any_turn and fact.poses(self.world, self.start.layout)
            )
            if fact.thing == layout.held and not unused:  # a key is not put back before it has been used
                for event in self._deliver(layout, fact, None, True, reachable):
                    again = self.leave.any_turn or fact.thing in self.leave.clears or fact.thing in self._keys
                    yield event._replace(delivers=not again)

    def _deliver(
        self, layout: Layout, fact: Placement, edge: Edge | None, keep: bool, reachable: Reachable
    ) -> Iterator[Event]:
        if not isinstance(fact, On):
            yield from self._drops(layout, fact.region.cells, edge, keep, reachable)
            return
        retired = self.world.with_place(layout, fact.thing, NOWHERE)
        for event in self._at(layout, self.world.cells(layout, fact.holder), DROP, edge):
            if fact.poses(self.world, event.layout):  # else the holder lies on something, which takes it
                yield event if keep else event._replace(layout=retired)

    def _drops(
        self,
        layout: Layout,
        cells: Mask,
        edge: Edge | None,
        keep: bool,
        reachable: Reachable,
        landmarks: Iterable[Cell] = (),
    ) -> Iterator[Event]:
        assert layout.held
        bare, holders = (cells & room for room in self.terrains.room_for_things(layout, self.leave.tolls))
        if keep and self.leave.pockets and cells is not self.world.grid.floor:
            for cell in reachable(poses := self.terrains.facing_any(bare | holders))[
                :1
            ]:  # one stands for all
                yield Event(DROP, poses, self.world.with_place(layout, layout.held, Place(None, cell)), edge)
        elif keep or self.leave.tracked is None:
            spots = reachable(self.terrains.facing_any(bare | holders))
            if len(spots) > (_FEWEST_DROPS if self.width < _WIDE else self.width):
                self.complete, spots = False, parking_cells(self.world, layout, spots, landmarks)
            yield from self._at(layout, spots, DROP, edge)
        else:
            for x, y in sorted(self.leave.tracked):
                if bare[y, x]:
                    bare[y, x] = False
                    yield from self._at(layout, [(x, y)], DROP, edge)
            retired = self.world.with_place(layout, layout.held, NOWHERE)
            yield Event(DROP, self.terrains.facing_any(holders), retired, edge)
            yield Event(DROP, self.terrains.facing_any(bare), retired, edge, (LEFT, RIGHT))
