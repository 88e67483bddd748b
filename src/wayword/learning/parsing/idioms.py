"""Draw from `idioms.yaml`: a sentence as people might say it, with a plain one that means the same."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Sequence
from functools import cache
from pathlib import Path
from random import Random
from typing import NamedTuple

from ruamel.yaml import YAML

_ROOMS = ("the kitchen", "the office", "the bedroom", "the garage", "the bathroom")
_CHOICE = re.compile(r"\(([^()]*)\)")
_PHRASE = re.compile(r"\{([a-z_]+)\d?\}")
_EACH_PAIR = re.compile(r"(<<?)([^<>]*)>>?")


class Idiom(NamedTuple):
    said: str
    plain: str


@cache
def phrases() -> dict[str, list[str] | dict[str, list[str]]]:
    return dict(YAML(typ="safe").load(Path(__file__).with_name("idioms.yaml")))


def draw(phrase: str, random: Random) -> Idiom:
    idiom = _Draw(_ROOMS[: random.randint(2, len(_ROOMS))], random).phrase(phrase)
    return Idiom(*(" ".join(text.split()) for text in idiom))


def plain_rounds(rooms: Sequence[str], number: str) -> list[str]:
    """The plain wordings of rounds and rules that name just these rooms."""
    count = f"{number} times"
    fillers = defaultdict(lambda: _listed(rooms), a=rooms[0], b=rooms[-1], count=count, amount=count)
    texts = (plain.format_map(fillers) for plain in phrases()["round"])
    return [text for text in dict.fromkeys(texts) if all(room in text for room in rooms)]


def _listed(rooms: Sequence[str], between: str = ", ", last: str = " and ") -> str:
    return last.join(filter(None, [between.join(rooms[:-1]), rooms[-1]]))


class _Draw:
    def __init__(self, rooms: Sequence[str], random: Random) -> None:
        self.rooms, self.random = rooms, random
        self.names = {
            "a": Idiom(rooms[0], rooms[0]),
            "b": Idiom(rooms[1], rooms[1]),
            "z": Idiom(rooms[-1], rooms[-1]),
            "all": self._list(rooms),
            "any": self._list(rooms, random.choice(["or", "or", "or", "nor"])),
            "rest": self._list(rooms[1:]),
            "most": self._list(rooms[:-1]),
        }

    def phrase(self, name: str) -> Idiom:
        if name in self.names:
            return self.names[name]
        options = phrases()[name]
        if isinstance(options, list):
            said = plain = self._chosen(self.random.choice(options))
        else:
            [plain] = self.random.choices(list(options), [len(ways) for ways in options.values()])
            said = self._chosen(self.random.choice(options[plain]))
        said = _EACH_PAIR.sub(self._for_each_pair, said)
        inner = {found[0]: self.phrase(found[1]) for found in _PHRASE.finditer(f"{said} {plain}")}
        return Idiom(
            _PHRASE.sub(lambda found: inner[found[0]].said, said),
            _PHRASE.sub(lambda found: inner[found[0]].plain, plain),
        )

    def _chosen(self, text: str) -> str:
        while _CHOICE.search(text):
            text = _CHOICE.sub(lambda found: self.random.choice(found[1].split("|")), text)
        return text

    def _list(self, rooms: Sequence[str], word: str = "and") -> Idiom:
        between = self.random.choice([" ", " ", ", ", ", ", f" {word} "])
        last = self.random.choice([f" {word} "] * 4 + [between])
        return Idiom(_listed(rooms, between, last), _listed(rooms))

    def _for_each_pair(self, found: re.Match[str]) -> str:
        rooms, parts = self.rooms, []
        for index in range(len(rooms) - 1):
            part = found[2].replace("{x}", rooms[index]).replace("{y}", rooms[index + 1])
            parts.append(part.replace("{later}", self._list(rooms[index + 1 :]).said))
        joined = found[2].strip().startswith(("and", "then", "{then}")) or found[2].strip().endswith("then")
        joint = " " if joined else self.random.choice([" ", " ", ", ", " and "])
        return joint.join(parts if found[1] == "<" else reversed(parts))
