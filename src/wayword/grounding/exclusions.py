"""One thing set apart from a clause's group: "except the red one", "starting with the red one"."""

from __future__ import annotations

from wayword.grounding import compounds
from wayword.grounding.anaphora import phrases_in, points_back
from wayword.grounding.atlas import Entity
from wayword.grounding.beam import SEQUENCES, Beam
from wayword.grounding.draft import Draft, Work
from wayword.grounding.frames import Frame, Refusal, Unplaced, replaced, term
from wayword.grounding.scene import Scene
from wayword.logic import Term

_LEFT_AS_IT_IS = {"open": "is($1, opened)", "close": "is($1, shut)"}


def excepting(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """What is in none of the clause's phrases is avoided instead: "go to the office, not the kitchen"."""
    rest, scene = frame.without("except").term, Work(beam.context, draft).scene
    is_chain = frame.kind in SEQUENCES
    if is_chain and not any(_overlapping(scene, rest, x, groups_only=True) for x in frame.each("except")):
        return compounds.sequence(beam, draft, frame)
    for excluded in frame.each("except"):
        unwanted = scene.members(excluded)
        if not unwanted and not scene.atlas.is_partial:
            message = f"There is no such thing as {beam.context.quote(excluded)} here."
            raise Refusal("impossible", message, "missing")
        phrases = _overlapping(scene, rest, excluded, groups_only=is_chain)
        for phrase in phrases:
            rest = replaced(rest, phrase, term("but($1, $2)", phrase, excluded))
        if unwanted and not phrases:
            is_room = any(x.sort == "room" for x in unwanted)
            avoided = "using($1)" if is_room else _LEFT_AS_IT_IS.get(frame.kind, "using($1)")
            rest = Frame.of(rest).plus("never", term(avoided, excluded)).term
    return beam.extend([draft], rest)


def sparing(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """An exception that can only narrow a group: "…but put the cracked one in the bin"."""
    rest, scene = frame.without("sparing"), Work(beam.context, draft).scene
    for spared in frame.each("sparing"):
        if not _overlapping(scene, frame.without("sparing").term, spared, groups_only=True):
            raise Unplaced(spared)
        rest = rest.plus("except", spared)
    return beam.extend([draft], rest.term)


def foremost(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """The clause for that one, and then for the others."""
    whole, first = frame.without("foremost").term, frame.each("foremost")[0]
    work = Work(beam.context, draft)
    if not (groups := _overlapping(work.scene, whole, first, groups_only=True)):
        raise Unplaced(first)
    others = term("but($1, $2)", groups[0], first)
    return beam.sequence([work.draft], [replaced(whole, groups[0], part) for part in (first, others)])


def _overlapping(scene: Scene, event: Term, excluded: Term, groups_only: bool) -> list[Term]:
    """The event's phrases that take in some of what is excluded."""
    plain = (p for p in (*phrases_in(event), excluded) if scene.is_closed(p) and not points_back(p))
    members = {phrase: scene.members(phrase).keys() for phrase in plain}
    unwanted = members.pop(excluded, set[Entity]())
    return [p for p, named in members.items() if named & unwanted and (len(named) > 1 or not groups_only)]
