"""Play episodes with a policy, and run it again over what was recorded."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import count
from typing import Any, NamedTuple, TypeVar, cast

import numpy as np
import torch
from torch import Tensor
from torch.nn import functional as F

from wayword.policies.batch import Arena
from wayword.policies.episode import MOTORS, motor_of
from wayword.policies.network import NEVER, Attention, Decision, Policy, Recall
from wayword.policies.scene import Array, Briefing, View
from wayword.world.rules import TURNS

Record = TypeVar("Record")
_SPAN = 12  # steps that the memory takes in one call


class Guide:
    """A hand on the controls. This one leaves the policy alone."""

    def words(self, rows: Array, chosen: Tensor) -> Tensor:
        return chosen

    def motors(self, rows: Array, chosen: Tensor) -> Tensor:
        return chosen


class Steps(NamedTuple):
    """Steps of any episodes, in order of time."""

    episode: Tensor
    time: Tensor
    view: View
    recall: Recall
    attended: Tensor
    motor: Tensor
    log_probability: Tensor  # of the whole action: the motor and, for the joint policy, the set of words
    value: Tensor
    reward: Tensor


@dataclass(frozen=True)
class Rollout:
    briefing: Briefing
    steps: Steps
    succeeded: Array

    def minibatches(self, size: int, random: np.random.Generator) -> Iterator[tuple[Rollout, Tensor]]:
        """Rollouts of about `size` whole episodes, each with the positions of its steps in this one."""
        order, owners = random.permutation(len(self.succeeded)), self.steps.episode.cpu().numpy()
        for episodes in np.array_split(order, max(1, len(order) // size)):
            numbers = np.full(len(order), -1)
            numbers[episodes] = np.arange(len(episodes))
            kept = np.flatnonzero(numbers[owners] >= 0)
            steps, device = select(self.steps, kept), self.steps.episode.device
            steps = steps._replace(episode=torch.as_tensor(numbers[owners[kept]], device=device))
            part = Rollout(select(self.briefing, episodes), steps, self.succeeded[episodes])
            yield part, torch.as_tensor(kept, device=device)


def moves(policy: Policy, arena: Arena, greedy: bool, guide: Guide | None = None) -> Iterator[Steps]:
    """One step of every episode that is still going, until none is. Call it with gradients off."""
    guide, text = guide or Guide(), policy.read(arena.briefing)
    blank, rows = torch.zeros_like(text.present, dtype=torch.float32), np.arange(len(text.present))
    first = torch.full((len(rows),), len(MOTORS), device=blank.device)
    recall, state = Recall(blank, blank, torch.zeros_like(text.name_lengths).float(), first), None
    earlier = first.clone()  # the motor action before the last
    for time in count():
        episodes, view = torch.as_tensor(rows, device=blank.device), arena.view(rows)
        percept = policy.perceive(text, episodes, view, recall)
        (memory,), state = policy.memory(percept.summary[None], state)
        thoughts, logits = policy.consider(percept, memory, recall)
        chosen = logits > 0 if greedy else torch.rand_like(logits) < logits.sigmoid()
        attended = policy.attend(logits, guide.words(rows, chosen.float()))
        decision = policy.decide(percept, memory, thoughts, attended)
        if greedy:
            motor = (decision.motor + NEVER * _dithers(earlier[episodes], recall.motor)).argmax(1)
        else:
            motor = torch.multinomial(decision.motor.softmax(1), 1)[:, 0]
        motor, earlier[episodes] = guide.motors(rows, motor), recall.motor
        rewards, over = arena.step(rows, motor.cpu().numpy())
        log_chance = log_probability(policy, logits, decision, attended, motor)
        paid, now = torch.as_tensor(rewards, device=blank.device), torch.full_like(episodes, time)
        yield Steps(episodes, now, view, recall, attended, motor, log_chance, decision.value, paid)
        recall = Recall(attended, torch.maximum(recall.read, attended), decision.goal.exp(), motor)
        if over.all():
            return
        if over.any():
            going = np.flatnonzero(~over)
            rows, recall, state = rows[going], select(recall, going), tuple(part[:, going] for part in state)


def _dithers(earlier: Tensor, last: Tensor) -> Tensor:
    """[N, MOTORS]: the turn that would undo a turn that undid one. Greed would repeat it for ever."""
    turns = last.new_tensor([motor_of(turn) for turn in TURNS])
    undone = torch.isin(earlier, turns) & torch.isin(last, turns) & (earlier != last)
    return F.one_hot(earlier, len(MOTORS) + 1)[:, :-1] * undone[:, None]


def play(policy: Policy, arena: Arena, greedy: bool = False, guide: Guide | None = None) -> Rollout:
    with torch.inference_mode():
        steps = list(moves(policy, arena, greedy, guide))
    return Rollout(arena.briefing, joined(steps), arena.succeeded)  # copies, which autograd may keep


def rerun(policy: Policy, rollout: Rollout, straight_through: bool = False) -> tuple[Tensor, Decision]:
    """The logits of the words and the decisions, for all the steps at once and with gradients.

    `straight_through` passes the gradient of each sampled word on to its probability.
    """
    steps = rollout.steps
    percept = policy.perceive(policy.read(rollout.briefing), steps.episode, steps.view, steps.recall)
    memory = _remember(policy, steps, percept.summary)
    thoughts, logits = policy.consider(percept, memory, steps.recall)
    chosen = steps.attended + (logits.sigmoid() - logits.sigmoid().detach() if straight_through else 0)
    return logits, policy.decide(percept, memory, thoughts, policy.attend(logits, chosen))


def _remember(policy: Policy, steps: Steps, summaries: Tensor) -> Tensor:
    """The memory at each step, a span of time at once. Episodes that are over leave the next span."""
    sizes = (steps.time // _SPAN).bincount().tolist()
    parts = (torch.split(whole, sizes) for whole in (steps.episode, steps.time % _SPAN, summaries))
    memories, going, state = [], steps.episode, None
    for episodes, times, inputs in zip(*parts, strict=True):
        before = going
        going, columns = episodes.unique(return_inverse=True)
        if state:
            state = tuple(part[:, torch.isin(before, going)] for part in state)
        places = times * len(going) + columns
        padded = inputs.new_zeros(int(times[-1]) + 1, len(going), inputs.shape[1])
        padded = padded.flatten(0, 1).index_copy(0, places, inputs).view_as(padded)
        outputs, state = policy.memory(padded, state)
        memories.append(outputs.flatten(0, 1).index_select(0, places))
    return torch.cat(memories)


def log_probability(
    policy: Policy, logits: Tensor, decision: Decision, attended: Tensor, motor: Tensor
) -> Tensor:
    of_motor = -F.cross_entropy(decision.motor, motor, reduction="none")
    if policy.design.attention != Attention.JOINT:
        return of_motor
    return of_motor - F.binary_cross_entropy_with_logits(logits, attended, reduction="none").sum(1)


def select(record: Record, rows: Array) -> Record:
    """Those rows of every array in nested named tuples."""
    whole: Any = record
    if isinstance(whole, tuple):
        return cast(Record, type(whole)(*(select(part, rows) for part in whole)))
    return cast(Record, whole[rows])


def joined(records: Sequence[Record]) -> Record:
    """The rows of all of them, one after another."""
    parts: Any = records
    if isinstance(parts[0], tuple):
        return cast(Record, type(parts[0])(*map(joined, zip(*parts, strict=True))))
    return cast(Record, torch.cat(parts) if isinstance(parts[0], Tensor) else np.concatenate(parts))
