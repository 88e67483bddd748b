"""Routes that a clause could mean: where the robot can stop, and the features of each candidate.

A feature names what is amiss with a candidate, such as a turn that nobody said or a landmark that is
not there. A candidate with a `flaw` contradicts the words, and is taken only under --guess.
"""

from __future__ import annotations

import heapq
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

from wayword.grounding.atlas import Atlas, Entity
from wayword.grounding.draft import Features
from wayword.grounding.frames import Frame, term
from wayword.grounding.scene import Scene
from wayword.grounding.sight import runs_along
from wayword.logic import Term
from wayword.world import Action, Cell, State, World, ahead
from wayword.world.rules import FORWARD, LEFT, RIGHT

# The actions for each number of quarter turns to the right.
QUARTERS: tuple[tuple[Action, ...], ...] = ((), (RIGHT,), (RIGHT, RIGHT), (LEFT,))
MET = 0.25  # a landmark that fits less than this is not there

_ROAMED = 200  # floor cells; in a larger maze only the planner looks for what is out of sight


class Stop(NamedTuple):
    """Where a route could end, and how the robot would get there."""

    state: State
    origin: State  # where its last straight stretch began
    actions: tuple[Action, ...]
    cells: tuple[Cell, ...] = ()  # entered on the way
    bends: int = 0

    def scene(self, atlas: Atlas) -> Scene:
        return Scene(atlas, self.state, self.origin)


class Route(NamedTuple):
    """One candidate for what a clause means."""

    stop: Stop
    kind: str  # of clause
    shape: str  # what the clause says of the way: a goal, a length, only a bearing…
    features: Features
    marks: tuple[str, ...]  # what it does, in brief, to be weighed against what came before
    flaw: Term | None


@dataclass(slots=True)
class Scorecard:
    """One candidate's features, as they are found."""

    features: Features = ()
    flaw: Term | None = None

    def copy(self) -> Scorecard:
        return Scorecard(self.features, self.flaw)

    def add(self, name: str, value: float = 1.0, flaw: Term | None = None) -> None:
        """A value of 0 or False adds nothing, and so no flaw. The first flaw is the one kept."""
        if value:
            self.features += ((name, value),)
            self.flaw = self.flaw or flaw

    def fit(self, role: str, degree: float, said: Term) -> None:
        """Note by how much something that was said falls short of being true."""
        if degree < MET:
            self.add(role + ".unmet", flaw=said)
        else:
            self.add(role + ".gap", 1 - degree)


def _can_step(world: World, state: State) -> bool:
    cell, heading, layout = state
    if not world.grid.is_open(cell, heading):
        return False
    blocker = world.obstacle(layout, ahead(cell, heading))
    return not blocker or (blocker in world.doors and world.door(layout, blocker) != "locked")


def faces_wall(scene: Scene) -> bool:
    return not scene.world.grid.is_open(scene.state.cell, scene.state.heading)


def turned(stop: Stop, quarter: int) -> Stop:
    state = stop.state._replace(heading=(stop.state.heading + quarter) % 4)
    return stop._replace(state=state, origin=state, actions=stop.actions + QUARTERS[quarter])


def stepped(world: World, stop: Stop) -> Stop | None:
    if not _can_step(world, stop.state):
        return None
    cell, heading, layout = stop.state
    cell = ahead(cell, heading)
    return Stop(
        State(cell, heading, layout), stop.origin, (*stop.actions, FORWARD), (*stop.cells, cell), stop.bends
    )


def track(scene: Scene, quarter: int, bends: int) -> list[Stop]:
    """Where the robot can stop if it turns and then keeps going, round corners that leave no choice."""

    def way_round(stop: Stop) -> int | None:
        is_open, (cell, heading, _) = scene.world.grid.is_open, stop.state
        sides = [] if is_open(cell, heading) else [side for side in (1, 3) if is_open(cell, heading + side)]
        return sides[0] if len(sides) == 1 else None

    def follow() -> list[Stop]:
        stops = [turned(Stop(scene.state, scene.state, ()), quarter)]
        while True:
            stop = stops[-1]
            if stop.cells and stop.bends < bends and (side := way_round(stop)):
                stop = turned(stop, side)._replace(bends=stop.bends + 1)
            if not (onward := stepped(scene.world, stop)):
                return stops
            stops.append(onward)

    return scene.kept(("track", scene.state, quarter, bends), follow) if can_roam(scene) else follow()


def can_roam(scene: Scene) -> bool:
    return scene.kept(
        "can roam", lambda: scene.atlas.is_halls and int(scene.world.grid.floor.sum()) <= _ROAMED
    )


def roam(scene: Scene) -> list[Stop]:
    """The shortest way to every other cell of a small maze, nearest first."""

    def explore() -> Iterator[Stop]:
        seen, waiting = set[Cell](), [(0, 0, Stop(scene.state, scene.state, ()))]
        while waiting:
            *_, stop = heapq.heappop(waiting)
            if stop.state.cell in seen:
                continue
            seen.add(stop.state.cell)
            yield stop._replace(origin=scene.state)
            for quarter in range(4):
                if onward := stepped(scene.world, turned(stop, quarter)):
                    onward = onward._replace(bends=stop.bends + bool(quarter and stop.cells))
                    tie_break = 4 * len(seen) + quarter
                    heapq.heappush(waiting, (len(onward.actions), tie_break, onward))

    return scene.kept(("roam", scene.state), lambda: list(explore())[1:])


def follows(scene: Scene, phrase: Term) -> float:
    """How well the robot's next step keeps to a hall."""
    if not scene.atlas.is_halls:
        return max((d for x, d in scene.members(phrase).items() if runs_along(scene, x)), default=0.0)
    members = scene.members(phrase)
    return max((members.get(x, 0.0) for x in _underfoot(scene)), default=0.0)


def _underfoot(scene: Scene) -> list[Entity]:
    def find() -> list[Entity]:
        near = [*scene.everything(), *scene.atlas.called("spot", scene.state.cell)]
        return [x for x in near if runs_along(scene, x)]

    return scene.kept(("underfoot", scene.state), find)


def words_ahead(scene: Scene) -> frozenset[str]:
    """The floor and pictures of the hall that the robot faces down."""
    return frozenset(word for x in _underfoot(scene) if x.sort == "edge" for word in x.words)


def bearings(card: Scorecard, frame: Frame, scene: Scene) -> None:
    """How well the way that the robot faces fits "onto", "towards" and "away from"."""
    for phrase in frame.each("along"):
        if not (degree := follows(scene, phrase)):
            is_hall = any(x.sort not in ("thing", "spot") for x in scene.members(phrase))
            degree = (0.4 if is_hall else 0.8) * _lies(scene, phrase, "front")
        card.fit("along", degree, phrase)
    for phrase in frame.each("toward"):
        card.fit("toward", _lies(scene, phrase, "front"), phrase)
    for phrase in frame.each("away"):
        behind, before = _lies(scene, phrase, "rear"), _lies(scene, phrase, "front")
        leaving = 0.6 if before < MET and not faces_wall(scene) else 0.0
        card.fit("away", behind if behind > before else leaving, phrase)


def _lies(scene: Scene, phrase: Term, way: str) -> float:
    return scene.truth(scene.kept(("lies", phrase, way), lambda: term(f"lies($1, {way})", phrase)))
