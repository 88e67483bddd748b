"""Lexical induction, after Artzi & Zettlemoyer (2013): keep the entries that explain what was shown.

Each known meaning is proposed for an unknown word. The grammar rules out those that cannot stand there,
and the rest are carried out and compared with the demonstrations. A word that is learned makes more
demonstrations readable, so the words are taken in rounds.
"""

from __future__ import annotations

import math
from collections import Counter, defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from wayword.learning.lexicon_demos import Demo
from wayword.learning.lexicon_proposals import VAGUE, proposed_meanings
from wayword.logic import Term, constants
from wayword.parser import Reading, sentences
from wayword.parser.inflection import plural, singulars, verb_stems
from wayword.parser.parser import START
from wayword.parser.tokens import words_of
from wayword.planner import satisfies
from wayword.robot.language import Language

NOTHING = ""  # the hypothesis that a word adds nothing
_TIE = 0.05  # hypotheses that differ by less, in demonstrations explained, explain as much
_PARTLY = 0.7  # the worth of an explanation that needs a guess, or fits the route or the end but not both


@dataclass(frozen=True)
class Settings:
    demos: int = 24  # the most that are tried for one word, shortest first
    rounds: int = 3
    behind: float = 4.5  # a hypothesis is dropped when its score is this far behind the best
    margin: float = 2.5  # how much worse than the best a hypothesis may parse
    share: float = 0.5  # of the demonstrations that any hypothesis explains, how many the best must


class Entry(NamedTuple):
    word: str
    means: str  # empty if nothing was kept
    explained: float
    tried: int
    ignored: float  # how many demonstrations are explained with the word left out
    rivals: tuple[str, ...] = ()  # other meanings that explain as many


class _Trial(NamedTuple):
    """One hypothesis on one demonstration."""

    fit: float  # from 0 to 1: how well it explains what was shown
    fluency: float  # its parse's score, less the best
    meaning: object


@dataclass
class _Hypothesis:
    means: str
    breadth: float  # how many things it is true of: of two that explain as much, the narrower says more
    prior: float = 0.0
    explained: float = 0.0
    fluency: float = 0.0
    meanings: list[object] = field(default_factory=list)

    def add(self, trial: _Trial) -> None:
        self.explained += trial.fit
        self.fluency += trial.fluency
        self.meanings.append(trial.meaning)

    def score(self) -> float:
        return 2 * self.explained + 0.5 * self.fluency + 0.5 * self.prior - 0.3 * math.log(self.breadth)


def induce(demos: Sequence[Demo], settings: Settings | None = None) -> list[Entry]:
    """An entry for each unknown word, the commonest first."""
    settings = settings or Settings()
    unknown = {demo: _unknown(demo) for demo in sorted(demos, key=lambda demo: len(demo.text))}
    lemmas = _lemmas({word for words in unknown.values() for word in words})
    needs = {demo: {lemmas[word] for word in words} for demo, words in unknown.items()}
    counts = Counter(word for words in needs.values() for word in sorted(words))
    entries = {word: Entry(word, NOTHING, 0.0, 0, 0.0) for word, _ in counts.most_common()}
    shown: dict[str, list[Demo]] = {}  # a word is tried again only on half as many demonstrations more
    for _ in range(settings.rounds):
        for word in entries:
            learned = {
                other: entry.means for other, entry in entries.items() if entry.means and other != word
            }
            readable = [demo for demo, words in needs.items() if words - learned.keys() == {word}]
            readable = _varied(sorted(readable, key=lambda demo: len(needs[demo])))[: settings.demos]
            if len(readable) > 1.5 * len(shown.get(word, ())):
                shown[word] = readable
                entries[word] = _best_entry(word, readable, learned, lemmas, settings)
    return list(entries.values())


def _unknown(demo: Demo) -> set[str]:
    return {word for word in words_of(demo.text) if not demo.robot.language.parser.lexicon.knows(word)}


def _lemmas(words: set[str]) -> dict[str, str]:
    """The plain form of each word: "zorp" for "zorps" and "zorping", if that was seen too."""
    return {word: next((stem for stem in verb_stems(word, False) if stem in words), word) for word in words}


def _varied(demos: list[Demo]) -> list[Demo]:
    """The same words with the same actions teach little the second time, so they come last."""
    seen, ranks = Counter[object](), {}
    for demo in demos:
        ranks[demo] = seen[key := (words_of(demo.text), demo.actions)]
        seen[key] += 1
    return sorted(demos, key=ranks.__getitem__)


