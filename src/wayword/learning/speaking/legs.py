"""Cut a plan into legs, each worth one sentence, and note what could be said of each."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from wayword.grounding.atlas import Atlas
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import describe
from wayword.world import Action, Cell, State, World, replay
from wayword.world.rules import DROP, FORWARD, TURNS, WAIT

_NUMBERS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_QUARTERS = ("straight", "right", "around", "left")
_SHAPES = ("dead_end", "corner", "t_junction", "crossroads")
_MANY = 5


@dataclass(frozen=True)
class Leg:
    """Some turns and then a straight walk, or one action of any other kind."""

    start: State
    end: State
    actions: tuple[Action, ...]
    features: tuple[str, ...]
    slots: dict[str, str]  # from a word such as GOAL to this world's words for it

    @property
    def source(self) -> str:
        """What the network reads."""
        return " ".join([*self.features, *self.slots])


def legs_of(atlas: Atlas, start: State, actions: Sequence[Action]) -> list[Leg]:
    """Raises IllegalAction."""
    trace = replay(atlas.world, start, actions)
    cuts = [i for i in range(len(actions)) if not i or not _continues(actions[i - 1], actions[i])]
    return [
        _leg(atlas, trace[first : last + 1], tuple(actions[first:last]))
        for first, last in zip(cuts, [*cuts[1:], len(actions)], strict=False)
    ]


def _continues(before: Action, action: Action) -> bool:
    return (before in TURNS and action in (*TURNS, FORWARD)) or before == action == FORWARD


def _leg(atlas: Atlas, trace: Sequence[State], actions: tuple[Action, ...]) -> Leg:
    moves = actions[0] in (*TURNS, FORWARD)
    features, slots = _walk(atlas, trace) if moves else _handling(atlas, trace[0], actions[0])
    return Leg(trace[0], trace[-1], actions, tuple(features), {k: v for k, v in slots.items() if v})


def _handling(atlas: Atlas, state: State, action: Action) -> tuple[list[str], dict[str, str | None]]:
    world, scene = atlas.world, Scene(atlas, state)
    verb, _, picked = action.partition(" ")
    there = None if verb == WAIT else world.obstacle(state.layout, state.ahead)
    things = {"THING": state.layout.held, "HOLDER": there} if verb == DROP else {"THING": picked or there}
    features = [verb.lower()]
    if verb == DROP:
        features += ["down" if not there else "in" if "container" in world.things[there].traits else "on"]
    return features, {slot: name and describe(scene, atlas.things[name]) for slot, name in things.items()}


def _walk(atlas: Atlas, trace: Sequence[State]) -> tuple[list[str], dict[str, str | None]]:
    world, grid, start, end = atlas.world, atlas.grid, trace[0], trace[-1]
    cells = list(dict.fromkeys(state.cell for state in trace))
    steps, onward = len(cells) - 1, Scene(atlas, end).ray(end.cell, end.heading)[1:]
    features = [_QUARTERS[(end.heading - start.heading) % 4], f"steps{min(steps, _MANY)}"]
    features += ["wall"] * (not onward)
    if atlas.is_halls:
        features += [shape for shape in _SHAPES if shape in atlas.spot(end.cell).words]
        features += ["first"] * all(len(atlas.ways(cell)) == 2 for cell in cells[1:-1])
    facing = onward[:1] if onward and not world.is_free(end.layout, onward[0]) else ()
    along, across = (
        next(filter(None, (grid.edges.get((cell, (end.heading + turn) % 4)) for turn in turns)), None)
        for cell, turns in [(start.cell, [0]), (end.cell, [1, 3])]
    )
    rooms = [grid.room_at(cell) for cell in cells[-2:]]
    return features, {
        "COUNT": None if steps < 2 else _NUMBERS[steps - 2] if steps - 2 < len(_NUMBERS) else str(steps),
        "GOAL": next(_kinds(world, end, [*facing, *cells[1:][-1:]]), None),
        "ROOM": rooms[-1].name if rooms[-1] and rooms[0] != rooms[-1] else None,
        "FLOOR": along and along.floor,
        "PICTURE": along and along.wall,
        "CROSSING": across.floor if across and steps else None,
        "ORIGIN": next(_kinds(world, end, cells[:1]), None) if atlas.is_halls else None,
        "PASSED": next(_kinds(world, end, cells[1:-1]), None) if atlas.is_halls else None,
        "AHEAD": next(_kinds(world, end, onward), None) if not facing else None,
    }


def _kinds(world: World, state: State, cells: Sequence[Cell]) -> Iterator[str]:
    """What stands or lies on the floor of those cells."""
    walkable = {
        cell: name
        for name, thing in world.things.items()
        if thing.walkable
        for cell in world.cells(state.layout, name)
    }
    names = (world.obstacle(state.layout, cell) or walkable.get(cell) for cell in cells)
    return (world.things[name].kind for name in names if name)
