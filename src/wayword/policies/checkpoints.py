"""Checkpoints: one safetensors file, with everything that is not a tensor as JSON in its header."""

from __future__ import annotations

import math
import zlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, TypeVar

import msgspec
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save
from torch import Tensor, nn

from wayword.errors import InputError
from wayword.files import replacing

FORMAT = 1
Shape = TypeVar("Shape")
Curve = list[dict[str, float]]  # a learning curve: each point has a "step" and any measurements


@dataclass(frozen=True)
class Card:
    """What a checkpoint holds. Settings and vocabulary are any JSON values or dataclasses."""

    kind: str
    settings: Any = None
    vocabulary: Any = None


@dataclass(frozen=True)
class Progress:
    """Where a training run stands."""

    step: int
    schedule: Any
    curve: Curve


@dataclass(frozen=True)
class _Header:
    format: int
    card: Card
    progress: Progress | None
    checksum: int


@dataclass(frozen=True)
class Checkpoint:
    path: Path
    card: Card
    progress: Progress | None
    tensors: Mapping[str, Tensor] = field(repr=False)

    def settings(self, shape: type[Shape]) -> Shape:
        return self._convert(self.card.settings, shape)

    def vocabulary(self, shape: type[Shape]) -> Shape:
        return self._convert(self.card.vocabulary, shape)

    def restore(self, model: nn.Module) -> None:
        try:
            model.load_state_dict(self._group("model"))
        except RuntimeError:
            raise InputError(self.path, None, f"the weights do not fit this {self.card.kind}") from None

    def restore_training(self, optimiser: torch.optim.Optimizer) -> None:
        """Put the optimiser and torch's random generator back as they were."""
        if "random" not in self.tensors:
            raise InputError(self.path, None, "cannot resume: the checkpoint holds weights only")
        state: dict[int, dict[str, Tensor]] = {}
        for key, tensor in self._group("optimiser").items():
            index, name = key.split("/")
            state.setdefault(int(index), {})[name] = tensor
        optimiser.load_state_dict({**optimiser.state_dict(), "state": state})
        torch.set_rng_state(self.tensors["random"])

    def _group(self, name: str) -> dict[str, Tensor]:
        prefix = f"{name}/"
        return {key.removeprefix(prefix): t for key, t in self.tensors.items() if key.startswith(prefix)}

    def _convert(self, value: object, shape: type[Shape]) -> Shape:
        try:
            return msgspec.convert(value, shape)
        except msgspec.ValidationError as error:
            raise InputError(self.path, None, f"not a usable {self.card.kind}: {error}") from None


def save_checkpoint(
    path: Path,
    card: Card,
    model: nn.Module,
    *,
    progress: Progress | None = None,
    optimiser: torch.optim.Optimizer | None = None,
    half: bool = False,
) -> None:
    """With `optimiser`, training can resume from the file. `half` stores 16-bit weights, for shipping."""
    tensors = {
        f"model/{name}": tensor.half() if half and tensor.is_floating_point() else tensor
        for name, tensor in model.state_dict().items()
    }
    if optimiser:
        tensors["random"] = torch.get_rng_state()
        for index, state in optimiser.state_dict()["state"].items():
            tensors |= {f"optimiser/{index}/{name}": tensor for name, tensor in state.items()}
    # Copies, because safetensors refuses tied weights.
    tensors = {name: tensor.cpu().contiguous().clone() for name, tensor in tensors.items()}
    header = msgspec.json.encode(_Header(FORMAT, card, _finite(progress), _checksum(tensors)))
    with replacing(path) as scratch:
        scratch.write_bytes(save(tensors, {"wayword": header.decode()}))


def load_checkpoint(path: Path, kind: str) -> Checkpoint:
    if not path.is_file():
        raise InputError(path, None, "there is no such checkpoint file")
    try:
        with safe_open(path, "pt") as file:
            text = (file.metadata() or {}).get("wayword")
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
        if text is None:
            raise InputError(path, None, "this safetensors file is not a Wayword checkpoint")
        if (version := msgspec.json.decode(text, type=dict).get("format")) != FORMAT:
            raise InputError(path, None, f"the checkpoint has format {version}; this Wayword reads {FORMAT}")
        header = msgspec.json.decode(text, type=_Header)
    except (SafetensorError, msgspec.DecodeError, OSError) as error:
        raise InputError(path, None, f"damaged, or not a checkpoint ({error})") from None
    if header.checksum != _checksum(tensors):
        raise InputError(path, None, "the checkpoint is damaged: its checksum is wrong")
    if header.card.kind != kind:
        raise InputError(path, None, f"the checkpoint's kind is {header.card.kind!r}, not {kind!r}")
    return Checkpoint(path, header.card, header.progress, tensors)


def _finite(progress: Progress | None) -> Progress | None:
    """JSON has no NaN, so such measurements are left out."""
    if progress is None:
        return None
    curve = [{name: v for name, v in point.items() if math.isfinite(v)} for point in progress.curve]
    return Progress(progress.step, progress.schedule, curve)


def _checksum(tensors: Mapping[str, Tensor]) -> int:
    total = 0
    for name in sorted(tensors):
        total = zlib.crc32(tensors[name].reshape(-1).view(torch.uint8).numpy().tobytes(), total)
    return total
