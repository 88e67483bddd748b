"""`wayword train speaker`"""

import json
from pathlib import Path
from typing import Annotated

import typer
from rich.console import Console
from rich.table import Table
from typer import Option

from wayword.errors import require_extra


def command(
    data: Annotated[Path | None, Option(help="The folder of corpora, to learn from SAIL as well.")] = None,
    plans: Annotated[int, Option(min=1, help="Random plans in generated houses to learn from.")] = 400,
    steps: Annotated[int, Option(min=1, help="Batches to train on.")] = 1500,
    routes: Annotated[int, Option(min=1, help="New plans to score on, in each kind of world.")] = 50,
    seed: Annotated[int, Option(min=0, max=2**32, help="For the plans, weights and batches.")] = 0,
    out: Annotated[Path, Option(help="The folder for checkpoints and the curve.")] = Path("runs/speaker"),
    resume: Annotated[bool, Option("--resume", help="Go on from the checkpoint in --out.")] = False,
    device: Annotated[str, Option(help="A torch device, such as cuda.")] = "cpu",
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON.")] = False,
) -> None:
    """Train the speaker of `wayword describe`, and score it on worlds that it has not seen."""
    require_extra("learn", "torch", "safetensors", "tokenizers")
    from wayword.learning.speaking.lessons import new_worlds, success, train_speaker
    from wayword.policies.training import Schedule, plot_curve

    schedule = Schedule(steps, learning_rate=5e-3, weight_decay=0.05, seed=seed, record_every=100)
    speaker, curve = train_speaker(data, plans, schedule, out / "training.safetensors", resume, device)
    speaker.translator.save(out / "speaker.safetensors")
    plot_curve(curve, out / "curve.png")
    scores = {name: success(speaker, worlds, routes, seed) for name, worlds in new_worlds().items()}
    if as_json:
        print(json.dumps(scores))
    else:
        table = Table("followed to the end", "likeliest", "chosen", box=None)
        for name, shares in scores.items():
            table.add_row(name, *(f"{share:.0%}" for share in shares.values()))
        Console().print(table)
    typer.echo(f"Use it with: wayword describe --speaker {out / 'speaker.safetensors'}", err=True)
