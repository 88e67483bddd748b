from __future__ import annotations

import json
import textwrap
from pathlib import Path
from typing import Annotated

import typer

from wayword.errors import WaywordError, suggestion
from wayword.ui import options as opt

command = typer.Typer(help="Check a pack, list the vocabulary, or print sentences that the grammar accepts.")


@command.command()
def check(
    file: Annotated[Path, typer.Argument(help="The pack to check.", show_default=False)],
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    as_json: opt.Json = False,
) -> None:
    """Type-check a pack and run its examples. Exit status 2 for an error, 1 for a warning."""
    from wayword.robot.pack_check import check_pack
    from wayword.world import load_world

    report = check_pack(file, load_world(world), pack or ())
    if as_json:
        print(json.dumps({"summary": report.summary, "findings": [x._asdict() for x in report.findings]}))
    else:
        for finding in report.findings:
            typer.echo(str(finding), err=finding.level == "error")
        print(report.summary)
    raise typer.Exit(report.status)


@command.command()
def words(
    category: Annotated[str | None, typer.Argument(help="Only this one, such as NOUN.")] = None,
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    as_json: opt.Json = False,
) -> None:
    """List every word and phrase, by category."""
    parser = opt.make_robot(world, pack).language.parser
    table = dict(sorted(parser.lexicon.listing().items()))
    table["phrase"] = [phrase.say for phrase in parser.phrases.phrases]
    if category:
        if not (named := {name: x for name, x in table.items() if name.lower() == category.lower()}):
            raise WaywordError(f"no category is called {category!r}; {suggestion(category.upper(), table)}")
        table = named
    if as_json:
        print(json.dumps(table))
        return
    for name, entries in table.items():
        lines = textwrap.wrap(", ".join(x.replace(" ", "\0") for x in entries), 100, break_long_words=False)
        print(f"{name} ({len(entries)})", *(line.replace("\0", " ") for line in lines), sep="\n  ")


@command.command()
def sample(
    count: Annotated[int, typer.Option("--count", "-n", min=1, max=1_000_000)] = 20,
    seed: int = 0,
    symbol: Annotated[str, typer.Option(help="The rule to start from, such as action or np.")] = "sentence",
    longest: Annotated[int, typer.Option(min=1, help="The most words in a sentence.")] = 16,
    doable: Annotated[
        bool, typer.Option("--doable", help="Only what moves the robot or gets an answer.")
    ] = False,
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    as_json: Annotated[
        bool, typer.Option("--json", help="A line of JSON for each, with its meaning.")
    ] = False,
) -> None:
    """Print sentences that the grammar accepts, drawn at random."""
    from wayword.logic import show
    from wayword.parser import sampling

    robot = opt.make_robot(world, pack, seconds=0.5)

    def keep(drawn: sampling.Sample) -> bool:
        return not doable or bool((reply := robot.plan(drawn.text)).actions or reply.answer is not None)

    for text, meaning in sampling.sample(
        robot.language.parser, count, seed, symbol=symbol, longest=longest, keep=keep
    ):
        print(json.dumps({"text": text, "meaning": show(meaning)}) if as_json else text)
