"""A file of requests: dialogues are kept together, and shared out among the workers."""

from __future__ import annotations

import traceback
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from pathlib import Path
from typing import Any

from wayword.errors import WaywordError
from wayword.evaluation.request_lines import BadRequest, Request, read_request
from wayword.json_lines import filled_lines
from wayword.parallel import parallel_map
from wayword.parser import Pack, load_packs
from wayword.robot.protocols import Agent, Reader
from wayword.robot.reply import Reply
from wayword.robot.robot import Robot
from wayword.ui.options import make_agent, make_reader
from wayword.world import World, load_world

Record = dict[str, Any]
Line = tuple[int, Request | BadRequest]

_LONG = 400  # requests; fewer are answered sooner than a second process starts
_WORLDS_AT_ONCE = 8


@dataclass(frozen=True)
class Job:
    folder: Path
    world: str
    packs: tuple[Path, ...]
    agent: str
    guess: bool
    physics: bool
    laps: int
    weights: Path | None
    seconds: float
    explore: bool
    neural: bool
    neural_weights: Path | None


def replies(file: Path, job: Job, workers: int | None = None, cluster: str | None = None) -> Iterator[Record]:
    lines = [(number, read_request(line)) for number, line in filled_lines(file)]
    _robot(job, Request(""))  # a bad option or pack stops the run, rather than failing every line
    dialogues: dict[int | str, list[Line]] = {}
    for number, request in lines:
        name = number if request.dialogue is None else str(request.dialogue)
        dialogues.setdefault(name, []).append((number, request))
    ready: dict[int, Record] = {}
    due = [number for number, _ in reversed(lines)]
    workers = workers or (None if len(lines) >= _LONG else 1)
    for answered in parallel_map(
        partial(_dialogue, job), _by_world(list(dialogues.values())), workers, cluster
    ):
        ready.update(answered)
        while due and due[-1] in ready:
            yield ready.pop(due.pop())


def _by_world(dialogues: list[list[Line]]) -> list[list[Line]]:
    """A few worlds at a time, so that each is read once however the file mixes them. With no more than
    those few, the order is the file's, and each reply can be printed at once."""
    ranks: dict[str | None, int] = {}

    def group(lines: list[Line]) -> int:
        world = next((request.world for _, request in lines if isinstance(request, Request)), None)
        return ranks.setdefault(world, len(ranks)) // _WORLDS_AT_ONCE

    return sorted(dialogues, key=group)


def _dialogue(job: Job, lines: list[Line]) -> dict[int, Record]:
    robot, answered = None, {}
    for number, request in lines:
        try:
            if isinstance(request, BadRequest):
                raise WaywordError(request.cause)
            if robot and request.world and _world(request.world, job.folder) is not robot.world:
                raise WaywordError("a dialogue cannot change its world")
            if robot and request.start:
                raise WaywordError("only the first request of a dialogue can have a start")
            robot = robot or _robot(job, request)
            reply = robot.say(request.text)
        except WaywordError as error:
            reply = Reply("error", f"line {number}: {error}")
        except Exception as error:  # one request must not cost the rest their replies
            traceback.print_exc()
            reply = Reply("error", f"line {number}: a fault in Wayword: {error!r}")
        answered[number] = {"id": request.id, **reply.as_json()}
    if robot:
        robot.close()
    return answered


def _robot(job: Job, request: Request) -> Robot:
    world = _world(request.world, job.folder) if request.world else _world(job.world, Path())
    packs, agent, reader = _shared(job)
    settings: Record = {"guess": job.guess, "physics": job.physics, "laps": job.laps, "seconds": job.seconds}
    settings |= {"explore": job.explore, "reader": reader}
    return Robot(world, start=request.start, packs=packs, agent=agent, weights=job.weights, **settings)


@lru_cache(maxsize=2 * _WORLDS_AT_ONCE)
def _world(name: str, folder: Path) -> World:
    return load_world(name, folder)


@lru_cache(maxsize=1)
def _shared(job: Job) -> tuple[list[Pack], Agent | None, Reader | None]:
    return load_packs(job.packs)[1:], make_agent(job.agent), make_reader(job.neural, job.neural_weights)
