"""Demonstrations: commands, each with the actions that carried it out."""

from __future__ import annotations

from collections.abc import Sequence
from copy import copy
from dataclasses import dataclass, replace
from functools import cache, cached_property
from pathlib import Path
from typing import Any

import msgspec

from wayword import limits
from wayword.errors import InputError, WaywordError, suggestion
from wayword.json_lines import BadLine, filled_lines, read_line
from wayword.parser import Pack
from wayword.robot.robot import Robot
from wayword.world import Action, IllegalAction, State, World, load_world, replay
from wayword.world.rules import VERBS

_SECONDS = 1.0  # for the search behind one guess at a word


@dataclass(frozen=True, eq=False)
class Demo:
    text: str
    actions: tuple[Action, ...]
    robot: Robot  # where the demonstration begins
    end: State

    @classmethod
    def of(
        cls,
        text: str,
        actions: Sequence[Action],
        world: World,
        start: tuple[int, int, str] | None = None,
        packs: Sequence[Pack] = (),
    ) -> Demo:
        robot = Robot(world, start=start, physics=False, packs=packs, seconds=_SECONDS)
        return cls(text, tuple(actions), robot, replay(world, robot.state, actions)[-1])

    @cached_property
    def guesser(self) -> Robot:
        """The same robot, taking its best guess where it would have asked."""
        robot = copy(self.robot)
        robot.settings = replace(robot.settings, guess=True)
        return robot


class _Line(msgspec.Struct):
    """A request of `batch` with the `actions` of its reply."""

    text: str
    actions: list[str] | str
    id: Any = None
    world: str | None = None
    start: tuple[int, int, str] | None = None


_REPLY_KEYS = {"status", "message", "meaning", "ms", "ltl", "answer", "physics"}


def read_demos(path: Path, world: str = "flat", packs: Sequence[Pack] = ()) -> list[Demo]:
    """One JSON object on each line. A line's `world` is relative to the file."""
    worlds, demos = cache(load_world), []
    for number, text in filled_lines(path):
        try:
            line = _parsed(text)
            own = worlds(line.world, path.parent) if line.world else worlds(world, Path())
            demos.append(Demo.of(line.text, _actions(line.actions), own, line.start, packs))
        except InputError:
            raise
        except (WaywordError, IllegalAction) as error:
            raise InputError(path, number, str(error)) from None
    if not demos:
        raise InputError(path, None, "the file holds no demonstration")
    return demos


def _parsed(text: str) -> _Line:
    try:
        line = read_line(text, _Line, ignored=_REPLY_KEYS, strict=False)
    except BadLine as bad:
        raise WaywordError(f'{bad}; each line is one object, such as {{"text": …, "actions": […]}}') from None
    if not line.text.strip():
        raise WaywordError("the text is empty")
    if len(line.text) > limits.UTTERANCE_CHARACTERS:
        raise WaywordError(f"the text is over the limit of {limits.UTTERANCE_CHARACTERS:,} characters")
    return line


def _actions(written: list[str] | str) -> list[Action]:
    actions = []
    for action in filter(str.strip, written.split(",") if isinstance(written, str) else written):
        verb, *thing = action.split(maxsplit=1)
        if verb.upper() not in VERBS:
            raise WaywordError(f"unknown action {verb!r}; {suggestion(verb.upper(), VERBS)}")
        actions.append(" ".join([verb.upper(), *thing]).strip())
    return actions
