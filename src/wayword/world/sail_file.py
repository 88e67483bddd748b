"""SAIL's `map-*.xml` (MacMahon, Stankiewicz & Kuipers 2006): nodes are cells, edges are halls."""

from __future__ import annotations

from dataclasses import dataclass, field, replace
from itertools import count
from pathlib import Path
from xml.parsers import expat

from wayword import limits
from wayword.documents import VALUES, Node
from wayword.errors import InputError
from wayword.files import read_text
from wayword.world.grid import AHEAD, Cell, Edge, Grid
from wayword.world.grid_file import HALL_CELLS
from wayword.world.model import World
from wayword.world.state import Place, State, Thing


@dataclass
class _Map:
    name: str
    items: dict[Cell, str] = field(default_factory=dict)
    edges: dict[tuple[Cell, int], Edge] = field(default_factory=dict)

    def add(self, element: Node, tag: str, attributes: dict[str, str]) -> None:
        def word(key: str) -> str | None:
            text = attributes.get(key, "").strip()
            return replace(element, value=text).word() if text else None

        if tag == "map":
            self.name = replace(element, value=attributes.get("name") or self.name).name()
        elif tag == "node":
            if (cell := _cell(attributes["x"], attributes["y"])) in self.items:
                raise ValueError(f"two nodes are at {cell}")
            if len(self.items) == HALL_CELLS:
                raise ValueError(f"over the limit of {HALL_CELLS:,} cells of halls")
            self.items[cell] = word("item") or ""
        elif tag == "edge":
            a, b = (_cell(*attributes[end].split(",")) for end in ("node1", "node2"))
            if a not in self.items or b not in self.items or (b[0] - a[0], b[1] - a[1]) not in AHEAD:
                raise ValueError(f"{a} and {b} are not two neighbouring nodes")
            self.edges[a, AHEAD.index((b[0] - a[0], b[1] - a[1]))] = Edge(word("floor"), word("wall"))


def read_sail_map(path: Path) -> World:
    found = _parse(path)
    name, items, edges = found.name, found.items, found.edges
    if not items:
        raise InputError(path, None, "not a SAIL map: it has no <node>")
    furniture = {f"{kind}_{x}_{y}": (kind, (x, y)) for (x, y), kind in items.items() if kind}
    if len(furniture) > limits.THINGS:
        raise InputError(path, None, f"{len(furniture):,} things are over the limit of {limits.THINGS:,}")
    return World(
        name,
        Grid.of_halls(items, edges),
        {key: Thing(key, kind, traits=frozenset({"walkable"})) for key, (kind, _) in furniture.items()},
        {key: Place(None, cell) for key, (_, cell) in furniture.items()},
        {},
        State(next(iter(items)), 0),
        packs=("sail",),
    )


def _cell(*coordinates: str) -> Cell:
    if len(coordinates) != 2 or not all(part.strip().isdecimal() for part in coordinates):
        raise ValueError(f"expected two whole numbers from 0 up, not {','.join(coordinates)!r}")
    x, y = map(int, coordinates)
    if max(x, y) >= limits.MAP_SIDE:
        raise ValueError(f"({x}, {y}) is outside the limit of {limits.MAP_SIDE:,} cells a side")
    return x, y


def _parse(path: Path) -> _Map:
    """Expat rather than ElementTree, which forgets line numbers."""
    found, parser = _Map(path.stem), expat.ParserCreate()

    def here() -> Node:
        return Node("", str(path), parser.CurrentLineNumber)

    def start(tag: str, attributes: dict[str, str]) -> None:
        if next(elements) > VALUES:
            here().fail(f"over the limit of {VALUES:,} elements")
        try:
            found.add(here(), tag, attributes)
        except KeyError as missing:
            here().fail(f"<{tag}> lacks the attribute {missing}")
        except ValueError as error:
            here().fail(f"bad <{tag}>: {error}")

    elements = count(1)
    parser.StartElementHandler = start
    parser.EntityDeclHandler = lambda *_: here().fail("a SAIL map declares no entities")
    try:
        parser.Parse(read_text(path), True)
    except expat.ExpatError as error:
        raise InputError(path, error.lineno, f"not valid XML: {expat.ErrorString(error.code)}") from None
    return found
