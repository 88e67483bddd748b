"""Clauses that name a goal and leave the way to the planner: go to, through, out of."""

from __future__ import annotations

from collections.abc import Callable
from itertools import pairwise

from wayword.grounding.areas import area
from wayword.grounding.atlas import YOU, Entity
from wayword.grounding.conditions import formula
from wayword.grounding.draft import Rule, Selection, Work
from wayword.grounding.frames import Frame, NoDestination, Refusal, Unplaced, term
from wayword.grounding.reference import anything, everyone, is_door, is_place, is_portable, refer
from wayword.grounding.relations import at, being_at
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import Alternatives, describe, listed, retold
from wayword.logic import App, Bind, Term, constants
from wayword.logic.terms import NOT
from wayword.planner.constraints import Choice, Constraint, Now, Reach, any_order, in_order
from wayword.planner.facts import Holding, In, Region
from wayword.planner.formulas import TRUE, Formula, Until, all_of, any_of, negate, never

MOTION_ROLES = ("to", "from", "via", "past", "along", "toward", "away", "out", "place", "until", "post")
IDLE_ROLES = ("again", "enroute", "only", "ordered", "anyorder", "back", "far")


def called(work: Work, entity: Entity) -> str:
    if entity.sort == "thing" and entity.thing.kind == "person":
        return (
            "you"
            if len(work.atlas.index["person"]) == 1
            else describe(Scene(work.atlas, work.draft.state), entity)
        )
    return describe(Scene(work.atlas, work.draft.state), entity)


def each(selection: Selection, step: Callable[[Entity], Constraint], ordered: bool = False) -> Constraint:
    """Every member of any one group."""
    join = in_order if ordered else any_order
    options = [join(map(step, group)) for group in selection]
    reaches = [option for option in options if isinstance(option, Reach)]
    if len(options) > 1 and len(reaches) == len(options):
        return Reach(any_of(option.goal for option in reaches), Alternatives.of(reaches))
    return options[0] if len(options) == 1 else Choice(tuple(options))


def reach(work: Work, goal: Formula, text: str) -> Reach:
    """What the robot was told to pick up, it keeps hold of."""
    kept = [any_of(Holding(x.thing.id) for x in everyone(work.draft.carrying))] if work.draft.carrying else []
    return Reach(all_of([goal, *kept]), text)


def narrowed(work: Work, phrase: Term, selection: Selection) -> Selection:
    """After "a mug", "it" is the one that the robot went for."""
    if len(selection) == 1 or not any(
        phrase is said for said in (*work.draft.mentions, *work.context.mentions)
    ):
        return selection
    scene = work.scene
    for group in selection:
        if len(group) == 1 and at(scene, YOU, group[0]):
            held = group[0].sort == "thing" and scene.state.layout.held == group[0].thing.id
            if work.draft.steps:
                work.add(Now(Holding(group[0].thing.id) if held else being_at(scene, group[0])))
            return (group,)
    return selection


def go(work: Work, frame: Frame) -> None:
    frame.allow([*MOTION_ROLES, *IDLE_ROLES, "with_thing", "dir"])
    for phrase in frame.each("with_thing"):
        selection = refer(work, phrase, is_portable)
        if not all(map(is_portable, everyone(selection))):
            raise Unplaced(phrase)
        work.draft = work.draft._replace(carrying=selection)
    frame = (
        frame.plus("to", work.starting_spot())
        if frame.has("back") and not frame.has("to", "toward", "place")
        else frame
    )
    ranks = {"from": 0, "out": 1, "via": 2, "along": 2, "past": 2}
    legs = sorted(
        (role for role in frame.roles if role.head in MOTION_ROLES),
        key=lambda role: ranks.get(str(role.head), 3),
    )
    if not legs:
        raise NoDestination
    for goal, place in pairwise(legs):  # in "the chair by the lamp", the place says which chair
        is_narrowing = (goal.head, place.head) == ("to", "place") and not work.atlas.is_halls
        if is_narrowing and [x.sort for x in work.scene.members(goal.args[1])] != ["room"]:
            raise Unplaced(place)
    for role in legs:
        name, value = str(role.head), role.args[1]
        if (
            name == "place"
            and isinstance(value, Bind)
            and isinstance(value.body, App)
            and value.body.head in ("at", "in", "on")
        ):
            name, value = "to", value.body.args[1]
        if name in ("to", "toward", "from"):
            _go_to(work, value, frame.has("ordered"))
        elif name == "along" and any(_is_solid(x) for x in work.scene_for(value).members(value)):
            raise Unplaced(role)
        elif name in ("via", "along"):
            go_through(
                work,
                value,
                onward=role is not legs[-1],
                only=frame.has("only"),
                ordered=not frame.has("anyorder"),
            )
        else:
            go_where(work, name, value)


def _is_solid(entity: Entity) -> bool:
    return entity.sort == "thing" and not entity.thing.walkable and not entity.thing.is_door


