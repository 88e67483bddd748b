"""The weights of the one log-linear score: priors set by reasoning, plus what the ranker has learned."""

from __future__ import annotations

import json
from collections.abc import Mapping
from functools import cache
from pathlib import Path

from wayword.errors import InputError
from wayword.files import read_text

FORMAT = 1
PRIORS, SHIPPED = Path(__file__).with_name("priors.json"), Path(__file__).with_name("ranker.json")


class Weights(dict[str, float]):
    """A feature that has no weight counts for nothing."""

    def __init__(self, learned: Mapping[str, float]) -> None:
        super().__init__(read_table(PRIORS))
        for name, value in learned.items():
            self[name] += value

    def __missing__(self, name: str) -> float:
        return 0.0


def read_table(path: Path) -> dict[str, float]:
    try:
        table = json.loads(read_text(path))
        if table["format"] != FORMAT:
            raise InputError(path, None, f"this release reads format {FORMAT}, not {table['format']}")
        return {str(name): float(value) for name, value in table["weights"].items()}
    except (ValueError, KeyError, TypeError, AttributeError):
        raise InputError(path, None, "not a table of weights from `wayword train ranker`") from None


@cache
def shipped_weights() -> Weights:
    return Weights(read_table(SHIPPED))
