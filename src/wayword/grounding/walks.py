"""Every walk that a clause could mean: straight on, after a turn that nobody said, or out of sight."""

from __future__ import annotations

from collections.abc import Iterator

from wayword.grounding.frames import Frame, term
from wayword.grounding.landmarks import anchored, landmarks_in, words_at, words_in_sight
from wayword.grounding.routes import MET, Route, Sheet, Stop, bearings, can_roam, follows, roam, track
from wayword.grounding.scene import Scene
from wayword.logic import App, Bind, Term, constants

_CUES = ("past", "toward", "along", "away", "far", "out", "winding")
WALK_ROLES = ("to", "until", "post", "place", "len", "dir", "via", *_CUES)

_BENDS = 3
_PLAIN = 0.95  # a goal that fits this well, in sight, is not looked for elsewhere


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
        self.frame, self.kind, self.whole, self.halls = frame, kind, frame.term, scene.atlas.is_halls
        self.said = goals_of(frame)
        self.goals = [anchored(scene, goal) for goal in self.said]
        self.length = frame.number("len")
        self.halls_kept, self.passed = frame.each("along"), frame.each("past", "via")
        self.aims = frame.each("toward")
        self.cued, self.far = frame.has("along", "toward", "away"), frame.has("far")
        self.winding = frame.has("winding")
        self.bounded = bool(self.goals) or self.length is not None
        sees = any(word in ("seen", "lies", "flanks") for goal in self.said for word in constants(goal))
        self.goal = "goal.see" if sees else "goal"
        cues = "+".join(name for name in _CUES if frame.has(name))
        self.shape = self.goal if self.goals else "len" if self.length is not None else cues or "bare"
        self.landmarks = {mark for goal in self.said for mark in landmarks_in(scene, goal) if self.halls}
        there = "at(you, $1)" if self.halls else "passing(you, $1)"
        self.sights = {phrase: _sightings(there, phrase) for phrase in (*self.passed, *self.aims)}

    def routes(self, scene: Scene, guess: bool) -> Iterator[Route]:
        best = 0.0
        for quarter in (0,) if self.kind == "onward" else range(4):
            for route, degree in self._straight(scene, quarter):
                best = max(best, degree * (not route.flaw))
                yield route
        seeks = self.goals and self.length is None and self.kind != "describe"
        if guess and seeks and can_roam(scene) and (best < _PLAIN or self.kind == "arrive"):
            yield from self._roaming(scene)

    def _setting_out(self, scene: Scene, facing: Scene, quarter: int) -> Sheet:
        sheet = Sheet()
        if quarter:
            blocked = not scene.world.grid.is_open(*scene.state[:2])
            implied = self.goals or self.cued or self.passed or (blocked and self.frame.has("out"))
            sheet.add("unsaid_turn", flaw=None if implied and self.kind != "describe" else self.whole)
            sheet.add("unsaid_turn.back", quarter == 2)
            sheet.add("unsaid_turn.blocked", blocked)
            sheet.add("unsaid_turn.only_way", blocked and len(scene.atlas.ways(scene.state.cell)) == 1)
            sheet.add("unsaid_turn.cued", self.cued)
            sheet.add("unsaid_turn.forward", self.frame.has("dir"))
        bearings(sheet, self.frame, facing)
        return sheet

    def _straight(self, scene: Scene, quarter: int) -> Iterator[tuple[Route, float]]:
        """The stops along one way out, each with how well it meets the goals."""
        bends = self.halls and self.kind != "describe" and (self.bounded or self.halls_kept or self.winding)
        stops = track(scene, quarter, _BENDS if bends else 0)
        views = [stop.scene(scene.atlas) for stop in stops]
        start = self._setting_out(scene, views[0], quarter)
        degrees = [[view.truth(goal) for goal in self.goals] for view in views]
        overall = [min(row, default=1.0) for row in degrees]
        met = {phrase: _first_at(views, sights) for phrase, sights in self.sights.items()}
        strays = 0
        for steps, (stop, view) in enumerate(zip(stops, views, strict=True)):
            strays += bool(steps) and not all(follows(views[steps - 1], x) for x in self.halls_kept)
            if self._is_hopeless(scene, stop, quarter, overall[steps], last=stop is stops[-1]):
                continue
            sheet = start.copy()
            self._arriving(sheet, view, degrees[steps])
            if self.goals and self.length is None:
                least = max(overall[steps], MET)
                sheet.add(f"{self.goal}.passed", min(2, sum(d >= least - 0.05 for d in overall[1:steps])))
                sheet.add("goal.left", steps > 0 and overall[0] >= least)
            self._going(sheet, view, stop, len(stops) - 1 - steps)
            sheet.add("along.left", min(strays, 2))
            self._passing(sheet, met, steps)
            pace = "stay" if steps == 0 else "step" if steps == 1 else "walk"
            sheet.add(f"{self.shape}:{pace}")
            marks = (pace, *["unsaid_turn"] * bool(quarter), *["unsaid_turn.back"] * (quarter == 2))
            yield Route(stop, self.kind, self.shape, sheet.features, marks, sheet.flaw), overall[steps]

    def _is_hopeless(self, scene: Scene, stop: Stop, quarter: int, degree: float, last: bool) -> bool:
        steps = len(stop.cells)
        if self.length is not None:
            return abs(steps - self.length) > 1 and not (last and 0 < steps < self.length)
        if quarter and not steps and not self.cued and self.goals:  # a turn that changes nothing
            return degree <= min(scene.truth(goal) for goal in self.goals)
        if degree >= MET or not (stop.bends or (quarter and not self.cued)):
            return False
        here = words_at(scene, stop.state.cell) if self.landmarks else frozenset()
        return not self.landmarks or any(here.isdisjoint(mark) for mark in self.landmarks)

    def _arriving(self, sheet: Sheet, view: Scene, degrees: list[float]) -> None:
        for said, degree in zip(self.said, degrees, strict=True):
            sheet.fit(self.goal, degree, said)
        if self.landmarks:
            cell = view.state.cell
            for name, words in ("absent", words_at(view, cell)), ("unseen", words_in_sight(view, cell)):
                missing = sum(map(words.isdisjoint, self.landmarks))
                sheet.add(f"{self.goal}.landmark.{name}", min(missing, 3))

    def _going(self, sheet: Sheet, view: Scene, stop: Stop, left: int) -> None:
        steps, ahead = len(stop.cells), len(view.ray(*stop.state[:2])) - 1
        if self.length is not None:
            sheet.add("len.off", min(abs(self.length - steps), 2), flaw=self.whole)
            sheet.add("len.off.wall", steps < self.length and not ahead)
            sheet.add("len.off.goal", steps != self.length and bool(self.goals))
        sheet.add(f"{self.shape}:end", steps > 0 and not ahead)
        if self.halls and steps and not self.bounded:
            sheet.add("open:junction", len(view.atlas.ways(stop.state.cell)) > 2)
        sheet.add("steps", steps, flaw=self.whole if self.kind == "describe" else None)
        if self.winding:
            sheet.add("winding.straight", not stop.bends)
            sheet.add("winding.short", not self.goals and left > 0)
        else:
            sheet.add("bends", stop.bends, flaw=None if self.halls_kept and self.goals else self.whole)
        stuck = not steps and not left and self.kind in ("move", "onward")
        sheet.add("no_way", stuck, flaw=None if self.goals else self.whole)
        if self.far:
            short = (ahead if self.halls else left) != self.frame.has("almost")
            sheet.add("far.short.goal" if self.goals else "far.short", short)

    def _passing(self, sheet: Sheet, met: dict[Term, int | None], steps: int) -> None:
        for phrase in self.passed:
            at = met[phrase]
            sheet.add("past.unmet", at is None or at > steps, flaw=phrase)
            if at is not None and at <= steps:
                sheet.add("past.short" + ".bounded" * self.bounded, at == steps)
                sheet.add("past.far", not self.bounded and steps > at + 1)
        for phrase in self.aims:
            if (at := met[phrase]) and not self.bounded:
                sheet.add("toward.reached", steps == at)
                sheet.add("toward.passed", steps > at)

    def _roaming(self, scene: Scene) -> Iterator[Route]:
        """Places round a corner that fit the goals. What is said next may choose among them."""
        nearer: list[float] = []
        for stop in roam(scene):
            view = stop.scene(scene.atlas)
            degrees = [view.truth(goal) for goal in self.goals]
            if min(degrees) < MET:
                continue
            sheet = Sheet()
            sheet.add("roam")
            sheet.add("roam.passed", min(2, sum(degree >= min(degrees) - 0.05 for degree in nearer)))
            sheet.add("roam.steps", len(stop.cells) / 4)
            sheet.add("roam.bends", min(stop.bends, 3))
            sheet.add("roam.cued", self.cued or bool(self.passed))
            self._arriving(sheet, view, degrees)
            nearer.append(min(degrees))
            back = Scene(scene.atlas, stop.state._replace(heading=(stop.state.heading + 2) % 4), stop.origin)
            sheet.add("roam.astray", not all(follows(back, hall) for hall in self.halls_kept))
            if stop.bends:
                marks = ("roam", *["roam.turned"] * (stop.actions[0] != stop.actions[-1]))
                yield Route(stop, self.kind, self.shape, sheet.features, marks, None)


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
        latest = max(latest, steps[count - 1 + (len(steps) > count and steps[0] == 0)])
    return latest
