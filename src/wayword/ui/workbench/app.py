"""The workbench: one robot, which every tab watches and commands."""

from __future__ import annotations

import logging
import time
from collections import deque
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import partial
from pathlib import Path
from typing import NamedTuple, Self

import viser

from wayword import limits
from wayword.errors import WaywordError
from wayword.robot.reply import Reference, Reply
from wayword.robot.robot import Robot
from wayword.sim.hindrances import called
from wayword.sim.rover import TICK
from wayword.ui.options import make_robot
from wayword.ui.workbench import views
from wayword.ui.workbench.display import Display
from wayword.ui.workbench.dragging import landing
from wayword.ui.workbench.examples import examples
from wayword.ui.workbench.inbox import Inbox
from wayword.ui.workbench.packs import Packs
from wayword.ui.workbench.panel import FASTEST, SLOWEST, Panel, set_value
from wayword.ui.workbench.rival import Rival
from wayword.ui.workbench.stage import Point, light
from wayword.ui.workbench.views import Line
from wayword.world import bundled_worlds

_IDLE_SECONDS, _PACK_SECONDS = 0.05, 0.5
_MOST_LINES, _MOST_WAITING = 60, 20


@dataclass(frozen=True)
class Setup:
    worlds: tuple[str, ...] = ("flat",)  # it opens in the first; the bundled ones are offered too
    packs: tuple[Path, ...] = ()
    start: str | None = None  # in the first world
    policy: Path | None = None


class Utterance(NamedTuple):
    shown: str
    said: str  # a clicked candidate is shown by its description, but said by its place in the list


