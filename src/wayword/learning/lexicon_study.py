"""Hide words of the SAIL corpus from the robot, and see how many the demonstrations give back."""

from __future__ import annotations

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from functools import cache, partial, reduce
from itertools import pairwise, product
from pathlib import Path
from typing import NamedTuple

from wayword.errors import WaywordError
from wayword.evaluation.corpora import Route, sail_sentences
from wayword.grounding.routes import QUARTERS
from wayword.learning.lexicon import NOTHING, Entry, induce, readings_of, rewritten
from wayword.learning.lexicon_demos import Demo
from wayword.logic import App, Bind, Term, call
from wayword.logic.terms import AND
from wayword.parser.inflection import plural
from wayword.parser.lexicon import ADJECTIVE, NOUN
from wayword.parser.tokens import words_of
from wayword.world import AHEAD, Action, IllegalAction, load_world
from wayword.world.rules import FORWARD

_FREQUENT = 15  # sentences that a word must be in, to be drawn
_AGREEMENT = 0.8


class Result(NamedTuple):
    word: str
    entry: Entry
    agreement: float  # the share of its sentences that mean the same with what was learned

    @property
    def recovered(self) -> bool:
        return self.agreement >= _AGREEMENT


def study(data: Path, count: int, seed: int) -> list[Result]:
    """Each hidden word is respelled as nonsense, so that neither lexicon nor spelling gives it away."""
    demos = sail_demos(data)
    pool = _content_words(demos)
    if count > len(pool):
        raise WaywordError(f"the corpus has only {len(pool)} content words in {_FREQUENT} sentences or more")
    hidden = sorted(random.Random(seed).sample(pool, count))
    nonsense = (f"zq{''.join(letters)}k" for letters in product("bdfgjlmnpv", repeat=3))
    masks = dict(zip(hidden, nonsense, strict=False))
    forms = {form: word for word in hidden for form in _inflections(word)}
    lexicon = demos[0].robot.language.parser.lexicon
    shown = [
        replace(demo, text=rewritten(demo.text, masks, forms))
        for demo in demos
        if all(map(lexicon.knows, words_of(demo.text)))
    ]
    unseen = {mask: Entry(mask, NOTHING, 0.0, 0, 0.0) for mask in masks.values()}
    entries = unseen | {entry.word: entry for entry in induce(shown)}
    return [
        Result(word, entries[mask], _agreement(word, entries[mask].means, demos))
        for word, mask in masks.items()
    ]


def _inflections(word: str) -> list[str]:
    return [plural(word), f"{word}ing", f"{word.removesuffix('e')}ing", f"{word}{word[-1]}ing"]


def sail_demos(data: Path) -> list[Demo]:
    """The tune split's sentences, each with its followers' path as actions."""
    worlds, demos = cache(load_world), []
    for route in sail_sentences(data):
        try:
            demos.append(Demo.of(route.text, _actions(route), worlds(route.map), route.start))
        except (IllegalAction, ValueError):  # a path that jumps
            continue
    return demos


def _actions(route: Route) -> list[Action]:
    heading, actions = route.path[0].heading or 0, list[Action]()

    def face(wanted: int) -> int:
        actions.extend(QUARTERS[(wanted - heading) % 4])
        return wanted

    for (here, _), (there, _) in pairwise(route.path):
        if here != there:
            heading = face(AHEAD.index((there[0] - here[0], there[1] - here[1])))
            actions.append(FORWARD)
    face(heading if route.goal.heading is None else route.goal.heading)
    return actions


def _content_words(demos: Sequence[Demo]) -> list[str]:
    """Nouns, adjectives, verbs and directions, in their plain forms."""
    lexicon = demos[0].robot.language.parser.lexicon
    counts = Counter(word for demo in demos for word in set(words_of(demo.text)))
    light = {"one", "do", "have", "has", "get", "make", "let", "is"}  # more grammar than content

    def is_content(word: str) -> bool:
        is_named = any(x.symbol in (NOUN, ADJECTIVE, "SIDE") for x in lexicon.entries((word,)))
        return word.isalpha() and (is_named or lexicon.is_verb(word))

    return sorted(
        word for word, n in counts.items() if n >= _FREQUENT and word not in light and is_content(word)
    )


def _plain(term: Term) -> Term:
    """Without repeated conjuncts: "red brick" is one entry, where its two words say `brick` twice."""
    if isinstance(term, App):
        args = [_plain(arg) for arg in term.args]
        return call(term.head, *args) if term.head != AND else reduce(partial(call, AND), dict.fromkeys(args))
    return Bind(term.sign, _plain(term.body)) if isinstance(term, Bind) else term


def _agreement(word: str, means: str, demos: Sequence[Demo]) -> float:
    same = []
    for demo in demos:
        language = demo.robot.language
        if means and word in words_of(demo.text) and (before := readings_of(language, demo.text)):
            after = readings_of(language, rewritten(demo.text, {word: means}, {}))
            same.append([_plain(x.meaning) for x in before] == [_plain(x.meaning) for x in after])
    return sum(same) / len(same) if same else 0.0
