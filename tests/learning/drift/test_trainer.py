import pytest
import torch
from torch import nn

from wayword.learning.drift.game import Pair
from wayword.learning.drift.methods import Method, Settings
from wayword.learning.drift.trainer import fine_tune


class TugOfWar:
    """A language is one number. Play pulls it to 1, and the human data to 0."""

    def __init__(self):
        self.partners = set()

    def pretrained(self):
        return Pair(nn.ParameterList([torch.zeros(())]), nn.ParameterList())

    def task_loss(self, pair):
        self.partners.add((pair.sender, pair.receiver))
        return (pair.sender[0] - 1) ** 2

    def supervised_loss(self, pair):
        return pair.sender[0] ** 2

    def lesson(self, teacher, imitation):
        heard = teacher.sender[0].item()
        return lambda student: (student.sender[0] - heard) ** 2

    def scores(self, pair):
        return {"language": pair.sender[0].item()}


def run(method, **settings):
    torch.manual_seed(0)
    game = TugOfWar()
    start = game.pretrained()
    _, curve = fine_tune(game, start, Settings(method, learning_rate=0.05, **settings))
    assert start.sender[0] == 0
    return {step: scores["language"] for step, scores in curve.items()}, game


@pytest.mark.parametrize(
    ("method", "end"), [(Method.SELF_PLAY, 1), (Method.S2P, 0.25), (Method.SIL, 1), (Method.SSIL, 0.25)]
)
def test_each_method_settles_where_its_losses_balance(method, end):
    curve, _ = run(method, steps=100, k1=100, k2=100, supervision=3)
    assert curve == pytest.approx({0: 0, 100: end}, abs=0.02)


def test_a_student_moves_only_by_imitation():
    curve, _ = run(Method.SIL, steps=50, k1=20, k2=1)  # each step of Adam is about the learning rate
    assert curve == pytest.approx({0: 0, 20: 0.05, 40: 0.1, 50: 0.15}, abs=0.01)


def test_in_a_population_every_sender_meets_every_receiver():
    _, game = run(Method.POPULATION, steps=100, pairs=3)
    assert len(game.partners) == 9
