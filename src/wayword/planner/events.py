"""Which picks, drops and door actions are worth trying, and what they lead to.

A thing that is set down and never needed again is retired: it leaves the layout, so that all the cells
where it might go make one branch. If the plan then trips over it, that cell is tracked and the
search runs again. If it is set down only to free the gripper, there is no branch at all: a swap pays for
the drop along with the next pick, and a place for it is found afterwards, on the way there.
"""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass
from functools import cache, cached_property, partial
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
class Liberties:
    """What a search may do beyond the plain reading of its constraint."""

    clears: frozenset[str] = frozenset()  # things that may be moved out of the way
    relays: bool = False  # whether a thing that is needed later may be set down meanwhile
    keeps_keys: bool = False  # whether a key counts as needed while a door that it fits is locked
    any_turn: bool = False  # whether a step may be done before those said ahead of it, or undone
    tracked: frozenset[Cell] | None = frozenset()  # where things are never retired; None is everywhere
    kept_clear: frozenset[Cell] = frozenset()  # where no thing is retired on the floor
    swaps: bool = True  # whether a drop that only frees the gripper is left to be placed afterwards
    # These two break the rules, to show cheaply whether any plan could exist.
    tolls: frozenset[str] = frozenset()  # things that the robot walks through, for one more action
    pockets: bool = False  # whether a thing that was set down can be taken up again anywhere


class Event(NamedTuple):
    action: Action
    poses: Poses | None  # None: wherever the robot arrived
    layout: Layout
    edge: Edge | None = None  # the step that it completes
    then: tuple[Action, ...] = ()  # if any, the only moves that may follow
    advances: bool = False  # whether it delivers a thing for good, or unlocks a door


