"""Find a right term for a corpus sentence, which comes with only a route or a formula."""

from __future__ import annotations

from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import product

from wayword.evaluation.commands import Case
from wayword.evaluation.corpora import Command, Route
from wayword.grounding.draft import Context
from wayword.grounding.frames import Refusal
from wayword.learning.parsing.idioms import plain_rounds
from wayword.learning.parsing.slots import Slotted
from wayword.logic import Term, read
from wayword.parser import Reading, sentences
from wayword.parser.lexicon import NOUN, NUMBER
from wayword.planner import GaveUp
from wayword.robot.language import choose
from wayword.robot.paraphrase import paraphrase

_NUMBER_WORDS = {"one": "1", "once": "1", "single": "1", "twice": "2", "thrice": "3"}  # these get no slot


def labelled(cases: Sequence[Case]) -> Iterator[tuple[Case, Term]]:
    """The cases that get one: a plain round's, the simplest with the same formula, or their own reading."""
    rounds, by_formula = _Rounds(), defaultdict[str, list[Term]](list)
    others = []
    for case in cases:
        plain = rounds.matching(case)
        meaning = plain or _meaning_if_right(case, case.text, guess=True) or _runner_up(case)
        if meaning and isinstance(case.gold, Command) and paraphrase(case.parser, meaning):
            by_formula[case.gold.ltl].append(meaning)
        if plain:
            yield case, plain
        else:
            others.append((case, meaning))
    for case, own in others:
        alike = by_formula[case.gold.ltl] if isinstance(case.gold, Command) else []
        if meaning := _borrowed(case, alike) or own:
            yield case, meaning


class _Rounds:
    """The grammar has many terms for one temporal pattern. A network learns best if it is shown just one."""

    def __init__(self) -> None:
        self._tried: dict[tuple[str, str], Term | None] = {}

    def matching(self, case: Case) -> Term | None:
        if not (isinstance(case.gold, Command) and case.gold.pattern and (slotted := _slotted(case))):
            return None
        rooms = [f"the {slot.words}" for slot in slotted.slots if slot.category == NOUN]
        numbers = [str(slot.meanings[0]) for slot in slotted.slots if slot.category == NUMBER]
        numbers += [_NUMBER_WORDS[token.word] for token in slotted.tokens if token.word in _NUMBER_WORDS]
        for order, number in product([rooms, rooms[::-1]] if rooms else [], numbers or ["1"]):
            for text in plain_rounds(order, number):
                key = case.gold.ltl, text
                if key not in self._tried:
                    self._tried[key] = _meaning_if_right(case, text, guess=False)
                if self._tried[key]:
                    return self._tried[key]
        return None


def _meaning_if_right(case: Case, text: str, guess: bool) -> Term | None:
    reply = case.robot(guess).plan(text)
    return read(reply.meaning) if reply.meaning and case.is_right(reply) else None


def _runner_up(case: Case) -> Term | None:
    """The best of the grammar's other readings that follows a route to its end."""
    if not isinstance(case.gold, Route):
        return None
    robot = case.robot()
    language = robot.language
    context = Context(language.atlas, case.text, robot.state, language.weights.__getitem__, True)
    try:
        first, *others = language.read(case.text, guess=True)
    except Refusal:
        return None
    for reading in () if others else first:
        try:
            draft = choose(context, [[Reading(reading.meaning, 0.0)]])[0]
        except GaveUp:
            continue
        if not draft.refusal and not draft.notes and case.gold.reached(*draft.state[:2]):
            return reading.meaning
    return None


def _borrowed(case: Case, meanings: Sequence[Term]) -> Term | None:
    """Of those that the sentence has the names for, the shortest that uses the most of them."""
    slotted = _slotted(case)
    written = {meaning: tokens for meaning in meanings if slotted and (tokens := slotted.write(meaning))}

    def rank(meaning: Term) -> tuple[int, int]:
        return -len({token for token in written[meaning] if token[0] == "$"}), len(written[meaning])

    return min(written, key=rank, default=None)


def _slotted(case: Case) -> Slotted | None:
    tokens = [token for sentence in sentences(case.text) for token in sentence]
    return Slotted.of(tokens, case.parser.lexicon)
