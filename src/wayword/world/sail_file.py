"""SAIL's `map-*.xml` (MacMahon, Stankiewicz & Kuipers 2006): nodes are cells, edges are halls."""

from __future__ import annotations

from pathlib import Path
from xml.parsers import expat

from wayword import limits
from wayword.errors import InputError
from wayword.files import read_text
from wayword.world.grid import AHEAD, Cell, Edge, Grid
from wayword.world.model import World
from wayword.world.state import Place, State, Thing


def read_sail_map(path: Path) -> World:
    items: dict[Cell, str] = {}
    edges: dict[tuple[Cell, int], Edge] = {}
    name = path.stem
    for line, tag, attributes in _elements(path):
        try:
            if tag == "map":
                name = attributes.get("name", name)
            elif tag == "node":
                items[_cell(attributes["x"], attributes["y"])] = attributes.get("item", "").strip().lower()
            elif tag == "edge":
                a, b = (_cell(*attributes[end].split(",")) for end in ("node1", "node2"))
                if a not in items or b not in items or (b[0] - a[0], b[1] - a[1]) not in AHEAD:
                    raise ValueError(f"{a} and {b} are not two neighbouring nodes")
                floor, wall = (attributes.get(key, "").lower() or None for key in ("floor", "wall"))
                edges[a, AHEAD.index((b[0] - a[0], b[1] - a[1]))] = Edge(floor, wall)
        except KeyError as missing:
            raise InputError(path, line, f"<{tag}> lacks the attribute {missing}") from None
        except ValueError as error:
            raise InputError(path, line, f"bad <{tag}>: {error}") from None
    if not items:
        raise InputError(path, None, "not a SAIL map: it has no <node>")
    furniture = {f"{kind}_{x}_{y}": (kind, (x, y)) for (x, y), kind in items.items() if kind}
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
    x, y = map(int, coordinates)
    if not (0 <= x < limits.MAP_SIDE and 0 <= y < limits.MAP_SIDE):
        raise ValueError(f"({x}, {y}) is outside the limit of {limits.MAP_SIDE:,} cells a side")
    return x, y


def _elements(path: Path) -> list[tuple[int, str, dict[str, str]]]:
    """Expat rather than ElementTree, which forgets line numbers."""
    found: list[tuple[int, str, dict[str, str]]] = []
    parser = expat.ParserCreate()
    parser.StartElementHandler = lambda tag, values: found.append((parser.CurrentLineNumber, tag, values))
    try:
        parser.Parse(read_text(path), True)
    except expat.ExpatError as error:
        raise InputError(path, error.lineno, f"not valid XML: {expat.ErrorString(error.code)}") from None
    return found
