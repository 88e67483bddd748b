"""The world file: its things and robot, and every check that they fit the map."""

from __future__ import annotations

from dataclasses import replace
from pathlib import Path

from wayword import limits
from wayword.documents import Node
from wayword.errors import suggestion
from wayword.world.grid import HEADINGS, Cell, Grid
from wayword.world.grid_file import read_adjectives, read_cell, read_halls, read_map
from wayword.world.model import World
from wayword.world.state import DOOR_STATES, TRAITS, Layout, Place, State, Thing, default_traits

FORMAT = 1
Fields = dict[str, Node]

_WORLD_KEYS = ["format", "name", "cell_size", "map", "halls", "rooms", "things", "packs"]
_THING_KEYS = ["at", "size", "on", "in", "color", "tags", "traits", "state", "key"]


def read_world(root: Node, folder: Path = Path()) -> World:
    root.check_format(FORMAT)
    fields = root.fields(["robot"], _WORLD_KEYS)
    grid = _grid(root, fields)
    nodes = fields["things"].items() if "things" in fields else []
    if len(nodes) > limits.THINGS:
        fields["things"].fail(f"{len(nodes):,} things are over the limit of {limits.THINGS:,}")
    specs: dict[str, Fields] = {}
    for node in nodes:
        spec = node.fields(["id", "kind"], _THING_KEYS)
        if specs.setdefault(spec["id"].text(), spec) is not spec:
            node.fail(f"two things have the id {spec['id'].text()!r}")
    things = {name: _thing(spec, specs) for name, spec in specs.items()}
    places = {name: _place(name, specs, things) for name in specs}
    doors = {name: _door_state(specs[name], things) for name, thing in things.items() if thing.is_door}
    packs = [node.text() for node in fields["packs"].items()] if "packs" in fields else []
    world = World(
        fields["name"].text() if "name" in fields else Path(root.source).stem,
        grid,
        things,
        places,
        doors,
        State((0, 0), 0),
        tuple(str(folder / pack) if Path(pack).suffix else pack for pack in packs),
    )
    _check_cells(world, specs)
    return replace(world, start=_robot(fields["robot"], world))


def _grid(root: Node, fields: Fields) -> Grid:
    cell_size = fields["cell_size"].number() if "cell_size" in fields else 0.6
    if cell_size <= 0:
        fields["cell_size"].fail("cell_size must be above 0")
    if ("map" in fields) == ("halls" in fields):
        root.fail("a world needs either `map` or `halls`")
    legend = fields["rooms"].entries() if "rooms" in fields else {}
    if "map" in fields:
        return read_map(fields["map"], legend, cell_size)
    if legend:
        fields["rooms"].fail("`rooms` needs a `map`")
    return read_halls(fields["halls"], cell_size)


def _thing(spec: Fields, specs: dict[str, Fields]) -> Thing:
    kind = spec["kind"].word()
    traits = default_traits(kind)
    if "traits" in spec:
        traits = frozenset(node.choice(TRAITS) for node in spec["traits"].items())
    size = read_cell(spec["size"]) if "size" in spec else (1, 1)
    if min(size) < 1 or max(size) > limits.MAP_SIDE:
        spec["size"].fail(f"a size is from 1 to {limits.MAP_SIDE:,} cells each way")
    if size != (1, 1) and "portable" in traits:
        spec["size"].fail("a portable thing covers one cell; give it other `traits` or no `size`")
    if kind == "door" and traits:
        spec["traits"].fail("a door has no traits")
    for key in ("state", "key"):
        if key in spec and kind != "door":
            spec[key].fail(f"only a door has a {key}")
    keys = tuple(_known_id(node, specs) for node in spec["key"].items()) if "key" in spec else ()
    return Thing(spec["id"].text(), kind, *read_adjectives(spec), traits, size, keys)


def _known_id(node: Node, specs: dict[str, Fields]) -> str:
    if node.text() not in specs:
        node.fail(f"no thing has the id {node.text()!r}; {suggestion(node.text(), specs)}")
    return node.text()


def _holder(spec: Fields, specs: dict[str, Fields]) -> str | None:
    if "on" in spec and "in" in spec:
        spec["in"].fail("a thing is either `on` or `in` another, not both")
    node = spec.get("on") or spec.get("in")
    return _known_id(node, specs) if node else None


def _place(name: str, specs: dict[str, Fields], things: dict[str, Thing]) -> Place:
    chain = [name]
    while below := _holder(specs[chain[-1]], specs):
        if below in chain:
            specs[below]["id"].fail(f"{below!r} is on or in itself")
        if len(chain) > limits.NESTING:
            specs[name]["id"].fail(f"things are stacked over the limit of {limits.NESTING} deep")
        chain.append(below)
    if "at" not in specs[chain[-1]]:
        specs[chain[-1]]["id"].fail(f"{chain[-1]!r} needs `at`, `on` or `in`")
    cell = next(read_cell(specs[link]["at"]) for link in chain if "at" in specs[link])
    if len(chain) == 1:
        return Place(None, cell)
    holder = things[chain[1]]
    if holder.portable and not things[name].portable:
        specs[name]["id"].fail(f"{name!r} is not portable, so it cannot be in the portable {holder.id!r}")
    if not (holder.holds_things or holder.walkable):
        specs[name]["id"].fail(f"{holder.id!r} holds nothing; give it `traits: [surface]` or `[container]`")
    # What lies on a rug stands on the floor.
    return Place(None, cell) if holder.walkable else Place(holder.id, None if holder.portable else cell)


def _door_state(spec: Fields, things: dict[str, Thing]) -> str:
    state = spec["state"].choice(DOOR_STATES) if "state" in spec else "closed"
    keys = things[spec["id"].text()].keys
    if state == "locked" and not keys:
        spec["state"].fail("a locked door needs a `key`: the id of the thing that opens it")
    for key in keys:
        if not things[key].portable:
            spec["key"].fail(f"the key {key!r} is not portable")
    return state


def _check_cells(world: World, specs: dict[str, Fields]) -> None:
    taken: dict[Cell, str] = {}
    for name, spec in specs.items():
        where, holder = spec.get("at", spec["id"]), _holder(spec, specs)
        cells = world.cells(Layout(), name)
        if holder and "at" in spec and read_cell(where) not in world.cells(Layout(), holder):
            where.fail(f"{name!r} is at {read_cell(where)}, which is not a cell of {holder!r}")
        stands = world.places[name].holder is None and not world.things[name].walkable
        for cell in cells:
            if not world.grid.is_floor(cell):
                where.fail(f"{name!r} is in a wall or off the map at {cell}")
            if stands and taken.setdefault(cell, name) != name:
                where.fail(f"{name!r} and {taken[cell]!r} both stand at {cell}; is one `on` the other?")


def _robot(node: Node, world: World) -> State:
    fields = node.fields(["at"], ["facing", "holding"])
    cell, layout = read_cell(fields["at"]), Layout()
    heading = HEADINGS.index(fields["facing"].choice(HEADINGS)) if "facing" in fields else 0
    if "holding" in fields:
        held = world.things.get(fields["holding"].text())
        if held is None or not held.portable:
            fields["holding"].fail(f"{fields['holding'].text()!r} is not the id of a portable thing")
        layout = world.with_held(layout, held.id)
    if problem := world.why_not_stand(layout, cell):
        fields["at"].fail(problem)
    return State(cell, heading, layout)
