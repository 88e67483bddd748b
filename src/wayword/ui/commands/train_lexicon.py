from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from wayword.errors import WaywordError
from wayword.ui import options as opt


def command(
    demos: Annotated[
        Path | None,
        typer.Argument(help='Lines such as {"text": "zoom to the sofa", "actions": ["RIGHT", …]}.'),
    ] = None,
    out: Annotated[
        Path | None, typer.Option("--out", "-o", help="A new file for the pack; else it is printed.")
    ] = None,
    world: opt.WorldName = "flat",
    pack: opt.Packs = None,
    data: Annotated[
        Path | None, typer.Option(help="Instead, hide words of the SAIL corpus in this folder.")
    ] = None,
    hide: Annotated[int, typer.Option(min=1, help="With --data: how many words.")] = 20,
    seed: Annotated[int, typer.Option(help="With --data: which words.")] = 0,
) -> None:
    """Learn unknown words from commands and the actions that carried them out, and write a pack."""
    from wayword.files import check_new, check_writable, write_text
    from wayword.learning.lexicon import induce
    from wayword.learning.lexicon_demos import read_demos
    from wayword.learning.lexicon_pack import evidence, pack_text
    from wayword.parser import load_packs

    if data and not demos:
        from wayword.learning.lexicon_study import study

        results = study(data, hide, seed)
        for result in results:
            verdict = "recovered" if result.recovered else "missed"
            learned = f"{result.entry.means or '-':<14}{verdict:<10}{result.agreement:4.0%}"
            print(f"{result.word:<14}{learned}  {evidence(result.entry)}")
        print(f"Recovered {sum(result.recovered for result in results)} of {len(results)} words.")
        return
    if data or not demos:
        raise WaywordError("give either a file of demonstrations, or --data for the experiment on SAIL")
    if out:
        check_writable(out)
        check_new(out, "name a new one")
    entries = induce(read_demos(demos, world, load_packs(pack or ())))
    if out:
        write_text(out, pack_text(entries))
    else:
        print(pack_text(entries), end="")
    typer.echo(
        f"Learned {sum(bool(entry.means) for entry in entries)} of {len(entries)} unknown words.", err=True
    )
