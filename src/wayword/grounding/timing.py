"""What can be said of when and how often: before, after, while, never, twice, for ever."""

from __future__ import annotations

from itertools import pairwise

from wayword import limits
from wayword.grounding import rules
from wayword.grounding.assembly import goals_in
from wayword.grounding.beam import Beam, rewound
from wayword.grounding.conditions import formula
from wayword.grounding.draft import Draft, Rule, Work, check_size
from wayword.grounding.frames import Frame, Refusal, Unplaced, occurrence, term
from wayword.logic import App, Const, Term
from wayword.planner.constraints import Patrol, Reach, in_order, subgoals
from wayword.planner.formulas import AtMost, Until, negate

COUNTS = ("times", "exactly", "atleast")


def ordered(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    main = frame.without("after", "before", "strictly")
    drafts = beam.sequence([draft], [*frame.each("after"), main.term, *frame.each("before")])

    def not_before(work: Work) -> None:
        goal = formula(
            work,
            occurrence(Frame(tuple(r for r in main.roles if r.head not in (*rules.RULE_ROLES, *COUNTS)))),
            True,
        )
        for event in frame.each("after"):
            rule = Until(negate(goal), formula(work, occurrence(Frame.of(event))), weak=True)
            rules.add_rule(work, Rule(rule, beam.context.quote(frame.term), len(work.draft.steps)))

    return beam.each(drafts, not_before) if frame.has("strictly") else drafts


def during(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """ "On your way to X" comes before X; "while carrying X" and "by going through X" come first."""
    main, other = frame.without("during").term, Frame.of(frame.each("during")[0])
    if other.kind == "put" and other.has("somewhere"):
        other = Frame.of(term("λa.take(a, $1)", other.args[0]))
    return beam.sequence(
        [draft], [main, other.term] if other.has("to", "toward", "place") else [other.term, main], False
    )


def ruled(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """A clause's rule also covers the clauses joined to it by "and"."""
    known = Work(beam.context, draft)
    for role in (role for role in frame.roles if role.head in rules.RULE_ROLES):
        rules.impose(known, role, Frame((role,)), (draft.group, len(draft.steps) + limits.SUBGOALS))
    count = len(draft.rules), len(known.draft.rules)
    drafts = beam.extend(
        [known.draft._replace(mentions=draft.mentions)], frame.without(*rules.RULE_ROLES).term
    )

    def close_scope(work: Work) -> None:
        all_rules, end = list(work.draft.rules), len(work.draft.steps)
        all_rules[slice(*count)] = [
            r._replace(scope=r.scope and (r.scope[0], end), position=end) for r in all_rules[slice(*count)]
        ]
        work.draft = work.draft._replace(rules=tuple(all_rules))

    return beam.each(drafts, close_scope)


def rule_alone(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    work, errands = Work(beam.context, draft), list[Term]()
    frame, errands = _errands(frame)
    frame.allow(
        [
            *rules.RULE_ROLES,
            "until",
            "before",
            "after",
            "while",
            "during",
            "morethan",
            "again",
            "standing",
            "forever",
            "strictly",
            "enroute",
        ]
    )
    for role in (role for role in frame.roles if role.head in rules.RULE_ROLES):
        rules.impose(work, role, frame, None)
    return beam.sequence([work.draft], errands, False)


def counted(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    times = frame.number(*COUNTS)
    once = frame.without("atmost", *COUNTS)
    if max(times or 0, frame.number("atmost") or 0) > limits.REPETITIONS:
        raise Refusal(
            "not_understood", f"That is over the limit of {limits.REPETITIONS} repetitions.", "limit"
        )
    if len(frame.each(*COUNTS)) > 1:
        raise Unplaced(frame.term)
    if times is not None and once.kind == "move" and not once.has("len", "to", "via", "place", "back"):
        return beam.extend([draft], once.plus("len", Const(times)).term)
    drafts = [draft]
    for lap in range(times or 0):
        drafts = _lap(beam, draft, drafts, once, lap)
    most = frame.number("atmost", "exactly")

    def limit(work: Work) -> None:
        made = goals_in(work.draft.steps[len(draft.steps) :])[:1] if times else []
        place = made[0] if made else formula(work, occurrence(once), True)
        rules.add_rule(
            work, Rule(AtMost(place, most or 0), beam.context.quote(frame.term), len(work.draft.steps))
        )

    return (
        beam.each(drafts, limit)
        if most is not None and once.kind == "move" and once.has("to", "via")
        else drafts
        if times is not None
        else _refuse(beam, frame)
    )


def _refuse(beam: Beam, frame: Frame) -> list[Draft]:
    raise Unplaced(frame.term)


def _lap(beam: Beam, before: Draft, drafts: list[Draft], once: Frame, lap: int) -> list[Draft]:
    """To visit a place again, the robot must first leave it."""

    def leave(work: Work) -> None:
        added = work.draft.steps[len(before.steps) :]
        if len(added) == 2 * lap - 1 and isinstance(added[0], Reach) and once.kind == "move":
            work.add(Reach(negate(added[0].goal), "leave"))
        if len(added) > limits.SUBGOALS * 40:
            check_size(len(added))

    drafts = beam.each([d._replace(clauses=before.clauses) for d in drafts], leave) if lap else drafts
    return beam.extend(drafts, once.term)[:3]


def patrol(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    after = beam.extend([draft], frame.without("forever").plus("ordered").term)[0]
    if after.refusal:
        return [after]
    stops = [
        step
        for part in after.steps[len(draft.steps) :]
        for step in getattr(in_order([part]), "parts", [part])
    ]
    if not stops or not all(isinstance(stop, Reach) for stop in stops):
        raise Refusal(
            "not_understood",
            f"I can only patrol places, so I cannot {beam.context.quote(frame.term)}.",
            "unplaced",
        )
    places = goals_in(stops)
    lap = stops if len(stops) > 1 else [*stops, Reach(negate(places[0]), "leave")]
    body = in_order([*lap * beam.context.laps, stops[0]])
    check_size(subgoals(body))
    work = Work(beam.context, rewound(draft, after, Patrol(body, tuple(places))))
    work.note(f"I go round {'once' if beam.context.laps == 1 else f'{beam.context.laps} times'}")
    return [work.draft]


def strictly(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    def in_turn(work: Work) -> None:
        stops = goals_in(work.draft.steps[len(draft.steps) :])
        for earlier, later in pairwise(stops):
            rule = Until(negate(later), earlier, weak=True)
            rules.add_rule(work, Rule(rule, beam.context.quote(frame.term), len(work.draft.steps)))

    return beam.each(beam.extend([draft], frame.without("strictly").term), in_turn)


def _errands(frame: Frame) -> tuple[Frame, list[Term]]:
    """In "keep off the rug while taking it to the sofa", the second half is an order too."""
    errands, roles = [], []
    for role in frame.roles:
        event = role.args[-1]
        if role.head == "during" and Frame.of(event).has("to", "toward", "place"):
            errands.append(event)
        elif role.head == "never" and getattr(event, "sign", "") == "∃":
            inner, more = _errands(Frame.of(event))
            errands += more
            roles.append(App(role.head, (role.args[0], inner.term)))
        else:
            roles.append(role)
    return Frame(tuple(roles)), errands


# Outermost first: the roles that a clause may have, and what deals with them.
WRAPPERS = [
    (("rule",), rule_alone),
    (rules.RULE_ROLES, ruled),
    (("after", "before"), ordered),
    (("during",), during),
    (("atmost", *COUNTS), counted),
    (("forever",), patrol),
    (("strictly",), strictly),
]
