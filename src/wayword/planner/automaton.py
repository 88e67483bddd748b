"""A constraint's automaton, built lazily. Its states, called stages, say how far each part has got."""

from __future__ import annotations

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from typing import Any, NamedTuple

from wayword.planner.constraints import (
    AnyOrder,
    Choice,
    Constraint,
    Do,
    During,
    InOrder,
    Now,
    Patrol,
    Reach,
    Step,
    subgoals,
    walk,
)
from wayword.planner.formulas import TRUE, Formula, invariant
from wayword.planner.monitor import BROKEN, Demand, as_formula, at_rest, demand_of, progress

# A mark says how far a constraint has got. It is FRESH, DONE, or a pair that mirrors the constraint:
#   InOrder, Choice   (the index of the part under way, that part's mark)
#   AnyOrder          (the finished parts as bits, a set of (index, mark) for the others that are begun)
#   During            (what its rule still demands, the body's mark)
Mark = Any
FRESH, DONE = "fresh", "done"


class Edge(NamedTuple):
    """A way on: by `step`, or with no step (a choice made, a rule's scope closed) where `guard` holds."""

    step: Step | None
    guard: Formula
    mark: Mark


@dataclass(eq=False)
class Stage:
    constraint: Constraint
    mark: Mark
    level: int  # how many steps lie behind it

    @cached_property
    def edges(self) -> list[Edge]:
        return [] if self.mark is DONE else list(_edges(self.constraint, self.mark))

    @cached_property
    def last_guards(self) -> list[Formula]:
        """Where one of these holds, the constraint is met with no further action."""
        return [edge.guard for edge in self.edges if edge.mark is DONE and not isinstance(edge.step, Do)]

    @cached_property
    def wanders(self) -> bool:
        """Whether the robot may act freely here."""
        return any(isinstance(edge.step, Reach) for edge in self.edges)

    @cached_property
    def closing(self) -> bool:
        """Whether every step is behind, and only the scopes of rules are left."""
        return all(isinstance(part, During) for part in _ahead(self.constraint, self.mark))

    @cached_property
    def rules(self) -> tuple[tuple[Formula, Demand], ...]:
        """The rules in force, outermost first, with what each still demands."""
        return tuple(_rules(self.constraint, self.mark))

    @cached_property
    def ahead(self) -> list[Constraint]:
        """Every step and scope that is not yet behind, in the order said."""
        return list(_ahead(self.constraint, self.mark))


class Automaton:
    def __init__(self, constraint: Constraint) -> None:
        self.constraint = constraint
        self.stages: dict[Mark, Stage] = {}
        free = (subgoals(part) for part in walk(constraint) if isinstance(part, AnyOrder))
        self.breadth = max(free, default=0)  # the most subgoals that may come in any order
        self.start = self.stage(_begin(constraint), 0)

    def stage(self, mark: Mark, level: int) -> Stage:
        if mark not in self.stages:
            self.stages[mark] = Stage(self.constraint, mark, level)
        return self.stages[mark]

    def follow(self, stage: Stage, edge: Edge) -> Stage:
        return self.stage(edge.mark, stage.level + (edge.step is not None))

    def finishes(self, stage: Stage, edge: Edge) -> bool:
        """Whether a robot that has kept the rules so far is done once it takes this edge."""
        if edge.mark is DONE:
            return True
        if not stage.rules or not (onward := self.follow(stage, edge)).closing:
            return False
        kept = [rule for rule, _ in stage.rules if invariant(rule) is not None]
        return all(isinstance(part, During) and part.rule in kept for part in onward.ahead)

    def drives_on(self, stage: Stage, onward: Stage) -> bool:
        """Whether whatever the robot might still do at this stage can as well be done after it."""
        if any(rule not in stage.rules for rule in onward.rules):
            return False
        if onward.wanders:
            return True
        lapses = not onward.rules or invariant(onward.rules[-1][0]) is not None
        return all(
            edge.step is None
            and (lapses or edge.guard is TRUE)
            and self.drives_on(stage, self.follow(onward, edge))
            for edge in onward.edges
        )

    def with_demands(self, stage: Stage, demands: tuple[Demand, ...]) -> Stage:
        return self.stage(_with_demands(self.constraint, stage.mark, list(demands)), stage.level)


def observe(stage: Stage, truth: Callable[[Formula], bool]) -> tuple[Demand, ...] | None:
    """The rules' demands after they see a state, or None if it breaks one."""
    demands = tuple(progress(demand, truth) for _, demand in stage.rules)
    return None if BROKEN in demands else demands


