"""Imitation with DAgger: the learner drives more and more, and the teacher labels wherever it goes."""

from __future__ import annotations

from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, field

import torch
from torch import Tensor
from torch.nn import functional as F

from wayword.policies.batch import Arena
from wayword.policies.episode import MOTORS
from wayword.policies.network import Policy
from wayword.policies.rollout import Guide, Rollout, joined, play, rerun, select
from wayword.policies.scene import Array
from wayword.policies.teacher import NO_LABEL, Advice
from wayword.policies.training import Measurements, Step
from wayword.world.rules import FORWARD, LEFT, RIGHT

_MOVES = torch.tensor([MOTORS.index(move) for move in (FORWARD, LEFT, RIGHT)])


@dataclass(frozen=True)
class Imitation:
    episodes: int = 256  # played at each step
    minibatch: int = 32  # episodes
    handover: int = 20  # the steps over which the learner takes the controls; 0 is plain cloning
    learner_share: float = 0.7  # of the moves, in the end
    remembered: int = 8  # how many earlier rollouts are kept, to learn from one of them again


@dataclass
class _Coach(Guide):
    """The learner may make wrong moves, but not wrongly stop, pick or drop: no label could mend those."""

    teacher: Callable[[Array], Advice]
    share: float
    advice: list[Advice] = field(default_factory=list)

    def words(self, rows: Array, chosen: Tensor) -> Tensor:
        self.advice.append(self.teacher(rows))
        aligned = torch.as_tensor(self.advice[-1].words, device=chosen.device)
        own = ~aligned.any(1) | (torch.rand(len(rows), device=chosen.device) < self.share / 4)
        return torch.where(own[:, None], chosen, aligned.float())

    def motors(self, rows: Array, chosen: Tensor) -> Tensor:
        label = torch.as_tensor(self.advice[-1].motor, device=chosen.device)
        drives = torch.rand(len(rows), device=chosen.device) < self.share
        own = drives & torch.isin(chosen, _MOVES.to(chosen))
        return torch.where(own | (label == NO_LABEL), chosen, label)


@dataclass
class Imitator:
    settings: Imitation
    earlier: deque[tuple[Rollout, Advice]] = field(default_factory=deque)

    def step(
        self, policy: Policy, step: Step, arena: Arena, teacher: Callable[[Array], Advice]
    ) -> Measurements:
        settings = self.settings
        share = settings.learner_share * min(1, step.index / settings.handover) if settings.handover else 0
        coach = _Coach(teacher, share)
        lessons = [(play(policy.eval(), arena, guide=coach), joined(coach.advice))]
        if self.earlier:
            lessons.append(self.earlier[step.random.integers(len(self.earlier))])
        self.earlier = deque([*self.earlier, lessons[0]], settings.remembered)
        losses = []
        for rollout, advice in lessons:
            for part, positions in rollout.minibatches(settings.minibatch, step.random):
                loss = _loss(policy.train(), part, select(advice, positions.cpu().numpy()))
                step.descend(loss)
                losses.append(loss.item())
        return {"loss": sum(losses) / len(losses), "samples": len(lessons[0][0].steps.motor)}


def _loss(policy: Policy, rollout: Rollout, advice: Advice) -> Tensor:
    """Where the alignment is not known, attention is learned from the motor labels alone."""
    motor, words, target, banned = (torch.as_tensor(it, device=policy.codes.device) for it in advice)
    logits, decision = rerun(policy, rollout, straight_through=not words.any())
    loss = F.cross_entropy(decision.motor, motor, ignore_index=NO_LABEL, reduction="sum")
    if words.any():
        is_banned = F.one_hot(banned, decision.banned.shape[1])[:, 1:].float()
        loss = loss + F.nll_loss(decision.goal, target, reduction="sum") / 2
        for guess, label in ((decision.banned[:, 1:], is_banned), (logits, words.float())):
            loss = loss + F.binary_cross_entropy_with_logits(guess, label, reduction="sum") / 2
    return loss / len(motor)
