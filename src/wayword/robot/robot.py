"""The robot that users talk to."""

from __future__ import annotations

import math
import threading
import time
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import Self

from wayword import limits
from wayword.errors import WaywordError, suggestion
from wayword.grounding.pragmatics import Pragmatics
from wayword.parser import Pack, load_packs
from wayword.planner import Plan
from wayword.robot.dialogue import Memory
from wayword.robot.execution import Ideal, execute
from wayword.robot.explorer import Explorer
from wayword.robot.language import shared_language
from wayword.robot.pipeline import Settings, Turn
from wayword.robot.protocols import Agent, Reader
from wayword.robot.replanning import Replanner, reported
from wayword.robot.reply import Reply
from wayword.robot.response import Planner
from wayword.robot.weights import read_table
from wayword.sim import Simulator
from wayword.world import HEADINGS, State, World, load_world, replay


class Robot:
    """A robot in a world. It remembers the dialogue, and stays where its last command left it."""

    def __init__(
        self,
        world: str | Path | World = "flat",
        *,
        start: tuple[int, int, str] | None = None,
        guess: bool = False,
        explore: bool = False,
        physics: bool = True,
        gui: bool = False,
        packs: Iterable[str | Path | Pack] = (),
        laps: int = 1,
        pragmatics: Pragmatics | None = None,
        agent: Agent | None = None,
        reader: Reader | None = None,
        weights: str | Path | None = None,
        seconds: float = limits.SEARCH_SECONDS,
    ) -> None:
        if not 1 <= laps <= limits.REPETITIONS:
            raise WaywordError(f"laps must be from 1 to the limit of {limits.REPETITIONS}, not {laps}")
        if not 0 < seconds < math.inf:
            raise WaywordError(f"seconds must be a number above 0, not {seconds}")
        for name, given, method in ("agent", agent, "plan"), ("reader", reader, "read"):
            if given is not None and not hasattr(given, method):
                raise WaywordError(f"{name} must be an object with a `{method}` method, not {given!r}")
        self.world = world if isinstance(world, World) else load_world(world)
        self.state = _placed(self.world, start) if start else self.world.start
        self.settings = Settings(guess, laps, pragmatics or Pragmatics(), agent or Planner(seconds), reader)
        self.memory = Memory()
        self.physics, self.gui = physics, gui
        theirs = [packs] if isinstance(packs, str | Path) else packs
        loaded = tuple(load_packs([*self.world.packs, *theirs]))
        learned = tuple(read_table(Path(weights)).items()) if weights else None
        self.language = shared_language(self.world, loaded, learned)
        self.on_plan: Callable[[Reply], None] | None = None  # told of each plan before it is driven
        self._simulator: Simulator | None = None
        self._seconds, self._stop = seconds, threading.Event()
        if explore and agent:
            raise WaywordError("only the planner can explore; leave out --agent or --explore")
        self.explorer = Explorer(self.language, self.settings, self.state, seconds) if explore else None

    def plan(self, text: str) -> Reply:
        """What the robot would say and do. Nothing moves, and nothing is remembered."""
        if self.explorer:
            reply = self.explorer.plan(text, self.memory)
            return replace(reply, world=self.explorer.belief.world, trace=reply.trace or [self.state])
        return self._turn(text, past=False)[0]

    def say(self, text: str) -> Reply:
        """Plan, check and drive."""
        reply = self._carry_out(text)
        return replace(reply, driven=reply.actions, actions=reply.actions if reply.status == "done" else [])

    def _carry_out(self, text: str) -> Reply:
        self._stop.clear()
        if self._simulator:  # things may have been moved since the last command
            self.state = self._simulator.observe()
        if self.explorer:
            return self._explore(self.explorer, text)
        reply, memory = self._turn(text, past=True)
        if reply.actions:
            reply = self._drive(reply)
            memory = memory.having_moved(self.world, reply.trace)
            if memory.deed and reply.plan:
                memory = replace(memory, deed=replace(memory.deed, plan=reply.plan, trace=reply.trace))
        self.memory, self.state = memory, reply.trace[-1]
        return reply

    def _turn(self, text: str, past: bool) -> tuple[Reply, Memory]:
        began = time.perf_counter()
        turn = Turn(self.language, self.settings, self.state, self.memory, past)
        reply = turn.reply(text)
        ms = round(1000 * (time.perf_counter() - began), 2)
        return replace(reply, ms=ms, world=self.world, trace=reply.trace or [self.state]), turn.memory

    @property
    def simulator(self) -> Simulator:
        """The PyBullet world, built when it is first needed."""
        if self._simulator is None:
            self._simulator = Simulator(self.world, self.state, gui=self.gui)
        return self._simulator

    def _drive(self, reply: Reply) -> Reply:
        if not self.physics:
            return reply
        guide = Replanner(self.language.atlas, reply.plan, reply.constraint, self._seconds)
        run = execute(self.simulator, guide, self.state, self._stop, partial(self._announce, reply))
        return replace(reported(reply, run, self.world, run.trace), physics=self.simulator.take_report())

    def _announce(self, reply: Reply, state: State, plan: Plan) -> None:
        if self.on_plan:
            trace = replay(self.world, state, plan.actions)
            self.on_plan(replace(reply, actions=list(plan.actions), plan=plan, trace=trace))

    def _explore(self, explorer: Explorer, text: str) -> Reply:
        body = self.simulator if self.physics else Ideal(self.world, self.state)
        reply, self.memory = explorer.say(text, self.memory, body, self._stop, self.on_plan)
        self.state = reply.trace[-1]
        physics = self.simulator.take_report() if self.physics and reply.actions else None
        return replace(reply, world=self.world, physics=physics)

    def stop(self) -> None:
        """From any thread: end the command under way before its next action."""
        self._stop.set()

    def close(self) -> None:
        if self._simulator:
            self._simulator.close()
            self._simulator = None

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()


def _placed(world: World, start: tuple[int, int, str]) -> State:
    match start:
        case (int(x), int(y), str(heading)):
            if (heading := heading.strip().lower()) not in HEADINGS:
                raise WaywordError(f"unknown heading {heading!r}; {suggestion(heading, HEADINGS)}")
            if problem := world.why_not_stand(world.start.layout, (x, y)):
                raise WaywordError(problem)
            return State((x, y), HEADINGS.index(heading), world.start.layout)
    raise WaywordError(f'a start is two whole numbers and a heading, such as [3, 5, "north"], not {start!r}')
