"""A task: a world, a command, and the constraint that says when it has been obeyed."""

from __future__ import annotations

import re
from dataclasses import dataclass

from wayword.planner.constraints import Constraint, During, Step, in_order
from wayword.planner.formulas import Formula
from wayword.world import Room, State, World

Entity = str | Room  # a thing's id, or a room


def tokenize(text: str) -> list[str]:
    return re.findall(r"[^\W_]+(?:'[^\W_]+)?|[,.;]", text.lower().replace("’", "'"))


@dataclass(frozen=True)
class Leg:
    """One step of a command, with the words that ask for it and the entity that it heads for."""

    step: Step
    words: tuple[int, ...] = ()  # indices into the tokens; none if the alignment is not known
    target: Entity | None = None


@dataclass(frozen=True)
class Ban:
    rule: Formula
    words: tuple[int, ...]
    place: Entity


@dataclass(frozen=True, eq=False)
class Task:
    """An agent is shown the first three fields. The rest is for rewards and for the teacher."""

    world: World
    start: State
    text: str
    constraint: Constraint | None = None
    horizon: int = 200  # the most steps in an episode
    legs: tuple[Leg, ...] = ()
    ban: Ban | None = None


def constraint_of(legs: tuple[Leg, ...], ban: Ban | None) -> Constraint:
    body = in_order(leg.step for leg in legs)
    return During(body, ban.rule) if ban else body


def open_horizon(world: World) -> int:
    """Steps enough for a command whose shortest plan is not known."""
    return 100 + 6 * (world.grid.width + world.grid.height)
