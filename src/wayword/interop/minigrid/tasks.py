"""Minigrid's verifier counts events, not states: what a task needs next, and whether an action did it."""

from __future__ import annotations

from collections.abc import Sequence

from wayword.interop.minigrid.cells import Cells, around, as_mask, bit
from wayword.interop.minigrid.chart import Chart
from wayword.interop.minigrid.mission import Task
from wayword.planner.facts import At, Holding, IsOpen, Region, Within
from wayword.planner.formulas import FALSE, Formula, any_of, negate
from wayword.world import Action
from wayword.world.rules import DROP, OPEN, PICK

_ACTIONS = {"take": PICK, "open": OPEN, "put": DROP}


def is_done(chart: Chart, task: Task, action: Action) -> bool:
    """The chart is as the action left it."""
    name = chart.held if task.verb == "take" else chart.at.get(chart.ahead)
    if name is None or not action.startswith(_ACTIONS.get(task.verb, "")):
        return False
    return name in chart.matching(task.theme) and (
        task.verb != "put" or bool(bit(chart.ahead) & _beside(chart, task))
    )


def goal(chart: Chart, task: Task) -> Formula:
    """Where a task is done or, if it is so already, undone to be done anew. FALSE calls for a search."""
    names = chart.matching(task.theme)
    if task.verb == "move":
        return any_of(map(At, names))
    if task.verb == "open":
        return any_of(negate(IsOpen(x)) if chart.doors[x] == "open" else IsOpen(x) for x in names)
    if task.verb == "take":
        return Holding(None) if chart.held in names else any_of(map(Holding, names))
    if not (beside := _beside(chart, task)):
        holds_landmark = task.landmark and chart.held in chart.matching(task.landmark)
        return Holding(None) if holds_landmark and names else FALSE
    region = Region(as_mask(beside))
    return any_of(Holding(x) if chart.cells([x]) & beside else Within(x, region) for x in names)


def head_start(chart: Chart, tasks: Sequence[Task]) -> Formula:
    """A thing that must be put by something unseen is taken along on the search, unless a key is."""
    names = [name for task in tasks if task.verb == "put" for name in chart.matching(task.theme)]
    busy = chart.held in names or any(chart.held in door.keys for door in chart.locked())
    return FALSE if busy else any_of(map(Holding, names))


def clutter(chart: Chart, tasks: Sequence[Task]) -> frozenset[str]:
    """What may well be in the way: by a door, or by the things of a "put". A wrong pick can fail a "take"."""
    puts = [x for task in tasks if task.landmark for x in (task.theme, task.landmark)]
    return chart.beside(chart.doorways | chart.cells(name for x in puts for name in chart.matching(x)))


def _beside(chart: Chart, task: Task) -> Cells:
    assert task.landmark
    return around(chart.cells(chart.matching(task.landmark))) & chart.floor
