"""A grounded language model (after Ghanimifard & Dobnik 2017): an LSTM that predicts each next word
given a location, so that P(phrase | location), over the grid, is the phrase's spatial template."""

from __future__ import annotations

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.utils.rnn import pad_sequence

from wayword.grounding.templates import REACH, SIDE, Values
from wayword.learning.spatial_phrases import VAGUE, Phrase

BOUNDARY, PADDING = 0, -1  # one token both starts and ends an utterance


@dataclass(frozen=True)
class Settings:
    steps: int = 6000
    batch: int = 16  # phrases in each step, each tried at every rated location
    embedding: int = 12
    hidden: int = 32
    dropout: float = 0.01
    learning_rate: float = 0.02  # the peak of one cycle
    blur: float = 0.3  # in cells: how far a location's code spreads to its neighbours
    factored: bool = True  # False is the baseline: one LSTM under a plain softmax
    seed: int = 0


class GroundedLanguageModel(nn.Module):
    """An LSTM reads each word's embedding beside the location's, and scores the next word.

    Under a plain softmax it learns that a phrase which it never saw is impossible everywhere, and that
    phrase's template is noise. So the output is factored. A spatial word has one fit to each location,
    whatever the context, and the state only says how much it wants a word that fits and one that does
    not. A second LSTM, blind to the location, accounts for which words happen to follow which.
    """

    codes: Tensor

    def __init__(self, spatial_words: Sequence[str], other_words: Sequence[str], settings: Settings) -> None:
        super().__init__()
        self.numbers = {word: n for n, word in enumerate([*other_words, *spatial_words], BOUNDARY + 1)}
        self.first_spatial = len(other_words) + 1
        self.factored = settings.factored
        vocabulary = len(self.numbers) + 1
        cells = torch.cartesian_prod(torch.arange(SIDE), torch.arange(SIDE)).float()
        closeness = -(torch.cdist(cells, cells) ** 2) / (2 * settings.blur**2)
        self.register_buffer("codes", closeness.softmax(1))
        self.words = nn.Embedding(vocabulary, settings.embedding)
        self.locations = nn.Linear(SIDE * SIDE, settings.embedding)
        self.fit = nn.Linear(SIDE * SIDE, len(spatial_words))
        self.lstm = nn.LSTM(2 * settings.embedding + 1, settings.hidden, batch_first=True)
        self.dropout = nn.Dropout(settings.dropout)
        self.output = nn.Linear(settings.hidden, vocabulary)
        self.wants = nn.Linear(settings.hidden, 2)
        self.blind_lstm = nn.LSTM(settings.embedding, settings.hidden, batch_first=True)
        self.blind_output = nn.Linear(settings.hidden, vocabulary)

    def encode(self, texts: Sequence[str]) -> Tensor:
        rows = [[BOUNDARY, *(self.numbers[word] for word in text.split()), BOUNDARY] for text in texts]
        return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=PADDING)

    def forward(self, tokens: Tensor, cells: Tensor) -> Tensor:
        """log P(utterance | location) for tokens [batch, length] and cell numbers [batch]."""
        logits = self._next_word_logits(tokens[:, :-1].clamp(min=0), cells)
        losses = nn.functional.cross_entropy(
            logits.flatten(0, 1), tokens[:, 1:].flatten(), ignore_index=PADDING, reduction="none"
        )
        return -losses.view(len(tokens), -1).sum(1)

    def _next_word_logits(self, said: Tensor, cells: Tensor) -> Tensor:
        words = self.words(said)
        places = self.locations(self.codes)[cells, None].expand_as(words)
        fit = self.fit(self.codes).sigmoid()[cells]  # [batch, spatial words]
        fit_of_said = nn.functional.pad(4 * fit - 2, (self.first_spatial, 0)).gather(1, said) * self.factored
        states = self.dropout(self.lstm(torch.cat([words, places, fit_of_said[..., None]], 2))[0])
        logits: Tensor = self.output(states)
        if self.factored:
            fitting, unfitting = self.wants(states).exp().split(1, 2)
            spatial = (fitting * fit[:, None] + unfitting * (1 - fit[:, None])).log()
            texts, text_of_row = torch.unique(said, dim=0, return_inverse=True)
            usage = self.blind_output(self.blind_lstm(self.words(texts))[0])[text_of_row]
            logits = torch.cat([logits[..., : self.first_spatial], spatial], 2) + usage
        return logits

    @torch.no_grad()
    def template(self, text: str) -> Values:
        """P(text | location), 7 × 7."""
        tokens = self.encode([text]).expand(SIDE * SIDE, -1)
        return np.asarray(self(tokens, torch.arange(SIDE * SIDE)).double().exp().view(SIDE, SIDE))


def _shares(phrases: Sequence[Phrase]) -> list[float]:
    """How often each phrase is tried: every kind alike."""
    sizes = Counter(phrase.kind for phrase in phrases)
    return [1 / (len(sizes) * sizes[phrase.kind]) for phrase in phrases]


def train(phrases: Sequence[Phrase], frames: Sequence[str], settings: Settings) -> GroundedLanguageModel:
    """Draw a frame and a phrase; at each location, say it with the probability of its rating there."""
    torch.manual_seed(settings.seed)
    distinct = list(dict.fromkeys(frames))
    sayings = [*(phrase.text for phrase in phrases), VAGUE]
    texts = [frame.format(phrase=saying) for frame in distinct for saying in sayings]
    spatial_words = [phrase.text for phrase in phrases if phrase.kind == "word"]
    other_words = sorted({word for text in texts for word in text.split()} - set(spatial_words))
    model = GroundedLanguageModel(spatial_words, other_words, settings)

    utterances = model.encode(texts).view(len(distinct), len(sayings), -1)
    frame_shares = torch.tensor([float(frames.count(frame)) for frame in distinct])
    phrase_shares = torch.tensor(_shares(phrases))
    ratings = torch.tensor(np.array([phrase.template.ravel() for phrase in phrases]))
    rated = ratings.isfinite().all(0).nonzero().ravel()
    cell = rated.repeat(settings.batch)

    optimiser = torch.optim.Adam(model.parameters())
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, settings.learning_rate, total_steps=settings.steps
    )
    for _ in range(settings.steps):
        frame, tried = (
            torch.multinomial(weights, settings.batch, replacement=True).repeat_interleave(len(rated))
            for weights in (frame_shares, phrase_shares)
        )
        said = torch.where(torch.rand(len(cell)) < ratings[tried, cell], tried, len(phrases))
        loss = -model(utterances[frame, said], cell).mean()
        optimiser.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1.0)
        optimiser.step()
        schedule.step()
    return model.eval()


def on_rating_scale(model: GroundedLanguageModel, phrase: Phrase) -> Values:
    """The phrase's learned template, scaled to have the mean of its ratings."""
    learned = model.template(phrase.text)
    scaled: Values = learned * np.nanmean(phrase.template) / learned[np.isfinite(phrase.template)].mean()
    scaled[REACH, REACH] = 0
    return scaled.clip(0, 1)
