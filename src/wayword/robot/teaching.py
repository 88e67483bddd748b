"""Teaching by talking: learn the lessons that an utterance begins with, and say what was learned."""

from __future__ import annotations

import re
from collections.abc import Mapping
from dataclasses import replace
from typing import TYPE_CHECKING

from wayword import limits
from wayword.grounding.anaphora import phrases_in
from wayword.grounding.draft import Selection
from wayword.grounding.scene import Scene
from wayword.logic import Span, Term
from wayword.parser.lexicon import Words
from wayword.parser.pack import Lesson
from wayword.robot import wording
from wayword.robot.dialogue import Memory, Pending
from wayword.robot.language import Language
from wayword.robot.reply import Reply
from wayword.robot.teaching_frames import frames, statements
from wayword.robot.teaching_hearing import Heard, hear, is_small_talk
from wayword.robot.teaching_lessons import (
    PLAIN,
    WHOLE_PHRASE,
    cannot,
    check_name,
    lessons_about,
    lessons_for,
    lessons_of,
    reworded,
    spelled,
    told,
    with_lessons,
)
from wayword.robot.teaching_names import Unclear, naming, naming_of_deed

if TYPE_CHECKING:
    from wayword.robot.pipeline import Turn

Chosen = Mapping[tuple[Term, Span | None], Selection]


def taught(turn: Turn, text: str, chosen: Chosen) -> Reply | None:
    """The reply to an utterance that begins with lessons, which the turn then remembers. Else None."""
    if len(text) > limits.UTTERANCE_CHARACTERS:
        return None
    language, learned, rest = turn.language, list[str](), ""
    wary = turn.settings.guess and language.atlas.is_halls  # route directions are full of remarks
    try:
        for pieces in statements(text):
            heard = None if rest and wary else hear(language, text, pieces, wary)
            if heard and rest:
                raise cannot("a lesson must come before any command, or in a turn of its own")
            if heard:
                language, message = _learn(turn, language, text, heard, chosen)
                learned.append(message)
            elif not rest and not is_small_talk(language, pieces):
                rest = text[pieces[0].tokens[0].start :]
    except Unclear as unclear:
        turn.memory = replace(turn.memory, pending=Pending(text, unclear.question, chosen))
        scene = Scene(language.atlas, turn.state)
        return Reply("ambiguous", wording.which(scene, unclear.words, unclear.question.candidates))
    if not learned:
        return None
    turn.memory = replace(turn.memory, pending=None, lessons=tuple(lessons_of(language)))
    reply = turn.reply(rest) if rest else Reply("answered" if heard and heard.group == "ask" else "done", "")
    return replace(reply, message=" ".join([*learned, reply.message]).strip())


def _learn(turn: Turn, language: Language, text: str, heard: Heard, chosen: Chosen) -> tuple[Language, str]:
    known, about = lessons_of(language), lessons_about(language, heard.new.words)
    if heard.group == "ask":
        return language, f"{told(about)}."
    if heard.group == "forget":
        message = f'I {"have forgotten" if turn.past else "would forget"} "{spelled(heard.new.words)}".'
        return with_lessons(language, [lesson for lesson in known if lesson not in about]), message
    lessons, gist = _lessons(turn, language, text, heard, chosen)
    message = f"I {'have learned' if turn.past else 'would learn'} that {gist}."
    return with_lessons(language, [*known, *lessons]), message


def _lessons(
    turn: Turn, language: Language, text: str, heard: Heard, chosen: Chosen
) -> tuple[list[Lesson], str]:
    (group, new, old), knows = heard, language.parser.lexicon.knows
    if group == "either way" and all(map(knows, new.words)) and not all(map(knows, old.words)):
        new, old = old, new
    if group == "deed" or (group == "naming" and _names_the_deed(turn.memory, new.words, old.words)):
        check_name(language, new.words)
        deed = naming_of_deed(language.parser, turn.context(text, chosen), spelled(new.words))
        return [deed.phrase], f'"{deed.phrase.say}" means {deed.description}'
    names_a_thing = group in ("naming", "owning")
    written = text[old.tokens[0].start : old.tokens[-1].end]
    if names_a_thing and old.words in frames().lists["this spot"]:
        written = "cell {} {}".format(*turn.state.cell)
    least = 2 * PLAIN if names_a_thing else WHOLE_PHRASE  # elsewhere a bare noun is a kind of thing, not one
    if named := naming(language.parser, turn.context(written, chosen), spelled(new.words), least):
        check_name(language, new.words)
        return [named.phrase], f'"{named.phrase.say}" means {named.description}'
    lessons = [reworded(lesson, old.words, written) for lesson in lessons_for(language, new.words, old.words)]
    return lessons, told(lessons)


def _names_the_deed(memory: Memory, new: Words, old: Words) -> bool:
    """ "That" is what was just done, if that involved no thing or if its name is like "tidying"."""
    if old != ("that",) or not memory.last:
        return False
    first = new[1] if new[0] == "the" and len(new) > 1 else new[0]
    spoke_of_things = memory.said or any(any(phrases_in(clause)) for clause in memory.last.clauses)
    return not spoke_of_things or bool(re.search("[aeiouy].*ing$", first))
