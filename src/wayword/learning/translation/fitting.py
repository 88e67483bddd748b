"""Supervised training of a translator on pairs of texts."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from pathlib import Path

import numpy as np

from wayword.errors import WaywordError
from wayword.learning.translation.network import EncoderDecoder, Shape
from wayword.learning.translation.translator import KIND, Translator, card
from wayword.learning.translation.vocabulary import PAD, Vocabulary, padded
from wayword.policies.checkpoints import Curve
from wayword.policies.training import Measurements, Schedule, Step, train

BATCH = 32
SMOOTHING = 0.1


def fit_translator(
    pairs: Sequence[tuple[str, str]],
    source: Vocabulary,
    target: Vocabulary,
    shape: Shape,
    schedule: Schedule,
    path: Path | None = None,
    *,
    role: str = KIND,
    smoothing: float = SMOOTHING,
    pooled: int = 4,
    evaluate: Callable[[Translator], Measurements] = lambda _: {},
    resume: bool = False,
    device: str = "cpu",
) -> tuple[Translator, Curve]:
    """A batch is one of `pooled`, drawn together and sorted by length so that there is less padding."""
    if not pairs:
        raise WaywordError("there are no sentences to train on")
    encoded = [(source.encode(text), target.encode(output)) for text, output in pairs]
    lengths = np.array([len(output) for _, output in encoded])
    tokens_in_a_batch = BATCH * float(lengths.mean())  # the same for all, so that every token weighs the same

    def take_step(network: EncoderDecoder, step: Step) -> Measurements:
        pool = step.random.integers(len(encoded), size=pooled * BATCH)
        batch = step.random.choice(pool[lengths[pool].argsort(kind="stable")].reshape(pooled, BATCH))
        inputs, outputs = (
            padded(side).to(step.device) for side in zip(*(encoded[i] for i in batch), strict=True)
        )
        loss = network.losses(inputs, outputs, smoothing).sum()
        step.descend(loss / tokens_in_a_batch)
        return {"loss": (loss / (outputs != PAD).sum()).item()}

    network, curve = train(
        lambda: EncoderDecoder(len(source), len(target), shape),
        take_step,
        schedule,
        card(role, shape, source, target),
        path,
        evaluate=lambda network: evaluate(Translator(network, source, target)),
        resume=resume,
        device=device,
    )
    return Translator(network, source, target, role), curve
