"""Every walk that a clause could mean: straight on, after a turn that nobody said, or out of sight.

The names of the features are the keys of the ranker's table: a renamed one loses its weight.
"""

from __future__ import annotations

from collections.abc import Iterator

from wayword.grounding.frames import Frame, term
from wayword.grounding.landmarks import anchored, landmarks_in, words_at, words_in_sight
from wayword.grounding.routes import (
    MET,
    Route,
    Scorecard,
    Stop,
    bearings,
    can_roam,
    faces_wall,
    follows,
    roam,
    track,
)
from wayword.grounding.scene import Scene
from wayword.logic import App, Bind, Term, constants

_CUES = ("past", "toward", "along", "away", "far", "out", "winding")
WALK_ROLES = ("to", "until", "post", "place", "len", "dir", "via", *_CUES)

_UNSAID_TURNS = (), ("unsaid_turn",), ("unsaid_turn", "unsaid_turn.back"), ("unsaid_turn",)  # by quarters
_BENDS = 3  # corners that one walk may go round
_GOOD_FIT = 0.95  # a goal that fits this well, in sight, is not looked for elsewhere


def goals_of(frame: Frame) -> list[Term]:
    """The conditions that are to hold where a walk ends."""
    goals = [term("at(you, $1)", phrase) for phrase in frame.each("to")]
    for place in frame.each("place"):
        body = place.body if isinstance(place, Bind) else None
        if isinstance(body, App) and body.head in ("at", "in") and frame.kind == "move":
            goals.append(term("at(you, $1)", body.args[1]))
        else:
            goals.append(term("is(you, $1)", place))
    return goals + frame.each("until", "post")


