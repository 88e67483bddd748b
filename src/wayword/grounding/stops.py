"""The stops of an itinerary: the places that a draft's steps send the robot to."""

from __future__ import annotations

from collections.abc import Iterable

from wayword.planner.constraints import AnyOrder, Choice, Constraint, Patrol, Reach, children, walk
from wayword.planner.facts import At, In
from wayword.planner.formulas import And, Formula, Or, any_of

LEAVE = "leave"  # the text of a step that only parts two visits to one place


def goals_in(steps: Iterable[Constraint]) -> list[Formula]:
    return [part.goal for step in steps for part in walk(step) if isinstance(part, Reach)]


def stops_in(steps: Iterable[Constraint]) -> list[Formula]:
    """What must each come about, leaving aside what the robot holds in a room."""
    stops = []
    for step in steps:
        if isinstance(step, Reach) and step.text != LEAVE:
            parts = step.goal.parts if isinstance(step.goal, And) else ()
            stops.append(next(filter(is_room, parts), step.goal))
        elif isinstance(step, Choice):
            if options := stops_in(step.parts):
                stops.append(any_of(options))
        else:
            stops += step.goals if isinstance(step, Patrol) else stops_in(children(step))
    return stops


def is_room(goal: Formula) -> bool:
    return isinstance(goal, In) and bool(goal.region.name)


def plain_visits(step: Constraint) -> list[Reach]:
    """The visits of a step that does nothing else, in one order or in any; else none."""
    if isinstance(step, Choice | Patrol):
        return []
    parts = children(step) or (step,)
    visits = [part for part in parts if isinstance(part, Reach) and _is_named(part.goal)]
    return visits if len(visits) == len(parts) else []


def are_unordered(step: Constraint) -> bool:
    return isinstance(step, AnyOrder)


def _is_named(goal: Formula) -> bool:
    return all(map(_is_named, goal.parts)) if isinstance(goal, Or) else is_room(goal) or isinstance(goal, At)
