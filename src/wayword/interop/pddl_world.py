"""A world in PDDL: its objects, its first state, its facts and the robot's actions."""

from __future__ import annotations

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass

import numpy as np

from wayword.errors import WaywordError
from wayword.planner.constraints import Constraint, Do, walk
from wayword.planner.facts import At, Fact, Holding, IsOpen, On, Stays, Within
from wayword.planner.formulas import And, Formula, Not, facts_in, parts_of
from wayword.planner.needs import KnownFact, Placement, formula_of
from wayword.world import HEADINGS, Cell, Mask, State, World, ahead
from wayword.world.rules import CLOSE, DROP, FORWARD, LEFT, OPEN, PICK, RIGHT, WAIT

PREDICATES = """(robot-at ?c - cell) (facing ?h - heading) (right-of ?h ?g - heading)
    (ahead ?c - cell ?h - heading ?n - cell) (clear ?c - cell) (stands ?t - thing ?c - cell)
    (rests ?t - thing ?c - cell) (lies ?t - thing ?c - cell) (on ?t ?b - thing) (holding ?t - thing) (empty)
    (movable ?t - thing) (holder ?t - thing) (shut ?t - thing) (is-open ?t - thing) (locked ?t - thing)
    (fits ?k ?t - thing) (may-pick ?t - thing) (may-drop ?t - thing) (may-shut ?t - thing)
    (opens-later ?t - thing)"""
_POSE = [
    ("?c", "cell", "(robot-at ?c)"),
    ("?h", "heading", "(facing ?h)"),
    ("?n", "cell", "(ahead ?c ?h ?n)"),
]


def all_true(conditions: Iterable[str]) -> str:
    parts = [part for part in conditions if part != "(and)"]
    return parts[0] if len(parts) == 1 else f"({' '.join(['and', *parts])})"


def any_true(conditions: Iterable[str]) -> str:
    parts = list(conditions)
    return parts[0] if len(parts) == 1 else f"({' '.join(['or', *parts])})"


@dataclass(frozen=True)
class Schema:
    """An action of a robot on cell ?c that faces ?h, with ?n ahead (`nowhere`, if that is a wall)."""

    name: str
    needs: tuple[str, ...]
    effects: tuple[str, ...] = ()
    parameters: str = ""
    verb: str | None = None
    cost: int = 0

    def text(self) -> str:
        effects = all_true([*self.effects, *[f"(increase (total-cost) {self.cost})"] * bool(self.cost)])
        # A parameter that is not used would multiply the ground actions for nothing.
        used = set(re.findall(r"\?[chn]\b", " ".join([*self.needs, effects])))
        pose = [entry for entry in _POSE if used & {entry[0], "?n"}]
        parameters = "".join(f" {name} - {kind}" for name, kind, _ in pose) + self.parameters
        needs = all_true([*(binding for _, _, binding in pose), *self.needs])
        return (
            f"  (:action {self.name}\n    :parameters ({parameters.strip()})\n"
            f"    :precondition {needs}\n    :effect {effects})"
        )


class Vocabulary:
    def __init__(self, world: World, start: State, constraint: Constraint, loose: Iterable[str]) -> None:
        """Only the keys, the `loose` things and those that the constraint handles are movable."""
        self.world, self.start, layout = world, start, start.layout
        facts = [fact for part in walk(constraint) if (said := formula_of(part)) for fact in facts_in(said)]
        for part in walk(constraint):
            said = formula_of(part)
            if said and not all(isinstance(fact, KnownFact) for fact in facts_in(said)):
                raise WaywordError(f"PDDL cannot express {getattr(part, 'text', '') or 'this condition'!r}")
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
            yield from [f"(rests {name} {_cell(cell)})"] * (not carried)
            yield from [f"(stands {name} {_cell(cell)})"] * (world.obstacle(layout, cell) == thing)
        yield from (f"(on {name} {self.name(holder)})" for holder in holders[:1])
        yield from [f"(movable {name})"] * (carried or thing in self.movable)
        yield from [f"(holder {name})"] * world.things[thing].holds_things
        if thing in world.doors:
            state = world.door(layout, thing)
            yield f"(is-open {name})" if state == "open" else f"(shut {name})"
            yield from [f"(locked {name})"] * (state == "locked")
            yield from (f"(fits {self.name(key)} {name})" for key in world.things[thing].keys)


