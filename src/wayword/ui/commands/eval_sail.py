"""`wayword eval sail`"""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from wayword.errors import WaywordError
from wayword.evaluation.corpora import Route, Split, sail_paragraphs, sail_sentences
from wayword.files import check_writable
from wayword.parallel import check_cluster
from wayword.ui import scoring
from wayword.ui.options import Cluster, Json, WeightsFile, Workers

if TYPE_CHECKING:
    from wayword.evaluation.sail import Attempt, Scores


def command(
    data: scoring.Data = None,
    split: scoring.Part = Split.ALL,
    careful: scoring.Careful = False,
    weights: WeightsFile = None,
    shipped: Annotated[
        bool, typer.Option("--shipped", help="Score the shipped weights; train none.")
    ] = False,
    failures: scoring.Failures = Path("sail-failures.jsonl"),
    workers: Workers = None,
    cluster: Cluster = None,
    as_json: Json = False,
) -> None:
    """Score SAIL's route directions, each map with a ranker that is trained on the others."""
    from wayword.evaluation.sail import Scores, attempts, on_maps
    from wayword.robot.weights import SHIPPED, read_table

    if weights and shipped:
        raise WaywordError("give --weights or --shipped, not both")
    if cluster is not None:
        check_cluster(cluster)  # before the training, which is local
    folder = scoring.folder(data)
    units = {"sentence": sail_sentences(folder, split), "paragraph": sail_paragraphs(folder, split)}
    maps = sorted({route.map_name for routes in units.values() for route in on_maps(routes, ())})
    check_writable(failures)
    table = weights or (SHIPPED if shipped else None)
    learned = dict.fromkeys(maps, read_table(table)) if table else _leaving_out(folder, maps, workers)
    made: dict[str, list[Attempt]] = {unit: [] for unit in units}
    with scoring.progress("Scoring", sum(map(len, units.values()))) as advance:
        for unit, routes in units.items():
            for name in maps:
                for attempt in attempts(
                    [r for r in routes if r.map_name == name], learned[name], not careful, workers, cluster
                ):
                    made[unit].append(attempt)
                    advance()
    wrong = [attempt.record() for tried in made.values() for attempt in tried if not attempt.right]
    scoring.write_failures(failures, wrong)
    scores = {
        (unit, name): Scores.of([x for x in tried if name in ("all", x.route.map_name)])
        for unit, tried in made.items()
        for name in (*maps, "all")
    }
    if as_json:
        print(json.dumps([{"unit": unit, "map": name, **asdict(x)} for (unit, name), x in scores.items()]))
    else:
        _print(scores)
        print(f"Failures ({len(wrong)}) are in {failures}.")


def _leaving_out(folder: Path, maps: list[str], workers: int | None) -> dict[str, dict[str, float]]:
    from wayword.learning.ranker import Training, train

    routes: list[Route] = [*sail_sentences(folder, Split.TUNE), *sail_paragraphs(folder, Split.TUNE)]
    others, training = {name: [r for r in routes if r.map_name != name] for name in maps}, Training()
    with scoring.progress("Training", training.epochs * sum(map(len, others.values()))) as advance:
        return {name: train(others[name], training, workers, advance) for name in maps}


def _print(scores: dict[tuple[str, str], Scores]) -> None:
    print(
        f"{'unit':<11}{'map':<8}{'count':>6}{'coverage':>10}{'best of beam':>14}{'top-1':>7}{'precision':>11}"
    )
    for (unit, name), x in scores.items():
        figures = f"{x.coverage:>10.1f}{x.best_of_beam:>14.1f}{x.top_1:>7.1f}{x.precision:>11.1f}"
        print(f"{unit:<11}{name:<8}{x.count:>6}{figures}")
