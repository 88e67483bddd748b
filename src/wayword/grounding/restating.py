"""Many wordings come to one rule. Each is restated here as the one that `rules` and `timing` know."""

from __future__ import annotations

from wayword.grounding.draft import Work
from wayword.grounding.frames import Frame, Unplaced, replaced, subterms, term
from wayword.grounding.guessing import loosely
from wayword.grounding.happenings import are_rooms, as_event, is_visit
from wayword.grounding.permissions import lift
from wayword.grounding.reference import is_portable
from wayword.grounding.scene import TRUE_ENOUGH
from wayword.logic import App, Bind, Const, Term, call, constants, span_of
from wayword.logic.terms import AND, NOT, SOME

_PLACING = (
    *("after", "before", "until", "provided", "strictly", "no_sooner"),
    *("only", "immediately", "later", "earlier"),
)
_BOUNDS = ("times", "exactly", "atmost", "lessthan")
_SEEN = term("λx.seen(x)")
_WHEN = ("later", "earlier", "immediately")
_OPPOSITES = {"lessthan": "atleast", "atmost": "morethan", "otherthan": "exactly"}


def restated(work: Work, frame: Frame) -> Frame:
    said, frame = frame, _keeping(work, frame).without("lasting")
    for step in _STEPS:
        frame = step(work, frame)
    if frame.kind == "rule" and said.has("lasting"):
        frame = frame.plus("lasting")
    if len(frame.each("provided")) > 1:  # more likely, one of them belongs to the clause before
        work.score("loose_fit")
    if frame.kind == "rule":  # the words stay with the rule, so that it can be quoted
        words = span_of(call(AND, *(role.head for role in said.roles)))
        frame = Frame((App(Const("rule").at(words), frame.roles[0].args), *frame.roles[1:]))
    return frame.without("duty", "immediately", "later")


def _keeping(work: Work, frame: Frame) -> Frame:
    """ "Keep the book on the sofa" is a rule if it is there, and otherwise an order to put it there."""
    if frame.kind != "put" or not frame.has("lasting"):
        return frame
    thing, place = frame.args[0], frame.each("to")[0]
    if work.scene.truth(term("on($1, $2)", thing, place)) < TRUE_ENOUGH:
        return frame
    kept = "never(a, is($1, held) ∧ ¬at(you, $2))" if are_rooms(work, place) else "never(a, is($1, held))"
    return Frame(_rule(kept, thing, place).roles + frame.without("put", "to").roles)


def _setting_last(work: Work, frame: Frame) -> Frame:
    """A rule's "when…" or "if…" may come first, and is then one of its conditions."""
    if frame.kind == "if" and _is_own_doing(frame.args[0]) and not work.atlas.is_halls:
        then, otherwise = map(Frame.of, frame.args[1:])
        if then.has("never") and then.kind == "rule" and otherwise.kind == "skip":
            return Frame(then.roles + frame.roles[1:]).plus("provided", frame.args[0])
    if not frame.has("rule", "allow", "duty"):
        return frame
    return Frame(tuple(sorted(frame.roles, key=lambda role: role.head == "pre")))


def _is_own_doing(case: Term) -> bool:
    return not {"you", "held", "move", "take", "put", "open", "close"}.isdisjoint(constants(case))


def _rule(text: str, *parts: Term) -> Frame:
    return Frame.of(term(f"λa.rule(a) ∧ {text}", *parts))


def _never(event: Frame) -> Frame:
    return _rule("never(a, ∃b.$1(b))", event.term)


def _happens(event: Term) -> Term:
    return term("∃b.$1(b)", event) if as_event(event) else event


def _only_event(frame: Frame, name: str) -> Frame | None:
    """The one event that a frame forbids or allows, with all that is said of either."""
    said = frame.each(name)
    event = as_event(said[0]) if len(said) == 1 else None
    return event and Frame(event.roles + frame.without("rule", name).roles)


def _ways_only(work: Work, frame: Frame) -> Frame:
    """One may "take" a hall or "leave" a room, but "take the mug" and "leave the mug" are no journeys."""
    for event in map(as_event, subterms(frame.term)) if not work.atlas.is_halls else ():
        for phrase in event.each("along", "out") if event and event.kind == "move" else ():
            named = work.scene_for(phrase).members(phrase)
            if named and all(map(is_portable, named)):
                raise Unplaced(phrase)
    return frame


def _seeing(work: Work, frame: Frame) -> Frame:
    """In a rule, to see a room is to visit it."""
    said = frame.term
    for part in subterms(said) if frame.has("rule", "allow", "duty") else ():
        if (
            isinstance(part, App)
            and part.head == "is"
            and part.args[1] == _SEEN
            and are_rooms(work, part.args[0])
        ):
            said = replaced(said, part, term("at(you, $1)", part.args[0]))
    return Frame.of(said)


