"""What a policy is trained on: generated tasks, SAIL's sentences, or a BabyAI level."""

from __future__ import annotations

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

import numpy as np

from wayword.errors import WaywordError, require_extra, suggestion
from wayword.planner.flood import compiled_kernel
from wayword.policies.batch import Arena, Batch
from wayword.policies.scene import Array, entity_names
from wayword.policies.splits import SPLITS, generate_task
from wayword.policies.task import Task, tokenize
from wayword.policies.teacher import Advice, Teacher

Lesson = tuple[Arena, Callable[[Array], Advice]]
TEST_EPISODES = 256
_POOL = 12_000  # generated tasks: more than a policy can learn by heart, and few enough to keep


@dataclass(frozen=True)
class Course:
    vocabulary: list[str]
    draw: Callable[[np.random.Generator, int], Lesson]  # that many episodes, and their teacher
    test: Callable[[], Arena]  # the episodes of the learning curve


def open_course(name: str, data: Path | None, seed: int) -> Course:
    if name in SPLITS:
        compiled_kernel()  # the teacher plans often enough to repay it
        task = cache(partial(generate_task, name, seed=seed, training=True))
        held_out = [task(_POOL + index) for index in range(TEST_EPISODES)]
        return course_of(task, _POOL, vocabulary_of(map(task, range(1000))), held_out)
    if name == "sail":
        from wayword.policies.sail import sail_course

        if data is None:
            raise WaywordError("training on SAIL needs --data, the folder of the corpora")
        return sail_course(data)
    if name.startswith("BabyAI-"):
        require_extra("babyai", "minigrid")
        from wayword.policies.babyai import babyai_course

        return babyai_course(name)
    raise WaywordError(
        f"cannot train on {name!r}; {suggestion(name, [*SPLITS, 'sail', 'BabyAI-GoToLocal-v0'])}"
    )


def course_of(
    task: Callable[[int], Task], count: int, vocabulary: list[str], tests: Sequence[Task]
) -> Course:
    def draw(random: np.random.Generator, episodes: int) -> Lesson:
        batch = Batch([task(index) for index in random.integers(count, size=episodes).tolist()])
        teacher = cache(lambda: Teacher(batch))
        return batch, lambda rows: teacher()(rows)

    return Course(vocabulary, draw, partial(Batch, tests))


def vocabulary_of(tasks: Iterable[Task]) -> list[str]:
    phrases = (phrase for task in tasks for phrase in [tokenize(task.text), *entity_names(task.world)])
    return sorted({word for phrase in phrases for word in phrase})
