"""Going and turning: by the route that was said, or to a goal by whatever way is shortest."""

from __future__ import annotations

from contextlib import suppress

from wayword import limits
from wayword.grounding import goals, handling
from wayword.grounding.anaphora import phrases_in
from wayword.grounding.draft import Context, Draft, Work, settled
from wayword.grounding.following import followed, pin, wording
from wayword.grounding.frames import Frame, NoDestination, Refusal, Unplaced, term
from wayword.grounding.reference import as_term, refer
from wayword.grounding.routes import can_roam
from wayword.grounding.scene import TRUE_ENOUGH, Scene
from wayword.grounding.turns import TURN_ROLES
from wayword.grounding.walks import WALK_ROLES
from wayword.logic import App, Bind, Const, Term, constants
from wayword.planner.constraints import Do, in_order
from wayword.planner.formulas import holds, invariant
from wayword.world.rules import FORWARD

AGREED = "Yes, that is so."
_IDLE = ("again", "only", "enroute", "almost", "back", "ordered", "anyorder")


def turn(context: Context, draft: Draft, frame: Frame) -> list[Draft]:
    """ "Turn left until…" may take more than one quarter turn."""
    is_open_ended = frame.has("until") and frame.each("dir") in (["left"], ["right"])
    for _ in range(3) if is_open_ended and not context.atlas.is_halls else ():
        with suppress(Refusal):
            return _turn(context, draft, frame)
        draft = _turn(context, draft, frame.without("until"))[0]
    return _turn(context, draft, frame)


def _turn(context: Context, draft: Draft, frame: Frame) -> list[Draft]:
    for condition in frame.each("until"):
        frame = frame.without("until").plus("post", condition)
    frame.allow([*TURN_ROLES, *_IDLE, "far"])
    if len(frame.each("dir")) > 1:
        raise Unplaced(frame.term)
    if not frame.has("dir", "along", "toward", "away", "post") and not context.guess:
        raise Refusal("ambiguous", "Which way should I turn: left or right?", "ambiguous")
    if not context.atlas.is_halls:
        work = Work(context, draft)
        frame = Frame(tuple(_resolved(work, role) for role in frame.roles))
        draft = work.draft
    drafts = followed(context, draft, frame, "turn")
    if frame.has("far"):
        return [
            after
            for d in drafts[:2]
            for after in followed(context, d, Frame.of(term("λa.move(a) ∧ far(a)")), "onward")
        ]
    return drafts


def _resolved(work: Work, role: App) -> App:
    """In a room, "face the chair" needs one chair."""
    if role.head not in ("toward", "away") or not _is_solid(work, role.args[1]):
        return role
    return App(role.head, (role.args[0], as_term(refer(work, role.args[1]))))


def _is_solid(work: Work, phrase: Term) -> bool:
    return all(x.sort in ("thing", "room") for x in work.scene_for(phrase).members(phrase))


def _normalised(context: Context, frame: Frame) -> Frame:
    for unit, metres in ("metres", 1), ("centimetres", 0.01):
        if (length := frame.number(unit)) is not None:
            frame = frame.without(unit).plus(
                "len", Const(round(length * metres / context.atlas.grid.cell_size))
            )
    if frame.has("back") and frame.has("len") and not frame.has("dir", "to"):
        frame = frame.without("back").plus("dir", Const("rear"))
    if (frame.number("len") or 0) > limits.MAP_SIDE:
        raise Refusal("impossible", f"No map is longer than the limit of {limits.MAP_SIDE:,} cells.", "limit")
    if len(set(frame.each("len"))) > 1 and not context.guess:
        raise Unplaced(frame.term)
    if context.atlas.is_halls and frame.kind == "move":
        return Frame(tuple(_as_way(Scene(context.atlas, context.start), role) for role in frame.roles))
    return frame.without("winding")


