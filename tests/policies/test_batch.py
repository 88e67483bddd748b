from random import Random

import numpy as np
import pytest

from wayword.planner import satisfies
from wayword.policies.batch import Batch
from wayword.policies.episode import MOTORS, Episode, action_at, motor_of
from wayword.policies.teacher import Teacher, demonstrate
from wayword.world import IllegalAction, step


def rewards(task, *actions):
    episode = Episode(task)
    return [episode.step(motor_of(action)) for action in actions], episode.over, episode.succeeded


def test_each_goal_pays_once_and_stopping_there_pays_the_rest(corridor):
    there = ["FORWARD"] * 3 + ["LEFT", "RIGHT", "RIGHT", "FORWARD", "RIGHT"]
    assert rewards(corridor, *there, "STOP") == ([0, 0, 0.25, 0, 0, 0, 0, 0.25, 0.5], True, True)


def test_goals_out_of_order_do_not_count(corridor):
    assert rewards(corridor, "FORWARD", "FORWARD", "RIGHT", "STOP") == ([0, 0, 0, -0.2], True, False)


def test_breaking_a_rule_ends_the_episode(corridor):
    assert rewards(corridor, "FORWARD", "RIGHT", "FORWARD") == ([0, 0, -0.2], True, False)


def is_legal(task, state, motor):
    try:
        step(task.world, state, action_at(task, state.layout, state.ahead, motor))
    except IllegalAction:
        return MOTORS[motor] == "STOP"
    return True


def test_the_tables_agree_with_the_rules_and_the_automaton_with_the_checker(tasks):
    random, batch, alone = Random(0), Batch(tasks), [Episode(task) for task in tasks]
    teacher, rows, done = Teacher(batch), np.arange(len(tasks)), [[] for _ in tasks]
    while len(rows):
        motors = [m if m >= 0 and random.random() < 0.8 else random.randrange(8) for m in teacher(rows).motor]
        legal = batch.legal(rows)
        paid, over = batch.step(rows, np.array(motors))
        for index, (row, motor) in enumerate(zip(rows, motors, strict=True)):
            task, before = tasks[row], alone[row].state
            assert legal[index].tolist() == [is_legal(task, before, m) for m in range(len(MOTORS))]
            assert paid[index] == pytest.approx(alone[row].step(motor))
            assert batch.state(row) == alone[row].state
            if legal[index, motor] and MOTORS[motor] != "STOP":
                done[row].append(action_at(task, before.layout, before.ahead, motor))
            assert alone[row].tracker.accepts == satisfies(task.world, task.start, done[row], task.constraint)
        rows = rows[~over]
    assert batch.succeeded.tolist() == [episode.succeeded for episode in alone]
    assert 20 < batch.succeeded.sum() < len(tasks)


def test_every_demonstration_succeeds(tasks):
    for task in tasks:
        assert rewards(task, *demonstrate(task)[0], "STOP")[2]
