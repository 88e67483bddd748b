"""Many episodes stepped at once. Moves go through tables; whatever else happens goes to the `Episode`."""

from __future__ import annotations

from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple, Protocol
from weakref import WeakKeyDictionary

import numpy as np

from wayword.planner.constraints import walk
from wayword.planner.formulas import facts_in
from wayword.planner.needs import formula_of
from wayword.policies.episode import MOTORS, STOP, Episode
from wayword.policies.scene import (
    ANYWHERE,
    Array,
    Briefing,
    Scenery,
    View,
    briefing,
    entity_names,
    paste,
    scenery,
    stacked,
)
from wayword.policies.task import Task, tokenize
from wayword.world import AHEAD, Layout, State
from wayword.world.rules import FORWARD, TURNS, WAIT

_AHEAD = np.array(AHEAD)
_TURN = np.array([TURNS.get(motor, 0) for motor in MOTORS])
_IS_MOVE = np.isin(MOTORS, [FORWARD, *TURNS, WAIT])
FORWARD_MOTOR, STOP_MOTOR = MOTORS.index(FORWARD), MOTORS.index(STOP)


class Arena(Protocol):
    """Episodes that a policy can play. `rows` are the numbers of those that are still going."""

    briefing: Briefing
    succeeded: Array

    def view(self, rows: Array) -> View: ...

    def step(self, rows: Array, motors: Array) -> tuple[Array, Array]:
        """The rewards, and whether each episode is now over."""


class _Opening(NamedTuple):
    briefing: Briefing
    scenery: Scenery
    truths: Array


_OPENINGS: WeakKeyDictionary[Task, _Opening] = WeakKeyDictionary()


class Batch:
    def __init__(self, tasks: Sequence[Task]) -> None:
        self.episodes = [Episode(task) for task in tasks]
        briefings, sceneries, truths = zip(*map(_opening, tasks), strict=True)
        self.briefing = Briefing(*map(stacked, zip(*briefings, strict=True)))
        self.scenery = Scenery(*map(stacked, zip(*sceneries, strict=True)))
        self.truths = stacked(truths)
        self.exits = stacked([task.world.grid.exits for task in tasks])
        self.poses = np.array([(*task.start.cell, task.start.heading) for task in tasks])
        self.watchful = np.array([episode.watchful for episode in self.episodes])
        self.steps_left = np.array([task.horizon for task in tasks])
        self.succeeded = np.zeros(len(tasks), bool)
        self._tables = lru_cache(len(tasks))(_tables)  # what is dropped is often picked up again

    def view(self, rows: Array) -> View:
        cells, traits, links, _ = self.scenery
        return View(
            cells[rows], self.exits[rows], traits[rows], links[rows], self.poses[rows], self.legal(rows)
        )

    def legal(self, rows: Array) -> Array:
        x, y, heading = self.poses[rows].T
        through = self.exits[rows, y, x, heading, None]
        dx, dy = (_AHEAD[heading] * through).T
        legal: Array = self.scenery.allowed[rows, y + dy, x + dx] & through | ANYWHERE
        return legal

    def step(self, rows: Array, motors: Array) -> tuple[Array, Array]:
        legal = self.legal(rows)[np.arange(len(rows)), motors]
        before, after = self.poses[rows], self.poses[rows]
        after[:, :2] += _AHEAD[before[:, 2]] * (legal & (motors == FORWARD_MOTOR))[:, None]
        after[:, 2] = (before[:, 2] + _TURN[motors]) % 4
        was, now = (self.truths[rows, y, x, heading] for x, y, heading in (before.T, after.T))
        eventful = legal & (~_IS_MOVE[motors] | self.watchful[rows] | (was != now))
        self.steps_left[rows] -= 1
        rewards, over = np.zeros(len(rows), np.float32), self.steps_left[rows] <= 0
        for index in np.flatnonzero(eventful).tolist():
            rewards[index], ended = self._step_alone(int(rows[index]), int(motors[index]))
            over[index] |= ended
        self.poses[rows] = after
        return rewards, over

    def state(self, row: int) -> State:
        x, y, heading = self.poses[row].tolist()
        return State((x, y), heading, self.episodes[row].state.layout)

    def _step_alone(self, row: int, motor: int) -> tuple[float, bool]:
        episode = self.episodes[row]
        episode.state = before = self.state(row)
        reward = episode.step(motor)
        if (layout := episode.state.layout) is not before.layout:
            tables = self._tables(episode.task, layout)
            for whole, part in zip((*self.scenery, self.truths), tables, strict=True):
                paste(whole[row], part)
        self.watchful[row], self.succeeded[row] = episode.watchful, episode.succeeded
        return reward, episode.over


def _opening(task: Task) -> _Opening:
    if task not in _OPENINGS:
        told, layout = briefing(tokenize(task.text), entity_names(task.world)), task.start.layout
        _OPENINGS[task] = _Opening(told, scenery(task.world, layout), _truths(task, layout))
    return _OPENINGS[task]


def _tables(task: Task, layout: Layout) -> tuple[Array, ...]:
    return *scenery(task.world, layout), _truths(task, layout)


def _truths(task: Task, layout: Layout) -> Array:
    """[y, x, heading]: a hash of which of the constraint's facts hold there."""
    truths = np.zeros((*task.world.grid.floor.shape, 4), np.uint32)
    for part in walk(task.constraint) if task.constraint else ():
        if formula := formula_of(part):
            for fact in facts_in(formula):
                truths = truths * np.uint32(3) + np.asarray(fact.poses(task.world, layout))
    return truths
