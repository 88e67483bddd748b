"""`wayword eval pragmatics`"""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer


def command(
    data: Annotated[Path, typer.Option(help="The folder with frank_2016.csv and qing_franke_2015.csv.")],
    as_json: Annotated[bool, typer.Option("--json", help="Print the scores and each fit as JSON.")] = False,
) -> None:
    """Score the literal, RSA and best-response listeners against people's choices."""
    from wayword.evaluation.pragmatics import evaluate, read_choices

    scores = evaluate(read_choices(data))
    if as_json:
        print(json.dumps([asdict(score) for score in scores]))
        return
    print(f"{'data':<22}{'listener':<9}{'choices':>8}{'r':>7}{'RMSE':>7}  fitted, leaving one experiment out")
    for score in scores:
        r = "-" if score.r is None else f"{score.r:.3f}"
        depth = f"depth {_span([fit.depth for fit in score.fitted.values()])}"
        rationality = f"rationality {_span([fit.rationality for fit in score.fitted.values()])}"
        fitted = {"literal": "nothing", "rsa": f"{depth}, {rationality}", "ibr": depth}[score.model]
        print(f"{score.file:<22}{score.model:<9}{score.choices:>8}{r:>7}{score.rmse:>7.3f}  {fitted}")


def _span(values: list[float]) -> str:
    return f"{min(values):g}" if min(values) == max(values) else f"{min(values):g} to {max(values):g}"
