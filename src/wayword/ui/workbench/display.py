"""Keeps the page in step with one robot: its poses, its last reply, and the heat map."""

from __future__ import annotations

import time
from collections.abc import Callable

import viser

from wayword.grounding.scene import Scene
from wayword.robot.reply import Reference, Reply
from wayword.robot.robot import Robot
from wayword.sim.geometry import cell_under, heading_of
from wayword.ui.markup import workings
from wayword.ui.workbench import views
from wayword.ui.workbench.heat import heat_of_reply, heat_of_word, spatial_words
from wayword.ui.workbench.marks import Marks
from wayword.ui.workbench.panel import AS_SAID, Panel, set_value
from wayword.ui.workbench.stage import OnDrag, Stage

_FRAME_SECONDS = 1 / 30


class Display:
    def __init__(
        self,
        server: viser.ViserServer,
        panel: Panel,
        robot: Robot,
        on_drag: OnDrag,
        on_choice: Callable[[Reference], None],
    ) -> None:
        self._panel, self._robot, self._on_choice = panel, robot, on_choice
        self.stage = Stage(server, robot.world, on_drag)
        self.marks = Marks(server.scene, self.stage, robot.world)
        self.reply: Reply | None = None
        self._shown_at = 0.0
        panel.meaning.content = views.hint("The meaning of a command shows here.")
        panel.offer_answers([], on_choice)
        set_value(panel.word, AS_SAID)
        self.show_robot("Ready")

    def close(self) -> None:
        self.marks.clear()
        self.stage.clear()

    def show_motion(self) -> None:
        """At any speed, no more frames than a page can show."""
        if time.monotonic() - self._shown_at >= _FRAME_SECONDS:
            self.show_robot("Moving")

    def show_robot(self, activity: str) -> None:
        poses, self._shown_at = self._robot.simulator.poses(), time.monotonic()
        if self.stage.show(poses):
            self._draw()
        base = poses["robot/base"]
        cell, heading = cell_under(base.position), heading_of(base.yaw)
        self._panel.robot.content = views.whereabouts(self._robot.world, activity, cell, heading)

    def show_reply(self, reply: Reply) -> None:
        self.reply = reply
        self._panel.offer_answers(reply.candidates, self._on_choice)
        self._panel.meaning.content = (
            views.block("Meaning", workings(reply)) if reply.meaning else views.hint("It found no meaning.")
        )
        self._draw()

    def show_words(self) -> None:
        self._panel.offer_heat(
            list(spatial_words(self._robot.language.atlas)), list(self._robot.world.things)
        )

    def show_heat(self) -> None:
        """A command's word is seen from where the command began; a chosen one, from the robot at rest."""
        panel, atlas = self._panel, self._robot.language.atlas
        scene, heat = Scene(atlas, self._robot.state), None
        if panel.word.value in spatial_words(atlas) and panel.landmark.value in atlas.things:
            heat = heat_of_word(atlas, panel.word.value, panel.landmark.value)
        elif self.reply:
            scene = Scene(atlas, self.reply.trace[0])
            heat = heat_of_reply(scene, self.reply)
        panel.landmark.disabled = panel.word.value == AS_SAID
        self.marks.heat(heat.degrees(scene, self.stage.area) if heat else None)
        panel.heat.content = (
            views.block("Heat map", views.heat_scale(heat.caption(scene)))
            if heat
            else views.hint("Choose a word, or use one in a command, to see how well each cell fits it.")
        )

    def _draw(self) -> None:
        if self.reply:
            self.marks.reply(self.reply, self._on_choice)
        self.show_heat()
