"""Which commands can be read only once everything has been seen, such as "every mug" or "if there is…"."""

from __future__ import annotations

from wayword.grounding.draft import Draft
from wayword.grounding.frames import Refusal, subterms
from wayword.grounding.rules import RULE_ROLES
from wayword.grounding.scene import TRUE_ENOUGH, Scene
from wayword.logic import App, Bind, Term, constants
from wayword.logic.terms import EXISTS, FORALL, NOT, SOME, THE

_UNIVERSAL = ("every", "plural", "farthest", FORALL)
_NEGATIVE = (NOT, "none", *_UNIVERSAL)


def needs_survey(scene: Scene, draft: Draft) -> bool:
    return any(_is_open(scene, meaning) for meaning in draft.meanings)


def _is_open(scene: Scene, term: Term) -> bool:
    """Whether something not yet seen could change what a term asks for. A rule adapts as it goes."""
    if isinstance(term, Bind):
        return term.sign in _UNIVERSAL or _is_open(scene, term.body)
    if not isinstance(term, App) or term.head in RULE_ROLES:
        return False
    if term.head == "if":
        return _is_undecided(scene, term.args[1]) or any(_is_open(scene, part) for part in term.args[2:])
    return term.head in _UNIVERSAL or any(_is_open(scene, part) for part in term.args)


def _is_undecided(scene: Scene, condition: Term) -> bool:
    phrases = [part for part in subterms(condition) if isinstance(part, Bind) and scene.is_closed(part)]
    words = constants(condition)
    about_the_unseen = any(word in (SOME, EXISTS, *_NEGATIVE[1:]) for word in words) or any(
        phrase.sign == THE and not scene.members(phrase) for phrase in phrases
    )
    if not about_the_unseen or any(word in _NEGATIVE for word in words):
        return about_the_unseen
    try:
        return scene.truth(condition) < TRUE_ENOUGH
    except Refusal:  # it has an "it", which only the interpreter can resolve
        return True
