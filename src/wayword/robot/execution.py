"""Carry out a command: act, observe, and plan again whenever the world is not as the plan had it."""

from __future__ import annotations

import threading
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Protocol

from wayword.planner import GaveUp, Plan
from wayword.robot.reply import Status
from wayword.sim.hindrances import called
from wayword.world import Action, IllegalAction, State, World, step
from wayword.world.rules import CLOSE, OPEN

ATTEMPTS = 3  # at one action from one state
UPSETS = 100  # in one command
OUT_OF_TIME = "The search reached its time limit. There may still be a way."


class Halt(Exception):
    """The command cannot go on. The reason is a whole sentence."""

    def __init__(self, status: Status, reason: str) -> None:
        super().__init__(status, reason)
        self.status, self.reason = status, reason


@dataclass
class Run:
    """What really happened."""

    trace: list[State]  # the first state, then one for each action
    actions: list[Action] = field(default_factory=list)
    upsets: list[str] = field(default_factory=list)  # how the world differed from the plans
    halt: Halt | None = None


class Body(Protocol):
    """The simulator, or the bare rules."""

    world: World
    trouble: str | None

    def act(self, action: Action) -> State: ...

    def observe(self) -> State: ...


class Guide(Protocol):
    def notices(self, run: Run, state: State) -> bool:
        """Whether the state, which is about to end the run's trace, calls for a new plan."""

    def plan(self, run: Run) -> Plan:
        """A checked plan from the run's last state, with no actions if all is done. Raises Halt."""


@dataclass
class Ideal:
    """A body with no physics, whose every action works."""

    world: World
    state: State
    trouble: str | None = None

    def act(self, action: Action) -> State:
        self.state = step(self.world, self.state, action)
        return self.state

    def observe(self) -> State:
        return self.state


def execute(
    body: Body,
    guide: Guide,
    start: State,
    stop: threading.Event,
    announce: Callable[[State, Plan], None] = lambda state, plan: None,
) -> Run:
    run, failures = Run([start]), Counter[tuple[State, Action]]()
    try:
        while (plan := guide.plan(run)).actions:
            if len(run.upsets) > UPSETS:
                raise Halt("gave_up", f"The world changed more than {UPSETS} times.")
            announce(run.trace[-1], plan)
            _follow(body, guide, run, plan, stop, failures)
    except Halt as halt:
        run.halt = halt
    except GaveUp:
        run.halt = Halt("gave_up", OUT_OF_TIME)
    return run


def _follow(
    body: Body,
    guide: Guide,
    run: Run,
    plan: Plan,
    stop: threading.Event,
    failures: Counter[tuple[State, Action]],
) -> None:
    """Drive the plan to its end, or until there is a reason to make another."""
    for action in plan.actions:
        if stop.is_set():
            raise Halt("gave_up", "You told me to stop.")
        if _surprised(guide, run, body.observe()):
            return
        before, after = run.trace[-1], body.act(action)
        if not _worked(body.world, before, action, after):
            run.upsets.append(body.trouble or f"{action} failed")
            _surprised(guide, run, after)
            failures[before, action] += 1
            if failures[before, action] == ATTEMPTS:
                raise Halt("error", f"I tried {ATTEMPTS} times.")
            return
        run.actions.append(action)
        run.trace.append(step(body.world, before, action))
        if _surprised(guide, run, after):
            return


def _surprised(guide: Guide, run: Run, state: State) -> bool:
    noticed = guide.notices(run, state)
    run.trace[-1] = state
    return noticed


def _worked(world: World, before: State, action: Action, after: State) -> bool:
    """Whether the action had its own effect, whatever else has changed."""
    try:
        goal = step(world, before, action)
    except IllegalAction:
        return False
    if action in (OPEN, CLOSE):
        return world.is_free(after.layout, before.ahead) == (action == OPEN)
    if goal.layout.held != before.layout.held:
        return after.layout.held == goal.layout.held
    return (after.cell, after.heading) == (goal.cell, goal.heading)


def differences(world: World, expected: State, seen: State) -> list[str]:
    """What has changed without the robot's doing."""
    was, now = expected.layout, seen.layout
    doors = [d for d in {**was.doors, **now.doors} if world.door(was, d) != world.door(now, d)]
    things = [t for t in {**was.places, **now.places} if world.place(was, t) != world.place(now, t)]
    return [
        *(f"{called(world, door)} was {world.door(now, door)}" for door in doors),
        *(f"{called(world, thing)} had moved" for thing in things),
    ]
