"""Prohibitions and other rules: what each forbids or demands, and for how long."""

from __future__ import annotations

from collections.abc import Iterator

from wayword import limits
from wayword.grounding.anaphora import phrases_in
from wayword.grounding.atlas import Entity
from wayword.grounding.draft import Rule, Work
from wayword.grounding.frames import Frame, Refusal, Unplaced, occurrence, replaced
from wayword.grounding.goals import confine
from wayword.grounding.happenings import as_event, condition, each_of, is_happening, is_place, visits_in
from wayword.grounding.reference import everyone, refer
from wayword.grounding.stops import stops_in
from wayword.logic import App, Bind, Const, Term, span_of
from wayword.logic.terms import NOT, SOME
from wayword.planner.facts import Holding, In, IsOpen, On, Within
from wayword.planner.formulas import (
    TRUE,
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

RULE_ROLES = ("never", "always", "confined", "whenever", "once_each", "no_return")
MODIFIERS = (
    *("until", "before", "after", "while", "during", "provided", "only_right_after", "conversely"),
    *("times", "atleast", "morethan", "again", "standing", "forever", "strictly", "no_sooner", "enroute"),
    "lasting",
)


def add_rule(work: Work, *rules: Rule) -> None:
    work.draft = work.draft._replace(rules=(*work.draft.rules, *rules))


def impose(work: Work, role: App, modifiers: Frame, said: Rule) -> None:
    """One of RULE_ROLES. `modifiers` are the "until" and the like said with it, and `said` is its scope."""
    known = len(work.draft.referents)
    start, end = span_of(modifiers.roles[0].head) or span_of(modifiers.term) or (0, 0)
    role, modifiers = _unpacked(role, modifiers)
    said = said._replace(text=" ".join(work.context.text[start:end].split()))
    if modifiers.has("standing", "forever"):
        said = said._replace(standing=True, scope=None)
    said = said._replace(standing=said.standing or modifiers.has("lasting"))
    if role.head == "confined":
        confine(work, everyone(refer(work, role.args[1])), said)
    elif role.head in ("once_each", "no_return"):
        if modifiers.has("until", "before", "after", "while", "during", "provided"):
            raise Unplaced(modifiers.term)
        if role.head == "once_each" and said.leg is None and not work.draft.steps:
            raise Unplaced(role)  # there are no stops for it to speak of
        rooms = places(work) if role.head == "no_return" else ()
        said = said._replace(scope=None)
        add_rule(
            work, said._replace(sense="once_each"), *(said._replace(formula=AtMost(x, 1)) for x in rooms)
        )
    else:
        made = list((_reaction if role.head == "whenever" else _prohibition)(work, role, modifiers, said))
        named = [x for referent in work.draft.referents[known:] for x in everyone(referent.selection)]
        for rule in made:
            own = [x for x in named if _concerns(rule.formula, x)] if len(made) > 1 else []
            add_rule(work, rule._replace(about=tuple(own or named)))


def _unpacked(role: App, modifiers: Frame) -> tuple[App, Frame]:
    """In "never (enter it twice)", the "twice" is said of the rule."""
    if role.head not in ("never", "always") or not (event := as_event(role.args[1])):
        return role, modifiers
    if event.kind == "move" and event.has("back") and event.has("to"):
        event = event.plus("again")
    lifted = [inner for inner in event.roles[1:] if inner.head in MODIFIERS]
    # "Not without the key" and "not without opening the door" each say what lifts the prohibition.
    lifted += [App(Const("provided"), (role.args[0], App(Const(NOT), (x,)))) for x in event.each("never")]
    bare = event.without("never", *MODIFIERS)
    if bare.has("dir", "len") and not bare.has("to", "via"):
        raise Refusal("not_understood", "I cannot keep a rule about single moves.", "unplaced")
    return App(role.head, (role.args[0], occurrence(bare))), Frame((*modifiers.roles, *lifted))


def _concerns(rule: Formula, entity: Entity) -> bool:
    name = entity.thing.id if entity.sort == "thing" else entity.room.name if entity.sort == "room" else None
    return any(
        name in (getattr(fact, "thing", 0), isinstance(fact, In) and fact.region.name)
        for fact in facts_in(rule)
    )


def _prohibition(work: Work, role: App, modifiers: Frame, said: Rule) -> Iterator[Rule]:
    whiles, triggers, releases = _circumstances(modifiers)
    forbids = role.head == "never"
    bad = condition(work, role.args[1], True) if forbids else negate(condition(work, role.args[1]))
    bad = all_of([bad, *(condition(work, other, True) for other in whiles)])
    ends = [part for release in releases for part in each_of(condition(work, release))]
    begins = [(condition(work, trigger, True), visits_in(trigger)) for trigger in triggers]
    most = _allowance(modifiers)
    if most is not None and (begins or ends):
        raise Unplaced(modifiers.term)
    for part in bad.parts if isinstance(bad, Or) else (bad,):
        if most is not None:
            yield said._replace(formula=AtMost(part, most))
        elif modifiers.has("only_right_after"):
            yield only_right_after(work, part, condition(work, modifiers.each("only_right_after")[0]), said)
        elif begins:
            yield from (_never_after(part, *begin, ends, said, role) for begin in begins)
        elif isinstance(part, Not) and isinstance(part.part, Holding) and forbids and not ends:
            yield said._replace(formula=Until(part, always(part.part), weak=True))  # from when it is held
        elif isinstance(part, Not) and is_place(part.part) and not said.scope:
            yield _confinement(work, part.part, ends, said)
        elif ends and modifiers.has("again") and part in stops_in(work.draft.steps):
            yield from (said._replace(formula=_one_stay_until(part, end)) for end in ends)
        elif ends:
            yield from (not_until(work, part, end, said) for end in ends)
        else:
            yield _kept_from(work, part, said._replace(sense="again" * modifiers.has("again", "standing")))


def _circumstances(modifiers: Frame) -> tuple[list[Term], list[Term], list[Term]]:
    """While what a rule holds, what sets it off, and what ends it."""
    whiles = modifiers.each("while", "during")
    triggers, releases = modifiers.each("after"), modifiers.each("until", "before")
    for case in modifiers.each("provided"):
        true = True
        while isinstance(case, App) and case.head == NOT:
            case, true = case.args[0], not true
        if is_happening(case):
            (triggers if true else releases).append(case)
        else:
            whiles.append(case if true else App(Const(NOT), (case,)))
    return whiles, triggers, releases


def _allowance(modifiers: Frame) -> int | None:
    """How often something may happen that must not happen "twice", or "more than twice"."""
    too_many = modifiers.number("times", "atleast")
    check_count(too_many or modifiers.number("morethan") or 0)
    return max(too_many - 1, 0) if too_many is not None else modifiers.number("morethan")


def check_count(times: int) -> None:
    if times > limits.REPETITIONS:
        message = f"That is over the limit of {limits.REPETITIONS} repetitions."
        raise Refusal("not_understood", message, "limit")


def _never_after(
    bad: Formula, trigger: Formula, visits: int, ends: list[Formula], said: Rule, role: App
) -> Rule:
    check_count(visits)
    if trigger in (bad, negate(bad)) and not ends:  # "once you have been there twice, do not go back"
        return said._replace(formula=AtMost(bad, visits))
    if visits > 1:
        raise Unplaced(role)
    kept = all_of(Until(negate(bad), end, weak=True) for end in ends) if ends else never(bad)
    return said._replace(formula=always(implies(trigger, kept)))


def _one_stay_until(place: Formula, release: Formula) -> Formula:
    gone = Until(negate(place), release, weak=True)
    return Until(negate(place), Until(place, gone, weak=True), weak=True)


def not_until(work: Work, bad: Formula, release: Formula, said: Rule) -> Rule:
    rule = Until(negate(bad), release, weak=True)
    return said._replace(formula=_once_out(work, bad, rule, said), order=(release, bad))


def _kept_from(work: Work, bad: Formula, said: Rule) -> Rule:
    return said._replace(
        formula=_once_out(work, bad, never(bad), said), avoids=bad if is_place(bad) else None
    )


def _once_out(work: Work, bad: Formula, rule: Formula, said: Rule) -> Formula:
    """Already in a forbidden place, the robot may leave it; a door or thing that is so is not its doing."""
    is_layout = isinstance(bad, On | Within) or isinstance(bad.part if isinstance(bad, Not) else bad, IsOpen)
    if not is_place(bad) and not is_layout:
        return rule
    begins_here = said.scope and 0 < said.scope[0] == len(work.draft.steps)
    state = work.scene.state if begins_here else work.context.start
    return Until(bad, rule, weak=True) if holds(bad, work.atlas.world, state) else rule


def _confinement(work: Work, place: Formula, ends: list[Formula], said: Rule) -> Rule:
    """A robot that is not yet in the place where it is to stay must stay once it gets there."""
    rule = all_of(Until(place, end, weak=True) for end in ends) if ends else always(place)
    if holds(place, work.atlas.world, work.context.start):
        return said._replace(formula=rule)
    waiting = Until(negate(place), any_of([all_of([place, rule]), *ends[:1] * (len(ends) == 1)]), weak=True)
    if work.draft.steps:
        return said._replace(formula=waiting)
    work.note("I am not there now, so that holds from when I next am")
    return said._replace(formula=waiting, shown=rule)


def _reaction(work: Work, role: App, modifiers: Frame, said: Rule) -> Iterator[Rule]:
    response = Frame.of(role.args[2])
    for phrase in phrases_in(role.args[1]):  # "whenever you open a door, close it" is a rule for each door
        if isinstance(phrase, Bind) and phrase.sign == SOME and phrase in phrases_in(role.args[2]):
            for x in everyone(refer(work, phrase)):
                each = App(role.head, tuple(replaced(arg, phrase, x) for arg in role.args))
                yield from _reaction(work, each, modifiers, said)
            return
    if work.atlas.is_halls or response.kind not in ("move", "take", "put", "open", "close"):
        raise Unplaced(response.term)
    modifiers.allow([*RULE_ROLES, "standing", "lasting", "forever", "conversely"])
    trigger = condition(work, role.args[1], True)
    wanted = condition(work, response.without("forever", "standing").term)
    if visits_in(role.args[1]) > 1 or visits_in(response.term) > 1:
        raise Unplaced(role)
    if not response.has("immediately"):
        yield said._replace(formula=always(implies(trigger, all_of(map(eventually, each_of(wanted))))))
    else:
        yield said._replace(formula=always(implies(trigger, _next(work, trigger, wanted, said))))
    if modifiers.has("conversely"):
        yield (only_right_after if response.has("immediately") else not_until)(work, wanted, trigger, said)


def only_right_after(work: Work, place: Formula, trigger: Formula, said: Rule) -> Rule:
    """The first place that the robot enters comes right after none, so it needs a rule of its own."""
    rule = always(implies(_next(work, trigger, place, said), trigger))
    return said._replace(formula=all_of([rule, not_until(work, place, trigger, said).formula]), shown=rule)


def _next(work: Work, trigger: Formula, wanted: Formula, said: Rule) -> Formula:
    rooms = places(work)
    if not all(fact in rooms for fact in facts_in(all_of([trigger, wanted]))) or trigger == TRUE:
        message = f'I can keep {said.text!r} only between rooms: "next" is the next room that I enter.'
        raise Refusal("not_understood", message, "unfit")
    return Next(wanted, rooms)


def places(work: Work) -> tuple[Formula, ...]:
    return tuple(In(work.atlas.room_region(room)) for room in work.atlas.rooms)
