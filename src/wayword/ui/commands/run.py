from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from wayword import limits
from wayword.ui import options as opt


def command(
    text: opt.Text,
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    start: opt.Start = None,
    guess: opt.Guess = False,
    neural: opt.Neural = False,
    neural_weights: opt.NeuralWeights = None,
    explore: opt.Explore = False,
    laps: opt.Laps = 1,
    agent: opt.AgentName = "planner",
    pragmatics: opt.Listener = "rsa",
    weights: opt.WeightsFile = None,
    seconds: opt.Seconds = limits.SEARCH_SECONDS,
    gui: Annotated[bool, typer.Option("--gui", help="Open PyBullet's window.")] = False,
    record: Annotated[Path | None, typer.Option(help="Film the run to a .gif or .mp4 file.")] = None,
    picture: opt.Picture = None,
    as_json: opt.Json = False,
) -> None:
    """Plan a command, check the plan, and drive the robot through it in PyBullet."""
    from wayword.ui.console import finish
    from wayword.ui.outputs import check_outputs, write_outputs

    check_outputs(picture, record)
    settings = {"guess": guess, "laps": laps, "weights": weights, "seconds": seconds, "gui": gui}
    reader = opt.make_reader(neural, neural_weights)
    with opt.make_robot(
        world, pack, start, agent, pragmatics, explore=explore, reader=reader, **settings
    ) as robot:
        reply = robot.say(text)
    write_outputs(reply, text, picture, record)
    finish(reply, as_json)
