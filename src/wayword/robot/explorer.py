"""Commands for a robot that knows only what it has seen.

Whenever it sees more, the utterance is read again from where it began, in the world as now known, and what
the robot has done meanwhile is taken off the constraint that results. So "the key" and "the rug" come to
mean those things as soon as they are in sight, and no progress is lost.
"""

from __future__ import annotations

import copy
import threading
from collections.abc import Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from wayword.grounding.assembly import assemble
from wayword.grounding.draft import Draft, Rule
from wayword.grounding.reference import everyone
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import listed
from wayword.logic import Term
from wayword.planner import Failure, Plan, solve
from wayword.planner.constraints import NOTHING, Constraint, Reach, walk
from wayword.planner.formulas import TRUE
from wayword.planner.monitor import remaining
from wayword.planner.progress import remainder, steps_done
from wayword.robot import wording
from wayword.robot.belief import Belief, PartialAtlas, Unseen
from wayword.robot.dialogue import Memory
from wayword.robot.execution import Body, Halt, Run, differences, execute
from wayword.robot.exploration import Lookout, Situation, is_search
from wayword.robot.language import Language
from wayword.robot.pipeline import Settings, Turn
from wayword.robot.replanning import reported
from wayword.robot.reply import Reply
from wayword.robot.response import Planner
from wayword.robot.survey import needs_survey
from wayword.world import Action, State, World, replay, step
from wayword.world.grid import seen_ahead


@dataclass(frozen=True)
class _Hindsight(Planner):
    """An agent whose plan is what has been done, so that the pipeline checks the whole run and words it."""

    states: tuple[State, ...] = ()
    actions: tuple[Action, ...] = ()

    def plan(self, world: World, state: State, text: str, constraint: Constraint | None) -> Plan | Failure:
        return Plan(self.actions, steps_done(world, self.states, self.actions, constraint or NOTHING))


class _Order(NamedTuple):
    """When a standing order was given, so that it too can be read again."""

    text: str
    memory: Memory
    time: int


class Explorer:
    def __init__(self, language: Language, settings: Settings, start: State, seconds: float) -> None:
        self.belief, self.settings, self.seconds = Belief(language.atlas.world, start), settings, seconds
        self.history = [self.belief.state]  # as it was known, in all commands so far
        self._language = copy.copy(
            language
        )  # its words are the whole world's; its atlas will be the belief's
        self._orders: dict[str, _Order] = {}

    @property
    def language(self) -> Language:
        if (atlas := self._language.atlas).world is not self.belief.world:
            self._language.atlas = PartialAtlas(self.belief.world, atlas.templates)
        return self._language

    def plan(self, text: str, memory: Memory, start: State) -> Reply:
        """The first plan, which may be only the start of a search."""
        errand = _Errand(self, text, memory)
        if not errand.moves:
            return errand.said()
        try:
            plan = errand.plan(Run([start]))
        except Halt as halt:
            return replace(errand.reply, status=halt.status, message=halt.reason, actions=[])
        searching = f"I would have to search, starting with {wording.count(plan.actions)}."
        message = searching if is_search(plan) else wording.done(plan, [], past=False)
        trace = replay(self.belief.world, self.belief.state, plan.actions)
        return replace(
            errand.reply, status="done", message=message, actions=list(plan.actions), plan=plan, trace=trace
        )

    def say(self, text: str, memory: Memory, body: Body, stop: threading.Event) -> tuple[Reply, Memory]:
        self.belief.look(start := body.observe())
        self.history.append(self.belief.state)
        errand, order = _Errand(self, text, memory), _Order(text, memory, len(self.history) - 1)
        if errand.moves:
            run = execute(body, errand, start, stop)
            self.history += errand.states[1:]
            reply, after = errand.outcome(run)
        else:
            reply, after = replace(errand.said(), trace=[start]), errand.turn.memory
        self._orders |= {rule.text: order for rule in errand.draft.rules}
        mentions = tuple(x.phrase if isinstance(x, Unseen) else x for x in after.mentions)
        return reply, replace(after, mentions=mentions)

    def orders(self, memory: Memory) -> tuple[Rule, ...]:
        """The standing orders as they apply to the world that is now known."""
        orders = []
        for said in dict.fromkeys(rule.text for rule in memory.orders):
            text, then, time = self._orders[said]
            turn = self.turn(
                self.history[time], replace(then, orders=()), _Hindsight(0, (self.history[time],))
            )
            turn.reply(text)
            rules = [rule for rule in (turn.draft.rules if turn.draft else ()) if rule.text == said]
            orders += [
                rule._replace(
                    formula=remaining(rule.formula, self.belief.world, self.history[time:-1]),
                    scope=None,
                    standing=True,
                )
                for rule in rules
            ] or [rule for rule in memory.orders if rule.text == said]
        return tuple(orders)

    def turn(self, state: State, memory: Memory, agent: Planner) -> Turn:
        return Turn(self.language, replace(self.settings, agent=agent), state, memory, True)

    def lookouts(self) -> Iterator[Lookout]:
        if (poses := seen_ahead(self.belief.unsearched) & self.belief.world.grid.exits).any():
            yield Lookout(poses)