class Workbench:
    """It works on the thread that calls `run`; the page's events come through the inbox."""

    def __init__(self, server: viser.ViserServer, setup: Setup) -> None:
        self._server, self._setup = server, setup
        self._worlds = list(dict.fromkeys([*setup.worlds, *bundled_worlds()]))
        self._inbox, self.panel = Inbox(self._guarded), Panel(server.gui, self._worlds)
        self._packs, self._rival = Packs(self.panel, setup.packs), Rival(self.panel, setup.policy)
        self._lines: deque[Line] = deque(maxlen=_MOST_LINES)
        self._waiting: deque[Utterance] = deque()
        self._wanted: str | None = None  # the world to open once the robot has stopped
        self._busy = self._ending = False
        self._ticked_at = 0.0
        light(server.scene)
        self._enter(self._worlds[0], self._new_robot(self._worlds[0]))
        self._listen()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.robot.close()

    def run(self) -> None:
        """Until `end`, or an interrupt."""
        looked_at = 0.0
        while not self._ending:
            self._inbox.attend(_IDLE_SECONDS)
            if self._wanted:
                self._guarded(partial(self._open, self._wanted))
            elif self._waiting:
                self._guarded(self._obey)
            elif time.monotonic() - looked_at > _PACK_SECONDS:
                looked_at = time.monotonic()
                if self._packs.is_due(self.robot.world):
                    self._guarded(self._reload_packs)

    def end(self) -> None:
        """From any thread."""
        self._ending = True
        self.robot.stop()

    def _listen(self) -> None:
        panel, posting = self.panel, self._inbox.posting
        panel.on_command(posting(self._hear), posting(self._stop), posting(lambda: self._want(self._name)))
        panel.world.on_update(posting(lambda _: self._switch()))
        panel.policy.on_update(posting(lambda _: self._rival.prepare(self.display.marks)))
        panel.recentre.on_click(posting(lambda _: self.display.stage.frame()))
        for choice in (panel.word, panel.landmark):
            choice.on_update(posting(lambda _: self.display.show_heat()))

    def _guarded(self, chore: Callable[[], None]) -> None:
        """Whatever goes wrong, the page hears of it and goes on working."""
        try:
            chore()
        except WaywordError as error:
            self._tell(Line("error", str(error)))
        except Exception as error:
            logging.exception("The workbench met a bug")
            self._tell(Line("error", f"A bug in Wayword, described in the terminal: {error!r}"))

    def _tell(self, *lines: Line) -> None:
        self._lines.extend(lines)
        self.panel.dialogue.content = views.dialogue(self._lines, [it.shown for it in self._waiting])

    # Worlds and packs

    def _switch(self) -> None:
        if self.panel.world.value in self._worlds and self.panel.world.value != (self._wanted or self._name):
            self._want(self.panel.world.value)

    def _want(self, name: str) -> None:
        self._wanted = name
        self._stop()

    def _new_robot(self, name: str) -> Robot:
        return make_robot(
            name, list(self._setup.packs), self._setup.start if name == self._worlds[0] else None
        )

    def _open(self, name: str) -> None:
        """The file is read afresh. If it is broken, the present world stays."""
        self._wanted = None
        try:
            robot = self._new_robot(name)
        except WaywordError:
            set_value(self.panel.world, self._name)
            raise
        self.display.close()
        self.robot.close()
        self._enter(name, robot)

    def _enter(self, name: str, robot: Robot) -> None:
        self._name, self.robot, posting = name, robot, self._inbox.posting
        robot.on_plan, robot.simulator.on_tick = self._planned, self._tick
        self.display = Display(self._server, self.panel, robot, posting(self._drag), posting(self._choose))
        self.panel.offer_examples(examples(name, robot.world))
        self._rival.prepare(self.display.marks)
        self._reload_packs()
        self._lines.clear()
        self._tell()

    def _reload_packs(self) -> None:
        self._packs.load(self.robot)
        self.display.show_words()

    def _drag(self, thing: str, eye: Point, pointer: Point, let_go: bool) -> None:
        robot = self.robot
        spot = landing(robot.world, robot.simulator.observe().layout, thing, eye, pointer)
        self.display.marks.target(spot[0] if spot and not let_go else None)
        if spot and let_go:
            robot.simulator.move_thing(thing, spot[1])
            self._tell(Line("note", f"You moved {called(robot.world, thing)} to {spot[0]}."))
            if not self._busy:
                robot.state = robot.simulator.observe()
                self.display.show_robot("Ready")
                self.display.show_heat()

    # Commands

    def _hear(self, text: str, said: str | None = None) -> None:
        if self._busy and text.lower().strip(" .!") == "stop":  # it must not wait its turn
            self._tell(Line("you", text))
            self._stop()
        elif len(self._waiting) == _MOST_WAITING:
            raise WaywordError(f"{_MOST_WAITING} commands are waiting already; press Stop to drop them")
        else:
            self._waiting.append(Utterance(text[: limits.UTTERANCE_CHARACTERS], said or text))
            self._tell()

    def _choose(self, candidate: Reference) -> None:
        offered = self.display.reply.candidates if self.display.reply else []
        if candidate in offered and not (self._busy or self._waiting):  # or the question has passed
            self._hear(candidate.description, _ordinal(offered.index(candidate) + 1))

    def _stop(self) -> None:
        self._waiting.clear()
        self.robot.stop()
        self._tell()

    def _obey(self) -> None:
        utterance, robot, display = self._waiting.popleft(), self.robot, self.display
        self._tell(Line("you", utterance.shown))
        self._busy = True
        display.marks.clear("policy")
        display.show_robot("Planning")
        try:
            self._rival.hear(utterance.said, display.reply)
            robot.settings = replace(robot.settings, agent=self._rival.driver())
            reply = robot.say(utterance.said)
            self._show(reply)
            self._tell(Line(reply.status, reply.message))
        finally:
            self._busy = False
            display.show_robot("Ready")

    def _planned(self, reply: Reply) -> None:
        self._show(reply)
        self._inbox.attend()

    def _tick(self) -> None:
        """Between two steps of the physics: show it, and see to the page until the next is due."""
        self.display.show_motion()
        hurried = self._wanted or self._ending
        speed = min(max(SLOWEST, self.panel.speed.value), FASTEST)
        self._ticked_at = max(self._ticked_at + (0 if hurried else TICK / speed), time.monotonic() - TICK)
        self._inbox.attend(self._ticked_at - time.monotonic())

    def _show(self, reply: Reply) -> None:
        self.display.show_reply(reply)
        self._guarded(partial(self._rival.try_beside, reply, self.display.marks))


def _ordinal(number: int) -> str:
    return (
        f"the {number}{({1: 'st', 2: 'nd', 3: 'rd'}).get(number, 'th')}"  # a question offers twenty at most
    )
