"""Clauses that lean on an earlier one: "then the kitchen", "no, the other one", "any order will do"."""

from __future__ import annotations

from wayword.grounding import permissions, revision
from wayword.grounding.anaphora import phrases_in, resolve
from wayword.grounding.beam import Beam
from wayword.grounding.draft import Draft, Work
from wayword.grounding.frames import HANDLING, Frame, Refusal, Unplaced
from wayword.logic import Term, constants

_POINTING_BACK = {"it", "them", "one", "other", "back"}


def ellipsis(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    if frame.kind not in ("likewise", "same"):
        raise Unplaced(frame.term)
    work, context = Work(beam.context, draft), beam.context
    leans_on_last_turn = (frame.kind == "same" or frame.has("again")) and not draft.clauses
    if leans_on_last_turn and context.said:
        return beam.extend([draft], revision.substituted(work, [context.said], frame)[0])
    if frame.kind == "same" or (leans_on_last_turn and context.last):
        clauses = list(draft.clauses) or revision.frozen(revision.last_command(work))
    else:
        clauses = [c for c in draft.clauses[-1:] if Frame.of(c).kind in (*HANDLING, "move", "rule")]
    if not clauses or (context.atlas.is_halls and frame.kind == "likewise"):
        return beam.extend([draft], revision.fragment_alone(work, frame))
    again = revision.substituted(work, [_reusable(Frame.of(clause)) for clause in clauses], frame)
    drafts = beam.sequence([work.draft], again, False)
    return [after._replace(clauses=tuple(again)) for after in drafts] if frame.kind == "same" else drafts


def _reusable(clause: Frame) -> Term:
    """Without what was said of that one occasion."""
    bare = clause.without("after", "before", "pre", "from")
    return (bare if clause.kind == "rule" else bare.without("never", "always", "confined")).term


def correction(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    work = Work(beam.context, draft)
    new = Frame.of(resolve(work, frame.args[0]))
    if frame.has("again"):
        _check_bare_no(work, frame.args[0])
    if new.kind == "turn" and new.has("again"):  # "the other way" is measured from the wrong one
        clauses = [new.term]
    elif draft.before:
        work.draft = revision.withdrawn(draft)
        clauses = (
            revision.substituted(work, draft.clauses[-1:], new) if new.kind == "likewise" else [new.term]
        )
    else:
        clauses = _for_last_turn(work, new)
    return beam.sequence([work.draft], clauses)


def _check_bare_no(work: Work, order: Term) -> None:
    """With nothing to correct, "no go there" forbids. Otherwise it must point back to be a correction."""
    revision.last_command(work)
    if _POINTING_BACK.isdisjoint(constants(order)):
        said = work.context.quote(order)
        raise Refusal("ambiguous", f'Do you mean "no, {said}" or "do not {said}"?', "ambiguous")


def _for_last_turn(work: Work, new: Frame) -> list[Term]:
    """A phrase replaces one in the last turn, whose rule is lifted, or whose things are put back."""
    context = work.context
    if new.kind != "likewise":
        kinds = [Frame.of(clause).kind for clause in context.last.clauses] if context.last else []
        return [(revision.turn_from_the_start(work, new) if kinds == ["turn"] == [new.kind] else new).term]
    if context.said:
        if context.just_ordered:
            permissions.lift_the_last(work)
        return revision.substituted(work, [context.said], new)
    old = revision.frozen(command := revision.last_command(work))
    clauses = revision.substituted(work, old, new)
    if revision.handles(old) and revision.handles(clauses):
        wanted = [
            x for clause in clauses for phrase in phrases_in(clause) for x in work.scene.members(phrase)
        ]
        revision.put_back(work, command, wanted)
    return clauses


def amendment(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """A sentence that only adds to the clause before it."""
    if not draft.before:
        raise Unplaced(frame.term)
    amended = Frame(Frame.of(draft.clauses[-1]).roles + Frame.of(frame.args[0]).roles)
    return beam.extend([revision.withdrawn(draft)], amended.term)