def _go_to(work: Work, phrase: Term, ordered: bool) -> None:
    if phrase == "you":
        raise Unplaced(phrase)
    selection = narrowed(work, phrase, refer(work, phrase, _suits_going(phrase)))
    scene = Scene(work.atlas, work.draft.state)
    carried = [
        *everyone(work.draft.carrying),
        *([work.atlas.things[held]] if (held := scene.state.layout.held) and not work.draft.steps else []),
    ]
    work.add(
        each(
            selection,
            lambda x: reach(work, TRUE if x in carried else being_at(scene, x), f"go to {called(work, x)}"),
            ordered,
        )
    )
    work.mention(phrase)
    is_described = isinstance(phrase, Bind) or (isinstance(phrase, App) and phrase.head == "several")
    if is_described and all(x.sort == "room" for x in everyone(selection)):
        _avoid_the_excluded(work, phrase, implied=True)


def _suits_going(phrase: Term) -> Callable[[Entity], bool]:
    """With no noun, "go to blue" means a blue room before any blue thing."""
    return (lambda x: x.sort == "room") if _is_one_word(phrase) else anything


def _is_one_word(phrase: Term) -> bool:
    if isinstance(phrase, App) and phrase.head in ("and", "or"):
        return all(map(_is_one_word, phrase.args))
    return isinstance(phrase, Bind) and len(constants(phrase)) == 2


def go_through(work: Work, phrase: Term, onward: bool, only: bool, ordered: bool = True) -> None:
    if _avoid_the_excluded(work, phrase):
        return
    selection = refer(work, phrase, is_place)
    scene, grid = Scene(work.atlas, work.draft.state), work.atlas.grid

    def through(x: Entity) -> Constraint:
        text = f"go through {called(work, x)}"
        if not is_door(x):
            return reach(work, being_at(scene, x), text)
        doorway = In(work.atlas.region(grid.mask(scene.cells(x))))
        if onward:
            return reach(work, doorway, text)
        here = grid.room_at(work.scene.state.cell)
        behind = [In(work.atlas.room_region(here))] if here else []
        return in_order([reach(work, doorway, text), reach(work, negate(any_of([doorway, *behind])), text)])

    rooms = everyone(selection)
    if only and all(x.sort == "room" for x in rooms):
        confine(work, rooms, _for_this_leg(work, f"go only through {work.context.quote(phrase)}"))
    work.add(each(selection, through, ordered))
    work.mention(phrase)


def confine(work: Work, allowed: list[Entity], said: Rule) -> None:
    """No other room, once out of this one. The rooms that the robot is sent to are spared later."""
    if not all(x.sort == "room" for x in allowed):
        raise Refusal("not_understood", f"I can keep {said.text!r} only if it names rooms.", "unfit")
    for room in (x for x in work.atlas.rooms.values() if x not in allowed):
        _keep_out(work, room, said._replace(sense="only", about=tuple(allowed)))


def _keep_out(work: Work, room: Entity, said: Rule) -> None:
    is_inside = room.room == work.atlas.grid.room_at(work.scene.state.cell)
    inside = In(work.atlas.room_region(room.room))
    kept = Until(inside, never(inside), weak=True) if is_inside else never(inside)
    rule = said._replace(formula=kept, avoids=inside, about=(*said.about, room))
    work.draft = work.draft._replace(rules=(*work.draft.rules, rule))


def _for_this_leg(work: Work, text: str) -> Rule:
    return Rule(TRUE, text, len(work.draft.steps), leg=len(work.draft.steps))


def _avoid_the_excluded(work: Work, phrase: Term, implied: bool = False) -> bool:
    """ "Through a room that is not red" says where not to go, more than where to."""
    if isinstance(phrase, App) and phrase.head == "but":
        excluded = list(work.scene_for(phrase).members(phrase.args[1]))
    elif NOT in constants(phrase):
        members = work.scene_for(phrase).members(phrase)
        excluded = (
            [x for x in work.atlas.rooms.values() if x not in members]
            if members and all(x.sort == "room" for x in members)
            else []
        )
    else:
        return False
    for room in (x for x in excluded if x.sort == "room"):
        _keep_out(work, room, _for_this_leg(work, work.context.quote(phrase))._replace(implied=implied))
    return any(x.sort == "room" for x in excluded)


def _with_doorways(work: Work, place: Entity) -> Formula:
    """A robot that stands in a door has not yet left the room."""
    world, inside = work.atlas.world, being_at(work.scene, place)
    if place.sort != "room" or not isinstance(inside, In) or len(work.atlas.rooms) == 1:
        return inside
    doorways = [cell for door in world.doors for cell in world.cells(work.draft.state.layout, door)]
    return (
        In(Region(inside.region.cells | world.grid.mask(doorways), inside.region.name))
        if doorways
        else inside
    )


def go_where(work: Work, name: str, value: Term) -> None:
    shapes = {
        "past": "passing(you, $1)",
        "away": "far_from(you, $1)",
        "out": "¬at(you, $1)",
        "until": "$1",
        "post": "$1",
    }
    said = work.context.quote(value) or "clear"
    if name == "place":
        said = retold(said)
        cells, pins = area(work, value)
        goal = all_of([In(work.atlas.region(cells)), *pins])
    elif name == "out":
        left = everyone(refer(work, value, is_place))
        goal = negate(any_of(_with_doorways(work, x) for x in left))
        said = listed(called(work, x) for x in left)
    else:
        goal = formula(work, term(shapes[name], value))
    words = {"place": "stand", "out": "leave", "past": "pass", "away": "move away from"}.get(name, "go until")
    work.add(reach(work, goal, f"{words} {said}"))
