"""Score the corpora of commands that come with a gold LTL formula: CleanUp World and Lang2LTL."""

from __future__ import annotations

import json
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cache

import numpy as np

from wayword.documents import parse_document
from wayword.errors import WaywordError
from wayword.evaluation.corpora import Command, Route
from wayword.evaluation.traces import Ltl, Traces, from_infix, from_prefix
from wayword.parser import Parser
from wayword.robot.protocols import Reader
from wayword.robot.reply import Reply
from wayword.robot.robot import Robot
from wayword.world import Cell, State, World
from wayword.world.world_file import read_world

_COLOURS = {"R": "red", "B": "blue", "C": "green", "Y": "yellow"}
_ALSO_CALLED = {"red": ["pink"], "blue": ["purple"]}
_CHAIR_IN = {"X": "blue", "Z": "green"}
_CLEANUP_MAP = """\
###############
#hh#1111111#gg#
#hh.1111111.gg#
#hh#########gg#
#hh.0000000.gg#
#hh#0000000#gg#
#hh#########gg#
#hh.2222222.gg#
#hh#2222222#gg#
###############
"""

_ROOMS = {"a": "kitchen", "b": "office", "c": "bedroom", "d": "library", "h": "garage"}
_TEMPORAL_MAP = """\
################
#aa.bb.cc.dd.hh#
#aa#bb#cc#dd#hh#
#.##.##.##.##.##
#..............#
################
"""
_FINITE = ("visit", "lower_restricted_avoidance", "exact_restricted_avoidance")  # how such patterns end
_SAMPLES, _LENGTH, _LOOP = 40_000, 20, 6


@dataclass(frozen=True)
class Case:
    """A corpus sentence as a robot hears it, with the test of its reply."""

    world: World
    text: str
    is_right: Callable[[Reply], bool]
    gold: Route | Command
    start: tuple[int, int, str] | None = None

    def robot(self, guess: bool = False, reader: Reader | None = None) -> Robot:
        return Robot(self.world, start=self.start, guess=guess, physics=False, reader=reader)

    @property
    def parser(self) -> Parser:
        return self.robot().language.parser


@dataclass(frozen=True)
class Outcome:
    command: Command
    reply: dict[str, object]  # as `batch` prints it
    right: bool

    @property
    def acted(self) -> bool:
        return self.reply["status"] == "done"


def cleanup(guess: bool, command: Command) -> Outcome:
    return _outcome(cleanup_case(command), command, guess)


def temporal(guess: bool, command: Command) -> Outcome:
    return _outcome(temporal_case(command), command, guess)


def _outcome(case: Case, command: Command, guess: bool) -> Outcome:
    reply = case.robot(guess).plan(case.text)
    return Outcome(command, reply.as_json(), case.is_right(reply))


def _world(**fields: object) -> World:
    return read_world(parse_document(json.dumps({"format": 1, **fields}), "the evaluation's world"))


def _gold(command: Command, names: dict[str, str]) -> Ltl:
    try:
        return from_prefix(command.ltl, names)
    except (ValueError, RecursionError):
        raise WaywordError(f"cannot read the gold formula {command.ltl!r} of {command.text!r}") from None


def _rooms(world: World, cells: Sequence[Cell]) -> list[str]:
    return [room.name if (room := world.grid.room_at(cell)) else "" for cell in cells]


def _robot_rooms(world: World, trace: Sequence[State]) -> list[str]:
    return _rooms(world, [state.cell for state in trace])


def _visits(rooms: Sequence[str], name: str) -> np.ndarray:
    return np.array([[room == name] for room in rooms])


@cache
def _cleanup_world(middle: tuple[str, ...], goal: str) -> World:
    """The goal is at the far end, and the short way to it leads through the first of the middle rooms."""
    rooms = {
        letter: {"name": f"{colour} room", "color": colour, "tags": _ALSO_CALLED.get(colour, [])}
        for letter, colour in zip("012g", [*middle, goal], strict=True)
    }
    chair = {"id": "chair", "kind": "chair", "color": "yellow", "tags": ["red"], "traits": ["portable"]}
    things = [{**chair, "at": [7, (5, 1, 8)[middle.index("red")]]}] if "red" in middle else []
    robot = {"at": [1, 4], "facing": "east"}
    return _world(map=_CLEANUP_MAP, rooms={**rooms, "h": "hall"}, things=things, robot=robot)


