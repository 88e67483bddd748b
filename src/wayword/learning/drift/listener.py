"""The reading-acting policy as a game's receiver: frozen, and passing gradients back to its words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from wayword.planner import Plan, solve
from wayword.policies.batch import STOP_MOTOR, Batch
from wayword.policies.episode import motor_of
from wayword.policies.network import Policy
from wayword.policies.rollout import Guide, play, rerun
from wayword.policies.scene import Array, word_code
from wayword.policies.task import Task


class Listener(Policy):
    word_vectors: Tensor

    def __init__(self, policy: Policy, words: Sequence[str]) -> None:
        """`words` are the sender's."""
        super().__init__(policy.design, policy.vocabulary)
        self.load_state_dict(policy.state_dict())
        self.eval().requires_grad_(False)
        self._messages: Tensor | None = None
        self.register_buffer("word_vectors", self._embed(torch.tensor([*map(word_code, words)])), False)

    def loss(self, tasks: Sequence[Task], messages: Tensor, motors: Sequence[Sequence[int]]) -> Tensor:
        """The cross-entropy of the right `motors`. `messages` are the tasks' texts, as one-hot words."""
        rollout = play(self, Batch(tasks), greedy=True, guide=_Script(motors))
        self._messages = messages
        _, decision = rerun(self, rollout, straight_through=True)
        self._messages = None
        return cross_entropy(decision.motor, rollout.steps.motor)

    def success(self, tasks: Sequence[Task]) -> float:
        return float(play(self, Batch(tasks), greedy=True).succeeded.mean())

    def _embed(self, codes: Tensor) -> Tensor:
        vectors = super()._embed(codes)
        if self._messages is None or codes.dim() != 2:  # three dimensions are the names of things
            return vectors
        heard = self._messages[:, : codes.shape[1]]
        return vectors + (heard - heard.detach()) @ self.word_vectors  # adds nothing but a gradient


@dataclass
class _Script(Guide):
    script: Sequence[Sequence[int]]
    time: int = -1

    def motors(self, rows: Array, chosen: Tensor) -> Tensor:
        self.time += 1
        return torch.tensor([self.script[row][self.time] for row in rows.tolist()])


@cache
def right_motors(task: Task) -> list[int]:
    """A shortest way to the goal, and then stopping."""
    plan = solve(task.world, task.start, task.constraint) if task.constraint else None
    return [*map(motor_of, plan.actions if isinstance(plan, Plan) else ()), STOP_MOTOR]