class _Errand:
    """One utterance, and the guide that carries it out."""

    def __init__(self, explorer: Explorer, text: str, memory: Memory) -> None:
        self.explorer, self.belief, self.text, self.memory = explorer, explorer.belief, text, memory
        self.states, self.actions = [self.belief.state], list[Action]()
        self.meant: dict[Term, None] = {}  # what "the X" was taken for, which a second X does not unsettle
        self._read()

    def _read(self) -> None:
        mentions, orders = (*self.memory.mentions, *self.meant), self.explorer.orders(self.memory)
        agent = _Hindsight(self.explorer.seconds, tuple(self.states), tuple(self.actions))
        self.turn = self.explorer.turn(
            self.states[0], replace(self.memory, mentions=mentions, orders=orders), agent
        )
        self.reply = self.turn.reply(self.text)
        self.draft = draft = self.turn.draft or Draft(self.states[0])
        self.scene = Scene(self.explorer.language.atlas, self.states[0])
        self.unseen = [x for r in draft.referents for x in everyone(r.selection) if isinstance(x, Unseen)]
        self.constraint, self.survey = self.reply.constraint, needs_survey(self.scene, draft)
        if self.survey and self.reply.status == "done" and not draft.steps:  # an "if" that may yet be true
            self.constraint = assemble([Reach(TRUE)], draft.rules, orders)
        ruled = {x for rule in draft.rules for x in rule.about}
        definite = (everyone(r.selection) for r in draft.referents if not draft.question)
        self.meant |= {xs[0]: None for xs in definite if len(xs) == 1 and xs[0] not in (*ruled, *self.unseen)}

    @property
    def moves(self) -> bool:
        return self.constraint is not None and self.reply.status != "answered"

    def said(self) -> Reply:
        """The reply to an utterance that moves nothing."""
        if self.reply.status != "answered" or not any(self.explorer.lookouts()):
            return self.reply
        if self.unseen:
            return replace(self.reply, message=f"I have not seen {self._sought()}.", answer=None)
        hedge = " That is as far as I have seen." * bool(self.draft.answers or self.draft.steps)
        return replace(self.reply, message=self.reply.message + hedge)

    def notices(self, run: Run, state: State) -> bool:
        world = self.belief.world
        if len(run.actions) > len(self.actions):
            self.actions.append(run.actions[-1])
            self.states.append(step(world, self.states[-1], run.actions[-1]))
        expected, news = self.states[-1], self.belief.look(state)
        self.states[-1] = self.belief.state
        run.upsets += differences(self.belief.world, expected, self.belief.state)
        return news or self.belief.state != expected

    def plan(self, run: Run) -> Plan:
        if self.actions or run.upsets:
            self._read()
        if self.constraint is None:
            if self.reply.status == "done":
                return Plan(())
            raise Halt(self.reply.status, self.reply.message)
        world, state = self.belief.world, self.belief.state
        situation = Situation(world, state, self.explorer.seconds)
        if (rest := remainder(world, self.states, self.actions, self.constraint)) is None:
            raise Halt("impossible", "By what I now see, I can no longer do all that you asked.")
        if self.survey and (search := self._survey(situation, rest)):
            return search
        outcome = situation.onward(rest, self.explorer.lookouts)
        if isinstance(outcome, Plan):
            return outcome
        raise Halt("impossible", self._why_not(rest))

    def _survey(self, situation: Situation, rest: Constraint) -> Plan | None:
        """See all that may be seen, as soon as the robot is free to roam."""
        if rest == NOTHING:
            rest = assemble([Reach(TRUE)], self.draft.rules, self.turn.memory.orders)
        first = next((part for part in walk(rest) if isinstance(part, Reach)), None)
        return situation.search(rest, first, self.explorer.lookouts())

    def _sought(self) -> str:
        ruled = {x for rule in self.draft.rules for x in rule.about}
        return listed((x.said or "it" for x in self.unseen if x not in ruled), "or")

    def _why_not(self, rest: Constraint) -> str:
        if sought := self._sought():
            where = "anywhere that I can go" if any(self.explorer.lookouts()) else "anywhere"
            return f"I could not find {sought} {where}."
        outcome = solve(self.belief.world, self.belief.state, rest, self.explorer.seconds)
        failure = outcome if isinstance(outcome, Failure) else Failure(None)
        return wording.impossible(Scene(self.scene.atlas, self.belief.state), failure)

    def outcome(self, run: Run) -> tuple[Reply, Memory]:
        world, reply, memory = self.belief.world, self.reply, self.turn.memory
        if run.halt and not run.actions:
            reply = replace(reply, status=run.halt.status, message=run.halt.reason, plan=None, answer=None)
            return replace(reply, trace=run.trace), replace(self.memory, pending=memory.pending)
        if not run.halt and not reply.ok:  # it is done, but things moved by themselves, so no replay shows it
            memory = replace(memory, orders=(*memory.orders, *(r for r in self.draft.rules if r.standing)))
        reply = reported(replace(reply, actions=run.actions), run, world, self.states)
        return reply, memory.having_moved(world, self.states)
