"""Short answers to "which one?": "the blue one", "in the kitchen", "the second", "both"."""

from __future__ import annotations

from wayword.grounding.atlas import Entity
from wayword.grounding.draft import Question, Selection
from wayword.grounding.frames import Refusal, replaced
from wayword.grounding.reference import as_term, is_plural
from wayword.grounding.scene import TRUE_ENOUGH, Scene, constant
from wayword.logic import App, Bind, Const, Term, Var, call, conjuncts
from wayword.logic.terms import AND, SOME
from wayword.robot.language import Language
from wayword.world import State


def answered(language: Language, state: State, question: Question, text: str) -> Selection | None:
    """Which of the candidates the text picks, or None if it is not an answer."""
    scene, offered = Scene(language.atlas, state), as_term(tuple((x,) for x in question.candidates))
    if len(text) > 200:
        return None
    unsettled = None
    for reading in language.parser.parse_as("choice", text):
        phrase = replaced(reading.meaning, Const("them"), offered)
        try:
            if chosen := _chosen(scene, phrase, question.candidates, offered):
                return chosen
        except Unsettled as still:  # another reading may narrow it further
            unsettled = unsettled or still
        except Refusal:
            continue
    if unsettled:
        raise unsettled
    return None


def _chosen(scene: Scene, phrase: Term, candidates: tuple[Entity, ...], offered: Term) -> Selection | None:
    one = App(Const("one"), (Var(0),))
    if isinstance(phrase, Bind):
        parts = [part for part in conjuncts(phrase.body) if part != one]
        if (
            len(parts) == 1 and isinstance(parts[0], App) and parts[0].head in ("nth", "last")
        ):  # as they were listed
            index = constant(parts[0].args[1]) - 1 if parts[0].head == "nth" else len(candidates) - 1
            return tuple((x,) for x in candidates[index : index + 1]) or None
        phrase = Bind(phrase.sign, call(AND, call("among", Var(0), offered), *parts))
    phrase = replaced(phrase, one, call("among", Var(0), offered))
    members = scene.members(phrase)
    best = max(members.values(), default=0.0)
    picked = [x for x in candidates if members.get(x, 0) >= max(best - 0.08, TRUE_ENOUGH / 2)]
    if (isinstance(phrase, Bind) and phrase.sign == SOME) or len(picked) == 1:
        return tuple((x,) for x in picked) or None
    if picked and ((isinstance(phrase, App) and phrase.head != "but") or is_plural(phrase)):
        return (tuple(picked),)
    if picked:
        raise Unsettled(tuple(picked))
    return None


class Unsettled(Exception):
    """The answer fits several of the candidates."""

    def __init__(self, candidates: tuple[Entity, ...]) -> None:
        self.candidates = candidates
