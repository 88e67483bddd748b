"""The cells that a place such as "left of the table" takes in."""

from __future__ import annotations

from functools import reduce

import numpy as np
from numpy.typing import NDArray

from wayword.grounding.atlas import YOU, Entity
from wayword.grounding.draft import Selection, Work
from wayword.grounding.frames import Refusal, Unplaced
from wayword.grounding.reference import everyone, refer, subjects
from wayword.grounding.registry import PREDICATES, Predicate
from wayword.grounding.relations import box
from wayword.grounding.scene import TRUE_ENOUGH, Scene, constant
from wayword.grounding.templates import ACCEPTABLE, REACH
from wayword.logic import App, Bind, Const, Term, Var, span_of
from wayword.logic.terms import AND, LAMBDA, NOT, OR
from wayword.planner.facts import Stays
from wayword.planner.formulas import Formula
from wayword.world import Mask

LOCATED = ("at", "on", "in")


def extent(work: Work, place: Entity) -> Mask:
    grid = work.atlas.grid
    if place.sort == "room":
        return work.atlas.room_region(place.room).cells
    if place.sort == "floor":
        fixed = (
            cell
            for cell, name in work.atlas.world.standing.items()
            if not work.atlas.things[name].thing.portable
        )
        return grid.floor & ~grid.mask(fixed)
    return grid.mask(Scene(work.atlas, work.draft.state).cells(place))


def area(work: Work, description: Term, wide: bool = False) -> tuple[Mask, list[Formula]]:
    """The cells that fit `λx.…`, and the facts that keep its portable landmarks where they are."""
    pins: list[Formula] = []
    grid = work.atlas.grid

    def cells_of(part: Term, wide: bool) -> Mask:
        if not isinstance(part, App):
            raise Unplaced(part)
        if part.head in (AND, OR):
            return reduce(
                np.logical_and if part.head == AND else np.logical_or, [cells_of(x, wide) for x in part.args]
            )
        if part.head == NOT:
            return grid.floor & ~cells_of(part.args[0], not wide)
        if part.head in LOCATED:
            places = everyone(subjects(work, part.args[1], wide))
            return reduce(np.logical_or, [extent(work, place) for place in places])
        if part.head == "amid" and len(pair := everyone(refer(work, part.args[1]))) == 2:
            part = App(Const("between").at(span_of(part)), (Var(0), *pair))
        predicate = PREDICATES.get(str(part.head))
        if predicate and predicate.form == "field":
            return _field(work, part, wide, pins)
        scene = work.scene
        whole = Bind(Const(LAMBDA), part)
        return grid.mask(
            x.cells[0] for x in work.atlas.called("spot", scene.state.cell) if scene.degree(whole, x) >= 0.7
        )

    body = description.body if isinstance(description, Bind) else App(description, (Var(0),))
    return cells_of(body, wide), pins


def _field(work: Work, part: App, wide: bool, pins: list[Formula]) -> Mask:
    predicate = PREDICATES[str(part.head)]
    readings: list[list[tuple[object, ...]]] = [[()]]  # any one will do; each lists values that must all fit
    for arg, kind in zip(part.args[1:], predicate.argument_types[1:], strict=True):
        groups: Selection = subjects(work, arg, wide) if kind == "e" else ((constant(arg),),)
        groups = tuple((x,) for x in everyone(groups)) if wide else groups
        readings = [
            [(*values, x) for values in reading for x in group] for reading in readings for group in groups
        ]
    total = np.zeros_like(work.atlas.grid.floor)
    for reading in readings:
        total.flat[reduce(np.intersect1d, [_fitting(work, predicate, x, wide) for x in reading])] = True
    landmarks = [x for values in readings[0] for x in values if isinstance(x, Entity) and x.sort == "thing"]
    if len(readings) == 1 and not wide:
        pins += [Stays(x.thing.id, work.scene.cells(x)[0]) for x in landmarks if x.thing.portable]
    if not total.any() and not wide and not work.atlas.is_partial:
        raise Refusal("impossible", f"No free cell fits {work.context.quote(part)!r}.", "missing")
    return total


def _fitting(work: Work, predicate: Predicate, values: tuple[object, ...], wide: bool) -> NDArray[np.intp]:
    """The clear cases of a spatial word, as indices of the flat map; or else the best that are free."""
    assert predicate.denotes
    scene, name = work.scene, predicate.name
    layout, landmarks = scene.state.layout, [x for x in values if isinstance(x, Entity)]
    if name == "far_from" or (wide and name == "side"):
        ys, xs = np.nonzero(scene.world.grid.floor)
    else:
        ys, xs = _window(scene, landmarks, doorways=name not in ("side", "between"))
    degrees = predicate.denotes(scene, xs, ys, *values)
    least = ACCEPTABLE
    if not wide and name not in ("beside", "passing") and len(xs) < 500:
        free = [scene.world.is_free(layout, cell) for cell in zip(xs.tolist(), ys.tolist(), strict=True)]
        best = float(np.max(degrees * free, initial=0.0))
        least = ACCEPTABLE if best >= ACCEPTABLE else max(best - 0.05, TRUE_ENOUGH)
    solid = [
        cell
        for x in landmarks
        if x.sort == "thing" and not wide and not scene.world.holders(layout, x.thing.id)
        if not (x.thing.walkable and name in ("passing", "middle_of"))
        for cell in scene.cells(x)
    ]
    width = scene.world.grid.width
    cells = (ys * width + xs)[degrees >= least]
    fitting: NDArray[np.intp] = cells[~np.isin(cells, [y * width + x for x, y in solid])]
    return fitting


def _window(
    scene: Scene, landmarks: list[Entity], doorways: bool
) -> tuple[NDArray[np.intp], NDArray[np.intp]]:
    """Rows and columns that a phrase can mean: near its landmarks, and not through a wall in another room."""
    grid = scene.world.grid
    boxes = np.array([box(scene, x) for x in landmarks])
    (x0, y0), (x1, y1) = np.maximum(boxes.min(axis=0)[:2] - REACH, 0), boxes.max(axis=0)[2:] + REACH + 1
    cells, room_index = grid.floor[y0:y1, x0:x1], grid.room_index[y0:y1, x0:x1]
    solid = [x for x in landmarks if x.sort == "thing" or x is YOU]
    own = [grid.room_index[y, x] for thing in solid for x, y in scene.cells(thing)[:1]]
    if own and min(own) >= 0:
        cells = cells & (np.isin(room_index, own) | (room_index < 0) & doorways)
    ys, xs = np.nonzero(cells)
    return ys + y0, xs + x0
