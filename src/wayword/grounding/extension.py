"""Predicates and constraints written in Python. A pack gives them their words."""

from __future__ import annotations

import inspect
import re
from collections.abc import Callable, Sequence
from typing import Concatenate, ParamSpec, get_type_hints

from wayword.errors import WaywordError
from wayword.grounding.atlas import YOU, Entity
from wayword.grounding.registry import LAYOUT, POSE, PREDICATES, declare
from wayword.grounding.scene import Scene
from wayword.world import HEADINGS, Room, State, Thing, World

Rest = ParamSpec("Rest")
Test = Callable[Concatenate[World, State, Rest], float]  # a truth value, or a degree from 0 to 1

_TYPES: dict[object, str] = {Thing: "e", Room: "e", Thing | Room: "e", int: "n"}
_REGISTERED: set[str] = set()


def predicate(name: str) -> Callable[[Test[Rest]], Test[Rest]]:
    """Declare `name(x, …)`, which says something of things or rooms.

    The function takes the world, a state, and then one value for each argument: a `Thing` unless it
    is annotated `Room`, `Thing | Room` or `int`. Of anything else, the predicate is false.
    """
    return lambda function: _register(name, function, of_robot=False)


def constraint(name: str) -> Callable[[Test[Rest]], Test[Rest]]:
    """Declare `name(you, …)`, a condition on the robot for `always`, `never`, `until` or `post`.

    The function takes the world, a state, and any further arguments as for `predicate`. The planner
    searches under it, and the checker evaluates it on every state of the plan.
    """
    return lambda function: _register(name, function, of_robot=True)


def _register(name: str, function: Test[Rest], of_robot: bool) -> Test[Rest]:
    if not re.fullmatch(r"[a-z][a-z0-9_]+", name):
        raise WaywordError(f"{name!r} cannot be a predicate's name; use lower-case letters, digits and _")
    if name in PREDICATES and name not in _REGISTERED:
        raise WaywordError(f"{name!r} is one of Wayword's own predicates; choose another name")
    kinds = _argument_kinds(function, needs_a_thing=not of_robot)
    test: Callable[..., float] = function

    def denotes(scene: Scene, *arguments: Entity | int) -> float:
        values = [_value(x) for x in (arguments[1:] if of_robot else arguments)]
        if (of_robot and arguments[0] is not YOU) or not all(map(isinstance, values, kinds)):
            return 0.0
        try:
            return min(max(float(test(scene.world, scene.state, *values)), 0.0), 1.0)
        except Exception as error:
            cell, heading, _ = scene.state
            place = f"with the robot at {cell} facing {HEADINGS[heading]}"
            raise WaywordError(f"the Python function for {name!r} failed, {place}: {error!r}") from error

    types = [_TYPES[kind] for kind in ([Thing, *kinds] if of_robot else kinds)]
    declare(name, f"<{','.join(types)},t>", LAYOUT | POSE)(denotes)
    _REGISTERED.add(name)
    return function


def _argument_kinds(function: Callable[..., float], needs_a_thing: bool) -> Sequence[type]:
    names, hints = list(inspect.signature(function).parameters), get_type_hints(function)
    needed = ["world", "state", "thing"] if needs_a_thing else ["world", "state"]
    if len(names) < len(needed):
        raise WaywordError(f"{function.__name__} must take ({', '.join(needed)}, …)")
    for name in names[2:]:
        if hints.get(name, Thing) not in _TYPES:
            raise WaywordError(
                f"the argument {name} of {function.__name__} must be a Thing, a Room or an int"
            )
    return [hints.get(name, Thing) for name in names[2:]]


def _value(argument: Entity | int) -> Thing | Room | int | None:
    if isinstance(argument, int):
        return argument
    return argument.thing if argument.sort == "thing" else argument.room if argument.sort == "room" else None
