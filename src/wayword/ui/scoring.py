"""What the commands that score a corpus share: options, a progress bar, and the file of failures."""

from __future__ import annotations

import json
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, TypeVar

import typer

from wayword.errors import WaywordError
from wayword.evaluation.corpora import Command, Split
from wayword.evaluation.downloads import default_folder
from wayword.files import check_writable, write_text
from wayword.parallel import parallel_map

if TYPE_CHECKING:
    from wayword.evaluation.commands import Outcome

Result = TypeVar("Result")

Data = Annotated[
    Path | None, typer.Option(help="The folder of corpora; by default, where `data fetch` puts them.")
]
Part = Annotated[Split, typer.Option("--split", help="All of it, the quarter set aside, or the rest.")]
Careful = Annotated[bool, typer.Option("--careful", help="Refuse or ask when in doubt, as without --guess.")]
Failures = Annotated[Path, typer.Option(help="Where to write the failures, a line of JSON each.")]


def folder(data: Path | None) -> Path:
    return data or default_folder()


@contextmanager
def progress(title: str, total: int) -> Iterator[Callable[[], None]]:
    from rich.console import Console
    from rich.progress import Progress

    console = Console(stderr=True)
    with Progress(console=console, transient=True, disable=not console.is_terminal) as bar:
        yield partial(bar.advance, bar.add_task(title, total=total))


def tracked(title: str, results: Iterable[Result], total: int) -> list[Result]:
    done = []
    with progress(title, total) as advance:
        for result in results:
            done.append(result)
            advance()
    return done


def write_failures(path: Path, failures: Iterable[Mapping[str, object]]) -> None:
    write_text(path, "".join(json.dumps(failure, ensure_ascii=False) + "\n" for failure in failures))


def score_commands(
    judge: Callable[[Command], Outcome],
    commands: Sequence[Command],
    failures: Path,
    workers: int | None,
    cluster: str | None,
    as_json: bool,
) -> None:
    from wayword.evaluation.sail import percent

    if not commands:
        raise WaywordError("that part of the corpus has no commands")
    check_writable(failures)
    outcomes = tracked("Scoring", parallel_map(judge, commands, workers, cluster), len(commands))
    wrong = [outcome for outcome in outcomes if not outcome.right]
    write_failures(failures, ({"text": x.command.text, "gold": x.command.ltl, **x.reply} for x in wrong))
    groups = {"all": outcomes, "when it acts": [outcome for outcome in outcomes if outcome.acted]}
    for pattern in sorted({command.pattern for command in commands} - {""}):
        groups[pattern] = [outcome for outcome in outcomes if outcome.command.pattern == pattern]
    scores = {name: (len(group), percent([x.right for x in group])) for name, group in groups.items()}
    if as_json:
        print(json.dumps({name: {"count": count, "right": right} for name, (count, right) in scores.items()}))
        return
    print(f"{'':<28}{'count':>6}{'right %':>9}")
    for name, (count, right) in scores.items():
        print(f"{name:<28}{count:>6}{right:>9.1f}")
    print(f"Failures ({len(wrong)}) are in {failures}.")
