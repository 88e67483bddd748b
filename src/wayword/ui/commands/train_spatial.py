"""`wayword train spatial`"""

from __future__ import annotations

import json
from dataclasses import asdict
from pathlib import Path
from typing import Annotated

import typer

from wayword.errors import WaywordError, require_extra
from wayword.files import check_new, check_writable, make_folder, write_text
from wayword.ui.options import Force


def command(
    data: Annotated[Path | None, typer.Option(help="Ratings, as CSV: relation, row, col, rating.")] = None,
    examples: Annotated[
        Path | None, typer.Option(help="Your word's cells, as CSV: row, col, and maybe rating.")
    ] = None,
    word: Annotated[str | None, typer.Option(help="The word that the examples show.")] = None,
    output: Annotated[
        Path | None,
        typer.Option(
            "--output", "-o", help="The pack; or the table (runs/spatial.json), with a plot beside it."
        ),
    ] = None,
    force: Force = False,
    plain: Annotated[
        bool, typer.Option("--plain", help="With --data: the baseline, a plain softmax.")
    ] = False,
    steps: Annotated[int | None, typer.Option(min=10, help="Training steps.")] = None,
    seed: Annotated[int, typer.Option(min=0, max=2**32, help="Also picks the held-out phrases.")] = 0,
    as_json: Annotated[bool, typer.Option("--json", help="Print the result as JSON.")] = False,
) -> None:
    """Learn spatial words with a grounded language model: all from ratings, or one of yours into a pack."""
    require_extra("learn", "torch")
    if data and not examples and word is None:
        _study(data, output or Path("runs/spatial.json"), force, plain, steps, seed, as_json)
    elif examples and word and output and not data and not plain:
        _teach(examples, word, output, force, steps, seed, as_json)
    else:
        raise WaywordError("give either --data CSV, or --examples CSV --word WORD -o PACK.yaml")


def _study(
    data: Path, table: Path, force: bool, plain: bool, steps: int | None, seed: int, as_json: bool
) -> None:
    from wayword.learning.spatial_ratings import read_ratings, table_text

    ratings = read_ratings(data)
    _prepare(table, (".json",), force)
    _prepare(picture := table.with_suffix(".png"), (".png",), force)

    from wayword.learning.spatial import plot, study
    from wayword.learning.spatial_model import Settings

    result = study(ratings, Settings(steps=steps or Settings.steps, factored=not plain, seed=seed))
    write_text(table, table_text(result.templates))
    plot(result.gallery, picture)
    if as_json:
        print(
            json.dumps(
                {"scores": [asdict(s) for s in result.scores], "table": str(table), "plot": str(picture)}
            )
        )
        return
    print(f"{'Spearman’s ρ':<14}{'phrases':>8}{'bare':>8}{'in sentences':>14}")
    for score in result.scores:
        name = "single words" if score.kind == "word" else f"held-out {score.kind}"
        print(f"{name:<14}{score.phrases:>8}{score.bare:>8.3f}{score.in_sentences:>14.3f}")
    print(f"Wrote {table} and {picture}.")


def _teach(
    examples: Path, word: str, pack: Path, force: bool, steps: int | None, seed: int, as_json: bool
) -> None:
    from wayword.learning.spatial_ratings import pack_text, read_examples

    word = " ".join(word.lower().split())
    if not word.replace(" ", "").replace("-", "").isalpha():
        raise WaywordError(f"a spatial word is made of letters, spaces and hyphens, unlike {word!r}")
    rated = read_examples(examples)
    _prepare(pack, (".yaml", ".yml"), force)

    from wayword.learning.spatial import learn_word

    template = learn_word(rated, seed, steps)
    write_text(pack, pack_text({word: template}))
    if as_json:
        print(json.dumps({"word": word, "template": template.round(3).tolist(), "pack": str(pack)}))
        return
    for row in template:
        print(" ".join(f"{value:.2f}" for value in row))
    print(f"Wrote {word!r} to {pack}.")


def _prepare(path: Path, suffixes: tuple[str, ...], force: bool) -> None:
    make_folder(path.parent)
    check_writable(path, *suffixes)
    if not force:
        check_new(path, "replace it with --force, or name another with -o")
