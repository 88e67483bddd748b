"""From a condition's term to a formula that the planner can test in any state."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass

from wayword.grounding.areas import LOCATED, area, extent
from wayword.grounding.atlas import Atlas, Entity
from wayword.grounding.draft import Work
from wayword.grounding.frames import Frame, Refusal, Unplaced, is_event, occurrence, term
from wayword.grounding.reference import everyone, refer, subjects
from wayword.grounding.registry import LAYOUT, PREDICATES
from wayword.grounding.relations import being_at
from wayword.grounding.scene import TRUE_ENOUGH, Scene
from wayword.logic import App, Bind, Const, Term, Var, apply
from wayword.logic.terms import AND, LAMBDA, NOT, OR
from wayword.planner.facts import At, Fact, Holding, In, IsOpen, On, Within
from wayword.planner.formulas import FALSE, Formula, all_of, any_of, negate
from wayword.world import Layout, State, World

_MANY = 12  # more places to keep off than this are kept as one region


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
    if head in LOCATED and args[0] == "you":
        if forbidden and (strewn := _strewn(work, args[1])):
            return strewn
        return _over(work, args[1], forbidden, lambda x: _robot_at(work, x, forbidden))
    if head in LOCATED:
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
            closer = (formula(work, App(Const(name), args), True) for name in ("beside", "at"))
            return any_of([inside, *closer])
        return inside if forbidden else all_of([inside, *pins])
    return Satisfies(work.atlas, condition)


def _over(work: Work, phrase: Term, forbidden: bool, fact: Callable[[Entity], Formula]) -> Formula:
    selection = subjects(work, phrase, forbidden)
    if forbidden:
        return any_of(map(fact, everyone(selection)))
    return any_of(all_of(map(fact, group)) for group in selection)


def _strewn(work: Work, phrase: Term) -> Formula | None:
    """Very many rugs as one region: a rule for each would cost the planner their number squared."""
    scene = work.scene_for(phrase)
    if len(scene.members(phrase)) <= _MANY or work.atlas.is_halls:
        return None
    things = everyone(subjects(work, phrase, True))
    if not all(x.sort == "thing" and x.thing.walkable and not x.thing.portable for x in things):
        return None
    return In(work.atlas.region(work.atlas.grid.mask(cell for x in things for cell in scene.cells(x))))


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
        or work.atlas.region(extent(work, place)),
    )
