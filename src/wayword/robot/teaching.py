"""Teaching by talking: tell a lesson from a command or a remark, learn it, and say what was learned."""

from __future__ import annotations

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING, NamedTuple

from wayword import limits
from wayword.grounding.anaphora import resolve
from wayword.grounding.draft import Draft, Question, Selection, Work
from wayword.grounding.frames import Frame, Refusal, term
from wayword.grounding.reference import everyone, refer
from wayword.grounding.scene import Scene
from wayword.grounding.speaker import describe
from wayword.logic import Span, Term, constants
from wayword.parser import Phrase
from wayword.parser.lexicon import COURTESY, Words
from wayword.parser.pack import Lesson
from wayword.parser.tokens import words_of
from wayword.robot import wording
from wayword.robot.dialogue import Pending
from wayword.robot.language import Language
from wayword.robot.reply import Reply
from wayword.robot.teaching_frames import Match, Piece, Side, frames, statements
from wayword.robot.teaching_lessons import (
    cannot,
    check_name,
    lessons_for,
    lessons_of,
    reworded,
    score_as,
    told,
    with_lessons,
    wording_of,
)

if TYPE_CHECKING:
    from wayword.robot.pipeline import Turn

Chosen = Mapping[tuple[Term, Span | None], Selection]

_LONGEST_NAME = 4
_CLEAR = -1.2  # the least score of a noun phrase, or of a sentence, that is plainly one


class Heard(NamedTuple):
    group: str
    new: Side
    old: Side


class Unclear(Exception):
    """What is being named fits several things."""

    def __init__(self, question: Question, said: str) -> None:
        self.question, self.said = question, said


def taught(turn: Turn, text: str, chosen: Chosen) -> Reply | None:
    """The reply to an utterance that begins with lessons; the turn then remembers them. Else None."""
    if len(text) > limits.UTTERANCE_CHARACTERS:
        return None
    before, said, rest = turn.language, list[str](), ""
    try:
        for pieces in statements(text):
            if heard := _heard(turn, text, pieces):
                if rest and not turn.settings.guess:
                    raise cannot("a lesson must come before any command, or in a turn of its own")
                said += [] if rest else [_learn(turn, text, heard, chosen)]
            elif not rest and not _is_greeting(turn.language, pieces):
                rest = text[pieces[0].tokens[0].start :]
    except Unclear as unclear:
        turn.language = before
        turn.memory = replace(turn.memory, pending=Pending(text, unclear.question, chosen))
        scene = Scene(before.atlas, turn.state)
        return Reply("ambiguous", wording.which(scene, unclear.said, unclear.question.candidates))
    except Refusal:
        turn.language = before
        raise
    if not said:
        return None
    turn.memory = replace(turn.memory, pending=None, lessons=tuple(lessons_of(turn.language)))
    reply = turn.reply(rest) if rest else Reply("answered" if turn.language is before else "done", "")
    return replace(reply, message=" ".join([*said, reply.message]).strip())


def _is_greeting(language: Language, pieces: Sequence[Piece]) -> bool:
    side = Side(tuple(pieces))
    return any(
        x.symbol == COURTESY for x in language.parser.lexicon.entries(side.words)
    ) or frames().is_only_edges(pieces)


def _heard(turn: Turn, text: str, pieces: Sequence[Piece]) -> Heard | None:
    if len(Side(tuple(pieces)).tokens) > limits.SENTENCE_WORDS:
        return None
    words, knows = Side(tuple(pieces)).words, turn.language.parser.lexicon.knows
    if not any(piece.quoted for piece in pieces) and all(
        knows(w) and (w,) not in frames().lists["cues"] for w in words
    ):
        return None
    asks = bool(re.match(r"\W*\?", text[pieces[-1].tokens[-1].end :]))
    for match in frames().matches(pieces):
        new, old = _best_split(turn.language, match)
        if new.pieces and _is_lesson(turn, match, new, old, asks):
            return Heard(match.group, new, old)
    return None


def _best_split(language: Language, match: Match) -> tuple[Side, Side]:
    """Where no word parts the two sides, quotes or a comma do; or the grammar, by where a phrase can end."""
    parser, splits = language.parser, match.splits
    if match.group == "naming":
        short = [(new, old) for new, old in splits if new.quoted or len(new.words) <= _LONGEST_NAME]
        marked = [(new, old) for new, old in short if new.pieces[0].quoted]
        scored = [
            (
                0.0 if old.words in frames().lists["this spot"] else score_as(parser, "np", old.words),
                (new, old),
            )
            for new, old in marked or short
        ]
        best = max((score for score, _ in scored), default=_CLEAR)
        splits = [split for score, split in reversed(scored) if score > max(best - 0.5, 2 * _CLEAR)]
        splits = splits or marked
    elif len(splits) > 1:
        splits = [(new, old) for new, old in splits if new.pieces[-1].quoted or old.tokens[0].paused] or [
            (new, old) for new, old in splits if score_as(parser, "action", old.words) > _CLEAR
        ]
    return splits[0] if splits else (Side(()), Side(()))


