"""The graphs behind a plan: which rooms adjoin, and in what order the subgoals may come."""

from __future__ import annotations

from collections.abc import Sequence
from itertools import groupby

import networkx as nx
import numpy as np

from wayword.planner.constraints import AnyOrder, Choice, Constraint, Do, Reach, children
from wayword.world import State, World


def room_graph(world: World, state: State) -> nx.Graph[str]:
    """Rooms, joined where one leads to the other directly or by floor that is in no room.

    Each edge lists its `doors` with their states.
    """
    from scipy import ndimage

    grid = world.grid
    links, _ = ndimage.label(grid.floor & (grid.room_index < 0))
    # Room i is area -1 - i, and each stretch of floor that is in no room has a number above 0.
    areas = np.where(grid.room_index >= 0, -1 - grid.room_index.astype(np.int32), links)
    touching: nx.Graph[int] = nx.Graph()
    for a, b, opens in (
        (areas[:, :-1], areas[:, 1:], grid.exits[:, :-1, 1]),
        (areas[:-1], areas[1:], grid.exits[:-1, :, 2]),
    ):
        touching.add_edges_from(np.unique(np.stack([a, b], -1)[opens & (a != b)], axis=0).tolist())
    doors: dict[int, list[str]] = {}
    for door in world.doors:
        x, y = world.cells(state.layout, door)[0]
        doors.setdefault(int(areas[y, x]), []).append(f"{door} ({world.door(state.layout, door)})")
    rooms: nx.Graph[str] = nx.Graph()
    rooms.add_nodes_from(room.name for room in grid.rooms)
    for area in touching:
        names = [grid.rooms[-1 - other].name for other in touching[area] if other < 0]
        pairs = (
            nx.complete_graph(names).edges
            if area > 0
            else [(grid.rooms[-1 - area].name, name) for name in names]
        )
        for one, other in pairs:
            rooms.add_edge(one, other)
            rooms[one][other].setdefault("doors", []).extend(doors.get(area, []) if area > 0 else [])
    return rooms


def rooms_visited(world: World, trace: Sequence[State]) -> list[str]:
    rooms = filter(None, (world.grid.room_at(state.cell) for state in trace))
    return [room.name for room, _ in groupby(rooms)]


def unavoidable(rooms: nx.Graph[str], route: Sequence[str]) -> list[str]:
    """The rooms that cut the route's first room from its last."""
    between = [room for room in dict.fromkeys(route[1:-1]) if room not in (route[0], route[-1])]
    return [
        room
        for room in between
        if not nx.has_path(nx.restricted_view(rooms, [room], []), route[0], route[-1])
    ]


def subgoal_graph(constraint: Constraint) -> nx.DiGraph[int]:
    """Numbered subgoals with their `text`; an edge means "before". `optional` ones belong to a choice."""
    graph: nx.DiGraph[int] = nx.DiGraph()

    def add(part: Constraint, after: list[int], optional: bool) -> list[int]:
        if isinstance(part, Reach | Do) and part.text:
            if len(after) == 1 and isinstance(part, Do) and graph.nodes[after[0]]["text"] == part.text:
                return after
            graph.add_node(node := len(graph) + 1, text=part.text, optional=optional)
            graph.add_edges_from((earlier, node) for earlier in after)
            return [node]
        if isinstance(part, AnyOrder | Choice):
            return [
                end for inner in part.parts for end in add(inner, after, optional or isinstance(part, Choice))
            ]
        for inner in children(part):
            after = add(inner, after, optional)
        return after

    add(constraint, [], False)
    return graph
