"""What --guess makes of a place that is described wrongly, or is not here at all."""

from __future__ import annotations

from wayword.grounding.anaphora import phrases_in
from wayword.grounding.draft import Work
from wayword.grounding.frames import Frame, replaced, term
from wayword.grounding.reference import as_term
from wayword.logic import App, Term, constants
from wayword.logic.terms import NOT

_VAGUE = ("room", "big", "small", "rectangular")


def loosely(work: Work, frame: Frame) -> Frame:
    """One missing place costs a clause neither its goal nor its other prohibitions."""
    if not work.context.guess or not work.atlas.rooms or frame.kind not in ("move", "rule", "put"):
        return frame
    said = frame.term
    for role in frame.roles[1:]:
        for phrase in phrases_in(role):
            forbidden = role.head == "never"
            if (mended := _mended(work, phrase, forbidden)) is not None:
                said = said if mended == phrase else replaced(said, phrase, mended)
            elif role.head == "via" and frame.has("to", "toward"):
                work.note(f"I skipped {work.context.quote(role)!r}")
                return loosely(work, Frame(tuple(other for other in frame.roles if other != role)))
    return Frame.of(said)


def _mended(work: Work, phrase: Term, forbidden: bool) -> Term | None:
    if isinstance(phrase, App) and phrase.head in ("and", "or"):
        parts = [_mended(work, part, forbidden) for part in phrase.args]
        known = [part for part in parts if part is not None]
        if len(known) == 1 and (forbidden or phrase.head == "or"):
            work.note(f"I skipped {work.context.quote(phrase.args[parts.index(None)])!r}")
            return known[0]
        return App(phrase.head, tuple(known)) if len(known) == 2 else None
    if isinstance(phrase, App) and phrase.head == "but":
        kept = _mended(work, phrase.args[0], forbidden)
        return App(phrase.head, (term("every(room)") if kept is None else kept, phrase.args[1]))
    scene = work.scene_for(phrase)
    if not scene.is_closed(phrase) or scene.members(phrase):
        return phrase
    words = set(constants(phrase)).difference(_VAGUE)
    rooms = [room for room in work.atlas.rooms.values() if words & room.words.keys()]
    if len(rooms) != 1 or NOT in words:
        return None
    work.note(f"I took {work.context.quote(phrase)!r} to mean the {rooms[0].room.name}")
    return as_term(((rooms[0],),))
