"""The world file: its things and robot, and every check that they fit the map."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

import numpy as np

from wayword import limits
from wayword.documents import Node
from wayword.errors import suggestion
from wayword.world.grid import HEADINGS, Cell, Grid, Mask
from wayword.world.grid_file import listed_words, read_adjectives, read_grid
from wayword.world.model import World
from wayword.world.positions import Fields, given, read_position, read_size
from wayword.world.state import DOOR_STATES, TRAITS, Layout, Place, State, Thing, default_traits

FORMAT = 1
COVERED_CELLS = 1_024**2  # by all things together
Specs = dict[str, Fields]

_WORLD_KEYS = ["format", "name", "cell_size", "origin", "map", "halls", "rooms", "things", "packs"]
_THING_KEYS = ["at", "at_m", "size", "size_m", "on", "in", "color", "tags", "traits", "state", "key"]


def read_world(root: Node, folder: Path = Path()) -> World:
    root.check_format(FORMAT)
    fields = root.fields(["robot"], _WORLD_KEYS)
    robot = fields["robot"].fields([], ["at", "at_m", "facing", "holding"])
    grid = read_grid(root, fields)
    specs = _specs(fields["things"]) if "things" in fields else {}
    things = {name: _thing(spec, specs, grid) for name, spec in specs.items()}
    held = _known_id(robot["holding"], specs) if "holding" in robot else None
    if held and not things[held].portable:
        robot["holding"].fail(f"the robot cannot hold {held!r}, which is not portable")
    holders = {name: _holder(spec, specs) for name, spec in specs.items()}
    cells = {name: read_position(spec, "at", grid, things[name].size) for name, spec in specs.items()}
    places = {name: _place(_stack(name, holders, specs), cells, things, specs, held) for name in specs}
    doors = {name: _door_state(specs[name], things) for name, thing in things.items() if thing.is_door}
    packs = [node.name() for node in fields["packs"].items()] if "packs" in fields else []
    world = World(
        fields["name"].name() if "name" in fields else Path(root.source).stem,
        grid,
        things,
        places,
        doors,
        State((0, 0), 0),
        tuple(str(folder / pack) if Path(pack).suffix else pack for pack in packs),
    )
    _check_holders(world, holders, cells, specs)
    _check_floor(world, specs)
    start = State(
        read_position(robot, "at", grid) or fields["robot"].fail("the robot needs `at` or `at_m`"),
        HEADINGS.index(robot["facing"].choice(HEADINGS)) if "facing" in robot else 0,
        world.with_held(Layout(), held) if held else Layout(),
    )
    if problem := world.why_not_stand(start.layout, start.cell):
        (given(robot, "at") or root).fail(problem)
    return replace(world, start=start)


def _specs(things: Node) -> Specs:
    if len(things.items()) > limits.THINGS:
        things.fail(f"{len(things.items()):,} things are over the limit of {limits.THINGS:,}")
    specs: Specs = {}
    for node in things.items():
        spec = node.fields(["id", "kind"], _THING_KEYS)
        first = specs.setdefault(spec["id"].name(), spec)
        if first is not spec:
            node.fail(
                f"two things have the id {spec['id'].name()!r}; the first is on line {first['id'].line}"
            )
    return specs


def _thing(spec: Fields, specs: Specs, grid: Grid) -> Thing:
    kind = spec["kind"].word()
    traits = default_traits(kind)
    if "traits" in spec:
        traits = frozenset(node.choice(TRAITS) for node in listed_words(spec["traits"]))
    size = read_size(spec, grid)
    if size != (1, 1) and "portable" in traits:
        spec["id"].fail("a portable thing covers one cell; give it other `traits` or no `size`")
    if kind == "door" and traits:
        spec["traits"].fail("a door has no traits")
    for key in ("state", "key"):
        if key in spec and kind != "door":
            spec[key].fail(f"only a door has a {key}")
    keys = tuple(_known_id(node, specs) for node in spec["key"].items()) if "key" in spec else ()
    return Thing(spec["id"].name(), kind, *read_adjectives(spec), traits, size, keys)


def _known_id(node: Node, specs: Specs) -> str:
    if node.name() not in specs:
        node.fail(f"no thing has the id {node.name()!r}; {suggestion(node.name(), specs)}")
    return node.name()


def _holder(spec: Fields, specs: Specs) -> str | None:
    if "on" in spec and "in" in spec:
        spec["in"].fail("a thing is either `on` or `in` another, not both")
    node = spec.get("on") or spec.get("in")
    return _known_id(node, specs) if node else None


def _stack(name: str, holders: dict[str, str | None], specs: Specs) -> list[str]:
    """The thing, what it lies on, and so on down."""
    stack = [name]
    while below := holders[stack[-1]]:
        if below in stack:
            specs[below]["id"].fail(f"{below!r} is on or in itself")
        if len(stack) > limits.NESTING:
            specs[name]["id"].fail(f"things are stacked over the limit of {limits.NESTING} deep")
        stack.append(below)
    return stack


def _place(
    stack: list[str], cells: dict[str, Cell | None], things: dict[str, Thing], specs: Specs, held: str | None
) -> Place:
    thing, bottom = things[stack[0]], stack[-1]
    if cells[bottom] is None and bottom != held:
        specs[bottom]["id"].fail(f"{bottom!r} needs `at`, `on` or `in`")
    cell = next(filter(None, map(cells.get, stack)), None)
    if len(stack) == 1:
        return Place(None, cell)
    holder = things[stack[1]]
    if holder.is_door or thing.is_door:
        specs[thing.id]["id"].fail("a door stands on the floor and holds nothing")
    if holder.portable and not thing.portable:
        specs[thing.id]["id"].fail(
            f"{thing.id!r} is not portable, so it cannot be in the portable {holder.id!r}"
        )
    if all(things[below].walkable for below in stack[1:]):  # what lies on a rug stands on the floor
        return Place(None, cell)
    return Place(holder.id, None if holder.portable else cell)


def _door_state(spec: Fields, things: dict[str, Thing]) -> str:
    state = spec["state"].choice(DOOR_STATES) if "state" in spec else "closed"
    keys = things[spec["id"].name()].keys
    if state == "locked" and not keys:
        spec["state"].fail("a locked door needs a `key`: the id of the thing that opens it")
    for key in keys:
        if not things[key].portable:
            spec["key"].fail(f"the key {key!r} is not portable; give it `traits: [portable]`")
    return state


def _check_holders(
    world: World, holders: dict[str, str | None], cells: dict[str, Cell | None], specs: Specs
) -> None:
    for name, holder in holders.items():
        if holder and (cell := cells[name]):
            stack = [holder, *world.holders(Layout(), holder)]
            corner = next(filter(None, (world.places[below].cell for below in stack)), None)
            size = world.things[holder].size
            if corner is None or not all(0 <= cell[axis] - corner[axis] < size[axis] for axis in (0, 1)):
                specs[name]["id"].fail(f"{name!r} is at {cell}, which is not a cell of {holder!r}")


def _check_floor(world: World, specs: Specs) -> None:
    grid, names, covered = world.grid, list(specs), 0
    owner = np.zeros(grid.floor.shape, np.int16)  # the number, from 1, of the thing that stands there
    for number, (name, spec) in enumerate(specs.items(), 1):
        thing, (holder, cell), where = world.things[name], world.places[name], given(spec, "at") or spec["id"]
        if cell is None:
            continue
        (x, y), (width, height) = cell, thing.size
        for corner in (cell, (x + width - 1, y + height - 1)):
            if not (0 <= corner[0] < grid.width and 0 <= corner[1] < grid.height):
                where.fail(
                    f"{name!r} is off the map at {corner}; the map is {grid.width} × {grid.height} cells"
                )
        if (covered := covered + width * height) > COVERED_CELLS:
            where.fail(f"the things cover more than the limit of {COVERED_CELLS:,} cells")
        area = np.s_[y : y + height, x : x + width]
        if not grid.floor[area].all():
            place = "an unknown cell" if grid.unknown is not None and grid.unknown[area].any() else "a wall"
            where.fail(f"{name!r} is in {place} at {_first(~grid.floor[area], cell)}")
        if holder is None and not thing.walkable:
            if owner[area].any():
                shared = _first(owner[area] > 0, cell)
                other = names[owner[shared[::-1]] - 1]
                where.fail(
                    f"{name!r} and {other!r} both stand at {shared}; move one, or put it `on` the other"
                )
            owner[area] = number


def _first(mask: Mask, corner: Cell) -> Cell:
    y, x = divmod(int(mask.argmax()), mask.shape[1])
    return corner[0] + x, corner[1] + y