class Walk:
    """One clause. Its `kind` is move; onward (after a turn that was said); arrive; pre; or describe."""

    def __init__(self, frame: Frame, kind: str, scene: Scene) -> None:
        self.frame, self.kind, self.whole = frame, kind, frame.term
        self.among_halls = scene.atlas.is_halls
        self.goals_as_said = goals_of(frame)
        self.goals = [anchored(scene, goal) for goal in self.goals_as_said]
        self.length = frame.number("len")
        self.halls_kept = frame.each("along")
        self.passed = frame.each("past", "via")
        self.aims = frame.each("toward")
        self.cued = frame.has("along", "toward", "away")  # whether it says which way to face
        self.far, self.winding = frame.has("far"), frame.has("winding")
        self.bounded = bool(self.goals) or self.length is not None  # whether it says where to stop
        words = {word for goal in self.goals_as_said for word in constants(goal)}
        self.goal_feature = "goal" if words.isdisjoint(("seen", "lies", "flanks")) else "goal.see"
        cues = "+".join(name for name in _CUES if frame.has(name))
        self.shape = self.goal_feature if self.goals else "len" if self.length is not None else cues or "bare"
        self.landmarks = {
            x for goal in self.goals_as_said if self.among_halls for x in landmarks_in(scene, goal)
        }
        there = "at(you, $1)" if self.among_halls else "passing(you, $1)"
        self.sights = {phrase: _sightings(there, phrase) for phrase in (*self.passed, *self.aims)}

    def routes(self, scene: Scene, guess: bool) -> Iterator[Route]:
        best = 0.0
        for quarter in (0,) if self.kind == "onward" else range(4):
            for route, degree in self._straight(scene, quarter):
                if not route.flaw:
                    best = max(best, degree)
                yield route
        seeks = self.goals and self.length is None and self.kind != "describe"
        if guess and seeks and can_roam(scene) and (best < _GOOD_FIT or self.kind == "arrive"):
            yield from self._roaming(scene)

    def _setting_out(self, scene: Scene, facing: Scene, quarter: int) -> Scorecard:
        card = Scorecard()
        if quarter:
            blocked = faces_wall(scene)
            implied = self.goals or self.cued or self.passed or (blocked and self.frame.has("out"))
            card.add("unsaid_turn", flaw=None if implied and self.kind != "describe" else self.whole)
            card.add("unsaid_turn.back", quarter == 2)
            card.add("unsaid_turn.blocked", blocked)
            card.add("unsaid_turn.only_way", blocked and len(scene.atlas.ways(scene.state.cell)) == 1)
            card.add("unsaid_turn.cued", self.cued)
            card.add("unsaid_turn.forward", self.frame.has("dir"))
        bearings(card, self.frame, facing)
        return card

    def _straight(self, scene: Scene, quarter: int) -> Iterator[tuple[Route, float]]:
        """The stops along one way out, each with how well it meets the goals."""
        bends = (
            self.among_halls and self.kind != "describe" and (self.bounded or self.halls_kept or self.winding)
        )
        stops = track(scene, quarter, _BENDS if bends else 0)
        views = [stop.scene(scene.atlas) for stop in stops]
        start = self._setting_out(scene, views[0], quarter)
        degrees = [[view.truth(goal) for goal in self.goals] for view in views]
        overall = [min(row, default=1.0) for row in degrees]
        met = {phrase: _first_at(views, sights) for phrase, sights in self.sights.items()}
        strays = 0  # steps so far that left the hall
        for steps, (stop, view) in enumerate(zip(stops, views, strict=True)):
            if steps and not all(follows(views[steps - 1], hall) for hall in self.halls_kept):
                strays += 1
            if self._is_hopeless(scene, stop, quarter, overall[steps], last=stop is stops[-1]):
                continue
            card = start.copy()
            self._arriving(card, view, degrees[steps])
            if self.goals and self.length is None:
                self._overshooting(card, overall, steps)
            self._going(card, view, stop, len(stops) - 1 - steps)
            card.add("along.left", min(strays, 2))
            self._passing(card, met, steps)
            pace = "stay" if steps == 0 else "step" if steps == 1 else "walk"
            card.add(f"{self.shape}:{pace}")
            marks = (pace, *_UNSAID_TURNS[quarter])
            yield Route(stop, self.kind, self.shape, card.features, marks, card.flaw), overall[steps]

    def _is_hopeless(self, scene: Scene, stop: Stop, quarter: int, degree: float, last: bool) -> bool:
        """Whether a stop is so far from the words that it is not worth scoring."""
        steps = len(stop.cells)
        if self.length is not None:
            return abs(steps - self.length) > 1 and not (last and 0 < steps < self.length)
        if quarter and not steps and not self.cued and self.goals:  # a turn that changes nothing
            return degree <= min(scene.truth(goal) for goal in self.goals)
        if degree >= MET or not (stop.bends or (quarter and not self.cued)):
            return False
        here = words_at(scene, stop.state.cell) if self.landmarks else frozenset()
        return not self.landmarks or any(here.isdisjoint(mark) for mark in self.landmarks)

    def _arriving(self, card: Scorecard, view: Scene, degrees: list[float]) -> None:
        for said, degree in zip(self.goals_as_said, degrees, strict=True):
            card.fit(self.goal_feature, degree, said)
        if self.landmarks:
            cell = view.state.cell
            for name, words in ("absent", words_at(view, cell)), ("unseen", words_in_sight(view, cell)):
                missing = sum(map(words.isdisjoint, self.landmarks))
                card.add(f"{self.goal_feature}.landmark.{name}", min(missing, 3))

    def _overshooting(self, card: Scorecard, fits: list[float], steps: int) -> None:
        """Whether earlier stops met the goals as well as this one does."""
        least = max(fits[steps], MET)
        card.add(f"{self.goal_feature}.passed", _as_good(fits[1:steps], least))
        card.add("goal.left", steps > 0 and fits[0] >= least)

    def _going(self, card: Scorecard, view: Scene, stop: Stop, left: int) -> None:
        """How the distance fits the words. The track has `left` more stops; the wall is `ahead` cells off."""
        steps, ahead = len(stop.cells), len(view.ray(stop.state.cell, stop.state.heading)) - 1
        if self.length is not None:
            card.add("len.off", min(abs(self.length - steps), 2), flaw=self.whole)
            card.add("len.off.wall", steps < self.length and not ahead)
            card.add("len.off.goal", steps != self.length and bool(self.goals))
        card.add(f"{self.shape}:end", steps > 0 and not ahead)
        if self.among_halls and steps and not self.bounded:
            card.add("open:junction", len(view.atlas.ways(stop.state.cell)) > 2)
        card.add("steps", steps, flaw=self.whole if self.kind == "describe" else None)
        if self.winding:
            card.add("winding.straight", not stop.bends)
            card.add("winding.short", not self.goals and left > 0)
        else:
            card.add("bends", stop.bends, flaw=None if self.halls_kept and self.goals else self.whole)
        stuck = not steps and not left and self.kind in ("move", "onward")
        card.add("no_way", stuck, flaw=None if self.goals else self.whole)
        if self.far:
            short = (ahead if self.among_halls else left) != self.frame.has("almost")
            card.add("far.short.goal" if self.goals else "far.short", short)

    def _passing(self, card: Scorecard, met: dict[Term, int | None], steps: int) -> None:
        for phrase in self.passed:
            at = met[phrase]
            card.add("past.unmet", at is None or at > steps, flaw=phrase)
            if at is not None and at <= steps:
                card.add("past.short.bounded" if self.bounded else "past.short", at == steps)
                card.add("past.far", not self.bounded and steps > at + 1)
        for phrase in self.aims:
            if (at := met[phrase]) and not self.bounded:
                card.add("toward.reached", steps == at)
                card.add("toward.passed", steps > at)

    def _roaming(self, scene: Scene) -> Iterator[Route]:
        """Places round a corner that fit the goals. What is said next may choose among them."""
        nearer: list[float] = []
        for stop in roam(scene):
            view = stop.scene(scene.atlas)
            degrees = [view.truth(goal) for goal in self.goals]
            if min(degrees) < MET:
                continue
            card = Scorecard()
            card.add("roam")
            card.add("roam.passed", _as_good(nearer, min(degrees)))
            card.add("roam.steps", len(stop.cells) / 4)
            card.add("roam.bends", min(stop.bends, 3))
            card.add("roam.cued", self.cued or bool(self.passed))
            self._arriving(card, view, degrees)
            nearer.append(min(degrees))
            back = Scene(scene.atlas, stop.state._replace(heading=(stop.state.heading + 2) % 4), stop.origin)
            card.add("roam.astray", not all(follows(back, hall) for hall in self.halls_kept))
            if stop.bends:
                marks = ("roam",) if stop.actions[0] == stop.actions[-1] else ("roam", "roam.turned")
                yield Route(stop, self.kind, self.shape, card.features, marks, None)


def _as_good(fits: list[float], least: float) -> int:
    """How many fit about as well, counting no further than 2."""
    return min(2, sum(fit >= least - 0.05 for fit in fits))


def _sightings(there: str, phrase: Term) -> list[tuple[Term, int]]:
    """What must hold on the way past "the stool and two chairs", and at how many stops."""
    if isinstance(phrase, App) and phrase.head == "and":
        return [sighting for part in phrase.args for sighting in _sightings(there, part)]
    count = int(str(phrase.args[0])) if isinstance(phrase, App) and phrase.head == "several" else 1
    return [(term(there, phrase), max(count, 1))]


def _first_at(views: list[Scene], sightings: list[tuple[Term, int]]) -> int | None:
    """The step by which the robot has come to them all. Where it starts counts only if it must."""
    latest = 0
    for there, count in sightings:
        steps = [k for k, view in enumerate(views) if view.truth(there) >= 0.75]
        if len(steps) < count:
            return None
        if len(steps) > count and steps[0] == 0:
            del steps[0]
        latest = max(latest, steps[count - 1])
    return latest
