"""Plans, and the way from what a search found to actions that the real world accepts."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from wayword.planner.constraints import Step
from wayword.planner.events import SWAP
from wayword.world import Action, Cell, IllegalAction, State, World, ahead, step
from wayword.world.rules import DROP, FORWARD, LEFT, OPEN, PICK, RIGHT, TURNS, handle

Sketch = list[Action | Step]  # what a search finds: actions, with each step where it is completed

# Ways to set a thing down in passing, by the quarter turns to the right at which it then lies.
_STRAIGHT_AHEAD = {0: [DROP]}
_ASIDE = {1: [RIGHT, DROP, LEFT], 3: [LEFT, DROP, RIGHT]}


@dataclass(frozen=True)
class Plan:
    actions: tuple[Action, ...]
    steps: tuple[tuple[int, Step], ...] = ()  # each step, and how many actions are done when it is
    shortest: bool = True  # if not, it is a good plan that may not be the best


def _cells_faced(start: State, sketch: Sketch) -> Iterator[tuple[int, Action, Cell]]:
    """Each action, with its index and the cell that the robot faces before it."""
    cell, heading = start.cell, start.heading
    for index, item in enumerate(sketch):
        if isinstance(item, str):
            yield index, item, (faced := ahead(cell, heading))
            cell = faced if item == FORWARD else cell
            heading += TURNS.get(item, 0)


def entered(start: State, sketch: Sketch) -> set[Cell]:
    return {cell for _, action, cell in _cells_faced(start, sketch) if action == FORWARD}


def obstructed(start: State, sketch: Sketch) -> set[Cell]:
    """The cells on which a thing is set down, and that are then entered or set down on again."""
    filled, cells = set(), set()
    for _, action, cell in _cells_faced(start, sketch):
        if cell in filled and action in (FORWARD, DROP):
            cells.add(cell)
        elif action == DROP:
            filled.add(cell)
    return cells


def has_swap(sketch: Sketch) -> bool:
    return any(isinstance(item, str) and item.startswith(SWAP) for item in sketch)


class _Moment(NamedTuple):
    index_in_sketch: int
    actions_done: int
    state: State


def concrete(
    world: World, start: State, sketch: Sketch, doors: frozenset[str], detours: bool = False
) -> Plan:
    """Open these doors on the way, and find a place for the drop of each swap.

    With `detours` the robot may turn aside for such a drop, which the search did not pay for or check.
    Raises IllegalAction if there is no place, or if the plan trips over a thing that it has set down.
    """
    swaps = has_swap(sketch)
    faced = _cells_faced(start, sketch) if swaps else ()
    last_entered = {cell: index for index, action, cell in faced if action == FORWARD}
    state, actions, steps = start, list[Action](), []
    leg: list[_Moment] = []  # since the last step, or the last use of what is held
    for index, item in enumerate(sketch):
        if not isinstance(item, str):
            steps.append((len(actions), item))
            leg.clear()
            continue
        if swaps:
            leg.append(_Moment(index, len(actions), state))
        if item.startswith(SWAP):
            time, dropping, state = _set_down(world, leg, last_entered, detours)
            actions[time:time] = dropping
            item = item.replace(SWAP, PICK, 1)
        if item == FORWARD:
            if (
                doors
                and world.standing.get(state.ahead) in doors
                and not world.is_free(state.layout, state.ahead)
            ):
                state = step(world, state, OPEN)
                actions.append(OPEN)
        elif item not in TURNS:
            leg.clear()
        state = step(world, state, item)
        actions.append(item)
    return Plan(tuple(actions), tuple(steps))


def _set_down(
    world: World, leg: list[_Moment], last_entered: dict[Cell, int], detours: bool
) -> tuple[int, list[Action], State]:
    """The latest chance to leave the held thing off the route: when, how, and the state as the leg ends."""
    now = leg[-1].state
    for ways in (_STRAIGHT_AHEAD, _ASIDE) if detours else (_STRAIGHT_AHEAD,):
        for index, time, then in reversed(leg):
            for turn, dropping in ways.items():
                cell = ahead(then.cell, then.heading + turn)
                clear = last_entered.get(cell, -1) < index and world.grid.is_open(
                    then.cell, then.heading + turn
                )
                if clear and (layout := handle(world, now.layout, cell, DROP)):
                    return time, dropping, now._replace(layout=layout)
    raise IllegalAction(DROP, now)
