"""Clauses about things: pick up, put, bring, open and close."""

from __future__ import annotations

from collections.abc import Callable

from wayword.grounding.atlas import Entity
from wayword.grounding.delivery import delivery, restored, shortlisted
from wayword.grounding.draft import Selection, Work
from wayword.grounding.frames import Frame, Refusal, Unplaced, term
from wayword.grounding.goals import IDLE_ROLES, called, each, go_through, go_where, narrowed, reach
from wayword.grounding.reference import anything, as_term, everyone, is_door, is_portable, refer
from wayword.grounding.relations import being_at, overlap
from wayword.grounding.stops import goals_in
from wayword.logic import App, Bind, Const, Term, Var, call
from wayword.logic.terms import AND
from wayword.planner.constraints import Choice, Constraint, Now, Reach, any_order, children
from wayword.planner.facts import Holding, In, IsOpen
from wayword.planner.formulas import TRUE, Formula, all_of, any_of, facts_in, holds, negate


def _theme(work: Work, frame: Frame, prefer: Callable[[Entity], bool] = anything) -> tuple[Term, Selection]:
    """The things to handle. "From the table" narrows which are meant."""
    phrase = frame.args[0]
    for source in frame.each("out"):
        narrower = _restricted(phrase, call("at", Var(0), source))
        sources = work.scene.members(source)
        # To take something out of a room that it is not in is to do nothing; to get it from there is wrong.
        is_removal = (
            frame.kind == "put" and not frame.has("to", "place") and any(x.sort == "room" for x in sources)
        )
        if work.scene.members(narrower) or not is_removal:
            phrase = narrower
        work.mention(source)
    selection = refer(work, phrase, is_portable, prefer)
    movable = tuple(kept for group in selection if (kept := tuple(filter(is_portable, group))) == group)
    if not movable:
        fixed = next(x for x in everyone(selection) if not is_portable(x))
        name = called(work, fixed)
        raise Refusal(
            "impossible", f"I cannot do that: {name} {'are' if name == 'you' else 'is'} not portable."
        )
    return phrase, movable


def _restricted(phrase: Term, condition: Term) -> Term:
    if isinstance(phrase, Bind):
        return Bind(phrase.sign, call(AND, phrase.body, condition))
    if isinstance(phrase, App) and phrase.head in ("and", "or", "but"):
        return App(
            phrase.head,
            (
                _restricted(phrase.args[0], condition),
                phrase.args[1] if phrase.head == "but" else _restricted(phrase.args[1], condition),
            ),
        )
    if isinstance(phrase, App):
        described = term("λx.$1(x)", phrase.args[-1])
        return App(phrase.head, (*phrase.args[:-1], _restricted(described, condition)))
    return phrase


def take(work: Work, frame: Frame) -> None:
    frame.allow(["out", "via", *IDLE_ROLES])
    for way in frame.each("via"):
        go_through(work, way, onward=True, only=frame.has("only"))
    phrase, selection = _theme(work, frame)
    if all(len(group) == 1 for group in selection):
        selection = narrowed(work, phrase, selection)
    work.draft = work.draft._replace(carrying=())
    work.add(
        each(
            selection,
            lambda x: Reach(Holding(x.thing.id), f"pick up {called(work, x)}"),
            frame.has("ordered"),
        )
    )
    work.draft = work.draft._replace(carrying=selection)
    work.mention(phrase)