def _is_lesson(turn: Turn, match: Match, new: Side, old: Side, asks: bool) -> bool:
    language, begins = turn.language, frames().begins
    parser = language.parser
    novel = not all(map(parser.lexicon.knows, new.words)) or bool(_about(language, new.words))
    if match.group in ("forget", "ask"):
        return bool(_about(language, new.words))
    if new.quoted:
        return not asks or match.group == "naming"
    if match.group == "quoted" or (asks and match.group != "naming"):
        return False
    if match.group == "naming":
        taken = not novel and new.words[0] == "the" and score_as(parser, "np", new.words) > _CLEAR
        return not (
            taken or turn.settings.guess or begins(new.words, "not names") or new.words[0].isdecimal()
        )
    if match.group in ("firm", "either way"):
        # "By the sofa, I mean next to the sofa" is a correction.
        return (
            novel
            or match.group != "firm"
            or max(score_as(parser, kind, new.words) for kind in ("np", "place")) < _CLEAR
        )
    if (
        begins(new.words, "not new")
        or new.words[-1] in ("that", "which", "this", "it") * (not novel)
        or begins(old.words, "not old")
    ):
        return False
    if any(token.paused for token in new.tokens[1:]) or (turn.settings.guess and not match.firm):
        return False
    if match.group == "kind":
        strange = len(old.words) == 1 and not parser.lexicon.knows(old.words[0])
        return novel and len(new.words) <= 2 and (strange or score_as(parser, "head", old.words) > -1.7)
    if new.words[0] == "the" and not match.firm:  # "the spill means you should avoid the rug"
        return novel and score_as(parser, "np", old.words) > _CLEAR
    return (
        novel
        or match.firm
        or begins(new.words[-1:], "placeholders")
        or score_as(parser, "sentence", new.words) < _CLEAR
    )


def _about(language: Language, words: Words) -> list[Lesson]:
    """The lessons that taught these words."""
    return [
        lesson
        for lesson in lessons_of(language)
        if words
        in (
            tuple(filter(None, wording_of(lesson))),
            wording_of(lesson)[: len(words)]
            if len(words) == 1 and words[0] not in ("the", "my", "a")
            else (),
        )
    ]


def _learn(turn: Turn, text: str, heard: Heard, chosen: Chosen) -> str:
    language, (group, new, old) = turn.language, heard
    known, parser = lessons_of(language), language.parser
    if group == "ask":
        return f"{told(_about(language, new.words))}."
    if group == "forget":
        turn.language = with_lessons(language, [x for x in known if x not in _about(language, new.words)])
        return f'I {"have forgotten" if turn.past else "would forget"} "{" ".join(new.words)}".'
    if (
        group == "either way"
        and all(map(parser.lexicon.knows, new.words))
        and not all(map(parser.lexicon.knows, old.words))
    ):
        new, old = old, new
    written = text[old.tokens[0].start : old.tokens[-1].end]
    if group == "naming" and old.words in frames().lists["this spot"]:
        written = "cell {} {}".format(*turn.state.cell)
    if named := _named(turn, group, new.words, old, written, chosen):
        lessons, said = [named[0]], f'"{named[0].say}" means {named[1]}'
    else:
        lessons = [reworded(x, old.words, written) for x in lessons_for(language, new.words, old.words)]
        said = told(lessons)
    turn.language = with_lessons(language, [*known, *lessons])
    return f"I {'have learned' if turn.past else 'would learn'} that {said}."


def _named(
    turn: Turn, group: str, new: Words, old: Side, written: str, chosen: Chosen
) -> tuple[Lesson, str] | None:
    """A name for one particular thing stays with it when it is moved, and when "it" is something else."""
    language = turn.language
    readings = language.parser.parse_as("simple", written)
    if (
        not readings
        or (readings[0].score < -0.9 and group != "naming")
        or readings[0].corrections()
        or old.words[0] in ("a", "an")
    ):
        return None
    work = Work(turn.context(written, chosen), Draft(turn.state))
    phrase = Frame.of(resolve(work, term("λa.where_is(a, $1)", readings[0].meaning))).args[0]
    selection = refer(work, phrase)
    if work.draft.question:
        raise Unclear(work.draft.question, written)
    if len(referents := everyone(selection)) != 1 or {"every", "ε"} & {*constants(readings[0].meaning)}:
        return None
    check_name(language, new)
    scene, entity = work.scene, referents[0]
    own = entity.room.name if entity.sort == "room" else entity.thing.id if entity.sort == "thing" else ""
    for words in (describe(scene, entity), f"the {' '.join(words_of(own))}"):
        for reading in language.parser.parse_as("simple", words)[:1]:
            if not scene.depends(reading.meaning) and [*scene.members(reading.meaning)] == [entity]:
                return Phrase(" ".join(new), words), describe(scene, entity)
    name = language.atlas.names.get(" ".join(re.split(r"[\W_]+", own.lower())).strip())
    if name and [*scene.extension(term(f'"{name}"'))] == [entity]:
        return Phrase(" ".join(new), None, f'ιx."{name}"(x)'), describe(scene, entity)
    if entity.sort == "spot":
        return Phrase(" ".join(new), None, "ιx.cell(x, {}, {})".format(*entity.cells[0])), describe(
            scene, entity
        )
    raise cannot(f"I have no lasting way to tell {describe(scene, entity)} from the others")
