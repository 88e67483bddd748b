"""What the neural parser learns from: sentences with their meanings, and some that mean nothing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random

import msgspec

from wayword.errors import InputError
from wayword.evaluation.commands import Case
from wayword.evaluation.corpora import Split
from wayword.files import read_text
from wayword.learning.parsing import idioms
from wayword.learning.parsing.cases import corpora
from wayword.learning.parsing.labelling import labelled
from wayword.learning.parsing.noise import Noise, wordings
from wayword.learning.parsing.reader import ROLE, NeuralReader
from wayword.learning.parsing.recombination import recombined
from wayword.learning.parsing.slots import Slotted
from wayword.learning.translation.fitting import fit_translator
from wayword.learning.translation.network import Shape
from wayword.learning.translation.vocabulary import Vocabulary
from wayword.logic import Term
from wayword.parser import sentences
from wayword.parser.parser import START
from wayword.parser.sampling import Sample, sample
from wayword.policies.checkpoints import Curve
from wayword.policies.training import Schedule
from wayword.robot.language import Language
from wayword.robot.paraphrase import tidied
from wayword.robot.robot import Robot
from wayword.robot.suggestion import NOTHING

Pair = tuple[str, str]

SHAPE = Shape(embedding=96, hidden=192, dropout=0.1)
SOURCE_UNITS = 3500
_IDIOMS = {"errand": 4.0, "errands": 0.7, "question": 0.6, "round": 5.0}  # for each of `samples`
_CORPUS_COPIES, _COMMAND_COPIES = 12, 4  # each with its own noise
# For each sentence. New temporal ones would bring back the grammar's many terms for one pattern.
_RECOMBINATIONS = {"sail": 3, "cleanup": 6, "temporal": 0}


def train_parser(
    pairs: Sequence[Pair], schedule: Schedule, path: Path | None, resume: bool = False, device: str = "cpu"
) -> tuple[NeuralReader, Curve]:
    source = Vocabulary.of_subwords((text for text, _ in pairs), SOURCE_UNITS)
    target = Vocabulary.of_words(token for _, tokens in pairs for token in tokens.split())
    translator, curve = fit_translator(
        pairs,
        source,
        target,
        SHAPE,
        schedule,
        path,
        role=ROLE,
        smoothing=0.0,
        pooled=16,
        resume=resume,
        device=device,
    )
    return NeuralReader(translator), curve


def lessons(data: Path | None, commands: Path | None, samples: int, seed: int) -> list[Pair]:
    """Of the corpora in `data`, only the `tune` split is read."""
    random = Random(seed)
    files = sorted(commands.glob("*_commands.yaml")) if commands else []
    if commands and not files:
        raise InputError(commands, None, "there is no *_commands.yaml in this folder")
    pairs = [pair for file in files for pair in from_commands(file, random)]
    for name, cases in corpora(data, Split.TUNE).items() if data else ():
        pairs += from_corpus(cases, _RECOMBINATIONS[name], random)
    return [*pairs, *from_grammar(samples, random), *from_idioms(samples, random)]


def from_grammar(samples: int, random: Random) -> list[Pair]:
    """Everyday sentences with their phrases swapped, and a few from anywhere in the grammar."""
    flat = _flat()
    seeds = [text.strip() for text in wordings()["seeds"].split(".") if text.strip()]
    drawn = sample(flat.parser, samples // 10, random.randrange(2**32), symbol="clause", longest=10)
    return _reworded(
        flat, [*recombined(flat.parser, seeds, samples - len(drawn), random), *drawn] * 2, random
    )


def from_idioms(samples: int, random: Random) -> list[Pair]:
    flat = _flat()
    noise, made = Noise(flat.packs, flat.parser.lexicon, random), []

    @cache
    def meanings(plain: str) -> list[Term]:
        return [reading.meaning for reading in flat.parser.parse_as(START, plain)[:1]]

    for phrase, share in _IDIOMS.items():
        for said, plain in (idioms.draw(phrase, random) for _ in range(round(share * samples))):
            made += [Sample(noise.garbled(said), meaning) for meaning in meanings(plain)]
    made += [Sample(noise.garbled(idioms.draw("nonsense", random).said), NOTHING) for _ in range(samples)]
    return list(_pairs(flat, made))


def from_corpus(cases: Sequence[Case], recombinations: int, random: Random) -> list[Pair]:
    by_language = defaultdict[Language, list[Sample]](list)
    for case, meaning in labelled(cases):
        by_language[case.robot().language].append(Sample(case.text.lower().strip(" ."), meaning))
    pairs = []
    for language, right in by_language.items():
        texts = [text for text, _ in right]
        new = list(recombined(language.parser, texts, recombinations * len(right), random))
        pairs += _reworded(language, right * _CORPUS_COPIES + new * 2, random)
    return pairs


def from_commands(file: Path, random: Random) -> list[Pair]:
    """The sentences that the grammar reads, in a file of commands and dialogues for one world."""
    try:
        commands = msgspec.yaml.decode(read_text(file), type=_Commands)
    except msgspec.MsgspecError as error:
        raise InputError(file, None, f"not a file of commands: {error}") from None
    language = Robot(file.parent / commands.world, physics=False).language
    dialogues = (dialogue.say for group in commands.groups.values() for dialogue in group)
    turns = (turn for say in dialogues for turn in ([say] if isinstance(say, str) else say))
    texts = (turn[words[0].start : words[-1].end].lower() for turn in turns for words in sentences(turn))
    read = [Sample(text, r.meaning) for text in texts for r in language.parser.parse_as(START, text)[:1]]
    return _reworded(language, read * _COMMAND_COPIES, random)


class _Dialogue(msgspec.Struct):
    say: str | list[str]


class _Commands(msgspec.Struct):
    world: str
    groups: dict[str, list[_Dialogue]]


def _flat() -> Language:
    return Robot("flat", physics=False).language


def _reworded(language: Language, samples: Iterable[Sample], random: Random) -> list[Pair]:
    noise = Noise(language.packs, language.parser.lexicon, random)
    return list(_pairs(language, (Sample(noise.reworded(text), meaning) for text, meaning in samples)))


def _pairs(language: Language, samples: Iterable[Sample]) -> Iterator[Pair]:
    for text, meaning in samples:
        tokens = [token for sentence in sentences(text) for token in sentence]
        if (slotted := Slotted.of(tokens, language.parser.lexicon)) and (
            written := slotted.write(tidied(meaning))
        ):
            yield slotted.source, " ".join(written)
