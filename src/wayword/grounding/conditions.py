"""From a condition's term to a formula that the planner can test in any state."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import reduce

import numpy as np

from wayword.grounding.atlas import YOU, Atlas, Entity
from wayword.grounding.draft import Selection, Work
from wayword.grounding.frames import Frame, Refusal, Unplaced, is_event, occurrence, term
from wayword.grounding.reference import everyone, refer
from wayword.grounding.registry import LAYOUT, PREDICATES, Predicate
from wayword.grounding.relations import being_at, box
from wayword.grounding.scene import TRUE_ENOUGH, Scene, constant
from wayword.grounding.templates import ACCEPTABLE, REACH
from wayword.logic import App, Bind, Const, Term, Var, apply, span_of
from wayword.logic.terms import AND, LAMBDA, NOT, OR
from wayword.planner.facts import At, Fact, Holding, In, IsOpen, On, Stays, Within
from wayword.planner.formulas import FALSE, Formula, all_of, any_of, negate
from wayword.world import Layout, Mask, State, World

_LOCATED = ("at", "on", "in")


@dataclass(frozen=True)
class Satisfies(Fact):
    """Any other condition, such as one on a predicate that a user wrote in Python."""

    atlas: Atlas
    condition: Term

    def holds(self, world: World, state: State) -> bool:
        return Scene(self.atlas, state).truth(self.condition) >= TRUE_ENOUGH

    def key(self, world: World, layout: Layout) -> Layout | None:
        return layout if Scene(self.atlas, world.start).depends(self.condition) & LAYOUT else None


def formula(work: Work, condition: Term, forbidden: bool = False) -> Formula:
    """When `forbidden`, any one of a phrase's referents counts, and nearness is read widely."""
    if isinstance(condition, Bind) and is_event(condition):
        return formula(work, occurrence(Frame.of(condition)), forbidden)
    if not isinstance(condition, App):
        return Satisfies(work.atlas, condition)
    head, args = condition
    if head in (AND, OR):
        return (all_of if head == AND else any_of)([formula(work, arg, forbidden) for arg in args])
    if head == NOT:
        return negate(formula(work, args[0], not forbidden))
    if head == "is":
        return formula(work, apply(args[1], args[0]), forbidden)
    if head in _LOCATED and args[0] == "you":
        return _over(work, args[1], forbidden, lambda x: _robot_at(work, x, forbidden))
    if head in _LOCATED:
        places = everyone(refer(work, args[1]))
        return _over(work, args[0], forbidden, lambda x: any_of(lying(work, x, place) for place in places))
    if head in ("opened", "shut") and args[0] == term("εx.thing(x)"):  # "without opening anything"
        return formula(work, App(head, (term("εx.door(x)"),)), forbidden)
    if head == "brushing":
        return _over(work, args[0], forbidden, lambda x: _brushing(work, x))
    if head in ("held", "opened", "shut", "using"):
        return _over(work, args[0], forbidden, lambda x: _state_of(work, str(head), x, condition))
    if head in PREDICATES and PREDICATES[str(head)].form == "field":
        cells, pins = area(work, Bind(Const(LAMBDA), App(head, (Var(0), *args[1:]))), forbidden)
        region = work.atlas.region(cells)
        inside = (
            In(region)
            if args[0] == "you"
            else _over(work, args[0], forbidden, lambda x: Within(_id(x, condition), region))
        )
        if forbidden and head == "near":  # a robot that starts near something must still not get closer
            return any_of([inside, formula(work, App(Const("beside"), args), True)])
        return inside if forbidden else all_of([inside, *pins])
    return Satisfies(work.atlas, condition)


def _over(work: Work, phrase: Term, forbidden: bool, fact: Callable[[Entity], Formula]) -> Formula:
    selection = subjects(work, phrase, forbidden)
    if forbidden:
        return any_of(map(fact, everyone(selection)))
    return any_of(all_of(map(fact, group)) for group in selection)


def subjects(work: Work, phrase: Term, forbidden: bool) -> Selection:
    """To keep off "the rug" where there are two, it keeps off both rather than ask."""
    question = work.draft.question
    selection = refer(work, phrase)
    if forbidden and not question and (asked := work.draft.question):
        work.draft = work.draft._replace(question=None)
        work.note(f"I took {work.context.quote(asked.phrase)!r} to mean all of them")
        selection = (*selection, *((x,) for x in asked.candidates))
    work.mention(phrase)
    return selection


def _id(entity: Entity, said: Term) -> str:
    if entity.sort != "thing":
        raise Unplaced(said)
    return entity.thing.id


