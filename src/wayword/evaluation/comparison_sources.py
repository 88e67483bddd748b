"""Where a comparison's episodes come from. Each is a call, so that any process can run it."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import cache, partial
from pathlib import Path
from random import Random

from wayword.errors import InputError, WaywordError, require_extra
from wayword.evaluation.comparison import (
    PLANNER,
    POLICY,
    Bout,
    Contest,
    Outcome,
    ms_since,
    policy_agent,
    run_bout,
)
from wayword.evaluation.corpora import Route, Split, sail_sentences
from wayword.evaluation.request_lines import BadRequest, Request, read_request
from wayword.json_lines import filled_lines
from wayword.policies.rollout import play
from wayword.policies.runs import shipped_checkpoint
from wayword.policies.sail import sail_task
from wayword.policies.splits import check_split, generate_task
from wayword.policies.task import Task
from wayword.policies.understood import understood_task
from wayword.world import load_world

Job = Callable[[], Bout]
_world = cache(load_world)


def generated(contest: Contest, split: str, episodes: int, seed: int) -> list[Job]:
    check_split(split)
    return [
        partial(run_bout, contest, partial(generate_task, split, index, seed)) for index in range(episodes)
    ]


def own_commands(
    contest: Contest, path: Path, world: str, packs: Sequence[Path] = ()
) -> tuple[list[Job], list[str]]:
    """A line is a command, or a request as `batch` takes it. Also says which lines were left out, and why.

    The judge is the grammar's own reading, so here the planner cannot lose.
    """
    jobs: list[Job] = []
    skipped = []
    with_packs = cache(lambda place: replace(place, packs=(*place.packs, *map(str, packs))))
    for number, line in filled_lines(path):
        request = read_request(line) if line.lstrip()[0] == "{" else Request(line.strip())
        if isinstance(request, BadRequest):
            raise InputError(path, number, f"not a request: {request.cause}")
        place = _world(request.world, path.parent) if request.world else _world(world)
        make_task = partial(understood_task, with_packs(place), request.text, request.start)
        try:
            make_task()
            jobs.append(partial(run_bout, contest, make_task))
        except InputError:  # a broken pack
            raise
        except WaywordError as error:
            skipped.append(f"{path}:{number}: {error}")
    if not jobs:
        raise InputError(path, None, "; ".join(["no line is a command that can be judged", *skipped[:1]]))
    return jobs, skipped


def sail(contest: Contest, data: Path, episodes: int | None, seed: int) -> list[Job]:
    """The sentences that are set aside. The planner guesses, as it does on every corpus."""
    contest = replace(contest, checkpoint=contest.checkpoint or shipped_checkpoint("sail"), guess=True)
    if not (routes := sail_sentences(data, Split.ASIDE)):
        raise InputError(data, None, "no SAIL sentence here is in the split that is set aside")
    if episodes and episodes < len(routes):
        routes = Random(seed).sample(routes, episodes)
    return [partial(run_bout, contest, partial(_sail_task, route)) for route in routes]


def babyai(contest: Contest, level: str, episodes: int, seed: int) -> list[Job]:
    require_extra("babyai", "minigrid")
    from wayword.policies.babyai import make_level

    if contest.others or contest.physics:
        raise WaywordError("BabyAI runs in Minigrid: it takes neither --agent nor --physics")
    make_level(level)
    checkpoint = contest.checkpoint or shipped_checkpoint("babyai")
    return [partial(_babyai_bout, checkpoint, level, seed * episodes + index) for index in range(episodes)]


def _sail_task(route: Route) -> Task:
    return sail_task(route, _world(route.map))


def _babyai_bout(checkpoint: Path, level: str, seed: int) -> Bout:
    """Both get the default observation. Times include Minigrid's; efficiency is against the better one."""
    from wayword.interop.minigrid import MissionAgent
    from wayword.policies.babyai import Levels, make_level, start_level

    env, policy = make_level(level), policy_agent(checkpoint).policy
    seen, agent, over, reward = start_level(env, seed), MissionAgent(), False, 0.0
    began = time.process_time()
    while not over:
        seen, reward, ended, cut_short, _ = env.step(agent.act(seen))
        over = ended or cut_short
    results = {PLANNER: (reward > 0, ms_since(began), env.step_count)}
    arena = Levels([env], [seed])
    began = time.process_time()
    results[POLICY] = bool(play(policy, arena, greedy=True).succeeded[0]), ms_since(began), env.step_count
    fewest = min((steps for won, _, steps in results.values() if won), default=0)
    outcomes = {
        name: Outcome(won, ms, efficiency=fewest / steps if won else None)
        for name, (won, ms, steps) in results.items()
    }
    return Bout(None, outcomes)
