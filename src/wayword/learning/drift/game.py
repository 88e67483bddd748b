"""What the trainer needs of a game."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from typing import Generic, Protocol, TypeVar

from torch import Tensor, nn

from wayword.learning.drift.methods import Imitation

Sender = TypeVar("Sender", bound=nn.Module)
Receiver = TypeVar("Receiver", bound=nn.Module)
Scores = dict[str, float]  # "task" and "language" as fractions, and any others that a game has


@dataclass(frozen=True)
class Pair(Generic[Sender, Receiver]):
    sender: Sender
    receiver: Receiver

    def parameters(self) -> list[nn.Parameter]:
        return [*self.sender.parameters(), *self.receiver.parameters()]


@dataclass(frozen=True)
class WordUse:
    """How often each meaning (a row) is sent as each word (a column)."""

    meanings: list[str]
    words: list[str]
    shares: list[list[float]]


@dataclass(frozen=True)
class Speech:
    """A look at a sender's language."""

    samples: dict[str, str]  # from a held-out input to its message
    word_use: WordUse | None = None


class Game(Protocol[Sender, Receiver]):
    """Each loss draws its own batch, with torch's generator. A game may freeze an agent's parameters."""

    def pretrained(self) -> Pair[Sender, Receiver]:
        """A new pair that has learned from human language only."""

    def task_loss(self, pair: Pair[Sender, Receiver]) -> Tensor:
        """The receiver's loss on the sender's straight-through Gumbel messages."""

    def supervised_loss(self, pair: Pair[Sender, Receiver]) -> Tensor:
        """The loss on the pretraining data."""

    def lesson(
        self, teacher: Pair[Sender, Receiver], imitation: Imitation
    ) -> Callable[[Pair[Sender, Receiver]], Tensor]:
        """Label inputs with the teacher's outputs, once; give the function for a student's loss on them."""

    def scores(self, pair: Pair[Sender, Receiver]) -> Scores:
        """Measured on held-out inputs."""

    def speech(self, pair: Pair[Sender, Receiver]) -> Speech:
        """Always of the same inputs, so that before and after compare."""
