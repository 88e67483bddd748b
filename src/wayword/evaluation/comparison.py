"""Run the planner, a policy and any other agents on the same episodes, and judge them alike."""

from __future__ import annotations

import pkgutil
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import torch

from wayword import Robot
from wayword.errors import WaywordError
from wayword.planner import GaveUp, Plan, satisfies, solve
from wayword.planner.constraints import Constraint, During, walk
from wayword.policies.agent import Attempt, PolicyAgent
from wayword.policies.episode import Tracker
from wayword.policies.task import Task
from wayword.robot.protocols import Agent
from wayword.world import HEADINGS, Action, IllegalAction, State, step

PLANNER, POLICY = "planner", "policy"


@dataclass(frozen=True)
class Contest:
    checkpoint: Path | None = None  # of the policy; by default the shipped one
    others: tuple[str, ...] = ()  # import paths of classes that implement `Agent`
    guess: bool = False
    physics: bool = False


@dataclass(frozen=True)
class Outcome:
    success: bool
    ms: float  # processor time from the text to the last action
    actions: tuple[Action, ...] = ()
    violated: bool = False  # whether it broke a rule such as "without stepping on the rug"
    efficiency: float | None = None  # of a success: the shortest plan's length over its own
    collisions: int | None = None
    note: str = ""  # why it gave no plan, or what went wrong in physics
    attempt: Attempt | None = None


@dataclass(frozen=True)
class Bout:
    """One episode, and how each agent did. There is no task where the episode was not one of ours."""

    task: Task | None
    outcomes: dict[str, Outcome]


@cache
def policy_agent(checkpoint: Path | None) -> PolicyAgent:
    torch.set_num_threads(1)  # it plays one episode at a time, and other processes have the other cores
    return PolicyAgent(checkpoint)


@cache
def imported_agent(path: str) -> Agent:
    try:
        agent: Agent = pkgutil.resolve_name(path)()
    except Exception as error:  # someone else's code
        raise WaywordError(f"cannot make an agent of {path!r} (give it as module:Class): {error!r}") from None
    if not callable(getattr(agent, "plan", None)):
        raise WaywordError(f"{path!r} is no agent: it has no method plan(world, state, text, constraint)")
    return agent


def run_bout(contest: Contest, make_task: Callable[[], Task]) -> Bout:
    """No agent is shown the task's constraint: the planner has to get its own from the text."""
    task = make_task()
    _warm_up(contest, task)
    planner, constraint = _planner(contest, task)
    tried = {PLANNER: planner, POLICY: _policy(contest, task)}
    tried |= {path: _other(path, task, constraint) for path in contest.others}
    assert task.constraint
    best = solve(task.world, task.start, task.constraint, why=False)
    shortest = len(best.actions) if isinstance(best, Plan) else 0
    return Bout(
        task, {name: _judged(task, outcome, shortest, contest.physics) for name, outcome in tried.items()}
    )


_WARM: set[Contest] = set()


def _warm_up(contest: Contest, task: Task) -> None:
    """Loading and compiling, once in each process, are no part of anyone's latency."""
    if contest not in _WARM:
        _WARM.add(contest)
        _planner(contest, task)
        _policy(contest, task)


def _planner(contest: Contest, task: Task) -> tuple[Outcome, Constraint | None]:
    start = *task.start.cell, HEADINGS[task.start.heading]
    robot = Robot(task.world, start=start, guess=contest.guess, physics=False)
    began = time.process_time()
    reply = robot.plan(task.text)
    done = reply.status == "done"
    return Outcome(
        done, ms_since(began), tuple(reply.actions), note="" if done else reply.message
    ), reply.constraint


def _policy(contest: Contest, task: Task) -> Outcome:
    agent, began = policy_agent(contest.checkpoint), time.process_time()
    try:
        attempt = agent.attempt(task.world, task.start, task.text)
    except GaveUp:
        return Outcome(False, ms_since(began), note="It ran out of time.")
    note = "" if attempt.stopped else "It never stopped."
    return Outcome(attempt.stopped, ms_since(began), attempt.actions, note=note, attempt=attempt)


def _other(path: str, task: Task, constraint: Constraint | None) -> Outcome:
    agent, began = imported_agent(path), time.process_time()
    try:
        plan = agent.plan(task.world, task.start, task.text, constraint)
        if isinstance(plan, Plan):
            return Outcome(True, ms_since(began), tuple(map(str, plan.actions)))
    except Exception as error:  # a crash loses the episode, and no more
        return Outcome(False, ms_since(began), note=f"It raised {error!r}.")
    return Outcome(False, ms_since(began), note="It gave no plan.")


def ms_since(began: float) -> float:
    return 1000 * (time.process_time() - began)


def _judged(task: Task, claimed: Outcome, shortest: int, physics: bool) -> Outcome:
    assert task.constraint
    success = claimed.success and satisfies(task.world, task.start, claimed.actions, task.constraint)
    outcome = replace(claimed, success=success, violated=_violates(task, claimed.actions))
    if physics and claimed.success:
        outcome = _driven(task, outcome)
    efficiency = min(1.0, shortest / len(outcome.actions)) if outcome.actions else 1.0
    return replace(outcome, efficiency=efficiency if outcome.success else None)


def legal_trace(task: Task, actions: Sequence[Action]) -> list[State]:
    """The states up to the first action that the rules forbid."""
    trace = [task.start]
    for action in actions:
        try:
            trace.append(step(task.world, trace[-1], action))
        except IllegalAction:
            break
    return trace


def _violates(task: Task, actions: Sequence[Action]) -> bool:
    assert task.constraint
    if not any(isinstance(part, During) for part in walk(task.constraint)):
        return False
    tracker = Tracker(task.constraint, task.world, task.start)
    for action, state in zip(actions, legal_trace(task, actions)[1:], strict=False):
        tracker.advance(action, state)
    return not tracker.stages


def _driven(task: Task, outcome: Outcome) -> Outcome:
    from wayword.sim import Simulator

    with Simulator(task.world, task.start) as simulator:
        for action in outcome.actions[: len(legal_trace(task, outcome.actions)) - 1]:
            simulator.act(action)
            if simulator.trouble:
                outcome = replace(outcome, success=False, note=f"In physics, {simulator.trouble}.")
                break
        return replace(outcome, collisions=simulator.take_report().collisions)
