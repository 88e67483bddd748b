"""A world as coloured text that still reads well without its colours."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise
from string import ascii_lowercase

import numpy as np
from numpy.typing import NDArray
from rich.cells import chop_cells, set_cell_size
from rich.text import Text

from wayword.ui import palette
from wayword.world import AHEAD, HEADINGS, Cell, Grid, Mask, State, World, ahead
from wayword.world.grid import NO_ROOM

COLUMNS, ROWS = 48, 48  # the most tiles drawn; a tile is two characters wide
_MARGIN, _LEGEND_ENTRIES, _LEGEND_WIDTH = 6, 40, 78
_ARROWS, _SHADES = "▲▶▼◀", " ░▒▓█"
_LINES = "•╵╶╰╷│╭├╴╯─┴╮┤┬┼"  # indexed by the headings that the route leaves a tile by, one bit each


@dataclass
class _Tile:
    text: str
    ink: str
    paper: str
    blank: bool = False

    def write(self, text: str, ink: str) -> None:
        self.text, self.ink, self.blank = text, ink, False


@dataclass(frozen=True)
class _View:
    """A window of cells. A tile is `step` cells wide; with `spread`, tiles for edges lie between them."""

    xs: range
    ys: range
    step: int = 1
    spread: bool = False

    def slot(self, cell: Cell) -> Cell:
        x, y = (cell[0] - self.xs.start) // self.step, (cell[1] - self.ys.start) // self.step
        return (2 * x + 1, 2 * y + 1) if self.spread else (x, y)

    def cells(self) -> Iterator[Cell]:
        return ((x, y) for y in self.ys[:: self.step] for x in self.xs[:: self.step])

    def share(self, mask: Mask) -> NDArray[np.float64]:
        """[y, x] for each tile's first cell, in the window: the share of the tile that the mask covers."""
        window = mask[self.ys.start : self.ys.stop, self.xs.start : self.xs.stop]
        rows, columns = (np.arange(0, side, self.step) for side in window.shape)
        sums = np.add.reduceat(np.add.reduceat(window, rows, 0, np.int32), columns, 1)
        areas = np.outer(np.diff(rows, append=len(self.ys)), np.diff(columns, append=len(self.xs)))
        return np.asarray(sums / areas)


Tiles = dict[Cell, _Tile]
Legend = list[tuple[_Tile, str]]


def draw_map(
    world: World,
    state: State,
    trace: Sequence[State] = (),
    forbidden: Mask | None = None,
    coordinates: bool = False,
) -> Text:
    """The world as it is in `state`. A large map is cropped to the route, then scaled to fit."""
    grid = world.grid
    view = _choose_view(grid, [step.cell for step in (*trace, state)] if trace else [])
    tiles = _ground(grid, view)
    halls = _draw_halls(tiles, grid, view) if view.spread else []
    things = _draw_things(tiles, world, state, view)
    marks = _draw_forbidden(tiles, forbidden, view) + _draw_route(tiles, trace, view)
    robot = tiles[view.slot(state.cell)] = _Tile(f"{_ARROWS[state.heading]} ", "bold #ffffff", palette.ROUTE)
    holding = f", holding {state.layout.held}" if state.layout.held else ""
    marks.insert(0, (robot, f"robot at {state.cell}, facing {HEADINGS[state.heading]}{holding}"))
    rooms = _label_rooms(tiles, grid, view)
    lines = [*_rows(tiles, view, coordinates), *_notes(grid, view)]
    for legend in (marks, rooms, halls, things):
        lines += _legend_lines(legend)
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _choose_view(grid: Grid, route: list[Cell]) -> _View:
    xs, ys = range(grid.width), range(grid.height)
    if route and (grid.width > COLUMNS or grid.height > ROWS):
        xs, ys = _around([x for x, _ in route], xs), _around([y for _, y in route], ys)
    elif grid.edges:  # halls are often numbered from far outside the map
        left, top = (int(grid.floor.any(axis).argmax()) for axis in (0, 1))
        xs, ys = xs[left:], ys[top:]
    step = math.ceil(max(len(xs) / COLUMNS, len(ys) / ROWS))
    return _View(xs, ys, step, spread=step == 1 and bool(grid.edges or grid.thin_walls))