def _habit(work: Work, frame: Frame) -> Frame:
    """ "Always visit…" is a patrol; "always visit it after…" is owed each time."""
    event = _only_event(frame, "always") if frame.kind == "rule" else None
    if event and event.kind == "close":
        doors = event.args[0]
        each = Bind(Const(SOME), doors.body) if isinstance(doors, Bind) else doors
        return _rule("whenever(a, is($1, opened), λb.close(b, $1))", each)
    if event and (
        event.kind == "put" or (event.has("back") and not event.has("to")) or "me" in event.each("to")
    ):
        raise Unplaced(frame.term)  # "always put it back" is owed after each job, which no rule can say
    if event and event.kind == "move" and event.has("forever"):
        return event
    if event and event.kind == "move" and event.has("to"):
        return event.without("standing").plus("duty" if event.has("after", "before") else "forever")
    if event and event.kind == "move" and event.has("via", "along"):
        raise Unplaced(frame.term)
    if frame.kind == "move" and frame.has("standing") and not frame.has("after", "before", "pre", "never"):
        return frame.without("standing").plus("forever") if frame.has("duty", "later") else frame
    return frame


def _permission(work: Work, frame: Frame) -> Frame:
    """ "You may, twice" and "you may, after…" forbid the rest."""
    if frame.kind == "allow" and not work.context.orders and Frame.of(frame.args[0]).kind in ("put", "bring"):
        offer = Frame.of(frame.args[0])  # with nothing to lift, "you can put it down now" is an order
        if len(frame.roles) == 1 and not offer.has(*_BOUNDS, *_PLACING):
            return offer
    event = _only_event(frame, "allow") if frame.kind == "allow" else None
    if not event or not event.has(*_BOUNDS, "after", "before", "until", "provided", "only", "pre"):
        return frame
    bare = event.without(*_BOUNDS, *_PLACING, "pre", "standing", "again", "atleast")
    rule = _never(bare)
    if (most := event.number(*_BOUNDS)) is not None:
        rule = rule.plus("morethan", Const(most - event.has("lessthan")))
    for earlier in event.each("after", "pre"):
        rule = rule.plus("only_right_after" if event.has("immediately") else "until", _happens(earlier))
    for later in event.each("before", "until"):
        rule = rule.plus("after", later)
    for case in event.each("provided"):
        rule = rule.plus("provided", call(NOT, case))
    if rule == _never(bare):
        if bare.kind != "move" or not bare.has("to", "via"):
            raise Unplaced(frame.term)
        rule = _rule("confined(a, $1)", bare.each("to", "via")[0])
    if work.context.orders:  # it takes the place of an outright ban
        lift(work, bare.term)
    return rule


def _duty(work: Work, frame: Frame) -> Frame:
    """ "After the kitchen you must visit the office" sends the robot to neither."""
    owed = frame.has("duty") or (frame.has("later", "standing") and frame.has("after", "pre"))
    if frame.kind != "move" or not owed or not is_visit(work, frame.term):
        return frame
    previous = Frame.of(work.draft.clauses[-1]) if work.draft.clauses else None
    if frame.has("later") and not frame.has("after", "pre") and previous and previous.kind == "allow":
        frame = frame.plus("after", previous.args[0])
    others = list(dict.fromkeys(frame.each("after", "pre", "before")))
    if len(others) != 1 or not is_visit(work, others[0]) or (work.draft.steps and not frame.has("before")):
        return frame
    visit, other = frame.without("pre", "duty", "standing", *_PLACING), _happens(others[0])
    if frame.has("before") and frame.has("immediately"):
        return _rule("never(a, $1) ∧ only_right_after(a, ∃b.$2(b))", other, visit.term)
    if frame.has("before"):
        return _rule("never(a, $1) ∧ until(a, ∃b.$2(b))", other, visit.term)
    if frame.has("strictly"):
        return _never(visit).plus("until", other)
    rule = _rule(
        "whenever(a, $1, $2)", other, (visit.plus("immediately") if frame.has("immediately") else visit).term
    )
    return rule.plus("conversely") if frame.has("only") else rule


def _guarded(work: Work, frame: Frame) -> Frame:
    """A prohibition under "when" or "if" moves nothing. What is not the robot's doing is tested now."""
    if frame.kind != "rule" or work.atlas.is_halls:
        return frame
    for role in [role for role in frame.roles if role.head == "whenever"]:
        if (response := Frame.of(role.args[2])).kind == "rule":
            frame = Frame(response.roles + frame.without("rule", "whenever").roles).plus(
                "provided", role.args[1]
            )
        else:  # "…go to the office next" is said of the response
            own = tuple(r for r in frame.roles if r.head in (*_WHEN, "atleast"))
            reaction = App(role.head, (*role.args[:2], Frame(response.roles + own).term))
            frame = Frame(tuple(reaction if r == role else r for r in frame.roles if r not in own))
    for case in frame.each("pre"):
        frame = frame.without("pre").plus("provided", case)
    for case in frame.each("provided"):
        if not _is_own_doing(case):
            return Frame.of(term("λa.if(a, $1, $2, λb.skip(b))", case, frame.without("provided").term))
        if is_visit(work, case) and not (_forbids_rooms(work, frame) or frame.has("later")):
            return frame.without("provided")  # "if you go there, keep off the rug" covers the way there too
    return frame


