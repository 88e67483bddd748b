"""The controls beside the world. Every tab of the browser shows the same ones."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import Any

import viser
from PIL import ImageColor

from wayword.robot.reply import Reference
from wayword.ui import palette
from wayword.ui.workbench import views

AS_SAID = "as in the command"
OFF, BESIDE, DRIVES = "off", "beside the planner", "drives the robot"
SLOWEST, FASTEST = 0.5, 20.0
PACK_FILE = "my_pack.yaml"

_STARTER = """\
format: 1
# This pack loads as you edit it. For example:
# synonyms:
#   go: [toddle]
# phrases:
#   - say: "shelve {thing}"
#     means: "put {thing} on the shelf"
"""
_TRY = "Try an example…"
_WIDTH = 400
_MOST_CHOICES = 500
# viser gives each input a column for its label, and a text area six lines at most.
_STYLE = """<style>
form div:has(> p > label) { display: none }
form:has(button[type=button]) input { height: 2.2rem !important; font-size: 14px }
form textarea { font-family: ui-monospace, monospace !important; min-height: 10rem !important }
</style>"""


def set_value(control: Any, value: str) -> None:
    """viser's setter is written in a way that mypy takes for read-only."""
    control.value = value


class Panel:
    def __init__(self, gui: viser.GuiApi, worlds: Sequence[str]) -> None:
        self._gui = gui
        red, green, blue = ImageColor.getrgb(palette.ROUTE)[:3]
        gui.configure_theme(show_logo=False, show_share_button=False, brand_color=(red, green, blue))
        gui.main_panel.dock_right()
        gui.main_panel.set_width(_WIDTH)
        gui.add_html(_STYLE)
        self.dialogue = gui.add_html("")
        self._answers = gui.add_folder(None)
        self._buttons: list[viser.GuiButtonHandle] = []
        with gui.add_form(None) as self.form:
            self.command = gui.add_text("Command", "")
            self.controls = gui.add_button_group("Controls", ["Send", "Stop", "Reset"])
        with gui.add_form(None):
            self.example = gui.add_dropdown("Example", [_TRY])
        self.robot = gui.add_html("")
        tabs = gui.add_tab_group()
        with tabs.add_tab("Meaning"):
            self.meaning = gui.add_html("")
            gui.add_html(views.legend())
        with tabs.add_tab("World"):
            self.world = gui.add_dropdown("World", worlds)
            self.speed = gui.add_slider("Speed", SLOWEST, FASTEST, 0.5, 3.0, hint="Times real time")
            self.recentre = gui.add_button("Recentre the view")
            gui.add_html(views.hint("Drag a portable thing to move it, even while the robot works."))
        with tabs.add_tab("Space"):
            self.word = gui.add_dropdown("Spatial word", [AS_SAID])
            self.landmark = gui.add_dropdown("Landmark", [""])
            self.heat = gui.add_html("")
        with tabs.add_tab("Policy"):
            self.policy = gui.add_dropdown("Policy", [OFF, BESIDE, DRIVES])
            self.attention = gui.add_html("")
        with tabs.add_tab("Pack"):
            with gui.add_form(None):
                self.pack = gui.add_text("Pack", _STARTER, multiline=True)
            self.pack_status = gui.add_html("")
            gui.add_button("Download the pack").on_click(self._download)

    def on_command(
        self, hear: Callable[[str], None], stop: Callable[[], None], reset: Callable[[], None]
    ) -> None:
        # Coroutines, since viser runs them in order: the text is read before the next key changes it.
        @self.form.on_submit
        async def send(_: object) -> None:
            text = self.command.value.strip()
            set_value(self.command, "")
            if text:
                hear(text)

        @self.controls.on_click
        async def _(_: object) -> None:
            {"Send": self.form.submit, "Stop": stop, "Reset": reset}[self.controls.value]()

        @self.example.on_update
        async def _(_: object) -> None:
            if (example := self.example.value) != _TRY:
                set_value(self.example, _TRY)
                hear(example)

    def offer_answers(self, candidates: Sequence[Reference], choose: Callable[[Reference], None]) -> None:
        while self._buttons:
            self._buttons.pop().remove()
        with self._answers:
            for candidate in candidates:
                self._buttons.append(self._gui.add_button(candidate.description, color="orange"))
                self._buttons[-1].on_click(lambda _, it=candidate: choose(it))  # type: ignore[misc]

    def offer_examples(self, commands: Sequence[str]) -> None:
        self.example.options = [_TRY, *commands]

    def offer_heat(self, words: Sequence[str], things: Sequence[str]) -> None:
        self.word.options = [AS_SAID, *(words[:_MOST_CHOICES] if things else ())]
        self.landmark.options = things[:_MOST_CHOICES] or [""]

    def _download(self, event: viser.GuiEvent[Any]) -> None:
        if event.client:
            event.client.send_file_download(PACK_FILE, self.pack.value.encode(), save_immediately=True)
