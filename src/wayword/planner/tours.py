"""Cut a long list of goals in any order into short ones, along a nearest-neighbour tour."""

from __future__ import annotations

from dataclasses import replace

import numpy as np

from wayword.planner.constraints import AnyOrder, Constraint, InOrder, Reach, rebuilt, walk
from wayword.planner.facts import At, Holding, On, Within
from wayword.planner.formulas import facts_in
from wayword.planner.terrain import Terrains
from wayword.world import Cell, State

_LONGEST, _BATCH = 30, 10


def in_batches(constraint: Constraint, terrains: Terrains, start: State) -> Constraint:
    """Whatever meets the result meets the constraint."""

    def batched(part: Constraint) -> Constraint:
        if not isinstance(part, AnyOrder) or len(part.parts) <= _LONGEST:
            return part
        cells = np.array([_whereabouts(goal, terrains, start) for goal in part.parts], float)
        here, tour = np.array(start.cell, float), []
        for _ in part.parts:
            index = int(np.abs(cells - here).sum(axis=1).argmin())
            here, cells[index] = cells[index].copy(), np.inf
            tour.append(part.parts[index])
        return InOrder(
            tuple(replace(part, parts=tuple(tour[i : i + _BATCH])) for i in range(0, len(tour), _BATCH))
        )

    return rebuilt(constraint, batched)


def _whereabouts(goal: Constraint, terrains: Terrains, start: State) -> Cell:
    for part in walk(goal):
        if isinstance(part, Reach):
            for fact in facts_in(part.goal):
                if isinstance(fact, At | Holding | On | Within) and fact.thing:
                    return next(iter(terrains.world.cells(start.layout, fact.thing)), start.cell)
            poses = terrains.poses(part.goal, start.layout)
            if not isinstance(poses, bool) and len(poses):
                return terrains.cell_ahead(int(poses[len(poses) // 2]))
    return start.cell
