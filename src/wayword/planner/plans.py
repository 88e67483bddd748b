"""Plans, and the way from what a search found to actions that the real world accepts."""

from __future__ import annotations

from dataclasses import dataclass

from wayword.planner.constraints import Step
from wayword.planner.events import SWAP
from wayword.world import Action, Cell, IllegalAction, State, World, ahead, step
from wayword.world.rules import DROP, FORWARD, OPEN, PICK, TURNS, handle

Items = list[Action | Step]  # actions, with each step where it is completed


@dataclass(frozen=True)
class Plan:
    actions: tuple[Action, ...]
    steps: tuple[tuple[int, Step], ...] = ()  # each step, and how many actions are done when it is
    shortest: bool = True  # if not, it is a good plan that may not be the best


def entered(start: State, items: Items) -> set[Cell]:
    cell, heading, cells = start.cell, start.heading, set()
    for item in items:
        if item == FORWARD:
            cells.add(cell := ahead(cell, heading))
        elif isinstance(item, str):
            heading += TURNS.get(item, 0)
    return cells


def concrete(world: World, start: State, items: Items, unseen: frozenset[str]) -> Plan:
    """Open the `unseen` doors on the way, and find a place for the drop of each swap.

    Raises IllegalAction if there is none, or if the plan trips over a thing that it has set down.
    """
    state, actions, steps = start, list[Action](), []
    turns: list[tuple[int, State]] = []  # since the last step, or the last use of what is held
    for item in items:
        if not isinstance(item, str):
            steps.append((len(actions), item))
            turns.clear()
            continue
        if item in TURNS:
            turns.append((len(actions), state))
        elif item != FORWARD:
            if item.startswith(SWAP):
                time, state = _set_down(world, state, [*turns, (len(actions), state)], entered(start, items))
                actions.insert(time, DROP)
                item = item.replace(SWAP, PICK, 1)
            turns.clear()
        elif (
            unseen
            and world.standing.get(state.ahead) in unseen
            and not world.is_free(state.layout, state.ahead)
        ):
            state = step(world, state, OPEN)
            actions.append(OPEN)
        state = step(world, state, item)
        actions.append(item)
    return Plan(tuple(actions), tuple(steps))


def _set_down(
    world: World, now: State, chances: list[tuple[int, State]], route: set[Cell]
) -> tuple[int, State]:
    """The latest chance to leave the held thing off the route, and the present state had it been taken."""
    for time, then in reversed(chances):
        off_route = then.ahead not in route and world.grid.is_open(then.cell, then.heading)
        if off_route and (layout := handle(world, now.layout, then.ahead, DROP)):
            return time, now._replace(layout=layout)
    raise IllegalAction(DROP, now)
