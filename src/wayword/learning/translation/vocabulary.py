"""Text to token ids and back, by learned subword units or by a fixed list of words."""

from __future__ import annotations

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import torch
from tokenizers import Tokenizer, decoders, models, normalizers, pre_tokenizers, trainers
from torch import Tensor
from torch.nn.utils.rnn import pad_sequence

from wayword import limits
from wayword.errors import WaywordError

SPECIAL = ["<pad>", "<start>", "<end>", "<unknown>"]
PAD, START, END, UNKNOWN = range(len(SPECIAL))


@dataclass(frozen=True)
class Vocabulary:
    tokenizer: Tokenizer

    @classmethod
    def of_subwords(cls, texts: Iterable[str], size: int) -> Vocabulary:
        """Lower-cased byte-pair encoding. Every character of `texts` is kept, even beyond `size`."""
        tokenizer = Tokenizer(models.BPE(unk_token=SPECIAL[UNKNOWN]))
        tokenizer.normalizer = normalizers.Sequence([normalizers.NFKC(), normalizers.Lowercase()])
        tokenizer.pre_tokenizer = pre_tokenizers.Sequence(
            [pre_tokenizers.Metaspace(), pre_tokenizers.Punctuation()]
        )
        tokenizer.decoder = decoders.Metaspace()
        trainer = trainers.BpeTrainer(
            vocab_size=size, min_frequency=3, special_tokens=SPECIAL, show_progress=False
        )
        tokenizer.train_from_iterator(texts, trainer)
        return cls(tokenizer)

    @classmethod
    def of_words(cls, words: Iterable[str]) -> Vocabulary:
        """One token for each word, exactly as written; texts are split at white space."""
        ids = {word: index for index, word in enumerate(dict.fromkeys([*SPECIAL, *words]))}
        tokenizer = Tokenizer(models.WordLevel(ids, unk_token=SPECIAL[UNKNOWN]))
        tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
        return cls(tokenizer)

    @classmethod
    def from_json(cls, text: str) -> Vocabulary:
        return cls(Tokenizer.from_buffer(text.encode()))  # unlike from_str, it raises a ValueError

    def to_json(self) -> str:
        return str(self.tokenizer.to_str())

    def __len__(self) -> int:
        return int(self.tokenizer.get_vocab_size())

    def encode(self, text: str) -> list[int]:
        """Ends with END. A text that spells out a special token gets UNKNOWN for it."""
        if len(text) > limits.UTTERANCE_CHARACTERS:
            raise WaywordError(f"a text is over the limit of {limits.UTTERANCE_CHARACTERS:,} characters")
        return [*(max(token, UNKNOWN) for token in self.tokenizer.encode(text).ids), END]

    def batch(self, texts: Iterable[str]) -> Tensor:
        return padded([self.encode(text) for text in texts])

    def decode(self, tokens: Iterable[int]) -> str:
        return str(self.tokenizer.decode([token for token in tokens if token > UNKNOWN]))

    def pieces(self, tokens: Iterable[int]) -> list[str]:
        return [str(self.tokenizer.id_to_token(token)) for token in tokens]


def padded(rows: Sequence[Sequence[int]]) -> Tensor:
    """[row, position]"""
    return pad_sequence([torch.tensor(row) for row in rows], batch_first=True, padding_value=PAD)
