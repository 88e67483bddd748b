from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from wayword import limits
from wayword.ui import options as opt


def command(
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
    physics: Annotated[bool, typer.Option(help="Drive each plan in PyBullet.")] = True,
    gui: Annotated[bool, typer.Option("--gui", help="Open PyBullet's window.")] = False,
    record: Annotated[
        Path | None, typer.Option(help="Film the whole dialogue to a .gif or .mp4 file.")
    ] = None,
    picture: opt.Picture = None,
    save: Annotated[Path | None, typer.Option(help="On leaving, add what was taught to this pack.")] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print one line of JSON for each reply.")] = False,
) -> None:
    """Hold a dialogue with the robot, and teach it words. Type /help for more."""
    from wayword.parser.saving import check_target
    from wayword.ui.chat import Chat, converse
    from wayword.ui.outputs import check_outputs, write_outputs

    check_outputs(picture, record)
    if save:
        check_target(save)
    settings = {"guess": guess, "laps": laps, "weights": weights, "seconds": seconds, "gui": gui}
    more = {"physics": physics, "explore": explore, "reader": opt.make_reader(neural, neural_weights)}
    with opt.make_robot(world, pack, start, agent, pragmatics, **settings, **more) as robot:
        chat = Chat(robot, as_json, save)
        try:
            converse(chat)
        finally:
            if save and chat.has_unsaved:
                typer.echo(chat.save(save).message, err=True)
    write_outputs(chat.whole(), "", picture, record)
    raise typer.Exit(2 * chat.failed)
