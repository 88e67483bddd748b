"""The figures of a drift study."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np
from matplotlib.figure import Figure

from wayword.learning.drift.methods import Settings
from wayword.learning.drift.study import Result
from wayword.policies.training import save_figure


def write_plots(results: Sequence[Result], folder: Path) -> None:
    for name, draw in [("curves", curves), ("words", word_use), ("sweep", sweep)]:
        if figure := draw(results):
            save_figure(figure, folder / f"{name}.png")


def curves(results: Sequence[Result]) -> Figure:
    """Each score's mean over the seeds, in a band of one standard deviation."""
    names = results[0].score_names
    figure = Figure(figsize=(4 * len(names) + 2.5, 3.6), layout="constrained")
    for axes, name in zip(figure.subplots(1, len(names), squeeze=False).flat, names, strict=True):
        for index, result in enumerate(results):
            mean, spread = result.curves(name).mean(0), result.curves(name).std(0)
            colour, dashes = f"C{index}", "-" if index < 10 else "--"
            axes.plot(result.steps, mean, dashes, color=colour, label=result.settings.label)
            axes.fill_between(result.steps, mean - spread, mean + spread, color=colour, alpha=0.15, lw=0)
        axes.set(title=f"held-out {name} score", xlabel="steps of play")
        axes.locator_params(axis="x", nbins=5)
        axes.grid(alpha=0.3)
    figure.legend(*axes.get_legend_handles_labels(), loc="outside right center", frameon=False, fontsize=9)
    return figure


def word_use(results: Sequence[Result]) -> Figure | None:
    """The first seed's sender, pretrained and after each method. The human language is the diagonal."""
    speeches = {"pretrained": results[0].trials[0].before}
    speeches |= {result.settings.label: result.trials[0].after for result in results}
    tables = {title: speech.word_use for title, speech in speeches.items() if speech.word_use}
    if not tables:
        return None
    columns = min(len(tables), 3)
    rows = -(-len(tables) // columns)
    figure = Figure(figsize=(4 * columns + 0.8, 4 * rows), layout="constrained")
    for index, (title, table) in enumerate(tables.items(), 1):
        axes = figure.add_subplot(rows, columns, index, title=title, xlabel="word", ylabel="value")
        image = axes.imshow(table.shares, cmap="Blues", vmin=0, vmax=1)
        axes.set_xticks(range(len(table.words)), table.words, rotation=90, fontsize=7)
        axes.set_yticks(range(len(table.meanings)), table.meanings, fontsize=7)
    figure.colorbar(image, ax=figure.axes, label="share of messages", shrink=0.6)
    return figure


def sweep(results: Sequence[Result]) -> Figure | None:
    """Final scores over k₁ × k₂: a row of heat maps for each variant that was run with several."""
    groups: dict[Settings, dict[tuple[int, int], Result]] = {}
    for result in results:
        settings = result.settings
        groups.setdefault(replace(settings, k1=0, k2=0), {})[settings.k1, settings.k2] = result
    grids = {settings: grid for settings, grid in groups.items() if len(grid) > 1}
    if not grids:
        return None
    names = results[0].score_names
    figure = Figure(figsize=(4.2 * len(names), 3.6 * len(grids)), layout="constrained")
    rows = figure.subplots(len(grids), len(names), squeeze=False)
    for row, (settings, grid) in zip(rows, grids.items(), strict=True):
        k1s, k2s = (sorted(set(values)) for values in zip(*grid, strict=True))
        for axes, name in zip(row, names, strict=True):
            finals = np.array([[grid[k1, k2].summary()[name] for k2 in k2s] for k1 in k1s])
            image = axes.imshow(finals, cmap="viridis", origin="lower", aspect="auto")
            for (y, x), final in np.ndenumerate(finals):
                colour = "black" if image.norm(final) > 0.6 else "white"
                axes.text(x, y, f"{final:.3f}", ha="center", va="center", color=colour)
            axes.set_xticks(range(len(k2s)), map(str, k2s))
            axes.set_yticks(range(len(k1s)), map(str, k1s))
            axes.set_title(f"{settings.label.replace(' k₁=0 k₂=0', '')}: {name} score")
            axes.set(xlabel="k₂, steps of imitation", ylabel="k₁, steps of play")
    return figure
