"""Clauses that say the way itself: every walk or turn that could be meant, and how well each fits.

The features name what is amiss with a candidate, such as a turn that nobody said or a landmark that is
not there. A candidate with a `flaw` contradicts the words, and is taken only under --guess.
"""

from __future__ import annotations

from collections.abc import Iterator
from typing import NamedTuple

from wayword.grounding.draft import Features
from wayword.grounding.frames import Frame, term
from wayword.grounding.relations import heading_of
from wayword.grounding.scene import Scene
from wayword.grounding.sight import runs_along
from wayword.logic import App, Bind, Term, constants
from wayword.world import Action, State, ahead
from wayword.world.rules import FORWARD, LEFT, RIGHT

WALK_ROLES = (
    "to",
    "until",
    "post",
    "place",
    "len",
    "dir",
    "along",
    "toward",
    "away",
    "past",
    "via",
    "out",
    "far",
)
TURN_ROLES = ("dir", "along", "toward", "away", "post", "branch")
QUARTERS: tuple[tuple[Action, ...], ...] = ((), (RIGHT,), (RIGHT, RIGHT), (LEFT,))

_MET = 0.25  # a landmark that fits less than this is not there
_BENDS = 3


class Route(NamedTuple):
    actions: tuple[Action, ...]
    state: State
    features: Features
    flaw: Term | None = None


class _Stop(NamedTuple):
    scene: Scene
    actions: tuple[Action, ...]
    bends: int


class _Sheet:
    """One candidate's features. Each is named twice: for all clauses, and for this kind of clause."""

    def __init__(self, kind: str, features: Features = (), flaw: Term | None = None) -> None:
        self.kind, self.features, self.flaw = kind, features, flaw

    def copy(self) -> _Sheet:
        return _Sheet(self.kind, self.features, self.flaw)

    def add(self, name: str, value: float = 1.0, flaw: Term | None = None) -> None:
        if value:
            self.features += ((name, value), (f"{self.kind}/{name}", value))
            self.flaw = self.flaw or flaw

    def fit(self, role: str, degree: float, said: Term) -> None:
        if degree < _MET:
            self.add(f"{role}.unmet", flaw=said)
        else:
            self.add(f"{role}.gap", 1 - degree)


def _track(scene: Scene, quarter: int, bends: int) -> list[_Stop]:
    """Where the robot can stop if it turns and then keeps going, round corners that leave no choice."""
    world, (cell, heading, layout) = scene.world, scene.state
    origin = State(cell, (heading + quarter) % 4, layout)
    stops = [_Stop(Scene(scene.atlas, origin), QUARTERS[quarter], 0)]
    while True:
        here, actions, turned = stops[-1]
        cell, heading, origin = here.state.cell, here.state.heading, here.origin
        if not world.grid.is_open(cell, heading):
            sides = [q for q in (1, 3) if world.grid.is_open(cell, heading + q)]
            if len(sides) != 1 or turned >= bends or len(stops) == 1:
                return stops
            heading, actions, turned = (heading + sides[0]) % 4, actions + QUARTERS[sides[0]], turned + 1
            origin = State(cell, heading, layout)
        blocker = world.obstacle(layout, ahead(cell, heading))
        if blocker and (blocker not in world.doors or world.door(layout, blocker) == "locked"):
            return stops
        onward = State(ahead(cell, heading), heading, layout)
        stops.append(_Stop(Scene(scene.atlas, onward, origin), (*actions, FORWARD), turned))


def _follows(scene: Scene, phrase: Term) -> float:
    return max((degree for x, degree in scene.members(phrase).items() if runs_along(scene, x)), default=0.0)


