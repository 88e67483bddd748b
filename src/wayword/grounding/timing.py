"""What can be said of when: before, after, while, only then, and a rule's stretch of the plan."""

from __future__ import annotations

from collections.abc import Iterable
from itertools import pairwise, product

from wayword import limits
from wayword.grounding import counts, rules
from wayword.grounding.beam import SEQUENCES, Beam
from wayword.grounding.draft import Draft, Link, Rule, Work
from wayword.grounding.frames import HANDLING, Frame, Unplaced, replaced, term
from wayword.grounding.happenings import as_event
from wayword.grounding.reference import is_portable
from wayword.grounding.stops import is_room, stops_in
from wayword.logic import App, Term, span_of
from wayword.planner.formulas import TRUE, Formula

_ENDS = ("to", "toward", "place", "back")  # roles that say where a way leads


def ordered(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    main = frame.without("after", "before", "strictly", "no_sooner").term
    afters, befores = ([_with_verb(beam, draft, main, x) for x in frame.each(r)] for r in ("after", "before"))
    if len(afters) == 1 and Frame.of(afters[0]).has("foremost") and not befores:
        return beam.extend([draft], afters[0])
    return [
        _linked(Work(beam.context, last), frame, draft, len(first.steps), len(second.steps))
        for first in beam.sequence([draft], afters[::-1])  # "c after b after a"
        for second in beam.extend([_parted(first, draft)], main)
        for last in beam.sequence([_parted(second, draft) if befores else second], befores)
    ]


def _with_verb(beam: Beam, draft: Draft, main: Term, event: Term) -> Term:
    """A bare "after the kitchen" is a visit, but in "put it away after the book" the book is put away."""
    other, work = as_event(event), Work(beam.context, draft)
    if not other or Frame.of(main).kind not in HANDLING or [r.head for r in other.roles] != ["move", "to"]:
        return event
    phrase = other.each("to")[0]
    named = work.scene.members(phrase).keys()
    if span_of(phrase) != span_of(event) or not all(map(is_portable, named)):
        return event
    if named & work.scene.members(Frame.of(main).args[0]).keys():
        return Frame.of(main).plus("foremost", phrase).term
    return replaced(main, Frame.of(main).args[0], phrase)


def _parted(draft: Draft, before: Draft) -> Draft:
    return draft._replace(group=len(draft.steps)) if len(draft.steps) > len(before.steps) else draft


def _linked(work: Work, frame: Frame, before: Draft, start: int, end: int) -> Draft:
    """The clause's own steps run from `start` to `end`; those around them are only mentioned."""
    if work.draft.refusal:
        return work.draft
    steps, first = work.draft.steps, len(before.steps)
    earlier, own, later = stops_in(steps[first:start]), stops_in(steps[start:end]), stops_in(steps[end:])
    said = Rule(TRUE, work.context.quote(frame.term), len(steps))
    if any(is_room(stop) and stop in (*earlier, *later) for stop in own):
        work.score("ambiguous")  # "go there after going there" is more likely two clauses
    if frame.has("strictly"):
        _in_turn(work, product(earlier, own), said)
    # "This room before that" and "that once you have been to this" suggest keeping out of that meanwhile.
    hinted = [*product(own, later), *product(earlier, own if frame.has("no_sooner") else ())]
    _in_turn(work, (pair for pair in hinted if all(map(is_room, pair))), said._replace(implied=True))
    link = Link(range(first, start), range(start, end), range(end, len(steps)), before.group < first)
    return work.draft._replace(links=(*work.draft.links, link))


def _in_turn(work: Work, pairs: Iterable[tuple[Formula, Formula]], said: Rule) -> None:
    for earlier, later in dict.fromkeys(pairs):
        if earlier != later:
            rules.add_rule(work, rules.not_until(work, later, earlier, said))


def strictly(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """ "In that strict order" ranks a clause's own stops, and "only then" puts them after the last."""

    def rank(work: Work) -> None:
        own = stops_in(work.draft.steps[len(draft.steps) :])
        said = Rule(TRUE, beam.context.quote(frame.term), len(work.draft.steps))
        if frame.has("ordered") and len(own) > 1:
            _in_turn(work, pairwise(dict.fromkeys(own)), said)
        elif frame.has("ordered"):  # said of a whole chain of clauses
            _in_turn(work, pairwise(dict.fromkeys(stops_in(work.draft.steps))), said)
        else:
            done = stops_in(draft.steps)
            _in_turn(work, product(done[-1:], (stop for stop in own if stop not in done)), said)

    if frame.kind == "rule":
        raise Unplaced(frame.term)
    return beam.each(beam.extend([draft], frame.without("strictly").term), rank)


def during(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """ "On your way to X" comes before X; "while carrying X" and "by going through X" come first."""
    main, other = frame.without("during", "enroute").term, Frame.of(frame.each("during")[0])
    if frame.kind == "stop" and not beam.context.atlas.is_halls:  # "stop walking on the rug" is a rule
        raise Unplaced(frame.term)
    if other.kind == "put" and other.has("somewhere"):
        other = Frame.of(term("λa.take(a, $1)", other.args[0]))
    if other.has("exactly", "atmost"):  # "while visiting each only once"
        return beam.sequence([draft._replace(group=0)], [main, other.term], False)
    # A door is shut once through it; anything else is done before the way ends.
    if not other.has(*_ENDS) and (not other.has("out") or frame.kind == "close" or other.kind != "move"):
        return beam.sequence([draft], [other.term, main], False)
    starts = [term("λa.move(a) ∧ to(a, $1)", place) for place in other.each("from")]
    return beam.sequence([draft], [*starts, main, other.without("from").term], False)


def ruled(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """A clause's rule also covers the clauses joined to it by "and"; set off by a comma, all before it."""
    known, size = Work(beam.context, draft), len(draft.steps)
    said = Rule(TRUE, "", size, (draft.group, size + limits.SUBGOALS), leg=size)
    for role in (role for role in frame.roles if role.head in rules.RULE_ROLES):
        rules.impose(known, role, Frame((role,)), said)
    own = slice(len(draft.rules), len(known.draft.rules))
    drafts = beam.extend(
        [known.draft._replace(mentions=draft.mentions)], frame.without(*rules.RULE_ROLES).term
    )

    def close_scope(work: Work) -> None:
        all_rules, end = list(work.draft.rules), len(work.draft.steps)
        leg = end - 1 if frame.has("after") else size
        all_rules[own] = [
            r._replace(scope=r.scope and (r.scope[0], end), position=end, leg=leg) for r in all_rules[own]
        ]
        if draft.group and _is_set_off(beam.context.text, frame):
            earlier = stops_in(draft.steps)
            wider = [r for r in all_rules[own] if r.scope and r.avoids and r.avoids not in earlier]
            all_rules += [r._replace(scope=(0, draft.group), leg=None, implied=True) for r in wider]
        work.draft = work.draft._replace(rules=tuple(all_rules))

    return beam.each(drafts, close_scope)


def _is_set_off(text: str, frame: Frame) -> bool:
    spans = [span_of(role) for role in frame.roles if role.head in rules.RULE_ROLES]
    return any(span and text[: span[0]].rstrip().endswith(",") for span in spans)


def rule_alone(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    frame, errands = _errands(frame)
    for event in map(as_event, frame.each("never") if beam.context.guess and not draft.steps else ()):
        if event and event.kind == "move" and event.has("via") and event.has("toward"):
            errands.append(event.without("via").term)  # "don't go through the hall towards the office"
    if frame.has("ordered", "anyorder") and not frame.has("never", "always"):
        frame = frame.without("ordered", "anyorder")
    frame.allow([*rules.RULE_ROLES, *rules.MODIFIERS])
    work, size = Work(beam.context, draft), len(draft.steps)
    in_a_chain = bool(errands) or (bool(draft.meanings) and Frame.of(draft.meanings[-1]).kind in SEQUENCES)
    leg = size - 1 if draft.group < size else size if in_a_chain else None
    for role in (role for role in frame.roles if role.head in rules.RULE_ROLES):
        rules.impose(work, role, frame, Rule(TRUE, "", size, leg=leg))
    return beam.sequence([work.draft], errands, False)


def _errands(frame: Frame) -> tuple[Frame, list[Term]]:
    """In "keep off the rug while taking it to the sofa", the second half is an order too."""
    errands, roles = [], []
    for role in frame.roles:
        event = as_event(role.args[-1])
        if event and role.head == "during" and event.has(*_ENDS, "take", "bring"):
            errands.append(event.term)
        elif event and role.head == "never":
            inner, more = _errands(event)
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
    (("strictly",), strictly),
    (("during",), during),
    (counts.COUNTS, counts.counted),
    (("forever",), counts.patrol),
]
