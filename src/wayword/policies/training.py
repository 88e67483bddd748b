"""The one training loop: seeding, device, optimiser, progress bar, checkpoints and learning curve."""

from __future__ import annotations

import time
from collections import defaultdict
from collections.abc import Callable, Mapping
from dataclasses import dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import TypeVar

import msgspec
import numpy as np
import torch
from matplotlib.figure import Figure
from rich import progress as bars
from rich.console import Console
from torch import Tensor, nn

from wayword.errors import InputError, WaywordError
from wayword.files import make_folder as make_folder
from wayword.files import replacing
from wayword.policies.checkpoints import Card, Curve, Progress, load_checkpoint, save_checkpoint

Model = TypeVar("Model", bound=nn.Module)
Measurements = Mapping[str, float]


@dataclass(frozen=True)
class Schedule:
    steps: int
    learning_rate: float = 1e-3
    final_rate: float = 0.1  # the rate falls in a straight line to this share of itself
    weight_decay: float = 0.0
    max_gradient_norm: float = 1.0
    seed: int = 0
    record_every: int = 50  # steps between points of the learning curve


@dataclass(frozen=True)
class Step:
    """What one step of training is given. It may call `descend(loss)` any number of times."""

    index: int
    random: np.random.Generator  # depends only on the seed and the index, so a resumed run draws the same
    device: torch.device
    descend: Callable[[Tensor], None]


def train(
    build: Callable[[], Model],
    take_step: Callable[[Model, Step], Measurements],
    schedule: Schedule,
    card: Card,
    path: Path | None = None,
    *,
    evaluate: Callable[[Model], Measurements] | None = None,
    resume: bool = False,
    device: str = "cpu",
    save_seconds: float = 30.0,
) -> tuple[Model, Curve]:
    """Train `build()` with AdamW, saving to `path` as it goes; return it in evaluation mode.

    A point of the curve holds the means of what `take_step` returned since the last, and what `evaluate`
    says. A resumed run may have another number of steps, and must otherwise be the same run.
    """
    where = usable_device(device)
    torch.manual_seed(schedule.seed)
    model = build().to(where)
    optimiser = torch.optim.AdamW(model.parameters(), weight_decay=schedule.weight_decay, fused=True)
    start, curve = _resume(path, card, schedule, model, optimiser) if resume else (0, [])
    if path:
        make_folder(path.parent)

    def descend(loss: Tensor) -> None:
        if not loss.isfinite():
            raise WaywordError("training diverged: the loss is not finite; try a lower learning rate")
        optimiser.zero_grad()
        torch.autograd.backward(loss)
        nn.utils.clip_grad_norm_(model.parameters(), schedule.max_gradient_norm)
        optimiser.step()

    recent: dict[str, list[float]] = defaultdict(list)
    saved_at = time.monotonic()
    with progress_bar() as bar:
        task = bar.add_task(card.kind, total=schedule.steps, completed=start, note="")
        for index in range(start, schedule.steps):
            decay = 1 - (1 - schedule.final_rate) * index / schedule.steps
            optimiser.param_groups[0]["lr"] = schedule.learning_rate * decay
            step = Step(index, np.random.default_rng([schedule.seed, index]), where, descend)
            for name, value in take_step(model.train(), step).items():
                recent[name].append(value)
            done = index + 1
            if done % schedule.record_every == 0 or done == schedule.steps:
                point = {name: fmean(values) for name, values in recent.items()}
                recent.clear()
                if evaluate:
                    with torch.no_grad():
                        point |= {name: float(value) for name, value in evaluate(model.eval()).items()}
                curve.append({"step": done, **point})
                bar.update(task, note=" ".join(f"{name} {value:.3g}" for name, value in point.items()))
            if path and (done == schedule.steps or time.monotonic() - saved_at >= save_seconds):
                save_checkpoint(
                    path, card, model, progress=Progress(done, schedule, curve), optimiser=optimiser
                )
                saved_at = time.monotonic()
            bar.advance(task)
    return model.eval(), curve


def _resume(
    path: Path | None, card: Card, schedule: Schedule, model: nn.Module, optimiser: torch.optim.Optimizer
) -> tuple[int, Curve]:
    if path is None:
        raise WaywordError("resuming needs the path of a checkpoint")
    saved = load_checkpoint(path, card.kind)
    if saved.progress is None:
        raise InputError(path, None, "cannot resume: the checkpoint holds weights only")
    for name, before, now in [
        ("settings", saved.card.settings, card.settings),
        ("vocabulary", saved.card.vocabulary, card.vocabulary),
        ("schedule", {**saved.progress.schedule, "steps": 0}, replace(schedule, steps=0)),
    ]:
        if before != msgspec.json.decode(msgspec.json.encode(now)):
            raise InputError(path, None, f"cannot resume: this run differs from the saved one in its {name}")
    saved.restore(model)
    saved.restore_training(optimiser)
    return saved.progress.step, saved.progress.curve


def usable_device(name: str) -> torch.device:
    try:
        torch.zeros(1, device=name).item()
    except (RuntimeError, AssertionError, ImportError) as error:  # torch raises each, by the kind of device
        raise WaywordError(f"cannot use the device {name!r}: {str(error).splitlines()[0][:200]}") from None
    return torch.device(name)


def progress_bar() -> bars.Progress:
    """On standard error, and only in a terminal. Each task needs a `note` field."""
    console = Console(stderr=True)
    note = bars.TextColumn("{task.fields[note]}", markup=False)
    columns = *bars.Progress.get_default_columns(), note
    return bars.Progress(*columns, console=console, redirect_stdout=False, disable=not console.is_terminal)


def plot_curve(curve: Curve, path: Path) -> None:
    """One panel for each measurement."""
    names = list(dict.fromkeys(name for point in curve for name in point if name != "step"))
    figure = Figure(figsize=(3.6 * len(names), 3), layout="constrained")
    for axes, name in zip(figure.subplots(1, len(names), squeeze=False).flat, names, strict=True):
        points = [point for point in curve if name in point]
        axes.plot([point["step"] for point in points], [point[name] for point in points], marker=".")
        axes.set(title=name, xlabel="step")
        axes.grid(alpha=0.3)
    save_figure(figure, path)


def save_figure(figure: Figure, path: Path) -> None:
    with replacing(path) as scratch:
        figure.savefig(scratch, dpi=120)
