"""The Lewis game: a sender describes an object in five words, and a receiver names its five properties.

Objects and messages are one-hot, shaped [property, value or word, batch]. The batch comes last because a
softmax over a short last axis is several times slower.
"""

from __future__ import annotations

from collections.abc import Callable
from functools import partial

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, one_hot

from wayword.learning.drift.game import Pair, Scores, Speech, WordUse
from wayword.learning.drift.methods import Imitation, Reading
from wayword.learning.drift.trainer import adam, descend

PROPERTIES = VALUES = 5
WORDS = [
    *("tiny", "small", "medium", "large", "huge"),
    *("red", "green", "blue", "yellow", "white"),
    *("plain", "striped", "dotted", "checked", "wavy"),
    *("wood", "metal", "glass", "paper", "stone"),
    *("mug", "book", "ball", "key", "box"),
]
HIDDEN, BATCH, TEMPERATURE = 200, 50, 10.0
PRETRAINING_OBJECTS, PLAY_OBJECTS = 10, 30
PRETRAINING_STEPS, PRETRAINING_RATE = 400, 1e-3


class Agent(nn.Module):
    """Two linear layers, from one-hot inputs to logits for each property."""

    def __init__(self, inputs: int, outputs: int, by_place: bool = False) -> None:
        super().__init__()
        self.by_place = by_place  # each property is read from its own place alone
        self.first = nn.Parameter(0.1 * torch.randn(HIDDEN, inputs if by_place else PROPERTIES * inputs))
        self.second = nn.Parameter(0.1 * torch.randn(PROPERTIES, outputs, HIDDEN))

    def forward(self, inputs: Tensor) -> Tensor:
        weights = self.second @ self.first
        if self.by_place:
            return weights.bmm(inputs)
        return weights.flatten(0, 1).mm(inputs.flatten(0, 1)).view(PROPERTIES, -1, inputs.shape[-1])


Players = Pair[Agent, Agent]


class LewisGame:
    def __init__(self, reading: Reading = Reading.WORD, unlabelled: int = 500) -> None:
        """`unlabelled` objects, never played or scored, are described by the teacher for the student."""
        self.reading = reading
        # Each value is in the pretraining set twice: a word that was never heard could not be kept.
        taught = torch.stack([torch.randperm(PRETRAINING_OBJECTS) % VALUES for _ in range(PROPERTIES)], dim=1)
        rest = torch.cartesian_prod(*[torch.arange(VALUES)] * PROPERTIES)
        rest = rest[~(rest[:, None] == taught).all(2).any(1)]
        rest = one_hot(rest[torch.randperm(len(rest))]).permute(1, 2, 0).float().contiguous()
        self.taught = one_hot(taught).permute(1, 2, 0).float().contiguous()
        self.played = rest[..., :PLAY_OBJECTS]
        self.imitated = rest[..., : PLAY_OBJECTS + unlabelled]
        self.held_out = rest[..., PLAY_OBJECTS + unlabelled :]
        self.taught_messages = true_messages(self.taught)

    def pretrained(self) -> Players:
        pair = Pair(Agent(VALUES, len(WORDS)), Agent(len(WORDS), VALUES, self.reading is Reading.WORD))
        descend(adam([pair], PRETRAINING_RATE), partial(self.supervised_loss, pair), PRETRAINING_STEPS)
        return pair

    def task_loss(self, pair: Players) -> Tensor:
        [objects] = _batch(self.played)
        logits = pair.sender(objects)
        # Not torch's gumbel_softmax, whose way of drawing the noise is far slower on a CPU.
        soft = ((logits - torch.rand_like(logits).log_().neg_().log_()) / TEMPERATURE).softmax(1)
        return cross_entropy(pair.receiver(_greedy(soft) + (soft - soft.detach())), objects)

    def supervised_loss(self, pair: Players) -> Tensor:
        speaking = cross_entropy(pair.sender(self.taught), self.taught_messages)
        return speaking + cross_entropy(pair.receiver(self.taught_messages), self.taught)

    def lesson(self, teacher: Players, imitation: Imitation) -> Callable[[Players], Tensor]:
        target = _greedy if imitation is Imitation.ARGMAX else partial(torch.softmax, dim=1)
        logits = teacher.sender(self.imitated)
        heard = _greedy(logits)
        examples = self.imitated, target(logits), heard, target(teacher.receiver(heard))

        def loss(student: Players) -> Tensor:
            objects, words, messages, values = _batch(*examples)
            speaking = cross_entropy(student.sender(objects), words)
            return speaking + cross_entropy(student.receiver(messages), values)

        return loss

    def scores(self, pair: Players) -> Scores:
        """The share of properties that the receiver gets right, and of words that are the true ones."""
        messages = _greedy(pair.sender(self.held_out))
        return {
            "task": _agreement(_greedy(pair.receiver(messages)), self.held_out),
            "language": _agreement(messages, true_messages(self.held_out)),
        }

    def speech(self, pair: Players) -> Speech:
        truth, messages = true_messages(self.held_out), _greedy(pair.sender(self.held_out))
        counts = torch.einsum("pvb,pwb->vw", truth, messages)
        samples = {_text(truth[..., index]): _text(messages[..., index]) for index in range(8)}
        return Speech(samples, WordUse(WORDS, WORDS, (counts / counts.sum(1, keepdim=True)).tolist()))


def true_messages(objects: Tensor) -> Tensor:
    """The human language: value v of property p is word 5p + v, in place p."""
    return torch.einsum("pq,pvb->pqvb", torch.eye(PROPERTIES), objects).flatten(1, 2).contiguous()


def _batch(*examples: Tensor) -> list[Tensor]:
    chosen = torch.randint(examples[0].shape[-1], (BATCH,))
    return [tensor[..., chosen] for tensor in examples]


def _greedy(logits: Tensor) -> Tensor:
    return torch.zeros_like(logits).scatter_(1, logits.detach().max(1, keepdim=True).indices, 1.0)


def _agreement(one: Tensor, other: Tensor) -> float:
    return (one * other).sum(1).mean().item()


def _text(message: Tensor) -> str:
    return " ".join(WORDS[word] for word in message.argmax(1).tolist())