def _as_way(scene: Scene, role: App) -> App:
    """To "go on the blue path" is to follow it."""
    body = role.args[1].body if role.head == "place" and isinstance(role.args[1], Bind) else None
    if isinstance(body, App) and body.head in ("on", "in") and _is_hall(scene, body.args[1]):
        return App(Const("along"), (role.args[0], body.args[1]))
    return role


def _is_hall(scene: Scene, phrase: Term) -> bool:
    return any(x.sort == "edge" for x in scene.members(phrase))


def move(context: Context, draft: Draft, frame: Frame) -> list[Draft]:
    frame = _normalised(context, frame)
    work = Work(context, draft)
    if ways := [way for way in frame.each("dir") if way != "front"]:
        return _turn_and_go(context, draft, frame, ways)
    if context.atlas.is_halls:
        is_goal = frame.has("back", "with_thing") and not frame.has("to", "along")
        is_goal |= _is_itinerary(work, frame)
        if not is_goal and (draft.rules or context.orders) and frame.has("to") and len(frame.roles) == 2:
            best = max(_walk(context, draft, frame, frame.kind), key=lambda walked: walked.score)
            is_goal = _trespasses(context, draft, best)  # then the planner finds a way round
    else:
        shapes = [p for p in phrases_in(frame.term) if not _is_solid(work, p) and not isinstance(p, Const)]
        is_goal = not frame.has("len") and not shapes and frame.has(*goals.MOTION_ROLES, "back")
        is_goal &= not frame.has("until") or frame.has("to", "via", "along", "toward")
        if any(phrase in shapes for phrase in frame.each("along")):
            raise Unplaced(frame.term)
    if is_goal:
        goals.go(work, frame)
        return [work.draft]
    return _walk(context, draft, frame, frame.kind)


def _trespasses(context: Context, before: Draft, after: Draft) -> bool:
    states = [after.state._replace(cell=cell) for cell in {*after.trail - before.trail, after.state.cell}]
    kept = [always for rule in (*context.orders, *before.rules) if (always := invariant(rule.formula))]
    return not all(holds(always, context.atlas.world, state) for always in kept for state in states)


def _is_itinerary(work: Work, frame: Frame) -> bool:
    """Several goals, or a goal by way of another, are for the planner even among halls."""
    several = any(isinstance(p, App) and p.head in ("every", "and") for p in frame.each("to"))
    several = several and all(_is_solid(work, phrase) for phrase in frame.each("to"))
    return frame.has("ordered", "anyorder") or (several and len(frame.roles) == 2 and frame.kind == "move")


def _walk(context: Context, draft: Draft, frame: Frame, kind: str) -> list[Draft]:
    starts = [draft]
    for phrase in frame.each("from"):
        starts = prepare(context, draft, term("at(you, $1)", phrase))[:2]
    frame = frame.without("from")
    frame.allow([*WALK_ROLES, *_IDLE])
    length = frame.number("len")
    if not context.atlas.is_halls and not frame.has(*goals.MOTION_ROLES, "far"):
        if length is None and not frame.has("dir") and kind == "move":
            raise NoDestination
        return [_counted(context, start, 1 if length is None else length) for start in starts]
    drafts, refusal = [], None
    for start in starts:
        try:
            drafts += followed(context, start, frame, kind)
        except Refusal as error:
            refusal = error
    # Out of sight, the goal may still be found on the map.
    found = drafts and (
        (context.guess and can_roam(Scene(context.atlas, draft.state)))
        or max(d.score for d in drafts) > starts[0].score + context.weigh("search") + 1
    )
    if not found and length is None and kind != "describe" and frame.has("to", "place", "until", "post"):
        drafts += _searched(context, starts[0], frame, kind)
    if not drafts and not frame.has(*goals.MOTION_ROLES) and length is not None:
        return [_counted(context, starts[0], length)]  # so that the planner says what is in the way
    if not drafts and refusal:
        raise refusal
    return drafts