def _bearings(sheet: _Sheet, frame: Frame, scene: Scene) -> None:
    """How well the way that the robot faces fits "onto", "towards" and "away from"."""
    for phrase in frame.each("along"):
        hall = any(x.sort != "thing" and x.sort != "spot" for x in scene.members(phrase))
        sheet.fit(
            "along",
            _follows(scene, phrase) or (0.8 - 0.4 * hall) * scene.truth(term("lies($1, front)", phrase)),
            phrase,
        )
    for phrase in frame.each("toward"):
        sheet.fit("toward", scene.truth(term("lies($1, front)", phrase)), phrase)
    for phrase in frame.each("away"):
        behind, before = (scene.truth(term(f"lies($1, {way})", phrase)) for way in ("rear", "front"))
        sheet.fit(
            "away",
            behind if behind > before else 0.6 * (before < _MET) * scene.world.grid.is_open(*scene.state[:2]),
            phrase,
        )


def turns(frame: Frame, scene: Scene) -> Iterator[Route]:
    said = frame.each("dir")
    wanted = (heading_of(str(said[0]), scene.state.heading) - scene.state.heading) % 4 if said else None
    cued = frame.has("along", "toward", "away", "post")
    sideways = bool(said) and said[0] in ("left", "right")
    manner = "branch" if frame.has("branch") else "cued" if cued else "plain"
    passed = [0] * 4
    for steps, stop in enumerate(
        _track(scene, 0, 0) if scene.atlas.is_halls or frame.has("branch") else [_Stop(scene, (), 0)]
    ):
        for quarter in range(4) if wanted is None else (wanted, 4 - wanted) if sideways else (wanted,):
            cell, heading, layout = stop.scene.state
            after = Scene(scene.atlas, State(cell, (heading + quarter) % 4, layout))
            sheet = _Sheet("turn" if said else "face")
            _bearings(sheet, frame, after)
            for condition in frame.each("post"):
                sheet.fit("goal", after.truth(condition), condition)
            blocked = not scene.world.grid.is_open(cell, after.state.heading)
            sheet.add(f"to_wall.{manner}", blocked, flaw=frame.term if manner == "branch" else None)
            fits = not blocked and not sheet.flaw
            if wanted is None:
                sheet.add(
                    ("turn.none", "turn.side", "turn.back", "turn.side")[quarter]
                    + ".onto" * frame.has("along")
                )
            sheet.add("wrong_side", wanted not in (None, quarter), flaw=frame.term)
            if steps:
                sheet.add(f"travel.{manner}", flaw=None if frame.has("branch", "along") else frame.term)
                sheet.add("travel.far", steps - 1)
                sheet.add("turn.passed", passed[quarter])
            passed[quarter] += fits
            yield Route(stop.actions + QUARTERS[quarter], after.state, sheet.features, sheet.flaw)


def goals_of(frame: Frame) -> list[Term]:
    """The conditions that are to hold where a walk ends."""
    goals = [term("at(you, $1)", phrase) for phrase in frame.each("to")]
    for place in frame.each("place"):
        body = place.body if isinstance(place, Bind) else None
        at = isinstance(body, App) and body.head in ("at", "in") and frame.kind == "move"
        goals.append(
            term("at(you, $1)", body.args[1]) if at and isinstance(body, App) else term("is(you, $1)", place)
        )
    return goals + frame.each("until", "post")


