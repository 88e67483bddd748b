"""Where to look next: the pose that shows the most of what is sought for each action spent."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from typing import NamedTuple

import numpy as np

from wayword.interop.minigrid.cells import STRIDES, Cells, around, as_mask, bit, grown, in_view, union
from wayword.interop.minigrid.chart import START, Chart
from wayword.interop.minigrid.lattice import Guess, guess_unseen
from wayword.interop.minigrid.mission import Description
from wayword.planner.flood import FAR
from wayword.planner.reach import distances
from wayword.robot.exploration import Lookout
from wayword.world import World
from wayword.world.grid import seen_ahead

# What it is worth to see a cell, where one that may hold the sought thing is worth 1.
_DOOR, _WAY_ON, _FLOOR_BY_DOORS = 2.0, 1.0, 0.2
_SIDED = 10.0  # times as much, where a description says on which side its thing lies
_HORIZON = 14  # actions, past the nearest pose that shows anything

Worth = list[tuple[Cells, float]]


class Prospect(NamedTuple):
    lookout: Lookout
    shows: Cells = 0  # once these are seen, there is no need to go on


def prospects(
    chart: Chart, world: World, needed: Sequence[Description], later: Sequence[Description]
) -> Iterator[Prospect]:
    """The best first. The descriptions are those that nothing seen fits."""
    guess = guess_unseen(chart)
    floor = guess.floor | chart.floor & ~chart.doorways
    first_room = around(grown(bit(START), floor))
    worth = _worth(chart, guess, first_room, needed, later)
    best = None
    # A strict level ends on a wrong door, so none is opened while the first room may hold the right one.
    if any("door" in x.words for x in needed) and bit(chart.cell) & first_room & floor:
        within = [(cells & first_room, weight) for cells, weight in worth]
        best = _best(chart, world, within, floor, frozenset())
    if best := best or _best(chart, world, worth, floor, _passable(chart)):
        yield best
    unseen = seen_ahead(~as_mask(chart.seen))
    for cells in chart.first_room(), chart.floor:
        if (poses := unseen & as_mask(cells)[..., None]).any():
            yield Prospect(Lookout(poses))


def _worth(
    chart: Chart, guess: Guess, first_room: Cells, needed: Sequence[Description], later: Sequence[Description]
) -> Worth:
    worth: Worth = [] if needed else [(guess.floor, 1.0)]  # what it lacks is a key, or a way
    if not needed or any(description.side is None for description in needed):
        cut_off = guess.floor & ~grown(chart.floor, guess.floor)
        worth.append((guess.doors & around(cut_off), _WAY_ON))
    for words, side in (*needed, *later):
        own = [(guess.floor, 1.0)]
        if "door" in words:
            own = [(guess.doors, _DOOR), (guess.floor, _FLOOR_BY_DOORS)]
        worth += own if side is None else [(c & first_room & chart.half(side), w * _SIDED) for c, w in own]
    return worth


def _passable(chart: Chart) -> frozenset[str]:
    closed = [door for door, state in chart.doors.items() if state == "closed"]
    unlockable = [door.id for door in chart.locked() if chart.held in door.keys]
    return chart.beside(chart.doorways).union(closed, unlockable)


def _best(
    chart: Chart, world: World, worth: Worth, floor: Cells, passable: frozenset[str]
) -> Prospect | None:
    costs = distances(world, world.start, passable)
    poses = np.flatnonzero(costs < FAR)
    poses = poses[costs.flat[poses].argsort(kind="stable")]
    rooms = _Rooms(floor, union(cells for cells, _ in worth))
    best, horizon = (0.0, 0, 0), FAR
    for pose, cost in zip(poses.tolist(), costs.flat[poses].tolist(), strict=True):
        if cost > horizon:
            break
        if (shows := rooms.shown(pose >> 2, pose & 3)) and (pose >> 2, pose & 3) not in chart.visited:
            gain = sum(weight * (shows & cells).bit_count() for cells, weight in worth)
            best = max(best, (gain / (cost + 1), pose, shows))
            horizon = min(horizon, cost + _HORIZON)
    if horizon == FAR:
        return None
    only = np.zeros(costs.shape, bool)
    only.flat[best[1]] = True
    return Prospect(Lookout(only), best[2])


class _Rooms:
    """Within a room nothing hides anything; a doorway shows the room that it faces."""

    def __init__(self, floor: Cells, wanted: Cells) -> None:
        self._floor, self._wanted = floor, wanted
        self._rooms: dict[Cells, Cells] = {}
        self._by_cell: dict[int, Cells | None] = {}

    def shown(self, cell: int, heading: int) -> Cells:
        if (wanted := self._wanted_near(cell)) is None:
            wanted = self._wanted_near(cell + STRIDES[heading])
        return wanted & in_view(cell, heading) if wanted else 0

    def _wanted_near(self, cell: int) -> Cells | None:
        if cell not in self._by_cell:
            self._by_cell[cell] = self._in_room(1 << cell) if self._floor >> cell & 1 else None
        return self._by_cell[cell]

    def _in_room(self, cell: Cells) -> Cells:
        room = next((room for room in self._rooms if room & cell), 0) or grown(cell, self._floor)
        if room not in self._rooms:
            self._rooms[room] = (room | around(room)) & self._wanted
        return self._rooms[room]
