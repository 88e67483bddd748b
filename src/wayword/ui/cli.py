"""The `wayword` command. Only the module of the command that was called is imported."""

from __future__ import annotations

import importlib
import io
import sys
from collections.abc import Sequence
from typing import Annotated

import typer

from wayword.errors import WaywordError

# "train policy" lives in commands/train_policy.py.
COMMANDS = [
    "run",
    "plan",
    "parse",
    "chat",
    "grammar",
    "serve",
    "batch",
    "world",
    "export",
    "describe",
    "data",
    "eval sail",
    "eval cleanup",
    "eval temporal",
    "eval pragmatics",
    "compare",
    "tasks",
    "train ranker",
    "train lexicon",
    "train policy",
    "train spatial",
    "train translator",
    "train speaker",
    "train parser",
    "train drift",
]
GROUPS = {"eval": "Score Wayword on a corpus.", "train": "Train one of the learned parts."}


def _print_version(asked: bool) -> None:
    if asked:
        from importlib.metadata import version  # slow to import

        print(f"wayword {version('wayword')}")
        raise typer.Exit


def _main_options(
    _: Annotated[bool, typer.Option("--version", callback=_print_version, help="Print the version.")] = False,
) -> None:
    pass


def build_app(arguments: Sequence[str]) -> typer.Typer:
    app = typer.Typer(
        help="Command a simulated robot in English.",
        no_args_is_help=True,
        add_completion=False,
        pretty_exceptions_enable=False,
        callback=_main_options,
    )
    groups = {name: typer.Typer(help=text, no_args_is_help=True) for name, text in GROUPS.items()}
    called = [name for name in COMMANDS if name.split() == list(arguments[: len(name.split())])]
    for name in called or COMMANDS:
        group, _, last = name.rpartition(" ")
        parent = groups.get(group, app)
        command = importlib.import_module(f"wayword.ui.commands.{name.replace(' ', '_')}").command
        if isinstance(command, typer.Typer):
            parent.add_typer(command, name=last, no_args_is_help=True)
        else:
            parent.command(last)(command)
    for name, members in groups.items():
        app.add_typer(members, name=name)
    return app


def main(arguments: Sequence[str] | None = None) -> None:
    arguments = sys.argv[1:] if arguments is None else arguments
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(errors="replace")
    try:
        build_app(arguments)(list(arguments), prog_name="wayword")
    except (WaywordError, OSError) as error:  # such as a full disk under standard output
        print(f"wayword: {error}", file=sys.stderr)
        sys.exit(2)
