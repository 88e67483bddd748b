"""The eight actions and what they do."""

from __future__ import annotations

from collections.abc import Iterable

from wayword.world.grid import HEADINGS, Cell
from wayword.world.model import World
from wayword.world.state import Layout, Place, State

Action = str  # as replies write them: "FORWARD", "PICK red_mug"

FORWARD, LEFT, RIGHT, PICK = "FORWARD", "LEFT", "RIGHT", "PICK"
DROP, OPEN, CLOSE, WAIT = "DROP", "OPEN", "CLOSE", "WAIT"
VERBS = (FORWARD, LEFT, RIGHT, PICK, DROP, OPEN, CLOSE, WAIT)
TURNS = {LEFT: 3, RIGHT: 1}  # in quarter turns to the right


class IllegalAction(Exception):
    def __init__(self, action: Action, state: State) -> None:
        super().__init__(action, state)
        self.action, self.state = action, state

    def __str__(self) -> str:
        return f"cannot {self.action} at {self.state.cell} facing {HEADINGS[self.state.heading]}"


def step(world: World, state: State, action: Action) -> State:
    cell, heading, layout = state
    if action in TURNS:
        return State(cell, (heading + TURNS[action]) % 4, layout)
    if action == WAIT:
        return state
    if world.grid.is_open(cell, heading):
        if action == FORWARD and world.is_free(layout, state.ahead):
            return State(state.ahead, heading, layout)
        if changed := handle(world, layout, state.ahead, action):
            return State(cell, heading, changed)
    raise IllegalAction(action, state)


def handle(world: World, layout: Layout, cell: Cell, action: Action) -> Layout | None:
    """The effect of PICK, DROP, OPEN or CLOSE on a cell within reach, or None if it is not allowed."""
    verb, _, name = action.partition(" ")
    there = world.obstacle(layout, cell)
    if verb == PICK and layout.held is None and name in world.things:
        if world.things[name].portable and cell in world.cells(layout, name):
            return world.with_held(layout, name)
    elif action == DROP and layout.held is not None:
        if there is None or world.things[there].holds_things:
            travels = there is not None and world.things[there].portable
            return world.with_place(layout, layout.held, Place(there, None if travels else cell))
    elif there is not None and there in world.doors:
        door = world.door(layout, there)
        unlocks = door == "locked" and layout.held in world.things[there].keys
        if action == OPEN and (door == "closed" or unlocks):
            return world.with_door(layout, there, "open")
        if action == CLOSE and door == "open":
            return world.with_door(layout, there, "closed")
    return None


def replay(world: World, state: State, actions: Iterable[Action]) -> list[State]:
    """Every state along the way, the first included."""
    trace = [state]
    for action in actions:
        trace.append(step(world, trace[-1], action))
    return trace
