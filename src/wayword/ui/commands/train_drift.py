"""`wayword train drift`"""

# ruff: noqa: B006 (Typer takes a repeatable option as a list, and never changes its default)

import json
from functools import partial
from itertools import product
from pathlib import Path
from typing import Annotated, Any

import typer
from rich.console import Console
from rich.table import Table
from typer import Option

from wayword.errors import WaywordError, require_extra
from wayword.evaluation.corpora import Split
from wayword.learning.drift.methods import (
    USUAL,
    GameName,
    Imitation,
    Method,
    Reading,
    Settings,
    default_settings,
)

DEFAULT = Settings()
LEWIS, ROUTES = "The Lewis game", "The routes game"
BY_METHOD = "by game and method"


def _by_game(name: str) -> str:
    return ", ".join(f"{getattr(usual, name):g} for {game}" for game, usual in USUAL.items())


def command(
    game: Annotated[GameName, Option(help="The game to play.")] = GameName.LEWIS,
    method: Annotated[list[Method], Option(help="How the pair is trained.")] = [DEFAULT.method],
    k1: Annotated[
        list[int], Option(min=1, help="Steps of play in a generation.", show_default=_by_game("k1"))
    ] = [],
    k2: Annotated[
        list[int], Option(min=1, help="Steps of imitation in one.", show_default=_by_game("k2"))
    ] = [],
    imitation: Annotated[list[Imitation], Option(help="What a student copies.")] = [DEFAULT.imitation],
    supervision: Annotated[
        list[float], Option(min=0, max=1000, help="α, the supervised loss's weight.", show_default=BY_METHOD)
    ] = [],
    pairs: Annotated[int, Option(min=1, max=100, help="The size of a population.")] = DEFAULT.pairs,
    steps: Annotated[
        int | None, Option(min=1, help="Steps of play in all.", show_default=_by_game("steps"))
    ] = None,
    rate: Annotated[
        float | None, Option(min=1e-9, max=1, help="Adam's learning rate.", show_default=BY_METHOD)
    ] = None,
    seeds: Annotated[int, Option(min=1, max=10_000, help="How many seeds to run.")] = 5,
    seed: Annotated[int, Option(min=0, max=2**32, help="The first seed.")] = 0,
    workers: Annotated[int | None, Option(min=1, help="Processes; by default one for each core.")] = None,
    out: Annotated[Path, Option(help="The folder for plots, messages and scores.")] = Path("runs/drift"),
    as_json: Annotated[bool, Option("--json", help="Print a line of JSON for each variant.")] = False,
    reading: Annotated[
        Reading, Option(help="What the receiver names a property from.", rich_help_panel=LEWIS)
    ] = Reading.WORD,
    unlabelled: Annotated[
        int, Option(min=0, max=2000, help="Further objects that a teacher describes.", rich_help_panel=LEWIS)
    ] = 500,
    data: Annotated[
        Path | None, Option(help="The folder of corpora, with sail/ in it.", rich_help_panel=ROUTES)
    ] = None,
    policy: Annotated[
        Path | None, Option(help="A policy trained on SAIL, if not the shipped one.", rich_help_panel=ROUTES)
    ] = None,
    tuning: Annotated[
        bool, Option("--tuning", help="Score on unplayed tune sentences, not aside.", rich_help_panel=ROUTES)
    ] = False,
    pretraining: Annotated[
        int, Option(min=1, help="Batches of parallel text before play.", rich_help_panel=ROUTES)
    ] = 300,
) -> None:
    """Measure how a language drifts in self-play, and what keeps it.

    Repeat --method, --k1, --k2, --imitation or --supervision to run every combination.
    """
    require_extra("learn", "torch", "safetensors", "tokenizers", "sacrebleu")
    from wayword.learning.drift.lewis import LewisGame
    from wayword.learning.drift.plots import write_plots
    from wayword.learning.drift.study import GameMaker, run_study, write_results
    from wayword.policies.training import make_folder

    make_game: GameMaker = partial(LewisGame, reading, unlabelled)
    if game is GameName.ROUTES:
        if data is None:
            raise WaywordError("the routes game needs --data, the folder of the corpora")
        from wayword.learning.drift.routes import RoutesGame

        make_game = partial(RoutesGame, data, policy, Split.TUNE if tuning else Split.ASIDE, pretraining)
    variants = [
        Settings(usual.method, steps or usual.steps, *swept, pairs, rate or usual.learning_rate)
        for usual in (default_settings(game, name) for name in method)
        for swept in product(
            k1 or [usual.k1], k2 or [usual.k2], imitation, supervision or [usual.supervision]
        )
    ]
    make_folder(out)
    results = run_study(make_game, variants, range(seed, seed + seeds), workers, USUAL[game])
    summaries = {result.settings.label: result.summary() for result in results}
    if as_json:
        print(*map(json.dumps, summaries.values()), sep="\n")
    else:
        Console().print(_table(summaries))
    write_results(results, out)
    write_plots(results, out)
    typer.echo(f"Plots, sample messages and scores are in {out}", err=True)


def _table(summaries: dict[str, dict[str, Any]]) -> Table:
    start = next(iter(summaries.values()))["pretrained"]
    table = Table("method", *start, "CPU s a seed", box=None)
    table.add_row("pretrained", *(f"{score:.3f}" for score in start.values()))
    for label, summary in summaries.items():
        scores = (f"{summary[name]:.3f} ± {summary['deviation'][name]:.3f}" for name in start)
        table.add_row(label, *scores, f"{summary['cpu_seconds']:.0f}")
    return table
