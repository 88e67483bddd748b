"""The parser and the atlas of one world with its packs, and the beam that chooses among readings."""

from __future__ import annotations

import re
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache
from itertools import pairwise

from wayword import limits
from wayword.grounding.atlas import Atlas
from wayword.grounding.beam import Beam, pruned
from wayword.grounding.draft import Context, Draft
from wayword.grounding.following import finished
from wayword.grounding.frames import Refusal
from wayword.grounding.interpreter import interpret
from wayword.grounding.registry import signature
from wayword.parser import NoParse, Pack, Parser, Reading, Token, WorldWords, sentences
from wayword.parser.chart import Lexeme
from wayword.robot import wording
from wayword.robot.weights import Weights, shipped_weights
from wayword.world import World

_EFFORT = 250  # clauses tried for one sentence, after which its worse readings are left untried
_CLIPPED = 120  # characters
_RIVALS = 4.0  # readings that parse this much worse are tried only if the better ones fail


class Language:
    def __init__(
        self, world: World, packs: Sequence[Pack], weights: Weights, atlas: Atlas | None = None
    ) -> None:
        self.packs = tuple(packs)
        self.atlas = atlas = atlas or Atlas(
            world, {word: rows for pack in packs for word, rows in pack.templates.items()}
        )
        self.weights = weights = weights.among_halls if atlas.is_halls else weights
        words = WorldWords(atlas.nouns, atlas.adjectives, atlas.names, [room.name for room in atlas.rooms])
        self.parser = Parser(packs, words, weights.__getitem__, atlas.is_halls, signature())

    def with_packs(self, packs: Sequence[Pack]) -> Language:
        """Other words for the same things. The spatial templates stay as they are."""
        return Language(self.atlas.world, packs, self.weights, self.atlas)

    def read(self, text: str, guess: bool = False) -> list[list[Reading]]:
        """The readings of each sentence. Raises Refusal."""
        if len(text) > limits.UTTERANCE_CHARACTERS:
            raise Refusal(
                "not_understood", f"That is over the limit of {limits.UTTERANCE_CHARACTERS:,} characters."
            )
        parts = sentences(text)
        if not parts:
            raise Refusal("not_understood", 'I heard nothing. Give me a command, or ask "what can you do?".')
        if max(map(len, parts)) > limits.SENTENCE_WORDS:
            raise Refusal("not_understood", f"A sentence is over the limit of {limits.SENTENCE_WORDS} words.")
        try:
            return [self._readings(tokens, guess) for tokens in parts]
        except NoParse as failure:
            raise Refusal("not_understood", wording.no_parse(text, failure), "unparsed") from None

    def read_as_one(self, text: str) -> list[list[Reading]]:
        """Clipped speech has full stops for commas: "The towel! In the basket!". Empty if it is not so."""
        parts = sentences(text[: _CLIPPED + 1])
        if len(parts) < 2 or len(text) > _CLIPPED:
            return []
        try:
            joined = [t._replace(paused=t.paused or not i) for part in parts for i, t in enumerate(part)]
            return [self._readings([parts[0][0], *joined[1:]], False)]
        except NoParse:
            return []

    def _readings(self, tokens: list[Token], guess: bool) -> list[Reading]:
        readings = self._parse(tokens, guess)
        return readings if guess or self.atlas.is_halls else _without_loose_gerunds(readings)

    def _parse(self, tokens: list[Token], guess: bool) -> list[Reading]:
        """An aside between commas may stand anywhere: "pick up, avoiding the rug, the book"."""
        try:
            return self.parser.parse(tokens, guess)
        except NoParse as failure:
            commas = [index for index, token in enumerate(tokens) if token.paused]
            for start, end in pairwise(commas[:6]) if not failure.unknown else ():
                aside = " ".join(token.word for token in tokens[start:end])
                if self.parser.parse_as("aside", aside):
                    rest = [*tokens[:start], tokens[end]._replace(paused=False), *tokens[end + 1 :]]
                    with suppress(NoParse):
                        return self.parser.parse([*rest, *tokens[start:end]])
            raise


def _without_loose_gerunds(readings: list[Reading]) -> list[Reading]:
    """ "No stepping on the rug" is not "No, step on the rug": a verb in -ing begins no order of its own."""

    def gerund(reading: Reading) -> Token | None:
        for node in (node for tree in reading.derivations for node in tree.nodes()):
            if getattr(node.how, "symbol", "") == "chain" and getattr(node.parts[-1].how, "parts", ()) == (
                "action",
            ):
                first = next(leaf.how for leaf in node.parts[-1].nodes() if isinstance(leaf.how, Lexeme))
                token = reading.forest.tokens[first.first] if reading.forest else None
                if token and re.search("[aeiouy].*ing$", token.word) and token.word not in first.entry.symbol:
                    return token
        return None

    if kept := [reading for reading in readings if not gerund(reading)]:
        return kept
    raise NoParse(gerund(readings[0]), False)


def choose(context: Context, readings: Sequence[Sequence[Reading]]) -> list[Draft]:
    """The best readings of the whole utterance. A later sentence can overturn an earlier choice."""
    beam, drafts = (
        Beam(context, interpret),
        [Draft(context.start, gait="opening" if readings[1:] else "alone")],
    )
    for options in readings:
        extended: list[Draft] = []
        beam.attempts = 0
        for reading in options:
            if beam.attempts > _EFFORT:
                break
            loss = reading.score - options[0].score
            if not context.guess and loss < -_leeway(extended, context.atlas.is_halls):
                break
            best = max((draft.score for draft in extended if not draft.refusal), default=None)
            starts = [d for d in drafts if best is None or d.score + loss > best - _RIVALS]
            begun = (
                d._replace(
                    score=d.score + loss,
                    group=len(d.steps),
                    meanings=(*d.meanings, reading.meaning),
                    history=(reading, d.history),
                )
                for d in starts
            )
            extended += beam.extend(begun, reading.meaning)
        drafts = pruned(extended)
        if drafts[0].refusal:
            return drafts[:1]
        drafts = [draft for draft in drafts if not draft.refusal]
    return pruned(finished(context, drafts)) if readings[1:] else drafts


def _leeway(tried: Sequence[Draft], halls: bool) -> float:
    """How much worse a reading may parse. What is plainly impossible is refused, not reread."""
    if halls:  # where a colour word alone may have three senses
        return 2.3 if tried and tried[0].refusal and tried[0].refusal.feature == "misfit" else _RIVALS
    return 1.2 if any(draft.refusal and draft.refusal.feature == "unfit" for draft in tried[:1]) else 2.3


@lru_cache(maxsize=16)
def shared_language(
    world: World, packs: tuple[Pack, ...], learned: tuple[tuple[str, float], ...] | None = None
) -> Language:
    """Robots in the same world share what has been worked out about it."""
    return Language(world, packs, shipped_weights() if learned is None else Weights(dict(learned)))
