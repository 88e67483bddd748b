"""A trained policy as an agent of the robot."""

from __future__ import annotations

import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

from wayword import limits
from wayword.errors import WaywordError
from wayword.planner import Failure, GaveUp, Plan
from wayword.planner.constraints import Constraint
from wayword.policies.batch import STOP_MOTOR, Batch
from wayword.policies.episode import actions_of
from wayword.policies.network import Policy
from wayword.policies.rollout import moves
from wayword.policies.runs import load_policy, shipped_checkpoint
from wayword.policies.task import Task, open_horizon, tokenize
from wayword.world import Action, State, World

MOST_CELLS = 1024 * 1024  # it looks at every cell at every step


@dataclass(frozen=True)
class Attempt:
    words: tuple[str, ...]
    actions: tuple[Action, ...]
    attention: tuple[tuple[float, ...], ...]  # [each action and then the stop, word]
    stopped: bool  # if not, it ran out of steps


class PolicyAgent:
    """Without a checkpoint, the shipped policy. It acts on the words and the world alone."""

    def __init__(self, checkpoint: Path | None = None) -> None:
        self.policy = load_policy(checkpoint or shipped_checkpoint("seen"))

    def plan(
        self, world: World, state: State, text: str, constraint: Constraint | None = None
    ) -> Plan | Failure:
        attempt = self.attempt(world, state, text)
        return Plan(attempt.actions, shortest=False) if attempt.stopped else Failure(None)

    def attempt(self, world: World, state: State, text: str) -> Attempt:
        """The actions, with the attention behind each. Raises GaveUp at the time limit of a search."""
        if world.grid.floor.size > MOST_CELLS:
            raise WaywordError(f"a policy takes worlds of up to {MOST_CELLS:,} cells; use the planner")
        task = Task(world, state, text, horizon=open_horizon(world))
        return attempts(self.policy, [task], limits.SEARCH_SECONDS)[0]


@torch.inference_mode()
def attempts(policy: Policy, tasks: Sequence[Task], seconds: float = float("inf")) -> list[Attempt]:
    """The policy's likeliest actions on all the tasks at once."""
    motors: list[list[int]] = [[] for _ in tasks]
    weights: list[list[list[float]]] = [[] for _ in tasks]
    deadline = None  # set after the first step, which may have to compile two layers
    for steps in moves(policy, Batch(tasks), greedy=True):
        if time.monotonic() > (deadline := deadline or time.monotonic() + seconds):
            raise GaveUp
        columns = steps.episode.tolist(), steps.motor.tolist(), steps.attended.tolist()
        for row, motor, attended in zip(*columns, strict=True):
            motors[row].append(motor)
            weights[row].append(attended)
    return [_attempt(*episode) for episode in zip(tasks, motors, weights, strict=True)]


def _attempt(task: Task, motors: list[int], weights: list[list[float]]) -> Attempt:
    words = tuple(tokenize(task.text))
    attention = tuple(tuple(row[: len(words)]) for row in weights)
    return Attempt(words, tuple(actions_of(task, motors)), attention, motors[-1] == STOP_MOTOR)
