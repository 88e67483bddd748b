"""Questions about the world, answered from the same terms that commands use."""

from __future__ import annotations

from wayword.grounding.anaphora import phrases_in, subjects_in
from wayword.grounding.atlas import YOU, Entity
from wayword.grounding.draft import Work
from wayword.grounding.frames import Frame, Refusal, replaced
from wayword.grounding.reference import as_term, everyone, is_plural, refer
from wayword.grounding.scene import TRUE_ENOUGH
from wayword.grounding.speaker import describe, listed, whereabouts
from wayword.logic import Bind, Term, constants
from wayword.logic.terms import THE
from wayword.world import HEADINGS

QUESTIONS = ("ask", "which", "count", "where_is", "colour", "heading", "whether")


def definite(work: Work, condition: Term) -> Term:
    """Settle each "the …" first: "is the door open?" is not "is some door open?"."""
    if work.atlas.is_halls:
        return condition
    subjects = subjects_in(condition)
    for phrase in list(phrases_in(condition))[::-1]:
        if not work.scene.is_closed(phrase):
            continue
        # "The doors are open" speaks of all, but a mug that is "on the tables" is on one of them.
        is_some = is_plural(phrase) and phrase not in subjects
        is_shape = not {"wall", "corner"}.isdisjoint(constants(phrase))
        if isinstance(phrase, Bind) and phrase.sign == THE and not is_some and not is_shape:
            condition = replaced(condition, phrase, as_term(refer(work, phrase)))
        work.mention(phrase)
    return condition


def answer(work: Work, frame: Frame) -> None:
    frame.allow(())
    work.draft = work.draft._replace(asked=frame.term)
    if frame.kind == "heading":
        way = HEADINGS[work.scene.state.heading]
        work.answer(f"I am facing {way}.", [way])
    elif frame.kind == "where_is":
        _where(work, frame.args[0])
    elif frame.kind == "colour":
        things = everyone(refer(work, frame.args[0]))
        colours = [
            color
            for x in things
            if x.sort in ("thing", "room") and (color := (x.thing if x.sort == "thing" else x.room).color)
        ]
        subject = "It is" if len(things) == 1 else "They are"
        work.answer(f"{subject} {listed(colours)}." if colours else "I do not know its colour.", colours)
        work.mention(frame.args[0])
    elif frame.kind == "ask":
        true = work.scene.truth(definite(work, frame.args[0])) >= TRUE_ENOUGH
        work.answer("Yes." if true else "No.", true)
        work.draft = work.draft._replace(declined=not true)
    elif frame.kind == "whether":
        subject = everyone(refer(work, frame.args[0]))[0]
        words = [
            work.context.quote(word)
            for word in frame.args[1:]
            if work.scene.degree(word, subject) >= TRUE_ENOUGH
        ]
        work.answer(f"It is {listed(words) or 'neither'}.", words)
        work.mention(frame.args[0])
    else:
        _which(work, frame)


def _which(work: Work, frame: Frame) -> None:
    description = definite(work, frame.args[0])
    degrees = work.scene.extension(description)
    found = [x for x, degree in degrees.items() if degree >= max(TRUE_ENOUGH, max(degrees.values()) - 0.25)]
    if frame.kind == "count":
        work.answer(f"There {'is' if len(found) == 1 else 'are'} {len(found)}.", len(found))
    else:
        text = listed(describe(work.scene, x) for x in found[:50]) if found else "nothing"
        work.answer(f"{text[0].upper()}{text[1:]}.", [x.label for x in found])
    if found:
        work.mention(as_term((tuple(found),)))


def _where(work: Work, phrase: Term) -> None:
    scene, places, sentences = work.scene, list[Entity](), list[str]()
    for x in everyone(refer(work, phrase)):
        if x is YOU:
            room = scene.world.grid.room_at(scene.state.cell)
            around = [("in", work.atlas.rooms[room])] if room else []
        elif x.sort == "thing":
            around = list(whereabouts(scene, x))
        else:
            sentences.append(
                "{} is around cell {} {}".format(
                    describe(scene, x), *scene.cells(x)[len(scene.cells(x)) // 2]
                )
            )
            places.append(x)
            continue
        held = x.sort == "thing" and scene.state.layout.held == x.thing.id
        words = ["in my gripper"] * held + [f"{link} {describe(scene, place)}" for link, place in around]
        where = " and ".join(words) if x.sort == "thing" and x.thing.is_door else ", ".join(words)
        subject = "I am" if x is YOU else "you are" if phrase == "me" else f"{describe(scene, x)} is"
        sentences.append(f"{subject} {where or 'at cell {} {}'.format(*scene.cells(x)[0])}")
        places += [place for _, place in around]
    if not sentences:
        raise Refusal("not_understood", "I cannot say where that is.", "unplaced")
    text = "; ".join(sentences[:6])
    work.answer(f"{text[0].upper()}{text[1:]}.", list(dict.fromkeys(place.label for place in places)))
    for place in places[:2][::-1]:
        work.mention(place)
    work.mention(phrase)
