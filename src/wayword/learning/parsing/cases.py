"""The sentences of all three corpora in one form: a world, a text, and a test of the reply."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from pathlib import Path

from wayword.errors import WaywordError
from wayword.evaluation import commands
from wayword.evaluation.corpora import (
    Command,
    Route,
    Split,
    cleanup_commands,
    sail_sentences,
    temporal_commands,
)
from wayword.evaluation.traces import Traces
from wayword.parser import Parser
from wayword.robot.protocols import Reader
from wayword.robot.reply import Reply
from wayword.robot.robot import Robot
from wayword.world import World, load_world


@dataclass(frozen=True)
class Case:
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


def corpora(data: Path, split: Split) -> dict[str, list[Case]]:
    """Those that the folder has. It must have SAIL."""
    world = cache(load_world)
    routes = sail_sentences(data, split)
    found = {"sail": [Case(world(r.map), r.text, partial(_arrives, r), r, r.start) for r in routes]}
    for name, read, case in (
        ("cleanup", cleanup_commands, _cleanup),
        ("temporal", temporal_commands, _temporal),
    ):
        if (data / f"{name}.csv").exists():
            found[name] = [case(command) for command in read(data, split)]
    return found


def _arrives(route: Route, reply: Reply) -> bool:
    return reply.status == "done" and route.reached(*reply.trace[-1][:2])


def _cleanup(command: Command) -> Case:
    """As `commands.cleanup` sets it up and judges it."""
    colours, chair_in = commands._COLOURS, commands._CHAIR_IN
    names = colours | {letter: f"chair in {colour}" for letter, colour in chair_in.items()}
    gold = commands._gold(command, names)
    wanted, _, avoided = command.ltl.partition("G !")
    letters = [word for word in wanted.split() if word in names]
    if not letters:
        raise WaywordError(f"the gold formula {command.ltl!r} of {command.text!r} has no goal")
    *via, goal = [(colours | chair_in)[letter] for letter in letters]
    order = sorted(colours, key=lambda letter: (letter != avoided.strip(), colours[letter] in via, letter))
    short, *sides = [colours[letter] for letter in order if colours[letter] != goal]
    world = commands._cleanup_world((short, *(sides[::-1] if len(command.text) % 2 else sides)), goal)

    def is_right(reply: Reply) -> bool:
        rooms = commands._robot_rooms(world, reply.trace)
        facts = {colour: commands._visits(rooms, f"{colour} room") for colour in colours.values()}
        places = [world.cells(state.layout, "chair") if world.things else () for state in reply.trace]
        chairs = ["".join(commands._rooms(world, cells)) for cells in places]
        facts |= {f"chair in {x}": commands._visits(chairs, f"{x} room") for x in chair_in.values()}
        wandered = all(f"{colour} room" in rooms for colour in sides)
        return bool(facts[names[letters[-1]]][-1, 0] and not wandered and Traces(facts).satisfy(gold)[0])

    return Case(world, command.text, is_right, command)


def _temporal(command: Command) -> Case:
    """As `commands.temporal` sets it up and judges it."""
    world, names = commands._temporal_world(), commands._ROOMS
    gold = commands._gold(command, names)

    def is_right(reply: Reply) -> bool:
        rooms = commands._robot_rooms(world, reply.trace)
        driven = Traces({room: commands._visits(rooms, room) for room in names.values()})
        finite = command.pattern.endswith(commands._FINITE)
        return commands._says(reply, gold) and bool(not finite or driven.satisfy(gold)[0])

    text = " ".join(f"the {names[word]}" if word in names else word for word in command.text.split())
    return Case(world, text, is_right, command)
