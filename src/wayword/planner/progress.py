"""What is left of a constraint after some actions, so that a new plan need not start from the beginning."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace

from wayword.planner.checker import Times, Trace, members
from wayword.planner.constraints import (
    NOTHING,
    AnyOrder,
    Choice,
    Constraint,
    Do,
    During,
    InOrder,
    Patrol,
    Reach,
    Step,
    children,
    in_order,
)
from wayword.planner.formulas import FALSE, Formula, invariant
from wayword.planner.monitor import remaining
from wayword.world import Action, State, World
from wayword.world.rules import FORWARD, OPEN


def remainder(
    world: World, states: Sequence[State], actions: Sequence[Action], constraint: Constraint
) -> Constraint | None:
    """What must follow the last state; None if nothing can mend what has happened.

    The states are those that were observed, so things may have moved between them by themselves.
    """
    trace = Trace(world, list(states), actions)
    if trace.ends(constraint, 1) >> len(actions) & 1:
        return NOTHING
    ways = _ways(trace, constraint, 1)
    return _either(ways) if ways else None


def steps_done(
    world: World, states: Sequence[State], actions: Sequence[Action], constraint: Constraint
) -> tuple[tuple[int, Step], ...]:
    """The steps that lie behind, each with how many actions were done when it first could be."""
    return tuple(_done(Trace(world, list(states), actions), constraint, 1))


def _done(trace: Trace, constraint: Constraint, starts: Times) -> list[tuple[int, Step]]:
    if isinstance(constraint, Step):
        return [(time, constraint) for time in members(trace.ends(constraint, starts))[:1]]
    if isinstance(constraint, Choice):
        best = max(constraint.parts, key=lambda part: trace.ends(part, starts))
        return _done(trace, best, starts)
    done = []
    for part in children(constraint):
        done += _done(trace, part, starts)
        starts = trace.ends(part, starts) if isinstance(constraint, InOrder) else starts
    return sorted(done, key=lambda pair: pair[0])


def _either(ways: Sequence[Constraint]) -> Constraint:
    return ways[0] if len(ways) == 1 else Choice(tuple(ways))


def _ways(trace: Trace, constraint: Constraint, starts: Times) -> list[Constraint]:
    """The ways to finish a stretch that began at one of `starts` and is still going on."""
    if not starts:
        return []
    match constraint:
        case Reach():
            return [constraint]
        case Patrol(body):
            return _ways(trace, body, starts)
        case Choice(parts):
            return [way for part in parts for way in _ways(trace, part, starts)]
        case InOrder(parts):
            return _ways_in_order(trace, parts, starts)
        case AnyOrder(parts):
            left = [_either(_ways(trace, part, starts)) for part in parts if not trace.ends(part, starts)]
            if not left:  # all were done earlier, and it must end with one of them
                return _ways(trace, Choice(parts), starts)
            return left if len(left) == 1 else [AnyOrder(tuple(left))]
        case During(body, rule):
            begun: dict[Formula, Times] = {}
            for start in members(starts):
                demand = _demand(trace, rule, start)
                begun[demand] = begun.get(demand, 0) | 1 << start
            begun.pop(FALSE, None)
            inner = {demand: _ways(trace, body, times) for demand, times in begun.items()}
            return [replace(constraint, body=_either(ways), rule=d) for d, ways in inner.items() if ways]
    if constraint == Do(FORWARD):
        starts |= trace.after(OPEN, starts)
    return [constraint] if starts >> len(trace.actions) & 1 else []


def _ways_in_order(trace: Trace, parts: Sequence[Constraint], starts: Times) -> list[Constraint]:
    ways: list[Constraint] = []
    for index, part in enumerate(parts):
        own = _ways(trace, part, starts)
        if any(map(_wanders, own)):  # whatever an earlier part might still do can as well be done here
            ways = []
        ways += [in_order([way, *parts[index + 1 :]]) for way in own]
        starts = trace.ends(part, starts)
    return ways


def _wanders(constraint: Constraint) -> bool:
    first = children(constraint)[: 1 if isinstance(constraint, InOrder) else None]
    return isinstance(constraint, Reach) or any(map(_wanders, first))


def _demand(trace: Trace, rule: Formula, start: int) -> Formula:
    if (kept := invariant(rule)) is not None:
        return FALSE if (trace.every & ~trace.truth(kept)) >> start else rule
    return remaining(rule, trace.world, trace.states[start:])
