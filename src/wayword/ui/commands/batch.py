from __future__ import annotations

import json
from pathlib import Path
from typing import Annotated

import typer

from wayword import limits
from wayword.ui import options as opt


def command(
    file: Annotated[Path, typer.Argument(help="One JSON request on each line.", show_default=False)],
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    guess: opt.Guess = False,
    neural: opt.Neural = False,
    neural_weights: opt.NeuralWeights = None,
    physics: Annotated[bool, typer.Option("--physics", help="Drive every plan in PyBullet.")] = False,
    explore: opt.Explore = False,
    laps: opt.Laps = 1,
    agent: opt.AgentName = "planner",
    weights: opt.WeightsFile = None,
    seconds: opt.Seconds = limits.SEARCH_SECONDS,
    workers: Annotated[
        int | None, typer.Option(min=1, help="Processes; by default one, or all cores for a long file.")
    ] = None,
    cluster: opt.Cluster = None,
    as_json: Annotated[bool, typer.Option("--json", hidden=True)] = True,
) -> None:
    """Answer a file of requests, with one line of JSON for each, in order."""
    from wayword.ui.batch import Job, replies

    job = Job(
        file.absolute().parent,
        world,
        tuple(pack or ()),
        agent,
        guess,
        physics,
        laps,
        weights,
        seconds,
        explore,
        neural,
        neural_weights,
    )
    for reply in replies(file, job, workers, cluster):
        print(json.dumps(reply), flush=True)
