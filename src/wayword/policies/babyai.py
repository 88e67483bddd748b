"""Minigrid's BabyAI levels as an arena. The policy gets 7 × 7 cells and the mission."""

from __future__ import annotations

import contextlib
import io
from collections.abc import Iterable
from itertools import product
from typing import Any

import gymnasium
import numpy as np
from minigrid.core.actions import Actions
from minigrid.core.constants import COLOR_TO_IDX, OBJECT_TO_IDX, STATE_TO_IDX
from minigrid.utils.baby_ai_bot import BabyAIBot

from wayword.errors import WaywordError, suggestion
from wayword.policies.courses import TEST_EPISODES, Course, Lesson
from wayword.policies.episode import MOTORS
from wayword.policies.scene import TRAITS, Array, Briefing, View, briefing, stacked
from wayword.policies.task import tokenize
from wayword.policies.teacher import NO_LABEL, Advice
from wayword.world.grid import seen_ahead

_ACTIONS = [
    Actions[name]
    for name in ("forward", "left", "right", "pickup", "drop", "toggle", "toggle", "done", "done")
]
_LEGAL = ~np.isin(MOTORS, ["CLOSE", "WAIT"])  # each of Minigrid's seven actions once, whatever is ahead
_NAMES = list(product(COLOR_TO_IDX, ("key", "ball", "box", "door")))
_ROBOT = 3, 6, 0  # where it stands in its own view
_FIRST_TRAINING_SEED = 2**20  # lower seeds are left for tests


def _tables() -> tuple[Array, Array]:
    numbers = np.zeros((len(OBJECT_TO_IDX), len(COLOR_TO_IDX)), np.int16)
    traits = np.zeros((len(_NAMES) + 1, len(TRAITS)), bool)
    for number, (color, kind) in enumerate(_NAMES, 1):
        numbers[OBJECT_TO_IDX[kind], COLOR_TO_IDX[color]] = number
        traits[number] = np.isin(TRAITS, ["thing", "door" if kind == "door" else "portable"])
    return numbers, traits


_NUMBERS, _TRAITS = _tables()


def make_level(level: str) -> Any:
    levels = [name for name in gymnasium.registry if name.startswith("BabyAI-")]
    if level not in levels:
        raise WaywordError(f"BabyAI has no level {level!r}; {suggestion(level, levels)}")
    return gymnasium.make(level, disable_env_checker=True).unwrapped


def start_level(env: Any, seed: int) -> dict[str, Any]:
    with contextlib.redirect_stdout(io.StringIO()):  # some levels print their retries
        observation: dict[str, Any] = env.reset(seed=seed)[0]
    return observation


class Levels:
    """One episode in each of the environments."""

    def __init__(self, envs: list[Any], seeds: Iterable[int]) -> None:
        self.envs = envs
        self.seen = [start_level(env, seed) for env, seed in zip(envs, seeds, strict=True)]
        briefings = [briefing(tokenize(seen["mission"]), _NAMES) for seen in self.seen]
        self.briefing = Briefing(*map(stacked, zip(*briefings, strict=True)))
        self.succeeded = np.zeros(len(envs), bool)
        self.taken: dict[int, Actions] = {}
        self.bots: dict[int, Any] = {}

    def view(self, rows: Array) -> View:
        kinds, colors, states = np.stack([self.seen[row]["image"] for row in rows]).transpose(3, 0, 2, 1)
        cells = _NUMBERS[kinds, colors]
        floor = (kinds != OBJECT_TO_IDX["wall"]) & (kinds != OBJECT_TO_IDX["unseen"])
        exits = seen_ahead(floor.reshape(-1, 7)).reshape(-1, 7, 7, 4) & floor[..., None]
        exits[:, 0, :, 0] = exits[:, -1, :, 2] = False  # the views were stacked into one tall map
        traits, index = np.tile(_TRAITS, (len(rows), 1, 1)), np.arange(len(rows))
        traits[index, cells[:, _ROBOT[1], _ROBOT[0]], TRAITS.index("held")] = True
        for trait, shown in (
            ("shut", states != STATE_TO_IDX["open"]),
            ("locked", states == STATE_TO_IDX["locked"]),
        ):
            traits[index[:, None, None], cells * shown, TRAITS.index(trait)] = True
        traits[:, 0] = False
        links, poses = np.zeros((*traits.shape[:2], 2), np.int16), np.tile(_ROBOT, (len(rows), 1))
        legal = np.tile(_LEGAL, (len(rows), 1))
        return View(np.ascontiguousarray(cells[..., None]), exits, traits, links, poses, legal)

    def step(self, rows: Array, motors: Array) -> tuple[Array, Array]:
        rewards, over = np.zeros(len(rows), np.float32), np.zeros(len(rows), bool)
        for index, row in enumerate(rows.tolist()):
            self.taken[row] = _ACTIONS[motors[index]]
            self.seen[row], rewards[index], ended, cut_short, _ = self.envs[row].step(self.taken[row])
            over[index] = ended or cut_short
        self.succeeded[rows] = rewards > 0
        return rewards, over

    def advise(self, rows: Array) -> Advice:
        """From Minigrid's own bot, which has no alignments to give."""
        unknown = np.full(len(rows), NO_LABEL)
        words = np.zeros((len(rows), self.briefing.words.shape[1]), bool)
        return Advice(np.array([self._advise(row) for row in rows.tolist()]), words, unknown, unknown)

    def _advise(self, row: int) -> int:
        if row not in self.bots:
            self.bots[row] = BabyAIBot(self.envs[row])  # type: ignore[no-untyped-call]
        try:
            action = self.bots[row].replan(self.taken.get(row))
        except AssertionError:  # how the bot says that it is stuck
            return NO_LABEL
        return MOTORS.index("STOP") if action == Actions.done else _ACTIONS.index(action)


def babyai_course(level: str) -> Course:
    envs: list[Any] = []

    def levels(seeds: list[int]) -> Levels:
        envs.extend(make_level(level) for _ in range(len(seeds) - len(envs)))
        return Levels(envs[: len(seeds)], seeds)

    def draw(random: np.random.Generator, episodes: int) -> Lesson:
        arena = levels(random.integers(_FIRST_TRAINING_SEED, 2**40, episodes).tolist())
        return arena, arena.advise

    def test() -> Levels:
        return levels(list(range(_FIRST_TRAINING_SEED - TEST_EPISODES, _FIRST_TRAINING_SEED)))

    phrases = [*(tokenize(seen["mission"]) for seen in test().seen), *_NAMES]
    return Course(sorted({word for phrase in phrases for word in phrase}), draw, test)
