"""Constraints: what a stretch of the robot's trace must do. `text` is what the user said for it."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass, field, replace

from wayword.planner.formulas import Formula
from wayword.world import Action


@dataclass(frozen=True)
class Reach:
    """Any actions, ending in a state where a timeless formula holds."""

    goal: Formula
    text: str = field(default="", compare=False)


@dataclass(frozen=True)
class Now:
    """No action: the timeless formula already holds."""

    goal: Formula
    text: str = field(default="", compare=False)


@dataclass(frozen=True)
class Do:
    """This one action. A shut door may be opened before a FORWARD."""

    action: Action
    text: str = field(default="", compare=False)


@dataclass(frozen=True)
class InOrder:
    parts: tuple[Constraint, ...]


@dataclass(frozen=True)
class AnyOrder:
    """All the parts, interleaved freely; it ends with the last. No part may contain Now, Do or During."""

    parts: tuple[Constraint, ...]


@dataclass(frozen=True)
class Choice:
    parts: tuple[Constraint, ...]


@dataclass(frozen=True)
class During:
    """The body, on a stretch that keeps a temporal rule if the robot then stands still for ever."""

    body: Constraint
    rule: Formula
    text: str = field(default="", compare=False)


@dataclass(frozen=True)
class Patrol:
    """An endless round of the goals, of which `body` is the part that is driven."""

    body: Constraint
    goals: tuple[Formula, ...]


Step = Reach | Now | Do
Constraint = Step | InOrder | AnyOrder | Choice | During | Patrol
NOTHING = InOrder(())


def in_order(parts: Iterable[Constraint]) -> Constraint:
    flat = tuple(x for part in parts for x in (part.parts if isinstance(part, InOrder) else [part]))
    return flat[0] if len(flat) == 1 else InOrder(flat)


def any_order(parts: Iterable[Constraint]) -> Constraint:
    """Parts that cannot interleave, because they fix actions or scope rules, keep their stated order."""
    flat = tuple(x for part in parts for x in (part.parts if isinstance(part, AnyOrder) else [part]))
    flat = tuple(part for part in flat if part != NOTHING)
    rigid = any(isinstance(x, Now | Do | During) for part in flat for x in walk(part))
    return in_order(flat) if rigid or len(flat) < 2 else AnyOrder(flat)


def children(constraint: Constraint) -> tuple[Constraint, ...]:
    if isinstance(constraint, InOrder | AnyOrder | Choice):
        return constraint.parts
    return (constraint.body,) if isinstance(constraint, During | Patrol) else ()


def walk(constraint: Constraint) -> Iterator[Constraint]:
    """The constraint and all within it, in the order in which they were said."""
    waiting = [constraint]
    while waiting:
        yield (part := waiting.pop())
        waiting += reversed(children(part))


def rebuilt(constraint: Constraint, change: Callable[[Constraint], Constraint]) -> Constraint:
    """The constraint with `change` applied to every part, innermost first. What is unchanged is shared."""
    parts = tuple(rebuilt(part, change) for part in children(constraint))
    if any(new is not old for new, old in zip(parts, children(constraint), strict=True)):
        if isinstance(constraint, During | Patrol):
            constraint = replace(constraint, body=parts[0])
        elif isinstance(constraint, InOrder | AnyOrder | Choice):
            constraint = replace(constraint, parts=parts)
    return change(constraint)


def subgoals(constraint: Constraint) -> int:
    """The most goals that one plan must reach."""
    counts = [subgoals(part) for part in children(constraint)]
    if isinstance(constraint, Choice):
        return max(counts, default=0)
    return 1 if isinstance(constraint, Reach) else sum(counts)
