"""One turn: text to readings, readings to a constraint, the constraint to a checked plan."""

from __future__ import annotations

import time
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import cast

from wayword import limits
from wayword.grounding.assembly import assemble
from wayword.grounding.atlas import Entity
from wayword.grounding.draft import Command, Context, Draft, Selection
from wayword.grounding.frames import Frame, NoDestination, Refusal, Unplaced, term
from wayword.grounding.pragmatics import Pragmatics
from wayword.grounding.reference import everyone
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import describe, listed
from wayword.logic import Span, Term, constants, show, span_of
from wayword.logic.terms import wording_of
from wayword.parser import Reading
from wayword.planner import Failure, GaveUp, satisfies
from wayword.planner.constraints import Now, Reach
from wayword.planner.formulas import TRUE
from wayword.robot import caution, suggestion, wording
from wayword.robot.clarification import Unsettled, answered
from wayword.robot.dialogue import Memory, Pending
from wayword.robot.language import Language, choose
from wayword.robot.protocols import Agent, Reader
from wayword.robot.reply import Reference, Reply, Status
from wayword.robot.response import Planner, Response
from wayword.robot.teaching import taught
from wayword.robot.teaching_lessons import with_lessons
from wayword.world import State, replay

_MENDING = {"correct", "repeat"}  # said of the turn before, even if that was refused
_LEANING = {*_MENDING, "same", "again"}
_DOUBT = 0.85  # two routes that score this close are a coin toss


@dataclass(frozen=True)
class Settings:
    guess: bool = False
    laps: int = 1
    pragmatics: Pragmatics = field(default_factory=Pragmatics)
    agent: Agent = field(default_factory=Planner)
    reader: Reader | None = None  # for sentences that the grammar refuses


