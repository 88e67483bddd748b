"""`wayword/Instructions-v0` for Gymnasium, and the wrapper that makes attention part of its actions."""

from __future__ import annotations

from typing import Any, SupportsFloat

import numpy as np

from wayword.errors import WaywordError, require_extra, suggestion
from wayword.policies.batch import Batch
from wayword.policies.episode import MOTORS
from wayword.policies.scene import NAME_WORDS, SLOTS, TRAITS, Array, paste
from wayword.policies.splits import check_split, generate_task
from wayword.policies.task import Task, tokenize
from wayword.world import World, load_world

try:
    import gymnasium
    from gymnasium import spaces
except ModuleNotFoundError:
    require_extra("learn", "gymnasium")
    raise

Observation = dict[str, Any]  # of arrays
Info = dict[str, Any]
ENV_ID = "wayword/Instructions-v0"
_OPTIONS = ("task", "world", "command", "start", "constraint")
_ROW = np.zeros(1, np.int64)  # the environment is a batch of one


class InstructionsEnv(gymnasium.Env[Observation, Any]):
    """An action is an index into MOTORS. An observation has the fields of `scene.Briefing` and `scene.View`.

    `reset` draws a task of the split, or takes as options a `task`; or a `command` with perhaps a `world`
    (a name, a path or a World), a `start` (x, y, heading) and a `constraint`, by default the grammar's.
    A world wider than `side` is seen through a window that follows the robot. Of more than `entities`
    rooms and things, those that the command mentions are kept first, then the nearest.
    """

    def __init__(self, split: str = "seen", side: int = 16, entities: int = 40, words: int = 64) -> None:
        check_split(split)
        self.split, self.side, self.entities, self.words = split, side, entities, words
        self.action_space = spaces.Discrete(len(MOTORS))
        self.boxes: dict[str, Any] = {
            "words": spaces.Box(0, 1, (words,), np.float32),
            "names": spaces.Box(0, 1, (entities, NAME_WORDS), np.float32),
            "cells": spaces.Box(0, entities - 1, (side, side, SLOTS), np.int16),
            "exits": spaces.Box(0, 1, (side, side, 4), np.int8),
            "traits": spaces.Box(0, 1, (entities, len(TRAITS)), np.int8),
            "links": spaces.Box(0, entities - 1, (entities, 2), np.int16),
            "pose": spaces.Box(0, max(side - 1, 3), (3,), np.int16),
            "legal": spaces.Box(0, 1, (len(MOTORS),), np.int8),
        }
        self.observation_space = spaces.Dict(dict(self.boxes))

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        super().reset(seed=seed)
        task = _chosen(options) if options else generate_task(self.split, self._draw(), training=True)
        if len(tokens := tokenize(task.text)) > self.words:
            raise WaywordError(
                f"the command has {len(tokens)} tokens; make the environment with words={len(tokens)}"
            )
        self.task, self.batch = task, Batch([task])
        self.kept = self._most_relevant()  # the batch's entities that an observation has room for
        self.numbers = np.zeros(self.batch.briefing.names.shape[1], np.int16)
        self.numbers[self.kept] = np.arange(len(self.kept))  # their numbers there; 0 for the rest
        return self._observe(), {"command": task.text, "tokens": tokens}

    def step(self, action: int) -> tuple[Observation, SupportsFloat, bool, bool, Info]:
        if not 0 <= action < len(MOTORS):
            raise WaywordError(f"an action is from 0 to {len(MOTORS) - 1}, not {action}")
        (reward,), (over,) = self.batch.step(_ROW, np.array([action]))
        ended, info = self.batch.episodes[0].over, {"is_success": bool(self.batch.succeeded[0])}
        return self._observe(), float(reward), ended, bool(over) and not ended, info

    def _draw(self) -> int:
        return int(self.np_random.integers(2**62))

    def _most_relevant(self) -> Array:
        (words,), (names,) = self.batch.briefing
        if len(names) <= self.entities:
            return np.arange(len(names))
        cells, (x, y) = self.batch.scenery.cells[0], self.task.start.cell
        ys, xs, _ = covered = cells.nonzero()
        distances = np.full(len(names), sum(cells.shape))
        np.minimum.at(distances, cells[covered], abs(xs - x) + abs(ys - y))
        words_said, is_entity = np.isin(names, words).sum(1), np.arange(len(names)) > 0  # row 0 is "nothing"
        order = np.lexsort((distances, -words_said, is_entity))  # the last key sorts first
        return np.sort(order[: self.entities])

    def _observe(self) -> Observation:
        batch, side = self.batch, self.side
        (x, y, heading), (cells, traits, links, _) = batch.poses[0].tolist(), batch.scenery
        top, left = (
            max(0, min(at - side // 2, size - side))
            for at, size in zip((y, x), cells.shape[1:3], strict=True)
        )
        window = 0, slice(top, top + side), slice(left, left + side)
        parts = {
            "words": batch.briefing.words[0],
            "names": batch.briefing.names[0, self.kept],
            "cells": self.numbers[cells[window]],
            "exits": batch.exits[window],
            "traits": traits[0, self.kept],
            "links": self.numbers[links[0, self.kept]],
            "pose": np.array([x - left, y - top, heading]),
            "legal": batch.legal(_ROW)[0],
        }
        seen = {name: np.zeros(box.shape, box.dtype) for name, box in self.boxes.items()}
        for name, part in parts.items():
            paste(seen[name], part)
        exits = seen["exits"]
        # None leads out of the window.
        exits[0, :, 0] = exits[:, -1, 1] = exits[-1, :, 2] = exits[:, 0, 3] = 0
        return seen


class AttentionMDP(gymnasium.Wrapper[Observation, Any, Observation, Any]):
    """From (S, A, T, R, γ) and the words W, the MDP (S × 2^W, A × 2^W, T⁺, R, γ).

    An action is a motor action and then a bit for each word. The next observation has that set as
    `attended`, and as `reading` the words with all others blanked.
    """

    def __init__(self, env: gymnasium.Env[Observation, Any]) -> None:
        super().__init__(env)
        assert isinstance(env.observation_space, spaces.Dict)
        assert isinstance(env.action_space, spaces.Discrete)
        words = env.observation_space["words"]
        assert words.shape
        self.action_space = spaces.MultiDiscrete([env.action_space.n, *[2] * words.shape[0]])
        added = {"attended": spaces.MultiBinary(words.shape[0]), "reading": words}
        self.observation_space = spaces.Dict({**env.observation_space.spaces, **added})

    def reset(self, *, seed: int | None = None, options: Info | None = None) -> tuple[Observation, Info]:
        seen, info = self.env.reset(seed=seed, options=options)
        return _attending(seen, np.zeros(len(seen["words"]))), info

    def step(self, action: Array) -> tuple[Observation, SupportsFloat, bool, bool, Info]:
        seen, reward, terminated, truncated, info = self.env.step(int(action[0]))
        return _attending(seen, action[1:]), reward, terminated, truncated, info


def _attending(seen: Observation, chosen: Array) -> Observation:
    attended = np.logical_and(chosen, seen["words"])
    return {**seen, "attended": attended.astype(np.int8), "reading": seen["words"] * attended}


def _chosen(options: Info) -> Task:
    if wrong := [name for name in options if name not in _OPTIONS]:
        raise WaywordError(f"there is no option {wrong[0]!r}; {suggestion(wrong[0], _OPTIONS)}")
    if isinstance(task := options.get("task"), Task):
        return task
    if not isinstance(options.get("command"), str):
        raise WaywordError("the options need a `task`, or a `command` as text")
    from wayword.policies.understood import understood_task  # only now, since it loads the grammar

    world = options.get("world", "flat")
    world = world if isinstance(world, World) else load_world(world)
    return understood_task(world, options["command"], options.get("start"), options.get("constraint"))


gymnasium.register(ENV_ID, f"{__name__}:InstructionsEnv")
