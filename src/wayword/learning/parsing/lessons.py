"""What the neural parser learns from: sentences with the grammar's meanings, and some that mean nothing."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from pathlib import Path
from random import Random

from wayword.evaluation.corpora import Split, sail_sentences
from wayword.learning.mentions import GENERAL_WORDS, mentions
from wayword.learning.parsing.noise import Noise, wordings
from wayword.learning.parsing.reader import MOST_SLOTS, MOST_TOKENS, MOST_WORDS, ROLE, NeuralReader, Slotted
from wayword.learning.translation.fitting import fit_translator
from wayword.learning.translation.network import Shape
from wayword.learning.translation.vocabulary import Vocabulary
from wayword.logic import App, Bind, Const, Term, read
from wayword.parser import Parser, sentences
from wayword.parser.lexicon import NOUN, Lexicon
from wayword.parser.parser import START
from wayword.parser.rules import Rule
from wayword.parser.sampling import Generator, Sample, sample
from wayword.policies.checkpoints import Curve
from wayword.policies.training import Schedule
from wayword.robot.language import Language
from wayword.robot.robot import Robot
from wayword.robot.suggestion import NOTHING

Pair = tuple[str, str]

SHAPE = Shape(embedding=96, hidden=192, dropout=0.1)
SOURCE_UNITS = 1400
_CORPUS_COPIES = 8  # each with its own noise
_FRESH = 0.15  # how often a new phrase is drawn from the grammar, rather than from another sentence
_LONGEST = 24  # words in a recombined sentence


def train_parser(
    data: Path | None, samples: int, schedule: Schedule, path: Path, resume: bool = False, device: str = "cpu"
) -> tuple[NeuralReader, Curve]:
    pairs = lessons(data, samples, Random(schedule.seed))
    source = Vocabulary.of_subwords((text for text, _ in pairs), SOURCE_UNITS)
    target = Vocabulary.of_words(token for _, tokens in pairs for token in tokens.split())
    translator, curve = fit_translator(
        pairs, source, target, SHAPE, schedule, path, role=ROLE, smoothing=0.0, resume=resume, device=device
    )
    return NeuralReader(translator), curve


def lessons(data: Path | None, samples: int, random: Random) -> list[Pair]:
    """`samples` sentences for the flat and, with a corpus, half as many again for SAIL's halls."""
    flat = Robot("flat", physics=False).language
    seeds = [text.strip() for text in wordings()["seeds"].split(".") if text.strip()]
    drawn = sample(flat.parser, samples // 10, random.randrange(2**32), symbol="clause", longest=10)
    made = [*recombined(flat.parser, seeds, samples - len(drawn), random), *drawn]
    pairs = [*_noised(flat, made * 3, random), *_nonsense(flat, made[: samples // 4], random)]
    for language, right in followed(data).items() if data else ():
        texts = [text for text, _ in right]
        made = [*recombined(language.parser, texts, samples // 4, random)] * 2 + right * _CORPUS_COPIES
        pairs += _noised(language, made, random)
    return pairs


def followed(data: Path) -> dict[Language, list[Sample]]:
    """SAIL's `tune` sentences whose best guess reaches the right place, by the language of their map."""
    robots, right = cache(lambda path: Robot(path, guess=True, physics=False)), defaultdict(list)
    for route in sail_sentences(data, Split.TUNE):
        robot, (cell, heading) = robots(route.map), route.path[0]
        robot.state = robot.state._replace(cell=cell, heading=heading or 0)
        reply = robot.plan(route.text)
        if reply.meaning and reply.status == "done" and route.reached(*reply.trace[-1][:2]):
            right[robot.language].append(Sample(route.text.lower().strip(" ."), read(reply.meaning)))
    return right


def recombined(parser: Parser, texts: Sequence[str], count: int, random: Random) -> Iterator[Sample]:
    """Swap phrases for others of the same symbol. Unlike plain samples, these keep everyday shapes."""
    generator, phrases = Generator(parser), defaultdict[str, list[list[str]]](list)
    trees = []
    for text in texts:
        for reading in parser.parse_as(START, text)[:1]:
            words = [token.word for token in reading.forest.tokens] if reading.forest else []
            nodes = (node for tree in reading.derivations for node in tree.nodes() if node.how)
            spans = [
                ((n.how if isinstance(n.how, Rule) else n.how.entry).symbol, n.start, n.end)
                for n in nodes
                if n.how
            ]
            trees.append((words, [span for span in spans if span[0][0] != '"']))
            for symbol, start, end in trees[-1][1]:
                phrases[symbol].append(words[start:end])
    for _ in range(count if trees else 0):
        words, spans = random.choice(trees)
        limit = len(words)
        for symbol, start, end in sorted(random.sample(spans, min(len(spans), 3)), key=lambda x: -x[1]):
            if end <= limit:
                fresh = random.random() < _FRESH and end - start < 4
                phrase = generator.words(symbol, random) if fresh else random.choice(phrases[symbol])
                words, limit = [*words[:start], *phrase, *words[end:]], start
        if len(words) <= _LONGEST:
            text = " ".join(words)
            yield from (Sample(text, reading.meaning) for reading in parser.parse_as(START, text)[:1])


def _noised(language: Language, samples: Iterable[Sample], random: Random) -> Iterator[Pair]:
    lexicon = language.parser.lexicon
    noise = Noise(language.packs, lexicon, random)
    return filter(None, (_pair(Sample(noise(text), meaning), lexicon) for text, meaning in samples))


def _nonsense(language: Language, samples: Iterable[Sample], random: Random) -> Iterator[Pair]:
    """An unknown thing, an unknown deed, or mere words: "go to the zebra" is like no command."""
    lexicon = language.parser.lexicon
    noise = Noise(language.packs, lexicon, random)
    for text, _ in samples:
        parts = mentions(sentences(text)[0], lexicon)
        if nouns := [part for part in parts if part.category == NOUN]:
            noun, stranger = random.choice(nouns), noise.stranger()
            renamed = " ".join(stranger if part is noun else part.words for part in parts)
            jumble = " ".join(random.choice([noise.stranger(), part.words.split()[0]]) for part in parts[:3])
            options = [renamed, renamed, f"{stranger} the {noun.words}", f"{jumble} {stranger}"]
            yield from filter(None, [_pair(Sample(random.choice(options), NOTHING), lexicon)])


def _pair(example: Sample, lexicon: Lexicon) -> Pair | None:
    """None if it is too long, or if its meaning has a name that its words lack."""
    tokens = [token for sentence in sentences(example.text) for token in sentence]
    slotted, names = Slotted.of(tokens, lexicon), dict[Term, Term]()
    for meanings in (
        slice(1, None),
        slice(1),
    ):  # a name belongs first to the slot whose likeliest meaning it is
        for number, slot in enumerate(slotted.slots, 1):
            names |= {x: Const(f"${number}") for x in slot.meanings[meanings] if x not in GENERAL_WORDS}
    written = slotted.notation.write(_renamed(example.meaning, names))
    if (
        not written
        or len(written) >= MOST_TOKENS
        or len(tokens) > MOST_WORDS
        or len(slotted.slots) > MOST_SLOTS
    ):
        return None
    return slotted.source, " ".join(written)


def _renamed(term: Term, names: dict[Term, Term]) -> Term:
    if isinstance(term, App):
        return App(_renamed(term.head, names), tuple(_renamed(arg, names) for arg in term.args))
    return Bind(term.sign, _renamed(term.body, names)) if isinstance(term, Bind) else names.get(term, term)
