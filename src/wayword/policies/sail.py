"""SAIL's route directions as tasks, and a policy that follows token sequences in its maps."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from random import Random

import numpy as np

from wayword.evaluation.corpora import Route, Split, sail_sentences
from wayword.planner.constraints import Reach
from wayword.planner.facts import Facing, OnCell
from wayword.planner.formulas import all_of
from wayword.policies.agent import attempts
from wayword.policies.courses import Course, course_of
from wayword.policies.network import Policy
from wayword.policies.scene import entity_names
from wayword.policies.task import Leg, Task, tokenize
from wayword.world import Cell, Grid, Place, State, World, load_world, replay

HORIZON = 30
_MIRRORED_WORDS = {"left": "right", "right": "left"}


def follow(
    policy: Policy, worlds: Sequence[World], starts: Sequence[State], sentences: Sequence[Sequence[str]]
) -> list[State]:
    """Where the policy ends on each sentence of tokens. Ours is `load_policy(shipped_checkpoint("sail"))`."""
    episodes = zip(worlds, starts, sentences, strict=True)
    tasks = [Task(world, start, " ".join(tokens), horizon=HORIZON) for world, start, tokens in episodes]
    tried = zip(tasks, attempts(policy, tasks), strict=True)
    return [replay(task.world, task.start, attempt.actions)[-1] for task, attempt in tried]


def sail_task(route: Route, world: World) -> Task:
    start = State(route.path[0].cell, route.path[0].heading or 0)
    return _task(world, start, route.text, route.goal.cell, route.goal.heading)


def sail_course(data: Path) -> Course:
    """The `tune` sentences and their mirror images. A tenth of the paragraphs is kept for the curve."""
    routes, random = sail_sentences(data, Split.TUNE), Random(0)
    world = cache(load_world)
    image = cache(lambda path: _mirrored(world(path)))
    tests = [sail_task(route, world(route.map)) for route in routes if route.paragraph % 10 == 0]
    tasks = []
    for route in (route for route in routes if route.paragraph % 10):
        for _ in range(2):
            task = sail_task(route, world(route.map))
            if route.path[0].heading is None and random.random() < 0.75:
                task = replace(task, start=State(task.start.cell, random.randrange(4)))
            tasks += [task, _reflected(task, route, image(route.map))]
    counts = Counter(word for route in routes for word in tokenize(route.text))
    maps = {route.map for route in routes}
    names = {word for path in maps for name in entity_names(world(path)) for word in name}
    vocabulary = sorted(names | {word for word, count in counts.items() if count > 1})
    return course_of(tasks.__getitem__, len(tasks), vocabulary, tests or tasks)


def _task(world: World, start: State, text: str, cell: Cell, heading: int | None) -> Task:
    step = Reach(OnCell(cell) if heading is None else all_of([OnCell(cell), Facing(heading)]))
    return Task(world, start, text, step, HORIZON, (Leg(step),))


def _reflected(task: Task, route: Route, image: World) -> Task:
    text = " ".join(_MIRRORED_WORDS.get(word, word) for word in tokenize(task.text))
    start = State(_across(task.world, task.start.cell), -task.start.heading % 4)
    heading = None if route.goal.heading is None else -route.goal.heading % 4
    return _task(image, start, text, _across(task.world, route.goal.cell), heading)


def _mirrored(world: World) -> World:
    """A SAIL map with east and west exchanged."""
    nodes = [(x, y) for y, x in np.argwhere(world.grid.floor[:, ::-1]).tolist()]
    edges = {(_across(world, cell), -heading % 4): edge for (cell, heading), edge in world.grid.edges.items()}
    places = {name: Place(None, cell and _across(world, cell)) for name, (_, cell) in world.places.items()}
    return replace(world, grid=Grid.of_halls(nodes, edges), places=places, start=State(nodes[0], 0))


def _across(world: World, cell: Cell) -> Cell:
    return world.grid.width - 1 - cell[0], cell[1]
