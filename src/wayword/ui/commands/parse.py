from __future__ import annotations

import json
from typing import Annotated

import typer

from wayword.ui import options as opt


def command(
    text: opt.Text,
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    guess: opt.Guess = False,
    weights: opt.WeightsFile = None,
    tree: Annotated[
        bool, typer.Option("--tree", help="Show the best derivation, with each node's λ-term.")
    ] = False,
    as_json: opt.Json = False,
) -> None:
    """Show the readings of each sentence, best first."""
    from wayword.ui.derivations import parse_record, print_record

    record = parse_record(opt.make_robot(world, pack, weights=weights).language, text, guess, tree)
    if as_json:
        print(json.dumps(record))
    else:
        print_record(text, record)
    raise typer.Exit(int(record["status"] != "done"))
