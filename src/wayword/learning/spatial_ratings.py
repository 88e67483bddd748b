"""The spatial model's files: ratings and examples in, the core's table and packs out."""

from __future__ import annotations

import json
from collections.abc import Mapping, Sequence
from pathlib import Path

import numpy as np
import yaml

from wayword.errors import InputError
from wayword.grounding.templates import ACCEPTABLE, REACH, SIDE, TABLE_FORMAT, Values
from wayword.learning.spatial_phrases import OTHER_WORDS
from wayword.tables import Row, read_rows

WORST, BEST = 1, 9


def read_ratings(path: Path) -> dict[str, Values]:
    """Each relation's ratings as a template in [0, 1], with NaN on the landmark."""
    rows: dict[str, list[Row]] = {}
    for row in read_rows(path, ("relation", "row", "col", "rating")):
        if (word := "_".join(row["relation"].word().split())) in OTHER_WORDS:
            row["relation"].fail(
                f"{word!r} is a word of the training sentences; call the relation something else"
            )
        rows.setdefault(word, []).append(row)
    templates = {word: _mean_ratings(rated) for word, rated in rows.items()}
    for word, template in templates.items():
        if np.isnan(template).sum() > 1 or np.nanmin(template) == np.nanmax(template):
            raise InputError(
                path, None, f"{word!r} needs a rating for every cell around the landmark, not all alike"
            )
    if len(templates) < 3:
        raise InputError(path, None, "composing needs three relations or more; for one word, use --examples")
    return templates


def read_examples(path: Path) -> Values:
    """One word's examples, with NaN where nothing is known. Unrated, they are all the cells that fit."""
    rows = read_rows(path, ("row", "col"))
    if unknown := set(rows[0]) - {"row", "col", "rating"}:
        raise InputError(path, 1, f"unknown column {min(unknown)!r}; the columns are row, col and rating")
    template = _mean_ratings(rows)
    if "rating" not in rows[0]:
        template = np.nan_to_num(template)
    if not np.nanmin(template) < ACCEPTABLE < np.nanmax(template):
        raise InputError(
            path, None, "give both a cell that fits (rated 8 or 9) and one that does not (1 to 6)"
        )
    return template


def _mean_ratings(rows: Sequence[Row]) -> Values:
    ratings: dict[tuple[int, int], list[float]] = {}
    for row in rows:
        cell = row["row"].integer(), row["col"].integer()
        rating = row["rating"].number() if "rating" in row else BEST
        if not all(0 <= index < SIDE for index in cell):
            row["row"].fail(f"rows and columns run from 0 to {SIDE - 1}")
        if cell == (REACH, REACH):
            row["row"].fail(f"row {REACH}, column {REACH} is the landmark itself")
        if not WORST <= rating <= BEST:
            row["rating"].fail(f"ratings run from {WORST} to {BEST}, not {rating:g}")
        ratings.setdefault(cell, []).append(rating)
    template = np.full((SIDE, SIDE), np.nan)
    for cell, given in ratings.items():
        template[cell] = (np.mean(given) - WORST) / (BEST - WORST)
    return template


def table_text(templates: Mapping[str, Values]) -> str:
    """The JSON that `grounding.templates` reads, a grid row to a line."""
    text = json.dumps({"format": TABLE_FORMAT, "templates": _rounded(templates)})
    return text.replace("[[", "[\n  [").replace("], [", "],\n  [").replace("]], ", "]\n],\n") + "\n"


def pack_text(templates: Mapping[str, Values]) -> str:
    return yaml.safe_dump(
        {"format": 1, "templates": _rounded(templates)}, default_flow_style=None, allow_unicode=True
    )


def _rounded(templates: Mapping[str, Values]) -> dict[str, list[list[float]]]:
    return {word: template.round(3).tolist() for word, template in templates.items()}