def put(work: Work, frame: Frame) -> None:
    frame.allow(["out", "to", "place", "via", "past", "somewhere", "or_hold", "alongside", *IDLE_ROLES])
    if frame.has("or_hold") and not any(x.sort == "room" for x in work.scene.members(frame.each("out")[0])):
        # Out of a room is somewhere else; out of a box is in the gripper.
        take(work, Frame.of(term("λa.take(a, $1) ∧ out(a, $2)", frame.args[0], frame.each("out")[0])))
        return
    for companion in frame.each("alongside"):  # "with the apple": on what the apple is on, or else beside it
        landmark = everyone(refer(work, companion))[0]
        holders = (
            work.scene.world.holders(work.scene.state.layout, landmark.thing.id)
            if landmark.sort == "thing"
            else []
        )
        frame = frame.plus("to", work.atlas.things[holders[0]] if holders else landmark)
    if frame.kind == "bring" and not frame.has("to", "place"):
        frame = frame.plus("to", Const("me"))
    phrase, selection = _theme(work, frame)
    draft = work.draft
    is_pronoun = any(phrase is said for said in draft.mentions)
    if (
        draft.carrying == selection
        and draft.before
        and len(everyone(selection)) > 1
        and Frame.of(draft.clauses[-1]).kind == "take"
    ):
        # "Get the mugs and put them away" is one job: the gripper holds one at a time.
        kept = draft.before
        work.draft = draft._replace(steps=kept.steps, state=kept.state, planned=kept.planned)
    elif all(len(group) == 1 for group in selection):
        selection = narrowed(work, phrase, selection)
    work.draft = work.draft._replace(carrying=())
    if frame.has("via", "past"):
        if len(everyone(selection)) > 1:
            raise Unplaced(frame.each("via", "past")[0])
        take(work, Frame.of(term("λa.take(a, $1)", as_term(selection))))
        for role in (role for role in frame.roles if role.head in ("via", "past")):
            go_through(work, role.args[1], True, False) if role.head == "via" else go_where(
                work, "past", role.args[1]
            )
        work.draft = work.draft._replace(carrying=())
        if not frame.has("to", "place", "back", "out"):
            return
    selection, frame = shortlisted(work, selection, frame)
    step = delivery(work, frame, everyone(selection))
    constraint = each(selection, step, frame.has("ordered"))
    if (
        isinstance(constraint, Reach)
        and not work.draft.steps
        and holds(constraint.goal, work.atlas.world, work.draft.state)
    ):
        work.score("idle")
    work.add(constraint)
    if len(selection) > 1 and not is_pronoun:
        _keep_apart(work, selection, constraint)
    work.mention(phrase)


def _keep_apart(work: Work, selection: Selection, constraint: Constraint) -> None:
    """ "One bottle in the box and one in the basket" are two: both must be there at the end."""
    options = children(constraint) if isinstance(constraint, Choice) else (constraint,)
    goal, things = any_of(all_of(goals_in([option])) for option in options), set(everyone(selection))
    if earlier := [done for others, done in work.draft.placed if things.intersection(everyone(others))]:
        work.add(Now(all_of([*earlier, goal])))
    work.draft = work.draft._replace(placed=(*work.draft.placed, (selection, goal)))


def swap(work: Work, phrase: Term) -> None:
    things, scene = everyone(refer(work, phrase, is_portable)), work.scene
    if len(things) != 2 or not all(map(is_portable, things)):
        raise Refusal("impossible", "I can only swap two things that I can carry.")
    places = [scene.world.place(scene.state.layout, x.thing.id) for x in reversed(things)]
    text = "put {} where {} was"
    moves = zip(things, reversed(things), places, strict=True)
    work.add(
        any_order(
            Reach(restored(work, x.thing.id, place), text.format(called(work, x), called(work, y)))
            for x, y, place in moves
        )
    )
    work.mention(phrase)


def operate(work: Work, frame: Frame) -> None:
    frame.allow(["with_thing", *IDLE_ROLES])
    if frame.kind == "lock":
        raise Refusal("impossible", "I can open and close doors, but I cannot lock them.")
    opens, phrase = frame.kind == "open", frame.args[0]

    def worthwhile(x: Entity) -> bool:
        return is_door(x) and (work.atlas.world.door(work.scene.state.layout, x.thing.id) == "open") != opens

    if all(
        x.sort == "room"
        for x in work.scene_for(phrase).members(phrase) or [work.atlas.spot(work.draft.state.cell)]
    ):
        phrase = term("ιx.door(x) ∧ of(x, $1)", phrase)
    selection = refer(work, phrase, is_door, worthwhile)
    if other := next((x for x in everyone(selection) if not is_door(x)), None):
        raise Refusal("impossible", f"I can only {frame.kind} doors, and {called(work, other)} is not one.")
    for key in frame.each("with_thing"):
        take(work, Frame.of(term("λa.take(a, $1)", key)))

    def goal(x: Entity) -> Formula:
        return IsOpen(x.thing.id) if opens else negate(IsOpen(x.thing.id))

    behind: Formula = TRUE
    last = work.draft.steps[-1] if work.draft.steps else None
    entered = isinstance(last, Reach) and any(isinstance(fact, In) for fact in facts_in(last.goal))
    if not opens and entered and (room := work.atlas.grid.room_at(work.scene.state.cell)):
        inside = work.atlas.rooms[room]  # having gone into a room, it shuts the door from there
        if all(overlap(work.scene, x, inside) for x in everyone(selection)):
            behind = being_at(work.scene, inside)
    work.add(
        each(
            selection,
            lambda x: reach(work, all_of([goal(x), behind]), f"{frame.kind} {called(work, x)}"),
            frame.has("ordered"),
        )
    )
    if len(selection) == 1 and len(selection[0]) > 1:
        work.add(Now(all_of(map(goal, selection[0]))))
    work.mention(phrase)
