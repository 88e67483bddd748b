"""How many of the grammar's misses on SAIL the neural parser recovers."""

from __future__ import annotations

from collections import Counter
from pathlib import Path

from wayword.evaluation.corpora import Route, Split, sail_sentences
from wayword.robot.protocols import Reader
from wayword.robot.robot import Robot
from wayword.world import World, load_world


def recovery(reader: Reader, data: Path, split: Split) -> dict[str, int]:
    """Counts of sentences: with a user who says yes to every suggestion, and under --guess."""
    routes, counts = sail_sentences(data, split), Counter[str]()
    worlds = {path: load_world(path) for path in {route.map for route in routes}}
    for route in routes:
        counts.update({name: int(true) for name, true in _outcomes(reader, worlds[route.map], route).items()})
    return dict(counts)


def _outcomes(reader: Reader, world: World, route: Route) -> dict[str, bool]:
    def tried(guess: bool, reader: Reader | None = None) -> tuple[str, bool, bool]:
        robot = Robot(world, start=route.start, guess=guess, physics=False, reader=reader)
        first = robot.say(route.text)
        asked = robot.memory.suggested is not None
        last = robot.say("yes") if asked else first
        return first.status, asked, last.status == "done" and route.reached(*robot.state[:2])

    refused = tried(False)[0] == "not_understood"
    _, asked, confirmed = tried(False, reader) if refused else ("", False, False)
    guessed = tried(True)[2]
    helped = tried(True, reader)[2] if refused else guessed
    return {
        "sentences": True,
        "refused by the grammar": refused,
        "of those, given a suggestion": asked,
        "of those, right after a yes": confirmed,
        "refused, but right under --guess": refused and guessed,
        "missed under --guess": not guessed,
        "of those, recovered": helped and not guessed,
        "newly missed": guessed and not helped,
    }