def _robot_at(work: Work, place: Entity, forbidden: bool) -> Formula:
    if place.sort == "robot":
        raise Refusal("not_understood", 'I cannot make sense of "you" there.', "unplaced")
    if place.sort == "thing" and not place.thing.walkable and forbidden:
        scene = Scene(work.atlas, work.draft.state)
        if place.thing.is_door:
            return In(work.atlas.region(work.atlas.grid.mask(scene.cells(place))))
        if place.thing.portable:
            return any_of([At(place.thing.id), Holding(place.thing.id)])
    return being_at(Scene(work.atlas, work.draft.state), place)


def _brushing(work: Work, place: Entity) -> Formula:
    """To keep clear of furniture is to keep a cell from it; of a rug or a room, to keep out."""
    if place.sort == "thing" and not place.thing.walkable and not place.thing.is_door:
        return formula(work, term("beside(you, $1)", place), True)
    return _robot_at(work, place, True)


def _state_of(work: Work, head: str, entity: Entity, said: Term) -> Formula:
    if head == "using" and not (entity.sort == "thing" and entity.thing.portable):
        return _robot_at(work, entity, True)
    name = _id(entity, said)
    if head in ("held", "using"):
        return Holding(name) if entity.thing.portable else At(name) if entity.thing.walkable else FALSE
    if not entity.thing.is_door:
        raise Unplaced(said)
    return IsOpen(name) if head == "opened" else negate(IsOpen(name))


def lying(work: Work, thing: Entity, place: Entity) -> Formula:
    """A thing has been set down on, in or at a place."""
    name = _id(thing, place)
    if place.sort == "thing" and not place.thing.walkable:
        return On(name, place.thing.id)
    return Within(
        name,
        (place.sort == "room" and work.atlas.room_region(place.room))
        or work.atlas.region(_extent(work, place)),
    )


def _extent(work: Work, place: Entity) -> Mask:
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
        if part.head in _LOCATED:
            places = everyone(subjects(work, part.args[1], wide))
            return reduce(np.logical_or, [_extent(work, place) for place in places])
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
        total |= reduce(np.logical_and, [_fitting(work, predicate, values, wide) for values in reading])
    landmarks = [x for values in readings[0] for x in values if isinstance(x, Entity) and x.sort == "thing"]
    if len(readings) == 1 and not wide:
        pins += [Stays(x.thing.id, work.scene.cells(x)[0]) for x in landmarks if x.thing.portable]
    if not total.any() and not wide and not work.atlas.is_partial:
        raise Refusal("impossible", f"There is no room {work.context.quote(part)}.", "missing")
    return total


def _fitting(work: Work, predicate: Predicate, values: tuple[object, ...], wide: bool) -> Mask:
    """The clear cases of a spatial word; if furniture fills them all, the best of the rest."""
    assert predicate.denotes
    scene, name = work.scene, predicate.name
    layout, landmarks = scene.state.layout, [x for x in values if isinstance(x, Entity)]
    cells = _window(
        scene, landmarks, name == "far_from" or (wide and name == "side"), name not in ("side", "between")
    )
    ys, xs = np.nonzero(cells)
    degrees = predicate.denotes(scene, xs, ys, *values)
    least = ACCEPTABLE
    if not wide and name not in ("beside", "passing") and len(xs) < 500:
        free = [scene.world.is_free(layout, cell) for cell in zip(xs.tolist(), ys.tolist(), strict=True)]
        best = float(np.max(degrees * free, initial=0.0))
        least = ACCEPTABLE if best >= ACCEPTABLE else max(best - 0.05, TRUE_ENOUGH)
    cells[ys, xs] = degrees >= least
    for x in (x for x in landmarks if x.sort == "thing" and not wide):
        crossed = x.thing.walkable and name in ("passing", "middle_of")
        if not crossed and not scene.world.holders(layout, x.thing.id):
            cells &= ~scene.world.grid.mask(scene.cells(x))
    return cells


def _window(scene: Scene, landmarks: list[Entity], whole_map: bool, doorways: bool) -> Mask:
    """Where a spatial phrase can mean: near its landmarks, and not through a wall in another room."""
    grid = scene.world.grid
    if whole_map:
        return grid.floor.copy()
    boxes = np.array([box(scene, x) for x in landmarks])
    (x0, y0), (x1, y1) = np.maximum(boxes.min(axis=0)[:2] - REACH, 0), boxes.max(axis=0)[2:] + REACH + 1
    cells = np.zeros_like(grid.floor)
    cells[y0:y1, x0:x1] = grid.floor[y0:y1, x0:x1]
    solid = [x for x in landmarks if x.sort == "thing" or x is YOU]
    rooms = [grid.room_at(cell) for x in solid for cell in scene.cells(x)[:1]]
    if rooms and all(rooms):
        own = np.logical_or.reduce([scene.atlas.room_region(room).cells for room in rooms if room])
        cells &= own | (grid.room_index < 0) & doorways
    return cells
