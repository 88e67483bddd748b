"""Follow route directions and score them: coverage, best-of-beam and top-1, each apart."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path
from typing import NamedTuple

from wayword.errors import WaywordError, suggestion
from wayword.evaluation.corpora import Route
from wayword.grounding.draft import Context, Draft
from wayword.grounding.frames import Refusal
from wayword.parallel import parallel_map
from wayword.parser import Reading, load_packs
from wayword.planner import GaveUp
from wayword.robot.language import Language, choose
from wayword.robot.robot import Robot
from wayword.robot.weights import Weights
from wayword.world import HEADINGS, Cell, load_world

_BATCH = 25  # routes that go to a worker together, with one copy of the weights


class Candidate(NamedTuple):
    """One of the beam's readings of a whole route."""

    score: float
    features: dict[str, float]
    right: bool


@dataclass(frozen=True)
class Attempt:
    route: Route
    status: str
    message: str
    meaning: str
    actions: tuple[str, ...]
    end: tuple[int, int, str | None]
    ms: float
    covered: bool  # every word was placed
    in_beam: bool  # some reading in the beam ends where the followers did
    right: bool

    def record(self) -> dict[str, object]:
        """For the file of failures."""
        route = self.route
        given = {"id": route.id, "map": route.map_name, "text": route.text, "start": route.start}
        own = {name: value for name, value in vars(self).items() if name not in ("route", "right")}
        return given | own | {"followers": [_pose(*pose) for pose in route.path]}


@dataclass(frozen=True)
class Scores:
    """Percentages. Precision is of the routes that the robot agreed to follow."""

    count: int
    coverage: float
    best_of_beam: float
    top_1: float
    precision: float

    @classmethod
    def of(cls, attempts: Sequence[Attempt]) -> Scores:
        return cls(
            len(attempts),
            percent([attempt.covered for attempt in attempts]),
            percent([attempt.in_beam for attempt in attempts]),
            percent([attempt.right for attempt in attempts]),
            percent([attempt.right for attempt in attempts if attempt.status == "done"]),
        )


def percent(hits: Sequence[bool]) -> float:
    return 100 * sum(hits) / len(hits) if hits else 0.0


def _pose(cell: Cell, heading: int | None) -> tuple[int, int, str | None]:
    return *cell, None if heading is None else HEADINGS[heading]


def on_maps(routes: Sequence[Route], names: Sequence[str]) -> list[Route]:
    """The routes on these maps, or on any if none is named. There must be some."""
    known = sorted({route.map_name for route in routes})
    if not routes:
        raise WaywordError("that part of the corpus has no routes")
    for name in names:
        if name.lower() not in known:
            raise WaywordError(f"no map is called {name!r}; {suggestion(name, known)}")
    return [route for route in routes if not names or route.map_name in map(str.lower, names)]


@cache
def _language(map_file: Path) -> Language:
    """Kept while the weights change, since what it has worked out about the map does not."""
    world = load_world(map_file)
    return Language(world, load_packs(world.packs), Weights({}))


def _robots(routes: Sequence[Route], learned: Mapping[str, float], guess: bool) -> Iterator[Robot]:
    weights = Weights(learned).among_halls
    for language in {_language(route.map) for route in routes}:
        language.weights.clear()
        language.weights.update(weights)
    for route in routes:
        language = _language(route.map)
        robot = Robot(language.atlas.world, start=route.start, guess=guess, physics=False)
        robot.language = language
        yield robot


def _beam(robot: Robot, text: str) -> list[Draft]:
    language, guess = robot.language, robot.settings.guess
    context = Context(language.atlas, text, robot.state, language.weights.__getitem__, guess)
    try:
        return [draft for draft in choose(context, language.read(text, guess)) if not draft.refusal]
    except (Refusal, GaveUp):
        return []


def _features(draft: Draft) -> dict[str, float]:
    totals = Counter[str]()
    for record in draft.records():
        pairs = record.features().items() if isinstance(record, Reading) else record
        for name, value in pairs:  # type: ignore[attr-defined]
            totals[name] += value
    return dict(totals)


def _candidates(learned: Mapping[str, float], routes: Sequence[Route]) -> list[list[Candidate]]:
    return [
        [Candidate(d.score, _features(d), route.reached(*d.state[:2])) for d in _beam(robot, route.text)]
        for route, robot in zip(routes, _robots(routes, learned, True), strict=True)
    ]


def _attempt(route: Route, robot: Robot) -> Attempt:
    reply = robot.plan(route.text)
    (x, y), heading, _ = reply.trace[-1]
    right = reply.status == "done" and route.reached((x, y), heading)
    in_beam = right or any(route.reached(*draft.state[:2]) for draft in _beam(robot, route.text))
    try:
        readings = robot.language.read(route.text, robot.settings.guess)
        covered = all(any(len(r.derivations) == 1 and not r.skipped_tokens() for r in rs) for rs in readings)
    except Refusal:
        covered = False
    done = (
        reply.status,
        reply.message,
        reply.meaning or "",
        tuple(reply.actions),
        _pose((x, y), heading),
        reply.ms,
    )
    return Attempt(route, *done, covered, in_beam, right)


def _attempts(learned: Mapping[str, float], guess: bool, routes: Sequence[Route]) -> list[Attempt]:
    return list(map(_attempt, routes, _robots(routes, learned, guess)))


def _batches(routes: Sequence[Route]) -> list[Sequence[Route]]:
    return [routes[first : first + _BATCH] for first in range(0, len(routes), _BATCH)]


def candidates(
    routes: Sequence[Route], learned: Mapping[str, float], workers: int | None = None
) -> Iterator[list[Candidate]]:
    """The beam for each route, under --guess."""
    for batch in parallel_map(partial(_candidates, learned), _batches(routes), workers):
        yield from batch


def attempts(
    routes: Sequence[Route],
    learned: Mapping[str, float],
    guess: bool = True,
    workers: int | None = None,
    cluster: str | None = None,
) -> Iterator[Attempt]:
    """What the robot does with each route, through the one pipeline."""
    for batch in parallel_map(partial(_attempts, learned, guess), _batches(routes), workers, cluster):
        yield from batch
