"""Score the listeners against people's choices in reference games, leaving one experiment out."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from wayword.errors import InputError
from wayword.grounding.pragmatics import Model, Pragmatics, Table
from wayword.tables import Row, read_rows

FRANK, QING_FRANKE = "frank_2016.csv", "qing_franke_2015.csv"

# Frank's file names its games without describing them. The features of each role, in this order:
ROLES = ("foil", "target", "logical")
GAMES = {
    "simple": ("", "glasses", "hat glasses"),
    "complex": ("mustache", "glasses mustache", "hat glasses"),
    "oddman": ("hat glasses", "hat mustache", "glasses mustache"),
    "twins": ("glasses mustache", "hat mustache", "hat mustache"),
}

DEPTHS = range(1, 6)
CANDIDATES: dict[Model, list[Pragmatics]] = {
    "literal": [Pragmatics("literal", depth=0)],
    "rsa": [Pragmatics("rsa", depth, quarters / 4) for depth in DEPTHS for quarters in range(1, 25)],
    "ibr": [Pragmatics("ibr", depth) for depth in DEPTHS],
}


@dataclass(frozen=True)
class Choice:
    """The share of listeners who chose one object on hearing one message."""

    file: str
    experiment: str
    objects: tuple[str, ...]  # each as its features
    prior: tuple[float, ...]
    message: str
    chosen: int
    share: float

    def predicted(self, pragmatics: Pragmatics) -> float:
        messages = sorted(_features(self.objects))
        truth = [[message in thing.split() for thing in self.objects] for message in messages]
        return float(pragmatics.listener(truth, self.prior)[messages.index(self.message), self.chosen])


@dataclass(frozen=True)
class Score:
    file: str
    model: Model
    choices: int
    r: float | None  # Pearson's; None if either side never varies
    rmse: float
    fitted: dict[str, Pragmatics]  # for each experiment, on all the others


def read_choices(data: Path) -> list[Choice]:
    """Both files, from their own folder or from the data folder that holds `pragmatics/`."""
    folder = data / "pragmatics" if (data / "pragmatics").is_dir() else data
    return _frank(folder / FRANK) + _qing_franke(folder / QING_FRANKE)


def evaluate(choices: Sequence[Choice]) -> list[Score]:
    """Predict each experiment with the parameters that have the least squared error on all the others."""
    human = np.array([choice.share for choice in choices])
    experiments = np.array([choice.experiment for choice in choices])
    files = np.array([choice.file for choice in choices])
    scores = []
    for model, candidates in CANDIDATES.items():
        predictions = np.array(
            [[choice.predicted(candidate) for choice in choices] for candidate in candidates]
        )
        errors = (predictions - human) ** 2
        best = {name: int(errors[:, experiments != name].sum(axis=1).argmin()) for name in experiments}
        held_out = predictions[[best[name] for name in experiments], range(len(choices))]
        for file in dict.fromkeys(files.tolist()):
            ours, theirs = held_out[files == file], human[files == file]
            fitted = {name: candidates[best[name]] for name in experiments[files == file].tolist()}
            rmse = float(np.sqrt(np.mean((ours - theirs) ** 2)))
            scores.append(Score(file, model, len(ours), _pearson(ours, theirs), rmse, fitted))
    return sorted(scores, key=lambda score: score.file)


def _pearson(a: Table, b: Table) -> float | None:
    return float(np.corrcoef(a, b)[0, 1]) if np.ptp(a) and np.ptp(b) else None


def _features(objects: Sequence[str]) -> set[str]:
    return set(" ".join(objects).split())


def _frank(path: Path) -> list[Choice]:
    choices = []
    for row in read_rows(path, ("expt", "matrix", "query", "object", "p", *ROLES)):
        objects = GAMES[row["matrix"].choice(GAMES)]
        prior = tuple(_amount(row, role) for role in ROLES)
        message, chosen = row["query"].choice(_features(objects)), ROLES.index(row["object"].choice(ROLES))
        choices.append(Choice(FRANK, row["expt"].text(), objects, prior, message, chosen, _amount(row, "p")))
    return choices


def _qing_franke(path: Path) -> list[Choice]:
    """One experiment. Its salience task gives the prior, and an object's name gives its features."""
    rows = read_rows(path, ("task", "given", "choice", "count"))
    salience = {
        row["choice"].text(): _amount(row, "count") for row in rows if row["task"].text() == "salience"
    }
    listened = [row for row in rows if row["task"].text() == "listener"]
    if not salience or not listened:
        raise InputError(path, None, "expected rows for both the salience task and the listener task")
    names = [name.lower() for name in salience]
    objects = tuple(name.replace("_", " ") for name in names)
    counts: dict[str, Table] = {}
    for row in listened:
        heard = counts.setdefault(row["given"].choice(_features(objects)), np.zeros(len(objects)))
        heard[names.index(row["choice"].choice(names))] += _amount(row, "count")
    return [
        Choice(QING_FRANKE, "qing_franke", objects, tuple(salience.values()), message, chosen, float(share))
        for message, heard in counts.items()
        for chosen, share in enumerate(heard / (heard.sum() or 1))
    ]


def _amount(row: Row, column: str) -> float:
    if (amount := row[column].number()) < 0:
        row[column].fail(f"{column} cannot be negative")
    return amount
