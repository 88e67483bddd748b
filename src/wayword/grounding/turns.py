"""Every turn that a clause could mean: on the spot, or at a junction further on."""

from __future__ import annotations

from collections.abc import Iterator

from wayword.grounding.frames import Frame
from wayword.grounding.landmarks import anchored
from wayword.grounding.relations import heading_of
from wayword.grounding.routes import Route, Scorecard, Stop, bearings, track, turned
from wayword.grounding.scene import Scene

TURN_ROLES = ("dir", "along", "toward", "away", "post", "branch")

_SIZES = ("turn.none", "turn.side", "turn.back", "turn.side")  # by quarters


class Turning:
    """One clause, from one pose. Turns are counted in quarters to the right."""

    def __init__(self, frame: Frame, scene: Scene, guess: bool) -> None:
        self.frame, self.whole, self.scene, self.guess = frame, frame.term, scene, guess
        said, heading = frame.each("dir"), scene.state.heading
        self.wanted = (heading_of(str(said[0]), heading) - heading) % 4 if said else None
        may_be_mistaken = guess and bool(said) and said[0] in ("left", "right")
        self.quarters = range(4) if self.wanted is None or may_be_mistaken else [self.wanted]
        cued = frame.has("along", "toward", "away", "post")
        self.shape = "branch" if frame.has("branch") else "cued" if cued else "plain"
        self.onto = frame.has("along")
        self.conditions = [(anchored(scene, condition), condition) for condition in frame.each("post")]

    def routes(self) -> Iterator[Route]:
        scene, kind = self.scene, "face" if self.wanted is None else "turn"
        travels = scene.atlas.is_halls or self.shape == "branch"
        passed = [0] * 4  # to each side, the turnings so far that would have done
        for steps, stop in enumerate(track(scene, 0, 0) if travels else [Stop(scene.state, scene.state, ())]):
            for quarter in self.quarters:
                wrong = self.wanted not in (None, quarter)
                blocked = not scene.world.grid.is_open(stop.state.cell, stop.state.heading + quarter)
                if steps and (blocked or (wrong and quarter % 2 == 0)):
                    continue
                after = turned(stop, quarter)
                view = after.scene(scene.atlas)
                card = self._facing(view, blocked)
                would_do = not blocked and not card.flaw
                marks = self._size(card, view, quarter)
                if steps:
                    self._travelling(card, steps, passed[quarter])
                    marks = ("travel", *marks)
                passed[quarter] += would_do
                yield Route(after, kind, self.shape, card.features, marks, card.flaw)

    def _facing(self, view: Scene, blocked: bool) -> Scorecard:
        """How well what the robot then faces fits the words."""
        card = Scorecard()
        bearings(card, self.frame, view)
        for condition, as_said in self.conditions:
            card.fit("goal", view.truth(condition), as_said)
        literal = self.shape == "plain" and not self.guess  # "turn left" is done as said, wall or no wall
        flaw = self.whole if self.shape == "branch" else None
        card.add(f"to_wall.{self.shape}", blocked and not literal, flaw)
        return card

    def _size(self, card: Scorecard, view: Scene, quarter: int) -> tuple[str, ...]:
        """Score a turn whose side was not said, or is not the one that was. Gives the route's marks."""
        if self.wanted is None:
            card.add(f"{_SIZES[quarter]}.onto" if self.onto else _SIZES[quarter])
            if view.atlas.is_halls:
                card.add("view", min(len(view.ray(view.state.cell, view.state.heading)) - 1, 4) / 4)
            return (_SIZES[quarter],)
        if quarter == self.wanted:
            return ()
        card.add("wrong_side", flaw=self.whole)
        card.add("wrong_side.straight", quarter % 2 == 0)
        return ("wrong_side",)

    def _travelling(self, card: Scorecard, steps: int, passed: int) -> None:
        card.add(f"travel.{self.shape}", flaw=None if self.shape == "branch" or self.onto else self.whole)
        card.add("travel.far", steps - 1)
        card.add("turn.passed", passed)
