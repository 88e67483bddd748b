"""The weights of the one log-linear score: priors set by reasoning, plus what the ranker has learned."""

from __future__ import annotations

import json
import math
from collections.abc import Mapping
from functools import cache, cached_property
from pathlib import Path

from wayword.errors import InputError
from wayword.files import read_text, write_text

FORMAT = 1
HALLS = "halls:"  # a weight whose name begins so counts only in a maze of halls
PRIORS, SHIPPED = Path(__file__).with_name("priors.json"), Path(__file__).with_name("ranker.json")


class Weights(dict[str, float]):
    """A feature that has no weight counts for nothing."""

    def __init__(self, learned: Mapping[str, float]) -> None:
        super().__init__(read_table(PRIORS))
        for name, value in learned.items():
            self[name] += value

    def __missing__(self, name: str) -> float:
        return 0.0

    @cached_property
    def among_halls(self) -> Weights:
        """What was learned from route directions is kept from everyday commands in rooms."""
        weights = Weights({})
        weights.update({name: value for name, value in self.items() if not name.startswith(HALLS)})
        for name, value in self.items():
            if name.startswith(HALLS):
                weights[name.removeprefix(HALLS)] += value
        return weights


def read_table(path: Path) -> dict[str, float]:
    try:
        table = json.loads(read_text(path))
        if table["format"] != FORMAT:
            raise InputError(path, None, f"this release reads format {FORMAT}, not {table['format']}")
        weights = {str(name): float(value) for name, value in table["weights"].items()}
        if not all(map(math.isfinite, weights.values())):
            raise InputError(path, None, "a weight is not a finite number")
        return weights
    except (ValueError, KeyError, TypeError, AttributeError, OverflowError, RecursionError):
        raise InputError(path, None, "not a table of weights from `wayword train ranker`") from None


def write_table(path: Path, weights: Mapping[str, float]) -> None:
    table = {"format": FORMAT, "weights": dict(sorted(weights.items()))}
    write_text(path, json.dumps(table, indent=0, ensure_ascii=False) + "\n")


@cache
def shipped_weights() -> Weights:
    return Weights(read_table(SHIPPED))
