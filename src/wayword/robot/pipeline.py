"""One turn: text to readings, readings to a constraint, the constraint to a checked plan."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import reduce
from typing import cast

from wayword import limits
from wayword.grounding.assembly import assemble
from wayword.grounding.atlas import Entity
from wayword.grounding.draft import Command, Context, Draft, Selection
from wayword.grounding.frames import Refusal, term
from wayword.grounding.pragmatics import Pragmatics
from wayword.grounding.reference import everyone
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import describe, listed
from wayword.logic import Span, Term, show, span_of
from wayword.parser import Reading
from wayword.planner import Failure, GaveUp, Plan, satisfies, solve
from wayword.planner.constraints import Constraint, Now, Reach
from wayword.planner.formulas import TRUE
from wayword.planner.ltl import to_ltl
from wayword.robot import wording
from wayword.robot.clarification import Unsettled, answered
from wayword.robot.dialogue import Deed, Memory, Pending
from wayword.robot.language import Language, choose
from wayword.robot.protocols import Agent
from wayword.robot.reply import Reference, Reply, Status
from wayword.world import State, World, replay

_DOUBT = 0.25  # two routes that score this close are a coin toss


@dataclass(frozen=True)
class Planner:
    """The default agent."""

    seconds: float = limits.SEARCH_SECONDS

    def plan(self, world: World, state: State, text: str, constraint: Constraint | None) -> Plan | Failure:
        return Failure(None) if constraint is None else solve(world, state, constraint, self.seconds)


@dataclass(frozen=True)
class Settings:
    guess: bool = False
    laps: int = 1
    pragmatics: Pragmatics = field(default_factory=Pragmatics)
    agent: Agent = field(default_factory=Planner)


@dataclass
class Turn:
    """Working out one reply. `memory` ends as it should be if the reply is carried out."""

    language: Language
    settings: Settings
    state: State
    memory: Memory
    past: bool  # whether to speak of the plan as done

    def reply(self, text: str) -> Reply:
        try:
            pending = self.memory.pending
            if pending and (choice := answered(self.language, self.state, pending.question, text)):
                key = pending.question.phrase, span_of(pending.question.phrase)
                return self._respond(pending.text, {**pending.chosen, key: choice})
            return self._respond(text, {})
        except Refusal as refusal:
            if refusal.feature == "unparsed" and not isinstance(self.settings.agent, Planner):
                return self._unchecked(text, refusal)
            return Reply(cast(Status, refusal.status), refusal.message)
        except Unsettled as still:
            assert pending
            question = pending.question._replace(candidates=still.candidates)
            self.memory = replace(self.memory, pending=replace(pending, question=question))
            return Reply(
                "ambiguous", wording.which(Scene(self.language.atlas, self.state), text, still.candidates)
            )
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
        )

    def _respond(self, text: str, chosen: Mapping[tuple[Term, Span | None], Selection]) -> Reply:
        readings = self.language.read(text, self.settings.guess)
        context = self.context(text, chosen)
        drafts = choose(context, readings)
        if drafts[0].rules and any(isinstance(step, Now) for step in drafts[0].steps):
            # Poses were fixed before the rules were all known, so fix them again.
            drafts = choose(replace(context, orders=(*context.orders, *drafts[0].rules), routes={}), readings)
        draft, scene = drafts[0], Scene(context.atlas, self.state)
        reply = Reply(
            "done",
            "",
            show(reduce(lambda a, b: term("λa.then(a, $1, $2)", a, b), draft.meanings)),
            references=[
                _reference(scene, context.quote(r.phrase), everyone(r.selection), r.listener)
                for r in {r.span: r for r in draft.referents if r.span}.values()
            ],
            readings=[
                show(r.meaning)
                for options in readings
                for r in options[:4]
                if r.meaning not in draft.meanings
            ],
        )
        if draft.refusal:
            return replace(reply, status=cast(Status, draft.refusal.status), message=draft.refusal.message)
        if question := draft.question:
            self.memory = replace(self.memory, pending=Pending(text, question, chosen))
            message = wording.which(scene, context.quote(question.phrase) or "that", question.candidates)
            return replace(
                reply,
                status="ambiguous",
                message=message,
                candidates=[_reference(scene, "", [x]) for x in question.candidates[:20]],
            )
        if not context.guess and (rival := _rival(drafts)):
            return replace(reply, status="ambiguous", message=wording.which_route(draft.steps, rival.steps))
        return self._act(context, drafts, reply)

    def _act(self, context: Context, drafts: Sequence[Draft], reply: Reply) -> Reply:
        draft, world = drafts[0], context.atlas.world
        acts = dict(draft.acts)
        was_pending = self.memory.pending
        memory = self.memory.having_heard(context, draft)
        notes = [*_parser_notes(context, draft), *draft.notes]
        for about in (about for name, about in draft.acts if name == "lift"):
            memory, lifted = memory.without_orders(about)
            notes.append(
                f"I no longer keep to {listed(repr(rule.text) for rule in lifted)}"
                if lifted
                else "no standing order forbade that"
            )
        reply = replace(
            reply, ltl=to_ltl(assemble(draft.steps, draft.rules)) if draft.steps or draft.rules else None
        )
        if not draft.steps and not acts.keys() & {"possible", "how", "how_long"}:
            if draft.rules:
                memory = replace(
                    memory,
                    orders=(
                        *memory.orders,
                        *(rule._replace(scope=None, standing=True) for rule in draft.rules),
                    ),
                )
                notes.insert(
                    0, f"I will keep to {listed(repr(rule.text) for rule in draft.rules)} until you lift it"
                )
            self.memory = memory
            return self._said(context, draft, reply, notes, was_pending is not None)
        constraint = assemble(draft.steps, draft.rules, memory.orders)
        asks = acts.keys() & {"possible", "how", "how_long"}
        plan = (Planner() if asks else self.settings.agent).plan(world, self.state, context.text, constraint)
        reply = replace(reply, constraint=constraint)
        if isinstance(plan, Failure):
            if context.guess and not draft.rules and len(drafts) > 1 and not asks:
                return self._act(context, drafts[1:3], reply)
            reason = wording.impossible(Scene(context.atlas, self.state), plan)
            if not isinstance(self.settings.agent, Planner) and not asks:
                return replace(reply, status="gave_up", message="The agent found no plan.")
            return (
                replace(reply, status="answered", message=f"No. {reason}", answer=False)
                if asks
                else replace(reply, status="impossible", message=reason)
            )
        if not satisfies(world, self.state, plan.actions, constraint):
            status: Status = "error" if isinstance(self.settings.agent, Planner) else "gave_up"
            return replace(
                reply,
                status=status,
                message="The plan failed its check against what you asked, so I have not moved.",
            )
        if asks:
            self.memory = memory
            way = wording.way(Scene(context.atlas, self.state), plan)
            value = True if "possible" in asks else len(plan.actions) if "how_long" in asks else None
            return replace(
                reply,
                status="answered",
                message=f"{'Yes. ' * ('possible' in asks)}{way}",
                answer=value,
                plan=plan,
            )
        if (group := max(map(len, draft.carrying), default=0)) > 1:
            return replace(
                reply,
                status="impossible",
                message=f"I can hold only one thing at a time, not {group}. Tell me where to put them.",
            )
        trace = replay(world, self.state, plan.actions)
        standing = tuple(rule for rule in draft.rules if rule.standing)
        deed = Deed(plan, trace, [rule.text for rule in (*draft.rules, *memory.orders)])
        self.memory = replace(
            memory,
            last=Command(draft.clauses, draft.referents, self.state),
            deed=deed,
            orders=memory.orders + standing,
        )
        message = " ".join([wording.done(plan, notes, self.past), *(answer.text for answer in draft.answers)])
        answer = draft.answers[-1].value if draft.answers else None
        return replace(
            reply, message=message, actions=list(plan.actions), plan=plan, trace=trace, answer=answer
        )

    def _said(
        self, context: Context, draft: Draft, reply: Reply, notes: list[str], was_pending: bool
    ) -> Reply:
        """A turn that moves nothing."""
        acts, deed = dict(draft.acts), self.memory.deed
        texts = [answer.text for answer in draft.answers]
        if "help" in acts:
            texts.append(wording.HELP)
        if "orders" in acts:
            texts.append(wording.orders(self.memory.orders))
        if "why" in acts:
            scene = Scene(context.atlas, self.state)
            texts.append(
                wording.reasons(scene, deed.plan, deed.trace, deed.rules, acts["why"])
                if deed
                else "I have not done anything yet."
            )
        if not texts and not notes and acts.keys() & {"greet", "yes"} and len(acts) == len(draft.meanings):
            texts.append("I am ready for a command.")
        if texts and not draft.rules:
            value = draft.answers[-1].value if draft.answers else None
            return replace(
                reply,
                status="answered",
                message=" ".join([*texts, wording.sentence("; ".join(notes))]).strip(),
                answer=value,
            )
        opening = (
            "All right, never mind."
            if "cancel" in acts
            else "All right."
            if notes
            else "There is nothing to do."
        )
        if not draft.rules and not acts and draft.clauses:
            self.memory = replace(self.memory, last=Command(draft.clauses, draft.referents, self.state))
        return replace(
            reply, message=f"{opening} {wording.sentence('; '.join(dict.fromkeys(notes)))}".strip()
        )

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
    names = [
        x.thing.id if x.sort == "thing" else x.room.name for x in entities if x.sort in ("thing", "room")
    ]
    chances = {describe(scene, x): chance for x, chance in (listener or {}).items()}
    more = [f"{len(entities) - 5} more"] * (len(entities) > 5)
    return Reference(phrase, names, listed([*(describe(scene, x) for x in entities[:5]), *more]), chances)


def _parser_notes(context: Context, draft: Draft) -> list[str]:
    readings = [record for record in draft.records() if isinstance(record, Reading)][::-1]
    notes = [f'I read "{typed}" as "{word}"' for reading in readings for typed, word in reading.corrections()]
    skipped = [
        context.text[token.start : token.end] for reading in readings for token in reading.skipped_tokens()
    ]
    return notes + [f'I skipped the words "{" ".join(skipped)}"'] * bool(skipped)
