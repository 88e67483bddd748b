"""The reading-acting policy as a game's receiver: frozen, and passing gradients back to its words."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from wayword.learning.translation.vocabulary import Vocabulary
from wayword.planner import Plan, solve
from wayword.policies.batch import STOP_MOTOR, Batch
from wayword.policies.episode import motor_of
from wayword.policies.network import Policy, Text
from wayword.policies.rollout import Guide, play, rerun
from wayword.policies.scene import Array, Briefing, word_code
from wayword.policies.task import Task

FAINT = 0.3  # a message's gradient that is much shorter than this is not stretched to length 1


class Listener(Policy):
    def __init__(self, policy: Policy, english: Vocabulary) -> None:
        """`english` is the sender's vocabulary."""
        super().__init__(policy.design, policy.vocabulary)
        self.load_state_dict(policy.state_dict())
        self.eval().requires_grad_(False)
        words = (english.decode([token]) for token in range(len(english)))
        self._word_codes = torch.tensor([word_code(word) if word else 0.0 for word in words])
        self._nudges: Tensor | None = None  # [message, position, word]: zeros that carry a gradient

    def loss(self, tasks: Sequence[Task], messages: Tensor) -> Tensor:
        """The cross-entropy of a shortest way through each task, when told its message of one-hot words.

        Each message's gradient is scaled to about the same length. Otherwise the few routes that the policy
        finds all but impossible drown out the rest.
        """
        messages.register_hook(_levelled)  # type: ignore[no-untyped-call]
        script = _Script([_right_motors(task) for task in tasks])
        rollout = play(self, self._arena(tasks, messages), greedy=True, guide=script)
        self._nudges = messages - messages.detach()
        _, decision = rerun(self, rollout, straight_through=True)
        self._nudges = None
        return cross_entropy(decision.motor, rollout.steps.motor, reduction="sum") / len(tasks)

    def success(self, tasks: Sequence[Task]) -> float:
        return float(play(self, Batch(tasks), greedy=True).succeeded.mean())

    def read(self, briefing: Briefing) -> Text:
        """The policy also matches words to things by spelling, and that needs a gradient too."""
        text = super().read(briefing)
        if self._nudges is None:
            return text
        codes, names = self._word_codes[:, None, None], torch.as_tensor(briefing.names)[:, None]
        naming = ((codes == names) & (codes > 0)).any(-1).float()  # [message, word, entity]
        return text._replace(matches=text.matches + self._nudges @ naming)

    def _embed(self, codes: Tensor) -> Tensor:
        vectors = super()._embed(codes)
        if self._nudges is None or codes.dim() != 2:  # three dimensions are the names of things
            return vectors
        return vectors + self._nudges @ super()._embed(self._word_codes)

    def _arena(self, tasks: Sequence[Task], messages: Tensor) -> Batch:
        """Only the words are replaced: a new task would have its scenery worked out again."""
        arena, codes = Batch(tasks), self._word_codes[messages.argmax(2)]
        codes[codes[:, 0] == 0, 0] = word_code(".")  # as the policy is told any empty text
        arena.briefing = arena.briefing._replace(words=codes.numpy())
        return arena


def _levelled(gradient: Tensor) -> Tensor:
    """`gradient` is of a mean over the messages."""
    lengths = len(gradient) * gradient.square().sum((1, 2), keepdim=True).sqrt()
    return gradient / (lengths + FAINT)


@dataclass
class _Script(Guide):
    """Makes each episode's given moves, whatever the policy chose."""

    script: Sequence[Sequence[int]]
    time: int = -1

    def motors(self, rows: Array, chosen: Tensor) -> Tensor:
        self.time += 1
        return torch.tensor([self.script[row][self.time] for row in rows.tolist()])


@cache
def _right_motors(task: Task) -> list[int]:
    """A shortest way to the goal, and then stopping."""
    plan = solve(task.world, task.start, task.constraint) if task.constraint else None
    return [*map(motor_of, plan.actions if isinstance(plan, Plan) else ()), STOP_MOTOR]
