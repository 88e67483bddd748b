"""Every turn that a clause could mean: on the spot, or at a junction further on."""

from __future__ import annotations

from collections.abc import Iterator

from wayword.grounding.frames import Frame
from wayword.grounding.landmarks import anchored
from wayword.grounding.relations import heading_of
from wayword.grounding.routes import Route, Sheet, Stop, bearings, track, turned
from wayword.grounding.scene import Scene

TURN_ROLES = ("dir", "along", "toward", "away", "post", "branch")

_SIZES = ("turn.none", "turn.side", "turn.back", "turn.side")


def turns(frame: Frame, scene: Scene, guess: bool) -> Iterator[Route]:
    atlas, said = scene.atlas, frame.each("dir")
    wanted = (heading_of(str(said[0]), scene.state.heading) - scene.state.heading) % 4 if said else None
    sideways = bool(said) and said[0] in ("left", "right")
    quarters = range(4) if wanted is None or (sideways and guess) else [wanted]
    cued = frame.has("along", "toward", "away", "post")
    shape = "branch" if frame.has("branch") else "cued" if cued else "plain"
    onto, whole = frame.has("along"), frame.term
    conditions = [(anchored(scene, condition), condition) for condition in frame.each("post")]
    travels = atlas.is_halls or frame.has("branch")
    passed = [0] * 4
    for steps, stop in enumerate(track(scene, 0, 0) if travels else [Stop(scene.state, scene.state, ())]):
        for quarter in quarters:
            wrong = wanted not in (None, quarter)
            blocked = not scene.world.grid.is_open(stop.state.cell, stop.state.heading + quarter)
            if steps and (blocked or (wrong and quarter % 2 == 0)):
                continue
            sheet, after = Sheet(), turned(stop, quarter)
            view = after.scene(atlas)
            bearings(sheet, frame, view)
            for condition, words in conditions:
                sheet.fit("goal", view.truth(condition), words)
            literal = shape == "plain" and not guess  # "turn left" is done as said, wall or no wall
            sheet.add(f"to_wall.{shape}", blocked and not literal, flaw=whole if shape == "branch" else None)
            fits = not blocked and not sheet.flaw
            if wanted is None:
                sheet.add(_SIZES[quarter] + ".onto" * onto)
                sheet.add("view", min(len(view.ray(*after.state[:2])) - 1, 4) / 4 * atlas.is_halls)
            sheet.add("wrong_side", wrong, flaw=whole)
            sheet.add("wrong_side.straight", wrong and quarter % 2 == 0)
            if steps:
                sheet.add(f"travel.{shape}", flaw=None if shape == "branch" or onto else whole)
                sheet.add("travel.far", steps - 1)
                sheet.add("turn.passed", passed[quarter])
            passed[quarter] += fits
            marks = ("travel",) * bool(steps) + ("wrong_side",) * wrong
            marks += (_SIZES[quarter],) * (wanted is None)
            yield Route(after, "turn" if said else "face", shape, sheet.features, marks, sheet.flaw)