def walks(frame: Frame, scene: Scene, kind: str, first: bool) -> Iterator[Route]:
    """`kind`: move; onward (after a turn that was said); arrive; pre (before a clause); or describe."""
    goals, length, passes = goals_of(frame), frame.number("len"), frame.each("past", "via")
    cued = frame.has("along", "toward", "away")
    cues = [name for name in ("len", "past", "toward", "along", "away", "far", "out") if frame.has(name)]
    shape = "goal" if goals else "len" if length is not None else "+".join(cues) or "bare"
    seeing = ".see" * any(word in ("seen", "lies", "flanks") for goal in goals for word in constants(goal))
    blocked = not scene.world.grid.is_open(*scene.state[:2])
    for quarter in (0,) if kind == "onward" else range(4):
        stops = _track(scene, quarter, _BENDS * scene.atlas.is_halls)
        start = _Sheet(kind)
        if quarter:
            start.add(
                "unsaid_turn", flaw=None if kind != "describe" and (goals or cued or passes) else frame.term
            )
            for name, applies in (
                ("back", quarter == 2),
                ("blocked", blocked),
                ("first", first),
                ("cued", cued),
                ("forward", frame.has("dir")),
            ):
                start.add(f"unsaid_turn.{name}", applies)
        _bearings(start, frame, stops[0].scene)
        degrees = [[stop.scene.truth(goal) for stop in stops] for goal in goals]
        overall = [min(column) for column in zip(*degrees, strict=True)]
        met = {phrase: _first_at(stops, phrase) for phrase in (*passes, *frame.each("toward"))}
        strays = 0
        for steps, stop in enumerate(stops):
            if length is not None and abs(steps - length) > 1:
                continue
            sheet = start.copy()
            at_end = not scene.world.grid.is_open(*stop.scene.state[:2])
            for goal, column in zip(goals, degrees, strict=True):
                sheet.fit("goal" + seeing, column[steps], goal)
            if goals and length is None:
                sheet.add(
                    "goal.passed" + seeing,
                    min(2, sum(d >= max(overall[steps], _MET) - 0.05 for d in overall[1:steps])),
                )
                sheet.add("goal.left", steps > 0 and overall[0] >= max(overall[steps], _MET))
            sheet.add("len.off", length not in (None, steps), flaw=frame.term)
            sheet.add(f"{shape}{seeing}:{'stay' if steps == 0 else 'step' if steps == 1 else 'walk'}")
            sheet.add(f"{shape}:end", at_end and steps > 0)
            sheet.add("steps", steps, flaw=frame.term if kind == "describe" else None)
            sheet.add("bends", stop.bends, flaw=None if frame.has("along") and goals else frame.term)
            sheet.add(
                "no_way",
                steps == 0 and len(stops) == 1 and kind in ("move", "onward"),
                flaw=None if goals else frame.term,
            )
            if frame.has("far") and not goals:
                short = (
                    len(scene.ray(*stop.scene.state[:2])) - 1
                    if scene.atlas.is_halls
                    else len(stops) - 1 - steps
                )
                sheet.add("far.short", short != frame.has("almost"))
            if steps and any(not _follows(stops[steps - 1].scene, phrase) for phrase in frame.each("along")):
                strays += 1
            sheet.add("along.left", min(strays, 2))
            _passing(sheet, frame, met, steps, bool(goals) or length is not None)
            yield Route(stop.actions, stop.scene.state, sheet.features, sheet.flaw)


def _first_at(stops: list[_Stop], phrase: Term) -> int | None:
    """The step by which the robot has come to each part of a phrase: "the stool and the chair"."""
    if isinstance(phrase, App) and phrase.head == "and":
        found = [_first_at(stops, part) for part in phrase.args]
        return None if None in found else max(filter(None, found), default=0)
    count = int(str(phrase.args[0])) if isinstance(phrase, App) and phrase.head == "several" else 1
    there = term("at(you, $1)" if stops[0].scene.atlas.is_halls else "passing(you, $1)", phrase)
    steps = [k for k, stop in enumerate(stops) if stop.scene.truth(there) >= 0.75]
    return (
        (steps[1:] if len(steps) > count and steps[0] == 0 else steps)[count - 1]
        if len(steps) >= max(count, 1)
        else None
    )


def _passing(sheet: _Sheet, frame: Frame, met: dict[Term, int | None], steps: int, bounded: bool) -> None:
    for phrase in frame.each("past", "via"):
        at = met[phrase]
        sheet.add("past.unmet", at is None or at > steps, flaw=phrase)
        if at is not None and at <= steps:
            sheet.add("past.short" + ".bounded" * bounded, at == steps)
            sheet.add("past.far", not bounded and steps > at + 1)
    for phrase in frame.each("toward"):
        if (at := met[phrase]) and not bounded:
            sheet.add("toward.reached", steps == at)
            sheet.add("toward.passed", steps > at)
