"""`wayword describe`"""

import json
from pathlib import Path
from typing import Annotated

import typer
from typer import Option

from wayword.errors import WaywordError, require_extra
from wayword.ui import options as opt


def command(
    text: Annotated[str | None, typer.Argument(help="A command, whose plan is described.")] = None,
    actions: Annotated[str | None, Option(help='Or the plan itself: "LEFT, FORWARD, PICK key".')] = None,
    world: opt.WorldName = "flat",
    start: opt.Start = None,
    speaker: Annotated[Path | None, Option(help="A checkpoint from `wayword train speaker`.")] = None,
    as_json: opt.Json = False,
) -> None:
    """Turn a route or plan into step-by-step directions that the robot itself can follow."""
    if (text is None) == (actions is None):
        raise WaywordError("give either a command or --actions")
    require_extra("learn", "torch", "safetensors", "tokenizers")
    from wayword.learning.speaking.speaker import Outcome, Speaker
    from wayword.ui.console import console, finish
    from wayword.world import IllegalAction

    robot = opt.make_robot(world, None, start, physics=False)
    if text is None:
        parts = (part.strip().partition(" ") for part in (actions or "").split(",") if part.strip())
        plan = [f"{verb.upper()} {name.strip()}".strip() for verb, _, name in parts]
    elif (reply := robot.plan(text)).status == "done":
        plan = reply.actions
    else:
        finish(reply, as_json)
    try:
        directions = Speaker.load(speaker).describe(robot.world, robot.state, plan)
    except IllegalAction as error:
        raise WaywordError(f"the robot {error}") from None
    followed = directions.outcome > Outcome.LOST
    if as_json:
        print(json.dumps({"directions": directions.text, "followed": followed, "actions": plan}))
    else:
        console().print("\n".join(directions.sentences))
    if not followed:
        typer.echo("Given these directions, the robot does not reach the plan's end.", err=True)
        raise typer.Exit(1)