def _forbids_rooms(work: Work, frame: Frame) -> bool:
    def in_rooms(said: Term) -> bool:
        event = as_event(said)
        phrases = event.each("to", "via", "out") if event else said.args[-1:] if isinstance(said, App) else ()
        return bool(phrases) and all(are_rooms(work, phrase) for phrase in phrases)

    return all(map(in_rooms, frame.each("never")))


def _coming_back(work: Work, frame: Frame) -> Frame:
    """ "After your second visit to the kitchen, do not come back" speaks of the kitchen."""
    visits = [as_event(said) for said in frame.each("after", "pre", "provided")]
    if frame.kind != "rule" or not frame.has("once_each") or len(visits) != 1 or not visits[0]:
        return frame
    places = visits[0].each("to", "out")
    if not places:
        raise Unplaced(frame.term)
    return _rule("never(a, at(you, $1)) ∧ after(a, $2)", places[0], visits[0].term)


def _double_negative(work: Work, frame: Frame) -> Frame:
    """Never to go there less than twice is to go there."""
    event = _only_event(frame, "never") if frame.kind == "rule" else None
    if not event or not event.has(*_OPPOSITES):
        return frame
    return Frame(tuple(App(Const(_OPPOSITES.get(str(r.head), "")) or r.head, r.args) for r in event.roles))


def _not_without(work: Work, frame: Frame) -> Frame:
    """ "Not the kitchen without the office right after" is a reaction."""
    event = _only_event(frame, "never") if frame.kind == "rule" else None
    other = event and _only_event(Frame(tuple(r for r in event.roles if r.head == "never")), "never")
    if not event or not other:
        return frame
    other = Frame(other.roles + tuple(r for r in event.roles if r.head in _WHEN))
    event = event.without("never", *_WHEN)
    if other.has("later"):
        return _rule("whenever(a, ∃b.$1(b), $2)", event.term, other.term)
    if other.has("earlier") and other.has("immediately"):
        return _never(event).plus("only_right_after", _happens(other.without(*_PLACING).term))
    return (
        _never(event).plus("until", _happens(other.without("earlier").term))
        if other.has("earlier")
        else frame
    )


def _looking_back(work: Work, frame: Frame) -> Frame:
    """ "After that", "before" and "at any other time" lean on the clause before."""
    if frame.kind != "rule":
        return frame
    if (event := _only_event(frame, "never")) and event.has(*_WHEN):
        own = [role for role in event.roles if role.head in _WHEN]
        frame = Frame((*_never(event.without(*_WHEN)).roles, *own))
    for case in frame.each("provided") if frame.has("immediately") else ():
        if isinstance(case, App) and case.head == NOT:  # "if you skip the kitchen, not the office next"
            return frame.without("provided", *_WHEN).plus("only_right_after", case.args[0])
    if not frame.has("later", "earlier", "elsewhen"):
        return frame
    previous = Frame.of(work.draft.clauses[-1]) if work.draft.clauses else None
    if frame.has("elsewhen"):
        return _elsewhen(frame, previous)
    if {"after", "provided", "whenever", "until", "before"} & set(constants(frame.term)):
        return frame.without("earlier")
    if not previous or not (moment := _moment(previous, frame.has("earlier"))):
        return frame.without("earlier").plus("standing") if frame.has("later") or not previous else frame
    return frame.without("earlier").plus("until" if frame.has("earlier") else "after", moment)


def _moment(clause: Frame, earlier: bool) -> Term | None:
    """What "that" is in "after that", or in "before that"."""
    if clause.kind == "allow":
        return clause.args[0]
    marks = clause.each("after") if earlier or clause.kind == "rule" else []
    if marks or clause.kind == "rule":
        return next(iter(marks or clause.each("until", "before")), None)
    return clause.without(*_PLACING, "never", "always").term


def _elsewhen(frame: Frame, previous: Frame | None) -> Frame:
    for role in previous.roles if previous else ():
        if role.head == "whenever":
            name = "only_right_after" if Frame.of(role.args[2]).has("immediately") else "until"
            return frame.without("elsewhen").plus(name, role.args[1])
    raise Unplaced(frame.term)


_STEPS = (
    *(_setting_last, _ways_only, loosely, _seeing, _habit, _permission, _duty, _guarded),
    *(_coming_back, _double_negative, _not_without, _looking_back),
)