def _best_entry(
    word: str,
    demos: Sequence[Demo],
    learned: Mapping[str, str],
    lemmas: Mapping[str, str],
    settings: Settings,
) -> Entry:
    breadths = proposed_meanings(
        dict.fromkeys(demo.robot.language for demo in demos), plurals=word.endswith("s")
    )
    # As in a Chinese restaurant process, a meaning that has many words already is likelier to get another.
    sayings = Counter(x.means for pack in demos[0].robot.language.packs for x in pack.synonyms)
    alive = [_Hypothesis(means, breadth, math.log1p(sayings[means])) for means, breadth in breadths.items()]
    nothing, tried, explicable = _Hypothesis(NOTHING, VAGUE), 0, 0.0
    for demo in demos:
        texts = {h.means: rewritten(demo.text, {**learned, word: h.means}, lemmas) for h in (*alive, nothing)}
        trials = _trials(demo, texts, settings.margin)
        if any(trial.fit for trial in trials.values()):  # else it is beyond the grammar, or the robot
            tried, explicable = tried + 1, explicable + max(trial.fit for trial in trials.values())
            for hypothesis in (*alive, nothing):
                hypothesis.add(trials.get(hypothesis.means, _Trial(0.0, -settings.margin, None)))
            lead = max(h.score() for h in alive)
            alive = [h for h in alive if h.score() > lead - settings.behind]
    best, *rest = sorted(alive, key=_Hypothesis.score, reverse=True)
    # A word is needed if less is explained without it, or if the sentences then parse worse.
    gain = best.explained - nothing.explained
    needed = gain > _TIE or (gain > -_TIE and best.fluency - nothing.fluency > tried / 4)
    kept = needed and best.explained >= settings.share * explicable
    if (
        kept
        and word.endswith("s")
        and best.means not in proposed_meanings([demos[0].robot.language], plurals=False)
    ):
        word, best.means = _singular(word, best.means, breadths)
    entry = Entry(word, NOTHING, best.explained, tried, nothing.explained)
    return entry._replace(means=best.means, rivals=_rivals(best, rest)) if kept else entry


def _rivals(best: _Hypothesis, rest: Sequence[_Hypothesis]) -> tuple[str, ...]:
    """The meanings that explain as much: one for each other way to read the demonstrations."""
    tied = {tuple(h.meanings): h.means for h in reversed(rest) if h.explained > best.explained - _TIE}
    return tuple(means for readings, means in reversed(tied.items()) if readings != tuple(best.meanings))


def _singular(word: str, means: str, proposals: Iterable[str]) -> tuple[str, str]:
    one = next((other for other in proposals if plural(other) == means), None)
    return (singulars(word)[0], one) if one and singulars(word) else (word, means)


def rewritten(text: str, meanings: Mapping[str, str], lemmas: Mapping[str, str]) -> str:
    """The text with each of these words replaced, and the replacement inflected as the word was."""
    for token in reversed([token for sentence in sentences(text) for token in sentence]):
        if (lemma := lemmas.get(token.word, token.word)) in meanings:
            means = meanings[lemma]
            if means and lemma != token.word:
                first, space, rest = means.partition(" ")
                means = plural(means) if token.word.endswith("s") else f"{first}ing{space}{rest}"
            text = text[: token.start] + means + text[token.end :]
    return text


def readings_of(language: Language, text: str) -> list[Reading]:
    """The best reading of each sentence; none unless every word has its place."""
    found = [language.parser.parse_as(START, text[part[0].start : part[-1].end]) for part in sentences(text)]
    return [readings[0] for readings in found] if all(found) else []


def _trials(demo: Demo, texts: Mapping[str, str], margin: float) -> dict[str, _Trial]:
    """For each hypothesis that parses well."""
    parsed: dict[str, tuple[float, tuple[Term, ...]]] = {}
    for means, text in texts.items():
        found = readings_of(demo.robot.language, text)
        if found and "correct" not in constants(found[0].meaning):  # a demonstration follows no other turn
            parsed[means] = sum(x.score for x in found), tuple(x.meaning for x in found)
    top = max((score for score, _ in parsed.values()), default=0.0)
    alike = defaultdict(list)
    for means, (score, meaning) in parsed.items():
        if score >= top - margin or means == NOTHING:
            alike[meaning].append(means)
    trials: dict[str, _Trial] = {}
    for meaning, group in alike.items():
        fit = explains(demo, texts[group[0]])
        trials |= {means: _Trial(fit, parsed[means][0] - top, meaning) for means in group}
    return trials


def explains(demo: Demo, text: str) -> float:
    """From 0 to 1. The actions must do what the text asks; a needless detour counts against it."""
    robot = demo.robot
    reply, sure = robot.plan(text), 1.0
    if reply.status == "ambiguous":
        reply, sure = demo.guesser.plan(text), _PARTLY
    if reply.status != "done" or reply.trace[-1].layout.held != demo.end.layout.held:
        return 0.0
    same_end = reply.trace[-1] == demo.end
    met = reply.constraint is not None and satisfies(robot.world, robot.state, demo.actions, reply.constraint)
    shorter, longer = sorted([len(reply.actions), len(demo.actions)])
    directness = (shorter + 1) / (longer + 1)
    if same_end and met:
        return sure * directness
    return sure * (_PARTLY * directness**2) if same_end or met else 0.0
