"""Where a thing that is put must end up."""

from __future__ import annotations

import math
from collections.abc import Callable

import numpy as np

from wayword.grounding.areas import LOCATED, area
from wayword.grounding.atlas import YOU, Entity
from wayword.grounding.conditions import lying
from wayword.grounding.draft import Selection, Work
from wayword.grounding.frames import Frame, NoDestination, Refusal, replaced, term
from wayword.grounding.goals import called, each, narrowed
from wayword.grounding.reference import as_term, everyone, is_place, refer
from wayword.grounding.selectors import distance
from wayword.grounding.speaker import describe, retold, whereabouts
from wayword.logic import App, Bind, Term
from wayword.logic.terms import SOME
from wayword.planner.constraints import Constraint, Reach
from wayword.planner.facts import At, Holding, On, Within
from wayword.planner.formulas import Formula, all_of, holds
from wayword.world import Place

_PAIRS = 2_500  # of a thing and a place, above which the planner is not given them all


def _target(frame: Frame) -> Term | None:
    """What a thing is to be put on, in or at."""
    for place in frame.each("place")[:1]:
        if isinstance(place, Bind) and isinstance(place.body, App) and place.body.head in LOCATED:
            return place.body.args[1]
    return next(iter(frame.each("to")), None)


def shortlisted(work: Work, selection: Selection, frame: Frame) -> tuple[Selection, Frame]:
    """ "A mug on a table" among hundreds of each: the pairs with the least way to go, as the crow flies."""
    target = _target(frame)
    if not isinstance(target, Bind) or target.sign != SOME or any(len(group) > 1 for group in selection):
        return selection, frame
    if len(selection) * len(work.scene_for(target).members(target)) <= _PAIRS:
        return selection, frame
    scene, things, places = work.scene, everyone(selection), everyone(refer(work, target, is_place))
    starts, ends = (np.array([scene.cells(x)[0] for x in group]) for group in (things, places))
    fetching = np.array([distance(scene, x, YOU) for x in things])
    order = np.argsort(fetching[:, None] + abs(starts[:, None] - ends).sum(axis=2), axis=None)
    pairs = [(things[i // len(places)], places[i % len(places)]) for i in order[: math.isqrt(_PAIRS)]]
    there = {*places}
    if done := [(x, place) for x in things for _, place in whereabouts(scene, x) if place in there]:
        pairs = done[:1]
    else:
        work.note("I chose from the nearest, so a shorter plan may exist")
    kept, targets = (tuple((x,) for x in dict.fromkeys(side)) for side in zip(*pairs, strict=True))
    return kept, Frame.of(replaced(frame.term, target, as_term(targets)))


def delivery(work: Work, frame: Frame, things: list[Entity]) -> Callable[[Entity], Constraint]:
    """How to deliver any one of the things to where the clause says."""
    target, described = _target(frame), next(iter(frame.each("place")), None)
    if target is not None:
        places = narrowed(work, target, refer(work, target, lambda x: is_place(x) and x not in things))
        if any(len(group) > 1 for group in places):
            raise Refusal(
                "not_understood", f"One thing cannot be in all of {work.context.quote(target)}.", "unplaced"
            )
        work.mention(target)
        return lambda x: each(places, lambda place: _deliver(work, x, place, frame.has("to")))
    if described is not None:
        cells, pins = area(work, described)
        region, where = work.atlas.region(cells), retold(work.context.quote(described))
        return lambda x: Reach(all_of([Within(x.thing.id, region), *pins]), f"put {called(work, x)} {where}")
    if frame.has("back"):
        return lambda x: _return(work, x, quietly=len(things) > 1)
    if frame.has("out"):
        return _removal(work, frame.each("out")[0])
    if frame.has("somewhere") and not all(work.scene.state.layout.held == x.thing.id for x in things):
        raise NoDestination(f"Where should I put {called(work, things[0]) if len(things) == 1 else 'them'}?")
    anywhere = work.atlas.region(work.atlas.grid.floor)
    return lambda x: Reach(Within(x.thing.id, anywhere), f"put down {called(work, x)}")


def _deliver(work: Work, thing: Entity, place: Entity, towards: bool) -> Constraint:
    name, said = thing.thing.id, (called(work, thing), called(work, place))
    if thing == place:
        raise Refusal("impossible", f"I cannot put {said[0]} on or in itself.")
    if place.sort != "thing" or place.thing.holds_things or place.thing.walkable:
        inside = place.sort == "room" or (place.sort == "thing" and "container" in place.thing.traits)
        return Reach(lying(work, thing, place), f"put {said[0]} {'in' if inside else 'on'} {said[1]}")
    if place.thing.kind == "person":
        return Reach(all_of([Holding(name), At(place.thing.id)]), "bring {} to {}".format(*said))
    if not towards:
        raise Refusal("impossible", f"Nothing can be put on or in {said[1]}.")
    cells, pins = area(work, term("λx.beside(x, $1)", place))
    return Reach(all_of([Within(name, work.atlas.region(cells)), *pins]), "put {} next to {}".format(*said))


def _removal(work: Work, source: Term) -> Callable[[Entity], Constraint]:
    scene, places = work.scene, everyone(refer(work, source, is_place))
    cells, _ = area(work, term("λx.¬in(x, $1)", as_term(tuple((x,) for x in places))))
    region = work.atlas.region(cells)
    is_surface = places[0].sort == "thing" and "container" not in places[0].thing.traits
    away = f"{'off' if is_surface else 'out of'} {describe(scene, places[0])}"
    return lambda x: Reach(Within(x.thing.id, region), f"move {called(work, x)} {away}")


def _return(work: Work, thing: Entity, quietly: bool) -> Reach:
    """`quietly`, what was never moved is left out of the reply."""
    goal = restored(work, thing.thing.id, _origin(work, thing))
    is_there = quietly and holds(goal, work.atlas.world, work.scene.state)
    return Reach(goal, "" if is_there else f"put {called(work, thing)} back")


def _origin(work: Work, thing: Entity) -> Place:
    world, name = work.atlas.world, thing.thing.id
    first = world.place(work.context.start.layout, name)
    moved_now = world.place(work.scene.state.layout, name) != first and (first.cell or first.holder)
    return first if moved_now else work.context.origins.get(name) or world.places[name]


def restored(work: Work, name: str, place: Place) -> Formula:
    if place.cell:
        return Within(name, work.atlas.region(work.atlas.grid.mask([place.cell])))
    return On(name, place.holder) if place.holder else Holding(name)
