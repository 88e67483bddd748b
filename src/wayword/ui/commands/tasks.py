"""`wayword tasks`"""

from __future__ import annotations

import json
from functools import partial
from pathlib import Path
from typing import Annotated

import typer

from wayword.files import check_new, check_writable, replacing
from wayword.parallel import parallel_map
from wayword.ui import options as opt


def command(
    split: Annotated[
        str,
        typer.Option(
            help="seen, new-wording, new-combinations, longer, larger-worlds, one-goal or one-room."
        ),
    ] = "seen",
    count: Annotated[int, typer.Option(min=1, max=10_000_000, help="How many tasks.")] = 100,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="Picks the tasks.")] = 0,
    training: Annotated[
        bool, typer.Option("--training", help="Tasks that `compare` never tests on.")
    ] = False,
    output: Annotated[
        Path | None, typer.Option("--output", "-o", help="A file to write, not to print.")
    ] = None,
    force: opt.Force = False,
    workers: opt.Workers = None,
    cluster: opt.Cluster = None,
) -> None:
    """Generate worlds and commands with their meanings, demonstrations and word alignments, as JSON lines."""
    from wayword.policies.splits import check_split
    from wayword.policies.understood import task_record

    check_split(split)
    if output:
        check_writable(output)
        if not force:
            check_new(output)
    records = parallel_map(partial(task_record, split, seed, training), range(count), workers, cluster)
    lines = (json.dumps(record, ensure_ascii=False) for record in records)
    if output is None:
        for line in lines:
            print(line)
        return
    with replacing(output) as scratch, scratch.open("w", encoding="utf-8") as file:
        file.writelines(f"{line}\n" for line in lines)
