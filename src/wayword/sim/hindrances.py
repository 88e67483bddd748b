"""Why an action or a disturbance cannot be done, in a few plain words."""

from __future__ import annotations

from collections.abc import Set

from wayword.world import Action, Cell, IllegalAction, Layout, Place, State, World, rules


def called(world: World, name: str) -> str:
    thing = world.things[name]
    return " ".join(filter(None, ("the", thing.color, thing.kind)))


def why_not_act(world: World, expected: State, now: State, action: Action) -> str | None:
    """The action was chosen for the expected state: a DROP on bare floor must not go into a box instead."""
    verb, _, name = action.partition(" ")
    there = world.obstacle(now.layout, now.ahead)
    if action == rules.DROP and there and there != world.obstacle(expected.layout, now.ahead):
        return f"{called(world, there)} is in the way"
    if action == rules.DROP and not there and (gone := world.obstacle(expected.layout, now.ahead)):
        return f"{called(world, gone)} is not there"
    try:
        rules.step(world, now, action)
    except IllegalAction as illegal:
        if verb == rules.PICK and name in world.things and now.ahead not in world.cells(now.layout, name):
            return f"{called(world, name)} is not there"
        if verb == rules.DROP and now.layout.held is None:
            return "the gripper is empty"
        if verb in (rules.OPEN, rules.CLOSE) and there and there in world.doors:
            return f"{called(world, there)} is {world.door(now.layout, there)}"
        return str(illegal)
    return None


def why_not_put(world: World, layout: Layout, thing: str, place: Place, robot: Set[Cell]) -> str | None:
    holder, cell = place
    if cell in robot:
        return "the robot is there"
    if holder is None:
        if cell is not None and not world.grid.is_floor(cell):
            return f"{cell} is not floor"
        there = world.obstacle(layout, cell) if cell else None
        return None if there in (None, thing) else f"{there!r} stands there"
    if holder not in world.things or not world.things[holder].holds_things or world.things[holder].walkable:
        return f"{holder!r} is not a surface or container"
    if thing in (holder, *world.holders(layout, holder)):
        return "it would be in itself"
    if world.things[holder].portable:
        return None if cell is None else f"what is in {holder!r} travels with it, and has no cell of its own"
    return None if cell in world.cells(layout, holder) else f"{cell} is not a cell of {holder!r}"