def _begin(constraint: Constraint, index: int = 0) -> Mark:
    """The first mark; for an InOrder, that of its parts from `index` on."""
    match constraint:
        case InOrder(parts):
            marks = ((i, _begin(parts[i])) for i in range(index, len(parts)))
            return next((mark for mark in marks if mark[1] is not DONE), DONE)
        case AnyOrder(parts):
            finished = sum(1 << i for i, part in enumerate(parts) if _begin(part) is DONE)
            return DONE if finished.bit_count() == len(parts) else (finished, frozenset())
        case During(body, rule):
            return demand_of(rule), _begin(body)
        case Patrol(body):
            return _begin(body)
    return FRESH


def _open_parts(constraint: AnyOrder, mark: Mark) -> Iterator[tuple[int, Constraint, Mark]]:
    finished, begun = mark[0], dict(mark[1])
    for index, part in enumerate(constraint.parts):
        if not finished >> index & 1:
            yield index, part, begun[index] if index in begun else _begin(part)


def _edges(constraint: Constraint, mark: Mark) -> Iterator[Edge]:
    match constraint:
        case Reach(goal) | Now(goal):
            yield Edge(constraint, goal, DONE)
        case Do():
            yield Edge(constraint, TRUE, DONE)
        case Patrol(body):
            yield from _edges(body, mark)
        case Choice(parts) if mark is FRESH:
            for index, part in enumerate(parts):
                yield Edge(None, TRUE, DONE if (inner := _begin(part)) is DONE else (index, inner))
        case Choice(parts) | InOrder(parts):
            index, own = mark
            for step, guard, inner in _edges(parts[index], own):
                if inner is not DONE:
                    yield Edge(step, guard, (index, inner))
                else:
                    yield Edge(
                        step, guard, DONE if type(constraint) is Choice else _begin(constraint, index + 1)
                    )
        case AnyOrder():
            yield from _edges_in_any_order(constraint, mark)
        case During() if mark[1] is DONE:
            yield Edge(None, at_rest(as_formula(mark[0])), DONE)
        case During(body):
            for step, guard, inner in _edges(body, mark[1]):
                yield Edge(step, guard, (mark[0], inner))


def _edges_in_any_order(constraint: AnyOrder, mark: Mark) -> Iterator[Edge]:
    finished, begun = mark
    is_last = finished.bit_count() + 1 == len(constraint.parts)
    for index, part, own in _open_parts(constraint, mark):
        others = begun - {(index, own)}
        for step, guard, inner in _edges(part, own):
            if inner is not DONE:
                yield Edge(step, guard, (finished, others | {(index, inner)}))
            else:
                yield Edge(step, guard, DONE if is_last else (finished | 1 << index, others))


def _rules(constraint: Constraint, mark: Mark) -> Iterator[tuple[Formula, Demand]]:
    while mark is not DONE and mark is not FRESH and not isinstance(constraint, AnyOrder):
        if isinstance(constraint, Patrol):
            constraint = constraint.body
        elif isinstance(constraint, During):
            yield constraint.rule, mark[0]
            constraint, mark = constraint.body, mark[1]
        elif isinstance(constraint, InOrder | Choice):
            constraint, mark = constraint.parts[mark[0]], mark[1]


def _with_demands(constraint: Constraint, mark: Mark, demands: list[Demand]) -> Mark:
    if not demands:
        return mark
    if isinstance(constraint, Patrol):
        return _with_demands(constraint.body, mark, demands)
    if isinstance(constraint, During):
        return demands[0], _with_demands(constraint.body, mark[1], demands[1:])
    assert isinstance(constraint, InOrder | Choice)
    return mark[0], _with_demands(constraint.parts[mark[0]], mark[1], demands)


def _ahead(constraint: Constraint, mark: Mark) -> Iterator[Constraint]:
    if mark is DONE:
        return
    if isinstance(constraint, Patrol):
        yield from _ahead(constraint.body, mark)
    elif mark is FRESH:
        yield from walk(constraint)
    elif isinstance(constraint, During):
        yield from _ahead(constraint.body, mark[1])
        yield constraint
    elif isinstance(constraint, AnyOrder):
        for _, part, own in _open_parts(constraint, mark):
            yield from _ahead(part, own)
    elif isinstance(constraint, InOrder | Choice):
        yield from _ahead(constraint.parts[mark[0]], mark[1])
        if isinstance(constraint, InOrder):
            yield from walk(InOrder(constraint.parts[mark[0] + 1 :]))
