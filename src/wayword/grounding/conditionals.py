"""Clauses that depend on how things are: "if…", "otherwise…" and "when…"."""

from __future__ import annotations

from wayword.grounding import answers, motion, revision
from wayword.grounding.anaphora import phrases_in, subjects_in
from wayword.grounding.assembly import assemble
from wayword.grounding.beam import Beam, pruned
from wayword.grounding.draft import Draft, Work
from wayword.grounding.frames import Frame, Unplaced, replaced, term
from wayword.grounding.reference import as_term, everyone, is_group, refer
from wayword.grounding.scene import TRUE_ENOUGH
from wayword.logic import App, Term, constants, span_of
from wayword.logic.terms import NOT
from wayword.planner import Plan, solve

_OF_THE_ROBOT = {"you", "∃", "move", "take", "lies", "flanks", "seen", "held"}


def conditional(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    work = Work(beam.context, draft)
    if (each := _for_those_that_fit(work, frame)) is not None:
        return beam.extend([work.draft], each)
    true = _is_true(beam, work, frame.args[0])
    branch = Frame.of(_branch(work, frame, true))
    if branch.kind == "skip" and not work.atlas.is_halls:
        work.note("the condition did not call for it")
    drafts = beam.extend([work.draft], Frame(branch.roles + frame.roles[1:]).term)
    return [after._replace(declined=not true) for after in drafts]


def consequent(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """ "If so" and "otherwise", of the condition or question before them."""
    if draft.declined is None:
        raise Unplaced(frame.term)
    return beam.extend([draft], frame.args[0]) if draft.declined == (frame.kind == "otherwise") else [draft]


def prepared(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """ "When you are at the lamp" is brought about; "when the door is open" is only tested."""
    drafts, rest = [draft], frame.without("pre").term
    for condition in frame.each("pre"):
        if _OF_THE_ROBOT.isdisjoint(constants(condition)) and not beam.context.atlas.is_halls:
            return beam.extend([draft], term("λa.if(a, $1, $2, λb.skip(b))", condition, rest))
        drafts = pruned(after for d in drafts for after in motion.prepare(beam.context, d, condition))
    return beam.extend(drafts, rest)


def _branch(work: Work, frame: Frame, true: bool) -> Term:
    condition, then, otherwise = frame.args
    if isinstance(condition, App) and condition.head == "feasible" and Frame.of(then).kind == "repeat":
        then = condition.args[0]  # "if you can get there, do it"
    if not true and Frame.of(otherwise).kind == "likewise":  # "bring me a mug, or else the book"
        return revision.substituted(work, [then], Frame.of(otherwise))[0]
    return then if true else otherwise


def _for_those_that_fit(work: Work, frame: Frame) -> Term | None:
    """In "open the doors if they are shut", each door is tested. None if all or none of them fit."""
    condition, then, otherwise = frame.args
    groups = [p for p in subjects_in(condition) if p in phrases_in(then) and is_group(p)]
    if not groups or Frame.of(otherwise).kind != "skip" or len(frame.roles) > 1 or work.atlas.is_halls:
        return None
    if isinstance(group := groups[0], App) and _is_said_in(group, condition):  # "if all of them are shut"
        return None
    members = everyone(refer(work, group))
    fitting = tuple(x for x in members if work.scene.truth(replaced(condition, group, x)) >= TRUE_ENOUGH)
    return replaced(then, group, as_term((fitting,))) if 0 < len(fitting) < len(members) else None


def _is_said_in(phrase: Term, condition: Term) -> bool:
    """Rather than put there for a pronoun."""
    own, whole = span_of(phrase), span_of(constants(condition)[0])
    return bool(own and whole and whole[0] <= own[0] < whole[1])


def _is_true(beam: Beam, work: Work, condition: Term) -> bool:
    if isinstance(condition, App) and condition.head == NOT:
        return not _is_true(beam, work, condition.args[0])
    if isinstance(condition, App) and condition.head == "feasible":
        return _is_feasible(beam, work, condition.args[0])
    return work.scene.truth(answers.definite(work, condition)) >= TRUE_ENOUGH


def _is_feasible(beam: Beam, work: Work, event: Term) -> bool:
    start = work.scene.state
    tried = beam.extend([work.draft._replace(steps=(), planned=0)], event)[0]
    if tried.refusal:
        raise tried.refusal
    work.draft = work.draft._replace(
        mentions=tried.mentions, referents=tried.referents, question=tried.question
    )
    constraint = assemble(tried.steps, tried.rules, beam.context.orders)
    return isinstance(solve(work.atlas.world, start, constraint, beam.context.seconds / 3, why=False), Plan)
