"""The beam: the best few drafts, extended one event at a time."""

from __future__ import annotations

from collections.abc import Callable, Iterable

from wayword.grounding.draft import Context, Draft, Work
from wayword.grounding.frames import Frame, Refusal, Unplaced
from wayword.logic import Term, constants
from wayword.planner.constraints import Constraint

BEAM, MARGIN = 12, 9.0
SEQUENCES = ("then", "also")


def pruned(drafts: Iterable[Draft], width: int = BEAM) -> list[Draft]:
    """The best drafts, one for each place that they could leave the robot in."""
    distinct: dict[object, Draft] = {}
    ranked = sorted(drafts, key=lambda draft: -draft.score)
    for draft in ranked:
        if draft.score < ranked[0].score - MARGIN or len(distinct) == width:
            break
        distinct.setdefault(outcome(draft), draft)
    return list(distinct.values())


def outcome(draft: Draft) -> object:
    settled = draft.pinned and draft.planned == len(draft.steps)
    return draft.refusal or (
        draft.state,
        () if settled else draft.steps,
        tuple(r.formula for r in draft.rules),
        tuple(a.text for a in draft.answers),
        draft.acts,
        draft.lifted,
        draft.question,
    )


class Beam:
    def __init__(self, context: Context, interpret: Callable[[Beam, Draft, Frame], list[Draft]]) -> None:
        self.context, self.interpret = context, interpret
        self.attempts = 0

    def extend(self, drafts: Iterable[Draft], event: Term) -> list[Draft]:
        return pruned(after for draft in drafts for after in self._attempt(draft, event))

    def _attempt(self, draft: Draft, event: Term) -> list[Draft]:
        if draft.refusal:
            return [draft]
        self.attempts += 1
        try:
            return self.interpret(self, draft, Frame.of(event))
        except Refusal as refusal:
            failed = draft.scored(self.context, refusal.feature)
            if isinstance(refusal, Unplaced):
                start, end = refusal.span or (0, len(self.context.text))
                refusal.message = f"I cannot make sense of {self.context.text[start:end]!r} there."
            forbids = any(word in ("never", "always") for word in constants(event))
            if (
                self.context.guess
                and refusal.feature != "limit"
                and not (forbids and refusal.feature != "missing")
            ):
                return [failed._replace(notes=(*draft.notes, f"I skipped {self.context.quote(event)!r}"))]
            return [failed._replace(refusal=refusal)]

    def sequence(self, drafts: list[Draft], events: Iterable[Term], separate: bool = True) -> list[Draft]:
        for index, event in enumerate(events):
            if index and separate:
                drafts = [draft._replace(group=len(draft.steps)) for draft in drafts]
            drafts = self.extend(drafts, event)
        return drafts

    def each(self, drafts: list[Draft], change: Callable[[Work], None]) -> list[Draft]:
        works = [Work(self.context, draft) for draft in drafts]
        for work in works:
            if not work.draft.refusal:
                change(work)
        return [work.draft for work in works]


def rewound(before: Draft, after: Draft, step: Constraint) -> Draft:
    """`after`, with the steps that it added replaced by one. Rules that covered any of them cover it."""
    size = len(before.steps)
    scoped = [
        r._replace(scope=r.scope and (min(r.scope[0], size), size + 1), position=size + 1, leg=size)
        for r in after.rules[len(before.rules) :]
    ]
    return after._replace(
        steps=(*before.steps, step),
        state=before.state,
        planned=before.planned,
        pinned=False,
        rules=(*before.rules, *scoped),
        links=before.links,
    )
