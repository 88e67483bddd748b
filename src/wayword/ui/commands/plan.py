from __future__ import annotations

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
    laps: opt.Laps = 1,
    agent: opt.AgentName = "planner",
    pragmatics: opt.Listener = "rsa",
    weights: opt.WeightsFile = None,
    seconds: opt.Seconds = limits.SEARCH_SECONDS,
    explain: Annotated[
        bool, typer.Option("--explain", help="Show the rooms and subgoals behind the plan.")
    ] = False,
    picture: opt.Picture = None,
    as_json: opt.Json = False,
) -> None:
    """Plan a command and check the plan. Nothing moves."""
    from wayword.ui.console import finish
    from wayword.ui.outputs import check_outputs, write_outputs

    check_outputs(picture)
    settings = {"guess": guess, "laps": laps, "weights": weights, "seconds": seconds}
    reader = opt.make_reader(neural, neural_weights)
    reply = opt.make_robot(world, pack, start, agent, pragmatics, reader=reader, **settings).plan(text)
    write_outputs(reply, text, picture)
    if explain:
        from wayword.ui.explanation import finish_explained

        finish_explained(reply, as_json)
    finish(reply, as_json)
