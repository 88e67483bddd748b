"""A world as coloured text that still reads well without its colours."""

from __future__ import annotations

import math
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from itertools import pairwise
from string import ascii_lowercase

import numpy as np
from rich.cells import chop_cells, set_cell_size
from rich.text import Text

from wayword.ui import palette
from wayword.ui.tiles import Tile, View, choose_view
from wayword.world import AHEAD, HEADINGS, Cell, Grid, Mask, State, World, ahead
from wayword.world.grid import NO_ROOM

_LEGEND_ENTRIES, _LEGEND_WIDTH, _GUTTER = 40, 78, 6
_ARROWS, _SHADES = "▲▶▼◀", " ░▒▓█"
_LINES = "•╵╶╰╷│╭├╴╯─┴╮┤┬┼"  # indexed by the headings that the route leaves a tile by, one bit each


Tiles = dict[Cell, Tile]
Legend = list[tuple[Tile, str]]


def draw_map(
    world: World,
    state: State,
    trace: Sequence[State] = (),
    forbidden: Mask | None = None,
    coordinates: bool = False,
    *,
    corners: tuple[Cell, Cell] | None = None,
    width: int = 110,
) -> Text:
    """The world as it is in `state`. A large map is cropped, then scaled to `width` characters."""
    grid = world.grid
    route = [step.cell for step in (*trace, state)] if trace else []
    view = choose_view(grid, route, corners, columns=max((width - _GUTTER) // 2, 8))
    tiles = _ground(grid, view)
    halls = _draw_halls(tiles, grid, view) if view.spread else []
    things = _draw_things(tiles, world, state, view)
    marks = _draw_forbidden(tiles, forbidden, view) + _draw_route(tiles, trace, view)
    robot = Tile(f"{_ARROWS[state.heading]} ", "bold #ffffff", palette.ROUTE)
    if view.slot(state.cell) in tiles:
        tiles[view.slot(state.cell)] = robot
    holding = f", holding {state.layout.held}" if state.layout.held else ""
    marks.insert(0, (robot, f"robot at {state.cell}, facing {HEADINGS[state.heading]}{holding}"))
    rooms = _label_rooms(tiles, grid, view)
    lines = [*_rows(tiles, view, coordinates), *_notes(grid, view)]
    for legend in (marks, rooms, halls, things):
        lines += _legend_lines(legend)
    return Text("\n", no_wrap=True, overflow="crop").join(lines)


def _ground(grid: Grid, view: View) -> Tiles:
    tiles: Tiles = {}
    if view.spread:
        for y in range(2 * len(view.ys) + 1):
            tiles |= {(x, y): Tile("██", palette.WALL, palette.WALL) for x in range(2 * len(view.xs) + 1)}
    colors = palette.floor_colors(grid)
    unseen = np.zeros_like(grid.floor) if grid.unknown is None else grid.unknown
    shares = zip(view.share(~grid.floor & ~unseen).flat, view.share(unseen).flat, strict=True)
    for (x, y), (wall, unknown) in zip(view.cells(), shares, strict=True):
        rooms = grid.room_index[y : y + view.step, x : x + view.step]
        paper = palette.WALL if wall == 1 else colors[np.sort(rooms, axis=None)[rooms.size // 2]]
        if unknown > 0.5 and wall < 0.25:
            tile = Tile("? ", "#9aa0ab", palette.UNKNOWN)
        elif wall:
            tile = Tile(_SHADES[max(round(wall * 4), 1)] * 2, palette.WALL, paper)
        else:
            tile = Tile("  ", palette.INK, paper, blank=True)
        tiles[view.slot((x, y))] = tile
    return tiles


def _draw_halls(tiles: Tiles, grid: Grid, view: View) -> Legend:
    codes = _Codes(str.lower)
    legend = {}
    for cell in filter(grid.is_floor, view.cells()):
        for heading in (heading for heading in range(4) if grid.is_open(cell, heading)):
            floor = edge.floor if (edge := grid.edges.get((cell, heading))) else None
            paper = palette.hall_color(floor)
            tile = (codes.of(floor) if floor else "  ", palette.ink_on(paper), paper)
            tiles[ahead(view.slot(cell), heading)] = Tile(*tile)
            if floor:
                legend[floor] = (Tile(*tile), f"{floor} floor")
    return list(legend.values())


def _draw_things(tiles: Tiles, world: World, state: State, view: View) -> Legend:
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
        tiles |= {slot: Tile(*tile) for slot in slots}
        legend.append((Tile(*tile), about))
    return sorted(legend, key=lambda entry: entry[0].text)


class _Codes:
    """Two characters for each name, from its own letters where they are still free."""

    def __init__(self, case: Callable[[str], str]) -> None:
        self.case = case
        self.given: dict[str, str] = {}
        self.taken: set[str] = set()

    def of(self, name: str, word: str = "") -> str:
        if name not in self.given:
            word = word or name
            pairs = (word[0] + letter for letter in word[1:2] + "23456789" + word[2:] + ascii_lowercase)
            codes = (set_cell_size(self.case(pair), 2) for pair in pairs)
            self.given[name] = next((code for code in codes if code not in self.taken), "**")
            self.taken.add(self.given[name])
        return self.given[name]


def _draw_forbidden(tiles: Tiles, forbidden: Mask | None, view: View) -> Legend:
    if forbidden is None or not forbidden.any():
        return []
    paper = palette.pale(palette.FORBIDDEN)
    for cell, share in zip(view.cells(), view.share(forbidden).flat, strict=True):
        if share and tiles[view.slot(cell)].paper != palette.WALL:
            tiles[view.slot(cell)] = Tile("××", palette.FORBIDDEN, paper)
    return [(Tile("××", palette.FORBIDDEN, paper), "forbidden")]


def _draw_route(tiles: Tiles, trace: Sequence[State], view: View) -> Legend:
    links: dict[Cell, int] = defaultdict(int)
    for here, there in pairwise(view.slot(state.cell) for state in trace):
        way = (int(np.sign(there[0] - here[0])), int(np.sign(there[1] - here[1])))
        while here != there and way in AHEAD:
            heading = AHEAD.index(way)
            links[here] |= 1 << heading
            here = ahead(here, heading)
            links[here] |= 1 << (heading + 2) % 4
    for slot in links.keys() & tiles.keys():
        line = "●" if slot == view.slot(trace[0].cell) else _LINES[links[slot]]
        tiles[slot].write(line + ("─" if links[slot] & 2 else " "), f"bold {palette.ROUTE}")
    return [(Tile("●─", f"bold {palette.ROUTE}", palette.FLOOR), "route")] if links else []


def _label_rooms(tiles: Tiles, grid: Grid, view: View) -> Legend:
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
            legend.append((Tile("  ", palette.INK, colors[index]), f"{name} at {cells[len(cells) // 2]}"))
    return legend


def _rows(tiles: Tiles, view: View, coordinates: bool) -> Iterator[Text]:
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


def _styled(tile: Tile) -> tuple[str, str]:
    return tile.text, f"{tile.ink} on {tile.paper}"


def _notes(grid: Grid, view: View) -> list[Text]:
    if view.spread or (len(view.xs), len(view.ys), view.step) == (grid.width, grid.height, 1):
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
