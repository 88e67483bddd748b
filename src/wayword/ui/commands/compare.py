"""`wayword compare`"""

from __future__ import annotations

import json
import operator
import sys
from dataclasses import asdict
from itertools import islice
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Column, Table
from rich.text import Text

from wayword.errors import require_extra
from wayword.files import check_writable, write_text
from wayword.parallel import parallel_map
from wayword.ui import options as opt

_EPISODES = 60


def command(
    split: Annotated[
        list[str] | None, typer.Option(help="A split of generated tasks; may be repeated.")
    ] = None,
    commands: Annotated[
        Path | None, typer.Option(help="Your own commands: one to a line, as text or as `batch` takes them.")
    ] = None,
    world: Annotated[str, typer.Option(help="The world of your commands.")] = "flat",
    pack: Annotated[list[Path] | None, typer.Option(help="A pack for your commands; repeatable.")] = None,
    sail: Annotated[Path | None, typer.Option(help="The folder of the corpora: compare on SAIL.")] = None,
    babyai: Annotated[str | None, typer.Option(help="A level, such as BabyAI-GoToLocal-v0.")] = None,
    episodes: Annotated[
        int | None, typer.Option(min=1, max=100_000, help=f"For each split: {_EPISODES}, or all of SAIL's.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="Picks the episodes.")] = 0,
    checkpoint: Annotated[Path | None, typer.Option(help="Your policy, in place of the shipped one.")] = None,
    agent: Annotated[list[str] | None, typer.Option(help="One more agent, as module:Class.")] = None,
    guess: Annotated[
        bool, typer.Option("--guess", help="Let the planner guess instead of refusing.")
    ] = False,
    physics: Annotated[bool, typer.Option("--physics", help="Also drive every route in PyBullet.")] = False,
    workers: opt.Workers = None,
    cluster: opt.Cluster = None,
    report: Annotated[
        Path | None, typer.Option(help="Write a page with plots, routes and attention.")
    ] = None,
    as_json: Annotated[bool, typer.Option("--json", help="Print the figures as JSON.")] = False,
) -> None:
    """Compare the planner with a learned policy, on the same episodes."""
    require_extra("learn", "torch", "safetensors")
    if physics:
        require_extra("physics", "pybullet")
    if report:
        check_writable(report, ".html", ".htm")

    from wayword.evaluation import comparison_sources as sources
    from wayword.evaluation.comparison import Contest, imported_agent, policy_agent
    from wayword.evaluation.comparison_scores import score_splits, table_of
    from wayword.policies.splits import MAIN_SPLITS
    from wayword.ui.scoring import tracked

    contest = Contest(checkpoint, tuple(agent or ()), guess, physics)
    policy_agent(checkpoint)  # so that a bad file or path is refused before any work is done
    for path in contest.others:
        imported_agent(path)
    names = split or (() if commands or sail or babyai else MAIN_SPLITS)
    jobs = {name: sources.generated(contest, name, episodes or _EPISODES, seed) for name in names}
    if commands:
        jobs["commands"], skipped = sources.own_commands(contest, commands, world, pack or ())
        for line in skipped:
            print(f"wayword: left out {line}", file=sys.stderr)
    if sail:
        jobs["sail"] = sources.sail(contest, sail, episodes, seed)
    if babyai:
        jobs[babyai] = sources.babyai(contest, babyai, episodes or _EPISODES, seed)

    every = [job for some in jobs.values() for job in some]
    bouts = iter(tracked("Episodes", parallel_map(operator.call, every, workers, cluster), len(every)))
    splits = {name: list(islice(bouts, len(some))) for name, some in jobs.items()}
    scores = score_splits(splits)
    if as_json:
        figures = {name: {who: asdict(it) for who, it in agents.items()} for name, agents in scores.items()}
        print(json.dumps({"format": 1, "splits": figures}))
    else:
        _show(table_of(scores))
    if report:
        from wayword.ui.comparison_report import report_page

        write_text(report, report_page(splits, scores))
        print(f"Wrote {report}.", file=sys.stderr)


def _show(rows: list[tuple[str, ...]]) -> None:
    columns = [
        Column(name, justify="left" if i < 2 else "right", overflow="fold") for i, name in enumerate(rows[0])
    ]
    table = Table(*columns, box=None, pad_edge=False)
    for row in rows[1:]:
        table.add_row(*map(Text, row))
    Console(width=None if sys.stdout.isatty() else 160).print(table)
