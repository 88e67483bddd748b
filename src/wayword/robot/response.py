"""From the chosen reading to the reply: answer it, take it as a rule, or plan it and check the plan."""

from __future__ import annotations

from dataclasses import dataclass, field, replace

from wayword import limits
from wayword.grounding.assembly import finished, ltl_of, whole_constraint
from wayword.grounding.draft import Context, Draft
from wayword.grounding.motion import AGREED
from wayword.grounding.scene import Scene
from wayword.parser import Reading
from wayword.planner import Failure, Plan, satisfies, solve
from wayword.planner.constraints import Constraint
from wayword.robot import wording
from wayword.robot.dialogue import Deed, Memory
from wayword.robot.protocols import Agent, Proposal
from wayword.robot.reply import Reply, Status
from wayword.world import State, World, replay

HYPOTHETICAL = {"possible", "how", "how_long"}


@dataclass(frozen=True)
class Planner:
    """The default agent."""

    seconds: float = limits.SEARCH_SECONDS

    def plan(self, world: World, state: State, text: str, constraint: Constraint | None) -> Plan | Failure:
        return Failure(None) if constraint is None else solve(world, state, constraint, self.seconds)


@dataclass
class Response:
    """`memory` ends as it should be if the reply is carried out."""

    context: Context
    draft: Draft
    memory: Memory
    agent: Agent
    past: bool  # whether to speak of the plan as done
    notes: list[str] = field(default_factory=list)

    @property
    def scene(self) -> Scene:
        return Scene(self.context.atlas, self.context.start)

    def complete(self, reply: Reply) -> Reply:
        self.draft = finished(self.context, self.draft)
        draft, acts = self.draft, dict(self.draft.acts)
        self.memory = self.memory.having_heard(self.context, draft)
        self.notes = [*self._parser_notes(), *draft.notes]
        if "lift" in acts:
            self.memory = self.memory.without_orders(draft.lifted)
            self.notes.append(wording.lifted(draft.lifted, self.memory.orders))
        if draft.steps or draft.rules:
            reply = replace(reply, ltl=ltl_of(draft))
        if draft.answers:
            reply = replace(reply, answer=draft.answers[-1].value)
        if acts.keys() & HYPOTHETICAL:
            return self._imagined(reply)
        return self._planned(reply) if draft.steps else self._spoken(reply)

    def _parser_notes(self) -> list[str]:
        readings = [record for record in self.draft.records() if isinstance(record, Reading)][::-1]
        notes = [f'I read "{typed}" as "{word}"' for r in readings for typed, word in r.corrections()]
        guessed = (self.context.quote(r.meaning) for r in readings if isinstance(r, Proposal))
        notes += [f'the neural parser guessed what "{sentence}" means' for sentence in guessed]
        skipped = [
            self.context.text[token.start : token.end] for r in readings for token in r.skipped_tokens()
        ]
        return notes + [f'I skipped the words "{" ".join(skipped)}"'] * bool(skipped)

    def _checked_plan(self, reply: Reply, agent: Agent) -> Reply:
        world, start = self.context.atlas.world, self.context.start
        constraint = whole_constraint(self.context, self.draft, self.memory.orders)
        agent = Planner(self.context.seconds) if type(agent) is Planner else agent
        plan = agent.plan(world, start, self.context.text, constraint)
        reply, exact = replace(reply, constraint=constraint), isinstance(agent, Planner)
        status: Status
        if isinstance(plan, Failure):
            status = "impossible" if exact else "gave_up"
            message = wording.impossible(self.scene, plan) if exact else "The agent found no plan."
        elif (count := max(map(len, self.draft.carrying), default=0)) > 1:
            status = "impossible"
            message = f"I can hold only one thing at a time, not {count}. Tell me where to put them."
        elif not satisfies(world, start, plan.actions, constraint):
            status = "error" if exact else "gave_up"
            message = "The plan failed its check against what you asked, so I have not moved."
        else:
            return replace(reply, plan=plan)
        return replace(reply, status=status, message=message)

    def _imagined(self, reply: Reply) -> Reply:
        """ "Can you reach…" and "how would you…" are planned, and nothing moves."""
        reply = self._checked_plan(reply, self.agent if isinstance(self.agent, Planner) else Planner())
        acts = dict(self.draft.acts)
        if not reply.plan:
            refused = replace(reply, status="answered", message=f"No. {reply.message}", answer=False)
            return refused if reply.status == "impossible" else reply
        message = "Yes. " * ("possible" in acts) + wording.way(self.scene, reply.plan)
        value = True if "possible" in acts else len(reply.plan.actions) if "how_long" in acts else None
        return replace(reply, status="answered", message=message, answer=value)

    def _planned(self, reply: Reply) -> Reply:
        reply = self._checked_plan(reply, self.agent)
        if not (plan := reply.plan):
            return reply
        draft, start, orders = self.draft, self.context.start, self.memory.orders
        trace = replay(self.context.atlas.world, start, plan.actions)
        plan = wording.with_choices_made(self.context.atlas.world, plan, trace)
        self.memory = replace(
            self.memory.having_done(draft, start),
            deed=Deed(plan, trace, [rule.text for rule in (*draft.rules, *orders)]),
            orders=(*orders, *(rule for rule in draft.rules if rule.standing)),
        )
        if lasting := [rule for rule in draft.rules if rule.standing]:
            self.notes.append(wording.ordered(lasting))
        remarks = (answer.text for answer in draft.answers if answer.text != AGREED)
        message = " ".join([wording.done(plan, self.notes, self.past), *remarks])
        return replace(reply, message=message, actions=list(plan.actions), trace=trace)

    def _spoken(self, reply: Reply) -> Reply:
        """A turn that moves nothing. A rule said on its own becomes a standing order."""
        draft, acts = self.draft, dict(self.draft.acts)
        if draft.rules:
            standing = (rule._replace(scope=None, standing=True) for rule in draft.rules)
            self.memory = replace(self.memory, orders=(*self.memory.orders, *standing))
            self.notes.insert(0, wording.ordered(draft.rules))
        notes = wording.sentence("; ".join(dict.fromkeys(self.notes)))
        texts = list(dict.fromkeys(answer.text for answer in draft.answers))
        texts += [wording.HELP] * ("help" in acts) + [wording.orders(self.memory.orders)] * ("orders" in acts)
        if "why" in acts:
            texts.append(wording.reasons(self.scene, self.memory.deed, acts["why"]))
        if len(draft.acts) == len(draft.meanings) and acts.keys() <= {"greet", "yes"} and not draft.rules:
            texts.append("I am ready for your next command.")
        if texts:
            return replace(reply, status="answered", message=" ".join([*texts, notes]).strip())
        opening = (
            "All right, never mind." if "cancel" in acts else "All right." if notes else "I stay as I am."
        )
        return replace(reply, message=f"{opening} {notes}".strip())
