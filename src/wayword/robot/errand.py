"""One utterance to a robot that knows only what it has seen.

Whenever it sees more, the utterance is read again from where it began, in the world as now known, and what
the robot has done meanwhile is taken off the constraint that results. So "the key" and "the rug" come to
mean those things as soon as they are in sight, and no progress is lost.
"""

from __future__ import annotations

import time
from collections.abc import Callable
from dataclasses import dataclass, replace

from wayword.grounding.assembly import assemble
from wayword.grounding.draft import Draft
from wayword.grounding.reference import everyone
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import listed
from wayword.logic import Term
from wayword.planner import Failure, Plan, solve
from wayword.planner.constraints import NOTHING, Constraint, Reach, walk
from wayword.planner.formulas import TRUE
from wayword.planner.progress import remainder, steps_done
from wayword.robot import wording
from wayword.robot.belief import Belief, Unseen
from wayword.robot.dialogue import Memory
from wayword.robot.execution import Halt, Run, differences
from wayword.robot.exploration import Situation, is_search
from wayword.robot.pipeline import Turn
from wayword.robot.replanning import reported
from wayword.robot.reply import Reply
from wayword.robot.response import HYPOTHETICAL, Planner
from wayword.robot.survey import has_options, needs_survey
from wayword.world import Action, State, World, replay, step


@dataclass(frozen=True)
class Hindsight(Planner):
    """An agent whose plan is what has been done, so that the pipeline checks the whole run and words it."""

    states: tuple[State, ...] = ()
    actions: tuple[Action, ...] = ()

    def plan(self, world: World, state: State, text: str, constraint: Constraint | None) -> Plan | Failure:
        return Plan(self.actions, steps_done(world, self.states, self.actions, constraint or NOTHING))


