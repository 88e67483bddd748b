"""`wayword train ranker`"""

from pathlib import Path
from typing import Annotated

import typer

from wayword.evaluation.corpora import Split, sail_paragraphs, sail_sentences
from wayword.files import check_writable
from wayword.ui import scoring
from wayword.ui.options import Workers


def command(
    data: Annotated[Path, typer.Argument(help="The folder of corpora, with sail/ in it.")],
    output: Annotated[Path, typer.Option("--output", "-o", help="The table, for --weights.")] = Path(
        "ranker.json"
    ),
    split: scoring.Part = Split.TUNE,
    maps: Annotated[
        list[str] | None, typer.Option("--map", help="Learn from this map only; repeatable.")
    ] = None,
    seed: Annotated[int, typer.Option(min=0, help="For the order of the routes.")] = 0,
    epochs: Annotated[int, typer.Option(min=1, max=100, help="Passes over the routes.")] = 1,
    workers: Workers = None,
) -> None:
    """Learn the ranker's weights from route directions and where their followers ended."""
    from wayword.evaluation.sail import on_maps
    from wayword.learning.ranker import Training, train
    from wayword.robot.weights import write_table

    routes = on_maps([*sail_sentences(data, split), *sail_paragraphs(data, split)], maps or ())
    check_writable(output)
    with scoring.progress("Training", epochs * len(routes)) as advance:
        learned = train(routes, Training(seed, epochs), workers, advance)
    write_table(output, learned)
    print(f"Learned {len(learned)} weights from {len(routes)} routes, and wrote them to {output}.")
    print(f"To score them: wayword eval sail --data {data} --split aside --weights {output}")
