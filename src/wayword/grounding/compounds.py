"""Clauses made of clauses: sequences, choices, and a topic with what is said of it."""

from __future__ import annotations

from wayword.grounding.assembly import assemble
from wayword.grounding.beam import Beam, rewound
from wayword.grounding.draft import Draft, Rule
from wayword.grounding.frames import Frame, Unplaced
from wayword.logic import Term, constants
from wayword.planner.constraints import Choice, any_order


def sequence(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    first, second = frame.args
    if frame.has("anyorder") and frame.kind == "also":
        drafts = beam.interpret(beam, draft, frame.without("anyorder"))
        return [d if d.refusal else rewound(draft, d, any_order(d.steps[len(draft.steps) :])) for d in drafts]
    # Anything else that is said of a sequence belongs to its last clause.
    last = Frame(Frame.of(second).roles + frame.roles[1:])
    return beam.sequence([draft], [first, last.term], frame.kind == "then")


def choice(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """An option that is impossible is left out, but one that is not understood refuses them all."""
    frame.allow(())
    if any(Frame.of(event).kind == "rule" for event in frame.args) and not beam.context.guess:
        raise Unplaced(frame.term)
    options = [beam.extend([draft], event)[0] for event in frame.args]
    if not (live := [option for option in options if not option.refusal]):
        return options[:1]
    if unclear := [x for x in options if x.refusal and x.refusal.status == "not_understood"]:
        return unclear[:1]
    step = Choice(tuple(assemble(x.steps[len(draft.steps) :], _added(draft, x)) for x in live))
    question = next((option.question for option in live if option.question), None)
    referents = tuple(referent for option in live for referent in option.referents)
    merged = rewound(draft, live[0], step)
    return [merged._replace(rules=draft.rules, carrying=(), question=question, referents=referents)]


def _added(before: Draft, after: Draft) -> list[Rule]:
    rules = after.rules[len(before.rules) :]
    return [rule._replace(scope=None, avoids=None) for rule in rules if not rule.implied]


def topic(beam: Beam, draft: Draft, frame: Frame) -> list[Draft]:
    """ "The red mug, put it on the table": a phrase up front must be taken up again."""
    phrase, rest = frame.args
    drafts = beam.extend([draft._replace(mentions=(phrase, *draft.mentions))], rest)
    if not drafts[0].refusal and "one" not in constants(rest) and not _takes_up(drafts[0], phrase):
        raise Unplaced(phrase)
    return drafts


def _takes_up(draft: Draft, phrase: Term) -> bool:
    """Whether a pronoun has stood for the phrase: its words are then among those of some referent."""
    words = {word.span for word in constants(phrase)} - {None}
    return any(word.span in words for referent in draft.referents for word in constants(referent.phrase))
