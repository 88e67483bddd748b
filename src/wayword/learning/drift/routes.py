"""The grounded translation game: a sender puts Mandarin into English, and the policy follows that English.

The policy is frozen, so any gain in the task is the sender's.
"""

from __future__ import annotations

import math
from collections.abc import Callable, Sequence
from copy import deepcopy
from dataclasses import replace
from functools import cache, lru_cache
from pathlib import Path
from statistics import fmean

import torch
from torch import Tensor
from torch.nn.functional import cross_entropy

from wayword.evaluation.corpora import Split
from wayword.learning.drift.corpus import Corpus, Example, load_corpus
from wayword.learning.drift.game import Pair, Scores, Speech
from wayword.learning.drift.listener import Listener
from wayword.learning.drift.methods import Imitation
from wayword.learning.translation.decoding import gumbel_sample
from wayword.learning.translation.fitting import fit_translator
from wayword.learning.translation.mandarin import corpus_bleu
from wayword.learning.translation.network import EncoderDecoder, Shape
from wayword.learning.translation.translator import Translator
from wayword.learning.translation.vocabulary import PAD, Vocabulary
from wayword.policies.runs import load_policy, shipped_checkpoint
from wayword.policies.training import Schedule
from wayword.robot.robot import Robot

SHAPE = Shape(embedding=64, hidden=128)
BATCH, TEMPERATURE, LONGEST = 32, 1.0, 28
SLACK = 3  # in play, how many tokens a message may have beyond the longest Mandarin in its batch

Players = Pair[EncoderDecoder, Listener]


class RoutesGame:
    def __init__(
        self,
        data: Path,
        policy: Path | None = None,
        split: Split = Split.ASIDE,
        pretraining: int = 300,
    ) -> None:
        """`split` is scored: `aside`, or the unplayed part of `tune`."""
        self.corpus = load_corpus(data, split)
        self.policy = load_policy(policy or shipped_checkpoint("sail"))
        self.schedule = Schedule(pretraining, learning_rate=6e-3, weight_decay=0.05)
        with torch.random.fork_rng(devices=[]):  # what follows is the same, whether or not this is cached
            self.english = _english_model(self.corpus, self.schedule)

    def pretrained(self) -> Players:
        schedule = replace(self.schedule, seed=int(torch.randint(2**31, ())))
        with torch.random.fork_rng(devices=[]):
            sender = deepcopy(_pretrained(self.corpus, schedule))
            return Pair(sender, Listener(self.policy, self.corpus.english))

    def task_loss(self, pair: Players) -> Tensor:
        batch = _batch(self.corpus.played)
        source = self.corpus.mandarin.batch(example.mandarin for example in batch)
        longest = min(source.shape[1] + SLACK, LONGEST)
        messages = gumbel_sample(pair.sender.train(), source, TEMPERATURE, longest)
        return pair.receiver.loss([example.task for example in batch], messages)

    def supervised_loss(self, pair: Players) -> Tensor:
        return self._loss(pair.sender, [(x.mandarin, x.english) for x in _batch(self.corpus.parallel)])

    def lesson(self, teacher: Players, imitation: Imitation) -> Callable[[Players], Tensor]:
        said = dict(zip(self.corpus.played, self._messages(teacher, self.corpus.played), strict=True))
        model = teacher.sender if imitation is Imitation.DISTRIBUTION else None
        return lambda student: self._loss(
            student.sender,
            [(example.mandarin, said[example]) for example in _batch(self.corpus.played)],
            model,
        )

    def _loss(
        self, sender: EncoderDecoder, pairs: Sequence[tuple[str, str]], model: EncoderDecoder | None = None
    ) -> Tensor:
        """The cross-entropy a word: with the English, or with what `model` expects at each word of it."""
        mandarin, english = zip(*pairs, strict=True)
        source, target = self.corpus.mandarin.batch(mandarin), self.corpus.english.batch(english)
        said = target != PAD
        with torch.no_grad():
            wanted = model(source, target)[0][said].softmax(1) if model else target[said]
        return cross_entropy(sender.train()(source, target)[0][said], wanted)

    def scores(self, pair: Players) -> Scores:
        """`language` is BLEU; `likelihood`, a word's probability under a fixed model of English."""
        examples = self.corpus.scored
        said = self._messages(pair, examples)
        heard = [replace(example.task, text=text) for example, text in zip(examples, said, strict=True)]
        words = sum(len(text.split()) + 1 for text in said)
        return {
            "task": pair.receiver.success(heard),
            "language": corpus_bleu(said, [example.english for example in examples]) / 100,
            "likelihood": math.exp(sum(self.english.score([("", text) for text in said])) / words),
            "grammar": fmean(map(_grammar_arrives, examples, said)),
        }

    def speech(self, pair: Players) -> Speech:
        shown = self.corpus.unplayed[:: max(len(self.corpus.unplayed) // 10, 1)]
        inputs = (f"{example.mandarin} ({example.english})" for example in shown)
        return Speech(dict(zip(inputs, self._messages(pair, shown), strict=True)))

    def _messages(self, pair: Players, examples: Sequence[Example]) -> list[str]:
        translator = Translator(pair.sender.eval(), self.corpus.mandarin, self.corpus.english)
        texts = sorted({example.mandarin for example in examples}, key=lambda text: (len(text), text))
        beams = dict(zip(texts, translator.candidates(texts, 1, max_length=LONGEST), strict=True))
        return [beams[example.mandarin][0].text for example in examples]


@lru_cache(maxsize=16)
def _pretrained(corpus: Corpus, schedule: Schedule) -> EncoderDecoder:
    """Without label smoothing, which would make a tenth of the sampled words random."""
    pairs = [(example.mandarin, example.english) for example in corpus.parallel]
    return fit_translator(pairs, corpus.mandarin, corpus.english, SHAPE, schedule, smoothing=0)[0].network


@cache
def _english_model(corpus: Corpus, schedule: Schedule) -> Translator:
    """A translator with nothing to translate is a language model."""
    pairs = [("", example.english) for example in corpus.played]
    shape = replace(SHAPE, attention=False)
    return fit_translator(pairs, Vocabulary.of_words([]), corpus.english, shape, schedule, smoothing=0)[0]


@lru_cache(maxsize=2**15)
def _grammar_arrives(example: Example, text: str) -> bool:
    reply = Robot(example.task.world, start=example.route.start, physics=False).plan(text)
    return reply.status == "done" and example.route.reached(*reply.trace[-1][:2])


def _batch(examples: Sequence[Example]) -> list[Example]:
    """Neighbours in a list that is sorted by length, so that there is little padding."""
    spread = max(len(examples) // 4, 1)
    chosen = torch.randint(len(examples), ()) + torch.randint(spread, (BATCH,))
    return [examples[index] for index in (chosen % len(examples)).tolist()]
