"""The planner as a teacher: whole demonstrations, and advice wherever a learner has strayed to."""

from __future__ import annotations

from typing import NamedTuple

import numpy as np

from wayword.errors import WaywordError
from wayword.planner import GaveUp, Plan, solve
from wayword.policies.batch import STOP_MOTOR, Batch
from wayword.policies.episode import motor_of
from wayword.policies.scene import Array, entities
from wayword.policies.task import Task, constraint_of
from wayword.world import Action, State, replay

NO_LABEL = -1
_SECONDS = 3.0  # a leg that can be done takes a thousandth of this


class Advice(NamedTuple):
    """Labels for a batch of steps. They enter the loss, and are never an input of the policy."""

    motor: Array  # NO_LABEL where the task can no longer be done
    words: Array  # [step, word]: none where the alignment is not known
    target: Array  # an entity, or NO_LABEL
    banned: Array  # an entity, 0 for none, or NO_LABEL


def aligned_words(task: Task, leg: int) -> list[int]:
    """The words of a leg, and of the ban, which always applies. After the last leg, still the last."""
    return sorted(task.legs[min(leg, len(task.legs) - 1)].words + (task.ban.words if task.ban else ()))


def demonstrate(task: Task) -> tuple[tuple[Action, ...], list[list[int]]]:
    """The shortest plan, and the words that each of its actions serves."""
    plan = solve(task.world, task.start, constraint_of(task.legs, task.ban), why=False)
    if not isinstance(plan, Plan):
        raise WaywordError(f"there is no plan for {task.text!r}")
    legs = [sum(done <= time for done, _ in plan.steps) for time in range(len(plan.actions))]
    return plan.actions, [aligned_words(task, leg) for leg in legs]


def plan_leg(task: Task, leg: int, state: State) -> tuple[Action, ...] | None:
    constraint = constraint_of(task.legs[leg : leg + 1], task.ban)
    try:
        plan = solve(task.world, state, constraint, _SECONDS, why=False)
    except GaveUp:
        return None
    return plan.actions if isinstance(plan, Plan) else None


class Teacher:
    """It plans one leg at a time, and again whenever the learner leaves the plan."""

    def __init__(self, batch: Batch) -> None:
        self.batch = batch
        self.known: dict[tuple[int, int, State], int] = {}
        tasks = [episode.task for episode in batch.episodes]
        shape = len(tasks), max(len(task.legs) for task in tasks) + 1
        self.words = np.zeros((*shape, batch.briefing.words.shape[1]), bool)
        self.targets, self.banned = np.full(shape, NO_LABEL), np.full(len(tasks), NO_LABEL)
        for row, task in enumerate(tasks):
            if task.legs[0].words:
                numbers = entities(task.world)
                self.banned[row] = numbers[task.ban.place] if task.ban else 0
                for index, leg in enumerate([*task.legs, task.legs[-1]]):
                    self.words[row, index, aligned_words(task, index)] = True
                    self.targets[row, index] = numbers[leg.target] if leg.target else 0

    def __call__(self, rows: Array) -> Advice:
        legs, motors = np.array([self._advise(row) for row in rows.tolist()]).T
        return Advice(motors, self.words[rows, legs], self.targets[rows, legs], self.banned[rows])

    def _advise(self, row: int) -> tuple[int, int]:
        episode, state = self.batch.episodes[row], self.batch.state(row)
        task, tracker = episode.task, episode.tracker
        assert tracker
        if (leg := tracker.level) == len(task.legs):
            return leg, STOP_MOTOR
        if (row, leg, state) not in self.known:
            actions = plan_leg(task, leg, state) or ()
            for visited, action in zip(replay(task.world, state, actions), actions, strict=False):
                self.known[row, leg, visited] = motor_of(action)
        return leg, self.known.get((row, leg, state), NO_LABEL)
