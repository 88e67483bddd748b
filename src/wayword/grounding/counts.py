"""How often: twice, at least, at most and exactly so many times, and for ever."""

from __future__ import annotations

from wayword import limits
from wayword.grounding import rules
from wayword.grounding.beam import Beam, rewound
from wayword.grounding.draft import Draft, Rule, Work, check_size
from wayword.grounding.frames import Frame, Refusal, Unplaced, term
from wayword.grounding.happenings import condition
from wayword.grounding.stops import LEAVE, are_unordered, goals_in, is_room, plain_visits, stops_in
from wayword.logic import Const
from wayword.planner.constraints import Constraint, InOrder, Patrol, Reach, any_order, in_order, subgoals
from wayword.planner.formulas import TRUE, AtMost, Formula, eventually, negate, never

COUNTS = ("times", "exactly", "atleast", "atmost", "morethan", "lessthan")
_ROLES = (*COUNTS, "besides", "leaving")


def _bounds(frame: Frame) -> tuple[int | None, int | None]:
    """The fewest and the most times that a clause allows."""

    def numbers(shift: int, *names: str) -> list[int]:
        return [int(str(number)) + shift + frame.has("besides") for number in frame.each(*names)]

    fewest = numbers(0, "times", "exactly", "atleast") + numbers(1, "morethan")
    most = numbers(0, "exactly", "atmost") + numbers(-1, "lessthan") + [0] * (frame.number("times") == 0)
    rules.check_count(max(fewest + most))
    if len(frame.each("times")) > 1 or len(set(fewest)) > 1 or min(most, default=0) < 0:
        raise Unplaced(frame.term)
    return max(fewest, default=None), min(most, default=None)


def counted(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    (fewest, most), once = _bounds(frame), frame.without(*_ROLES)
    visits = once.kind == "move" and once.has("to", "via", "place")
    if fewest is not None and once.kind == "move" and not visits and not once.has("len", "back"):
        return beam.extend([draft], once.plus("len", Const(fewest)).term)
    if once.has("forever") and fewest == 1 and most is None:
        return beam.extend([draft], once.term)
    if fewest == 0 and not visits:
        return [draft]
    if fewest is None and once.kind not in ("move", "take", "open", "close"):
        raise Unplaced(frame.term)
    said = Rule(TRUE, beam.context.quote(frame.term), len(draft.steps))
    if not fewest:
        work = Work(beam.context, draft)
        if most is not None:
            rules.impose(
                work, Frame.of(term("λa.never(a, $1)", once.term)).roles[0], _over(frame, most), said
            )
        return [work.draft]
    drafts = _lap(beam, draft, [draft], once, 0)
    added = drafts[0].steps[len(draft.steps) :]
    if visits and fewest > 1 and len(added) == 1 and are_unordered(added[0]) and plain_visits(added[0]):
        rounds = any_order(_repeated(visit, fewest) for visit in plain_visits(added[0]))
        check_size(subgoals(rounds))
        drafts = [rewound(draft, drafts[0], rounds)]
    else:
        for lap in range(1, fewest):
            drafts = _lap(beam, draft, drafts, once, lap)

    def limit(work: Work) -> None:
        earlier, added = stops_in(draft.steps), stops_in(work.draft.steps[len(draft.steps) :])
        if draft.group < len(draft.steps) and not frame.has("times") and _restates(earlier, added, fewest):
            owed = 2 * (fewest - earlier.count(added[0]))
            steps = (*draft.steps, *work.draft.steps[len(work.draft.steps) - owed :])
            work.draft, earlier = draft._replace(steps=steps, referents=work.draft.referents), []
        for stop in dict.fromkeys(added):
            if most is not None or (frame.has("times") and is_room(stop)):  # "twice" suggests "and no more"
                rule = AtMost(stop, (most or fewest) + earlier.count(stop))
                rules.add_rule(work, said._replace(formula=rule, implied=most is None))
        for phrase in frame.each("leaving"):
            if (left := condition(work, term("at(you, $1)", phrase))) != added[-1]:
                raise Refusal("not_understood", f"I cannot make sense of {said.text!r}.", "unplaced")
            rules.add_rule(work, said._replace(formula=eventually(never(left)), shown=TRUE))

    return beam.each(drafts, limit) if visits else drafts


def _restates(earlier: list[Formula], added: list[Formula], times: int) -> bool:
    """Whether a count takes in visits already asked for: "go there, and go there exactly twice"."""
    if added and all(earlier.count(stop) == times for stop in added):
        return True
    return set(earlier[-1:]) == set(added) != set() and earlier.count(added[0]) < times


def _over(frame: Frame, most: int) -> Frame:
    """A count with no lower bound is only a limit."""
    quoted = Const("morethan").at(frame.span)
    return Frame((*Frame.of(term("λa.$1(a, $2)", quoted, Const(most))).roles,))


def _repeated(visit: Reach, times: int) -> Constraint:
    return in_order([visit, *[Reach(negate(visit.goal), LEAVE), visit] * (times - 1)])


def _lap(beam: Beam, before: Draft, drafts: list[Draft], once: Frame, lap: int) -> list[Draft]:
    """To visit a place again, the robot must first leave it."""

    def leave(work: Work) -> None:
        added = work.draft.steps[len(before.steps) :]
        if len(added) == 2 * lap - 1 and isinstance(added[0], Reach) and once.kind == "move":
            work.add(Reach(negate(added[0].goal), LEAVE))
        if len(added) > limits.SUBGOALS * 40:
            check_size(len(added))

    drafts = beam.each([d._replace(clauses=before.clauses) for d in drafts], leave) if lap else drafts
    return beam.extend(drafts, once.term)[:3]


def patrol(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    once = frame.without("forever", "anyorder", "leaving")
    after = beam.extend([draft], (once.plus("ordered") if once.kind == "move" else once).term)[0]
    if after.refusal:
        return [after]
    whole = in_order(after.steps[len(draft.steps) :])
    stops = list(whole.parts) if isinstance(whole, InOrder) else [whole]
    if not stops or not all(isinstance(stop, Reach) for stop in stops):
        message = f"I can only patrol places, so I cannot {beam.context.quote(frame.term)}."
        raise Refusal("not_understood", message, "unplaced")
    places = goals_in(stops)
    lap = stops if len(stops) > 1 else [*stops, Reach(negate(places[0]), LEAVE)]
    body = in_order([*lap * beam.context.laps, stops[0]])
    check_size(subgoals(body))
    work = Work(beam.context, rewound(draft, after, Patrol(body, tuple(places))))
    work.note(f"I go round {'once' if beam.context.laps == 1 else f'{beam.context.laps} times'}")
    return [work.draft]
