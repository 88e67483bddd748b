"""Send each event's description to what gives it its meaning."""

from __future__ import annotations

from wayword import limits
from wayword.grounding import answers, compounds, handling, motion, revision, rules, timing
from wayword.grounding.anaphora import phrases_in, resolve
from wayword.grounding.beam import SEQUENCES, Beam
from wayword.grounding.draft import Draft, Work
from wayword.grounding.frames import HANDLING, Frame, Refusal, Unplaced
from wayword.grounding.restating import restated
from wayword.planner.constraints import Do
from wayword.world.rules import WAIT

_DIALOGUE = ("greet", "cancel", "yes", "help", "orders")
_NOT_REPEATED = {
    *SEQUENCES,
    *answers.QUESTIONS,
    *_DIALOGUE,
    "likewise",
    "same",
    "repeat",
    "undo",
    "skip",
}
_WRAPPERS = [
    (("likewise", "same"), compounds.ellipsis),
    (("pre",), compounds.prepared),
    *timing.WRAPPERS,
    (("except",), compounds.excepting),
]


def interpret(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    if len(draft.steps) > limits.STEPS:
        raise Refusal(
            "not_understood", f"That is over the limit of {limits.STEPS:,} dictated moves.", "limit"
        )
    if frame.kind in SEQUENCES and len(frame.roles) == 1:
        return beam.sequence([draft], frame.args, frame.kind == "then")
    if frame.kind == "cancel" and draft.before:
        return [revision.withdrawn(draft)]
    if frame.kind == "amend":
        return compounds.amendment(beam, draft, frame)
    if frame.kind == "topic":
        return compounds.topic(beam, draft, frame)
    if frame.kind == "correct":
        return compounds.correction(beam, draft, frame)
    if frame.kind not in (*SEQUENCES, "either", "otherwise", "if_so"):
        work = Work(beam.context, draft)
        frame, draft = restated(work, Frame.of(resolve(work, frame.term))), work.draft
    if frame.has("enroute") and frame.kind != "rule" and draft.before:
        # "Go to the desk, and on the way get the key": the errand comes first.
        return beam.sequence([revision.withdrawn(draft)], [frame.without("enroute").term, draft.clauses[-1]])
    if draft.before and any(revision.restates(event, draft.clauses[-1]) for event in frame.each("before")):
        # "Go to the hall, and before you enter it get the key."
        return beam.sequence([revision.withdrawn(draft)], [frame.without("before").term, draft.clauses[-1]])
    if frame.kind == "allow" and not beam.context.orders and Frame.of(frame.args[0]).kind in ("put", "bring"):
        return beam.extend([draft], Frame.of(frame.args[0]).term)  # "you can put it down now"
    if len(frame.each("provided")) > 1:  # more likely, one of them belongs to the clause before
        draft = draft.scored(beam.context, "loose_fit")
    handler = next((handler for names, handler in _WRAPPERS if frame.has(*names)), _plain)
    drafts = handler(beam, draft, frame)
    if frame.kind in _NOT_REPEATED:
        return drafts
    clauses = (*draft.clauses, frame.term)
    return [after._replace(clauses=clauses, before=draft) for after in drafts]


def _plain(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    context, kind = beam.context, frame.kind
    if kind in ("move", "arrive"):
        return motion.move(context, draft, frame)
    if kind == "turn":
        return motion.turn(context, draft, frame)
    if kind == "describe":
        return motion.describe(context, draft, frame)
    if kind in (*SEQUENCES, "either"):
        return compounds.compound(beam, draft, frame)
    if kind in ("if", "otherwise", "if_so"):
        return compounds.conditional(beam, draft, frame)
    if kind == "repeat":
        frame.allow(["again"])
        clauses = draft.clauses or revision.frozen(revision.last_command(Work(context, draft)))
        # A repeat adds nothing to what "again" means, or each one would double the last.
        return [after._replace(clauses=tuple(clauses)) for after in beam.sequence([draft], clauses)]
    work = Work(context, draft)
    if kind in HANDLING:
        {"take": handling.take, "put": handling.put, "bring": handling.put}.get(kind, handling.operate)(
            work, frame
        )
    elif kind in answers.QUESTIONS:
        answers.answer(work, frame)
    else:
        _other(beam, work, frame)
    return [work.draft]


def _other(beam: Beam, work: Work, frame: Frame) -> None:
    frame.allow(["again", "standing"])
    if frame.kind == "wait":
        work.add(Do(WAIT, "wait"))
    elif frame.kind == "swap":
        handling.swap(work, frame.args[0])
    elif frame.kind == "undo":
        revision.undo(work)
    elif frame.kind in ("allow", "lift"):
        work.act("lift", rules.about(work, frame.args[0]))
    elif frame.kind in ("possible", "how", "how_long"):
        work.act(frame.kind)
        work.draft = beam.extend([work.draft], frame.args[0])[0]
    elif frame.kind == "why":
        topic = Frame.of(frame.args[0])
        work.act("why", tuple(x for p in phrases_in(topic.term) for x in work.scene.members(p)))
    elif frame.kind in _DIALOGUE:
        work.act(frame.kind)
    elif frame.kind not in ("stop", "skip"):
        raise Unplaced(frame.term)
