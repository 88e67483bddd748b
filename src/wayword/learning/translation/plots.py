"""Pictures of attention."""

from __future__ import annotations

import warnings
from pathlib import Path

import matplotlib
from matplotlib.figure import Figure

from wayword.learning.translation.translator import Alignment
from wayword.policies.training import save_figure


def plot_attention(alignment: Alignment, path: Path) -> None:
    """Input across, output down. In an SVG the labels stay text, so the viewer's fonts draw any script."""
    source, target = ([piece.lstrip("▁") for piece in side] for side in (alignment.source, alignment.target))
    figure = Figure(figsize=(2.2 + 0.3 * len(source), 1.4 + 0.3 * len(target)), layout="compressed")
    axes = figure.subplots()
    image = axes.imshow(alignment.weights.numpy(), cmap="Blues", vmin=0)
    axes.xaxis.tick_top()
    axes.set_xticks(range(len(source)), source, parse_math=False)
    axes.set_yticks(range(len(target)), target, parse_math=False)
    for label in axes.get_xticklabels():
        label.set_rotation(90 if len(label.get_text()) > 1 else 0)
    figure.colorbar(image, label="attention")
    with matplotlib.rc_context({"svg.fonttype": "none"}), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")  # matplotlib's own font only measures the text
        save_figure(figure, path)
