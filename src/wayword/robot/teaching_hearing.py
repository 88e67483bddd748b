"""Tell a lesson from a command or a remark that happens to fit a lesson's frame."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from typing import NamedTuple

from wayword import limits
from wayword.parser import Parser
from wayword.parser.lexicon import COURTESY, Words
from wayword.parser.pack import LONGEST_WORDING
from wayword.robot.language import Language
from wayword.robot.teaching_frames import Match, Piece, Side, frames
from wayword.robot.teaching_lessons import PLAIN, lessons_about, score_as, spelled

_LONGEST_NAME, _LONGEST_KIND = 4, 2  # in words, without quotes


class Heard(NamedTuple):
    group: str  # of frames, as in teaching.yaml
    new: Side
    old: Side


def hear(language: Language, text: str, pieces: Sequence[Piece], wary: bool) -> Heard | None:
    """The lesson that one sentence of the text gives. When `wary`, it must be beyond doubt."""
    whole, knows = Side(tuple(pieces)), language.parser.lexicon.knows
    cued = whole.quoted or not all(map(knows, whole.words)) or frames().holds(whole.words, "cues")
    owned = frames().holds(whole.words, "owners")
    if not (cued or owned) or len(whole.words) > limits.SENTENCE_WORDS:
        return None
    asks = re.match(r"\W*\?", text[whole.tokens[-1].end :])
    for match in frames().matches(pieces, frames().patterns if cued else ["owning"]):
        if asks and match.group not in ("naming", "deed", "ask", "forget"):  # "can we call…?" asks nothing
            continue
        for new, old in _likely_splits(language.parser, match)[:1]:
            sure = match.firm or new.quoted or match.group in ("firm", "either way")
            if (sure or not wary) and _is_lesson(language, match, new, old):
                return Heard(match.group, new, old)
    return None


def is_small_talk(language: Language, pieces: Sequence[Piece]) -> bool:
    """Such as "Hello!" or "Let me teach you a word."."""
    entries = language.parser.lexicon.entries(Side(tuple(pieces)).words)
    return any(entry.symbol == COURTESY for entry in entries) or frames().is_only_edges(pieces)


def _likely_splits(parser: Parser, match: Match) -> list[tuple[Side, Side]]:
    """Where no word parts the two sides, quotes or a comma do; or the grammar, by where a phrase can end."""
    if match.group == "naming":
        return _likely_namings(parser, match.splits)
    if len(match.splits) == 1:
        return match.splits
    short = match.splits[:LONGEST_WORDING]
    marked = [(new, old) for new, old in short if new.pieces[-1].quoted or old.tokens[0].paused]
    splits = [(new, _without_lead_in(parser, old)) for new, old in marked or short]
    return splits if marked else [x for x in splits if score_as(parser, "action", x[1].words) > PLAIN]


def _without_lead_in(parser: Parser, old: Side) -> Side:
    """ "You turn left" is the order "turn left", but "you are in the kitchen" needs its "you"."""
    rest = frames().without(old, "lead-ins")
    if rest == old or score_as(parser, "sentence", rest.words) > -math.inf:
        return rest
    return old if parser.parse_as("statement", spelled(old.words)) else rest


def _likely_namings(parser: Parser, splits: list[tuple[Side, Side]]) -> list[tuple[Side, Side]]:
    """Those whose old side is a noun phrase, the longest first."""
    quoted = [(new, old) for new, old in splits if new.pieces[0].quoted]
    splits = quoted or [(new, old) for new, old in splits if len(new.words) <= _LONGEST_NAME]
    scores = [_score_as_thing(parser, old.words) for _, old in splits]
    least = PLAIN if max(scores, default=0.0) > PLAIN else 2 * PLAIN
    return [split for split, score in zip(splits, scores, strict=True) if score > least][::-1] or quoted


def _score_as_thing(parser: Parser, words: Words) -> float:
    return 0.0 if words in frames().lists["this spot"] else score_as(parser, "np", words)


def _is_lesson(language: Language, match: Match, new: Side, old: Side) -> bool:
    parser, taught = language.parser, bool(lessons_about(language, new.words))
    novel = taught or not all(map(parser.lexicon.knows, new.words))
    if any(piece.quoted and piece.tokens[0].paused for piece in new.pieces[1:]):  # a command comes first
        return False
    match match.group:
        case "forget" | "ask":
            return taught
        case "quoted":
            return new.quoted and novel
        case "owning":
            is_name = frames().begins(new.words, "owners") and 1 < len(new.words) <= _LONGEST_NAME
            return match.firm and is_name and _score_as_thing(parser, old.words) > PLAIN
        case _ if new.quoted or match.group in ("firm", "either way"):
            return True
        case "by":  # "by the sofa, I mean next to the sofa" is a correction
            return novel or score_as(parser, "np", new.words) < PLAIN
        case "naming":
            taken = not novel and new.words[0] == "the" and score_as(parser, "np", new.words) > PLAIN
            return not (taken or frames().begins(new.words, "not names") or new.words[0].isdecimal())
        case "deed":
            return len(new.words) <= _LONGEST_NAME and (
                novel or score_as(parser, "sentence", new.words) < PLAIN
            )
        case "kind":
            strange = len(old.words) == 1 and not parser.lexicon.knows(old.words[0])
            is_kind = strange or score_as(parser, "head", old.words) > PLAIN - 0.5
            return novel and len(new.words) <= _LONGEST_KIND and is_kind and not _is_remark(new, old)
    if _is_remark(new, old):
        return False
    if match.firm or frames().begins(new.words[-1:], "placeholders"):
        return True
    if new.words[0] == "the":  # "the spill means you should avoid the rug"
        return novel and score_as(parser, "np", old.words) > PLAIN
    return novel or score_as(parser, "sentence", new.words) < PLAIN


def _is_remark(new: Side, old: Side) -> bool:
    begins = frames().begins
    is_clause = any(token.paused for token in new.tokens[1:]) or new.words[-1] in ("that", "which")
    return is_clause or begins(new.words, "not new") or begins(old.words, "not old")