def cleanup_case(command: Command) -> Case:
    """Judged by what the robot does, in a layout where the short way to the goal breaks the command."""
    names = _COLOURS | {letter: f"chair in {colour}" for letter, colour in _CHAIR_IN.items()}
    gold = _gold(command, names)
    wanted, _, avoided = command.ltl.partition("G !")
    letters = [word for word in wanted.split() if word in names]
    if not letters:
        raise WaywordError(f"the gold formula {command.ltl!r} of {command.text!r} has no goal")
    *via, goal = [(_COLOURS | _CHAIR_IN)[letter] for letter in letters]
    order = sorted(_COLOURS, key=lambda letter: (letter != avoided.strip(), _COLOURS[letter] in via, letter))
    short, *sides = [_COLOURS[letter] for letter in order if _COLOURS[letter] != goal]
    world = _cleanup_world((short, *(sides[::-1] if len(command.text) % 2 else sides)), goal)

    def is_right(reply: Reply) -> bool:
        rooms = _robot_rooms(world, reply.trace)
        facts = {colour: _visits(rooms, f"{colour} room") for colour in _COLOURS.values()}
        places = [world.cells(state.layout, "chair") if world.things else () for state in reply.trace]
        chairs = ["".join(_rooms(world, cells)) for cells in places]
        facts |= {f"chair in {colour}": _visits(chairs, f"{colour} room") for colour in _CHAIR_IN.values()}
        wandered = all(f"{colour} room" in rooms for colour in sides)
        return bool(facts[names[letters[-1]]][-1, 0] and not wandered and Traces(facts).satisfy(gold)[0])

    return Case(world, command.text, is_right, command)


@cache
def _temporal_world() -> World:
    return _world(map=_TEMPORAL_MAP, rooms=_ROOMS, robot={"at": [7, 4], "facing": "north"})


@cache
def _samples() -> Traces:
    """Random walks over a few rooms, and tours of rooms in order with a few steps changed."""
    chance, walks = np.random.default_rng(0), np.zeros((_SAMPLES, _LENGTH), int)  # 0: in no room
    for index, walk in enumerate(walks):
        some = (np.arange(1, 6) if chance.random() < 0.7 else chance.permutation(5) + 1)[
            : chance.integers(1, 6)
        ]
        if index % 2:
            walk[:] = chance.choice(some, _LENGTH) * (chance.random(_LENGTH) < chance.random())
        else:
            stays = np.stack([chance.integers(0, 2, len(some)), chance.integers(1, 3, len(some))], 1)
            tour = np.repeat(np.stack([0 * some, some], 1).ravel(), stays.ravel())
            walk[: len(tour)] = tour
            changed = chance.integers(0, _LENGTH, chance.integers(0, 3))
            walk[changed] = chance.choice([0, *some], len(changed))
        walk[-_LOOP:] *= chance.random() < 0.5
    steps = np.ascontiguousarray(walks.T)
    return Traces({room: steps == number for number, room in enumerate(_ROOMS.values(), 1)}, _LOOP)


@cache
def _models(formula: Ltl) -> bytes:
    return np.packbits(_samples().satisfy(formula)).tobytes()


def _says(reply: Reply, gold: Ltl) -> bool:
    try:
        return _models(from_infix(reply.ltl or "")) == _models(gold)
    except ValueError:
        return False


def temporal_case(command: Command) -> Case:
    """The reply's `ltl` must agree with the gold on sampled traces, and a plan that ends must satisfy it."""
    world, gold = _temporal_world(), _gold(command, _ROOMS)
    text = " ".join(f"the {_ROOMS[word]}" if word in _ROOMS else word for word in command.text.split())

    def is_right(reply: Reply) -> bool:
        rooms = _robot_rooms(world, reply.trace)
        driven = Traces({room: _visits(rooms, room) for room in _ROOMS.values()})
        return _says(reply, gold) and bool(not command.pattern.endswith(_FINITE) or driven.satisfy(gold)[0])

    return Case(world, text, is_right, command)
