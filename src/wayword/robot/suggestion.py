"""What the robot does with a reader's proposals: it asks "did you mean …?", or under --guess ranks them."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import takewhile

from wayword.grounding.frames import subterms
from wayword.logic import App, Term, constants, read
from wayword.parser import NoParse, Parser, Reading, Token, sentences
from wayword.parser.parser import START
from wayword.robot.paraphrase import paraphrase, reduced
from wayword.robot.protocols import Proposal, Reader

NOTHING = read("λa.skip(a)")  # a reader's way of saying that a sentence is like no command
LEAST = -4.0  # the log-probability below which a proposal is not worth a question
HEAD_START, DOUBT = 0.0, 1.0  # a proposal scores the grammar's best guess + HEAD_START + DOUBT × log P
_YES = read("λa.yes(a)")
_NEGATIVE = {"never", "¬", "but", "except", "none", "strictly", "atmost", "lessthan"}
_LONGEST = 200  # characters in an answer


def rewordings(reader: Reader, parser: Parser, text: str) -> Iterator[str]:
    """The text, with each sentence that the grammar refuses put into its words. The likeliest come first."""
    options = [_wordings(reader, parser, text, sentence) for sentence in sentences(text)]
    for rank in range(max(map(len, options)) if all(options) else 0):
        yield ". ".join(wordings[min(rank, len(wordings) - 1)] for wordings in options)


def _wordings(reader: Reader, parser: Parser, text: str, sentence: Sequence[Token]) -> list[str]:
    try:
        parser.parse(sentence)
    except NoParse:
        return [*_proposals(reader, parser, sentence)]
    return [text[sentence[0].start : sentence[-1].end]]


def _proposals(reader: Reader, parser: Parser, sentence: Sequence[Token]) -> dict[str, Proposal]:
    """By their wording. What the grammar cannot say may make no sense, and a "not" must not be lost."""
    negated = any(token.word in parser.lexicon.negations for token in sentence)
    likely = takewhile(lambda p: p.score > LEAST and p.meaning != NOTHING, reader.read(sentence, parser))
    kept = (p for p in likely if not negated or _NEGATIVE.intersection(constants(p.meaning)))
    return {words: p for p in kept if (words := paraphrase(parser, p.meaning))}


def question(refusal: str, wording: str) -> str:
    """The refusal's first sentence, which names the word, and then the suggestion."""
    return f'{refusal.partition(". ")[0].removesuffix(".")}. Did you mean "{wording}"?'


def is_yes(parser: Parser, text: str) -> bool:
    return len(text) <= _LONGEST and any(r.meaning == _YES for r in parser.parse_as(START, text)[:1])


def widened(reader: Reader, parser: Parser, text: str, readings: list[list[Reading]]) -> list[list[Reading]]:
    """Where the grammar had to guess, add the proposals that keep every prohibition that it found."""
    wider = []
    for sentence, options in zip(sentences(text), readings, strict=True):
        best = options[0]
        if best.skipped_tokens() or len(best.derivations) > 1:
            added = [
                replace(proposal, score=best.score + HEAD_START + DOUBT * proposal.score)
                for proposal in _proposals(reader, parser, sentence).values()
                if _rules(best.meaning) <= _rules(proposal.meaning)
            ]
            options = sorted([*options, *added], key=lambda reading: -reading.score)
        wider.append(options)
    return wider


def _rules(meaning: Term) -> set[Term]:
    return {x for x in subterms(reduced(meaning)) if isinstance(x, App) and x.head in ("never", "always")}
