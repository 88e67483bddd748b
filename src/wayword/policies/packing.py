"""Rows of uneven lengths without their padding, so that a layer spends nothing on it."""

from __future__ import annotations

import torch
from torch import Tensor
from torch.nn import functional as F


class Packing:
    """Between padded tensors, [N, K, ...], and their M items that are `present`, [M, ...]."""

    def __init__(self, present: Tensor) -> None:
        self.shape, self.places = present.shape, present.flatten().nonzero()[:, 0]
        self.rows = self.places // present.shape[1]
        self.starts = F.pad(present.sum(1).cumsum(0)[:-1], (1, 0))

    def pack(self, padded: Tensor) -> Tensor:
        return padded.flatten(0, 1).index_select(0, self.places)

    def pad(self, items: Tensor, filler: float = 0.0) -> Tensor:
        padded = items.new_full((self.shape.numel(), *items.shape[1:]), filler)
        return padded.index_copy_(0, self.places, items).view(*self.shape, *items.shape[1:])

    def spread(self, of_rows: Tensor) -> Tensor:
        """[N, ...] to [M, ...]: each item gets its row's."""
        return of_rows.index_select(0, self.rows)

    def mix(self, weights: Tensor, items: Tensor) -> Tensor:
        """The sum of each row's `items`, [M, width], by padded `weights`, [N, K]."""
        numbers = torch.arange(len(items), device=items.device)
        return F.embedding_bag(numbers, items, self.starts, mode="sum", per_sample_weights=self.pack(weights))
