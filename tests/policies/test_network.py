from dataclasses import replace
from itertools import cycle

import networkx as nx
import numpy as np
import pytest
import torch

from wayword.policies.batch import Batch
from wayword.policies.courses import vocabulary_of
from wayword.policies.episode import MOTORS
from wayword.policies.network import Attention, Design, Policy
from wayword.policies.ppo import estimate_advantages
from wayword.policies.rollout import Guide, Steps, log_probability, play, rerun
from wayword.policies.sight import propagate
from wayword.world import ahead


def untrained(tasks, attention=Attention.JOINT):
    torch.manual_seed(0)
    return Policy(Design(attention, width=16, memory=16), vocabulary_of(tasks)).eval()


@pytest.mark.parametrize("attention", Attention)
def test_a_minibatch_run_again_gives_the_odds_that_were_played(tasks, attention):
    policy = untrained(tasks, attention)
    rollout = play(policy, Batch(tasks[:8]))
    for part, positions in rollout.minibatches(4, np.random.default_rng(0)):
        odds = log_probability(policy, *rerun(policy, part), part.steps.attended, part.steps.motor)
        assert torch.allclose(odds, rollout.steps.log_probability[positions], atol=1e-3)


def test_long_episodes_that_end_at_different_times_are_remembered_as_played(corridor):
    class Waiting(Guide):
        def motors(self, rows, chosen):
            return torch.full_like(chosen, MOTORS.index("WAIT"))

    tasks = [replace(corridor, horizon=horizon) for horizon in (13, 3, 40, 12, 25)]
    policy = untrained(tasks)
    rollout = play(policy, Batch(tasks), guide=Waiting())
    assert len(rollout.steps.value) == 93
    assert torch.allclose(rerun(policy, rollout)[1].value, rollout.steps.value, atol=1e-6)


def test_the_set_of_words_is_sampled_counted_and_carried_on(corridor):
    policy = untrained([corridor])
    rollout = play(policy, Batch([corridor] * 8))
    steps, (logits, decision) = rollout.steps, rerun(policy, rollout)
    assert steps.attended.unique().tolist() == [0, 1]
    assert len(steps.attended[steps.time == 0].unique(dim=0)) > 1
    of_words = torch.distributions.Bernoulli(logits=logits).log_prob(steps.attended).sum(1)
    of_motor = torch.distributions.Categorical(logits=decision.motor).log_prob(steps.motor)
    assert torch.allclose(steps.log_probability, of_words + of_motor, atol=1e-3)
    own = steps.episode == steps.episode[-1]
    assert torch.equal(steps.recall.attended[own][1:], steps.attended[own][:-1])


def test_the_motor_head_reads_only_what_is_attended(corridor):
    class Fixed(Guide):
        def __init__(self, weight):
            self.weight = weight

        def words(self, rows, chosen):
            return torch.full_like(chosen, self.weight)

    pair = [replace(corridor, text=text, horizon=1) for text in ("go to the lamp", "grab a red mug")]
    policy = untrained(pair)
    blind, reading = (rerun(policy, play(policy, Batch(pair), guide=Fixed(w)))[1].motor for w in (0, 1))
    assert torch.allclose(*blind, atol=1e-6)
    assert not torch.allclose(*reading, atol=1e-2)


def test_value_iteration_agrees_with_dijkstra(tasks):
    task = max(tasks, key=lambda task: len(task.world.grid.rooms))
    view, random = Batch([task]).view(np.array([0])), np.random.default_rng(0)
    count = view.traits.shape[1]
    rewards, tolls = np.full((1, count), -1000, np.float32), random.random((1, count), np.float32)
    rewards[0, -1], tolls[0, 0] = 0, 1
    sources, crossed = propagate(view.cells, view.exits, view.pose, rewards, tolls)
    graph = nx.DiGraph()
    for y, x, heading in np.argwhere(view.exits[0]).tolist():
        there = view.cells[0, y, x]
        graph.add_edge((x, y), ahead((x, y), heading), weight=1 + tolls[0, there[there > 0]].sum())
    costs = nx.single_source_dijkstra_path_length(graph, task.start.cell)
    best = min(costs[x, y] for y, x, _ in np.argwhere(view.cells[0] == count - 1).tolist())
    assert sources[0, 4] == count - 1
    assert crossed[0, 4] @ tolls[0] == pytest.approx(best, rel=1e-4)


def test_advantages_by_hand():
    known = {"episode": [0, 1, 0], "time": [0, 0, 1], "value": [0.5, 0.25, 0.5], "reward": [0.0, 1.0, 1.0]}
    steps = Steps(**dict.fromkeys(Steps._fields) | {name: torch.tensor(it) for name, it in known.items()})
    assert estimate_advantages(steps, 0.5, 0.5).tolist() == [-0.25 + 0.25 * 0.5, 0.75, 0.5]


def test_a_greedy_policy_does_not_turn_to_and_fro_for_ever(corridor, monkeypatch):
    policy = untrained([corridor])
    decide, likings = policy.decide, cycle([[1, 2, 0], [1, 0, 2]])  # of FORWARD, LEFT and RIGHT

    def torn(*arguments):
        return decide(*arguments)._replace(motor=torch.tensor([next(likings) + [-1.0] * 6]))

    monkeypatch.setattr(policy, "decide", torn)
    assert play(policy, Batch([corridor]), greedy=True).steps.motor[:3].tolist() == [1, 2, 0]