class Events:
    def __init__(
        self,
        automaton: Automaton,
        terrains: Terrains,
        wishes: Wishes,
        start: State,
        doors: Iterable[str],
        liberties: Liberties,
        width: int,
    ) -> None:
        """Only `doors` are opened and shut. Of more than `width` ways to do one thing, a few are tried."""
        self.automaton, self.terrains, self.world = automaton, terrains, terrains.world
        self.start, self.doors, self.liberties, self.width = start, sorted(doors), liberties, width
        self.needs = cache(partial(wishes.needs, any_turn=liberties.any_turn))
        self._keys = {key for door in self.doors for key in self.world.things[door].keys}
        other_reasons = {start.layout.held, *wishes.things, *liberties.clears}
        self._mere_keys = set() if liberties.relays else self._keys - other_reasons
        self._swaps = liberties.swaps and not wishes.keeps_hold
        self.complete = True  # whether nothing was skipped

    @cached_property
    def _not_kept_clear(self) -> Mask:
        return ~self.world.grid.mask(self.liberties.kept_clear)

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
        needs = self.needs(stage)
        yield from self._door_actions(layout, needs)
        keys = [key for door in self._locked_doors(layout) for key in self.world.things[door].keys]
        pickable = self._pickable(needs, layout, keys)
        if layout.held is None:
            yield from self._picks(stage, layout, pickable)
        else:
            yield from self._deliveries(stage, layout, keys, reachable)
            yield from self._emptyings(stage, layout, keys, pickable, reachable)

    def _locked_doors(self, layout: Layout) -> list[str]:
        return [door for door in self.doors if self.world.door(layout, door) == "locked"]

    def _door_actions(self, layout: Layout, needs: Needs) -> Iterator[Event]:
        for door in self.doors:
            state, cells = self.world.door(layout, door), self.world.cells(layout, door)
            if state != "open":
                then = (FORWARD,) if door in needs.postponed else ()
                for event in self._at(layout, cells, OPEN):
                    yield event._replace(then=then, advances=state == "locked")
            elif door in needs.shuts:
                yield from self._at(layout, cells, CLOSE)

    def _emptyings(
        self, stage: Stage, layout: Layout, keys: list[str], pickable: list[str], reachable: Reachable
    ) -> Iterator[Event]:
        """Ways to be rid of the held thing, where that is asked for or another thing is to be picked up."""
        assert layout.held
        needs, liberties = self.needs(stage), self.liberties
        sought = self._carries(layout, needs.sought)
        asked = needs.empties or sought
        if not asked and (not pickable or self._holds_unused_key(layout)):
            return
        keep = self._matters(layout, needs, keys)
        emptied = self.world.with_place(layout, layout.held, NOWHERE)
        if self._swaps and not (asked or keep):
            for event in self._picks(stage, emptied, pickable):
                yield event._replace(action=event.action.replace(PICK, SWAP, 1))
            return
        if liberties.pockets:
            yield Event(DROP, self._anywhere(stage), emptied)
        may_drop = asked or liberties.relays or not self._carries(layout, needs.wanted)
        if sought or (may_drop and not liberties.pockets):
            near = self._landmarks(layout, pickable) if keep and liberties.relays and not asked else []
            yield from self._drops(layout, self.world.grid.floor, None, keep, reachable, near)

    def _at(
        self, layout: Layout, cells: Iterable[Cell], action: Action, edge: Edge | None = None
    ) -> Iterator[Event]:
        for cell in cells:
            if (changed := handle(self.world, layout, cell, action)) is not None:
                yield Event(action, self.terrains.facing(cell), changed, edge)

    def _pickable(self, needs: Needs, layout: Layout, keys: list[str]) -> list[str]:
        world, undoes = self.world, self.liberties.any_turn
        asked = [
            name
            for name, reasons in needs.reasons.items()
            if undoes or any(fact.poses(world, layout) != value for fact, value in reasons)
        ]
        in_the_way = [
            name
            for name in sorted(self.liberties.clears)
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
            elif self.liberties.pockets:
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

    def _holds_unused_key(self, layout: Layout) -> bool:
        """Whether the held thing was fetched only to unlock a door, and has unlocked none yet."""
        if layout.held not in self._mere_keys:
            return False
        unlocked = set(self._locked_doors(self.start.layout)).difference(self._locked_doors(layout))
        return not any(layout.held in self.world.things[door].keys for door in unlocked)

    def _matters(self, layout: Layout, needs: Needs, keys: list[str]) -> bool:
        """Whether the search must remember where the held thing is put."""
        kept_keys = [key for key in keys if self.liberties.keeps_keys or key != layout.held]
        return any(self._carries(layout, names) for names in (needs.wanted, needs.watched, kept_keys))

    def _landmarks(self, layout: Layout, pickable: list[str]) -> list[Cell]:
        """A thing is best left where it was, by the next thing to fetch, or by a locked door."""
        names = filter(None, [layout.held, *pickable[:3], *self._locked_doors(layout)[:3]])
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
            if fact.thing != layout.held:
                continue
            puts_key_back = fact.thing in keys and fact.poses(self.world, self.start.layout)
            if self.liberties.any_turn or not puts_key_back:  # it must be used first
                for event in self._deliver(layout, fact, None, True, reachable):
                    again = (
                        self.liberties.any_turn
                        or fact.thing in self.liberties.clears
                        or fact.thing in self._keys
                    )
                    yield event._replace(advances=not again)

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
        """Set the held thing down on these cells. Unless the search must `keep` it in mind, it is retired."""
        assert layout.held
        bare, holders = (cells & room for room in self.terrains.room_for_things(layout, self.liberties.tolls))
        if keep and self.liberties.pockets and cells is not self.world.grid.floor:
            poses = self.terrains.facing_any(bare | holders)
            for cell in reachable(poses)[:1]:  # one stands for all
                yield Event(DROP, poses, self.world.with_place(layout, layout.held, Place(None, cell)), edge)
        elif keep or self.liberties.tracked is None:
            spots = reachable(self.terrains.facing_any(bare | holders))
            if len(spots) > (_FEWEST_DROPS if self.width < _WIDE else self.width):
                self.complete, spots = False, parking_cells(self.world, layout, spots, landmarks)
            yield from self._at(layout, spots, DROP, edge)
        else:
            if self.liberties.kept_clear:
                self.complete, bare = False, bare & self._not_kept_clear
            for x, y in sorted(self.liberties.tracked):
                if bare[y, x]:
                    bare[y, x] = False
                    yield from self._at(layout, [(x, y)], DROP, edge)
            retired = self.world.with_place(layout, layout.held, NOWHERE)
            yield Event(DROP, self.terrains.facing_any(holders), retired, edge)
            # The retired thing is not there to block the way, so the robot is made to turn from it.
            yield Event(DROP, self.terrains.facing_any(bare), retired, edge, (LEFT, RIGHT))
