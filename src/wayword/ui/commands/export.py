from __future__ import annotations

from pathlib import Path
from typing import TYPE_CHECKING, Annotated, NoReturn

import typer

from wayword import limits
from wayword.errors import WaywordError
from wayword.files import make_folder, write_text
from wayword.ui import options as opt
from wayword.ui.plain import printable

if TYPE_CHECKING:
    from wayword.robot.reply import Reply

command = typer.Typer(help="Write a command in another tool's format.")

Folder = Annotated[Path, typer.Option("--output", "-o", help="The folder to write to.")]


@command.command()
def pddl(
    text: opt.Text,
    output: Folder = Path(),
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    start: opt.Start = None,
    guess: opt.Guess = False,
    seconds: opt.Seconds = limits.SEARCH_SECONDS,
) -> None:
    """Write domain.pddl and problem.pddl, even for a command that Wayword finds no plan for."""
    from wayword.interop.pddl import to_pddl

    robot = opt.make_robot(world, pack, start, guess=guess, seconds=seconds)
    reply = robot.plan(text)
    if not reply.constraint or reply.status not in ("done", "impossible"):
        _refuse(reply, "PDDL needs a command that has something to do")
    task = to_pddl(robot.world, robot.state, reply.constraint, reply.plan)
    make_folder(output)
    for name, content in ("domain.pddl", task.domain), ("problem.pddl", task.problem):
        write_text(path := output / name, content)
        print(path)
    _note(reply.message)


@command.command()
def ltl(
    text: opt.Text,
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    start: opt.Start = None,
    guess: opt.Guess = False,
) -> None:
    """Print the formula, in Spot's infix syntax."""
    reply = opt.make_robot(world, pack, start, guess=guess).plan(text)
    if reply.ltl is None:
        _refuse(reply, f"LTL speaks only of named places; it cannot express {_beyond_ltl(reply) or text!r}")
    print(reply.ltl)


@command.command()
def nav2(
    text: opt.Text,
    output: Folder = Path(),
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    start: opt.Start = None,
    guess: opt.Guess = False,
    laps: opt.Laps = 1,
    seconds: opt.Seconds = limits.SEARCH_SECONDS,
) -> None:
    """Write waypoints.yaml, and a keep-out mask as keepout.pgm and keepout.yaml."""
    from wayword.interop.nav2 import to_nav2, write_route

    robot = opt.make_robot(world, pack, start, guess=guess, laps=laps, seconds=seconds)
    reply = robot.plan(text)
    if not reply.constraint or not reply.plan or reply.status != "done":
        _refuse(reply, "Nav2 needs a command that has somewhere to go")
    route = to_nav2(robot.world, robot.state, reply.constraint, reply.plan)
    make_folder(output)
    print(*write_route(route, output), sep="\n")
    for note in reply.message, *route.notes:
        _note(note)


def _refuse(reply: Reply, reason: str) -> NoReturn:
    """The robot's own refusal comes first; else it is the format that falls short."""
    if reply.ok:
        raise WaywordError(reason)
    _note(f"{reply.status}: {reply.message}")
    raise typer.Exit(1)


def _beyond_ltl(reply: Reply) -> str | None:
    """The words of the first step that has no formula."""
    from wayword.planner.constraints import Step, walk
    from wayword.planner.ltl import to_ltl

    parts = walk(reply.constraint) if reply.constraint else ()
    return next((part.text for part in parts if isinstance(part, Step) and to_ltl(part) is None), None)


def _note(text: str) -> None:
    typer.echo(printable(text), err=True)