def _searched(context: Context, draft: Draft, frame: Frame, kind: str) -> list[Draft]:
    straight = frame.has("dir") and frame.has("until") and not context.atlas.is_halls
    if straight or (frame.has("along", "toward", "away", "past", "via") and not context.guess):
        return []
    work = Work(context, draft.scored(context, "search", f"{kind}/search"))
    try:
        goals.go(work, frame.without("along", "toward", "away", "past", "via", "almost", "out", "winding"))
        return [settled(context, work.draft)]
    except Refusal:
        return []


def _counted(context: Context, draft: Draft, length: int) -> Draft:
    draft = settled(context, draft)
    fixed = (*draft.steps, *pin(draft))
    steps = in_order([Do(FORWARD, wording([FORWARD] * length))] * length)
    return draft._replace(steps=(*fixed, steps), planned=len(fixed), pinned=True)


def _turn_and_go(context: Context, draft: Draft, frame: Frame, ways: list[Term]) -> list[Draft]:
    if len(ways) > 1:
        raise Unplaced(frame.term)
    halls = context.atlas.is_halls
    turning = Frame.of(term("λa.turn(a) ∧ dir(a, $1)", ways[0]))
    rest = frame.without("dir")
    if halls:
        scene = Scene(context.atlas, draft.state)
        onto = [p for p in rest.each("to")[:1] if not rest.has("len") and _is_hall(scene, p)]
        rest = Frame(tuple(role for role in rest.roles if role.head != "to" or role.args[1] not in onto))
        bearings = tuple(role for role in rest.roles if role.head in ("along", "toward", "away"))
        turning = Frame(turning.roles + bearings).plus("branch") if ways[0] in ("left", "right") else turning
        turning = turning.plus("along", onto[0]) if onto else turning
    drafts, refusal = [], None
    for turned in followed(context, draft, turning, "turn")[:3]:
        try:
            onward = not halls and rest.has(*goals.MOTION_ROLES)
            drafts += (
                move(context, turned, rest.plus("dir", Const("front")))
                if onward
                else _walk(context, turned, rest, "onward")
            )
        except Refusal as error:
            refusal = error
    if refusal and not drafts:
        raise refusal
    return drafts


def prepare(context: Context, draft: Draft, condition: Term) -> list[Draft]:
    """Get to where a clause begins: "at the lamp, …"."""
    frame = Frame.of(term("λa.move(a) ∧ post(a, $1)", condition))
    work = Work(context, draft)
    if context.atlas.is_halls or not all(_is_solid(work, p) for p in phrases_in(condition)):
        return _walk(context, draft, frame, "pre")
    match condition:
        case App("at", ("you", place)):
            frame = Frame.of(term("λa.move(a) ∧ to(a, $1)", place))
        case App("is", (thing, state)) if constants(state) == ["λ", "held"]:
            handling.take(work, Frame.of(term("λa.take(a, $1)", thing)))
            return [work.draft]
        case App("is", ("you", place)):
            frame = Frame.of(term("λa.move(a) ∧ place(a, $1)", place))
    goals.go(work, frame)
    return [work.draft]


def describe(context: Context, draft: Draft, frame: Frame) -> list[Draft]:
    """Among halls, a remark on what is there helps to settle the route. Elsewhere it moves nothing."""
    frame.allow(["post", *_IDLE])
    if context.atlas.is_halls:
        return followed(context, draft, frame, "describe")
    work = Work(context, draft)
    condition = frame.each("post")[0]
    # "Fetch the mug. It is in the kitchen" speaks of how things were.
    true = any(s.truth(condition) >= TRUE_ENOUGH for s in (Scene(context.atlas, context.start), work.scene))
    work.score("remark")
    work.answer(AGREED if true else "No, that is not how I see it.", true)
    for phrase in reversed(list(phrases_in(condition))):
        work.mention(phrase)
    return [work.draft]