class Errand:
    """The guide of an exploring robot."""

    def __init__(
        self,
        belief: Belief,
        text: str,
        memory: Memory,
        new_turn: Callable[[State, Memory, Planner], Turn],
        seconds: float,
    ) -> None:
        self.belief, self.text, self.memory, self.seconds = belief, text, memory, seconds
        self.states, self.actions = [belief.state], list[Action]()  # the run, as the robot knew it
        self._new_turn = new_turn
        self._meant: dict[Term, None] = {}  # what "the X" was taken for, which a second X does not unsettle
        began = time.perf_counter()
        self._read()
        if self._is_hypothetical:
            self._read(Planner(seconds))
        self._thinking = time.perf_counter() - began

    def _read(self, agent: Planner | None = None) -> None:
        """Read the utterance from where it began, in the world as it is now known."""
        memory = replace(self.memory, mentions=(*self.memory.mentions, *self._meant))
        agent = agent or Hindsight(self.seconds, tuple(self.states), tuple(self.actions))
        self.turn = self._new_turn(self.states[0], memory, agent)
        self._orders, self._reply = self.turn.memory.orders, self.turn.reply(self.text)
        self.draft = draft = self.turn.draft or Draft(self.states[0])
        self._scene = Scene(self.turn.language.atlas, self.states[0])
        self._constraint = self._reply.constraint
        self._must_see_all = needs_survey(self._scene, draft)
        if self._must_see_all and self._reply.status == "done" and not draft.steps:
            self._constraint = self._roaming()  # an "if" may yet come true
        self._note_referents(draft)

    def _note_referents(self, draft: Draft) -> None:
        """Which phrases still have to be found, and which are settled. What a rule names is not sought."""
        ruled = {x for rule in draft.rules for x in rule.about}
        named = [[x for x in everyone(r.selection) if x not in ruled] for r in draft.referents]
        self._sought = listed((x.said or "it" for xs in named for x in xs if isinstance(x, Unseen)), "or")
        if not draft.question:
            self._meant |= {xs[0]: None for xs in named if len(xs) == 1 and not isinstance(xs[0], Unseen)}

    def _roaming(self) -> Constraint:
        """Go anywhere, within the rules."""
        return assemble([Reach(TRUE)], self.draft.rules, self._orders)

    @property
    def _is_hypothetical(self) -> bool:
        return not HYPOTHETICAL.isdisjoint(dict(self.draft.acts))

    @property
    def moves(self) -> bool:
        return self._constraint is not None and not self._is_hypothetical

    @property
    def reply(self) -> Reply:
        """The latest reading's reply. A formula that names a stand-in would mean nothing to the user."""
        unseen = any(isinstance(x, Unseen) for r in self.draft.referents for x in everyone(r.selection))
        ltl = None if unseen else self._reply.ltl
        return replace(self._reply, ltl=ltl, ms=round(1000 * self._thinking, 2))

    def answer(self) -> Reply:
        """The reply to an utterance that moves nothing."""
        reply = self.reply
        if reply.status != "answered" or not (self.draft.answers or self._is_hypothetical):
            return reply
        if self._sought:
            return replace(reply, message=f"I have not seen {self._sought}.", answer=None)
        hedge = " That is as far as I have seen." if any(self.belief.lookouts()) else ""
        return replace(reply, message=reply.message + hedge)

    def intention(self, plan: Plan) -> Reply:
        """A plan that has not been driven, and may be only the start of a search."""
        searching = f"I would have to search, starting with {wording.count(plan.actions)}."
        return replace(
            self.reply,
            status="done",
            message=searching if is_search(plan) else wording.done(plan, [], past=False),
            actions=list(plan.actions),
            plan=plan,
            world=self.belief.world,
            trace=replay(self.belief.world, self.belief.state, plan.actions),
        )

    def notices(self, run: Run, state: State) -> bool:
        if len(run.actions) > len(self.actions):
            self.actions.append(run.actions[-1])
            self.states.append(step(self.belief.world, self.states[-1], run.actions[-1]))
        expected, news = self.states[-1], self.belief.look(state)
        self.states[-1] = self.belief.state
        run.upsets += differences(self.belief.world, expected, self.belief.state)
        return news or self.belief.state != expected

    def plan(self, run: Run) -> Plan:
        began = time.perf_counter()
        try:
            if self.actions or run.upsets:
                self._read()
            return self._onward()
        finally:
            self._thinking += time.perf_counter() - began

    def _onward(self) -> Plan:
        if self._constraint is None and self._reply.ok:
            return Plan(())
        if self._constraint is None or self._reply.status == "impossible":
            raise Halt(self._reply.status, self._reply.message)
        world, lookouts = self.belief.world, self.belief.lookouts
        if (rest := remainder(world, self.states, self.actions, self._constraint)) is None:
            raise Halt("impossible", "By what I now see, I can no longer do all that you asked.")
        situation = Situation(world, self.belief.state, self.seconds)
        if self._must_see_all and (search := self._survey(situation, rest)):
            return search
        outcome = situation.onward(rest, lookouts)
        if isinstance(outcome, Plan) and (is_search(outcome) or not self._sought or has_options(self.draft)):
            return outcome
        # A stand-in can meet a goal by chance, as it is already "out of the bedroom".
        if isinstance(outcome, Plan) and (search := self._survey(situation, rest)):
            return search
        raise Halt("impossible", self._why_not(rest))

    def _survey(self, situation: Situation, rest: Constraint) -> Plan | None:
        """Search as soon as the robot is free to roam."""
        rest = self._roaming() if rest == NOTHING else rest
        first = next((part for part in walk(rest) if isinstance(part, Reach)), None)
        return situation.search(rest, first, self.belief.lookouts())

    def _why_not(self, rest: Constraint) -> str:
        if self._sought:
            where = "anywhere that I can go" if any(self.belief.lookouts()) else "anywhere"
            return f"I could not find {self._sought} {where}."
        outcome = solve(self.belief.world, self.belief.state, rest, self.seconds)
        failure = outcome if isinstance(outcome, Failure) else Failure(None)
        return wording.impossible(Scene(self._scene.atlas, self.belief.state), failure)

    def outcome(self, run: Run) -> tuple[Reply, Memory]:
        """What to say and to remember, once the run is over."""
        world, reply, memory = self.belief.world, self.reply, self.turn.memory
        if run.halt and not run.actions:
            reply = replace(reply, status=run.halt.status, message=run.halt.reason, plan=None, answer=None)
            return replace(reply, trace=run.trace), replace(self.memory, pending=memory.pending)
        if not run.halt and not reply.ok:  # it is done, but things moved by themselves, so no replay shows it
            memory = replace(memory, orders=(*memory.orders, *(r for r in self.draft.rules if r.standing)))
        reply = reported(replace(reply, actions=run.actions), run, world, self.states)
        return reply, memory.having_moved(world, self.states)
