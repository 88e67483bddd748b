"""A mission's text as tasks, in groups that must be finished in turn."""

from __future__ import annotations

from functools import cache
from typing import NamedTuple

from wayword.errors import WaywordError
from wayword.grounding.frames import Frame
from wayword.logic import App, Bind, Term, conjuncts
from wayword.parser import Parser, WorldWords, load_packs
from wayword.robot.weights import shipped_weights

_SIDES = {"front": 0, "right": 1, "rear": 2, "left": 3}


class Description(NamedTuple):
    words: frozenset[str]
    side: int | None  # quarter turns to the right of the first heading


class Task(NamedTuple):
    verb: str  # move, take, open or put
    theme: Description
    landmark: Description | None = None


@cache
def _parser() -> Parser:
    return Parser(load_packs(["babyai"]), WorldWords({}, {}, {}), shipped_weights().__getitem__)


def read_mission(text: str) -> list[list[Task]]:
    if not (readings := _parser().parse_as("mission", text)):
        raise WaywordError(f"{text!r} is not a BabyAI mission")
    return [[_task(part) for part in _parts(group, "also")] for group in _parts(readings[0].meaning, "then")]


def _parts(event: Term, joint: str) -> tuple[Term, ...]:
    frame = Frame.of(event)
    return frame.args if frame.kind == joint else (event,)


def _task(event: Term) -> Task:
    frame = Frame.of(event)
    match frame.each("place"):
        case [Bind(_, App("beside", (_, landmark)))]:
            return Task(frame.kind, _description(frame.args[0]), _description(landmark))
    return Task(frame.kind, _description([*frame.args, *frame.each("to")][0]))


def _description(phrase: Term) -> Description:
    assert isinstance(phrase, Bind)
    parts = [part for part in conjuncts(phrase.body) if isinstance(part, App)]
    sides = [_SIDES[str(part.args[1])] for part in parts if part.head == "side"]
    return Description(frozenset(str(p.head) for p in parts if p.head != "side"), next(iter(sides), None))
