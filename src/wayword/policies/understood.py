"""Tasks made from English by way of the grammar."""

from __future__ import annotations

from typing import Any

from wayword import Robot
from wayword.errors import WaywordError
from wayword.planner.constraints import Constraint
from wayword.policies.splits import generate_task
from wayword.policies.task import Task, open_horizon, tokenize
from wayword.policies.teacher import demonstrate
from wayword.world import HEADINGS, World
from wayword.world.writing import world_text

Start = tuple[int, int, str]
FORMAT = 1


def understood_task(
    world: World, text: str, start: Start | None = None, constraint: Constraint | None = None
) -> Task:
    """Without a constraint, the one that the robot takes the text to mean."""
    robot = Robot(world, start=start, physics=False)
    if constraint is None:
        reply = robot.plan(text)
        if reply.status != "done" or (constraint := reply.constraint) is None:
            raise WaywordError(f"{text!r} makes no task: {reply.message}")
    return Task(world, robot.state, text, constraint, open_horizon(world))


def task_record(split: str, seed: int, training: bool, index: int) -> dict[str, Any]:
    """A generated task with its demonstration, as JSON. `meaning` is null where the grammar has none."""
    task = generate_task(split, index, seed, training)
    actions, alignment = demonstrate(task)
    reply = Robot(task.world, physics=False).plan(task.text)
    return {
        "format": FORMAT,
        "id": f"{split}-{seed}-{index}",
        "split": split,
        "text": task.text,
        "tokens": tokenize(task.text),
        "meaning": reply.meaning if reply.status == "done" else None,
        "world": world_text(task.world),
        "start": [*task.start.cell, HEADINGS[task.start.heading]],
        "actions": actions,
        "alignment": alignment,
    }
