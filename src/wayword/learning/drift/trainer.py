"""The one trainer: self-play, S2P, SIL, SSIL and populations, over any `Game`."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from copy import deepcopy
from functools import partial
from statistics import fmean

import torch
from torch import Tensor

from wayword.learning.drift.game import Game, Pair, Receiver, Scores, Sender
from wayword.learning.drift.methods import Method, Settings


def fine_tune(
    game: Game[Sender, Receiver], start: Pair[Sender, Receiver], settings: Settings
) -> tuple[Pair[Sender, Receiver], dict[int, Scores]]:
    """Give a trained copy of `start`, and the scores by steps of play. A population's are its means."""
    others = settings.pairs - 1 if settings.method is Method.POPULATION else 0
    students = [deepcopy(start), *(game.pretrained() for _ in range(others))]
    optimiser = adam(students, settings.learning_rate)
    curve = {0: _mean_scores(game, students)}
    for played in range(0, settings.steps, settings.k1):
        steps = min(settings.k1, settings.steps - played)
        if settings.method.iterated:
            teachers = deepcopy(students)
            descend(adam(teachers, settings.learning_rate), partial(_play, game, teachers, settings), steps)
            with torch.no_grad():
                lesson = game.lesson(teachers[0], settings.imitation)
            descend(optimiser, partial(lesson, students[0]), settings.k2)
        else:
            descend(optimiser, partial(_play, game, students, settings), steps)
        curve[played + steps] = _mean_scores(game, students)
    return students[0], curve


def adam(pairs: Sequence[Pair[Sender, Receiver]], learning_rate: float) -> torch.optim.Adam:
    return torch.optim.Adam([p for pair in pairs for p in pair.parameters()], learning_rate, fused=True)


def descend(optimiser: torch.optim.Optimizer, loss: Callable[[], Tensor], steps: int) -> None:
    for _ in range(steps):
        optimiser.zero_grad()
        torch.autograd.backward(loss())
        optimiser.step()


def _play(
    game: Game[Sender, Receiver], pairs: Sequence[Pair[Sender, Receiver]], settings: Settings
) -> Tensor:
    one, other = torch.randint(len(pairs), (2,)).tolist()
    pair = Pair(pairs[one].sender, pairs[other].receiver)
    loss = game.task_loss(pair)
    return loss + settings.supervision * game.supervised_loss(pair) if settings.method.supervised else loss


@torch.no_grad()
def _mean_scores(game: Game[Sender, Receiver], pairs: Sequence[Pair[Sender, Receiver]]) -> Scores:
    each = [game.scores(pair) for pair in pairs]
    return {name: fmean(scores[name] for scores in each) for name in each[0]}