@dataclass
class Turn:
    """Working out one reply. `memory` ends as it should be if the reply is carried out."""

    language: Language
    settings: Settings
    state: State
    memory: Memory
    past: bool  # whether to speak of the plan as done
    draft: Draft | None = None  # the reading that was chosen, which an exploring robot reads

    def reply(self, text: str) -> Reply:
        before, reply = self.memory, self._reply(text)
        settled = {name for reference in reply.references for name in reference.names}
        unsettled = tuple(x for x in before.wary_of if x.label not in settled)
        confirmed = before.suggested and suggestion.is_yes(self.language.parser, text)
        doubtful = unsettled if confirmed else before.wary_of  # a yes settles what the suggestion named
        if reply.actions and (met := caution.first_met(self.language, doubtful, reply.trace)):
            self.memory = replace(before, wary_of=(), suggested=text)
            named = describe(Scene(self.language.atlas, self.state), met)
            message = (
                f"I did not understand what you said about {named}, and this involves it. Shall I go on?"
            )
            return Reply("ambiguous", message, reply.meaning)
        if (reply.status == "not_understood" or self.memory.suggested) and not self.settings.guess:
            wary_of = (*caution.perhaps_forbidden(self.language, text), *before.wary_of[:100])
            self.memory = replace(self.memory, wary_of=wary_of)
        elif reply.status == "done":
            self.memory = replace(self.memory, wary_of=unsettled)
        return reply

    def _reply(self, text: str) -> Reply:
        try:
            self.language = with_lessons(self.language, self.memory.lessons)
            suggested, self.memory = self.memory.suggested, replace(self.memory, suggested=None)
            if suggested and suggestion.is_yes(self.language.parser, text):
                return self._respond(suggested, {})
            pending = self.memory.pending
            if pending and (choice := answered(self.language, self.state, pending.question, text)):
                key = pending.question.phrase, span_of(pending.question.phrase)
                return self._respond(pending.text, {**pending.chosen, key: choice})
            unfinished = self.memory.unfinished
            if unfinished and len(text) < 200 and self.language.parser.parse_as("destination", text):
                text = f"{unfinished.rstrip(' .!?')} {text}"  # the answer to "where?"
            return self._respond(text, {})
        except Refusal as refusal:
            if refusal.feature == "unparsed" and not isinstance(self.settings.agent, Planner):
                return self._unchecked(text, refusal)
            if refusal.feature == "unparsed" and (offer := self._offer(text, refusal)):
                return offer
            return Reply(cast(Status, refusal.status), refusal.message)
        except Unsettled as still:
            assert pending
            question = pending.question._replace(candidates=still.candidates)
            return self._ask(Reply("ambiguous", ""), replace(pending, question=question))
        except GaveUp:
            return Reply("gave_up", "I gave up: the search reached its time limit. There may still be a way.")

    def context(self, text: str, chosen: Mapping[tuple[Term, Span | None], Selection]) -> Context:
        settings, memory = self.settings, self.memory
        weigh = self.language.weights.__getitem__
        known = memory.orders, memory.mentions, memory.last, memory.origins, chosen
        return Context(
            self.language.atlas,
            text,
            self.state,
            weigh,
            settings.guess,
            settings.laps,
            settings.pragmatics,
            *known,
            said=memory.said,
            deadline=time.monotonic() + getattr(settings.agent, "seconds", limits.SEARCH_SECONDS),
        )

    def _respond(self, text: str, chosen: Mapping[tuple[Term, Span | None], Selection]) -> Reply:
        if lesson := taught(self, text, chosen):
            return lesson
        try:
            readings = self.language.read(text, self.settings.guess)
        except Refusal:
            if not (readings := self.language.read_as_one(text)):
                raise
        if self.settings.guess and self.settings.reader:
            readings = suggestion.widened(self.settings.reader, self.language.parser, text, readings)
        context = self.context(text, chosen)
        drafts = self._drafts(context, readings)
        if _may_be_clipped(drafts[0]) and (joined := self.language.read_as_one(text)):
            others = self._drafts(context, joined)
            drafts, readings = (drafts, readings) if others[0].refusal else (others, joined)
        reply = self._reply_to(context, drafts, readings)
        if reply.status in ("impossible", "ambiguous", "not_understood"):
            # What leans on the turn before cannot become that turn: correcting it would never end.
            meanings = drafts[0].meanings
            leans = any(word in _LEANING for meaning in meanings for word in constants(meaning))
            attempt = self.memory.attempt if leans else Command(meanings, (), self.state)
            unfinished = text if isinstance(drafts[0].refusal, NoDestination) else None
            self.memory = replace(self.memory, attempt=attempt, unfinished=unfinished)
        if isinstance(unplaced := drafts[0].refusal, Unplaced) and not self.settings.guess:
            return self._offer(text, unplaced, unplaced.span) or reply
        return reply

    def _drafts(self, context: Context, readings: Sequence[Sequence[Reading]]) -> list[Draft]:
        if self.memory.attempt and not _MENDING.isdisjoint(constants(readings[0][0].meaning)):
            context = replace(context, last=self.memory.attempt)
        drafts = choose(context, readings)
        if drafts[0].rules and any(isinstance(step, Now) for step in drafts[0].steps):
            # Poses were fixed before the rules were all known, so fix them again.
            return choose(replace(context, orders=(*context.orders, *drafts[0].rules), routes={}), readings)
        return drafts

    def _reply_to(
        self, context: Context, drafts: Sequence[Draft], readings: Sequence[Sequence[Reading]]
    ) -> Reply:
        draft, scene = drafts[0], Scene(context.atlas, self.state)
        self.draft = draft
        referents = {referent.span: referent for referent in draft.referents if referent.span}.values()
        reply = Reply(
            "done",
            "",
            show(reduce(lambda a, b: term("λa.then(a, $1, $2)", a, b), draft.meanings)),
            references=[
                _reference(scene, context.quote(r.phrase), everyone(r.selection), r.listener)
                for r in referents
            ],
            readings=[
                show(r.meaning) for each in readings for r in each[:4] if r.meaning not in draft.meanings
            ],
        )
        if draft.refusal:
            return replace(reply, status=cast(Status, draft.refusal.status), message=draft.refusal.message)
        if draft.question:
            return self._ask(reply, Pending(context.text, draft.question, context.chosen))
        if not context.guess and context.atlas.is_halls and (rival := _rival(drafts)):
            return replace(reply, status="ambiguous", message=wording.which_route(draft.steps, rival.steps))
        response = Response(context, draft, self.memory, self.settings.agent, self.past)
        reply = response.complete(reply)
        if reply.status == "impossible" and context.guess and not draft.rules and len(drafts) > 1:
            return self._reply_to(context, drafts[1:3], readings)
        self.memory = response.memory if reply.ok else self.memory
        return reply

    def _ask(self, reply: Reply, pending: Pending) -> Reply:
        self.memory = replace(self.memory, pending=pending)
        scene, (phrase, candidates) = Scene(self.language.atlas, self.state), pending.question
        said = wording_of(phrase, pending.text) or "that"
        offered = [_reference(scene, "", [candidate]) for candidate in candidates[:20]]
        return replace(
            reply, status="ambiguous", message=wording.which(scene, said, candidates), candidates=offered
        )

    def _offer(self, text: str, refusal: Refusal, fault: Span | None = None) -> Reply | None:
        """Ask about the reader's likeliest rewording that the robot could act on."""
        reader, plain = self.settings.reader, replace(self.settings, reader=None)
        for words in suggestion.rewordings(reader, self.language.parser, text, fault) if reader else ():
            trial = replace(self, settings=plain).reply(words)
            if trial.ok or trial.candidates:
                self.memory = replace(self.memory, suggested=words)
                return Reply("ambiguous", suggestion.question(refusal.message, words), trial.meaning)
        return None

    def _unchecked(self, text: str, refusal: Refusal) -> Reply:
        """An agent that reads for itself may try what the grammar refuses; only standing orders bind it."""
        world = self.language.atlas.world
        plan = self.settings.agent.plan(world, self.state, text, None)
        if isinstance(plan, Failure) or not satisfies(
            world, self.state, plan.actions, assemble([Reach(TRUE)], (), self.memory.orders)
        ):
            return Reply("not_understood", refusal.message)
        message = f"The agent chose {wording.count(plan.actions)}, unchecked: the grammar refuses this."
        return Reply(
            "done",
            message,
            actions=list(plan.actions),
            plan=plan,
            trace=replay(world, self.state, plan.actions),
        )


def _may_be_clipped(draft: Draft) -> bool:
    """Whether its sentences make no sense apart, or a phrase follows a correction that it may spell out."""
    if draft.refusal:
        return draft.refusal.status == "not_understood"
    return [Frame.of(meaning).kind for meaning in draft.meanings[:2]] == ["correct", "likewise"]


def _rival(drafts: Sequence[Draft]) -> Draft | None:
    best = drafts[0]
    if not best.pinned or best.planned < len(best.steps) or best.answers or best.acts:
        return None
    return next(
        (d for d in drafts[1:] if d.pinned and d.state != best.state and d.score > best.score - _DOUBT), None
    )


def _reference(
    scene: Scene, phrase: str, entities: Sequence[Entity], listener: Mapping[Entity, float] | None = None
) -> Reference:
    names = [x.label for x in entities if x.sort in ("thing", "room")]
    chances = {describe(scene, x): chance for x, chance in (listener or {}).items()}
    more = [f"{len(entities) - 5} more"] * (len(entities) > 5)
    return Reference(phrase, names, listed([*(describe(scene, x) for x in entities[:5]), *more]), chances)
