"""Prohibitions and other rules: what each forbids or demands, and for how long."""

from __future__ import annotations

from wayword.grounding.atlas import Entity
from wayword.grounding.conditions import formula
from wayword.grounding.draft import Rule, Work
from wayword.grounding.frames import Frame, Refusal, Unplaced, is_event, occurrence
from wayword.grounding.goals import confine
from wayword.grounding.reference import everyone, refer
from wayword.logic import App, Bind, Const, Term, span_of
from wayword.planner.facts import At, In, IsOpen, OnCell
from wayword.planner.formulas import (
    AtMost,
    Formula,
    Next,
    Not,
    Or,
    Until,
    all_of,
    always,
    any_of,
    eventually,
    facts_in,
    holds,
    implies,
    negate,
    never,
)

RULE_ROLES = ("never", "always", "confined", "whenever")
_TIMING = (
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
)


def add_rule(work: Work, rule: Rule) -> None:
    work.draft = work.draft._replace(rules=(*work.draft.rules, rule))


def impose(work: Work, role: App, modifiers: Frame, scope: tuple[int, int] | None) -> None:
    """One of RULE_ROLES. `modifiers` are the "until", "after" and the like that were said with it."""
    known = len(work.draft.referents)
    start, end = span_of(modifiers.term if scope is None else role) or (0, 0)
    text = " ".join(work.context.text[start:end].split())
    if role.head == "confined":
        confine(work, everyone(refer(work, role.args[1])), text)
        return
    rules = (
        [(_reaction(work, role), None)] if role.head == "whenever" else _prohibition(work, role, modifiers)
    )
    about = tuple(x for referent in work.draft.referents[known:] for x in everyone(referent.selection))
    standing = modifiers.has("standing", "forever") or _is_standing(role)
    for rule, avoids in rules:
        own = tuple(x for x in about if avoids is None or len(rules) == 1 or _concerns(avoids, x))
        add_rule(
            work, Rule(rule, text, len(work.draft.steps), None if standing else scope, avoids, standing, own)
        )


def _concerns(place: Formula, entity: Entity) -> bool:
    name = entity.thing.id if entity.sort == "thing" else entity.room.name if entity.sort == "room" else None
    return any(
        name in (getattr(fact, "thing", 0), isinstance(fact, In) and fact.region.name)
        for fact in facts_in(place)
    )


def _is_standing(role: App) -> bool:
    event = role.args[1]
    return isinstance(event, Bind) and is_event(event) and Frame.of(event).has("standing", "forever")


def _prohibition(work: Work, role: App, modifiers: Frame) -> list[tuple[Formula, Formula | None]]:
    condition = role.args[1]
    if isinstance(condition, Bind) and is_event(condition):
        event = Frame.of(condition)
        modifiers = Frame(
            modifiers.roles + tuple(inner for inner in event.roles[1:] if inner.head in _TIMING)
        )
        event = event.without(*_TIMING)
        if event.has("never"):  # "don't enter the office without the key"
            modifiers = Frame(
                modifiers.roles
                + tuple(App(Const("until"), inner.args) for inner in event.roles if inner.head == "never")
            )
            event = event.without("never")
        if event.has("dir", "len") and not event.has("to", "via"):
            raise Refusal(
                "not_understood",
                f"I cannot keep a rule about single moves: {work.context.quote(role)!r}.",
                "unplaced",
            )
        condition = occurrence(event)
    bad = formula(work, condition, True) if role.head == "never" else negate(formula(work, condition))
    whiles = [*modifiers.each("while"), *(occurrence(Frame.of(other)) for other in modifiers.each("during"))]
    bad = all_of([bad, *(formula(work, other, True) for other in whiles)])
    releases = [formula(work, x) for x in modifiers.each("until")]
    releases += [formula(work, occurrence(Frame.of(x))) for x in modifiers.each("before")]
    triggers = [formula(work, occurrence(Frame.of(x)), True) for x in modifiers.each("after")]
    parts = bad.parts if isinstance(bad, Or) else (bad,)
    if (most := modifiers.number("morethan")) is not None:
        return [(AtMost(part, most), None) for part in parts]
    if triggers:
        return [(always(implies(any_of(triggers), never(bad))), None)]
    if releases:
        return [(Until(negate(part), all_of(releases), weak=True), None) for part in parts]
    return [_kept_from(work, part) for part in parts]


def _kept_from(work: Work, bad: Formula) -> tuple[Formula, Formula | None]:
    """Already in a forbidden place, the robot may leave it; a door that is already so is not its doing."""
    is_place = isinstance(bad, In | At | OnCell)
    is_door = isinstance(bad.part if isinstance(bad, Not) else bad, IsOpen)
    if (is_place or is_door) and holds(bad, work.atlas.world, work.context.start):
        return Until(bad, never(bad), weak=True), bad if is_place else None
    return never(bad), bad if is_place else None


def _reaction(work: Work, role: App) -> Formula:
    trigger, response = formula(work, role.args[1], True), Frame.of(role.args[2])
    if response.kind == "rule":
        return always(
            implies(
                trigger,
                all_of(
                    rule
                    for inner in response.roles
                    if inner.head in ("never", "always")
                    for rule, _ in _prohibition(work, inner, response)
                ),
            )
        )
    if response.kind not in ("move", "take", "put", "open", "close"):
        raise Unplaced(response.term)
    wanted = formula(work, occurrence(response.without("immediately", "forever")))
    if response.has("immediately"):
        return always(implies(trigger, Next(wanted, places(work))))
    return always(implies(trigger, eventually(wanted)))


def places(work: Work) -> tuple[Formula, ...]:
    return tuple(In(work.atlas.room_region(room)) for room in work.atlas.rooms)


def about(work: Work, condition: Term) -> tuple[Entity, ...]:
    """What a rule that is being lifted speaks of."""
    known = len(work.draft.referents)
    if isinstance(condition, Bind) and is_event(condition):
        frame = Frame.of(condition).without(*_TIMING)
        if frame.kind == "skip":
            return ()
        roles = [role for role in frame.roles if role.head in ("never", "always")]
        condition = roles[0].args[1] if roles else occurrence(frame)
    formula(work, condition, True)
    return tuple(x for referent in work.draft.referents[known:] for x in everyone(referent.selection))
