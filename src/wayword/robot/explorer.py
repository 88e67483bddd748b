"""What an exploring robot keeps between commands: its belief, and standing orders that grow with it."""

from __future__ import annotations

import copy
import threading
from collections.abc import Callable
from dataclasses import replace
from typing import NamedTuple

from wayword.grounding.draft import Rule
from wayword.planner import GaveUp, Plan
from wayword.planner.monitor import remaining
from wayword.robot.belief import Belief, PartialAtlas, Unseen
from wayword.robot.dialogue import Memory
from wayword.robot.errand import Errand, Hindsight
from wayword.robot.execution import OUT_OF_TIME, Body, Halt, Run, execute
from wayword.robot.language import Language
from wayword.robot.pipeline import Settings, Turn
from wayword.robot.reply import Reply
from wayword.robot.response import Planner
from wayword.robot.teaching_lessons import with_lessons
from wayword.world import State


class _Order(NamedTuple):
    """How and when a standing order was given, so that it can be read again."""

    utterance: str
    memory: Memory
    time: int


class Explorer:
    def __init__(self, language: Language, settings: Settings, start: State, seconds: float) -> None:
        self.belief = Belief(language.atlas.world, start)
        self._language, self._settings, self._seconds = language, settings, seconds
        self._atlas = PartialAtlas(self.belief.world, language.atlas)
        self._history = [self.belief.state]  # as it was known, through all commands so far
        self._orders: dict[str, _Order] = {}

    def plan(self, text: str, memory: Memory) -> Reply:
        errand = Errand(self.belief, text, memory, self._turn, self._seconds)
        try:
            if not errand.moves:
                return errand.answer()
            return errand.intention(errand.plan(Run([self.belief.state])))
        except Halt as halt:
            return replace(errand.reply, status=halt.status, message=halt.reason)
        except GaveUp:
            return replace(errand.reply, status="gave_up", message=OUT_OF_TIME)

    def say(
        self,
        text: str,
        memory: Memory,
        body: Body,
        stop: threading.Event,
        on_plan: Callable[[Reply], None] | None = None,
    ) -> tuple[Reply, Memory]:
        def announce(_: State, plan: Plan) -> None:
            if on_plan:
                on_plan(errand.intention(plan))

        self.belief.look(start := body.observe())
        self._history.append(self.belief.state)
        order = _Order(text, memory, len(self._history) - 1)
        errand = Errand(self.belief, text, memory, self._turn, self._seconds)
        if errand.moves:
            reply, memory = errand.outcome(execute(body, errand, start, stop, announce))
            self._history += errand.states[1:]
        else:
            reply, memory = replace(errand.answer(), trace=[start]), errand.turn.memory
        self._orders |= {rule.text: order for rule in errand.draft.rules}
        mentions = tuple(x.phrase if isinstance(x, Unseen) else x for x in memory.mentions)
        return reply, replace(memory, mentions=mentions)

    def _turn(self, state: State, memory: Memory, agent: Planner) -> Turn:
        """A turn in the world as it is now known."""
        if self._atlas.world is not self.belief.world:
            self._atlas = PartialAtlas(self.belief.world, self._language.atlas)
        language = copy.copy(with_lessons(self._language, memory.lessons))
        language.atlas = self._atlas
        texts = dict.fromkeys(rule.text for rule in memory.orders)
        orders = (self._read_again(text) or [r for r in memory.orders if r.text == text] for text in texts)
        memory = replace(memory, orders=tuple(rule for rules in orders for rule in rules))
        return Turn(language, replace(self._settings, agent=agent), state, memory, past=True)

    def _read_again(self, text: str) -> list[Rule]:
        """A standing order as it reads now that more is known, less what has been kept of it since."""
        utterance, memory, time = self._orders[text]
        start, since = self._history[time], self._history[time:-1]
        turn = self._turn(start, replace(memory, orders=()), Hindsight(self._seconds, (start,)))
        turn.reply(utterance)
        return [
            rule._replace(
                formula=remaining(rule.formula, self.belief.world, since), scope=None, standing=True
            )
            for rule in (turn.draft.rules if turn.draft else ())
            if rule.text == text
        ]
