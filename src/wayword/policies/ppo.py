"""Proximal policy optimisation over whole episodes. The joint policy's words are part of its action."""

from __future__ import annotations

from dataclasses import dataclass

import torch
from torch import Tensor
from torch.nn import functional as F

from wayword.policies.batch import Arena
from wayword.policies.network import Policy
from wayword.policies.rollout import Steps, log_probability, play, rerun
from wayword.policies.training import Measurements, Step


@dataclass(frozen=True)
class PPO:
    episodes: int = 256  # played at each step
    minibatch: int = 64  # episodes
    epochs: int = 2
    discount: float = 0.97
    trace_decay: float = 0.9  # the λ of generalised advantage estimation
    clip: float = 0.2
    value_weight: float = 0.5
    entropy_weight: float = 0.08  # of the motor action; with less, it settles on never trying STOP


def improve(settings: PPO, policy: Policy, step: Step, arena: Arena) -> Measurements:
    rollout = play(policy.eval(), arena)  # and no dropout below either: it would distort the ratios
    advantages = estimate_advantages(rollout.steps, settings.discount, settings.trace_decay)
    returns = advantages + rollout.steps.value
    advantages = (advantages - advantages.mean()) / (advantages.std(correction=0) + 1e-8)
    for module in policy.modules():
        module.train(isinstance(module, torch.nn.LSTM))  # cuDNN gives gradients only in training mode
    for _ in range(settings.epochs):
        for part, positions in rollout.minibatches(settings.minibatch, step.random):
            steps, advantage = part.steps, advantages[positions]
            logits, decision = rerun(policy, part)
            log_chance = log_probability(policy, logits, decision, steps.attended, steps.motor)
            ratio = (log_chance - steps.log_probability).clamp(max=10).exp()
            clipped = ratio.clamp(1 - settings.clip, 1 + settings.clip)
            gain = torch.minimum(ratio * advantage, clipped * advantage)
            entropy = -(decision.motor.softmax(1) * decision.motor.log_softmax(1)).sum(1).mean()
            error = F.mse_loss(decision.value, returns[positions])
            step.descend(settings.value_weight * error - gain.mean() - settings.entropy_weight * entropy)
    reward = float(rollout.steps.reward.sum()) / len(rollout.succeeded)
    return {"reward": reward, "sampled success": float(rollout.succeeded.mean()), "samples": len(returns)}


def estimate_advantages(steps: Steps, discount: float, trace_decay: float) -> Tensor:
    """Nothing is earned after an episode's last step, even if its time ran out."""
    shape = int(steps.time.max()) + 2, int(steps.episode.max()) + 1
    values, rewards, advantages = steps.value.new_zeros(3, *shape).unbind()
    values[steps.time, steps.episode], rewards[steps.time, steps.episode] = steps.value, steps.reward
    errors = rewards[:-1] + discount * values[1:] - values[:-1]
    for time in reversed(range(len(errors))):
        advantages[time] = errors[time] + discount * trace_decay * advantages[time + 1]
    return advantages[steps.time, steps.episode]
