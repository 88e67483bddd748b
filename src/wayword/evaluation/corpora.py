"""Readers of the corpora in a data folder: `sail/`, `cleanup.csv` and `temporal.csv`."""

from __future__ import annotations

import re
import xml.etree.ElementTree as ET
import zlib
from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path
from typing import NamedTuple

from wayword.errors import InputError
from wayword.files import read_text
from wayword.tables import read_rows
from wayword.world.grid import HEADINGS, Cell

_POSE = re.compile(r"\(\s*(\d{1,9})\s*,\s*(\d{1,9})\s*,\s*(-1|0|90|180|270)\s*\)")


class Split(StrEnum):
    TUNE = "tune"
    ASIDE = "aside"
    ALL = "all"

    def holds(self, key: str) -> bool:
        """A quarter of each corpus is set aside, by the checksum of its text or its paragraph's number."""
        aside = zlib.crc32(key.encode()) // 2 % 4 == 0
        return self in (Split.ALL, Split.ASIDE if aside else Split.TUNE)


class Pose(NamedTuple):
    cell: Cell
    heading: int | None  # an index into HEADINGS; None where the corpus leaves it open


@dataclass(frozen=True)
class Route:
    """A SAIL sentence or paragraph, with the path that its followers took."""

    id: str
    paragraph: int
    map: Path
    text: str
    path: tuple[Pose, ...]
    goal: Pose  # a paragraph's has no heading: only the place counts

    @property
    def map_name(self) -> str:
        return self.map.stem.removeprefix("map-")

    @property
    def start(self) -> tuple[int, int, str]:
        """As `Robot` takes it. An open heading is north: the followers' would give away the first turn."""
        cell, heading = self.path[0]
        return *cell, HEADINGS[heading or 0]

    def reached(self, cell: Cell, heading: int) -> bool:
        return cell == self.goal.cell and self.goal.heading in (None, heading)


@dataclass(frozen=True)
class Command:
    """A command and its gold formula, in the corpus's own prefix notation and names."""

    text: str
    ltl: str
    pattern: str = ""  # temporal.csv only


def sail_sentences(data: Path, split: Split = Split.TUNE) -> list[Route]:
    return _routes(data / "sail/SingleSentence.xml", split, final_heading=True)


def sail_paragraphs(data: Path, split: Split = Split.TUNE) -> list[Route]:
    return _routes(data / "sail/Paragraph.xml", split, final_heading=False)


def sail_translations(data: Path, split: Split = Split.TUNE) -> list[tuple[str, Route]]:
    """Each sentence in Mandarin, with the English one that it translates."""
    path = data / "sail/SingleSentence_Mandarin.xml"
    english = sail_sentences(data, split)
    mandarin = {route.id: route.text for route in _routes(path, split, final_heading=True)}
    if missing := [route.id for route in english if route.id not in mandarin]:
        raise InputError(path, None, f"sentence {missing[0]} has no translation")
    return [(mandarin[route.id], route) for route in english]


def cleanup_commands(data: Path, split: Split = Split.TUNE) -> list[Command]:
    return _commands(data / "cleanup.csv", split, ("text", "ltl"))


def temporal_commands(data: Path, split: Split = Split.TUNE) -> list[Command]:
    return _commands(data / "temporal.csv", split, ("text", "ltl", "pattern"))


def _fetched(path: Path) -> Path:
    if not path.exists():
        raise InputError(path, None, "no such file; get the corpora with `wayword data fetch`")
    return path


def _routes(file: Path, split: Split, final_heading: bool) -> list[Route]:
    try:
        examples = ET.fromstring(read_text(_fetched(file))).findall("example")
    except ET.ParseError as error:
        raise InputError(file, error.position[0], f"not valid XML: {error}") from None
    if not examples:
        raise InputError(file, None, "not a SAIL corpus: it has no <example>")
    routes = [_route(file, example, final_heading) for example in examples]
    return [route for route in routes if split.holds(str(route.paragraph))]


def _route(file: Path, example: ET.Element, final_heading: bool) -> Route:
    name, map_name = example.get("id", ""), example.get("map", "").lower()
    text = " ".join(example.findtext("instruction", "").split())
    written = example.findtext("path", "")
    path = tuple(
        Pose((int(x), int(y)), None if degrees == "-1" else int(degrees) // 90)
        for x, y, degrees in _POSE.findall(written)
    )
    for sound, need in [
        (re.fullmatch(r"\d{1,9}(-\d+)?", name), "an id such as 12 or 12-3"),
        (map_name.isidentifier(), "the name of a map"),
        (text, "an <instruction>"),
        (path and len(path) == written.count("("), "a <path> such as [(1, 9, 180), (1, 10, 180)]"),
    ]:
        if not sound:
            raise InputError(file, None, f"example {name!r} needs {need}")
    goal = path[-1] if final_heading else Pose(path[-1].cell, None)
    return Route(name, int(name.split("-")[0]), file.with_name(f"map-{map_name}.xml"), text, path, goal)


def _commands(file: Path, split: Split, columns: tuple[str, ...]) -> list[Command]:
    commands = [
        Command(*(row[column].text() for column in columns)) for row in read_rows(_fetched(file), columns)
    ]
    return [command for command in commands if split.holds(command.text)]
