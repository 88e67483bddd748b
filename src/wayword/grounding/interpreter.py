"""Send each event's description to what gives it its meaning."""

from __future__ import annotations

from collections.abc import Callable

from wayword import limits
from wayword.grounding import (
    answers,
    compounds,
    conditionals,
    exclusions,
    follow_ups,
    handling,
    motion,
    permissions,
    revision,
    timing,
)
from wayword.grounding.anaphora import phrases_in, resolve
from wayword.grounding.beam import SEQUENCES, Beam
from wayword.grounding.draft import Context, Draft, Work
from wayword.grounding.frames import Frame, Refusal, Unplaced
from wayword.grounding.restating import restated
from wayword.logic import Term
from wayword.planner.constraints import Do
from wayword.world.rules import WAIT

Handler = Callable[[Beam, Draft, Frame], list[Draft]]

_DIALOGUE = ("greet", "cancel", "relent", "yes", "help", "orders")
_OF_WHOLE_CLAUSES = (*SEQUENCES, "either", "otherwise", "if_so")  # their pronouns wait for their own clause
_NOT_REPEATED = {*SEQUENCES, *answers.QUESTIONS, *_DIALOGUE, "likewise", "same", "repeat", "undo", "skip"}


def interpret(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    if len(draft.steps) > limits.STEPS:
        message = f"That is over the limit of {limits.STEPS:,} dictated moves."
        raise Refusal("not_understood", message, "limit")
    if frame.kind in SEQUENCES and len(frame.roles) == 1:
        return beam.sequence([draft], frame.args, frame.kind == "then")
    if frame.kind == "cancel" and draft.before:
        return [revision.withdrawn(draft)]
    if frame.kind in _LEANING:
        return _LEANING[frame.kind](beam, draft, frame)
    if frame.kind not in _OF_WHOLE_CLAUSES:
        work = Work(beam.context, draft)
        frame, draft = restated(work, Frame.of(resolve(work, frame.term))), work.draft
    if errand := _on_the_way(draft, frame):
        return beam.sequence([revision.withdrawn(draft)], [errand, draft.clauses[-1]])
    wrappers = (handler for names, handler in _WRAPPERS if frame.has(*names))
    drafts = next(wrappers, _KINDS.get(frame.kind, _unplaced))(beam, draft, frame)
    if frame.kind in _NOT_REPEATED:
        return drafts
    return [after._replace(clauses=(*draft.clauses, frame.term), before=draft) for after in drafts]


def _on_the_way(draft: Draft, frame: Frame) -> Term | None:
    """What comes before the last clause: "…and on the way get the key", "…and before you go in, get it"."""
    if not draft.before:
        return None
    if frame.has("enroute") and frame.kind != "rule":
        return frame.without("enroute").term
    if any(revision.restates(event, draft.clauses[-1]) for event in frame.each("before")):
        return frame.without("before").term
    return None


def _unplaced(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    raise Unplaced(frame.term)


def _route(follow: Callable[[Context, Draft, Frame], list[Draft]]) -> Handler:
    return lambda beam, draft, frame: follow(beam.context, draft, frame)


def _single(add: Callable[[Work, Frame], None], bare: bool = False) -> Handler:
    """A clause that can be read only one way. A `bare` one takes no roles."""

    def handle(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
        if bare:
            frame.allow(["again", "standing"])
        add(work := Work(beam.context, draft), frame)
        return [work.draft]

    return handle


def _repeat(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    frame.allow(["again"])
    clauses = draft.clauses or revision.frozen(revision.last_command(Work(beam.context, draft)))
    # A repeat adds nothing to what "again" means, or each one would double the last.
    return [after._replace(clauses=tuple(clauses)) for after in beam.sequence([draft], clauses)]


def _suppose(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    frame.allow(["again", "standing"])
    return beam.extend([draft._replace(acts=(*draft.acts, (frame.kind, ())))], frame.args[0])[:1]


def _take_back(work: Work, frame: Frame) -> None:
    if work.context.just_ordered or frame.kind == "relent":
        permissions.lift_the_last(work)
        return
    work.act(frame.kind)
    if frame.kind == "undo":
        revision.undo(work)


def _why(work: Work, frame: Frame) -> None:
    work.act("why", tuple(x for phrase in phrases_in(frame.args[0]) for x in work.scene.members(phrase)))


# Events that are about another clause, and so come before its pronouns are read.
_LEANING: dict[str, Handler] = {
    "amend": follow_ups.amendment,
    "topic": compounds.topic,
    "correct": follow_ups.correction,
}
# Outermost first: roles that are dealt with before the clause that has them.
_WRAPPERS = [
    (("pre",), conditionals.prepared),
    (("likewise", "same"), follow_ups.ellipsis),
    *timing.WRAPPERS,
    (("sparing",), exclusions.sparing),
    (("except",), exclusions.excepting),
    (("foremost",), exclusions.foremost),
]
_KINDS: dict[str, Handler] = {
    **dict.fromkeys(["move", "arrive"], _route(motion.move)),
    "turn": _route(motion.turn),
    "describe": _route(motion.describe),
    "take": _single(handling.take),
    **dict.fromkeys(["put", "bring"], _single(handling.put)),
    **dict.fromkeys(["open", "close", "lock"], _single(handling.operate)),
    "swap": _single(lambda work, frame: handling.swap(work, frame.args[0]), bare=True),
    "wait": _single(lambda work, _: work.add(Do(WAIT, "wait")), bare=True),
    **dict.fromkeys(["stop", "skip"], _single(lambda *_: None, bare=True)),
    **dict.fromkeys(SEQUENCES, compounds.sequence),
    "either": compounds.choice,
    "if": conditionals.conditional,
    **dict.fromkeys(["otherwise", "if_so"], conditionals.consequent),
    **dict.fromkeys(
        ["allow", "lift"], _single(lambda work, frame: permissions.lift(work, frame.args[0]), bare=True)
    ),
    **dict.fromkeys(answers.QUESTIONS, _single(answers.answer)),
    **dict.fromkeys(["possible", "how", "how_long"], _suppose),
    "why": _single(_why, bare=True),
    "repeat": _repeat,
    **dict.fromkeys(_DIALOGUE, _single(lambda work, frame: work.act(frame.kind), bare=True)),
    **dict.fromkeys(["undo", "cancel", "relent"], _single(_take_back, bare=True)),
}
