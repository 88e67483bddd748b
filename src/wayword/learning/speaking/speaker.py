"""A pragmatic speaker (Fried, Andreas & Klein 2018): a network proposes, and the follower chooses."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from enum import IntEnum
from pathlib import Path

import torch

from wayword.learning.speaking.legs import Leg, legs_of
from wayword.learning.translation.translator import Translator
from wayword.robot.robot import Robot
from wayword.robot.wording import sentence
from wayword.world import Action, State, World

SHIPPED = Path(__file__).parents[1] / "shipped/speaker.safetensors"
ROLE = "speaker"
CANDIDATES, LONGEST = 12, 24


class Outcome(IntEnum):
    """What the follower makes of some directions."""

    LOST = 0
    SAME_END = 1  # the same cell and heading, with every thing and door left the same
    SAME_WAY = 2


@dataclass(frozen=True)
class Directions:
    sentences: list[str]
    outcome: Outcome

    @property
    def text(self) -> str:
        return " ".join(self.sentences)


@dataclass(frozen=True)
class Speaker:
    translator: Translator

    @classmethod
    def load(cls, path: Path | None = None) -> Speaker:
        return cls(Translator.load(path or SHIPPED, ROLE))

    def describe(
        self, world: World, start: State, actions: Sequence[Action], candidates: int = CANDIDATES
    ) -> Directions:
        """Of the likeliest `candidates` for each leg, the first that the follower does best with."""
        follower = Robot(world, physics=False)
        legs, said = legs_of(follower.language.atlas, start, actions), list[str]()
        for index, options in enumerate(self.proposals(legs)):
            heard = legs[max(index - 1, 0) : index + 1]  # a sentence can change how the one before is read
            said.append(_surest(follower, heard, said[-1:], options[:candidates]))
        if not legs:
            return Directions(["Stay where you are."], Outcome.SAME_WAY)
        return Directions(said, _follow(follower, legs, said))

    def proposals(self, legs: Sequence[Leg]) -> list[list[str]]:
        """Each leg's sentences, likeliest first. None has a slot that its leg cannot fill."""
        words = self.translator.target.pieces(range(len(self.translator.target)))
        sources = {leg.source: leg.slots for leg in legs}
        masks = [torch.tensor([not w.isupper() or w in slots for w in words]) for slots in sources.values()]
        found = self.translator.candidates(list(sources), CANDIDATES, lambda row, _: masks[row], LONGEST)
        beams = dict(zip(sources, found, strict=True))
        return [
            [sentence(" ".join(leg.slots.get(w, w) for w in text.split())) for text, _ in beams[leg.source]]
            for leg in legs
        ]


def _surest(follower: Robot, legs: Sequence[Leg], before: list[str], options: Sequence[str]) -> str:
    outcomes = {}
    for option in options:
        outcomes[option] = _follow(follower, legs, [*before, option])
        if outcomes[option] is Outcome.SAME_WAY:
            break
    return max(outcomes, key=outcomes.__getitem__)


def _follow(follower: Robot, legs: Sequence[Leg], sentences: Sequence[str]) -> Outcome:
    follower.state = legs[0].start
    reply = follower.plan(" ".join(sentences))
    if reply.status != "done" or reply.trace[-1] != legs[-1].end:
        return Outcome.LOST
    same_length = len(reply.actions) == sum(len(leg.actions) for leg in legs)
    corners = {leg.end for leg in legs}
    return Outcome.SAME_WAY if same_length and corners <= set(reply.trace) else Outcome.SAME_END