def _around(values: list[int], whole: range) -> range:
    return whole[max(min(values) - _MARGIN, 0) : max(values) + _MARGIN + 1]


def _ground(grid: Grid, view: _View) -> Tiles:
    tiles: Tiles = {}
    if view.spread:
        for y in range(2 * len(view.ys) + 1):
            tiles |= {(x, y): _Tile("██", palette.WALL, palette.WALL) for x in range(2 * len(view.xs) + 1)}
    colors = palette.floor_colors(grid)
    unseen = np.zeros_like(grid.floor) if grid.unknown is None else grid.unknown
    shares = zip(view.share(~grid.floor & ~unseen).flat, view.share(unseen).flat, strict=True)
    for (x, y), (wall, unknown) in zip(view.cells(), shares, strict=True):
        rooms = grid.room_index[y : y + view.step, x : x + view.step]
        paper = palette.WALL if wall == 1 else colors[np.sort(rooms, axis=None)[rooms.size // 2]]
        if unknown > 0.5 and wall < 0.25:
            tile = _Tile("? ", "#9aa0ab", palette.UNKNOWN)
        elif wall:
            tile = _Tile(_SHADES[max(round(wall * 4), 1)] * 2, palette.WALL, paper)
        else:
            tile = _Tile("  ", palette.INK, paper, blank=True)
        tiles[view.slot((x, y))] = tile
    return tiles


def _draw_halls(tiles: Tiles, grid: Grid, view: _View) -> Legend:
    codes = _Codes(str.lower)
    legend = {}
    for cell in filter(grid.is_floor, view.cells()):
        for heading in (heading for heading in range(4) if grid.is_open(cell, heading)):
            floor = edge.floor if (edge := grid.edges.get((cell, heading))) else None
            paper = palette.hall_color(floor)
            tile = (codes.of(floor) if floor else "  ", palette.ink_on(paper), paper)
            tiles[ahead(view.slot(cell), heading)] = _Tile(*tile)
            if floor:
                legend[floor] = (_Tile(*tile), f"{floor} floor")
    return list(legend.values())


def _draw_things(tiles: Tiles, world: World, state: State, view: _View) -> Legend:
    if view.step > 1 and len(world.things) > _LEGEND_ENTRIES:
        return []
    layout, codes, legend = state.layout, _Codes(str.capitalize), []
    for thing in sorted(
        world.things.values(), key=lambda t: (len(world.holders(layout, t.id)), not t.walkable)
    ):
        slots = {view.slot(cell) for cell in world.cells(layout, thing.id)} & tiles.keys()
        if not slots:
            continue
        color, about = palette.thing_color(thing), thing.id
        if holder := world.place(layout, thing.id).holder:
            about += f" {'in' if 'container' in world.things[holder].traits else 'on'} {holder}"
        if thing.is_door:
            about += f" ({world.door(layout, thing.id)})"
            color = palette.pale(color) if world.door(layout, thing.id) == "open" else color
        tile = (codes.of(thing.id, thing.kind), palette.ink_on(color), color)
        tiles |= {slot: _Tile(*tile) for slot in slots}
        legend.append((_Tile(*tile), about))
    return sorted(legend, key=lambda entry: entry[0].text)


class _Codes:
    """Two characters for each name, from its own letters where they are still free."""

    def __init__(self, case: Callable[[str], str]) -> None:
        self.case = case
        self.given: dict[str, str] = {}

    def of(self, name: str, word: str = "") -> str:
        if name not in self.given:
            word, taken = word or name, set(self.given.values())
            pairs = (word[0] + letter for letter in word[1:2] + "23456789" + word[2:] + ascii_lowercase)
            codes = (set_cell_size(self.case(pair), 2) for pair in pairs)
            self.given[name] = next((code for code in codes if code not in taken), "**")
        return self.given[name]


def _draw_forbidden(tiles: Tiles, forbidden: Mask | None, view: _View) -> Legend:
    if forbidden is None or not forbidden.any():
        return []
    paper = palette.pale(palette.FORBIDDEN)
    for cell, share in zip(view.cells(), view.share(forbidden).flat, strict=True):
        if share and tiles[view.slot(cell)].paper != palette.WALL:
            tiles[view.slot(cell)] = _Tile("××", palette.FORBIDDEN, paper)
    return [(_Tile("××", palette.FORBIDDEN, paper), "forbidden")]


def _draw_route(tiles: Tiles, trace: Sequence[State], view: _View) -> Legend:
    links: dict[Cell, int] = defaultdict(int)
    for here, there in pairwise(view.slot(state.cell) for state in trace):
        way = (int(np.sign(there[0] - here[0])), int(np.sign(there[1] - here[1])))
        while here != there and way in AHEAD:
            heading = AHEAD.index(way)
            links[here] |= 1 << heading
            here = ahead(here, heading)
            links[here] |= 1 << (heading + 2) % 4
    for slot, ways in links.items():
        line = "●" if slot == view.slot(trace[0].cell) else _LINES[ways]
        tiles[slot].write(line + ("─" if ways & 2 else " "), f"bold {palette.ROUTE}")
    return [(_Tile("●─", f"bold {palette.ROUTE}", palette.FLOOR), "route")] if links else []


def _label_rooms(tiles: Tiles, grid: Grid, view: _View) -> Legend:
    """Write each name on its room's floor; those that do not fit go in the legend."""
    inside: dict[int, list[Cell]] = defaultdict(list)
    for x, y in view.cells():
        inside[int(grid.room_index[y, x])].append((x, y))
    colors, legend = palette.floor_colors(grid), []
    for index in sorted(inside.keys() - {NO_ROOM}):
        name, cells = grid.rooms[index].name, inside[index]
        parts = [set_cell_size(part, 2) for part in chop_cells(name, 2)]
        free = {slot for slot in map(view.slot, cells) if tiles[slot].blank}
        starts = [(x, y) for x, y in sorted(free) if all((x + i, y) in free for i in range(len(parts)))]
        if starts:
            middle = np.mean([view.slot(cell) for cell in cells], axis=0) - ((len(parts) - 1) / 2, 0)
            x, y = min(starts, key=lambda start: math.dist(start, middle))
            for i, part in enumerate(parts):
                tiles[x + i, y].write(part, "italic #5d6470")
        elif view.step == 1:
            legend.append((_Tile("  ", palette.INK, colors[index]), f"{name} at {cells[len(cells) // 2]}"))
    return legend


def _rows(tiles: Tiles, view: _View, coordinates: bool) -> Iterator[Text]:
    width, height = (side + 1 for side in max(tiles))
    gutter = len(str(view.ys[-1])) + 1 if coordinates else 0
    if coordinates:
        ruler, every = "", 1 if view.spread else 2 if view.xs[-1] < 1000 else 3
        for x in view.xs[:: view.step * every]:
            ruler = ruler.ljust(gutter + 2 * view.slot((x, 0))[0]) + str(x)
        yield Text(ruler, "dim")
    numbers = {view.slot((0, y))[1]: y for y in view.ys[:: view.step]}
    for row in range(height):
        line = Text.assemble((f"{numbers.get(row, '')} ".rjust(gutter) if coordinates else "", "dim"))
        yield line + Text.assemble(*(_styled(tiles[column, row]) for column in range(width)))


def _styled(tile: _Tile) -> tuple[str, str]:
    return tile.text, f"{tile.ink} on {tile.paper}"


def _notes(grid: Grid, view: _View) -> list[Text]:
    if grid.width <= COLUMNS and grid.height <= ROWS:
        return []
    window = f"x {view.xs[0]} to {view.xs[-1]} and y {view.ys[0]} to {view.ys[-1]}"
    scale = f"; a tile is {view.step} × {view.step} cells" if view.step > 1 else ""
    return [Text(f"Showing {window} of {grid.width} × {grid.height} cells{scale}.", "dim")]


def _legend_lines(legend: Legend) -> list[Text]:
    entries = [Text.assemble(_styled(tile), f" {about}") for tile, about in legend[:_LEGEND_ENTRIES]]
    if len(legend) > _LEGEND_ENTRIES:
        entries.append(Text(f"and {len(legend) - _LEGEND_ENTRIES:,} more"))
    lines: list[Text] = []
    for entry in entries:
        if lines and lines[-1].cell_len + 2 + entry.cell_len <= _LEGEND_WIDTH:
            lines[-1] += Text("  ") + entry
        else:
            lines.append(entry)
    return lines
