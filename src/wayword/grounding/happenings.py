"""Events as rules speak of them: "you have visited the kitchen", "the office is seen"."""

from __future__ import annotations

from wayword.grounding.conditions import formula
from wayword.grounding.draft import Work
from wayword.grounding.frames import Frame, Unplaced, is_event, occurrence
from wayword.logic import App, Bind, Term
from wayword.planner.facts import At, In, OnCell
from wayword.planner.formulas import And, Formula

# Roles that say when or how surely an event comes, and not what it is.
TIMING = ("later", "earlier", "immediately", "duty")
_COUNTS = ("times", "atleast", "exactly")


def as_event(said: Term) -> Frame | None:
    return Frame.of(said) if isinstance(said, Bind) and is_event(said) else None


def is_happening(said: Term) -> bool:
    """Whether it is something that comes to pass, rather than a way that things are."""
    return bool(as_event(said)) or (isinstance(said, App) and said.head == "at" and said.args[0] == "you")


def visits_in(said: Term) -> int:
    event = as_event(said)
    return (event and event.number(*_COUNTS)) or 1


def are_rooms(work: Work, phrase: Term) -> bool:
    if work.atlas.is_halls:
        return False
    members = work.scene_for(phrase).members(phrase)
    return bool(members) and all(x.sort == "room" for x in members)


def is_visit(work: Work, said: Term) -> bool:
    """Whether it is the robot's coming to a room, or to some rooms."""
    if event := as_event(said):
        targets = event.each("to", "via") if event.kind == "move" else []
        return len(targets) == 1 and are_rooms(work, targets[0])
    return isinstance(said, App) and is_happening(said) and are_rooms(work, said.args[1])


def condition(work: Work, said: Term, forbidden: bool = False) -> Formula:
    """What holds while it happens."""
    if event := as_event(said):
        if event.has("immediately") and event.has("before", "after", "earlier"):
            raise Unplaced(said)
        said = occurrence(event.without(*TIMING, *_COUNTS, "anyorder", "standing"))
    return formula(work, said, forbidden)


def is_place(goal: Formula) -> bool:
    return isinstance(goal, In | At | OnCell)


def each_of(goal: Formula) -> tuple[Formula, ...]:
    """Two places are visited one at a time."""
    return goal.parts if isinstance(goal, And) and goal.parts and all(map(is_place, goal.parts)) else (goal,)
