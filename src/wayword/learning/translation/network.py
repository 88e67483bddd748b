"""A recurrent encoder-decoder with additive attention (Bahdanau et al. 2015).

Token tensors are [batch, position]; each row ends with END and is filled up with PAD.
"""

from __future__ import annotations

from dataclasses import dataclass
from typing import NamedTuple

import torch
from torch import Tensor, nn
from torch.nn.functional import cross_entropy, linear, pad
from torch.nn.utils.rnn import pack_padded_sequence, pad_packed_sequence

from wayword.learning.translation.vocabulary import PAD, START


@dataclass(frozen=True)
class Shape:
    embedding: int = 128
    hidden: int = 192  # even: the encoder has half in each direction
    dropout: float = 0.3
    attention: bool = True  # without it, the decoder reads one fixed vector at every step


class Memory(NamedTuple):
    """The encoded source."""

    annotations: Tensor  # [batch, position, hidden]
    keys: Tensor  # [batch, position, embedding]
    padding: Tensor  # [batch, position]
    summary: Tensor  # [batch, hidden]


class State(NamedTuple):
    """The decoder between two tokens."""

    hidden: Tensor
    cell: Tensor
    context: Tensor
    attention: Tensor  # [batch, source position]


class EncoderDecoder(nn.Module):
    def __init__(self, source_size: int, target_size: int, shape: Shape) -> None:
        super().__init__()
        self.shape = shape
        self.source_embedding = nn.Embedding(source_size, shape.embedding)
        self.target_embedding = nn.Embedding(target_size, shape.embedding)  # also the output layer
        self.encoder = nn.LSTM(shape.embedding, shape.hidden // 2, batch_first=True, bidirectional=True)
        self.bridge = nn.Linear(shape.hidden, shape.hidden)
        self.decoder = nn.LSTMCell(shape.embedding + shape.hidden, shape.hidden)
        self.key = nn.Linear(shape.hidden, shape.embedding)
        self.query = nn.Linear(shape.hidden, shape.embedding, bias=False)
        self.energy = nn.Linear(shape.embedding, 1, bias=False)
        self.readout = nn.Linear(2 * shape.hidden, shape.embedding)
        self.dropout = nn.Dropout(shape.dropout)
        for embedding in self.source_embedding, self.target_embedding:
            nn.init.normal_(embedding.weight, std=0.2)

    def encode(self, source: Tensor) -> tuple[Memory, State]:
        padding = source == PAD
        embedded = self.dropout(self.source_embedding(source))
        packed = pack_padded_sequence(
            embedded, (~padding).sum(1).cpu(), batch_first=True, enforce_sorted=False
        )
        outputs, (ends, _) = self.encoder(packed)
        annotations, _ = pad_packed_sequence(outputs, batch_first=True, total_length=source.shape[1])
        annotations, summary = self.dropout(annotations), self.dropout(torch.cat(tuple(ends), 1))
        state = State(
            self.bridge(summary).tanh(), torch.zeros_like(summary), summary, summary.new_zeros(source.shape)
        )
        return Memory(annotations, self.key(annotations), padding, summary), state

    def advance(self, embedded: Tensor, state: State, memory: Memory) -> State:
        """Read the last token, then attend: α = softmax(v · tanh(W hidden + U annotation))."""
        hidden, cell = self.decoder(torch.cat([embedded, state.context], 1), (state.hidden, state.cell))
        if not self.shape.attention:
            return State(hidden, cell, memory.summary, state.attention)
        energies = self.energy((memory.keys + self.query(hidden)[:, None]).tanh()).squeeze(2)
        attention = energies.masked_fill(memory.padding, -torch.inf).softmax(1)
        return State(hidden, cell, attention[:, None].bmm(memory.annotations).squeeze(1), attention)

    def logits(self, hidden: Tensor, context: Tensor) -> Tensor:
        features = self.readout(self.dropout(torch.cat([hidden, context], -1))).tanh()
        return linear(self.dropout(features), self.target_embedding.weight)

    def forward(self, source: Tensor, target: Tensor) -> tuple[Tensor, Tensor]:
        """Teacher forcing. Logits are [batch, position, token]; attention, [batch, position, source]."""
        memory, state = self.encode(source)
        states = []
        for embedded in self.dropout(self.target_embedding(pad(target[:, :-1], (1, 0), value=START))).unbind(
            1
        ):
            state = self.advance(embedded, state, memory)
            states.append(state)
        hidden, _, context, attention = (torch.stack(parts, 1) for parts in zip(*states, strict=True))
        return self.logits(hidden, context), attention

    def losses(self, source: Tensor, target: Tensor, smoothing: float = 0.0) -> Tensor:
        """Each row's negative log-likelihood, summed over its tokens."""
        logits = self(source, target)[0].flatten(0, 1)
        each = cross_entropy(
            logits, target.flatten(), ignore_index=PAD, reduction="none", label_smoothing=smoothing
        )
        return each.view_as(target).sum(1)
