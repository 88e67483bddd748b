"""`wayword train translator`"""

from pathlib import Path
from typing import Annotated

import msgspec
import typer
from rich.console import Console
from rich.table import Table
from typer import Option

from wayword.errors import require_extra


def command(
    data: Annotated[Path, Option(help="The folder of corpora, with sail/ in it.")],
    leave_out: Annotated[str, Option(help="The map that is scored and not trained on.")] = "grid",
    ablation: Annotated[bool, Option("--ablation", help="Also train a network with no attention.")] = False,
    steps: Annotated[int, Option(min=1, help="Batches to train on.")] = 1500,
    seed: Annotated[int, Option(min=0, max=2**32, help="For the weights and the batches.")] = 0,
    out: Annotated[Path, Option(help="The folder for checkpoints and plots.")] = Path("runs/translator"),
    resume: Annotated[bool, Option("--resume", help="Go on from the checkpoints in --out.")] = False,
    device: Annotated[str, Option(help="A torch device, such as cuda.")] = "cpu",
    as_json: Annotated[bool, Option("--json", help="Print the scores as JSON.")] = False,
) -> None:
    """Train the Mandarin-to-English translator on SAIL, and report BLEU on a map that it has not seen."""
    require_extra("learn", "torch", "safetensors", "tokenizers", "sacrebleu")
    from wayword.learning.translation import mandarin
    from wayword.learning.translation.fitting import fit_translator
    from wayword.learning.translation.network import Shape
    from wayword.learning.translation.plots import plot_attention
    from wayword.policies.training import Schedule, plot_curve

    fold = mandarin.leave_out(data, leave_out.lower())
    schedule = Schedule(steps, learning_rate=4e-3, weight_decay=0.05, seed=seed, record_every=150)
    reports: dict[str, dict[str, mandarin.Bleu]] = {}
    for name in ["attention", "no-attention"] if ablation else ["attention"]:
        path = out / f"{name}.safetensors"
        translator, curve = fit_translator(
            fold.training,
            *fold.vocabularies(),
            Shape(attention=name == "attention"),
            schedule,
            path,
            evaluate=lambda translator: {"greedy BLEU": mandarin.bleu(translator, fold.tune, width=1)},
            resume=resume and (not reports or path.exists()),  # a kill may come before the second has begun
            device=device,
        )
        plot_curve(curve, out / f"{name}-curve.png")
        reports[name] = mandarin.report(translator, fold)
        if name == "attention":
            texts = sorted((text for text, _ in fold.tune), key=len)
            for size, share in {"short": 0.4, "medium": 0.7, "long": 0.9}.items():
                plot_attention(
                    translator.align(texts[int(share * len(texts))]), out / f"attention-{size}.svg"
                )
    if as_json:
        print(msgspec.json.encode(reports).decode())
    else:
        table = Table("BLEU", "sentences", *reports, box=None)
        for group, scored in reports["attention"].items():
            table.add_row(group, str(scored.sentences), *(f"{r[group].bleu:.1f}" for r in reports.values()))
        Console().print(table)
    typer.echo(f"Checkpoints and plots are in {out}", err=True)