def _cell(cell: Cell) -> str:
    return f"x{cell[0]}-y{cell[1]}"


def robot_actions(words: Vocabulary, sites: Mapping[Placement, str] | None) -> list[Schema]:
    """The action rules. `sites` has the deliveries' flags; with None, no action needs leave."""

    def leave(*conditions: str) -> str:
        return "(and)" if sites is None else any_true(conditions)

    def delivery(fact: Placement, flag: str) -> str:
        there = (
            f"(stands {words.name(fact.holder)} ?n)"
            if isinstance(fact, On)
            else words.place(fact, fact.region.cells, "?n")
        )
        return f"(and {flag} (= ?t {words.name(fact.thing)}) {there})"

    thing, things, way = " ?t - thing", " ?t ?b - thing", " ?g - heading"
    moves, turns = ("(not (robot-at ?c))", "(robot-at ?n)"), ("(not (facing ?h))", "(facing ?g)")
    through = "(exists (?d - thing) (and (stands ?d ?n) (is-open ?d)))"
    key = "(or (not (locked ?t)) (exists (?k - thing) (and (fits ?k ?t) (holding ?k))))"
    shut, opens = (
        ("(stands ?t ?n)", "(shut ?t)", key),
        ("(is-open ?t)", "(not (shut ?t))", "(not (locked ?t))"),
    )
    picks = ("(empty)", "(movable ?t)", leave("(may-pick ?t)"))
    takes = ("(holding ?t)", "(not (empty))", "(not (rests ?t ?n))")
    drops = ("(holding ?t)", leave("(may-drop ?t)", *(delivery(*site) for site in (sites or {}).items())))
    lets_go, onto = ("(empty)", "(not (holding ?t))"), ("(stands ?b ?n)", "(holder ?b)")
    rules = [
        ("forward", FORWARD, "", (any_true(["(clear ?n)", *[through] * bool(words.world.doors)]),), moves),
        ("left", LEFT, way, ("(right-of ?g ?h)",), turns),
        ("right", RIGHT, way, ("(right-of ?h ?g)",), turns),
        ("open", OPEN, thing, (*shut, leave("(not (opens-later ?t))")), opens),
        (
            "close",
            CLOSE,
            thing,
            ("(stands ?t ?n)", "(is-open ?t)", leave("(may-shut ?t)")),
            ("(shut ?t)", "(not (is-open ?t))"),
        ),
        ("pick-up", PICK, thing, (*picks, "(stands ?t ?n)"), (*takes, "(not (stands ?t ?n))", "(clear ?n)")),
        (
            "pick-from",
            PICK,
            things,
            (*picks, "(on ?t ?b)", f"({words.lies} ?t ?n)"),
            (*takes, "(not (on ?t ?b))"),
        ),
        (
            "drop",
            DROP,
            thing,
            (*drops, "(clear ?n)"),
            (*lets_go, "(stands ?t ?n)", "(rests ?t ?n)", "(not (clear ?n))"),
        ),
        (
            "drop-on",
            DROP,
            things,
            (*drops, *onto, "(not (movable ?b))"),
            (*lets_go, "(on ?t ?b)", "(rests ?t ?n)"),
        ),
        ("drop-in", DROP, things, (*drops, *onto, "(movable ?b)"), (*lets_go, "(on ?t ?b)")),
        *[("wait", WAIT, "", (), ())] * (sites is None),
    ]
    schemas = [Schema(name, needs, effects, more, verb, 1) for name, verb, more, needs, effects in rules]
    passes = Schema(
        "open-and-forward", (*shut, leave("(opens-later ?t)")), (*opens, *moves), thing, FORWARD, 2
    )
    idle = [PICK, DROP] * (not words.movable) + [OPEN, CLOSE] * (not words.world.doors)
    return [schema for schema in schemas if schema.verb not in idle] + [passes] * bool(words.world.doors)
