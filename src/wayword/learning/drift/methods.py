"""The ways to train a pair of agents on a task, and their settings."""

from __future__ import annotations

from dataclasses import dataclass, replace
from enum import StrEnum


class Method(StrEnum):
    SELF_PLAY = "self-play"
    S2P = "s2p"  # self-play with the supervised loss mixed in
    SIL = "sil"  # a copy of the student plays, and the student imitates it
    SSIL = "ssil"  # SIL whose teacher learns by S2P
    POPULATION = "population"  # self-play among several pairs, with a new partner at each step

    @property
    def supervised(self) -> bool:
        return self in (Method.S2P, Method.SSIL)

    @property
    def iterated(self) -> bool:
        return self in (Method.SIL, Method.SSIL)


class Imitation(StrEnum):
    ARGMAX = "argmax"
    DISTRIBUTION = "distribution"


class Reading(StrEnum):
    """What the Lewis game's receiver sees when it names one property."""

    WORD = "word"  # the word in that property's place
    MESSAGE = "message"  # all five words


@dataclass(frozen=True)
class Settings:
    method: Method = Method.SIL
    steps: int = 20_000  # of play, whatever the method
    k1: int = 1000  # steps of play in a generation; the pair is scored after each
    k2: int = 400  # steps of imitation in a generation
    imitation: Imitation = Imitation.ARGMAX
    supervision: float = 1.0  # the weight of the supervised loss
    pairs: int = 3  # in a population
    learning_rate: float = 1e-4

    def essential(self, usual: Settings | None = None) -> Settings:
        """With whatever the method ignores at its usual value, so that equal runs compare equal."""
        usual = usual or Settings()
        plain = replace(usual, method=self.method, steps=self.steps, learning_rate=self.learning_rate)
        if self.method.iterated:
            plain = replace(plain, k1=self.k1, k2=self.k2, imitation=self.imitation)
        if self.method.supervised:
            plain = replace(plain, supervision=self.supervision)
        return replace(plain, pairs=self.pairs) if self.method is Method.POPULATION else plain

    @property
    def label(self) -> str:
        parts = [
            (True, str(self.method)),
            (self.method.iterated, f"k₁={self.k1} k₂={self.k2}"),
            (self.imitation is Imitation.DISTRIBUTION, str(self.imitation)),
            (self.method.supervised, f"α={self.supervision:g}"),
            (self.method is Method.POPULATION, f"of {self.pairs}"),
        ]
        return " ".join(text for wanted, text in parts if wanted)


class GameName(StrEnum):
    LEWIS = "lewis"
    ROUTES = "routes"


USUAL = {GameName.LEWIS: Settings(), GameName.ROUTES: Settings(steps=300, k1=100, k2=100)}
# The supervised loss holds the language, so these can take far longer steps than the other methods.
_TUNED = {
    (GameName.ROUTES, Method.S2P): replace(USUAL[GameName.ROUTES], learning_rate=2e-3, supervision=0.15),
    (GameName.ROUTES, Method.SSIL): replace(USUAL[GameName.ROUTES], learning_rate=2e-3, supervision=0.5),
}


def default_settings(game: GameName, method: Method) -> Settings:
    return replace(_TUNED.get((game, method), USUAL[game]), method=method)
