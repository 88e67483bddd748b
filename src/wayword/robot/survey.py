"""Which commands can be read only once everything has been seen, such as "every mug" or "if there is…"."""

from __future__ import annotations

from wayword.grounding.draft import Draft
from wayword.grounding.frames import Refusal, subterms
from wayword.grounding.rules import RULE_ROLES
from wayword.grounding.scene import TRUE_ENOUGH, Scene
from wayword.logic import App, Bind, Term, constants
from wayword.logic.terms import EXISTS, FORALL, NOT, SOME, THE

_UNIVERSAL = ("every", "plural", "farthest", FORALL)
_QUANTIFIERS = (SOME, EXISTS, "none", "several", *_UNIVERSAL)
_NEGATIVE = (NOT, "none", *_UNIVERSAL)


def needs_survey(scene: Scene, draft: Draft) -> bool:
    return any(_is_open(scene, meaning) for meaning in draft.meanings)


def has_options(draft: Draft) -> bool:
    """Whether the command might be done without one of the things that it names."""
    return any(word in ("or", "either") for meaning in draft.meanings for word in constants(meaning))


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
    """Seeing more can make "there is a mug" true, but never false again."""
    words = set(constants(condition))
    phrases = [part for part in subterms(condition) if isinstance(part, Bind) and scene.is_closed(part)]
    try:
        if words.isdisjoint(_QUANTIFIERS) and all(scene.members(x) for x in phrases if x.sign == THE):
            return False
        return not words.isdisjoint(_NEGATIVE) or scene.truth(condition) < TRUE_ENOUGH
    except Refusal:  # it has an "it" or a "there", which only the interpreter can resolve
        return not words.isdisjoint(_QUANTIFIERS)
