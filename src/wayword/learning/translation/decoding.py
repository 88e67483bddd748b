"""Getting outputs from an encoder-decoder: beam search, and samples that carry a gradient."""

from __future__ import annotations

from collections.abc import Callable
from typing import NamedTuple

import torch
from torch import Tensor
from torch.nn.functional import gumbel_softmax, one_hot

from wayword.learning.translation.network import EncoderDecoder, Memory, State
from wayword.learning.translation.vocabulary import END, PAD, START, UNKNOWN

# From an input's index and a hypothesis's tokens so far, to a boolean mask of the tokens that may come next.
Allowed = Callable[[int, tuple[int, ...]], Tensor]
MAX_LENGTH = 80  # tokens in an output, with its END


class Hypothesis(NamedTuple):
    tokens: tuple[int, ...]  # without END
    log_probability: float  # the network's own: a mask does not renormalise it


@torch.no_grad()
def beam_search(
    network: EncoderDecoder,
    source: Tensor,
    width: int = 5,
    max_length: int = MAX_LENGTH,
    allowed: Allowed | None = None,
) -> list[list[Hypothesis]]:
    """Up to `width` outputs for each row, best first by log-probability a token. Width 1 is greedy.

    A row gets none if `allowed` lets no hypothesis end within `max_length`.
    """
    rows, device = len(source), source.device
    memory, state = network.encode(source)
    memory = Memory(*(part.repeat_interleave(width, 0) for part in memory))
    state = State(*(part.repeat_interleave(width, 0) for part in state))
    vocabulary = torch.arange(network.target_embedding.num_embeddings, device=device)
    first_of_row = torch.arange(rows, device=device)[:, None] * width
    tokens = torch.full((rows * width, 1), START, device=device)
    scores = torch.full((rows * width,), -torch.inf, device=device)
    scores[::width] = 0  # the beam starts as one hypothesis
    live = scores.isfinite()
    for position in range(max_length):
        state = network.advance(network.target_embedding(tokens[:, -1]), state, memory)
        open_tokens = _sayable(vocabulary, position == max_length - 1).repeat(rows * width, 1)
        if allowed:
            for index in live.nonzero().flatten().tolist():
                open_tokens[index] &= allowed(index // width, tuple(tokens[index, 1:].tolist())).to(device)
        gains = network.logits(state.hidden, state.context).log_softmax(1).where(open_tokens, -torch.inf)
        gains[~live] = torch.where(vocabulary == PAD, 0, -torch.inf)  # one that has ended waits at no cost
        totals = scores[:, None] + gains
        lengths = (tokens[:, 1:] != PAD).sum(1) + live
        best = (totals / lengths[:, None].clamp(min=1)).view(rows, -1).topk(width).indices
        parents, chosen = (
            (first_of_row + best // len(vocabulary)).flatten(),
            (best % len(vocabulary)).flatten(),
        )
        tokens = torch.cat([tokens[parents], chosen[:, None]], 1)
        scores, state = totals[parents, chosen], State(*(part[parents] for part in state))
        live = scores.isfinite() & (chosen > END)
        if not live.any():
            break
    beams: list[list[Hypothesis]] = [[] for _ in range(rows)]
    for index in scores.isfinite().nonzero().flatten().tolist():
        said = tokens[index].tolist()
        beams[index // width].append(Hypothesis(tuple(said[1 : said.index(END)]), scores[index].item()))
    return beams


def gumbel_sample(
    network: EncoderDecoder, source: Tensor, temperature: float = 1.0, max_length: int = MAX_LENGTH
) -> Tensor:
    """Straight-through samples [batch, position, token]: one-hot forwards, a softmax's gradient backwards.

    A row has its END and then PAD. Multiply by a listener's embedding matrix to pass the gradient on.
    """
    memory, state = network.encode(source)
    embeddings = network.target_embedding.weight
    vocabulary = torch.arange(len(embeddings), device=source.device)
    padding = one_hot(vocabulary[PAD], len(vocabulary))
    embedded = embeddings[START].expand(len(source), -1)
    ended = source.new_zeros(len(source), dtype=torch.bool)
    words = []
    for position in range(max_length):
        state = network.advance(embedded, state, memory)
        sayable = _sayable(vocabulary, position == max_length - 1)
        logits = network.logits(state.hidden, state.context).where(sayable, -torch.inf)
        word = gumbel_softmax(logits, temperature, hard=True)
        words.append(torch.where(ended[:, None], padding, word))
        embedded, ended = word @ embeddings, ended | (word.argmax(1) == END)
        if ended.all():
            break
    return torch.stack(words, 1)


def _sayable(vocabulary: Tensor, must_end: bool) -> Tensor:
    return (vocabulary == END) | ((vocabulary > UNKNOWN) & (not must_end))
