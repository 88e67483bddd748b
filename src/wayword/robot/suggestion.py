"""What the robot does with a reader's proposals: it asks "did you mean …?", or under --guess ranks them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from wayword.grounding.beam import SEQUENCES
from wayword.grounding.frames import Frame, term
from wayword.grounding.happenings import as_event
from wayword.grounding.rules import MODIFIERS, RULE_ROLES
from wayword.logic import App, Span, Term, constants, read
from wayword.parser import NoParse, Parser, Reading, Token, sentences
from wayword.parser.parser import START
from wayword.robot.paraphrase import paraphrase, reduced
from wayword.robot.protocols import Proposal, Reader

NOTHING = read("λa.skip(a)")  # a reader's way of saying that a sentence is like no command
_YES = read("λa.yes(a)")
_LONGEST = 200  # characters in an answer
_LEAST = -4.0  # a proposal that scores below this is not worth a question

# Under --guess a proposal scores the grammar's best, plus a lead, plus _DOUBT times its own score. The lead
# grows with what skipped words and strained rules cost the grammar, but the world can still overturn it.
_HANDICAP, _SHARE_OF_STRAIN, _MOST_LEAD, _DOUBT = 0.5, 0.3, 4.0, 2.0

_FORBIDDING = {*RULE_ROLES, "except", "but", "atmost", "lessthan"} - {"whenever"}
# What a "not" can come to: "do not stop visiting it" is `forever`.
_NEGATIVE = {*_FORBIDDING, "¬", "none", "strictly", "atleast", "exactly", "forever"}


def rewordings(reader: Reader, parser: Parser, text: str, fault: Span | None = None) -> Iterator[str]:
    """The text with each sentence reworded that does not parse, or holds the `fault`; likeliest first."""
    options = [
        [text[sentence[0].start : sentence[-1].end]]
        if _parses(parser, sentence) and not (fault and sentence[0].start <= fault[0] < sentence[-1].end)
        else list(_proposals(reader, parser, sentence))
        for sentence in sentences(text)
    ]
    for rank in range(max(map(len, options)) if all(options) else 0):
        yield ". ".join(wordings[min(rank, len(wordings) - 1)] for wordings in options)


def _parses(parser: Parser, sentence: Sequence[Token]) -> bool:
    try:
        return bool(parser.parse(sentence))
    except NoParse:
        return False


def _proposals(reader: Reader, parser: Parser, sentence: Sequence[Token]) -> dict[str, Proposal]:
    """By their wording. What cannot be put into words may make no sense, and a "not" must not be lost."""
    negated = any(token.word in parser.lexicon.negations for token in sentence)
    worded: dict[str, Proposal] = {}
    for proposal in takewhile(
        lambda p: p.score > _LEAST and p.meaning != NOTHING, reader.read(sentence, parser)
    ):
        lost = negated and _NEGATIVE.isdisjoint(constants(proposal.meaning))
        if not lost and (words := paraphrase(parser, proposal.meaning)):
            worded.setdefault(words, proposal)
    return worded


def question(refusal: str, wording: str) -> str:
    """The refusal's first sentence, which names the word, and then the suggestion."""
    return f'{refusal.partition(". ")[0].removesuffix(".")}. Did you mean "{wording}"?'


def is_yes(parser: Parser, text: str) -> bool:
    return len(text) <= _LONGEST and any(r.meaning == _YES for r in parser.parse_as(START, text)[:1])


def widened(reader: Reader, parser: Parser, text: str, readings: list[list[Reading]]) -> list[list[Reading]]:
    """Each sentence's readings, and the proposals that keep the prohibitions of the best; best first."""
    wider = []
    for sentence, options in zip(sentences(text), readings, strict=True):
        best = options[0]
        lead = min(_SHARE_OF_STRAIN * max(-best.score, 0) - _HANDICAP, _MOST_LEAD)
        added = [
            replace(proposal, score=best.score + lead + _DOUBT * proposal.score)
            for proposal in _proposals(reader, parser, sentence).values()
            if reduced(proposal.meaning) != reduced(best.meaning)
            and _keeps_prohibitions(proposal.meaning, best.meaning)
        ]
        wider.append(sorted([*options, *added], key=lambda reading: -reading.score))
    return wider


def _keeps_prohibitions(proposed: Term, understood: Term) -> bool:
    """Each clause that forbids something must be there whole, unless one clause forbids it throughout."""
    theirs = list(_clauses(proposed))
    throughout = _bans(theirs[0]) if len(theirs) == 1 else set()
    return all(
        clause in theirs or (clause.has("never", "always") and _bans(clause) == throughout)
        for clause in _clauses(understood)
        if not _FORBIDDING.isdisjoint(constants(clause.term))
    )


def _clauses(meaning: Term) -> Iterator[Frame]:
    frame = Frame.of(meaning)
    if frame.kind in SEQUENCES and len(frame.roles) == 1:
        yield from (clause for event in frame.args for clause in _clauses(event))
    else:
        yield frame


def _bans(clause: Frame) -> set[Term]:
    """The roles that forbid, and those that may say for how long."""
    forbidding = (role for role in clause.roles if not _FORBIDDING.isdisjoint(constants(role)))
    return {*map(_as_avoidance, forbidding), *(role for role in clause.roles if role.head in MODIFIERS)}


def _as_avoidance(role: App) -> Term:
    """ "Never go to X" and "never go through X" as "avoid X"."""
    event = as_event(role.args[-1]) if role.head == "never" else None
    if event and event.kind == "move" and len(event.roles) == 2 and event.has("to", "via"):
        return App(role.head, (role.args[0], term("at(you, $1)", *event.each("to", "via"))))
    return role
