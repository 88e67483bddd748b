"""A world in PDDL: its objects, its first state and its facts."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator

import numpy as np

from wayword.errors import WaywordError
from wayword.planner.constraints import Constraint, Do, walk
from wayword.planner.facts import At, Fact, Holding, IsOpen, On, Stays, Within
from wayword.planner.formulas import And, Formula, Not, facts_in, parts_of
from wayword.planner.needs import KnownFact, Placement, formula_of
from wayword.world import HEADINGS, Cell, Mask, State, World, ahead

PREDICATES = """(robot-at ?c - cell) (facing ?h - heading) (right-of ?h ?g - heading)
    (ahead ?c - cell ?h - heading ?n - cell) (clear ?c - cell) (stands ?t - thing ?c - cell)
    (rests ?t - thing ?c - cell) (lies ?t - thing ?c - cell) (on ?t ?b - thing) (holding ?t - thing) (empty)
    (movable ?t - thing) (holder ?t - thing) (shut ?t - thing) (is-open ?t - thing) (locked ?t - thing)
    (fits ?k ?t - thing) (may-pick ?t - thing) (may-drop ?t - thing) (may-shut ?t - thing)
    (opens-later ?t - thing)"""


def all_true(conditions: Iterable[str]) -> str:
    parts = [part for part in conditions if part != "(and)"]
    return parts[0] if len(parts) == 1 else f"({' '.join(['and', *parts])})"


def any_true(conditions: Iterable[str]) -> str:
    parts = list(conditions)
    return parts[0] if len(parts) == 1 else f"({' '.join(['or', *parts])})"


class Vocabulary:
    def __init__(self, world: World, start: State, constraint: Constraint, loose: Iterable[str]) -> None:
        """Only the keys, the `loose` things and those that the constraint handles are movable."""
        self.world, self.start, layout = world, start, start.layout
        facts = [fact for part in walk(constraint) for fact in _expressible_facts(part)]
        locked = [door for door in world.doors if world.door(layout, door) == "locked"]
        self.keys = {key for door in locked for key in world.things[door].keys}
        handled = [fact.thing for fact in facts if isinstance(fact, Holding | Placement)]
        handled += [part.action.partition(" ")[2] for part in walk(constraint) if isinstance(part, Do)]
        named = {*self.keys, *loose, *handled, layout.held}
        self.movable = {name for name, thing in world.things.items() if name in named and thing.portable}
        self.nested = any(world.things[name].holds_things for name in self.movable)
        self.lies = "lies" if self.nested else "rests"
        self._names = {
            name: f"t{i}-{re.sub('[^a-z0-9_]+', '-', name.lower())}" for i, name in enumerate(world.things)
        }
        self._places: dict[object, tuple[str, Mask]] = {}

    def name(self, thing: str) -> str:
        return self._names[thing]

    def constants(self) -> str:
        return f"{' '.join(self._names.values())} - thing" if self._names else ""

    def cells(self) -> list[str]:
        return ["nowhere", *(_cell((x, y)) for y, x in np.argwhere(self.world.grid.floor).tolist())]

    def predicates(self) -> Iterator[str]:
        for name, mask in self._places.values():
            yield f"({name} ?c - cell{' ?h - heading' * (mask.ndim == 3)})"

    def axioms(self) -> list[str]:
        inside = "(exists (?b - thing) (and (on ?t ?b) (movable ?b) (lies ?b ?c)))"
        return [f"  (:derived (lies ?t - thing ?c - cell) (or (rests ?t ?c) {inside}))"] * self.nested

    def place(self, key: object, mask: Mask, cell: str = "?c") -> str:
        """The fixed predicate for a mask of cells [y, x] or of poses [y, x, heading]."""
        name, _ = self._places.setdefault(key, (f"place-{len(self._places)}", mask))
        return f"({name} {cell}{' ?h' * (mask.ndim == 3)})"

    def say(self, formula: Formula) -> str:
        if isinstance(formula, Fact):
            return self._fact(formula)
        if isinstance(formula, Not):
            return f"(not {self.say(formula.part)})"
        return (all_true if isinstance(formula, And) else any_true)(map(self.say, parts_of(formula)))

    def _fact(self, fact: Fact) -> str:
        world, layout = self.world, self.start.layout
        match fact:
            case Holding(thing):
                return f"(holding {self.name(thing)})" if thing else "(empty)"
            case On(thing, holder):
                return f"(on {self.name(thing)} {self.name(holder)})"
            case IsOpen(door):
                return f"(is-open {self.name(door)})"
            case Within(thing) | Stays(thing):
                cells = fact.region.cells if isinstance(fact, Within) else world.grid.mask([fact.cell])
                lies = f"({self.lies} {self.name(thing)} ?w)"
                return f"(exists (?w - cell) (and {lies} {self.place(fact, cells, '?w')}))"
            case At(thing) if not world.things[thing].walkable:
                return f"({self.lies} {self.name(thing)} ?n)"
        mask = np.asarray(fact.poses(world, layout))
        shape = world.grid.floor.shape
        return self.place(
            fact, mask[..., 0] if mask.shape == (*shape, 1) else np.broadcast_to(mask, (*shape, 4))
        )

    def initial(self) -> Iterator[str]:
        world, (cell, heading, layout) = self.world, self.start
        yield f"(robot-at {_cell(cell)}) (facing {HEADINGS[heading]})"
        yield f"(holding {self.name(layout.held)})" if layout.held else "(empty)"
        yield " ".join(f"(right-of {HEADINGS[h - 1]} {HEADINGS[h]})" for h in range(4))
        for name in world.things:
            yield " ".join(self._about(name))
        for y, x in np.argwhere(world.grid.floor).tolist():
            here, exits = _cell((x, y)), world.grid.exits[y, x].tolist()
            beyond = [_cell(ahead((x, y), h)) if exits[h] else "nowhere" for h in range(4)]
            facts = [f"(ahead {here} {HEADINGS[h]} {beyond[h]})" for h in range(4)]
            yield " ".join([*facts, *[f"(clear {here})"] * (world.obstacle(layout, (x, y)) is None)])
        for name, mask in self._places.values():
            for y, x, *h in np.argwhere(mask).tolist():
                if world.grid.floor[y, x]:
                    yield f"({name} {' '.join([_cell((x, y)), *(HEADINGS[i] for i in h)])})"

    def _about(self, thing: str) -> Iterator[str]:
        world, layout, name = self.world, self.start.layout, self.name(thing)
        holders = world.holders(layout, thing)
        carried = not self.movable.isdisjoint(holders)
        for cell in world.cells(layout, thing):
            if not carried:
                yield f"(rests {name} {_cell(cell)})"
            if world.obstacle(layout, cell) == thing:
                yield f"(stands {name} {_cell(cell)})"
        if holders:
            yield f"(on {name} {self.name(holders[0])})"
        if carried or thing in self.movable:
            yield f"(movable {name})"
        if world.things[thing].holds_things:
            yield f"(holder {name})"
        if thing in world.doors:
            state = world.door(layout, thing)
            yield f"(is-open {name})" if state == "open" else f"(shut {name})"
            if state == "locked":
                yield f"(locked {name})"
            yield from (f"(fits {self.name(key)} {name})" for key in world.things[thing].keys)


def _expressible_facts(part: Constraint) -> list[Fact]:
    facts = list(facts_in(said)) if (said := formula_of(part)) else []
    if not all(isinstance(fact, KnownFact) for fact in facts):
        raise WaywordError(f"PDDL cannot express {getattr(part, 'text', '') or 'this condition'!r}")
    return facts


def _cell(cell: Cell) -> str:
    return f"x{cell[0]}-y{cell[1]}"
