from __future__ import annotations

import json

import typer

from wayword.ui import options as opt


def command(
    text: opt.Text,
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    guess: opt.Guess = False,
    as_json: opt.Json = False,
) -> None:
    """Show the readings of each sentence, best first."""
    from wayword.grounding.frames import Refusal
    from wayword.logic import show
    from wayword.robot.reply import Reply
    from wayword.ui.console import console, field, finish

    try:
        parsed = opt.make_robot(world, pack).language.read(text, guess)
    except Refusal as refusal:
        finish(Reply("not_understood", refusal.message), as_json)
    found = [
        [{"meaning": show(r.meaning), "score": round(r.score, 2)} for r in readings] for readings in parsed
    ]
    if as_json:
        print(json.dumps({"status": "done", "readings": found}))
    else:
        for reading in (reading for readings in found for reading in readings):
            console().print(field(f"{reading['score']:+.2f}", str(reading["meaning"])))
    raise typer.Exit(0)
