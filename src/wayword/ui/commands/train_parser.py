"""`wayword train parser`"""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Column, Table
from typer import Option

from wayword.errors import WaywordError, require_extra


def command(
    data: Annotated[Path | None, Option(help="The folder of corpora, to learn from and score on.")] = None,
    commands: Annotated[
        Path | None, Option(help="A folder of *_commands.yaml to learn from, such as tests/everyday.")
    ] = None,
    samples: Annotated[
        int, Option(min=1, help="Sentences to draw from the grammar. Eleven idioms are drawn for each.")
    ] = 8000,
    steps: Annotated[int, Option(min=1, help="Batches to train on.")] = 12_000,
    seed: Annotated[int, Option(min=0, max=2**32, help="For the samples, weights and batches.")] = 0,
    out: Annotated[Path, Option(help="The folder for checkpoints and the curve.")] = Path("runs/parser"),
    resume: Annotated[bool, Option("--resume", help="Go on from the checkpoint in --out.")] = False,
    device: Annotated[str, Option(help="A torch device, such as cuda.")] = "cpu",
    score_only: Annotated[
        bool, Option("--score-only", help="Score the shipped parser; train nothing.")
    ] = False,
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON.")] = False,
) -> None:
    """Train the neural parser of --neural, and count what it recovers on each corpus's aside split."""
    if score_only and not data:
        raise WaywordError("--score-only needs --data")
    require_extra("learn", "torch", "safetensors", "tokenizers")
    from wayword.evaluation.corpora import Split
    from wayword.learning.parsing.cases import corpora
    from wayword.learning.parsing.lessons import lessons, train_parser
    from wayword.learning.parsing.reader import NeuralReader
    from wayword.learning.parsing.scores import recovery
    from wayword.policies.training import Schedule, plot_curve

    if score_only:
        reader = NeuralReader.load()
    else:
        schedule = Schedule(steps, 4e-3, final_rate=0.03, weight_decay=0.03, seed=seed, record_every=250)
        pairs = lessons(data, commands, samples, seed)
        reader, curve = train_parser(pairs, schedule, out / "training.safetensors", resume, device)
        reader.translator.save(out / "parser.safetensors")
        plot_curve(curve, out / "curve.png")
        typer.echo(f"Use it with: --neural-weights {out / 'parser.safetensors'}", err=True)
    scored = corpora(data, Split.ASIDE) if data else {}
    counts = {corpus: recovery(reader, cases) for corpus, cases in scored.items() if cases}
    if as_json:
        print(json.dumps(counts))
    elif counts:
        table = Table("", *(Column(corpus, justify="right") for corpus in counts), box=None)
        for measure in next(iter(counts.values())):
            table.add_row(measure, *(str(each[measure]) for each in counts.values()))
        Console().print(table)
