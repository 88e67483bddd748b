"""The options that several commands share, and the robot that they describe."""

from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

import typer

from wayword.errors import WaywordError, require_extra, suggestion

if TYPE_CHECKING:
    from wayword.policies.agent import PolicyAgent
    from wayword.robot.protocols import Agent, Reader
    from wayword.robot.robot import Robot


def _duration(seconds: float) -> float:
    if not seconds >= 0:  # NaN too, which would lift the limit
        raise typer.BadParameter("give a number of seconds, 0 or more")
    return seconds


Text = Annotated[str, typer.Argument(help="What to say to the robot, in quotes.", show_default=False)]
WorldName = Annotated[str, typer.Option("--world", help="A bundled world's name, or a path.")]
Packs = Annotated[list[Path] | None, typer.Option("--pack", help="A pack of words and phrases; repeatable.")]
Start = Annotated[str | None, typer.Option("--start", metavar="X,Y,HEADING", help="Where the robot starts.")]
Guess = Annotated[bool, typer.Option("--guess", help="Take the best reading instead of refusing or asking.")]
Explore = Annotated[bool, typer.Option("--explore", help="The robot knows only what it has seen.")]
Laps = Annotated[int, typer.Option("--laps", help="How many times to drive round a patrol.")]
Json = Annotated[bool, typer.Option("--json", help="Print one line of JSON.")]
Seconds = Annotated[float, typer.Option("--seconds", callback=_duration, help="How long a search may take.")]
Listener = Annotated[str, typer.Option("--pragmatics", help="How to settle reference: rsa, ibr or literal.")]
AgentName = Annotated[str, typer.Option("--agent", help="planner, policy, or a policy's checkpoint file.")]
WeightsFile = Annotated[Path | None, typer.Option("--weights", help="A table from `wayword train ranker`.")]
Neural = Annotated[bool, typer.Option("--neural", help="Let a neural parser try what the grammar refuses.")]
NeuralWeights = Annotated[
    Path | None, typer.Option(help="--neural, with a file from `wayword train parser`.")
]
Workers = Annotated[int | None, typer.Option(min=1, help="Processes to use; by default, one for each core.")]
Force = Annotated[bool, typer.Option("--force", help="Replace files that exist.")]
Cluster = Annotated[str | None, typer.Option("--cluster", help="The address of a Ray cluster to run on.")]
Picture = Annotated[Path | None, typer.Option("--picture", help="Draw the route to a .png or .svg file.")]


def make_agent(name: str) -> Agent | None:
    if name == "planner":
        return None
    if name != "policy" and not Path(name).suffix:
        raise WaywordError(f"unknown agent {name!r}; {suggestion(name, ['planner', 'policy'])}")
    return make_policy(None if name == "policy" else Path(name))


def make_policy(checkpoint: Path | None) -> PolicyAgent:
    require_extra("learn", "torch", "safetensors")
    from wayword.policies.agent import PolicyAgent

    return PolicyAgent(checkpoint)


def make_reader(neural: bool, weights: Path | None) -> Reader | None:
    if not neural and not weights:
        return None
    require_extra("learn", "torch", "safetensors", "tokenizers")
    from wayword.learning.parsing.reader import NeuralReader

    return NeuralReader.load(weights)


def make_robot(
    world: str,
    packs: list[Path] | None,
    start: str | None = None,
    agent: str = "planner",
    pragmatics: Any = "rsa",
    **options: Any,
) -> Robot:
    from wayword.grounding.pragmatics import Pragmatics
    from wayword.robot.robot import Robot

    pose: Any = start and tuple(
        int(part) if part.isdecimal() else part for part in start.replace(",", " ").split()
    )
    return Robot(
        world,
        start=pose,
        packs=packs or (),
        agent=make_agent(agent),
        pragmatics=Pragmatics(pragmatics),
        **options,
    )
