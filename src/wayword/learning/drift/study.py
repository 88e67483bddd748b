"""Run a game under several settings and seeds, in parallel, and write down what happened."""

from __future__ import annotations

import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import product
from pathlib import Path
from typing import Any

import msgspec
import numpy as np
import torch
from numpy.typing import NDArray

from wayword.files import write_text
from wayword.learning.drift.game import Game, Scores, Speech
from wayword.learning.drift.methods import Settings
from wayword.learning.drift.trainer import fine_tune
from wayword.parallel import parallel_map
from wayword.policies.training import progress_bar

FORMAT = 1
GameMaker = Callable[[], Game[Any, Any]]  # is sent to other processes, and called once torch is seeded


@dataclass(frozen=True)
class Trial:
    seed: int
    curve: dict[int, Scores]
    before: Speech
    after: Speech
    cpu_seconds: float


@dataclass(frozen=True)
class Result:
    settings: Settings
    trials: list[Trial]

    @property
    def steps(self) -> list[int]:
        return list(self.trials[0].curve)

    @property
    def score_names(self) -> list[str]:
        return list(self.trials[0].curve[0])

    def curves(self, score: str) -> NDArray[np.float64]:
        """[seed, step]"""
        return np.array([[scores[score] for scores in trial.curve.values()] for trial in self.trials])

    def summary(self) -> dict[str, Any]:
        """The final scores, as means over the seeds."""
        curves = {name: self.curves(name) for name in self.score_names}
        return {
            **{name: float(curve[:, -1].mean()) for name, curve in curves.items()},
            "deviation": {name: float(curve[:, -1].std()) for name, curve in curves.items()},
            "pretrained": {name: float(curve[:, 0].mean()) for name, curve in curves.items()},
            "cpu_seconds": float(np.mean([trial.cpu_seconds for trial in self.trials])),
            "settings": msgspec.to_builtins(self.settings),
        }


def run_study(
    make_game: GameMaker,
    variants: Sequence[Settings],
    seeds: Sequence[int],
    workers: int | None = None,
    usual: Settings | None = None,
) -> list[Result]:
    """With one seed, every variant has the same data and starts from the same pretrained pair."""
    jobs = list(product(dict.fromkeys(settings.essential(usual) for settings in variants), seeds))
    trials: dict[Settings, list[Trial]] = {}
    with progress_bar() as bar:
        task = bar.add_task("drift", total=len(jobs), note="")
        for (settings, _), trial in zip(
            jobs, parallel_map(partial(_trial, make_game), jobs, workers), strict=True
        ):
            trials.setdefault(settings, []).append(trial)
            bar.update(task, advance=1, note=settings.label)
    return [Result(*item) for item in trials.items()]


def _trial(make_game: GameMaker, job: tuple[Settings, int]) -> Trial:
    settings, seed = job
    began = time.process_time()
    torch.set_num_threads(1)  # the cores are shared out among the trials
    torch.manual_seed(seed)
    game = make_game()
    start = game.pretrained()
    end, curve = fine_tune(game, start, settings)
    with torch.no_grad():
        return Trial(seed, curve, game.speech(start), game.speech(end), time.process_time() - began)


def write_results(results: Sequence[Result], folder: Path) -> None:
    """Everything as JSON, and the first seed's sample messages as text."""
    write_text(folder / "results.json", msgspec.json.encode({"format": FORMAT, "results": results}).decode())
    lines = []
    for result in results:
        trial = result.trials[0]
        lines.append(f"{result.settings.label}, seed {trial.seed}\n")
        for shown, before in trial.before.samples.items():
            lines.append(f"  input:  {shown}\n  before: {before}\n  after:  {trial.after.samples[shown]}\n")
    write_text(folder / "messages.txt", "\n".join(lines))
